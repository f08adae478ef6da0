package rules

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
