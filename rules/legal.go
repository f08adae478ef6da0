package rules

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
	return b.exposesKing(move{from, s, b.cells[from], plainMove})
}

func (b *board) exposesKing(m move) bool {
	v, own := b.v, b.king[b.side]
	if v.unusualChecks || v.voidsCheck != nil || own == nowhere || b.doesMore(m) {
		return m.kind == castle && b.attackedOnTheWay(m) != nowhere || b.checkAfter(m, b.side)
	}
	// Only the two squares matter to the attack, so the board need not be copied.
	mover, taken := b.cells[m.from], b.cells[m.to]
	b.cells[m.from], b.cells[m.to] = empty, m.becomes
	if own == m.from {
		own = m.to
	}
	attacker := b.attacker(own, b.side.Other(), everyKind, nil)
	b.cells[m.from], b.cells[m.to] = mover, taken
	return attacker != nowhere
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
	list = b.withKingSafe(v.moves(b, list))
	for _, r := range v.restrictions {
		list = r.allowed(b, list)
	}
	return list
}

// withKingSafe keeps those of the men's moves that leave their king out of check.
func (b *board) withKingSafe(list []move) []move {
	if !b.v.royal || b.king[b.side] == nowhere || len(list) == 0 {
		return list
	}
	risky := b.screens(b.side)
	risky.add(b.king[b.side])
	safe := 0
	for _, m := range list {
		if !b.disturbs(m, &risky) || !b.exposesKing(m) {
			list[safe] = m
			safe++
		}
	}
	return list[:safe]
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
