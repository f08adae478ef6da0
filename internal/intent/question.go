package intent

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
)

// Questions go into our own mails, so none of them shows a move.
const (
	howToMove      = " To move, please send just your turn, on a line of its own."
	twoTurns       = "Your mail holds more than one turn, or more moves than the turn, and it is not certain which you meant." + howToMove
	takenBack      = "Your mail holds a move, but also words that seem to correct it or take it back." + howToMove
	wrongScore     = "The earlier moves in your mail are not those of this game, so you may have another position in mind." + howToMove
	belowSignature = "The only moves in your mail stand in what looks like your signature or a quote. Please send your turn again at the top of your reply."
	onlyCondition  = "Your mail holds only a conditional move, and those are not played." + howToMove
	twoGames       = "Your mail names more than one game. Please send one mail for each game."
	twoRulings     = "Your mail holds more than one ruling. Please send one mail for each ruling."
	twoTries       = "Your mail tries more than one turn. Please send one mail for each."
	twoVersions    = "Your mail came in two versions, formatted and plain, and they hold different moves." + howToMove
	notACommand    = "It is not certain that you meant a command. If you did, please send its word alone on a line, with no question mark: \"draw\" offers or accepts a draw, and \"resign\" gives up the game."
	contradiction  = "Your mail asks for things that rule each other out. Please send only the one that you mean."
)

func notPlain(s stance) string {
	why := "Your mail speaks of moves, but it is not certain that you meant to play them."
	switch s {
	case asked:
		why = `Your moves end in a question mark, so you may only have been asking. To see what a turn would do, put the word "try" before it.`
	case mentioned:
		why = "Your moves share a line with other words and have no turn number, so they may be only a remark."
	}
	return why + howToMove
}

const maxUnclear = 500

// ask puts a question about some lines. The first question stands.
func (r *reader) ask(question string, lines ...int) {
	if r.message.Question != "" {
		return
	}
	slices.Sort(lines)
	var unclear []string
	for _, n := range slices.Compact(lines) {
		unclear = append(unclear, english.Clip(r.lines[n].typed, maxUnclear))
		r.lines[n].withheld = true
	}
	r.message.Question, r.message.Unclear = question, strings.Join(unclear, "\n")
}

var tooLong = fmt.Sprintf("You typed more than the limit of %d characters or %d moves. Please send a shorter mail.", maxTyped, maxMoves)
