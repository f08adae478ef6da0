package rules

// sting gives the king the grasshopper's move as well as its own.
func sting() Variant {
	v := chess()
	v.setNames("sting", "Sting Chess", "Sting")
	v.summary = "The king also moves, captures and checks as a grasshopper."
	v.rules = []string{
		"Besides its usual step, the king may hop as a grasshopper: " +
			"along a rank, file or diagonal, over the first man of either colour, " +
			"to the square just beyond. It captures and gives check in the same way, so one king can check the other.",
		otherwise,
	}
	v.unusualChecks = true
	v.men[king].special = func(b *board, from square, list []move) []move {
		for _, d := range everyWay {
			if hurdle := b.firstFrom(from, d); b.cells[hurdle].isMan() {
				list = b.offer(from, hurdle.plus(d), list)
			}
		}
		return castlingMoves(b, from, list)
	}
	v.men[king].hint = "the king steps one square, or hops along a line to the square just beyond the first man"
	return v
}
