package intent

import (
	"slices"
	"strings"

	"chesspost/rules"
)

// played returns the moves already played under a turn number. It is false
// if the game's record does not reach back so far.
func (r *reader) played(number int) ([]string, bool) {
	turns, position := r.ctx.Turns, r.ctx.Position
	from, count := len(turns)-(position.Number()-number), 1
	if !position.Variant().Progressive() {
		from, count = len(turns)-2*(position.Number()-number), 2
		if position.ToMove() == rules.Black {
			from--
		}
	}
	if from < 0 {
		return nil, false
	}
	var moves []string
	for _, turn := range turns[min(from, len(turns)):min(from+count, len(turns))] {
		moves = append(moves, strings.FieldsFunc(strings.Join(turn, " "), isSeparator)...)
	}
	return moves, true
}

// markEcho notices a run that repeats the score. Where both sides share a
// number, it takes White's move off the front of "2. Nf3 Nc6".
func (r *reader) markEcho(run *run) {
	if r.ctx.Position == nil || run.number == 0 || run.number > r.ctx.Position.Number() || len(run.moves) == 0 {
		return
	}
	played, known := r.played(run.number)
	if run.number < r.ctx.Position.Number() {
		run.echo = !known
		for i := range played {
			run.echo = run.echo || len(run.moves) <= len(played[i:]) && r.repeats(run.moves, played[i:i+len(run.moves)])
		}
		return
	}
	if len(played) == 0 || len(run.moves) < len(played) || strings.HasSuffix(run.label, "...") ||
		!r.repeats(run.moves[:len(played)], played) {
		return
	}
	if len(run.moves) == len(played) {
		run.echo = true
	} else if !r.legal(*run) {
		run.label, run.moves = run.label+"..", run.moves[len(played):]
	}
}

// repeats compares loosely, as the positions of the time are not at hand and
// the sender may write in any notation.
func (r *reader) repeats(typed []step, played []string) bool {
	return slices.EqualFunc(typed, played, func(s step, san string) bool {
		if strings.HasPrefix(san, "O-O") {
			castles := strings.Count(strings.ReplaceAll(s.word, "0", "o"), "o")
			return castles == strings.Count(san, "O") || isDigits(s.text) || len(square.FindAllString(s.word, 2)) == 2
		}
		english := r.ctx.Language == "" || r.ctx.Language == "en"
		if english && strings.ContainsAny(s.text[:1], "KQRN") && s.text[0] != san[0] {
			return false
		}
		return destination(strings.ToLower(s.text)) == destination(san)
	})
}

func destination(text string) string {
	if isDigits(text) && len(text) >= 4 {
		return string([]byte{text[2] - '1' + 'a', text[3]})
	}
	squares := square.FindAllString(text, -1)
	if len(squares) == 0 {
		return text
	}
	return squares[len(squares)-1]
}

// repeatsLastTurn reports whether a run with no number is the opponent's last turn, or a part of it.
func (r *reader) repeatsLastTurn(run run) bool {
	if len(r.ctx.Turns) == 0 {
		return false
	}
	last := r.ctx.Turns[len(r.ctx.Turns)-1]
	return !slices.ContainsFunc(run.moves, func(s step) bool {
		return !slices.ContainsFunc(last, func(san string) bool { return r.isSameMove(s.token, san) })
	})
}

// repeatedMoves counts the moves with which too long a run repeats the end of the score: two in "e4 e5 Nf3".
func (r *reader) repeatedMoves(run run) int {
	played := slices.Concat(r.ctx.Turns...)
	n := len(run.moves) - r.due()
	same := func(s step, san string) bool { return r.isSameMove(s.token, san) }
	if n <= 0 || n > len(played) || !slices.EqualFunc(run.moves[:n], played[len(played)-n:], same) {
		return 0
	}
	return n
}
