package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
)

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
	case g == nil:
		return says("lines.no_game")
	case !t.settingsOf(g).Conditionals:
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

// clearDoubtedLines drops the sender's lines if the mail has any words but commands. They may take a line back,
// in any language, and to drop one costs only a prompt.
func (t *mailTx) clearDoubtedLines() {
	said, g := t.said, t.inGame
	replaces := g != nil && said.changesLines() && said.Turn == "" && t.doubt().IsZero()
	repeats := g != nil && !said.Worded && !t.repeated().IsZero()
	hasWords := said.Chat != "" && !said.Has(Say) || said.Withheld+said.Question+said.ForDirector != "" ||
		said.Conditional || said.Has(AskDirector) || said.Has(No) || len(said.Commands) == 0 && said.Words != ""
	if replaces || repeats || !hasWords && said.Turn == "" && !said.hasLines() {
		return
	}
	games := []*game{g}
	if g == nil {
		games = t.runningFor(t.sender.ID)
	}
	for _, g := range games {
		if side, _ := g.sideOf(t.sender.ID); t.clearLines(g, side) != nil {
			t.asides = append(t.asides, msg.New("lines.doubted", "Game", t.label(g)))
			if said.Hint == AskWithdraw { // as in "I withdraw that line"
				t.said.Hint = ""
			}
		}
	}
}

// opponentReads reports whether the mail's unread lines could reach an opponent, who reads what an address is given.
func (t *mailTx) opponentReads(reader string) bool {
	games := []*game{t.inGame}
	if t.inGame == nil {
		games = t.runningFor(t.sender.ID)
	}
	return (t.said.Conditional || t.said.Withheld != "") && slices.ContainsFunc(games, func(g *game) bool {
		return t.settingsOf(g).Conditionals && t.plays(reader, g) && !t.sender.hasAddress(reader)
	})
}

// textForJournal leaves out whatever may hold lines, our own quoted mail included, since a director may play.
func (t *mailTx) textForJournal() string {
	switch {
	case !t.settingsOf(t.inGame).Conditionals:
		return t.mail.Text
	case t.opponentReads(t.options.Director):
		return t.said.Turn + "\n" + t.said.Chat
	}
	return t.said.Words
}

// withoutLines gives a letter for a director who is the opponent only what an opponent may read.
func (t *mailTx) withoutLines(l letter) letter {
	if l.Words == t.said.Words && !t.said.Has(AskDirector) && t.opponentReads(t.readerOfLetter()) {
		l.Words = strings.TrimSpace(t.said.ForDirector + "\n\n" + t.said.Chat)
		l.Text = append(l.Text, msg.New("lines.kept_from_director"))
	}
	return l
}
