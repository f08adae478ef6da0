package rules

import (
	"cmp"
	"fmt"
	"slices"
)

// seemsUnmoved reports whether the man on s stands where it has a right until it moves, and one that the
// castling field does not show: a first move of its own, or a king's to castle with a rook that is yet to come.
func (b *board) seemsUnmoved(s square) bool {
	v, p := b.v, b.cells[s]&^unmoved
	if v.firstMovers.has(p.kind()) && v.home[s]&^unmoved == p {
		return true
	}
	if v.afterCapture == nil || p != pieceOf(p.color(), king) || b.castling == NoCastling {
		return false
	}
	return v.home[s] == p|unmoved || b.castling != OrthodoxCastling && s.rank() == v.rankFor(p.color(), 0)
}

// hasMovedField reports whether the variant's FEN may have the seventh field that movedMen writes.
func (v *Variant) hasMovedField() bool {
	return v.firstMovers != 0 || v.afterCapture != nil || v.has(madrasi)
}

// seemsFresh reports whether Madrasi would take the pawn on s to have made the last move, as it is open to en passant.
func (b *board) seemsFresh(s square) bool {
	enemy := b.side.Other()
	return b.v.has(madrasi) && b.cells[s].is(enemy, pawn) && b.passers>>s.file()&1 != 0 &&
		b.v.rankFor(enemy, s.rank()) == b.v.doubleStepRank
}

// movedMen writes a space and the squares of the men that seem unmoved or fresh but are not, if there are any.
func (b *board) movedMen() string {
	if !b.v.hasMovedField() {
		return ""
	}
	var field string
	for s := range b.v.squares {
		if p := b.cells[s]; p.isMan() && p&unmoved == 0 && b.seemsUnmoved(s) || s != b.fresh && b.seemsFresh(s) {
			field = cmp.Or(field, " ") + s.String()
		}
	}
	return field
}

func (b *board) readMovedMen(field string) error {
	if !b.v.hasMovedField() {
		return nil
	}
	if field != "-" && squareNames.ReplaceAllString(field, "") != "" {
		return fmt.Errorf("the seventh field is %q, not the squares of men that have moved", clip(field))
	}
	moved := squaresIn(field)
	for s := range b.v.squares {
		switch {
		case !b.cells[s].isMan() || slices.Contains(moved, s):
		case b.seemsUnmoved(s):
			b.cells[s] |= unmoved
		case b.seemsFresh(s):
			b.fresh = s
		}
	}
	return nil
}
