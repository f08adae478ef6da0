package console_test

import (
	"reflect"
	"testing"
	"time"

	"chesspost/tourney"
)

const day = 24 * time.Hour

func TestTheFormGivesEverySetting(t *testing.T) {
	u := newDirector(t, "time_zone: Europe/Rome")
	u.open("/console").does("Make an event",
		"name", "Spring Cup 2099", "variant", "progressive", "start", "fischer", "reply_within", "10 days",
		"entries_close", "2099-01-10", "ends", "2099-12-01", "ends_time", "18:30", "remind_before", "2d, 12h",
		"on_expiry", "claim", "reserve", "3d", "leave", "20d", "time_bank.start", "50d", "time_bank.turns", "5",
		"time_bank.then", "10d", "time_bank.every", "2", "cycles", "4", "positions", "per-game", "seeding", "ratings",
		"tiebreak1", "buchholz", "tiebreak2", "", "withdrawal", "void", "undo_within", "30m", "take_backs", "",
		"conditionals", "yes", "deputy", "second@example.org", "show_moves", "live", "standings_every", "30d",
		"subscribers", "a@example.org\r\n\r\nb@example.org", "notes", "A book\r\nNo engines",
		"stages[0].name", "Open", "stages[0].format", "swiss", "stages[0].group_size", "40", "stages[0].advance", "4",
		"stages[0].cycles", "2", "stages[0].rounds", "5", "stages[0].round_within", "90d",
		"stages[0].ends", "2099-08-01",
		"stages[0].starts", "NRNKBRQB\r\nBNNRQKRB", "stages[0].withdrawal", "keep",
		"stages[2].name", "Cup", "stages[2].format", "knockout")
	want := tourney.Settings{
		ID: "spring-cup-2099", Name: "Spring Cup 2099", Variant: "progressive", Start: "fischer", ReplyWithin: 10 * day,
		EntriesClose: time.Date(2099, 1, 10, 22, 59, 59, 0, time.UTC),
		Ends:         time.Date(2099, 12, 1, 17, 30, 0, 0, time.UTC),
		RemindBefore: []time.Duration{2 * day, day / 2}, OnExpiry: tourney.ExpiryByClaim, Reserve: 3 * day,
		Leave: 20 * day, TimeBank: tourney.TimeBank{Start: 50 * day, Turns: 5, Then: 10 * day, Every: 2}, Cycles: 4,
		Positions: tourney.PerGamePositions, Seeding: tourney.SeedByRatings, Withdrawal: tourney.WithdrawalVoids,
		Tiebreaks: []tourney.Tiebreak{tourney.Buchholz, tourney.DirectEncounter}, UndoWithin: 30 * time.Minute,
		NoTakeBacks: true, Conditionals: true, Deputy: "second@example.org", ShowMoves: tourney.ShowLive,
		StandingsEvery: 30 * day, Subscribers: []string{"a@example.org", "b@example.org"},
		Notes: "A book\nNo engines",
		Stages: []tourney.StagePlan{{
			Name: "Open", Format: tourney.Swiss, GroupSize: 40, Advance: 4, Cycles: 2, Rounds: 5, RoundWithin: 90 * day,
			Ends: time.Date(2099, 8, 1, 21, 59, 59, 0, time.UTC), Starts: "NRNKBRQB\nBNNRQKRB",
			Withdrawal: tourney.WithdrawalKeeps,
		}, {Name: "Cup", Format: tourney.Knockout}},
	}
	for _, record := range []any{want, want.Stages[0]} {
		for field, value := range reflect.ValueOf(record).Fields() {
			if value.IsZero() && field.Name != "Definition" { // variant_test.go gives that
				t.Errorf("give %s a field in settings.go, and a value here", field.Name)
			}
		}
	}
	expect := func() {
		t.Helper()
		if got := must(u.Office.Event(want.ID)).Settings; !reflect.DeepEqual(got, want) {
			t.Fatalf("the settings are\n%+v, want\n%+v", got, want)
		}
	}
	expect()
	u.does("Change the settings")
	expect()

	u.does("Change the settings", "stages[0].remove", "yes", "ends", "", "ends_time", "")
	want.Stages, want.Ends = want.Stages[1:], time.Time{}
	expect()
	u.does("Make another like it", "name", "Autumn")
	want.ID, want.Name, want.EntriesClose = "autumn", "Autumn", time.Time{}
	expect()
}

func TestANewEventBeginsFromTheConfigsDefaults(t *testing.T) {
	u := newDirector(t, "event_defaults: {variant: alice, undo_within: 45m, stages: [{name: Only}]}")
	u.open("/console/events").does("Make an event", "name", "Cup")
	want := *u.Config.EventDefaults
	want.ID, want.Name = "cup", "Cup"
	if got := must(u.Office.Event("cup")); !reflect.DeepEqual(got.Settings, want) || got.Defaults == nil {
		t.Errorf("the event is %+v, want %+v", got, want)
	}
}

func TestAFaultStandsBesideItsFieldAndNothingTypedIsLost(t *testing.T) {
	u := newDirector(t)
	u.open("/console/new-event").press("Preview", "name", "<b>Cup</b>", "reply_within", "7", "cycles", "two",
		"subscribers", "nobody", "stages[1].name", "Groups", "stages[2].name", "Final")
	u.seesFault("variant", "Make a choice").seesFault("reply_within", "has no unit").seesFault("cycles", "whole number")
	u.press("Preview", "variant", "chess", "reply_within", "7d", "cycles", "2").
		seesFault("stages[1].advance", "how many of each group go on")
	u.press("Preview", "stages[1].advance", "2").seesFault("subscribers", "not an email address")
	u.press("Preview", "subscribers", "").press("Confirm")
	if s := must(u.Office.Event("b-cup-b")).Settings; s.Name != "<b>Cup</b>" || len(s.Stages) != 2 {
		t.Errorf("the settings are %+v", s)
	}
	u.sees("<b>Cup</b>").open("/console/new-event").press("Preview", "name", "B cup B", "variant", "chess")
	u.sees("There is already an event")
}
