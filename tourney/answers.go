package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

const (
	// arrivalPrecision is that of a mail server's time of arrival.
	arrivalPrecision = time.Second
	longestQuote     = 1000
	longestChat      = 4000
	longestMessageID = 250
	// A stranger's address may be forged, so answers to them are few.
	answersPerStranger  = 5
	answersForStrangers = 150
)

// attend does what a person's mail asks, and makes sure that it is answered.
func (w *work) attend(v *visit) {
	if v.player != nil {
		w.desk.LastHeard, w.desk.Expired = clock.Later(w.desk.LastHeard, v.Arrived), nil
	}
	if v.registered {
		w.heardFrom(v.player)
	}
	if v.Problem != "" {
		w.enterInJournal(v)
		w.refuseUnreadable(v)
		return
	}
	about := v.game
	if about == nil {
		about = w.findGame(v.alerted)
	}
	w.read(v, about)
	if named := w.findGame(v.said.Game); named != nil && named != about {
		about = named
		w.read(v, about)
	}
	if v.said.Ruling != nil && w.officer(v, about) {
		w.askToRule(v, about)
		return
	}
	if v.code != "" && v.said.Turn == "" && v.said.Question == "" && v.said.Has(Yes) != v.said.Has(No) {
		w.enterInJournal(v)
		w.settlePending(v)
		if v.player != nil && v.said.Has(AskDirector) {
			w.passToDirector(v)
		}
		return
	}
	if v.registered && about != nil && w.officer(v, about) && !w.plays(v.From, about) {
		v.asOfficer(about)
	}
	if v.player == nil {
		w.attendStranger(v, about)
		return
	}
	if !w.findGameFor(v) {
		return
	}
	w.enterInJournal(v)
	if v.said.Has(AskDirector) {
		w.passToDirector(v)
		return
	}
	if v.game != nil {
		w.attendGame(v)
	}
	w.attendRequests(v)
	if !v.answered {
		w.refuseEmpty(v)
	}
}

func (m Message) actsOnGame() bool {
	return m.Turn != "" || m.Has(Resign) || m.Has(OfferDraw) || m.Has(Claim)
}

// findGameFor settles which game a player's mail is about, if any. It answers, and
// reports false, if the mail needs a game and none can be found.
func (w *work) findGameFor(v *visit) bool {
	if id := v.said.Game; id != 0 && (v.game == nil || id != v.game.ID) {
		v.game, v.proof = nil, unproven
		if g := w.findGame(id); g != nil {
			if side, plays := g.sideOf(v.player.ID); plays {
				v.game, v.side = g, side
				return true
			}
		}
		if v.said.Has(AskDirector) {
			return true
		}
		w.refuse(v, notice{Text: append([]string{fmt.Sprintf("Your mail names game %s, which is not one of yours.", id)}, w.gameList(v.player)...)})
		return false
	}
	needed := v.said.actsOnGame() || v.said.Try != "" || v.said.Has(AskBoard)
	if v.game != nil || !needed && len(v.said.Commands) > 0 {
		return true
	}
	games := w.runningFor(v.player.ID)
	if due := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.Players[g.toMove()] != v.player.ID }); len(due) == 1 && (v.said.Turn != "" || !needed) {
		games = due
	}
	if len(games) == 1 {
		v.game = games[0]
		v.side, _ = v.game.sideOf(v.player.ID)
		w.read(v, v.game)
	} else if needed && !v.said.Has(AskDirector) {
		w.refuse(v, notice{Quote: v.said.Turn, Text: append([]string{
			"We could not tell which game you mean. Reply to our latest mail about that game, or name it on a line of its own, with the word \"game\" and its number.",
		}, w.gameList(v.player)...)})
		return false
	}
	return true
}

func (w *work) gameList(p *Player) []string {
	var lines []string
	for _, g := range w.runningFor(p.ID) {
		lines = append(lines, fmt.Sprintf("%s, with %s to move.", w.describe(g), w.name(g, g.toMove())))
	}
	if len(lines) == 0 {
		return []string{"You have no game being played."}
	}
	return lines
}

func (w *work) enterInJournal(v *visit) {
	if v.game == nil {
		return
	}
	w.record(v.game.ID, JournalEntry{At: w.now, Kind: JournalReceived, Quote: english.Clip(strings.TrimSpace(v.Text), longestQuote/2),
		Text: fmt.Sprintf("Mail from %s, which arrived on %s.", english.Clip(english.OneLine(v.From), longestName), w.when(v.Arrived))})
	if v.registered {
		v.game.Threads[v.side].Theirs = v.messageID()
		w.changed(v.game)
	}
}

// messageID returns the id that an answer can name, if the mail has a usable one.
func (v *visit) messageID() string {
	if len(v.MessageID) > longestMessageID || len(ourIDs(v.MessageID)) > 0 {
		return ""
	}
	return v.MessageID
}

// reply starts a notice that answers a mail.
func (v *visit) reply(n notice) notice {
	v.answered, n.Answer = true, true
	if v.player == nil {
		n.Address = v.From
	} else {
		n.Player = v.player.ID
	}
	if v.player == nil || v.registered {
		n.Thread.InReplyTo = v.messageID()
	}
	return n
}

// mayAnswer counts one answer to the sender, and reports whether it is within their limit.
func (w *work) mayAnswer(v *visit) bool {
	v.answered = true
	switch {
	case v.player != nil:
		return w.allow("player "+string(v.player.ID), v.Arrived, w.options.AnswersPerHour, time.Hour)
	case w.officer(v, w.findGame(v.alerted)):
		return w.allow("officer "+v.From, v.Arrived, w.options.AnswersPerHour, time.Hour)
	}
	return !v.SeveralSenders && checkAddress("", v.From, w.options.Address) == nil &&
		w.allow("stranger "+v.From, v.Arrived, min(answersPerStranger, w.options.AnswersPerHour), day) &&
		w.allow("strangers", v.Arrived, answersForStrangers, day)
}

// answer sends a notice that is about no game, within the sender's limit.
func (w *work) answer(v *visit, n notice) {
	if w.mayAnswer(v) {
		w.queue(v.reply(n))
	}
}

// answerInGame answers within the thread of the mail's game, if it has one.
func (w *work) answerInGame(v *visit, n notice) {
	if v.game != nil {
		n.Event, n.Game = v.game.Event, v.game.ID
	}
	w.answer(v, n)
}

// holdUp sends a refusal or a request to confirm, and returns it unless the limit held it back.
// The first of a turn is never held back, and leaves the player time to answer it.
func (w *work) holdUp(v *visit, n notice) NoticeID {
	g := v.game
	first := g != nil && g.playing() && g.toMove() == v.side && g.Clock.Grace == 0
	if !w.mayAnswer(v) && !first {
		if g != nil {
			w.journalf(g, JournalNote, "The mail was not answered: its sender is past the limit of answers.")
		}
		return 0
	}
	if g == nil {
		return w.queue(v.reply(n))
	}
	late := first && w.timing(g).expiredAt(g, v.Arrived)
	id := w.tell(g, v.side, v.reply(n))
	if first {
		g.Clock.Grace, g.Clock.Late = id, late
	}
	return id
}

func (w *work) refuse(v *visit, n notice) {
	n.Topic, n.Quote = TopicRefusal, english.Clip(n.Quote, longestQuote)
	if v.said.Has(OfferDraw) && (v.said.Turn != "" || v.said.Has(Claim)) && v.game != nil && v.game.playing() {
		n.Text = append(n.Text, "The \"draw\" in the same mail was not acted on either.")
	}
	if v.game != nil {
		why := strings.Join(n.Text, " ")
		if n.Illegal != nil {
			why = strings.TrimSpace(n.Illegal.Reason + " " + why)
		}
		w.record(v.game.ID, JournalEntry{At: w.now, Kind: JournalRefusal, Text: why, Quote: n.Quote})
	}
	if v.player != nil && !v.registered {
		n.Text = append(n.Text, "The mail came from "+w.origin(v)+". If it was not yours, you need do nothing.")
	}
	w.holdUp(v, n)
}

func (w *work) refuseWith(v *visit, text ...string) {
	w.refuse(v, notice{Text: text, Quote: v.said.Turn})
}

func (w *work) refuseUnreadable(v *visit) {
	if v.player != nil {
		w.refuseWith(v, english.Sentence(v.Problem))
	} else if v.From == "" && w.allow("unhandled", w.now, mostAlertsAboutMail, day) {
		w.alert(nil, notice{Title: "A mail could not be read", Text: []string{
			fmt.Sprintf("A mail that arrived on %s has no sender that chesspost can read. It is still in the mailbox.", w.when(v.Arrived)), english.Sentence(v.Problem)}})
	}
}

// refuseEmpty answers a player's mail in which nothing was found to do.
func (w *work) refuseEmpty(v *visit) {
	g := v.game
	var text []string
	switch {
	case v.said.Question != "":
		w.refuse(v, notice{Text: []string{v.said.Question}, Quote: v.said.Unclear})
		return
	case v.said.Has(Yes) && g != nil && w.pendingIn(gameSlot(g, v.side)) != nil:
		text = append(text, "We could not tell what your \"yes\" is for. Reply to our mail that is headed \"Your confirmation is needed\", and keep its code in your reply.")
	case v.said.Has(Yes) && g != nil && g.offeredTo(v.side):
		text = append(text, "If you mean to accept the offer of a draw, answer with the word \"draw\" on a line of its own.")
	case v.said.Has(No) && g != nil && g.offeredTo(v.side):
		text = append(text, "To decline the offer of a draw, just play on.")
	case v.said.Has(Yes):
		text = append(text, "We could not tell what your \"yes\" is for. To confirm something, reply to the mail that asked you to.")
	case g == nil:
		text = append(text, "We found no move or command in your mail. To move, reply to our latest mail about that game. For a list of commands, send the word \"help\".")
	case !g.playing():
		text = append(text, "We found no command in your mail. "+w.open(g, v.Arrived).Error())
	case g.toMove() == v.side:
		text = append(text, "We found no move in your mail. Quoted text, lines that begin with an upright bar, signatures and attached files are never read for moves.")
	default:
		text = append(text, "We found no command in your mail, and it is not your turn.")
	}
	if v.said.Conditional {
		text = append(text, conditionalText)
	}
	if v.said.Chat != "" {
		text = append(text, "Your words were not passed on: they reach your opponent only beside a move. To write to the director, put the word \"director\" on a line of its own.")
	}
	w.refuse(v, notice{Text: text})
}

const conditionalText = "Your conditional line (\"if ... then ...\") was neither played nor passed on. Each turn is sent when it is due."

func (w *work) passToDirector(v *visit) {
	answer := note("Passed to the director", "Your mail has been passed to the director, and not to your opponent.")
	if v.game == nil || w.plays(w.arbiterOf(v.game), v.game) {
		answer.Text = []string{"Your mail has been passed to the director."}
	}
	if v.said.Question != "" {
		answer.Text = append(answer.Text, "Nothing in it was taken as a move or a command.")
	}
	switch {
	case v.said.actsOnGame():
		answer.Topic, answer.Title = TopicRefusal, "Passed to the director, but nothing was played"
		answer.Text = append(answer.Text, "No move or command in it was carried out. Send those in a mail of their own.")
		if w.holdUp(v, answer) == 0 {
			return
		}
	case !w.mayAnswer(v):
		return
	case v.game != nil:
		w.tell(v.game, v.side, v.reply(answer))
	default:
		w.queue(v.reply(answer))
	}
	text := []string{fmt.Sprintf("To answer %s, write to %s: a reply to this mail reaches only chesspost.", v.player.Name, cmp.Or(v.player.Email, v.From))}
	if !v.proven() {
		text = append(text, "The mail came from "+w.origin(v)+". Nothing proves that it is really theirs.")
	}
	w.alert(v.game, notice{Title: "A message from " + v.player.Name, Text: text, Quote: english.Clip(withoutMarkedQuotes(v.Text), longestText)})
}

func withoutMarkedQuotes(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, ">") })
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

const howToRule = "To rule, name the game on one line, with the word \"game\" and its number. On the next, give the ruling: \"result\" with 1-0, 0-1, 1/2-1/2 or void; \"extend\" with a time such as 3d; or one of \"annul\", \"takeback\", \"pause\", \"resume\" and \"reinstate\". Add a line that begins \"reason\"."

// attendStranger answers someone who is no player: the director, or a stranger who asks for help or enters.
func (w *work) attendStranger(v *visit, about *game) {
	officer := w.officer(v, about)
	switch {
	case v.said.Has(Enter):
		w.askToEnter(v)
	case officer && v.said.Has(AskStandings):
		w.answerStandings(v, w.eventsAmong(v, about, w.allEvents()))
	case officer && about != nil && v.said.Has(AskBoard) && (v.From == w.options.Director || v.From == w.arbiterOf(about)):
		w.answer(v, notice{Topic: TopicBoard, Event: about.Event, Game: about.ID})
	case officer && !v.said.Has(AskHelp):
		n := notice{Topic: TopicRefusal, Quote: v.said.Unclear, Text: []string{
			"We found no ruling in your mail.", howToRule,
		}}
		if v.said.Question != "" {
			n.Text = []string{v.said.Question}
		}
		w.answer(v, n)
	case officer:
		w.answer(v, notice{Topic: TopicHelp, Text: []string{howToRule}})
	case v.said.Has(AskHelp):
		w.answer(v, notice{Topic: TopicHelp})
	}
}

// sideIn returns the colour of a notice's reader, if they play in its game.
func sideIn(g *game, p PlayerID) *rules.Color {
	if side, plays := g.sideOf(p); plays {
		return &side
	}
	return nil
}
