// Package board is the one drawing of a diagram, for every medium.
//
// [Background], [Mark], [Figure] and [Foreground] give it as shapes, and [Corner] says where a square is.
// [PNG] and [SVG] paint those; [Grid], [Legend] and [Describe] say the same in text.
package board

import (
	"image/color"
	"iter"
	"strconv"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Unit is the width of a square in a drawing.
const Unit = 100

// margin is the width of the frame, which holds the coordinates.
const margin = 50

var (
	white       = color.RGBA{0xff, 0xff, 0xff, 0xff}
	black       = color.RGBA{0x1e, 0x1c, 0x1a, 0xff}
	red         = color.RGBA{0xb8, 0x24, 0x1c, 0xff}
	slate       = color.RGBA{0x62, 0x66, 0x6c, 0xff}
	frame       = color.RGBA{0xfa, 0xf6, 0xee, 0xff}
	brown       = color.RGBA{0x5c, 0x44, 0x2c, 0xff}
	lightSquare = color.RGBA{0xf0, 0xde, 0xbe, 0xff}
	darkSquare  = color.RGBA{0xbc, 0x94, 0x6c, 0xff}
	lightMarked = color.RGBA{0xf6, 0xea, 0x78, 0xff}
	darkMarked  = color.RGBA{0xd8, 0xc0, 0x48, 0xff}
	river       = color.RGBA{0xc8, 0xdc, 0xe0, 0xff}
)

// LabelInk is the colour of the coordinates.
var LabelInk = brown

// View is how a diagram is shown.
type View struct {
	// Side is the player who sits at the bottom.
	Side rules.Color
	// Marked are the squares of the last turn.
	Marked []rules.Square
	// Moves and Captures are where the man of a chart may go.
	Moves, Captures []rules.Square
	// Abreast puts two boards side by side. Otherwise they are stacked, which suits a phone.
	Abreast bool
	// Letters is the language of the piece letters in a [Grid].
	Letters rules.Language
	// Language is that of all words.
	Language msg.Language
}

func (v View) reader() msg.Reader { return msg.Reader{Language: v.Language} }

// Label is a short bold text in [LabelInk].
type Label struct {
	Text   string
	Centre Point
	Size   float64
}

// Squares lists a diagram's squares, board by board from a1.
func Squares(d rules.Diagram) iter.Seq[rules.Square] {
	return func(yield func(rules.Square) bool) {
		for i := range d.Boards * d.Ranks * d.Files {
			if !yield(rules.Square{Board: i / (d.Ranks * d.Files), File: i % d.Files, Rank: i / d.Files % d.Ranks}) {
				return
			}
		}
	}
}

// Name is what one of several boards is called.
func Name(board int) msg.Message { return msg.New("diagram.board", "Letter", string(rune('A'+board))) }

// panel returns the size of one board in its frame, and the height of the frame's top.
func panel(d rules.Diagram) (width, height, top float64) {
	top = margin / 2
	if d.Boards > 1 {
		top = 1.5 * margin
	}
	return float64(d.Files*Unit) + 1.5*margin, float64(d.Ranks*Unit) + top + margin, top
}

// Size returns the size of the whole drawing.
func Size(d rules.Diagram, v View) (width, height float64) {
	width, height, _ = panel(d)
	if v.Abreast {
		return width * float64(d.Boards), height
	}
	return width, height * float64(d.Boards)
}

// origin returns the top left corner of a board's squares.
func origin(d rules.Diagram, v View, board int) Point {
	width, height, top := panel(d)
	if v.Abreast {
		return Point{margin + width*float64(board), top}
	}
	return Point{margin, top + height*float64(board)}
}

// Corner returns the top left corner of a square.
func Corner(d rules.Diagram, v View, s rules.Square) Point {
	column, row := s.File, d.Ranks-1-s.Rank
	if v.Side == rules.Black {
		column, row = d.Files-1-s.File, s.Rank
	}
	o := origin(d, v, s.Board)
	return Point{o.X + float64(column*Unit), o.Y + float64(row*Unit)}
}

func isDark(d rules.Diagram, s rules.Square) bool {
	return d.Style != rules.Lined && (s.File+s.Rank)%2 == 0
}

// Background draws the empty boards in their frame.
func Background(d rules.Diagram, v View) ([]Shape, []Label) {
	width, height := Size(d, v)
	shapes := []Shape{{Path: rectangle(0, 0, width, height), Fill: frame}}
	var labels []Label
	width, height = float64(d.Files*Unit), float64(d.Ranks*Unit)
	for board := range d.Boards {
		o := origin(d, v, board)
		shapes = append(shapes,
			Shape{Path: rectangle(o.X-4, o.Y-4, width+8, height+8), Fill: brown},
			Shape{Path: rectangle(o.X, o.Y, width, height), Fill: lightSquare})
		if d.Style == rules.Lined {
			for _, shape := range linedBoard(d) {
				shapes = append(shapes, shape.Placed(1, o.X+Unit/2, o.Y+Unit/2))
			}
		}
		if d.Boards > 1 {
			labels = append(labels, Label{v.reader().Text(Name(board)), Point{o.X + width/2, o.Y - 36}, 38})
		}
		for file := range d.Files {
			x := Corner(d, v, rules.Square{Board: board, File: file}).X
			labels = append(labels, Label{string(rune('a' + file)), Point{x + Unit/2, o.Y + height + 24}, 30})
		}
		for rank := range d.Ranks {
			y := Corner(d, v, rules.Square{Board: board, Rank: rank}).Y
			labels = append(labels, Label{strconv.Itoa(rank + 1), Point{o.X - 27, y + Unit/2}, 30})
		}
	}
	var dark Path
	for s := range Squares(d) {
		if c := Corner(d, v, s); isDark(d, s) {
			dark = append(dark, rectangle(c.X, c.Y, Unit, Unit)...)
		}
	}
	if dark != nil {
		shapes = append(shapes, Shape{Path: dark, Fill: darkSquare})
	}
	return shapes, labels
}

// linedBoard draws the river, lines and palaces, with the top left point at the origin.
func linedBoard(d rules.Diagram) []Shape {
	right, bottom := float64((d.Files-1)*Unit), float64((d.Ranks-1)*Unit)
	bank := (bottom - Unit) / 2
	lines := rectangle(0, 0, right, bottom)
	for y := float64(Unit); y < bottom; y += Unit {
		lines = append(lines, line(0, y, right, y)...)
	}
	for x := float64(Unit); x < right; x += Unit {
		lines = append(append(lines, line(x, 0, x, bank)...), line(x, bank+Unit, x, bottom)...)
	}
	for _, y := range []float64{0, bottom - 2*Unit} {
		lines = append(lines, line(right/2-Unit, y, right/2+Unit, y+2*Unit)...)
		lines = append(lines, line(right/2+Unit, y, right/2-Unit, y+2*Unit)...)
	}
	return []Shape{{Path: rectangle(0, bank, right, Unit), Fill: river}, {Path: lines, Stroke: brown, Width: 4}}
}

// Mark draws the mark of the last turn for a square, within a square at the origin. It lies under the man.
func Mark(d rules.Diagram, s rules.Square) []Shape { return mark(d.Style, isDark(d, s)) }

func mark(style rules.Style, dark bool) []Shape {
	switch {
	case style == rules.Lined:
		return []Shape{{rectangle(2, 2, 96, 96), lightMarked, darkMarked, 4}, {Path: circle(50, 50, 7), Fill: brown}}
	case dark:
		return []Shape{{Path: rectangle(0, 0, Unit, Unit), Fill: darkMarked}}
	}
	return []Shape{{Path: rectangle(0, 0, Unit, Unit), Fill: lightMarked}}
}
