package rules

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestVariantRulesDecideTheseGames(t *testing.T) {
	tests := []struct {
		name, variant, start, score string
		result                      Result
		reason, board               string
	}{
		{"only early checks left", "progressive-italian", "7k/8/8/6P1/8/8/5q2/7K w - - 0 3", "3. g6",
			Draw, "stalemate", ""},
		{"no second move", "marseillais", "7k/8/8/p7/8/P7/5q2/7K w - - 0 2", "2. a4", Draw, "stalemate", ""},
		{"castling through attack", "double-move", "5rk1/8/8/8/8/8/8/4K2R w K - 0 2", "2. O-O/Rxf8",
			Unfinished, "", "5Rk1/8/8/8/8/8/8/6K1"},
		{"last pawn promoted", "extinction", "rnbqk3/p6P/8/8/8/8/8/RNBQK3", "1. h8=Q", BlackWins, "extinction", ""},
		{"no men", "losing", "8/8/8/8/8/8/r7/R7 b", "1... Rxa1", WhiteWins, "no-men", ""},
		{"a blocker vanishes", "alice", "", "1. e4 d5 2. Be2 dxe4 3. Bb5", WhiteWins, "mate", ""},
		{"block from the other board", "alice", "4r2k/8/8/8/8/8/8/4K3|8/8/8/8/R7/8/8/8", "1. Re4",
			Unfinished, "", "4r2k/8/8/8/4R3/8/8/4K3|8/8/8/8/8/8/8/8"},
		{"both men pass", "alice", "4k3/8/8/8/8/8/8/4K2R w K", "1. O-O",
			Unfinished, "", "4k3/8/8/8/8/8/8/8|8/8/8/8/8/8/8/5RK1"},
		{"owner chooses", "avalanche", "6k1/8/8/8/8/8/P3p3/7K", "1. Kh2/e1 e1=N, Kf7/a3",
			Unfinished, "", "8/5k2/8/8/8/P7/7K/4n3"},
		{"queen if unsaid", "avalanche", "6k1/8/8/8/8/8/P3p3/7K", "1. Kh2/e1 Kf7/a3",
			Unfinished, "", "8/5k2/8/8/8/P7/7K/4q3"},
		{"promotion checks", "avalanche", "6k1/8/8/8/8/8/P3p3/7K", "1. Kg2/e1 e1=N", BlackWins, "self-check", ""},
		{"mate whatever the promotion", "avalanche", "7k/R7/8/8/8/8/p6K/1R6", "1. Rb8/a1", WhiteWins, "mate", ""},
		{"a promoted piece can answer the check", "avalanche", "7k/R7/8/8/8/8/6pK/1R6", "1. Rb8/g1 g1=R, Rg8",
			Unfinished, "", ""},
		{"pawn takes on the last rank", "mutation", "r3k3/1P6/8/8/8/8/8/4K3", "1. bxa8",
			Unfinished, "", "R3k3/8/8/8/8/8/8/4K3"},
		{"the king never changes", "mutation", "4k3/8/8/8/8/8/4q3/4K3", "1. Kxe2",
			Unfinished, "", "4k3/8/8/8/8/8/4K3/8"},
		{"mutated man moves on", "mutation-progressive", "", "1. e4 2. Nf6, Nxe4=P 3. d4, d5, d6 4. e3, exd6, a6, a5",
			Unfinished, "", ""},
		{"promotion to fers", "modern-courier", "6k5/P11/12/12/12/12/12/6K5", "1. a8=F",
			Unfinished, "", "F5k5/12/12/12/12/12/12/6K5"},
		{"even gap", "chess", "RNBQKBNR/RNBQKBNR", "1. Nf3 a6 2. e3 a5 3. Be2 a4 4. O-O",
			Unfinished, "", "rnbqkbnr/1ppppppp/8/8/p7/4PN2/PPPPBPPP/RNBQ1RK1"},
		{"no gap, and both rooks on one side", "chess", "KRRQBBNN/NNBBQRRK", "1. O-O O-O-O",
			Unfinished, "", "nnbbqrkr/pppppppp/8/8/8/8/PPPPPPPP/RKRQBBNN"},
		{"odd gap", "chess", "KNRQBBNR/RNBQKBNR", "1. Nc3 a6 2. O-O",
			Unfinished, "", "rnbqkbnr/1ppppppp/p7/8/8/2N5/PPPPPPPP/RK1QBBNR"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			p := after(t, tt.variant, tt.start, tt.score)
			if got := p.Outcome(); got.Result != tt.result || got.Reason != tt.reason ||
				p.Placement() != cmp.Or(tt.board, p.Placement()) {
				t.Errorf("got %+v and %s, want %s %s and %s", got, p.Placement(), tt.result, tt.reason, tt.board)
			}
		})
	}
}

func TestLookupForgivesSpellingAndSuggests(t *testing.T) {
	for _, v := range Variants() {
		for _, name := range []string{v.Key(), v.Name(), v.PGNName(), strings.ToUpper(v.Key())} {
			if got, err := Lookup(name); got != v {
				t.Errorf("Lookup(%q) did not find %s: %v", name, v.Key(), err)
			}
		}
	}
	if _, err := Lookup("progessiv"); err == nil || !strings.Contains(err.Error(), `did you mean "progressive"`) {
		t.Errorf("a misspelt variant gives %v", err)
	}
}

func TestDiagramTellsARendererEverything(t *testing.T) {
	d := after(t, "xiangqi", "", "").Diagram()
	got, want := d.At(Square{File: 1, Rank: 7}), (Cell{Letter: 'C', Name: "cannon", Color: Black})
	if got != want || d.Style != Lined || d.Files != 9 || d.Ranks != 10 {
		t.Errorf("xiangqi: b8 holds %+v in %+v", got, d)
	}
	got = after(t, "chivalrous-attrition", "", "1. Na1 Nh7 2. Nb3").Diagram().At(Square{})
	if !got.Closed || !got.Empty() {
		t.Errorf("attrition: a1 is %+v, want closed", got)
	}
	move := must(startOf("alice", "").Play("Nf3", "")).Moves[0]
	marks := []Square{{0, 6, 0}, {1, 5, 2}}
	if !slices.Equal(move.Squares, marks) || move.Board.At(marks[1]).Letter != 'N' {
		t.Errorf("alice: Nf3 marks %v, want %v", move.Squares, marks)
	}
}

func TestClaimsAreChecked(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	tests := []struct{ name, variant, start, score, reason, refusal string }{
		{"third time", "chess", "", shuffle + shuffle, "repetition", ""},
		{"second time", "chess", "", shuffle, "", "stood twice"},
		{"lost castling differs", "chess", castlingFEN, "Kd1 Kd8 Ke1 Ke8 Kd1 Kd8 Ke1 Ke8", "", "stood twice"},
		{"idle en passant does not differ", "extinction", "", "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", "repetition", ""},
		{"fifty moves", "chess", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2", "fifty-moves", ""},
		{"a pawn move resets", "chess", "4k3/8/8/8/8/8/P7/4K3 w - - 99 80", "a3", "", "the count is 0"},
		{"ten turns", "progressive", "4k3/8/8/8/8/8/8/4K3 w - - 9 3", "Kd1 Kc1 Kb1", "ten-turns", ""},
		{"nine turns", "progressive", "4k3/8/8/8/8/8/8/4K3 w - - 8 3", "Kd1 Kc1 Kb1", "", "the count is 9"},
		{"perpetual check", "xiangqi", "3k5/9/9/9/9/9/9/9/9/R4K3",
			"Rd1 Ke10 Re1 Kd10 Rd1 Ke10 Re1 Kd10 Rd1", "", "director"},
		{"finished", "chess", "", "f3 e5 g4 Qh4", "", "over"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			history := []*Position{startOf(tt.variant, tt.start)}
			verdict := Check(history[0], tt.score, "")
			if !verdict.Legal {
				t.Fatal(verdict.Refusal)
			}
			for _, turn := range verdict.Turns {
				history = append(history, turn.After)
			}
			got, err := Claim(history)
			checkTranslatable(t, got)
			var refusal *Refusal
			if tt.reason != "" && (got.Result != Draw || got.Reason != tt.reason) ||
				tt.reason == "" && (!errors.As(err, &refusal) || !strings.Contains(refusal.Reason, tt.refusal)) {
				t.Errorf("Claim = %+v, %v; want %s%s", got, err, tt.reason, tt.refusal)
			}
		})
	}
}
