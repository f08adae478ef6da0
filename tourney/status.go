package tourney

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/tourney/internal/clock"
)

// Status returns what needs attention.
func (o *Office) Status(now time.Time) (Status, error) {
	return view(o, now, func(w *work) Status { return w.status(0) })
}

// status leaves one notice out of its counts: the digest that carries it.
func (w *work) status(carrier NoticeID) Status {
	s := Status{
		AsOf: w.now, LastPoll: w.desk.LastPoll, Playing: runningIndex.Count(w.tx, "", math.MaxInt),
		Events: []Event{}, Deadlines: w.nextDeadlines(), Matters: []Matter{}, Problems: []string{},
	}
	for _, e := range w.allEvents() {
		if e.Phase != Ended {
			s.Events = append(s.Events, e.view())
		}
		if e.Phase == BetweenStages {
			s.Matters = append(s.Matters, Matter{Event: e.id(), Since: e.Concluded, Text: w.advanceText(e)})
		} else if e.Phase == Entering && w.due(e.Settings.EntriesClose) {
			s.Matters = append(s.Matters, Matter{Event: e.id(), Since: e.Settings.EntriesClose, Text: w.closedText(e)})
		}
	}
	for _, g := range w.load(heldIndex.List(w.tx, "")) {
		s.Matters = append(s.Matters, Matter{g.Event, g.ID, g.Hold.Since, g.Hold.Text})
	}
	for _, g := range w.load(bouncedIndex.List(w.tx, "")) {
		if g.playing() && g.Clock.Bounce.active() && g.Hold == nil {
			p := w.player(g.Players[g.toMove()])
			s.Matters = append(s.Matters, Matter{g.Event, g.ID, g.Clock.Begun, fmt.Sprintf("%s: the prompt bounced from %s. Check the address of %s.", w.describe(g), p.Email, p.Name)})
		}
	}
	for _, n := range letterTable.Under(w.tx, "") {
		if n.Printed.IsZero() {
			s.Letters++
		}
	}
	var oldest time.Time
	for _, n := range outboxTable.Under(w.tx, "") {
		if n.ID == carrier {
			continue
		}
		if s.Unsent++; n.Failed {
			s.Failed++
		} else {
			oldest = clock.Soonest(oldest, n.Queued)
		}
	}
	s.Problems = w.problems(s, oldest)
	return s
}

func (w *work) problems(s Status, oldestUnsent time.Time) []string {
	problems, d := []string{}, w.desk
	for _, duty := range slices.Sorted(maps.Keys(d.Troubles)) {
		problems = append(problems, w.troubleText(duty, d.Troubles[duty]))
	}
	if _, failing := d.Troubles[Reading]; !failing && s.Playing > 0 && !d.LastPoll.IsZero() && w.now.Sub(d.LastPoll) > 2*d.Tolerance {
		problems = append(problems, fmt.Sprintf("The mailbox has not been read for %s. See that `chesspost run` is running, and read its log. The players get that time back.", span.Words(w.now.Sub(d.LastPoll))))
	}
	if d.Probe.missing(w.now) {
		problems = append(problems, w.deafText())
	}
	if s.Failed > 0 {
		problems = append(problems, fmt.Sprintf("The server has refused %s for good. `chesspost outbox` says why, and can retry or drop them.", english.Count(s.Failed, "mail")))
	}
	if !oldestUnsent.IsZero() && w.now.Sub(oldestUnsent) > troubleGrace {
		problems = append(problems, fmt.Sprintf("Mail has been waiting to be sent for %s. `chesspost outbox` lists it.", span.Words(w.now.Sub(oldestUnsent))))
	}
	return problems
}
