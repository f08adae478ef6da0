package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// Due is the mail to send now.
type Due struct {
	Notices []Notice
	// Broken are notices that cannot be put together. Give them to [Office.Delivered] as they are.
	Broken []Delivery
	// Next is when more will be due without anything new being queued, or zero.
	Next time.Time
}

// Delivery is what came of one attempt to send a notice.
type Delivery struct {
	Notice Notice
	At     time.Time
	Fate   Fate
	// Subject and Text are as sent, so that a reply's quote can be recognised.
	Subject, Text string
	Error         string
}

// Fate is the mail server's answer about one mail.
type Fate int

// The fates of a mail.
const (
	Accepted Fate = iota
	Deferred      // try it again later
	Rejected      // for good
)

const (
	firstRetry   = 2 * time.Second
	longestRetry = time.Hour
	// patienceWithDeferrals is as long as mail servers themselves keep trying.
	patienceWithDeferrals = 5 * day
)

// Pending returns at most so many mails to send, oldest first. With a dailyCap, it keeps the
// last 24 hours within that many mails and puts prompts first.
func (o *Office) Pending(now time.Time, most, dailyCap int) (Due, error) {
	return view(o, now, func(w *work) Due {
		var due Due
		taken := map[NoticeID]bool{}
		take := func(n *notice) {
			switch {
			case n.Failed || taken[n.ID]:
			case n.NextTry.After(w.now) && n.NextTry.Sub(w.now) <= longestRetry: // any later, and the clock has jumped back
				due.Next = clock.Soonest(due.Next, n.NextTry)
			default:
				taken[n.ID] = true
				if err := store.Try(func() error { due.Notices = append(due.Notices, w.compose(*n)); return nil }); err != nil {
					due.Broken = append(due.Broken, Delivery{Notice: Notice{ID: n.ID}, At: w.now, Fate: Rejected, Error: err.Error()})
				}
			}
		}
		if dailyCap > 0 {
			if most = min(most, dailyCap-w.sentToday()); most <= 0 {
				return Due{Next: w.now.Add(time.Minute)}
			}
			for key := range promptIndex.Under(w.tx, "") {
				if len(taken) == most {
					break
				}
				take(outboxTable.Get(w.tx, key))
			}
		}
		for _, n := range outboxTable.Under(w.tx, "") {
			if len(taken) == most {
				break
			}
			take(n)
		}
		return due
	})
}

// sentToday counts the mails of the last 24 hours.
func (w *work) sentToday() (sent int) {
	for key, n := range quotaTable.From(w.tx, store.Moment(w.now.Add(-day-time.Minute))) {
		if key > store.Moment(w.now) {
			break
		}
		sent += *n
	}
	return sent
}

// Delivered records attempts to send. A prompt that was accepted starts its clock,
// so Delivered also returns when a sweep will next have something to do, or zero.
func (o *Office) Delivered(now time.Time, deliveries []Delivery) (next time.Time, err error) {
	err = o.update(now, func(w *work) {
		for _, d := range deliveries {
			d.At = d.At.UTC().Round(0)
			// If the system clock has jumped back since the last poll, a turn would start with time already spent.
			if w.now.Before(w.desk.Awake) {
				d.At = w.desk.Awake
			}
			n := outboxTable.Get(w.tx, store.Number(d.Notice.ID))
			if d.Fate == Accepted {
				w.recordSent(d)
			} else if p := w.desk.Probe; p.leaving() && p.Notice == d.Notice.ID {
				p.Deaf = true
			}
			switch {
			case n == nil: // the game moved past it while it was on its way
			case d.Fate == Accepted:
				w.unqueue(n.ID)
				w.whenSent(*n, d.At)
			case d.Fate == Deferred && (w.now.Sub(n.Queued) < patienceWithDeferrals || n.Attempts < 20):
				n.Attempts, n.Error = n.Attempts+1, d.Error
				n.NextTry = w.now.Add(min(firstRetry<<min(n.Attempts-1, 20), longestRetry))
				outboxTable.Put(w.tx, store.Number(n.ID), *n)
			default:
				n.Attempts, n.Error, n.Failed, n.NextTry = n.Attempts+1, d.Error, true, time.Time{}
				outboxTable.Put(w.tx, store.Number(n.ID), *n)
				_ = store.Try(func() error { w.whenRejected(*n); return nil }) // its game's record may be what is broken
			}
		}
		w.close()
		next = w.nextTimer(w.desk.Awake)
	})
	return next, err
}

func (w *work) recordSent(d Delivery) {
	n := d.Notice
	w.desk.LastSent = clock.Later(w.desk.LastSent, d.At)
	minute := store.Moment(d.At.Truncate(time.Minute))
	quotaTable.Put(w.tx, minute, 1+*cmp.Or(quotaTable.Get(w.tx, minute), new(int)))
	sent := sentMail{To: n.To.Email, Topic: n.Topic, Subject: d.Subject, Text: english.Clip(d.Text, longestText)}
	if n.Event != nil {
		sent.Event = n.Event.Settings.ID
	}
	for _, id := range ourIDs(n.Thread.MessageID) {
		sentTable.Put(w.tx, store.Key(id.nonce), sent)
	}
	if n.Game != nil {
		w.record(n.Game.ID, JournalEntry{At: d.At, Kind: JournalSent, Text: fmt.Sprintf("The server accepted our %s to %s.", n.Topic, n.To.Email)})
	}
}

// whenSent does what depends on a notice having gone out.
func (w *work) whenSent(n notice, at time.Time) {
	if p := w.desk.Probe; p != nil && p.Notice == n.ID {
		p.Due = at.Add(p.Patience)
	}
	g := w.findGame(n.Game)
	if g == nil || !g.playing() {
		return
	}
	if started := g.Clock.Prompted.IsZero(); g.Clock.note(n, at) {
		w.changed(g)
		if t := w.timing(g); !t.deadline.IsZero() && (n.ID == g.Clock.Grace || started && n.Topic == TopicPrompt) {
			w.record(g.ID, JournalEntry{At: at, Kind: JournalClock, Text: "The deadline is " + w.when(t.deadline) + "."})
		}
	}
}

// note records on the clock that a notice was sent, and reports whether it concerned this turn.
func (c *turnClock) note(n notice, at time.Time) bool {
	switch {
	case n.ID == c.Grace && c.GraceFrom.IsZero():
		c.GraceFrom = at
	case !slices.Contains(c.Queued, n.ID):
		return false
	case n.Topic == TopicReminder:
		c.Reminders = append(slices.Clone(c.Reminders), at)
	case n.Topic == TopicPrompt && c.Prompted.IsZero():
		c.Prompted = at
	}
	return true
}

func (w *work) whenRejected(n notice) {
	g := w.findGame(n.Game)
	if g != nil {
		w.journalf(g, JournalSent, "The server refused our %s to %s: %s", n.Topic, w.recipient(n).Email, n.Error)
	}
	if g != nil && g.playing() && n.Topic == TopicPrompt {
		w.promptFailed(g, n.Error)
		return
	}
	w.forgoGrace(n)
	w.reportUndelivered(w.recipient(n).Email, n.Topic, n.Error)
}

// forgoGrace starts the time that a refusal gives, although the refusal will not be sent.
func (w *work) forgoGrace(n notice) {
	if g := w.findGame(n.Game); g != nil && g.Clock.Grace == n.ID && g.Clock.note(n, w.now) {
		w.changed(g)
	}
}

// Outbox lists the mail that has not been sent.
func (o *Office) Outbox() ([]Unsent, error) {
	return view(o, time.Time{}, func(w *work) []Unsent {
		list := []Unsent{}
		for _, n := range outboxTable.Under(w.tx, "") {
			list = append(list, Unsent{n.ID, n.Topic.Kind(), w.recipient(*n).Email, n.Game, n.Queued, n.Attempts, n.NextTry, n.Failed, n.Error})
		}
		return list
	})
}

func (w *work) unsent(ids []NoticeID) ([]notice, error) {
	var notices []notice
	for _, id := range ids {
		n := outboxTable.Get(w.tx, store.Number(id))
		if n == nil {
			return nil, refusef("There is no mail %d in the outbox. It may have been sent since.", id)
		}
		notices = append(notices, *n)
	}
	return notices, nil
}

func (r RetryMail) apply(w *work) error {
	notices, err := w.unsent(r.Notices)
	if len(r.Notices) == 0 {
		notices = outboxTable.List(w.tx, "")
	}
	for _, n := range notices {
		n.Attempts, n.NextTry, n.Failed = 0, time.Time{}, false
		outboxTable.Put(w.tx, store.Number(n.ID), n)
	}
	w.sayf("%s will be tried again.", english.Count(len(notices), "mail"))
	return err
}

func (r DropMail) apply(w *work) error {
	notices, err := w.unsent(r.Notices)
	for _, n := range notices {
		w.unqueue(n.ID)
		w.forgoGrace(n)
		w.sayf("Dropped mail %d, our %s to %s.", n.ID, n.Topic, w.recipient(n).Email)
		g := w.findGame(n.Game)
		if g == nil {
			continue
		}
		w.journalf(g, JournalNote, "The director dropped our %s to %s.", n.Topic, w.recipient(n).Email)
		if n.Topic == TopicPrompt && g.Clock.Prompted.IsZero() && g.Hold == nil && !g.Clock.Bounce.active() {
			w.hold(g, holdDropped, fmt.Sprintf("its prompt was dropped, so no clock runs. Send another with `chesspost game prompt %s`.", g.ID))
			w.warnf("%s", g.Hold.Text)
		}
	}
	return err
}

// Letters returns the letters that wait to be printed, each player's together. With printedToo,
// it adds those that have been printed, unless their game has moved past them.
func (o *Office) Letters(now time.Time, printedToo bool) ([]Notice, error) {
	return view(o, now, func(w *work) []Notice {
		var letters []Notice
		for _, n := range letterTable.Under(w.tx, "") {
			if printedToo || n.Printed.IsZero() {
				letters = append(letters, w.compose(*n))
			}
		}
		slices.SortStableFunc(letters, func(a, b Notice) int { return cmp.Compare(a.To.Person, b.To.Person) })
		return letters
	})
}

func (r MarkPrinted) apply(w *work) error {
	for _, id := range r.Notices {
		n := letterTable.Get(w.tx, store.Number(id))
		if n == nil || !n.Printed.IsZero() {
			continue
		}
		n.Printed = w.now
		letterTable.Put(w.tx, store.Number(id), *n)
		if g := w.findGame(n.Game); g != nil {
			w.journalf(g, JournalSent, "Our %s to %s was printed as a letter.", n.Topic, w.recipient(*n).Name)
		}
		w.whenSent(*n, w.now)
	}
	return nil
}
