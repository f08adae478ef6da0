package rules

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
)

// orthodox is chess as it is listed.
func orthodox() Variant {
	v := chess()
	v.setNames("chess", "Chess", standardPGNName, "orthodox", "normal", "classical", "from position")
	v.introduce("rules.variant.chess_name", "rules.variant.chess_summary")
	v.closing = "rules.chess.laws"
	v.series = &seriesGame{referee: "progressive"}
	return v
}

// chess is what every variant starts from, to say how it differs.
func chess() Variant {
	v := Variant{
		boards: 1, files: 8, ranks: 8, style: Chequered,
		men: orthodoxMen(), unlettered: pawn, backRank: orthodoxRank,
		promotions: []kind{queen, rook, bishop, knight},
		castles:    true, castlingFiles: [2]int{2, 6}, doubleStepRank: 3, royal: true,
		closing:         otherwise,
		movesDue:        func(*board) int { return 1 },
		moves:           menMoves,
		join:            func(moves []string) string { return strings.Join(moves, "/") },
		standing:        pawnsOffTheEdge,
		openToEnPassant: func(*board) bool { return true },
		enPassantRule:   "rules.en_passant.usual",
		quietLimit: quietLimit{100, "fifty-moves",
			"rules.chess.draws"},
	}
	v.howToWrite = []guide{algebraicGuide}
	return v
}

func algebraicGuide(v *Variant) msg.Message {
	promoted := queen
	if !slices.Contains(v.promotions, queen) {
		promoted = v.promotions[0]
	}
	return msg.New("rules.notation.algebraic", "Short", v.lettered("Nf3"), "Long", v.lettered("Ng1-f3"),
		"Promotion", v.lettered("e8="+string(v.men[promoted].letter)))
}

const (
	orthodoxRank                  = "RNBQKBNR"
	standardPGNName               = "Standard"
	castlingIgnoresAttacks msg.ID = "rules.castling.ignores_attacks"
	otherwise              msg.ID = "rules.chess.otherwise"
)

func pawnsOffTheEdge(b *board, s square) string {
	if b.v.threats.pawns.has(b.cells[s].kind()) && (s.rank() == 0 || s.rank() == b.v.ranks-1) {
		return "a pawn cannot stand on the first or last rank"
	}
	return ""
}

func (v *Variant) withoutEnPassant() {
	v.openToEnPassant, v.enPassantRule = nil, "rules.en_passant.none"
}
