package rules

import (
	"slices"

	"chesspost/internal/msg"
)

// losing is won by running out of men or moves, and capturing is compulsory.
func losing() Variant {
	v := chess()
	v.setNames("losing", "Losing Chess", "Antichess", "giveaway", "suicide")
	v.introduce("rules.variant.losing_name", "rules.variant.losing_summary")
	v.rules = []msg.Message{
		msg.New("rules.losing.goal"),
		msg.New("rules.losing.capturing"),
		msg.New("rules.losing.king"),
	}
	v.royal, v.castles = false, false
	v.promotions = append(v.promotions, king)
	v.restrictions = []restriction{{
		allowed: func(b *board, list []move) []move {
			if !slices.ContainsFunc(list, b.captures) {
				return list
			}
			return slices.DeleteFunc(list, func(m move) bool { return !b.captures(m) })
		},
		explain: func(b *board, _ move) msg.Message {
			return msg.New("rules.why.must_capture", "Moves", b.examples(b.listMoves()))
		},
	}}
	v.stalemate = func(b *board) Outcome {
		if b.men[b.side] == (squareSet{}) {
			return Outcome{WinFor(b.side), "no-men", b.side.String() + " has no men left"}
		}
		return Outcome{WinFor(b.side), "stalemate", b.side.String() + " has no move, which wins"}
	}
	return v
}
