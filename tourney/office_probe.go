package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/token"
)

// probe is our latest mail to ourselves, which shows whether the mailbox receives.
type probe struct {
	Notice NoticeID  `json:"notice"`
	Nonce  string    `json:"nonce"`
	Queued time.Time `json:"queued"`
	// Due is when it should have arrived, once it has been sent.
	Due     time.Time     `json:"due,omitzero"`
	Timeout time.Duration `json:"patience"`
	Back    bool          `json:"back,omitempty"`
	// Failing is set if an earlier one was overdue, or if this one could not be sent: the server
	// that we send through is often the one that takes the players' mail.
	Failing bool `json:"deaf,omitempty"`
}

// missing reports whether the mailbox seems to have stopped receiving.
func (p *probe) missing(at time.Time) bool {
	return p != nil && !p.Back && (p.Failing || !p.Due.IsZero() && !at.Before(p.Due))
}

// unsent reports whether the probe has yet to be sent, and nothing has gone wrong so far.
func (p *probe) unsent() bool { return p != nil && p.Due.IsZero() && !p.Back && !p.Failing }

// sendProbe mails ourselves to show that the mailbox has received since a moment, unless one is on its way.
func (t *officeTx) sendProbe(since time.Time, allowance time.Duration) {
	last := t.state.Probe
	if last != nil && (!last.Back || !last.Queued.Before(since)) {
		waiting := mailQueue.Get(t.tx, last.Notice)
		if last.Due.IsZero() && waiting != nil && !waiting.Failed ||
			t.now.Before(clock.Later(last.Due, last.Queued.Add(last.Timeout))) {
			return
		}
	}
	next := &probe{Timeout: min(max(allowance/7, 5*time.Second), time.Hour), Failing: last.missing(t.now)}
	if next.Failing && t.allowDaily("deaf", 1) {
		t.alert(nil, noteOf(t.notReceiving()))
	}
	t.replaceProbe(next)
}

func (t *officeTx) replaceProbe(next *probe) {
	if last := t.state.Probe; last != nil {
		t.unqueue(last.Notice)
	}
	next.Queued, next.Notice = t.now, t.queue(notice{Topic: TopicProbe, Address: t.options.Address})
	if n := mailQueue.Get(t.tx, next.Notice); n != nil {
		next.Nonce = token.MailIDs(n.Thread.MessageID)[0].Nonce
	}
	t.state.Probe = next
}

func (t *officeTx) notReceiving() msg.Message {
	return msg.New("service.not_receiving", "Address", t.options.Address)
}

// recordArrival takes a mail in a polled folder as proof that the mailbox receives.
func (t *officeTx) recordArrival(m Mail) {
	state, p, arrived := t.state, t.state.Probe, m.Arrived
	ids := token.MailIDs(append([]string{m.MessageID}, m.References...)...)
	if m.Bounce != nil {
		ids = append(ids, token.MailIDs(m.Bounce.References...)...)
	}
	ours := p != nil && slices.ContainsFunc(ids, func(id token.MailID) bool { return id.Nonce == p.Nonce })
	if ours && m.Bounce != nil {
		return
	}
	if ours { // by our own clock, whatever the server's says
		arrived, state.ProbesVanish = clock.Later(arrived, p.Queued), false
	}
	if !arrived.After(state.Receiving) {
		return
	}
	recovered := p.missing(arrived) && !state.ProbesVanish
	if recovered {
		// Players' mail may have been turned away ever since the last that arrived.
		t.recordOutage(clock.Stop{From: clock.Later(state.Receiving, state.Created), To: t.now})
	}
	if p != nil && (ours || p.missing(arrived) || !arrived.Before(p.Queued)) {
		p.Back = true
	}
	state.Receiving = arrived
	if recovered && !ours {
		// A filter may be taking our probes, and must not stop the clocks at every deadline. One more will tell.
		state.ProbesVanish = true
		t.replaceProbe(&probe{Timeout: p.Timeout})
	}
}
