package rules

import (
	"fmt"
	"reflect"
	"slices"

	"chesspost/internal/msg"
)

// statement tells a player, in paragraphs, what a definition has made of the board, the men and the play.
func (v *Variant) statement() []msg.Message {
	var rules []msg.Message
	if v.ownBoard == "" {
		rules = slices.Concat([]msg.Message{v.boardRule()}, v.menRules())
	}
	return append(rules, v.conditionRules()...)
}

func (v *Variant) conditionRules() []msg.Message {
	var rules []msg.Message
	for _, c := range allConditions() {
		if v.has(c.key) {
			rules = append(rules, msg.New("rules.statement.condition", "Name", msg.New(c.name), "Rule", c.rule(v)))
		}
	}
	return append(rules, when(rules != nil && v.requiredMove != nil, "rules.statement.pushes_are_free"))
}

func (v *Variant) boardRule() msg.Message {
	return paragraph(
		when(!v.isEightByEight(), "rules.statement.size",
			"Files", v.files, "LastFile", string(fileLetters[v.files-1]), "Ranks", v.ranks),
		when(v.backRank != "" && v.backRank != orthodoxRank, "rules.statement.back_rank",
			"Rank", v.lettered(v.backRank)),
		when(v.backRank == "", "rules.statement.fen", "FEN", v.startFEN))
}

func (v *Variant) menRules() []msg.Message {
	var rules []msg.Message
	for _, k := range v.kindsInPlay() {
		man := &v.men[k]
		switch letter := v.lettered(string(man.letter)); {
		case man.parts != nil:
			rules = append(rules,
				msg.New("rules.statement.man", "Man", v.nameOf(k), "Letter", letter, "Goes", inWords(man.parts)))
		case man.name != orthodoxNames[man.letter]:
			rules = append(rules, msg.New("rules.statement.renamed",
				"Man", manCalled(orthodoxNames[man.letter]), "Letter", letter, "Name", v.nameOf(k)))
		}
	}
	return rules
}

// specialMoveRules says how castling, the double step, en passant and promotion differ from those of chess.
func (v *Variant) specialMoveRules() []msg.Message {
	if v.unlikeChess {
		return nil
	}
	rules := []msg.Message{v.castlingRule()}
	if v.startsWith(pawn) {
		rules = append(rules, v.pawnRule(), v.promotionRule())
	}
	return rules
}

func (v *Variant) castlingRule() msg.Message {
	if !v.castles {
		return msg.New(castlingRules[NoCastling])
	}
	usual := v.files == 8 && v.castlingFiles == chess().castlingFiles && v.home[at(usualKingFile, 0)].kind() == king
	return paragraph(msg.New(v.aboutCastling), when(!usual, "rules.castling.files",
		"Long", string(fileLetters[v.castlingFiles[0]]), "Short", string(fileLetters[v.castlingFiles[1]])))
}

func (v *Variant) pawnRule() msg.Message {
	passing := msg.New(v.aboutPassing)
	if v.openToEnPassant == nil {
		passing = msg.New("rules.statement.no_en_passant")
	}
	switch {
	case v.doubleStepRank == chess().doubleStepRank || v.men[pawn].parts != nil:
		return passing
	case v.doubleStepRank == 0:
		return paragraph(msg.New("rules.statement.no_double_step"), passing)
	}
	return paragraph(msg.New("rules.statement.double_step", "Rank", v.doubleStepRank-1), passing)
}

func (v *Variant) promotionRule() msg.Message {
	var names []msg.Message
	for _, k := range v.promotions {
		names = append(names, v.nameOf(k))
	}
	return when(!slices.Equal(v.promotions, chess().promotions), "rules.statement.promotion", "Men", names)
}

// summarise says in a sentence how a defined variant differs from its parent.
func (v *Variant) summarise(parent *Variant) msg.Message {
	var twists []msg.Message
	for _, c := range allConditions() {
		if v.has(c.key) && !parent.has(c.key) {
			twists = append(twists, msg.New("rules.summary.condition", "Name", msg.New(c.name)))
		}
	}
	for _, k := range v.kindsInPlay() {
		switch man := &v.men[k]; {
		case reflect.DeepEqual(man.hint, parent.men[k].hint):
		case man.name == parent.men[k].name:
			twists = append(twists, msg.New("rules.summary.another_move", "Man", v.nameOf(k)))
		default:
			twists = append(twists, msg.New("rules.summary.man", "Man", v.nameOf(k)))
		}
	}
	size := ""
	if v.files != parent.files || v.ranks != parent.ranks {
		size = fmt.Sprintf("%d×%d", v.files, v.ranks)
	}
	return msg.New("rules.summary.whole", "Parent", parent.nameText, "Size", size, "Twists", twists)
}
