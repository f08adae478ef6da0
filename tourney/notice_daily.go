package tourney

import (
	"time"

	"chesspost/tourney/internal/clock"
)

// A player may ask for less mail: no receipts, and one mail a day.

// needless reports whether a notice is a receipt with no news, for someone who wants none.
func (t *noticeTx) needless(n notice) bool {
	return n.Topic == TopicReceipt && t.player(n.Player).NoReceipts &&
		len(n.Text) == 0 && n.OwnChat == "" && t.game(n.Game).DrawOffer == nil
}

// gathers reports whether a notice is one for its reader's daily mail.
func (t *noticeTx) gathers(n notice) bool {
	routine := n.Topic == TopicPrompt || n.Topic == TopicReminder || n.Topic == TopicResult ||
		n.Topic == TopicReceipt && !n.Answer // as for a conditional move
	return (routine || n.Gathered) && t.player(n.Player).DailyMail
}

// roundsOf returns when a player's daily mail goes. It counts one game even if that has ended.
func (t *noticeTx) roundsOf(p PlayerID, also *game) clock.Rounds {
	shortest := t.event(also.Event).Settings.ReplyWithin
	for _, g := range t.runningFor(p) {
		shortest = min(shortest, t.event(g.Event).Settings.ReplyWithin)
		if g.Clock.ByBank && g.mover() == p {
			shortest = min(shortest, g.Clock.Allowance)
		}
	}
	return clock.RoundsFor(t.zoneOf(t.player(p)), shortest)
}

// gather lists a notice for the next daily mail. That is never put off, so no change of settings gains time.
func (t *noticeTx) gather(n notice) {
	d := t.gatheringOf(n.Player)
	_, next := t.roundsOf(n.Player, t.game(n.Game)).Around(t.now)
	d.Notices = append(d.Notices, n.ID)
	t.saveGathering(d, clock.Soonest(d.Due, next))
}

// hurry has a player's daily mail go by some moment, if anything waits for it.
func (t *noticeTx) hurry(p PlayerID, by time.Time) {
	if d := t.gatheringOf(p); by.Before(d.Due) {
		t.saveGathering(d, by)
	}
}

// takeGathered returns what waits for a daily mail, and begins the next.
func (t *noticeTx) takeGathered(p PlayerID) (gathered []notice) {
	d := t.gatheringOf(p)
	for _, n := range t.waiting(d.Notices) {
		if n.Gathered {
			gathered = append(gathered, n)
		}
	}
	d.Notices = nil
	if gathered != nil {
		d.Last = t.now
	}
	t.saveGathering(d, time.Time{})
	return gathered
}

// stopGathering sends what had been waiting for a daily mail that the player no longer wants.
func (t *noticeTx) stopGathering(p *Player) {
	if !p.DailyMail && !t.gatheringOf(p.ID).Due.IsZero() {
		for _, n := range t.takeGathered(p.ID) {
			t.sendAlone(n)
		}
	}
}
