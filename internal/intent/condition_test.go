package intent_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

// linesRead sums up a message: its turn, its lines, and what else there is.
func linesRead(t testing.TB, m tourney.Message, ctx tourney.Context) string {
	t.Helper()
	var parts []string
	if turn := outcome(t, m, ctx); turn != "none" {
		parts = append(parts, turn)
	}
	for _, line := range m.Lines {
		parts = append(parts, "["+strings.Join(line, " > ")+"]")
	}
	guessed := func(text string) bool { return strings.Contains(text, "no turn numbers") }
	if slices.ContainsFunc(m.LineFaults, guessed) {
		parts = append(parts, "guess")
	} else if len(m.LineFaults) > 0 || m.Conditional {
		parts = append(parts, "fault")
	}
	if m.Chat != "" {
		parts = append(parts, "chat: "+m.Chat)
	}
	return strings.Join(parts, " ")
}

func withLines(ctx tourney.Context, waiting bool) tourney.Context {
	ctx.Conditionals, ctx.Waiting = true, waiting
	return ctx
}

func TestLinesBesideATurnAreRead(t *testing.T) {
	ctx := withLines(game(t, "chess", "1. d4 d5"), false)
	for text, want := range map[string]string{
		"2. c4¶if 2... e6 3. Nc3":                                       "c4 [e6 > Nc3]",
		"c4¶¶If e6 then Nc3":                                            "c4 [e6 > Nc3]",
		"2.c4 (if 2...dxc4 3.e3)":                                       "c4 [dxc4 > e3]",
		"c4, and if e6, Nc3.":                                           "c4 [e6 > Nc3]",
		"2. c4¶if 2. e6¶then 3. Nc3":                                    "c4 [e6 > Nc3]",
		"2. c4¶If 2... e6¶3. Nc3 Nf6¶4. Bg5":                            "c4 [e6 > Nc3 > Nf6 > Bg5]",
		"if 2... e6 3. Nc3¶2. c4":                                       "c4 [e6 > Nc3]",
		"2. c4¶Conditional: 2... e6 3. Nc3":                             "c4 [e6 > Nc3]",
		"2. c4¶¶Conditionals:¶if e6 Nc3¶if c6 Nf3":                      "c4 [e6 > Nc3] [c6 > Nf3] guess",
		"c4¶If e6, Nc3. If c6, Nf3.":                                    "c4 [e6 > Nc3] [c6 > Nf3] guess",
		"2. c4 if 2...e6 3.Nc3 if 3...Nf6 4.Bg5, if 2...c6 3.Nf3":       "c4 [e6 > Nc3 > Nf6 > Bg5] [c6 > Nf3]",
		"c4¶if e6 then Nc3, or if c6 then Nf3":                          "c4 [e6 > Nc3] [c6 > Nf3]",
		"c4¶if e6 Nc3, then if Nf6 Bg5":                                 "c4 [e6 > Nc3 > Nf6 > Bg5]",
		"c4¶if e6 Nc3, if Bb4 a3":                                       "c4 [e6 > Nc3 > Bb4 > a3]",
		"c4¶if e6 or c6 then Nf3":                                       "c4 [e6 > Nf3] [c6 > Nf3]",
		"c4¶if dxc4 then e3, otherwise Nc3":                             "c4 [dxc4 > e3] [* > Nc3]",
		"c4¶if dxc4 then e3¶if anything else, Nc3":                      "c4 [dxc4 > e3] [* > Nc3]",
		"c4¶if dxc4 then e3. Otherwise, if e6 then Nc3":                 "c4 [dxc4 > e3] [e6 > Nc3]",
		"c4¶if any Nc3":                                                 "c4 [* > Nc3]",
		"c4¶If you reply e6, I will answer with Nc3. Have a good week!": "c4 [e6 > Nc3] chat: Have a good week!",
		"c4¶Wenn e6 dann Nc3":                                           "c4 [e6 > Nc3]",
		"c4¶PS should you play e6, Nc3":                                 "c4 [e6 > Nc3]",
		"c4¶if e6 then Nc3¶if then Nf6, Bg5":                            "c4 [e6 > Nc3 > Nf6 > Bg5]",
		"c4¶To save time: if e6 then Nc3":                               "c4 [e6 > Nc3] chat: To save time",
		"c2-c4¶if e7-e6 then Nb1-c3":                                    "c4 [e6 > Nc3]",

		"c4¶If 2...e6 3.Nc3¶  If 3...Nf6 4.Bg5¶  If 3...c5 4.e3": "c4 [e6 > Nc3 > Nf6 > Bg5] [e6 > Nc3 > c5 > e3]",

		"c4¶if e6 then Nc3, if c6 then Nf3":                          "c4 [e6 > Nc3] fault",
		"c4¶if e6 Nc3¶if Nf6 Bg5¶if Ne4 Bh4":                         "c4 [e6 > Nc3] fault",
		"c4¶if e6 then Ke3":                                          "c4 fault",
		"c4¶if e6":                                                   "c4 fault",
		"c4¶if 2...e6 3.Nc3 Nf6":                                     "c4 fault",
		"c4¶if 5...e6 6.Nc3":                                         "c4 fault",
		"c4¶if not e6 then Nc3":                                      "c4 fault",
		"c4¶if e6 then maybe Nc3":                                    "c4 fault",
		"c4¶if e6 then Nc3?":                                         "c4 fault",
		"c4¶if e6 then Nc3 or Nf3":                                   "c4 fault",
		"c4¶if e6 then Nc3¶if e6 then Nf3":                           "c4 fault",
		"c4¶if dxc4 then Ke3¶if any Nc3":                             "c4 fault",
		"c4¶if dxc4 I take it back with e3¶if any Nc3":               "c4 fault",
		"c4¶if 2...e6 3.Nc3¶if 2...c6 3.Ke3¶if 3...Nf6 4.Bg5":        "c4 [e6 > Nc3] fault",
		"c4¶if 2...e6 3.Nc3¶if 2...c6 I prefer Nc3¶if 3...Nf6 4.Bg5": "c4 [e6 > Nc3] fault",
	} {
		m := readTyped(text, ctx)
		if got := linesRead(t, m, ctx); got != want {
			t.Errorf("%s\n got %s %q\nwant %s", text, got, m.LineFaults, want)
		}
		if m.Worded != (strings.Contains(want, "fault") || strings.Contains(want, "chat")) {
			t.Errorf("%s: Worded is %t", text, m.Worded)
		}
		if m.Lines != nil && !m.Conditional && strings.Contains(m.Words, m.Lines[0][1]) {
			t.Errorf("%s: the words for the director have the line: %q", text, m.Words)
		}
	}
}

func TestLinesInSeriesAreDividedByTheReferee(t *testing.T) {
	ctx := withLines(game(t, "progressive", "1. e4"), true)
	const want = "[e5, Nc6 > Qh5, Bc4, Qxf7#]"
	for _, text := range []string{
		"if 2. e5, Nc6 3. Qh5, Bc4, Qxf7#", "if e5 Nc6 then Qh5 Bc4 Qxf7 mate", "If e5 and Nc6, Qh5, Bc4, Qf7",
		"if 2. e5, Nc6¶3. Qh5, Bc4, Qxf7#", "if e5, Nc6¶then Qh5, Bc4, Qxf7#", "if e5, Nc6 then Qh5, Bc4,¶Qxf7#",
	} {
		if got := linesRead(t, readTyped(text, ctx), ctx); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestALineIsNeverTheTurnOfAPlayerWhoseOpponentMovedFirst(t *testing.T) {
	for key, texts := range map[[2]string][]string{
		{"chess", "1. d4 d5 2. c4 e6"}: {
			"if 2... e6 3. Nc3", "If 2... e6¶3. Nc3", "if e6 then¶Nc3", "if e6¶Nc3", "if any, 3. Nc3", "Nc3 if e6",
			"Nc3 if e6, Nf3 if c6", "3 if any Nc3", "Conditional:¶2... e6 3. Nc3", "if e6, and I hope so, 3. Nc3",
		},
		{"progressive", "1. e4 2. e5, Nc6"}: {"if 2. e5, Nc6¶3. Qh5, Bc4, Qxf7#", "if e5, Nc6¶Qh5, Bc4, Qxf7#"},
	} {
		ctx := withLines(game(t, key[0], key[1]), false)
		for _, text := range texts {
			if m := readTyped(text, ctx); m.Turn != "" || m.Proposal != "" || m.Lines != nil || !m.Conditional ||
				m.Chat != "" {
				t.Errorf("%s is read as %+v", text, m)
			}
		}
	}
}

func TestWordsThatMayTakeLinesBackKeepThemFromBeingStored(t *testing.T) {
	ctx := withLines(game(t, "chess", "1. d4 d5 2. c4"), true)
	for _, text := range []string{"if e6 then Nc3. No wait, ignore that.", "if e6 then Nc3¶¶Sorry, I meant Nf3"} {
		if m := readTyped(text, ctx); m.Lines != nil || m.LineFaults == nil {
			t.Errorf("%s is read as %+v", text, m)
		}
	}
}

func TestALineInAnyVariantIsReadAsWeShowIt(t *testing.T) {
	r := rand.New(rand.NewPCG(16, 1))
	for _, variant := range rules.Variants() {
		for range 8 {
			start, err := variant.Start("fischer")
			if err != nil {
				start, _ = variant.Start("")
			}
			position, _ := variant.Position(start.Nth(r.IntN(start.Count())))
			var root *rules.Position
			var pairs, want []string
			for skip := r.IntN(4); len(want) < 4 && !position.Outcome().Over(); skip-- {
				turn := position.RandomTurn(r)
				if skip == 0 {
					root = position
				}
				if skip <= 0 {
					want = append(want, turn.String())
					pairs = append(pairs, fmt.Sprint([]string{"then ", "if "}[len(want)%2], position.Label(), " ",
						turn))
				}
				position = turn.After
			}
			if len(want) < 4 {
				continue
			}
			text := strings.Join(pairs[:2], " ") + "; " + strings.Join(pairs[2:], " ")
			m := readTyped(text, withLines(tourney.Context{Position: root}, true))
			if !reflect.DeepEqual(m.Lines, [][]string{want}) {
				t.Errorf("%s: %s\nis read as %q %q", variant.Key(), text, m.Lines, m.LineFaults)
			}
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("2. c4 if 2...e6 or c6 3.Nc3, then if Nf6 4.Bg5¶otherwise Nf3")
	f.Add("c4¶Conditionals:¶3 if any¶then e3")
	ctx := withLines(game(f, "chess", "1. d4 d5"), false)
	f.Fuzz(func(t *testing.T, text string) { checkLinesCanBePlayed(t, text, ctx) })
}

func checkLinesCanBePlayed(t *testing.T, text string, ctx tourney.Context) (lines int) {
	t.Helper()
	m := readTyped(text, ctx)
	for _, line := range m.Lines {
		turn, err := ctx.Position.Play(m.Turn+m.Proposal, "")
		for i := 0; err == nil && i < len(line) && line[i] != tourney.AnyTurn; i++ {
			turn, err = turn.After.Play(line[i], "")
		}
		if err != nil || len(line)%2 == 1 || len(line) == 0 {
			t.Errorf("%s: the line %q cannot be played: %v", text, line, err)
		}
	}
	return len(m.Lines)
}

func TestAnyJumbleOfALinesWordsGivesOnlyLinesThatCanBePlayed(t *testing.T) {
	r, ctx, lines := rand.New(rand.NewPCG(16, 2)), withLines(game(t, "chess", "1. d4 d5"), false), 0
	words := strings.Fields("if if if then or any otherwise else and Conditional: ¶ ¶ , . ( ) " +
		"2... 3. 3 e6 e6 Nc3 Nc3 Nf6 Bg5")
	for range 2000 {
		text := "c4¶"
		for range 1 + r.IntN(9) {
			text += pick(r, words...) + " "
		}
		lines += checkLinesCanBePlayed(t, text, ctx)
	}
	if lines == 0 {
		t.Error("no jumble made a line")
	}
}

func BenchmarkTheMostLines(b *testing.B) {
	ctx := withLines(game(b, "progressive", "1. e4 2. e5, Nc6 3. Nf3, Bc4, d3 4. a6, b6, h6, Be7"), true)
	text := strings.Repeat("if any a5, a4, b5, b4, h5, Ke1¶", 160)
	for b.Loop() {
		if m := readTyped(text, ctx); m.LineFaults == nil {
			b.Fatalf("got %+v", m)
		}
	}
}
