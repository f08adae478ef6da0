package rules

import (
	"fmt"
	"regexp"
	"strings"
)

// aside is something among a score's moves that is harmless in some places and a fault in others.
type aside uint8

const (
	aPass       aside = iota + 1 // a null move, or dashes that may be one
	aMarginNote                  // beside the moves, and may hold some
	aNoteLine                    // on a line of its own, and may hold moves
	anEnding                     // a note that may end the game, or head another
	aLateMove                    // after the result
)

const nullMoves = `-{2,}|z0|0000|@@@@|<>|pass(?:es)?|null|nullmove|skip|none`

var (
	nullMove       = regexp.MustCompile(`(?i)^(?:` + nullMoves + `)[+#!?.]*$`)
	nullMoveInText = regexp.MustCompile(`(?i)(?:^|[\s\pZ,;./])((?:` + nullMoves + `)[+#!?.]*)(?:$|[\s\pZ,;/])`)
	ruledLine      = regexp.MustCompile(`^\s*[-_=*~]{3,}\s*$`)
)

func (w word) isMove() bool { return !w.isNumber && w.aside == 0 }

// scoreWords divides a main line into moves, numbers and asides. It also returns the result that ends it, or "".
func (v *Variant) scoreWords(text string, language *alphabet) (words []word, result Result) {
	text, result, late := cutResult(v.withoutHeading(text, language))
	var moves strings.Builder
	begun := false
	for line := range strings.Lines(text) {
		played, note, doubtful := line, "", false
		switch begun = begun || moveTrace.MatchString(line); {
		case ruledLine.MatchString(line):
			played, note = "", strings.TrimSpace(line)
		case begun:
			played, note, doubtful = v.cutNote(line, language)
		}
		moves.WriteString(played + " ")
		if kind := kindOfNote(played, note, doubtful); begun && kind != 0 {
			words = append(appendMoves(words, moves.String()), word{text: note, aside: kind})
			moves.Reset()
		}
	}
	words = withoutConjunctions(appendMoves(words, withoutClosingWords(moves.String())))
	if moveTrace.MatchString(strings.TrimRight(late, ". \t\n")) {
		words = append(words, word{text: strings.TrimSpace(late), aside: aLateMove})
	}
	return dashesAfterNumbers(words), result
}

// kindOfNote gives 0 for a note that can do no harm.
func kindOfNote(played, note string, doubtful bool) aside {
	switch ownLine := strings.TrimSpace(played) == ""; {
	case doubtful && ownLine:
		return aNoteLine
	case doubtful:
		return aMarginNote
	case ownLine && note != "", endingWord.MatchString(note):
		return anEnding
	}
	return 0
}

// appendMoves is splitWords, but keeps the null moves that it would take for marks.
func appendMoves(words []word, text string) []word {
	for {
		m := nullMoveInText.FindStringSubmatchIndex(text)
		if m == nil {
			return append(words, splitWords(text)...)
		}
		pass := word{text: text[m[2]:m[3]], aside: aPass}
		if strings.HasSuffix(strings.TrimSpace(text[:m[2]]), "/") {
			pass.before = bySlash
		}
		words, text = append(append(words, splitWords(text[:m[2]])...), pass), text[m[3]:]
	}
}

// withoutConjunctions reads "and" after a move as a comma.
func withoutConjunctions(words []word) []word {
	kept := words[:0]
	for i, w := range words {
		if w.isMove() && isConjunction(w.text) && len(kept) > 0 && kept[len(kept)-1].isMove() && i+1 < len(words) {
			words[i+1].before = max(words[i+1].before, byComma)
		} else {
			kept = append(kept, w)
		}
	}
	return kept
}

// dashesAfterNumbers makes a pass of the dash in "2. - Nf6", unless every number has one, as in "1 - e4 e5".
func dashesAfterNumbers(words []word) []word {
	var marked []word
	habit := true
	for i, w := range words {
		if i > 0 && words[i-1].isNumber && w.isMove() {
			habit = habit && w.dashed
			if w.dashed {
				marked = append(marked, word{text: "-", aside: aPass})
			}
		}
		marked = append(marked, w)
	}
	if habit {
		return words
	}
	return marked
}

// afterAside refuses an aside that is a fault where it stands. next is the move or number after it, if any.
func (v Verdict) afterAside(w word, opensNumber bool, next *word) Verdict {
	switch {
	case w.aside == aLateMove:
		return v.refusedAs(Unreadable, fmt.Sprintf("%q follows the result; "+
			"give another game its own tags, or put a remark in {braces}", clip(w.text)))
	case w.aside == aPass && v.isPass(w, opensNumber, next):
		return v.refusedAs(Illegal, whyNoPass(w))
	case w.aside != aPass && v.mayHideMoves(w, next):
		return v.refusedAs(Unreadable, fmt.Sprintf("%q may be a note or a part of the game; "+
			"put a note in {braces}, and end a game with its result", clip(w.text)))
	}
	return v
}

func whyNoPass(w word) string {
	return fmt.Sprintf("%q stands for no move, and passing is not allowed", clip(w.text))
}

// isPass reports whether a null move or a dash stands where a move is due.
func (v Verdict) isPass(w word, opensNumber bool, next *word) bool {
	game, blackToMove := v.Final.board.v, v.Final.ToMove() == Black
	switch {
	case w.before == bySlash && game.multiMove && !opensNumber:
		return false // it pads a turn that is complete: "Qh5+/--"
	case w.text[0] != '-':
		return true
	case v.Outcome.Over():
		return false
	case opensNumber: // it may stand for White's move, given earlier
		return !blackToMove || next == nil || !next.isMove()
	case next == nil:
		return !v.numberIsDue()
	case next.isNumber:
		return next.number != v.number()
	}
	// It may divide White's turn from Black's.
	return game.progressive || !blackToMove || !v.numbered || v.lastNumber != v.number()
}

// mayHideMoves reports whether a note could hold moves of the game, or end it before those that follow.
// A number after it settles that, by being right or wrong.
func (v Verdict) mayHideMoves(note word, next *word) bool {
	switch {
	case next != nil:
		return !next.isNumber
	case note.aside == anEnding || v.Outcome.Over():
		return false
	}
	return note.aside == aNoteLine || !v.numberIsDue() || numberInText.MatchString(note.text)
}

var numberInText = regexp.MustCompile(`\b\d{1,3}\.`)
