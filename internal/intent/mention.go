package intent

import (
	"slices"
	"strings"

	"chesspost/rules"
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

// findMentions has the referee search all that may be this turn.
func (r *reader) findMentions() []mention {
	const mostMentions = 20
	var text []byte
	var starts []int
	for n, l := range r.lines {
		starts = append(starts, len(text))
		text = append(text, r.searchable(n)...)
		if (l.leadsOn() || len(l.tokens) == 1) && l.tokens[len(l.tokens)-1].kind == word {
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
		if len(m.turns) > 1 && r.writesEnglish() {
			english := r.ctx.Position.Mentions(string(text[found.Start:found.End]), "")
			if len(english) > 0 && english[0].Turns[0].String() == m.turns[1].String() {
				slices.Reverse(m.turns)
			}
		}
		if len(mentions) == mostMentions {
			return nil // it is analysis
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
	if l.spent || l.strayPrefix || r.isSignature(n) {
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

// isSignature reports whether line n stands below the sender's name, and gave us no cause to ask about it.
func (r *reader) isSignature(n int) bool {
	return r.lines[n].inSignature() && !slices.Contains(r.unclear, n)
}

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
		if clause := lastClause(lead); namesPiece(clause) && !isAnothers(clause) {
			return false // "knight takes e5"
		}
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
		between := max(0, m.from-earlier.to) // two mentions may share a token
		lead = lead[max(0, len(lead)-between):]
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
	if n := len(lead); n > 1 && lead[n-1].kind == stop && hesitations.has(lead[n-2]) && corrections.in(clause) {
		return putForward // in "well no: d4" it is the earlier turn that is denied
	}
	numbered := e.from > 0 && r.isCurrentNumber(tokens[e.from-1])
	switch {
	case announces(clause) && !doubts.in(clause) && !negations.in(clause) && !denials.in(clause) &&
		!pastWords.in(clause) && !plans.in(attached),
		e.first == r.objected && corrections.in(lead) && !negations.in(clause) && !disowns.in(clause) &&
			len(attached) <= 1:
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
