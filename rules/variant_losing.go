package rules

import "slices"

// losing is won by running out of men or moves, and capturing is compulsory.
func losing() Variant {
	v := chess()
	v.setNames("losing", "Losing Chess", "Antichess", "giveaway", "suicide")
	v.summary = "Capturing is compulsory, and the first to have no men or no move wins."
	v.rules = []string{
		"You win when it is your turn and you have no men, or no legal move.",
		"If you can capture you must, en passant included, but any capture will do.",
		"The king is an ordinary man: there is no check, and it can be taken.",
	}
	v.royal, v.castles = false, false
	v.promotions = append(v.promotions, king)
	v.restrictions = []restriction{{
		allowed: func(b *board, list []move) []move {
			if !slices.ContainsFunc(list, b.captures) {
				return list
			}
			return slices.DeleteFunc(list, func(m move) bool { return !b.captures(m) })
		},
		explain: func(b *board, _ move) string {
			return "capturing is compulsory, and you can play " + b.examples(b.listMoves())
		},
	}}
	v.stalemate = func(b *board) Outcome {
		if b.men[b.side] == (squareSet{}) {
			return Outcome{WinFor(b.side), "no-men", b.side.String() + " has no men left"}
		}
		return Outcome{WinFor(b.side), "stalemate", b.side.String() + " has no move, which wins"}
	}
	return v
}
