package tourney

import (
	"cmp"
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
	// Overtaken is set while other mail has come and the probe has not.
	Overtaken bool `json:"overtaken,omitempty"`
	// Failing is set if an earlier one was overdue, or if this one could not be sent: the server
	// that we send through is often the one that takes the players' mail.
	Failing bool `json:"deaf,omitempty"`
	// Refused is set if it is Failing only because it, or the one before, could not be sent.
	Refused bool `json:"refused,omitempty"`
}

// missing reports whether the mailbox seems to have stopped receiving.
func (p *probe) missing(at time.Time) bool {
	return p != nil && !p.Back && (p.Failing || !p.Due.IsZero() && !at.Before(p.Due))
}

// lost reports whether a probe that the server accepted has failed to arrive.
func (p *probe) lost(at time.Time) bool {
	return p.missing(at) && (!p.Refused || !p.Due.IsZero() && !at.Before(p.Due))
}

// unsent reports whether the probe has yet to be sent, and nothing has gone wrong so far.
func (p *probe) unsent() bool { return p != nil && p.Due.IsZero() && !p.Back && !p.Failing }

// overdue reports whether a probe has had its time to arrive.
func (p *probe) overdue(at time.Time) bool {
	return !at.Before(clock.Later(p.Due, p.Queued.Add(p.Timeout)))
}

// awaited reports whether a probe from before a moment may yet arrive, or turn out to be lost.
func (p *probe) awaited(before, now time.Time) bool {
	return p != nil && p.Overtaken && p.Queued.Before(before) && !p.overdue(now)
}

// unproven returns the latest moment at which the mailbox failed to show that it receives, or zero.
func (s *officeState) unproven(now time.Time) time.Time {
	if p := s.Probe; p != nil && (!p.Back || p.Overtaken) && p.overdue(now) {
		return p.Queued
	}
	return s.Unproven
}

// shortestAllowance returns the least time for a turn among the events whose clocks run, or zero.
func (t *officeTx) shortestAllowance() time.Duration {
	if t.state.Shortest == nil {
		var shortest time.Duration
		for _, e := range t.allEvents() {
			if within := e.Settings.ReplyWithin; e.Phase == Running && !e.Pauses.Open() {
				shortest = min(cmp.Or(shortest, within), within, t.shortestByBank(e))
			}
		}
		t.state.Shortest = &shortest
	}
	return *t.state.Shortest
}

// shortestByBank returns the least time that an event's bank, if it has one, allows for a turn that is due.
func (t *officeTx) shortestByBank(e *event) time.Duration {
	shortest := e.Settings.ReplyWithin
	if e.Settings.TimeBank != (TimeBank{}) {
		for _, g := range t.runningIn(e) {
			shortest = min(shortest, cmp.Or(g.Clock.Allowance, shortest))
		}
	}
	return shortest
}

// watchMailbox probes every seventh of the shortest allowance, while clocks run and no mail comes.
func (t *officeTx) watchMailbox() {
	allowance := t.shortestAllowance()
	last := clock.Later(t.state.Receiving, t.state.Created)
	if p := t.state.Probe; p != nil && p.Failing { // only the first that is lost is followed up at once
		last = clock.Later(last, p.Queued)
	}
	if allowance > 0 && t.due(last.Add(max(allowance/7, clock.Precision))) {
		t.sendProbe(t.now, allowance)
	}
}

// sendProbe mails ourselves to show that the mailbox has received since a moment, unless one is on its way.
func (t *officeTx) sendProbe(since time.Time, allowance time.Duration) {
	last := t.state.Probe
	if last != nil && (!last.Back || last.Queued.After(since)) {
		waiting := mailQueue.Get(t.tx, last.Notice)
		if last.Due.IsZero() && waiting != nil && !waiting.Failed || !last.overdue(t.now) {
			return
		}
	}
	next := &probe{Timeout: min(max(allowance/7, 5*time.Second), time.Hour), Failing: last.missing(t.now)}
	next.Refused = next.Failing && !last.lost(t.now)
	if next.Failing && t.allowDaily("deaf", 1) {
		t.alert(nil, noteOf(t.whyProbeIsMissing()))
	}
	t.replaceProbe(next)
}

func (t *officeTx) replaceProbe(next *probe) {
	t.state.Unproven = t.state.unproven(t.now)
	if last := t.state.Probe; last != nil {
		t.unqueue(last.Notice)
	}
	next.Queued, next.Notice = t.now, t.queue(notice{Topic: TopicProbe, Address: t.options.Address})
	if n := mailQueue.Get(t.tx, next.Notice); n != nil {
		next.Nonce = token.MailIDs(n.Thread.MessageID)[0].Nonce
	}
	t.state.Probe = next
}

// forgetProbes drops all that is known of a mailbox that is no longer ours.
func (t *officeTx) forgetProbes() {
	if p := t.state.Probe; p != nil {
		t.unqueue(p.Notice)
	}
	t.state.Probe, t.state.ProbesVanish, t.state.Unproven = nil, false, time.Time{}
}

func (t *officeTx) whyProbeIsMissing() msg.Message {
	if !t.state.Probe.lost(t.now) {
		return msg.New("service.probe_unsent", "Address", t.options.Address)
	}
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
		arrived, state.ProbesVanish, p.Overtaken = clock.Later(arrived, p.Queued), false, false
		p.Back = p.Back || !arrived.After(state.Receiving)
	}
	// A mail from before the last lost probe, which someone has only now moved here, shows no recovery.
	if !arrived.After(state.Receiving) || !ours && p.missing(t.now) && arrived.Before(state.Unproven) {
		return
	}
	state.Unproven = state.unproven(arrived)
	recovered := p.missing(arrived) && !state.ProbesVanish
	if recovered {
		// Players' mail may have been turned away ever since the last that arrived.
		t.recordOutage(clock.Stop{From: clock.Later(state.Receiving, state.Created), To: t.now})
		t.askForLostTurns()
	}
	if p != nil && !p.Back && (ours || p.missing(arrived) || !arrived.Before(p.Queued)) {
		p.Back, p.Overtaken = true, !ours && !recovered
	}
	state.Receiving = arrived
	if recovered && !ours {
		// A filter may be taking our probes, and must not stop the clocks at every deadline. One more will tell.
		state.ProbesVanish = true
		t.replaceProbe(&probe{Timeout: p.Timeout})
	}
}

// askForLostTurns prompts again for every turn that the mailbox may have turned away, if a probe was lost too.
func (t *officeTx) askForLostTurns() {
	if t.state.Unproven.Before(t.state.Receiving) || t.state.Unproven.IsZero() {
		return
	}
	t.state.Unproven = time.Time{}
	for _, g := range t.gamesUnder(runningIndex, "") {
		if timing := t.timing(g); g.Hold == nil && !timing.Expires.IsZero() && !timing.ExpiredAt(t.now) {
			t.promptWithGrace(g, msg.New("evidence.send_again"))
		}
	}
}
