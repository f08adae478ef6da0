package rules

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
)

// avalanche follows each move with the push of an enemy pawn. A turn has up to
// three parts: promoting a pawn that was pushed to the last rank, the move, and the push.
func avalanche() Variant {
	v := chess()
	v.setNames("avalanche", "Avalanche Chess", "Avalanche")
	v.introduce("rules.variant.avalanche_name", "rules.variant.avalanche_summary")
	v.rules = []msg.Message{
		msg.New("rules.avalanche.push"),
		msg.New("rules.avalanche.self_check"),
		msg.New("rules.avalanche.promotion"),
	}
	v.howToWrite = []guide{
		plainGuide("rules.notation.push"),
		guideWith("rules.notation.pushed_promotion", "e1=N, Kf7/a3"),
	}
	v.multiMove = true
	v.dueWords = []msg.ID{"rules.due.move_and_push", "rules.due.promotion_move_and_push"}
	v.withoutEnPassant()
	v.movesDue = func(b *board) int { return 2 + pendingPromotions(b) }
	v.requiredMove = avalancheRequiredMove
	v.shortTurnRule = "rules.refusal.nothing_to_push"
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
	v.introduce("rules.variant.avalanche_balanced_name", "rules.variant.avalanche_balanced_summary")
	v.rules[0] = msg.Join(v.rules[0], msg.New("rules.avalanche.balanced"))
	v.movesDue = func(b *board) int { return twoAfterTheFirst(b) + pendingPromotions(b) }
	return v
}

func avalancheRequiredMove(b *board) *requiredMove {
	switch {
	case b.pushing:
		return &requiredMove{name: "rules.part.push", moves: pushes, explain: func(b *board) msg.Message {
			return msg.New("rules.why.must_push", "Moves", b.examples(b.listMoves()))
		}}
	case pushedToLastRank(b) != nowhere:
		explain := func(b *board) msg.Message {
			return msg.New("rules.why.must_promote", "Moves", b.examples(b.listMoves()))
		}
		return &requiredMove{name: "rules.part.promotion", moves: promotionsInPlace, unsaid: true, explain: explain}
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
