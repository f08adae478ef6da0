package eventfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/span"
	"chesspost/tourney"
)

// Format writes a tournament file that has the same meaning under any config. Its dates are in zone.
func Format(s tourney.Settings, entrants []tourney.Entrant, zone *time.Location) string {
	var file mapping
	file.add("id", scalar(s.ID))
	file.add("name", scalar(s.Name))
	file.add("use_event_defaults", "false")
	if s.Definition == nil {
		file.add("variant", scalar(s.Variant))
	} else {
		file = append(file, definitionKey+":\n  "+strings.Join(variantLines(*s.Definition), "\n  "))
	}
	file.add("start", scalar(s.Start))
	if s.Positions != tourney.DefaultSettings().Positions {
		file.add("positions", scalar(s.Positions))
	}
	file.add("reply_within", length(s.ReplyWithin))
	file.add("time_bank", ifSet(s.TimeBank, formatBank))
	file.add("remind_before", sequence(s.RemindBefore, length))
	file.add("on_expiry", scalar(s.OnExpiry))
	file.add("reserve", ifSet(s.Reserve, length))
	file.add("leave", length(s.Leave))
	file.add("undo_within", ifSet(s.UndoWithin, length))
	if s.NoTakeBacks {
		file.add("take_backs", "false")
	}
	if s.Conditionals {
		file.add("conditionals", "true")
	}
	file.add("cycles", ifSet(s.Cycles, strconv.Itoa))
	file.add("tiebreaks", sequence(s.Tiebreaks, scalar))
	file.add("seeding", scalar(s.Seeding))
	file.add("withdrawal", scalar(s.Withdrawal))
	moment := func(at time.Time) string { return formatMoment(at, zone) }
	file.add("entries_close", ifSet(s.EntriesClose.UTC(), moment))
	file.add("ends", ifSet(s.Ends.UTC(), moment))
	file.add("show_moves", scalar(s.ShowMoves))
	file.add("standings_every", ifSet(s.StandingsEvery, length))
	file.add("deputy", scalar(s.Deputy))
	file.add("notes", scalar(s.Notes))
	return strings.Join(file, "\n") + "\n" + block("subscribers", s.Subscribers, scalar) +
		block("stages", s.Stages, func(plan tourney.StagePlan) string { return formatStage(plan, moment) }) +
		block("players", entrants, formatEntrant)
}

func formatStage(plan tourney.StagePlan, moment func(time.Time) string) string {
	var m mapping
	m.add("name", scalar(plan.Name))
	m.add("format", scalar(plan.Format))
	m.add("rounds", ifSet(plan.Rounds, strconv.Itoa))
	m.add("round_within", ifSet(plan.RoundWithin, length))
	m.add("group_size", ifSet(plan.GroupSize, strconv.Itoa))
	m.add("advance", ifSet(plan.Advance, strconv.Itoa))
	m.add("cycles", ifSet(plan.Cycles, strconv.Itoa))
	m.add("withdrawal", scalar(plan.Withdrawal))
	m.add("ends", ifSet(plan.Ends.UTC(), moment))
	if plan.Starts != "" {
		m.add("starts", sequence(strings.Split(plan.Starts, "\n"), scalar))
	}
	return m.item()
}

func formatEntrant(e tourney.Entrant) string {
	var m mapping
	m.add("id", scalar(e.ID))
	m.add("name", scalar(e.Name))
	m.add("email", scalar(e.Email))
	if len(e.OtherEmails) > 0 {
		m.add("other_emails", sequence(e.OtherEmails, scalar))
	}
	m.add("shares_address", ifSet(e.SharesAddress, strconv.FormatBool))
	m.add("postal", scalar(e.Postal))
	m.add("time_zone", scalar(e.TimeZone))
	m.add("language", scalar(e.Language))
	m.add("mail_language", scalar(e.MailLanguage))
	m.add("rating", ifSet(e.Rating, strconv.Itoa))
	m.add("group", scalar(e.Group))
	return m.item()
}

// mapping is keys with their values, each as "key: value".
type mapping []string

// add leaves out a key that has no value.
func (m *mapping) add(key, value string) {
	if value != "" {
		*m = append(*m, key+": "+value)
	}
}

// item writes a mapping as an item of a block: on one line, if it is short.
func (m mapping) item() string {
	if line := "{" + strings.Join(m, ", ") + "}"; len(line) <= 116 {
		return line
	}
	return strings.Join(m, "\n    ")
}

func block[T any](key string, items []T, format func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + key + ":\n")
	for _, item := range items {
		text.WriteString("  - " + format(item) + "\n")
	}
	return text.String()
}

func sequence[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func ifSet[T comparable](value T, format func(T) string) string {
	if value == *new(T) {
		return ""
	}
	return format(value)
}

func length(d time.Duration) string {
	if d == 0 {
		return "0"
	}
	return span.Span(d).String()
}

var (
	plainScalar = regexp.MustCompile(`^\pL([\pL\pM\pN@.+_/()' -]*[\pL\pM\pN.)])?$`)
	yamlWords   = []string{"null", "true", "false", "yes", "no", "on", "off"}
)

// scalar writes a text so that any reader of YAML takes it for that text, within braces too.
func scalar[T ~string](value T) string {
	text := string(value)
	if text == "" || plainScalar.MatchString(text) && !slices.Contains(yamlWords, strings.ToLower(text)) {
		return text
	}
	return strconv.Quote(text)
}
