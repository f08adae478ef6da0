package tourney

import (
	"cmp"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// askToAct has the player confirm a checked act, for some reasons.
func (t *mailTx) askToAct(a *act, why ...msg.Message) {
	t.ask(a.pending(), t.questionAbout(a, why), t.answerWithGrace)
}

// questionAbout shows a checked act to its player, and notes in the journal that they were asked.
func (t *mailTx) questionAbout(a *act, why []msg.Message) notice {
	g := a.game
	var wishes []msg.Message
	add := func(wanted bool, id msg.ID, facts ...any) {
		if wanted {
			wishes = append(wishes, msg.New(id, facts...))
		}
	}
	add(a.moves, "confirm.play", "Number", g.position().Number())
	add(a.Resign, "confirm.resign")
	add(a.Claim, "confirm.claim")
	add(a.Undo, "undo.wish")
	add(a.Draw && g.offeredTo(a.side), "confirm.accept_draw")
	add(a.Draw && !g.offeredTo(a.side), "confirm.offer_draw")
	add(a.Say, "confirm.chat")
	add(a.SetsLines, "lines.wish")
	n := a.showingLines(notice{Text: why})
	if p := t.stoppedIn(g); p != nil && p.Wish.Turn != a.Turn {
		n = n.adding(msg.New("held.replaced"))
	}
	if a.carriesChat() {
		n.OwnChat = a.Chat
	}
	if a.moves {
		n.Trial = a.refereed.SAN()
	}
	question := msg.New("confirm.wishes", "Wishes", wishes)
	asked := msg.New("confirm.journal", "Question", msg.Join(append(why, question)...))
	t.journalQuoting(g, JournalRefusal, asked, a.Turn)
	if a.moves && len(wishes) == 1 { // its title asks that
		return n
	}
	return n.adding(question)
}

// guess returns the turn or command that a mail seems to mean, and what to say of that, or nil.
func (t *mailTx) guess() (*act, []msg.Message) {
	g, said := t.inGame, t.said
	w := t.wishOf(said)
	if said.Proposal != "" && g.awaits(t.side) {
		a := t.actOf(wish{Turn: said.Proposal, Draw: w.Draw, Claim: w.Claim, Chat: w.Chat, SpokeOfDraw: w.SpokeOfDraw})
		a.letters, a.Lines = "", linesOf(said.Lines)
		return a, says("words.guess")
	}
	w = wish{Draw: said.Hint == OfferDraw, Resign: said.Hint == Resign, Claim: said.Hint == Claim, Chat: w.Chat}
	// A guess must not take the place of a turn that waits.
	if !w.Draw && !w.Resign && !w.Claim || len(said.Commands) > 0 || t.unplayedTurn(g, t.side) != nil {
		return nil, nil
	}
	return t.actOf(w), says("words.guess_command")
}

// askIfMeant puts our guess at a mail to its sender. Their words go to the director unless they answer "yes".
func (t *mailTx) askIfMeant() {
	g, said := t.inGame, t.said
	a, why := t.guess()
	if a == nil {
		return
	}
	t.guessed = true
	if err := t.checkAct(a); err != nil {
		t.passMail()
		t.refuseAct(a, err)
		return
	}
	if doubt := t.doubt(); !doubt.IsZero() {
		why = append(why, msg.New("confirm.doubt", "Doubt", doubt))
	}
	t.takesLines = a.moves
	t.passAsides(true)
	if a.moves {
		t.asides = append(t.asides, t.hintBeside(a)...)
		t.reportOtherAddress()
	}
	n, p := t.questionAbout(a, why), a.pending()
	if rival, err := g.position().Play(said.Rival, ""); err == nil && a.moves {
		n.Rival = toSendBack(g.position(), rival, t.sender)
	}
	if countWords(said.Words) > 0 {
		p.Letter = new(t.letterOf(said.Words, msg.New("words.unconfirmed")))
		wait := min(cmp.Or(t.settingsOf(g).UndoWithin, day), g.Clock.Grace())
		p.Due, n = t.now.Add(wait), n.adding(msg.New("words.unless_yes_within", "Time", wait))
		t.changed(g)
	}
	t.ask(p, n, t.answerWithGrace)
}

// actAsConfirmed carries out a wish as of the moment at which it first arrived.
func (t *mailTx) actAsConfirmed(p *pending) error {
	a := p.actOn(t.inGame)
	a.settled = t.mail.Arrived
	if err := t.checkAct(a); err != nil {
		return err
	}
	if a.Conditional {
		t.asides = append(t.asides, msg.New("answer.conditional"))
	}
	t.journal(a.game, JournalNote, "confirm.confirmed", "Player", t.sender.Name, "Arrived", p.Arrived)
	return t.holdOrAct(a)
}

// toSendBack writes a turn so that a player's copy of it means that turn alone. In a variant with men of its own,
// a letter may stand for two men in their language, and the moves then need their squares.
func toSendBack(from *rules.Position, turn rules.Turn, p *Player) []string {
	moves := turn.SAN()
	spelt := from.Variant().Spell(turn.String(), p.Spelling())
	hasFigurine := spelt != p.Spelling().Spell(turn.String()) // which few can type
	if _, err := from.Play(spelt, p.Language); err == nil && !hasFigurine {
		return moves
	}
	for i, m := range turn.Moves {
		if len(m.Squares) < 2 { // a man that is placed
			continue
		}
		if arrival := strings.LastIndex(m.SAN, m.Squares[1].String()); arrival > 0 {
			moves[i] = m.Squares[0].String() + "-" + m.SAN[arrival:]
		}
	}
	return moves
}
