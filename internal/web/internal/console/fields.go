package console

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/eventfile"
	"chesspost/internal/span"
	"chesspost/tourney"
)

// field is one question of a form.
type field struct {
	Name, Label, Hint string
	Required          bool

	Kind    fieldKind
	Choices []choice
	// Values are what has been typed, or chosen.
	Values []string
	Fault  string
	// Section is the title of its section, where it is shown away from there.
	Section string
}

// fieldKind is how a field is shown. The template knows each by name.
type fieldKind string

const (
	textField   fieldKind = "text"
	numberField fieldKind = "number"
	dateField   fieldKind = "date"
	timeField   fieldKind = "time"
	linesField  fieldKind = "lines"
	selectField fieldKind = "select"
	radioField  fieldKind = "radio"
	ticksField  fieldKind = "checkbox"
	tickField   fieldKind = "tick"
	fileField   fieldKind = "file"
	hiddenField fieldKind = "hidden"
)

type choice struct{ Value, Label string }

func option[T ~string](value T, label string) choice { return choice{string(value), label} }

func byLabel(choices []choice) []choice {
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Compare(a.Label, b.Label) })
	return choices
}

// Value is the only one of most fields.
func (x field) Value() string { return strings.Join(x.Values, "\n") }

// Place names the field away from its section, where the label alone may not say which stage is meant.
func (x field) Place() string {
	return onlyIf(strings.Contains(x.Name, "."), x.Section+", ") + x.Label
}

// Has reports whether a choice has been made.
func (x field) Has(value string) bool { return slices.Contains(x.Values, value) }

// Answer is the value as it is read back to the user.
func (x field) Answer() string {
	if x.Choices == nil || x.Value() == "" {
		return x.Value()
	}
	var labels []string
	for _, c := range x.Choices {
		if x.Has(c.Value) {
			labels = append(labels, c.Label)
		}
	}
	return strings.Join(labels, "\n")
}

// ask adds a field that has some values at first, and returns those that it has now.
func (f *form) ask(kind fieldKind, x field, first ...string) []string {
	x.Kind, x.Values = kind, first
	if f.sent || f.values.Has(x.Name) {
		x.Values = nil
		for _, value := range f.values[x.Name] {
			value = strings.ToValidUTF8(strings.ReplaceAll(value, "\r\n", "\n"), "\uFFFD")
			x.Values = append(x.Values, strings.TrimSpace(value))
		}
	}
	f.add(x)
	unknown := func(value string) bool {
		return value != "" && !slices.ContainsFunc(x.Choices, func(c choice) bool { return c.Value == value })
	}
	switch ofChoices := kind == selectField || kind == radioField || kind == ticksField; {
	case ofChoices && slices.ContainsFunc(x.Values, unknown):
		f.fault(x.Name, "that is no longer among the choices; choose again")
	case ofChoices && x.Required && x.Value() == "":
		f.fault(x.Name, "make a choice")
	case x.Required && x.Value() == "":
		f.fault(x.Name, "this must be filled in")
	}
	return x.Values
}

func (f *form) one(kind fieldKind, x field, first string) string {
	return strings.Join(f.ask(kind, x, first), "\n")
}

func (f *form) text(x field, first string) string  { return f.one(textField, x, first) }
func (f *form) lines(x field, first string) string { return f.one(linesField, x, first) }

// list asks for some items, each on a line.
func (f *form) list(x field, first []string) (items []string) {
	for line := range strings.Lines(f.lines(x, strings.Join(first, "\n"))) {
		if line = strings.TrimSpace(line); line != "" {
			items = append(items, line)
		}
	}
	return items
}

func (f *form) tick(x field, first bool) bool {
	const yes = "yes"
	x.Choices = []choice{{yes, "Yes"}}
	return f.one(tickField, x, onlyIf(first, yes)) == yes
}

func (f *form) reason() string {
	return f.lines(field{Name: "reason", Label: "Reason", Hint: "It is journalled, and sent to the players."}, "")
}

func choose[T ~string](f *form, x field, first T, choices ...choice) T {
	x.Choices = choices
	return T(f.one(selectField, x, string(first)))
}

// pick is choose with every choice in sight, and none made at first.
func pick[T ~string](f *form, x field, choices ...choice) T {
	x.Choices, x.Required = choices, true
	return T(f.one(radioField, x, ""))
}

// tickPlayers asks for any number of players. It leaves the field out if there are none to choose from.
func (f *form) tickPlayers(x field, choices []choice) (ids []tourney.PlayerID) {
	x.Choices = choices
	if choices == nil && !f.values.Has(x.Name) {
		return nil
	}
	for _, id := range f.ask(ticksField, x) {
		ids = append(ids, tourney.PlayerID(id))
	}
	return ids
}

// parsed asks for a value that is typed. Nothing stands for its zero.
func parsed[T comparable](
	f *form, kind fieldKind, x field, first T, format func(T) string, parse func(string) (T, error),
) (value T) {
	shown := onlyIf(first != value, format(first))
	switch text := f.one(kind, x, shown); text {
	case shown:
		return first
	case "":
		return value
	default:
		value, err := parse(text)
		if err != nil {
			f.fault(x.Name, err.Error())
		}
		return value
	}
}

func (f *form) number(x field, first int) int {
	return parsed(f, numberField, x, first, strconv.Itoa, func(text string) (int, error) {
		if number, err := strconv.Atoi(text); err == nil && number > 0 {
			return number, nil
		}
		return 0, errors.New("write a whole number, from 1")
	})
}

func formatSpan(d time.Duration) string { return span.Span(d).String() }

func (f *form) span(x field, first time.Duration) time.Duration {
	return parsed(f, textField, x, first, formatSpan, func(text string) (time.Duration, error) {
		length, err := span.Parse(text)
		return length.Duration(), err
	})
}

func (f *form) date(x field, first tourney.Date) tourney.Date {
	return parsed(f, dateField, x, first, func(d tourney.Date) string { return string(d) },
		func(text string) (tourney.Date, error) { return eventfile.ParseDateNear(text, f.visit.Now) })
}

// moment asks for a day and a time of it, in the director's time zone.
func (f *form) moment(x field, first time.Time) time.Time {
	var firstDay tourney.Date
	var firstTime string
	if local := first.In(f.visit.Config.TimeZone); !first.IsZero() {
		firstDay = tourney.DateOf(local)
		firstTime = onlyIf(local.Format(time.TimeOnly) != "23:59:59", local.Format("15:04"))
	}
	day := f.date(x, firstDay)
	at := f.one(timeField, field{
		Name: x.Name + "_time", Label: x.Label + ": time", Hint: "Empty is the end of the day.",
	}, firstTime)
	switch {
	case day == firstDay && at == firstTime:
		return first
	case day == "" && at != firstTime && at != "":
		f.fault(x.Name, "a time needs its day")
	}
	moment, err := eventfile.ParseMoment(string(day)+" "+at, f.visit.Config.TimeZone)
	if err != nil && day != "" {
		f.fault(x.Name, err.Error())
	}
	return moment
}

// needs notes a failure of the office, which ends the visit with an error page.
func (f *form) needs(err error) { f.failure = cmp.Or(f.failure, err) }

func onlyIf(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}
