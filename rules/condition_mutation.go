package rules

func mutationCondition() condition {
	return condition{
		key: mutation, name: "Mutation", unfit: needsCaptures,
		rule: func(*Variant) string {
			return "A man that captures becomes the kind that it took. Only the king never changes. " +
				"A pawn that captures on the last rank also becomes what it took, with no choice of promotion."
		},
		apply: func(v *Variant) {
			moves := v.moves
			v.moves = func(b *board, list []move) []move { return b.mutate(moves(b, list), len(list)) }
			v.reminder += "; remember that a man that captures becomes the kind that it took"
			v.addNotation("After a capture you may add the new kind, in the form Rxg1=N, but you need not.")
		},
	}
}

// mutate changes the captures in a list, from first on.
func (b *board) mutate(list []move, first int) []move {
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
