package mailtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// person is an address whose mail a test follows.
type person struct {
	t     *testing.T
	club  *club
	id    tourney.PlayerID
	email string
	read  int
}

func (c *club) person(t *testing.T, name string) *person {
	id := unique(name)
	c.post.AddUser(id+"@example.net", "")
	return &person{t: t, club: c, id: tourney.PlayerID(id), email: id + "@example.net"}
}

func (p *person) entrant(name string) tourney.Entrant {
	return tourney.Entrant{ID: p.id, Name: name, Email: p.email}
}

// unread returns the mails that have come since it was last called.
func (p *person) unread() []mailclient.Mail {
	mails, _ := p.club.mailTo(p.email)
	fresh := mails[p.read:]
	p.read = len(mails)
	return fresh
}

// gets checks that exactly these kinds of mail are unread, and returns the last.
func (p *person) gets(kinds ...string) letter {
	p.t.Helper()
	mails := p.unread()
	if !slices.EqualFunc(mails, kinds, func(m mailclient.Mail, kind string) bool { return m.Kind == kind }) {
		p.t.Fatalf("%s should get %q, and got:%s", p.email, kinds, show(mails))
	}
	if len(mails) == 0 {
		return letter{}
	}
	return letter{p.t, mails[len(mails)-1]}
}

// latest returns the last mail of a kind, read or not.
func (p *person) latest(kind string) letter {
	p.t.Helper()
	mails, _ := p.club.mailTo(p.email)
	for _, m := range slices.Backward(mails) {
		if m.Kind == kind {
			return letter{p.t, m}
		}
	}
	p.t.Fatalf("%s has had no %s, but:%s", p.email, kind, show(mails))
	return letter{}
}

// writes drafts a mail that answers none of ours.
func (p *person) writes(text string) mailclient.Draft {
	return mailclient.Draft{From: p.email, To: p.club.address, Subject: "Chess", Text: text}
}

// letter is a mail that a test has expectations of.
type letter struct {
	t *testing.T
	mailclient.Mail
}

// prose is the text without its marks and line breaks.
func (l letter) prose() string {
	return strings.Join(strings.Fields(strings.NewReplacer("\n|", " ", "\n»", " ").Replace(l.Text)), " ")
}

func (l letter) saying(phrases ...string) letter {
	l.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(l.prose(), phrase) {
			l.t.Errorf("%q is missing from:%s", phrase, show([]mailclient.Mail{l.Mail}))
		}
	}
	return l
}

func (l letter) without(phrases ...string) letter {
	l.t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(l.prose()+l.HTML+l.Subject+strings.Join(l.References, " "), phrase) {
			l.t.Errorf("%q should not be in:%s", phrase, show([]mailclient.Mail{l.Mail}))
		}
	}
	return l
}

func show(mails []mailclient.Mail) string {
	var text strings.Builder
	for _, m := range mails {
		fmt.Fprintf(&text, "\n--- %s: %s\n%.900s", m.Kind, m.Subject, m.Text)
	}
	return text.String()
}

// table is an event of one game, with its two players.
type table struct {
	t            *testing.T
	club         *club
	event        tourney.EventID
	id           tourney.GameID
	white, black *person
	// prompt is the one for the turn that was due when the table was laid.
	prompt letter
}

func settingsFor(variant string) tourney.Settings {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = tourney.EventID(unique("cup")), "Winter Cup", variant, 1
	return s
}

// newTable starts a game in the shared club, and has the director enter its first turns.
func newTable(t *testing.T, variant string, turns ...string) *table {
	t.Helper()
	return shared.table(t, settingsFor(variant), turns...)
}

func (c *club) table(t *testing.T, s tourney.Settings, turns ...string) *table {
	t.Helper()
	return c.seat(t, s, c.person(t, "ann").entrant("Ann Sample"), c.person(t, "bob").entrant("Bob Sample"), turns...)
}

// seat starts a game between two entrants, whose colours are drawn. All mail so far counts as read.
func (c *club) seat(t *testing.T, s tourney.Settings, one, other tourney.Entrant, turns ...string) *table {
	t.Helper()
	c.do(t, tourney.CreateEvent{Settings: s, Entrants: []tourney.Entrant{one, other}}, tourney.StartEvent{Event: s.ID})
	games, err := c.office.Games(time.Now(), s.ID)
	if err != nil || len(games) != 1 {
		t.Fatalf("the event has %d games: %v", len(games), err)
	}
	if games[0].White.ID != one.ID {
		one, other = other, one
	}
	tb := &table{t: t, club: c, event: s.ID, id: games[0].ID,
		white: &person{t: t, club: c, id: one.ID, email: one.Email}, black: &person{t: t, club: c, id: other.ID, email: other.Email}}
	for _, turn := range turns {
		c.do(t, tourney.EnterTurn{Game: tb.id, Turn: turn})
	}
	c.settle(t)
	tb.prompt = tb.mover().latest("prompt")
	tb.skipMail()
	return tb
}

func (tb *table) skipMail() { tb.white.unread(); tb.black.unread() }

func (tb *table) game() tourney.Game {
	tb.t.Helper()
	g, err := tb.club.office.Game(time.Now(), tb.id)
	if err != nil {
		tb.t.Fatal(err)
	}
	return g
}

// deadline first waits until the office knows that the prompt has been sent.
func (tb *table) deadline() time.Time {
	tb.t.Helper()
	tb.club.settle(tb.t)
	return tb.game().Deadline
}

func (tb *table) mover() *person {
	if g := tb.game(); g.Seat(g.ToMove).ID == tb.white.id {
		return tb.white
	}
	return tb.black
}

// send delivers mails, and waits for all that they cause.
func (c *club) send(t *testing.T, drafts ...mailclient.Draft) {
	t.Helper()
	for _, draft := range drafts {
		c.deliver(t, draft.Bytes())
	}
	c.settle(t)
}

func (tb *table) send(drafts ...mailclient.Draft) {
	tb.t.Helper()
	tb.club.send(tb.t, drafts...)
}

// do makes a request as the controller, and waits for its mail.
func (tb *table) do(requests ...tourney.Request) {
	tb.t.Helper()
	tb.club.do(tb.t, requests...)
	tb.club.settle(tb.t)
}

// play has the player to move answer their latest prompt, and returns the opponent's.
func (tb *table) play(text string) letter {
	tb.t.Helper()
	mover := tb.mover()
	tb.send(mover.latest("prompt").Reply(text))
	mover.gets("receipt")
	return tb.mover().gets("prompt")
}

// stands checks the game's moves, and that it goes on with no offer of a draw.
func (tb *table) stands(moves string) {
	tb.t.Helper()
	g := tb.game()
	if got := strings.Join(slices.Concat(g.Moves()...), " "); got != moves || g.Status != tourney.Playing || g.DrawOffer != nil {
		tb.t.Fatalf("the game is %s (offer: %t) after %q, want it to go on after %q", g.Status, g.DrawOffer != nil, got, moves)
	}
}

// ended checks the result, and waits for the final standings, which queue behind the sentinel's answer.
func (tb *table) ended(result, reason string) {
	tb.t.Helper()
	tb.club.settle(tb.t)
	if g := tb.game(); string(g.Result) != result || g.Reason != reason {
		tb.t.Fatalf("the result is %s by %q, want %s by %q", g.Result, g.Reason, result, reason)
	}
}

// changed returns a draft as some mail program, or forger, would alter it.
func changed(d mailclient.Draft, changes ...func(*mailclient.Draft)) mailclient.Draft {
	for _, change := range changes {
		change(&d)
	}
	return d
}

func from(address string) func(*mailclient.Draft) {
	return func(d *mailclient.Draft) { d.From = address }
}

func headed(lines ...string) func(*mailclient.Draft) {
	return func(d *mailclient.Draft) { d.Headers = lines }
}

func withoutReferences(d *mailclient.Draft) { d.References = nil }

func withoutQuote(d *mailclient.Draft) { d.Text, _, _ = strings.Cut(d.Text, "\n\nOn Monday") }
