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

	"chesspost/internal/english"
)

// Span is a length of time that is written with days and weeks as well as hours.
type Span time.Duration

const (
	day     = 24 * time.Hour
	longest = 100 * 365 * day
)

var units = map[string]time.Duration{
	"w": 7 * day, "wk": 7 * day, "wks": 7 * day, "week": 7 * day, "weeks": 7 * day,
	"d": day, "day": day, "days": day,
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
	length      time.Duration
	short, long string
}{{day, "d", "day"}, {time.Hour, "h", "hour"}, {time.Minute, "m", "minute"}, {time.Second, "s", "second"}}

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

// Words spells a length of time for a sentence, rounded to its two largest units:
// "7 days", "1 day 12 hours", "5 seconds". The sign is dropped.
func Words(d time.Duration) string {
	d = d.Abs().Round(time.Second)
	for i, step := range steps[:len(steps)-1] {
		if d >= step.length {
			d = d.Round(steps[i+1].length)
			break
		}
	}
	var parts []string
	for _, step := range steps {
		if count := int(d / step.length); count > 0 {
			parts = append(parts, english.Count(count, step.long))
		}
		d %= step.length
	}
	return cmp.Or(strings.Join(parts[:min(2, len(parts))], " "), "0 seconds")
}
