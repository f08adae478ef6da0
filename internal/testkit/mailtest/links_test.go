package mailtest

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

var linkForm = regexp.MustCompile(`(?m)^\| (https://chess\.example\.org/(?:look/\d+|signin)/(\w+))\r?$`)

func (r receivedMail) link() (link, secret string) {
	r.t.Helper()
	found := linkForm.FindStringSubmatch(r.Text)
	if found == nil || !strings.Contains(r.HTML, `<a href="`+found[1]+`">`) {
		r.t.Fatalf("there is no link in both parts of:\n%s", r.Text)
	}
	return found[1], found[2]
}

func TestAQuotedLinkHoldsNoTurnHoweverItIsRewritten(t *testing.T) {
	for name, rewrite := range map[string]func(string) string{
		"as sent": func(link string) string { return link },
		"twice":   func(link string) string { return link + "\n<" + link + ">" },
		"broken":  func(link string) string { return link[:len(link)-5] + "\n" + link[len(link)-5:] },
		"scanned": func(link string) string {
			return "\nhttps://scanner.example/?url=" + url.QueryEscape(link) + "&a=e5"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			settings := settingsFor("chess")
			settings.UndoWithin = time.Hour
			tg := shared.startGame(t, settings)
			link, secret := tg.prompt.link()
			reply := tg.prompt.Reply("")
			reply.Text = "e4\n\n-----Original Message-----\nFrom: " + shared.address +
				"\nSent: Monday\nSubject: Chess\n\n" + strings.Replace(tg.prompt.Text, link, rewrite(link), 1)
			tg.send(reply)
			tg.white.gets("receipt")
			tg.black.gets("prompt").without(secret[:12], "scanner")
		})
	}
}

func TestASignInLinkComesByItselfAndReachesNobodyElse(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	tg.do(tourney.EditPlayer{Player: tg.white.id, DailyMail: new(true), Unsubscribed: new(true)})
	stranger := shared.person(t, "stranger") // to whom the prompt was forwarded
	tg.send(changed(tg.prompt.Reply("Sign in"), from(stranger.email)))
	stranger.gets()
	link, secret := tg.white.gets("info").saying("Do not forward", "within 30 minutes").without("e2").link()
	owners, err := shared.office.LinkOwners(time.Now(), secret)
	if err != nil || len(owners) != 1 || owners[0].Player.ID != tg.white.id {
		t.Fatalf("the link is for %v: %v", owners, err)
	}

	tg.send(tg.prompt.Reply("e4\n\nLook what they sent me: "+link+" is it not odd"),
		changed(tg.prompt.Reply("director\nThis does not open: "+link),
			func(d *mailclient.Draft) { d.Subject += " " + link }))
	tg.black.gets("prompt").saying("Look what they sent me").without(secret)
	letters, _ := shared.mailTo(shared.director)
	journal, err := shared.office.Journal(tg.id)
	if all := fmt.Sprint(letters, journal); err != nil || strings.Contains(all, secret) ||
		!strings.Contains(all, "This does not open") {
		t.Errorf("the director reads the link, or not the letter: %v", err)
	}
}

func TestTheDirectorAndThoseWhoShareAnAddressGetALinkByMail(t *testing.T) {
	t.Parallel()
	c := newClub(t, withLinks)
	home, stranger := c.person(t, "home"), c.person(t, "stranger")
	director := &person{t: t, club: c, email: c.director}
	c.do(t, tourney.CreateEvent{Settings: settingsFor("chess"), Entrants: []tourney.Entrant{
		{Name: "John Sample", Email: home.email}, {Name: "Mary Sample", Email: home.email, SharesAddress: true},
	}})
	c.send(t, home.writes("sign in"), director.writes("login"), stranger.writes("sign in"))
	stranger.gets()
	for p, want := range map[*person]int{home: 2, director: 1} {
		_, secret := p.gets("info").link()
		owners, err := c.office.LinkOwners(time.Now(), secret)
		if err != nil || len(owners) != want || owners[0].Director != (p == director) {
			t.Errorf("the link of %s is for %v: %v", p.email, owners, err)
		}
	}
}

func TestMailHasNoLinksWithoutAPublicAddress(t *testing.T) {
	t.Parallel()
	tg := newClub(t, "web: {listen: 127.0.0.1:8080}").startGame(t, settingsFor("chess"))
	tg.prompt.without("/look/", "link")
	tg.send(tg.white.writes("sign in"))
	tg.white.gets("refusal").saying("no web pages")
}
