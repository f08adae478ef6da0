package tourney

import (
	"reflect"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// Mail from a shared address is from the person whose mail it answers, or whom a line "name Mary" names,
// or who alone plays the game that it names. Otherwise nothing is done for anyone.

func (t *mailTx) shared() bool { return len(t.owners) > 1 }

// anonymous reports whether the mail comes from a shared address, and nothing shows from which of its people.
func (t *mailTx) anonymous() bool { return t.shared() && t.sender == nil }

// takeAsFrom makes one of the owners of the mail's address, or nobody, its sender.
func (t *mailTx) takeAsFrom(p *Player) { t.sender, t.registered = p, p != nil }

// ownerOf returns the owner of the mail's address who has an id, or nil.
func (t *mailTx) ownerOf(id PlayerID) *Player {
	return firstOf(t.owners, func(p *Player) bool { return p.ID == id })
}

// ownerAsked returns the owner who was sent the request or the mail that this one answers, or nil.
func (t *mailTx) ownerAsked(answered []token.MailID) *Player {
	if p := pendingTable.Get(t.tx, store.Text(t.code)); p != nil {
		return t.ownerOf(p.Player)
	}
	if t.parent != nil && t.parent.Notice != nil {
		return t.ownerOf(t.parent.Notice.Player)
	}
	if t.parent == nil && len(answered) > 0 { // it may have gone out, and not yet have been recorded as sent
		for _, n := range mailQueue.Mails.Under(t.tx, "") {
			if strings.Contains(n.Thread.MessageID, answered[0].Nonce) {
				return t.ownerOf(n.Player)
			}
		}
	}
	return nil
}

// ownerHolding returns the owner for whom a token was signed, or nil.
func (t *mailTx) ownerHolding(turn token.Turn) *Player {
	return firstOf(t.owners, func(p *Player) bool { return t.state.Secret.IssuedTo(turn, string(p.ID)) })
}

// heedName takes a mail from a shared address to be from the person whom it names.
// If it answers another's mail, that proves nothing for them.
func (t *mailTx) heedName() {
	if !t.shared() || t.mail.Problem != "" {
		return
	}
	t.read(t.inGame)
	named := firstOf(t.owners, func(p *Player) bool { return sameName(p.Name, t.said.Name) })
	if players := t.ownersPlaying(t.said.Game); named == nil && t.sender == nil && len(players) == 1 {
		named = players[0]
	}
	if named == nil || t.sender != nil && t.sender.ID == named.ID {
		return
	}
	t.takeAsFrom(named)
	t.proof, t.token, t.code = unproven, token.Turn{}, ""
	if g := t.inGame; g != nil && slices.Contains(g.Players[:], named.ID) {
		t.side, _ = g.sideOf(named.ID)
	} else {
		t.inGame = nil
	}
}

// ownersPlaying returns the owners of the mail's address who are players of a game.
func (t *mailTx) ownersPlaying(id GameID) []*Player {
	g := t.findGame(id)
	return only(t.owners, func(p *Player) bool { return g != nil && slices.Contains(g.Players[:], p.ID) })
}

// answerNameAlone handles a mail that says who wrote, and not what they wanted. It reports whether this is one.
func (t *mailTx) answerNameAlone() bool {
	said := t.said
	alone := Message{Name: said.Name, Game: said.Game, Chat: said.Chat, Words: said.Words, Worded: said.Worded}
	if !t.shared() || said.Name == "" || saysMore(said.Chat) || !reflect.DeepEqual(said, alone) {
		return false
	}
	if said.Chat != "" { // it may be a courtesy, or "stop"
		t.stopHeldInReach()
		t.passMail()
	}
	t.journalMail()
	t.refuse(note("sharing.name_alone", "Name", t.sender.Name).as(TopicRefusal).adding(t.listGames()...))
	return true
}

// handleAnonymous asks who wrote. The mail may be anyone's objection, so it stops the held turns of all,
// unless it names a game of theirs.
func (t *mailTx) handleAnonymous(why ...msg.Message) {
	said := t.said
	if len(t.ownersPlaying(said.Game)) > 0 {
		t.inGame = t.game(said.Game)
	}
	for _, p := range t.owners {
		t.sender = p
		t.stopHeldInReach()
	}
	t.sender, t.inGame = nil, nil
	n := note("sharing.who", "People", namesOf(t.owners)).as(TopicRefusal)
	harmless := len(why) == 0 && said.Name == "" && said.onlyAsks()
	if harmless && said.Has(AskSignIn) { // the link's page asks who they are
		t.answerSignIn()
		return
	}
	if harmless && said.Has(AskHelp) {
		n = notice{Topic: TopicHelp, Text: says("sharing.help", "People", namesOf(t.owners))}
	}
	for _, p := range t.owners {
		n = n.adding(msg.New("sharing.name_line", "Name", p.Name))
	}
	for _, p := range t.stopped {
		n = n.adding(msg.New("sharing.stopped", "Name", t.player(p.Player).Name, "ID", p.Game))
	}
	if !harmless {
		n = n.adding(why...).adding(t.passAnonymous(why))
	}
	t.answer(n)
}

// onlyAsks reports whether a mail has nothing but commands that concern no clock, and a courtesy.
func (m Message) onlyAsks() bool {
	harmless := []Command{AskBoard, AskGames, AskPGN, AskStandings, AskHelp, AskSignIn, Unsubscribe, Subscribe}
	return (len(m.Commands) > 0 || m.Words == "") && m.Turn == "" && m.Question == "" &&
		m.ForDirector == "" && !saysMore(m.Chat) &&
		!slices.ContainsFunc(m.Commands, func(c Command) bool {
			return !slices.Contains(harmless, c) &&
				!c.IsSetting()
		})
}

// noteWordsOfAll keeps everyone at the address from losing on time without a ruling, as any of them may have written.
func (t *mailTx) noteWordsOfAll() {
	for _, p := range t.owners {
		t.noteWords(p.ID, t.mail.Arrived)
	}
}

// passAnonymous sends the director the mail, and returns what its writer is told of that.
func (t *mailTx) passAnonymous(remarks []msg.Message) msg.Message {
	about := msg.New("sharing.letter", "People", namesOf(t.owners), "Address", t.mail.From)
	l := letter{
		Stray: t.stray(), Title: about.Title(), Text: append([]msg.Message{about}, remarks...),
		Words: english.Clip(t.said.Words, longestText),
	}
	t.noteWordsOfAll()
	if !t.passOn(t.owners[0].ID, l) {
		return msg.New("words.past_limit", "Director", t.options.Director)
	}
	return msg.New("words.passed", "Whole", true, "Private", false)
}

// otherName returns what to tell someone who asks to enter, from a member's address, under a name that is not theirs.
// The director is told as well, who alone can say that they are two people.
func (t *mailTx) otherName() []msg.Message {
	name, from := shortLine(t.said.Name), t.mail.From
	if t.sender == nil || name == "" || sameName(name, t.sender.Name) {
		return nil
	}
	if t.allowDaily("other name "+from, 1) && t.allowDaily("other name", mostAlertsAboutMail) {
		t.alert(nil, note("sharing.entry_alert", "Address", from, "Known", t.sender.Name).quoting(name))
	}
	return says("sharing.entry", "Known", t.sender.Name)
}
