package board

import (
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
)

func TestAGridIsCountedFromA1OnEveryKindOfBoard(t *testing.T) {
	d := diagramOf(t, "k2/3/K2")
	d.Style = rules.Gridded
	black := View{Side: rules.Black, Marked: []rules.Square{{File: 1}, {File: 2}}}
	want := `_|_ K  1
_|_ _  2
-+---
_|_ k  3
-----
c b a
White: king a1.
Black: king a3.
Grid lines: after file b; after rank 2.`
	if got := strings.Join(append(Grid(d, black), (View{}).InWords(d)...), "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	// Black sees the line after the first column and the second row, over any mark.
	const left, top = 24, 12
	p := picture(t, d, black)
	if p.At(left+48, top+24) != brown || p.At(left+24, top+96) != brown || p.At(left+96, top+72) == brown {
		t.Error("the picture's lines are out of place")
	}
	if !strings.HasSuffix(SVG(d, black), `fill="`+hex(brown)+`"/></svg>`) {
		t.Error("the SVG has no lines above its men")
	}
}

func TestAChartTellsMovesFromCaptures(t *testing.T) {
	d := diagramOf(t, "3/1N1")
	view := View{Moves: []rules.Square{{}, {Rank: 1}}, Captures: []rules.Square{{}, {File: 2}}}
	want := []string{
		"+ _ _  2", "* N !  1",
		"White: knight b1.", "It moves or captures: a1.", "It only moves: a2.", "It only captures: c1.",
	}
	if got := append(Grid(d, view)[:2], view.InWords(d)...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	const x, y = 24 + 24, 12 + 24
	if p := picture(t, d, view); p.At(x, y+48) != red || p.At(x+96, y+48) != red || p.At(x, y) == red {
		t.Error("the dot and the cross should be red in the middle, and the ring not")
	}
}

func TestNoTwoMenShareAFigureOrASign(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{"knight", "horse", "nightrider", "archbishop", "amazon", "queen", "grasshopper"} {
		tile := string(tilePixels(tileKey{style: rules.Chequered, cell: rules.Cell{Letter: 'N', Name: name}}))
		if twin, ok := seen[tile]; ok {
			t.Errorf("the %s looks like the %s", name, twin)
		}
		seen[tile] = name
	}
	// C is the French knight too. Moves give that letter to the variant's own man, and so must the board.
	if got := Grid(diagramOf(t, "NCX"), View{Letters: "fr"})[0]; got != "N C X  1" {
		t.Errorf("got %q", got)
	}
	if got := Grid(diagramOf(t, "NPX"), View{Letters: "nl"})[0]; got != "P Y X  1" {
		t.Errorf("in Dutch, where P is the knight, got %q", got)
	}
}
