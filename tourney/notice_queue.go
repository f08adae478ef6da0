package tourney

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// notice is a Notice as it waits: the facts that would otherwise change before it is sent.
type notice struct {
	outbox.State
	ID    NoticeID `json:"id"`
	Topic Topic    `json:"topic"`
	// A player's address is looked up on sending, so that a correction reaches waiting mail.
	Player  PlayerID `json:"player,omitempty"`
	Address string   `json:"address,omitempty"`
	Answer  bool     `json:"answer,omitempty"`
	Thread  Thread   `json:"thread,omitzero"`
	// Language is the one in which a stranger wrote to us.
	Language rules.Language `json:"language,omitempty"`
	// Optional is as in [Notice].
	Optional bool `json:"optional,omitempty"`

	Event EventID `json:"event,omitempty"`
	Stage int     `json:"stage,omitempty"`
	Group int     `json:"group,omitempty"`
	Game  GameID  `json:"game,omitempty"`
	Turns int     `json:"turns,omitempty"` // played when it was first queued
	// Circular is the one to which a reply would be a response.
	Circular circularRef `json:"circular,omitzero"`

	Title      msg.Message    `json:"title,omitzero"`
	Text       []msg.Message  `json:"text,omitempty"`
	Quote      string         `json:"quote,omitempty"`
	Chat       string         `json:"chat,omitempty"`
	OwnChat    string         `json:"own_chat,omitempty"`
	Code       token.Code     `json:"code,omitempty"`
	Illegal    *rules.Refusal `json:"illegal,omitempty"`
	Trial      []string       `json:"trial,omitempty"`
	Rival      []string       `json:"rival,omitempty"`
	Lines      []string       `json:"lines,omitempty"`
	Window     time.Duration  `json:"window,omitempty"` // for stopping a held turn
	Tables     bool           `json:"tables,omitempty"` // an alert that shows the standings
	Adjudicate bool           `json:"adjudicate,omitempty"`
	Since      time.Time      `json:"since,omitzero"` // of a digest
	Strays     []Stray        `json:"strays,omitempty"`
	// SignIn is set on a note that gets a sign-in link as it is sent.
	SignIn bool `json:"sign_in,omitempty"`

	Printed time.Time `json:"printed,omitzero"`

	// Gathered is set while it waits for a daily mail, and Carrier once it is a part of some bundle.
	Gathered bool     `json:"gathered,omitempty"`
	Carrier  NoticeID `json:"carrier,omitempty"`
	// Parts are those of a bundle, and Prompts is set if any is a prompt.
	Parts   []NoticeID `json:"parts,omitempty"`
	Prompts bool       `json:"prompts,omitempty"`

	// pairs become Lines when it is queued, and so has a reader.
	pairs [][]msg.Message
}

func (n notice) linesFor(reader msg.Reader) (lines []string) {
	for _, pairs := range n.pairs {
		lines = append(lines, strings.Join(reader.Paragraphs(pairs...), "; "))
	}
	return lines
}

// note makes a notice of a message that has a title.
func note(titled msg.ID, facts ...any) notice { return noteOf(msg.New(titled, facts...)) }

func noteOf(m msg.Message) notice {
	return notice{Topic: TopicNote, Title: m.Title(), Text: []msg.Message{m}}
}

func (n notice) as(topic Topic) notice {
	n.Topic = topic
	return n
}

func (n notice) adding(paragraphs ...msg.Message) notice {
	n.Text = slices.Concat(n.Text, paragraphs)
	return n
}

func (n notice) quoting(quote string) notice {
	n.Quote = quote
	return n
}

func (n notice) about(g *game) notice {
	n.Event, n.Game = g.Event, g.ID
	return n
}

func (n notice) inEvent(e *event) notice {
	n.Event = e.id()
	return n
}

func (n notice) to(p PlayerID) notice {
	n.Player = p
	return n
}

// queue puts a notice in the outbox, or among the letters if its player has no email.
// It returns 0 for a notice that nobody is to get.
func (t *noticeTx) queue(n notice) NoticeID {
	if n.Player != "" && !t.player(n.Player).reachable() {
		return 0
	}
	paper := n.Player != "" && t.player(n.Player).Email == ""
	if paper && (n.Topic == TopicReceipt || n.Topic == TopicReminder) || n.Player == "" && n.Address == "" {
		return 0
	}
	if t.needless(n) {
		return 0
	}
	if t.unwanted(n) {
		t.spare(n)
		return 0
	}
	// A notice that is queued again still speaks of the turn that it spoke of.
	if n.Game != 0 && n.ID == 0 {
		n.Turns = len(t.game(n.Game).Turns)
	}
	if n.pairs != nil {
		n.Lines = n.linesFor(t.readerFor(t.player(n.Player)))
	}
	n.ID, n.State = mailQueue.NextID(t.tx), outbox.State{Queued: t.now}
	t.told = append(t.told, addressee{n.Player, n.Address})
	if paper {
		n.Thread = Thread{}
		letterTable.Put(t.tx, store.Number(n.ID), n)
		t.countLetter(n.Player)
	} else {
		if n.Thread, n.Gathered = t.threadFor(n), t.gathers(n); n.Gathered {
			t.gather(n)
		}
		t.saveMail(n)
		t.listUnsent(n)
		t.outcome.Mails++
		if n.Optional {
			t.optionalMails++
		}
	}
	return n.ID
}

func (t *noticeTx) saveMail(n notice) {
	mailQueue.Put(t.tx, n.ID, n, n.rank())
	for _, part := range t.waiting(n.Parts) {
		part.State = n.State
		t.saveMail(part)
	}
}

func (n notice) rank() outbox.Rank {
	switch {
	case n.Gathered, n.Carrier != 0:
		return outbox.Carried
	case goesLast(n.Optional, n.Topic):
		return outbox.Optional
	case n.Topic == TopicPrompt, n.Prompts:
		return outbox.Urgent
	}
	return outbox.Ordinary
}

// listUnsent notes on a turn's clock that a mail for the player to move is waiting.
func (t *noticeTx) listUnsent(n notice) {
	if g := t.findGame(n.Game); g != nil && g.playing() && n.Player == g.mover() && n.Turns == len(g.Turns) {
		g.Clock.Unsent = append(g.Clock.Unsent, n.ID)
		t.changed(g)
	}
}

// threadFor gives a mail its id, with a turn's token if it is for a player of a game, or a circular's.
// n.Thread.InReplyTo may name the mail that it answers.
func (t *noticeTx) threadFor(n notice) Thread {
	domain := t.domain()
	id, thread := token.NewMailID(t.now), Thread{InReplyTo: n.Thread.InReplyTo, ReplyTo: n.Thread.ReplyTo}
	id.Code, id.Prompt = n.Code, n.Topic == TopicPrompt
	if n.Code != "" {
		thread.Tag = "[" + n.Code.Word() + "]"
	}
	if n.Player == "" {
		id.Alert = uint64(n.Game)
	} else if n.Circular.ID != "" {
		tag := t.circularTag(n.Circular, n.Player)
		circularCopyTable.Put(t.tx, store.Text(tag.String()), circularCopy{n.Circular, n.Player})
		id.Circular, thread.Tag = &tag, cmp.Or(thread.Tag, tag.Subject())
		thread.References = []string{tag.Reference(domain)}
	} else if n.Game != 0 {
		g := t.game(n.Game)
		side, _ := g.sideOf(n.Player)
		tag, earlier := t.state.Secret.Tag(uint64(g.ID), string(n.Player)), &g.Threads[side]
		id.Turn, thread.Tag, thread.GameFirst = new(t.turnToken(g, side, n.Turns)), tag.Subject(), g.GameFirst
		thread.References = []string{tag.Reference(domain), earlier.Ours, earlier.Theirs}
		thread.InReplyTo = cmp.Or(thread.InReplyTo, earlier.Ours)
		earlier.Ours = id.MessageID(domain)
		t.noteWritten(g, id)
	}
	return thread.of(id, domain)
}

func (t *noticeTx) domain() string {
	_, domain, _ := strings.Cut(t.options.Address, "@")
	return cmp.Or(domain, "chesspost.invalid")
}

// noteWritten tells a mail with one of a game's tokens from those that a restore has lost.
func (t *noticeTx) noteWritten(g *game, id token.MailID) {
	if r := g.Replay; r != nil && r.Until.IsZero() {
		r.Written = append(r.Written, id.Nonce)
	}
	t.changed(g)
}

// of ends a thread with a new mail.
func (thread Thread) of(id token.MailID, domain string) Thread {
	thread.References = slices.DeleteFunc(thread.References, func(ref string) bool { return ref == thread.InReplyTo })
	thread.References = append(thread.References, thread.InReplyTo, id.Reference(domain))
	thread.References = slices.DeleteFunc(thread.References, func(ref string) bool { return ref == "" })
	thread.MessageID = id.MessageID(domain)
	return thread
}

// turnToken returns one side's token for the game as it stood after some turns.
func (t *noticeTx) turnToken(g *game, side rules.Color, turns int) token.Turn {
	return t.state.Secret.Issue(token.Turn{Game: uint64(g.ID), Turns: turns, Revision: g.Revision},
		string(g.Players[side]), string(g.Event), string(g.Players[0]), string(g.Players[1]), g.stateAfter(turns))
}

// waitingNotices returns every mail in the outbox and every letter.
func (t *noticeTx) waitingNotices() []notice {
	return append(mailQueue.Mails.List(t.tx, ""), letterTable.List(t.tx, "")...)
}

// unqueue removes mails and letters, if they still wait.
func (t *noticeTx) unqueue(ids ...NoticeID) {
	for _, id := range ids {
		part := mailQueue.GetCarried(t.tx, id)
		mailQueue.Remove(t.tx, id)
		if part != nil {
			t.dropIfEmpty(part.Carrier)
		}
		letterTable.Delete(t.tx, store.Number(id))
	}
}

// unqueueIf removes the waiting notices that are no longer true.
func (t *noticeTx) unqueueIf(untrue func(notice) bool) {
	for _, n := range t.waitingNotices() {
		if untrue(n) {
			t.unqueue(n.ID)
		}
	}
}

// dropPending gives up a request to confirm. If it was only our guess at some words, those go to the director.
func (t *noticeTx) dropPending(slot string) {
	p := t.pendingIn(slot)
	if p == nil {
		return
	}
	t.forgetPending(p)
	if p.Letter != nil {
		t.passOn(p.Player, *p.Letter)
	}
}

// dropRequests gives up all that awaits a "yes" from the players of a game.
func (t *noticeTx) dropRequests(g *game) {
	for _, slot := range []string{gameSlot(g, rules.White), gameSlot(g, rules.Black), undoSlot(g)} {
		t.dropPending(slot)
	}
}

// forgetPending removes a request to confirm, and its question if that still waits.
func (t *noticeTx) forgetPending(p *pending) {
	pendingTable.Delete(t.tx, store.Text(p.Code))
	slotIndex.Delete(t.tx, store.Text(p.Slot))
	// A turn's first request must go out even if replaced, since the time that it gives runs from then.
	if g := t.findGame(p.Game); g == nil || g.Clock.GraceNotice != p.Notice || !g.playing() {
		t.unqueue(p.Notice)
	}
}

// tell sends a notice to one player of a game.
func (t *noticeTx) tell(g *game, side rules.Color, n notice) NoticeID {
	return t.queue(n.about(g).to(g.Players[side]))
}

func (t *noticeTx) tellBoth(g *game, n notice) []NoticeID {
	return []NoticeID{t.tell(g, rules.White, n), t.tell(g, rules.Black, n)}
}

// tellEntrants sends a notice to everyone in an event who has not withdrawn.
func (t *noticeTx) tellEntrants(e *event, n notice) {
	for _, entry := range t.entries(e) {
		if !entry.Withdrawn {
			t.queue(n.inEvent(e).to(entry.Person))
		}
	}
}

// alert tells the director, or whoever rules on the game in their place. g may be nil.
func (t *noticeTx) alert(g *game, n notice) NoticeID {
	if g != nil {
		n.Address = cmp.Or(n.Address, t.directorOf(g))
		n = n.about(g)
	}
	n.Address = cmp.Or(n.Address, t.options.Director)
	return t.queue(n.as(TopicAlert))
}

// directorOf returns the address that rules on some games of one event: the deputy's if the director plays in any.
func (t *noticeTx) directorOf(games ...*game) string {
	for _, g := range games {
		if deputy := t.deputyOf(t.event(g.Event)); deputy != "" && t.plays(t.options.Director, g) {
			return deputy
		}
	}
	return t.options.Director
}

func (t *noticeTx) deputyOf(e *event) string { return cmp.Or(e.Settings.Deputy, t.options.Deputy) }

// plays reports whether any owner of an address is a player of a game.
func (t *noticeTx) plays(address string, g *game) bool {
	return slices.ContainsFunc(t.idsAt(address), func(p PlayerID) bool { return slices.Contains(g.Players[:], p) })
}

// allowDaily counts one alert of a kind, and reports whether it is among the first so many of the last day.
func (t *noticeTx) allowDaily(kind string, most int) bool {
	return limits.Allow(t.tx, kind, t.now, most, day)
}
