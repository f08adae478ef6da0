package rules

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// bruteWorks reports whether a first move solves, from the rules' own words and with no short cut.
func bruteWorks(g genre, before *board, first move, moves int) bool {
	then := func(b *board, m move) *board {
		after := *b
		after.play(m)
		return &after
	}
	mated := func(b *board) bool { return b.inCheck(b.side) && len(b.listMoves()) == 0 }
	goesOn := func(b *board) bool {
		return moves > 1 && slices.ContainsFunc(b.listMoves(),
			func(m move) bool { return bruteWorks(g, b, m, moves-1) })
	}
	b := then(before, first)
	someReply := func(test func(*board) bool) bool {
		return slices.ContainsFunc(b.listMoves(), func(m move) bool { return test(then(b, m)) })
	}
	again := *b
	again.passTurn()
	switch g {
	case directMate:
		return mated(b) || len(b.listMoves()) > 0 && !someReply(func(b *board) bool { return !goesOn(b) })
	case selfmate:
		return len(b.listMoves()) > 0 && !someReply(func(b *board) bool { return !mated(b) && !goesOn(b) })
	case helpmate:
		return someReply(func(b *board) bool { return mated(b) || goesOn(b) })
	case seriesMate:
		return mated(b) || !b.inCheck(b.side) && goesOn(&again)
	}
	return someReply(mated) || !b.inCheck(b.side) && goesOn(&again)
}

// randomComposition crowds a few men round a king near the edge, where mates are common.
func randomComposition(r *rand.Rand, s stipulation) *Composition {
	for {
		p := scatter(r, must(Lookup("chess")), 4, 3)
		fields := strings.Fields(p.FEN())
		fields[0] = strings.Map(func(letter rune) rune {
			if i := strings.IndexRune("BNbn", letter); i >= 0 && r.IntN(3) == 0 {
				return rune("GZgz"[i])
			}
			return letter
		}, fields[0])
		if s.genre.firstIsMated() {
			fields[1], fields[3] = p.ToMove().Other().adjective()[:1], "-"
		}
		var conditions []string
		for range r.IntN(3) {
			conditions = append(conditions, string(pick(allConditions(), uint8(r.Uint32())).key))
		}
		if s.genre == selfmate && r.IntN(2) == 0 {
			conditions = append(conditions, string(maximummer))
		}
		if c, err := Compose(strings.Join(fields, " "), s.notation(), conditions); err == nil {
			return c
		}
	}
}

func TestProblemsHaveTheKeysOfBruteForce(t *testing.T) {
	for s, positions := range map[stipulation]int{
		{directMate, 2}: 60, {selfmate, 2}: 100, {helpmate, 2}: 15, {seriesMate, 3}: 40, {seriesHelpmate, 3}: 15,
	} {
		r, solvable := rand.New(rand.NewPCG(*solverSeed, uint64(len(s.genre)))), 0
		for range positions * *solverRounds {
			c := randomComposition(r, s)
			b := c.start.scratch()
			b.v = slowly(b.v)
			if s.genre.firstIsMated() { // these are too deep for the slow test for check
				b.v = c.start.Variant()
			}
			var want []string
			for _, m := range b.listMoves() {
				if bruteWorks(s.genre, b, m, s.moves) {
					want = append(want, b.coordinates(m))
				}
			}
			slices.Sort(want)
			got, err := c.Solve(t.Context(), Problem{All: true})
			if err != nil || !got.Complete || !slices.Equal(got.Keys, want) || (got.Status == Mate) != (want != nil) {
				t.Fatalf("%s %s %v: got %v, %v; want %v", c.start.FEN(), s.notation(), b.v.conditions, got.Keys, err,
					want)
			}
			for _, line := range got.Series[:min(len(got.Series), 5)] {
				read, err := c.Read(strings.Join(line, " "), "")
				if err != nil || !slices.Contains(want, read.Key) || !c.KeyIsEnough() && !read.Reaches {
					t.Fatalf("%s %s %v: %v is read as %+v, %v", c.start.FEN(), s.notation(), b.v.conditions, line, read,
						err)
				}
			}
			solvable += min(len(want), 1)
		}
		if solvable < 2 {
			t.Errorf("only %d of the problems in %s had a solution", solvable, s.notation())
		}
	}
}

const twoRooks = "7k/8/8/8/8/8/R7/KR6"

func TestASolutionIsPrintedAsInAMagazine(t *testing.T) {
	for _, tt := range []struct{ fen, stipulation, conditions, want string }{
		{"7k/5K2/8/8/8/6p1/8/6R1", "#2", "circe", "1.Rh1#|1.Rxg3[+bPg7]! threatens 2.Rh3#"},
		{"kbK5/pp6/1P6/8/8/8/8/R7", "#2", "", "1.Ra6! waits|  1...bxa6 2.b7#|  1...Bc7/Bd6/Be5/Bf4/Bg3/Bh2 2.Rxa7#"},
		{"8/8/8/8/8/8/5Q2/2k1K2R w KQkq e6 bm O-O;", "#1", "", "1.O-O#"},
		{"k7/8/1K6/8/8/8/8/7R", "h#1", "", "1.Kb8 Rh8#"},
		{"7k/5K1p/8/8/8/8/8/2B5", "ser-#2", "",
			"1.Bb2#|1.Bd2 2.Bc3#|1.Be3 2.Bd4#|1.Bf4 2.Be5#|1.Bg5 2.Bf6#|1.Bh6 2.Bg7#|1.Ba3 2.Bb2#|1.Kf8 2.Bb2#"},
	} {
		c := must(Compose(tt.fen, tt.stipulation, strings.Fields(tt.conditions)))
		if got := strings.Join(must(c.Solve(t.Context(), Problem{All: true})).Printed, "|"); got != tt.want {
			t.Errorf("%s %s: got %q, want %q", tt.fen, tt.stipulation, got, tt.want)
		}
	}
}

func TestAProblemIsNeverCalledUnsolvableAfterALimit(t *testing.T) {
	c := must(Compose(twoRooks, "#3", nil))
	whole := must(c.Solve(t.Context(), Problem{All: true}))
	for nodes := uint64(1); nodes < whole.Nodes; nodes += nodes/3 + 1 {
		got := must(c.Solve(t.Context(), Problem{All: true, MaxNodes: nodes}))
		if got.Status == NoMate || got.Complete && !slices.Equal(got.Keys, whole.Keys) ||
			slices.ContainsFunc(got.Keys, func(key string) bool { return !slices.Contains(whole.Keys, key) }) {
			t.Fatalf("after %d positions: %+v", nodes, got)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if got := must(must(Compose(twoRooks, "h#1000", nil)).Solve(ended, Problem{})); got.Status != Unknown {
		t.Errorf("an interrupted search gave %+v", got)
	}
	if whole.Shortest != 2 || whole.Count != len(whole.Keys) {
		t.Errorf("got %+v", whole)
	}
}

func TestAnswersAreReadAsSolversWriteThem(t *testing.T) {
	const morphy, corner = "kbK5/pp6/1P6/8/8/8/8/R7", "k7/8/1K6/8/8/8/8/6NR"
	for _, tt := range []struct{ fen, stipulation, text, want string }{
		{morphy, "#2", "1.Ra6! bxa6 2.b7#; 1...Bc7 2.Rxa7#", "a1a6 false"},
		{morphy, "#2", "Ta1-a6", "a1a6 false"},
		{morphy, "#2", "1.Rxa7+? Bxa7! 1. Ra6!", "a1a6 false"},
		{morphy, "#2", "key 1.Ra6", "a1a6 false"},
		{morphy, "#2", "1.Ra6 or 1.Ra5", "ambiguous"},
		{morphy, "#2", "Ra6 or Ra5", "ambiguous"},
		{morphy, "#2", "Rb2", "illegal"},
		{morphy, "#2", "1.R-R6!", "a1a6 false"},
		{"7k/8/5K2/8/8/8/8/R7", "#2", "K-B7", "f6f7 false"},
		{"6rk/6pp/8/6N1/8/8/8/K7", "#1", "Kt-B7", "g5f7 true"},
		{"8/8/8/8/8/8/8/k1K1R3", "h#2", "Ra2 Te3 Ra1 Ta3", "a1a2 true"},
		{"8/8/8/8/8/8/8/k1K1R3", "h#2", "1.Ka2 Re3 2.Ka1 (2.Kb1?) Ra3#", "a1a2 true"},
		{morphy, "#2", "no idea", "unreadable"},
		{corner, "h#2", "1.Kb8 Sf3 2.Ka8 Rh8# and 1.Kb8 Rh8#", "a8b8 true"},
		{corner, "h#2", "1.Kb8 Sf3 2.Ka8 Rh7", "a8b8 false"},
		{corner, "h#1", "1.Kb8 Sf3 2.Ka8 Rh8#", "a8b8 false"},
		{corner, "ser-h#3", "1.Kb8 2.Ka8 Rh8#", "a8b8 true"},
		{corner, "ser-h#3", "Kb8, Kc8, Kb8, Rh8", "a8b8 true"},
		{corner, "ser-h#3", "1.Kb8 3.Kb8 Rh8#", "unreadable"},
		{corner, "ser-#3", "1.Sf3 2.Rh1 - h8#", "g1f3 true"},
		{corner, "ser-#3", "1.Rh7 2.Ra7+ 3.Rh7", "illegal"},
	} {
		read, err := must(Compose(tt.fen, tt.stipulation, nil)).Read(tt.text, "")
		got := fmt.Sprint(read.Key, " ", read.Reaches)
		if refusal, refused := errors.AsType[*Refusal](err); refused {
			got = string(refusal.Kind)
		}
		if got != tt.want {
			t.Errorf("%s %q: got %s (%v), want %s", tt.stipulation, tt.text, got, err, tt.want)
		}
	}
}

func TestWhatTheSolverLacksIsToldFromWhatIsWrong(t *testing.T) {
	for _, tt := range []struct {
		fen, stipulation, condition string
		lacks                       bool
	}{
		{twoRooks, "h=2", "circe", true}, {twoRooks, "h#2.5", "circe", true}, {twoRooks, "#2", "anticirce", true},
		{"7k/8/8/8/8/8/L7/K7", "#2", "circe", true}, {twoRooks, "#0", "circe", false},
		{"8/8/8/8/8/8/R7/K7", "#2", "circe", false}, {"7k/8/8/8/8/8/R7/8", "s#2", "circe", false},
	} {
		if _, err := Compose(tt.fen, tt.stipulation, []string{tt.condition}); err == nil ||
			errors.Is(err, ErrUnknownTask) != tt.lacks {
			t.Errorf("%+v: %v", tt, err)
		}
	}
}

// FuzzCompose holds that a problem is refused or can be searched, and that any answer to it is read or refused.
func FuzzCompose(f *testing.F) {
	f.Add(twoRooks+" w", "#2", "circe", "1.Rg1? Kh7! 1.Ra7!")
	f.Add("4k2r/8/8/3pP3/8/1g6/Z7/R3K3 w Qk d6", "Ser-H‡3", "madrasi andernach", "1.exd6(=b) 2.O-O-O Rh1#")
	f.Fuzz(func(t *testing.T, fen, stipulation, conditions, answer string) {
		c, err := Compose(fen, stipulation, strings.Fields(conditions))
		if err != nil {
			return
		}
		if _, err := c.Solve(t.Context(), Problem{All: true, MaxNodes: 2000}); err != nil || len(c.TaskText()) == 0 {
			t.Fatal(err)
		}
		if _, err := c.Read(answer, ""); err != nil && err.Error() == "" {
			t.Fatalf("%q is refused without a reason", answer)
		}
	})
}

func TestStipulationsAreReadAsMagazinesPrintThem(t *testing.T) {
	for text, want := range map[string]string{
		"2#": "#2", "Mate in 3": "#3", "H‡2": "h#2", "S# 4": "s#4", "sh#5": "ser-h#5", "Ser.H#5": "ser-h#5",
		"Series-helpmate in 5": "ser-h#5", "ser–#6": "ser-#6",
	} {
		if s, err := readStipulation(text); err != nil || s.notation() != want {
			t.Errorf("%q is read as %s, %v", text, s.notation(), err)
		}
	}
}
