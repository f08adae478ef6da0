package tourney

import (
	"fmt"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// account records the time since the last poll as an outage, unless we were in service throughout.
// A forward jump of the system clock looks like one, and so costs nobody any time.
func (w *work) account(poll Poll) {
	d, began := w.desk, poll.Began.UTC().Round(0)
	d.Tolerance = poll.Tolerance
	if d.Awake.IsZero() {
		d.Awake = d.Created
	}
	if w.now.Before(d.Awake.Add(-arrivalPrecision)) || w.now.Before(d.LastSent.Add(-poll.Tolerance)) {
		w.rewind()
	}
	if began = clock.Earlier(began, w.now); !began.After(d.Awake) {
		return
	}
	if poll.Interrupted || began.Sub(d.Awake) > poll.Tolerance {
		w.recordOutage(clock.Stop{From: d.Awake, To: began})
	}
	d.Awake = began
}

// recordOutage joins a stop with those that it touches.
func (w *work) recordOutage(stop clock.Stop) {
	for _, other := range w.outagesSince(stop.From) {
		if !other.From.After(stop.To) {
			outageTable.Delete(w.tx, store.Moment(other.To))
			stop = clock.Stop{From: clock.Earlier(stop.From, other.From), To: clock.Later(stop.To, other.To)}
		}
	}
	outageTable.Put(w.tx, store.Moment(stop.To), stop)
}

// rewind mends what lies in the future after the system clock has jumped back.
func (w *work) rewind() {
	d := w.desk
	for _, t := range []*time.Time{&d.Created, &d.Awake, &d.LastPoll, &d.LastSent, &d.Receiving, &d.LastHeard, &d.Digested, &d.Tidied} {
		*t = clock.Earlier(*t, w.now)
	}
	d.Probe = nil
	for _, outage := range w.outagesSince(w.now) {
		outageTable.Delete(w.tx, store.Moment(outage.To))
		if outage.From.Before(w.now) {
			w.recordOutage(clock.Stop{From: outage.From, To: w.now})
		}
	}
	for _, e := range w.allEvents() {
		if e.StandingsSent.After(w.now) {
			e.StandingsSent = w.now
			w.changedEvent(e)
		}
	}
	for _, g := range w.load(runningIndex.List(w.tx, "")) {
		c := &g.Clock
		w.changed(g)
		// Its player may have been told a deadline far ahead, and must be told the true one.
		if clock.Later(c.Prompted, c.GraceFrom).Sub(w.now) > c.Allowance/graceShare && g.Hold == nil {
			w.journalf(g, JournalClock, "The system clock jumped back, so the turn begins afresh.")
			w.beginTurn(g, w.now, c.Chat)
		}
		c.Begun = clock.Earlier(c.Begun, w.now)
		if b := c.Bounce; b.active() && b.Resend.Sub(w.now) > c.resendEvery() {
			b.Resend, b.GiveUp = w.now, clock.Earlier(b.GiveUp, w.now.Add(c.Allowance))
		}
	}
}

// probe is our latest mail to ourselves.
type probe struct {
	Notice NoticeID  `json:"notice"`
	Nonce  string    `json:"nonce"`
	Queued time.Time `json:"queued"`
	// Due is when it should have arrived, once it has been sent.
	Due      time.Time     `json:"due,omitzero"`
	Patience time.Duration `json:"patience"`
	Back     bool          `json:"back,omitempty"`
	// Deaf is set if an earlier one was overdue, or if this one could not be sent: the server
	// that we send through is often the one that takes the players' mail.
	Deaf bool `json:"deaf,omitempty"`
}

// missing reports whether the mailbox seems to have stopped receiving.
func (p *probe) missing(at time.Time) bool {
	return p != nil && !p.Back && (p.Deaf || !p.Due.IsZero() && !at.Before(p.Due))
}

// leaving reports whether the probe has yet to be sent, and nothing has gone wrong so far.
func (p *probe) leaving() bool { return p != nil && p.Due.IsZero() && !p.Back && !p.Deaf }

// sendProbe mails ourselves to show that the mailbox has received since a moment, unless one is on its way.
func (w *work) sendProbe(since time.Time, allowance time.Duration) {
	last := w.desk.Probe
	next := &probe{Queued: w.now, Patience: min(max(allowance/7, 5*time.Second), time.Hour), Deaf: last.missing(w.now)}
	switch {
	case last == nil, last.Back && last.Queued.Before(since):
	case last.Due.IsZero() && w.waiting(last.Notice), w.now.Before(clock.Later(last.Due, last.Queued.Add(last.Patience))):
		return
	}
	if next.Deaf && w.allow("deaf", w.now, 1, day) {
		w.alert(nil, notice{Title: "The mailbox does not seem to receive", Text: []string{w.deafText()}})
	}
	w.replaceProbe(next)
}

func (w *work) replaceProbe(next *probe) {
	if last := w.desk.Probe; last != nil {
		w.unqueue(last.Notice)
	}
	next.Notice = w.queue(notice{Topic: TopicProbe, Address: w.options.Address})
	if n := outboxTable.Get(w.tx, store.Number(next.Notice)); n != nil {
		next.Nonce = ourIDs(n.Thread.MessageID)[0].nonce
	}
	w.desk.Probe = next
}

func (w *work) waiting(id NoticeID) bool {
	n := outboxTable.Get(w.tx, store.Number(id))
	return n != nil && !n.Failed
}

func (w *work) deafText() string {
	return fmt.Sprintf("A test mail that chesspost sent to %s has not arrived, and nor has any other. The mailbox may be full, or a filter may be moving its mail. Nobody loses on time meanwhile. `chesspost doctor` tries it again.", w.options.Address)
}

// compareClocks learns from a new mail in a polled folder, which must have come between the
// last poll and now, how far the server's clock is ahead of ours. Left alone, that would cost
// players time, so they get the benefit of the doubt.
func (w *work) compareClocks(stamp time.Time) {
	d := w.desk
	d.Stamped = clock.Later(d.Stamped, stamp.UTC())
	least, most := stamp.Sub(w.now), max(stamp.Sub(clock.Later(d.LastPoll, d.Created)), 0)
	if d.ServerAhead > most || d.ServerAhead < least-arrivalPrecision {
		d.ServerAhead = most
	}
}

// noteArrival takes a mail in a polled folder as proof that the mailbox receives.
func (w *work) noteArrival(m Mail) {
	d, arrived := w.desk, m.Arrived
	p := d.Probe
	ours := p != nil && slices.ContainsFunc(ourIDs(append([]string{m.MessageID}, m.References...)...), func(id mailID) bool { return id.nonce == p.Nonce })
	if ours && m.Bounce != nil {
		return
	}
	if ours { // by our own clock, whatever the server's says
		arrived, d.ProbesVanish = clock.Later(arrived, p.Queued), false
	}
	if !arrived.After(d.Receiving) {
		return
	}
	deaf := p.missing(arrived) && !d.ProbesVanish
	if deaf {
		// Players' mail may have been turned away ever since the last that arrived.
		w.recordOutage(clock.Stop{From: clock.Later(d.Receiving, d.Created), To: w.now})
	}
	if p != nil && (ours || p.missing(arrived) || !arrived.Before(p.Queued)) {
		p.Back = true
	}
	d.Receiving = arrived
	if deaf && !ours {
		// A filter may be taking our probes, and must not stop the clocks at every deadline. One more will tell.
		d.ProbesVanish = true
		w.replaceProbe(&probe{Queued: w.now, Patience: p.Patience})
	}
}

// Duty is a job of the daemon's that can fail.
type Duty string

// The daemon's duties.
const (
	Reading    Duty = "reading the mailbox"
	Sending    Duty = "sending mail"
	BackingUp  Duty = "backing up"
	Publishing Duty = "publishing the site"
)

type trouble struct {
	Text  string    `json:"text"`
	Since time.Time `json:"since"`
	Told  bool      `json:"told,omitempty"`
}

// troubleGrace is how long a fault may last before the director is mailed about it.
const troubleGrace = time.Hour

// Report records, for [Office.Status] and the director, that a duty is failing and how to mend it.
// An empty text says that it works again.
func (o *Office) Report(now time.Time, duty Duty, text string) error {
	stopsProbe := func(w *work) bool { return duty == Sending && text != "" && w.desk.Probe.leaving() }
	known, err := view(o, now, func(w *work) bool {
		t := w.desk.Troubles[duty]
		return t.Text == text && !stopsProbe(w) && (text == "" || t.Told || w.now.Sub(t.Since) < troubleGrace)
	})
	if known || err != nil {
		return err
	}
	return o.update(now, func(w *work) {
		if stopsProbe(w) {
			w.desk.Probe.Deaf = true
		}
		t, failing := w.desk.Troubles[duty]
		if delete(w.desk.Troubles, duty); text == "" {
			return
		}
		if t.Text = text; !failing {
			t.Since = w.now
		}
		if !t.Told && w.now.Sub(t.Since) >= troubleGrace {
			t.Told = true
			w.alert(nil, notice{Title: "Trouble with " + string(duty), Text: []string{w.troubleText(duty, t)}})
		}
		if w.desk.Troubles == nil {
			w.desk.Troubles = map[Duty]trouble{}
		}
		w.desk.Troubles[duty] = t
	})
}

func (w *work) troubleText(duty Duty, t trouble) string {
	return english.Sentence(fmt.Sprintf("%s has been failing for %s: %s", duty, span.Words(max(w.now.Sub(t.Since), time.Second)), t.Text))
}
