package rules

import "slices"

// alice is played on two boards, and a man that moves passes to the other one. No square
// is ever occupied on both, so one grid holds them, with a flag on the men of board B.
func alice() Variant {
	v := chess()
	v.setNames("alice", "Alice Chess", "Alice")
	v.summary = "Two boards; every man that moves passes through to the other one."
	v.rules = []string{
		"There are two boards, A and B, and all the men start on A. " +
			"A man moves and captures on the board where it stands, " +
			"and then passes to the same square of the other board, which must be empty.",
		"The move must be legal on the board where it is made, so it may not leave your king in check there, " +
			"and your king must also be safe " +
			"after the passage. A check can be blocked by a man that arrives from the other board.",
	}
	v.aboutCastling = "Castling takes both king and rook to the other board."
	v.howToWrite = append(v.howToWrite, "You need not name the board: a square is never occupied on both.")
	v.boards, v.unusualChecks = 2, true
	v.withoutEnPassant()
	v.moves = aliceMoves
	v.restrictFirst(forbidding(
		func(b *board, m move) bool { return occupiedOnOtherBoard(b, m) != nowhere || unsafeBeforePassage(b, m) },
		func(b *board, m move) string {
			if s := occupiedOnOtherBoard(b, m); s != nowhere {
				return "the square must be empty on the other board, but " + b.describe(s) + " is there"
			}
			return "a move must be legal on its own board before the man passes over, and there " +
				b.whyUnsafe(beforePassage(m))
		}))
	return v
}

func aliceMoves(b *board, list []move) []move {
	first := len(list)
	for index := range b.v.boards {
		list = menMoves(b.keeping(func(_ square, p piece) bool { return p.boardIndex() == index }), list)
	}
	for i := first; i < len(list); i++ {
		list[i].becomes ^= secondBoard
	}
	// A king cannot be attacked from the other board, so such a capture is not listed even as a threat.
	return slices.DeleteFunc(list, func(m move) bool {
		return b.cells[m.to].kind() == king && b.cells[m.to].boardIndex() == m.becomes.boardIndex()
	})
}

// occupiedOnOtherBoard finds an arrival square that is occupied on the other board.
func occupiedOnOtherBoard(b *board, m move) square {
	arrivals := [2]square{m.to, m.to}
	if m.kind == castle {
		arrivals[0], arrivals[1] = b.castlingSquares(m)
	}
	for _, s := range arrivals {
		if p := b.cells[s]; p.isMan() && p.boardIndex() == m.becomes.boardIndex() {
			return s
		}
	}
	return nowhere
}

func beforePassage(m move) move {
	m.becomes ^= secondBoard
	return m
}

func unsafeBeforePassage(b *board, m move) bool {
	return b.cells[b.king[b.side]].boardIndex() == b.cells[m.from].boardIndex() &&
		b.checkAfter(beforePassage(m), b.side)
}
