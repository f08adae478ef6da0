package rules

import "chesspost/internal/msg"

// doubleMove has two moves a turn and no check: the king is simply taken.
func doubleMove() Variant {
	v := chess()
	v.setNames("double-move", "Double Move Chess", "Double Move")
	v.introduce("rules.variant.double_move_name", "rules.variant.double_move_summary")
	v.rules = []msg.Message{
		msg.New(twoMoveRule),
		msg.New("rules.double_move.goal"),
		msg.New("rules.double_move.no_move"),
	}
	v.aboutCastling = castlingIgnoresAttacks
	v.inTwos()
	v.royal = false
	v.withoutEnPassant()
	v.sound = func(b *board) string { return b.atMostOne(king) }
	v.decided = func(b *board, _ move) Outcome {
		for _, c := range [...]Color{b.side.Other(), b.side} {
			if b.count[c][king] == 0 {
				return Outcome{WinFor(c.Other()), "king-capture", c.String() + "'s king is taken"}
			}
		}
		return Outcome{}
	}
	return v
}
