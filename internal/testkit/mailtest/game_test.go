package mailtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// testGame is an event of one game, with its two players.
type testGame struct {
	t            *testing.T
	club         *club
	event        tourney.EventID
	id           tourney.GameID
	white, black *person
	// prompt is the one for the turn that was due when the game was set up.
	prompt receivedMail
}

func settingsFor(variant string) tourney.Settings {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = tourney.EventID(unique("cup")), "Winter Cup", variant, 1
	return s
}

// newGame starts a game in the shared club, and has the director enter its first turns.
func newGame(t *testing.T, variant string, turns ...string) *testGame {
	t.Helper()
	return shared.startGame(t, settingsFor(variant), turns...)
}

func (c *club) startGame(t *testing.T, s tourney.Settings, turns ...string) *testGame {
	t.Helper()
	ann, bob := c.person(t, "ann").entrant("Ann Sample"), c.person(t, "bob").entrant("Bob Sample")
	return c.startGameBetween(t, s, ann, bob, turns...)
}

// startGameBetween starts a game between two entrants, whose colours are drawn. All mail so far counts as read.
func (c *club) startGameBetween(
	t *testing.T, s tourney.Settings, one, other tourney.Entrant, turns ...string,
) *testGame {
	t.Helper()
	c.do(t, tourney.CreateEvent{Settings: s, Entrants: []tourney.Entrant{one, other}}, tourney.StartEvent{Event: s.ID})
	games, err := c.office.Games(time.Now(), s.ID)
	if err != nil || len(games) != 1 {
		t.Fatalf("the event has %d games: %v", len(games), err)
	}
	if games[0].White.ID != one.ID {
		one, other = other, one
	}
	tg := &testGame{
		t: t, club: c, event: s.ID, id: games[0].ID,
		white: &person{t: t, club: c, id: one.ID, email: one.Email},
		black: &person{t: t, club: c, id: other.ID, email: other.Email},
	}
	for _, turn := range turns {
		c.do(t, tourney.EnterTurn{Game: tg.id, Turn: turn})
	}
	c.awaitIdle(t)
	tg.prompt = tg.mover().latest("prompt")
	tg.skipMail()
	return tg
}

func (tg *testGame) skipMail() { tg.white.unread(); tg.black.unread() }

func (tg *testGame) game() tourney.Game {
	tg.t.Helper()
	g, err := tg.club.office.Game(time.Now(), tg.id)
	if err != nil {
		tg.t.Fatal(err)
	}
	return g
}

// deadline first waits until the office knows that the prompt has been sent.
func (tg *testGame) deadline() time.Time {
	tg.t.Helper()
	tg.club.awaitIdle(tg.t)
	return tg.game().Deadline
}

func (tg *testGame) mover() *person {
	if g := tg.game(); g.Seat(g.ToMove).ID == tg.white.id {
		return tg.white
	}
	return tg.black
}

// send delivers mails, and waits for all that they cause.
func (c *club) send(t *testing.T, drafts ...mailclient.Draft) {
	t.Helper()
	for _, draft := range drafts {
		c.deliver(t, draft.Bytes())
	}
	c.awaitIdle(t)
}

func (tg *testGame) send(drafts ...mailclient.Draft) {
	tg.t.Helper()
	tg.club.send(tg.t, drafts...)
}

// do makes a request as the director, and waits for its mail.
func (tg *testGame) do(requests ...tourney.Request) {
	tg.t.Helper()
	tg.club.do(tg.t, requests...)
	tg.club.awaitIdle(tg.t)
}

// play has the player to move answer their latest prompt, and returns the opponent's.
func (tg *testGame) play(text string) receivedMail {
	tg.t.Helper()
	mover := tg.mover()
	tg.send(mover.latest("prompt").Reply(text))
	mover.gets("receipt")
	return tg.mover().gets("prompt")
}

// wantMoves checks the game's moves, and that it goes on with no offer of a draw.
func (tg *testGame) wantMoves(moves string) {
	tg.t.Helper()
	g := tg.game()
	got := strings.Join(slices.Concat(g.Moves()...), " ")
	if got != moves || g.Status != tourney.Playing || g.DrawOffer != nil {
		tg.t.Fatalf("the game is %s (offer: %t) after %q, want it to go on after %q",
			g.Status, g.DrawOffer != nil, got, moves)
	}
}

// wantResult checks the result, and waits for the final standings, which queue behind the sentinel's answer.
func (tg *testGame) wantResult(result, reason string) {
	tg.t.Helper()
	tg.club.awaitIdle(tg.t)
	if g := tg.game(); string(g.Result) != result || g.Reason != reason {
		tg.t.Fatalf("the result is %s by %q, want %s by %q", g.Result, g.Reason, result, reason)
	}
}
