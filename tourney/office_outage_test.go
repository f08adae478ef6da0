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

func TestAJumpBackKeepsAnExtension(t *testing.T) {
	c := newMailClub(t, 2)
	c.do(tourney.Ruling{Game: 1, Action: tourney.Extend, Extra: 10 * day})
	c.post()
	c.sweep(-100*day, nil, "white prompt")
	if got, want := c.game(1).Deadline, c.now.Add(17*day); !got.Equal(want) {
		t.Errorf("the deadline is %v, want %v", got, want)
	}
}

func TestAPromptThatIsRecordedLateStartsNoClockBeforeAJumpBackWasFound(t *testing.T) {
	c := newMailClub(t, 2)
	c.arrive(c.reply("white"), turnOf("e4"))
	c.now = c.now.Add(-100 * day)
	var sent []tourney.Delivery
	for _, n := range must(c.office.Pending(c.now, 10, 0)).Notices {
		sent = append(sent, tourney.Delivery{Notice: n, At: c.now})
	}
	c.now = c.now.Add(5 * day) // with a full disk
	must(c.office.Sweep(c.now, c.polled(), nil))
	must(c.office.Delivered(c.now, sent))
	if got, want := c.game(1).Deadline, c.now.Add(7*day); !got.Equal(want) {
		t.Errorf("the deadline is %v, want %v", got, want)
	}
}

func TestAPromptStartsNoClockBeforeItWasWritten(t *testing.T) {
	c := newMailClub(t, 2)
	c.arrive(c.reply("white"), turnOf("e4"))
	var sent []tourney.Delivery
	for _, n := range must(c.office.Pending(c.now, 10, 0)).Notices {
		sent = append(sent, tourney.Delivery{Notice: n, At: c.now.Add(-100 * day)})
	}
	must(c.office.Delivered(c.now, sent))
	if got, want := c.game(1).Deadline, c.now.Add(7*day); !got.Equal(want) {
		t.Errorf("the deadline is %v, want %v", got, want)
	}
}
