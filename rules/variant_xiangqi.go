package rules

import "chesspost/internal/msg"

const guard, cannon = firstFairy, firstFairy + 1

// xiangqi is Chinese chess. White stands for Red.
func xiangqi() Variant {
	v := chess()
	v.setNames("xiangqi", "Xiangqi", "Xiangqi", "chinese chess")
	v.introduce("rules.variant.xiangqi_name", "rules.variant.xiangqi_summary")
	v.rules = []msg.Message{
		msg.New("rules.xiangqi.board"),
		msg.New("rules.xiangqi.palace"),
		msg.New("rules.xiangqi.elephant_and_horse"),
		msg.New("rules.xiangqi.other_men"),
		msg.New("rules.xiangqi.perpetual"),
	}
	v.howToWrite = []guide{guideWith("rules.notation.xiangqi", "Nc3")}
	v.files, v.ranks, v.style = 9, 10, Lined
	v.backRank, v.ownStartOnly = "RNBAKABNR", true
	v.startFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
	v.closing, v.unlikeChess = "", true
	v.ownBoard = "its men are bound to the palaces and the river"
	v.castles, v.promotions, v.unusualChecks, v.perpetualBarred = false, nil, true, true
	v.openToEnPassant, v.enPassantRule = nil, ""
	v.hasWXF = true
	v.kingsRule = "rules.why.kings_face"
	v.men = [kindCount]man{
		king: {
			letter: 'K', name: "king", special: palaceKingMoves,
			hint: msg.New("rules.hint.palace_king"),
		},
		guard: {
			letter: 'A', aliases: "G", name: "guard", special: guardMoves,
			hint: msg.New("rules.hint.guard"),
		},
		bishop: {
			letter: 'B', aliases: "E", name: "elephant", special: elephantMoves,
			hint: msg.New("rules.hint.elephant"),
		},
		knight: {letter: 'N', aliases: "H", name: "horse", special: horseMoves},
		rook:   v.men[rook],
		cannon: {
			letter: 'C', name: "cannon", special: cannonMoves,
			hint: msg.New("rules.hint.cannon"),
		},
		pawn: {
			letter: 'P', name: "pawn", special: riverPawnMoves,
			hint: msg.New("rules.hint.river_pawn"),
		},
	}
	v.standing = func(b *board, s square) string {
		switch p := b.cells[s]; {
		case (p.kind() == king || p.kind() == guard) && !inPalace(b, p.color(), s):
			return "it cannot leave the palace"
		case p.kind() == bishop && beyondRiver(b, p.color(), s):
			return "it cannot cross the river"
		}
		return ""
	}
	v.stalemate = func(b *board) Outcome {
		return Outcome{WinFor(b.side.Other()), "stalemate", b.side.String() + " has no move, which loses"}
	}
	return v
}

func inPalace(b *board, c Color, s square) bool {
	return s.file() >= 3 && s.file() <= 5 && b.v.rankFor(c, s.rank()) <= 2
}

func beyondRiver(b *board, c Color, s square) bool { return b.v.rankFor(c, s.rank()) >= b.v.ranks/2 }

func palaceSteps(b *board, from square, steps []step, list []move) []move {
	for _, d := range steps {
		if inPalace(b, b.side, from.plus(d)) {
			list = b.offer(from, from.plus(d), list)
		}
	}
	return list
}

func palaceKingMoves(b *board, from square, list []move) []move {
	// Kings that face each other attack each other, so the usual test for check forbids it.
	if faced := b.firstFrom(from, forward(b.side)); b.cells[faced].is(b.side.Other(), king) {
		list = b.offer(from, faced, list)
	}
	return palaceSteps(b, from, straight, list)
}

func guardMoves(b *board, from square, list []move) []move {
	return palaceSteps(b, from, diagonal, list)
}

func elephantMoves(b *board, from square, list []move) []move {
	for _, d := range diagonal {
		if to := from.plus(2 * d); b.cells[from.plus(d)] == empty && !beyondRiver(b, b.side, to) {
			list = b.offer(from, to, list)
		}
	}
	return list
}

func horseMoves(b *board, from square, list []move) []move {
	for i, d := range straight {
		if b.cells[from.plus(d)] == empty {
			aside := straight[(i+1)%len(straight)]
			list = b.offer(from, from.plus(2*d+aside), list)
			list = b.offer(from, from.plus(2*d-aside), list)
		}
	}
	return list
}

func cannonMoves(b *board, from square, list []move) []move {
	for _, d := range straight {
		screen := b.firstFrom(from, d)
		for to := from.plus(d); to != screen; to = to.plus(d) {
			list = b.offer(from, to, list)
		}
		if b.cells[screen].isMan() {
			list = b.offer(from, b.firstFrom(screen, d), list)
		}
	}
	return list
}

func riverPawnMoves(b *board, from square, list []move) []move {
	list = b.offer(from, from.plus(forward(b.side)), list)
	if beyondRiver(b, b.side, from) {
		list = b.offer(from, from.plus(east), b.offer(from, from.plus(-east), list))
	}
	return list
}
