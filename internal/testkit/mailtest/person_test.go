package mailtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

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
	c.servers.AddUser(id+"@example.net", "")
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
func (p *person) gets(kinds ...string) receivedMail {
	p.t.Helper()
	mails := p.unread()
	if !slices.EqualFunc(mails, kinds, func(m mailclient.Mail, kind string) bool { return m.Kind == kind }) {
		p.t.Fatalf("%s should get %q, and got:%s", p.email, kinds, show(mails))
	}
	if len(mails) == 0 {
		return receivedMail{}
	}
	return receivedMail{p.t, mails[len(mails)-1]}
}

// latest returns the last mail of a kind, read or not.
func (p *person) latest(kind string) receivedMail {
	p.t.Helper()
	mails, _ := p.club.mailTo(p.email)
	for _, m := range slices.Backward(mails) {
		if m.Kind == kind {
			return receivedMail{p.t, m}
		}
	}
	p.t.Fatalf("%s has had no %s, but:%s", p.email, kind, show(mails))
	return receivedMail{}
}

// writes drafts a mail that answers none of ours.
func (p *person) writes(text string) mailclient.Draft {
	return mailclient.Draft{From: p.email, To: p.club.address, Subject: "Chess", Text: text}
}

// receivedMail is a mail that a test has expectations of.
type receivedMail struct {
	t *testing.T
	mailclient.Mail
}

// plainText is the text without its marks and line breaks.
func (r receivedMail) plainText() string {
	return strings.Join(strings.Fields(strings.NewReplacer("\n|", " ", "\n»", " ").Replace(r.Text)), " ")
}

func (r receivedMail) saying(phrases ...string) receivedMail {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(r.plainText(), phrase) {
			r.t.Errorf("%q is missing from:%s", phrase, show([]mailclient.Mail{r.Mail}))
		}
	}
	return r
}

func (r receivedMail) without(phrases ...string) receivedMail {
	r.t.Helper()
	all := r.plainText() + r.HTML + r.Subject + strings.Join(r.References, " ")
	for _, phrase := range phrases {
		pattern := regexp.QuoteMeta(phrase)
		if len(phrase) <= len("Nf3") { // a token may hold so short a move by chance
			pattern = `\b` + pattern + `\b`
		}
		if regexp.MustCompile(pattern).MatchString(all) {
			r.t.Errorf("%q should not be in:%s", phrase, show([]mailclient.Mail{r.Mail}))
		}
	}
	return r
}

func show(mails []mailclient.Mail) string {
	var text strings.Builder
	for _, m := range mails {
		fmt.Fprintf(&text, "\n--- %s: %s\n%.900s", m.Kind, m.Subject, m.Text)
	}
	return text.String()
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

func withHeaders(lines ...string) func(*mailclient.Draft) {
	return func(d *mailclient.Draft) { d.Headers = lines }
}

func withoutReferences(d *mailclient.Draft) { d.References = nil }

func withoutQuote(d *mailclient.Draft) { d.Text, _, _ = strings.Cut(d.Text, "\n\nOn Monday") }
