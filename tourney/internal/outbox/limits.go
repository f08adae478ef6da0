package outbox

import (
	"slices"
	"time"

	"chesspost/tourney/internal/store"
)

// LongestWindow is the longest time over which [Limits] can count.
const LongestWindow = 7 * day

// Limits holds the recent uses of things that may happen only so often, such as answers to one address.
type Limits struct{ store.Table[[]time.Time] }

// Allow reports whether something may happen at a moment, given at most so many uses in a window.
// If it may, the use is counted.
func (l Limits) Allow(tx *store.Tx, what string, at time.Time, most int, window time.Duration) bool {
	var recent []time.Time
	if stored := l.Get(tx, store.Text(what)); stored != nil {
		recent = slices.DeleteFunc(*stored, func(t time.Time) bool { return at.Sub(t).Abs() >= window })
	}
	if len(recent) >= most {
		return false
	}
	l.Put(tx, store.Text(what), append(recent, at.Truncate(time.Second)))
	return true
}

// Prune forgets what has not been used lately.
func (l Limits) Prune(tx *store.Tx, now time.Time) {
	l.DeleteIf(tx, func(uses *[]time.Time) bool { return now.Sub((*uses)[len(*uses)-1]) > LongestWindow })
}
