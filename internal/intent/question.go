package intent

import (
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

var (
	twoTurns       = withHowToMove("question.two_turns")
	takenBack      = withHowToMove("question.taken_back")
	wrongScore     = withHowToMove("question.wrong_score")
	onlyCondition  = withHowToMove("question.only_condition")
	twoVersions    = withHowToMove("question.two_versions")
	doubtedMoves   = withHowToMove("question.doubted_moves")
	askedMoves     = withHowToMove("question.asked_moves")
	mentionedMoves = withHowToMove("question.mentioned_moves")

	belowSignature = msg.New("question.below_signature")
	twoGames       = msg.New("question.two_games")
	twoRulings     = msg.New("question.two_rulings")
	twoTries       = msg.New("question.two_tries")
	notACommand    = msg.New("question.not_a_command")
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

// notPlain returns the question about moves that were not plainly stated.
func notPlain(s stance) msg.Message {
	switch s {
	case asked:
		return askedMoves
	case mentioned:
		return mentionedMoves
	}
	return doubtedMoves
}

const maxUnclear = 500

// ask puts a question about some lines. The first question stands.
func (r *reader) ask(question msg.Message, lines ...int) {
	if r.message.Question != "" {
		return
	}
	slices.Sort(lines)
	var unclear []string
	for _, n := range slices.Compact(lines) {
		unclear = append(unclear, english.Clip(r.lines[n].typed, maxUnclear))
		r.lines[n].withheld = true
	}
	r.message.Question, r.message.Unclear = question.String(), strings.Join(unclear, "\n")
}
