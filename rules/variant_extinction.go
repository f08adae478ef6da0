package rules

import (
	"math/bits"

	"chesspost/internal/english"
)

// extinction is won by taking every man of one kind. The king is only one more
// kind, so there is no check and a pawn may promote to a king.
func extinction() Variant {
	v := chess()
	v.setNames("extinction", "Extinction Chess", "Extinction")
	v.summary = "You lose when you have no man left of any one kind."
	v.royal, v.aboutCastling = false, castlingIgnoresAttacks
	v.promotions = append(v.promotions, king)
	v.adapt = func(v *Variant) {
		var vital [2]kindSet
		var names []string
		for _, p := range v.home {
			if p.isMan() {
				vital[p.color()] |= 1 << p.kind()
			}
		}
		for _, k := range v.kindsInPlay() {
			if v.startsWith(k) {
				names = append(names, v.men[k].name)
			}
		}
		v.decided = func(b *board, _ move) Outcome { return extinctKind(b, vital) }
		v.rules = []string{
			"You lose as soon as you have no man left of any one kind: " + english.List(names, "or") + "." +
				where(vital[White] != vital[Black], "A kind that your side starts without does not count."),
			"There is no check or mate, so the king may be left under attack.",
			"Promoting your last pawn loses, " +
				"unless the same move takes the last of one of your opponent's kinds: then you win.",
			"If the player to move has no legal move, the game is drawn.",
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
