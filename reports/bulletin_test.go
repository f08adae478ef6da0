package reports_test

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/testkit/needs"
	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

// printedPages returns the text of each page of a PDF, with single spaces between its words.
func printedPages(t *testing.T, pdf []byte) []string {
	t.Helper()
	command := exec.CommandContext(t.Context(), needs.Program(t, "pdftotext"), "-layout", "-", "-")
	command.Stdin = bytes.NewReader(pdf)
	out, err := command.Output()
	sample.Must(t, err)
	pages := strings.Split(strings.TrimSuffix(string(out), "\f"), "\f")
	for i, page := range pages {
		pages[i] = strings.Join(strings.Fields(page), " ")
	}
	return pages
}

func bulletinOf(t *testing.T, opt reports.BulletinOptions, events ...tourney.Publication) []byte {
	t.Helper()
	var out bytes.Buffer
	sample.Must(t, reports.WriteBulletin(t.Context(), &out, events, opt))
	return out.Bytes()
}

func TestABulletinHasTablesGamesAndPuzzlesWithTheSolutionsLast(t *testing.T) {
	opt := reports.BulletinOptions{Club: reports.Club{Name: "Sample Club", Address: "chess@example.org"}, Puzzles: 1}
	pages := printedPages(t, bulletinOf(t, opt, sample.Club(t)))
	all, last := strings.Join(pages, " "), pages[len(pages)-1]
	for _, want := range append([]string{
		"Sample Club", "<b>Open</b> 2027", "Preliminary standings", "withdrew", "won by default",
		"3. Bc4, Qh5, Qxf7#", "White to play and mate in 3", "Smile \ufffd", "\ufffd (p8)",
	}, sample.Awkward[:7]...) {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in %s", want, all)
		}
	}
	for _, secret := range []string{"example.org", "private", "d4"} {
		if strings.Contains(all, secret) {
			t.Errorf("%q was printed", secret)
		}
	}
	if !strings.Contains(last, "Solutions") || !strings.Contains(last, "Qxf7#") ||
		strings.Contains(last, "to play and") {
		t.Errorf("the last page is not the solutions alone: %s", last)
	}
}

func TestABulletinLeavesOutGamesThatEndedBeforeItsDate(t *testing.T) {
	opt := reports.BulletinOptions{Since: sample.Begun.AddDate(0, 0, 1), Puzzles: 6}
	all := strings.Join(printedPages(t, bulletinOf(t, opt, sample.Club(t))), " ")
	if !strings.Contains(all, "Results since 5 January 2027") || !strings.Contains(all, "½–½") ||
		strings.Contains(all, "Qxf7") {
		t.Errorf("want the later draw and not the earlier mate: %s", all)
	}
}

func TestALongScoreIsPrintedWholeAcrossPages(t *testing.T) {
	g := sample.Game(t, 1, "chess", "", 0)
	start, err := g.Position(0)
	sample.Must(t, err)
	for i := range 4000 {
		move := []string{"Nf3", "Nf6", "Ng1", "Ng8"}[i%4]
		g.Turns = append(g.Turns, tourney.Turn{Moves: []string{move}, State: start.State()})
	}
	pages := printedPages(t, bulletinOf(t, reports.BulletinOptions{}, sample.Holding(g)))
	if got := strings.Count(strings.Join(pages, " "), "Nf3"); got != 1000 || len(pages) < 2 {
		t.Errorf("%d of 1000 Nf3s are on %d pages", got, len(pages))
	}
}

func TestACrosstableOfFortyFitsOnePage(t *testing.T) {
	needs.Program(t, "pdftotext")
	names := sample.Names(40)
	standings := sample.Start(t, sample.Settings("chess"), names...).Publication().Standings
	pages := printedPages(t, []byte(standingsAs(t, standings, reports.PDF)))
	if games := strings.Count(pages[0], "*") - 1; len(pages) != 1 || games != 40*39 {
		t.Errorf("%d pages, with %d of %d cells on the first", len(pages), games, 40*39)
	}
	for _, name := range names {
		if !strings.Contains(pages[0], name) {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestACrosstableTooWideForAPageLosesNoCell(t *testing.T) {
	rows := make([]tourney.Row, 100)
	for i := range rows {
		rows[i].Cells = slices.Repeat([][]tourney.Cell{{{Status: tourney.Playing}}}, len(rows))
	}
	s := tourney.Standings{Stages: []tourney.Stage{{Groups: []tourney.Group{{Rows: rows}}}}}
	all := strings.Join(printedPages(t, []byte(standingsAs(t, s, reports.PDF))), " ")
	if parts := strings.Count(all, "Key: *"); parts < 2 || strings.Count(all, "*")-parts != 100*99 {
		t.Errorf("%d parts hold %d of %d cells", parts, strings.Count(all, "*")-parts, 100*99)
	}
}

func TestABulletinPrintsEveryVariantAndAnyName(t *testing.T) {
	var events []tourney.Publication
	for i, v := range rules.Variants() {
		g := sample.Game(t, tourney.GameID(i+1), v.Key(), "", 12)
		g.White.Name, g.Black.Name = "😀 山\xff\x00", strings.Repeat("Long", 200)
		events = append(events, sample.Holding(g))
		events[i].Standings.Name = g.White.Name + g.Black.Name
	}
	for _, events := range [][]tourney.Publication{events, nil} {
		pdf := bulletinOf(t, reports.BulletinOptions{Club: reports.Club{Name: "😀"}}, events...)
		if !bytes.HasPrefix(pdf, []byte("%PDF")) {
			t.Errorf("%d events gave %.20q", len(events), pdf)
		}
	}
}

func TestACancelledBulletinWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out bytes.Buffer
	err := reports.WriteBulletin(ctx, &out, []tourney.Publication{sample.Club(t)}, reports.BulletinOptions{})
	if !errors.Is(err, context.Canceled) || out.Len() > 0 {
		t.Errorf("wrote %d bytes, with the error %v", out.Len(), err)
	}
}
