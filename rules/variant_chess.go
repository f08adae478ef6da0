package rules

import "strings"

// orthodox is chess as it is listed.
func orthodox() Variant {
	v := chess()
	v.setNames("chess", "Chess", standardPGNName, "orthodox", "normal", "classical", "from position")
	v.summary = "The orthodox game."
	v.closing = "The ordinary laws of chess apply: mate wins and stalemate is a draw. " +
		"Bare kings do not end the game by themselves."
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
		enPassantRule:   "en passant is allowed only straight after the double step",
		quietLimit: quietLimit{100, "fifty-moves",
			"A player may claim a draw when the same position stands for the third time, " +
				"or after fifty turns by each side " +
				"without a capture or a pawn move. No such draw is automatic."},
	}
	v.howToWrite = []string{
		"Use algebraic notation: Nf3, Ng1-f3 and g1f3 are all the same move, and e8=Q is how a pawn promotes.",
	}
	return v
}

const (
	orthodoxRank           = "RNBQKBNR"
	standardPGNName        = "Standard"
	castlingIgnoresAttacks = "You may castle out of, through or into attack."
	otherwise              = "In all else the laws of chess apply."
)

func pawnsOffTheEdge(b *board, s square) string {
	if b.v.threats.pawns.has(b.cells[s].kind()) && (s.rank() == 0 || s.rank() == b.v.ranks-1) {
		return "a pawn cannot stand on the first or last rank"
	}
	return ""
}

func (v *Variant) withoutEnPassant() {
	v.openToEnPassant, v.enPassantRule = nil, "there is no en passant in this game"
}
