package tourney

import (
	"slices"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// A move can come in a mail that we may not act on. Its player must not then lose without a ruling.

// handleRobot answers and plays nothing. But a provider may mark a person's mail as automatic.
func (t *mailTx) handleRobot() {
	g, m := t.inGame, t.mail
	if t.unsubscribeForRobot() {
		return
	}
	if (t.registered || t.anonymous()) && !m.Old && (m.Part == nil || t.gameless() || !m.Part.Beside) {
		t.keepStray(t.stray())
	}
	if g == nil {
		t.noteMention()
		return
	}
	t.journal(g, JournalReceived, "answer.robot", "From", shortLine(m.From), "Why", m.Robot)
	if !g.awaits(t.side) || m.Problem != "" || m.Body == nil {
		return
	}
	t.read(g)
	if _, illegal := g.position().Play(t.said.Turn, t.sender.Language); illegal == nil {
		t.doubtSilence(g, msg.New("evidence.automatic", "Why", m.Robot), t.said.Words)
	}
}

// noteMention looks for a player's tag in a stranger's text, as in a filter's report of the mail that it has kept.
func (t *mailTx) noteMention() {
	if t.sender != nil {
		return
	}
	var games []*game
	if g, side := t.taggedIn(t.mail.Text); g != nil && g.awaits(side) {
		games = append(games, g)
	} else if p := t.bundleTaggedIn(t.mail.Text); p != nil {
		games = slices.DeleteFunc(t.runningFor(p.ID), func(g *game) bool { return g.mover() != p.ID })
	}
	for _, g := range slices.DeleteFunc(games, t.fromDirector) {
		t.doubtSilence(g, msg.New("evidence.mentioned", "From", shortLine(t.mail.From)), shortLine(t.mail.Subject))
	}
}

// doubtSilence tells the director, once a turn, why the player to move may not be silent after all.
func (t *mailTx) doubtSilence(g *game, why msg.Message, quote string) {
	if t.mail.Arrived.Before(g.turnSince().Add(-t.state.ServerBehind()).Truncate(clock.Precision)) ||
		g.Clock.Doubt.ID == why.ID {
		return
	}
	t.doubtMail(g, why)
	n := note("evidence.doubt", "Game", t.label(g), "Player", t.moverName(g), "Why", why)
	t.flag(g, JournalNote, n.quoting(english.Clip(quote, longestQuote)))
}
