package rules

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	// After g4, Be1 would be mate if fxg3 could not block it.
	earlyDoubleStep = "8/8/8/B5pp/5p1k/7P/6PK/8 w - - 0 2"
	backRank        = "k7/2K5/8/8/8/8/8/7R w - - 0 9"
)

var specialMates = []struct {
	name, variant, fen string
	problem            Problem
	want               string // a solution that must be there, or after "!" must not; "" if there is none
}{
	{"en passant mates", "progressive", "8/8/7p/R2pP2k/7p/8/8/K5R1 w - d6 0 1", Problem{Moves: 1}, "exd6#"},
	{"en passant has lapsed", "progressive", "8/8/7p/R2pP2k/7p/8/8/K5R1 w - d6 0 1", Problem{Moves: 2}, "!Kb1 exd6#"},
	{"en passant answers the last move", "progressive", "8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 1", Problem{Moves: 1}, ""},
	{"two single steps allow none", "progressive", "8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 1", Problem{Moves: 2}, "g3 g4#"},
	{"en passant answers an earlier move", "progressive", earlyDoubleStep, Problem{Moves: 2}, "!g4 Be1#"},
	{"but not in a classical problem", "progressive", earlyDoubleStep, Problem{Moves: 2, Classical: true}, "g4 Be1#"},
	{"nor with an early Italian check", "progressive-italian", earlyDoubleStep, Problem{Moves: 2}, "g4 Be1#"},
	{"castling mates", "progressive", "8/8/8/8/8/8/7R/k3K2R w K - 0 1", Problem{}, "O-O#"},
	{"Chess960 castling mates", "progressive", "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", Problem{Moves: 1}, "O-O-O#"},
	{"under-promotion", "progressive", "6br/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", Problem{}, "f8=N#"},
	{"chess is played in Scottish series", "chess", backRank, Problem{Moves: 2}, "Rh2 Ra2#"},
	{"Scottish mate may come early", "progressive", backRank, Problem{Moves: 3}, "Ra1#"},
	{"Italian mate may not", "progressive-italian", backRank, Problem{Moves: 3}, "!Ra1#"},
	{"classical mate may, in any game", "progressive-italian", backRank, Problem{Moves: 3, Classical: true}, "Ra1#"},
	{"mutation", "mutation-progressive", "k7/2K5/8/8/8/r7/8/1N6 w - - 0 1", Problem{}, "Nxa3=R#"},
	{"two-move turn", "marseillais", backRank, Problem{}, "Rh2 Ra2#"},
	{"two moves asked for at turn 1", "marseillais", "k7/2K5/8/8/8/8/8/7R w - - 0 1", Problem{Moves: 2}, "Rh2 Ra2#"},
	{"one move asked for", "marseillais", backRank, Problem{Moves: 1}, "!Rh2 Ra2#"},
	{"taking the king", "double-move", backRank, Problem{}, "Ra1 Rxa8"},
	{"extinction", "extinction", "rnbqkbnr/ppp1pppp/8/3p4/4P1Q1/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2", Problem{}, "Bxg4"},
	{"the game is over", "progressive", "k7/2K5/8/8/8/8/8/R7 b - - 0 4", Problem{}, ""},
}

func TestSolverMindsTheSpecialRules(t *testing.T) {
	for _, tt := range specialMates {
		t.Run(tt.name, func(t *testing.T) {
			tt.problem.All = true
			solution := must(Solve(t.Context(), startOf(tt.variant, tt.fen), tt.problem))
			got := joined(solution)
			want, barred := strings.CutPrefix(tt.want, "!")
			if want == "" && solution.Status != NoMate || want != "" && slices.Contains(got, want) == barred {
				t.Errorf("got %s %q, want %q", solution.Status, got, tt.want)
			}
		})
	}
}

func TestSolverFindsTheWinOfEveryPrintedGame(t *testing.T) {
	mates := printedMates(t)
	if len(mates) == 0 {
		t.Fatal("no printed game ends in a win")
	}
	for _, mate := range mates {
		p := mate.position
		solution := must(Solve(t.Context(), p, Problem{}))
		if solution.Status != Mate {
			t.Fatalf("%s: got %s", mate.id, solution.Status)
		}
		turn, err := p.Play(p.Variant().Join(solution.Series[0]), "")
		if err != nil || turn.After.Outcome().Result != WinFor(p.ToMove()) {
			t.Errorf("%s: %q does not win: %v", mate.id, solution.Series[0], err)
		}
	}
}

func TestSolverFindsLongMatesEarly(t *testing.T) {
	for fen, moves := range map[string]int{
		"r7/4pb1k/q6b/6p1/3Kn2p/8/3p2P1/B5r1 w - - 0 1":        16,
		"3r4/1p2p3/p2pK1N1/8/3p2r1/7P/1pk5/2n4b w - - 0 1":     30,
		"r5n1/p3k1p1/1p2np2/8/P7/2b3P1/RP2P3/1NB2K2 w - - 0 9": 9,
	} {
		problem := Problem{Moves: moves, Workers: 1, MaxNodes: 300_000}
		if got := must(Solve(t.Context(), startOf("progressive", fen), problem)); got.Status != Mate {
			t.Errorf("%s: got %s after %d nodes", fen, got.Status, got.Nodes)
		}
	}
}

// crowdedBoard has no mate in seven, and many millions of positions to prove it by.
func crowdedBoard() *Position {
	return startOf("progressive", "1nnr3r/2pp1kpp/1p3p2/p3P1P1/2P5/bP1PP3/P4Q1P/B1NR2K1 b - - 0 7")
}

func TestSolverSaysUnknownAtItsNodeLimitAndRepeatsItself(t *testing.T) {
	problem := Problem{MaxNodes: 100_000, Workers: 1}
	got, again := must(Solve(t.Context(), crowdedBoard(), problem)), must(Solve(t.Context(), crowdedBoard(), problem))
	if got.Status != Unknown || got.Complete || got.Nodes > 101_000 || !reflect.DeepEqual(got, again) {
		t.Errorf("got %+v, then %+v", got, again)
	}
	got = must(Solve(t.Context(), startOf("marseillais-classic", ""), Problem{MaxNodes: 5}))
	if got.Status != Unknown {
		t.Errorf("a two-move turn gave %+v", got)
	}
}

func TestSolverShowsProgressAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last SolveProgress
	got := must(Solve(ctx, crowdedBoard(), Problem{Workers: 2, Progress: func(p SolveProgress) { last = p; cancel() }}))
	if got.Status != Unknown || last.RuledOut < 3 || last.Nodes == 0 {
		t.Errorf("got %+v, with progress %+v", got, last)
	}
	for _, variant := range []string{"progressive", "extinction"} {
		if got := must(Solve(ctx, startOf(variant, ""), Problem{})); got.Status != Unknown || got.Nodes > 0 {
			t.Errorf("%s, cancelled beforehand: got %+v", variant, got)
		}
	}
}

func allocatedMB(run func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / (1 << 20)
}

func TestSolverKeepsToItsMemory(t *testing.T) {
	var got Solution
	solve := func(p *Position, problem Problem) float64 {
		return allocatedMB(func() { got = must(Solve(t.Context(), p, problem)) })
	}
	if used := solve(crowdedBoard(), Problem{MemoryMB: 1, Workers: 2}); used > 1 || got.Status != Unknown {
		t.Errorf("with 1 MB: used %.1f MB, got %s", used, got.Status)
	}
	if used := solve(crowdedBoard(), Problem{MemoryMB: 3, Workers: 2, MaxNodes: 600_000}); used > 3 {
		t.Errorf("with 3 MB: used %.1f MB", used)
	}
	if used := solve(startOf("progressive", ""), Problem{Moves: 4, Workers: 2}); used > 2 || got.Status != Mate {
		t.Errorf("a small problem used %.1f MB, and got %s", used, got.Status)
	}
}

func TestListOfSolutionsSaysWhenItIsCutShort(t *testing.T) {
	p := startOf("progressive", "k7/2K5/8/8/8/8/8/7R w")
	got := must(Solve(t.Context(), p, Problem{Moves: 9, All: true, MemoryMB: 1}))
	if got.Status != Mate || got.Complete || len(got.Series) < 100 {
		t.Errorf("got %s, %d solutions, complete: %t", got.Status, len(got.Series), got.Complete)
	}
}

func TestSolverRefusesWhatItCannotDo(t *testing.T) {
	for mentions, problem := range map[string]Problem{
		"not -1":    {Moves: -1},
		"not 1001":  {Moves: 1001},
		"memory":    {MemoryMB: -1},
		"workers":   {Workers: -1},
		"classical": {Classical: true},
	} {
		_, err := Solve(t.Context(), startOf("extinction", ""), problem)
		if err == nil || !strings.Contains(err.Error(), mentions) {
			t.Errorf("%+v: got %v, want an error that mentions %q", problem, err, mentions)
		}
	}
}

func TestRefereeRejectsASeriesThatDoesNotMate(t *testing.T) {
	if _, err := refereeWin(startOf("progressive", "").scratch(), 1, func(int, move) bool { return true }); err == nil {
		t.Error("a first move passed for a mate")
	}
}
