package rules

import (
	"slices"
	"strings"
	"testing"
)

func TestStartFamiliesAreCompleteAndDistinct(t *testing.T) {
	v := must(Lookup("progressive"))
	for name, count := range map[string]int{"orthodox": 1, "fischer": 960, "kings-and-rooks": 18, "shuffle": 2880} {
		start, seen := must(v.Start(name)), map[string]bool{}
		for i := range start.Count() {
			setup := start.Nth(i)
			p := must(v.Position(setup))
			seen[p.Placement()] = true
			rights := strings.Fields(p.FEN())[2]
			if !oppositeBishops(setup.Rank) || (rights == "KQkq") == (name == "shuffle") ||
				!strings.HasPrefix(p.Placement(), strings.ToLower(setup.Rank)) {
				t.Fatalf("%s %d is %s", name, i, p.FEN())
			}
		}
		if len(seen) != count || start.Count() != count || start.Drawn() != (count > 1) || !start.Mirrored() {
			t.Errorf("%s has %d distinct positions of %d, want %d", name, len(seen), start.Count(), count)
		}
	}
	if ranks := everyRank(); len(slices.Compact(slices.Clone(ranks))) != 5040 || !slices.IsSorted(ranks) {
		t.Error("the 5040 ranks of the full start are not distinct and in order")
	}
}

// Published draws are recomputed from these numbers, so they may never change.
func TestStartsKeepTheirNumbersAndCastling(t *testing.T) {
	v := must(Lookup("chess"))
	for _, tt := range []struct {
		start string
		i     int
		want  Setup
	}{
		{"", 0, Setup{Rank: "RNBQKBNR", Castling: OrthodoxCastling}},
		{"fischer", 0, Setup{Rank: "BBQNNRKR", Castling: Chess960Castling}},
		{"Fischer", 518, Setup{Rank: "RNBQKBNR", Castling: Chess960Castling}},
		{"959", 0, Setup{Rank: "RKRNNQBB", Castling: Chess960Castling}},
		{"kings-and-rooks", 0, Setup{Rank: "RBBNKNQR", Castling: OrthodoxCastling}},
		{"shuffle", 0, Setup{Rank: "BBKNNQRR", Castling: NoCastling}},
		{"full", 5040 + 5039, Setup{Rank: "BBKNNRQR/RRQNNKBB", Castling: FullCastling}},
		{"nrnkbrqb", 0, Setup{Rank: "NRNKBRQB", Castling: Chess960Castling}},
		{"KRRQBBNN", 0, Setup{Rank: "KRRQBBNN", Castling: NoCastling}},
		{"NRNKBRQB/QBBNNRKR", 0, Setup{Rank: "NRNKBRQB/QBBNNRKR", Castling: FullCastling}},
	} {
		if got := must(v.Start(tt.start)).Nth(tt.i); got != tt.want {
			t.Errorf("%q number %d is %+v, want %+v", tt.start, tt.i, got, tt.want)
		}
	}
}

func TestBadStartsAndFENsAreRefusedWithTheCause(t *testing.T) {
	const kings = "4k3/8/8/8/8/8/8/4K3"
	for _, tt := range []struct{ variant, start, mentions string }{
		{"chess", "fisher", `did you mean "fischer"`},
		{"chess", "960", "0 to 959"},
		{"chess", "RNBQKBNN", "two R"},
		{"chess", "RNBQKBNR/", "not a back rank"},
		{"xiangqi", "fischer", "cannot use"},
		{"chancellor", "RNBQKBNR", "cannot use"},
		{"chivalrous-attrition", "shuffle", "cannot use"},
		{"chess", "4k3/8/8/8/8/8/4K3", "7 ranks"},
		{"chess", "4k4/8/8/8/8/8/8/4K3", "rank 8 has 9 squares"},
		{"chess", "4k3/99999999999999999999/8/8/8/8/8/4K3", "too many squares"},
		{"chess", "4k3/8/8/8/8/8/8/4KC2", "C on f1"},
		{"chess", "8/8/8/8/8/8/8/4K3", "Black has 0 kings"},
		{"chess", "P3k3/8/8/8/8/8/8/4K3", "pawn on a8"},
		{"chess", "4k3/8/8/8/8/8/8/K3R3", "Black is in check, but White is to move"},
		{"chess", kings + " x", "side to move"},
		{"chess", kings + " w K", "has no rook"},
		{"chess", kings + " w - e6", "passed e6"},
		{"chess", kings + " w - - -1 1", "field 5"},
		{"chess", kings + "|" + kings, "two boards"},
		{"alice", kings + "|" + kings, "both boards"},
		{"progressive", kings + " w - - 0 99999", "more than 1000 moves"},
		{"double-move", "4k3/8/8/8/8/8/8/3KK3", "more than one king"},
		{"xiangqi", "k8/9/9/9/9/9/9/9/9/4K4", "palace"},
	} {
		_, err := must(Lookup(tt.variant)).Start(tt.start)
		if err == nil || !strings.Contains(err.Error(), tt.mentions) {
			t.Errorf("%s: Start(%q) = %v, want it to mention %q", tt.variant, tt.start, err, tt.mentions)
		}
	}
}

// Stored games hold these texts, so every later version must read them.
func TestStateKeepsItsForm(t *testing.T) {
	for _, tt := range []struct{ variant, start, score, want string }{
		{"progressive", "", "1. e4 2. a6, a5 3. e5, a3, h3 4. d5, f5, h6, b6",
			"rnbqkbnr/2p1p1p1/1p5p/p2pPp2/8/P6P/1PPP1PP1/RNBQKBNR w KQkq d6f6 0 5;orthodox"},
		{"chess", "KRRQBBNN/NNBBQRRK", "", "nnbbqrrk/pppppppp/8/8/8/8/PPPPPPPP/KRRQBBNN w KBgq - 0 1;full"},
		{"extinction", "rnbqk3/p7/8/8/8/8/P7/RKBNK1QR w BA", "", "rnbqk3/p7/8/8/8/8/P7/RKBNK1QR w QB - 0 1;chess960"},
		{"modern-courier", "", "1. Fe3 g6 2. Ff4 Kg7 3. a3 Kg8",
			"rncbfqkfbcnr/pppppp1ppppp/6p5/12/5F6/P11/1PPPPPPPPPPP/RNCB1QKFBCNR w g - 1 4;none"},
		{"chivalrous-attrition", "", "1. Na1 Nd4 2. Nb3 Nxb3",
			"8/8/8/8/3*4/1n6/8/*7 w - - 0 3;none;0-1;capture;White's knight is taken"},
	} {
		p := after(t, tt.variant, tt.start, tt.score)
		if p.State() != tt.want || must(p.Variant().Restore(tt.want)).State() != tt.want {
			t.Errorf("%s: state is %q, want %q", tt.variant, p.State(), tt.want)
		}
	}
}
