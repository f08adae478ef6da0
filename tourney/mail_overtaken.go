package tourney

import "chesspost/internal/english"

// Mail is not always read in the order in which it came: a search may find one that was filed away,
// or the server may hand one over late. An older mail must not undo what its sender has asked for since.

// overtaken reports whether the mail would drop or replace a waiting turn that its sender sent after it.
// A turn that was final when it came still counts, unless a restore has lost whether it was ever read.
func (t *mailTx) overtaken() bool {
	g := t.inGame
	if g == nil || t.mail.Problem != "" {
		return false
	}
	p := t.unplayedTurn(g, t.side)
	if p == nil {
		return t.predatesDroppedTurn(g)
	}
	if !t.mail.Stamped.Before(p.Stamped) {
		return false
	}
	t.read(g)
	said := t.said
	if said.Turn != "" && !t.needsWindow(g) && t.doubt().IsZero() && !t.pausedAt(g, t.mail.Arrived) {
		_, illegal := g.position().Play(said.Turn, t.sender.Language)
		return t.replaying(g) || illegal != nil
	}
	return said.actsOnGame() || said.Proposal != "" || said.Has(No) || said.Has(Yes) && t.code != p.Code
}

// predatesDroppedTurn reports whether the mail has a turn from before one that has been held and dropped in a replay.
// The dropped one may have been played before the restore.
func (t *mailTx) predatesDroppedTurn(g *game) bool {
	older := t.mail.Stamped.Before(g.Threads[t.side].Stamped)
	if !older || g.Clock.Holds == 0 || g.toMove() != t.side || !t.replaying(g) {
		return false
	}
	t.read(g)
	return t.said.Turn != ""
}

func (t *mailTx) answerOvertaken() {
	t.journalMail()
	t.passAsides(false)
	t.answerInGame(note("held.overtaken", "Arrived", t.mail.Arrived).quoting(english.Clip(t.said.Words, longestQuote)))
}
