package reports

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// BoardText draws a diagram in plain ASCII as one side sees it, and says what its letters mean.
// Every square has a character of its own, so the board can be read in any font.
func BoardText(d rules.Diagram, side rules.Color) string {
	return boardText(d, board.View{Side: side})
}

// ChartText is [BoardText] for the chart of a man's move.
func ChartText(chart rules.Chart) string { return boardText(chart.Board, board.ViewOf(chart)) }

func boardText(d rules.Diagram, view board.View) string {
	if d.Boards == 0 {
		return ""
	}
	return strings.Join(append(board.Grid(d, view), board.Legend(d, view)...), "\n") + "\n"
}
