package rules

import (
	"math/bits"

	"chesspost/internal/msg"
)

// extinction is won by taking every man of one kind. The king is only one more
// kind, so there is no check and a pawn may promote to a king.
func extinction() Variant {
	v := chess()
	v.setNames("extinction", "Extinction Chess", "Extinction")
	v.introduce("rules.variant.extinction_name", "rules.variant.extinction_summary")
	v.royal, v.aboutCastling = false, castlingIgnoresAttacks
	v.promotions = append(v.promotions, king)
	v.adapt = func(v *Variant) {
		var vital [2]kindSet
		var names []msg.Message
		for _, p := range v.home {
			if p.isMan() {
				vital[p.color()] |= 1 << p.kind()
			}
		}
		for _, k := range v.kindsInPlay() {
			if v.startsWith(k) {
				names = append(names, v.nameOf(k))
			}
		}
		v.decided = func(b *board, _ move) Outcome { return extinctKind(b, vital) }
		v.rules = []msg.Message{
			paragraph(msg.New("rules.extinction.goal", "Men", names),
				when(vital[White] != vital[Black], "rules.extinction.unequal")),
			msg.New("rules.extinction.no_check"),
			msg.New("rules.extinction.last_pawn"),
			msg.New("rules.extinction.no_move"),
		}
	}
	return v
}

func extinctKind(b *board, vital [2]kindSet) Outcome {
	// The opponent is looked at first, so the mover wins if both lose a kind.
	for _, c := range [...]Color{b.side.Other(), b.side} {
		for kinds := vital[c]; kinds != 0; kinds &= kinds - 1 {
			if k := bits.TrailingZeros16(uint16(kinds)) % kindCount; b.count[c][k] == 0 {
				return Outcome{WinFor(c.Other()), "extinction", c.String() + " has no " + b.v.men[k].name + " left"}
			}
		}
	}
	return Outcome{}
}
