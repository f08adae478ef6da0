package site

import (
	"html/template"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// view puts two boards side by side, since a reader who steps through a game must see both.
func view(side rules.Color, marked []rules.Square) board.View {
	return board.View{Side: side, Marked: marked, Abreast: true}
}

func isWide(d rules.Diagram) bool { return d.Boards*d.Files > d.Ranks+2 }

func figureOf(title string, d rules.Diagram) figure {
	return figure{title, template.HTML(board.SVG(d, view(rules.White, nil))), isWide(d)}
}

// symbolsOf defines the men of the diagrams.
func symbolsOf(diagrams []rules.Diagram) template.HTML {
	if len(diagrams) == 0 {
		return ""
	}
	return template.HTML(board.Symbols(diagrams...))
}
