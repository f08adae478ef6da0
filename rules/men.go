package rules

import (
	"slices"

	"chesspost/internal/msg"
)

// man says how a kind of man is written and how it moves.
type man struct {
	letter  rune
	aliases string // other letters that are read for it
	name    string
	leaps   []step
	rides   []step
	// parts are its moves, if they were given in Betza's notation. special then makes them.
	parts []betzaPart
	// special adds the moves that are neither leaps nor rides.
	special func(b *board, from square, list []move) []move
	// hint tells a player who tried an impossible move how the man does move.
	hint msg.Message
}

var (
	straight    = []step{north, east, -north, -east}
	diagonal    = []step{north + east, north - east, -north + east, -north - east}
	everyWay    = slices.Concat(straight, diagonal)
	knightLeaps = []step{
		2*north + east, 2*north - east, -2*north + east, -2*north - east,
		north + 2*east, north - 2*east, -north + 2*east, -north - 2*east,
	}
)

func orthodoxMen() [kindCount]man {
	return [kindCount]man{
		king:   {letter: 'K', name: "king", leaps: everyWay, special: castlingMoves},
		queen:  {letter: 'Q', name: "queen", rides: everyWay},
		rook:   {letter: 'R', name: "rook", rides: straight},
		bishop: {letter: 'B', name: "bishop", rides: diagonal},
		knight: {letter: 'N', name: "knight", leaps: knightLeaps},
		pawn:   {letter: 'P', name: "pawn", special: pawnMoves},
	}
}

// menMoves appends every move of the side's men, whether or not it leaves the king safe.
func menMoves(b *board, list []move) []move {
	own := army(b.side)
	for from := range b.men[b.side].all {
		p := b.cells[from] &^ unmoved
		man := &b.v.men[p.kind()]
		for _, d := range man.leaps {
			if to := from.plus(d); b.cells[to]&own == 0 {
				list = append(list, move{from, to, p, plainMove})
			}
		}
		for _, d := range man.rides {
			to := from.plus(d)
			for ; b.cells[to] == empty; to = to.plus(d) {
				list = append(list, move{from, to, p, plainMove})
			}
			if b.cells[to]&own == 0 {
				list = append(list, move{from, to, p, plainMove})
			}
		}
		if man.special != nil {
			list = man.special(b, from, list)
		}
	}
	return list
}

// offer appends the plain move between two squares, unless a wall or an own man is on the second.
func (b *board) offer(from, to square, list []move) []move {
	if b.cells[to]&army(b.side) != 0 {
		return list
	}
	return append(list, move{from, to, b.cells[from] &^ unmoved, plainMove})
}

// firstFrom returns the first square along a line that holds a man or a wall.
func (b *board) firstFrom(s square, d step) square {
	for s = s.plus(d); b.cells[s] == empty; {
		s = s.plus(d)
	}
	return s
}

func pawnMoves(b *board, from square, list []move) []move {
	p, up := b.cells[from], forward(b.side)
	rank := b.v.rankFor(b.side, from.rank())
	first := len(list)
	ahead := from.plus(up)
	if b.cells[ahead] == empty {
		list = append(list, move{from, ahead, p, plainMove})
		if to := ahead.plus(up); rank == b.v.doubleStepRank-2 && b.cells[to] == empty {
			list = append(list, move{from, to, p, doubleStep})
		}
	}
	for _, to := range [...]square{ahead.plus(-east), ahead.plus(east)} {
		if b.cells[to].belongs(b.side.Other()) {
			list = append(list, move{from, to, p, plainMove})
		} else if b.passers != 0 && rank == b.v.ranks-1-b.v.doubleStepRank &&
			b.cells[to] == empty && b.passers>>to.file()&1 != 0 {
			list = append(list, move{from, to, p, enPassant})
		}
	}
	if rank == b.v.ranks-2 {
		list = b.promote(list, first)
	}
	return list
}

// promote gives every choice of promotion to those of a pawn's moves, from first on, that reach the last rank.
func (b *board) promote(list []move, first int) []move {
	for i, m := range list[first:] {
		if b.v.rankFor(b.side, m.to.rank()) != b.v.ranks-1 {
			continue
		}
		list[first+i].becomes = m.becomes.as(b.v.promotions[0])
		for _, k := range b.v.promotions[1:] {
			list = append(list, move{m.from, m.to, m.becomes.as(k), plainMove})
		}
	}
	return list
}
