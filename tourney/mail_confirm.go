package tourney

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/courtesy"
	"chesspost/tourney/internal/store"
)

// confirmable is a request by mail that is stored, as JSON, until its sender answers "yes".
type confirmable interface {
	// confirmed carries it out, or says why it can no longer be.
	confirmed(*mailTx, *pending) error
}

// ask stores a request and has send mail the question. Nothing is stored if send returns 0.
func (t *mailTx) ask(p pending, n notice, send func(notice) NoticeID) {
	// The same mail gives the same code, so that its "yes" still fits when both are read again after a restore.
	p.Code, p.Arrived = t.state.Secret.Code(t.mail.Fingerprint, p.Slot), cmp.Or(p.Arrived, t.mail.Arrived)
	p.Stamped = cmp.Or(p.Stamped, t.mail.Stamped)
	if t.sender == nil {
		p.Address = t.mail.From
	} else {
		p.Player = t.sender.ID
	}
	// A wish that is sent twice may be confirmed by answering either request.
	old := t.pendingIn(p.Slot)
	if old != nil && p.Command == "" && old.Wish == p.Wish && old.Turns == p.Turns && old.Player == p.Player {
		p.Code = old.Code
	}
	n.Code = p.Code
	if p.Held.IsZero() {
		n.Topic = TopicConfirm
	}
	if p.Notice = send(n); p.Notice == 0 && p.Letter != nil {
		t.passOn(p.Player, *p.Letter)
	} else if p.Notice != 0 {
		t.dropPending(p.Slot)
		t.savePending(p)
	}
}

// askToConfirm asks, in a thread of its own, whether a command's request is meant.
func (t *mailTx) askToConfirm(command Command, request confirmable, p pending, n notice) {
	p.setRequest(command, request)
	t.ask(p, n, t.answer)
}

// settlePending handles a "yes" or "no" to a request to confirm.
func (t *mailTx) settlePending() {
	p := pendingTable.Get(t.tx, store.Text(t.code))
	// After a restore, a mail that is read again can be asked about on another board than its "yes" was for.
	if p == nil || p.Wish.Turn != "" && t.proof == stale {
		t.refuseLapsed()
		return
	}
	if !t.mayConfirm(p) {
		return
	}
	t.stopHeld(t.inGame)
	if t.said.Has(Yes) && p.Wish.Turn != "" && namesOtherMove(t.said.Withheld, p.Wish.Turn) {
		t.passMail()
		t.askAgain(p, msg.New("held.yes_but"))
		return
	}
	if t.sender != nil {
		// These concern no opponent, so that even a few words are for the director.
		if (p.Command == Enter || p.Command == responseCommand) && !courtesy.Only(t.said.Chat, t.sender.Name) {
			t.stopAllHeld()
			t.passMail()
		}
		t.passAsides(false)
	}
	if t.said.Has(No) {
		t.dropRefused(p)
		return
	}
	t.forgetPending(p)
	if err := t.carryOut(p); err != nil {
		t.refuse(refusalOf(reasons(err)...))
	}
}

// moveWord finds a move in nearly any notation by the square that it goes to.
var moveWord = regexp.MustCompile(`(?i)([a-l]\d+)(?:[^\pL\d-]|$)`)

// namesOtherMove reports whether some words name a square to which no move of a turn goes.
func namesOtherMove(words, turn string) bool {
	return slices.ContainsFunc(moveWord.FindAllStringSubmatch(words, -1), func(found []string) bool {
		return !strings.Contains(turn, strings.ToLower(found[1]))
	})
}

// dropRefused handles a "no".
func (t *mailTx) dropRefused(p *pending) {
	if p.Command == invitationCommand {
		t.declineInvitation(p)
		return
	}
	if !p.Wish.AllowUndo {
		t.dropAndAnswer(p)
		return
	}
	t.forgetPending(p)
	t.declineUndo(t.inGame)
	t.answerInGame(note("undo.you_declined"))
}

// mayConfirm takes the mail to be about a request, and reports whether it comes from whoever was asked.
func (t *mailTx) mayConfirm(p *pending) bool {
	g := t.findGame(p.Game)
	if p.Player == "" {
		t.asDirector(g)
		return t.mail.From == p.Address && !t.mail.SeveralSenders
	}
	t.sender, t.registered, t.inGame = t.player(p.Player), t.ownerOf(p.Player) != nil, nil
	if g != nil && !slices.Contains(g.Players[:], p.Player) { // a substitute has taken their place
		t.refuseLapsed()
		return false
	}
	t.inGame = g
	if g != nil {
		t.side, _ = g.sideOf(p.Player)
	}
	// The code went to the registered address alone, so a failed DMARC check does not count against it.
	if !t.registered || t.mail.SeveralSenders {
		t.refuseFromElsewhere()
		return false
	}
	return true
}

func (t *mailTx) carryOut(p *pending) error {
	if p.Command == "" {
		return t.actAsConfirmed(p)
	}
	request := mailCommands[p.Command].request()
	if err := json.Unmarshal(p.Request, request); err != nil {
		store.Abort(err)
	}
	return request.confirmed(t, p)
}

func (t *mailTx) refuseLapsed() {
	switch g := t.inGame; {
	case t.anonymous() && !t.fromDirector(nil):
		t.handleAnonymous()
	case t.sender == nil && !t.fromDirector(nil):
	case g != nil && g.Reason == ByTime && g.toMove() == t.side && t.said.Has(Yes):
		if t.allowDaily("late yes "+g.ID.String(), 1) {
			t.alert(g, note("confirm.late_alert", "Game", t.label(g)))
		}
		t.refuse(refusalOf(msg.New("confirm.late")))
	case !t.playedOnWeb().IsZero():
		t.passAsides(false)
		t.answerInGame(noteOf(t.playedOnWeb()).adding(t.undoAdvice(g, t.side)...))
	case g != nil && t.proof == stale && t.answersHeld() && t.token.Revision == g.Revision:
		t.passAsides(false)
		t.answerInGame(note("held.lapsed").adding(t.undoAdvice(g, t.side)...))
	default:
		if t.sender != nil {
			t.passAsides(false)
		}
		t.refuse(refusalOf(msg.New("confirm.lapsed")))
	}
}

func (t *mailTx) refuseFromElsewhere() {
	t.refuse(refusalOf(msg.New("confirm.other_address", "Address", t.sender.Email)))
	t.reportOtherAddress()
}
