package board

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
)

func diagramOf(t *testing.T, men string) (d rules.Diagram) {
	t.Helper()
	if err := json.Unmarshal([]byte(`{"style":"chequered","men":"`+men+`"}`), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func startOf(t *testing.T, v *rules.Variant) rules.Diagram {
	t.Helper()
	start, err := v.Start("")
	if err != nil {
		t.Fatal(err)
	}
	position, err := v.Position(start.Nth(0))
	if err != nil {
		t.Fatal(err)
	}
	return position.Diagram()
}

func picture(t *testing.T, d rules.Diagram, v View) *image.Paletted {
	t.Helper()
	data, err := PNG(d, v)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	p := decoded.(*image.Paletted)
	if slices.Contains(p.Pix, seeThrough) {
		t.Error("the picture has an unpainted pixel")
	}
	return p
}

func TestThePictureIsSeenFromEitherSide(t *testing.T) {
	d := diagramOf(t, "7r/8/8/8/8/8/8/R7")
	// The middle of the bottom left square, its corner, and the corner of its neighbour.
	const x, y = 48, 12 + 7*48 + 26
	for side, man := range map[rules.Color]any{rules.White: white, rules.Black: black} {
		p := picture(t, d, View{Side: side, Marked: []rules.Square{{File: 1}}})
		if p.At(x, y) != man || p.At(x-22, y) != darkSquare || (p.At(x+48, y) == lightMarked) != (side == rules.White) {
			t.Errorf("%s sees a man %v on %v, beside %v", side, p.At(x, y), p.At(x-22, y), p.At(x+48, y))
		}
	}
}

func TestEveryManOfEveryVariantHasItsOwnFigure(t *testing.T) {
	for _, v := range rules.Variants() {
		d := startOf(t, v)
		picture(t, d, View{Marked: []rules.Square{{}, {File: 4, Rank: 4}}})
		seen := map[string]string{}
		for _, man := range v.Men() {
			if _, known := figureOf(d.Style, man.Name); !known {
				t.Errorf("%s: the %s has no figure", v.Key(), man.Name)
			}
			tile := string(tilePixels(tileKey{style: d.Style, cell: rules.Cell{Letter: man.Letter, Name: man.Name}}))
			if twin, ok := seen[tile]; ok {
				t.Errorf("%s: the %s looks like the %s", v.Key(), man.Name, twin)
			}
			seen[tile] = man.Name
		}
	}
}

func TestAManWithoutAFigureShowsItsLetter(t *testing.T) {
	if bytes.Equal(picture(t, diagramOf(t, "X"), View{}).Pix, picture(t, diagramOf(t, "Z"), View{}).Pix) {
		t.Error("X and Z look alike")
	}
}

func TestADiagramWithoutSquaresHasNoPicture(t *testing.T) {
	if _, err := PNG(rules.Diagram{}, View{}); err == nil {
		t.Error("got no error")
	}
}

func TestTextShowsTwoBoardsAndClosedSquares(t *testing.T) {
	d := diagramOf(t, "n*/2|2/NN")
	got := strings.Join(slices.Concat(Grid(d, View{}), Legend(d, View{}), (View{}).InWords(d)), "\n")
	want := `Board A
n #  2
_ _  1
---
a b

Board B
_ _  2
N N  1
---
a b
CAPITALS are White, small are Black.
N=knight, _=empty, #=closed.
Board A, White: no men.
Board A, Black: knight a2.
Board B, White: knights a1 b1.
Board B, Black: no men.
Closed: b2.`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSVGIsWellFormedAndDefinesWhatItUses(t *testing.T) {
	for _, v := range rules.Variants() {
		d := startOf(t, v)
		symbols, svg := Symbols(d), SVG(d, View{Marked: []rules.Square{{}, {File: 1}}})
		if err := xml.Unmarshal([]byte("<p>"+symbols+svg+"</p>"), new(struct{})); err != nil {
			t.Errorf("%s: %v", v.Key(), err)
		}
		for _, use := range regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(svg, -1) {
			if strings.Count(symbols, `id="`+use[1]+`"`) != 1 {
				t.Errorf("%s: %s is not defined once", v.Key(), use[1])
			}
		}
	}
}
