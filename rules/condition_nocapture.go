package rules

import "chesspost/internal/msg"

func noCaptureCondition() condition {
	return condition{
		key: noCapture, name: "rules.condition_name.no_capture",
		rule: func(*Variant) msg.Message { return msg.New("rules.condition.no_capture") },
		unfit: func(v *Variant) string {
			if !v.royal {
				return "this game has no mate, and is decided by captures"
			}
			return ""
		},
		apply: func(v *Variant) {
			v.restrictFirst(forbidding((*board).captures,
				func(*board, move) msg.Message { return msg.New("rules.why.no_capture") }))
		},
	}
}
