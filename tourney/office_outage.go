package tourney

import (
	"time"

	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// recordPoll counts the time since the last poll as an outage, unless we were in service throughout.
func (t *officeTx) recordPoll(poll Poll) {
	t.state.Tolerance = poll.Tolerance
	if t.state.Rewind(t.now) {
		t.rewind()
	}
	if gap, outage := t.state.Polled(clock.Earlier(poll.Began.UTC().Round(0), t.now), poll.Interrupted); outage {
		t.recordOutage(gap)
	}
	t.noticeMove()
}

// recordOutage joins a stop with those that it touches.
func (t *officeTx) recordOutage(stop clock.Stop) {
	for _, other := range t.outagesSince(stop.From) {
		if !other.From.After(stop.To) {
			outageTable.Delete(t.tx, store.Moment(other.To))
			stop = clock.Stop{From: clock.Earlier(stop.From, other.From), To: clock.Later(stop.To, other.To)}
		}
	}
	outageTable.Put(t.tx, store.Moment(stop.To), stop)
}

// rewind mends what lies in the future after the system clock has jumped back.
func (t *officeTx) rewind() {
	for _, at := range []*time.Time{&t.state.LastHeard, &t.state.Digested, &t.state.Tidied, &t.state.Unproven} {
		*at = clock.Earlier(*at, t.now)
	}
	t.state.Probe = nil
	for _, d := range gatheringTable.List(t.tx, "") {
		d.Last = clock.Earlier(d.Last, t.now)
		t.saveGathering(&d, clock.Earlier(d.Due, t.now))
	}
	for _, outage := range t.outagesSince(t.now) {
		outageTable.Delete(t.tx, store.Moment(outage.To))
		if outage.From.Before(t.now) {
			t.recordOutage(clock.Stop{From: outage.From, To: t.now})
		}
	}
	for _, e := range t.allEvents() {
		e.StandingsSent = clock.Earlier(e.StandingsSent, t.now)
		e.Pauses.Rewind(t.now)
		t.changedEvent(e)
	}
	for _, g := range t.gamesUnder(runningIndex, "") {
		c := &g.Clock
		t.changed(g)
		t.rewindWindow(g)
		// Its player may have been told a deadline far ahead, and must be told the true one.
		if clock.Later(c.Prompted, c.GraceFrom).Sub(t.now) > c.Grace() && g.Hold == nil {
			t.journal(g, JournalClock, "clock.jumped_back")
			total, policy := c.Unstarted(t.reserveOf(g)).Total, c.OnExpiry
			t.beginTurn(g, c.Begun, c.Chat)
			t.allowAtLeast(g, total)
			c.OnExpiry = policy
		}
		c.Begun, g.Paused = clock.Earlier(c.Begun, t.now), clock.Earlier(g.Paused, t.now)
		c.Stops.Rewind(t.now)
		if b := c.Bounce; b.active() && b.Resend.Sub(t.now) > c.ResendEvery() {
			b.Resend, b.GiveUp = t.now, clock.Earlier(b.GiveUp, t.now.Add(c.Allowance))
		}
	}
}
