package rules

// extinction is won by taking every man of one kind. The king is only one more
// kind, so there is no check and a pawn may promote to a king.
func extinction() Variant {
	v := chess()
	v.setNames("extinction", "Extinction Chess", "Extinction")
	v.summary = "You lose when you have no man left of any one kind."
	v.rules = []string{
		"You lose as soon as you have no man left of any one kind: king, queen, rook, bishop, knight or pawn.",
		"There is no check or mate. " +
			"The king may be left under attack, and you may castle out of, through or into attack.",
		"A pawn may also promote to a king. " +
			"Promoting your last pawn loses, " +
			"unless the same move takes the last of one of your opponent's kinds: then you win.",
		"If the player to move has no legal move, the game is drawn. " + otherwise,
	}
	v.royal = false
	v.promotions = append(v.promotions, king)
	v.decided = extinctKind
	return v
}

func extinctKind(b *board, _ move) Outcome {
	// The opponent is looked at first, so the mover wins if both lose a kind.
	for _, c := range [...]Color{b.side.Other(), b.side} {
		for k := king; k <= pawn; k++ {
			if b.count[c][k] == 0 {
				return Outcome{WinFor(c.Other()), "extinction", c.String() + " has no " + b.v.men[k].name + " left"}
			}
		}
	}
	return Outcome{}
}
