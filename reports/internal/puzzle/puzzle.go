// Package puzzle finds "play and mate" puzzles in finished games, and words them for the site and the bulletin.
package puzzle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"chesspost/rules"
	"chesspost/tourney"
)

// Puzzle is a position from a game in which the player to move could win at once.
// Task, Rules and Facts go with its diagram. Solution, Others and Story give the answer, and go elsewhere.
type Puzzle struct {
	Game tourney.Game
	// Turns is how many of the game's turns led to the Position.
	Turns    int
	Position *rules.Position

	// Task is "White to play and mate in 7", or "in at most 7" if a shorter mate has not been ruled out.
	Task string
	// Rules names the variant and says what is special about it. Many puzzles have the same.
	Rules string
	// Facts is what the diagram does not show: the moves due, and rights to castle or take en passant. It may be empty.
	Facts string

	Solution []string // in SAN
	// Final is the solution's last move, with the board after it.
	Final rules.Move
	// Others says whether there are other solutions, as far as that is known.
	Others string
	// Story is a sentence on whether the mate was played, missed or resigned to.
	Story string
}

// The work is counted in the solver's nodes, not in time, so that the same games always give the same puzzles.
// One budget goes on finding mates, and another on proving them shortest and counting their solutions.
const (
	nodesToFind, nodesToFindAll   = 40_000, 1_500_000
	nodesToProve, nodesToProveAll = 500_000, 5_000_000
	// turnSetup and seriesSetup are about what it costs to restore a position and start a search,
	// and moveReplay what the referee takes over each move of a solution.
	turnSetup, seriesSetup, moveReplay = 200, 2500, 40
	mostGames                          = 1000
	memoryMB                           = 16
	// choice is how many games are looked at for each puzzle that is wanted.
	choice = 2
)

// Find returns up to most puzzles from the latest of those games that are finished and not hidden. It prefers
// puzzles of more than one move, then those with few solutions, then one from each game, then recent games.
// It leaves out a position in which one of the games is being played, since the solution would be advice.
func Find(ctx context.Context, games []tourney.Game, most int) []Puzzle {
	return find(ctx, games, most, &budget{nodesToFind, nodesToFindAll}, &budget{nodesToProve, nodesToProveAll})
}

// Played is [Find] without the solver, so it has only the mates that were played, and proves nothing of them.
func Played(games []tourney.Game, most int) []Puzzle {
	return find(context.Background(), games, most, &budget{}, &budget{})
}

// mate is a win that a game offered, and what is known of it.
type mate struct {
	game     tourney.Game
	turns    int
	position *rules.Position
	// played is the turn that won the game from here, if one did.
	played []string
	// solutions answer the task. The first is the one to show.
	solutions [][]string
	// shortest and counted are set by proof: that no solution is shorter, and that there are no more.
	shortest, counted bool
}

func (m *mate) length() int { return len(m.solutions[0]) }

// Counts of solutions that make a good puzzle, and a fair one.
const fewSolutions, someSolutions = 3, 20

// grade is lower for a better puzzle.
func (m *mate) grade() int {
	return slices.Index([]bool{
		m.length() > 1 && m.counted && len(m.solutions) <= fewSolutions,
		m.length() > 1 && m.counted && len(m.solutions) <= someSolutions,
		m.length() > 1 && m.shortest && len(m.solutions) <= someSolutions,
		m.length() > 1 && len(m.solutions) <= someSolutions,
		m.length() > 1,
		true,
	}, true)
}

func find(ctx context.Context, games []tourney.Game, most int, finding, proving *budget) (puzzles []Puzzle) {
	var firsts, further []*mate
	fruitful := 0
	running := slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool { return g.Status != tourney.Playing })
	advises := func(m *mate) bool {
		state := m.position.State()
		return slices.ContainsFunc(running, func(g tourney.Game) bool {
			return g.Variant == m.game.Variant && g.IsPlayedFrom(state)
		})
	}
	for _, game := range recent(games) {
		if fruitful/choice >= most || ctx.Err() != nil {
			break
		}
		rank := &firsts
		for _, m := range slices.DeleteFunc(matesOf(ctx, game, finding), advises) {
			*rank = append(*rank, m)
			if m.length() > 1 && rank == &firsts {
				rank, fruitful = &further, fruitful+1
			}
		}
	}
	mates := slices.Concat(firsts, further)
	// A move more costs several times the work, so the budget goes furthest on the short ones.
	// Mates in one come last, since they are seldom wanted.
	cost := func(m *mate) int { return cmp.Or(m.length()-1, math.MaxInt32) }
	for _, m := range slices.SortedStableFunc(slices.Values(mates), func(a, b *mate) int { return cost(a) - cost(b) }) {
		m.examine(ctx, proving)
	}
	slices.SortStableFunc(mates, func(a, b *mate) int { return a.grade() - b.grade() })
	for _, m := range mates[:max(0, min(most, len(mates)))] {
		if turn, err := m.position.Play(m.position.Variant().Join(m.solutions[0]), ""); err == nil {
			puzzles = append(puzzles, m.puzzle(turn))
		}
	}
	return puzzles
}

// recent gives the games that may be shown, the last to end first.
func recent(games []tourney.Game) []tourney.Game {
	shown := slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool {
		return g.Status != tourney.Finished || g.Hidden
	})
	slices.SortStableFunc(shown, func(a, b tourney.Game) int {
		return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(a.ID, b.ID))
	})
	return shown[:min(len(shown), mostGames)]
}

// matesOf goes through a game from its end, where mates are likeliest. A mate that was played
// needs no search, so it is found even when the nodes have run out.
func matesOf(ctx context.Context, game tourney.Game, b *budget) (found []*mate) {
	turns := len(game.Turns)
	if last, err := game.Position(turns); err == nil && last.Outcome().Over() && turns > 0 {
		turns--
		// Rules that have since been corrected may no longer accept the turn.
		if turn, err := game.Replay(turns); err == nil {
			if p, err := game.Position(turns); err == nil && turn.After.Outcome().Result == rules.WinFor(p.ToMove()) {
				found = append(found, &mate{
					game: game, turns: turns, position: p, played: turn.SAN(), solutions: [][]string{turn.SAN()},
					shortest: len(turn.Moves) == 1,
				})
				turns--
			}
		}
	}
	for ; turns >= 0 && b.left > 0 && ctx.Err() == nil; turns-- {
		p, err := game.Position(turns)
		if err != nil {
			break
		}
		s := b.solve(ctx, p, rules.Problem{Shortest: true})
		// A mate that stood open for several turns is one puzzle.
		same := func(other *mate) bool { return lastMove(other.solutions[0]) == lastMove(s.Series[0]) }
		if s.Status == rules.Mate && !slices.ContainsFunc(found, same) {
			found = append(found,
				&mate{game: game, turns: turns, position: p, solutions: s.Series, shortest: s.Complete})
		}
	}
	return found
}

func lastMove(solution []string) string { return solution[len(solution)-1] }

// examine looks for a shorter mate, and then for the other solutions. Where the task is
// just to win this turn, every win is a solution, however long.
func (m *mate) examine(ctx context.Context, b *budget) {
	inSeries := m.position.Variant().Progressive()
	if inSeries && !m.shortest {
		s := b.solve(ctx, m.position, rules.Problem{Shortest: true})
		m.add(s.Series, inSeries)
		if m.shortest = s.Complete && s.Status == rules.Mate; !m.shortest {
			return
		}
	}
	s := b.solve(ctx, m.position, rules.Problem{Shortest: inSeries, All: true})
	m.add(s.Series, inSeries)
	m.counted = s.Complete && s.Status == rules.Mate
}

// add takes in solutions. The one in hand stays first, unless shorter ones replace it.
func (m *mate) add(solutions [][]string, onlyShortest bool) {
	known := m.solutions
	for _, s := range solutions {
		switch {
		case onlyShortest && len(s) < m.length():
			m.solutions = [][]string{s}
		case onlyShortest && len(s) > m.length():
		case !slices.ContainsFunc(known, func(k []string) bool { return slices.Equal(k, s) }):
			m.solutions = append(m.solutions, s)
		}
	}
}

// budget is the nodes that one search may use, and that are left for all.
type budget struct{ each, left int }

// solve knows nothing once the nodes have run out, and does not then start the solver.
func (b *budget) solve(ctx context.Context, p *rules.Position, problem rules.Problem) rules.Solution {
	if b.left <= 0 || ctx.Err() != nil {
		return rules.Solution{Status: rules.Unknown}
	}
	problem.Workers, problem.MaxNodes, problem.MemoryMB = 1, uint64(b.each), memoryMB
	s, err := rules.Solve(ctx, p, problem)
	if err != nil {
		s = rules.Solution{Status: rules.Unknown}
	}
	setup := turnSetup
	if p.Variant().Progressive() {
		setup = seriesSetup
	}
	b.left -= setup + int(s.Nodes)
	for _, series := range s.Series {
		b.left -= moveReplay * len(series)
	}
	return s
}
