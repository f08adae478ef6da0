package intent

import (
	"fmt"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func afterKingsPawn(t testing.TB) *rules.Position {
	v, _ := rules.Lookup("chess")
	p, err := v.Restore("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1;orthodox")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var typedLines = map[string]string{
	"":                       "[]",
	"if 1... e5 then 2. Nf3": "[[e5 Nf3]]",
	"if 1... e5 then 2. Nf3; if 2... Nc6 then 3. Bb5\r\n\r\n if 1... any then 2. d4": "[[e5 Nf3 Nc6 Bb5] [* d4]]",
	"if 1... e5 then 2. Nf3\nif 1... c5 then 2. Ke3":                                 "refused",
	"if 1... e5 then 2. Nf3\nresign":                                                 "refused",
	"if 1... e5 then 2. Nf3, unless it rains":                                        "refused",
	"if e5 then Nf3\nif c5 then d4":                                                  "[[e5 Nf3] [c5 d4]]",
	"if 1... e5":                                                                     "refused",
}

func TestTypedLinesAreTakenWholeOrNotAtAll(t *testing.T) {
	for text, want := range typedLines {
		lines, faults := ReadLines(text, afterKingsPawn(t), tourney.Player{})
		if got := fmt.Sprint(lines); (faults != nil) != (want == "refused") || faults == nil && got != want {
			t.Errorf("%q gives %s %q, want %s", text, got, faults, want)
		}
	}
}

func FuzzReadLines(f *testing.F) {
	for text := range typedLines {
		f.Add(text)
	}
	from := afterKingsPawn(f)
	f.Fuzz(func(t *testing.T, text string) {
		lines, faults := ReadLines(text, from, tourney.Player{})
		for _, line := range lines {
			_, err := from.Play(line[0], "")
			if faults != nil || len(line)%2 == 1 || err != nil && line[0] != tourney.AnyTurn {
				t.Errorf("%q gives %q, %q", text, lines, faults)
			}
		}
	})
}

func FuzzReadChat(f *testing.F) {
	f.Add("Good luck.\r\n\nTo the director: write to me at ann@example.org")
	f.Fuzz(func(t *testing.T, text string) {
		if chat, _ := ReadChat(text); !privateWords.MatchString(text) && chat != text {
			t.Errorf("%q became %q", text, chat)
		}
	})
}
