package tourney

import (
	"fmt"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// checkUndo says why a player may not ask to take back their last turn, if they may not.
func (t *gameTx) checkUndo(g *game, side rules.Color) error {
	switch {
	case len(g.Turns) == 0 || len(g.Turns) == 1 && g.toMove() == side:
		return refused("undo.nothing")
	case t.settingsOf(g).NoTakeBacks:
		return refused("undo.forbidden")
	case g.toMove() == side:
		return refused("undo.answered")
	case g.UndoAsked == len(g.Turns):
		return refused("undo.twice")
	case t.onPaper(g):
		return refused("undo.by_post")
	}
	return nil
}

// askUndo puts a checked request for a take-back to the opponent, whose clock runs on.
func (t *gameTx) askUndo(a *act) {
	g, name := a.game, t.name(a.game, a.side)
	g.UndoAsked = len(g.Turns)
	t.journal(g, JournalNote, "undo.asked", "Player", name)
	t.tell(g, a.side, a.answerWith(note("undo.yours", "Opponent", t.moverName(g)).adding(t.clearLines(g, a.side)...)))
	question := note("undo.theirs", "Player", name)
	question.Chat = a.Chat
	t.putTo(g, g.toMove(), undoSlot(g), wish{AllowUndo: true}, question)
}

// allowUndo takes back the last turn, with the consent of the player who was to answer it.
func (t *gameTx) allowUndo(a *act) {
	g, news := a.game, msg.New("undo.allowed", "Player", t.name(a.game, a.side))
	t.journalQuoting(g, JournalRuling, news, "")
	t.takeBack(g, 1)
	t.tell(g, a.side, a.answerWith(note("undo.you_allowed")).as(TopicBoard))
	t.beginTurn(g, a.arrived, a.Chat, news)
}

// declineUndo tells a player that their turn stands.
func (t *gameTx) declineUndo(g *game) {
	news := note("undo.declined", "Player", t.moverName(g))
	t.journalQuoting(g, JournalNote, news.Text[0], "")
	t.tell(g, g.toMove().Other(), news)
}

// takeBack undoes the last turns. The caller begins the turn that is then due.
func (t *gameTx) takeBack(g *game, turns int) {
	t.dropTurns(g, turns)
	t.revise(g)
}

// dropTurns removes the last turns, and the unsent mail that shows them. A person's letter goes all the same.
func (t *gameTx) dropTurns(g *game, turns int) {
	g.Turns = g.Turns[:len(g.Turns)-turns]
	g.DrawOffer, g.Clock.Chat, g.Lines = nil, "", [2]lines{}
	t.unqueueIf(func(n notice) bool { return n.Game == g.ID && n.Turns > len(g.Turns) && n.Thread.ReplyTo == "" })
}

// putTo asks a player a question that answers no mail of theirs. A "yes" carries out the wish.
func (t *gameTx) putTo(g *game, side rules.Color, slot string, w wish, question notice) {
	// The same state gives the same code, so that the "yes" still fits when it is read again after a restore.
	state := fmt.Sprint(slot, " ", len(g.Turns), " ", g.Revision, " ", g.stateAfter(len(g.Turns)))
	question.Code = t.state.Secret.Code([32]byte{}, state)
	t.dropPending(slot)
	t.savePending(pending{
		Code: question.Code, Slot: slot, Player: g.Players[side], Arrived: t.now,
		Notice: t.tell(g, side, question.as(TopicConfirm)), Game: g.ID, Turns: len(g.Turns), Wish: w,
	})
}

// undoAdvice tells a player who may ask for a take-back how to.
func (t *gameTx) undoAdvice(g *game, side rules.Color) []msg.Message {
	if g == nil || !g.playing() || t.checkUndo(g, side) != nil {
		return nil
	}
	return says("undo.how")
}
