package tourney

import (
	"strings"
	"time"

	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// circular is a question put to members, which they may answer until it closes: a ballot, or problems to solve.
// What it asks, and the answers, are in the tables of its kind.
type circular struct {
	Ref circularRef `json:"ref"`
	// Title is in the subject of the mail that asks.
	Title string `json:"title"`
	// Event, if set, limits it to that event's players.
	Event   EventID   `json:"event,omitempty"`
	Created time.Time `json:"created"`
	Closes  time.Time `json:"closes"`
	// Closed is set once the mail that came before Closes has been read, and its kind has been told.
	Closed bool `json:"closed,omitempty"`
}

// circularRef names a circular. Its kind is the topic of the notice that asks.
type circularRef struct {
	Kind Topic      `json:"kind"`
	ID   circularID `json:"id"`
}

type circularID string

func (r circularRef) key() store.Key {
	return store.Text(r.Kind) + store.Text(strings.ToLower(string(r.ID)))
}

// late reports whether an answer that arrived at some moment missed the close.
func (c *circular) late(arrived time.Time) bool { return arrived.After(c.Closes) }

func (c *circular) timer() timer { return timer{At: c.Closes, Circular: c.Ref} }

// circularCopy says that a member has been sent a circular, or a mail about it.
type circularCopy struct {
	Circular circularRef `json:"circular"`
	Player   PlayerID    `json:"player"`
}

func (t *recordTx) findCircular(r circularRef) *circular { return circularTable.Get(t.tx, r.key()) }

// circular ends the transaction if there is no such record.
func (t *recordTx) circular(r circularRef) *circular {
	c := t.findCircular(r)
	if c == nil {
		var known []string
		for _, other := range t.circulars(r.Kind) {
			known = append(known, string(other.Ref.ID))
		}
		notFound(circularKinds[r.Kind].noun(), string(r.ID), known)
	}
	return c
}

func (t *recordTx) circulars(kind Topic) []circular {
	return circularTable.List(t.tx, store.Text(kind))
}

// saveCircular also sets, moves or ends its timer.
func (t *recordTx) saveCircular(c *circular) {
	if old := t.findCircular(c.Ref); old != nil {
		timerIndex.Delete(t.tx, old.timer().key())
		closeIndex.Delete(t.tx, store.Moment(old.Closes)+old.Ref.key())
	}
	closeIndex.Put(t.tx, store.Moment(c.Closes)+c.Ref.key(), c.Ref)
	if !c.Closed {
		timerIndex.Put(t.tx, c.timer().key(), c.timer())
	}
	circularTable.Put(t.tx, c.Ref.key(), *c)
}

// circularTag returns a member's token for a circular.
func (t *recordTx) circularTag(r circularRef, p PlayerID) token.Tag {
	return t.state.Secret.CircularTag(string(r.key()), string(p))
}
