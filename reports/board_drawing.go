package reports

import (
	"chesspost/internal/msg"
	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// BoardDrawing is a diagram for a web page, with what is needed to tell which square is pointed at.
type BoardDrawing struct {
	// HTML is an svg element of class "board", after an invisible one that defines its men.
	// Each man is a use element whose x and y are those of its square, in the group of class "men".
	HTML string
	// Width, Height and Unit, the side of a square, are in the drawing's own measure.
	Width, Height, Unit float64
	// Squares are in no particular order.
	Squares []DrawnSquare
	// Key explains any unfamiliar figures.
	Key string
}

// DrawnSquare is a square and its top left corner.
type DrawnSquare struct {
	rules.Square
	X, Y float64
}

// DrawBoard draws a diagram as one side sees it, with some squares marked. Two boards stand one above the other,
// unless abreast is set. Its key and labels are in the language l.
func DrawBoard(
	l rules.Language, d rules.Diagram, side rules.Color, marked []rules.Square, abreast bool,
) BoardDrawing {
	return drawBoard(d, board.View{Side: side, Marked: marked, Abreast: abreast, Language: msg.Language(l)})
}

// DrawChart draws the chart of a man's move, with its key and labels in the language l.
func DrawChart(l rules.Language, chart rules.Chart) BoardDrawing {
	view := board.ViewOf(chart)
	view.Language = msg.Language(l)
	return drawBoard(chart.Board, view)
}

func drawBoard(d rules.Diagram, view board.View) BoardDrawing {
	drawing := BoardDrawing{HTML: board.Symbols(d) + board.SVG(d, view), Unit: board.Unit}
	drawing.Key = view.Figures(d)
	drawing.Width, drawing.Height = board.Size(d, view)
	for s := range board.Squares(d) {
		corner := board.Corner(d, view, s)
		drawing.Squares = append(drawing.Squares, DrawnSquare{s, corner.X, corner.Y})
	}
	return drawing
}
