package clock

import "time"

const (
	day = 24 * time.Hour
	// Precision is that of a mail server's time of arrival.
	Precision = time.Second
)

// Turn is the stored clock of the turn being waited for. It holds no deadline: see [Turn.Timing].
type Turn struct {
	Begun time.Time `json:"begun"`
	// Prompted is when the server accepted the prompt, or the letter was printed.
	Prompted  time.Time     `json:"prompted,omitzero"`
	Allowance time.Duration `json:"allowance"`
	Extra     time.Duration `json:"extra,omitempty"`
	Stops     Stops         `json:"stops,omitempty"`
	// Least is set under a [Bank], and ByBank if that has made the allowance less than the usual one.
	Least  time.Duration `json:"least,omitempty"`
	ByBank bool          `json:"by_bank,omitempty"`
	// Warned is the time before the deadline of the last reminder queued.
	Warned    time.Duration `json:"warned,omitempty"`
	Reminders []time.Time   `json:"reminders,omitempty"`
	OnReserve bool          `json:"on_reserve,omitempty"`
	// GraceFrom is when the turn's first refusal or request to confirm was sent.
	GraceFrom time.Time `json:"grace_from,omitzero"`
	// Late is set if that refusal answers a mail which came after time had run out, and so earns no grace.
	Late bool `json:"late,omitempty"`
	// Claimable is set once the opponent has been told that they may claim.
	Claimable bool      `json:"claimable,omitempty"`
	Claimed   time.Time `json:"claimed,omitzero"`
}

// Grace is the least time that a player has left after the turn's first refusal.
func (c Turn) Grace() time.Duration { return max(c.Allowance/7, c.Least) }

// Timing is a turn's clock as it works out. It is never stored, so an outage or a leave changes no game.
type Timing struct {
	prompted time.Time
	stops    Stops
	// Allowed is the time that may be counted before the reserve is drawn on, and Total that before expiry.
	Allowed, Total time.Duration
	// Deadline and Expires are zero if the clock has not started, or stands still without end.
	Deadline, Expires time.Time
	// AwaitsGrace is for the caller to set, while the refusal that will give more time is still to be sent.
	AwaitsGrace bool
}

// Unstarted returns the timing of a turn whose clock does not run, as for a player on paper.
func (c Turn) Unstarted(reserve time.Duration) Timing {
	return Timing{prompted: c.Prompted, Allowed: c.Allowance + c.Extra, Total: c.Allowance + c.Extra + reserve}
}

// Timing works out the deadline of a prompted turn, from what is left of the reserve and all the stops.
func (c Turn) Timing(reserve time.Duration, stops Stops) Timing {
	t := c.Unstarted(reserve)
	t.stops = stops
	if !c.GraceFrom.IsZero() && !c.Late {
		used := t.Used(c.GraceFrom)
		// A refusal that comes while the reserve is being spent does not refill it.
		if used <= t.Allowed || reserve == 0 {
			t.Allowed = max(t.Allowed, used+c.Grace())
		}
		t.Total = max(t.Allowed+reserve, used+c.Grace())
	}
	t.Deadline, t.Expires = stops.After(c.Prompted, t.Allowed), stops.After(c.Prompted, t.Total)
	return t
}

// Used is how much the clock had counted at a moment.
func (t Timing) Used(at time.Time) time.Duration {
	if t.prompted.IsZero() {
		return 0
	}
	return t.stops.Counted(t.prompted, at)
}

// ExpiredAt reports whether the player's time had run out at a moment.
func (t Timing) ExpiredAt(at time.Time) bool {
	return !t.Expires.IsZero() && at.After(t.Expires) && !t.AwaitsGrace
}

// StoppedAt returns the stop that holds the clock at a moment, unless time has run out by then.
func (t Timing) StoppedAt(at time.Time) (Stop, bool) {
	if !t.Expires.IsZero() && at.After(t.Expires) {
		return Stop{}, false
	}
	return t.stops.At(at)
}

// ClaimStands reports whether the opponent has claimed, and did so after time had run out.
func (c Turn) ClaimStands(t Timing) bool {
	return !c.Claimed.IsZero() && t.ExpiredAt(c.Claimed.Add(Precision))
}

// Unclaimed reports whether the opponent may claim, and has not.
func (c Turn) Unclaimed() bool { return c.Claimable && c.Claimed.IsZero() }

// ClaimWithin is how long a game may stay unclaimed, so that two silent players cannot stall an event.
func (c Turn) ClaimWithin() time.Duration { return max(c.Allowance, day) }

// ResendEvery is how often a prompt that bounces is sent again: daily, or sooner with a short allowance.
func (c Turn) ResendEvery() time.Duration { return max(min(day, c.Allowance/7), time.Second) }

func (c Turn) owesReminder(before time.Duration) bool {
	return before < c.Allowance && (c.Warned == 0 || before < c.Warned)
}

// remindBefore fits an event's reminders to the turn, so that one which a bank has cut short still has some.
func (c Turn) remindBefore(usual []time.Duration) []time.Duration {
	if !c.ByBank {
		return usual
	}
	fitted := make([]time.Duration, len(usual))
	for i, before := range usual {
		fitted[i] = min(before, c.Allowance/2)
	}
	return fitted
}

// NextLook returns when a reminder, the deadline or the end of a stop is next due, or zero.
func (c Turn) NextLook(t Timing, now time.Time, remindBefore []time.Duration) time.Time {
	if c.Unclaimed() {
		return t.stops.After(c.Prompted, t.Total+c.ClaimWithin())
	}
	if stop, stopped := t.StoppedAt(now); stopped || t.Expires.IsZero() {
		return stop.To
	}
	next := t.Deadline
	if c.OnReserve || t.ExpiredAt(now) {
		next = t.Expires
	}
	for _, before := range c.remindBefore(remindBefore) {
		if c.owesReminder(before) && now.Before(t.Deadline) {
			next = Earlier(next, t.Deadline.Add(-before))
		}
	}
	return next
}

// Remind reports whether a reminder is due, and records it as given. Several that are due count as one.
// The last is given at the deadline, to a player who has a reserve, and sets OnReserve.
func (c *Turn) Remind(t Timing, now time.Time, remindBefore []time.Duration) (due bool) {
	if !now.Before(t.Deadline) {
		due = !c.OnReserve && t.Total > t.Allowed
		c.OnReserve = c.OnReserve || due
		return due
	}
	for _, before := range c.remindBefore(remindBefore) {
		if c.owesReminder(before) && !now.Before(t.Deadline.Add(-before)) {
			c.Warned, due = before, true
		}
	}
	return due
}

// Allow sets the time that the turn may take before the reserve, and starts its reminders and claims afresh.
func (c *Turn) Allow(total time.Duration) {
	c.Extra = total - c.Allowance
	c.Warned, c.OnReserve, c.Claimable, c.Claimed = 0, false, false, time.Time{}
}
