package site

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

func wantTexts(t *testing.T, files map[string]string, page string, wants ...string) {
	t.Helper()
	text := strings.Join(parse(t, files[page]).texts, "")
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q", page, want)
		}
	}
}

func TestNamesakesAreToldApartByTheirIDs(t *testing.T) {
	files := filesOf(t, publish(t, sample.Start(t, sample.Settings("chess"), sample.Long...).Publication()))
	for _, page := range []string{"events/open-2027/index.html", "events/open-2027/games.html", "players.html"} {
		wantTexts(t, files, "results/"+page, "John Sample (p1)", "John Sample (p2)")
		if strings.Contains(files["results/"+page], "(p3)") {
			t.Errorf("%s gives the id of a player who has no namesake", page)
		}
	}

	first := sample.Holding(sample.Game(t, 1, "chess", "", 1))
	second := sample.Holding(sample.Game(t, 2, "chess", "", 2))
	second.Event.Settings.ID, second.Games[0].White.Person = "other", "p1-2"
	files = filesOf(t, publish(t, first, second))
	for _, page := range []string{"index.html", "results/players.html", "results/players/p2.html"} {
		wantTexts(t, files, page, "Ann Sample (p1)", "Ann Sample (p1-2)")
	}
}

func TestListsSayHowAGameWasWonOffTheBoard(t *testing.T) {
	for reason, want := range map[string]string{
		tourney.ByTime: "on time", tourney.ByRuling: "by ruling", tourney.ByWithdrawal: "by withdrawal",
	} {
		g := sample.Game(t, 1, "chess", "", 2)
		g.Reason = reason
		files := filesOf(t, publish(t, sample.Holding(g)))
		for _, page := range []string{
			"index.html", "results/players/p1.html",
			"results/events/open-2027/index.html", "results/events/open-2027/games.html",
		} {
			wantTexts(t, files, page, want)
		}
	}
}

func TestTheDrawsMethodIsGivenForTheFormatThatWasDrawn(t *testing.T) {
	const page = "results/events/open-2027/index.html"
	events := map[string]*sample.Event{
		"An all-play-all": sample.Start(t, sample.Settings("chess"), sample.Names(3)...),
		"A Swiss":         sample.Swiss(t, sample.Names(5)...), "A knockout": sample.Cup(t, sample.Names(5)...),
	}
	for own, event := range events {
		files := filesOf(t, publish(t, event.Publication()))
		wantTexts(t, files, page, "SHA-256", "join five texts with line feeds", "Start positions")
		for heading := range events {
			if has := strings.Contains(files[page], "<h3>"+heading+"</h3>"); has != (heading == own) {
				t.Errorf("%s: has the method of %q: %v", own, heading, has)
			}
		}
	}
}

func TestOnAPhoneNoNameIsCutAndATappedMoveShowsItsBoard(t *testing.T) {
	b := openChromium(t)
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateTouch))
	for _, event := range []*sample.Event{
		sample.Start(t, sample.Settings("chess"), sample.Long...),
		sample.Swiss(t, sample.Long...), sample.Cup(t, sample.Long...),
	} {
		b.do(chromedp.Navigate("file://" + publish(t, event.Publication()) + "/" + EventPage("open-2027")))
		b.expect(`[...document.querySelectorAll("bdi")].filter((name) => {
			const text = name.getBoundingClientRect();
			const room = name.closest("th, .match, li").getBoundingClientRect();
			return text.left < room.left || text.right > room.right;
		}).map((name) => name.textContent)`, "")
		b.expect(`document.documentElement.scrollWidth`, "360")
	}

	alice := sample.Game(t, 2, "alice", "", 40)
	dir := publish(t, sample.Holding(sample.Game(t, 1, "progressive", "", 12), alice))
	for i, boards := range []string{"true", "true,true"} {
		b.do(chromedp.Navigate(fmt.Sprintf("file://%s/results/games/%d.html", dir, i+1)),
			chromedp.Evaluate[chromedp.Void](`const move = document.querySelector(".score li:last-child .move");
				move.scrollIntoView({block: "end"});
				move.click()`))
		b.expect(`[...document.querySelectorAll(".side:not([hidden]) .board")].map((board) => {
			const box = board.getBoundingClientRect();
			return box.top > -1 && box.bottom < innerHeight + 1 && box.width > 240;
		})`, boards)
	}
	b.do(chromedp.Click(`[data-go="last"]`))
	last, err := alice.Position(len(alice.Turns))
	sample.Must(t, err)
	men := make([]int, 2)
	for i, placement := range strings.Split(last.Placement(), "|") {
		men[i] = len(regexp.MustCompile(`\pL`).FindAllString(placement, -1))
	}
	b.expect(`[...document.querySelectorAll(".side:not([hidden]) .men")].map((men) => men.children.length)`,
		fmt.Sprintf("%d,%d", men[0], men[1]))
}

func TestASolutionHasItsBoardsAndLeadsToItsMomentInTheGame(t *testing.T) {
	e := sample.Start(t, sample.Settings("progressive"), sample.Names(2)...)
	e.Play(1, sample.Mate...)
	p, dir := e.Publication(), t.TempDir()
	content := Content{Events: []tourney.Publication{p}, Puzzles: puzzle.Find(t.Context(), p.Games, 1)}
	sample.Must(t, Write(t.Context(), dir, content, nil))
	files := filesOf(t, dir)
	wantTexts(t, files, "results/puzzles.html", "White to play and mate in 3", "Progressive Chess", "castling rights")
	wantTexts(t, files, "results/solutions.html", "Bc4, Qh5, Qxf7#", "There are 4 solutions")
	if strings.Contains(files["results/puzzles.html"], "Qxf7") {
		t.Error("the puzzle gives its solution away")
	}
	page := files["results/solutions.html"]
	if !strings.Contains(page, `href="games/1.html#3"`) || strings.Count(page, `class="board"`) != 2 ||
		!strings.Contains(page, string(drawing(content.Puzzles[0].Position.Diagram(), rules.White, nil))) {
		t.Errorf("want two boards, and a link to the game after three moves:\n%s", page)
	}

	served, err := NewLive(e.Office, "", "", "").File(t.Context(), e.Now, "results/puzzles.html")
	sample.Must(t, err)
	wantTexts(t, map[string]string{"live": string(served)}, "live", "White to play and mate in at most 3")
}
