package rules

import (
	"slices"
	"strings"
)

// avalanche follows each move with the push of an enemy pawn. A turn has up to
// three parts: promoting a pawn that was pushed to the last rank, the move, and the push.
func avalanche() Variant {
	v := chess()
	v.setNames("avalanche", "Avalanche Chess", "Avalanche")
	v.summary = "After each move you push an enemy pawn one square forward."
	v.rules = []string{
		"After your move you must push one of your opponent's pawns one square forward, " +
			"without capturing, if any can be pushed. " +
			"The move must be legal by itself, before the push.",
		"If your push puts your own king in check, you lose.",
		"When a pawn is pushed to the last rank, " +
			"its owner chooses the promotion at the start of their next turn; it is a queen if they do not say. " +
			"If the new piece checks the pusher's king, its owner wins at once.",
	}
	v.howToWrite = []string{
		"Write your move, a slash, and the square that you push the pawn to, " +
			"so that e4/f6 plays the first and pushes to the second.",
		"If one of your pawns was pushed to the last rank, put its promotion first, " +
			"so that e1=N, Kf7/a3 is a whole turn.",
	}
	v.multiMove = true
	v.dueWords = []string{"1 move", "a move and a push", "a promotion, a move and a push"}
	v.withoutEnPassant()
	v.movesDue = func(b *board) int { return 2 + pendingPromotions(b) }
	v.requiredMove = avalancheRequiredMove
	v.shortTurnRule = "ends your turn, as no pawn can be pushed"
	v.cutsShort = func(b *board, m move) bool {
		b.pushing = m.kind != inPlace
		return b.pushing && len(pushes(b, nil)) == 0
	}
	v.decided = func(b *board, m move) Outcome {
		switch {
		case m.kind == pushMove && b.inCheck(b.side):
			return Outcome{WinFor(b.side.Other()), "self-check", b.side.String() + "'s push has checked their own king"}
		case m.kind == inPlace && b.inCheck(b.side.Other()):
			detail := "the pawn that " + b.side.Other().String() + " pushed has promoted with check"
			return Outcome{WinFor(b.side), "self-check", detail}
		}
		return Outcome{}
	}
	v.standing = func(b *board, s square) string {
		if s == pushedToLastRank(b) {
			return ""
		}
		return pawnsOffTheEdge(b, s)
	}
	v.join = func(moves []string) string {
		if len(moves) == 3 {
			return moves[0] + ", " + moves[1] + "/" + moves[2]
		}
		return strings.Join(moves, "/")
	}
	return v
}

// avalancheBalanced takes away the advantage of White's first push.
func avalancheBalanced() Variant {
	v := avalanche()
	v.setNames("avalanche-balanced", "Balanced Avalanche Chess", "Balanced Avalanche")
	v.summary = "Avalanche Chess with no push in White's first turn."
	v.rules[0] += " White's first turn has no push."
	v.movesDue = func(b *board) int { return twoAfterTheFirst(b) + pendingPromotions(b) }
	return v
}

func avalancheRequiredMove(b *board) *requiredMove {
	switch {
	case b.pushing:
		return &requiredMove{name: "the push", moves: pushes, explain: func(b *board) string {
			return "after your move you must push an enemy pawn one square forward to an empty square, " +
				"and write only that square: " + b.examples(b.listMoves())
		}}
	case pushedToLastRank(b) != nowhere:
		explain := func(b *board) string {
			return "your pawn was pushed to the last rank, so begin with " + b.examples(b.listMoves())
		}
		return &requiredMove{name: "the promotion", moves: promotionsInPlace, unsaid: true, explain: explain}
	}
	return nil
}

func pushes(b *board, list []move) []move {
	owner := b.side.Other()
	for from := range b.men[owner].all {
		if to := from.plus(forward(owner)); b.cells[from].kind() == pawn && b.cells[to] == empty {
			list = append(list, move{from, to, b.cells[from], pushMove})
		}
	}
	return list
}

// pushedToLastRank finds the mover's pawn that waits on the last rank.
func pushedToLastRank(b *board) square {
	for file := range b.v.files {
		if s := at(file, b.v.rankFor(b.side.Other(), 0)); b.cells[s].is(b.side, pawn) {
			return s
		}
	}
	return nowhere
}

func pendingPromotions(b *board) int {
	if pushedToLastRank(b) == nowhere {
		return 0
	}
	return 1
}

// promotionsInPlace gives no moves if none wins or lets the turn go on: it is then mate or stalemate already.
func promotionsInPlace(b *board, list []move) []move {
	s := pushedToLastRank(b)
	for _, k := range b.v.promotions {
		list = append(list, move{s, s, pieceOf(b.side, k), inPlace})
	}
	if slices.ContainsFunc(list, func(m move) bool {
		after := *b
		return after.play(m).Over() || len(after.listMoves()) > 0
	}) {
		return list
	}
	return list[:0]
}
