package reports_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/tourney"
)

// wantWholeNames looks for each name however it was wrapped.
func wantWholeNames(t *testing.T, what, text string, names ...string) {
	t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, name := range names {
		if !strings.Contains(squeeze(text), squeeze(name)) {
			t.Errorf("%s lacks %q:\n%s", what, name, text)
		}
	}
	if strings.Contains(text, "…") {
		t.Errorf("%s has something cut:\n%s", what, text)
	}
}

func TestTablesCutNoNameAndTellNamesakesApart(t *testing.T) {
	names := append([]string{"John Sample (p1)", "John Sample (p2)"}, sample.Long[2:]...)
	for format, e := range map[string]*sample.Event{
		"all-play-all": sample.Start(t, sample.Settings("chess"), sample.Long...),
		"Swiss":        sample.Swiss(t, sample.Long...),
		"knockout":     sample.Cup(t, slices.Concat(sample.Long, sample.Names(12))...),
	} {
		e.Decide(sample.Favourite)
		p := e.Publication()
		written := func(as reports.Format) []byte {
			var out bytes.Buffer
			sample.Must(t, reports.WriteStandings(&out, p.Standings, as))
			return out.Bytes()
		}
		wantWholeNames(t, format+" as PDF", letterText(t, written(reports.PDF)), names...)
		wantWholeNames(t, format+" as HTML", string(written(reports.HTML)), names...)
		wantWholeNames(t, format+" in a bulletin", letterText(t, bulletinOf(t, reports.BulletinOptions{}, p)), names...)
		text := string(written(reports.Text))
		wantWholeNames(t, format+" as text", text, append(names[:4:4], strings.Fields(names[4])...)...)
		if strings.Contains(text, names[4]) {
			t.Errorf("the longest name is not wrapped in the %s:\n%s", format, text)
		}
	}
}

func TestALetterHasLongNamesWhole(t *testing.T) {
	n := promptAfter(t, "chess", "e4")
	n.Game.White.Name, n.Game.Black.Name, n.To.Name = sample.Long[4], sample.Long[2], sample.Long[2]
	wantWholeNames(t, "the letter", letterText(t, lettersFor(t, n)), sample.Long[4], sample.Long[2])
}

func TestAGameTellsItsPlayerFromANamesakeUntilOneIsRenamed(t *testing.T) {
	e := sample.Start(t, sample.Settings("chess"), "John Sample", "JOHN SAMPLE", "Ann Sample")
	labels := func() (all []string) {
		for id := range tourney.GameID(3) {
			g := orFatal(e.Office.Game(e.Now, id+1))(t)
			all = append(all, g.White.Label(), g.Black.Label())
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	if got := labels(); !slices.Equal(got, []string{"Ann Sample", "JOHN SAMPLE (p2)", "John Sample (p1)"}) {
		t.Errorf("got %q", got)
	}
	e.Do(tourney.EditPlayer{Player: "p2", Name: new("Jon Sample")})
	if got := labels(); !slices.Equal(got, []string{"Ann Sample", "John Sample", "Jon Sample"}) {
		t.Errorf("after the change of name, got %q", got)
	}
}
