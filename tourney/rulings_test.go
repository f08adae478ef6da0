package tourney_test

import (
	"reflect"
	"slices"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestEveryRulingIsJournalledAndMailedToBothWithItsReason(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.enter(1, "e4", "e5, Nc6")
	steps := []struct {
		ruling tourney.Ruling
		topic  tourney.Topic
		status tourney.GameStatus
		turns  int
		days   int // until the deadline, or 0 for none
	}{
		{tourney.Ruling{Action: tourney.Extend, Extra: 3 * day}, tourney.TopicBoard, tourney.Playing, 2, 9},
		{tourney.Ruling{Action: tourney.Pause}, tourney.TopicBoard, tourney.Playing, 2, 0},
		{tourney.Ruling{Action: tourney.Resume}, tourney.TopicBoard, tourney.Playing, 2, 8},
		{tourney.Ruling{Action: tourney.TakeBack}, tourney.TopicBoard, tourney.Playing, 1, 7},
		{tourney.Ruling{Action: tourney.SetResult, Result: rules.Draw}, tourney.TopicResult, tourney.Finished, 1, 0},
		{tourney.Ruling{Action: tourney.Void}, tourney.TopicResult, tourney.Cancelled, 1, 0},
		{tourney.Ruling{Action: tourney.Annul}, tourney.TopicBoard, tourney.Playing, 1, 7},
	}
	c.post()
	for _, step := range steps {
		c.pass(day)
		r := step.ruling
		r.Game, r.Reason = 1, "because of "+string(r.Action)
		c.do(r)
		c.expectReaders(c.post(), step.topic, r.Reason, "p01", "p02")
		g, days := c.game(1), 0
		if !g.Deadline.IsZero() {
			days = int(g.Deadline.Sub(c.now) / day)
		}
		if g.Status != step.status || len(g.Turns) != step.turns || days != step.days {
			t.Errorf("after %s the game is %s with %d turns and %d days, want %s, %d and %d", r.Action, g.Status,
				len(g.Turns), days, step.status, step.turns, step.days)
		}
		if !slices.ContainsFunc(must(c.office.Journal(1)),
			func(e tourney.JournalEntry) bool { return e.Kind == tourney.JournalRuling && e.Quote == r.Reason }) {
			t.Errorf("%s is not in the journal", r.Action)
		}
		if ended := must(c.office.Event("cup")).Phase == tourney.Ended; ended == (g.Status == tourney.Playing) {
			t.Errorf("after %s the game is %s, but the event has ended: %v", r.Action, g.Status, ended)
		}
	}
}

func TestAForfeitCanBeReinstatedButAMateOnlyTakenBack(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.Reinstate}, "being played")
	c.pass(8 * day)
	if c.game(1).Reason != tourney.ByTime {
		t.Fatalf("after eight days the game is %+v", c.game(1))
	}
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.Extend, Extra: day}, "Reinstate it first")
	c.do(tourney.Ruling{Game: 1, Action: tourney.Reinstate})
	c.enter(1, "e4", "a6, a5", "Bc4, Qh5, Qxf7")
	if g := c.game(1); g.Result != rules.WhiteWins || g.Reason != "mate" {
		t.Fatalf("the game ends %s by %s, want 1-0 by mate", g.Result, g.Reason)
	}
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.Annul}, "Take back the last turn")
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.TakeBack, Turns: 4}, "3 turns")
	c.do(tourney.Ruling{Game: 1, Action: tourney.Void})
	c.do(tourney.Ruling{Game: 1, Action: tourney.Annul})
	if c.game(1).Reason != "mate" {
		t.Errorf("annulling the ruling left the reason %q, want the mate back", c.game(1).Reason)
	}
	c.do(tourney.Ruling{Game: 1, Action: tourney.TakeBack})
	mail := c.post()
	c.expectReaders(mail, tourney.TopicResult, "")
	c.expectReaders(mail, tourney.TopicStandings, "")
}

func TestAPausedEventTakesNoMovesAndCountsNoTime(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.pass(2 * day)
	c.do(tourney.PauseEvent{Event: "cup", Reason: "a postal strike"})
	c.expectReaders(c.pass(30*day), tourney.TopicNote, "a postal strike", "p01", "p02")
	c.refuses(tourney.EnterTurn{Game: 1, Turn: "e4"}, "the event is paused")
	c.do(tourney.PauseEvent{Event: "cup", Resume: true})
	if got := c.game(1).Deadline.Sub(c.now); got != 5*day {
		t.Errorf("%v is left after the pause, want five days", got)
	}
}

func TestAPreviewSaysWhatDoWouldAndChangesNothing(t *testing.T) {
	c := newClub(t)
	c.do(tourney.CreateEvent{Settings: cup(withFinal(3, 1)), Entrants: samples(6)})
	for _, r := range []tourney.Request{
		tourney.StartEvent{Event: "cup"},
		tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.Draw},
		tourney.Withdraw{Event: "cup", Player: "p02"},
	} {
		games, outbox := c.games(), must(c.office.Outbox())
		preview := must(c.office.Preview(c.now, r))
		if !reflect.DeepEqual(c.games(), games) || !reflect.DeepEqual(must(c.office.Outbox()), outbox) {
			t.Errorf("a preview of %T changed the games or the outbox", r)
		}
		if done := c.do(r); !reflect.DeepEqual(done, preview) || len(done.Changes) == 0 {
			t.Errorf("%T did %+v after a preview of %+v", r, done, preview)
		}
	}
}

func TestTheDeputyHearsOfTheDirectorsOwnGames(t *testing.T) {
	c := newClub(t)
	entrants := samples(3)
	entrants[0].Email = "director@example.org"
	settings := cup(func(s *tourney.Settings) { s.OnExpiry = tourney.ExpiryByDirector })
	if outcome := c.do(tourney.CreateEvent{Settings: settings, Entrants: entrants}); len(outcome.Warnings) != 1 {
		t.Errorf("a director who plays without a deputy drew the warnings %v", outcome.Warnings)
	}
	settings.Deputy = "deputy@example.org"
	c.do(tourney.AmendEvent{Settings: settings})
	c.do(tourney.StartEvent{Event: "cup"})
	c.post()
	c.expectReaders(c.pass(8*day), tourney.TopicAlert, "Time has run out", "deputy", "deputy", "director")
}

func TestAClaimOnTimeCanBeEnteredOnceTimeHasRunOut(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.OnExpiry = tourney.ExpiryByClaim }), samples(2))
	claim := tourney.EnterCommand{Game: 1, Player: c.game(1).Black.ID, Command: tourney.Claim}
	c.refuses(claim, "No draw can be claimed")
	c.pass(8 * day)
	c.do(claim)
	c.pass(day)
	if c.game(1).Result != rules.BlackWins || c.game(1).Reason != tourney.ByTime {
		t.Errorf("after the claim the game is %s by %q, want 0-1 on time", c.game(1).Result, c.game(1).Reason)
	}
}

func TestAnOfferOfADrawLapsesWhenTheOpponentMoves(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	white := c.game(1).White.ID
	c.do(tourney.EnterTurn{Game: 1, Turn: "e4", Draw: true})
	c.enter(1, "e5, Nc6")
	if offer := c.game(1).DrawOffer; offer != nil {
		t.Errorf("the offer of %v is still open", offer)
	}
	c.refuses(tourney.EnterCommand{Game: 1, Player: white, Command: tourney.Claim}, "10 turns in a row")
	c.do(tourney.EnterCommand{Game: 1, Player: c.game(1).Black.ID, Command: tourney.OfferDraw})
	c.do(tourney.EnterCommand{Game: 1, Player: white, Command: tourney.OfferDraw})
	if g := c.game(1); g.Result != rules.Draw || g.Reason != tourney.ByAgreement {
		t.Errorf("the game ends %s by %s, want a draw by agreement", g.Result, g.Reason)
	}
}
