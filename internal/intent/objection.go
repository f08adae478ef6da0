package intent

import (
	"slices"
	"strings"
)

// objects looks through the rest of the mail for a reason not to play the chosen run, and asks about it.
func (r *reader) objects(chosen run, others []candidate) bool {
	if r.mayBeGarbled(chosen) || r.mayBeAnotherMan(chosen) {
		r.ask(unsure, chosen.first)
		return true
	}
	if at := slices.IndexFunc(others, func(c candidate) bool { return r.conflicts(chosen, c) }); at >= 0 {
		r.ask(twoTurns, chosen.first, others[at].first)
		return true
	}
	if r.objected = r.takenBackIn(chosen); r.objected >= 0 {
		r.ask(takenBack, chosen.first, r.objected)
	}
	return r.objected >= 0
}

// takenBackIn returns the line that holds the chosen run back or withdraws it, or -1.
func (r *reader) takenBackIn(chosen run) int {
	next := true // no sentence has come between
	for n, l := range r.lines {
		if l.spent && !l.forDirector {
			continue
		}
		if !l.inSignature() && l.hasReservation() {
			return n
		}
		if n < chosen.last {
			continue
		}
		later := l.tokens[min(l.salutation, len(l.tokens)):]
		if n == chosen.last {
			later = l.tokens[chosen.to:]
		}
		for _, sentence := range sentences(later) {
			words := withoutStops(sentence)
			if next && (hesitates(words) || contradicts(sentence)) || r.takesBack(chosen, words, l.inSignature()) {
				return n
			}
			next = next && len(words) == 0
		}
	}
	return -1
}

// conflicts reports whether another run casts doubt on the chosen one.
func (r *reader) conflicts(chosen run, c candidate) bool {
	if c.echo || r.lines[c.first].inSignature() || !c.hasPlainMove() {
		return false
	}
	later := chosen.before(c.extent)
	lead, _ := r.lead(c.run)
	switch {
	case c.label != "" && !r.current(c.run):
		return r.standsAlone(c.run) && c.stance == stated
	case c.stance == mentioned:
		// The start of a series may be in the sentence above its end.
		near := c.last+1 >= chosen.first && c.first <= chosen.last+1
		return near && chosen.label == "" && len(chosen.moves) < r.due() && r.legal(chosen)
	case r.sameTurn(chosen, c.run):
		return later && c.stance == denied && !setAside.in(lead) && !setAside.in(r.trail(c.run)) &&
			negations.in(lastClause(lead))
	case c.stance == denied && (!later || !corrections.in(lead) || setAside.in(lead)):
		return false
	case !r.standsAlone(c.run) && !r.legal(c.run) && strings.HasSuffix(c.label, "...") &&
		!strings.HasSuffix(chosen.label, "..."):
		return false // the answer that White expects
	}
	return later || c.first == chosen.first && c.stance != asked || r.standsAlone(c.run)
}

// contradicts finds "No, that loses a pawn", as against "No draw, thanks".
func contradicts(sentence []token) bool {
	return len(sentence) > 2 && hesitations.has(sentence[0]) && sentence[1].is(",-—") &&
		(pointers.has(sentence[2]) || hesitations.has(sentence[2]))
}

func hesitates(words []token) bool {
	return provisos.opens(words) || backtracks.in(words) && len(words) <= 6 && !otherPersons.in(words) ||
		len(words) > 0 && hesitations.hasAll(words)
}

// takesBack reports whether a sentence after the turn withdraws or corrects it.
func (r *reader) takesBack(chosen run, words []token, inSignature bool) bool {
	if len(words) == 0 {
		return false
	}
	named := slices.ContainsFunc(words, func(t token) bool {
		return t.kind == move && (!isDigits(t.text) || isDigits(chosen.moves[0].text))
	})
	if inSignature {
		// Disclaimers tell the wrong reader to disregard the mail.
		opens := hesitations.opens(words) || apologies.opens(words)
		return opens && (named || retractions.in(words)) && words[0].word != "no" || retractions.opens(words)
	}
	if retractions.in(words) && !otherPersons.in(words) && !olderMail.in(words) {
		return true
	}
	if !named || plans.in(words) {
		return false
	}
	own := ownMoveIn(chosen, words)
	if own >= 0 && (disowns.opens(words[max(own-1, 0):]) || disowns.opens(words[own+1:]) ||
		own > 1 && disowns.opens(words[own-2:own])) {
		return true
	}
	if corrections.in(words) && (!setAside.in(words) || hesitations.opens(words) || apologies.opens(words)) {
		return r.offersAnother(chosen, words) ||
			hesitations.opens(words) && len(words) <= 4 && !comments.in(words) && own < 0
	}
	// In any language, a few words and a move that would fit are likely a correction.
	prose, last := count(words, isWord), words[len(words)-1]
	return prose > 0 && prose <= 3 && last.kind == move && (len(last.text) > 2 || last.text == last.word) &&
		!setAside.in(words) && !comments.in(words) && r.offersAnother(chosen, words)
}

// ownMoveIn returns where the words name a move of the chosen turn, or -1.
func ownMoveIn(chosen run, words []token) int {
	return slices.IndexFunc(words, func(t token) bool {
		return slices.ContainsFunc(chosen.moves, func(s step) bool { return strings.EqualFold(s.text, t.text) })
	})
}

// offersAnother reports whether the words hold moves that could stand in the turn in place of some of its own.
func (r *reader) offersAnother(chosen run, words []token) bool {
	if !r.legal(chosen) {
		return false // the referee will refuse it anyway
	}
	for _, other := range runsIn(words, 0, len(words)) {
		if !other.hasPlainMove() || other.label != "" && !r.current(other) ||
			other.from > 0 && comparisons.has(words[other.from-1]) {
			continue
		}
		if r.legal(other) && !r.sameTurn(chosen, other) {
			return true
		}
		for _, s := range other.moves {
			for i := range chosen.moves {
				changed := run{moves: slices.Clone(chosen.moves)}
				changed.moves[i].token = s.token
				if r.legal(changed) && !r.sameTurn(chosen, changed) {
					return true
				}
			}
		}
	}
	return false
}
