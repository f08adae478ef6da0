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
	GiveUp time.Time `json:"give_up"`
}

func (b *bounced) active() bool { return b != nil && !b.Resend.IsZero() }

// promptFailed stops the clock of a player who cannot have seen the prompt.
func (t *gameTx) promptFailed(g *game, reason string) {
	c := &g.Clock
	if c.Bounce.active() {
		return
	}
	from := t.now
	if c.Bounce == nil {
		from, c.Bounce = c.Begun, &bounced{GiveUp: t.now.Add(c.Allowance)}
		p := t.player(g.mover())
		t.alert(g, note("bounce.prompt", "Game", t.label(g), "Player", p.Name, "ID", p.ID, "Address", p.Email,
			"Until", c.Bounce.GiveUp).quoting(reason))
	}
	c.Bounce.Resend, c.Claimable = t.now.Add(c.ResendEvery()), false
	bouncedIndex.Put(t.tx, playerGameKey(g.mover(), g.ID), g.ID)
	t.journal(g, JournalClock, "bounce.clock_stopped")
	t.syncClock(g, from)
}

// retryBounced sends the prompt again, or hands the game to the director.
func (t *gameTx) retryBounced(g *game) {
	switch c := &g.Clock; {
	case t.due(c.Bounce.GiveUp):
		t.holdAndAlert(g, holdUnreachable, "hold.unreachable", "Player", t.moverName(g))
	case t.due(c.Bounce.Resend):
		c.Bounce.Resend = t.now.Add(c.ResendEvery())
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
