package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/token"
)

// The mailbox does not record a pause, an extension or the end of a window. So after a restore it may allow
// two histories of one turn. A later token shows which was the true one; without one, the director decides.

// mayFollowHeldTurn reports whether the mail may have come either before or after the sender's held turn was played.
func (t *mailTx) mayFollowHeldTurn() bool {
	g := t.inGame
	if g == nil {
		return false
	}
	p := t.unplayedTurn(g, t.side)
	if p == nil {
		return false
	}
	earliestPlay := cmp.Or(p.Due, p.Held.Add(t.settingsOf(g).UndoWithin))
	if !p.Uncertain && (!t.replaying(g) || p.Held.IsZero() || !t.mail.Arrived.After(earliestPlay)) {
		return false
	}
	if t.mail.Problem == "" {
		t.read(g)
	}
	return t.code != p.Code || !t.said.Has(Yes) // a "yes" plays the turn in either history
}

// keepBesideHeldTurn keeps a mail of which mayFollowHeldTurn is true, and shows the director both.
func (t *mailTx) keepBesideHeldTurn() {
	g := t.inGame
	p := t.unplayedTurn(g, t.side)
	t.storeKept(g.ID)
	if p.Uncertain {
		return
	}
	t.unqueue(p.Notice)
	p.Uncertain = true
	t.stopHolding(g, p)
	t.pauseForDirector(g, holdAhead, msg.New("history.held", "Player", t.sender.Name, "Turn", p.Wish.Turn,
		"Arrived", t.mail.Arrived, "Words", quotedLine(t.said.Words)))
}

// holdIfForked holds the game if the mail may have replaced or stopped the turn just replayed, and reports that.
func (t *mailTx) holdIfForked() bool {
	g := t.inGame
	if g == nil {
		return false
	}
	last := len(g.Turns) - 1
	if !g.Replay.covers(last, t.mail) || g.moverAfter(last) != t.side || t.token != t.turnToken(g, t.side, last) {
		return false
	}
	why := t.noteRival(g)
	if why.IsZero() {
		return false
	}
	t.journalMail()
	t.passLetter()
	t.doubtLastTurn(g, why)
	return true
}

// noteRival keeps what the mail asks for in place of a game's last turn, for later mail to prove.
// It returns both histories in words, or nothing if the mail agrees with that turn.
func (t *mailTx) noteRival(g *game) msg.Message {
	said, last := t.said, len(g.Turns)-1
	before := g.positionAfter(last)
	first := before.Label() + " " + before.Variant().Join(g.Turns[last].Moves)
	turn, err := before.Play(said.Turn, t.sender.Language)
	switch legal := err == nil; {
	case legal && turn.After.State() != g.Turns[last].State:
		w := t.wishOf(said)
		w.Turn, w.Undo = turn.String(), false
		g.Clock.Rivals = append(g.Clock.Rivals, rivalTurn{w, t.mail.Arrived})
		return msg.New("history.two_turns", "Player", t.sender.Name, "First", first,
			"Second", before.Label()+" "+w.Turn, "Arrived", t.mail.Arrived)
	case said.Has(Undo) && g.playing(): // it may have gone to the opponent, whose "yes" must then still fit
		t.putTo(g, g.toMove(), undoSlot(g), wish{AllowUndo: true}, notice{})
		t.unqueue(t.pendingIn(undoSlot(g)).Notice)
	case legal || t.code == "" || said.Has(Yes): // only a turn that was not played at once has a mail with a code
		return msg.Message{}
	}
	return msg.New("history.stopped", "Player", t.sender.Name, "First", first,
		"Arrived", t.mail.Arrived, "Words", quotedLine(said.Words))
}

// releaseIfProven ends the doubt about a replayed turn, if the mail answers the position after it.
func (t *mailTx) releaseIfProven() {
	if g := t.inGame; g != nil && g.Hold.is(holdForked) && t.proof == current && t.replaying(g) && t.answersLostMail() {
		t.beginTurn(g, g.Clock.Begun, g.Clock.Chat)
	}
}

// answersLostMail reports whether the mail answers one from before a restore.
func (t *mailTx) answersLostMail() bool {
	answered, replay := token.MailIDs(t.mail.References...)[0].Nonce, t.inGame.Replay
	return t.parent == nil && (replay == nil || !slices.Contains(replay.Written, answered))
}

// playWhatIsProven plays the waiting turn, or the rival of the last one, that the mail's token shows
// to have been played before a restore. It reports whether there was one.
func (t *mailTx) playWhatIsProven() bool {
	g := t.inGame
	var candidates []*pending
	if p := t.unplayedTurn(g, g.toMove()); p != nil {
		candidates = append(candidates, p)
	}
	for _, rival := range g.Clock.Rivals {
		candidates = append(candidates, &pending{
			Player: g.Players[g.toMove().Other()], Turns: len(g.Turns) - 1, Wish: rival.Wish, Arrived: rival.Arrived,
		})
	}
	at := slices.IndexFunc(candidates, t.proves)
	if at < 0 || !g.playing() {
		return false
	}
	if p := candidates[at]; p.Turns < len(g.Turns) {
		t.dropTurns(g, 1)
	}
	t.playUnopposed(g, candidates[at], msg.New("held.answered", "Player", t.moverName(g)))
	return true
}

// proves reports whether the mail's token is for the position that a turn would reach, or lines after it.
func (t *mailTx) proves(p *pending) bool {
	turn, err := t.inGame.positionAfter(p.Turns).Play(p.Wish.Turn, "")
	if err != nil {
		return false
	}
	after := *t.inGame
	after.Turns = append(slices.Clone(after.Turns[:p.Turns]), Turn{State: turn.After.State()})
	after.Lines[after.moverAfter(p.Turns)] = p.Wish.Lines
	after.playLines()
	return t.token.Turns > p.Turns && t.token.Turns <= len(after.Turns) &&
		t.turnToken(&after, t.side, t.token.Turns) == t.token
}
