package rules

import "fmt"

func gridCondition() condition {
	return condition{
		key: grid, name: "Grid",
		rule: func(v *Variant) string {
			return "Lines divide the board into cells of two squares by two. " +
				"Every move must end in another cell than it began in, so men in one cell do not attack each other." +
				where(v.royal, "Kings that share a cell may touch.") + where(v.castles, "Castling is allowed.")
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
				func(_ *board, m move) string {
					return fmt.Sprintf("a move must leave its cell of the grid, and %s and %s are in one", m.from, m.to)
				}))
		},
	}
}

func inOneCell(_ *board, from, to square) bool {
	return from.file()/2 == to.file()/2 && from.rank()/2 == to.rank()/2
}
