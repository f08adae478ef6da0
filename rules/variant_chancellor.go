package rules

// chancellorChess adds a file, a rank and a man that is both rook and knight.
func chancellorChess() Variant {
	const chancellor = firstFairy
	v := chess()
	v.setNames("chancellor", "Chancellor Chess", "Chancellor")
	v.summary = "A 9×9 board, with a chancellor that moves as rook or knight."
	v.rules = []string{
		"The board has nine files and nine ranks, and each back rank is RNBQKCNBR from the a-file. " +
			"The chancellor, C, moves as a rook or as a knight.",
		"The king castles two squares, to the c- or g-file, and the rook lands on the square that it crossed. " +
			"A pawn may also promote to a chancellor.",
		otherwise,
	}
	v.files, v.ranks = 9, 9
	v.backRank, v.ownStartOnly = "RNBQKCNBR", true
	v.men[chancellor] = man{
		letter: 'C', name: "chancellor", leaps: knightLeaps, rides: straight,
		hint: "a chancellor moves as a rook or as a knight",
	}
	v.promotions = append(v.promotions, chancellor)
	return v
}
