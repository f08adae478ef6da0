package rules

import "chesspost/internal/msg"

// way is one direction in which a man given in Betza's notation goes, as White sees it.
type way struct {
	step step
	// path has the squares, from the start of a step, that a man who cannot jump needs empty. 0 is none.
	path [2]step
	// reach is the most steps that it takes, counted from the hurdle if it hops.
	reach           uint8
	hops            bool
	moves, captures bool
	needsUnmoved    bool
}

// unlimited is a reach that crosses any board.
const unlimited = maxFiles

// seenBy turns the way round for Black.
func (w way) seenBy(c Color) way {
	if c == Black {
		w.step, w.path = -w.step, [2]step{-w.path[0], -w.path[1]}
	}
	return w
}

// blocks reports whether a man stands in the path of one step from a square.
func (b *board) blocks(path [2]step, from square) bool {
	return path[0] != 0 && b.cells[from.plus(path[0])] != empty || path[1] != 0 && b.cells[from.plus(path[1])] != empty
}

// movesBy appends the moves of the man on from, each once however many of its ways lead there.
func (b *board) movesBy(ways []way, from square, list []move) []move {
	var reached squareSet
	for _, w := range ways {
		w, to := w.seenBy(b.side), from
		if w.hops {
			to = b.firstFrom(from, w.step)
		}
		if b.cells[to] == wall || w.needsUnmoved && b.cells[from]&unmoved == 0 {
			continue
		}
		for left := w.reach; left > 0 && !b.blocks(w.path, to); left-- {
			to = to.plus(w.step)
			vacant := b.cells[to] == empty
			if (vacant && w.moves || !vacant && w.captures) && !reached.has(to) {
				reached.add(to)
				list = b.offer(from, to, list)
			}
			if !vacant {
				break
			}
		}
	}
	return list
}

// origin finds the man that would reach a square if it went by a way, or else a wall.
func (b *board) origin(w way, to square) square {
	from := to
	for left := w.reach; left > 0; left-- {
		if from = from.plus(-w.step); b.cells[from] == wall || b.blocks(w.path, from) {
			break
		}
		if b.cells[from] == empty {
			continue
		}
		if w.hops {
			from = b.firstFrom(from, -w.step)
		}
		if w.needsUnmoved && b.cells[from]&unmoved == 0 {
			break
		}
		return from
	}
	return nowhere
}

func waysOf(parts []betzaPart) (ways []way) {
	for _, part := range parts {
		ways = append(ways, part.ways()...)
	}
	return ways
}

// moveBy has a man move as the parts say. A king still castles, and a pawn still promotes.
func (m *man) moveBy(k kind, parts []betzaPart) {
	ways := waysOf(parts)
	m.leaps, m.rides, m.parts = nil, nil, parts
	m.hint = msg.New("rules.hint.betza", "Man", manCalled(m.name), "Goes", inWords(parts))
	m.special = func(b *board, from square, list []move) []move {
		first := len(list)
		list = b.movesBy(ways, from, list)
		switch k {
		case king:
			return castlingMoves(b, from, list)
		case pawn:
			return b.promote(list, first)
		}
		return list
	}
}
