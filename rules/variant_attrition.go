package rules

import "chesspost/internal/msg"

// chivalrousAttrition is a duel of two knights on a board that closes behind them.
func chivalrousAttrition() Variant {
	v := chess()
	v.setNames("chivalrous-attrition", "Chivalrous Attrition", "Chivalrous Attrition")
	v.introduce("rules.variant.chivalrous_attrition_name", "rules.variant.chivalrous_attrition_summary")
	v.rules = []msg.Message{
		msg.New("rules.attrition.placing"),
		msg.New("rules.attrition.moving"),
		msg.New("rules.attrition.goal"),
	}
	v.howToWrite = []guide{func(v *Variant) msg.Message {
		return msg.New("rules.notation.attrition", "Letter", v.lettered("N"), "Example", v.lettered("Na1"))
	}}
	v.men = [kindCount]man{knight: v.men[knight]}
	v.unlettered, v.trail = knight, wall
	v.backRank, v.startFEN, v.ownStartOnly = "", "8/8/8/8/8/8/8/8", true
	v.closing, v.unlikeChess = "", true
	v.ownBoard = "it is a duel of two knights, which the first capture ends"
	v.royal, v.castles, v.promotions, v.quietLimit = false, false, nil, quietLimit{}
	v.openToEnPassant, v.enPassantRule = nil, ""
	placing := &requiredMove{name: "rules.part.placing", moves: knightPlacings, explain: func(*board) msg.Message {
		return msg.New("rules.why.must_place")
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
