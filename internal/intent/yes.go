package intent

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// findYes finds a yes that shares its line with other words: "Yes please, thanks. Ann".
func (r *reader) findYes() {
	m := &r.message
	if m.Turn != "" || m.Question != "" || m.Has(tourney.Yes) || m.Has(tourney.No) ||
		slices.ContainsFunc(r.lines, (*line).withdrawsTurn) {
		return
	}
	isCourtesy := func(t token) bool { return t.kind == stop || politeWords.has(t) || r.names.has(t) }
	for n, l := range r.lines {
		sentence := sentenceFrom(l.tokens, 0)
		if l.spent || l.inSignature() || len(sentence) == 0 || asks(sentence) || r.endsSentenceAbove(n) ||
			msg.KeywordOf(sentence[0].word).Command != string(tourney.Yes) {
			continue
		}
		// A capital after a comma begins a name.
		if rest := slices.DeleteFunc(slices.Clone(sentence[1:]), isCourtesy); fillers.hasAll(rest) ||
			len(rest) == 1 && sentence[1].kind == stop && rest[0].text != rest[0].word || onlyAgrees(l.tokens, rest) {
			r.add(tourney.Yes)
			m.Worded = len(rest) > 0
			l.replace(strings.TrimSpace(l.text[sentence[len(sentence)-1].end:]))
			return
		}
	}
}

var agreements = spoken("after_yes")

// onlyAgrees reports whether the rest of a sentence that opens with a yes says only the same, and its line has nothing
// against it: "Yes that is right". In other languages that word may also mean "if" or "I", so a stop must follow it.
func onlyAgrees(line, rest []token) bool {
	against := []lexicon{
		negations, clauseOpeners, buts, doubts, pastWords, conditions, denials, reservations, hesitations,
	}
	return (line[0].word == string(tourney.Yes) || line[1].kind == stop) &&
		!slices.ContainsFunc(rest, func(t token) bool { return !agreements.has(t) && !fillers.has(t) }) &&
		!slices.ContainsFunc(against, func(lex lexicon) bool { return lex.in(line) })
}
