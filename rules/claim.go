package rules

import (
	"errors"
	"fmt"
	"slices"

	"chesspost/internal/msg"
)

// Claim judges a claim of a draw: by repetition, by the fifty-move rule or by Progressive's ten-turn rule.
// history holds every position of the game, from its start to now. If no draw can be claimed, a [*Refusal] says why.
func Claim(history []*Position) (Outcome, error) {
	if len(history) == 0 {
		return Outcome{}, errors.New("rules: a claim needs at least the current position")
	}
	now := history[len(history)-1]
	v, quiet, limit := now.board.v, now.board.quiet, now.board.v.quietLimit
	refuse := func(why msg.Message) error { return now.refuse(Illegal, why).refusal("") }
	switch {
	case now.outcome.Over():
		return Outcome{}, now.refuseAsOver().refusal("")
	case limit.turns == 0:
		return Outcome{}, refuse(msg.New("rules.claim.never", "Variant", v.nameText))
	}
	identity := now.board.identity()
	var seen []int
	for i, p := range history {
		// A longer series is not the same position, so Progressive has no repetition.
		if p.board.due == now.board.due && p.board.identity() == identity {
			seen = append(seen, i)
		}
	}
	repeated := len(seen) >= 3
	switch {
	case repeated && v.perpetualBarred && checksThroughout(history[seen[len(seen)-3]:]):
		return Outcome{}, refuse(msg.New("rules.claim.perpetual_check"))
	case quiet >= limit.turns:
		return Outcome{Draw, limit.reason, fmt.Sprintf("%d turns in a row had no capture or pawn move", quiet)}, nil
	case repeated:
		return Outcome{Draw, "repetition", "the same position has stood three times"}, nil
	}
	return Outcome{}, refuse(msg.New("rules.claim.not_yet",
		"Needed", limit.turns, "Quiet", quiet, "Repetition", !v.progressive, "Twice", len(seen) == 2))
}

// checksThroughout reports whether one side was in check at each of its turns.
func checksThroughout(positions []*Position) bool {
	return slices.ContainsFunc([]Color{White, Black}, func(c Color) bool {
		return !slices.ContainsFunc(positions, func(p *Position) bool { return p.ToMove() == c && !p.InCheck() })
	})
}
