// Package english holds the small turns of English that every part of chesspost writes.
package english

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Plural returns a regular noun as it follows a number.
func Plural(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "s"):
		return noun + "es"
	}
	return noun + "s"
}

// Count writes "1 game" or "3 games".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Plural(n, noun) }

// List writes "a, b or c", with the conjunction given.
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// And writes "a", "a and b" or "a, b and c".
func And(items []string) string { return List(items, "and") }

// Capital gives a text a capital.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence gives a clause a capital and, unless it has a closing mark, a full stop.
func Sentence(clause string) string {
	if clause != "" && !strings.ContainsAny(clause[len(clause)-1:], ".!?") {
		clause += "."
	}
	return Capital(clause)
}

// OneLine makes somebody's text safe to stand in a line or a header of ours.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}

// Clip shortens a text to at most so many characters, the last of which shows that it has.
func Clip(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most-1]) + "…"
}

// Indefinite puts "a" or "an" before a noun. A leading u is taken to sound as in "unicorn".
func Indefinite(noun string) string {
	if strings.IndexAny(noun, "aeio") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// WithoutAccents spells a text as an English keyboard does.
func WithoutAccents(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ReplaceAll(text, "ß", "ss")))
}
