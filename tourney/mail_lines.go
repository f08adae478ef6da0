package tourney

import "chesspost/internal/msg"

// hasLines reports whether the mail has conditional lines, whether or not any can be stored.
func (m Message) hasLines() bool { return len(m.Lines)+len(m.LineFaults) > 0 }

func (m Message) changesLines() bool { return m.hasLines() || m.Has(CancelConditions) }

// dropRepeatedTurn lets a waiting player send their last turn again, with lines to follow it.
func (t *mailTx) dropRepeatedTurn() {
	if t.said.hasLines() && !t.inGame.awaits(t.side) && !t.repeated().IsZero() {
		t.said.Turn, t.said.Numbered = "", false
	}
}

// linesLeftOut says what became of those of the mail's lines that are not stored. taken is set if the others will be.
func (t *mailTx) linesLeftOut(taken bool) (text []msg.Message) {
	g, said := t.inGame, t.said
	switch {
	case !said.Conditional && !said.hasLines():
		return nil
	case g == nil || !t.settingsOf(g).Conditionals:
		return says("answer.conditional")
	case g.awaits(t.side) && !taken && said.Turn == "" && t.unplayedTurn(g, t.side) == nil:
		return says("lines.your_move")
	case !taken && (said.hasLines() || g.awaits(t.side)):
		return says("lines.not_taken")
	}
	for _, fault := range said.LineFaults {
		text = append(text, msg.Verbatim(fault))
	}
	if said.Conditional {
		text = append(text, msg.New("lines.not_understood"))
	}
	return text
}

// predatesLines reports whether the mail is older than one of its sender's that was read first.
func (t *mailTx) predatesLines(a *act) bool {
	return !a.moves && a.Lines != "" && t.mail.Stamped.Before(a.game.Threads[a.side].Stamped)
}

// onlyCancels reports whether the mail can do no harm, whichever of the game's mails it answers.
func (t *mailTx) onlyCancels(a *act) bool {
	return a.wish == wish{SetsLines: true, Chat: a.Chat} && t.said.Has(CancelConditions) && t.proven()
}
