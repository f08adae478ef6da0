package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesspost/cmd/internal/exit"
)

// The manifest says in words what it expects. Most entries have this form, and the others have a test each.
var expectedLegal = regexp.MustCompile(`^exit 0: (\S+), legal, turns (\[.*\]), board ([^,]+)(?:, result (\S+))?$`)

var expectedOtherwise = map[string]func(games []verdictJSON, status int) bool{
	"one-game-stops-file.pgn": func(games []verdictJSON, status int) bool {
		return status == 1 && len(games) == 3 && games[0].Legal && games[2].Legal &&
			!games[1].Legal && strings.Contains(games[1].Error, `no variant "Atomic"`)
	},
	"games-without-tags.txt": func(games []verdictJSON, status int) bool {
		return status == 0 && len(games) == 2 && len(games[0].Turns) == 2 && len(games[1].Turns) == 2
	},
	"null-move.pgn": func(games []verdictJSON, status int) bool {
		return status == 1 && *games[0].ErrorTurn == 1 && strings.Contains(games[0].Error, `"--"`)
	},
}

func TestCheckReadsTheRealFiles(t *testing.T) {
	t.Chdir("../../../testdata/files")
	manifest, err := os.ReadFile("manifest.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range bytes.Lines(manifest) {
		var entry struct{ File, Command, Expected string }
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(entry.Command, "chesspost check ") {
			continue
		}
		checked++
		var out bytes.Buffer
		root := Root()
		root.SetArgs(strings.Fields(entry.Command)[1:])
		root.SetOut(&out)
		root.SetErr(io.Discard)
		status := exit.Code(root.ExecuteContext(t.Context()))
		games := make([]verdictJSON, 1)
		if json.Unmarshal(out.Bytes(), &games[0]) != nil && json.Unmarshal(out.Bytes(), &games) != nil {
			t.Fatalf("%s: printed %q", entry.File, &out)
		}
		fits := expectedOtherwise[entry.File]
		if m := expectedLegal.FindStringSubmatch(entry.Expected); m != nil {
			fits = func(games []verdictJSON, status int) bool {
				var turns [][]string
				game := games[0]
				return json.Unmarshal([]byte(m[2]), &turns) == nil &&
					slices.EqualFunc(game.Turns, turns, slices.Equal) &&
					status == 0 && game.Legal && game.Variant == m[1] && game.Board == m[3] &&
					(m[4] == "" || string(game.Result) == m[4])
			}
		}
		if fits == nil || !fits(games, status) {
			t.Errorf("%s: want %s; got exit %d and %s", entry.File, entry.Expected, status, &out)
		}
	}
	if checked < 9 {
		t.Errorf("the manifest has only %d cases for check", checked)
	}
}
