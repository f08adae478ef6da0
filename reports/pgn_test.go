package reports_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/testkit/needs"
	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

var everyStart = []string{"", "fischer", "kings-and-rooks", "shuffle", "full", "NRNKBRQB", "RNBQKBNR"}

func pgnOf(t *testing.T, games ...tourney.Game) string {
	t.Helper()
	var out strings.Builder
	sample.Must(t, reports.WritePGN(&out, games, reports.Club{Name: "Sample Club", Address: "chess@example.org"}))
	return out.String()
}

func TestPGNOfEveryVariantAndStartIsReadBack(t *testing.T) {
	var games []tourney.Game
	for _, v := range rules.Variants() {
		for _, start := range everyStart {
			if _, err := v.Start(start); err != nil {
				continue
			}
			lengths := []int{0, 60}
			if v.Progressive() { // whose turns grow ever longer
				lengths[1] = 12
			}
			for _, turns := range lengths {
				games = append(games, sample.Game(t, tourney.GameID(len(games)+1), v.Key(), start, turns))
			}
		}
	}
	text := pgnOf(t, games...)
	for line := range strings.Lines(text) {
		if len(line) > 80 && !strings.HasPrefix(line, "[FEN ") {
			t.Errorf("a line is too long: %s", line)
		}
	}
	records, err := rules.ReadPGN(text)
	if err != nil || len(records) != len(games) {
		t.Fatalf("read %d games of %d: %v", len(records), len(games), err)
	}
	for i, g := range games {
		start, err := records[i].Start(nil)
		sample.Must(t, err)
		want, err := g.Position(len(g.Turns))
		sample.Must(t, err)
		verdict := rules.Check(start, records[i].Score, "")
		sameMoves := slices.EqualFunc(verdict.Turns, g.Turns, func(a rules.Turn, b tourney.Turn) bool {
			return slices.Equal(a.SAN(), b.Moves)
		})
		if !verdict.Legal || !sameMoves || verdict.Final.FEN() != want.FEN() || start.Variant().Key() != g.Variant {
			t.Errorf("not read back (%v):\n%s", verdict.Refusal, pgnOf(t, g))
		}
	}
}

func TestPGNKeepsNamesAsTextAndHiddenGamesBack(t *testing.T) {
	games := sample.Club(t).Games
	text := pgnOf(t, games...)
	records, err := rules.ReadPGN(text)
	sample.Must(t, err)
	shown := slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool { return g.Hidden })
	if len(records) != len(shown) || len(shown) == len(games) {
		t.Fatalf("%d games were written, of %d shown and %d in all", len(records), len(shown), len(games))
	}
	for i, g := range shown {
		white, black := records[i].Tag("White"), records[i].Tag("Black")
		if white != g.White.Name || black != g.Black.Name {
			t.Errorf("read %q and %q, want %q and %q", white, black, g.White.Name, g.Black.Name)
		}
	}
	if strings.Contains(text, "example.org") || strings.Contains(text, "private") {
		t.Errorf("something private was written:\n%s", text)
	}
}

func TestPGNSaysHowAGameEnded(t *testing.T) {
	for _, tt := range []struct {
		status                      tourney.GameStatus
		reason, result, termination string
	}{
		{tourney.Finished, tourney.ByResignation, "0-1", "normal"},
		{tourney.Finished, tourney.ByTime, "0-1", "time forfeit"},
		{tourney.Finished, tourney.ByWithdrawal, "0-1", "abandoned"},
		{tourney.Finished, tourney.ByRuling, "0-1", "adjudication"},
		{tourney.Cancelled, tourney.ByWithdrawal, "*", "abandoned"},
		{tourney.Playing, "", "*", "unterminated"},
	} {
		g := sample.Game(t, 1, "chess", "", 2)
		g.Status, g.Reason, g.Ending = tt.status, tt.reason, "An {odd} ending."
		text := pgnOf(t, g)
		for _, want := range []string{
			`[Result "` + tt.result + `"]`, `[Termination "` + tt.termination + `"]`,
			"{An (odd) ending.} " + tt.result + "\n\n",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%s by %s: no %q in\n%s", tt.status, tt.reason, want, text)
			}
		}
	}
}

func TestPGNExtractReplaysOrthodoxAnd960Games(t *testing.T) {
	program := needs.Program(t, "pgn-extract")
	var games []tourney.Game
	for i := range 60 {
		start := []string{"", "fischer", "fischer", "kings-and-rooks", "shuffle"}[i%5]
		g := sample.Game(t, tourney.GameID(i+1), "chess", start, 100)
		g.White.Name = sample.Awkward[i%len(sample.Awkward)]
		games = append(games, g)
	}
	file := filepath.Join(t.TempDir(), "games.pgn")
	sample.Must(t, os.WriteFile(file, []byte(pgnOf(t, games...)), 0o600))
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, "-s", "-F", "-w", "10000", file)
	command.Stderr = &complaints
	out, err := command.Output()
	// It remarks on, and then plays, castling rights in a start that is neither orthodox nor called Chess960.
	remarks := strings.Count(complaints.String(), "Missing Variant Tag")
	if err != nil || strings.Count(complaints.String(), "\n") > 2*remarks {
		t.Fatalf("pgn-extract: %v\n%s", err, &complaints)
	}
	for _, g := range games {
		final, err := g.Position(len(g.Turns))
		sample.Must(t, err)
		if !strings.Contains(string(out), final.Placement()) {
			t.Errorf("pgn-extract does not reach %s in\n%s", final.Placement(), pgnOf(t, g))
		}
	}
}
