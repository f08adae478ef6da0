package puzzle

import (
	"context"
	"reflect"
	"slices"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

const (
	// After these turns White mates in three on f7.
	blunder = "1. e4 2. e5, a6"
	mated   = blunder + " 3. Bc4, Qh5, Qxf7#"
	missed  = blunder + " 3. Nf3, d4, Be2"
)

func finished(t testing.TB, variant, score string, result rules.Result, reason string) tourney.Game {
	t.Helper()
	v, err := rules.Lookup(variant)
	if err != nil {
		t.Fatal(err)
	}
	start, err := v.Position(rules.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	verdict := rules.Check(start, score, "")
	if !verdict.Legal {
		t.Fatal(verdict.Refusal)
	}
	game := tourney.Game{
		Variant: variant, Start: start.State(), Status: tourney.Finished, Result: result, Reason: reason,
	}
	for _, turn := range verdict.Turns {
		game.Turns = append(game.Turns, tourney.Turn{Moves: turn.SAN(), State: turn.After.State()})
	}
	return game
}

func TestPuzzleTellsWhatBecameOfTheMate(t *testing.T) {
	const mateIn3 = "White to play and mate in 3"
	for _, tt := range []struct {
		variant, score      string
		result              rules.Result
		reason, task, story string
	}{
		{"progressive", mated, rules.WhiteWins, "mate", mateIn3, "White found it, and won the game."},
		{"progressive", blunder, rules.WhiteWins, tourney.ByResignation, mateIn3,
			"Black resigned before it could be played."},
		{"progressive", blunder, rules.BlackWins, tourney.ByResignation, mateIn3,
			"White missed it, and resigned instead."},
		{"progressive", blunder, rules.BlackWins, tourney.ByTime, mateIn3, "The game ended before it could be played."},
		{"progressive", missed, rules.BlackWins, tourney.ByResignation, mateIn3,
			"White missed it, and went on to lose."},
		{"progressive", missed, rules.WhiteWins, tourney.ByTime, mateIn3, "White missed it, but won all the same."},
		{"progressive", missed, rules.Draw, tourney.ByAgreement, mateIn3, "White missed it."},
		{"chess", "1. f3 e5 2. g4 Qh4#", rules.BlackWins, "mate", "Black to play and mate in 1",
			"Black found it, and won the game."},
		{"extinction", "1. e4 d5 2. Qg4", rules.BlackWins, tourney.ByResignation, "Black to play and win this turn",
			"White resigned before it could be played."},
	} {
		found := Find(t.Context(), []tourney.Game{finished(t, tt.variant, tt.score, tt.result, tt.reason)}, 5)
		if !slices.ContainsFunc(found, func(p Puzzle) bool { return p.Task == tt.task && p.Story == tt.story }) {
			t.Errorf("%s: no puzzle says %q, %q among %v", tt.score, tt.task, tt.story, found)
		}
		for _, p := range found {
			turn, err := p.Position.Play(p.Position.Variant().Join(p.Solution), "")
			if err != nil || turn.After.Outcome().Result != rules.WinFor(p.Position.ToMove()) {
				t.Errorf("%s: %q does not win: %v", tt.score, p.Solution, err)
			}
		}
	}
}

func TestOnlyFinishedGamesThatMayBeShownGivePuzzles(t *testing.T) {
	for name, change := range map[string]func(*tourney.Game){
		"running":    func(g *tourney.Game) { g.Status = tourney.Playing },
		"void":       func(g *tourney.Game) { g.Status = tourney.Cancelled },
		"hidden":     func(g *tourney.Game) { g.Hidden = true },
		"unreadable": func(g *tourney.Game) { g.Variant = "unheard-of" },
	} {
		game := finished(t, "progressive", blunder, rules.WhiteWins, tourney.ByResignation)
		change(&game)
		if found := Find(t.Context(), []tourney.Game{game}, 5); len(found) > 0 {
			t.Errorf("a %s game gave %v", name, found)
		}
	}
}

func copies(game tourney.Game, n int) (games []tourney.Game) {
	for i := range n {
		game.ID, game.Ended = tourney.GameID(i), time.Unix(int64(i), 0)
		games = append(games, game)
	}
	return games
}

func TestRecentGamesComeFirstAndTheChoiceIsRepeatable(t *testing.T) {
	games := copies(finished(t, "progressive", missed, rules.Draw, tourney.ByAgreement), 10)
	found := Find(t.Context(), games, 2)
	if len(found) != 2 || found[0].Game.ID != 9 || found[1].Game.ID != 8 {
		t.Fatalf("got %v, want puzzles from games 9 and 8", found)
	}
	if again := Find(t.Context(), games, 2); !reflect.DeepEqual(found, again) {
		t.Errorf("got %v, then %v", found, again)
	}
	if found := Find(t.Context(), games, 0); len(found) > 0 {
		t.Errorf("asked for none, got %v", found)
	}
}

func TestOnlyPlayedMatesAreFoundOnceTheBudgetIsSpent(t *testing.T) {
	b := &budget{nodesToFind, 1}
	resigned := finished(t, "progressive", blunder, rules.WhiteWins, tourney.ByResignation)
	got := []int{
		len(matesOf(t.Context(), resigned, b)), len(matesOf(t.Context(), resigned, b)),
		len(matesOf(t.Context(), finished(t, "progressive", mated, rules.WhiteWins, "mate"), b)),
	}
	if want := []int{1, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v puzzles, want %v", got, want)
	}
}

func TestCancelledSearchFindsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found := Find(ctx, copies(finished(t, "progressive", mated, rules.WhiteWins, "mate"), 3), 3); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

// BenchmarkFindWithTheWholeBudget asks for more puzzles than the budget can find.
func BenchmarkFindWithTheWholeBudget(b *testing.B) {
	const score = "1. d4 2. d5, Nf6 3. Nf3, e3, Be2 4. e6, Be7, Nc6, Bd7 " +
		"5. Nc3, Bd2, a3, h3, O-O 6. a6, h6, O-O, b6, Re8, Bf8"
	games := copies(finished(b, "progressive", score, rules.Draw, tourney.ByAgreement), 5000)
	for b.Loop() {
		Find(b.Context(), games, len(games))
	}
}

func TestNoPuzzleGivesAdviceInARunningGame(t *testing.T) {
	over := finished(t, "progressive", missed, rules.Draw, tourney.ByAgreement)
	for score, want := range map[string]bool{"1. e4 2. a6, e5": false, "1. e4 2. e5, a5": true} {
		running := finished(t, "progressive", score, rules.Unfinished, "")
		running.Status = tourney.Playing
		found := Find(t.Context(), []tourney.Game{over, running}, 5)
		if got := slices.ContainsFunc(found, func(p Puzzle) bool { return p.Turns == 2 }); got != want {
			t.Errorf("with a game at %s, the puzzle is shown: %t", score, got)
		}
	}
}
