package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A mail with the wrong charset label still decodes, but its Russian piece letters and figurines come out as
// other characters. What is left may be a legal move: "Кf3" as "┼f3" would be read as the pawn's move f3.

var (
	// movePrefix finds the characters outside ASCII that begin a word and stand directly before a move.
	movePrefix = regexp.MustCompile(`(?:^|[\x00-\x7f])([^\x00-\x7f]+)[A-Z]?[x:]?[a-l]\d`)
	// closedQuote finds a quotation mark after a move.
	closedQuote = regexp.MustCompile(`[\pL\d][+#!?.,]*["'“”‘’«»‹›」』](?:$|[^\pL\d])`)
	// pieceLookalikes puts back the pieces whose Russian letters another Cyrillic charset shows as a letter
	// which also has a meaning in a move.
	pieceLookalikes = strings.NewReplacer("к", "♖", "л", "♘", "а", "♗", "б", "♗", "Б", "♗", "д", "♕", "Д", "♕")
)

// hasStrayPrefix reports whether a move in the text follows a symbol that a writer would not put there.
func hasStrayPrefix(text string) bool {
	for _, at := range movePrefix.FindAllStringSubmatchIndex(text, -1) {
		before, prefix, rest := text[:at[2]], text[at[2]:at[3]], text[at[3]:]
		if before != strings.TrimRightFunc(before, endsMove) {
			continue // it joins or divides moves, as in "e2–e4"
		}
		symbols := strings.TrimRightFunc(strings.TrimLeftFunc(prefix, isLetterOrDigit), isLetterOrDigit)
		if closedQuote.MatchString(rest) {
			symbols = strings.TrimRight(symbols, "“”„‘‚«»‹「『")
		}
		if strings.ContainsFunc(symbols, isStray) && !unicode.IsLetter([]rune(prefix)[0]) {
			return true
		}
	}
	return false
}

func endsMove(r rune) bool { return isLetterOrDigit(r) || r == '+' || r == '#' }

// isStray spares emoji, East Asian punctuation and a few marks that no charset makes of a piece letter.
func isStray(r rune) bool {
	return r < 0x1f000 && (r < '！' || r > '～') && !strings.ContainsRune("…•→×、。", r)
}

// mayBeGarbled reports whether a legal run may be what a wrong charset has made of another turn.
func (r *reader) mayBeGarbled(run run) bool {
	if !r.legal(run) {
		return false
	}
	if slices.ContainsFunc(r.lines[run.first:run.last+1], func(l *line) bool { return l.strayPrefix }) {
		return true
	}
	read := r.reading(run)
	other := r.referee(pieceLookalikes.Replace(read.text)).san
	return other != "" && other != read.san
}
