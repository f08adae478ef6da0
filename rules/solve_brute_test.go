package rules

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// bruteWins lists every winning turn by having the referee play every turn.
func bruteWins(b *board) (wins []string) {
	var try func(now *board, path []move)
	try = func(now *board, path []move) {
		for _, m := range now.listMoves() {
			next, path := *now, append(path, m)
			outcome := next.play(m)
			if next.side == b.side {
				try(&next, path)
			} else if (outcome.Over() || !b.v.royal || next.inCheck(next.side) || b.v.stalemate != nil) &&
				settle(&next, outcome).outcome.Result == WinFor(b.side) {
				win := must(refereeWin(b, len(path), func(i int, m move) bool { return m == path[i] }))
				wins = append(wins, strings.Join(win, " "))
			}
		}
	}
	try(b, nil)
	return wins
}

func bruteSeries(p *Position, moves int, isClassical bool) (wins []string) {
	b := p.scratch()
	b.number, b.due, b.over = moves, moves, false
	if !isClassical {
		return bruteWins(b)
	}
	b.v = classical(*b.v)
	for b.due = 1; b.due <= moves; b.due++ {
		tooShort := func(win string) bool { return len(strings.Fields(win)) < b.due }
		wins = append(wins, slices.DeleteFunc(bruteWins(b), tooShort)...)
	}
	return wins
}

func joined(solution Solution) (wins []string) {
	for _, moves := range solution.Series {
		wins = append(wins, strings.Join(moves, " "))
	}
	return wins
}

// scatter makes a position with few men, most of them near the defending king, and with castling
// and en passant far more often than play would give.
func scatter(r *rand.Rand, v *Variant, ours, theirs int) *Position {
	for {
		b := v.emptyBoard()
		b.side = Color(r.IntN(2))
		us, them := b.side, b.side.Other()
		put := func(file, rank int, p piece) bool {
			s := at(min(max(file, 0), 7), v.rankFor(us, min(max(rank, 0), 7)))
			free := b.cells[s] == empty
			if free {
				b.put(s, p)
			}
			return free
		}
		file, rank := []int{0, 7, r.IntN(8)}[r.IntN(3)], []int{0, 7, 4, r.IntN(8)}[r.IntN(4)]
		put(file, rank, pieceOf(them, king))
		switch r.IntN(4) {
		case 0:
			b.castling = []Castling{Chess960Castling, FullCastling}[r.IntN(2)]
			put(1+r.IntN(6), 0, pieceOf(us, king)|unmoved)
			put(7*r.IntN(2), 0, pieceOf(us, rook)|unmoved)
		case 1:
			passer := r.IntN(7)
			if put(passer, 4, pieceOf(them, pawn)) && put(passer+1, 4, pieceOf(us, pawn)) {
				b.passers = 1 << passer
			}
		case 2:
			put(file+r.IntN(3)-1, 1, pieceOf(us, pawn))
			put(file+r.IntN(5)-2, 3, pieceOf(them, pawn))
		}
		near := func(p piece, spread int) {
			put(file+r.IntN(2*spread+1)-spread, rank+r.IntN(2*spread+1)-spread, p)
		}
		if b.king[us] == nowhere {
			near(pieceOf(us, king), 3)
		}
		kinds := []kind{queen, rook, bishop, knight, pawn, pawn}
		for range 1 + r.IntN(ours) {
			near(pieceOf(us, kinds[r.IntN(len(kinds))]), 4)
		}
		for range r.IntN(theirs + 1) {
			near(pieceOf(them, kinds[r.IntN(len(kinds))]), 2)
		}
		b.number, b.due = 2, 2
		if b.validate(bothKings) == nil {
			return settle(&b, Outcome{})
		}
	}
}

// vary adds a man or two to a position that was built around a rare rule.
func vary(r *rand.Rand, p *Position) *Position {
	for {
		b := p.scratch()
		for range r.IntN(3) {
			if s := at(r.IntN(8), r.IntN(8)); b.cells[s] == empty {
				b.put(s, pieceOf(Color(r.IntN(2)), queen+kind(r.IntN(5))))
			}
		}
		if b.validate(bothKings) == nil {
			return settle(b, Outcome{})
		}
	}
}

func agreesWithBruteForce(t *testing.T, p *Position, problem Problem) (hasMate bool) {
	t.Helper()
	want := bruteSeries(p, problem.Moves, problem.Classical)
	slices.Sort(want)
	var shortest []string
	for gaps := 0; gaps < problem.Moves && len(shortest) == 0; gaps++ {
		shortest = slices.DeleteFunc(slices.Clone(want), func(win string) bool {
			return strings.Count(win, " ") != gaps
		})
	}
	for _, ask := range []struct {
		all, shortest bool
		among         []string
	}{{false, false, want}, {false, true, shortest}, {true, false, want}, {true, true, shortest}} {
		problem.All, problem.Shortest = ask.all, ask.shortest
		solution, err := Solve(t.Context(), p, problem)
		got := joined(solution)
		slices.Sort(got)
		right := slices.Equal(got, ask.among)
		if !ask.all && len(want) > 0 {
			right = len(got) == 1 && slices.Contains(ask.among, got[0])
		}
		if err != nil || !right || !solution.Complete || (solution.Status == NoMate) != (len(want) == 0) {
			t.Fatalf("%s %s %+v:\n got %s %q, %v\nwant %q",
				p.Variant().key, p.State(), problem, solution.Status, got, err, ask.among)
		}
	}
	return len(want) > 0
}

func TestSolverAgreesWithBruteForce(t *testing.T) {
	sizes := []struct{ moves, ours, theirs, positions int }{{1, 8, 6, 18}, {2, 5, 6, 18}, {3, 2, 5, 9}, {4, 1, 4, 1}}
	for i, game := range []struct {
		variant   string
		classical bool
	}{{"progressive", false}, {"progressive", true}, {"progressive-italian", false}, {"mutation-progressive", false}} {
		t.Run(fmt.Sprint(game), func(t *testing.T) {
			r := rand.New(rand.NewPCG(*solverSeed, uint64(i)))
			answers := map[bool]int{}
			for _, size := range sizes {
				for i := range size.positions * *solverRounds {
					problem := Problem{Moves: size.moves, Classical: game.classical, Workers: 1 + r.IntN(3)}
					p := scatter(r, must(Lookup(game.variant)), size.ours, size.theirs)
					// Mates are rare, so every third position is drawn until it seems to have one.
					noMate := func() bool { return must(Solve(t.Context(), p, problem)).Status != Mate }
					for tries := 0; i%3 == 0 && tries < 50 && noMate(); tries++ {
						p = scatter(r, p.Variant(), size.ours, size.theirs)
					}
					answers[agreesWithBruteForce(t, p, problem)]++
				}
			}
			for range *solverRounds {
				for _, special := range specialMates {
					if special.variant == "progressive" {
						p := vary(r, startOf(game.variant, special.fen))
						answers[agreesWithBruteForce(t, p, Problem{Moves: 2 + r.IntN(2), Classical: game.classical})]++
					}
				}
			}
			if answers[true] < 10 || answers[false] < 10 {
				t.Errorf("the sample is lopsided: %d with a mate, %d with none", answers[true], answers[false])
			}
		})
	}
}

func TestSolverAgreesWithBruteForceWhenTheMoverHasNoKing(t *testing.T) {
	r := rand.New(rand.NewPCG(*solverSeed, 9))
	answers := map[bool]int{}
	for i := range 150 * *solverRounds {
		v := must(Lookup([]string{"progressive", "progressive-italian", "mutation-progressive"}[i%3]))
		fields := strings.Fields(scatter(r, v, 5, 5).FEN())
		fields[0], fields[2] = strings.Replace(fields[0], map[string]string{"w": "K", "b": "k"}[fields[1]], "1", 1), "-"
		fields[0] = regexp.MustCompile(`\d+`).ReplaceAllStringFunc(fields[0], func(digits string) string {
			empty := 0
			for _, digit := range digits {
				empty += int(digit - '0')
			}
			return fmt.Sprint(empty)
		})
		// Taking the king away may uncover a check.
		if p, err := v.ParseProblem(strings.Join(fields, " ")); err == nil {
			answers[agreesWithBruteForce(t, p, Problem{Moves: 2, Classical: i%6 == 0})]++
		}
	}
	if answers[true] < 10 || answers[false] < 10 {
		t.Errorf("the sample is lopsided: %d with a mate, %d with none", answers[true], answers[false])
	}
}

func TestSolverAgreesWithBruteForceOnEveryVariantsTurn(t *testing.T) {
	for _, v := range Variants() {
		r := rand.New(rand.NewPCG(*solverSeed, 0))
		p := startOf(v.key, "")
		for turn := 0; turn < 40 && p.MovesDue() <= 3 && !p.Outcome().Over(); turn++ {
			next := p.RandomTurn(r).After
			if turn%8 == 0 || next.Outcome().Over() {
				got, want := joined(must(Solve(t.Context(), p, Problem{All: true}))), bruteWins(p.scratch())
				slices.Sort(got)
				slices.Sort(want)
				if !slices.Equal(got, want) {
					t.Errorf("%s %s: got %q, want %q", v.key, p.FEN(), got, want)
				}
			}
			p = next
		}
	}
}

func TestSeriesUnderConditionsAgreeWithBruteForce(t *testing.T) {
	r, mates := rand.New(rand.NewPCG(*solverSeed, 22)), 0
	for i := range 60 * *solverRounds {
		parent := must(Lookup([]string{"progressive", "progressive-italian", "chess"}[i%3]))
		fen, condition := scatter(r, parent, 3, 3).FEN(), string(pick(allConditions(), uint8(i)).key)
		p, err := must(parent.Under([]string{condition})).ParseFEN(fen)
		if err != nil || p.Outcome().Over() {
			continue
		}
		inSeries := must(must(must(Lookup(parent.series.referee)).Under([]string{condition})).ParseFEN(fen))
		got, want := joined(must(Solve(t.Context(), p, Problem{Moves: 3, All: true}))), bruteSeries(inSeries, 3, false)
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s %s %s: got %q, want %q", parent.key, condition, fen, got, want)
		}
		mates += min(len(want), 1)
	}
	if mates < 5 {
		t.Errorf("only %d positions had a mate", mates)
	}
}
