package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/tourney"
)

const everyDefault = address + `event_defaults:
  variant: progressive
  start: fischer
  positions: per game
  reply_within: 10d
  remind_before: 2d
  on_expiry: claim
  reserve: 5d
  leave: 0
  undo_within: 1d
  take_backs: false
  cycles: 1
  tiebreaks: [wins]
  withdrawal: void
  stages: [{name: Groups, group_size: 4, advance: 1}, {name: Final}]
  show_moves: live
  standings_every: 4w
  subscribers: [editor@example.org]
  deputy: deputy@example.org
`

func inheriting(t *testing.T, config, keys string) *eventfile.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cup.yaml")
	if err := os.WriteFile(path, []byte("id: cup\nname: Cup\n"+keys), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := eventfile.Read(path, time.UTC, textfile.Options{})
	if err == nil {
		err = file.Inherit(mustLoad(t, config).EventDefaults)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAnEventInheritsTheKeysThatItsFileLeavesOut(t *testing.T) {
	const day = 24 * time.Hour
	want := tourney.Settings{
		ID: "cup", Name: "Cup", Variant: "progressive", Start: "fischer", Positions: tourney.PerGamePositions,
		ReplyWithin: 10 * day, RemindBefore: []time.Duration{2 * day}, OnExpiry: tourney.ExpiryByClaim,
		Reserve: 5 * day, UndoWithin: day, NoTakeBacks: true, Cycles: 1, Tiebreaks: []tourney.Tiebreak{tourney.Wins},
		Stages:     []tourney.StagePlan{{Name: "Groups", GroupSize: 4, Advance: 1}, {Name: "Final"}},
		Withdrawal: tourney.WithdrawalVoids, ShowMoves: tourney.ShowLive, StandingsEvery: 28 * day,
		Subscribers: []string{"editor@example.org"}, Deputy: "deputy@example.org",
	}
	if got := inheriting(t, everyDefault, "undo_within:\n").Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAFileOverridesEveryDefaultEvenWithNothing(t *testing.T) {
	const keys = "variant: chess\nstart: ''\npositions: shared\nreply_within: 1s\nremind_before: []\n" +
		"on_expiry: forfeit\nreserve: 0\nleave: 1d\nundo_within: Off\ntake_backs: true\ncycles: 2\ntiebreaks: []\n" +
		"withdrawal: fide\nstages: []\nshow_moves: never\nstandings_every: 0\nsubscribers: []\ndeputy: ''\n"
	got, want := inheriting(t, everyDefault, keys).Settings, inheriting(t, address, keys).Settings
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAnInheritedStartThatDoesNotSuitIsTracedToTheConfig(t *testing.T) {
	file := inheriting(t, address+"event_defaults: {start: fischer}", "variant: xiangqi")
	err := file.Locate(file.Creation().Check("chess@example.org"))
	if err == nil || !strings.Contains(err.Error(), "event_defaults") {
		t.Errorf("got %v", err)
	}
}

func TestAWrongDefaultNamesItsLineInTheConfig(t *testing.T) {
	for key, want := range map[string]string{
		"id: cup":                               ".id: each event needs its own id",
		"name: Cup":                             ".name: each event needs its own name",
		"players: [{name: Ann}]":                ".players: nobody is entered",
		"players_file: all.csv":                 ".players_file: nobody is entered",
		"ends: 2027-12-31":                      ".ends: a date would pass",
		"stages: [{name: A, ends: 2027-12-31}]": ".stages.ends: a date would pass",
		"stages: [{name: A, advance: 1}]":       ".stages.advance: nobody can advance",
		"undo_withn: 30m":                       `: unknown key "undo_withn"; did you mean "undo_within"?`,
		"undo_within: 2d":                       ".undo_within: a turn can be held for up to a day",
		"undo_within: 30":                       `.undo_within: "30" has no unit`,
		"take_backs: maybe":                     ".take_backs: expected true or false",
		"reply_within: 0":                       ".reply_within: give a length of time",
		"cycles: 0":                             ".cycles: each pair must play",
		"on_expiry: forfit":                     `.on_expiry: "forfit" is not one of`,
		"variant: draughts":                     ".variant:",
		"start: fisher":                         ".start:",
		"deputy: chess@example.org":             ".deputy: chess@example.org is chesspost's own mailbox",
	} {
		_, err := load(t, address+"event_defaults:\n  leave: 1d\n  "+key)
		want = "chesspost.yaml: line 4: event_defaults" + want
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", key, err, want)
		}
	}
}
