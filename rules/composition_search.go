package rules

// problemSearch decides whether positions of one composition have a solution in at most so many moves.
// Each of its methods uses the working space from its depth on.
type problemSearch struct {
	*search
	genre genre
}

// play returns the board after a move, which lasts until the next move at that depth.
func (s problemSearch) play(b *board, m move, depth int) *board {
	s.count()
	after := &s.level(depth).after
	*after = *b
	after.play(m)
	return after
}

// solves is asked of a position in which the side that began is to move.
func (s problemSearch) solves(b *board, moves, depth int) bool {
	l := s.level(depth)
	if moves == 1 && !s.genre.firstIsMated() {
		return s.matesAtOnce(b, depth)
	}
	return s.remembered(b, moves, func() bool {
		l.moves = b.legalMoves(l.moves)
		l.killerFirst()
		// Where the other side resists, a short solution is far cheaper to find than a long one.
		shortest := moves
		if s.genre.isOpposed() {
			shortest = 1
		}
		for length := shortest; length <= moves; length++ {
			for _, m := range l.moves {
				if s.halted {
					return false
				}
				if s.works(s.play(b, m, depth), length, depth+1) {
					l.killer = m
					return true
				}
			}
		}
		return false
	})
}

// works is asked of the position after a move of the side that began, which is the first of so many. It may change b.
func (s problemSearch) works(b *board, moves, depth int) bool {
	switch s.genre {
	case directMate, selfmate:
		return s.beatsEveryDefence(b, moves, depth)
	case helpmate:
		return s.matesAtOnce(b, depth) || moves > 1 && s.isHelped(b, moves-1, depth)
	case seriesMate:
		if b.inCheck(b.side) {
			return !s.hasMove(b, depth)
		}
	case seriesHelpmate:
		if s.matesAtOnce(b, depth) {
			return true
		} else if b.inCheck(b.side) {
			return false
		}
	}
	b.passTurn()
	return moves > 1 && s.solves(b, moves-1, depth)
}

func (s problemSearch) matesAtOnce(b *board, depth int) bool {
	l := s.level(depth)
	l.moves = s.checks(b, l.moves)
	for _, m := range l.moves {
		if s.isMated(s.play(b, m, depth), depth+1) {
			return true
		}
	}
	return false
}

// isHelped reports whether the mating side of a helpmate has a move after which so many more are enough.
func (s problemSearch) isHelped(b *board, moves, depth int) bool {
	l := s.level(depth)
	l.moves = b.legalMoves(l.moves)
	for _, m := range l.moves {
		if !s.halted && s.solves(s.play(b, m, depth), moves, depth+1) {
			return true
		}
	}
	return false
}

func (s problemSearch) beatsEveryDefence(b *board, moves, depth int) bool {
	if s.genre == directMate && moves == 1 {
		return s.isMated(b, depth)
	}
	l := s.level(depth)
	if l.moves = b.legalMoves(l.moves); len(l.moves) == 0 {
		return s.genre == directMate && b.inCheck(b.side)
	}
	l.killerFirst()
	for _, m := range l.moves {
		if !s.beats(s.play(b, m, depth), moves-1, depth+1) {
			l.killer = m
			return false
		}
	}
	return true
}

// beats is asked of the position after a defence, with so many moves left.
func (s problemSearch) beats(b *board, moves, depth int) bool {
	return s.genre == selfmate && s.isMated(b, depth) || moves > 0 && !s.halted && s.solves(b, moves, depth)
}
