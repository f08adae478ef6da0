package intent

import (
	"slices"

	"chesspost/mailer"
	"chesspost/rules"
)

// reading is the referee's view of a run.
type reading struct {
	text string
	turn rules.Turn
	san  string // empty unless the turn is legal
}

func (r *reader) referee(text string) reading {
	turn, known := r.readings[text]
	if !known && r.ctx.Position != nil {
		turn, _ = r.ctx.Position.Play(text, r.ctx.Language) // the office asks again, for the reason
		r.readings[text] = turn
	}
	return reading{text, turn, turn.String()}
}

func (r *reader) reading(run run) reading {
	asSquares := r.referee(run.text("-"))
	if asMoves := r.referee(run.text(", ")); asMoves.san != "" && asSquares.san == "" {
		return asMoves
	}
	return asSquares
}

func (r *reader) legal(run run) bool {
	return len(run.moves) > 0 && len(run.moves) <= 3*r.due()+2 && r.reading(run).san != ""
}

func (r *reader) due() int {
	if r.ctx.Position == nil {
		return 1
	}
	return r.ctx.Position.MovesDue()
}

// current reports whether a run bears the number of the turn to be played.
func (r *reader) current(run run) bool {
	return run.label != "" && (r.ctx.Position == nil || run.number == r.ctx.Position.Number())
}

// findRuns returns the runs of the unspent lines, joining those written over several.
func (r *reader) findRuns() []run {
	var runs []run
	for n, l := range r.lines {
		if l.spent {
			continue
		}
		for _, next := range runsIn(l.tokens, n, r.due()) {
			if last := len(runs) - 1; last >= 0 && r.goesOn(runs[last], next) {
				next.moves[0].divider = ", "
				runs[last].moves = append(runs[last].moves, next.moves...)
				runs[last].last, runs[last].to = next.last, next.to
				continue
			}
			r.markEcho(&next)
			runs = append(runs, next)
		}
	}
	return slices.DeleteFunc(runs, func(run run) bool { return len(run.moves) == 0 })
}

// goesOn reports whether next continues the run that ends the line above.
func (r *reader) goesOn(run, next run) bool {
	above, below := r.lines[run.last], r.lines[next.first]
	if next.label != "" || next.first != run.last+1 || run.echo || above.place != below.place ||
		hasWord(below.tokens[:next.from]) {
		return false
	}
	tail := above.tokens[run.to:]
	if slices.ContainsFunc(tail, func(t token) bool { return t.kind != stop && !joinWords.has(t) }) ||
		!r.standsAlone(run) && !r.current(run) {
		return false
	}
	if len(run.moves) >= r.due() && r.legal(run) {
		return false
	}
	if len(tail) > 0 && tail[len(tail)-1].is(",/;") && above.paragraph == below.paragraph {
		return true
	}
	strayNumber := next.mayBeAddress() && next.hasPlainMove() && len(run.moves) > 0 && !isDigits(run.moves[0].text)
	return r.standsAlone(next) && !strayNumber
}

// candidate is a run that may be the turn.
type candidate struct {
	run
	stance stance
}

// findTurn settles the mail's turn, or the question to ask about it.
func (r *reader) findTurn() {
	var offered, others []candidate
	r.runs = r.findRuns()
	for _, run := range r.runs {
		if run.echo {
			r.score = append(r.score, run)
		}
		c := candidate{run, r.stance(run)}
		if r.isOffered(c) {
			offered = append(offered, c)
		} else {
			others = append(others, c)
		}
	}
	if len(offered) == 0 {
		r.withoutTurn(others)
		return
	}
	// Beside a real turn, ignore what may be a telephone or flat number.
	if slices.ContainsFunc(offered, func(c candidate) bool { return !c.mayBeAddress() || r.legal(c.run) }) {
		offered = slices.DeleteFunc(offered, func(c candidate) bool {
			return c.mayBeAddress() && !r.legal(c.run) && !r.adjoins(c.run, offered)
		})
	}
	chosen := offered[0]
	for _, c := range offered[1:] {
		if !r.sameTurn(chosen.run, c.run) {
			r.ask(twoTurns, chosen.first, c.first)
			return
		}
	}
	if !r.objects(chosen.run, others) {
		r.accept(chosen.run)
	}
	for _, c := range offered {
		r.score = append(r.score, c.run)
	}
}

func (r *reader) isOffered(c candidate) bool {
	l := r.lines[c.first]
	switch {
	case c.stance != stated, c.echo, c.label != "" && !r.current(c.run):
		return false
	case l.inSignature():
		// "1. e4" is many a player's motto.
		// Once the signature has more than a name, any turn in it may be a motto.
		signed := count(r.lines[:c.first], (*line).inSignature)
		return l.alone && c.number > 1 && signed <= 1 && c.from == 0 && r.standsAlone(c.run)
	}
	return c.label != "" || c.hasPlainMove() || len(c.moves) > 1 || r.legal(c.run) ||
		l.place == mailer.InText && len(r.lines) == 1
}

// adjoins reports whether a near miss shares a paragraph with a turn, so that it may be part of it.
func (r *reader) adjoins(run run, offered []candidate) bool {
	return !run.hasPlainMove() && slices.ContainsFunc(offered, func(c candidate) bool {
		return c.first != run.first && r.lines[c.first].paragraph == r.lines[run.first].paragraph
	})
}

func (r *reader) sameTurn(a, b run) bool {
	first, second := r.reading(a), r.reading(b)
	return first.text == second.text || first.san != "" && first.san == second.san
}

// accept takes a run as the turn.
func (r *reader) accept(run run) {
	r.message.Turn, r.message.Numbered = r.reading(run).text, run.label != ""
	last := r.lines[run.last]
	if !r.legal(run) {
		// The referee must see the words that broke the row: "3. Nf3, bishop out, O-O".
		rest := sentenceFrom(last.tokens, run.to)
		for i, t := range slices.Backward(rest) {
			if t.isMove() && len(run.moves) < r.due() {
				r.message.Turn += last.text[last.tokens[run.to-1].end:t.end]
				run.to += i + 1
				break
			}
		}
	}
	lead, _ := r.lead(run)
	r.noteGame(gameIn(slices.Concat(lead, sentenceFrom(last.tokens, run.to))))
	r.chosen, r.score = run, append(r.score, run)
}

// withoutTurn deals with a mail in which nothing is plainly the turn.
func (r *reader) withoutTurn(others []candidate) {
	for _, c := range others {
		if r.current(c.run) && !c.echo && c.hasPlainMove() && !r.lines[c.first].inSignature() {
			r.ask(unsure, c.first)
			return
		}
	}
	for _, c := range slices.Backward(others) {
		if c.stance != stated || r.lines[c.first].inSignature() || !c.hasPlainMove() ||
			c.echo && !r.standsAlone(c.run) {
			continue
		}
		// The referee explains a wrong number. And Black's move may be spelt as White's was.
		if !r.objects(c.run, nil) && (!c.echo || len(r.message.Commands) == 0) {
			r.accept(c.run)
		}
		return
	}
	if len(r.message.Commands) > 0 || r.message.Try != "" || r.message.Ruling != nil {
		return
	}
	for _, c := range others {
		l := r.lines[c.first]
		switch {
		case l.inSignature():
			if r.standsAlone(c.run) && r.legal(c.run) {
				r.ask(unsure, c.first)
			}
		case c.echo:
		case c.hasPlainMove() && r.standsAlone(c.run), r.legal(c.run), c.from == 0 && len(c.moves) > 1:
			r.ask(unsure, c.first)
		}
	}
}
