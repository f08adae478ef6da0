package rules

import (
	"context"
	"slices"
)

// turnSearch tries the turns of any variant through the referee, one move longer each round.
type turnSearch struct {
	*search
	// byMateAlone is set if nothing but mate wins, so that a last move must be a check.
	byMateAlone bool
}

func solveTurn(ctx context.Context, p *Position, problem Problem) (Solution, error) {
	start := p.scratch()
	v := start.v
	if v.solvedInSeries && !v.progressive && problem.Moves > 0 {
		lengthened := *v
		lengthened.inSeries()
		v, start.v = &lengthened, &lengthened
	}
	switch {
	case v.progressive && problem.Moves > 0:
		start.number, start.due = problem.Moves, problem.Moves
	case start.firstTurn() && problem.Moves > start.due:
		// Many FENs say turn 1 whatever the position, and White's first turn may be a short one.
		start.number++
		start.due = v.movesDue(start)
	}
	most := start.due
	if problem.Moves > 0 && v.requiredMove == nil { // to a player, a push or the like is part of the move
		most = min(most, problem.Moves)
	}
	s := turnSearch{newSearch(ctx, v, problem), v.royal && v.decided == nil && v.stalemate == nil}
	wanted := 1
	if problem.All {
		wanted = problem.mostListed(most)
	}
	var wins [][]move
	for length := 1; length <= most && len(wins) < wanted && (wins == nil || !problem.Shortest); length++ {
		s.eachWin(start, nil, length, func(win []move) bool {
			wins = append(wins, slices.Clone(win))
			return len(wins) < wanted
		})
		if wins == nil {
			s.progress.RuledOut = length
		}
	}
	solution := Solution{Complete: !s.halted && (len(wins) < wanted || !problem.All), Nodes: s.nodes}
	for i, win := range wins {
		if i >= replayedRegardless && ctx.Err() != nil {
			solution.Complete = false
			break
		}
		san, err := refereeWin(start, len(win), func(i int, m move) bool { return m == win[i] })
		if err != nil {
			return Solution{}, err
		}
		solution.Series = append(solution.Series, san)
	}
	return solution, nil
}

// eachWin visits the wins in exactly so many more moves, until visit returns false or a limit is met.
// It reports whether it found one, and whether to go on.
func (s turnSearch) eachWin(b *board, path []move, left int, visit func([]move) bool) (found, goOn bool) {
	// The moves made are part of the position here, since some rules count them.
	key := b.hash() ^ uint64(b.made)
	if s.halted || int(s.known[key].fails) == left {
		return false, !s.halted
	}
	l := s.level(len(path))
	if left == 1 && s.byMateAlone {
		l.moves = s.checks(b, l.moves)
	} else {
		l.moves = b.legalMoves(l.moves)
	}
	for _, m := range l.moves {
		s.count()
		l.after = *b
		outcome, path := l.after.play(m), append(path, m)
		wins, goOn := false, true
		switch {
		case left > 1 && l.after.side == b.side:
			wins, goOn = s.eachWin(&l.after, path, left-1, visit)
		case left == 1 && s.wins(&l.after, outcome, b.side, len(path)):
			wins, goOn = true, visit(path)
		}
		found = found || wins
		if !goOn {
			return found, false
		}
	}
	if !found {
		s.remember(key, bounds{fails: int16(left)})
	}
	return found, true
}

func (s turnSearch) wins(after *board, outcome Outcome, mover Color, depth int) bool {
	if !outcome.Over() && (!s.byMateAlone || after.inCheck(after.side)) && !s.hasMove(after, depth) {
		outcome = after.outcomeWithoutMove()
	}
	return outcome.Result == WinFor(mover)
}
