package rules

// mutation turns a capturing man, other than the king, into the kind that it took.
func mutation() Variant {
	v := chess()
	v.setNames("mutation", "Mutation Chess", "Mutation")
	v.summary = "A man that captures becomes the kind that it took."
	v.rules = []string{mutationRule, otherwise}
	v.howToWrite = append(v.howToWrite,
		"After a capture you may add the new kind, in the form Rxg1=N, but you need not.")
	v.moves = mutatingMoves
	v.reminder = "; remember that a man that captures becomes the kind that it took"
	return v
}

// mutationProgressive is mutation played in Scottish series.
func mutationProgressive() Variant {
	v := mutation()
	v.setNames("mutation-progressive", "Progressive Mutation Chess", "Progressive Mutation")
	v.summary = "Mutation Chess played in Progressive series."
	v.rules = []string{mutationRule, seriesRule, scottishCheckRule, seriesSafetyRule, seriesEnPassantRule, otherwise}
	v.inSeries()
	return v
}

const mutationRule = "A man that captures becomes the kind that it took, and keeps its colour. " +
	"Only the king never changes. " +
	"A pawn that captures on the last rank also becomes what it took, with no choice of promotion."

func mutatingMoves(b *board, list []move) []move {
	first := len(list)
	list = menMoves(b, list)
	kept := list[:first]
	for _, m := range list[first:] {
		if taken := b.cells[m.to]; m.kind == plainMove && taken.isMan() && b.mover(m) != king {
			if promoted := m.becomes.kind(); promoted != b.mover(m) && promoted != b.v.promotions[0] {
				continue // the promotions all come to the same move
			}
			m.becomes = m.becomes.as(taken.kind())
		}
		kept = append(kept, m)
	}
	return kept
}
