package tourney

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// responseCommand stands for a response to a circular in a pending request. It is no word of a mail.
const responseCommand Command = "response"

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
}

func (t *mailTx) hasOwnCircularCopy() bool {
	return t.circularCopy != nil && t.sender != nil && t.circularCopy.Player == t.sender.ID
}

// handleCircular handles a member's response to a circular, and reports whether the mail needs no more.
func (t *mailTx) handleCircular() bool {
	if t.sender == nil || t.inGame != nil || t.mail.Part != nil || t.answersRequest() {
		return false
	}
	c, reply := t.readResponse()
	if c == nil {
		return false
	}
	if !t.mayRespond(c, t.sender) {
		reply = circularReply{advice: says("circular.not_asked", "Title", c.Title)}
	}
	if reply.response == nil {
		return t.refuseResponse(c, reply.advice)
	}
	commands := reply.rest != "" && slices.ContainsFunc(t.said.Commands, Command.goesWithResponse)
	if reply.rest != "" && (!commands || saysMore(t.said.Chat)) {
		t.passWords(t.said.Words, false)
	} else {
		t.passUnplaced()
	}
	t.takeResponse(c, reply)
	if t.asides = nil; commands {
		t.answerSettings(t.chooseSettings())
		t.runCommands()
	}
	return true
}

// goesWithResponse leaves out the one command that stands alone and needs a game.
func (c Command) goesWithResponse() bool { return c.standsAlone() && c != AskBoard }

// readResponse finds the circular that the mail answers, if any, and has its kind read the mail.
func (t *mailTx) readResponse() (*circular, circularReply) {
	said := t.said
	defer func() { t.said, t.wantsTyped = said, false }()
	read := func(c *circular) circularReply {
		if !t.wantsTyped {
			t.wantsTyped = true
			t.read(nil)
		}
		return circularKinds[c.Ref.Kind].read(t, c)
	}
	if t.circularCopy != nil {
		c := t.circular(t.circularCopy.Circular)
		return c, read(c)
	}
	var found []circular
	var reply circularReply
	for _, c := range t.openCirculars(t.mail.Arrived) {
		if !t.mayRespond(&c, t.sender) || t.said.Game != 0 || t.code != "" {
			continue
		}
		switch r := read(&c); {
		case r.response == nil:
		case strings.Contains(strings.ToLower(t.mail.Subject), strings.ToLower(c.Title)):
			return &c, r
		case r.unmistakable && !t.said.actsOnGame() && len(t.said.Commands) == 0:
			found, reply = append(found, c), r
		}
	}
	if len(found) != 1 {
		return nil, circularReply{}
	}
	t.stopHeldInReach() // it may be about a game after all
	return &found[0], reply
}

// refuseResponse answers a reply that holds no response, unless it has a command or a turn for others to handle.
func (t *mailTx) refuseResponse(c *circular, advice []msg.Message) bool {
	said := t.said
	if slices.ContainsFunc(said.Commands, Command.standsAlone) || said.Has(AskDirector) ||
		said.actsOnGame() && len(t.runningFor(t.sender.ID)) > 0 {
		return false
	}
	t.stopHeldInReach()
	t.passMail()
	n := refusalOf(advice...).adding(t.hintAdvice()...).concerning(c)
	n.Title = msg.New("circular.nothing_recorded")
	t.refuse(n)
	return true
}

// takeResponse records a response, or asks whether it is meant.
func (t *mailTx) takeResponse(c *circular, reply circularReply) {
	doubt := t.doubtAboutSender()
	if doubt.IsZero() && !t.hasOwnCircularCopy() {
		doubt = msg.New("circular.doubt_no_reply")
	}
	if doubt.IsZero() && reply.doubt.IsZero() {
		if err := t.recordResponse(c, reply.response, respondent{t.sender, t.mail.Arrived}); err != nil {
			t.refuse(refusalOf(reasons(err)...).concerning(c))
		}
		return
	}
	n := note("circular.confirm", "Title", c.Title)
	for _, why := range []msg.Message{doubt, reply.doubt} {
		if !why.IsZero() {
			n = n.adding(why)
		}
	}
	data, err := json.Marshal(reply.response)
	if err != nil {
		store.Abort(err)
	}
	// Each mail has a slot of its own, as a later one need not replace all that this one gives.
	slot := fmt.Sprintf("%s %s %x", responseCommand, t.sender.ID, t.mail.Fingerprint[:8])
	n = n.adding(reply.response.shown(t.officeTx, c)...).concerning(c)
	t.askToConfirm(responseCommand, unconfirmedResponse{c.Ref, data}, pending{Slot: slot}, n)
}

func (t *mailTx) recordResponse(c *circular, r response, from respondent) error {
	n, err := r.record(t.officeTx, c, from)
	if err == nil {
		t.answer(n.concerning(c))
	}
	return err
}

// unconfirmedResponse counts, after its "yes", from when it first arrived.
type unconfirmedResponse struct {
	Circular circularRef     `json:"circular"`
	Response json.RawMessage `json:"response"`
}

func (u unconfirmedResponse) confirmed(t *mailTx, p *pending) error {
	c := t.circular(u.Circular)
	if !t.mayRespond(c, t.sender) {
		return refused("circular.not_asked", "Title", c.Title)
	}
	r := circularKinds[c.Ref.Kind].blank()
	if err := json.Unmarshal(u.Response, r); err != nil {
		store.Abort(err)
	}
	return t.recordResponse(c, r, respondent{t.sender, p.Arrived})
}
