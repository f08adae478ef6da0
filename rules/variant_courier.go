package rules

import (
	"slices"

	"chesspost/internal/msg"
)

// modernCourier is played on twelve files, with couriers and ferses and without castling.
func modernCourier() Variant {
	const courier, fers = firstFairy, firstFairy + 1
	v := chess()
	v.setNames("modern-courier", "Modern Courier Chess", "Modern Courier")
	v.introduce("rules.variant.modern_courier_name", "rules.variant.modern_courier_summary")
	v.addNotation(func(v *Variant) msg.Message {
		return msg.New("rules.notation.courier", "Short", v.lettered("Ki7"), "Long", v.lettered("K-h7-i7"))
	})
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
		hint: msg.New("rules.hint.courier"),
	}
	v.men[fers] = man{
		letter: 'F', name: "fers", leaps: diagonal,
		hint: msg.New("rules.hint.fers"),
		special: func(b *board, from square, list []move) []move {
			for _, d := range courierLeaps {
				if b.cells[from]&unmoved != 0 && b.cells[from.plus(d)] == empty {
					list = b.offer(from, from.plus(d), list)
				}
			}
			return list
		},
	}
	v.rules = []msg.Message{
		msg.New("rules.courier.board", "Rank", v.lettered(v.backRank)),
		msg.New("rules.courier.men"),
		msg.New("rules.courier.king"),
	}
	v.men[king].special = kingsDoubleSteps
	v.men[king].hint = msg.New("rules.hint.courier_king")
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
		func(*board, move) msg.Message { return msg.New("rules.why.double_step_in_check") }))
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
