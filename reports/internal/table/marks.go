package table

import (
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney"
)

// Mark is how a crosstable shows one game to the player of its row.
type Mark struct {
	Sign  string
	Words msg.Message
	// Class is a word for a style sheet.
	Class string
}

var (
	won           = Mark{"1", msg.New("site.won"), "won"}
	drawn         = Mark{"½", msg.New("site.drew"), "drew"}
	lost          = Mark{"0", msg.New("site.lost"), "lost"}
	wonByDefault  = Mark{"+", msg.New("crosstable.mark.won_by_default"), "won"}
	lostByDefault = Mark{"-", msg.New("crosstable.mark.lost_by_default"), "lost"}
	running       = Mark{"*", msg.New("crosstable.mark.still_playing"), "running"}
	void          = Mark{"v", msg.New("crosstable.mark.void"), "void"}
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
	return Mark{"(" + mark.Sign + ")", msg.New("site.provisional", "Result", mark.Words), running.Class}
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
func key(r msg.Reader, parts []string, group tourney.Group, columns []column) string {
	used, anyProvisional := map[string]bool{}, false
	for _, row := range group.Rows {
		for _, cell := range gamesOf(row) {
			used[MarkOf(cell).Sign], anyProvisional = true, anyProvisional || isProvisional(cell)
		}
	}
	if anyProvisional {
		parts = append(parts, r.Say("swiss.key_provisional"))
	}
	for _, mark := range []Mark{wonByDefault, lostByDefault, running, void} {
		if used[mark.Sign] {
			parts = append(parts, mark.Sign+" "+r.Text(mark.Words))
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
	return r.Say("crosstable.key", "Signs", parts)
}
