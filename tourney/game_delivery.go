package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// mailInDoubt returns a clause that says why the player to move may have missed a mail of this turn.
// It is zero if the server has accepted every one, and none has been reported failed or delayed.
func (t *gameTx) mailInDoubt(g *game) msg.Message {
	if g.Clock.Doubt.ID != "" {
		return g.Clock.Doubt
	}
	for _, n := range t.unsentToMover(g) {
		// An answer that is written after time has run out could change nothing.
		if !n.Answer || !t.timing(g).ExpiredAt(n.Queued) {
			return msg.New("delivery.doubt_unsent", "Topic", n.Topic)
		}
	}
	return msg.Message{}
}

// doubtMail records that a mail to or from the player to move may have gone astray. It lasts for the turn.
func (t *gameTx) doubtMail(g *game, why msg.Message) {
	g.Clock.Doubt = why
	if g.Clock.Bounce != nil {
		g.Clock.Bounce.OtherFailed = !g.Clock.Bounce.active()
	}
	bouncedIndex.Put(t.tx, playerGameKey(g.mover(), g.ID), g.ID)
	t.changed(g)
}

func (t *gameTx) unsentToMover(g *game) (waiting []*notice) {
	for _, id := range g.Clock.Unsent {
		if n := mailQueue.Get(t.tx, id); n != nil {
			waiting = append(waiting, n)
		}
	}
	return waiting
}

// refusedMailStops keeps a player's clock still while the server puts off a mail of their turn.
func (t *gameTx) refusedMailStops(g *game) (stops clock.Stops) {
	for _, n := range t.unsentToMover(g) {
		if n.Error != "" && !n.Failed && !t.now.IsZero() {
			stops = append(stops, clock.Stop{From: n.Queued, To: t.now})
		}
	}
	return stops
}

// settleUnsent records that a mail waits no longer, and gives back the time for which the server put it off.
// It reports whether the mail was for the player to move in this turn.
func (t *gameTx) settleUnsent(g *game, n notice, at time.Time) bool {
	c := &g.Clock
	if !g.playing() || !slices.Contains(c.Unsent, n.ID) {
		return false
	}
	c.Unsent = slices.DeleteFunc(c.Unsent, func(id NoticeID) bool { return id == n.ID })
	if n.Error != "" && at.After(n.Queued) {
		c.Stops = slices.Insert(c.Stops, 0, clock.Stop{From: n.Queued, To: at}) // an open stop must stay last
	}
	t.changed(g)
	return true
}
