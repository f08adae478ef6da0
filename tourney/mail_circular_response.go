package tourney

import (
	"encoding/json"
	"fmt"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// responseCommand stands for a response to a circular in a pending request. It is no word of a mail.
const responseCommand Command = "response"

// givesCommand reports whether a line gives one of the mail's commands, or says who writes.
func (m Message) givesCommand(line string) bool {
	keyword, _ := msg.CutKeyword(line)
	if m.Name != "" && keyword.Name == msg.KeywordName {
		return true
	}
	c := Command(keyword.Name)
	return c != Yes && c != No && m.Has(c)
}

// isForOffice reports whether a line is a command or is about a game, and so is no part of a response.
func (m Message) isForOffice(line string) bool {
	command := Command(msg.KeywordOf(line).Command)
	return m.givesCommand(line) || gameLabel().MatchString(line) || command != "" && command != Yes && command != No
}

// takeResponse records a response, or asks whether it is meant. Its answer is in no game's thread.
func (t *mailTx) takeResponse(c *circular, reply circularReply) {
	g := t.inGame
	defer func() { t.inGame = g }()
	t.inGame = nil
	doubt := t.doubtAboutSender()
	if doubt.IsZero() && (!t.hasOwnCircularCopy() || !t.repliesTo(c)) {
		doubt = msg.New("circular.doubt_no_reply")
	}
	if doubt.IsZero() && reply.doubt.IsZero() {
		from := respondent{player: t.sender, arrived: t.mail.Arrived}
		if err := t.recordResponse(c, reply.response, from); err != nil {
			t.refuse(refusalOf(reasons(err)...).concerning(c))
		}
		return
	}
	n := note("circular.confirm", "Title", c.title())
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
		t.answer(n.adding(t.hintAdvice()...).concerning(c))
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
		return refused("circular.not_asked", "Title", c.title())
	}
	r := circularKinds[c.Ref.Kind].blank()
	if err := json.Unmarshal(u.Response, r); err != nil {
		store.Abort(err)
	}
	return t.recordResponse(c, r, respondent{player: t.sender, arrived: p.Arrived, confirmed: t.mail.Arrived})
}

// unconfirmedResponses returns the responses to a circular that await a "yes".
func (t *recordTx) unconfirmedResponses(c *circular) (all []*pending) {
	for _, code := range slotIndex.List(t.tx, store.Key(responseCommand)) {
		p := pendingTable.Get(t.tx, store.Text(code))
		var waiting unconfirmedResponse
		if err := json.Unmarshal(p.Request, &waiting); err != nil {
			store.Abort(err)
		}
		if waiting.Circular == c.Ref {
			all = append(all, p)
		}
	}
	return all
}
