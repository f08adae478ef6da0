package rules

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

type gameCase struct {
	ID, Variant, Start, FEN, Score string
	Expect                         struct {
		Legal     bool
		Result    Result
		Board     string
		ErrorTurn int `json:"error_turn"`
	}
}

type perftCase struct {
	Variant, FEN string
	Depth        int
	Nodes        uint64
}

func readCases[T any](t testing.TB, name string) []T {
	t.Helper()
	return readLines[T](t, filepath.Join("..", "testdata", "cases", name+".jsonl"))
}

func readLines[T any](t testing.TB, name string) []T {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var cases []T
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c T
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s has no cases", name)
	}
	return cases
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startOf sets up a variant from anything that Variant.Start reads.
func startOf(variant, start string) *Position {
	v := must(Lookup(variant))
	return must(v.Position(must(v.Start(start)).Nth(0)))
}

// after plays a score that must be legal.
func after(t testing.TB, variant, start, score string) *Position {
	t.Helper()
	verdict := Check(startOf(variant, start), score, "")
	if !verdict.Legal {
		t.Fatalf("%s %q: turn %d: %v", variant, score, verdict.ErrorTurn, verdict.Refusal)
	}
	return verdict.Final
}

func TestRecordedGamesGetTheirVerdicts(t *testing.T) {
	for _, name := range []string{"printed-games", "edge-cases", "random-games"} {
		for _, c := range readCases[gameCase](t, name) {
			t.Run(c.ID, func(t *testing.T) {
				verdict := Check(startOf(c.Variant, c.Start+c.FEN), c.Score, "")
				got := c.Expect
				got.Legal, got.Result = verdict.Legal, verdict.Outcome.Result
				got.Board, got.ErrorTurn = verdict.Final.Placement(), verdict.ErrorTurn
				if got != c.Expect {
					t.Errorf("%s\n got %+v (%v)\nwant %+v", c.Score, got, verdict.Refusal, c.Expect)
				}
				checkTranslatable(t, verdict.Outcome)
				if verdict.Refusal != nil {
					t.Log(c.Variant, verdict.Refusal)
				}
			})
		}
	}
}

// ruleCase is a score with a model-labelled verdict, worked out from the written rules.
// It is legal if it has no ErrorTurn. Its board is given, or is that of a plainer score, or is not at issue.
type ruleCase struct {
	Variant, Start, Score, Board string
	Result                       Result
	ErrorTurn                    int    `json:"error_turn"`
	SameBoardAs                  string `json:"same_board_as"`
}

func TestEveryRuleAndWayOfWritingGetsItsVerdict(t *testing.T) {
	for _, name := range []string{"rule-cases", "played-games"} {
		for i, c := range readLines[ruleCase](t, filepath.Join("testdata", name+".jsonl")) {
			t.Run(fmt.Sprint(name, ":", i+1), func(t *testing.T) {
				if c.SameBoardAs != "" {
					c.Board = after(t, c.Variant, c.Start, c.SameBoardAs).Placement()
				}
				got := Check(startOf(c.Variant, c.Start), c.Score, "")
				if got.Legal != (c.ErrorTurn == 0) || got.ErrorTurn != c.ErrorTurn || got.Outcome.Result != c.Result ||
					c.Board != "" && got.Final.Placement() != c.Board {
					t.Errorf("got %s at %s, turn %d (%v)\nwant %+v",
						got.Outcome.Result, got.Final.Placement(), got.ErrorTurn, got.Refusal, c)
				}
			})
		}
	}
}

func TestPerftAgreesWithRecordedCounts(t *testing.T) {
	for i, c := range readCases[perftCase](t, "perft") {
		t.Run(fmt.Sprint(c.Variant, i), func(t *testing.T) {
			if got := startOf(c.Variant, c.FEN).Perft(c.Depth); got != c.Nodes {
				t.Errorf("%s at depth %d: got %d, want %d", c.FEN, c.Depth, got, c.Nodes)
			}
		})
	}
}
