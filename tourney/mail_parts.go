package tourney

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// One mail may answer several games. Each part becomes a mail of its own, which answers the mail that its game would
// have had by itself. So it is proven, kept and refused as any other is.

// Part says which part of a mail a [Mail] is.
type Part struct {
	// Game is the one under whose line it was typed. It is 0 for all that stands under none.
	Game GameID `json:"game,omitempty"`
	// Worded is set if the mail has words that belong to no game, and so may qualify this one's turn.
	Worded bool `json:"worded,omitempty"`
	// Beside is set if there are other parts.
	Beside bool `json:"beside,omitempty"`
}

// addTo adds to a part's message what the rest of its mail says. p may be nil.
func (p *Part) addTo(said *Message) {
	if p != nil {
		said.Game = cmp.Or(said.Game, p.Game)
		said.Worded = said.Worded || p.Worded && (said.Turn != "" || said.Has(Yes))
		if p.Beside && said.Rival != "" { // the later turn may be another game's, under a label that we do not know
			said.Proposal, said.Rival, said.Chat, said.Lines = "", "", "", nil
		}
	}
}

// greetingWords is the length up to which the words outside every game's part are taken for a greeting.
const greetingWords = 2

// handleInParts handles a mail. A fault in one part costs no other.
func handleInParts(t *officeTx, m Mail) {
	parts := partsOf(t, m)
	if parts == nil {
		handleMail(t, m)
		return
	}
	first := mailQueue.NextID(t.tx)
	for _, part := range parts {
		if err := t.attempt(func() { handleMail(t, part) }); err != nil {
			giveUpOn(t, part, err)
		}
	}
	t.bundleAnswers(first, identify(t, m).messageID())
}

// bundleAnswers joins the answers of each kind to one mail, all of which have been queued after some id.
func (t *officeTx) bundleAnswers(after NoticeID, answered string) {
	var ids []NoticeID
	for id, end := after+1, mailQueue.NextID(t.tx); id < end; id++ {
		ids = append(ids, id)
	}
	answers := slices.DeleteFunc(t.waiting(ids), func(n notice) bool { return !n.Answer || n.Game == 0 })
	for len(answers) > 0 {
		like := answers[0]
		alike := func(n notice) bool { return n.Topic == like.Topic && n.Player == like.Player }
		others := func(n notice) bool { return !alike(n) }
		for _, parts := range inMails(slices.DeleteFunc(slices.Clone(answers), others)) {
			if len(parts) > 1 && like.Player != "" {
				thread := Thread{InReplyTo: answered}
				t.bundle(notice{Topic: like.Topic, Player: like.Player, Answer: true, Thread: thread}, parts)
			}
		}
		answers = slices.DeleteFunc(answers, alike)
	}
}

// partsOf divides a player's mail by game. It returns nil for one that is to be handled as it is.
func partsOf(office *officeTx, m Mail) []Mail {
	if m.Bounce != nil || m.Part != nil || m.From == office.options.Address {
		return nil
	}
	t := identify(office, m)
	holder, asked := t.sender, t.bundled
	if holder == nil || !t.answersBundle && (t.fromDirector(t.findGame(t.alerted)) || !namesGames(m.Text)) {
		return nil
	}
	t.heedName()
	if t.sender.ID != holder.ID {
		return nil
	}
	parts := t.split()
	switch {
	case len(parts) < 3 && !t.answersBundle: // the first is for no game
		return nil
	case len(parts) < 2:
		return t.unheadedParts(asked)
	}
	rest := identify(office, t.asPart(parts[0], Part{Beside: true}))
	rest.read(nil)
	if rest.said.Has(AskDirector) { // all of it is for the director
		return nil
	}
	said, mails := rest.said, []Mail{rest.mail}
	worded := said.Chat != "" || said.Question != "" || said.ForDirector != "" || said.needsGame()
	for _, part := range parts[1:] {
		mails = append(mails, t.asPart(part, Part{Game: part.Part.Game, Worded: worded, Beside: true}))
	}
	return mails
}

var wordsForGame = sync.OnceValue(gameTerm.Spellings)

// namesGames spares most mail the work of being split: it reports whether two unquoted lines may name a game.
func namesGames(text string) bool {
	lines := 0
	for line := range strings.Lines(text) {
		start := strings.ToLower(line[:min(len(line), 16)])
		has := func(word string) bool { return strings.Contains(start, word) }
		if line[0] != '>' && slices.ContainsFunc(wordsForGame(), has) {
			lines++
		}
	}
	return lines > 1
}

func (t *mailTx) split() []Mail {
	if t.options.Split == nil || t.mail.Problem != "" || t.mail.Body == nil {
		return nil
	}
	parts, err := t.options.Split(t.mail, Context{Sent: t.quoted})
	if err != nil {
		store.Abort(err)
	}
	return parts
}

// unheadedParts is partsOf for a reply to a bundle that has no game's line.
func (t *mailTx) unheadedParts(asked []token.MailID) (mails []Mail) {
	if len(asked) == 1 && !t.mayMeanAnother(GameID(asked[0].Turn.Game)) {
		only := t.asPart(t.mail, Part{Game: GameID(asked[0].Turn.Game)})
		only.Subject = t.mail.Subject // a turn may have been typed there
		return []Mail{only}
	}
	if t.mail.Problem == "" && t.mail.Body != nil {
		t.read(nil)
	}
	// A "yes" by itself answers every question of the mail.
	if said := t.said; slices.Equal(said.Commands, []Command{Yes}) && !said.Worded && said.Chat == "" &&
		said.Turn == "" && said.Question == "" && said.Game == 0 {
		for _, id := range asked {
			if id.Code != "" {
				mails = append(mails, t.asPart(t.mail, Part{Game: GameID(id.Turn.Game), Beside: true}))
			}
		}
	}
	if mails == nil {
		return []Mail{t.asPart(t.mail, Part{})}
	}
	return mails
}

// mayMeanAnother reports whether the sender has been asked for a turn in any game but one.
func (t *mailTx) mayMeanAnother(than GameID) bool {
	return slices.ContainsFunc(t.dueGames(), func(g *game) bool {
		return g.ID != than && t.awaitsTurnOf(g, t.sender.ID) && !g.Clock.Prompted.IsZero()
	})
}

// asPart leaves some of the mail's text only what proves its own game.
func (t *mailTx) asPart(text Mail, part Part) Mail {
	m, ids := t.mail, token.MailIDs(t.mail.answeredMails()...)
	m.Text, m.Body, m.Part = text.Text, text.Body, &part
	if part.Game == 0 && t.answersBundle {
		return m
	}
	m.Subject, m.References = "", nil
	own := t.inGame != nil && t.inGame.ID == part.Game && t.proof != unproven || part.Game == GameID(t.token.Game)
	switch at := slices.IndexFunc(t.bundled, isAbout(part.Game)); {
	case at >= 0:
		m.References = []string{t.bundled[at].Reference(t.domain())}
	case len(ids) > 0 && (t.answersBundle || own && part.Game != 0):
		m.References = t.mail.answeredMails()
	case len(ids) > 0:
		m.References = []string{token.MailID{Nonce: ids[0].Nonce}.Reference(t.domain())}
	case part.Game != 0 && (t.answersBundle || own):
		tag := t.state.Secret.Tag(uint64(part.Game), string(t.sender.ID))
		m.Subject = tag.Subject()
	}
	return m
}

// findBundle takes a reply to a bundle to be from the player who was sent that, and reports whether it is one.
func (t *mailTx) findBundle(ids []token.MailID) bool {
	var holder *Player
	if len(ids) > 0 && ids[0].Bundle != "" {
		holder, t.bundled = t.holderOfBundle(ids[0])
	} else if len(ids) == 0 {
		holder = t.bundleTaggedIn(t.mail.Subject)
	}
	switch {
	case holder == nil:
	case t.ownerOf(holder.ID) != nil:
		t.takeAsFrom(holder)
		t.answersBundle = true
	case len(t.owners) > 0: // it was passed on to another member, for whom it proves nothing
		t.bundled = nil
	default:
		t.sender, t.registered, t.answersBundle = holder, false, true
	}
	return t.answersBundle
}

// holderOfBundle returns whom a bundle was signed for, or nil, and its games' ids.
func (t *mailTx) holderOfBundle(id token.MailID) (*Player, []token.MailID) {
	candidates := t.idsAt(t.mail.From)
	if t.parent != nil && t.parent.Notice != nil {
		candidates = append(candidates, t.parent.Notice.Player)
	}
	for _, number := range id.Bundle.Games() {
		// A damaged game is left for its own part to find.
		_ = t.tx.Try(func() error {
			if g := t.findGame(GameID(number)); g != nil {
				candidates = append(candidates, g.Players[:]...)
			}
			return nil
		})
	}
	for _, p := range candidates {
		if games, signed := t.state.Secret.Unbundle(id, string(p)); signed {
			return t.findPlayer(p), games
		}
	}
	return nil, nil
}

// bundleTaggedIn returns the player whose bundles have a tag that is in some text, or nil.
func (t *mailTx) bundleTaggedIn(text string) *Player {
	tags := token.Tags(text)
	if at := slices.IndexFunc(tags, func(tag token.Tag) bool { return tag.Game == 0 }); at >= 0 {
		for _, key := range playerTable.Keys(t.tx, "") {
			if id := key.Texts()[0]; t.state.Secret.Tagged(tags[at], id) {
				return t.player(PlayerID(id))
			}
		}
	}
	return nil
}

func (m Message) needsGame() bool {
	return m.mayHoldTurn() || m.actsOnGame() || m.Try != "" || m.Conditional ||
		m.Has(AskBoard) || m.Has(Yes) || m.Has(No)
}

// mayHoldTurn reports whether a message that was read without a position has anything like a move.
func (m Message) mayHoldTurn() bool {
	return m.Turn != "" || moveWord.MatchString(m.Chat+"\n"+m.Withheld+"\n"+m.Unclear)
}

// gameless reports whether the mail is the part of one that stands under no game's line.
func (t *mailTx) gameless() bool { return t.mail.Part != nil && t.mail.Part.Game == 0 }

// handleGameless guesses no game. Beside other parts, a greeting or a command stops no held turn.
func (t *mailTx) handleGameless() {
	said := t.said
	words := countWords(said.Chat+" "+said.Withheld) > greetingWords || saysMore(said.Chat) || said.Question != ""
	switch beside := t.mail.Part.Beside; {
	case said.Has(AskDirector), !said.needsGame() && (!beside || len(said.Commands) > 0):
		t.stopHeldInReach()
		t.handlePlayer()
	case said.needsGame():
		if words {
			t.passMail()
		}
		t.askUnderWhichGame()
	case words:
		t.stopHeldInReach()
		t.passMail()
		t.answer(notice{Topic: TopicNote, Title: t.passed}.adding(msg.New("daily.words_of_no_game")))
	default:
		t.passAsides(false)
	}
}

// askUnderWhichGame asks for a turn or command again. The question proves the same turns as the mail before it.
func (t *mailTx) askUnderWhichGame() {
	t.stopAllHeld()
	if t.said.mayHoldTurn() {
		t.doubtWaitingGames(msg.New("daily.doubt_no_game", "Arrived", t.mail.Arrived))
	}
	t.passAsides(false)
	n := refusalOf(msg.New("daily.which_game")).quoting(quotedLine(t.said.Turn))
	asked := mailQueue.Get(t.tx, t.answer(n.adding(t.listGames()...).adding(t.unshown()...)))
	if asked != nil && t.bundled != nil && t.registered {
		for i := range t.bundled {
			t.bundled[i].Prompt = false
		}
		t.saveWithTokens(*asked, t.bundled)
	}
}

// doubtWaitingGames keeps the sender from losing without a ruling in any game that the mail may have been meant for.
func (t *mailTx) doubtWaitingGames(why msg.Message) {
	for _, g := range t.dueGames() {
		if t.awaitsTurnOf(g, t.sender.ID) && !t.mail.Arrived.Add(t.state.ServerBehind()).Before(g.turnSince()) &&
			!g.Clock.Prompted.IsZero() && !t.timing(g).ExpiredAt(t.mail.Arrived) {
			t.doubtMail(g, why)
		}
	}
}

// answerWithResult sends at once a result that is the only answer to a command, such as the "yes" to resigning.
func (t *mailTx) answerWithResult() {
	if g := t.inGame; g != nil && !g.playing() && t.said.Turn == "" && t.sender != nil && g.Ended.Equal(t.now) {
		for _, n := range t.waiting(t.gatheringOf(t.sender.ID).Notices) {
			if n.Gathered && n.Game == g.ID {
				t.sendAlone(n)
			}
		}
	}
}
