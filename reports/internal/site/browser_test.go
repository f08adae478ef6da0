package site

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"chesspost/internal/testkit/browser"
	"chesspost/reports/internal/sample"
)

type tab struct {
	t   *testing.T
	ctx context.Context
}

func openChromium(t *testing.T) tab {
	t.Helper()
	return tab{t, browser.Open(t)}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	sample.Must(b.t, chromedp.Do(b.ctx, steps...))
}

func (b tab) follow(link string) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, chromedp.Click(link))
	sample.Must(b.t, err)
}

func (b tab) expect(script, want string) {
	b.t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	sample.Must(b.t, err)
	if got != want {
		b.t.Errorf("%s\n = %q, want %q", script, got, want)
	}
}

func (b tab) expectStep(caption string) {
	b.t.Helper()
	b.expect(`document.getElementById("step").textContent`, caption)
}

// expectMan finds a square by the coordinates that are drawn beside the board, as a reader does.
func (b tab) expectMan(square, want string) {
	b.t.Helper()
	b.expect(`(([file, rank]) => {
		const board = document.querySelector(".side:not([hidden])");
		const label = (text) => [...board.querySelectorAll("text")]
			.find((l) => l.textContent === text).getBoundingClientRect();
		const x = label(file).x + label(file).width / 2, y = label(rank).y + label(rank).height / 2;
		return [...board.querySelectorAll(".men use")].filter((man) => {
			const box = man.getBoundingClientRect();
			return box.left < x && x < box.right && box.top < y && y < box.bottom;
		}).map((man) => man.getAttribute("href"));
	})("`+square+`")`, want)
}

func TestAVisitorFollowsACellToAGameAndStepsThroughASeries(t *testing.T) {
	b := openChromium(t)
	front := "file://" + publish(t, sample.Club(t)) + "/index.html"
	console, requests := chromedp.Console(b.ctx), chromedp.Events(b.ctx, network.RequestWillBeSent)
	const fits = `document.documentElement.scrollWidth <= document.documentElement.clientWidth`

	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch), chromedp.Navigate(front))
	b.expect(fits, "true")
	b.follow(".cards a")
	b.expect(fits, "true")
	b.follow(`.crosstable a.won[href$="/1.html"]`)
	b.expect(fits, "true")
	b.expectStep("Start position")
	b.expectMan("e2", "#man-white-pawn")

	b.do(chromedp.Click(`[data-go="on"]`), chromedp.KeyEvent(kb.ArrowRight))
	b.expectStep("2. Black, move 1 of 2: e5")
	b.expectMan("e5", "#man-black-pawn")
	b.expectMan("a6", "")

	b.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)),
		chromedp.Tap(`[data-go="on"]`), chromedp.TapXY(300, 320))
	b.expectStep("3. White, move 2 of 3: Qh5")
	b.expectMan("h5", "#man-white-queen")
	b.expectMan("f7", "#man-black-pawn")
	b.expect(`document.querySelector(".board").ariaLabel.includes("white queen: h5.")`, "true")

	b.do(chromedp.DragAndDropXY(200, 320, 320, 320)) // a swipe to the right goes back, though it ends on the right
	b.expectStep("3. White, move 1 of 3: Bc4")

	b.do(chromedp.Click("#flip"), chromedp.KeyEvent(kb.End))
	b.expectMan("f7", "#man-white-queen")
	b.expectMan("h5", "")
	b.do(chromedp.Click(`.score li:last-child button:first-child`))
	b.expectStep("3. White, move 1 of 3: Bc4")

	// Both streams are read up to a marker of our own.
	b.do(chromedp.Evaluate[chromedp.Void](`console.log("end"); new Image().src = "../icon.svg?end"`))
	for message, err := range console {
		sample.Must(t, err)
		if message.Text == "end" {
			break
		}
		t.Errorf("the console says: %v", message)
	}
	for event, err := range requests {
		sample.Must(t, err)
		if strings.HasSuffix(event.Request.URL, "?end") {
			break
		}
		if !strings.HasPrefix(event.Request.URL, "file:") {
			t.Errorf("a request went outside: %s", event.Request.URL)
		}
	}

	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true})
	sample.Must(t, err)
	b.do(chromedp.Reload())
	b.expectStep("Final position")
	b.expectMan("f7", "#man-white-queen")
	b.expect(`document.querySelector(".score li:last-child").textContent`, "3. Bc4, Qh5, Qxf7#")
	b.expect(`document.querySelector(".controls").offsetHeight`, "0")
}
