package player_test

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"chesspost/internal/testkit/browser"
	"chesspost/rules"
	"chesspost/tourney"
)

// tab is Chromium at a club's pages.
type tab struct {
	club
	ctx context.Context
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, 40*time.Second)
	defer stop()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func newTab(t *testing.T) *tab {
	b := &tab{ctx: browser.Open(t), club: newClub(t)}
	must(0, chromedp.Do(b.ctx)) // the browser must not end with the first action's time limit
	return b
}

func (b *tab) follow(selector string) {
	b.t.Helper()
	press := chromedp.Evaluate[chromedp.Void](`document.querySelector("` + selector + `").click()`)
	if _, err := chromedp.RunResponse(b.ctx, press); err != nil {
		b.t.Fatalf("%s leads nowhere: %v", selector, err)
	}
}

// visit opens a page as a player.
func (b *tab) visit(player tourney.Seat, path string) {
	b.t.Helper()
	for _, cookie := range b.SignIn(addressOf(player)).Jar.Cookies(must(url.Parse(b.URL))) {
		must(chromedp.Call(b.ctx, network.SetCookie,
			network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: b.URL}))
	}
	run(b, chromedp.Navigate(b.URL+path))
}

// settle waits until the board shows the server's answer.
func (b *tab) settle() {
	b.t.Helper()
	run(b, chromedp.WaitReady(`#table[aria-busy="false"]`))
}

func (b *tab) expect(script, want string) {
	b.t.Helper()
	if got := run(b, chromedp.Evaluate[string]("String("+script+")")); got != want {
		b.t.Errorf("%s\n = %q, want %q", script, got, want)
	}
}

// point is the middle of an element. A square's is at some Row and Column of the grid, and Man is drawn there.
type point struct {
	X, Y        float64
	Row, Column int
	Man         string
}

// find takes a square such as "e2", or "Be2" on the second board, or else a selector.
func (b *tab) find(name string) point {
	b.t.Helper()
	if name[0] >= 'a' {
		name = "A" + name
	}
	if name[0] == 'A' || name[0] == 'B' {
		name = `[data-id="` + name + `"]`
	}
	return run(b, chromedp.Evaluate[point](fmt.Sprintf(`((found) => {
		found.scrollIntoView({block: "nearest"});
		const box = found.getBoundingClientRect(), X = box.x + box.width / 2, Y = box.y + box.height / 2;
		const index = (e) => [...e.parentNode.children].indexOf(e);
		const man = [...document.querySelectorAll(".men use")].find((man) => {
			const box = man.getBoundingClientRect();
			return box.left < X && X < box.right && box.top < Y && Y < box.bottom;
		});
		return {X, Y, Row: index(found.parentNode), Column: index(found), Man: man?.getAttribute("href")};
	})(document.querySelector(%q))`, name)))
}

// hand is a way to make one move, from a square to another or in place.
type hand func(b *tab, squares ...string)

func click(b *tab, names ...string) {
	for _, name := range names {
		at := b.find(name)
		run(b, chromedp.MouseClickXY(at.X, at.Y))
		b.settle()
	}
}

func tap(b *tab, names ...string) {
	for _, name := range names {
		at := b.find(name)
		run(b, chromedp.Evaluate[chromedp.Void](`window.tapped = false; onclick = () => tapped = true; undefined`))
		run(b, chromedp.TapXY(at.X, at.Y))
		run(b, chromedp.Poll[bool]("tapped", chromedp.WithPollingInterval(5*time.Millisecond)))
		b.settle()
	}
}

func dragMouse(b *tab, squares ...string) {
	from, to := b.find(squares[0]), b.find(squares[1])
	run(b, chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	run(b, chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft))
	run(b, chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.settle()
	click(b, squares[2:]...)
}

func dragFinger(b *tab, squares ...string) {
	from, to := b.find(squares[0]), b.find(squares[1])
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: from.X, Y: from.Y}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: to.X, Y: to.Y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		must(chromedp.Call(b.ctx, input.DispatchTouchEvent, event))
	}
	b.settle()
}

// keys goes to each square with the arrow keys. Any other name is of keys to press.
func keys(b *tab, names ...string) {
	const current = `#squares [tabindex="0"]`
	run(b, chromedp.Focus(current))
	for _, name := range names {
		typed, isKeys := strings.CutPrefix(name, "keys:")
		if !isKeys {
			from, to := b.find(current), b.find(name)
			times := func(key string, count int) string { return strings.Repeat(key, max(count, 0)) }
			typed = times(kb.ArrowDown, to.Row-from.Row) + times(kb.ArrowUp, from.Row-to.Row) +
				times(kb.ArrowRight, to.Column-from.Column) + times(kb.ArrowLeft, from.Column-to.Column) + kb.Enter
		}
		run(b, chromedp.KeyEvent(strings.ReplaceAll(typed, "⏎", kb.Enter)))
		b.settle()
	}
}

const (
	promotion  = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
	pushedHome = "P7/7k/7p/8/8/8/8/4K3 w - - 0 2"
	kingBeside = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"
)

// boardTurns has a turn of every variant. Its moves are divided by commas.
var boardTurns = []struct {
	variant, start, before string
	by                     hand
	phone                  bool
	squares, want          string
}{
	{"chess", promotion, "", click, false, `a7 a8 #chooser>[value="a8=N"]`, "a8=N"},
	{"chess", promotion, "", keys, false, "a7 a8 keys:" + kb.ArrowDown + "⏎", "a8=R+"},
	{"chess", kingBeside, "", dragMouse, false, "b1 h1", "O-O"},
	{"progressive", "", "e4", dragMouse, false, "e7 e5, f8 b4", "e5 Bb4"},
	{"progressive-italian", "", "e4", keys, false, "b8 c6, c6 d4", "Nc6 Nd4"},
	{"extinction", "", "", click, false, "g1 f3", "Nf3"},
	{"marseillais", "", "e4", click, false, "d7 d5, d5 e4", "d5 dxe4"},
	{"marseillais-classic", "", "", click, false, "e2 e4, e4 e5", "e4 e5"},
	{"alice", "", "e4", dragMouse, false, "e7 Be5", "e5"},
	{"sting", "", "", keys, false, "e1 e3", "Ke3+"},
	{"chancellor", "", "", click, false, "a2 a4", "a4"},
	{"avalanche-balanced", "", "e4", keys, false, "e7 e5, a2 a3", "e5 a3"},
	{"mutation", "", "Nf3|e5", dragMouse, false, "f3 e5", "Nxe5=P"},
	{"modern-courier", "", "", click, false, "l2 l4", "l4"},
	{"chess", kingBeside, "", tap, true, `b1 c1 #chooser>[value="O-O-O"]`, "O-O-O"},
	{"alice", "", "e4|e5", tap, true, "g1 f3", "Nf3"},
	{"avalanche", "", "", tap, true, "e2 e4, f7 f6", "e4 f6"},
	{"avalanche", pushedHome, "", tap, true, `a8 #chooser>[value="a8=N"], e1 e2, h6 h5`, "a8=N Ke2 h5"},
	{"double-move", "", "e4", dragFinger, true, "g8 f6, f6 e4", "Nf6 Nxe4"},
	{"losing", "", "e3|b5", tap, true, "f1 b5", "Bxb5"},
	{"mutation-progressive", "", "e4", tap, true, "g8 f6, f6 e4", "Nf6 Nxe4=P"},
	{"xiangqi", "", "", dragFinger, true, "h3 e3", "Che3"},
	{"chivalrous-attrition", "", "", tap, true, "c3", "Nc3"},
	{"progressive-circe", "", "e4", tap, true, "g8 f6, f6 e4", "Nf6 Nxe4"},
	{"testdata/wide.yaml", "", "", tap, true, `l9 l10 #chooser>[value="l10=L"]`, "l10=L"},
}

func TestATurnOfEveryVariantIsMadeOnTheBoard(t *testing.T) {
	b := newTab(t)
	console := chromedp.Console(b.ctx)
	untried := rules.Variants()
	for _, tt := range boardTurns {
		untried = slices.DeleteFunc(untried, func(v *rules.Variant) bool { return v.Key() == tt.variant })
		g := b.start(tt.variant, tt.start, strings.FieldsFunc(tt.before, func(r rune) bool { return r == '|' })...)
		if tt.phone {
			run(b, chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch))
		} else {
			run(b, chromedp.EmulateViewport(1200, 900))
		}
		b.visit(g.Seat(g.ToMove), pathOf(g))
		b.settle()
		for move := range strings.SplitSeq(tt.squares, ", ") {
			tt.by(b, strings.Fields(move)...)
		}
		b.expect(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`, "true")
		b.expect(`caption.textContent.endsWith("has not been sent.") || caption.textContent`, "true")
		b.follow("#review")
		b.follow("#send")
		b.expectMoves(g.ID, strings.Join(append(slices.Concat(g.Moves()...), tt.want), " "))
		if t.Failed() {
			t.Fatalf("%s: %s", tt.variant, tt.squares)
		}
	}
	if len(untried) > 0 {
		t.Errorf("no turn of %s was made", untried[0].Key())
	}
	run(b, chromedp.Evaluate[chromedp.Void](`console.log("end")`))
	for message, err := range console {
		if must(message, err).Text == "end" {
			break
		}
		t.Errorf("the console says: %v", message)
	}
}

// atThirdTurn opens a game of Progressive on a desktop, with White to play three moves.
func atThirdTurn(t *testing.T) (*tab, tourney.Game) {
	t.Helper()
	b := newTab(t)
	g := b.start("progressive", "", "e4", "e5, Nc6")
	run(b, chromedp.EmulateViewport(1200, 1000))
	b.visit(g.White, pathOf(g))
	b.settle()
	return b, g
}

func TestAnalysisOnTheBoardDoesNotBecomeTheTurn(t *testing.T) {
	b, g := atThirdTurn(t)
	const turn, caption = `document.getElementById("turn").value`, "caption.textContent"
	expectMan := func(square, want string) {
		t.Helper()
		if got := b.find(square).Man; got != want {
			t.Errorf("%s shows %q, want %q", square, got, want)
		}
	}

	click(b, "g1")
	b.expect(`[...document.querySelectorAll(".target")].map((s) => s.ariaLabel).join("; ")`,
		"f3, can move here; h3, can move here; e2, can move here")
	click(b, "f3", "a2", "a3", "#take-back")
	b.expect(turn, "Nf3")
	expectMan("a2", "#man-white-pawn")

	click(b, "#analyse", "f3", "e5", "e5", "c6", "d7", "c6")
	b.expect("tried.textContent", "3. Nf3, Nxe5, Nxc6  4. dxc6")
	const controls = `document.querySelectorAll("[form=turn-form]:not([hidden]), #turn-form button:enabled").length`
	b.expect(turn+`+ " " + `+controls, "Nf3 0")
	click(b, "#flip")
	expectMan("c6", "#man-black-pawn")

	click(b, "[data-step=previous]")
	b.expect(caption, "After 2. e5. Black goes on, with move 2 of 2.")
	expectMan("b8", "#man-black-knight")
	click(b, "g8", "f6", "#return")
	b.expect(turn, "Nf3")
	keys(b, "f1", "c4", "d2", "d4", "keys:"+kb.Backspace, "d2", "d3")
	b.follow("#review")
	b.follow("#change")
	b.settle()
	expectMan("d3", "#man-white-pawn")
	b.follow("#review")
	b.follow("#send")
	b.expectMoves(g.ID, "e4 e5 Nc6 Nf3 Bc4 d3")

	waiting := b.start("chess", "", "e4")
	b.visit(waiting.White, pathOf(waiting))
	b.settle()
	click(b, "e7", "e5", "g1", "f3", "#add-line")
	b.follow("#lines-form button")
	b.Do(tourney.EnterTurn{Game: waiting.ID, Turn: "e5"})
	b.expectMoves(waiting.ID, "e4 e5 Nf3")
	b.settle()
	click(b, "#flip")
	b.expect(caption, "The game has changed since this page was shown. Please load it afresh.")
}

func TestAnUnsentTurnIsNotLost(t *testing.T) {
	b, g := atThirdTurn(t)
	const turn = `document.getElementById("turn").value`

	click(b, "a2", "a4", "a4", "a5")
	b.follow("#review") // a move too soon
	b.settle()
	click(b, "h2", "h3")
	b.expect(turn, "a4, a5, h3")

	b.follow("#review")
	b.visit(g.White, pathOf(g))
	b.settle()
	b.expect(turn+`+ " " + caption.textContent`,
		"a4, a5, h3 After 3. a4, a5, h3. Your turn is complete, and has not been sent.")

	run(b, chromedp.Focus("#turn"))
	run(b, chromedp.KeyEvent(kb.End+kb.Backspace+"4"))
	b.settle()
	if b.find("h4").Man != "#man-white-pawn" {
		t.Error("the board does not follow the box")
	}

	// These come before any answer of the server's can.
	run(b, chromedp.Evaluate[chromedp.Void](`document.getElementById("take-back").click();
		for (const id of ["Ad2", "Ad3"]) document.querySelector("[data-id=" + id + "]").click();`))
	b.settle()
	b.expect(turn, "a4, a5, d3")

	click(b, "#analyse", "#take-back", "d2", "d4", "e5", "d4", "#adopt")
	run(b, chromedp.Focus("#say"))
	run(b, chromedp.KeyEvent("Nice one"))
	b.follow("#review")
	b.follow("#send")
	b.expectMoves(g.ID, "e4 e5 Nc6 a4 a5 d4")
	b.settle()
	b.expect(`document.querySelector(".chat blockquote").textContent + localStorage.length`, "Nice one0")
}
