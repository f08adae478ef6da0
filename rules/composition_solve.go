package rules

import (
	"context"
	"slices"
)

// key is a first move that solves, and the fewest moves in which it does.
type key struct {
	move  move
	moves int
}

// Solve looks for the problem's keys: a shortest one, or with All every one, or with both All and Shortest every
// shortest one. Of the problem's other fields it heeds MemoryMB, MaxNodes and Progress. It uses one thread.
// The referee replays every line before it is returned, and the end of ctx is no error, as in [Solve].
func (c *Composition) Solve(ctx context.Context, problem Problem) (Solution, error) {
	if err := problem.check(); err != nil {
		return Solution{Status: Unknown}, err
	}
	s := problemSearch{newSearch(ctx, c.start.Variant(), problem), c.genre}
	start := c.start.scratch()
	keys := s.keys(start, c.moves)
	solution := Solution{Complete: !s.halted}
	for _, k := range keys {
		solution.Keys = append(solution.Keys, start.coordinates(k.move))
	}
	slices.Sort(solution.Keys)
	if keys != nil {
		solution.Shortest = keys[0].moves
	}
	p := printer{problemSearch: s, composition: c, solution: &solution}
	if err := p.print(keys); err != nil {
		return Solution{Status: Unknown}, err
	}
	solution.Nodes = s.nodes
	solution.settle()
	return solution, nil
}

// keys finds the keys in order of length. If a limit stops it, those that it returns are still keys.
func (s problemSearch) keys(start *board, moves int) []key {
	var keys []key
	open := start.listMoves()
	for length := 1; length <= moves && len(open) > 0; length++ {
		var failed []move
		for _, m := range open {
			switch works := s.works(s.play(start, m, 0), length, 1); {
			case s.halted:
				return keys
			case !works:
				failed = append(failed, m)
			case !s.problem.All:
				return []key{{m, length}}
			default:
				keys = append(keys, key{m, length})
			}
		}
		open = failed
		if keys == nil {
			s.progress.RuledOut = length
		} else if s.progress.Best = keys[0].moves; s.problem.Shortest {
			break
		}
	}
	return keys
}

// coordinates writes a move as "e2e4", "e7e8q" or, for castling as in orthodox chess, "e1g1".
func (b *board) coordinates(m move) string {
	to, promotion := m.to, ""
	if m.kind == castle && b.castling == OrthodoxCastling {
		to, _ = b.castlingSquares(m)
	}
	if k := m.becomes.kind(); k != b.mover(m) && (!b.v.has(mutation) || !b.captures(m)) {
		promotion = string(cased(b.v.men[k].letter, Black))
	}
	return m.from.String() + to.String() + promotion
}
