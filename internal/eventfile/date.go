package eventfile

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"chesspost/internal/zones"
	"chesspost/tourney"
)

const dateAdvice = `write it as 2027-01-21 or "21 Jan 2027"`

var (
	dateNoise = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(?:of|the)\b|[-/.,]`)
	ordinal   = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	// A date with dots has its day first in every country that writes one.
	dotted = regexp.MustCompile(`^\d\d?\. ?\d\d?\. ?\d{4}$`)
	// Numbers between dashes are left out, as they may begin with the year.
	twoDigitYear = regexp.MustCompile(`^(\d\d?[/.]\d\d?[/.]|\d\d?(?:st|nd|rd|th)?[- ]\pL{3,9}[- ])(\d\d)$`)

	dayFirst   = []string{"2006 1 2", "20060102", "2006 Jan 2", "2 Jan 2006", "2 January 2006", "2Jan2006", "2 1 2006"}
	monthFirst = []string{"Jan 2 2006", "January 2 2006", "1 2 2006"}
)

// parseDate reads one whole date, such as 2027-01-21, "21 Jan 2027" or 21.01.2027.
// It refuses one with two readings, such as 01/02/2027, and one without its year.
func parseDate(text string) (tourney.Date, error) {
	typed := strings.ToLower(oneLine(text))
	words := oneLine(dateNoise.ReplaceAllString(ordinal.ReplaceAllString(typed, "$1"), " "))
	words = strings.Replace(words, "sept ", "sep ", 1)
	first, isDayFirst := parseAny(dayFirst, words)
	second, isMonthFirst := parseAny(monthFirst, words)
	switch {
	case isDayFirst && isMonthFirst && !first.Equal(second) && !dotted.MatchString(typed):
		return "", fmt.Errorf("%q could be %s or %s; write %s or %s", text,
			first.Format("2 January"), second.Format("2 January"), tourney.DateOf(first), tourney.DateOf(second))
	case isDayFirst:
		return tourney.DateOf(first), nil
	case isMonthFirst:
		return tourney.DateOf(second), nil
	case twoDigitYear.MatchString(typed):
		return "", fmt.Errorf("%.40q needs its year in four digits; %s", text, dateAdvice)
	default:
		return "", fmt.Errorf("%.40q is not a day of the calendar with its year; %s", text, dateAdvice)
	}
}

// ParseDateNear reads one whole date. Its year may have two digits, if that gives a day within a year of now.
func ParseDateNear(text string, now time.Time) (tourney.Date, error) {
	m := twoDigitYear.FindStringSubmatch(strings.ToLower(oneLine(text)))
	if m == nil {
		return parseDate(text)
	}
	date, err := parseDate(m[1] + fullYear(m[2]))
	if err == nil && (date < tourney.DateOf(now.AddDate(-1, 0, 0)) || date > tourney.DateOf(now.AddDate(1, 0, 0))) {
		return parseDate(text)
	}
	return date, err
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if day, err := time.Parse(layout, text); err == nil && day.Year() >= 1900 {
			return day, true
		}
	}
	return time.Time{}, false
}

var (
	clockTime    = regexp.MustCompile(`(?i)^(.+?)(?:T|,? (?:at )?)(\d\d?:\d\d.*)$`)
	ownZone      = regexp.MustCompile(`^(.+) (UTC|[A-Z][A-Za-z]+/[\w/+-]+)$`)
	clockLayouts = []string{
		"15:04", "15:04:05", "3:04PM", "3:04:05PM",
		"15:04Z07:00", "15:04:05Z07:00", "15:04Z0700", "15:04:05Z0700", "15:04Z07", "15:04:05Z07",
	}
	clockSpelling = strings.NewReplacer(" ", "", "UTC", "Z", "GMT", "Z")
)

// lastYear is the last that can be stored.
const lastYear = 9999

// ParseMoment reads a date, as the last second of that day in zone, or a date with a time.
// A time without an offset is in zone. Either may end with a zone of its own, such as Europe/London.
func ParseMoment(text string, zone *time.Location) (time.Time, error) {
	if match := ownZone.FindStringSubmatch(oneLine(text)); match != nil {
		if named := zones.Named(match[2], nil); named != nil {
			text, zone = match[1], named
		}
	}
	day, clock := text, "23:59:59"
	if match := clockTime.FindStringSubmatch(oneLine(text)); match != nil {
		day, clock = match[1], clockSpelling.Replace(strings.ToUpper(match[2]))
	}
	date, err := parseDate(day)
	if err != nil {
		return time.Time{}, err
	}
	for _, layout := range clockLayouts {
		switch at, err := time.ParseInLocation(time.DateOnly+" "+layout, string(date)+" "+clock, zone); {
		case err != nil:
		case at.UTC().Year() > lastYear:
			return time.Time{}, fmt.Errorf("%.40q is too far in the future; check the year", text)
		default:
			return at.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("%.40q has no time that can be read; "+
		"write 2027-01-21 18:00, or 2027-01-21T18:00:00+01:00", text)
}

// formatMoment writes what ParseMoment reads as the same moment in any zone.
func formatMoment(at time.Time, zone *time.Location) string {
	for _, layout := range []string{time.DateOnly, "2006-01-02 15:04"} {
		text := at.In(zone).Format(layout) + " " + zone.String()
		if read, err := ParseMoment(text, time.UTC); err == nil && read.Equal(at) && ownZone.MatchString(text) {
			return text
		}
	}
	return at.UTC().Format(time.RFC3339Nano)
}
