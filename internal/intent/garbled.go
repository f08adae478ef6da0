package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A mail with the wrong charset label still decodes, but its Russian piece letters and figurines come out as
// other characters. What is left may be a legal move: "Кf3" as "┼f3" would be read as the pawn's move f3.

var (
	// movePrefix finds the characters outside ASCII that stand where a move's piece letter would, and any gap
	// between them and the square.
	movePrefix = regexp.MustCompile(`(?:^|[\x00-\x7f])([^\x00-\x7f]+)[A-Z]?([ -]*)(?:[x:] ?)?[a-l]\d`)
	// closedQuote finds a quotation mark after a move.
	closedQuote = regexp.MustCompile(`[\pL\d][+#!?.,]* ?["'“”‘’«»‹›」』](?:$|[^\pL\d])`)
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
		if closedQuote.MatchString(rest) {
			prefix = strings.TrimRight(prefix, "“”„‘‚«»‹「『")
		}
		if hasGap := at[5] > at[4]; hasGap {
			prefix = strings.TrimFunc(prefix, isBullet)
		} else if first, _ := utf8.DecodeRuneInString(prefix); unicode.IsLetter(first) {
			continue // it is read as part of the move, which the referee then refuses
		}
		if strings.ContainsFunc(prefix, isStray) {
			return true
		}
	}
	return false
}

func endsMove(r rune) bool { return isLetterOrDigit(r) || r == '+' || r == '#' }

// isStray spares letters, emoji, East Asian punctuation and a few marks that no charset makes of a piece letter.
func isStray(r rune) bool {
	return !isLetterOrDigit(r) && r < 0x1f000 && (r < '！' || r > '～') && !strings.ContainsRune("…•→×、。", r)
}

// isBullet knows the dashes, arrows, shapes and dingbats that writers put before a space.
func isBullet(r rune) bool {
	return unicode.Is(unicode.Pd, r) || r == '·' || r == '‣' || '←' <= r && r <= '⇿' || '□' <= r && r <= '⯿'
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
