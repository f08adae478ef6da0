package rules

// marseillais has two moves a turn, unless the first gives check. White opens with one.
func marseillais() Variant {
	v := chess()
	v.setNames("marseillais", "Marseillais Chess", "Marseillais", "balanced marseillais")
	v.summary = "Two moves a turn, but check ends the turn; White opens with one move."
	v.rules = []string{
		twoMoveRule,
		"Check on the first move ends the turn. A check must be answered by the first move, " +
			"and your king may not stand in check between the two. " +
			"If you have no legal second move, the game is drawn by stalemate.",
	}
	v.aboutPassing = "En passant is allowed only as a first move, " +
		"and only against a double step that was your opponent's second move."
	v.inTwos()
	v.cutsShort, v.shortTurnRule = gaveCheck, "gives check, which ends your turn"
	v.openToEnPassant = func(b *board) bool { return b.made == 1 }
	v.enPassantRule = "en passant must be your first move, against a double step that was your opponent's second move"
	return v
}

// marseillaisClassic is the older form, in which White opens with two moves.
func marseillaisClassic() Variant {
	v := marseillais()
	v.setNames("marseillais-classic", "Classic Marseillais Chess", "Classic Marseillais")
	v.summary = "Marseillais Chess with two moves in White's first turn too."
	v.rules[0] = "Each turn has two moves, White's first turn included. " +
		"One man may make both, and may go back to where it stood."
	v.movesDue = func(*board) int { return 2 }
	return v
}

const twoMoveRule = "White's first turn has one move; every later turn has two. " +
	"One man may make both, and may go back to where it stood."

// inTwos gives every turn but White's first two moves.
func (v *Variant) inTwos() {
	v.multiMove = true
	v.movesDue = twoAfterTheFirst
	both := "Write both moves of your turn in order, with a slash between them."
	v.howToWrite = append([]string{both}, v.howToWrite...)
}

func twoAfterTheFirst(b *board) int {
	if b.firstTurn() {
		return 1
	}
	return 2
}
