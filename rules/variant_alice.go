package rules

import (
	"slices"

	"chesspost/internal/msg"
)

// alice is played on two boards, and a man that moves passes to the other one. No square
// is ever occupied on both, so one grid holds them, with a flag on the men of board B.
func alice() Variant {
	v := chess()
	v.setNames("alice", "Alice Chess", "Alice")
	v.introduce("rules.variant.alice_name", "rules.variant.alice_summary")
	v.rules = []msg.Message{
		msg.New("rules.alice.boards"),
		msg.New("rules.alice.check"),
	}
	v.aboutCastling = "rules.alice.castling"
	v.addNotation(plainGuide("rules.notation.alice"))
	v.boards, v.unusualChecks = 2, true
	v.withoutEnPassant()
	v.moves = aliceMoves
	v.restrictFirst(forbidding(
		func(b *board, m move) bool { return occupiedOnOtherBoard(b, m) != nowhere || unsafeBeforePassage(b, m) },
		func(b *board, m move) msg.Message {
			if s := occupiedOnOtherBoard(b, m); s != nowhere {
				return msg.New("rules.why.other_board_occupied", "Placed", b.describe(s))
			}
			return msg.New("rules.why.illegal_before_passage", "Why", b.whyUnsafe(beforePassage(m)))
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
