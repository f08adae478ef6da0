package rules

func andernachCondition() condition {
	return condition{
		key: andernach, name: "Andernach", unfit: needsCaptures,
		rule: func(v *Variant) string {
			return "A man that captures changes colour, unless it is a king." +
				where(v.royal, "The capture is illegal if the man would then check your own king.") +
				" A pawn that captures on the last rank promotes first, and then changes colour." +
				where(v.doubleStepRank > 0, "One that lands on its new side's pawn rank may make a double step.") +
				where(v.castles, "A rook that changes colour on a first square of its new side's rooks "+
					"may castle with a king that has not moved.")
		},
		apply: func(v *Variant) {
			v.onCapture(func(b *board, c capture) {
				if c.by != king {
					b.put(c.capturer, b.lift(c.capturer)^(whiteMan|blackMan))
					b.regainCastling(c.capturer)
				}
			})
			v.reminder += "; remember that a man that captures changes colour"
			v.addNotation("Write a capture as usual: the change of colour needs no mark.")
		},
	}
}
