package mailtest

import (
	"bytes"
	"net/mail"
	"net/url"
	"strings"
	"testing"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// unsubscribeLink returns the address and the subject that a mail's List-Unsubscribe gives, if it has one.
func (r receivedMail) unsubscribeLink() (address, subject string) {
	r.t.Helper()
	m, err := mail.ReadMessage(bytes.NewReader(r.Raw))
	if err != nil {
		r.t.Fatal(err)
	}
	link, err := url.Parse(strings.Trim(m.Header.Get("List-Unsubscribe"), "<>"))
	if err != nil {
		r.t.Fatal(err)
	}
	return link.Opaque, link.Query().Get("subject")
}

func TestOneOfTwoAtAnAddressUnsubscribesByTheHeaderAndPlaysOn(t *testing.T) {
	t.Parallel()
	c := shared
	home, settings := c.person(t, "home"), settingsFor("chess")
	send := func(d mailclient.Draft) {
		c.deliver(t, d.Bytes())
		c.awaitIdle(t)
	}
	awaitOptional := func(subject string) receivedMail {
		c.await(t, home.email, home.read, func(m mailclient.Mail) bool { return strings.Contains(m.Subject, subject) })
		mails := home.unread()
		return receivedMail{t, mails[len(mails)-1]}
	}
	c.do(t, tourney.CreateEvent{Settings: settings, Entrants: []tourney.Entrant{
		{Name: "John Sample", Email: home.email}, {Name: "Mary Sample", Email: home.email, SharesAddress: true},
	}}, tourney.StartEvent{Event: settings.ID}, tourney.Announce{Event: settings.ID, Subject: "News", Text: "Hello"})
	address, subject := awaitOptional("For Mary Sample: News").saying("For Mary Sample:").unsubscribeLink()
	prompt := home.latest("prompt")
	if link, _ := prompt.unsubscribeLink(); link != "" || address != c.address {
		t.Errorf("List-Unsubscribe names %q in a prompt, and %q in an announcement", link, address)
	}

	send(mailclient.Draft{From: home.email, To: address, Subject: subject})
	send(home.gets("info").saying("For Mary Sample:", "unsubscribed", `"withdraw"`).Reply(""))
	home.gets("refusal").saying("For Mary Sample:", "We found no")
	send(mailclient.Draft{From: home.email, To: address, Subject: "Question", Text: "games"})
	send(home.gets("refusal").saying("name Mary Sample").Reply("name Mary"))
	home.gets("refusal").saying("For Mary Sample:", "Reply to this mail with your move")
	send(prompt.Reply("e4"))
	home.gets("receipt", "prompt")
	c.do(t, tourney.SendStandings{Event: settings.ID})
	awaitOptional("For John Sample: Preliminary")
	c.awaitIdle(t)
	home.gets()
}
