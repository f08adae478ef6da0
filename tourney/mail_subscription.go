package tourney

import (
	"regexp"
	"slices"
)

// unsubscribeSubject is what a mail program sends for a List-Unsubscribe header. Ours names the mail that had it,
// since the request may come from another address, or a shared one.
var unsubscribeSubject = regexp.MustCompile(`(?i)^\s*` + string(Unsubscribe) + `\s*(?:\[(\S+)\])?\s*$`)

// UnsubscribeSubject returns the subject of a mail that unsubscribes the recipient of an optional notice.
func (n Notice) UnsubscribeSubject() string {
	return string(Unsubscribe) + " [" + n.Thread.MessageID + "]"
}

// answeredMails returns the ids of the mails that a mail answers, the nearest first.
func (m Mail) answeredMails() []string {
	if found := unsubscribeSubject.FindStringSubmatch(m.Subject); found != nil {
		return append([]string{found[1]}, m.References...)
	}
	return m.References
}

// answeredOptional returns the optional notice that the mail answers, or nil.
func (t *mailTx) answeredOptional() *notice {
	if t.parent != nil && t.parent.Notice != nil && t.parent.Notice.Optional {
		return t.parent.Notice
	}
	return nil
}

// passReply sends the director a member's reply to an announcement, even if a word of it could be a move.
// It reports whether the mail needs no more, as its writer has no game that it could be about.
func (t *mailTx) passReply() (done bool) {
	if t.answeredOptional() == nil || t.inGame != nil || slices.ContainsFunc(t.said.Commands, Command.standsAlone) {
		return false
	}
	t.passMail()
	if done = t.hasPassed() && t.said.Hint == "" && len(t.runningFor(t.sender.ID)) == 0; done {
		t.answer(notice{Topic: TopicNote, Title: t.passed})
	}
	return done
}

func (t *mailTx) chooseSubscription(unsubscribed bool) {
	t.setUnsubscribed(t.sender, unsubscribed)
	if !unsubscribed {
		t.answer(note("member.subscribed"))
		return
	}
	plays := slices.ContainsFunc(t.sendersEvents(), func(e *event) bool {
		return e.Phase != Ended && !t.findEntry(e.id(), t.sender.ID).Withdrawn
	})
	t.answer(note("member.unsubscribed", "Plays", plays))
}

// subscriber returns the address, which is no member's, whose subscription to some event the mail is about, if any.
func (t *mailTx) subscriber() string {
	address := t.mail.From
	if n := t.answeredOptional(); n != nil {
		address = n.Address
	}
	subscribes := func(e *event) bool { return slices.Contains(e.Settings.Subscribers, address) }
	if len(t.idsAt(address)) > 0 ||
		!slices.ContainsFunc(t.allEvents(), subscribes) && !unsubscribedTable.Has(t.tx, addressKey(address)) {
		return ""
	}
	return address
}

// handleSubscriber carries out "unsubscribe" or "subscribe" for someone who only gets standings.
func (t *mailTx) handleSubscriber(address string) {
	said, n := t.said, refusalOf(t.hintAdvice()...)
	switch {
	case said.Has(Unsubscribe):
		t.setAddressUnsubscribed(address, true)
		n = note("member.unsubscribed", "Plays", false)
	case said.Has(Subscribe):
		t.setAddressUnsubscribed(address, false)
		n = note("member.subscribed")
	}
	if !said.onlyAsks() {
		t.keepStray(t.stray())
	}
	if t.mayAnswer() {
		n = t.asReply(n)
		n.Address = address
		t.queue(n)
	}
}

// unsubscribeForRobot heeds a request that its mail program has marked as automatic, as Apple Mail does,
// and reports whether there was one. Like any robot's mail, it gets no answer.
func (t *mailTx) unsubscribeForRobot() bool {
	if t.mail.Old || !unsubscribeSubject.MatchString(t.mail.Subject) {
		return false
	}
	if t.sender != nil {
		t.setUnsubscribed(t.sender, true)
		return true
	}
	address := t.subscriber()
	if address != "" {
		t.setAddressUnsubscribed(address, true)
	}
	return address != ""
}
