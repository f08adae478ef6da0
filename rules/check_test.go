package rules

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestScoresAreReadAsPrinted(t *testing.T) {
	for _, tt := range []struct {
		variant, plain string
		printed        []string
	}{
		{"chess", "e4 e5 Nf3 Nc6", []string{
			"1.e4 e5 2.Nf3 Nc6 1-0", "1 e4 e5 2 Nf3 Nc6 ½–½", "1. e4, e5; 2. Nf3, Nc6.",
			"1.e4 1...e5 2.Nf3 2. ... Nc6 *", "1) e4 e5 2) Nf3 Nc6 (0-1)",
			"1. e4 {best (by test} e5 $1 (1... c5 (1... e6) 2. Nf3 {)}) 2. Nf3!? +/- Nc6 = 1/2-1/2",
			"[Event \"a ] b\"]\n% escaped\n1. e4 e5 ; the open game, 2. f4\n2. Nf3 [2. Bc4] Nc6 White resigns.",
			"1. 5254 5755 2. 7163 2836 1:0", "1.e4 e5 2.Sf3 Sc6 and Black won", "1.e4\te5\r\n2.Nf3\tNc6\r\n3.",
		}},
		{"progressive", "e4 e5 Nc6 Bc4 Nf3 Bxf7", []string{
			"1.e4 2.e5,Nc6 3.Bc4,Nf3,B:f7+", "1 e4; 2 e5 Nc6; 3 Bc4 Nf3 B×f7† Resigns",
			"1. e4\n2... e5/Nc6\n3. Bc4; Nf3; Bxf7 ch (3. d4, d5, dxc6) 1–0",
		}},
		{"marseillais", "e4 e5 Nc6 Nf3 d4", []string{
			"1.e4 e5/Nc6 2.Nf3/d4", "1. e4 e5, Nc6 2. Nf3, d4", "1. e4, e5, Nc6 2. Nf3 / d4",
			"1.e4, e5/Nc6; 2.Nf3 d4", "1.e4 1....e5/Nc6 2.Nf3/d4",
		}},
	} {
		want := after(t, tt.variant, "", tt.plain).State()
		for _, score := range tt.printed {
			if got := Check(startOf(tt.variant, ""), score, ""); !got.Legal || got.Final.State() != want {
				t.Errorf("%s: %q stops at %s: %v", tt.variant, score, got.Final.State(), got.Refusal)
			}
		}
	}
}

func TestFaultyScoresStopAtTheFault(t *testing.T) {
	for _, tt := range []struct {
		variant, score      string
		errorTurn, accepted int
		mentions            string
	}{
		{"chess", "1. e4 e5 3. Nf3", 3, 2, "numbered 3"},
		{"chess", "1. e4 2. d4", 2, 1, "Black's turn 1"},
		{"chess", "1. e4 e5 2. Nf3 hello 3. d4", 2, 3, `"hello"`},
		{"chess", "1. e4 e5 {never closed 2. Ke3", 2, 2, "never closed"},
		{"chess", "1. e4 e5 (1... c5 2. Ke3", 2, 2, "never closed"},
		{"progressive", "1. e4 2. e5; Nc6x6", 2, 1, "Nc6x6"},
		{"marseillais", "1. e4, d4", 1, 0, "only 1 move"},
		{"chess", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 8000), 1, 0, "more than 30000"},
		{"chess", strings.Repeat("(", 2<<20), 1, 0, "longer than 256 KB"},
	} {
		got := Check(startOf(tt.variant, ""), tt.score, "")
		if got.Legal || got.ErrorTurn != tt.errorTurn || len(got.Turns) != tt.accepted ||
			!strings.Contains(got.Refusal.Reason, tt.mentions) {
			t.Errorf("%.40q: %d turns, then turn %d: %v", tt.score, len(got.Turns), got.ErrorTurn, got.Refusal)
		}
	}
}

func TestPGNFilesAreDividedIntoGames(t *testing.T) {
	const file = `Club games

[White "O'Neil \"Jr\" Müller"]
[Result "1-0"]

1. e4 { a tag in a comment:
[White "nobody"] } e5 1-0

[White "Default"] [Result "0-1"]
[White "Third"]
[Variant "Fischerandom"]
[SetUp "1"]
[FEN "bnnrqkrb/pppppppp/8/8/8/8/PPPPPPPP/BNNRQKRB w KQkq - 0 1"]

1. O-O *
`
	for name, text := range map[string]string{
		"plain":        file,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"),
		"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)),
		"Latin-1":      strings.ReplaceAll(file, "ü", "\xfc"),
	} {
		records, err := ReadPGN(text)
		if err != nil || len(records) != 3 || records[0].Tag("white") != `O'Neil "Jr" Müller` {
			t.Fatalf("%s: read %+v, %v", name, records, err)
		}
		for i, turns := range []int{2, 0, 1} {
			if got := Check(must(records[i].Start(nil)), records[i].Score, ""); !got.Legal || len(got.Turns) != turns {
				t.Errorf("%s: game %d has %d turns, want %d: %v", name, i+1, len(got.Turns), turns, got.Refusal)
			}
		}
	}
}

func TestTagsAreThoseThatOtherProgramsExpect(t *testing.T) {
	for _, tt := range []struct{ variant, start, want string }{
		{"chess", "", ""},
		{"chess", "518", "Variant=Chess960 SetUp=1 FEN"},
		{"extinction", "", "Variant=Extinction"},
		{"losing", "", "Variant=Antichess"},
		{"xiangqi", "", "Variant=Xiangqi Ranks=1-10"},
		{"progressive", "NRNKBRQB", "Variant=Progressive SetUp=1 FEN"},
		{"chess", "NRNKBRQB/QBBNNRKR", "SetUp=1 FEN Castling=full"},
	} {
		p := startOf(tt.variant, tt.start)
		var got []string
		for _, tag := range p.Tags() {
			got = append(got, strings.TrimSuffix(tag.Name+"="+tag.Value, "="+p.FEN()))
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s %s has the tags %v, want %s", tt.variant, tt.start, got, tt.want)
		}
	}
}
