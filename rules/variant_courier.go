package rules

import "slices"

// modernCourier is played on twelve files, with couriers and ferses and without castling.
func modernCourier() Variant {
	const courier, fers = firstFairy, firstFairy + 1
	v := chess()
	v.setNames("modern-courier", "Modern Courier Chess", "Modern Courier")
	v.summary = "A 12×8 board, with leaping couriers and short-stepping ferses."
	v.rules = []string{
		"The board has twelve files, a to l, and eight ranks. Each back rank is RNCBFQKFBCNR from the a-file.",
		"The courier, C, leaps exactly two squares, straight or diagonally. " +
			"The fers, F, steps one square diagonally; " +
			"one of the original ferses that has not yet moved may also move, but not capture, as a courier.",
		"In place of castling, a king that has not yet moved may make two steps in one move, " +
			"without capturing, and not out of or through check.",
	}
	v.howToWrite = append(v.howToWrite, "Both Ki7 and K-h7-i7 are ways to write the king's double step.")
	v.files, v.castles = 12, false
	v.backRank, v.ownStartOnly = "RNCBFQKFBCNR", true
	v.ownBoard = "its king and ferses have first moves that belong to its own start"
	v.promotions = append(v.promotions, courier, fers)

	var courierLeaps []step
	for _, d := range everyWay {
		courierLeaps = append(courierLeaps, 2*d)
	}
	v.men[courier] = man{
		letter: 'C', name: "courier", leaps: courierLeaps,
		hint: "a courier leaps exactly two squares, straight or diagonally",
	}
	v.men[fers] = man{
		letter: 'F', name: "fers", leaps: diagonal,
		hint: "a fers steps one square diagonally, and may leap two only on its first move, without capturing",
		special: func(b *board, from square, list []move) []move {
			for _, d := range courierLeaps {
				if b.cells[from]&unmoved != 0 && b.cells[from.plus(d)] == empty {
					list = b.offer(from, from.plus(d), list)
				}
			}
			return list
		},
	}
	v.men[king].special = kingsDoubleSteps
	v.men[king].hint = "only an unmoved king may make two steps, over an empty square, " +
		"without capturing and not out of or through check"
	v.privileged = func(b *board, s square) bool {
		p := b.cells[s]
		return (p.kind() == king || p.kind() == fers) && s.rank() == b.v.rankFor(p.color(), 0) &&
			b.v.kindLettered(rune(b.v.backRank[s.file()])) == p.kind()
	}
	v.passes = stepsSafelyBy
	v.restrictFirst(forbidding(
		func(b *board, m move) bool {
			return b.mover(m) == king && distance(m.from, m.to) == 2 &&
				!slices.ContainsFunc(everyWay, func(d step) bool { return stepsSafelyBy(b, m, m.from.plus(d)) })
		},
		func(*board, move) string { return "the king may not make its double step out of check or through it" }))
	return v
}

func kingsDoubleSteps(b *board, from square, list []move) []move {
	if b.cells[from]&unmoved == 0 {
		return list
	}
	var reached squareSet
	for _, first := range everyWay {
		via := from.plus(first)
		for _, second := range everyWay {
			to := via.plus(second)
			if b.cells[via] == empty && b.cells[to] == empty && distance(from, to) == 2 && !reached.has(to) {
				reached.flip(to)
				list = b.offer(from, to, list)
			}
		}
	}
	return list
}

func stepsSafelyBy(b *board, m move, via square) bool {
	return b.cells[m.from] == pieceOf(b.side, king)|unmoved && b.cells[via] == empty && b.cells[m.to] == empty &&
		distance(m.from, via) == 1 && distance(via, m.to) == 1 && !b.inCheck(b.side) && !b.attackedOn(via)
}
