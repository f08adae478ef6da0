package publish

import (
	"fmt"
	"strings"

	"chesspost/rules"
	"chesspost/tourney"
)

// DiagramAfter returns a game's board after the turn that a score numbers so: "12" or "12." is White's or a series,
// and "12..." Black's. "0" is the start, and "" the last position.
func DiagramAfter(g tourney.Game, number string) (rules.Diagram, error) {
	if g.Imported && len(g.Turns) == 0 && g.Status != tourney.Playing {
		return rules.Diagram{}, fmt.Errorf("only the result of game %s is on record", g.ID)
	}
	turns, err := turnsUpTo(g, strings.TrimSpace(strings.ReplaceAll(number, "…", "...")))
	if err != nil {
		return rules.Diagram{}, err
	}
	position, err := g.Position(turns)
	if err != nil {
		return rules.Diagram{}, err
	}
	return position.Diagram(), nil
}

func turnsUpTo(g tourney.Game, number string) (int, error) {
	start, err := g.Position(0)
	switch {
	case err != nil || number == "0":
		return 0, err
	case number == "":
		return len(g.Turns), nil
	case len(g.Turns) == 0:
		return 0, fmt.Errorf("game %s has had no turn", g.ID)
	}
	label := strings.TrimRight(number, ".") + "."
	if strings.HasSuffix(number, "..") && !start.Variant().Progressive() {
		label += ".."
	}
	for i := range g.Turns {
		if start.LabelAfter(i) == label {
			return i + 1, nil
		}
	}
	return 0, fmt.Errorf("game %s has no turn %q; its turns run from %q to %q, and 0 is the start",
		g.ID, number, start.Label(), start.LabelAfter(len(g.Turns)-1))
}

// DiagramOf returns the board of a FEN. For orthodox chess any will do, since composers go beyond its men and rules.
func DiagramOf(v *rules.Variant, fen string) (rules.Diagram, error) {
	if v.Key() == "chess" {
		return rules.ParseDiagram(fen)
	}
	position, err := v.ParseProblem(fen)
	if err != nil {
		return rules.Diagram{}, err
	}
	return position.Diagram(), nil
}
