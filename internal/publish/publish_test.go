package publish

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"chesspost/tourney"
)

func TestEventsAreThoseNamedOrElseAll(t *testing.T) {
	now := time.Date(2027, 1, 21, 9, 0, 0, 0, time.UTC)
	path := filepath.Join(t.TempDir(), "chesspost.db")
	office, err := tourney.Open(path, tourney.Options{Create: true, Address: "chess@example.org"})
	if err != nil {
		t.Fatal(err)
	}
	defer office.Close()
	for _, id := range []tourney.EventID{"cup", "open"} {
		settings := tourney.DefaultSettings()
		settings.ID, settings.Name, settings.Variant = id, string(id), "progressive"
		outcome, err := office.Do(now, tourney.CreateEvent{Settings: settings})
		if err != nil || outcome.Refused != "" {
			t.Fatal(outcome, err)
		}
	}
	for _, tt := range []struct{ named, want []tourney.EventID }{
		{nil, []tourney.EventID{"cup", "open"}},
		{[]tourney.EventID{"open"}, []tourney.EventID{"open"}},
	} {
		publications, err := Events(office, now, tt.named)
		var got []tourney.EventID
		for _, p := range publications {
			got = append(got, p.Event.Settings.ID)
		}
		if err != nil || !slices.Equal(got, tt.want) {
			t.Errorf("Events(%v) = %v, %v; want %v", tt.named, got, err, tt.want)
		}
	}
	if _, err := Events(office, now, []tourney.EventID{"gone"}); !errors.As(err, new(*tourney.NotFoundError)) {
		t.Errorf("an unknown event gave %v, want a NotFoundError", err)
	}
}

func TestGamesLeavesOutTheHiddenAndTheUnplayed(t *testing.T) {
	played := make([]tourney.Turn, 1)
	p := tourney.Publication{Games: []tourney.Game{
		{ID: 1, Status: tourney.Finished},
		{ID: 2, Status: tourney.Finished, Hidden: true},
		{ID: 3, Status: tourney.Playing, Turns: played},
		{ID: 4, Status: tourney.Playing},
	}}
	for all, want := range map[bool][]tourney.GameID{false: {1}, true: {1, 3}} {
		games, heldBack := Games(p, all)
		var got []tourney.GameID
		for _, g := range games {
			got = append(got, g.ID)
		}
		if !slices.Equal(got, want) || heldBack != 1 {
			t.Errorf("with all=%t: got %v and %d held back, want %v and 1", all, got, heldBack, want)
		}
	}
}
