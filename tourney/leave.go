package tourney

import (
	"fmt"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/tourney/internal/clock"
)

func (r GrantLeave) apply(w *work) error {
	if err := r.check(w, w.now); err != nil {
		return err
	}
	r.carryOut(w, w.now)
	return nil
}

func (r GrantLeave) span(w *work) (Leave, error) {
	zone := w.zoneOf(w.player(r.Player))
	first, errFirst := r.From.Start(zone)
	last, errLast := r.To.Start(zone)
	switch {
	case errFirst != nil || errLast != nil:
		return Leave{}, refusef("Leave needs its first and last days, such as 2027-08-01 and 2027-08-14.")
	case last.Before(first):
		return Leave{}, refusef("The last day of the leave, %s, is before the first, %s.", r.To, r.From)
	case last.Sub(first) > longestTime:
		return Leave{}, refusef("That leave is longer than ten years.")
	}
	return Leave{first.UTC(), last.AddDate(0, 0, 1).UTC()}, nil
}

// check judges the leave as of when it was asked for, however late the mail was read.
func (r GrantLeave) check(w *work, asked time.Time) error {
	p := w.player(r.Player)
	leave, err := r.span(w)
	if err != nil || r.Exceptional {
		return err
	}
	zone := w.zoneOf(p)
	if r.From < DateOf(asked.In(zone)) {
		return refusef("Leave cannot begin in the past, and %s has gone by. Only the director can grant leave for days that are over.", calendarDay(leave.From, zone))
	}
	allowed, entered := w.leaveAllowed(p)
	if !entered {
		return refusef("%s is in no event that has yet to end, so needs no leave.", p.Name)
	}
	for year := leave.From.In(zone).Year(); year <= leave.To.Add(-time.Second).In(zone).Year(); year++ {
		taken, total := leaveDays(p.Leave, year, zone), leaveDays(append(slices.Clone(p.Leave), leave), year, zone)
		if total > allowed {
			return refusef("That would make %s of leave in %d, and the limit is %d, of which %s has %d left. Only the director can grant more.",
				english.Count(total, "day"), year, allowed, p.Name, max(allowed-taken, 0))
		}
	}
	return nil
}

// leaveAllowed returns the smallest yearly allowance, in days, of a player's events that have not ended.
func (w *work) leaveAllowed(p *Player) (days int, entered bool) {
	for _, id := range p.Events {
		if e := w.event(id); e.Phase != Ended && !w.findEntry(id, p.ID).Withdrawn {
			if allowed := int(e.Settings.Leave / day); !entered || allowed < days {
				days, entered = allowed, true
			}
		}
	}
	return days, entered
}

// leaveDays counts the days of one year that any leave touches.
func leaveDays(leaves []Leave, year int, zone *time.Location) int {
	days := 0
	for start := time.Date(year, 1, 1, 0, 0, 0, 0, zone); start.Year() == year; start = start.AddDate(0, 0, 1) {
		end := start.AddDate(0, 0, 1)
		if slices.ContainsFunc(leaves, func(l Leave) bool { return l.From.Before(end) && l.To.After(start) }) {
			days++
		}
	}
	return days
}

func (r GrantLeave) describe(w *work) string {
	p := w.player(r.Player)
	leave, _ := r.span(w) // checked before
	return fmt.Sprintf("%s is on leave from %s to %s", p.Name, calendarDay(leave.From, w.zoneOf(p)), calendarDay(leave.To.Add(-time.Second), w.zoneOf(p)))
}

func (r GrantLeave) carryOut(w *work, asked time.Time) {
	p := w.player(r.Player)
	leave, _ := r.span(w) // checked before
	// Leave from today begins when it was asked for, so that it cannot rescue a turn whose time has already run out.
	if !r.Exceptional {
		leave.From = clock.Later(leave.From, asked)
	}
	p.Leave = append(p.Leave, leave)
	w.announceLeave(p, english.Sentence(r.describe(w))+" Their clocks stand still on those days, though they may still move.")
}

func (r CancelLeave) apply(w *work) error {
	p := w.player(r.Player)
	if !slices.ContainsFunc(p.Leave, func(l Leave) bool { return l.To.After(w.now) }) {
		return refusef("%s has no leave now or to come.", p.Name)
	}
	p.Leave = slices.DeleteFunc(p.Leave, func(l Leave) bool { return l.From.After(w.now) })
	for i := range p.Leave {
		p.Leave[i].To = clock.Earlier(p.Leave[i].To, w.now)
	}
	w.announceLeave(p, "The leave of "+p.Name+" is cancelled, and their clocks run as usual.")
	for _, g := range w.runningFor(p.ID) {
		if g.Players[g.toMove()] == p.ID && !w.frozen(g) {
			w.prompt(g) // with the earlier deadline
		}
	}
	return nil
}

// announceLeave stores a change of leave, and tells the player and each opponent once.
func (w *work) announceLeave(p *Player, text string) {
	w.savePlayer(p)
	w.sayf("%s", text)
	readers := []PlayerID{p.ID}
	for _, g := range w.runningFor(p.ID) {
		w.journalf(g, JournalClock, "%s", text)
		w.changed(g)
		side, _ := g.sideOf(p.ID)
		if opponent := g.Players[side.Other()]; !slices.Contains(readers, opponent) {
			readers = append(readers, opponent)
		}
	}
	for _, reader := range readers {
		n := note("Leave for "+p.Name, text)
		n.Player = reader
		w.queue(n)
	}
}
