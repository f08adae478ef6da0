package mailtest

import (
	"testing"
	"time"

	"chesspost/internal/mailclient"
)

func TestAChallengeBesideATurnBeginsAMatchUnderTheClubsDefaults(t *testing.T) {
	t.Parallel()
	c := newClub(t, "event_defaults: {reply_within: 9d, undo_within: 30m}")
	tg := c.startGame(t, settingsFor("chess"))
	tg.send(tg.prompt.Reply("e4\nchallenge " + string(tg.black.id) + " Losing Chess"))
	tg.wantMoves("e4")
	tg.white.latest("info").saying("We have asked")
	// It is optional mail, which even the sentinel's answer overtakes.
	c.await(t, tg.black.email, 0, func(m mailclient.Mail) bool { return m.Kind == "confirm" })
	asked := tg.black.latest("confirm").saying("challenges you", "Losing Chess", "9 days")
	tg.skipMail()
	tg.send(asked.Reply("Yes please"))
	tg.white.latest("info").saying("friendly match", "one with each colour")
	tg.wantMoves("e4")
	if games, err := c.office.Games(time.Now(), "friendly-1"); err != nil || len(games) != 2 {
		t.Errorf("the match has %d games: %v", len(games), err)
	}
}
