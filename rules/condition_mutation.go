package rules

import (
	"slices"

	"chesspost/internal/msg"
)

func mutationCondition() condition {
	return condition{
		key: mutation, name: "rules.condition_name.mutation", unfit: needsCaptures,
		rule: func(*Variant) msg.Message {
			return msg.New("rules.condition.mutation")
		},
		apply: func(v *Variant) {
			moves := v.moves
			v.moves = func(b *board, list []move) []move { return b.mutate(moves(b, list), len(list)) }
			v.reminders = append(slices.Clip(v.reminders), "rules.why.remember_mutation")
			v.addNotation(guideWith("rules.notation.mutation", "Rxg1=N"))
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
