package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// A held turn is a pending request that silence confirms. The game's record shows no sign of it,
// not even a stopped clock, so that the opponent can learn nothing: the time is given back if it is stopped.

// mostHolds is how many turns are held for one move of a game. Further ones need a "yes", and the clock runs.
const mostHolds = 3

// unplayedTurn returns a player's turn that is held or awaits a "yes", or nil.
func (t *recordTx) unplayedTurn(g *game, side rules.Color) *pending {
	if p := t.pendingIn(gameSlot(g, side)); p != nil && p.Wish.Turn != "" {
		return p
	}
	return nil
}

// heldNotice shows a checked turn to its player as held.
func (a *act) heldNotice() notice {
	return a.showingLines(notice{Topic: TopicHeld, Trial: a.refereed.SAN(), OwnChat: a.Chat})
}

// heldTurn returns the held turn of the player to move, or nil.
func (t *recordTx) heldTurn(g *game) *pending {
	if p := t.unplayedTurn(g, g.toMove()); p != nil && !p.Held.IsZero() {
		return p
	}
	return nil
}

// startWindow begins the time for stopping a held turn, once the mail that shows it has been sent.
func (t *gameTx) startWindow(g *game, n notice, at time.Time) {
	if p := t.heldTurn(g); p != nil && n.Topic == TopicHeld && p.Code == n.Code && p.Due.IsZero() {
		p.Due, p.Window = at.Add(n.Window), n.Window
		t.savePending(*p)
		t.changed(g)
	}
}

// windowEnd returns when silence plays a held turn, or zero if that is not known yet.
// An outage does not count: it may be a jump of our clock, or a time in which the mailbox turned mail away.
func (t *gameTx) windowEnd(g *game, p *pending) time.Time {
	if p.Due.IsZero() || t.pausedAt(g, p.Arrived) {
		return time.Time{}
	}
	began := p.Due.Add(-p.Window)
	return t.outagesSince(began).After(began, p.Window)
}

// rewindWindow begins a held turn's window again, after our clock has jumped back.
func (t *gameTx) rewindWindow(g *game) {
	if p := t.heldTurn(g); p != nil {
		p.Arrived, p.Held = clock.Earlier(p.Arrived, t.now), clock.Earlier(p.Held, t.now)
		p.Due = clock.Earlier(p.Due, t.now.Add(p.Window))
		t.savePending(*p)
	}
}

// stopHolding makes a held turn one that needs a "yes", and gives back the time for which it was held.
// That is counted until now, since a mail's arrival is by the server's clock, which may be behind ours.
func (t *gameTx) stopHolding(g *game, p *pending) {
	held := clock.Stop{From: p.Held, To: t.now}
	if t.timing(g).Expires.Equal(p.Held) { // a stop that begins only as time runs out saves nobody
		held.From = p.Held.Add(-clock.Precision)
	}
	g.Clock.Stops = slices.Insert(g.Clock.Stops, 0, held) // an open stop must stay last
	p.Held, p.Due = time.Time{}, time.Time{}
	t.savePending(*p)
	t.changed(g)
	if g.Clock.Prompted.IsZero() && g.Clock.Queued == nil && g.Hold == nil { // no clock would ever start
		t.promptUnlessFrozen(g)
	}
}

// askInstead asks for a "yes" to a held turn, since its player's silence proves nothing.
func (t *gameTx) askInstead(g *game, p *pending) {
	a := p.actOn(g)
	if err := t.checkAct(a); err != nil {
		store.Abort(err)
	}
	question := notice{Topic: TopicConfirm, Text: says("held.unheard"), Trial: a.refereed.SAN(), OwnChat: a.Chat}
	question.Code = p.Code
	p.Notice = t.tell(g, a.side, a.showingLines(question))
	t.stopHolding(g, p)
}

// heldMailFailed puts a game before the director if its player cannot have seen the mail about their held turn.
func (t *gameTx) heldMailFailed(g *game, code token.Code) {
	p := t.heldTurn(g)
	if p == nil || p.Code != code {
		return
	}
	t.stopHolding(g, p)
	if g.Hold == nil {
		t.holdAndAlert(g, holdUnreachable, "held.unseen", "Player", t.moverName(g))
	}
}

// actOn makes an act of a pending wish, as of the moment at which it first arrived.
func (p *pending) actOn(g *game) *act {
	side, _ := g.sideOf(p.Player)
	return &act{
		wish: p.Wish, game: g, side: side, seen: p.Turns, arrived: p.Arrived, moves: p.Wish.Turn != "", timely: true,
		settled: p.Held,
	}
}

// forgetIfRepeated ends the question about a turn that has been sent again, which is as good as a "yes".
func (t *gameTx) forgetIfRepeated(a *act) {
	if p := t.unplayedTurn(a.game, a.side); p != nil && p.Wish.Turn == a.Turn {
		t.forgetPending(p)
	}
}

// playUnopposed plays a pending turn. The mail that showed it serves as the receipt, if that has been sent.
func (t *gameTx) playUnopposed(g *game, p *pending, why msg.Message) {
	a := p.actOn(g)
	a.unanswered = mailQueue.Get(t.tx, p.Notice) == nil
	t.journalQuoting(g, JournalNote, why, "")
	if _, err := t.act(a); err != nil {
		store.Abort(err)
	}
}

// pendingDue returns when a game's held turn is to be played, or unanswered words are to go to the director.
func (t *gameTx) pendingDue(g *game) (due time.Time) {
	for _, side := range bothSides {
		if p := t.pendingIn(gameSlot(g, side)); p != nil && p.Held.IsZero() {
			due = clock.Soonest(due, p.Due)
		} else if p != nil {
			due = clock.Soonest(due, t.windowEnd(g, p))
		}
	}
	return due
}

// passOnUnanswered sends the director the words of each mail whose question has had no "yes" in time.
func (t *gameTx) passOnUnanswered(g *game) {
	for _, side := range bothSides {
		if p := t.pendingIn(gameSlot(g, side)); p != nil && p.Letter != nil && t.due(p.Due) {
			t.passOn(p.Player, *p.Letter)
			p.Letter, p.Due = nil, time.Time{}
			t.savePending(*p)
		}
	}
}

// viewFor shows a game to one person. Only its own player sees that a turn is held.
func (t *gameTx) viewFor(g *game, person PlayerID, reader msg.Reader) Game {
	view := t.view(g, reader)
	if g.playing() && g.mover() == person && t.heldTurn(g) != nil {
		view.Deadline, view.Expires, view.Stopped = time.Time{}, time.Time{}, reader.Say("held.clock")
		view.Banks = t.banksAt(g, t.heldTurn(g).Held)
	}
	return view
}
