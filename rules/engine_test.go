package rules

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"chesspost/internal/testkit/needs"
)

// engine is a running Fairy-Stockfish.
type engine struct {
	in  io.Writer
	out *bufio.Scanner
}

func startEngine(t testing.TB, variant string, chess960 bool) engine {
	cmd := exec.Command(needs.Program(t, "fairy-stockfish"))
	in, out := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		in.Close()
		_ = cmd.Wait() // it has given its answers
	})
	fmt.Fprintf(in, "uci\nsetoption name UCI_Variant value %s\nsetoption name UCI_Chess960 value %t\n",
		variant, chess960)
	return engine{in, bufio.NewScanner(out)}
}

var engineMove = regexp.MustCompile(`^([a-l]\d+[a-l]\d+[a-z]?): \d+$`)

// perft returns the first moves, sorted, and the number of paths.
func (e engine) perft(t testing.TB, fen string, depth int) (moves []string, paths uint64) {
	fmt.Fprintf(e.in, "position fen %s\ngo perft %d\n", fen, depth)
	for e.out.Scan() {
		if m := engineMove.FindStringSubmatch(e.out.Text()); m != nil {
			moves = append(moves, m[1])
		}
		if count, found := strings.CutPrefix(e.out.Text(), "Nodes searched: "); found {
			slices.Sort(moves)
			return moves, must(strconv.ParseUint(count, 10, 64))
		}
	}
	t.Fatalf("the engine stopped at %s", fen)
	return nil, 0
}

// movesForEngine lists the legal moves as the engine writes them, sorted.
func movesForEngine(p *Position) []string {
	b := p.scratch()
	var moves []string
	for _, m := range b.listMoves() {
		moves = append(moves, b.coordinates(m))
	}
	slices.Sort(moves)
	return moves
}

// variantOrExample finds a built-in variant, or defines one from a file in examples.
func variantOrExample(name string) *Variant {
	if !strings.HasSuffix(name, ".yaml") {
		return must(Lookup(name))
	}
	var d Definition
	if err := yaml.Unmarshal(must(os.ReadFile("../examples/"+name)), &d); err != nil {
		panic(err)
	}
	return must(Define(d))
}

func TestRandomPositionsHaveTheSameMovesInFairyStockfish(t *testing.T) {
	for _, tt := range []struct{ variant, start, theirs string }{
		{"chess", "", "chess"}, {"chess", "fischer", "chess"}, {"extinction", "", "extinction"},
		{"losing", "", "antichess"}, {"chancellor", "", "chancellor"}, {"xiangqi", "", "xiangqi"},
		{"almost.yaml", "", "almost"}, {"amazon.yaml", "", "amazon"}, {"capablanca.yaml", "", "capablanca"},
	} {
		t.Run(tt.variant+tt.start, func(t *testing.T) {
			e, v := startEngine(t, tt.theirs, tt.start != ""), variantOrExample(tt.variant)
			r, start := rand.New(rand.NewPCG(7, 7)), must(v.Start(tt.start))
			var p *Position
			for n := range 2000 {
				if p == nil || p.Outcome().Over() || p.Number() > 60 {
					p = must(v.Position(start.Nth(r.IntN(start.Count()))))
				}
				if theirs, _ := e.perft(t, p.FEN(), 1); !slices.Equal(movesForEngine(p), theirs) {
					t.Fatalf("%s\n  ours %v\ntheirs %v", p.FEN(), movesForEngine(p), theirs)
				}
				if n%250 == 0 {
					if _, theirs := e.perft(t, p.FEN(), 3); p.Perft(3) != theirs {
						t.Fatalf("%s: we count %d paths, the engine %d", p.FEN(), p.Perft(3), theirs)
					}
				}
				p = p.RandomTurn(r).After
			}
		})
	}
}

var perftRaces = []struct {
	name, variant, fen string
	depth              int
}{
	{"chess-start", "chess", "", 5},
	{"chess-middlegame", "chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4},
	{"extinction-start", "extinction", "", 5},
}

func BenchmarkPerft(b *testing.B) {
	for _, race := range perftRaces {
		b.Run(race.name, func(b *testing.B) {
			p, paths := startOf(race.variant, race.fen), uint64(0)
			for b.Loop() {
				paths += p.Perft(race.depth)
			}
			b.ReportMetric(float64(paths)/1e6/b.Elapsed().Seconds(), "Mpaths/s")
		})
	}
}

// BenchmarkPerftAgainstFairyStockfish runs the two in turn, and reports our time over the engine's.
func BenchmarkPerftAgainstFairyStockfish(b *testing.B) {
	for _, race := range perftRaces {
		b.Run(race.name, func(b *testing.B) {
			e, p := startEngine(b, race.variant, false), startOf(race.variant, race.fen)
			e.perft(b, p.FEN(), 1) // waits out the engine's start
			var ours, theirs time.Duration
			for b.Loop() {
				began := time.Now()
				got := p.Perft(race.depth)
				between := time.Now()
				if _, want := e.perft(b, p.FEN(), race.depth); got != want {
					b.Fatalf("we count %d paths, the engine %d", got, want)
				}
				ours, theirs = ours+between.Sub(began), theirs+time.Since(between)
			}
			b.ReportMetric(ours.Seconds()/theirs.Seconds(), "times-the-engine")
		})
	}
}

func BenchmarkRestoreAndPlay(b *testing.B) {
	p := after(b, "progressive", "", opening)
	for state := p.State(); b.Loop(); {
		must(must(p.Variant().Restore(state)).Play("Nf3, Bc4, Bxf7+", ""))
	}
}
