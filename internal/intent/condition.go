package intent

import (
	"slices"
	"strings"
)

// findConditions sets aside lines such as "if Nc6 then Bb5". They show the
// sender's plans, so the opponent must not see them either.
func (r *reader) findConditions() {
	for n := 0; n < len(r.lines); n++ {
		l := r.lines[n]
		if l.spent || l.inSignature() {
			continue
		}
		below := r.movesBelow(n, l.leadsOn())
		at := r.conditionIn(l, len(below) > 0)
		if at < 0 {
			continue
		}
		r.message.Conditional = true
		// Moves below an unfinished condition are its end; so are later turns below a finished one.
		for i, next := range below {
			if r.statesCurrentTurn(next) && !l.leadsOn() ||
				!l.leadsOn() && next.tokens[0].kind != number && countMoves(l.tokens[at:]) > 1 {
				break
			}
			next.spent, next.condition, n = true, next.text, n+1
			if i == 0 && r.statesCurrentTurn(next) {
				break
			}
		}
		l.condition = l.text[l.tokens[at].start:]
		if kept := strings.TrimRight(l.text[:l.tokens[at].start], " ([,;-—"); kept != "" {
			l.replace(kept)
		} else {
			l.spent = true
		}
	}
}

// conditionIn returns the token at which a conditional move begins, or -1.
func (r *reader) conditionIn(l *line, movesBelow bool) int {
	for i := range l.tokens {
		if !conditions.opens(l.tokens[i:]) || courtesies.opens(l.tokens[i:]) {
			continue
		}
		lead, sentence := sentenceBefore(l.tokens, i), sentenceFrom(l.tokens, i)
		moves := countMoves(sentence)
		switch {
		case countMoves(lead) == 0 && (moves > 0 || movesBelow && l.leadsOn() && i+len(sentence) == len(l.tokens)):
			if len(l.tokens[i].text) <= 3 && l.tokens[i].word != "if" && len(lead) > 0 && moves < 2 {
				continue // "si", "se" and "om" have other meanings
			}
			return i - len(lead)
		case moves > 1:
			return i // "2. Nf3, and if Nc6 then Bb5"
		case moves == 1 && !slices.ContainsFunc(lead, r.isCurrentNumber):
			return i - len(lead) // "Bb5 if Nc6"
		}
	}
	return -1
}

// movesBelow returns the lines of nothing but moves that follow line n in its
// paragraph, or in the next if the line leads on to it.
func (r *reader) movesBelow(n int, leadsOn bool) []*line {
	paragraph, end := r.lines[n].paragraph, n+1
	if leadsOn && end < len(r.lines) {
		paragraph = r.lines[end].paragraph
	}
	for end < len(r.lines) && r.lines[end].paragraph == paragraph &&
		(r.lines[end].onlyMoves() || consequences.opens(r.lines[end].tokens) && r.lines[end].hasMove()) {
		end++
	}
	return r.lines[n+1 : end]
}

func (r *reader) statesCurrentTurn(l *line) bool {
	return r.isCurrentNumber(l.tokens[0]) && !strings.HasSuffix(cleanLabel(l.tokens[0].text), "...")
}

func (r *reader) isCurrentNumber(t token) bool {
	return t.kind == number && r.current(run{label: t.text, number: t.number()})
}
