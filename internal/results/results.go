// Package results reads a game's result as a director writes it.
package results

import (
	"strings"

	"chesspost/rules"
)

var spelling = strings.NewReplacer(
	" ", "",
	"–", "-", "—", "-", "−", "-", ":", "-",
	"½", "1/2", "0.5", "1/2", "0,5", "1/2",
)

// Parse reads 1-0, 0-1, 1/2-1/2, draw or 0-0, in any usual spelling. It returns "" for anything else.
func Parse(text string) rules.Result {
	switch result := rules.Result(spelling.Replace(strings.ToLower(text))); result {
	case rules.WhiteWins, rules.BlackWins, rules.Draw, rules.BothLose:
		return result
	case "draw", "drawn", "1/2":
		return rules.Draw
	}
	return ""
}
