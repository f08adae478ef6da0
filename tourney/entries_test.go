package tourney_test

import (
	"errors"
	"strings"
	"testing"

	"chesspost/tourney"
)

func TestAFaultNamesItsFieldAndStoresNothing(t *testing.T) {
	type event = tourney.CreateEvent
	tests := []struct {
		field, mentions string
		spoil           func(*event)
	}{
		{"id", "no spaces", func(e *event) { e.Settings.ID = "../my cup" }},
		{"variant", "progressive", func(e *event) { e.Settings.Variant = "progrssive" }},
		{"start", "", func(e *event) { e.Settings.Variant, e.Settings.Start = "xiangqi", "fischer" }},
		{"start", "too few positions", func(e *event) {
			e.Settings.Start, e.Settings.Cycles, e.Entrants = "kings-and-rooks", 2, samples(20)
		}},
		{"start", "too few positions", func(e *event) {
			e.Settings.Start, e.Settings.Positions, e.Entrants = "kings-and-rooks", tourney.PerGamePositions, samples(7)
		}},
		{"reply_within", "7d", func(e *event) { e.Settings.ReplyWithin = 0 }},
		{"on_expiry", `did you mean "claim"`, func(e *event) { e.Settings.OnExpiry = "clam" }},
		{"cycles", "1 to 12", func(e *event) { e.Settings.Cycles = 13 }},
		{"stages[0].advance", "how many", func(e *event) { withFinal(2, 0)(&e.Settings) }},
		{"stages[0].advance", "only one player", func(e *event) { withFinal(7, 1)(&e.Settings) }},
		{"players[1].email", "duplicate", func(e *event) { e.Entrants[1].Email = "P01@example.org" }},
		{"players[1].email", "not an email address", func(e *event) { e.Entrants[1].Email = "bob@example" }},
		{"players[1].email", "not an email address",
			func(e *event) { e.Entrants[1].Email = "a@example.org\r\nBcc: b@example.org" }},
		{"players[2].email", "own mailbox", func(e *event) { e.Entrants[2].Email = "Chess@example.org" }},
		{"players[2].email", "postal", func(e *event) { e.Entrants[2].Email = "" }},
		{"players[2].id", "duplicate", func(e *event) { e.Entrants[2].ID = "P01" }},
		{"players[0].time_zone", "Europe/London", func(e *event) { e.Entrants[0].TimeZone = "Mars/Olympus" }},
	}
	c := newClub(t)
	for _, tt := range tests {
		e := event{Settings: cup(nil), Entrants: samples(3)}
		tt.spoil(&e)
		_, err := c.office.Do(c.now, e)
		if fault, ok := errors.AsType[*tourney.FieldError](err); !ok || fault.Field != tt.field ||
			!strings.Contains(fault.Problem, tt.mentions) {
			t.Errorf("got %v, want a fault in %s that mentions %q", err, tt.field, tt.mentions)
		}
	}
	if events, players := must(c.office.Events()), must(c.office.Players()); len(events)+len(players) > 0 {
		t.Errorf("%d events and %d players were stored", len(events), len(players))
	}
}

func TestAPlayerIsOnePersonAcrossEventsAndKeepsEachFilesID(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.refuses(tourney.CreateEvent{Settings: cup(nil)}, "already an event")
	c.start(cup(func(s *tourney.Settings) { s.ID = "plate" }), []tourney.Entrant{
		{ID: "ann", Name: "Ann\r\nSample", Email: "P01@example.org"},
		{ID: "p02", Name: "Another Sample", Email: "other@example.org"},
	})
	want := []tourney.Seat{{ID: "ann", Person: "p01", Name: "Ann Sample"},
		{ID: "p02", Person: "p02-2", Name: "Another Sample"}}
	for i, entry := range must(c.office.Event("plate")).Entries {
		if entry.Seat != want[i] {
			t.Errorf("entry %d is %+v, want %+v", i, entry.Seat, want[i])
		}
	}
	c.refuses(tourney.EditPlayer{Player: "p01", AddEmails: []string{"other@example.org"}},
		"already the address of Another Sample")
	c.do(tourney.EditPlayer{Player: "ann", Name: new("Anne Sample")})
	if inCup, inPlate := c.row(0,
		"p01").Player.Name, must(c.office.Event("plate")).Entries[0].Name; inCup != "Anne Sample" || inPlate != inCup {
		t.Errorf("the corrected name is %q in one event and %q in the other", inCup, inPlate)
	}
}

func TestANewAddressGetsTheOpenTurnsAfresh(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.pass(3 * day)
	c.do(tourney.Announce{Event: "cup", Text: "Season's greetings"})
	c.do(tourney.EditPlayer{Player: c.game(1).White.ID, Email: new("new@example.org")})
	mail := c.post()
	c.expectReaders(mail, tourney.TopicPrompt, "", "new")
	c.expectReaders(mail, tourney.TopicNote, "greetings", "new", string(c.game(1).Black.ID))
	if got := c.game(1).Deadline.Sub(c.now); got != 7*day {
		t.Errorf("%v is left, want a full week", got)
	}
}

func TestOnlySettingsThatShapedNoGameChangeAfterTheStart(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.refuses(tourney.AmendEvent{Settings: cup(func(s *tourney.Settings) { s.Variant = "extinction" })},
		"cannot change")
	c.refuses(tourney.AmendEvent{Settings: cup(func(s *tourney.Settings) { s.Cycles = 2 })}, "has been drawn")
	c.refuses(tourney.AddEntrants{Event: "cup", Entrants: samples(3)[2:]}, "has started")
	c.do(tourney.AmendEvent{Settings: cup(func(s *tourney.Settings) { s.ReplyWithin = 2 * day })})
	c.expectReaders(c.post(), tourney.TopicNote, "Time for a reply: 2 days, instead of 7 days", "p01", "p02")
	running := c.game(1).Deadline.Sub(c.now)
	c.enter(1, "e4")
	c.post()
	if running != 7*day || c.game(1).Deadline.Sub(c.now) != 2*day {
		t.Errorf("the running turn has %v and the next %v, want a week and two days", running,
			c.game(1).Deadline.Sub(c.now))
	}
}

func TestAnUnknownNameSuggestsTheNearest(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	_, err := c.office.Do(c.now, tourney.Withdraw{Event: "cpu", Player: "p01"})
	if missing, ok := errors.AsType[*tourney.NotFoundError](err); !ok || missing.Nearest != "cup" {
		t.Errorf("got %v, want a suggestion of cup", err)
	}
}

func TestOnlyAnEventThatHasNotStartedCanBeDeleted(t *testing.T) {
	c := newClub(t)
	c.do(tourney.CreateEvent{Settings: cup(func(s *tourney.Settings) { s.EntriesClose = c.now.Add(day) }),
		Entrants: samples(3)})
	c.do(tourney.Announce{Event: "cup", Text: "Never sent"})
	c.do(tourney.DeleteEvent{Event: "cup"})
	if mail, events := c.pass(2*day), must(c.office.Events()); len(mail)+len(events) > 0 {
		t.Errorf("%d mails and %d events outlived the deletion", len(mail), len(events))
	}
	c.start(cup(nil), samples(2))
	if len(c.games()) != 1 {
		t.Errorf("the id, used again, has %d games, want 1", len(c.games()))
	}
	c.refuses(tourney.DeleteEvent{Event: "cup"}, "has started")
}
