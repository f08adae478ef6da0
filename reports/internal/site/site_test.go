package site

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

func publish(t *testing.T, events ...tourney.Publication) (dir string) {
	t.Helper()
	dir = t.TempDir()
	sample.Must(t, Write(t.Context(), dir, Content{Club: "Sample Club", Events: events}, nil))
	return dir
}

func filesOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	sample.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(os.DirFS(dir), name)
		files[name] = string(content)
		return err
	}))
	return files
}

// parsed is what a browser would find in a page.
type parsed struct{ texts, links, ids []string }

func parse(t *testing.T, page string) (p parsed) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	sample.Must(t, err)
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			p.texts = append(p.texts, node.Data)
		}
		for _, a := range node.Attr {
			switch a.Key {
			case "href", "src":
				p.links = append(p.links, a.Val)
			case "id":
				p.ids = append(p.ids, a.Val)
			}
		}
	}
	return p
}

func TestRoundsAndBracketsLeadToGamesThatNameTheirRound(t *testing.T) {
	for game, event := range map[string]*sample.Event{
		"Open, round 2":   sample.Swiss(t, sample.Awkward[:5]...),
		"Cup, semi-final": sample.Cup(t, sample.Awkward[:5]...),
	} {
		p := event.Publication()
		files := filesOf(t, publish(t, p))
		_, standings, _ := strings.Cut(files["results/events/open-2027/index.html"], `id="standings"`)
		standings, _, _ = strings.Cut(standings, "</section>")
		for _, g := range p.Games {
			if !strings.Contains(standings, gamePath(g.ID)) {
				t.Errorf("the standings do not lead to game %s:\n%s", g.ID, standings)
			}
		}
		if !strings.Contains(standings, ">bye<") || strings.Contains(standings, "<script") {
			t.Errorf("the standings lack the bye, or a name is not text:\n%s", standings)
		}
		if last := files["results/"+gamePath(p.Games[len(p.Games)-1].ID)]; !strings.Contains(last, game) {
			t.Errorf("the last game's page lacks %q:\n%s", game, last)
		}
	}
}

func TestEveryLinkLeadsSomewhereWithinTheSite(t *testing.T) {
	club, entering := sample.Club(t), sample.Holding(sample.Game(t, 1, "xiangqi", "", 0))
	entering.Event.Settings.ID, entering.Event.Phase, entering.Games = "../Next Year", tourney.Entering, nil
	entering.Event.Entries = []tourney.Entry{{Seat: tourney.Seat{ID: "con", Name: "Con Sample"}}}
	dir := t.TempDir()
	content := Content{Events: []tourney.Publication{club, entering}, Puzzles: puzzle.Find(t.Context(), club.Games, 1)}
	sample.Must(t, Write(t.Context(), dir, content, nil))
	files, pages := filesOf(t, dir), map[string]parsed{}
	for name, text := range files {
		if path.Ext(name) == ".html" {
			pages[name] = parse(t, text)
		}
	}
	reached := map[string]bool{"results/chesspost-files.txt": true}
	for name, page := range pages {
		for _, link := range page.links {
			target, id, _ := strings.Cut(link, "#")
			target = path.Join(path.Dir(name), target)
			if link[0] == '#' {
				target = name
			}
			reached[target] = true
			if strings.Contains(target, "/games/") && strings.Trim(id, "0123456789") == "" {
				id = "" // a step, which the script finds
			}
			if files[target] == "" || link[0] == '/' || id != "" && !slices.Contains(pages[target].ids, id) {
				t.Errorf("%s has the broken link %s", name, link)
			}
		}
	}
	for name := range files {
		if !reached[name] && path.Ext(name) != ".csv" {
			t.Errorf("nothing leads to %s", name)
		}
	}
}

func TestNamesStayTextAndNothingPrivateIsPublished(t *testing.T) {
	files := filesOf(t, publish(t, sample.Club(t)))
	for name, text := range files {
		for _, banned := range []string{"example.org", "private", "<script>alert", "<b>Open"} {
			if markup := banned[0] == '<'; strings.Contains(text, banned) && (!markup || path.Ext(name) == ".html") {
				t.Errorf("%s holds %q", name, banned)
			}
		}
	}
	for _, page := range []string{
		"results/events/open-2027/index.html", "results/events/open-2027/games.html", "results/players.html",
	} {
		for _, name := range sample.Awkward {
			if !slices.Contains(parse(t, files[page]).texts, name) {
				t.Errorf("%s does not show %q", page, name)
			}
		}
	}
}

func TestAHiddenGameShowsItsResultAndNoMoves(t *testing.T) {
	g := sample.Game(t, 1, "progressive", "fischer", 4)
	unplayed := g
	g.Hidden, unplayed.Hidden, unplayed.Turns = true, true, nil
	files := filesOf(t, publish(t, sample.Holding(g)))
	if !maps.Equal(files, filesOf(t, publish(t, sample.Holding(unplayed)))) {
		t.Error("the site depends on moves that are hidden")
	}
	if page := files["results/games/1.html"]; !strings.Contains(page, "0–1") ||
		!strings.Contains(page, "The moves will be shown when") {
		t.Errorf("the page lacks the result or the explanation:\n%s", page)
	}
}

func TestThePublishedDrawCanBeVerifiedAndItsPositionsAreShown(t *testing.T) {
	settings := sample.Settings("progressive")
	settings.Start = "fischer"
	files := filesOf(t, publish(t, sample.Start(t, settings, sample.Names(7)...).Publication()))
	var draw tourney.Draw
	sample.Must(t, json.Unmarshal([]byte(files["results/events/open-2027/draw-1.json"]), &draw))
	sample.Must(t, draw.Verify())
	page := files["results/events/open-2027/index.html"]
	boards := strings.Count(page, `class="board"`)
	if boards != 3 || !strings.Contains(page, draw.Drawn[2].Rank) || !strings.Contains(page, draw.Secret) {
		t.Errorf("the page has %d diagrams, want 3, with their ranks and the secret", boards)
	}
}

func TestOnePersonHasOnePageWhateverEachEventCallsThem(t *testing.T) {
	first := sample.Holding(sample.Game(t, 1, "chess", "", 1))
	second := sample.Holding(sample.Game(t, 2, "chess", "", 2))
	second.Event.Settings.ID, second.Games[0].White.ID = "other", "ann"
	files := filesOf(t, publish(t, first, second))
	page := files["results/players/p1.html"]
	if !strings.Contains(page, "2 games: 1 won, 0 drawn, 1 lost") || files["results/players/ann.html"] != "" {
		t.Errorf("want one page with both games:\n%s", page)
	}
}

func TestTheReplayOfEveryVariantPassesThroughEveryBoard(t *testing.T) {
	for _, v := range rules.Variants() {
		g := sample.Game(t, 1, v.Key(), "", 60)
		r, _, err := replayOf(g)
		sample.Must(t, err)
		men, steps := make([]int, len(r.Squares)), r.Steps
		apply := func() {
			for _, change := range steps[0].Changes {
				men[change[0]] = change[1]
			}
			steps = steps[1:]
		}
		apply()
		for i := range g.Turns {
			turn, err := g.Replay(i)
			sample.Must(t, err)
			for _, move := range turn.Moves {
				apply()
				var got []string
				for _, man := range men {
					if man != 0 {
						got = append(got, r.Men[man].Symbol)
					}
				}
				if want := menDrawn(string(figureOf("", move.Board).Board)); !slices.Equal(got, want) {
					t.Fatalf("%s, after %s in turn %d: the men are %v, want %v", v.Key(), move.SAN, i+1, got, want)
				}
			}
		}
		page := filesOf(t, publish(t, sample.Holding(g)))["results/games/1.html"]
		if moves := strings.Count(page, `class="move"`); moves != len(r.Steps)-1 {
			t.Errorf("%s: %d moves are listed for %d steps", v.Key(), moves, len(r.Steps)-1)
		}
		for _, man := range r.Men[1:] {
			if !strings.Contains(page, `id="`+man.Symbol+`"`) {
				t.Errorf("%s: the page does not define %s", v.Key(), man.Symbol)
			}
		}
	}
}

func menDrawn(svg string) (symbols []string) {
	_, men, _ := strings.Cut(svg, `class="men"`)
	for _, use := range strings.Split(men, `href="#`)[1:] {
		symbols = append(symbols, use[:strings.Index(use, `"`)])
	}
	return symbols
}

func TestATurnThatTheRulesNowRefuseIsStillShown(t *testing.T) {
	g := sample.Game(t, 1, "progressive", "", 3)
	g.Turns[1].Moves = []string{"Ke1", "Ke2"}
	r, score, err := replayOf(g)
	sample.Must(t, err)
	moves := score[1].Turns[0].Moves
	if !slices.Equal(moves, []string{"Ke1, Ke2"}) || len(r.Steps) != 3+len(g.Turns[2].Moves) {
		t.Errorf("the turn is %q among %d steps, want it as one step", moves, len(r.Steps))
	}
}

func TestIDsBecomeSafeAndDistinctFileNames(t *testing.T) {
	safe, seen := regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`), map[string]bool{}
	for _, id := range []string{
		"ann", "Ann", "../ann", "a/b", `a\b`, "a-b", "a.b", "", "..", "con", "lpt1", "иван", "_a",
		strings.Repeat("a", 300), fileName("Ann"),
	} {
		name := fileName(id)
		if !safe.MatchString(name) || device.MatchString(name) || seen[name] {
			t.Errorf("fileName(%q) = %q, which is unsafe or taken", id, name)
		}
		seen[name] = true
	}
}

func TestAFailedUpdateLeavesTheSiteAsItWas(t *testing.T) {
	good, bad := sample.Game(t, 1, "chess", "", 2), sample.Game(t, 2, "chess", "", 2)
	bad.Start = "damaged"
	dir := publish(t, sample.Holding(good))
	before := filesOf(t, dir)
	err := Write(t.Context(), dir, Content{Events: []tourney.Publication{sample.Holding(bad)}}, nil)
	if err == nil || !strings.Contains(err.Error(), "game 2") {
		t.Errorf("a damaged game gave %v, want an error that names it", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Write(ctx, dir, Content{}, func(_, _ int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled update gave %v", err)
	}
	if !maps.Equal(before, filesOf(t, dir)) {
		t.Error("the site changed")
	}
}
