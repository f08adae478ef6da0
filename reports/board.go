package reports

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// BoardText draws a diagram in plain ASCII as one side sees it, and says what its letters mean.
// Every square has a character of its own, so the board can be read in any font.
func BoardText(d rules.Diagram, side rules.Color) string {
	if d.Boards == 0 {
		return ""
	}
	return strings.Join(append(board.Grid(d, board.View{Side: side}), board.Legend(d, board.View{})...), "\n") + "\n"
}
