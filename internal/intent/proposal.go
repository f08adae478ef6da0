package intent

import (
	"errors"
	"slices"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// weight says how far the words around a turn put it forward.
type weight int

const (
	setBack weight = iota
	inPassing
	putForward
)

// mention is a legal turn that the mail describes, and where.
type mention struct {
	extent
	turns  []rules.Turn // its readings, the likeliest first
	weight weight
}

// propose finds the legal turn most likely meant by a mail from which none is played.
// A mail that had a turn for the referee, or nothing, gets a question with it.
func (r *reader) propose() {
	m := &r.message
	if r.ctx.Position == nil || r.turn() != "" || m.Ruling != nil || m.Has(tourney.AskDirector) ||
		slices.ContainsFunc(r.runs, r.mayBeGarbled) ||
		m.Question == twoGames.String() || m.Question == "" && (m.Try != "" || m.Has(tourney.Resign)) {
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
	if len(meant.turns) > 1 {
		m.Rival = meant.turns[1].String()
		return
	}
	others := slices.DeleteFunc(mentions, func(other mention) bool {
		return other.turns[0].String() == m.Proposal || other.weight < meant.weight && other.first > meant.last
	})
	if len(others) > 0 {
		m.Rival = likeliest(others).turns[0].String()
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

// findMentions has the referee search all that may be this turn. A signature is searched only if it is all we have.
func (r *reader) findMentions() []mention {
	var text []byte
	var starts []int
	for n, l := range r.lines {
		starts = append(starts, len(text))
		text = append(text, r.searchable(n)...)
		if l.leadsOn() && l.tokens[len(l.tokens)-1].kind == word {
			text = append(text, ' ')
		} else {
			text = append(text, '\n')
		}
	}
	locate := func(offset int) (n, i int) {
		n, _ = slices.BinarySearch(starts, offset+1)
		tokens := r.lines[n-1].tokens
		return n - 1, min(count(tokens, func(t token) bool { return t.end <= offset-starts[n-1] }), len(tokens)-1)
	}
	var mentions []mention
	for _, found := range r.ctx.Position.Mentions(string(text), r.ctx.Language) {
		m := mention{turns: found.Turns}
		m.first, m.from = locate(found.Start)
		m.last, m.to = locate(found.End - 1)
		m.to++
		if r.writesEnglish() && len(m.turns) > 1 {
			slices.Reverse(m.turns)
		}
		if len(mentions) == 0 || !r.answersReply(mentions[len(mentions)-1], m) {
			m.weight = r.weigh(m.extent, mentions)
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// searchable returns line n with dots in place of whatever cannot be this turn.
func (r *reader) searchable(n int) []byte {
	l := r.lines[n]
	text := []byte(l.text)
	blank := func(from, to int) {
		if from < to {
			start, end := l.tokens[from].start, l.tokens[to-1].end
			copy(text[start:end], strings.Repeat(".", end-start))
		}
	}
	if l.spent || l.strayPrefix || l.inSignature() && !r.isBelowName(n) {
		blank(0, len(l.tokens))
	}
	for _, run := range r.runs {
		if n < run.first || n > run.last {
			continue
		}
		from, to := run.within(n, l)
		switch {
		case run.echo, r.isNoMove(run):
			blank(from, to)
		case r.due() > 1 && len(run.moves) == 1 && run.number <= r.due() && run.label != "": // "1. d4 2. Bg5 3. Bxd8"
		case r.isLater(run) && !r.countsOwnTurns(run):
			blank(from, to+len(sentenceFrom(l.tokens, to)))
		case run.label != "" && !r.current(run) && !r.countsOwnTurns(run):
			blank(from, to)
		case n < r.movesOf(run).first:
			blank(from, to)
		case n == r.movesOf(run).first:
			blank(from, r.movesOf(run).from)
		}
	}
	for i, t := range l.tokens {
		lostLetter := t.kind == nearMove && strings.ContainsAny(t.text, "?\ufffd")
		if t.kind == word && r.names.has(t) && len(t.text) > 1 || strings.Contains(t.text, "@") || lostLetter {
			blank(i, i+1)
		}
	}
	return text
}

// isBelowName reports whether a line in what seems a signature is the one that we have asked about.
func (r *reader) isBelowName(n int) bool { return slices.Contains(r.unclear, n) }

// isLater reports whether a run bears the number of a turn after this one.
func (r *reader) isLater(run run) bool {
	p := r.ctx.Position
	blacks := strings.HasSuffix(run.label, "...") && p.ToMove() == rules.White && !p.Variant().Progressive()
	return run.number > p.Number() || run.number == p.Number() && blacks && !r.legal(run)
}

// countsOwnTurns reports whether a whole series bears the number that it would have in orthodox chess.
func (r *reader) countsOwnTurns(run run) bool {
	p := r.ctx.Position
	return p.Variant().Progressive() && run.number == (p.Number()+1)/2 && len(run.moves) == p.MovesDue()
}

// isNoMove reports whether a run in a sentence is the opponent's last turn, or as likely a road or a year.
func (r *reader) isNoMove(run run) bool {
	lead, _ := r.lead(run)
	if run.label != "" || len(r.ctx.Turns) == 0 && !run.mayBeAddress() && !run.moves[0].isCode() {
		return false
	}
	if r.repeatsLastTurn(run) {
		return !r.legal(run) || !r.standsAlone(run) && !announces(withoutStops(lastClause(lead)))
	}
	code := len(run.moves) == 1 && run.moves[0].isCode() && r.due() == 1 && !namesPiece(lead) ||
		run.hasPlainMove() && run.mayBeAddress()
	return code && !r.standsAlone(run) && !announces(withoutStops(lastClause(lead))) &&
		hasWord(sentenceFrom(r.lines[run.last].tokens, run.to))
}

// answersReply reports whether m follows, in its sentence, a turn that the opponent could make after an earlier one.
func (r *reader) answersReply(earlier, m mention) bool {
	l := r.lines[m.first]
	lead := sentenceBefore(l.tokens, m.from)
	if earlier.last == m.first {
		lead = lead[max(0, len(lead)-(m.from-earlier.to)):]
	}
	return slices.ContainsFunc(lead, isPlainMove) &&
		len(earlier.turns[0].After.Mentions(l.text[lead[0].start:lead[len(lead)-1].end], r.ctx.Language)) > 0
}

// weigh judges a mention by the words of its sentence, back to any mention before it.
func (r *reader) weigh(e extent, earlier []mention) weight {
	tokens := r.lines[e.first].tokens
	lead, _ := r.lead(run{extent: e})
	var between []token
	if n := len(earlier); n > 0 {
		if between = r.tokensBetween(earlier[n-1].extent, e); len(between) < len(lead) {
			lead = between
		}
	}
	clause := withoutStops(lastClause(lead))
	trail := sentenceFrom(r.lines[e.last].tokens, e.to)
	attached := firstClause(trail)
	if next := slices.IndexFunc(attached, token.isMove); next >= 0 {
		attached = nil // those words are about the next move
	}
	numbered := e.from > 0 && r.isCurrentNumber(tokens[e.from-1])
	switch {
	case announces(clause) && !doubts.in(clause) && !negations.in(clause) && !denials.in(clause) &&
		!pastWords.in(clause) && !plans.in(attached):
		return putForward
	case denials.in(clause), setAside.in(clause) && !corrections.in(clause), plans.in(clause), isAnothers(clause),
		negations.in(clause) && (len(clause) > 1 && !corrections.in(clause[1:]) || !hesitations.opens(clause)),
		len(clause) > 0 && asides.has(clause[len(clause)-1]),
		setAside.in(attached), plans.in(attached), len(attached) > 0 && disowns.opens(attached):
		return setBack
	case numbered, corrections.in(lead), corrections.opens(attached),
		count(lead, isWord)+count(attached, isWord) <= 3 && !hasWord(attached),
		slices.ContainsFunc(between, hesitations.has) || retractions.in(between):
		return putForward
	}
	return inPassing
}

func (r *reader) tokensBetween(a, b extent) []token {
	var tokens []token
	for n := a.last; n <= b.first; n++ {
		from, to := extent{a.last, b.first, a.to, b.from}.within(n, r.lines[n])
		tokens = append(tokens, r.lines[n].tokens[from:max(from, to)]...)
	}
	return tokens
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
		} else if !joinWords.opens(rest) || !conditions.opens(rest[1:]) {
			continue
		}
		return []mention{{extent{n, n, 0, 0}, []rules.Turn{r.reading(runs[0]).turn}, inPassing}}
	}
	return nil
}
