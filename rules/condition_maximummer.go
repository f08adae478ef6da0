package rules

import (
	"slices"

	"chesspost/internal/msg"
)

func maximummerCondition() condition {
	return condition{
		key: maximummer, name: "rules.condition_name.maximummer",
		rule: func(v *Variant) msg.Message {
			return paragraph(
				msg.New("rules.condition.maximummer"),
				when(v.castles, "rules.condition.maximummer_castling"),
				when(v.royal, "rules.condition.maximummer_check"),
				msg.New("rules.condition.maximummer_white"))
		},
		apply: func(v *Variant) {
			v.restrictions = append(slices.Clip(v.restrictions), restriction{
				allowed: longestForBlack,
				explain: func(b *board, _ move) msg.Message {
					return msg.New("rules.why.must_be_longest", "Moves", b.examples(b.listMoves()))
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
