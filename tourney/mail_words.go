package tourney

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// What a person writes reaches a person: words that the office cannot act on go to the director.

// courtesyWords is the length up to which the words beside a command are taken for a greeting and a name.
const courtesyWords = 5

// countWords leaves out what has a digit, as moves and dates do.
func countWords(text string) int {
	return len(slices.DeleteFunc(strings.Fields(text), func(field string) bool {
		return strings.ContainsFunc(field, unicode.IsDigit) || !strings.ContainsFunc(field, unicode.IsLetter)
	}))
}

// saysMore reports whether words are more than a courtesy. Their length counts too, for scripts without spaces.
func saysMore(words string) bool {
	return countWords(words) > courtesyWords || len(words) > 12*courtesyWords || strings.ContainsAny(words, "?？")
}

func (t *mailTx) stray() Stray {
	return Stray{Arrived: t.mail.Arrived, From: shortLine(t.mail.From), Subject: shortLine(t.mail.Subject)}
}

// letterOf prepares some of a member's words for the director, whose reply goes to the address that they came from.
func (t *mailTx) letterOf(words string, remarks ...msg.Message) letter {
	l := letter{Stray: t.stray(), Words: english.Clip(words, longestText)}
	if l.From = t.mail.From; t.mail.SeveralSenders || checkAddress("", l.From, t.options.Address) != nil {
		l.From = t.sender.Email
	}
	l.Title, l.Text = msg.New("words.letter", "Player", t.sender.Name), remarks
	if t.parent != nil && (t.parent.Topic == TopicNote || t.circularCopy != nil) && t.proof == unproven {
		l.Text = append(l.Text, msg.New("words.answers", "Subject", t.parent.Subject))
	}
	if !t.proven() {
		l.Text = append(l.Text, msg.New("answer.message_unproven", "Origin", t.origin()))
	}
	if g := t.gameOfLetter(); g != nil {
		l.Game, l.Text = g.ID, append(l.Text, msg.New("words.how_to_rule", "ID", g.ID, "Address", t.options.Address))
	}
	return t.withoutLines(l)
}

// gameOfLetter is the mail's game. Words that stop a turn held against the director may name it, so are about that one.
func (t *mailTx) gameOfLetter() *game {
	if t.inGame != nil {
		return t.inGame
	}
	for _, p := range t.stopped {
		if g := t.game(p.Game); t.directorOf(g) != t.options.Director {
			return g
		}
	}
	return nil
}

func (t *mailTx) readerOfLetter() string {
	if g := t.gameOfLetter(); g != nil {
		return t.directorOf(g)
	}
	return t.options.Director
}

// passWords sends the director some of the mail's words. Every answer to the mail then says what became of them.
func (t *mailTx) passWords(words string, whole bool) {
	if t.hasPassed() {
		return
	}
	g, director := t.gameOfLetter(), t.readerOfLetter()
	if t.shared() && t.proof == unproven {
		t.noteWordsOfAll()
	}
	aside := msg.New("words.passed", "Whole", whole, "Private", g != nil && !t.plays(director, g))
	if !t.passOn(t.sender.ID, t.letterOf(words)) {
		aside = msg.New("words.past_limit", "Director", director)
	}
	t.asides = append(t.asides, aside)
	if whole {
		t.passed = aside.Title()
	}
}

// copyRequest sends the director the words beside a turn that ask for something which only they can grant.
func (t *mailTx) copyRequest() {
	words := t.said.Chat
	if t.said.Turn == "" { // the request may share its sentence with a proposed turn
		words = t.said.Words
	}
	if words != "" && t.passOn(t.sender.ID, t.letterOf(words)) {
		t.asides = append(t.asides, msg.New("words.copied"))
	}
}

func (t *mailTx) hasPassed() bool { return !t.passed.IsZero() }

// passMail sends the director all that the member typed.
func (t *mailTx) passMail() {
	if words := cmp.Or(t.said.Words, t.said.Chat); words != "" {
		t.passWords(words, true)
	}
}

// passAddressed sends the director the paragraphs that are addressed to them.
func (t *mailTx) passAddressed() {
	if t.said.ForDirector != "" {
		t.passWords(t.said.ForDirector, false)
	}
}

// passUnplaced sends the director the sentences that cannot go as chat. They may be a signature, so each goes once.
func (t *mailTx) passUnplaced() {
	words := t.said.Unplaced
	if words == "" || t.hasPassed() {
		return
	}
	sum := sha256.Sum256([]byte(string(t.sender.ID) + "\n" + words))
	key := store.Key(sum[:])
	if !seenTable.Has(t.tx, key) && t.passOn(t.sender.ID, t.letterOf(words, msg.New("words.unplaced_alert"))) {
		seenTable.Put(t.tx, key, t.mail.Arrived.Unix())
		t.asides = append(t.asides, msg.New("words.unplaced", "Words", quotedLine(words)))
	}
}

// unshown says so if a refused mail's chat has reached nobody.
func (t *mailTx) unshown() []msg.Message {
	if t.said.Chat == "" || t.hasPassed() {
		return nil
	}
	return says("words.not_passed")
}

// passAsides sees to the words beside a turn or command: those for the director, those that are withheld,
// a request for time off, and the chat if it cannot go to the opponent and is more than a courtesy.
func (t *mailTx) passAsides(chatPasses bool) {
	said := t.said
	if said.Has(AskDirector) { // the whole mail goes there
		return
	}
	request := (said.Hint == AskLeave || said.Hint == AskWithdraw) && !said.Has(Say)
	if !chatPasses && (request || saysMore(said.Chat)) {
		t.passMail()
	} else if request {
		t.copyRequest()
	}
	t.passAddressed()
	t.passUnplaced()
	if leftOut := t.linesLeftOut(t.takesLines); leftOut != nil {
		t.asides = append(t.asides, leftOut...)
	} else if chatPasses && said.Withheld != "" {
		t.asides = append(t.asides, msg.New("words.withheld"))
	}
}

// passToDirector handles a mail that is for the director, and carries out nothing else in it.
func (t *mailTx) passToDirector() {
	t.passWords(cmp.Or(t.said.Words, withoutMarkedQuotes(t.mail.Text)), true)
	if t.said.actsOnGame() {
		t.answerWithGrace(note("answer.passed_on_unplayed").as(TopicRefusal))
		return
	}
	answer := notice{Topic: TopicNote, Title: t.passed}
	if t.said.Question != "" {
		answer = answer.adding(msg.New("answer.nothing_taken"))
	}
	t.answerInGame(answer)
}

func withoutMarkedQuotes(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"),
		func(line string) bool { return strings.HasPrefix(line, ">") })
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// handleWords deals with a member's mail in which nothing was found to carry out.
func (t *mailTx) handleWords() {
	g, said := t.inGame, t.said
	// In a game's thread we can say ourselves what is wrong with a bare "yes", or with a command's dates.
	bare := said.Question != "" && countWords(said.Words) < 2 ||
		(said.Has(Yes) || said.Has(No)) && !said.Worded && t.proof != unproven
	if !bare {
		t.passMail()
	}
	if t.stoppedIn(g) != nil { // the question about that turn is the answer
		t.asides = append(t.asides, t.hintAdvice()...)
		return
	}
	if said.Hint == AskWithdraw {
		t.askToWithdraw()
		return
	}
	n := refusalOf(t.whyEmpty())
	if said.Question != "" && said.Proposal == "" {
		n = refusalOf(msg.Verbatim(said.Question)).quoting(said.Unclear)
	}
	n = n.adding(t.linesLeftOut(false)...).showingOwn(g, t.side)
	if t.hasPassed() {
		n.Title, n.Text = t.passed, slices.Concat(n.Text, t.advice())
	}
	t.refuse(n)
}

// advice names the commands that might have served in place of words.
func (t *mailTx) advice() []msg.Message {
	g := t.inGame
	advice := slices.Concat(t.hintAdvice(), t.undoAdvice(g, t.side))
	if g != nil && t.awaitsYes(g) && !t.said.Has(Yes) {
		advice = append(advice, msg.New("words.still_asked"))
	}
	if t.said.Hint != AskLeave {
		advice = append(advice, msg.New("words.how_leave"))
	}
	if g != nil {
		advice = append(advice, msg.New("words.how_say"))
	}
	return advice
}

// hintAdvice says how to give the command that the mail only spoke of.
func (t *mailTx) hintAdvice() []msg.Message {
	switch hint := t.said.Hint; hint {
	case "":
		return nil
	case AskLeave:
		return says("words.how_leave")
	default:
		return says("words.how_command", "Command", t.wordFor(hint))
	}
}

// hintBeside is hintAdvice for the words beside a turn. Talk of a draw gets a question instead, once that is played.
func (t *mailTx) hintBeside(a *act) []msg.Message {
	if !a.moves || a.SpokeOfDraw {
		return nil
	}
	return t.hintAdvice()
}

func (t *mailTx) whyEmpty() msg.Message {
	switch g, yes := t.inGame, t.said.Has(Yes); {
	case yes && g != nil && g.offeredTo(t.side) && t.unplayedTurn(g, t.side) == nil:
		return msg.New("answer.yes_to_draw")
	case yes && g != nil && t.awaitsYes(g):
		return msg.New("answer.yes_without_code")
	case t.said.Has(No) && g != nil && g.offeredTo(t.side):
		return msg.New("answer.no_to_draw")
	case yes && !t.hasPassed():
		return msg.New("answer.yes_to_nothing")
	case g == nil:
		return msg.New("answer.empty")
	case !g.playing():
		return msg.New("answer.empty_after_end", "Why", msg.Join(reasons(t.checkOpen(g, t.now))...))
	case g.toMove() == t.side && t.hasPassed():
		return msg.New("words.no_move")
	case g.toMove() == t.side:
		return msg.New("answer.no_move")
	}
	return msg.New("answer.empty_off_turn")
}

func (t *mailTx) awaitsYes(g *game) bool {
	return t.pendingIn(gameSlot(g, t.side)) != nil || g.toMove() == t.side && t.pendingIn(undoSlot(g)) != nil
}

// refuseUnreadable tells the sender and the director of a mail whose text cannot be read.
func (t *mailTx) refuseUnreadable() {
	// The problem is in English, so a reader of another language gets one sentence for every cause.
	why := sentence(msg.Verbatim(t.mail.Problem))
	switch {
	case t.sender != nil:
		t.passOn(t.sender.ID, t.letterOf("", msg.New("words.unreadable", "Arrived", t.mail.Arrived, "Why", why)))
		if t.sender.MailLanguage != "" {
			why = msg.New("answer.unreadable")
		}
		t.refuse(refusalOf(why))
	case t.anonymous() && t.languageAt(t.mail.From) != "":
		t.handleAnonymous(msg.New("answer.unreadable"))
	case t.anonymous():
		t.handleAnonymous(why)
	case t.mail.From != "":
		t.keepStray(t.stray())
	case t.allowDaily("unhandled", mostAlertsAboutMail):
		t.alert(nil, note("answer.no_sender", "Arrived", t.mail.Arrived).adding(why))
	}
}

// handleStranger answers only those who ask how to play or enter, since a stranger's address may be forged.
func (t *mailTx) handleStranger() {
	switch said := t.said; {
	case said.Has(AskHelp) && !saysMore(said.Words):
		t.answer(notice{Topic: TopicHelp})
		return
	case said.Hint == Enter && len(t.openForEntries(t.mail.Arrived)) == 0:
		t.decline(msg.New("entry.none_open"))
	case said.Hint == Enter, said.Has(AskHelp):
		t.answer(notice{Topic: TopicHelp})
	case said.Turn != "" && t.allowDaily("foreign "+t.mail.From, 1) && t.allowDaily("foreign", mostAlertsAboutMail):
		n := note("words.strangers_turn", "From", shortLine(t.mail.From), "Subject", shortLine(t.mail.Subject))
		t.alert(nil, n.quoting(english.Clip(said.Turn, longestQuote)))
		return
	}
	t.keepStray(t.stray())
}

// reportOtherAddress tells the director, once a day, that a player's mail comes from an address that is not theirs.
func (t *mailTx) reportOtherAddress() {
	if p := t.sender; !t.registered && t.allowDaily("foreign "+string(p.ID), 1) {
		t.alert(t.inGame, note("confirm.other_address_alert", "Player", p.Name, "Origin", t.origin(), "ID", p.ID))
	}
}
