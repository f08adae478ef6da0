package intent

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

var sayLine = regexp.MustCompile(`(?i)^` + msg.KeywordSay + `(?: ?: *| +|$)`)

// findSay makes chat of the words after "say", and of all that follows them.
func (r *reader) findSay() {
	runs := sync.OnceValue(r.findRuns)
	for n, l := range r.lines {
		text := l.text
		if o := openerOf(text); o.name == msg.KeywordSay && o.colon {
			_, rest := msg.CutKeyword(text)
			text = msg.KeywordSay + strings.TrimSpace(rest)
		}
		prefix := sayLine.FindString(text)
		if prefix == "" || l.inSignature() || l.forDirector || r.endsSentenceAbove(n) {
			continue
		}
		// Beside a turn, "Say hello to Mary" is a sentence. Without one, a phone has supplied the capital.
		if prefix == "Say " && slices.ContainsFunc(runs(), func(run run) bool {
			return run.first != n && run.hasPlainMove() && (r.standsAlone(run) || r.current(run))
		}) {
			continue
		}
		r.add(tourney.Say)
		l.replace(text[len(prefix):])
		for _, below := range r.lines[n:] {
			below.spent, below.said = true, true
		}
		return
	}
}
