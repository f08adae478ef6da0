package reports_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/net/html"

	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/tourney"
)

// fourPlayers is a group with a shared place, a default, a withdrawal, and a void and a running game.
func fourPlayers() tourney.Standings {
	game := func(points float64, reason string) []tourney.Cell {
		return []tourney.Cell{{Status: tourney.Finished, Points: points, Reason: reason}}
	}
	running, void := []tourney.Cell{{Status: tourney.Playing}}, []tourney.Cell{{Status: tourney.Cancelled}}
	return tourney.Standings{
		Event: "open", Name: "Sample Open", AsOf: sample.Begun,
		Tiebreaks: []tourney.Tiebreak{tourney.SonnebornBerger, tourney.Wins},
		Stages: []tourney.Stage{{Name: "Heats", Advance: 1, Groups: []tourney.Group{{Name: "A", Rows: []tourney.Row{
			{Place: 1, Player: tourney.Seat{ID: "ann", Name: "Ann Sample"},
				Score: 2.5, Played: 3, Wins: 2, SonnebornBerger: 0.75, Prospect: tourney.Qualified,
				Cells: [][]tourney.Cell{nil, game(0.5, "agreement"), game(1, tourney.ByTime), game(1, "mate")}},
			{Place: 2, Player: tourney.Seat{ID: "bob", Name: "Bob Example"}, Score: 0.5, Played: 1, Remaining: 1,
				Prospect: tourney.Out, Cells: [][]tourney.Cell{game(0.5, "agreement"), nil, running, void}},
			{Place: 2, Player: tourney.Seat{ID: "cy", Name: "Cy Muster"},
				Score: 0.5, Played: 2, Remaining: 1, Defaults: 1, Prospect: tourney.Out,
				Cells: [][]tourney.Cell{game(0, tourney.ByTime), running, nil, game(0.5, "agreement")}},
			{Place: 4, Player: tourney.Seat{ID: "di", Name: "Di Esempio"}, Score: 0.5, Played: 2, Withdrawn: true,
				Cells: [][]tourney.Cell{game(0, "mate"), void, game(0.5, "agreement"), nil}},
		}}}}},
	}
}

func standingsAs(t *testing.T, s tourney.Standings, f reports.Format) string {
	t.Helper()
	var out strings.Builder
	sample.Must(t, reports.WriteStandings(&out, s, f))
	return out.String()
}

func TestStandingsJSONHasTheDocumentedFields(t *testing.T) {
	var got struct {
		Tournament string
		Stages     []struct {
			Name   string
			Groups []struct{ Rows []map[string]json.RawMessage }
		}
	}
	sample.Must(t, json.Unmarshal([]byte(standingsAs(t, fourPlayers(), reports.JSON)), &got))
	if got.Tournament != "open" || got.Stages[0].Name != "Heats" {
		t.Errorf("got %+v, want the tournament open and the stage Heats", got)
	}
	for field, want := range map[string]string{
		"place": "1", "player": `"ann"`, "name": `"Ann Sample"`, "score": "2.5", "played": "3",
		"remaining": "0", "wins": "2", "sonneborn_berger": "0.75", "withdrawn": "false",
	} {
		if value := string(got.Stages[0].Groups[0].Rows[0][field]); value != want {
			t.Errorf("%s = %s, want %s", field, value, want)
		}
	}
}

func TestStandingsSayWhetherTheyAreFinal(t *testing.T) {
	final := fourPlayers()
	final.Final = true
	for _, f := range []reports.Format{reports.Text, reports.CSV, reports.HTML, reports.Markdown} {
		for want, s := range map[string]tourney.Standings{"preliminary": fourPlayers(), "final": final} {
			if got := standingsAs(t, s, f); !strings.Contains(strings.ToLower(got), want) {
				t.Errorf("%s standings do not say %q:\n%s", f, want, got)
			}
		}
	}
}

func TestAnEventThatHasNotBegunHasStandingsInEveryFormat(t *testing.T) {
	for f, want := range map[reports.Format]string{
		reports.Text: "not begun", reports.JSON: `"stages": []`, reports.CSV: "score",
		reports.HTML: "not begun", reports.Markdown: "not begun", reports.PDF: "%PDF",
	} {
		if got := standingsAs(t, tourney.Standings{Name: "Open"}, f); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in %.200q", f, want, got)
		}
	}
}

func TestTextCrosstablesLineUpWithAnyName(t *testing.T) {
	s := sample.Club(t).Standings
	rows := s.Stages[0].Groups[0].Rows
	rows[0].Player.Name += " e\u0301\n\x1b[2J\u202e"
	text := standingsAs(t, s, reports.Text)
	var ends []int
	for line := range strings.Lines(text) {
		if slash := strings.LastIndex(line, "/"); slash >= 0 && line[0] >= '1' && line[0] <= '9' {
			ends = append(ends, uniseg.StringWidth(line[:slash]))
		}
	}
	if len(ends) != len(rows) || slices.Min(ends) != slices.Max(ends) || strings.ContainsAny(text, "\x1b\u202e") {
		t.Errorf("the scores stand in columns %v, want one column and no control character:\n%s", ends, text)
	}
}

func TestNamesStayTextInCSV(t *testing.T) {
	text, marked := strings.CutPrefix(standingsAs(t, sample.Club(t).Standings, reports.CSV), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("error %v, byte-order mark %v", err, marked)
	}
	var names []string
	for _, row := range rows[1:] {
		names = append(names, strings.TrimPrefix(row[slices.Index(rows[0], "name")], "'"))
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("%q would be taken as a formula", cell)
			}
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(sample.Awkward))) {
		t.Errorf("the names are %q, want %q", names, sample.Awkward)
	}
}

func TestCSVGivesThePointsAgainstEachOpponent(t *testing.T) {
	const want = "open,Heats,A,2,cy,Cy Muster,0.5,2,1,0,0,false,1,out,preliminary,3,0,,,0.5\r\n"
	if got := standingsAs(t, fourPlayers(), reports.CSV); !strings.Contains(got, want) {
		t.Errorf("no row %q in\n%s", want, got)
	}
}

func TestNamesStayTextInHTML(t *testing.T) {
	page, err := html.Parse(strings.NewReader(standingsAs(t, sample.Club(t).Standings, reports.HTML)))
	sample.Must(t, err)
	var texts []string
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			texts = append(texts, node.Data)
		}
	}
	for _, name := range append([]string{"<b>Open</b> 2027"}, sample.Awkward...) {
		if !slices.Contains(texts, name) {
			t.Errorf("%q is not among the page's texts", name)
		}
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	got := standingsAs(t, sample.Club(t).Standings, reports.Markdown)
	for _, want := range []string{
		"# &lt;b&gt;Open&lt;/b&gt; 2027\n", "| &lt;script&gt;alert(1)&lt;/script&gt; |",
		`| a\|b\\ `, `| O'Neil "Jr" `, `\*`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestAnUnknownFormatListsTheKnownOnes(t *testing.T) {
	if f, err := reports.ParseFormat(" MD"); f != reports.Markdown || err != nil {
		t.Errorf(`ParseFormat(" MD") = %q, %v`, f, err)
	}
	_, parsing := reports.ParseFormat("xls")
	for _, err := range []error{parsing, reports.WriteStandings(new(bytes.Buffer), fourPlayers(), "xls")} {
		if err == nil || !strings.Contains(err.Error(), `"xls": use text, json, csv`) {
			t.Errorf("got %v, want the formats listed", err)
		}
	}
}
