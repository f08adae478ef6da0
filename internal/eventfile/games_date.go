package eventfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"chesspost/tourney"
)

// dates reads the dates of past games, which one file writes in one way.
type dates struct {
	// from1904 is set if a workbook counts its days from that year.
	from1904 bool
	// dayFirst and monthFirst are set once a date has been seen that can be read only so.
	dayFirst, monthFirst bool
}

var (
	numericDate = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d\d|\d{4})$`)
	shortYear   = regexp.MustCompile(`^(\d\d?[- ]\pL{3,9}[- ])(\d\d)$`)
	// monthAndYear leaves out a number that could be a day.
	monthAndYear = regexp.MustCompile(`^(\pL{3,9})[- ]([4-9]\d|\d{4})$`)
	dayNumber    = regexp.MustCompile(`^(\d{5})(\.\d+)?$`)
	unknownPart  = regexp.MustCompile(`[-./]\?\?`)
)

func withoutTime(text string) string {
	if match := clockTime.FindStringSubmatch(oneLine(text)); match != nil {
		return match[1]
	}
	return oneLine(text)
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // a pattern has checked them
	return n
}

func (d *dates) learn(text string) {
	if m := numericDate.FindStringSubmatch(withoutTime(text)); m != nil {
		d.dayFirst, d.monthFirst = d.dayFirst || number(m[1]) > 12, d.monthFirst || number(m[3]) > 12
	}
}

// fullYear reads 97 as 1997, as spreadsheets do.
func fullYear(digits string) string {
	if year, err := time.Parse("06", digits); err == nil {
		return year.Format("2006")
	}
	return digits
}

// read returns "" for no date. One with only a year, or a year and a month, is the first day of that.
func (d dates) read(text string) (tourney.Date, error) {
	text = unknownPart.ReplaceAllString(withoutTime(text), "")
	if strings.Trim(text, "?-") == "" || strings.HasPrefix(text, "????") {
		return "", nil
	}
	if m := dayNumber.FindStringSubmatch(text); m != nil {
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if d.from1904 {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return tourney.DateOf(epoch.AddDate(0, 0, number(m[1]))), nil
	}
	if m := shortYear.FindStringSubmatch(text); m != nil {
		text = m[1] + fullYear(m[2])
	} else if m := numericDate.FindStringSubmatch(text); m != nil {
		switch year := fullYear(m[4]); {
		case d.dayFirst == d.monthFirst:
			text = strings.Join([]string{m[1], m[3], year}, m[2])
		case d.dayFirst:
			text = fmt.Sprintf("%s-%s-%s", year, m[3], m[1])
		default:
			text = fmt.Sprintf("%s-%s-%s", year, m[1], m[3])
		}
	}
	if m := monthAndYear.FindStringSubmatch(text); m != nil {
		text = m[1] + " " + fullYear(m[2])
	}
	if at, vague := parseAny([]string{"2006", "2006.1", "2006-1", "1/2006", "Jan 2006", "January 2006"}, text); vague {
		return tourney.DateOf(at), nil
	}
	return parseDate(text)
}
