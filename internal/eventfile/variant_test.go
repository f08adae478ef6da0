package eventfile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/internal/textfile"
	"chesspost/rules"
)

const sampleVariant = `key: sample
name: Sample Chess
conditions: [grid, no-capture]
men:
  N: {name: nightrider, moves: NN}
  Y: {name: yak, moves: WD}
fen: rnbykbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBYKBNR w - - 0 1
castling: none
double_step: none
promotions: [Y, R, N]
rules: Play fair.
`

func definitionOf(text string) (rules.Definition, error) {
	file, err := VariantOf("ours.yaml", []byte(text), textfile.Options{})
	if err != nil {
		return rules.Definition{}, err
	}
	return file.Definition, nil
}

func TestAVariantFileIsReadAsPeopleTypeIt(t *testing.T) {
	want := rules.Definition{
		Key: "sample", Name: "Sample Chess", Conditions: []string{"grid", "no-capture"},
		Men: map[string]rules.ManDefinition{"N": {Name: "nightrider", Moves: "NN"}, "Y": {Name: "yak", Moves: "WD"}},
		FEN: "rnbykbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBYKBNR w - - 0 1", Castling: []string{"none"}, DoubleStep: "none",
		Promotions: []string{"Y", "R", "N"}, Rules: "Play fair.",
	}
	for _, change := range [][2]string{
		{"[grid, no-capture]", "Grid, No capture"}, {"[grid, no-capture]", "\n  - grid\n  - no_capture"},
		{"[Y, R, N]", "Y R N"}, {"[Y, R, N]", "YRN"}, {"[Y, R, N]", "[Y R N]"},
		{"castling: none", "castling: no"}, {"double_step: none", "double_step: false"},
		{"Play fair.", "|\n  Play fair.\n"}, {"\n", "\r\n"}, {"key", "\uFEFFkey"},
	} {
		got, err := definitionOf(strings.ReplaceAll(sampleVariant, change[0], change[1]))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %q it is %+v, %v", change[1], got, err)
		}
	}
}

func TestAFaultInAVariantFileHasItsLine(t *testing.T) {
	for _, tt := range [][3]string{
		{"grid", "gird", "line 3: conditions: "},
		{"WD", "W?", "line 6: men.Y.moves: "},
		{"moves: WD", "move: WD", `line 6: men.Y: unknown key "move"`},
		{"{name: yak, moves: WD}", "WD", `line 6: men.Y: expected keys and values, such as "name: ..."`},
		{"\n  N: {name: nightrider, moves: NN}\n  Y: {name: yak, moves: WD}", " Y", "line 4: men: expected keys"},
		{"  N:", "  Y:", `line 6: men: the key "Y" is already given on line 5`},
		{"8/8/8/8", "8/9/8/8", "line 7: fen: "},
		{"[Y, R, N]", "[]", "line 10: promotions: the list is empty"},
		{"key: sample", "id: cup", "line 1: id: this key belongs in a tournament file"},
		{"Play fair.", strings.Repeat("x", variantSizeLimit), "larger than the limit of 64 KiB"},
	} {
		if _, err := definitionOf(strings.Replace(sampleVariant, tt[0], tt[1], 1)); err == nil ||
			!strings.Contains(err.Error(), tt[2]) {
			t.Errorf("with %.40q the error is %v, want %q", tt[1], err, tt[2])
		}
	}
}

func TestATournamentFileHasOneVariant(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cup.yaml")
	for text, want := range map[string]string{
		"variant: chess\nvariant_file: ours.yaml": "" +
			"line 2: variant_file: variant is given too",
		"id: cup\nvariant_file: ours.yaml":                      "line 2: variant_file: cannot read",
		"variant_definition:\n  key: ours\n  conditions: cirse": "line 3: variant_definition.conditions: ",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path, time.UTC, textfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzVariant(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 9))
	f.Add(sampleVariant)
	for range 40 {
		d := rules.Definition{Key: "n", Name: awkwardText(random)}
		d.Rules = awkwardText(random) + "\n\n" + awkwardText(random)
		f.Add(FormatVariant(d))
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := definitionOf(text)
		if err != nil {
			return
		}
		if again, err := definitionOf(FormatVariant(d)); err != nil || !reflect.DeepEqual(again, d) {
			t.Errorf("%+v is written as\n%s\nand read as %+v, %v", d, FormatVariant(d), again, err)
		}
	})
}
