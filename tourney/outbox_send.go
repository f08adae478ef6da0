package tourney

import (
	"cmp"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/weblink"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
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
	// RetryAfter is how long the server asked us to wait with this mail, if it did.
	RetryAfter time.Duration
	// Unproven is set with Deferred while nothing shows that the account may send to others. The mail is not given up.
	Unproven bool
}

// Fate is the mail server's answer about one mail.
type Fate int

// The fates of a mail.
const (
	Accepted  Fate = iota
	Deferred       // try it again later
	Rejected       // for good
	Refused        // as Deferred, but the server takes mail for others, so the director should look at this address
	Throttled      // for the account's sake: it waits for as long as that lasts
)

// sentMail is kept for a while, to recognise it when a reply quotes it or it bounces.
type sentMail struct {
	To      string  `json:"to"`
	Topic   Topic   `json:"topic"`
	Event   EventID `json:"event,omitempty"`
	Subject string  `json:"subject"`
	Text    string  `json:"text"`
	// Letters are the piece letters that its reader then had, unless an older version sent it.
	Letters *rules.Language `json:"letters,omitempty"`
	// Notice is kept so that the mail can go again if our own provider returns it.
	Notice *notice `json:"notice,omitempty"`
	// Parts has the Message-ID under which each part of a bundle is kept.
	Parts []string `json:"parts,omitempty"`
}

// Pending returns at most so many mails to send, oldest first. With a dailyCap, it keeps the
// last 24 hours within that many mails and puts prompts first. Only a small cap is exceeded, by a few probes.
func (o *Office) Pending(now time.Time, most, dailyCap int) (Due, error) {
	if err := o.rememberCap(now, dailyCap); err != nil {
		return Due{}, err
	}
	due, err := query(o, now, func(t *officeTx) Due {
		if !t.state.Handover.maySend() {
			return Due{}
		}
		waiting, next := t.dueUnderCap(most)
		due := Due{Next: next}
		for _, n := range waiting {
			err := t.tx.Try(func() error {
				due.Notices = append(due.Notices, t.compose(n))
				return nil
			})
			if err != nil {
				broken := Delivery{Notice: Notice{ID: n.ID}, At: t.now, Fate: Rejected, Error: err.Error()}
				due.Broken = append(due.Broken, broken)
			}
		}
		return due
	})
	if err != nil {
		return Due{}, err
	}
	return due, o.addSignInLinks(now, due.Notices)
}

// Delivered records attempts to send. A prompt that was accepted starts its clock,
// so Delivered also returns when a sweep will next have something to do, or zero.
func (o *Office) Delivered(now time.Time, deliveries []Delivery) (next time.Time, err error) {
	err = o.update(now, func(t *officeTx) {
		for _, d := range deliveries {
			if d.At = t.momentOf(d); d.Fate == Accepted {
				mailQueue.CountSent(t.tx, d.At, goesLast(d.Notice.Optional, d.Notice.Topic))
			}
			t.recordDelivery(d)
		}
		t.flush()
		next = t.nextTimer(t.state.Awake)
	})
	return next, err
}

// momentOf returns when an attempt was made, allowing for jumps of the system clock.
func (t *officeTx) momentOf(d Delivery) time.Time {
	// Downtime between a jump back of the system clock and the poll that found it is not on record.
	d.At = clock.Later(d.At.UTC().Round(0), t.state.Rewound)
	// If the system clock has jumped back since the last poll, a turn would start with time already spent.
	if awake := cmp.Or(t.state.Awake, t.state.Created); t.now.Before(awake) {
		d.At = awake
	}
	// So it would if the clock has been set right again, with no poll between.
	if n := mailQueue.Get(t.tx, d.Notice.ID); n != nil && t.due(n.Queued) {
		return clock.Later(d.At, n.Queued)
	}
	return d.At
}

func (t *officeTx) recordDelivery(d Delivery) {
	n := mailQueue.Get(t.tx, d.Notice.ID)
	if d.Fate == Accepted {
		t.keepSent(d)
	} else if p := t.state.Probe; p.unsent() && p.Notice == d.Notice.ID {
		p.Failing, p.Refused = true, true
	}
	switch {
	case d.Fate == Accepted && d.Notice.Parts != nil:
		for _, part := range d.Notice.Parts {
			t.recordDelivery(Delivery{Notice: part, At: d.At})
		}
	case n == nil: // the game moved past it while it was on its way
	case d.Fate == Accepted:
		t.unqueue(n.ID)
		if g := t.findGame(n.Game); g != nil {
			t.settleUnsent(g, *n, d.At)
		}
		t.afterSending(*n, d.At)
	case d.Fate == Rejected && d.Subject == "" && n.Parts != nil: // it could not be written, which one part may cause
		for _, part := range t.waiting(n.Parts) {
			t.sendAlone(part)
		}
	case d.Fate == Throttled:
		n.Throttled(d.Error)
		t.saveMail(*n)
	default:
		t.recordRefusal(*n, d)
	}
}

func (t *officeTx) recordRefusal(n notice, d Delivery) {
	if d.Unproven {
		n.Postponed(t.now, d.Error)
	} else {
		n.Refused(t.now, d.Fate != Rejected, d.Error)
	}
	n.WaitAtLeast(t.now, d.RetryAfter)
	lasting := n.Attempts > 1 && t.now.Sub(n.Queued) >= troubleGrace
	report := !n.Failed && !n.Reported && (d.Fate == Refused || lasting)
	n.Reported = n.Reported || report
	t.saveMail(n)
	// The game's record may be what is broken, hence the attempts.
	if n.Failed && n.Parts != nil {
		for _, part := range t.waiting(n.Parts) {
			_ = t.attempt(func() { t.afterRejection(part) })
		}
	} else if n.Failed {
		_ = t.attempt(func() { t.afterRejection(n) })
	} else if report {
		_ = t.attempt(func() {
			address := t.recipient(n).Email
			t.reportUndelivered(address, n.Topic, note("delivery.put_off", "Address", address), n.Error)
		})
	}
}

func (t *officeTx) keepSent(d Delivery) {
	n := d.Notice
	t.state.LastSent = clock.Later(t.state.LastSent, d.At)
	text := english.Clip(weblink.Remove(d.Text), longestText+len(n.Parts)*gameWeight)
	sent := sentMail{To: n.To.Email, Topic: n.Topic, Subject: d.Subject, Text: text}
	for _, part := range n.Parts {
		sent.Parts = append(sent.Parts, part.Thread.MessageID)
	}
	sent.Notice, sent.Letters = mailQueue.Get(t.tx, n.ID), &n.To.Language
	if n.erasures != t.state.Erasures { // someone was forgotten while it was on its way, and it may name them
		if sent.Notice == nil {
			return
		}
		if n.Game == nil || n.Game.Status != Playing {
			sent.Subject, sent.Text = "", ""
		}
	}
	if n.Event != nil {
		sent.Event = n.Event.Settings.ID
	}
	for _, id := range token.MailIDs(n.Thread.MessageID) {
		sentTable.Put(t.tx, store.Key(id.Nonce), sent)
		if n.Parts == nil {
			t.keepRecent(recentMail{At: d.At, To: n.To.Email, MessageID: n.Thread.MessageID})
		}
	}
	if n.Game != nil {
		text := msg.New("outbox.accepted", "Topic", n.Topic, "Address", n.To.Email)
		t.record(n.Game.ID, journalEntry{At: d.At, Kind: JournalSent, Text: text})
	}
}

// afterSending does what depends on a notice having gone out.
func (t *officeTx) afterSending(n notice, at time.Time) {
	if p := t.state.Probe; p != nil && p.Notice == n.ID {
		p.Due = at.Add(p.Timeout)
	}
	g := t.findGame(n.Game)
	if g == nil || !g.playing() {
		return
	}
	t.startWindow(g, n, at)
	setsDeadline := n.ID == g.Clock.GraceNotice || n.Topic == TopicPrompt && g.Clock.Prompted.IsZero()
	if !g.Clock.recordSent(n, at) {
		return
	}
	t.changed(g)
	if deadline := t.timing(g).Deadline; setsDeadline && !deadline.IsZero() {
		text := msg.New("clock.deadline", "Deadline", deadline)
		t.record(g.ID, journalEntry{At: at, Kind: JournalClock, Text: text})
	}
}

func (t *officeTx) afterRejection(n notice) {
	g, address := t.findGame(n.Game), t.recipient(n).Email
	if g != nil {
		t.journal(g, JournalSent, "outbox.rejected", "Topic", n.Topic, "Address", address, "Why", n.Error)
	}
	ofTurn := g != nil && t.settleUnsent(g, n, t.now)
	if ofTurn {
		t.doubtMail(g, msg.New("delivery.doubt_refused", "Topic", n.Topic, "Why", n.Error))
	}
	if g != nil && g.playing() && n.Topic == TopicPrompt {
		t.promptFailed(g, causeRecipient, n.Error)
		return
	}
	t.startGraceUnsent(n)
	t.reportUndelivered(address, n.Topic, undeliveredAlert(address, ofTurn), n.Error)
}

// startGraceUnsent starts the time that a refusal gives, although the refusal will not be sent.
// A held turn whose mail will not be sent goes to the director.
func (t *officeTx) startGraceUnsent(n notice) {
	if n.Topic == TopicHeld {
		t.heldMailFailed(t.game(n.Game), n.Code)
	}
	if g := t.findGame(n.Game); g != nil && g.Clock.GraceNotice == n.ID && g.Clock.recordSent(n, t.now) {
		t.changed(g)
	}
}

// mostAlertsAboutMail is how many alerts a day other people's mail can cause, of each kind.
const mostAlertsAboutMail = 10

// reportUndelivered sends the director an alert about an address, but each kind only once a week.
func (t *officeTx) reportUndelivered(address string, topic Topic, alert notice, reason string) {
	if topic.Kind() != KindDirector && address != t.options.Director &&
		limits.Allow(t.tx, string(alert.Title.ID)+" "+address, t.now, 1, outbox.LongestWindow) &&
		t.allowDaily("undelivered", mostAlertsAboutMail) {
		t.alert(nil, alert.quoting(reason))
	}
}

// undeliveredAlert tells of a mail that has failed for good. ofTurn says that it was for a player to move.
func undeliveredAlert(address string, ofTurn bool) notice {
	if ofTurn {
		return note("delivery.turn_mail_failed", "Address", address)
	}
	return note("bounce.not_a_prompt", "Address", address)
}
