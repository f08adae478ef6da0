package rules

import (
	"context"
	"slices"
)

// turnSearch tries every turn of a variant whose turns are short.
type turnSearch struct {
	ctx      context.Context
	maxNodes uint64
	nodes    uint64
	halted   bool
	wins     [][]move
}

func solveTurn(ctx context.Context, p *Position, problem Problem) (Solution, error) {
	start := p.scratch()
	// Many FENs say turn 1 whatever the position, and White's first turn may be a short one.
	if start.firstTurn() && problem.Moves > start.due {
		start.number++
		start.due = start.v.movesDue(start)
	}
	most := start.due
	if problem.Moves > 0 && start.v.requiredMove == nil { // to a player, a push or the like is part of the move
		most = min(most, problem.Moves)
	}
	search := turnSearch{ctx: ctx, maxNodes: problem.MaxNodes}
	search.try(start, nil, most)
	slices.SortStableFunc(search.wins, func(a, b []move) int { return len(a) - len(b) })

	solution := Solution{Complete: !search.halted, Nodes: search.nodes}
	for i, win := range search.wins {
		if i > 0 && (!problem.All || problem.Shortest && len(win) > len(search.wins[0])) {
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

func (s *turnSearch) try(b *board, path []move, left int) {
	for _, m := range b.listMoves() {
		if s.halted = s.halted || s.ctx.Err() != nil || s.maxNodes > 0 && s.nodes >= s.maxNodes; s.halted {
			return
		}
		s.nodes++
		after := *b
		outcome := after.play(m)
		if !outcome.Over() && len(after.listMoves()) == 0 {
			outcome = after.outcomeWithoutMove()
		}
		switch path := append(path, m); {
		case outcome.Result == WinFor(b.side):
			s.wins = append(s.wins, slices.Clone(path))
		case after.side == b.side && left > 1:
			s.try(&after, path, left-1)
		}
	}
}
