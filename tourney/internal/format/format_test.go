package format

import (
	"slices"
	"testing"

	"chesspost/tourney/internal/ranking"
)

func TestEveryPairMeetsWithLevelColoursAndNoPositionTwiceWithOneColour(t *testing.T) {
	type sitting struct{ player, cycle, position int }
	for players := 2; players <= 40; players++ {
		for cycles := 1; cycles <= 12; cycles++ {
			met, balance := map[[2]int]int{}, make([]int, players)
			asWhite, asBlack := map[sitting]int{}, map[sitting]int{}
			for _, g := range (AllPlayAll{cycles}).Next(Group{Players: players}) {
				met[[2]int{g.White, g.Black}]++
				balance[g.White]++
				balance[g.Black]--
				white, black := sitting{g.White, g.Cycle, g.Position}, sitting{g.Black, g.Cycle, g.Position}
				asWhite[white]++
				asBlack[black]++
				if asWhite[white] > 1 || asBlack[black] > 1 || g.Position >= players/2 {
					t.Fatalf("%d players: %+v repeats a position with one colour, or needs too many", players, g)
				}
			}
			for i := range players {
				for j := range i {
					there, back := met[[2]int{i, j}], met[[2]int{j, i}]
					if there+back != cycles || max(there, back) > (cycles+1)/2 {
						t.Fatalf("%d players, %d cycles: %d has White against %d %d times and Black %d times",
							players, cycles, i, j, there, back)
					}
				}
				if odd := (players - 1) * cycles % 2; balance[i] != odd && balance[i] != -odd {
					t.Fatalf("%d players, %d cycles: player %d has %d more Whites than Blacks",
						players, cycles, i, balance[i])
				}
			}
		}
	}
}

func TestGroupsAreNearEqualAndHoldEveryoneOnce(t *testing.T) {
	for players := 2; players <= 40; players++ {
		for _, size := range []int{0, 2, 3, 5, 7, 50} {
			groups := Groups(players, size)
			smallest, largest := players, 0
			for _, group := range groups {
				smallest, largest = min(smallest, len(group)), max(largest, len(group))
			}
			all := slices.Sorted(slices.Values(slices.Concat(groups...)))
			uneven := smallest < 2 || largest-smallest > 1 || size > 0 && largest > max(size, 3)
			if len(slices.Compact(all)) != players || uneven {
				t.Fatalf("Groups(%d, %d) = %v", players, size, groups)
			}
		}
	}
}

func TestSeedsAreDealtThereAndBack(t *testing.T) {
	got, want := Groups(7, 3), [][]int{{0, 5, 6}, {1, 4}, {2, 3}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("Groups(7, 3) = %v, want %v", got, want)
	}
}

func TestGroupNamesGoOnPastZ(t *testing.T) {
	for index, want := range map[int]string{0: "A", 25: "Z", 26: "AA", 27: "AB", 702: "AAA"} {
		if got := GroupName(index); got != want {
			t.Errorf("GroupName(%d) = %s, want %s", index, got, want)
		}
	}
}

func TestAnAllPlayAllIsOverOnlyWhenNoPairLacksAGame(t *testing.T) {
	f, group := AllPlayAll{Cycles: 1}, Group{Players: 3}
	for _, p := range f.Next(group) {
		won := ranking.Game{White: p.White, Black: p.Black, Finished: true, WhiteHalves: 2}
		group.Games = append(group.Games, Game{Game: won})
	}
	group.Games[0].Void = true // player 0's only win
	if next, order := f.Next(group), f.Order(group); !f.Over(group) || len(next) > 0 || order[2].Player != 0 {
		t.Errorf("with every game ended: over %v, next %v, order %v", f.Over(group), next, order)
	}
	group.Games[1].Finished = false
	if f.Over(group) {
		t.Error("the group is over while a game is being played")
	}
	group.Games[1].Finished, group.Players = true, 4
	next := f.Next(group)
	other := func(p Pairing) bool { return p.White != 3 && p.Black != 3 }
	if f.Over(group) || len(next) != 3 || slices.ContainsFunc(next, other) {
		t.Errorf("with a fourth player: over %v, next %v; want only the newcomer's three games", f.Over(group), next)
	}
}
