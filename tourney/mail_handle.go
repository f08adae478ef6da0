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
	if t.sender != nil {
		t.state.LastHeard, t.state.Expired = clock.Later(t.state.LastHeard, t.mail.Arrived), nil
	}
	if t.registered {
		t.heardFrom(t.sender)
	}
	if t.mail.Problem != "" {
		t.journalMail()
		t.refuseUnreadable()
		return
	}
	about := t.inGame
	if about == nil {
		about = t.findGame(t.alerted)
	}
	t.read(about)
	if named := t.findGame(t.said.Game); named != nil && named != about {
		about = named
		t.read(about)
	}
	switch said := t.said; {
	case said.Ruling != nil && t.fromDirector(about):
		t.askToRule(about)
	case t.code != "" && said.Turn == "" && said.Question == "" && said.Has(Yes) != said.Has(No):
		t.journalMail()
		if t.settlePending(); t.sender != nil && said.Has(AskDirector) {
			t.passToDirector()
		}
	case t.registered && about != nil && t.fromDirector(about) && !t.plays(t.mail.From, about):
		t.asDirector(about)
		t.handleNonPlayer(about)
	case t.sender == nil:
		t.handleNonPlayer(about)
	case t.settleGame():
		t.handlePlayer()
	}
}

// read finds what the sender asked for, in the light of a game, which may be nil.
func (t *mailTx) read(g *game) {
	if t.options.Read == nil {
		store.Abort(errors.New("the office was opened without a way to read mail"))
	}
	context := Context{Sent: t.quoted, Director: t.fromDirector(g), Arrived: t.mail.Arrived.In(t.zoneOf(t.sender))}
	if t.sender != nil {
		context.Language = t.sender.Language
	}
	if t.parent != nil {
		context.Subject = t.parent.Subject
	}
	if g != nil {
		context.Position, context.Turns = g.position(), movesOf(g.Turns)
	}
	var err error
	if t.said, err = t.options.Read(t.mail, context); err != nil {
		store.Abort(err)
	}
}

func (t *mailTx) handlePlayer() {
	t.journalMail()
	if t.said.Has(AskDirector) {
		t.passToDirector()
		return
	}
	if t.inGame != nil {
		t.handleGame()
	}
	for _, command := range t.said.Commands {
		if run := mailCommands[command].run; run != nil {
			run(t)
		}
	}
	if !t.answered {
		t.refuseEmpty()
	}
}

// handleNonPlayer answers the director, or a stranger who asks for help or enters.
func (t *mailTx) handleNonPlayer(about *game) {
	howToRule := msg.New("ruling.how_by_mail")
	switch said, from := t.said, t.mail.From; {
	case said.Has(Enter):
		t.askToEnter()
	case !t.fromDirector(about):
		if said.Has(AskHelp) {
			t.answer(notice{Topic: TopicHelp})
		}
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
	return m.Turn != "" || m.Has(Resign) || m.Has(OfferDraw) || m.Has(Claim)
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
			why := msg.New("answer.not_your_game", "ID", said.Game)
			t.refuse(refusalOf(why).adding(t.listGames()...))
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
	if len(due) == 1 && (said.Turn != "" || !needed) {
		games = due
	}
	if len(games) == 1 {
		t.inGame = games[0]
		t.side, _ = t.inGame.sideOf(p)
		t.read(t.inGame)
	} else if needed && !said.Has(AskDirector) {
		why := msg.New("answer.which_game")
		t.refuse(refusalOf(why).adding(t.listGames()...).quoting(said.Turn))
		return false
	}
	return true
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
	t.journalQuoting(g, JournalReceived, text, english.Clip(strings.TrimSpace(t.mail.Text), longestQuote/2))
	if t.registered {
		g.Threads[t.side].Theirs = t.messageID()
		t.changed(g)
	}
}

func (t *mailTx) refuseUnreadable() {
	why := sentence(msg.Verbatim(t.mail.Problem))
	if t.sender != nil {
		t.refuse(refusalOf(why))
	} else if t.mail.From == "" && t.allowDaily("unhandled", mostAlertsAboutMail) {
		t.alert(nil, note("answer.no_sender", "Arrived", t.mail.Arrived).adding(why))
	}
}

// refuseEmpty answers a player's mail in which nothing was found to do.
func (t *mailTx) refuseEmpty() {
	if t.said.Question != "" {
		t.askQuestion()
		return
	}
	n := refusalOf(t.whyEmpty())
	if t.said.Conditional {
		n = n.adding(msg.New("answer.conditional"))
	}
	if t.said.Chat != "" {
		n = n.adding(msg.New("answer.chat_dropped"))
	}
	t.refuse(n)
}

// askQuestion answers a mail that the reader would not guess at.
func (t *mailTx) askQuestion() {
	t.refuse(refusalOf(msg.Verbatim(t.said.Question)).quoting(t.said.Unclear))
}

func (t *mailTx) whyEmpty() msg.Message {
	switch g, yes := t.inGame, t.said.Has(Yes); {
	case yes && g != nil && t.pendingIn(gameSlot(g, t.side)) != nil:
		return msg.New("answer.yes_without_code")
	case yes && g != nil && g.offeredTo(t.side):
		return msg.New("answer.yes_to_draw")
	case t.said.Has(No) && g != nil && g.offeredTo(t.side):
		return msg.New("answer.no_to_draw")
	case yes:
		return msg.New("answer.yes_to_nothing")
	case g == nil:
		return msg.New("answer.empty")
	case !g.playing():
		return msg.New("answer.empty_after_end", "Why", msg.Join(reasons(t.checkOpen(g, t.now))...))
	case g.toMove() == t.side:
		return msg.New("answer.no_move")
	}
	return msg.New("answer.empty_off_turn")
}
