// Package courtesy knows the words around a vote or an answer that nobody need read.
// A word that it lacks only sends a mail to the director.
package courtesy

import (
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/msg"
)

// longestName is how many words after a greeting are taken for a name.
const longestName = 2

// Only reports whether a text has nothing but a greeting, a closing phrase, and any of some other words, such as
// its writer's name. Whatever has a digit is passed over, as moves and numbers are.
func Only(text, others string) bool {
	greetings := msg.Term("greetings").Spellings()
	known := slices.Concat(msg.Term("closings").Spellings(), msg.Term("around_closings").Spellings(), wordsOf(others))
	for line := range strings.Lines(text) {
		opening, after, _ := strings.Cut(line, ",")
		words := slices.DeleteFunc(wordsOf(opening), func(word string) bool { return word == "good" })
		if len(words) > 0 && len(words) <= 1+longestName && slices.Contains(greetings, words[0]) {
			line = withoutNames(opening, words[0]) + " " + after
		}
		if slices.ContainsFunc(wordsOf(line), func(word string) bool { return !slices.Contains(known, word) }) {
			return false
		}
	}
	return true
}

// withoutNames drops a greeting, and each word that has a capital. "Lieber nicht" greets nobody: it is "rather not".
func withoutNames(opening, greeting string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(opening), func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsUpper) || slices.Equal(wordsOf(word), []string{greeting})
	}), " ")
}

func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '=' && r != '-'
	})
	return slices.DeleteFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsDigit) || !strings.ContainsFunc(word, unicode.IsLetter)
	})
}
