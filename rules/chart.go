package rules

import "slices"

// Chart shows how a man moves: it stands in the middle of a board, with pawns to hop over if it hops.
type Chart struct {
	Man   Man
	Board Diagram
	// Moves are the squares that it may go to, and Captures those on which it could take a man.
	Moves, Captures []Square
}

// Charts shows the men that a definition gave their moves, from king to pawn.
func (v *Variant) Charts() []Chart {
	var charts []Chart
	for _, k := range v.kindsInPlay() {
		if v.men[k].parts != nil {
			charts = append(charts, v.chart(k))
		}
	}
	return charts
}

func (v *Variant) chart(k kind) Chart {
	const side = 9 // room for two leaps of a nightrider
	alone := Variant{boards: 1, files: side, ranks: side, style: Chequered, men: v.men, names: v.names}
	b, centre, man := alone.emptyBoard(), at(side/2, side/2), &v.men[k]
	b.put(centre, pieceOf(White, k)|unmoved)
	ways := waysOf(man.parts)
	for _, part := range man.parts {
		if part.hops {
			b.addHurdle(centre, part.leaps[0])
			b.addHurdle(centre, part.leaps[len(part.leaps)-1])
		}
	}
	chart := Chart{Man: Man{man.letter, man.name}, Board: b.diagram()}
	for s := range alone.squares {
		reaches := func(b board) bool {
			return slices.ContainsFunc(b.movesBy(ways, centre, nil), func(m move) bool { return m.to == s })
		}
		if b.cells[s] != empty {
			continue
		}
		square, occupied := Square{File: s.file(), Rank: s.rank()}, b
		occupied.put(s, pieceOf(Black, pawn))
		if reaches(b) {
			chart.Moves = append(chart.Moves, square)
		}
		if reaches(occupied) {
			chart.Captures = append(chart.Captures, square)
		}
	}
	return chart
}

// addHurdle stands a pawn one leap from a square, or two steps.
func (b *board) addHurdle(from square, l leap) {
	s := from.plus(l.step())
	if distance(from, s) == 1 {
		s = s.plus(l.step())
	}
	if b.cells[s] == empty {
		b.put(s, pieceOf(White, pawn))
	}
}
