package rating

import (
	"iter"
	"maps"
	"slices"
)

// Game is a result between two players, who are numbered from 0.
type Game struct {
	First, Second, Period int
	// Score is the first player's: 1, ½ or 0.
	Score float64
}

// Step is a period in which a player had games, with their strength at its end.
type Step struct {
	Strength
	Period, Games int
	Score         float64
}

// History is a player's steps, in order.
type History []Step

// At returns the strength at the end of a period, which is not before the last step.
func (h History) At(period int) Strength {
	if len(h) == 0 {
		return Unrated
	}
	last := h[len(h)-1]
	return last.idle(period - last.Period)
}

// Histories returns each player's, by their number. All the games of a period count as played at once.
func Histories(games iter.Seq[Game]) []History {
	periods, players := map[int][]Game{}, 0
	for g := range games {
		periods[g.Period], players = append(periods[g.Period], g), max(players, g.First+1, g.Second+1)
	}
	type tally struct {
		evidence
		Step // with the strength before the period
	}
	histories, tallies := make([]History, players), make([]tally, players)
	for _, period := range slices.Sorted(maps.Keys(periods)) {
		var active []int
		count := func(player int, score float64) *tally {
			t := &tallies[player]
			if t.Games == 0 {
				t.Strength, active = histories[player].At(period-1), append(active, player)
			}
			t.Games, t.Score = t.Games+1, t.Score+score
			return t
		}
		for _, g := range periods[period] {
			first, second := count(g.First, g.Score), count(g.Second, 1-g.Score)
			first.add(first.Strength, second.Strength, g.Score)
			second.add(second.Strength, first.Strength, 1-g.Score)
		}
		for _, player := range active {
			t := tallies[player]
			histories[player] = append(histories[player], Step{t.after(t.evidence), period, t.Games, t.Score})
			tallies[player] = tally{}
		}
	}
	return histories
}
