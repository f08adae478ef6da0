// Package puzzle finds "play and mate" puzzles in finished games.
package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"chesspost/rules"
	"chesspost/tourney"
)

// Puzzle is a position from a game in which the player to move could win at once.
type Puzzle struct {
	Game     tourney.Game
	Position *rules.Position
	Task     string   // "White to play and mate in 7"
	Solution []string // in SAN
	// Story is a sentence on whether the mate was played, missed or resigned to. It gives no move away.
	Story string
}

// The work is counted in the solver's nodes, not in time, so that the same games always give the same puzzles.
const (
	nodesPerPosition = 40_000
	nodesInAll       = 1_500_000
	// turnSetup and seriesSetup are about what it costs to restore a position and start a search.
	turnSetup, seriesSetup = 200, 2500
	mostGames              = 1000
	memoryMB               = 32
)

// Find returns up to most puzzles from those games that are finished and not hidden. It prefers
// puzzles of more than one move, then one from each game, then recent games.
func Find(ctx context.Context, games []tourney.Game, most int) []Puzzle {
	return (&finder{ctx: ctx, nodesLeft: nodesInAll}).find(games, most)
}

// Played is [Find] without the solver, so it has only the mates that were played.
func Played(games []tourney.Game, most int) []Puzzle {
	return (&finder{ctx: context.Background()}).find(games, most)
}

func (f *finder) find(games []tourney.Game, most int) []Puzzle {
	var firsts, further, easy []Puzzle
	for _, game := range recent(games) {
		if len(firsts) >= most || f.ctx.Err() != nil {
			break
		}
		rank := &firsts
		for _, p := range f.puzzlesOf(game) {
			if len(p.Solution) == 1 {
				easy = append(easy, p)
				continue
			}
			*rank = append(*rank, p)
			rank = &further
		}
	}
	all := slices.Concat(firsts, further, easy)
	return all[:max(0, min(most, len(all)))]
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

type finder struct {
	ctx       context.Context
	nodesLeft int
}

// puzzlesOf goes through a game from its end, where mates are likeliest. A mate that was played
// needs no search, so it is found even when the nodes have run out.
func (f *finder) puzzlesOf(game tourney.Game) (found []Puzzle) {
	turns := len(game.Turns)
	if last, err := game.Position(turns); err == nil && last.Outcome().Over() && turns > 0 {
		turns--
		// Rules that have since been corrected may no longer accept the turn.
		if turn, err := game.Replay(turns); err == nil {
			if p, err := game.Position(turns); err == nil && turn.After.Outcome().Result == rules.WinFor(p.ToMove()) {
				story := fmt.Sprintf("%s found it, and won the game.", p.ToMove())
				found = append(found, newPuzzle(game, p, turn.SAN(), story))
				turns--
			}
		}
	}
	for ; turns >= 0 && f.nodesLeft > 0 && f.ctx.Err() == nil; turns-- {
		p, err := game.Position(turns)
		if err != nil {
			break
		}
		solution := f.solve(p)
		sameMate := func(other Puzzle) bool { return lastMove(other.Solution) == lastMove(solution) }
		if solution != nil && !slices.ContainsFunc(found, sameMate) {
			found = append(found, newPuzzle(game, p, solution, unplayed(game, turns, p.ToMove())))
		}
	}
	return found
}

// solve returns the shortest win that the budget finds, or nil.
func (f *finder) solve(p *rules.Position) []string {
	problem := rules.Problem{Shortest: true, Workers: 1, MaxNodes: nodesPerPosition, MemoryMB: memoryMB}
	solution, err := rules.Solve(f.ctx, p, problem)
	setup := turnSetup
	if p.Variant().Progressive() {
		setup = seriesSetup
	}
	f.nodesLeft -= setup + int(solution.Nodes)
	if err != nil || solution.Status != rules.Mate {
		return nil
	}
	return solution.Series[0]
}

// unplayed tells why the win that a side had after some turns is not in the game's score.
func unplayed(game tourney.Game, turns int, side rules.Color) string {
	won := game.Result == rules.WinFor(side)
	switch {
	case turns < len(game.Turns) && won:
		return fmt.Sprintf("%s missed it, but won all the same.", side)
	case turns < len(game.Turns) && game.Result == rules.WinFor(side.Other()):
		return fmt.Sprintf("%s missed it, and went on to lose.", side)
	case turns < len(game.Turns):
		return fmt.Sprintf("%s missed it.", side)
	case game.Reason == tourney.ByResignation && won:
		return fmt.Sprintf("%s resigned before it could be played.", side.Other())
	case game.Reason == tourney.ByResignation:
		return fmt.Sprintf("%s missed it, and resigned instead.", side)
	}
	return "The game ended before it could be played."
}

func newPuzzle(game tourney.Game, p *rules.Position, solution []string, story string) Puzzle {
	goal := "win"
	if slices.ContainsFunc(solution, func(san string) bool { return san[len(san)-1] == '#' }) {
		goal = "mate"
	}
	when := "this turn"
	if p.Variant().Progressive() || goal == "mate" && !p.Variant().MultiMove() {
		when = fmt.Sprint("in ", len(solution))
	}
	return Puzzle{game, p, fmt.Sprintf("%s to play and %s %s", p.ToMove(), goal, when), solution, story}
}

// lastMove tells a game's puzzles apart: a mate that stood open for several turns is one puzzle.
func lastMove(solution []string) string { return solution[len(solution)-1] }
