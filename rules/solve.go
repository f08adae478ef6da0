package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"chesspost/rules/internal/series"
)

// Problem says what [Solve] is to look for. The zero Problem asks for any one win in the turn that is due.
type Problem struct {
	// Moves is the length of the series, in place of the position's own number; 0 means the moves due.
	// A mate may come sooner, except under Italian rules. It does not lengthen a turn that is not a series.
	Moves int
	// Classical asks for a series-mate as composers mean it. That differs from a Scottish
	// series only in that en passant can answer no double step but the last move's.
	Classical bool
	// Shortest asks for a mate in the fewest moves.
	Shortest bool
	// All asks for every solution, or with Shortest for every shortest one. Each order of the moves
	// counts as a solution. The list stops at 100,000, or sooner if it would take a sixteenth of the memory.
	All bool
	// MemoryMB bounds the memory that the search holds; 0 means 512.
	MemoryMB int
	// Workers is the number of threads; 0 means one for each core.
	Workers int
	// MaxNodes stops the search after about so many positions; 0 means no bound.
	// With one worker, the same problem always gets the same answer.
	MaxNodes uint64
	// Progress, if set, is called about once for each million positions, by one goroutine at a time.
	Progress func(SolveProgress)
}

// SolveProgress tells how far a search has come.
type SolveProgress struct {
	Nodes    uint64 // positions visited
	RuledOut int    // there is no mate in this many moves or fewer
	Best     int    // the length of a mate found already, or 0
}

// SolveStatus is the answer to a [Problem].
type SolveStatus string

// The answers to a Problem.
const (
	Mate    SolveStatus = "mate"    // or a win by the variant's own goal
	NoMate  SolveStatus = "none"    // proved by a complete search
	Unknown SolveStatus = "unknown" // time, nodes or memory ran out first
)

// Solution is what [Solve] found.
type Solution struct {
	Status SolveStatus
	// Series holds the winning turns in SAN, shortest first: one, unless All was asked for.
	Series [][]string
	// Complete is false if a limit stopped the search. A mate is then still a mate,
	// but it may not be the shortest, and the list may not be all.
	Complete bool
	// Nodes is the number of positions visited.
	Nodes uint64

	// The rest is set by [Composition.Solve] alone. Series then has every line of a helpmate or a series,
	// and otherwise the main line of each key.

	// Keys are the first moves that solve, sorted, and written as "e2e4" or "e7e8q".
	Keys []string
	// Shortest is the fewest moves that solve.
	Shortest int
	// Count is the number of solutions: of keys where a key is enough, and otherwise of lines.
	Count int
	// Unlisted is set if there may be more lines than are listed and counted. The keys can still be complete.
	Unlisted bool
	// Printed is the solution as a magazine sets it out, line by line.
	Printed []string
}

// settle gives a solution its status, and puts the shortest first.
func (s *Solution) settle() {
	switch {
	case len(s.Series) > 0 || len(s.Keys) > 0:
		s.Status = Mate
	case s.Complete:
		s.Status = NoMate
	default:
		s.Status = Unknown
	}
	slices.SortFunc(s.Series, func(a, b []string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b))
	})
}

const (
	defaultMemoryMB = 512
	maxMemoryMB     = 1 << 20
	maxWorkers      = 1024
	maxSolutions    = 100_000
)

// Solve looks for a win within one turn of the player to move, under the rules of the position's
// variant. In the Progressive games that is a mating series; chess and mutation are taken to be
// played in Scottish series. The referee replays every solution before it is returned.
//
// The end of ctx stops the search at once, and is no error: the Solution says what is known by then.
func Solve(ctx context.Context, p *Position, problem Problem) (Solution, error) {
	if err := problem.check(); err != nil {
		return Solution{Status: Unknown}, err
	}
	solve := solveTurn
	if p.Variant().series != nil {
		solve = solveSeries
	} else if problem.Classical {
		return Solution{Status: Unknown}, fmt.Errorf("%s has no classical series-mates here, since they need "+
			"the orthodox men and rules of check; give it the stipulation ser-#N instead", p.Variant().name)
	}
	solution, err := solve(ctx, p, problem)
	if err != nil {
		return Solution{Status: Unknown}, err
	}
	solution.settle()
	return solution, nil
}

func (problem Problem) check() error {
	switch {
	case problem.Moves < 0 || problem.Moves > series.MaxMoves:
		return fmt.Errorf("a series has from 1 to %d moves, not %d", series.MaxMoves, problem.Moves)
	case problem.MemoryMB < 0 || problem.MemoryMB > maxMemoryMB:
		return fmt.Errorf("the solver's memory must be from 1 to %d MB, not %d", maxMemoryMB, problem.MemoryMB)
	case problem.Workers < 0 || problem.Workers > maxWorkers:
		return fmt.Errorf("the solver can use from 1 to %d workers, not %d", maxWorkers, problem.Workers)
	}
	return nil
}

// refereeWin has the referee play a turn of so many moves, and returns its SAN if it wins.
// isMove reports whether a legal move is the turn's move number i, from 0.
func refereeWin(start *board, length int, isMove func(i int, m move) bool) ([]string, error) {
	b := *start
	t := newTurnMaker(&b)
	for i := 0; i < length && !t.done(); i++ {
		found := slices.IndexFunc(t.legal, func(m move) bool { return isMove(i, m) })
		if found < 0 {
			break
		}
		t.add(t.legal[found])
	}
	if len(t.turn.Moves) != length || !t.done() || t.turn.After.outcome.Result != WinFor(start.side) {
		return nil, fmt.Errorf("the referee rejects the solver's %d moves from %s, after %q; please report this fault",
			length, start.identity(), t.turn.SAN())
	}
	return t.turn.SAN(), nil
}
