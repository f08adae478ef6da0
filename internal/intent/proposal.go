package intent

import (
	"errors"
	"slices"

	"chesspost/rules"
	"chesspost/tourney"
)

// propose finds the legal turn most likely meant by a mail from which none is played.
// A mail that had a turn for the referee, or nothing, gets a question with it.
func (r *reader) propose() {
	m := &r.message
	otherBusiness := m.Ruling != nil || m.Has(tourney.AskDirector) || m.Has(tourney.Resign) ||
		r.question.ID == twoGames.ID || m.Question == "" && m.Try != ""
	if r.ctx.Position == nil || r.turn() != "" || otherBusiness || slices.ContainsFunc(r.runs, r.mayBeGarbled) {
		return
	}
	mentions := r.withCorrection(r.findMentions())
	if len(mentions) == 0 {
		mentions = r.underCondition()
	}
	if len(mentions) == 0 {
		return
	}
	meant := likeliest(mentions)
	if m.Question == "" && !r.isWorthAsking(meant) {
		return
	}
	r.ask(unsure, meant.first)
	m.Proposal, r.proposed = meant.turns[0].String(), []extent{meant.extent}
	others := slices.DeleteFunc(slices.Clone(mentions), func(other mention) bool {
		return other.turns[0].String() == m.Proposal || other.weight < meant.weight && meant.before(other.extent)
	})
	if len(meant.turns) > 1 {
		m.Rival = meant.turns[1].String()
	} else if len(others) > 0 {
		rival := likeliest(others)
		m.Rival, r.proposed = rival.turns[0].String(), append(r.proposed, rival.extent)
	}
}

// likeliest takes the last turn that is put forward, since it corrects any before it. Otherwise
// it takes the first, since later ones are more likely remarks.
func likeliest(mentions []mention) mention {
	best := mentions[0]
	for _, m := range mentions[1:] {
		if m.weight > best.weight || m.weight == putForward {
			best = m
		}
	}
	return best
}

// isWorthAsking reports whether a question serves better than what would be done without one.
func (r *reader) isWorthAsking(meant mention) bool {
	if r.message.Turn == "" {
		return len(r.message.Commands) == 0 || meant.weight == putForward
	}
	// The referee says which men a move could be by, and what is wrong with a turn that has no other reading.
	_, err := r.ctx.Position.Play(r.message.Turn, "")
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok && refusal.Kind == rules.Ambiguous &&
		refusal.Move > 0 && len(meant.turns) > 1 && meant.covers(r.movesOf(r.chosen)) {
		return false
	}
	if r.chosen.before(meant.extent) {
		return meant.weight == putForward
	}
	// A move in a later remark does not complete a short series.
	plain := !slices.ContainsFunc(r.chosen.moves, func(s step) bool { return s.kind != move })
	return meant.covers(r.movesOf(r.chosen)) &&
		(!plain || r.lines[meant.last].paragraph == r.lines[r.chosen.last].paragraph)
}

// movesOf returns the extent of a run without its number, any score that it begins with, and its closing marks.
func (r *reader) movesOf(run run) extent {
	e, first := run.extent, run.moves[r.repeatedMoves(run)]
	e.first = first.line
	e.from = count(r.lines[e.first].tokens, func(t token) bool { return t.start < first.start })
	for e.to > 1 && !r.lines[e.last].tokens[e.to-1].isMove() {
		e.to--
	}
	return e
}

// underCondition finds a turn that was set aside with a condition, but does not hang on a move of the
// opponent's: "2. Nf3, if that is allowed", "Nf3, and if you play Nc6 we shall see".
func (r *reader) underCondition() []mention {
	for n, l := range r.lines {
		tokens := tokenize(l.condition)
		runs := runsIn(tokens, 0, r.due())
		if len(runs) == 0 || !r.legal(runs[0]) {
			continue
		}
		rest := withoutStops(tokens[runs[0].to:])
		if len(runs) == 1 && (r.current(runs[0]) || !otherPersons.in(tokens[:runs[0].from]) && !otherPersons.in(rest)) {
			r.message.Conditional, l.condition = false, ""
		} else if !joinWords.opens(rest) || conditions.in(tokens[:runs[0].from]) {
			continue
		}
		return []mention{{extent{n, n, 0, 0}, []rules.Turn{r.reading(runs[0]).turn}, inPassing}}
	}
	return nil
}
