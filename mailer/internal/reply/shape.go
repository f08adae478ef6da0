package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chesspost/internal/msg"
)

// moveForm is wide: it only has to tell a line that the reader must see from a date, a name or a notice.
var moveForm = regexp.MustCompile(`(^|[^\d\pL]|\d)\pL{0,3}[a-lа-и](10|[1-9])(\D|$)|\b[A-Z]?[A-H][1-8]\b|` +
	`^[1-8]{4,5}\W*$|\b[Oo0]-[Oo0]\b|\b[A-Z]\d[=+.-]\d|\b[A-Z]t?[-x][KQ]?[A-Z]t?\d?\b`)

// isMoveLike reports whether a word may be a move in some notation.
func isMoveLike(word string) bool {
	return len(word) < 60 && strings.ContainsAny(word, "123456789-x") && !hasAddress(word) &&
		!strings.Contains(word, "://") && moveForm.MatchString(word)
}

func hasMove(text string) bool { return slices.ContainsFunc(strings.Fields(text), isMoveLike) }

// startsWithMove allows for a turn's number before the move.
func startsWithMove(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if isMoveLike(word) || strings.ContainsFunc(word, unicode.IsLetter) {
			return isMoveLike(word)
		}
	}
	return false
}

// mayBeCommand reports whether a line may be one of our commands, and so no chat.
func mayBeCommand(text string) bool {
	opener, _ := msg.CutKeyword(text)
	return opener.TakesArgument || msg.KeywordOf(text) != msg.Keyword{} && !strings.Contains(text, "?")
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func endsWithAny(text, runes string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(runes, r)
}

// The marks that end a sentence, a heading and a closing phrase, in several scripts.
const (
	fullStops = ".!?…。！？؟"
	colons    = ":："
	commas    = ",，、،"
)

// lettersOnly returns the words of a text in lower case, without digits or punctuation.
func lettersOnly(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) })
}

// paragraphEnd returns the index after the last of the typed lines that run on from line i, at most limit of them.
func paragraphEnd(lines []line, i, limit int) int {
	end := i
	for end < min(len(lines), i+limit) && lines[end].role == typed {
		end++
	}
	return end
}

func joined(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, " ")
}

func isTypedMove(l line) bool { return l.role == typed && hasMove(l.text) }

// mayAct reports whether a turn or a command has been typed. A mail with neither is a letter,
// in which a stray line does less harm than a missing one.
func mayAct(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return l.role == typed && (hasMove(l.text) || mayBeCommand(l.text))
	})
}

func countLowerCase(words []string) (n int) {
	for _, word := range words {
		if unicode.IsLower(firstRune(word)) {
			n++
		}
	}
	return n
}
