package reports_test

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/png"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

const annotatedMate = `1. e4 2. e5?!, {<b>Half</b> way.} a6?? {Losing. [#]}
(2. e5, Nh6! {holds} $10) 3. Bc4, Qh5, Qxf7#`

func annotated(t *testing.T, g tourney.Game, score string) tourney.Game {
	t.Helper()
	start, err := g.Position(0)
	sample.Must(t, err)
	tokens, _, err := rules.Record{Score: score}.Annotated(start, g.Moves(), "")
	if err != nil {
		t.Fatalf("%s: %v", score, err)
	}
	g.Notes = &tourney.Notes{Annotator: "Cy <i>Muster", Score: tokens}
	return g
}

// readPage returns a page's words, and its pictures.
func readPage(t *testing.T, page []byte) (words string, pictures int) {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	sample.Must(t, err)
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			words += n.Data
		}
		for _, a := range n.Attr {
			if a.Key == "src" {
				encoded := strings.NewReader(strings.TrimPrefix(a.Val, "data:image/png;base64,"))
				_, err := png.Decode(base64.NewDecoder(base64.StdEncoding, encoded))
				sample.Must(t, err)
				pictures++
			}
		}
	}
	return strings.Join(strings.Fields(words), " "), pictures
}

func TestBothKindsOfBulletinGiveTheNotes(t *testing.T) {
	event := sample.Holding(annotated(t, sample.Club(t).Games[0], annotatedMate))
	page, pictures := readPage(t, bulletinOf(t, reports.BulletinOptions{Format: reports.HTML, Puzzles: 1}, event))
	if pictures != 3 {
		t.Errorf("%d pictures, for the annotator's diagram, a puzzle and its solution", pictures)
	}
	pages := printedPages(t, bulletinOf(t, reports.BulletinOptions{Puzzles: 1}, event))
	for _, want := range []string{
		"Notes by Cy <i>Muster", "1. e4 2. e5?!", "<b>Half</b> way.", "…a6??", "Losing.", "After 2. e5, a6",
		"(2. e5, Nh6! = holds)", "3. Bc4, Qh5, Qxf7#",
	} {
		if !strings.Contains(page, want) || !strings.Contains(pages[0], want) {
			t.Errorf("%q is not in both\n%s\nand\n%s", want, page, pages[0])
		}
	}
	if tasks := pages[1]; len(pages) != 3 || !strings.Contains(tasks, "mate in 3") ||
		strings.Contains(tasks, "Qxf7") || strings.Contains(tasks, event.Games[0].White.Name) {
		t.Errorf("the puzzle has no page of its own, or that gives it away: %s", tasks)
	}
}

func TestABulletinGivesTheChosenGamesInOrderButNoneThatIsHidden(t *testing.T) {
	var games []tourney.Game
	for id := range tourney.GameID(4) {
		games = append(games, sample.Game(t, id+1, "chess", "", 4))
	}
	games[3].Hidden = true
	opt := reports.BulletinOptions{Format: reports.HTML, Games: &[]tourney.GameID{3, 4, 1}}
	opt.Since = games[0].Ended.AddDate(1, 0, 0)
	page, _ := readPage(t, bulletinOf(t, opt, sample.Holding(games...)))
	if got := strings.Join(regexp.MustCompile(`Game \d`).FindAllString(page, -1), ", "); got != "Game 3, Game 1" {
		t.Errorf("printed %s", got)
	}
}

func TestNotesInOurPGNAreReadBackInEveryVariant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	remarks := []string{"", "", "", "!?", " $14", " {[#]}", " {" + strings.Repeat("%age [sic] ;-) (so) ", 6) + "}"}
	for i, v := range rules.Variants() {
		g := sample.Game(t, tourney.GameID(i+1), v.Key(), "", 7)
		g.Ending = ""
		var score strings.Builder
		for i, turn := range g.Moves() {
			p, err := g.Position(i)
			sample.Must(t, err)
			marked := make([]string, len(turn))
			for n, move := range turn {
				marked[n] = move + remarks[random.IntN(len(remarks))]
			}
			fmt.Fprintf(&score, "%s %s (%[1]s %[3]s) ", p.Label(), v.Join(marked), p.RandomTurn(random))
		}
		g = annotated(t, g, score.String())
		var file strings.Builder
		sample.Must(t, reports.WritePGN(&file, []tourney.Game{g}, reports.Club{}))
		records, err := rules.ReadPGN(file.String())
		sample.Must(t, err)
		start, err := records[0].Start(nil)
		sample.Must(t, err)
		again, warnings, err := records[0].Annotated(start, g.Moves(), "")
		if err != nil || warnings != nil || !reflect.DeepEqual(again, g.Notes.Score) ||
			!records[0].Check(start, "").Legal {
			t.Errorf("%v %v: read back otherwise:\n%s", err, warnings, &file)
		}
		if strings.Contains(file.String(), "\n%") || strings.Contains(file.String(), "{(") {
			t.Errorf("a line would be passed over, or a side line became words:\n%s", &file)
		}
	}
}

func TestADiagramOfEveryVariantIsAWholePicture(t *testing.T) {
	for i, v := range rules.Variants() {
		p, err := sample.Game(t, 1, v.Key(), "", 2).Position(2)
		sample.Must(t, err)
		var white, black bytes.Buffer
		sample.Must(t, reports.WriteDiagram(&white, p.Diagram(), rules.White, reports.SVG))
		sample.Must(t, reports.WriteDiagram(&black, p.Diagram(), rules.Black, reports.SVG))
		sample.Must(t, xml.Unmarshal(white.Bytes(), new(struct{})))
		svg := white.String()
		if svg == black.String() || strings.Contains(svg, "href") || strings.Contains(svg, "<text") {
			t.Errorf("%s: the picture is not turned, or needs something outside itself", v.Key())
		}
		if i == 0 {
			var file bytes.Buffer
			sample.Must(t, reports.WriteDiagram(&file, p.Diagram(), rules.White, reports.PNG))
			if size, err := png.DecodeConfig(&file); err != nil || size.Width < 1200 {
				t.Errorf("%d pixels wide: %v", size.Width, err)
			}
		}
	}
}

func TestABulletinSpellsOutSignsAndOnlyCountsUnplayedGames(t *testing.T) {
	void := sample.Game(t, 2, "chess", "", 0)
	void.Status = tourney.Cancelled
	event := sample.Holding(annotated(t, sample.Club(t).Games[0],
		"1. e4 {⩲ but ⌓d4 ⯹} ($143 1. a3) 2. e5, a6 3. Bc4, Qh5, Qxf7#"), void)
	page := printedPages(t, bulletinOf(t, reports.BulletinOptions{}, event))[0]
	for _, want := range []string{"+= but better is d4 (compensation) (worse is 1. a3)", "Not listed: 1 void game."} {
		if !strings.Contains(page, want) {
			t.Errorf("%q is not in\n%s", want, page)
		}
	}
}
