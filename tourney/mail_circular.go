package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/courtesy"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// People answer whichever of our mails is nearest. So a reply to a circular may hold a turn, and a reply to a prompt
// a vote. Each is looked for in both, and what is found out of its place is put to its sender.

// findCircularCopy notes whose copy of a circular a mail answers, if any.
func (t *mailTx) findCircularCopy(ids []token.MailID) {
	tags := token.Tags(append([]string{t.mail.Subject}, t.mail.References...)...)
	if len(ids) > 0 && ids[0].Circular != nil {
		tags = slices.Insert(tags, 0, *ids[0].Circular)
	}
	if t.parent != nil && t.parent.Notice != nil && t.parent.Notice.Circular.ID != "" { // as for a request to confirm
		tags = slices.Insert(tags, 0, t.circularTag(t.parent.Notice.Circular, t.parent.Notice.Player))
	}
	for _, tag := range tags {
		if t.circularCopy = circularCopyTable.Get(t.tx, store.Text(tag.String())); t.circularCopy == nil {
			continue
		}
		if holder := t.ownerOf(t.circularCopy.Player); holder != nil {
			t.takeAsFrom(holder)
		} else if len(t.owners) == 0 { // otherwise it was passed on to another member, for whom it proves nothing
			t.sender, t.registered = t.player(t.circularCopy.Player), false
		}
		return
	}
	t.circularLost = t.parent == nil && slices.ContainsFunc(tags, func(tag token.Tag) bool { return tag.Game == 0 }) &&
		t.bundleTaggedIn(t.mail.Subject) == nil
}

func (t *mailTx) hasOwnCircularCopy() bool {
	return t.circularCopy != nil && t.sender != nil && t.circularCopy.Player == t.sender.ID
}

// repliesTo reports whether the mail answers anyone's copy of a circular.
func (t *mailTx) repliesTo(c *circular) bool {
	return t.circularCopy != nil && t.circularCopy.Circular.key() == c.Ref.key()
}

// handleCircular handles a member's mail that answers a circular or holds a response, and reports whether it is one.
func (t *mailTx) handleCircular() bool {
	if t.sender == nil || t.answersRequest() || t.alerted != 0 {
		return false
	}
	c, reply := t.readResponse()
	switch {
	case c == nil && t.circularLost:
		t.handleLostCircular()
	case c == nil, reply.response == nil && (t.mail.Part != nil || t.said.Has(AskDirector)):
		return false
	default:
		t.handleResponse(c, reply)
	}
	return true
}

// readResponse finds the circular that the mail is about, if any, and has its kind read the mail.
func (t *mailTx) readResponse() (answered *circular, reply circularReply) {
	open := slices.DeleteFunc(t.openCirculars(t.mail.Arrived), func(c *circular) bool {
		return !t.mayRespond(c, t.sender) || t.repliesTo(c)
	})
	if t.circularCopy == nil && (len(open) == 0 || t.circularLost || t.said.Ruling != nil) {
		return nil, reply
	}
	said := t.said
	defer func() { t.said, t.wantsTyped = said, false }()
	t.wantsTyped = true
	t.read(nil)
	if t.circularCopy != nil {
		answered = t.circular(t.circularCopy.Circular)
		t.heedSignature(answered)
		reply = circularKinds[answered.Ref.Kind].read(t, answered)
		if !t.mayRespond(answered, t.sender) {
			reply = circularReply{advice: says("circular.not_asked", "Title", answered.title())}
		}
		if reply.response != nil && !reply.weak && !reply.offPaper {
			return answered, reply
		}
	}
	for _, c := range open {
		r := circularKinds[c.Ref.Kind].read(t, c)
		titled := t.inGame == nil && !r.weak &&
			strings.Contains(strings.ToLower(t.mail.Subject), strings.ToLower(t.readerFor(t.sender).Text(c.title())))
		if r.response != nil && (r.unmistakable || titled) {
			return c, r
		}
		if answered != nil {
			reply.advice = append(reply.advice, msg.New("circular.also_open", "Title", c.title()))
		}
	}
	return answered, reply
}

// heedSignature takes a reply from a shared address to be from the person who has signed it.
func (t *mailTx) heedSignature(c *circular) {
	lines := slices.DeleteFunc(slices.Clone(t.said.Typed),
		func(l TypedLine) bool { return l.Text == "" || l.InSubject })
	if !t.shared() || t.said.Name != "" || len(lines) < 2 {
		return
	}
	signedBy := func(p *Player) bool {
		return slices.ContainsFunc(lines[1:], func(l TypedLine) bool {
			return !strings.ContainsAny(l.Text, "0123456789") && courtesy.Only(l.Text, p.Name) &&
				!courtesy.Only(l.Text, t.sender.Name)
		})
	}
	if signer := firstOf(t.owners, signedBy); signer != nil && t.mayRespond(c, signer) {
		t.stopAllHeld()
		t.asides = append(t.asides, msg.New("circular.signed_by", "Signer", signer.Name, "Holder", t.sender.Name))
		t.takeAsFrom(signer)
	}
}

// handleResponse sees to a response, and to all that stands beside it.
func (t *mailTx) handleResponse(c *circular, reply circularReply) {
	thread, forDirector, whole := t.inGame, t.said.Has(AskDirector), t.said.Words
	games, mayBeTurn := t.gamesMeant(reply), false
	switch {
	case reply.response == nil:
	case len(games) > 0 && reply.weak:
		reply.response = nil
	case forDirector:
		reply.doubt = msg.New("circular.doubt_director")
	case len(games) > 0 && reply.own == nil && reply.likeTurn && !reply.replaces && t.repliesTo(c) && t.said.Game == 0:
		// It is in its right place, and legal there. To offer it as a turn too would invite a yes that plays it.
		games, mayBeTurn = nil, true
	case len(games) > 0 && reply.own == nil && reply.doubt.IsZero():
		reply.doubt = msg.New("circular.doubt_turn")
	}
	mayBeTurn = mayBeTurn || reply.weak || len(games) > 0
	commands := slices.ContainsFunc(t.said.Commands, func(c Command) bool { return c != Yes && c != No })
	words := len(reply.rest) > 0 || forDirector || commands && saysMore(t.said.Chat) ||
		reply.response == nil && (!commands || len(games) > 0)
	if thread == nil && (words || commands || mayBeTurn || !reply.doubt.IsZero()) {
		t.stopAllHeld()
	}
	if len(games) == 1 {
		t.takeAsAbout(games[0])
	}
	t.journalMail()
	if words && whole != "" {
		t.passWords(whole, reply.response == nil)
	} else {
		t.passUnplaced()
	}
	if mayBeTurn || thread != nil && reply.likeTurn {
		t.doubtWaitingGames(msg.New("circular.may_be_turn", "Arrived", t.mail.Arrived, "Title", c.Title))
	}
	if len(games) == 0 && (thread != nil || (words || mayBeTurn) && t.said.mayHoldTurn() && t.dueGames() != nil) {
		t.asides = append(t.asides, msg.New("circular.no_move"))
	}
	if reply.response != nil {
		t.takeResponse(c, reply)
	}
	if !forDirector {
		t.handleBeside(games, reply)
	}
	if !t.answered {
		t.refuseResponse(reply.advice, c.Ref)
	}
}

// handleLostCircular passes on a reply to a circular that a restore has undone, with its quote, since it may be
// marked there.
func (t *mailTx) handleLostCircular() {
	games := t.gamesMeant(circularReply{})
	t.stopAllHeld()
	if len(games) == 1 {
		t.takeAsAbout(games[0])
	}
	letter := t.letterOf(t.mail.Text, msg.New("circular.lost_letter", "Subject", shortLine(t.mail.Subject)))
	t.passed = msg.New("words.passed", "Whole", true, "Private", false)
	if !t.passOn(t.sender.ID, letter) {
		t.passed = msg.New("words.past_limit", "Director", t.readerOfLetter())
	}
	t.asides, t.passed = append(t.asides, msg.New("circular.lost"), t.passed), t.passed.Title()
	t.handleBeside(games, circularReply{})
	if !t.answered {
		t.refuseResponse(nil, circularRef{})
	}
}

func (t *mailTx) refuseResponse(advice []msg.Message, about circularRef) {
	n := refusalOf(advice...).adding(t.hintAdvice()...)
	n.Title, n.Circular, t.inGame = msg.New("circular.nothing_recorded"), about, nil
	t.refuse(n)
}
