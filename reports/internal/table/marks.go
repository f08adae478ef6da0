package table

import (
	"strings"

	"chesspost/rules"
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

func isProvisional(c tourney.Cell) bool { return c.Status == tourney.Playing && c.Provisional != "" }

// provisional is the mark of a game that goes on, and counts as having some result when a Swiss is paired.
func provisional(c tourney.Cell) Mark {
	mark := lost
	switch c.Provisional {
	case rules.WinFor(c.Side):
		mark = won
	case rules.Draw:
		mark = drawn
	default:
	}
	return Mark{"(" + mark.Sign + ")", running.Words + ", and paired as if they " + mark.Words, running.Class}
}

// MarkOf returns the mark for a game.
func MarkOf(c tourney.Cell) Mark {
	byDefault := c.ByDefault()
	switch {
	case isProvisional(c):
		return provisional(c)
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

func signs(games []tourney.Cell) string {
	all := make([]string, len(games))
	for i, cell := range games {
		all[i] = MarkOf(cell).Sign
	}
	return strings.Join(all, " ")
}

// key adds to some explanations those of the marks and headings that a group uses.
func key(parts []string, group tourney.Group, columns []column) string {
	used, anyProvisional := map[Mark]bool{}, false
	for _, row := range group.Rows {
		for _, cell := range gamesOf(row) {
			used[MarkOf(cell)], anyProvisional = true, anyProvisional || isProvisional(cell)
		}
	}
	if anyProvisional {
		parts = append(parts, say("swiss.key_provisional"))
	}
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
