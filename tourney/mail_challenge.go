package tourney

import "chesspost/tourney/internal/store"

// askToChallenge handles each challenge of a mail. As with leave, any mail of ours to the sender will do as proof.
func (t *mailTx) askToChallenge() {
	for _, words := range t.said.Challenges {
		c, err := t.readChallenge(words)
		if err == nil {
			err = t.checkChallenge(c, t.mail.Arrived)
		}
		switch {
		case err != nil:
		case !t.proven():
			n := note("challenge.confirm", "Opponent", t.player(c.To).Name, "Variant", t.variantIn(c).NameText())
			t.askToConfirm(Challenge, c, pending{Slot: c.ownSlot()}, n)
		case t.mayAnswer():
			err = t.invite(c)
		}
		if err != nil {
			t.decline(reasons(err)...)
		}
	}
}

func (c challenge) confirmed(t *mailTx, _ *pending) error {
	if err := t.checkChallenge(c, t.mail.Arrived); err != nil {
		return err
	}
	return t.invite(c)
}

// invite puts the sender's checked challenge to its opponent.
func (t *mailTx) invite(c challenge) error {
	if !limits.Allow(t.tx, "challenges "+string(c.From), t.mail.Arrived, challengesPerWeek, 7*day) {
		return refused("challenge.past_limit", "Most", challengesPerWeek)
	}
	p := pending{Slot: c.slot(), Player: c.To, Arrived: t.mail.Arrived, Stamped: t.mail.Stamped}
	p.Code = t.state.Secret.Code(t.mail.Fingerprint, p.Slot)
	i, variant := invitation{c, &p}, t.variantIn(c)
	p.setRequest(invitationCommand, i)
	n := note("challenge.invitation", "Name", t.sender.Name, "Variant", variant.NameText(),
		"Summary", variant.SummaryText(), "Time", t.options.EventDefaults.ReplyWithin, "Until", i.lapses())
	n.Code = p.Code
	p.Notice = t.queue(n.as(TopicConfirm).optional().to(c.To))
	t.savePending(p)
	t.dropPending(c.ownSlot())
	t.queue(t.asReply(
		note("challenge.sent", "Opponent", t.player(c.To).Name, "Variant", variant.NameText(), "Until", i.lapses())))
	return nil
}

// confirmed begins the match. Its welcome is the answer, and tells the challenger too.
func (i invitation) confirmed(t *mailTx, p *pending) error {
	i.asked = p
	if t.mail.Arrived.After(i.lapses()) { // the sweep has not run, as while a restore is caught up with
		t.tellLapsed(i.challenge)
		return refused("confirm.lapsed")
	}
	if err := t.checkMatch(i.challenge); err != nil {
		t.tellLapsed(i.challenge, reasons(err)...)
		return err
	}
	if err := t.beginFriendly(i.challenge, t.player(i.From), t.player(i.To)); err != nil {
		store.Abort(err)
	}
	t.answered = true
	if len(t.asides) > 0 {
		t.answer(note("challenge.you_accepted", "Name", t.player(i.From).Name))
	}
	return nil
}

// declineInvitation handles a "no" to a challenge.
func (t *mailTx) declineInvitation(p *pending) {
	from := t.player(invitationOf(p).From)
	t.forgetPending(p)
	t.queue(note("challenge.declined", "Opponent", t.sender.Name).to(from.ID))
	t.answer(note("challenge.you_declined", "Name", from.Name))
}

// answerWordsToInvitation handles an answer to a challenge that holds only words, such as "Challenge accepted!".
// It reports whether the mail is one. They are about no game, so they stop no held turn and drop no lines.
func (t *mailTx) answerWordsToInvitation() bool {
	p, said := pendingTable.Get(t.tx, store.Text(t.code)), t.said
	if p == nil || p.Command != invitationCommand || p.Player != t.sender.ID || t.inGame != nil ||
		len(said.Commands) > 0 || said.Turn != "" || said.Try != "" || said.Game != 0 {
		return false
	}
	t.passMail()
	n := note("challenge.still_open").as(TopicRefusal)
	n.Code = p.Code // so that this mail can be answered too
	t.answer(n)
	return true
}
