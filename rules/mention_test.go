package rules_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"chesspost/rules"
)

func reached(t testing.TB, key, score string) *rules.Position {
	t.Helper()
	variant, err := rules.Lookup(key)
	if err != nil {
		t.Fatal(err)
	}
	start, err := variant.Position(rules.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	verdict := rules.Check(start, score, "")
	if !verdict.Legal {
		t.Fatalf("%s %q: %v", key, score, verdict.Refusal)
	}
	return verdict.Final
}

// mentioned writes a mention's readings with "or" between them, and mentions with a semicolon.
func mentioned(p *rules.Position, text string, lang rules.Language) string {
	var mentions []string
	for _, m := range p.Mentions(text, lang) {
		var turns []string
		for _, turn := range m.Turns {
			turns = append(turns, turn.String())
		}
		mentions = append(mentions, strings.Join(turns, " or "))
	}
	return strings.Join(mentions, "; ")
}

func TestTurnsAreFoundInLooseDescriptions(t *testing.T) {
	const italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
	for _, tt := range []struct {
		variant, score string
		lang           rules.Language
		want           map[string]string
	}{
		{"chess", "1. e4 e5", "", map[string]string{
			"Knight to f3": "Nf3", "Cavallo in f3": "Nf3", "caballo a f3": "Nf3", "ratsulla f3": "Nf3",
			"knight from g1 to f3": "Nf3", "C f3": "Nf3", "N f 3": "Nf3", "d 4": "d4", "NF3": "Nf3", "Kn f3": "Nf3",
			"f3 (cavallo)": "Nf3 or f3", "Pf3": "Nf3 or f3", "Pd4": "d4",
			"P-B4": "c4 or f4", "Kt-KB3": "Nf3", "N-B3": "Nc3 or Nf3",
			"p-q4": "d4", "B-QB4": "Bc4", "KKt-B3": "Nf3", "Pawn to Queen four": "d4",
			"Knight to King's Bishop 3": "Nf3", "f4, King's Gambit": "f4", "Nf3, no, Nc3": "Nf3; Nc3",
			"Knight to f4": "", "C f4": "", "Nf9": "", "Nb3": "", "Re2": "", "a 4 day trip, 12-14 May": "",
		}},
		{"chess", "1. e4 d5 2. Nc3", "", map[string]string{
			"PxP": "dxe4", "pawn takes e4": "dxe4", "P-Q5": "d4", "N-KB3": "Nf6", "QPxKP": "dxe4",
			"my pawn is worth your pawn": "",
		}},
		{"chess", italian, "", map[string]string{
			"castles": "O-O", "I castle kingside": "O-O", "castles long": "", "BxBP": "Bxf7+", "0-0": "O-O",
			"at 10:00": "", "Springer schlägt Bauer": "Nxe5",
		}},
		{"chess", italian, "fr", map[string]string{"Rf1": "Kf1 or Rf1", "Cg5": "Ng5", "Ng5": "Ng5"}},
		{"chess", "1. a4 h5 2. a5 h4 3. a6 h3 4. axb7 hxg2", "", map[string]string{
			"bxa8 knight": "bxa8=N", "PxR=Q": "bxa8=Q", "bxa8": "",
		}},
		{"progressive", "1. e4 2. e5, Nc6", "", map[string]string{
			"d4 Bg5 BxQ": "d4, Bg5, Bxd8", "d4-Bg5-Bxd8": "d4, Bg5, Bxd8", "d4Bg5Bxd8": "d4, Bg5, Bxd8",
			"P-Q4, B-KKt5, BxQ": "d4, Bg5, Bxd8", "d4, Ag5, AxD": "d4, Bg5, Bxd8", "Nh3-g5xf7": "Nh3, Ng5, Nxf7",
			"Pawn to d4, bishop to g5 and bishop takes the queen":     "d4, Bg5, Bxd8",
			"First d4. That frees the bishop. So Bg5, and last Bxd8.": "d4, Bg5, Bxd8",
			"I gave up d4 and Bg5. Nf3, Bc4, d3":                      "Nf3, Bc4, d3",

			"Hf3 Fc4 d3": "Nf3, Bc4, d3", "Sf3, Bc4, d3": "Nf3, Bc4, d3", "Pd4, Bg5, Pc3": "d4, Bg5, c3",
			"Nf3, Bc4": "", "Nf3, Bc9, Bc4, d3": "",
		}},
		{"xiangqi", "", "", map[string]string{"horse to c3": "Nc3", "cannon from h3 to e3": "Che3"}},
		{"avalanche", "", "", map[string]string{"knight to f3 and push a6": "Nf3/a6"}},
	} {
		p := reached(t, tt.variant, tt.score)
		for text, want := range tt.want {
			if got := mentioned(p, text, tt.lang); got != want {
				t.Errorf("%s %s: %q gives %q, want %q", tt.variant, tt.score, text, got, want)
			}
		}
	}
}

func TestATurnInASentenceIsFoundInEveryVariant(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 9))
	for _, variant := range rules.Variants() {
		p := reached(t, variant.Key(), "")
		for n := 0; n < 40 && p.MovesDue() < 10 && !p.Outcome().Over(); n++ {
			turn := p.RandomTurn(random)
			text := "Well, perhaps " + strings.Join(turn.SAN(), " and after that ") + " today."
			if got := mentioned(p, text, ""); got != turn.String() {
				t.Errorf("%s: %q gives %q", variant.Key(), text, got)
			}
			p = turn.After
		}
	}
}

func TestSpeltMovesAreNeverReadBackAsOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, variant := range rules.Variants() {
		p := reached(t, variant.Key(), "")
		for n := 0; n < 60 && p.MovesDue() < 10 && !p.Outcome().Over(); n++ {
			turn := p.RandomTurn(random)
			for _, lang := range []rules.Language{"fr", "it", "pt", "hu", "fi"} {
				for _, text := range []string{lang.Spell(turn.String()), variant.Spell(turn.String(), lang)} {
					back, err := p.Play(text, lang)
					if err == nil && back.String() != turn.String() || err != nil && !strings.ContainsAny(text, "CFA") {
						t.Errorf("%s, %s: %s is spelt %s, and read as %s (%v)",
							variant.Key(), lang, turn, text, back, err)
					}
				}
			}
			p = turn.After
		}
	}
}

func TestSpellingLeavesWordsAndAVariantsOwnLettersAlone(t *testing.T) {
	const text = "Black's King: Kf1, Rxe8+, Nbd2, Ce3, e8=N"
	if got, want := rules.Language("fr").Spell(text), "Black's King: Rf1, Txe8+, Cbd2, Ce3, e8=C"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	chancellor := reached(t, "chancellor", "").Variant()
	if got, want := chancellor.Spell(text, "fr"), "Black's King: Rf1, Txe8+, ♘bd2, Ce3, e8=♘"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARefusalSuggestsMovesInThePlayersLetters(t *testing.T) {
	p := reached(t, "losing", "1. h4 a6 2. h5 a5 3. Rh4 a4")
	for lang, want := range map[rules.Language]string{"fr": "Txa4", "hu": "Bxa4", "de": "Rxa4", "": "Rxa4"} {
		if _, err := p.Play("e3", lang); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a refusal that suggests %s", lang, err, want)
		}
	}
}

func FuzzMentions(f *testing.F) {
	for _, text := range []string{"Knight to f3", "P-Q4, B-KKt5, BxQ", "Nh3-g5xf7", "castles long", "♗x♕l99 0-0"} {
		f.Add(text, uint8(len(text)))
	}
	positions := []*rules.Position{
		reached(f, "progressive", "1. e4 2. e5, Nc6"), reached(f, "chess", "1. e4 d5"), reached(f, "xiangqi", ""),
		reached(f, "avalanche", ""), reached(f, "chivalrous-attrition", ""),
	}
	languages := []rules.Language{"", "fr", "ru"}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		p, end := positions[int(which)%len(positions)], 0
		for _, m := range p.Mentions(text, languages[int(which)%len(languages)]) {
			if m.Start < end || m.End <= m.Start || m.End > len(text) || len(m.Turns) > 2 {
				t.Fatalf("bad mention %d-%d with %d readings", m.Start, m.End, len(m.Turns))
			}
			if _, err := p.Play(m.Turns[0].String(), ""); err != nil {
				t.Errorf("%s is not legal: %v", m.Turns[0], err)
			}
			end = m.End
		}
	})
}
