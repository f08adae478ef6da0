package rules

// doubleMove has two moves a turn and no check: the king is simply taken.
func doubleMove() Variant {
	v := chess()
	v.setNames("double-move", "Double Move Chess", "Double Move")
	v.summary = "Two moves a turn and no check: take the king to win."
	v.rules = []string{
		twoMoveRule,
		"There is no check or mate. You win by taking the king, with either move; nothing may follow that move.",
		"A pawn may not promote to a king. If you have no legal move at either point of your turn, the game is drawn.",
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
