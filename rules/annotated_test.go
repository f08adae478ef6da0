package rules_test

import (
	"strings"
	"testing"

	"chesspost/rules"
)

const (
	openGame  = "1. e4 e5 2. Nf3 Nc6"
	shortMate = "1. e4 2. e5, a6 3. Bc4, Qh5, Qxf7#"
)

// annotate reads a PGN as notes to a game, and writes the tokens with a space between them.
func annotate(t testing.TB, variant, game, pgn string) (score string, warnings []string, err error) {
	t.Helper()
	v, err := rules.Lookup(variant)
	if err != nil {
		t.Fatal(err)
	}
	start, _ := v.Position(rules.Setup{})
	verdict := rules.Check(start, game, "")
	if !verdict.Legal {
		t.Fatal(verdict.Refusal)
	}
	var turns [][]string
	for _, turn := range verdict.Turns {
		turns = append(turns, turn.SAN())
	}
	records, err := rules.ReadPGN(pgn)
	if err != nil {
		return "", nil, err
	}
	tokens, warnings, err := records[0].Annotated(start, turns, "")
	var words []string
	for _, token := range tokens {
		before := map[rules.TokenKind]string{rules.CommentToken: "{", rules.DiagramToken: "<", rules.OpenToken: "("}
		after := map[rules.TokenKind]string{rules.CommentToken: "}", rules.DiagramToken: ">", rules.CloseToken: ")"}
		words = append(words, before[token.Kind]+strings.TrimSpace(token.Text)+after[token.Kind])
	}
	return strings.Join(words, " "), warnings, err
}

func TestNotesAreReadAsProgramsAndPeopleWriteThem(t *testing.T) {
	for _, c := range []struct{ name, variant, game, pgn, want string }{
		{"ChessBase", "chess", openGame,
			"[Event \"?\"]\r\n\r\n{[%evp 0,4,\r\n19,38] An old\r\nopening.} " +
				"1. e4 $1 {Diagram [#] Best.} e5 2. Nf3 ({Or} 2. f4 $5 " +
				"exf4 (2... d5 {[#]}) $13) 2... Nc6 {[%csl Ge5][%cal Gc6e5] \ue028f6 too} *",
			"{An old opening.} 1. e4 $1 <1. e4> {Best.} 1... e5 2. Nf3 " +
				"( {Or} 2. f4 $5 exf4 $13 ( 2... d5 <2... d5> ) ) " +
				"2... Nc6 {Nf6 too}"},
		{"lichess", "chess", openGame,
			"1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5?! { Inaccuracy. } " +
				"{ [%clk 0:03:00] } (1... c5) 2. Nf3 Nc6 1-0",
			"1. e4 e5 $6 {Inaccuracy.} ( 1... c5 ) 2. Nf3 Nc6"},
		{"SCID", "chess", openGame, "1.e4 $201 e5 D 2.Nf3 ! N += ( 2.d4 +/- ) 2...Nc6 = {Diagram} *",
			"1. e4 <1. e4> 1... e5 <1... e5> 2. Nf3 $1 $146 $14 ( 2. d4 $16 ) 2... Nc6 $10 <2... Nc6>"},
		{"typed", "chess", openGame,
			"Ann Sample - Bob Example\n1.e2-e4 e7 - e5 (D)\nThe usual reply (or so\nthey say)\n" +
				"2.Sf3(!) [2.d4] Sc6± ; solid enough\n1-0",
			"{Ann Sample - Bob Example} 1. e4 e5 <1... e5> {The usual reply (or so they say)} 2. Nf3 $1 ( 2. d4 ) " +
				"2... Nc6 $16 {solid enough}"},
		{"paragraphs", "chess", "1. e4", "{[#]} 1. e4 {One, as the diagram shows.\n\nTwo.} (1. d4!? is quieter)",
			"<> 1. e4 {One, as the diagram shows.} {Two. (1. d4!? is quieter)}"},
		{"within a series", "progressive", shortMate,
			"1. e4 2. e5 {half}, a6?? (Nh6) (2. d5, dxe4!) 3. Bc4, [#] Qh5! {and now} 3... Qxf7#",
			"1. e4 2. e5 {half} , a6 $4 {(Nh6)} ( 2. d5 , dxe4 $1 ) 3. Bc4 <3. Bc4> , Qh5 $1 {and now} , Qxf7#"},
		{"in the margin", "progressive", shortMate, "1. e4\n2. e5; a6?   a blunder, as Nh6 holds\n3. Bc4; Qh5; Qxf7#",
			"1. e4 2. e5 , a6 $2 {a blunder, as Nh6 holds} 3. Bc4 , Qh5 , Qxf7#"},
		{"above the tags", "chess", "1. e4", "% export\n{Decisive.}\nA (plain) line\n[Event \"?\"]\n\n1. e4",
			"{Decisive.} {A (plain) line} 1. e4"},
		{"opening marks", "chess", "1. e4", "1. e4 ($143 1. a3) (>= 1. d4) ({Or} ⌓1. c4 ∆ e5)",
			"1. e4 ( $143 1. a3 ) ( $142 1. d4 ) ( {Or} $142 1. c4 {with the idea} 1... e5 )"},
		{"a threat", "chess", openGame, "1. e4 e5 2. Nf3 (2. Qh5 Z0 3. Qxe5+) Nc6",
			"1. e4 e5 2. Nf3 {(2. Qh5 Z0 3. Qxe5+)} 2... Nc6"},
		{"two moves", "marseillais", "1. e4 e5/Nc6", "1. e4 e5!/{then}Nc6", "1. e4 e5 $1 {then} / Nc6"},
		{"promotion", "chess", "1. h4 g5 2. hxg5 h6 3. gxh6 a6 4. h7 a5 5. hxg8=N",
			"1. h4 g5 2. hxg5 h6 3. gxh6 a6 4. h7 a5 5. hxg8 N !! (5. hxg8(Q)) (5. hxg8 = R)",
			"1. h4 g5 2. hxg5 h6 3. gxh6 a6 4. h7 a5 5. hxg8=N $3 ( 5. hxg8=Q ) ( 5. hxg8=R )"},
	} {
		if got, warnings, err := annotate(t, c.variant, c.game, c.pgn); got != c.want || warnings != nil || err != nil {
			t.Errorf("%s: %v %v\n got %s\nwant %s", c.name, err, warnings, got, c.want)
		}
	}
}

func TestNotesToOtherMovesNameTheFirstDifference(t *testing.T) {
	for pgn, want := range map[string]string{
		"1. e4 2. a6, e5 3. Bc4, Qh5, Qxf7#":              "it has 2. a6, e5 where the game has 2. e5, a6",
		"1. d4 2. e5, Ke3":                                "it has 1. d4 where the game has 1. e4",
		"1. e4 2. e5, Ke3":                                "cannot be played where the game has 2. e5, a6. Move 2",
		"1. e4 {and so on}":                               "it ends where the game goes on with 2. e5, a6",
		shortMate + " 4. Ke7":                             "it goes on after the game's last turn",
		shortMate + strings.Repeat(" [#]", 201):           "or 200 diagrams",
		"1. e4 {Not best :-} said Chris}":                 `"}" that ends "said Chris}"`,
		"{Words alone.}":                                  "it has no moves",
		"1. e4 {oops 2. e5":                               `begins "{oops 2. e5" is never closed`,
		"[FEN \"4k3/8/8/8/8/8/4P3/4K3 w\"]\n\n1. e4":      "another start position",
		strings.Repeat("(", 30) + strings.Repeat(")", 30): "more than 20 deep",
	} {
		if _, _, err := annotate(t, "progressive", shortMate, pgn); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pgn, err, want)
		}
	}
}

func TestAnIllegalSideLineIsKeptAsWordsWithAWarning(t *testing.T) {
	got, warnings, err := annotate(t, "chess", openGame,
		"1. e4 e5 2. Nf3 (2. Bb5 d6 {pinned}) Nc6 (2... Bb4 3. d4 d5 4. Ke3)")
	if want := "2. Nf3 ( 2. Bb5 d6 {pinned} )"; err != nil || strings.Contains(got, want) || len(warnings) != 2 ||
		!strings.Contains(got, "{(2. Bb5 d6 pinned)}") || !strings.Contains(warnings[1], "to 2... Nc6") {
		t.Errorf("%s\n%q %v", got, warnings, err)
	}
}

func FuzzAnnotated(f *testing.F) {
	f.Add("1. e4! {a [#] b} (1. d4 $1 (1. c4)) 2. e5, [%clk 1] a6 ; so it goes\n3. Bc4 D Qh5 - Qxf7# +-")
	f.Fuzz(func(t *testing.T, pgn string) {
		score, _, err := annotate(t, "progressive", shortMate, pgn)
		if err == nil && !strings.Contains(score, "Qxf7#") {
			t.Errorf("the game's moves are lost: %s", score)
		}
	})
}

func TestEverySideLineThatCannotBePlayedIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		variant, game   string
		mistaken, sound []string
	}{
		{"chess", "1. f3 e5 2. g4",
			[]string{"2. Nf6 d5", "2. Nf6", "2. e4 Nc5 3. d4", "2. e4 Bc5 3. Nf6 d6", "Nf5", "2. Nf6 is best",
				"better is 2. Nf6 d5", "2... Qh4# 3. e4"},
			[]string{"2... Qh4#", "Qh4#", "2. e4 is best", "better is 2. e4", "see game 2", "Qh5 is no threat"}},
		{"progressive", "1. e4 2. e5, a6", []string{"Nh5", "2. d5, d4, d3", "2. e5, Ke6"},
			[]string{"Nh6", "2. d5", "3. Bc4, Qh5", "2... Nh6"}},
	} {
		for want, lines := range [][]string{c.sound, c.mistaken} {
			for _, line := range lines {
				_, warnings, err := annotate(t, c.variant, c.game, c.game+" ("+line+")")
				if err != nil || len(warnings) != want {
					t.Errorf("(%s): %q %v", line, warnings, err)
				}
			}
		}
	}
}
