package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// A loss on time needs evidence that mail flowed both ways, and that the player left nothing waiting.
// Nor may anything that the director changes shorten a turn that has begun.

// doubtAboutLoss says why the player to move cannot be made to lose without a ruling, or nothing.
func (t *gameTx) doubtAboutLoss(g *game) msg.Message {
	wrote := wroteTable.Get(t.tx, store.Text(g.mover()))
	switch unproven := t.state.unproven(t.now); {
	case t.unplayedTurn(g, g.toMove()) != nil:
		return msg.New("evidence.turn_waits")
	case t.acceptanceWaits(g):
		return msg.New("evidence.draw_waits")
	case wrote != nil && !wrote.Before(g.Clock.Begun.Add(-t.state.ServerBehind())):
		return msg.New("evidence.letter", "Arrived", *wrote)
	case unproven.After(g.Clock.Prompted):
		return msg.New("evidence.probe_lost", "Sent", unproven)
	case t.mayHaveLostWebActs(g):
		return msg.New("own.doubt_restored")
	}
	return t.mailInDoubt(g)
}

// acceptanceWaits reports whether the player to move has accepted a draw, and been asked to confirm that.
func (t *gameTx) acceptanceWaits(g *game) bool {
	p := t.pendingIn(gameSlot(g, g.toMove()))
	return p != nil && p.Wish.Draw && p.Turns == len(g.Turns) && g.offeredTo(g.toMove())
}

// expiryOf returns the policy for the turn that is due.
func (t *gameTx) expiryOf(g *game) ExpiryPolicy {
	return cmp.Or(g.Clock.OnExpiry, t.settingsOf(g).OnExpiry)
}

var mildestFirst = []ExpiryPolicy{ExpiryByDirector, ExpiryByClaim, ExpiryForfeits}

// changeSettings gives an event new settings. A turn that has begun keeps its time, and a milder policy on expiry.
func (t *gameTx) changeSettings(e *event, next Settings) {
	games := t.runningIn(e)
	totals := make([]time.Duration, len(games))
	for i, g := range games {
		totals[i], g.Clock.OnExpiry = t.timing(g).Total, t.expiryOf(g)
		if slices.Index(mildestFirst, g.Clock.OnExpiry) >= slices.Index(mildestFirst, next.OnExpiry) {
			g.Clock.OnExpiry = ""
		}
	}
	e.Settings = next
	for i, g := range games {
		t.lengthenTurn(g)
		t.allowAtLeast(g, totals[i])
	}
}

// allowAtLeast lets the turn's clock count a time before it runs out.
func (t *gameTx) allowAtLeast(g *game, total time.Duration) {
	if t.timing(g).Total < total {
		g.Clock.Extra = total - t.reserveOf(g) - g.Clock.Allowance
	}
	t.changed(g)
}

// promptWithGrace asks again for a turn that could not be given for a while, and leaves time to answer.
func (t *gameTx) promptWithGrace(g *game, text ...msg.Message) {
	if timing := t.timing(g); !t.onPaper(g) && !timing.ExpiredAt(t.now) {
		t.allowAtLeast(g, timing.Used(t.now)+g.Clock.Grace())
	}
	t.promptUnlessFrozen(g, text...)
}
