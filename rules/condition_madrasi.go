package rules

import "chesspost/internal/msg"

func madrasiCondition() condition {
	return condition{
		key: madrasi, name: "rules.condition_name.madrasi",
		rule: func(v *Variant) msg.Message {
			return paragraph(
				msg.New("rules.condition.madrasi"),
				when(v.openToEnPassant != nil, "rules.condition.madrasi_en_passant"),
				when(v.castles, "rules.condition.madrasi_castling"))
		},
		apply: func(v *Variant) {
			v.voidsCheck = func(b *board, from, to square) bool {
				return !b.v.confined.lets(b, from, to) || b.paralyser(from) != nowhere
			}
			v.restrictFirst(forbidding(
				func(b *board, m move) bool { return b.paralyser(m.from) != nowhere },
				func(b *board, m move) msg.Message {
					return msg.New("rules.why.paralysed",
						"Placed", b.describe(m.from), "Enemy", b.describe(b.paralyser(m.from)))
				}))
		},
	}
}

// paralyser finds an enemy of its own kind that attacks the man on a square.
func (b *board) paralyser(s square) square {
	p := b.cells[s]
	enemy := p.color().Other()
	if p.kind() == king || b.count[enemy][p.kind()] == 0 {
		return nowhere
	}
	if b.v.boards > 1 {
		b = b.keeping(func(_ square, other piece) bool { return other.boardIndex() == p.boardIndex() })
	}
	if from := b.attacker(s, enemy, 1<<p.kind(), b.v.confined); from != nowhere || p.kind() != pawn {
		return from
	}
	return b.takerInPassing(s)
}

// takerInPassing finds a pawn that attacks the pawn on a square en passant, if that has made the last move.
func (b *board) takerInPassing(s square) square {
	if s != b.fresh || s == nowhere {
		return nowhere
	}
	owner := b.cells[s].color()
	for _, from := range [...]square{s.plus(-east), s.plus(east)} {
		if b.cells[from].is(owner.Other(), pawn) && b.v.confined.lets(b, from, s.plus(-forward(owner))) {
			return from
		}
	}
	return nowhere
}
