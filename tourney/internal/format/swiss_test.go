package format

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"chesspost/tourney/internal/ranking"
)

// play adds pairings to a group, with the halves that result gives White.
func play(group *Group, pairings []Pairing, result func(Pairing) int) {
	for _, p := range pairings {
		if p.Black == Nobody {
			group.Byes = append(group.Byes, InRound{p.White, p.Round})
			continue
		}
		game := ranking.Game{White: p.White, Black: p.Black, Finished: true, WhiteHalves: result(p)}
		group.Games = append(group.Games, Game{Game: game, Round: p.Round})
	}
}

func atRandom(random *rand.Rand) func(Pairing) int {
	return func(Pairing) int { return random.IntN(3) }
}

func bySeed(p Pairing) int {
	if p.White < p.Black {
		return 2
	}
	return 0
}

func toWhite(Pairing) int { return 2 }

func seatsOf(pairings []Pairing) (text string) {
	for _, p := range pairings {
		text += fmt.Sprintf(" %d-%d", p.White+1, p.Black+1)
	}
	return text
}

// The example in docs/draw.md.
func TestASwissPairsTheUpperHalfOfEachScoreWithTheLower(t *testing.T) {
	f, group := Swiss{Rounds: 3, Cycles: 1}, Group{Players: 9}
	for _, want := range []string{" 9-0 1-5 6-2 3-7 8-4", " 8-0 4-1 2-3 5-9 7-6", " 7-0 1-2 3-8 9-4 6-5"} {
		pairings := f.Next(group)
		if got := seatsOf(pairings); got != want {
			t.Fatalf("round %d is%s, want%s", group.Round()+1, got, want)
		}
		play(&group, pairings, bySeed)
	}
	if first := f.Order(group)[0]; !f.Over(group) || first.Player != 0 || first.Halves != 6 {
		t.Errorf("the first line is %+v", first)
	}
}

func TestASwissKeepsItsRules(t *testing.T) {
	for players := 2; players <= 200; players++ {
		random := rand.New(rand.NewPCG(uint64(players), 2))
		f := Swiss{Rounds: min((players+1)/2, 9), Cycles: []int{1, 1, 1, 2, 3}[players%5]}
		result := []func(Pairing) int{atRandom(random), bySeed, toWhite}[players%3]
		group := Group{Players: players, Absent: make([]bool, players)}
		met, surplus := map[[2]int]int{}, make([]int, players)
		for round := 1; round <= f.Rounds; round++ {
			if players > 30 && round > 1 {
				group.Absent[random.IntN(players)] = true
			}
			pairings, games := f.Next(group), make([]int, players)
			if round == 3 && !slices.Equal(pairings, f.Next(group)) {
				t.Fatalf("%d players: round %d is paired in two ways", players, round)
			}
			for _, p := range pairings {
				pair := [2]int{min(p.White, p.Black), max(p.White, p.Black)}
				if p.Black == Nobody {
					met[pair] += f.Cycles
					games[p.White] += f.Cycles
				} else {
					met[pair]++
					games[p.White]++
					games[p.Black]++
					surplus[p.White]++
					surplus[p.Black]--
				}
				if met[pair] > f.Cycles || p.Round != round {
					t.Fatalf("%d players: %+v repeats a pairing or a bye in round %d", players, p, round)
				}
			}
			for p, count := range games {
				want := f.Cycles
				if group.Absent[p] {
					want = 0
				}
				if most := 2 * (f.Cycles % 2); count != want || max(surplus[p], -surplus[p]) > most {
					t.Fatalf("%d players, round %d: player %d has %d games, and %d more Whites than Blacks",
						players, round, p, count, surplus[p])
				}
			}
			play(&group, pairings, result)
			if len(group.Byes) > round {
				t.Fatalf("%d players: the byes are %v", players, group.Byes)
			}
		}
		if !f.Over(group) {
			t.Fatalf("%d players: it goes on after its last round", players)
		}
	}
}

func TestInALargeSwissNearlyEveryoneMeetsAnEqualScore(t *testing.T) {
	f, group := Swiss{Rounds: 7, Cycles: 1}, Group{Players: 200}
	for result := atRandom(rand.New(rand.NewPCG(3, 3))); !f.Over(group); {
		halves, pairings, unequal := f.Scores(group), f.Next(group), 0
		for _, p := range pairings {
			if halves[p.White] != halves[p.Black] {
				unequal++
			}
		}
		if scores := len(slices.Compact(slices.Sorted(slices.Values(halves)))); unequal > scores {
			t.Errorf("round %d has %d unequal pairs among %d scores", group.Round()+1, unequal, scores)
		}
		play(&group, pairings, result)
	}
}

// pairable tries every way to pair some players, among whom Nobody may be.
func pairable(left []int, met map[[2]int]bool) bool {
	for i := 1; i < len(left); i++ {
		if !met[[2]int{left[0], left[i]}] && pairable(slices.Concat(left[1:i], left[i+1:]), met) {
			return true
		}
	}
	return len(left) == 0
}

func TestASwissPairingIsFoundWheneverOneExists(t *testing.T) {
	random, verdicts := rand.New(rand.NewPCG(4, 4)), map[bool]int{}
	for trial := range 4000 {
		f, group := Swiss{Rounds: 100, Cycles: 1}, Group{Players: 2 + random.IntN(10)}
		met, density := map[[2]int]bool{}, 0.3+random.Float64()/2
		var left []int
		if group.Players%2 == 1 {
			left = append(left, Nobody)
		}
		for b := range group.Players {
			for _, a := range left {
				if met[[2]int{a, b}] = random.Float64() < density; met[[2]int{a, b}] {
					play(&group, []Pairing{{White: b, Black: a, Round: 1 + random.IntN(9)}}, atRandom(random))
				}
			}
			left = append(left, b)
		}
		pairings, want := f.Next(group), pairable(left, met)
		verdicts[want]++
		if want != (pairings != nil) || want && len(pairings) != len(left)/2 {
			t.Fatalf("trial %d: a pairing exists: %t, but it gives%s", trial, want, seatsOf(pairings))
		}
		for _, p := range pairings {
			if met[[2]int{min(p.White, p.Black), max(p.White, p.Black)}] {
				t.Fatalf("trial %d: %+v have met", trial, p)
			}
		}
	}
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("the fields are one-sided: %v", verdicts)
	}
}

func TestASmallSwissLastsUntilAllHaveMet(t *testing.T) {
	for trial := range 700 {
		players := 2 + trial%7
		f, group := Swiss{Rounds: players - 1 + players%2, Cycles: 1}, Group{Players: players}
		for result := atRandom(rand.New(rand.NewPCG(uint64(trial), 5))); !f.Over(group); {
			play(&group, f.Next(group), result)
		}
		if group.Round() != f.Rounds {
			t.Fatalf("trial %d: %d players cannot be paired after round %d", trial, players, group.Round())
		}
	}
}

func TestAProvisionalResultPairsButDoesNotScore(t *testing.T) {
	f, group := Swiss{Rounds: 2, Cycles: 1}, Group{Players: 4}
	play(&group, f.Next(group), bySeed)
	group.Games[0].Finished, group.Games[0].WhiteHalves = false, 0
	if got := f.Next(group); got != nil {
		t.Fatalf("with a game in play it pairs%s", seatsOf(got))
	}
	group.Games[0].Provisional = true
	pairings := f.Next(group)
	if got := seatsOf(pairings); got != " 2-3 4-1" && got != " 3-2 4-1" || f.Order(group)[1].Halves != 0 {
		t.Errorf("it pairs%s, with the table %+v", got, f.Order(group))
	}
	play(&group, pairings, bySeed)
	if f.Over(group) {
		t.Error("it is over with a game in play")
	}
}

func TestALateEntrantGetsAGameAndAByeIsNoGame(t *testing.T) {
	f, group := Swiss{Rounds: 2, Cycles: 2}, Group{Players: 4, Tiebreaks: []ranking.Tiebreak{ranking.Buchholz}}
	play(&group, f.Next(group), bySeed)
	group.Players++
	play(&group, f.Next(group), bySeed)
	if !slices.Equal(group.Byes, []InRound{{3, 2}}) {
		t.Fatalf("the byes are %v", group.Byes)
	}
	for _, line := range f.Order(group) {
		// Their one opponent won both games of the first round, and lost both of the second.
		if line.Player == 3 && (line.Halves != 4 || line.Played != 2 || line.Wins != 0 || line.Opposition != 4) {
			t.Errorf("the line is %+v", line)
		}
	}
}

// Each figure is the slowest of eleven rounds. Results that all go to White make colours hardest to balance.
func BenchmarkPairARoundOf1000Players(b *testing.B) {
	for name, result := range map[string]func(Pairing) int{
		"random": atRandom(rand.New(rand.NewPCG(6, 6))), "by seed": bySeed, "to White": toWhite,
	} {
		b.Run(name, func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				for f, group := (Swiss{Rounds: 11, Cycles: 1}), (Group{Players: 1000}); group.Round() < f.Rounds; {
					began := time.Now()
					pairings := f.Next(group)
					slowest = max(slowest, time.Since(began))
					if len(pairings) != 500 {
						b.Fatal("it is not paired")
					}
					play(&group, pairings, result)
				}
			}
			b.ReportMetric(slowest.Seconds(), "s/round")
		})
	}
}
