package intent

import (
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

var (
	twoTurns      = withHowToMove("question.two_turns")
	takenBack     = withHowToMove("question.taken_back")
	onlyCondition = withHowToMove("question.only_condition")
	unsure        = withHowToMove("question.unsure")

	twoGames       = msg.New("question.two_games")
	twoRulings     = msg.New("question.two_rulings")
	twoTries       = msg.New("question.two_tries")
	contradiction  = msg.New("question.contradiction")
	badRuling      = msg.New("question.bad_ruling")
	badDates       = msg.New("question.bad_dates")
	ambiguousDates = msg.New("question.ambiguous_dates")
	twoLeaves      = msg.New("question.two_leaves")
	tooLong        = msg.New("question.too_long", "Characters", maxTyped, "Moves", maxMoves)
)

func withHowToMove(id msg.ID) msg.Message {
	return msg.Join(msg.New(id), msg.New("question.how_to_move"))
}

const maxUnclear = 500

// ask puts a question about some lines. The first question stands.
func (r *reader) ask(question msg.Message, lines ...int) {
	if r.message.Question != "" {
		return
	}
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	var unclear []string
	for _, n := range lines {
		unclear = append(unclear, english.Clip(r.lines[n].typed, maxUnclear))
	}
	r.question, r.unclear = question, lines
	r.message.Question, r.message.Unclear = string(question.ID), strings.Join(unclear, "\n") // finish words it
}
