package board

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// cellSide is the width in squares of a cell of a gridded board.
const cellSide = 2

// reach is one of the things that a chart says a man may do on a square.
type reach struct {
	moves, captures bool
	sign            rune
	shape           Shape
	// These say what the sign means in a legend, in a list of squares and under a picture.
	legend, listed, drawn msg.ID
}

var reaches = []reach{
	{true, true, '*', Shape{Path: circle(50, 50, 17), Fill: red},
		"diagram.both.legend", "diagram.both.listed", "diagram.both.drawn"},
	{true, false, '+', Shape{Path: circle(50, 50, 17), Stroke: red, Width: 7},
		"diagram.moves.legend", "diagram.moves.listed", "diagram.moves.drawn"},
	{false, true, '!', Shape{Path: path("M32 32 L68 68 M68 32 L32 68"), Stroke: red, Width: 10},
		"diagram.captures.legend", "diagram.captures.listed", "diagram.captures.drawn"},
}

// squares lists where a view shows the reach.
func (r reach) squares(d rules.Diagram, v View) (squares []rules.Square) {
	for s := range Squares(d) {
		if slices.Contains(v.Moves, s) == r.moves && slices.Contains(v.Captures, s) == r.captures {
			squares = append(squares, s)
		}
	}
	return squares
}

func reachesIn(d rules.Diagram, v View) []reach {
	return slices.DeleteFunc(slices.Clone(reaches), func(r reach) bool { return r.squares(d, v) == nil })
}

// Foreground draws what lies over the marks and the men: the lines of a grid, and the signs of a chart.
func Foreground(d rules.Diagram, v View) (shapes []Shape) {
	const half = 100.0 / 24 // of a line's width, which is whole pixels in a picture
	var lines Path
	for board := range d.Boards {
		o := origin(d, v, board)
		for _, file := range cellEdges(d, d.Files) {
			x := max(Corner(d, v, rules.Square{Board: board, File: file - 1}).X,
				Corner(d, v, rules.Square{Board: board, File: file}).X)
			lines = append(lines, rectangle(x-half, o.Y, 2*half, float64(d.Ranks*Unit))...)
		}
		for _, rank := range cellEdges(d, d.Ranks) {
			y := max(Corner(d, v, rules.Square{Board: board, Rank: rank - 1}).Y,
				Corner(d, v, rules.Square{Board: board, Rank: rank}).Y)
			lines = append(lines, rectangle(o.X, y-half, float64(d.Files*Unit), 2*half)...)
		}
	}
	if lines != nil {
		shapes = append(shapes, Shape{Path: lines, Fill: brown})
	}
	for _, r := range reaches {
		for _, s := range r.squares(d, v) {
			corner := Corner(d, v, s)
			shapes = append(shapes, r.shape.Placed(1, corner.X, corner.Y))
		}
	}
	return shapes
}

// cellEdges lists, of so many files or ranks, those at which a new cell of a grid begins.
func cellEdges(d rules.Diagram, count int) (edges []int) {
	for at := cellSide; at < count && d.Style == rules.Gridded; at += cellSide {
		edges = append(edges, at)
	}
	return edges
}

// divided reports whether a line of a grid runs between two neighbouring files or ranks.
func divided(d rules.Diagram, a, b int) bool {
	return d.Style == rules.Gridded && a/cellSide != b/cellSide
}

// IsChart reports whether the view shows a man's move, and not a position.
func (v View) IsChart() bool { return len(v.Moves)+len(v.Captures) > 0 }

// ViewOf shows the move of a chart's man on its board.
func ViewOf(chart rules.Chart) View { return View{Moves: chart.Moves, Captures: chart.Captures} }
