package rules

import "strings"

// Score writes a game for people, one line for each turn number: "2. e5, Nc6" in
// Progressive, "1. e4 e5" elsewhere. Each turn is a list of moves, as [Turn.SAN] gives it.
func Score(start *Position, turns [][]string) []string {
	v, number, side := start.board.v, start.Number(), start.ToMove()
	var lines []string
	for _, turn := range turns {
		if side == Black && !v.progressive && len(lines) > 0 {
			lines[len(lines)-1] += " " + v.Join(turn)
		} else {
			lines = append(lines, v.label(number, side)+" "+v.Join(turn))
		}
		number, side = v.nextNumber(number, side), side.Other()
	}
	return lines
}

// Movetext writes a game as PGN's movetext, without the result. Its lines leave room for one within 80 columns.
func Movetext(start *Position, turns [][]string) string {
	const width = 79 - len(" "+Draw)
	var lines []string
	for _, token := range strings.Fields(strings.Join(Score(start, turns), " ")) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(token) <= width {
			lines[last] += " " + token
		} else {
			lines = append(lines, token)
		}
	}
	return strings.Join(lines, "\n")
}
