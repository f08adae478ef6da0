// Package describe puts facts into the words that mails, letters and pages share.
package describe

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"chesspost/rules"
)

// Line makes somebody's text safe to show on one line. Line breaks and runs of space become one
// space. Control characters go, and so do those that are invisible or turn the text around.
func Line(text string) string {
	line := strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		const nonJoiner, joiner = '\u200c', '\u200d' // Persian, Indic scripts and emoji need them
		switch {
		case r >= ' ' && r <= '~', r == nonJoiner, r == joiner:
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, text)), " ")
	if strings.ContainsRune(text, '\u00a0') {
		return boundMarks.Replace(line)
	}
	return line
}

// boundMarks gives French punctuation back the spaces that do not break.
var boundMarks = strings.NewReplacer(
	" :", "\u00a0:", " ;", "\u00a0;", " ?", "\u00a0?", " !", "\u00a0!", " »", "\u00a0»", "« ", "«\u00a0")

// Lines divides a text at every kind of line break, makes each [Line] safe and drops the empty ones.
func Lines(text string) []string {
	var lines []string
	isBreak := func(r rune) bool { return strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r) }
	for line := range strings.FieldsFuncSeq(text, isBreak) {
		if line = Line(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Shorten returns a safe [Line] of at most so many letters, which ends in "…" if it was cut.
func Shorten(text string, most int) string {
	text = Line(text)
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	head, _ := cut(text, most-1)
	return strings.TrimSpace(head) + "…"
}

// cut divides a text after at most so many code points, between two letters as a reader sees them if it can.
func cut(text string, most int) (head, rest string) {
	rest = text
	for count := 0; rest != ""; {
		letter, after, _, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if count += utf8.RuneCountInString(letter); count > most {
			break
		}
		rest = after
	}
	if rest == text && text != "" {
		_, size := utf8.DecodeRuneInString(text)
		rest = text[size:]
	}
	return text[:len(text)-len(rest)], rest
}

// Wrap breaks a line at its spaces into lines of at most width letters. A longer word is broken too.
func Wrap(text string, width int) []string {
	var lines []string
	for utf8.RuneCountInString(text) > width {
		end, count := 0, 0
		for i, r := range text {
			if count++; count > width+1 {
				break
			} else if r == ' ' {
				end = i
			}
		}
		head, rest := text[:end], text[end:]
		if end == 0 {
			head, rest = cut(text, width)
		}
		lines, text = append(lines, head), strings.TrimLeft(rest, " ")
	}
	if text != "" {
		lines = append(lines, text)
	}
	return lines
}

// Score writes points as players do: 0, ½, 3½, 6¼.
func Score(points float64) string {
	whole, part := math.Modf(points)
	fraction, isQuarter := map[float64]string{0.25: "¼", 0.5: "½", 0.75: "¾"}[part]
	switch {
	case !isQuarter:
		return strconv.FormatFloat(points, 'f', -1, 64)
	case whole == 0:
		return fraction
	}
	return strconv.Itoa(int(whole)) + fraction
}

// Result writes a result for print: 1–0, 0–1 or ½–½.
func Result(r rules.Result) string {
	return strings.NewReplacer("1/2", "½", "-", "–").Replace(string(r))
}
