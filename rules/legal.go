package rules

import "slices"

// kindSet has a bit for each kind.
type kindSet uint16

// threat is a direction to look in from a king, and the kinds that attack along it.
type threat struct {
	step  step
	kinds kindSet
}

// threats are gathered from a variant's men, so that a test for check looks outward from the king.
type threats struct{ leaps, rides []threat }

func threatsOf(men *[kindCount]man) threats {
	add := func(list []threat, steps []step, k int) []threat {
		for _, d := range steps {
			i := slices.IndexFunc(list, func(t threat) bool { return t.step == -d })
			if i < 0 {
				i, list = len(list), append(list, threat{step: -d})
			}
			list[i].kinds |= 1 << k
		}
		return list
	}
	var t threats
	for k, man := range men {
		t.leaps, t.rides = add(t.leaps, man.leaps, k), add(t.rides, man.rides, k)
	}
	return t
}

func (t threat) by(p piece, c Color) bool { return p.belongs(c) && t.kinds>>p.kind()&1 != 0 }

// inCheck reports whether c has a royal king that is attacked.
func (b *board) inCheck(c Color) bool {
	s, enemy := b.king[c], c.Other()
	if !b.v.royal || s == nowhere {
		return false
	}
	if b.v.unusualChecks {
		return b.checker(c) != nowhere
	}
	ahead := s.plus(forward(c))
	if b.cells[ahead.plus(east)].is(enemy, pawn) || b.cells[ahead.plus(-east)].is(enemy, pawn) {
		return true
	}
	for _, t := range b.v.threats.leaps {
		if t.by(b.cells[s.plus(t.step)], enemy) {
			return true
		}
	}
	for _, t := range b.v.threats.rides {
		if t.by(b.cells[b.firstFrom(s, t.step)], enemy) {
			return true
		}
	}
	return false
}

// checker finds a man that could take c's king, by trying every enemy move.
func (b *board) checker(c Color) square {
	side := b.side
	b.side = c.Other()
	moves := b.v.moves(b, make([]move, 0, usualMoves))
	b.side = side
	for _, m := range moves {
		if m.to == b.king[c] && m.kind == plainMove {
			return m.from
		}
	}
	return nowhere
}

// usualMoves is room for the moves of most positions.
const usualMoves = 96

// checkAfter reports whether c would be in check after a move.
func (b *board) checkAfter(m move, c Color) bool {
	before := *b
	b.shift(m)
	check := b.inCheck(c)
	*b = before
	return check
}

// attackedOn reports whether the mover's king would be in check if it stood on s instead.
func (b *board) attackedOn(s square) bool {
	from := b.king[b.side]
	return b.checkAfter(move{from, s, b.cells[from], plainMove}, b.side)
}

// kingAndPinned returns the men whose moves could leave the mover's king in check.
func (b *board) kingAndPinned() squareSet {
	if b.v.unusualChecks || b.inCheck(b.side) {
		return b.men[b.side]
	}
	var set squareSet
	s := b.king[b.side]
	set.flip(s)
	for _, t := range b.v.threats.rides {
		shield := b.firstFrom(s, t.step)
		if b.cells[shield].belongs(b.side) && t.by(b.cells[b.firstFrom(shield, t.step)], b.side.Other()) {
			set.flip(shield)
		}
	}
	return set
}

func (b *board) exposesKing(m move) bool {
	return m.kind == castle && b.attackedOnTheWay(m) != nowhere || b.checkAfter(m, b.side)
}

// legalMoves returns the moves that may be made next. It writes over list, and
// in the variants with ordinary checks allocates nothing if list has room.
func (b *board) legalMoves(list []move) []move {
	v := b.v
	list = list[:0]
	if b.over {
		return list
	}
	if d := b.requiredMove(); d != nil {
		return d.moves(b, list)
	}
	list = v.moves(b, list)
	if v.royal && b.king[b.side] != nowhere {
		risky, safe := b.kingAndPinned(), list[:0]
		for _, m := range list {
			if !risky.has(m.from) && m.kind != enPassant || !b.exposesKing(m) {
				safe = append(safe, m)
			}
		}
		list = safe
	}
	if v.restriction != nil {
		list = v.restriction.allowed(b, list)
	}
	return list
}

func (b *board) requiredMove() *requiredMove {
	if b.v.requiredMove == nil {
		return nil
	}
	return b.v.requiredMove(b)
}

func (b *board) listMoves() []move { return b.legalMoves(make([]move, 0, usualMoves)) }

// outcomeWithoutMove is the outcome when the player to move has no legal move.
func (b *board) outcomeWithoutMove() Outcome {
	switch {
	case b.inCheck(b.side):
		return Outcome{WinFor(b.side.Other()), "mate", b.side.String() + " is mated"}
	case b.v.stalemate != nil:
		return b.v.stalemate(b)
	case b.made > 0:
		return Outcome{Draw, "stalemate", b.side.String() + " has no legal move to finish the turn"}
	}
	return Outcome{Draw, "stalemate", b.side.String() + " is stalemated"}
}

// Perft counts the paths of depth single moves from here, to compare with other programs.
// Each move of a series counts as one, and so does an Avalanche push.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	first := perftLevel{board: p.board}
	return first.count(depth)
}

// perftLevel is the working space for one depth. It is made once, when the search first gets there.
type perftLevel struct {
	board board
	moves []move
	next  *perftLevel
}

func (l *perftLevel) count(depth int) uint64 {
	l.moves = l.board.legalMoves(l.moves)
	if depth == 1 {
		return uint64(len(l.moves))
	}
	if l.next == nil {
		l.next = new(perftLevel)
	}
	var paths uint64
	for _, m := range l.moves {
		l.next.board = l.board
		l.next.board.play(m)
		paths += l.next.count(depth - 1)
	}
	return paths
}
