package rules

import (
	"fmt"

	"chesspost/internal/msg"
)

func gridCondition() condition {
	return condition{
		key: grid, name: "rules.condition_name.grid",
		rule: func(v *Variant) msg.Message {
			return paragraph(
				msg.New("rules.condition.grid"),
				when(v.royal, "rules.condition.grid_kings"),
				when(v.castles, "rules.condition.grid_castling"))
		},
		unfit: func(v *Variant) string {
			if v.files%2 != 0 || v.ranks%2 != 0 {
				return fmt.Sprintf("a board of %d×%d does not divide into cells of two by two", v.files, v.ranks)
			}
			return ""
		},
		apply: func(v *Variant) {
			v.style, v.confined, v.voidsCheck = Gridded, inOneCell, inOneCell
			v.restrictFirst(forbidding(
				func(b *board, m move) bool { return m.kind != castle && inOneCell(b, m.from, m.to) },
				func(_ *board, m move) msg.Message {
					return msg.New("rules.why.same_cell", "From", m.from, "To", m.to)
				}))
		},
	}
}

func inOneCell(_ *board, from, to square) bool {
	return from.file()/2 == to.file()/2 && from.rank()/2 == to.rank()/2
}
