package tourney

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// handleGame turns the part of a player's mail that concerns its game into an act, or asks them to confirm it.
func (t *mailTx) handleGame() {
	g, said := t.inGame, t.said
	if said.Try != "" {
		t.try()
	}
	if said.Question != "" && g.playing() {
		t.askQuestion()
		return
	}
	if !said.actsOnGame() {
		return
	}
	t.reinstateIfTimely()
	if repeated := t.repeated(); !repeated.IsZero() {
		t.refuse(noteOf(repeated).quoting(said.Turn))
		return
	}
	a := t.actOf(wish{
		Turn: said.Turn, Resign: said.Has(Resign), Draw: said.Has(OfferDraw), Claim: said.Has(Claim),
		Chat: english.Clip(said.Chat, longestChat), Conditional: said.Conditional,
	})
	err := t.checkAct(a)
	if doubt := t.doubt(); err == nil && (!doubt.IsZero() || a.Resign) {
		t.askToAct(a, doubt)
	} else if err == nil {
		err = t.actAndAnswer(a)
	}
	if err != nil {
		t.refuse(t.explain(err).quoting(said.Turn))
	}
}

func (t *mailTx) actOf(w wish) *act {
	return &act{
		wish: w, game: t.inGame, side: t.side, seen: len(t.inGame.Turns), arrived: t.mail.Arrived,
		moves: w.Turn != "", letters: t.sender.Language,
	}
}

// explain makes a notice of why the mail's act was refused.
func (t *mailTx) explain(err error) notice {
	if illegal, ok := errors.AsType[*rules.Refusal](err); ok {
		n := notice{Illegal: illegal}
		if t.proof == stale {
			n.Text = says("answer.stale_board")
		}
		return n
	}
	why, ok := errors.AsType[refusal](err)
	if !ok {
		store.Abort(err)
	}
	if g := t.inGame; g.playing() && t.said.Turn != "" && t.checkOpen(g, t.mail.Arrived) != nil {
		return refusalOf(msg.New("answer.send_again", "Why", msg.Join(why...)))
	}
	return refusalOf(why...)
}

// drawTalk is chat whose writer may believe that it offers or accepts a draw.
var drawTalk = regexp.MustCompile(
	`(?i)\b(offer|propose|accept|agree)[^.!\n]*\bdraw\b|\bdraw(\?| offer| accepted| agreed)`)

func (t *mailTx) actAndAnswer(a *act) error {
	if a.answer = t.asReply(notice{}); a.Chat != "" {
		a.answer = a.answer.adding(msg.New("answer.chat_passed"))
	}
	if !a.Draw && drawTalk.MatchString(a.Chat) {
		a.answer = a.answer.adding(msg.New("answer.chat_no_draw"))
	}
	if a.Conditional {
		a.answer = a.answer.adding(msg.New("answer.conditional"))
	}
	answer, err := t.act(a)
	if answer != nil {
		t.answerInGame(*answer)
	}
	return err
}

// repeated tells a player who has sent one of their turns a second time that it was played.
func (t *mailTx) repeated() msg.Message {
	g := t.inGame
	earlier := len(g.Turns) - 1
	switch {
	case t.said.Turn == "":
		return msg.Message{}
	case t.proof == stale && t.token.Revision == g.Revision:
		if earlier = t.token.Turns; g.moverAfter(earlier) != t.side { // they answered the receipt
			earlier--
		}
	case g.moverAfter(earlier) != t.side && t.said.Numbered:
		earlier--
	}
	if earlier < 0 || earlier >= len(g.Turns) || g.moverAfter(earlier) != t.side {
		return msg.Message{}
	}
	before := g.positionAfter(earlier)
	turn, err := before.Play(t.said.Turn, t.sender.Language)
	if err != nil || !slices.Equal(turn.SAN(), g.Turns[earlier].Moves) {
		return msg.Message{}
	}
	return msg.New("answer.repeated", "Number", before.Number(), "Answered", g.playing() && g.toMove() == t.side)
}

// reinstateIfTimely undoes a forfeit when a turn comes to light that had arrived in time.
func (t *mailTx) reinstateIfTimely() {
	g, arrived := t.inGame, t.mail.Arrived
	if g.playing() || t.said.Turn == "" || g.toMove() != t.side || !t.doubt().IsZero() ||
		!arrived.Before(g.Ended.Truncate(clock.Precision)) {
		return
	}
	timely := g.Evidence != nil && (!arrived.After(g.Evidence.Expired) || arrived.Before(g.Clock.Claimed))
	if !timely && g.Reason != ByRuling {
		return
	}
	found := msg.New("answer.turn_found", "Player", t.name(g, t.side), "Arrived", arrived)
	if !timely || t.checkReopen(g) != nil {
		stands := msg.New("answer.result_stands")
		n := notice{Title: stands.Title(), Quote: english.Clip(t.said.Turn, longestQuote)}
		t.alert(g, n.adding(found, stands, rulingHelp(g)))
		return
	}
	undone := msg.New("answer.forfeit_undone")
	t.journalQuoting(g, JournalRuling, msg.Join(found, undone), "")
	t.reopen(g)
	g.Clock.Stops = append(clock.Stops{{From: arrived, To: t.now}}, g.Clock.Stops...)
	g.Clock.Claimed, g.Clock.Claimable = time.Time{}, false
	t.tellBoth(g, notice{Topic: TopicNote, Title: undone.Title()}.adding(found, undone))
	t.alert(g, notice{Title: msg.New("answer.forfeit_undone_alert")}.adding(found, undone))
}

// try shows the sender alone what a turn would do.
func (t *mailTx) try() {
	g := t.inGame
	if !g.playing() || g.toMove() != t.side {
		t.answerInGame(note("answer.cannot_try"))
		return
	}
	n := notice{Topic: TopicTrial}
	turn, err := g.position().Play(t.said.Try, t.sender.Language)
	if illegal, ok := errors.AsType[*rules.Refusal](err); ok {
		n.Illegal, n.Quote = illegal, english.Clip(strings.TrimSpace(t.said.Try), longestQuote)
	} else if err != nil {
		store.Abort(err)
	} else {
		n.Trial = turn.SAN()
	}
	t.answerInGame(n)
}

// askToAct has the player confirm a checked act.
func (t *mailTx) askToAct(a *act, doubt msg.Message) {
	g := t.inGame
	if !a.moves && a.Claim { // a claim alone carries no chat
		a.Chat = ""
	}
	var wishes []msg.Message
	add := func(wanted bool, id msg.ID, facts ...any) {
		if wanted {
			wishes = append(wishes, msg.New(id, facts...))
		}
	}
	add(a.moves, "confirm.play", "Number", g.position().Number())
	add(a.Resign, "confirm.resign")
	add(a.Claim, "confirm.claim")
	add(a.Draw && g.offeredTo(a.side), "confirm.accept_draw")
	add(a.Draw && !g.offeredTo(a.side), "confirm.offer_draw")
	add(a.Chat != "", "confirm.chat")
	n := notice{Quote: strings.TrimSpace(a.Turn + "\n" + a.Chat)}
	if !doubt.IsZero() && (!a.Resign || !t.proven()) {
		n.Text = says("confirm.doubt", "Doubt", doubt)
	}
	n = n.adding(msg.New("confirm.wishes", "Wishes", wishes))
	asked := msg.New("confirm.journal", "Question", msg.Join(n.Text...))
	t.journalQuoting(g, JournalRefusal, asked, a.Turn)
	p := pending{Slot: gameSlot(g, a.side), Game: g.ID, Turns: len(g.Turns), Wish: a.wish, Arrived: a.arrived}
	t.ask(p, n, t.answerWithGrace)
}

// actAsConfirmed carries out a wish as of the moment at which it first arrived.
func (t *mailTx) actAsConfirmed(p *pending) error {
	a := t.actOf(p.Wish)
	a.seen, a.arrived, a.letters, a.timely = p.Turns, p.Arrived, "", true
	if err := t.checkAct(a); err != nil {
		return err
	}
	t.journal(a.game, JournalNote, "confirm.confirmed", "Player", t.sender.Name, "Arrived", p.Arrived)
	return t.actAndAnswer(a)
}
