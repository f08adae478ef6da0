// Package span reads and writes lengths of time as people give them: 7d, 1w2d, "36 hours".
package span

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Span is a length of time that is written with days and weeks as well as hours.
type Span time.Duration

// Day is the unit that package time lacks.
const Day = 24 * time.Hour

const longest = 100 * 365 * Day

var units = map[string]time.Duration{
	"w": 7 * Day, "wk": 7 * Day, "wks": 7 * Day, "week": 7 * Day, "weeks": 7 * Day,
	"d": Day, "day": Day, "days": Day,
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
	"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
	"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
	"ms": time.Millisecond,
}

var (
	term   = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]+)[ ,]*(?:and )?`)
	number = regexp.MustCompile(`^\d+(\.\d+)?$`)
)

// Parse reads "7d", "1w2d", "1.5h" or "2 days 12 hours". Only zero may lack a unit.
func Parse(text string) (Span, error) {
	rest := strings.ToLower(strings.Join(strings.Fields(text), " "))
	switch {
	case rest == "0":
		return 0, nil
	case rest == "":
		return 0, errors.New("no length of time is given; write one such as 7d, 36h or 90m")
	case number.MatchString(rest):
		return 0, fmt.Errorf("%q has no unit; write %sd for days, %[2]sh for hours or %[2]sm for minutes", text, rest)
	case rest[0] == '-':
		return 0, fmt.Errorf("%q is negative; write a length of time such as 7d", text)
	}
	var total time.Duration
	for rest != "" {
		match := term.FindStringSubmatch(rest)
		if match == nil || units[match[2]] == 0 {
			return 0, fmt.Errorf("%q is not a length of time; write one such as 1w, 7d, 36h, 90m or 5s", text)
		}
		count, err := strconv.ParseFloat(match[1], 64)
		length := count * float64(units[match[2]])
		if err != nil || float64(total)+length > float64(longest) {
			return 0, fmt.Errorf("%q is more than 100 years; write a shorter time", text)
		}
		total += time.Duration(length).Round(time.Millisecond)
		rest = rest[len(match[0]):]
	}
	return Span(total), nil
}

// Duration returns the span as the standard library's type.
func (s Span) Duration() time.Duration { return time.Duration(s) }

var steps = []struct {
	length time.Duration
	short  string
}{{Day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}, {time.Second, "s"}}

// String writes the span as Parse reads it, such as "7d" or "1d12h".
func (s Span) String() string {
	if s < 0 {
		return "-" + (-(max(s, -Span(longest)))).String()
	}
	rest, text := s.Duration(), ""
	for _, step := range steps {
		if rest >= step.length {
			text += fmt.Sprintf("%d%s", rest/step.length, step.short)
			rest %= step.length
		}
	}
	if rest >= time.Millisecond {
		text += fmt.Sprintf("%dms", rest/time.Millisecond)
	}
	return cmp.Or(text, "0s")
}

// MarshalText writes the span as String does.
func (s Span) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the span as Parse does.
func (s *Span) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}

// Part is a number of days, hours, minutes or seconds.
type Part struct {
	Count int
	Unit  time.Duration
}

// Rounded gives a length of time in its one or two largest units. The sign is dropped.
func Rounded(d time.Duration) []Part {
	d = d.Abs().Round(time.Second)
	for i, step := range steps[:len(steps)-1] {
		if d >= step.length {
			d = d.Round(steps[i+1].length)
			break
		}
	}
	var parts []Part
	for _, step := range steps {
		if count := int(d / step.length); count > 0 {
			parts = append(parts, Part{count, step.length})
		}
		d %= step.length
	}
	if parts == nil {
		return []Part{{0, time.Second}}
	}
	return parts[:min(2, len(parts))]
}
