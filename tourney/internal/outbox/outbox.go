// Package outbox queues mail, paces it and retries it. It knows nothing of what a mail says.
package outbox

import (
	"cmp"
	"math"
	"time"

	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

const (
	day          = 24 * time.Hour
	firstRetry   = 2 * time.Second
	longestRetry = time.Hour
	// A deferred mail is tried for as long as mail servers themselves keep trying, and at least this often.
	retryFor      = 5 * day
	leastAttempts = 20
	// mostReturns is enough, with the waits of [State.Returned], to outlast a daily limit.
	mostReturns = 4
)

// State is how far the sending of a mail has come. A [Mail] embeds it.
type State struct {
	Queued   time.Time `json:"queued"`
	Attempts int       `json:"attempts,omitempty"`
	NextTry  time.Time `json:"next_try,omitzero"`
	// Failed is set if it will not be tried again unless the director asks.
	Failed bool   `json:"failed,omitempty"`
	Error  string `json:"error,omitempty"`
	// Returns counts the times that it was accepted, and then came back in a report.
	Returns int `json:"returns,omitempty"`
	// Reported is set once the director has been told that it is being refused.
	Reported bool `json:"reported,omitempty"`
}

func (s State) state() State { return s }

// Refused records a failed attempt. A temporary refusal is retried after a wait that doubles, but not for ever.
func (s *State) Refused(now time.Time, temporary bool, why string) {
	failed := !temporary || now.Sub(s.Queued) >= retryFor && s.Attempts >= leastAttempts
	if s.Postponed(now, why); failed {
		s.Failed, s.NextTry = true, time.Time{}
	}
}

// Postponed records a failed attempt after which the mail is tried again, however long it has waited.
func (s *State) Postponed(now time.Time, why string) {
	s.NextTry = now.Add(min(firstRetry<<min(s.Attempts, 20), longestRetry))
	s.Attempts, s.Error, s.Failed = s.Attempts+1, why, false
}

// WaitAtLeast puts the next try off for as long as a server has asked, within reason.
func (s *State) WaitAtLeast(now time.Time, wait time.Duration) {
	if !s.Failed {
		s.NextTry = clock.Later(s.NextTry, now.Add(min(wait, longestRetry)))
	}
}

// Throttled records an attempt that failed for the account's sake. The mail loses none of its own tries.
func (s *State) Throttled(why string) { s.Attempts, s.Error = max(s.Attempts, 1), why }

// Returned records that an accepted mail has come back, and reports whether it should go again.
// The wait begins with firstWait and grows tenfold, since each bounce harms the account's name.
func (s *State) Returned(now time.Time, firstWait time.Duration, why string) (again bool) {
	wait := firstWait
	for range s.Returns {
		wait = min(10*wait, 2*day)
	}
	*s = State{Queued: now, Attempts: 1, NextTry: now.Add(wait), Error: why, Returns: s.Returns + 1}
	return s.Returns <= mostReturns
}

// waits reports whether the next try is still to come. One too far off was set before the clock jumped back.
func (s State) waits(now time.Time) bool {
	return s.NextTry.After(now) && (s.NextTry.Sub(now) <= longestRetry || s.Returns > 0 && !now.Before(s.Queued))
}

// Ready reports whether the mail may be tried now.
func (s State) Ready(now time.Time) bool { return !s.Failed && !s.waits(now) }

// Retry makes the mail due at once, as if it had never been tried.
func (s *State) Retry() { s.Attempts, s.NextTry, s.Failed = 0, time.Time{}, false }

// Mail is a record that embeds [State].
type Mail interface{ state() State }

// Queue is the tables of an outbox.
type Queue[ID ~uint64, M Mail] struct {
	// Mails holds each mail under its id.
	Mails store.Table[M]
	// Urgent lists the mails that go first under a daily cap.
	Urgent store.Table[ID]
	// Sent counts the mails that were sent in each minute, and SentOptional the optional ones among them.
	Sent, SentOptional store.Table[int]
}

// Rank says when a mail goes. A mail must be removed before it is put with another rank.
type Rank int

// The ranks.
const (
	Ordinary Rank = iota
	Urgent        // first, under a daily cap
	Optional      // last, and within half of what the others leave of a daily cap
	Carried       // never by itself, but as a part of another
)

// These sort the keys of optional mails after the usual ones, and those of carried mails last.
const (
	optionalPrefix store.Key = "\xff"
	carriedPrefix  store.Key = "\xff\xff"
)

var prefixes = []store.Key{"", optionalPrefix, carriedPrefix}

func (r Rank) prefix() store.Key {
	switch r {
	case Optional:
		return optionalPrefix
	case Carried:
		return carriedPrefix
	default:
		return ""
	}
}

// NextID returns an id for a new mail.
func (q Queue[ID, M]) NextID(tx *store.Tx) ID { return ID(q.Mails.Next(tx)) }

// Get returns a waiting mail, or nil.
func (q Queue[ID, M]) Get(tx *store.Tx, id ID) *M {
	for _, prefix := range prefixes {
		if mail := q.Mails.Get(tx, prefix+store.Number(id)); mail != nil {
			return mail
		}
	}
	return nil
}

// GetCarried is Get for a mail of the rank [Carried].
func (q Queue[ID, M]) GetCarried(tx *store.Tx, id ID) *M {
	return q.Mails.Get(tx, carriedPrefix+store.Number(id))
}

// Put stores a mail, new or changed.
func (q Queue[ID, M]) Put(tx *store.Tx, id ID, mail M, rank Rank) {
	key := rank.prefix() + store.Number(id)
	if q.Mails.Put(tx, key, mail); rank == Urgent {
		q.Urgent.Put(tx, key, id)
	}
}

// Remove takes a mail out, if it still waits.
func (q Queue[ID, M]) Remove(tx *store.Tx, id ID) {
	for _, prefix := range prefixes {
		q.Mails.Delete(tx, prefix+store.Number(id))
	}
	q.Urgent.Delete(tx, store.Number(id))
}

// Due returns at most so many mails to send now, by rank and then oldest first, and when more will be due, or zero.
// With a dailyCap, it keeps the last 24 hours within that many mails.
func (q Queue[ID, M]) Due(tx *store.Tx, now time.Time, most, dailyCap int) (due []M, next time.Time) {
	taken := map[store.Key]bool{}
	take := func(key store.Key, mail *M) {
		switch s := (*mail).state(); {
		case s.Failed || taken[key]:
		case s.waits(now):
			next = clock.Soonest(next, s.NextTry)
		default:
			taken[key], due = true, append(due, *mail)
		}
	}
	room := math.MaxInt // for optional mail, each of which counts twice
	if dailyCap > 0 {
		room = dailyCap - countDayBefore(tx, q.Sent, now)
		if most = min(most, room); most <= 0 {
			return nil, now.Add(time.Minute)
		}
		room -= countDayBefore(tx, q.SentOptional, now)
		for key := range q.Urgent.Under(tx, "") {
			if len(due) == most {
				break
			}
			take(key, q.Mails.Get(tx, key))
		}
	}
	for key, mail := range q.Mails.Under(tx, "") {
		if len(due) == most || key >= carriedPrefix {
			break
		}
		before := len(due)
		if key >= optionalPrefix && before >= room {
			return due, clock.Soonest(next, now.Add(time.Minute))
		}
		if take(key, mail); key >= optionalPrefix {
			room -= len(due) - before
		}
	}
	return due, next
}

// CountSent counts one mail towards the daily cap.
func (q Queue[ID, M]) CountSent(tx *store.Tx, at time.Time, optional bool) {
	if countOne(tx, q.Sent, at); optional {
		countOne(tx, q.SentOptional, at)
	}
}

func countOne(tx *store.Tx, counts store.Table[int], at time.Time) {
	minute := store.Moment(at.Truncate(time.Minute))
	counts.Put(tx, minute, 1+*cmp.Or(counts.Get(tx, minute), new(int)))
}

func countDayBefore(tx *store.Tx, counts store.Table[int], now time.Time) (sent int) {
	for key, count := range counts.From(tx, store.Moment(now.Add(-day-time.Minute))) {
		if key > store.Moment(now) {
			break
		}
		sent += *count
	}
	return sent
}

// CappedUntil returns when a daily cap will let another mail go, or zero if it does now.
func (q Queue[ID, M]) CappedUntil(tx *store.Tx, now time.Time, dailyCap int) (until time.Time) {
	sent := countDayBefore(tx, q.Sent, now)
	for key, count := range q.Sent.From(tx, store.Moment(now.Add(-day-time.Minute))) {
		if sent < dailyCap {
			break
		}
		sent, until = sent-*count, time.UnixMicro(int64(key.Number())).UTC().Add(day+2*time.Minute)
	}
	return until
}

// Prune forgets the counts that no cap needs any more.
func (q Queue[ID, M]) Prune(tx *store.Tx, now time.Time) {
	q.Sent.DeleteBefore(tx, store.Moment(now.Add(-2*day)))
	q.SentOptional.DeleteBefore(tx, store.Moment(now.Add(-2*day)))
}
