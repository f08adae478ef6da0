package format

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"chesspost/tourney/internal/ranking"
)

func TestAKnockoutKeepsItsRules(t *testing.T) {
	for players := 2; players <= 200; players++ {
		random := rand.New(rand.NewPCG(uint64(players), 7))
		f, group := Knockout{Cycles: 1 + players%4}, Group{Players: players}
		rounds := bits.Len(uint(players - 1))
		byes := 1<<rounds - players
		for _, p := range f.Next(group) {
			if p.Round != 1 || min(p.White, p.Black) < byes || p.White+p.Black != 1<<rounds-1 {
				t.Fatalf("%d players: %+v is in the first round, though %d have byes", players, p, byes)
			}
		}
		for !f.Over(group) {
			pairings, choices := f.Next(group), len(group.Chosen)
			play(&group, pairings, atRandom(random))
			for round, matches := range f.Bracket(group) {
				for _, m := range matches {
					if m.State == Tied && len(m.Games) == 2*f.Cycles {
						group.Chosen = append(group.Chosen, InRound{m.Players[random.IntN(2)], round + 1})
					}
				}
			}
			if pairings == nil && choices == len(group.Chosen) {
				t.Fatalf("%d players: it has stalled", players)
			}
		}
		bracket, played := f.Bracket(group), 0
		for _, m := range slices.Concat(bracket...) {
			if m.State != Bye {
				played++
				checkMatch(t, f, group, m)
			}
		}
		order := f.Order(group)
		if len(bracket) != rounds || played != players-1 || f.Strays(group) != nil ||
			order[0].Player != bracket[rounds-1][0].Winner || order[0].Place != 1 || order[1].Place != 2 {
			t.Fatalf("%d players: %d matches in %d rounds give %+v", players, played, len(bracket), order[:2])
		}
	}
}

func checkMatch(t *testing.T, f Knockout, group Group, m Match) {
	t.Helper()
	var lead [2]int // of the winner, in the match and in its replay
	whites := 0
	for i, at := range m.Games {
		if g := group.Games[at]; g.White == m.Winner {
			lead[i/f.Cycles] += g.WhiteHalves - 1
			whites++
		} else {
			lead[i/f.Cycles] += 1 - g.WhiteHalves
		}
	}
	won := len(m.Games) == f.Cycles && lead[0] > 0
	replayed := len(m.Games) == 2*f.Cycles && lead[0] == 0 && (lead[1] > 0 || lead[1] == 0 && m.State == Chosen)
	if !won && !replayed || whites < len(m.Games)/2 || whites > (len(m.Games)+1)/2 {
		t.Fatalf("%d players: %+v was won by %v, with %d Whites", group.Players, m, lead, whites)
	}
}

func TestTheBestSeedsMeetLast(t *testing.T) {
	f, group := Knockout{Cycles: 2}, Group{Players: 6}
	for _, want := range []string{" 4-5 5-4 3-6 6-3", " 1-4 4-1 2-3 3-2", " 1-2 2-1", ""} {
		pairings := f.Next(group)
		if got := seatsOf(pairings); got != want || len(pairings) > 0 && pairings[0].Position != pairings[1].Position {
			t.Fatalf("the round is%s, want%s: %+v", got, want, pairings)
		}
		play(&group, pairings, bySeed)
	}
	var places []int
	for _, line := range f.Order(group) {
		places = append(places, line.Place)
	}
	if !slices.Equal(places, []int{1, 2, 3, 3, 5, 5}) {
		t.Errorf("the places are %v", places)
	}
}

func TestWhoeverWithdrawsFromAKnockoutGoesNoFurther(t *testing.T) {
	for name, c := range map[string]struct {
		absent []int
		played int
		next   string
	}{
		"a winner leaves the place to the loser": {[]int{0}, 1, " 4-2"},
		"a loser changes nothing":                {[]int{3}, 1, " 1-2"},
		"if both leave there is no final":        {[]int{0, 3}, 1, ""},
		"before the match":                       {[]int{1}, 0, " 1-4"},
	} {
		f, group := Knockout{Cycles: 1}, Group{Players: 4, Absent: make([]bool, 4)}
		for range c.played {
			play(&group, f.Next(group), bySeed)
		}
		for _, p := range c.absent {
			group.Absent[p] = true
		}
		if got := seatsOf(f.Next(group)); got != c.next || f.Over(group) != (c.next == "") {
			t.Errorf("%s: the next games are%s, want%s", name, got, c.next)
		}
	}
}

func TestAChangedResultLeavesLaterGamesWithoutAMatch(t *testing.T) {
	f, group := Knockout{Cycles: 1}, Group{Players: 8}
	for range 2 {
		play(&group, f.Next(group), bySeed)
	}
	group.Games[0].WhiteHalves = 0
	if got := f.Strays(group); !slices.Equal(got, []int{4}) {
		t.Errorf("the strays are %v", got)
	}
	group.Games = slices.Delete(group.Games, 4, 5)
	if got := seatsOf(f.Next(group)); got != " 8-4" {
		t.Errorf("the next games are%s", got)
	}
}

func TestAMatchOfVoidGamesGoesStraightToTheDirector(t *testing.T) {
	f, group := Knockout{Cycles: 1}, Group{Players: 2}
	play(&group, f.Next(group), bySeed)
	group.Games[0].Void = true
	if f.Next(group) != nil || f.Bracket(group)[0][0].State != Tied {
		t.Errorf("the bracket is %+v", f.Bracket(group))
	}
}

func TestAKnockoutCanStopWithSeveralLeft(t *testing.T) {
	f, group := Knockout{Cycles: 1, Advance: 2}, Group{Players: 3}
	play(&group, f.Next(group), bySeed)
	in, out := ranking.Qualified, ranking.Out
	for declines, want := range [][]ranking.Prospect{{out, in, out}, {in, out, in}, {in, in, out}} {
		absent := make([]bool, 3)
		absent[declines] = true
		if !f.Over(group) || !slices.Equal(f.Prospects(group, 2, absent), want) {
			t.Errorf("without %d the prospects are %v", declines, f.Prospects(group, 2, absent))
		}
	}
}
