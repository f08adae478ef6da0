package ranking

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var allTiebreaks = []Tiebreak{Wins, SonnebornBerger, DirectEncounter}

func won(winner, loser int) Game { return Game{winner, loser, true, 2, false, false} }
func drew(a, b int) Game         { return Game{a, b, true, 1, false, false} }

func places(lines []Line) []int {
	byPlayer := make([]int, len(lines))
	for _, line := range lines {
		byPlayer[line.Player] = line.Place
	}
	return byPlayer
}

func TestTiebreaksApplyInTheOrderGiven(t *testing.T) {
	// Players 0 and 1 have 2½ of 4.
	// Player 0 has more wins; player 1 won their game and has the better Sonneborn-Berger.
	games := []Game{
		won(1, 0), drew(0, 2), won(0, 3), won(0, 4), drew(1, 2), drew(1, 3), drew(1, 4),
		drew(2, 3), drew(2, 4), won(3, 4),
	}
	tests := []struct {
		tiebreaks []Tiebreak
		want      []int
	}{
		{nil, []int{1, 1, 3, 3, 5}},
		{[]Tiebreak{Wins, SonnebornBerger}, []int{1, 2, 4, 3, 5}},
		{[]Tiebreak{SonnebornBerger, Wins}, []int{2, 1, 3, 4, 5}},
		{[]Tiebreak{DirectEncounter}, []int{2, 1, 3, 3, 5}},
	}
	for _, tt := range tests {
		if got := places(Rank(5, games, tt.tiebreaks)); !slices.Equal(got, tt.want) {
			t.Errorf("places by %v = %v, want %v", tt.tiebreaks, got, tt.want)
		}
	}
}

func TestFiguresCountOnlyFinishedGames(t *testing.T) {
	got := Rank(3, []Game{won(0, 1), drew(1, 2), {White: 2, Black: 0}}, allTiebreaks)[0]
	if want := (Line{Player: 0, Place: 1, Halves: 2, Played: 1, Remaining: 1, Wins: 1, Quarters: 2}); got != want {
		t.Errorf("the leader's line is %+v, want %+v", got, want)
	}
}

func TestATieAcrossTheLineIsNotBrokenAndAnAbsenteeMakesRoom(t *testing.T) {
	games := []Game{won(0, 1), won(0, 2), drew(1, 2)}
	if got, want := Prospects(3, games, allTiebreaks, 2, make([]bool, 3)), []Prospect{Qualified, Tied,
		Tied}; !slices.Equal(got, want) {
		t.Errorf("prospects = %v, want %v", got, want)
	}
	if got, want := Prospects(3, games, allTiebreaks, 2, []bool{true, false, false}), []Prospect{Out, Qualified,
		Qualified}; !slices.Equal(got, want) {
		t.Errorf("prospects without the leader = %v, want %v", got, want)
	}
}

func TestWhatIsCalledCertainComesTrue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	early := 0
	for range 100 {
		players := 3 + r.IntN(5)
		var games []Game
		for i := range players {
			for j := range i {
				games = append(games, Game{White: i, Black: j, WhiteHalves: r.IntN(3)})
			}
		}
		var forecasts [][]Prospect
		for _, next := range r.Perm(len(games)) {
			games[next].Finished = true
			forecasts = append(forecasts, Prospects(players, games, allTiebreaks, 2, make([]bool, players)))
		}
		final := forecasts[len(forecasts)-1]
		for _, forecast := range forecasts[:len(forecasts)-1] {
			for player, prospect := range forecast {
				if prospect == Open {
					continue
				}
				early++
				if prospect != final[player] {
					t.Fatalf("player %d was called %v, and ended %v, in %v", player, prospect, final[player], games)
				}
			}
		}
	}
	if early < 500 {
		t.Errorf("only %d early calls were made", early)
	}
}

func TestAByeIsNoOpenGameInProspects(t *testing.T) {
	games := []Game{{White: 0, Bye: true, WhiteHalves: 2}, {White: 1, Black: 2, Finished: true, WhiteHalves: 1}}
	if got := Prospects(3, games, nil, 1, make([]bool, 3)); !slices.Equal(got, []Prospect{Qualified, Out, Out}) {
		t.Errorf("the prospects are %v, want the player who had the bye to go on", got)
	}
}
