package intent

import (
	"slices"
	"strings"
	"unicode"

	"chesspost/mailer"
	"chesspost/tourney"
)

// worded reports whether anything was typed besides the turn, the score, commands and the sender's name.
// It goes by shape alone: any word, in any language, may take a turn back.
func (r *reader) worded() bool {
	if r.message.Conditional || r.message.Has(tourney.Say) {
		return true
	}
	turn := r.referee(r.message.Turn)
	for n, l := range r.lines {
		for i := range l.tokens {
			if !r.isBare(n, i, turn) {
				return true
			}
		}
	}
	return false
}

// isBare reports whether token i of line n says nothing that we have not understood.
func (r *reader) isBare(n, i int, turn reading) bool {
	t := r.lines[n].tokens[i]
	inScore := slices.ContainsFunc(r.score, func(run run) bool { return run.holds(n, i) })
	switch {
	case t.kind == stop && result.MatchString(t.text):
		return turn.san != "" && turn.turn.After.Outcome().Over() // otherwise it may be a resignation
	case t.kind == stop && (t.text[0] == '.' || t.text == ":"):
		// Dots before a move stand for White's, and after it they trail off.
		return t.text == "." || inScore || slices.ContainsFunc(r.lines[n].tokens[i:], token.isMove)
	case t.kind == stop:
		return len([]rune(t.text)) == 1 && t.is(`,;!-—/*_"'“”„«»()[]•+#†`) || inScore && t.is("=×|>→")
	case inScore && t.kind == word:
		return (checkWords.has(t) || t.word == "en") && strings.ContainsAny(turn.san, "x+#")
	}
	return inScore || r.lines[n].command || r.names.has(t)
}

// ownNames are the parts of the sender's name, in lower case.
type ownNames []string

// namesOf takes the registered name, and the one in the mail's From.
func namesOf(registered string, body mailer.Body) ownNames {
	return nameParts(strings.ToLower(registered + " " + body.Sender()))
}

func nameParts(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// has reports whether a word is a part of the name, or its initials in capitals.
func (names ownNames) has(t token) bool {
	const mostInitials = 3
	isInitial := func(letter rune) bool {
		return unicode.IsUpper(letter) && slices.ContainsFunc(names, func(name string) bool {
			return strings.HasPrefix(name, string(unicode.ToLower(letter)))
		})
	}
	parts := nameParts(t.text)
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool {
		letters := []rune(part)
		initials := len(letters) <= mostInitials && count(letters, isInitial) == len(letters)
		return !initials && !slices.Contains(names, strings.ToLower(part))
	})
}
