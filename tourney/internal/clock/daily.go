package clock

import "time"

// dailyHour is when a day's mail goes, in its reader's time zone.
const dailyHour = 7

// Rounds are the moments at which gathered mail goes: each morning, and at every Period after it on that day.
type Rounds struct {
	Zone   *time.Location
	Period time.Duration
}

// RoundsFor returns one round a day, or as many as it takes so that no mail waits over a seventh of an allowance.
func RoundsFor(zone *time.Location, allowance time.Duration) Rounds {
	longest := max(allowance/7, Precision)
	return Rounds{zone, day / ((day + longest - 1) / longest)}
}

// Around returns the last round up to a moment, and the first after it.
func (r Rounds) Around(at time.Time) (last, next time.Time) {
	year, month, date := at.In(r.Zone).Date()
	morning := func(days int) time.Time { return time.Date(year, month, date+days, dailyHour, 0, 0, 0, r.Zone).UTC() }
	if last, next = morning(0), morning(1); at.Before(last) {
		last, next = morning(-1), last
	}
	if r.Period >= day { // a day on which the clocks change has one round too
		return last, next
	}
	last = last.Add(at.Sub(last).Truncate(r.Period))
	return last, Earlier(next, last.Add(r.Period))
}

// Reminders brings each of a turn's reminders forward to the round before it, if its clock had started by then.
func (r Rounds) Reminders(t Timing, remindBefore []time.Duration) (moved []time.Duration) {
	for _, before := range remindBefore {
		if round, _ := r.Around(t.Deadline.Add(-before)); round.After(t.prompted) {
			before = t.Deadline.Sub(round)
		}
		moved = append(moved, before)
	}
	return moved
}
