package tourney

import (
	"errors"
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// Bookmarks say where reading the mailbox should go on.
type Bookmarks struct {
	Cursors []Cursor
	// Since is when the office began: no earlier mail can concern it.
	Since time.Time
}

// Bookmarks returns the stored cursors.
func (o *Office) Bookmarks(now time.Time) (Bookmarks, error) {
	return view(o, now, func(w *work) Bookmarks {
		return Bookmarks{Cursors: cursorTable.List(w.tx, ""), Since: clock.Earlier(w.desk.Created, w.now)}
	})
}

// Receive handles a batch of mail. A mail that it has seen before changes nothing, and one
// that it cannot handle goes to the director. After an error the same batch may be given again.
func (o *Office) Receive(now time.Time, batch Batch) error {
	err := o.receive(now, batch, (*work).consider)
	if _, disk := errors.AsType[*store.CommitError](err); err == nil || disk {
		return err
	}
	if len(batch.Mails) <= 1 {
		return o.receive(now, batch, func(w *work, m Mail) { w.giveUpOn(m, err) })
	}
	// One of the mails is at fault, and must not hold up the others.
	for _, m := range batch.Mails {
		if err := o.Receive(now, Batch{Poll: batch.Poll, Mails: []Mail{m}, Searched: batch.Searched}); err != nil {
			return err
		}
	}
	return o.Receive(now, Batch{Poll: batch.Poll, Cursors: batch.Cursors})
}

func (o *Office) receive(now time.Time, batch Batch, handle func(*work, Mail)) error {
	return o.update(now, func(w *work) {
		w.account(batch.Poll)
		for _, m := range batch.Mails {
			key := store.Key(m.Fingerprint[:])
			if seenTable.Has(w.tx, key) {
				continue
			}
			seenTable.Put(w.tx, key, m.Arrived.Unix())
			if !batch.Searched {
				w.compareClocks(m.Arrived)
			}
			m.From, m.Arrived = tidyAddress(m.From), clock.Earlier(m.Arrived.UTC().Add(-w.desk.ServerAhead), w.now)
			if !batch.Searched {
				w.noteArrival(m)
			}
			handle(w, m)
		}
		for _, cursor := range batch.Cursors {
			cursorTable.Put(w.tx, store.Text(cursor.Folder), cursor)
		}
	})
}

// consider handles one new mail.
func (w *work) consider(m Mail) {
	switch {
	case m.Bounce != nil:
		w.considerBounce(m)
		return
	case m.From == w.options.Address:
		return
	}
	v := w.identify(m)
	switch {
	case m.Robot != "":
		if v.game != nil {
			w.journalf(v.game, JournalReceived, "A mail from %s was not read, being automatic: %s.", english.Clip(m.From, longestName), m.Robot)
		}
	case m.Old && v.proof == unproven:
	case v.proof == ahead:
		w.keepEarly(v)
	default:
		w.attend(v)
		if v.game != nil {
			w.retryEarly(v.game.ID)
		}
	}
}

// mostAlertsAboutMail limits, for each day, the alerts about mail that cannot be read or delivered.
const mostAlertsAboutMail = 10

// giveUpOn passes a mail that could not be handled to the director, and stops its game from being lost on time.
func (w *work) giveUpOn(m Mail, cause error) {
	text := fmt.Sprintf("chesspost could not handle a mail from %s that arrived on %s with the subject %q (%v). It is still in the mailbox: please read it, and enter any move with `chesspost game move`.",
		english.Clip(english.OneLine(m.From), longestName), w.when(m.Arrived), english.Clip(english.OneLine(m.Subject), longestName), cause)
	var g *game
	// The fault may lie in the game's own record.
	_ = store.Try(func() error {
		if v := w.identify(m); v.game != nil && v.game.playing() && v.game.Hold == nil && v.side == v.game.toMove() {
			w.hold(v.game, holdUnhandled, text)
			g = v.game
		}
		return nil
	})
	if g != nil || w.allow("unhandled", w.now, mostAlertsAboutMail, day) {
		w.alert(g, notice{Title: "A mail could not be handled", Text: []string{text}})
	}
}
