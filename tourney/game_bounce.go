package tourney

import (
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// bounced is the state of a turn whose prompt has failed to arrive.
type bounced struct {
	// Resend is when the prompt goes out again. It is zero once the player has been heard from.
	Resend time.Time `json:"resend,omitzero"`
	// GiveUp is when the director takes over. It is set once a turn, since a player can forge bounces.
	GiveUp time.Time   `json:"give_up"`
	Cause  bounceCause `json:"cause,omitempty"`
	// Retried is when the prompt last went again with the clock running.
	Retried time.Time `json:"retried,omitzero"`
	// OtherFailed is set if another of the turn's mails has failed since the clock began to run again.
	OtherFailed bool `json:"other_failed,omitempty"`
}

// bounceCause is what is known of why a mail has not arrived.
type bounceCause string

const (
	causeRecipient bounceCause = ""        // their address or mailbox
	causeDelay     bounceCause = "delay"   // it is still on its way
	causeUnknown   bounceCause = "unknown" // perhaps a limit on our own account
)

func (b *Bounce) cause() bounceCause {
	switch {
	case b.Delayed:
		return causeDelay
	case b.Unexplained:
		return causeUnknown
	default:
		return causeRecipient
	}
}

func (b *bounced) active() bool { return b != nil && !b.Resend.IsZero() }

// onTrial reports whether the prompt has gone again so lately that it may yet come back.
func (b *bounced) onTrial(now time.Time, resendEvery time.Duration) bool {
	return !b.active() && now.Sub(b.Retried) < min(resendEvery, troubleGrace)
}

// promptFailed stops the clock of a player who cannot have seen the prompt.
func (t *gameTx) promptFailed(g *game, cause bounceCause, reason string) {
	c := &g.Clock
	c.Unseen = t.now
	if c.Bounce.active() && (cause == causeDelay || c.Bounce.Cause == causeRecipient || c.Bounce.Cause == cause) {
		return // no worse than what is known
	}
	if c.Bounce != nil {
		c.Bounce.OtherFailed = false
	}
	from, news := t.now, c.Bounce == nil || c.Bounce.Cause != causeRecipient
	if c.Bounce == nil {
		from, c.Bounce = c.Begun, &bounced{GiveUp: t.now.Add(c.Allowance)}
	}
	if p := t.player(g.mover()); news && cause == causeRecipient {
		t.alert(g, note("bounce.prompt", "Game", t.label(g), "Player", p.Name, "ID", p.ID, "Address", p.Email,
			"Until", c.Bounce.GiveUp).quoting(reason))
	}
	if cause == causeDelay {
		t.journal(g, JournalClock, "delivery.stopped_by_delay")
	} else {
		t.journal(g, JournalClock, "bounce.clock_stopped")
	}
	c.Bounce.Resend, c.Bounce.Cause, c.Claimable = t.now.Add(c.ResendEvery()), cause, false
	bouncedIndex.Put(t.tx, playerGameKey(g.mover(), g.ID), g.ID)
	t.syncClock(g, from)
}

// retryBounced sends the prompt again, or hands the game to the director.
func (t *gameTx) retryBounced(g *game) {
	switch c, b := &g.Clock, g.Clock.Bounce; {
	case t.due(b.GiveUp) && b.Cause == causeDelay:
		t.holdAndAlert(g, holdUnreachable, "delivery.hold_delayed", "Player", t.moverName(g))
	case t.due(b.GiveUp):
		t.holdAndAlert(g, holdUnreachable, "hold.unreachable", "Player", t.moverName(g))
	case !t.due(b.Resend):
	case b.Cause == causeUnknown:
		// The player may have nothing to mend, so the clock runs unless this copy comes back too.
		b.Resend, b.Retried = time.Time{}, t.now
		t.syncClock(g, t.now)
		t.prompt(g, msg.New("delivery.sent_again"))
	case b.Cause == causeDelay:
		b.Resend = t.now.Add(c.ResendEvery())
		t.prompt(g, msg.New("delivery.sent_again_after_delay"))
	default:
		b.Resend = t.now.Add(c.ResendEvery())
		t.prompt(g, msg.New("bounce.sent_again"))
	}
}

// heardFrom starts the clocks that a player's bounces had stopped, and prompts them again.
func (t *gameTx) heardFrom(p *Player) {
	for _, g := range t.gamesUnder(bouncedIndex, store.Text(p.ID)) {
		bouncedIndex.Delete(t.tx, playerGameKey(p.ID, g.ID))
		if g.playing() && g.Clock.Bounce.active() && g.mover() == p.ID {
			g.Clock.Bounce.Resend = time.Time{}
			t.journal(g, JournalClock, "bounce.clock_runs", "Player", p.Name)
			t.syncClock(g, t.now)
			t.promptUnlessFrozen(g)
		}
	}
}
