package rules

import (
	"slices"

	"chesspost/internal/msg"
)

func andernachCondition() condition {
	return condition{
		key: andernach, name: "rules.condition_name.andernach", unfit: needsCaptures,
		rule: func(v *Variant) msg.Message {
			return paragraph(
				msg.New("rules.condition.andernach"),
				when(v.royal, "rules.condition.andernach_check"),
				msg.New("rules.condition.andernach_promotion"),
				when(v.doubleStepRank > 0, "rules.condition.andernach_double_step"),
				when(v.castles, "rules.condition.andernach_castling"))
		},
		apply: func(v *Variant) {
			v.onCapture(func(b *board, c capture) {
				if c.by != king {
					b.put(c.capturer, b.lift(c.capturer)^(whiteMan|blackMan))
					b.regainCastling(c.capturer)
				}
			})
			v.reminders = append(slices.Clip(v.reminders), "rules.why.remember_andernach")
			v.addNotation(plainGuide("rules.notation.andernach"))
		},
	}
}
