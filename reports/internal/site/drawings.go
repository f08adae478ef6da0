package site

import (
	"html/template"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// drawing leaves two boards for the style sheet to arrange: side by side, or on a phone one above the other.
func drawing(d rules.Diagram, side rules.Color, marked []rules.Square) template.HTML {
	v := board.View{Side: side, Marked: marked}
	if d.Boards == 1 {
		return template.HTML(board.SVG(d, v))
	}
	return template.HTML(`<div class="boards">` + board.SVGApart(d, v) + "</div>")
}

func isWide(d rules.Diagram) bool { return d.Boards*d.Files > d.Ranks+2 }

func figureOf(title string, d rules.Diagram) figure {
	return figure{title, drawing(d, rules.White, nil), isWide(d)}
}

// chartOfMove shows how a man moves, and says it in words.
func chartOfMove(chart rules.Chart) figure {
	view := board.ViewOf(chart)
	title := "The move of the " + chart.Man.Name + ". " + view.Signs(chart.Board)
	return figure{title, template.HTML(board.SVG(chart.Board, view)), isWide(chart.Board)}
}

// symbolsOf defines the men of the diagrams.
func symbolsOf(diagrams []rules.Diagram) template.HTML {
	if len(diagrams) == 0 {
		return ""
	}
	return template.HTML(board.Symbols(diagrams...))
}
