package table

import (
	"slices"
	"strings"

	"chesspost/tourney"
)

// Mark is how a crosstable shows one game to the player of its row.
type Mark struct {
	Sign  string
	Words string
	// Class is a word for a style sheet.
	Class string
}

var (
	won           = Mark{"1", "won", "won"}
	drawn         = Mark{"½", "drew", "drew"}
	lost          = Mark{"0", "lost", "lost"}
	wonByDefault  = Mark{"+", "won by default", "won"}
	lostByDefault = Mark{"-", "lost by default", "lost"}
	running       = Mark{"*", "still playing", "running"}
	void          = Mark{"v", "void", "void"}
)

// ownCell fills the diagonal where it cannot be shaded.
const ownCell = "X"

// MarkOf returns the mark for a game.
func MarkOf(c tourney.Cell) Mark {
	byDefault := c.ByDefault()
	switch {
	case c.Status == tourney.Playing:
		return running
	case c.Status == tourney.Cancelled:
		return void
	case c.Points == 1 && byDefault:
		return wonByDefault
	case c.Points == 1:
		return won
	case c.Points > 0:
		return drawn
	case byDefault:
		return lostByDefault
	default:
		return lost
	}
}

// Against returns the games of a line against the player of another.
func (l Line) Against(opponent int) []tourney.Cell {
	if opponent >= len(l.Cells) {
		return nil
	}
	return l.Cells[opponent]
}

// Signs returns the text of a cell: a mark for each game, or a cross on the diagonal.
func (t Table) Signs(player, opponent int) string {
	if player == opponent {
		return ownCell
	}
	var signs []string
	for _, cell := range t.Lines[player].Against(opponent) {
		signs = append(signs, MarkOf(cell).Sign)
	}
	return strings.Join(signs, " ")
}

func key(group tourney.Group, columns []column) string {
	used := map[Mark]bool{}
	for _, row := range group.Rows {
		for _, cell := range slices.Concat(row.Cells...) {
			used[MarkOf(cell)] = true
		}
	}
	var parts []string
	for _, mark := range []Mark{wonByDefault, lostByDefault, running, void} {
		if used[mark] {
			parts = append(parts, mark.Sign+" "+mark.Words)
		}
	}
	for _, c := range columns {
		if c.Short != c.Long {
			parts = append(parts, c.Short+" "+c.Long)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Key: " + strings.Join(parts, ", ") + "."
}
