package tourney

import (
	"errors"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// Bookmarks say where reading the mailbox should go on.
type Bookmarks struct {
	Cursors []Cursor
	// Since is when the office began: no earlier mail can concern it.
	Since time.Time
	// Unread is what has been set aside, to be tried again.
	Unread []Unread
}

// Bookmarks returns the stored cursors.
func (o *Office) Bookmarks(now time.Time) (Bookmarks, error) {
	return query(o, now, func(t *officeTx) Bookmarks {
		marks := Bookmarks{Since: clock.Earlier(t.state.Created, t.now)}
		if !t.moved() {
			marks.Cursors, marks.Unread = cursorTable.List(t.tx, ""), t.state.Unread
		}
		return marks
	})
}

// Receive handles a batch of mail. A mail that it has seen before changes nothing, and one
// that it cannot handle goes to the director. After an error the same batch may be given again.
func (o *Office) Receive(now time.Time, batch Batch) error {
	err := o.receive(now, batch, handleInParts)
	if _, disk := errors.AsType[*store.CommitError](err); err == nil || disk {
		return err
	}
	if len(batch.Mails) <= 1 {
		return o.receive(now, batch, func(t *officeTx, m Mail) { giveUpOn(t, m, err) })
	}
	// One of the mails is at fault, and must not hold up the others.
	for _, m := range batch.Mails {
		if err := o.Receive(now, Batch{Poll: batch.Poll, Mails: []Mail{m}, Searched: batch.Searched}); err != nil {
			return err
		}
	}
	return o.Receive(now, Batch{Poll: batch.Poll, Cursors: batch.Cursors})
}

func (o *Office) receive(now time.Time, batch Batch, handle func(*officeTx, Mail)) error {
	return o.update(now, func(t *officeTx) {
		t.recordPoll(batch.Poll)
		for _, m := range batch.Mails {
			key := store.Key(m.Fingerprint[:])
			fresh := []Mail{m}
			if seen := seenTable.Get(t.tx, key); seen != nil {
				if fresh = t.timelyParts(m, time.Unix(*seen, 0)); len(fresh) == 0 {
					continue
				}
			}
			seenTable.Put(t.tx, key, m.Arrived.Unix())
			if !batch.Searched {
				t.state.CompareClocks(m.Arrived, t.now)
			}
			for _, m := range fresh {
				m.Stamped = m.Arrived.UTC()
				m.From, m.Arrived = tidyAddress(m.From), t.byOurClock(m.Arrived)
				if !batch.Searched {
					t.recordArrival(m)
				}
				if !t.sentBeforeErasure(m) {
					handle(t, m)
					t.continueStages() // a round's pairing must not depend on which mails share a batch
				}
			}
		}
		for _, cursor := range batch.Cursors {
			cursorTable.Put(t.tx, store.Text(cursor.Folder), cursor)
		}
	})
}

func (t *officeTx) byOurClock(stamp time.Time) time.Time {
	return clock.Earlier(stamp.UTC().Add(-t.state.ServerAhead), t.now)
}

// timelyParts returns a copy of a mail that has been read, or those of its parts, that must be handled all the same.
func (t *officeTx) timelyParts(m Mail, read time.Time) []Mail {
	if !m.Arrived.Before(read) {
		return nil
	}
	m.From = tidyAddress(m.From)
	parts := partsOf(t, m)
	if parts == nil {
		parts = []Mail{m}
	}
	return slices.DeleteFunc(parts, func(part Mail) bool { return !t.onlyCopyInTime(part, read) })
}

// onlyCopyInTime reports whether a mail came in time for its turn, while the copy that we have read came late.
func (t *officeTx) onlyCopyInTime(m Mail, read time.Time) bool {
	from := identify(t, m)
	g := from.inGame
	if g == nil || from.proof != current || !g.awaits(from.side) {
		return false
	}
	if t.pendingIn(gameSlot(g, from.side)) != nil { // the late copy was not refused
		return false
	}
	timing := t.timing(g)
	return timing.ExpiredAt(t.byOurClock(read)) && !timing.ExpiredAt(t.byOurClock(m.Arrived))
}

// handleMail sorts a new mail: a bounce, our own, a robot's, one to keep, or one to read.
func handleMail(office *officeTx, m Mail) {
	if m.Bounce != nil {
		(&mailTx{officeTx: office, mail: m}).handleBounce()
		return
	}
	office.settleTakeover(m)
	if m.From == office.options.Address {
		return
	}
	switch t := identify(office, m); {
	case m.Robot != "":
		t.handleRobot()
	case m.Old && t.proof == unproven:
	case t.proof == ahead:
		t.keep()
	default:
		t.noteMention()
		t.handle()
		if t.inGame != nil {
			handleKeptMail(office, t.inGame.ID)
		}
	}
}

// shortLine makes a sender's header fit to stand in a sentence.
func shortLine(header string) string { return english.Clip(english.OneLine(header), longestName) }

// quotedLine fits typed words into a sentence of ours.
func quotedLine(words string) string { return english.Clip(english.OneLine(words), longestQuote) }

// giveUpOn passes a mail that could not be handled to the director, and stops its game from being lost on time.
func giveUpOn(office *officeTx, m Mail, cause error) {
	why := msg.New("answer.unhandled",
		"From", shortLine(m.From), "Arrived", m.Arrived, "Subject", shortLine(m.Subject), "Why", cause.Error())
	var held *game
	err := office.attempt(func() {
		t := identify(office, m)
		if t.answersBundle { // it may be about any of their games
			t.noteWords(t.sender.ID, m.Arrived)
		}
		if g := t.inGame; g != nil && g.playing() && g.Hold == nil && t.side == g.toMove() {
			t.hold(g, holdUnhandled, why)
			held = g
		}
	})
	if err != nil { // the fault lies in the game's own record
		held = nil
	}
	if held != nil || office.allowDaily("unhandled", mostAlertsAboutMail) {
		office.alert(held, noteOf(why))
	}
}
