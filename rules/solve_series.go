package rules

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"

	"chesspost/rules/internal/series"
)

// seriesGame tells the series search how to play a variant. That search has a move generator
// of its own, for speed; all other variants are searched through the referee.
type seriesGame struct {
	referee  string // the variant under which the series is replayed
	rules    series.Rules
	mutation bool
}

var seriesKinds = [kindCount]series.Kind{
	pawn: series.Pawn, knight: series.Knight, bishop: series.Bishop,
	rook: series.Rook, queen: series.Queen, king: series.King,
}

func solveSeries(ctx context.Context, p *Position, problem Problem) (Solution, error) {
	game := *p.Variant().series
	moves := cmp.Or(problem.Moves, p.MovesDue())
	if moves > series.MaxMoves {
		return Solution{}, fmt.Errorf("the solver takes series of up to %d moves, not %d", series.MaxMoves, moves)
	}
	v, err := Lookup(game.referee)
	if err != nil {
		return Solution{}, err
	}
	if problem.Classical {
		v, game.rules = classical(*v), series.Classical
	}
	start := p.scratch()
	start.v, start.number, start.due, start.over = v, moves, moves, false

	task := start.seriesProblem()
	task.Rules, task.Mutation, task.Moves = game.rules, game.mutation, moves
	problem.limit(&task)
	result := series.Solve(ctx, task)

	solution := Solution{Complete: result.Complete, Nodes: result.Nodes}
	for i, mate := range result.Mates {
		if i >= replayedRegardless && ctx.Err() != nil {
			solution.Complete = false
			break
		}
		if problem.Classical {
			start.due = len(mate)
		}
		san, err := refereeWin(start, len(mate), func(i int, m move) bool { return sameMove(mate[i], m) })
		if err != nil {
			return Solution{}, err
		}
		solution.Series = append(solution.Series, san)
	}
	return solution, nil
}

// replayedRegardless is how many solutions are still replayed and returned after time is up.
const replayedRegardless = 200

// classical makes a game of series into the composers' series-mate, whose turn has exactly the moves due.
func classical(v Variant) *Variant {
	v.restrictions, v.cutsShort = nil, gaveCheck
	v.openToEnPassant = func(b *board) bool { return b.made+1 == b.due }
	return &v
}

func (problem Problem) memory() int {
	return int(min(int64(cmp.Or(problem.MemoryMB, defaultMemoryMB))<<20, math.MaxInt))
}

// listShare is the part of the memory that the list of solutions may take.
const listShare = 16

// mostListed is how many solutions of so many moves there is room for.
func (problem Problem) mostListed(moves int) int {
	const bytesPerSolution, bytesPerMove = 128, 32
	return max(1, min(maxSolutions, problem.memory()/listShare/(bytesPerSolution+bytesPerMove*moves)))
}

// limit copies what a problem asks for, and its limits, to the series search.
func (problem Problem) limit(task *series.Problem) {
	task.Memory = problem.memory() - problem.memory()/listShare
	if problem.All {
		task.List = problem.mostListed(task.Moves)
	}
	task.Shortest, task.MaxNodes = problem.Shortest, problem.MaxNodes
	task.Workers = cmp.Or(problem.Workers, runtime.GOMAXPROCS(0))
	if problem.Progress != nil {
		task.Progress = func(nodes uint64, ruledOut, best int) {
			problem.Progress(SolveProgress{nodes, ruledOut, best})
		}
	}
}

func seriesSquare(s square) int { return 8*s.rank() + s.file() }

// seriesProblem writes the position in the search's terms.
func (b *board) seriesProblem() series.Problem {
	task := series.Problem{Black: b.side == Black}
	for s := range b.men[b.side.Other()].all {
		task.Defender[seriesKinds[b.cells[s].kind()]] |= 1 << seriesSquare(s)
	}
	home := b.unmovedKing(b.side)
	for s := range b.men[b.side].all {
		task.Mover[seriesKinds[b.cells[s].kind()]] |= 1 << seriesSquare(s)
		if home != nowhere && b.cells[s] == pieceOf(b.side, rook)|unmoved {
			kingTo, rookTo := b.castlingSquares(move{from: home, to: s})
			task.Castlings = append(task.Castlings, series.Castling{
				King: seriesSquare(home), KingTo: seriesSquare(kingTo),
				Rook: seriesSquare(s), RookTo: seriesSquare(rookTo),
			})
		}
	}
	for _, m := range b.listMoves() {
		if m.kind == enPassant {
			task.EnPassant |= 1 << seriesSquare(m.to)
		}
	}
	return task
}

func sameMove(found series.Move, m move) bool {
	return int(found.From) == seriesSquare(m.from) && int(found.To) == seriesSquare(m.to) &&
		found.Castles == (m.kind == castle) &&
		(found.Promotion == series.Pawn || found.Promotion == seriesKinds[m.becomes.kind()])
}
