package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(got, want Strength, within float64) bool {
	return math.Abs(got.Rating-want.Rating) <= within && math.Abs(got.Deviation-want.Deviation) <= within &&
		math.Abs(got.Volatility-want.Volatility) <= within/2000
}

func TestGlickmansPrintedExample(t *testing.T) {
	player, e := Strength{1500, 200, 0.06}, evidence{}
	e.add(player, Strength{Rating: 1400, Deviation: 30}, 1)
	e.add(player, Strength{Rating: 1550, Deviation: 100}, 0)
	e.add(player, Strength{Rating: 1700, Deviation: 300}, 0)
	if got, want := player.after(e), (Strength{1464.06, 151.52, 0.05999}); !near(got, want, 0.02) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIdlePeriodsWidenTheDeviationUpToANewcomers(t *testing.T) {
	start := Strength{1700, 60, 0.06}
	stepwise := start
	for periods := 1; periods <= 1200; periods++ {
		stepwise.Deviation = min(math.Hypot(stepwise.Deviation, 0.06*scale), 350)
		if got := start.idle(periods); !near(got, stepwise, 1e-6) {
			t.Fatalf("after %d periods: got %v, want %v", periods, got, stepwise)
		}
	}
	if stepwise.Deviation != 350 {
		t.Errorf("the deviation has only reached %v", stepwise.Deviation)
	}
}

func TestAPeriodStartsFromBothPlayersStrengthsAfterTheirIdleTime(t *testing.T) {
	h := Histories(slices.Values([]Game{{1, 2, 13, 0.5}, {0, 1, 10, 1}, {0, 1, 13, 0}}))
	winner, loser, e := h[0][0].idle(2), h[1][0].idle(2), evidence{}
	e.add(loser, Unrated, 0.5)
	e.add(loser, winner, 1)
	if got, want := h[1][1], (Step{loser.after(e), 13, 2, 1.5}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnyResultsGiveSoundFiguresInAnyOrder(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		players := 2 + random.IntN(6)
		var games []Game
		for range 60 {
			first := random.IntN(players)
			second := (first + 1 + random.IntN(players-1)) % players
			g := Game{first, second, random.IntN(40), float64(random.IntN(3)) / 2}
			for range 1 + random.IntN(2)*random.IntN(400) { // one-sided runs strain the search for the volatility
				games = append(games, g)
			}
		}
		histories := Histories(slices.Values(games))
		random.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		for player, shuffled := range Histories(slices.Values(games)) {
			for i, step := range histories[player] {
				if sum := step.Rating + step.Volatility; math.IsNaN(sum) || math.IsInf(sum, 0) ||
					!(step.Deviation > 0 && step.Deviation <= 350) {
					t.Fatalf("seed %d: player %d has the step %v", seed, player, step)
				}
				other := shuffled[i]
				if other.Games != step.Games || i == 0 && !near(other.Strength, step.Strength, 0.01) {
					t.Fatalf("seed %d: player %d has %v, but in another order %v", seed, player, step, other)
				}
			}
		}
	}
}
