// Package clock works out deadlines, and finds the outages that are given back to the players.
// It counts time around the spans in which a clock stands still. Time that several cover is left out once.
package clock

import (
	"slices"
	"time"
)

// Stop is a span in which a clock stands still.
type Stop struct {
	From time.Time `json:"from"`
	// To is zero while the stop has no end.
	To time.Time `json:"to,omitzero"`
}

// Stops are all the spans that concern one clock, in any order.
type Stops []Stop

// never stands for the end of a stop that has none.
var never = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// merged returns the stops in order, with overlapping and touching ones joined.
func (stops Stops) merged() Stops {
	sorted := slices.SortedFunc(slices.Values(stops), func(a, b Stop) int { return a.From.Compare(b.From) })
	var out Stops
	for _, stop := range sorted {
		if stop.To.IsZero() {
			stop.To = never
		}
		switch last := len(out) - 1; {
		case !stop.To.After(stop.From):
		case last >= 0 && !stop.From.After(out[last].To):
			out[last].To = Later(out[last].To, stop.To)
		default:
			out = append(out, stop)
		}
	}
	return out
}

// After returns when a clock that starts at start has counted d.
// It is zero if a stop without end comes first.
func (stops Stops) After(start time.Time, d time.Duration) time.Time {
	at := start
	for _, stop := range stops.merged() {
		if !stop.To.After(at) {
			continue
		}
		running := max(stop.From.Sub(at), 0)
		if running >= d {
			break
		}
		if stop.To.Equal(never) {
			return time.Time{}
		}
		d -= running
		at = stop.To
	}
	return at.Add(d)
}

// Counted returns how much a clock counts between two moments.
func (stops Stops) Counted(from, to time.Time) time.Duration {
	counted := max(to.Sub(from), 0)
	for _, stop := range stops.merged() {
		counted -= max(Earlier(stop.To, to).Sub(Later(stop.From, from)), 0)
	}
	return counted
}

// At returns the joined stop that covers a moment, if one does.
func (stops Stops) At(t time.Time) (Stop, bool) {
	for _, stop := range stops.merged() {
		if !t.Before(stop.From) && t.Before(stop.To) {
			if stop.To.Equal(never) {
				stop.To = time.Time{}
			}
			return stop, true
		}
	}
	return Stop{}, false
}

// Open reports whether the last stop has no end yet.
func (stops Stops) Open() bool { return len(stops) > 0 && stops[len(stops)-1].To.IsZero() }

// Set begins a stop or ends the open one, unless the clock is already as wanted.
func (stops *Stops) Set(stopped bool, at time.Time) {
	switch open := stops.Open(); {
	case stopped && !open:
		*stops = append(*stops, Stop{From: at})
	case !stopped && open:
		(*stops)[len(*stops)-1].To = at
	}
}

// Rewind brings what lies in the future back to now, after the system clock has jumped back.
func (stops Stops) Rewind(now time.Time) {
	for i, stop := range stops {
		stops[i] = Stop{From: Earlier(stop.From, now), To: Earlier(stop.To, now)}
	}
}

// Later returns the later of two moments.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Earlier returns the earlier of two moments.
func Earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// Soonest returns the earliest moment that is not zero, or zero.
func Soonest(moments ...time.Time) time.Time {
	var soonest time.Time
	for _, t := range moments {
		if !t.IsZero() && (soonest.IsZero() || t.Before(soonest)) {
			soonest = t
		}
	}
	return soonest
}
