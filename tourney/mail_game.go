package tourney

import (
	"errors"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/courtesy"
	"chesspost/tourney/internal/store"
)

// handleGame turns the part of a player's mail that concerns its game into an act, or asks them to confirm it.
func (t *mailTx) handleGame() {
	t.dropRepeatedTurn()
	said := t.said
	if said.Try != "" {
		t.try()
	}
	undoes := said.Has(Undo) && t.inGame.toMove() != t.side
	if played := t.playedOnWeb(); said.Turn+said.Proposal != "" && !undoes && !played.IsZero() {
		if t.guessed = said.Proposal != ""; t.guessed { // the words may have meant something else
			t.passMail()
		} else {
			t.passAsides(false)
		}
		t.refuse(noteOf(played).adding(t.undoAdvice(t.inGame, t.side)...).quoting(said.Turn))
		return
	}
	if said.Proposal != "" && !undoes || !said.actsOnGame() {
		t.askIfMeant()
		return
	}
	w := t.wishOf(said)
	if w.Undo && t.dropUnplayed() {
		w.Undo = false
		if w.Turn == "" {
			return
		}
	} else if w.Undo {
		w = wish{Undo: true, Chat: w.Chat} // a new turn is sent once the old one is off the board
	}
	if w.Turn != "" {
		t.reportOtherAddress()
	}
	if g := t.inGame; said.Turn != "" && t.doubt().IsZero() && g.endedSince(t.side, t.mail.Arrived) {
		t.reinstateIfTimely(g, said.Turn, t.mail.Arrived)
	}
	if repeated := t.repeated(); !repeated.IsZero() && !w.Undo {
		t.passAsides(false)
		t.refuse(noteOf(repeated).quoting(said.Turn))
		return
	}
	a := t.actOf(w)
	if err := t.tryAct(a); err != nil {
		t.refuseAct(a, err)
	}
}

func (t *mailTx) wishOf(said Message) wish {
	w := wish{
		Turn: said.Turn, Resign: said.Has(Resign), Draw: said.Has(OfferDraw), Claim: said.Has(Claim),
		Undo: said.Has(Undo), Chat: english.Clip(said.Chat, longestChat),
	}
	// An "undo" clears the lines, and so does the end of the game.
	if w.Turn != "" || !w.Undo && !w.Resign {
		w.Lines, w.SetsLines = linesOf(said.Lines), w.Turn == "" && said.changesLines()
	}
	w.Say, w.SpokeOfDraw = said.Has(Say) && !w.carriesChat() && !w.Claim, said.Hint == OfferDraw
	return w
}

// tryAct carries out an act, unless it must be held or confirmed first.
func (t *mailTx) tryAct(a *act) error {
	if err := t.checkAct(a); err != nil {
		return err
	}
	if a.Say && a.Chat == "" {
		return refused("words.nothing_to_say")
	}
	t.takesLines = a.moves || a.SetsLines
	t.passAsides(a.carriesChat())
	t.asides = append(t.asides, t.hintBeside(a)...)
	switch doubt := t.doubt(); {
	case a.Say && !a.SetsLines && t.proven():
		if !t.mayAnswer() {
			return nil
		}
	case t.onlyCancels(a):
	case t.predatesLines(a):
		t.askToAct(a)
		return nil
	case (a.Resign || t.mayRefuseDraw(a)) && t.proven():
		t.askToAct(a)
		return nil
	case !doubt.IsZero():
		t.askToAct(a, msg.New("confirm.doubt", "Doubt", doubt))
		return nil
	}
	return t.holdOrAct(a)
}

// mayRefuseDraw reports whether words came with the acceptance of a draw, as in "Draw" above "Never!". That ends the
// game and cannot be held, so an event that holds turns asks.
func (t *mailTx) mayRefuseDraw(a *act) bool {
	if accepts := a.Draw && !a.moves && a.game.offeredTo(a.side); !accepts || t.settingsOf(a.game).UndoWithin <= 0 {
		return false
	}
	harmless := strings.Join(append(gameTerm.Spellings(), t.sender.Name), " ")
	return !courtesy.Only(t.said.Chat+"\n"+t.said.Withheld, harmless)
}

// holdOrAct carries out a checked act. A turn that came with other words is held, where the event says so.
func (t *mailTx) holdOrAct(a *act) error {
	g := a.game
	paused := t.pausedAt(g, a.arrived)
	switch {
	case !a.moves || !paused && !t.needsWindow(g):
		return t.actAndAnswer(a)
	case t.mail.Stamped.Before(g.Threads[a.side].Stamped): // the mail that stops it was read first
		t.askToAct(a, msg.New("held.stopped"))
	case paused || g.Clock.Holds < mostHolds:
		t.holdTurn(a)
	case t.said.Turn == "": // a "yes" is all that we could ask for
		return t.actAndAnswer(a)
	default:
		t.askToAct(a, msg.New("held.too_many", "Most", mostHolds))
	}
	return nil
}

// hasWords reports whether a turn, or the "yes" to one, came with words that might qualify it.
func (t *mailTx) hasWords() bool { return t.said.Worded && (t.said.Turn != "" || t.said.Chat != "") }

// refuseAct says why an act cannot be carried out. A held turn that it was to replace is dropped all the same.
func (t *mailTx) refuseAct(a *act, err error) {
	n := t.explain(err).quoting(t.said.Turn)
	t.passAsides(a.Say)
	n = n.adding(t.unshown()...)
	if a.Undo {
		n.Title = msg.New("undo.refused")
	}
	if a.moves {
		n = n.adding(t.undoAdvice(a.game, a.side)...)
	}
	if p := t.stoppedIn(a.game); p != nil && a.moves {
		t.dropPending(p.Slot)
		n = n.adding(msg.New("held.replaced"))
	}
	t.refuse(n)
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

func (t *mailTx) actAndAnswer(a *act) error {
	a.answer = t.asReply(notice{Text: t.replacedBy(a)})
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
	return msg.New("answer.repeated", "Number", before.Number(), "Answered", g.awaits(t.side))
}

// playedOnWeb tells a player who answers our request for a turn that they have since sent that turn on the web.
// Such a mail must not be offered as their next turn, which a conditional line may have made due at once.
func (t *mailTx) playedOnWeb() msg.Message {
	g, turn := t.inGame, t.token.Turns
	if g == nil || t.proof != stale || t.token.Revision != g.Revision || turn >= len(g.Turns) ||
		g.moverAfter(turn) != t.side || !slices.Contains(g.OnWeb, turn) {
		return msg.Message{}
	}
	before := g.positionAfter(turn)
	played := t.spell(g, t.side, before.Variant().Join(g.Turns[turn].Moves))
	return msg.New("own.played_on_web", "Number", before.Label(), "Turn", played, "Answered", g.awaits(t.side))
}

// try shows the sender alone what a turn would do.
func (t *mailTx) try() {
	g := t.inGame
	if !g.awaits(t.side) {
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
