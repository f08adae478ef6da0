package rules

func noCaptureCondition() condition {
	return condition{
		key: noCapture, name: "No Capture",
		rule: func(*Variant) string { return "Nobody may capture. Check and mate count all the same." },
		unfit: func(v *Variant) string {
			if !v.royal {
				return "this game has no mate, and is decided by captures"
			}
			return ""
		},
		apply: func(v *Variant) {
			v.restrictFirst(forbidding((*board).captures,
				func(*board, move) string { return "nobody may capture in this game" }))
		},
	}
}
