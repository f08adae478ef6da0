package tourney

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// OwnAct is what a player does in one of their games on the web. The caller must know who they are.
// Its [Outcome] is worded for them, and a game that is not theirs gives a [*NotFoundError].
type OwnAct struct {
	Player PlayerID
	Game   GameID
	// Seen is [OwnGame.Seen] as their page had it. On any other board only Say and AskDirector are carried out.
	Seen string
	// Command is empty for a turn. Otherwise it is Resign, OfferDraw, Claim, Undo, Say or AskBoard; Yes or No to the
	// question that has Code; CancelConditions, which puts Lines in the place of their conditional lines;
	// or AskDirector, which sends Chat to the director and not to the opponent.
	Command Command
	// Turn is in English letters. Draw offers a draw with it, and Claim claims one.
	Turn        string
	Draw, Claim bool
	Chat        string
	Code        string
	// Lines are as in [Message].
	Lines [][]string
}

// webTx is the layer that handles one request of a player's on the web.
type webTx struct {
	*officeTx
	asker *Player
}

// asPlayer carries out a player's request, and words what came of it for them.
func (t *officeTx) asPlayer(id PlayerID, do func(webTx) error) error {
	w := webTx{t, t.member(id)}
	// A refusal undoes any change of language, so it is worded as they were before.
	before := *w.asker
	err := do(w)
	_, isRefusal := errors.AsType[refusal](err)
	if _, illegal := errors.AsType[*rules.Refusal](err); isRefusal || illegal {
		return errors.Join(refusal{t.wordedFor(&before, msg.Join(reasons(err)...))}, err)
	} else if err != nil {
		return err
	}
	var theirs []msg.Message
	for _, change := range t.changes {
		theirs = append(theirs, t.wordedFor(w.asker, change))
	}
	// The warnings, and what is said of a round or a stage that this ends, are for the director.
	t.continueStages()
	t.changes, t.warnings = theirs, nil
	return nil
}

func (t *officeTx) wordedFor(p *Player, m msg.Message) msg.Message {
	return msg.Verbatim(t.readerFor(p).Text(spelt(m, p.Spelling())))
}

// member returns the person with just this id.
func (t *recordTx) member(id PlayerID) *Player {
	p := t.findPlayer(id)
	if p == nil || p.Forgotten {
		notFound("player", string(id), nil)
	}
	return p
}

// gameOf returns a player's game and their side. Someone else's game is not found, just like one that does not exist.
func (t *recordTx) gameOf(p *Player, id GameID) (*game, rules.Color) {
	g := t.game(id)
	side, plays := g.sideOf(p.ID)
	if !plays {
		notFound("game", id.String(), nil)
	}
	return g, side
}

// boardAfter names a game as it stood after some turns, so that no take-back or restore gives another that name.
func (g *game) boardAfter(turns int) string {
	return fmt.Sprintf("%d-%d-%.8x", turns, g.Revision, sha256.Sum256([]byte(g.stateAfter(turns))))
}

// report makes some paragraphs all that the player is told.
func (t webTx) report(text ...msg.Message) { t.changes = text }

// checkRate counts a request that sends mail and could be repeated without end.
func (t webTx) checkRate() error {
	if !limits.Allow(t.tx, "web "+string(t.asker.ID), t.now, t.options.AnswersPerHour, time.Hour) {
		return refused("own.too_often")
	}
	return nil
}

func (r OwnAct) apply(t *officeTx) error { return t.asPlayer(r.Player, r.carryOut) }

func (r OwnAct) carryOut(t webTx) error {
	g, side := t.gameOf(t.asker, r.Game)
	a := &act{wish: r.wish(), game: g, side: side, seen: len(g.Turns), arrived: t.now, moves: r.Command == ""}
	switch length := utf8.RuneCountInString(r.Chat); {
	case length > longestChat:
		return refused("own.long_chat", "Length", length, "Limit", longestChat)
	case a.Say:
		return t.chat(a)
	case r.Command == AskDirector:
		return t.writeToDirector(g, r.Chat)
	case r.Seen != g.boardAfter(len(g.Turns)):
		return t.answerOldPage(a, r.Seen)
	case g.playing() && (t.replaying(g) || g.Hold.doubtsRecord()): // the board that they see may not be the true one
		return refused("own.record_in_doubt")
	case r.Command == Yes || r.Command == No:
		return t.settle(a, r.Code, r.Command == Yes)
	case r.Command == AskBoard:
		t.startClock(g, side)
		return nil
	case a.moves:
		return t.sendTurn(a)
	case a.wish == wish{Chat: a.Chat}:
		return refused("entered.bad_command", "Command", r.Command)
	}
	return t.actAndReport(a)
}

func (r OwnAct) wish() wish {
	switch r.Command {
	case "":
		return wish{Turn: r.Turn, Draw: r.Draw, Claim: r.Claim, Chat: r.Chat}
	case CancelConditions:
		return wish{SetsLines: true, Lines: linesOf(r.Lines)}
	}
	return wish{
		Resign: r.Command == Resign, Draw: r.Command == OfferDraw, Claim: r.Command == Claim,
		Undo: r.Command == Undo, Say: r.Command == Say, Chat: r.Chat,
	}
}

// answerOldPage changes nothing. A turn that is sent twice, as by a double tap, is no fault.
func (t webTx) answerOldPage(a *act, seen string) error {
	g := a.game
	for turns, played := range slices.Backward(g.Turns) {
		if !a.moves || g.moverAfter(turns) != a.side || g.boardAfter(turns) != seen {
			continue
		}
		before := g.positionAfter(turns)
		if turn, err := before.Play(a.Turn, ""); err == nil && slices.Equal(turn.SAN(), played.Moves) {
			t.say("answer.repeated", "Number", before.Number(), "Answered", g.awaits(a.side))
			return nil
		}
	}
	return refused("own.old_page")
}

// sendTurn plays a turn, in place of any that is held or awaits a "yes".
func (t webTx) sendTurn(a *act) error {
	if a.game.endedSince(a.side, a.arrived) && t.reinstateIfTimely(a.game, a.Turn, a.arrived) {
		t.report(msg.New("own.ended_meanwhile"))
		return nil
	}
	if held := t.heldTurn(a.game); held != nil && held.Player == t.asker.ID {
		if held.Wish == a.wish && t.pausedAt(a.game, t.now) {
			t.say("own.kept")
			return nil
		}
		t.stopHolding(a.game, held)
	}
	return t.actAndReport(a)
}

// settle answers a question: about the player's own unplayed turn, or the opponent's request for a take-back.
func (t webTx) settle(a *act, code string, yes bool) error {
	g, p := a.game, t.unplayedTurn(a.game, a.side)
	if p == nil || string(p.Code) != code {
		p = t.undoAsked(g, a.side)
	}
	if p == nil || string(p.Code) != code {
		return refused("own.lapsed")
	}
	if !p.Held.IsZero() {
		t.stopHolding(g, p)
	}
	switch {
	case yes:
		t.forgetPending(p)
		t.journal(g, JournalNote, "confirm.confirmed", "Player", t.asker.Name, "Arrived", p.Arrived)
		a = p.actOn(g)
		a.settled = t.now
		return t.actAndReport(a)
	case p.Wish.AllowUndo:
		t.forgetPending(p)
		t.journalArrival(g)
		t.declineUndo(g)
		t.say("undo.you_declined")
	default:
		t.dropPending(p.Slot)
		t.journalArrival(g)
		t.journal(g, JournalNote, "held.dropped_journal", "Player", t.asker.Name)
		dropped := note("held.dropped").as(TopicBoard)
		dropped.Answer = true
		t.tellWithGrace(g, dropped, t.now)
		t.say("own.dropped")
	}
	return nil
}

// undoAsked returns the request for a take-back that a player has yet to answer, or nil.
func (t *recordTx) undoAsked(g *game, side rules.Color) *pending {
	if p := t.pendingIn(undoSlot(g)); p != nil && p.Player == g.Players[side] {
		return p
	}
	return nil
}

func (t webTx) journalArrival(g *game) {
	t.journal(g, JournalReceived, "own.received", "Player", t.asker.Name)
}

// actAndReport carries out an act, and says what came of it.
func (t webTx) actAndReport(a *act) error {
	g, turns := a.game, len(a.game.Turns)
	if err := t.checkAct(a); err != nil {
		return rewordForWeb(err)
	}
	if !a.onlySetsLines() { // the director may be the opponent
		t.journalArrival(g)
	}
	if a.moves && t.pausedAt(g, a.arrived) {
		return t.keepUntilResume(a)
	}
	if a.moves {
		// No mail of theirs holds this turn, so the receipt goes at once, even to someone who wants none.
		a.answer, a.onWeb = notice{Answer: true, Text: says("own.receipt")}, true
	}
	answer, err := t.act(a)
	switch {
	case err != nil:
	case answer != nil:
		t.report(answer.Text...)
	case a.moves:
		t.report(msg.New("own.played", "Number", g.positionAfter(turns).Label(), "Turn", t.spell(g, a.side, a.Turn),
			"Answered", len(g.Turns) > turns+1, "ClaimFailed", a.Claim && g.playing()))
	case !g.playing():
		t.report(g.Ending)
	case a.Undo:
		t.report(msg.New("undo.yours", "Opponent", t.moverName(g)))
	case a.AllowUndo:
		t.report(msg.New("undo.you_allowed"))
	default:
		t.report(msg.New("act.your_offer", "Opponent", t.name(g, a.side.Other())))
	}
	return err
}

// rewordForWeb replaces a refusal that speaks of the player's mail.
func rewordForWeb(err error) error {
	if why, ok := errors.AsType[refusal](err); ok && why[0].ID == "act.too_late" {
		why[0].ID = "own.too_late"
	}
	return err
}

// keepUntilResume holds a checked turn that came during a pause, as one that came by mail would be.
func (t webTx) keepUntilResume(a *act) error {
	if err := t.checkRate(); err != nil {
		return err
	}
	t.journal(a.game, JournalNote, "held.paused_journal", "Player", t.asker.Name)
	t.forgetIfRepeated(a)
	p := a.pending()
	t.dropPending(p.Slot)
	p.Player, p.Held, p.Stamped = t.asker.ID, t.now, t.now.Add(-t.state.ServerBehind())
	p.Code = t.state.Secret.Code(sha256.Sum256(fmt.Append(nil, t.now, a.wish)), p.Slot)
	shown := a.heldNotice()
	shown.Code = p.Code
	p.Notice = t.tell(a.game, a.side, shown)
	t.savePending(p)
	t.changed(a.game)
	t.report(msg.New("own.kept"))
	return nil
}

// chat passes on words without a move. The page shows them, so their writer gets no copy by mail.
func (t webTx) chat(a *act) error {
	if a.Chat == "" {
		return refused("own.nothing_to_say")
	}
	if !t.justSaid(a) {
		if err := t.checkRate(); err != nil {
			return err
		}
		a.unanswered = true
		if _, err := t.act(a); err != nil {
			return err
		}
	}
	t.report(msg.New("words.said", "Opponent", t.name(a.game, a.side.Other())))
	return nil
}

func (t webTx) writeToDirector(g *game, words string) error {
	if words == "" {
		return refused("own.empty_letter")
	}
	l := letter{
		Stray: Stray{Arrived: t.now, From: t.asker.Email}, Game: g.ID, Words: words,
		Title: msg.New("words.letter", "Player", t.asker.Name),
		Text:  says("words.how_to_rule", "ID", g.ID, "Address", t.options.Address),
	}
	if !t.passOn(t.asker.ID, l) {
		return refused("words.past_limit", "Director", t.directorOf(g))
	}
	t.report(msg.New("own.letter_sent"))
	if held := t.heldTurn(g); held != nil && held.Player == t.asker.ID { // as any mail would
		t.stopHolding(g, held)
		t.say("held.stopped")
	}
	return nil
}

// startClock lets a player see a turn before their daily mail brings it. Thinking about it then costs time as usual.
func (t webTx) startClock(g *game, side rules.Color) {
	if t.untold(g, side) {
		g.Clock.Prompted = t.now
		t.changed(g)
		t.journal(g, JournalClock, "own.opened", "Player", t.asker.Name)
	}
}

// untold reports whether a player's clock waits for the daily mail that will show them their opponent's turn.
func (t *gameTx) untold(g *game, side rules.Color) bool {
	return g.awaits(side) && len(g.Turns) > 0 && g.Clock.Prompted.IsZero() &&
		slices.ContainsFunc(t.waiting(g.Clock.Queued), func(n notice) bool { return n.Gathered })
}
