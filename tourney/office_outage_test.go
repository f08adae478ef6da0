package tourney_test

import (
	"testing"

	"chesspost/tourney"
)

func TestAPauseThatHasEndedStopsNoClockAfterAJumpBack(t *testing.T) {
	c := newMailClub(t, 2)
	c.do(tourney.PauseEvent{Event: "cup"})
	c.now = c.now.Add(100 * day)
	c.do(tourney.PauseEvent{Event: "cup", Resume: true})
	c.post()
	c.sweep(0, nil, "chess probe")
	c.sweep(-100*day, nil)
	if g := c.game(1); g.Deadline.IsZero() || g.Deadline.After(c.now.Add(8*day)) {
		t.Errorf("on %v the deadline is %v (%s), want it a week off", c.now, g.Deadline, g.Stopped)
	}
}
