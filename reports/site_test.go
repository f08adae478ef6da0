package reports_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/tourney"
)

func TestASiteHasPuzzlesWithTheirSolutionsApartAndReportsProgress(t *testing.T) {
	dir, last, all := t.TempDir(), 0, 0
	progress := func(done, total int) {
		if done != last+1 {
			t.Errorf("progress went from %d to %d", last, done)
		}
		last, all = done, total
	}
	events := []tourney.Publication{sample.Club(t)}
	sample.Must(t, reports.WriteSite(t.Context(), dir, events, reports.SiteOptions{Progress: progress}))
	if last != all || all == 0 {
		t.Errorf("progress ended at %d of %d", last, all)
	}
	puzzles, err := os.ReadFile(filepath.Join(dir, "results", "puzzles.html"))
	sample.Must(t, err)
	solutions, err := os.ReadFile(filepath.Join(dir, "results", "solutions.html"))
	sample.Must(t, err)
	if !strings.Contains(string(puzzles), "White to play and mate in 3") || strings.Contains(string(puzzles), "Qxf7") {
		t.Error("the puzzles lack the mate in 3, or give it away")
	}
	if !strings.Contains(string(solutions), "Bc4, Qh5, Qxf7#") {
		t.Error("the solutions lack the mate")
	}
}
