package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
)

// needsWindow reports whether the mail's turn came with other words, in an event that holds such turns.
func (t *mailTx) needsWindow(g *game) bool {
	return t.hasWords() && t.settingsOf(g).UndoWithin > 0
}

// holdTurn shows a player a checked turn, which will be played unless they write again in time.
// One that came during a pause waits for the end of that too.
func (t *mailTx) holdTurn(a *act) {
	g := a.game
	if t.pausedAt(g, a.arrived) {
		t.journal(g, JournalNote, "held.paused_journal", "Player", t.sender.Name)
	} else {
		g.Clock.Holds++
		t.journal(g, JournalNote, "held.journal", "Player", t.sender.Name)
	}
	n := a.heldNotice()
	if t.hasWords() {
		n.Window = t.settingsOf(g).UndoWithin
	}
	if a.SpokeOfDraw && !a.Draw {
		n = n.adding(msg.New("held.draw_later"))
	}
	t.forgetIfRepeated(a)
	p := a.pending()
	p.Held = t.mail.Arrived
	// It is sent past any limit on answers, as a receipt is.
	t.ask(p, n.adding(t.replacedBy(a)...), func(n notice) NoticeID { return t.tell(g, a.side, t.asReply(n)) })
}

// stopHeld keeps silence from playing the sender's held turn in a game, which may be nil.
// Nothing of the mail has been read for this, so it works in every language.
func (t *mailTx) stopHeld(g *game) {
	if g == nil || t.sender == nil || g.mover() != t.sender.ID {
		return
	}
	if p := t.heldTurn(g); p != nil {
		t.stopHolding(g, p)
		t.stopped = append(t.stopped, p)
	}
}

// stopHeldInReach stops the held turn of the mail's game, or all the sender's if the mail could be about any.
func (t *mailTx) stopHeldInReach() {
	said := t.said
	if t.inGame != nil || t.sender == nil || t.mail.Part != nil && !t.gameless() {
		t.stopHeld(t.inGame)
	} else if len(said.Commands) == 0 || said.actsOnGame() || said.Has(No) || said.Has(AskDirector) {
		t.stopAllHeld()
	}
}

func (t *mailTx) stopAllHeld() {
	for _, g := range t.runningFor(t.sender.ID) {
		t.stopHeld(g)
	}
}

// stoppedIn returns the turn that this mail has stopped in a game, or nil.
func (t *mailTx) stoppedIn(g *game) *pending {
	if at := slices.IndexFunc(t.stopped, func(p *pending) bool { return g != nil && p.Game == g.ID }); at >= 0 {
		return t.stopped[at]
	}
	return nil
}

// replacedBy says that the turn which this mail stopped has given way to an act.
func (t *mailTx) replacedBy(a *act) []msg.Message {
	if p := t.stoppedIn(a.game); p != nil && a.moves && p.Wish.Turn != a.Turn {
		return says("held.replaced")
	}
	return nil
}

// askAboutStopped asks whether to play each turn that the mail has stopped, and has neither confirmed nor replaced.
func (t *mailTx) askAboutStopped() {
	for _, stopped := range t.stopped {
		if p := t.pendingIn(stopped.Slot); p != nil && p.Notice == stopped.Notice {
			t.askAgain(p, msg.New("held.stopped"))
		}
	}
}

// askAgain puts a turn that is pending to its player once more.
func (t *mailTx) askAgain(p *pending, why msg.Message) {
	a := p.actOn(t.game(p.Game))
	t.sender, t.inGame, t.side = t.player(p.Player), a.game, a.side
	if t.checkAct(a) == nil {
		again := *p
		again.Letter, again.Due = nil, time.Time{} // replacing p passes them on
		t.ask(again, t.questionAbout(a, []msg.Message{why}), t.answerWithGrace)
	}
}

// dropUnplayed handles an "undo" for a turn that is held or awaits a "yes". It reports whether there was one.
// An answer to the mail of an earlier turn is about that turn.
func (t *mailTx) dropUnplayed() bool {
	p := t.unplayedTurn(t.inGame, t.side)
	if p == nil || t.proof == stale {
		return false
	}
	if t.said.Turn == "" && t.registered {
		t.passAsides(false)
		t.dropAndAnswer(p)
	}
	return true
}

// dropAndAnswer gives up a request, as its sender has asked.
func (t *mailTx) dropAndAnswer(p *pending) {
	t.dropPending(p.Slot)
	if p.Letter != nil {
		t.asides = append(t.asides, msg.New("words.passed_earlier"))
	}
	if p.Wish.Turn == "" {
		t.answerInGame(note("confirm.dropped"))
		return
	}
	t.journal(t.inGame, JournalNote, "held.dropped_journal", "Player", t.sender.Name)
	t.answerWithGrace(note("held.dropped").as(TopicBoard))
}
