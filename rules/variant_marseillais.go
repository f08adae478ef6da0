package rules

import "chesspost/internal/msg"

// marseillais has two moves a turn, unless the first gives check. White opens with one.
func marseillais() Variant {
	v := chess()
	v.setNames("marseillais", "Marseillais Chess", "Marseillais", "balanced marseillais")
	v.introduce("rules.variant.marseillais_name", "rules.variant.marseillais_summary")
	v.rules = []msg.Message{
		msg.New(twoMoveRule),
		msg.New("rules.marseillais.check"),
	}
	v.aboutPassing = "rules.marseillais.en_passant"
	v.inTwos()
	v.cutsShort, v.shortTurnRule = gaveCheck, "rules.refusal.check_ends_turn"
	v.openToEnPassant = func(b *board) bool { return b.made == 1 }
	v.enPassantRule = "rules.en_passant.marseillais"
	return v
}

// marseillaisClassic is the older form, in which White opens with two moves.
func marseillaisClassic() Variant {
	v := marseillais()
	v.setNames("marseillais-classic", "Classic Marseillais Chess", "Classic Marseillais")
	v.introduce("rules.variant.marseillais_classic_name", "rules.variant.marseillais_classic_summary")
	v.rules[0] = msg.New("rules.marseillais.classic")
	v.movesDue = func(*board) int { return 2 }
	return v
}

const twoMoveRule msg.ID = "rules.marseillais.two_moves"

// inTwos gives every turn but White's first two moves.
func (v *Variant) inTwos() {
	v.multiMove = true
	v.movesDue = twoAfterTheFirst
	v.howToWrite = append([]guide{plainGuide("rules.notation.two_moves")}, v.howToWrite...)
}

func twoAfterTheFirst(b *board) int {
	if b.firstTurn() {
		return 1
	}
	return 2
}
