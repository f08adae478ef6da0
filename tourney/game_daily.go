package tourney

import (
	"time"

	"chesspost/tourney/internal/clock"
)

// Waiting for the daily mail must cost a player no time, and no words.

// remindersOf returns how long before a turn's deadline its player is reminded.
func (t *gameTx) remindersOf(g *game, timing clock.Timing) []time.Duration {
	before := t.settingsOf(g).RemindBefore
	if !t.player(g.mover()).DailyMail {
		return before
	}
	return t.roundsOf(g.mover(), g).Reminders(timing, before)
}

// hurryPrompt keeps a prompt from waiting if it is not the turn's first, since the clock may be running.
func (t *gameTx) hurryPrompt(g *game) {
	if !g.Clock.Prompted.IsZero() || g.Clock.Bounce != nil {
		t.hurry(g.mover(), t.now)
	}
}

// hurryReminder lets a reminder wait only if the day's mail has gone, and then for at most half the time left.
func (t *gameTx) hurryReminder(g *game) {
	p, timing := g.mover(), t.timing(g)
	if !t.player(p).DailyMail {
		return
	}
	end := timing.Deadline
	if t.due(end) {
		end = timing.Expires
	}
	if round, _ := t.roundsOf(p, g).Around(t.now); t.gatheringOf(p).Last.Before(round) || !end.After(t.now) {
		t.hurry(p, t.now)
	} else {
		t.hurry(p, t.now.Add(end.Sub(t.now)/2))
	}
}

// saveGatheredChat keeps the opponent's words, if the game has moved past the prompt that was to bring them.
func (t *gameTx) saveGatheredChat(g *game) {
	if !g.Clock.Prompted.IsZero() || g.Clock.Chat == "" {
		return
	}
	for _, n := range t.waiting(g.Clock.Queued) {
		side, plays := g.sideOf(n.Player)
		if plays && n.Gathered && n.Chat != "" && (n.Turns < len(g.Turns) || !g.playing()) {
			heard := note("words.heard", "Player", t.name(g, side.Other()))
			heard.Chat, heard.Gathered = n.Chat, true
			t.tell(g, side, heard)
		}
	}
}
