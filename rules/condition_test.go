package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// under defines a variant by its parent and conditions: "progressive circe grid".
func under(words string) (*Variant, error) {
	fields := strings.Fields(words)
	return Define(Definition{Key: "test", From: fields[0], Conditions: fields[1:]})
}

func TestConditionsChangeThePlayAsTheirRulesSay(t *testing.T) {
	for _, tt := range []struct {
		name, variant, fen, score string
		// want is the first fields of the last FEN, or words of the refusal.
		want string
	}{
		{"homes by colour", "chess circe", "8/7k/8/1nn5/8/8/8/1RR3K1", "1. Rxb5 Kh8 2. Rcxc5",
			"1n4nk/8/8/1RR5/8/8/8/6K1"},
		{"home occupied by the capturer", "chess circe", "3q2k1/8/8/8/8/8/8/3R2K1", "1. Rxd8+",
			"3R2k1/8/8/8/8/8/8/6K1"},
		{"home just left", "chess circe", "7k/3R4/8/8/3p4/8/8/K7", "1. Rxd4 d5", "7k/8/8/3p4/3R4/8/8/K7"},
		{"self-check by rebirth", "chess circe", "7k/8/8/8/8/8/1q6/1R1K4", "1. Rxb2",
			"leave the black queen on d8 checking"},
		{"reborn rook castles", "chess circe", "4k3/8/8/8/8/1r6/R7/4K3 b", "1... Rb1+ 2. Ke2",
			"4k3/8/8/8/8/8/R3K3/1r6"},
		{"with an unmoved king", "chess circe", "4k3/8/8/8/8/8/Rr6/4K3 b", "1... Rxa2 2. O-O", "4k3/8/8/8/8/8/r7/5RK1"},
		{"not with a king that came back", "chess circe", "4k3/8/8/8/1r6/8/R7/4K3",
			"1. Kf1 Rb3 2. Ke1 Rb2 3. Ra3 Ra2 4. Rb3 Ra3 5. Kd1 Rxb3 6. Ke1 Ra3 7. O-O", "no longer castle"},
		{"rebirth en passant", "chess circe", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "1. exd6", "4k3/3p4/3P4/8/8/8/8/4K3"},
		{"fairy man on its promotion rank", "chancellor circe", "4k4/9/9/9/2c6/9/4K4/9/2R6", "1. Rxc5",
			"2R6/9/4K4/9/2c6"},
		{"no king is reborn", "double-move circe", "8/8/8/k7/8/8/8/R3K3", "1. Rxa5", "8/8/8/R7/8/8/8/4K3"},
		{"reborn in a series", "progressive-circe", "", "1. e4 2. d5, dxe4 3. e3, Bb5+",
			"rnbqkbnr/ppp1pppp/8/1B6/4p3/4P3/PPPP1PPP/RNBQK1NR"},

		{"capturer changes sides", "chess andernach", "4k3/8/8/3p4/4P3/8/8/4K3", "1. exd5", "4k3/8/8/3p4/8/8/8/4K3"},
		{"but no king", "chess andernach", "4k3/8/8/8/8/8/4p3/4K3", "1. Kxe2", "4k3/8/8/8/8/8/4K3/8"},
		{"self-check by change", "chess andernach", "7k/8/8/4p3/8/8/4R3/4K3", "1. Rxe5", "black rook on e5 checking"},
		{"promotes, changes and castles", "chess andernach", "4k2n/6P1/8/8/8/8/8/K7", "1. gxh8=R O-O",
			"5rk1/8/8/8/8/8/8/K7"},
		{"mutates and changes", "chess andernach mutation", "7k/8/8/3n4/4P3/8/8/K7", "1. exd5", "7k/8/8/3n4/8/8/8/K7"},

		{"paralysed", "chess madrasi", "r3k3/8/8/8/8/8/8/R3K3", "1. Rxa8", "paralysed by the black rook on a8"},
		{"gives no check", "chess madrasi", "7k/8/8/r7/8/8/1R6/K7", "1. Kb1 Ra2 2. Rb8", "paralysed"},
		{"check parried by paralysis", "chess madrasi", "r6k/8/8/8/8/8/K7/1R6", "1. Rb8 Kg7", "rR6/6k1/8/8/8/8/K7/8"},
		{"paralysed rook castles", "chess madrasi", "4k2r/8/8/8/8/8/8/4K2R w K", "1. O-O", "4k2r/8/8/8/8/8/8/5RK1"},
		{"open to en passant", "progressive madrasi", "7k/8/8/8/3p4/8/4P3/K7 w - - 0 3", "3. e4, e5",
			"paralysed by the black pawn"},
		{"for one move", "progressive madrasi", "7k/8/8/8/3p4/8/4P3/K7 w - - 0 3", "3. e4, Kb1, e5",
			"7k/8/8/4P3/3p4/8/8/1K6"},
		{"and not again when the series ends", "progressive madrasi", "2R5/8/R7/3k4/3p1P2/2P2P2/4P3/K7 w - - 0 3",
			"3. e4, Kb1 4. Kd4", "is mated"},
		{"not within a cell", "chess madrasi grid", "7k/8/8/8/8/8/r7/R6K", "1. Rc1", "7k/8/8/8/8/8/r7/2R4K"},
		{"nor across boards", "alice madrasi", "7k/8/8/8/8/8/8/R6K|r7/8/8/8/8/8/8/8", "1. Rb1",
			"7k/8/8/8/8/8/8/7K|r7/8/8/8/8/8/8/1R6"},

		{"must leave its cell", "chess grid", "", "1. e3 a6 2. e4", "e3 and e4 are in one"},
		{"kings touch", "chess grid", "8/8/8/8/8/2K5/8/k7", "1. Kb2", "8/8/8/8/8/8/1K6/k7"},
		{"only captures that leave it are compulsory", "losing grid", "8/8/8/8/8/8/r7/R7", "1. Rc1",
			"8/8/8/8/8/8/r7/2R5"},

		{"nobody captures", "chess no-capture", "", "1. e4 d5 2. exd5", "nobody may capture"},
		{"the king cannot take its mater", "chess no-capture", "7k/8/8/8/8/8/8/K5Q1", "1. Qg7# Kxg7", "Black is mated"},

		{"longest move", "chess maximummer", "", "1. e4 e5", "which is Nc6, Na6, Nh6 or Nf6"},
		{"long castling is longest", "chess maximummer", "r3k3/p7/8/8/8/8/8/4K3 b q", "1... Rd8", "which is O-O-O"},
		{"each move of a series", "progressive maximummer", "", "1. e4 2. Nf6, d5", "longest legal move"},
		{"longest among the captures", "losing maximummer", "r7/P7/8/8/8/8/8/7K b", "1... Rxa7", "8/r7/8/8/8/8/8/7K"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			v := must(under(tt.variant))
			verdict := Check(must(v.Position(must(v.Start(tt.fen)).Nth(0))), tt.score, "")
			got := verdict.Final.Placement()
			if !verdict.Legal {
				got = verdict.Refusal.Reason
			}
			if !strings.Contains(got, tt.want) {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestANoteOfRebirthIsReadIfItIsTrue(t *testing.T) {
	p := must(must(under("chess circe andernach")).ParseFEN("7k/8/8/3n4/4P3/8/8/K7"))
	for text, want := range map[string]bool{
		"exd5(Ng8)": true, "exd5 [+bNg8]": true, "exd5(=b)(g8)": true, "exd5 (Nb8)": false, "e5 (e6)": false,
		"e5(=b)": false,
	} {
		if _, err := p.Play(text, ""); (err == nil) != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSenselessCombinationsAreRefusedWithTheReason(t *testing.T) {
	for words, want := range map[string]string{
		"chess circe no-capture": "nothing is ever taken", "mutation no-capture": "nothing is ever taken",
		"extinction no-capture": "decided by captures", "alice circe": "on which board", "chancellor grid": "9×9",
		"xiangqi andernach": "palaces", "chivalrous-attrition madrasi": "two knights", "chess cirse": `"circe"`,
	} {
		if _, err := under(words); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", words, err, want)
		}
	}
}

// slowly returns the variant with every check found by trying each enemy move, and every move tried for self-check.
func slowly(v *Variant) *Variant {
	slow := *v
	slow.unusualChecks = true
	return &slow
}

// playsSoundly holds a random game to what an event needs of any variant.
func playsSoundly(t *testing.T, v *Variant, seed uint64) {
	t.Helper()
	p, turns := randomGame(v, seed)
	for _, turn := range turns {
		stored, err := v.Restore(p.State())
		if err != nil || stored.State() != p.State() || !slices.Equal(stored.LegalMoves(), p.LegalMoves()) {
			t.Fatalf("%s is not restored: %v", p.State(), err)
		}
		b := p.scratch()
		b.v = slowly(v)
		if b.inCheck(b.side) != p.InCheck() || !slices.Equal(b.listMoves(), p.scratch().listMoves()) {
			t.Fatalf("%s: the quick test for check gives %v, the slow one %v", p.State(), p.LegalMoves(), b.listMoves())
		}
		if got, err := stored.Play(turn.String(), ""); err != nil || got.After.State() != turn.After.State() {
			t.Fatalf("%s: %q reads back as %q, %v", p.State(), turn, got, err)
		}
		b = p.scratch()
		legal := b.listMoves()
		for _, m := range b.v.moves(b, nil) {
			if b.requiredMove() == nil && !slices.Contains(legal, m) && b.whyForbidden(m).IsZero() {
				t.Fatalf("%s: no reason forbids %v", p.State(), m)
			}
		}
		p = turn.After
	}
	if _, err := v.Restore(p.State()); err != nil {
		t.Fatal(err)
	}
}

func TestConditionsCombineWithEveryTurnRuleAndEachOther(t *testing.T) {
	r, all, played := rand.New(rand.NewPCG(*solverSeed, 19)), allConditions(), 0
	for range *solverRounds {
		for _, parent := range Variants() {
			for _, first := range r.Perm(len(all))[:3] {
				words := parent.key + " " + string(all[first].key)
				for range r.IntN(3) {
					words += " " + string(all[r.IntN(len(all))].key)
				}
				if v, err := under(words); err == nil {
					played++
					t.Run(words, func(t *testing.T) { playsSoundly(t, v, r.Uint64()) })
				}
			}
		}
	}
	if played < 2*len(Variants()) {
		t.Errorf("only %d combinations were accepted", played)
	}
}

func TestAStoredSeriesRemembersWhichDoubleStepWasLast(t *testing.T) {
	v := must(under("progressive madrasi"))
	start := must(v.ParseFEN("8/8/8/5k2/3p4/8/4P3/K7 w - - 0 2"))
	for series, checks := range map[string]bool{"e4, Kb1": true, "Kb1, e4": false} {
		if p := must(v.Restore(must(start.Play(series, "")).After.State())); p.InCheck() != checks {
			t.Errorf("after %s, %s has check: %t", series, p.FEN(), p.InCheck())
		}
	}
}
