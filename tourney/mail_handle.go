package tourney

import (
	"errors"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// handle does what a person's mail asks, and makes sure that it is answered.
func (t *mailTx) handle() {
	t.heedName()
	if t.sender != nil || t.shared() {
		t.state.LastHeard, t.state.Expired = clock.Later(t.state.LastHeard, t.mail.Arrived), nil
	}
	if t.registered {
		t.heardFrom(t.sender)
	}
	t.releaseIfProven()
	if t.mayFollowHeldTurn() {
		t.keepBesideHeldTurn()
		return
	}
	if t.overtaken() {
		t.answerOvertaken()
		return
	}
	t.stopHeld(t.inGame)
	if t.mail.Problem != "" {
		t.journalMail()
		t.stopHeldInReach()
		t.refuseUnreadable()
	} else {
		t.handleText()
	}
	t.askAboutStopped()
	t.answerWithResult()
}

func (t *mailTx) handleText() {
	about := t.inGame
	if about == nil {
		about = t.findGame(t.alerted)
	}
	t.read(about)
	if named := t.findGame(t.said.Game); named != nil && named != about && !t.gameless() {
		about = named
		t.read(about)
	}
	switch said := t.said; {
	case t.holdIfForked(), t.handleCircular():
	case said.Ruling != nil && t.fromDirector(about):
		t.askToRule(about)
	case t.answersRequest():
		t.journalMail()
		t.settlePending()
		if t.sender != nil && said.Has(AskDirector) {
			t.passToDirector()
		} else if t.registered {
			t.answerSettings(t.chooseSettings())
		}
	case (t.registered || t.anonymous()) && about != nil && t.fromDirector(about) && !t.plays(t.mail.From, about):
		t.asDirector(about)
		t.handleNonPlayer(about)
	case t.anonymous():
		t.handleAnonymous()
	case t.sender == nil:
		t.handleNonPlayer(about)
	case t.gameless():
		t.handleGameless()
	case t.answerNameAlone(), t.answerWordsToInvitation(), t.passReply():
	default:
		settled := t.settleGame()
		t.stopHeldInReach()
		if settled {
			t.handlePlayer()
		}
	}
}

// answersRequest reports whether the mail is a "yes" or a "no" to a request to confirm.
func (t *mailTx) answersRequest() bool {
	said := t.said
	return t.code != "" && said.Turn == "" && said.Question == "" && said.Has(Yes) != said.Has(No)
}

// read finds what the sender asked for, in the light of a game, which may be nil.
func (t *mailTx) read(g *game) {
	if t.options.Read == nil {
		store.Abort(errors.New("the office was opened without a way to read mail"))
	}
	context := Context{Sent: t.quoted, Director: t.fromDirector(g), Arrived: t.mail.Arrived.In(t.zoneOf(t.sender))}
	context.WantsTyped, context.Without = t.wantsTyped, t.responseLines
	context.NamesInChallenge = t.namesInChallenge
	if t.sender != nil {
		context.Language, context.MailLanguage, context.Name = t.sender.Language, t.sender.MailLanguage, t.sender.Name
	}
	if t.shared() {
		context.Sharers = namesOf(t.owners)
	}
	if t.parent != nil {
		context.Subject = t.parent.Subject
	}
	if g != nil {
		context.Position, context.Turns = g.position(), movesOf(g.Turns)
		context.Conditionals = t.settingsOf(g).Conditionals
		context.Waiting = t.sender != nil && g.mover() != t.sender.ID
	}
	var err error
	if t.said, err = t.options.Read(t.mail, context); err != nil {
		store.Abort(err)
	}
	t.mail.Part.addTo(&t.said)
}

func (t *mailTx) handlePlayer() {
	t.journalMail()
	t.clearDoubtedLines()
	said := t.said
	if said.Has(AskDirector) {
		t.passToDirector()
		return
	}
	letters := t.sender.Language
	settings := t.chooseSettings()
	t.weighLetters(letters)
	if t.inGame != nil {
		t.handleGame()
	}
	if len(settings) > 0 && !t.answered {
		t.passAsides(false)
	}
	t.answerSettings(settings)
	t.runCommands()
	if !t.answered || said.Question != "" && !t.guessed && !said.actsOnGame() {
		t.handleWords()
	}
}

func (t *mailTx) runCommands() {
	for _, command := range t.said.Commands {
		if run := mailCommands[command].run; run != nil {
			if !t.answered {
				t.passAsides(false)
			}
			run(t)
		}
	}
}

// handleNonPlayer handles the director's mail, or a stranger's.
func (t *mailTx) handleNonPlayer(about *game) {
	howToRule := msg.New("ruling.how_by_mail")
	switch said, from := t.said, t.mail.From; {
	case said.Has(Enter):
		t.askToEnter()
	case (said.Has(Unsubscribe) || said.Has(Subscribe) || said.Hint == Unsubscribe) && t.subscriber() != "":
		t.handleSubscriber(t.subscriber())
	case said.Has(AskSignIn) && t.isOfficial(from):
		t.answerSignIn()
	case !t.fromDirector(about):
		t.handleStranger()
	case said.Has(AskStandings):
		t.answerStandings(t.eventsAmong(about, t.allEvents()))
	case about != nil && said.Has(AskBoard) && (from == t.options.Director || from == t.directorOf(about)):
		t.answer(notice{Topic: TopicBoard}.about(about))
	case said.Has(AskHelp):
		t.answer(notice{Topic: TopicHelp}.adding(howToRule))
	case said.Question != "":
		t.answer(refusalOf(msg.Verbatim(said.Question)).quoting(said.Unclear))
	default:
		t.answer(refusalOf(msg.New("ruling.none_found"), howToRule).quoting(said.Unclear))
	}
}

func (m Message) actsOnGame() bool {
	return m.Turn != "" || m.Has(Resign) || m.Has(OfferDraw) || m.Has(Claim) || m.Has(Undo) || m.Has(Say) ||
		m.changesLines()
}

// settleGame decides which game a player's mail is about, if any. It answers, and
// reports false, if the mail needs a game and none can be found.
func (t *mailTx) settleGame() bool {
	said, p := t.said, t.sender.ID
	if said.Game != 0 && (t.inGame == nil || said.Game != t.inGame.ID) {
		t.inGame, t.proof = nil, unproven
		if g := t.findGame(said.Game); g != nil && slices.Contains(g.Players[:], p) {
			t.inGame = g
			t.side, _ = g.sideOf(p)
		} else if !said.Has(AskDirector) {
			t.refuseWithoutGame(refusalOf(msg.New("answer.not_your_game", "ID", said.Game)))
			return false
		}
		return true
	}
	needed := said.actsOnGame() || said.Try != "" || said.Has(AskBoard)
	if t.inGame != nil || !needed && len(said.Commands) > 0 {
		return true
	}
	games := t.runningFor(p)
	due := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.mover() != p })
	held := slices.DeleteFunc(slices.Clone(due), func(g *game) bool { return t.heldTurn(g) == nil })
	if len(held) == 1 && said.Has(Undo) {
		games = held
	} else if len(due) == 1 && (said.Turn != "" || !needed) {
		games = due
	}
	if len(games) == 1 {
		t.inGame = games[0]
		t.side, _ = t.inGame.sideOf(p)
		t.read(t.inGame)
	} else if needed && !said.Has(AskDirector) {
		t.refuseWithoutGame(refusalOf(msg.New("answer.which_game")).quoting(said.Turn))
		return false
	}
	return true
}

// refuseWithoutGame answers a mail whose game is unknown with the sender's games, and sees to its words.
func (t *mailTx) refuseWithoutGame(n notice) {
	t.passAsides(false)
	t.refuse(n.adding(t.listGames()...).adding(t.unshown()...))
}

func (t *mailTx) listGames() (lines []msg.Message) {
	for _, g := range t.runningFor(t.sender.ID) {
		lines = append(lines, msg.New("answer.listed_game", "Game", t.label(g), "Player", t.moverName(g)))
	}
	if len(lines) == 0 {
		return says("answer.no_games")
	}
	return lines
}

func (t *mailTx) journalMail() {
	g := t.inGame
	if g == nil {
		return
	}
	text := msg.New("answer.received", "From", shortLine(t.mail.From), "Arrived", t.mail.Arrived)
	t.journalQuoting(g, JournalReceived, text, english.Clip(strings.TrimSpace(t.textForJournal()), longestQuote/2))
	thread := &g.Threads[t.side]
	thread.Stamped = clock.Later(thread.Stamped, t.mail.Stamped)
	if t.registered {
		thread.Theirs = t.messageID()
	}
	t.changed(g)
}
