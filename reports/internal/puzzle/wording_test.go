package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

// roundabout is a mate in five where three would have done.
const roundabout = blunder + " 3. a3, b3, h3 4. a5, a4, Ra7, Ra8 5. Bc4, Qh5, h4, g3, Qxf7#"

func TestALongerMateThatWasPlayedGivesWayToTheShortest(t *testing.T) {
	games := []tourney.Game{finished(t, "progressive", roundabout, rules.WhiteWins, "mate")}
	found := Find(t.Context(), games, 5)
	at := slices.IndexFunc(found, func(p Puzzle) bool { return p.Turns == 4 })
	if at < 0 {
		t.Fatalf("the last turn is not among %v", found)
	}
	if p := found[at]; p.Task != "White to play and mate in 3" || len(p.Solution) != 3 ||
		p.Story != "White won the game with a longer mate, in 5." ||
		!strings.HasPrefix(p.Facts, "White has 5 moves in a row, but does not need them all.") ||
		!strings.HasPrefix(p.Rules, "Progressive Chess. ") ||
		!strings.HasPrefix(p.Others, "There are 4 solutions in 3 moves") {
		t.Errorf("got %+v", []any{p.Task, p.Solution, p.Story, p.Facts, p.Rules, p.Others})
	}
	// Nothing but the solver could have found the shorter one.
	if p := Played(games, 5)[0]; p.Task != "White to play and mate in at most 5" || len(p.Solution) != 5 ||
		p.Others != "There may be other solutions, and shorter ones." {
		t.Errorf("without the solver, got %q, %q, %q", p.Task, p.Solution, p.Others)
	}
}

// Small budgets cut the searches short at every stage.
func TestAPuzzleClaimsOnlyWhatIsTrueWhateverTheBudget(t *testing.T) {
	var games []tourney.Game
	for i, variant := range slices.Repeat([]string{"progressive", "progressive-italian", "double-move"}, 4) {
		games = append(games, sample.Game(t, tourney.GameID(i), variant, "", 4))
	}
	games = append(games, finished(t, "progressive", roundabout, rules.WhiteWins, "mate"))
	truths, said := map[string][][]string{}, map[string]bool{}
	for _, nodes := range []int{0, 1, 20_000, nodesToProve} {
		finding, proving := &budget{5_000, nodesToFindAll}, &budget{nodes, nodesToProveAll * min(nodes, 1)}
		for _, p := range find(t.Context(), games, len(games), finding, proving) {
			if truths[p.Position.State()] == nil {
				problem := rules.Problem{All: true, Shortest: p.Position.Variant().Progressive(), MemoryMB: 32}
				truth, err := rules.Solve(t.Context(), p.Position, problem)
				sample.Must(t, err)
				truths[p.Position.State()] = truth.Series
			}
			truth, count := truths[p.Position.State()], 0
			scan := func(format string) bool { _, err := fmt.Sscanf(p.Others, format, &count); return err == nil }
			var claim string
			var holds bool
			switch {
			case strings.Contains(p.Task, "at most"):
				claim, holds = "at most", strings.HasPrefix(p.Others, "There may be")
			case strings.Contains(p.Task, " in ") && !strings.HasSuffix(p.Task, fmt.Sprint(" in ", len(truth[0]))):
				holds = false
			case strings.Contains(p.Others, "only"):
				claim, holds = "only", len(truth) == 1
			case strings.Contains(p.Others, "one other"):
				holds = len(truth) == 2
			case scan("There are at least %d"):
				holds = len(truth) >= count
			case scan("There are %d"):
				claim, holds = "count", len(truth) == count
			default:
				claim, holds = "may be", p.Others == "There may be other solutions."
			}
			said[claim] = true
			if !holds {
				t.Errorf("%s, with %d nodes: %q and %q, but %d solutions have %d moves",
					p.Position.FEN(), nodes, p.Task, p.Others, len(truth), len(truth[0]))
			}
		}
	}
	for _, claim := range []string{"at most", "only", "count", "may be"} {
		if !said[claim] {
			t.Errorf("no puzzle tried the claim %q", claim)
		}
	}
}

func TestAnOlderPuzzleWithFewSolutionsComesFirst(t *testing.T) {
	four := finished(t, "progressive", mated, rules.WhiteWins, "mate")
	one := finished(t, "progressive", "1. g4 2. e5, a6 3. f3, a3, b3", rules.BlackWins, tourney.ByResignation)
	two := finished(t, "progressive", "1. f3 2. a6, a5 3. g4, a3, b3 4. e5, Qh4#", rules.BlackWins, "mate")
	four.Ended, one.Ended, two.ID = sample.Begun, sample.Begun, 7
	found := Find(t.Context(), []tourney.Game{four, one, two}, 2)
	if len(found) != 2 || found[0].Game.ID != 7 ||
		found[0].Others != "There is one other solution in 2 moves: e6, Qh4#." {
		t.Errorf("got %v, want the mate in two first, before the later mates in three and in one", found)
	}
}

func TestRightsThatTheDiagramDoesNotShowAreStated(t *testing.T) {
	for _, tt := range []struct{ variant, fen, want string }{
		{"progressive", "r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 3", "White has castling rights with the rook on h1. " +
			"Black has castling rights with the rook on a8 or h8."},
		{"progressive", "r3k3/8/8/8/8/8/8/R3K2R b - - 0 4", "Black may not castle."},
		{"progressive", "4k3/8/8/8/8/8/8/RR1K4 w B - 0 3", "White has castling rights (Chess960) with the rook on b1."},
		{"progressive", "4k3/8/8/2pPp2p/8/8/8/4K3 w - c6e6h6 0 5",
			"The first move may take the pawn on c5 or e5 en passant."},
		{"progressive", "4k3/8/8/2pP4/8/8/8/4K3 w - - 0 5", ""},
		{"modern-courier", "6k5/12/12/12/12/12/12/R5K5 w G - 0 9", "White may not castle."},
		{"xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 9", ""},
	} {
		v, err := rules.Lookup(tt.variant)
		sample.Must(t, err)
		p, err := v.ParseFEN(tt.fen)
		sample.Must(t, err)
		if got := strings.Join(append(castlingRights(p), enPassantRights(p)...), " "); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.fen, got, tt.want)
		}
	}
}
