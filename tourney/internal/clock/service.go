package clock

import (
	"cmp"
	"time"
)

// Service is what is stored of when we were reading and sending mail, and of the mail server's clock.
type Service struct {
	Created time.Time `json:"created"`
	// Awake is the last moment up to which outages have been recorded.
	Awake    time.Time `json:"awake,omitzero"`
	LastPoll time.Time `json:"last_poll,omitzero"`
	LastSent time.Time `json:"last_sent,omitzero"`
	// Rewound is when the system clock was last found to have jumped back.
	Rewound time.Time `json:"rewound,omitzero"`
	// Tolerance is the longest time between polls that was last said to be normal.
	Tolerance time.Duration `json:"tolerance,omitempty"`
	// Receiving is the last moment at which the mailbox is known to have received.
	Receiving time.Time `json:"receiving,omitzero"`
	// Stamped is the latest time that the mail server has put on a mail, by its own clock.
	Stamped time.Time `json:"stamped,omitzero"`
	// ServerAhead is how far that clock may be ahead of ours, once it has been seen to be.
	ServerAhead time.Duration `json:"server_ahead,omitempty"`
}

// Rewind reports whether the system clock has jumped back. If so, it moves what lies in the future to now.
func (s *Service) Rewind(now time.Time) bool {
	s.Awake = cmp.Or(s.Awake, s.Created)
	if !now.Before(s.Awake.Add(-Precision)) && !now.Before(s.LastSent.Add(-s.Tolerance)) {
		return false
	}
	for _, t := range []*time.Time{&s.Created, &s.Awake, &s.LastPoll, &s.LastSent, &s.Receiving} {
		*t = Earlier(*t, now)
	}
	s.Rewound = now
	return true
}

// Polled records the start of a poll, and returns the time since the last if it was an outage.
// A forward jump of the system clock looks like one, and so costs nobody any time.
func (s *Service) Polled(began time.Time, interrupted bool) (gap Stop, outage bool) {
	gap = Stop{From: cmp.Or(s.Awake, s.Created), To: began}
	if !gap.To.After(gap.From) {
		return Stop{}, false
	}
	s.Awake = began
	return gap, interrupted || gap.To.Sub(gap.From) > s.Tolerance
}

// CompareClocks learns how far the server's clock is ahead of ours, from its stamp on a mail that came
// between the last poll and now. A server that is ahead costs players time, so the estimate errs high.
func (s *Service) CompareClocks(stamp, now time.Time) {
	s.Stamped = Later(s.Stamped, stamp.UTC())
	least, most := stamp.Sub(now), max(stamp.Sub(Later(s.LastPoll, s.Created)), 0)
	// A lead within the stamps' precision is no lead, but an estimate that is known to be too low is corrected.
	if s.ServerAhead > most || s.ServerAhead < least && least > Precision {
		s.ServerAhead = most
	}
}

// ServerBehind is how far the server's clock is behind ours, which a probe shows.
func (s *Service) ServerBehind() time.Duration { return max(s.Receiving.Sub(s.Stamped), 0) }
