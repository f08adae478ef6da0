package rules

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
)

var (
	solverSeed     = flag.Uint64("solver.seed", 1, "seed of the solver's comparison with brute force")
	solverRounds   = flag.Int("solver.rounds", 1, "how many times the usual number of positions to compare")
	solverProblems = flag.String("solver.problems", "",
		"JSON Lines file of problems for BenchmarkSolveFile, as docs/solver.md describes")
)

type printedMate struct {
	id       string
	position *Position
}

// printedMates gives the position before the last turn of each printed game that this turn won.
func printedMates(t testing.TB) (mates []printedMate) {
	for _, c := range readCases[gameCase](t, "printed-games") {
		p := startOf(c.Variant, c.Start+c.FEN)
		verdict := Check(p, c.Score, "")
		if n := len(verdict.Turns); verdict.Legal && n > 1 {
			if p = verdict.Turns[n-2].After; verdict.Outcome.Result == WinFor(p.ToMove()) {
				mates = append(mates, printedMate{c.ID, p})
			}
		}
	}
	return mates
}

func benchmarkSolve(b *testing.B, p *Position, problem Problem, want SolveStatus) (solution Solution) {
	for b.Loop() {
		if solution = must(Solve(b.Context(), p, problem)); solution.Status != want {
			b.Fatalf("%s: got %s, want %s", p.FEN(), solution.Status, want)
		}
	}
	b.ReportMetric(float64(solution.Nodes), "nodes")
	return solution
}

func BenchmarkSolvePrintedGames(b *testing.B) {
	for _, mate := range printedMates(b) {
		if mate.position.Variant().Progressive() {
			b.Run(fmt.Sprint(mate.id, "/", mate.position.MovesDue()), func(b *testing.B) {
				benchmarkSolve(b, mate.position, Problem{}, Mate)
			})
		}
	}
}

func BenchmarkSolveFile(b *testing.B) {
	if *solverProblems == "" {
		b.Skip("name a file with -solver.problems")
	}
	file := must(os.Open(*solverProblems))
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c struct {
			ID, Variant, FEN string
			Moves, Solutions int
			Stipulation      string
			Conditions, Keys []string
		}
		if err := decoder.Decode(&c); err != nil {
			b.Fatal(err)
		}
		if c.Stipulation != "" {
			b.Run(c.ID, func(b *testing.B) {
				benchmarkKeys(b, must(Compose(c.FEN, c.Stipulation, c.Conditions)),
					c.Keys)
			})
			continue
		}
		p := startOf(cmp.Or(c.Variant, "progressive"), c.FEN)
		b.Run(c.ID+"/one", func(b *testing.B) { benchmarkSolve(b, p, Problem{Moves: c.Moves}, Mate) })
		b.Run(c.ID+"/all", func(b *testing.B) {
			all := benchmarkSolve(b, p, Problem{Moves: c.Moves, All: true}, Mate)
			if c.Solutions > 0 && len(all.Series) != c.Solutions {
				b.Errorf("got %d solutions, want %d", len(all.Series), c.Solutions)
			}
			b.ReportMetric(float64(len(all.Series)), "solutions")
		})
	}
}

func benchmarkKeys(b *testing.B, c *Composition, want []string) {
	slices.Sort(want)
	for b.Loop() {
		if got := must(c.Solve(b.Context(), Problem{All: true})).Keys; !slices.Equal(got, want) {
			b.Fatalf("got the keys %v, want %v", got, want)
		}
	}
}

// BenchmarkSolveHardCases has cases picked for being slow or long from over a thousand generated positions.
func BenchmarkSolveHardCases(b *testing.B) {
	for _, c := range []struct {
		name     string
		position *Position
		moves    int
		want     SolveStatus
	}{
		{"mate-in-7", startOf("progressive", "rn1bk1br/pppp1p1p/1n2p1p1/7P/2P3P1/3P1P2/PP1PQK2/RN1B2BR b kq"), 7, Mate},
		{"mate-in-8", startOf("progressive", "rnb2bnr/pp2k1pB/2ppp3/8/2N4N/2P1P1P1/PP1PKP2/R1B2Q1R b"), 8, Mate},
		{"mate-in-28", startOf("progressive", "k7/8/p2bp3/5n1p/1Brp1Ppp/B4b1p/Kn2rq2/8 w"), 28, Mate},
		{"none-in-5", crowdedBoard(), 5, NoMate},
		{"none-in-6", crowdedBoard(), 6, NoMate},
		{"none-in-7", crowdedBoard(), 7, NoMate},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkSolve(b, c.position, Problem{Moves: c.moves}, c.want) })
	}
}
