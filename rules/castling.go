package rules

import "fmt"

// Castling is a way of castling. It belongs to the start, not to the variant.
type Castling string

// The ways of castling.
const (
	NoCastling       Castling = "none"
	OrthodoxCastling Castling = "orthodox"
	// Chess960Castling takes the king to the c- or g-file and the rook to the d- or f-file.
	Chess960Castling Castling = "chess960"
	// FullCastling has king and rook come together and swap, as in the full start.
	FullCastling Castling = "full"
)

func (c Castling) check() error {
	switch c {
	case NoCastling, OrthodoxCastling, Chess960Castling, FullCastling:
		return nil
	}
	return fmt.Errorf("%q is not a way of castling: write orthodox, chess960, full or none", clip(string(c)))
}

// castlingSquares returns where the king and the rook arrive.
func (b *board) castlingSquares(m move) (kingTo, rookTo square) {
	way := toward(m.from, m.to)
	switch {
	case b.castling == FullCastling:
		gap := distance(m.from, m.to) - 1
		kingTo = m.from.plus(way * step(gap/2+1))
	case way == east:
		kingTo = at(b.v.castlingFiles[1], m.from.rank())
	default:
		kingTo = at(b.v.castlingFiles[0], m.from.rank())
	}
	return kingTo, kingTo.plus(-way)
}

// castlingWith returns the castling move with the nearest unmoved rook on one side of the king.
func (b *board) castlingWith(from square, way step) (move, bool) {
	for s := from.plus(way); b.cells[s] != wall; s = s.plus(way) {
		if b.cells[s] == pieceOf(b.side, rook)|unmoved {
			return move{from, s, b.cells[from] &^ unmoved, castle}, true
		}
	}
	return move{}, false
}

func castlingMoves(b *board, from square, list []move) []move {
	if b.cells[from]&unmoved == 0 || b.castling == NoCastling {
		return list
	}
	for _, way := range [...]step{east, -east} {
		if m, ok := b.castlingWith(from, way); ok && b.castlingObstacle(m) == nowhere {
			list = append(list, m)
		}
	}
	return list
}

// castlingObstacle finds a third man on the squares that king and rook cross or reach.
func (b *board) castlingObstacle(m move) square {
	kingTo, rookTo := b.castlingSquares(m)
	for s, last := min(m.from, m.to, kingTo, rookTo), max(m.from, m.to, kingTo, rookTo); s <= last; s++ {
		if s != m.from && s != m.to && b.cells[s] != empty {
			return s
		}
	}
	return nowhere
}

// attackedOnTheWay finds an attacked square that the castling king leaves or crosses.
func (b *board) attackedOnTheWay(m move) square {
	if b.inCheck(b.side) {
		return m.from
	}
	kingTo, _ := b.castlingSquares(m)
	way := toward(m.from, kingTo)
	for s := m.from; s != kingTo; s = s.plus(way) {
		if s != m.from && b.attackedOn(s) {
			return s
		}
	}
	return nowhere
}

// unmovedKing finds the king that may still castle.
func (b *board) unmovedKing(c Color) square {
	for s := range b.men[c].all {
		if b.cells[s] == pieceOf(c, king)|unmoved {
			return s
		}
	}
	return nowhere
}

// regainCastling lets a man that a condition has just brought to a square castle, if it is a rook at home.
func (b *board) regainCastling(s square) {
	p := b.cells[s]
	k := b.unmovedKing(p.color())
	if p != pieceOf(p.color(), rook) || b.v.home[s] != p|unmoved || b.castling == NoCastling || k == nowhere {
		return
	}
	// After a shuffled start another rook may have the right on that side.
	for other := k; b.cells[other] != wall; other = other.plus(toward(k, s)) {
		if b.cells[other] == p|unmoved {
			return
		}
	}
	b.cells[s] |= unmoved
}
