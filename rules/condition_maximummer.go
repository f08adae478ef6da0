package rules

import "slices"

func maximummerCondition() condition {
	return condition{
		key: maximummer, name: "Maximummer",
		rule: func(v *Variant) string {
			return "Each of Black's moves must be a longest legal one, and Black chooses among equals. " +
				"Length is the straight distance between the centres of the squares." +
				where(v.castles, "Castling counts the king's and the rook's together: 4 short and 5 long in chess.") +
				where(v.royal, "Black's men give check whatever the length.") + " White moves freely."
		},
		apply: func(v *Variant) {
			v.restrictions = append(slices.Clip(v.restrictions), restriction{
				allowed: longestForBlack,
				explain: func(b *board, _ move) string {
					return "Black must make a longest legal move, which is " + b.examples(b.listMoves())
				},
			})
		},
	}
}

func longestForBlack(b *board, list []move) []move {
	if b.side == White {
		return list
	}
	longest, kept := 0, list[:0]
	for _, m := range list {
		if length := b.squaredLength(m); length > longest {
			longest, kept = length, append(list[:0], m)
		} else if length == longest {
			kept = append(kept, m)
		}
	}
	return kept
}

func (b *board) squaredLength(m move) int {
	files, ranks := m.to.file()-m.from.file(), m.to.rank()-m.from.rank()
	if m.kind == castle {
		kingTo, rookTo := b.castlingSquares(m)
		files = distance(m.from, kingTo) + distance(m.to, rookTo)
	}
	return files*files + ranks*ranks
}
