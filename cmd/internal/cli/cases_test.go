package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"chesspost/cmd/internal/exit"
)

// runJSON runs a command in this process, and returns the object that it prints and its exit status.
func runJSON(ctx context.Context, t *testing.T, input string, args ...string) (map[string]any, int) {
	t.Helper()
	var out bytes.Buffer
	root := Root()
	root.SetArgs(append(args, "--format", "json"))
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	root.SetErr(io.Discard)
	err := root.ExecuteContext(ctx)
	var printed map[string]any
	if json.Unmarshal(out.Bytes(), &printed) != nil {
		t.Fatalf("%q printed %q, and ended with %v", args, out.String(), err)
	}
	return printed, exit.Code(err)
}

func TestCheckPrintsWhatTheCasesExpect(t *testing.T) {
	for _, name := range []string{"printed-games", "edge-cases"} {
		data, err := os.ReadFile("../../../testdata/cases/" + name + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			var game struct {
				ID, Variant, Start, FEN, Score string
				Expect                         map[string]any
			}
			if err := json.Unmarshal(line, &game); err != nil {
				t.Fatal(err)
			}
			where := []string{"--start", game.Start}
			if game.FEN != "" {
				where = []string{"--fen", game.FEN}
			}
			args := append([]string{"check", "--variant", game.Variant}, where...)
			printed, status := runJSON(t.Context(), t, game.Score, args...)
			for field, want := range game.Expect {
				if printed[field] != want {
					t.Errorf("%s: %s is %v, want %v", game.ID, field, printed[field], want)
				}
			}
			if (status == 0) != game.Expect["legal"] {
				t.Errorf("%s: the exit status is %d", game.ID, status)
			}
		}
	}
}

func TestInterruptedSearchSaysUnknown(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	printed, status := runJSON(ctx, t, "", "solve", "--fen", opening, "--moves", "12", "--shortest")
	if printed["complete"] != false || printed["status"] != "unknown" || status != 1 {
		t.Errorf("got %v with exit status %d, want unknown and 1", printed, status)
	}
}
