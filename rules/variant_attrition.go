package rules

// chivalrousAttrition is a duel of two knights on a board that closes behind them.
func chivalrousAttrition() Variant {
	v := chess()
	v.setNames("chivalrous-attrition", "Chivalrous Attrition", "Chivalrous Attrition")
	v.summary = "Two knights duel, and every square that one has stood on is closed."
	v.rules = []string{
		"The board starts empty. White places a knight on any square. " +
			"Black then places one, but not on the image of White's square " +
			"reflected left to right, reflected top to bottom, or turned half round.",
		"The players then make knight's moves in turn. " +
			"A square that either knight has stood on is closed for the rest of the game.",
		"You win by capturing the other knight. If you have no move, you lose.",
	}
	v.howToWrite = []string{"Write N and the square, as Na1 does, both to place your knight and to move it."}
	v.men = [kindCount]man{knight: v.men[knight]}
	v.unlettered, v.trail = knight, wall
	v.backRank, v.startFEN, v.ownStartOnly = "", "8/8/8/8/8/8/8/8", true
	v.closing, v.unlikeChess = "", true
	v.ownBoard = "it is a duel of two knights, which the first capture ends"
	v.royal, v.castles, v.promotions, v.quietLimit = false, false, nil, quietLimit{}
	v.openToEnPassant, v.enPassantRule = nil, ""
	placing := &requiredMove{name: "the placing", moves: knightPlacings, explain: func(*board) string {
		return "your first turn places your knight on an empty square, " +
			"and Black's may not be a reflection or the half-turn image of White's"
	}}
	v.requiredMove = func(b *board) *requiredMove {
		if b.number == 1 && b.count[b.side][knight] == 0 {
			return placing
		}
		return nil
	}
	v.sound = func(b *board) string {
		if b.count[b.side.Other()][knight] == 0 && !b.firstTurn() {
			return b.side.Other().String() + " has no knight"
		}
		return b.atMostOne(knight)
	}
	v.decided = func(b *board, _ move) Outcome {
		if loser := b.side.Other(); b.number > 1 && b.count[loser][knight] == 0 {
			return Outcome{WinFor(b.side), "capture", loser.String() + "'s knight is taken"}
		}
		return Outcome{}
	}
	v.stalemate = func(b *board) Outcome {
		return Outcome{WinFor(b.side.Other()), "no-move", b.side.String() + " has no move left"}
	}
	return v
}

func knightPlacings(b *board, list []move) []move {
	for s := range b.v.squares {
		file, rank := b.v.files-1-s.file(), b.v.ranks-1-s.rank()
		mirrors := b.cells[at(file, s.rank())].isMan() || b.cells[at(s.file(), rank)].isMan() ||
			b.cells[at(file, rank)].isMan()
		if b.cells[s] == empty && !mirrors {
			list = append(list, move{s, s, pieceOf(b.side, knight), inPlace})
		}
	}
	return list
}
