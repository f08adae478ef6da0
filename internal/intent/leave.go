package intent

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

var (
	leaveLine = regexp.MustCompile(`(?i)^(?:please )?` + msg.KeywordLeave + `\b:? *(.{0,120}?)(?:,? please)?[.!]?$`)
	datePiece = regexp.MustCompile(`\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?-\d\d?-\d{4}|\d\d?/\d\d?(?:/\d{4}|/\d\d)?|` +
		`\d\d?\.\d\d?(?:\.\d{4}|\.\d\d)?|\d+(?:st|nd|rd|th|er)?|\pL+`)
)

// monthNames has the names of each month in all languages, each after a space.
var monthNames = sync.OnceValue(func() (names [12]string) {
	for _, l := range msg.Languages() {
		for i, name := range l.Phrases("months") {
			names[i] += " " + strings.Join(msg.SpellingsOf(name), " ")
		}
	}
	return names
})

// leaveIn returns what follows "leave" on a line, if it has that word.
func leaveIn(l *line) (dates string, found bool) {
	m := leaveLine.FindStringSubmatch(inEnglish(l.text, msg.KeywordLeave, opener.givesOnlyDates))
	if m == nil {
		return "", false
	}
	return m[1], true
}

// givesOnlyDates tells "Urlaub 1. bis 14. März" from "Urlaub vom 1. bis 14. März war schön".
func (o opener) givesOnlyDates() bool {
	pieces := datePiece.FindAllString(strings.ToLower(o.argument), -1)
	return !strings.Contains(o.argument, "?") && !slices.ContainsFunc(pieces, func(piece string) bool {
		return numbersIn(piece) == nil && monthOf(piece) == 0 && !dateFillers.hasWord(piece) &&
			!todays.hasWord(piece) && !tomorrows.hasWord(piece)
	})
}

func (r *reader) readLeave(n int) bool {
	dates, found := leaveIn(r.lines[n])
	if !found {
		return false
	}
	pieces := datePiece.FindAllString(strings.ToLower(dates), -1)
	readings := datesIn(pieces, r.ctx.Arrived)
	switch {
	case len(readings) == 1 && !r.message.Has(tourney.AskLeave):
		r.add(tourney.AskLeave)
		r.message.From, r.message.To = tourney.DateOf(readings[0][0]), tourney.DateOf(readings[0][1])
	case len(readings) == 1:
		r.ask(twoLeaves, n)
	case len(readings) > 1:
		r.ask(ambiguousDates, n)
	case len(pieces) > 1 && objects.hasWord(pieces[0]) && !strings.ContainsAny(pieces[1], digits):
		return false // "Leave it until 3 March"
	case len(pieces) == 0, !r.lines[n].hasMove() && strings.ContainsAny(dates, digits),
		pieces[0] != "the" && slices.ContainsFunc(msg.English.Language.Phrases("around_dates"), func(word string) bool {
			return strings.EqualFold(word, pieces[0])
		}):
		r.ask(badDates, n)
	default:
		return false // "Leave h2 alone"
	}
	return true
}

// day is a date with 0 for what was left out.
type day struct{ year, month, day int }

// datesIn returns each way in which the pieces name a first and a last day.
func datesIn(pieces []string, today time.Time) [][2]time.Time {
	var readings [][2]time.Time
	for _, monthFirst := range []bool{false, true} {
		days, ok := readDays(pieces, monthFirst, today)
		if !ok || len(days) != 2 {
			continue
		}
		if period, ok := resolve(days[0], days[1], today); ok && !slices.Contains(readings, period) {
			readings = append(readings, period)
		}
	}
	// Without years, the wrong order gives a leave of many months rather than none.
	const longest = 183 * 24 * time.Hour
	plausible := slices.DeleteFunc(slices.Clone(readings), func(p [2]time.Time) bool {
		return p[1].Sub(p[0]) > longest
	})
	if len(plausible) > 0 {
		return plausible
	}
	return readings
}

// readDays reads "3/4" and "April 3" in one order or the other.
func readDays(pieces []string, monthFirst bool, today time.Time) ([]day, bool) {
	var days []day
	pending := 0 // a month that awaits its day
	for _, piece := range pieces {
		numbers := numbersIn(piece)
		month, last := monthOf(piece), len(days)-1
		switch {
		case dateFillers.hasWord(piece):
		case todays.hasWord(piece), tomorrows.hasWord(piece):
			t := today
			if tomorrows.hasWord(piece) {
				t = t.AddDate(0, 0, 1)
			}
			days = append(days, day{t.Year(), int(t.Month()), t.Day()})
		case month > 0 && monthFirst && pending == 0:
			pending = month
		case month > 0 && !monthFirst && last >= 0 && days[last].month == 0:
			days[last].month = month
		case len(numbers) == 1 && numbers[0] > 1000 && last >= 0 && days[last].year == 0:
			days[last].year = numbers[0]
		case len(numbers) == 1:
			days, pending = append(days, day{month: pending, day: numbers[0]}), 0
		case len(numbers) > 1:
			days = append(days, numericDay(numbers, monthFirst && !strings.Contains(piece, ".")))
		default:
			return nil, false
		}
	}
	return days, pending == 0
}

func numbersIn(piece string) []int {
	var numbers []int
	for field := range strings.FieldsFuncSeq(piece, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(field) // one too large is no date either
		numbers = append(numbers, min(n, 9999))
	}
	return numbers
}

func numericDay(n []int, monthFirst bool) day {
	if n[0] > 1000 {
		return day{n[0], n[1], n[2]}
	}
	d := day{month: n[1], day: n[0]}
	if monthFirst {
		d = day{month: n[0], day: n[1]}
	}
	if len(n) == 3 {
		d.year = 2000 + n[2]%1000
	}
	return d
}

// monthOf returns 0 unless the word is a month's name, or the start of only one month's.
func monthOf(word string) int {
	found := 0
	for i, names := range monthNames() {
		if len(word) >= 3 && strings.Contains(names, " "+word) {
			if found > 0 {
				return 0
			}
			found = i + 1
		}
	}
	return found
}

// resolve fills in what one date leaves to the other, or to the calendar.
func resolve(from, to day, today time.Time) (period [2]time.Time, ok bool) {
	if from.month == 0 {
		from.month = to.month
	} else if to.month == 0 {
		to.month = from.month
	}
	wraps := 0 // over the new year
	if to.month < from.month {
		wraps = 1
	}
	switch {
	case from.year == 0 && to.year == 0:
		// A period that has begun stays in this year, to be refused, rather than moving to the next.
		from.year = today.Year()
		if wraps == 0 && (to.month < int(today.Month()) || to.month == int(today.Month()) && to.day < today.Day()) {
			from.year++
		}
		to.year = from.year + wraps
	case from.year == 0:
		from.year = to.year - wraps
	case to.year == 0:
		to.year = from.year + wraps
	}
	for i, d := range []day{from, to} {
		period[i] = time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC)
		if period[i].Day() != d.day || int(period[i].Month()) != d.month {
			return period, false
		}
	}
	return period, !period[1].Before(period[0])
}
