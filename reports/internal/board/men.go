package board

import (
	"cmp"
	"image/color"
	"slices"

	"chesspost/rules"
)

// figure is the drawing of a kind of man in one square: solid parts from back to front, then lines upon them.
type figure struct {
	parts   []Path
	details Path
}

const (
	foot      = "M24 88 V84 Q24 77 32 77 H68 Q76 77 76 84 V88 Z"
	band      = "M31 69 H69 Q72 73 69 77 H31 Q28 73 31 69 Z"
	stem      = "M35 77 Q44 68 43 52 H57 Q56 68 65 77 Z"
	horseHead = "M31 77 Q31 64 42 56 Q48 51 48 44 Q43 49 36 50 Q32 52 29 57 Q25 60 21 56 Q16 54 17 48 " +
		"Q23 38 27 29 Q30 23 36 21 L36 11 L46 19 Q63 18 71 36 Q76 50 71 77 Z"
	horseFace = "M36 31 L33.5 34 M23.5 49.5 L23 50.5 M53 27 Q67 36 64.5 66"
)

func drawn(details string, parts ...string) figure {
	f := figure{details: path(details)}
	for _, part := range parts {
		f.parts = append(f.parts, path(part))
	}
	return f
}

func (f figure) with(parts ...Path) figure {
	f.parts = append(f.parts, parts...)
	return f
}

// inverted is how problemists draw a man that is derived from another.
func (f figure) inverted() figure {
	turned := figure{details: f.details.inverted()}
	for _, part := range f.parts {
		turned.parts = append(turned.parts, part.inverted())
	}
	return turned
}

var (
	queen = drawn("M34 69 H66 M33 77 H67",
		"M31 69 L17 31 L34 52 L32 22 L44 49 L50 17 L56 49 L68 22 L66 52 L83 31 L69 69 Z", band, foot).
		with(circle(16, 29, 4.5), circle(32, 20, 4.5), circle(50, 15, 4.5), circle(68, 20, 4.5), circle(84, 29, 4.5))
	knight = drawn(horseFace+" M33 77 H67", horseHead, foot)
)

// figures go by a man's name, since one letter means different men in different games.
var figures = map[string]figure{
	"king": drawn("M50 53 V68 M34 69 H66 M33 77 H67",
		"M47 8 H53 V14 H59 V20 H53 V30 H47 V20 H41 V14 H47 Z",
		"M50 27 Q39 28 41 39 L50 58 L59 39 Q61 28 50 27 Z",
		"M32 69 Q14 55 18 43 Q23 32 36 36 Q46 40 50 52 Q54 40 64 36 Q77 32 82 43 Q86 55 68 69 Z", band, foot),
	"queen": queen, "grasshopper": queen.inverted(), "knight": knight, "nightrider": knight.inverted(),
	"rook": drawn("M38 41 H62 M33 77 H67", "M32 77 L36 40 H64 L68 77 Z",
		"M27 17 H37 V25 H45 V17 H55 V25 H63 V17 H73 V33 L64 41 H36 L27 33 Z", foot),
	"bishop": drawn("M57 34 L48 47 M40 60 H60 M33 77 H67", "M41 66 Q40 74 34 77 H66 Q60 74 59 66 Z",
		"M50 19 Q30 34 32 48 Q33 56 40 60 H60 Q67 56 68 48 Q70 34 50 19 Z",
		"M37 60 H63 Q67 63.5 63 67 H37 Q33 63.5 37 60 Z", foot).with(circle(50, 15, 4.5)),
	"pawn": drawn("", "M36 78 Q45 68 44 53 H56 Q55 68 64 78 Z", "M28 88 V85 Q28 78 36 78 H64 Q72 78 72 85 V88 Z",
		"M39 47 H61 Q66 50.5 61 54 H39 Q34 50.5 39 47 Z").with(circle(50, 35, 12)),
	// A knight looks out of a rook.
	"chancellor": drawn("M38 45 V53 H44 V45 H56 V53 H62 V45 M34 64 H66 M33 77 H67 M40 19 L38.5 21").with(
		path(horseHead).placed(0.7, 15, -3),
		path("M20 45 H38 V53 H44 V45 H56 V53 H62 V45 H80 V56 L68 64 L70 77 H30 L32 64 L20 56 Z"), path(foot)),
	// A knight stands behind a bishop, and looks out of a queen's crown.
	"archbishop": drawn("M71 36 L64 47 M65 26 Q48 40 52 56 Q53 60 55 62 H75 M29 34 L27 36.5 M33 77 H67").with(
		path(horseHead).placed(0.85, -3, 10), path("M55 62 Q55 72 48 77 H76 Q75 70 75 62 Z"),
		path("M65 26 Q48 40 52 56 Q53 60 55 62 H75 Q81 58 82 50 Q82 38 65 26 Z"), circle(65, 21, 4.5), path(foot)),
	"amazon": drawn("M30 57 L37 63 L41 50 L50 62 L59 50 L63 63 L70 57 M34 69 H66 M33 77 H67 M40 21 L38.5 23").with(
		path(horseHead).placed(0.75, 13, -3), path("M31 69 L14 42 L37 63 L41 50 L50 62 L59 50 L63 63 L86 42 L69 69 Z"),
		circle(13, 40, 4.5), circle(87, 40, 4.5), path(band), path(foot)),
	// The courier carries a letter, and the cross of the fers shows how it steps.
	"courier": drawn("M30 25 L50 41 L70 25 M33 77 H67", stem, "M24 20 H76 V54 H24 Z", foot),
	"fers":    drawn("M44 33 L56 45 M56 33 L44 45 M33 77 H67", stem, "M50 16 L73 39 L50 62 L27 39 Z", foot),
	"guard":   drawn("M37 34 L63 60 M63 34 L37 60", "M50 12 Q64 22 80 21 Q83 70 50 90 Q17 70 20 21 Q36 22 50 12 Z"),
	"elephant": drawn("M26 37 L26 38 M42 30 Q54 40 42 53",
		"M8 72 Q8 50 13 35 Q20 18 40 22 Q48 24 52 26 Q88 20 89 50 V80 H74 V66 H55 V80 "+
			"H40 V60 Q30 60 24 53 Q20 62 21 72 Z"),
	"cannon": {
		parts:   []Path{path("M16 53 L78 19 L88 36 L30 77 Q10 77 16 53 Z"), circle(47, 67, 19)},
		details: slices.Concat(circle(47, 67, 13), circle(47, 67, 1.5), path("M70 27 L77 39")),
	},
}

// drawnAs has the men of a lined board. On another they could stand beside their twins, and so show their letters.
var drawnAs = map[string]string{
	"general": "king", "chariot": "rook", "horse": "knight", "soldier": "pawn", "adviser": "guard", "advisor": "guard",
}

func figureOf(style rules.Style, name string) (f figure, known bool) {
	if style == rules.Lined {
		name = cmp.Or(drawnAs[name], name)
	}
	f, known = figures[name]
	return f, known
}

// painted gives a figure its colours.
func (f figure) painted(body, outline, details color.RGBA, detailWidth float64) []Shape {
	var shapes []Shape
	for _, part := range f.parts {
		shapes = append(shapes, Shape{part, body, outline, 3.2})
	}
	if len(f.details) > 0 {
		shapes = append(shapes, Shape{Path: f.details, Stroke: details, Width: detailWidth})
	}
	return shapes
}

// Figure draws what stands on a square, within a square at the origin. On a lined
// board the men are discs, and so is a man that has no figure: it shows its letter.
func Figure(style rules.Style, cell rules.Cell) []Shape {
	switch {
	case cell.Closed:
		return []Shape{
			{Path: rectangle(8, 8, 84, 84), Fill: slate},
			{Path: path("M34 34 L66 66 M66 34 L34 66"), Stroke: white, Width: 6},
		}
	case cell.Empty():
		return nil
	}
	f, known := figureOf(style, cell.Name)
	if known && style != rules.Lined {
		if cell.Color == rules.White {
			return f.painted(white, black, black, 3.2)
		}
		return f.painted(black, black, white, 2.6)
	}
	disc, sign := white, red
	if cell.Color == rules.Black {
		disc, sign = black, white
	}
	shapes := []Shape{{circle(50, 50, 44), disc, black, 3.2}}
	if !known {
		return append(shapes, Shape{Path: lettering(Label{string(cell.Letter), Point{50, 50}, 56}), Fill: sign})
	}
	for _, shape := range f.painted(sign, sign, disc, 5) {
		shapes = append(shapes, shape.Placed(0.7, 15, 14))
	}
	return shapes
}
