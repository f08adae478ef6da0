package rules

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
)

// statement tells a player, in paragraphs, what a definition has made of the board, the men and the play.
func (v *Variant) statement() []string {
	var rules []string
	if v.ownBoard == "" {
		rules = slices.Concat([]string{v.boardRule()}, v.menRules())
	}
	return append(rules, v.conditionRules()...)
}

func (v *Variant) conditionRules() []string {
	var rules []string
	for _, c := range allConditions() {
		if v.has(c.key) {
			rules = append(rules, c.name+": "+c.rule(v))
		}
	}
	if rules != nil && v.requiredMove != nil {
		rules = append(rules, "No condition restricts a push.")
	}
	return rules
}

func (v *Variant) boardRule() string {
	size := where(!v.isEightByEight(),
		fmt.Sprintf("The board has %d files, a to %c, and %d ranks.", v.files, fileLetters[v.files-1], v.ranks))
	return strings.TrimSpace(size +
		where(v.backRank != "" && v.backRank != orthodoxRank, "Each back rank is "+v.backRank+" from the a-file.") +
		where(v.backRank == "", "The game has a start of its own, which as a FEN is "+v.startFEN+"."))
}

func (v *Variant) menRules() []string {
	var rules []string
	for _, k := range v.kindsInPlay() {
		switch man := &v.men[k]; {
		case man.parts != nil:
			rules = append(rules, man.rule())
		case man.name != orthodoxNames[man.letter]:
			rules = append(rules,
				fmt.Sprintf("The %s, %c, is called the %s.", orthodoxNames[man.letter], man.letter, man.name))
		}
	}
	return rules
}

// specialMoveRules says how castling, the double step, en passant and promotion differ from those of chess.
func (v *Variant) specialMoveRules() []string {
	if v.unlikeChess {
		return nil
	}
	rules := []string{v.castlingRule()}
	if v.startsWith(pawn) {
		rules = append(rules, v.pawnRule(), v.promotionRule())
	}
	return rules
}

func (v *Variant) castlingRule() string {
	if !v.castles {
		return castlingRules[NoCastling]
	}
	usual := v.files == 8 && v.castlingFiles == chess().castlingFiles && v.home[at(usualKingFile, 0)].kind() == king
	return strings.TrimSpace(v.aboutCastling + where(!usual, fmt.Sprintf(
		"In castling the king goes to the %c-file (long) or the %c-file (short), "+
			"and the rook to the square beside it, on the side of the centre.",
		fileLetters[v.castlingFiles[0]], fileLetters[v.castlingFiles[1]])))
}

func (v *Variant) pawnRule() string {
	passing := v.aboutPassing
	if v.openToEnPassant == nil {
		passing = "There is no en passant."
	}
	switch {
	case v.doubleStepRank == chess().doubleStepRank || v.men[pawn].parts != nil:
		return passing
	case v.doubleStepRank == 0:
		return "A pawn has no double step. " + passing
	}
	return fmt.Sprintf("A pawn may make a double step from rank %d, counted from its own side.", v.doubleStepRank-1) +
		where(passing != "", passing)
}

func (v *Variant) promotionRule() string {
	if slices.Equal(v.promotions, chess().promotions) {
		return ""
	}
	var names []string
	for _, k := range v.promotions {
		names = append(names, v.men[k].name)
	}
	return "A pawn promotes to " + english.List(names, "or") + "."
}

// summarise says in a sentence how a defined variant differs from its parent.
func (v *Variant) summarise(parent *Variant) string {
	var twists []string
	for _, c := range allConditions() {
		if v.has(c.key) && !parent.has(c.key) {
			twists = append(twists, "the "+c.name+" rule")
		}
	}
	for _, k := range v.kindsInPlay() {
		switch man := &v.men[k]; {
		case man.hint == parent.men[k].hint:
		case man.name == parent.men[k].name:
			twists = append(twists, "another move for the "+man.name)
		default:
			twists = append(twists, "the "+man.name)
		}
	}
	text := parent.name
	if v.files != parent.files || v.ranks != parent.ranks {
		text += fmt.Sprintf(" on a board of %d×%d", v.files, v.ranks)
	}
	if twists == nil {
		return text + ", with rules of its own."
	}
	return text + ", with " + english.And(twists) + "."
}

// rule states how a man that was given in Betza's notation moves.
func (m *man) rule() string {
	return fmt.Sprintf("The %s, %c, %s.", m.name, m.letter, inWords(m.parts))
}
