package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func definition(text string) (d Definition) {
	if err := json.Unmarshal([]byte(`{"key": "test", `+text+`}`), &d); err != nil {
		panic(err)
	}
	return d
}

func withMan(letter, moves string) Definition {
	return Definition{Key: "test", Men: map[string]ManDefinition{letter: {"test man", moves}}}
}

func TestBetzaMenGoWhereTheNotationSays(t *testing.T) {
	const fen = "k7/8/3p4/8/1p1M1P2/3P4/8/7K w - - 0 1 d4"
	for moves, want := range map[string]string{
		"W": "c4 d5 e4", "FA": "b2 b6 c3 c5 e3 e5 f2 f6", "fN": "c6 e6", "fhN": "b5 c6 e6 f5", "fsN": "b5 f5",
		"rfN": "e6", "hrN": "b5 c2 e6 f3", "fsW": "c4 d5 e4", "vR": "d5 d6", "B1": "c3 c5 e3 e5", "fB2": "b6 c5 e5 f6",
		"lC": "a3 a5", "bZ": "b1 f1", "G": "a1 a7 g1 g7", "H": "a4 d1 d7 g4", "nD": "b4 d6", "nH": "",
		"nN": "b3 b5 c6 e6 f3 f5", "fNN": "b8 c6 e6 f8", "mR": "c4 d5 e4", "cR": "b4 d6", "gR": "a4 d2 d7 g4",
		"pR": "a4 d1 d2 d7 d8 g4 h4", "fpR1": "d7", "WR + W": "b4 c4 d5 d6 e4", "imD": "", "flF brF": "c5 e3",
	} {
		d := withMan("M", moves)
		d.FEN = "k7/8/8/8/3M4/8/8/7K"
		v := must(Define(d))
		var got []string
		b := must(v.ParseFEN(strings.TrimSuffix(fen, map[bool]string{true: " d4"}[!v.hasMovedField()]))).scratch()
		for _, m := range b.listMoves() {
			if b.mover(m) == firstFairy {
				got = append(got, m.to.String())
			}
		}
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("%s goes to %v, want %s", moves, got, want)
		}
	}
}

func TestAFirstMoveIsLostForGood(t *testing.T) {
	v := must(Define(withMan("N", "NimH")))
	start := must(v.Position(Setup{}))
	back := must(v.Restore(Check(start, "1. Nc3 a6 2. Nb1 a5", "").Final.State()))
	if !slices.Contains(start.LegalMoves(), "Nb4") || slices.Contains(back.LegalMoves(), "Nb4") ||
		!slices.Contains(back.LegalMoves(), "Ng4") {
		t.Errorf("at first %v, and from %s %v", start.LegalMoves(), back.FEN(), back.LegalMoves())
	}
}

func TestDefinedVariantsPlayAsDefined(t *testing.T) {
	for _, tt := range []struct{ definition, score, want string }{
		{`"men": {"P": {"moves": "mfFcfWimfnA"}}`, "1. c2-e4 g7-e5 2. exe5 b7-c6", "rnbqkbnr/p1pppp1p/2p5/4P3"},
		{`"fen": "rnqknr/pppppp/6/6/PPPPPP/RNQKNR", "double_step": "none"`, "1. a4", "no pawn of yours can go to a4"},
		{`"fen": "r3k4r/10/pppppppppp/10/10/10/10/PPPPPPPPPP/10/R3K4R w KQkq", "double_step": "3"`,
			"1. a5 a6 2. b5 O-O 3. bxa6 b6 4. axb7", "r6rk1/10/2pppppppp/1P8/10/P9/10/2PPPPPPPP"},
		{`"from": "alice", "men": {"A": {"name": "amazon", "moves": "QN"}}, "fen": "8/3PP3/8/8/8/8/8/8/8/K6k"`,
			"1. e10=A Kh2 2. d10=B", "|3BA3/"},
		{`"conditions": ["circe"], "fen": "4k3/8/3p4/8/8/4P3/8/4K3", "double_step": "none"`,
			"1. e4 d5 2. exd5", "4k3/8/3p4/3P4"},
		{`"fen": "k2/P2/2K", "promotions": ["rook"]`, "1. Kc2", "k2/P1K/3"},
		{`"from": "extinction", "men": {"C": {"name": "chancellor", "moves": "RN"}}, "fen": "c3k3/8/8/8/8/8/8/C3K3"`,
			"1. Cxa8 Ke7", "Black has no chancellor left"},
		{`"fen": "1r3k4r1/2p6pp1/12/12/12/12/12/1R3K4R1 w KQkq"`, "1. O-O O-O-O",
			"2kr6r1/2p6pp1/12/12/12/12/12/1R7RK1"},
	} {
		v := must(Define(definition(tt.definition)))
		verdict := Check(must(v.Position(Setup{})), tt.score, "")
		got := verdict.Final.Placement()
		if !verdict.Legal {
			got = verdict.Refusal.Reason
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.definition, got, tt.want)
		}
	}
}

func TestABadDefinitionNamesItsKeyAndARemedy(t *testing.T) {
	const man = `"men": {"C": {"name": "chancellor", "moves": "RN"}}`
	for text, want := range map[string]string{
		`"key": "My game!"`:                                  "key: the variant needs a key",
		`"from": "prgressive"`:                               `from: there is no variant "prgressive"`,
		`"from": "xiangqi", ` + man:                          "men: this cannot be changed in Xiangqi",
		`"men": {"CC": {}}`:                                  "men.CC: a man needs one letter",
		`"men": {"X": {"name": "ex", "moves": "N"}}`:         "not O or X",
		`"men": {"C": {"moves": "N"}}`:                       "men.C.name: the man needs a name",
		`"men": {"C": {"name": "camel"}}`:                    "men.C.moves: say how",
		`"men": {"C": {"name": "camel", "moves": "rn"}}`:     "needs a capital letter",
		`"men": {"C": {"name": "camel", "moves": "RY"}}`:     "'Y' is not known",
		`"men": {"C": {"name": "camel", "moves": "gQ2"}}`:    "write p in its place",
		`"men": {"C": {"name": "rook", "moves": "W"}}`:       "called rook too",
		`"men": {"R": {"moves": "RiN"}}`:                     "men.R: a rook that castles",
		`"from": "avalanche", "men": {"P": {"moves": "fW"}}`: "orthodox pawn",
		man + `, "promotions": ["Q"]`:                        "men.C: this man is neither",
		`"promotions": ["K"]`:                                "promotions: a pawn cannot promote to a king",
		`"promotions": ["C"]`:                                "add it under men",
		`"fen": "k12/13/K12"`:                                "fen: rank 1 has too many squares",
		`"fen": "k7/8/8/8/8/8/8/C6K"`:                        "name each new man under men",
		`"fen": "k7/8/8/8/8/8/8/8"`:                          "White has 0 kings",
		`"fen": "k7/8/8/8/8/8/5q2/7K"`:                       "over before it began",
		`"fen": "4k/5/5/5/K4 w KQkq"`:                        "leave them out for a game without castling",
		`"castling": ["c"]`:                                  "castling: write the two files",
		`"from": "losing", "castling": ["c", "g"]`:           "has no castling",
		`"double_step": "7"`:                                 "double_step: write none",
		`"rules": "` + strings.Repeat("x", 5000) + `"`:       "rules: this may have at most",
	} {
		_, err := Define(definition(text))
		if _, located := errors.AsType[*DefinitionError](err); !located || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", text, err, want)
		}
	}
}

func TestTheRulesAreStatedFromTheDefinition(t *testing.T) {
	d := definition(`"name": "Ours", "from": "chancellor", "conditions": ["circe"], "promotions": ["H", "R"],
		"men": {"H": {"name": "Hawk", "moves": "mfhNcgB"}}, "rules": "Be kind.\n\nNo computers."`)
	v := must(Define(d))
	got := strings.Join(v.Rules(), "\n")
	for _, want := range []string{
		"The board has 9 files",
		"The hawk, H, moves, without capturing, as a knight, but only 2 forward and 1 sideways",
		"captures along a diagonal, over the first man", "Circe: ",
		"A pawn promotes to hawk or rook.\nBe kind.\nNo computers.\nIn all else",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the rules lack %q:\n%s", want, got)
		}
	}
	plain := must(Define(definition(`"from": "marseillais", "double_step": "none", "promotions": ["R"]`)))
	if got := strings.Join(append(plain.Rules(), plain.Notation()...), " "); strings.Contains(got, "En passant is") ||
		strings.Contains(got, "=Q") || !strings.Contains(got, "There is no en passant") {
		t.Errorf("the rules offer what the definition took away: %s", got)
	}
	chart := v.Charts()[1]
	if fmt.Sprint(chart.Man.Name, chart.Moves, chart.Captures) != "hawk[c6 g6 d7 f7] [b2 h8]" {
		t.Errorf("the chart is %+v", chart)
	}
	start := must(v.Position(Setup{}))
	if read, err := (Record{Tags: start.Tags()}).Start(v); err != nil || read.Variant() != v {
		t.Errorf("the tags %v are not read back: %v", start.Tags(), err)
	}
	if parent := strings.Join(must(Lookup("chancellor")).Rules(), " "); strings.Contains(parent, "awk") {
		t.Errorf("the parent has changed: %s", parent)
	}
}

func randomBetza(r *rand.Rand) (moves string) {
	choose := func(choices string) string {
		list := strings.Split(choices, ",")
		return list[r.IntN(len(list))]
	}
	for range 1 + r.IntN(3) {
		moves += choose(",,,m,c,i") + choose(",,,p,g,n") + choose(",,,f,b,s,v,fh,fs,fr,lb") +
			choose("W,F,K,D,N,A,H,C,Z,G,R,B,Q,R2,NN,N2,DD,CC")
	}
	return moves
}

func TestRandomMenPlaySoundly(t *testing.T) {
	r, played := rand.New(rand.NewPCG(*solverSeed, 20)), 0
	for range 40 * *solverRounds {
		d := withMan(pick(strings.Split("K Q B N P", " "), uint8(r.Uint32())), randomBetza(r))
		d.From = pick([]string{"chess", "chess", "marseillais", "alice", "extinction"}, uint8(r.Uint32()))
		d.Conditions = []string{string(pick(allConditions(), uint8(r.Uint32())).key)}[:r.IntN(2)]
		if r.IntN(2) == 0 {
			d.Men["M"] = ManDefinition{"other man", randomBetza(r)}
			d.FEN = "r1nbmkqmbn1r/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/R1NBMKQMBN1R w KQkq"
			d.From = strings.Replace(d.From, "alice", "progressive", 1)
		}
		if v, err := Define(d); err == nil {
			played++
			t.Run(fmt.Sprint(d.From, d.Men, d.Conditions), func(t *testing.T) { playsSoundly(t, v, r.Uint64()) })
		}
	}
	if played < 25 {
		t.Errorf("only %d definitions were accepted", played)
	}
}

// FuzzDefine holds that a definition is refused with its key, or gives a variant that can be stated and played.
func FuzzDefine(f *testing.F) {
	f.Add("chess", "circe", "C", "RN", "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1", "c g", "", "C R")
	f.Add("progressive", "andernach grid", "P", "mfFcfWimfnA", "1k2/pppp/4/4/PPPP/R1K1 w Q", "", "", "")
	f.Add("losing", "madrasi", "K", "KgQ fsN2", "", "none", "2", "K")
	f.Fuzz(func(t *testing.T, from, conditions, letter, moves, fen, castling, doubleStep, promotions string) {
		d := withMan(letter, moves)
		d.From, d.Conditions, d.FEN, d.DoubleStep = from, strings.Fields(conditions), fen, doubleStep
		d.Castling, d.Promotions = strings.Fields(castling), strings.Fields(promotions)
		v, err := Define(d)
		if _, located := errors.AsType[*DefinitionError](err); located {
			return
		}
		if err != nil || len(v.Rules()) == 0 || len(v.Charts()) > len(v.Men()) {
			t.Fatalf("%+v gave %v", d, err)
		}
		playsSoundly(t, v, 1)
	})
}
