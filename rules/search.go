package rules

import (
	"context"
	"math/bits"
	"slices"
)

// search is what the searches through the referee share: their limits, their memory and their working space.
type search struct {
	ctx     context.Context
	problem Problem
	nodes   uint64
	// halted is set once a limit is met. Every answer from then on is worthless.
	halted bool

	known    map[uint64]bounds
	room     int // for so many in known
	forgot   int // times
	progress SolveProgress

	levels []*level
	// aims has, for each side, the kinds that attack across a difference of squares on an empty board.
	aims [2][256]kindSet
}

// bounds is what is known of a position: it has no solution in so many moves, and has one in so many, or 0.
type bounds struct{ fails, solves int16 }

// level is the working space for one depth: a list of moves, and the board after one of them.
type level struct {
	moves []move
	after board
	// killer is the move that last settled the question at this depth.
	killer move
}

const (
	bytesPerKnown = 64 // while a map grows
	maxForgetting = 16
)

func newSearch(ctx context.Context, v *Variant, problem Problem) *search {
	s := &search{
		ctx: ctx, problem: problem, halted: ctx.Err() != nil,
		known: map[uint64]bounds{}, room: problem.memory() / bytesPerKnown,
	}
	for c := range s.aims {
		aim := func(d step, reach uint8, kinds kindSet) {
			for to := d; reach > 0; to, reach = to+d, reach-1 {
				s.aims[c][uint8(to)] |= kinds
			}
		}
		far := uint8(max(v.files, v.ranks) - 1)
		aim(forward(Color(c))+east, 1, v.threats.pawns)
		aim(forward(Color(c))-east, 1, v.threats.pawns)
		for _, t := range v.threats.leaps {
			aim(-t.step, 1, t.kinds)
		}
		for _, t := range v.threats.rides {
			aim(-t.step, far, t.kinds)
		}
		for _, t := range v.threats.others {
			aim(t.way.seenBy(Color(c)).step, far, t.kinds)
		}
	}
	return s
}

func (s *search) level(depth int) *level {
	for len(s.levels) <= depth {
		s.levels = append(s.levels, new(level))
	}
	return s.levels[depth]
}

// count notes one more position, and now and then looks at the limits.
func (s *search) count() {
	const often, reportEvery = 1 << 8, 1 << 20
	if s.nodes++; s.nodes == s.problem.MaxNodes || s.nodes%often == 0 && s.ctx.Err() != nil {
		s.halted = true
	}
	if s.nodes%reportEvery == 0 && s.problem.Progress != nil {
		s.progress.Nodes = s.nodes
		s.problem.Progress(s.progress)
	}
}

// remembered answers whether a position has a solution in so many moves, and asks solves only if that is not known.
func (s *search) remembered(b *board, moves int, solves func() bool) bool {
	key := b.hash()
	known := s.known[key]
	switch {
	case int(known.fails) >= moves:
		return false
	case known.solves != 0 && int(known.solves) <= moves:
		return true
	}
	solved := solves()
	if solved {
		known.solves = int16(moves)
	} else {
		known.fails = int16(moves)
	}
	s.remember(key, known)
	return solved
}

func (s *search) remember(key uint64, known bounds) {
	if len(s.known) >= s.room {
		clear(s.known)
		s.forgot++
		s.halted = s.halted || s.forgot > maxForgetting
	}
	s.known[key] = known
}

// hash stands for all that decides how play goes on, but for the count of moves.
func (b *board) hash() uint64 {
	mix := func(h, word uint64) uint64 {
		high, low := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		return bits.RotateLeft64(low, 29) + high*0xbf58476d1ce4e5b9
	}
	h := mix(0x2545f4914f6cdd1d, uint64(b.passers)|uint64(b.stepped)<<16|uint64(b.fresh)<<32|uint64(b.side)<<48)
	for i := margin * int(north); i < (margin+b.v.ranks)*int(north); i += 8 {
		c := b.cells[i : i+8] // which the compiler reads as one word
		h = mix(h, uint64(c[0])|uint64(c[1])<<8|uint64(c[2])<<16|uint64(c[3])<<24|
			uint64(c[4])<<32|uint64(c[5])<<40|uint64(c[6])<<48|uint64(c[7])<<56)
	}
	return h
}

// hasMove reports whether the side to move has a legal move. It uses the working space from depth on.
func (s *search) hasMove(b *board, depth int) bool {
	l := s.level(depth)
	if b.v.restrictions != nil || !b.v.royal || b.v.requiredMove != nil {
		l.moves = b.legalMoves(l.moves)
		return len(l.moves) > 0
	}
	l.moves = b.v.moves(b, l.moves[:0])
	// Most checks are escaped by the king, and none by castling.
	for _, byKing := range [...]bool{true, false} {
		for _, m := range l.moves {
			if (m.from == b.king[b.side]) == byKing && !b.exposesKing(m) {
				return true
			}
		}
	}
	return false
}

func (s *search) isMated(b *board, depth int) bool { return b.inCheck(b.side) && !s.hasMove(b, depth) }

// checks lists the legal moves that may give check, among them all that do.
func (s *search) checks(b *board, list []move) []move {
	enemy := b.side.Other()
	target, screens := b.king[enemy], b.screens(enemy)
	quiet := func(m move) bool {
		return !s.aims[b.side][target-m.to].has(m.becomes.kind()) && !b.disturbs(m, &screens)
	}
	if b.v.restrictions != nil {
		return slices.DeleteFunc(b.legalMoves(list), quiet)
	}
	return b.withKingSafe(slices.DeleteFunc(b.v.moves(b, list[:0]), quiet))
}

// killerFirst brings the level's killer to the front of its moves.
func (l *level) killerFirst() {
	if i := slices.Index(l.moves, l.killer); i > 0 {
		l.moves[0], l.moves[i] = l.moves[i], l.moves[0]
	}
}
