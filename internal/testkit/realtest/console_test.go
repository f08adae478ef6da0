package realtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/browser"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

// phone is a browser 360 pixels wide.
type phone struct {
	*scenario
	ctx context.Context
}

func (p phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.Check(chromedp.Do(p.ctx, steps...))
}

func (p phone) evaluate(script string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")"))
	p.Check(err)
	return value
}

func (p phone) fill(name, text string) {
	p.Helper()
	p.do(chromedp.SendKeys(fmt.Sprintf("[name=%q]", name), text))
}

// press taps the first link or button that begins with each text in turn. Every page must fit the screen.
func (p phone) press(texts ...string) {
	p.Helper()
	for _, text := range texts {
		found := p.evaluate(fmt.Sprintf(`[...document.querySelectorAll("a, button")]
			.find((e) => e.checkVisibility() && e.innerText.trim().startsWith(%q))?.classList.toggle("next")`, text))
		if found != "true" {
			p.Fatalf("the page does not offer %q:\n%s", text, p.evaluate("document.body.innerText"))
		}
		_, err := chromedp.RunResponse(p.ctx, chromedp.Click(".next"))
		p.Check(err)
		if p.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth") == "true" {
			p.Errorf("the page after %q is wider than the screen", text)
		}
	}
}

func (p phone) sees(phrases ...string) {
	p.Helper()
	p.Mentions("the page", p.evaluate("document.body.innerText"), phrases...)
}

var signInLink = regexp.MustCompile(`http://\S+/signin/\w+`)

// signIn follows the link in a text.
func (p phone) signIn(text string) {
	p.Helper()
	p.do(chromedp.Navigate(signInLink.FindString(text)))
	_, err := chromedp.RunResponse(p.ctx, chromedp.Click("main button"))
	p.Check(err)
}

func (s *scenario) serveTheWeb() (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.Check(err)
	s.Check(listener.Close())
	s.Club.More = fmt.Sprintf("web: {listen: '%s', url: 'http://%[1]s'}", listener.Addr())
	s.Check(s.Club.WriteConfig())
	s.StartDaemon()
	s.Check(s.Daemon.AwaitLog(s.Ctx, "serving the web", 1))
	return "http://" + listener.Addr().String()
}

func TestAnEventIsRunInTheBrowserFromTheFormToTheFinalTable(t *testing.T) {
	s := newScenario(t, mailer.TLS)
	site := s.serveTheWeb()
	director, ann := phone{s, browser.Open(t)}, phone{s, browser.Open(t)}
	director.do(chromedp.EmulateViewport(360, 740))
	ann.do(chromedp.EmulateViewport(360, 740))

	director.signIn(s.Command("console"))
	director.press("Make an event")
	director.fill("name", "Spring Cup")
	director.fill("id", eventID)
	director.fill("variant", "Extinction")
	director.press("Preview", "Confirm", "Enter a list")
	entries := filepath.Join(t.TempDir(), "entries.csv")
	s.Check(os.WriteFile(entries, fmt.Appendf(nil, "id,name,email\nann,Ann Sample,%s\nbob,Bob Sample,%s\n",
		mailstack.Address("ann"), mailstack.Address("bob")), 0o600))
	director.do(chromedp.SetUploadFiles("[name=file]", []string{entries}))
	director.press("Preview", "Confirm", "Now", "Draw and start", "Preview")
	director.sees("Who is told Ann Sample Bob Sample")
	director.press("Confirm")

	// Ann plays on the web, and Bob by mail. Whoever is White takes the only queen on the third move.
	s.Send(mailclient.Draft{From: mailstack.Address("ann"), To: s.Club.Address(), Subject: "Hello", Text: "sign in"})
	ann.signIn(s.AwaitMail("ann", "info", "", "/signin/").Text)
	boards := s.NewBoards(eventID)
	won := boards[slices.IndexFunc(boards, func(b *rig.Board) bool { return b.Players[0] == "ann" })]
	for text := range strings.FieldsSeq("d4 e6 Bg5 a6 Bxd8") {
		prompt := s.AwaitPrompt(won)
		if won.Mover() == "bob" {
			s.Send(prompt.Reply(text))
		} else {
			ann.do(chromedp.Navigate(site + "/my/games/" + won.ID))
			ann.fill("turn", text)
			ann.press("Review", "Send")
		}
		turn, err := won.Position.Play(text, "")
		s.Check(err)
		won.Play(turn)
	}
	s.AwaitMail("bob", "result", won.ID)
	s.CheckTurns(won)

	// Bob gives up the other game in words, which the director reads, answers and rules on.
	other := boards[1-slices.Index(boards, won)]
	s.Send(s.AwaitPrompt(other).Reply("I am moving house and have no time for chess. Could you call this one a tie?"))
	s.AwaitMail(rig.Director, "director", other.ID, "moving house")
	director.press("Now")
	director.sees("I am moving house")
	director.press("Answer")
	director.fill("answer", "Ann agrees.")
	director.press("Preview", "Confirm")
	s.AwaitMail("bob", "info", "", "Ann agrees.")
	director.press("Game "+other.ID, "Rule on the result")
	director.do(chromedp.Click(`[value="1/2-1/2"]`))
	director.press("Preview", "Confirm", "Events", "Spring", "Standings")
	director.sees("Ann Sample", "1½")
	s.checkCrosstable(map[string]float64{"ann": 1.5, "bob": 0.5})
}
