// Package sampleplayer chooses turns for the demo's players, who are meant to be quick and beatable.
package sampleplayer

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"chesspost/rules"
)

const (
	// mateNodes bounds each look for a mate.
	mateNodes = 3000
	// beamWidth is how many unfinished series are carried on to their next move.
	beamWidth = 3
	// plans is how many finished series are then weighed.
	plans = 15
	// samples is how many random turns are weighed where they cannot be listed.
	samples = 25
	// A player considers the opponent's answer only for this many series or moves, so that games end soon.
	carefulSeries, carefulMoves = 4, 8
	// won is the lead of a side that has won.
	won = 1000.0
)

// Player chooses turns in any variant.
type Player struct{ random *rand.Rand }

// New returns a player whose choices follow from a seed.
func New(seed uint64) Player { return Player{rand.New(rand.NewPCG(seed, 2))} }

// option is a turn, or the beginning of one, and how much the player likes it.
type option struct {
	moves []string
	after *rules.Position
	worth float64
}

func bestFirst(options []option) []option {
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.worth, a.worth) })
	return options
}

// Choose returns a legal turn. With prolong, it ends the game only if every turn that it considers would.
func (pl Player) Choose(ctx context.Context, p *rules.Position, prolong bool) []string {
	if !prolong {
		if mate := findMate(ctx, p); mate != nil {
			return mate
		}
	}
	options := bestFirst(pl.options(p))
	if quiet := slices.DeleteFunc(slices.Clone(options), option.ends); prolong && len(quiet) > 0 {
		options = quiet
	}
	switch progressive := p.Variant().Progressive(); {
	case progressive && p.Number() <= carefulSeries:
		for _, o := range options {
			if findMate(ctx, o.after) == nil {
				return o.moves
			}
		}
	case !progressive && (p.Number() <= carefulMoves || pl.random.IntN(4) == 0):
		for i, o := range options {
			options[i].worth -= bestCapture(o.after)
		}
	}
	return bestFirst(options)[0].moves
}

func (o option) ends() bool { return o.after.Outcome().Over() }

// findMate returns a mating series if a short search finds one.
func findMate(ctx context.Context, p *rules.Position) []string {
	if !p.Variant().Progressive() || p.Outcome().Over() {
		return nil
	}
	solution, err := rules.Solve(ctx, p, rules.Problem{Shortest: true, MaxNodes: mateNodes, MemoryMB: 1, Workers: 1})
	if err != nil || solution.Status != rules.Mate {
		return nil
	}
	return solution.Series[0]
}

// bestCapture is the most that the player to move gains by taking something with a single move.
func bestCapture(p *rules.Position) (gain float64) {
	side := p.ToMove()
	before := Lead(p, side)
	for _, move := range p.LegalMoves() {
		if !strings.Contains(move, "x") {
			continue
		}
		if turn, err := p.Play(move, ""); err == nil {
			gain = max(gain, Lead(turn.After, side)-before)
		}
	}
	return gain
}

// options returns some whole legal turns, and at least one.
func (pl Player) options(p *rules.Position) []option {
	var turns []string
	switch {
	case p.MovesDue() == 1:
		turns = p.LegalMoves()
	case p.Variant().Progressive():
		turns = pl.series(p)
	}
	var options []option
	for _, text := range turns {
		if turn, err := p.Play(text, ""); err == nil {
			options = append(options, pl.weigh(turn.SAN(), turn.After, p.ToMove()))
		}
	}
	if len(options) == 0 {
		for range samples {
			turn := p.RandomTurn(pl.random)
			options = append(options, pl.weigh(turn.SAN(), turn.After, p.ToMove()))
		}
	}
	return options
}

func (pl Player) weigh(moves []string, after *rules.Position, side rules.Color) option {
	return option{moves, after, Lead(after, side) + pl.random.Float64()/4}
}

// series plans a few series a move at a time, as orthodox chess in which the opponent passes.
// The variant itself cannot be used, because it takes only whole turns. Some of the plans may be illegal in it.
func (pl Player) series(p *rules.Position) []string {
	chess, err := rules.Lookup("chess")
	if err != nil {
		return nil
	}
	side, toMove := p.ToMove(), " "+strings.Fields(p.FEN())[1]
	beam := []option{{after: p}}
	for left := p.MovesDue(); left > 0; left-- {
		var longer []option
		for _, o := range beam {
			board, err := chess.ParseFEN(o.after.Placement() + toMove)
			if err != nil {
				continue
			}
			for _, move := range board.LegalMoves() {
				turn, err := board.Play(move, "")
				// An early check would throw away the rest of the series.
				if err == nil && (left == 1 || !turn.After.InCheck()) {
					longer = append(longer, pl.weigh(append(slices.Clip(o.moves), move), turn.After, side))
				}
			}
		}
		width := beamWidth
		if left == 1 {
			width = plans
		}
		beam = bestFirst(longer)[:min(len(longer), width)]
	}
	var series []string
	for _, o := range beam {
		series = append(series, p.Variant().Join(o.moves))
	}
	return series
}

var manWorth = map[rune]float64{'P': 1, 'N': 3, 'B': 3, 'R': 5, 'Q': 9}

// Lead is how far ahead a side is, in pawns: its men, and a little for having them forward and central.
func Lead(p *rules.Position, side rules.Color) float64 {
	switch p.Outcome().Result {
	case rules.WinFor(side):
		return won
	case rules.WinFor(side.Other()):
		return -won
	}
	var total float64
	d := p.Diagram()
	for i := range d.Boards * d.Files * d.Ranks {
		square := rules.Square{Board: i / d.Files / d.Ranks, File: i % d.Files, Rank: i / d.Files % d.Ranks}
		man := d.At(square)
		if man.Empty() {
			continue
		}
		worth := cmp.Or(manWorth[man.Letter], 3)
		if man.Letter != 'K' {
			forward := square.Rank
			if man.Color == rules.Black {
				forward = d.Ranks - 1 - square.Rank
			}
			offCentre := math.Abs(float64(square.File) - float64(d.Files-1)/2)
			worth += float64(forward) * (0.2 - 0.03*offCentre)
		}
		if man.Color != side {
			worth = -worth
		}
		total += worth
	}
	return total
}

// Spoil makes the last move of a series illegal. It prefers a move that has a man in its way.
// It returns the illegal series and the referee's reason.
func Spoil(p *rules.Position, series []string) (text, reason string) {
	for _, man := range "BRQK" {
		for i := range 64 {
			move := string(man) + rules.Square{File: i % 8, Rank: (i/8 + 3) % 8}.String()
			wrong := p.Variant().Join(append(slices.Clone(series[:len(series)-1]), move))
			_, err := p.Play(wrong, "")
			refusal, refused := errors.AsType[*rules.Refusal](err)
			if !refused || refusal.Kind != rules.Illegal || refusal.Move != len(series) {
				continue
			}
			if text, reason = wrong, refusal.Reason; strings.Contains(reason, "in the way") {
				return text, reason
			}
		}
	}
	return text, reason
}
