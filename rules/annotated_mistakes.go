package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// mistakeIn judges a side line that is kept as words. The verdict has a refusal if the line gives moves that cannot
// be played in any way that people mean them: for the turn, for the rest of it, or as what would come next.
func (a *annotator) mistakeIn(line *scannedLine, at moment) Verdict {
	from := cmp.Or(at.before, at.after)
	if line.moves == 0 && line.hasLooseWords { // "better is 2. e4"
		_, rest, found := strings.Cut(line.asWords, " "+from.Label())
		if !found || !beginsWithMove.MatchString(rest) {
			return Verdict{}
		}
		var err error
		if line, err = from.board.v.scanAnnotated(from.Label()+rest, a.language, 1); err != nil {
			return Verdict{}
		}
	}
	if line.moves == 0 {
		return Verdict{}
	}
	words := line.words
	// A threat is given in a sentence, as in "Qh5 is coming", or after a pass.
	if line.hasLooseWords && !words[0].isNumber || nullMoveInText.MatchString(line.asWords) {
		return Verdict{}
	}
	if a.playable(from, words) || at.after != nil && line.mayBeginAt(at.after) && a.playable(at.after, words) {
		return Verdict{}
	}
	if from.board.v.multiMove && line.mayBeginAt(from) {
		if words[0].isNumber {
			words = words[1:]
		}
		for kept := range at.words {
			if a.playable(from, slices.Concat(at.words[:kept+1], words)) {
				return Verdict{}
			}
		}
	}
	return a.record.checkWords(from, line.words, a.language)
}

// playable lets a line stop in the middle of its last turn.
func (a *annotator) playable(from *Position, words []word) bool {
	v := a.record.checkWords(from, words, a.language)
	if v.fault == nil {
		return true
	}
	if v.fault.move > 0 || v.fault.kind != Illegal || v.Final.outcome.Over() {
		return false
	}
	unread := len(slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.isNumber }))
	for _, turn := range v.Turns {
		unread -= len(turn.Moves)
	}
	return unread > 0 && unread < v.Final.MovesDue() &&
		!slices.ContainsFunc(words[len(words)-unread:], func(w word) bool { return w.isNumber })
}

// mayBeginAt reports whether the line's first number, if it opens with one, is that of a position's turn.
func (l *scannedLine) mayBeginAt(p *Position) bool {
	return !l.words[0].isNumber || strings.HasPrefix(p.Label(), strconv.Itoa(l.words[0].number)+".") &&
		strings.Contains(strings.ReplaceAll(l.asWords, " ", ""), p.Label())
}
