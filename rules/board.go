package rules

import (
	"math"
	"math/bits"
)

// square indexes a grid 16 wide. Every board lies inside it with a wall two squares thick. The grid wraps
// round, so a leap of up to four squares over the edge lands on a wall, and none needs a bounds test.
type square uint8

// step is the difference between two squares.
type step int8

const (
	nowhere square = 0
	east    step   = 1
	north   step   = 16
	margin         = 2
)

func at(file, rank int) square { return square((rank+margin)*int(north) + file + margin) }

func (s square) file() int          { return int(s)%int(north) - margin }
func (s square) rank() int          { return int(s)/int(north) - margin }
func (s square) plus(d step) square { return s + square(d) }
func (s square) String() string     { return Square{File: s.file(), Rank: s.rank()}.String() }

func forward(c Color) step {
	if c == White {
		return north
	}
	return -north
}

// toward is the step along a rank that leads from one square to another.
func toward(from, to square) step {
	if to < from {
		return -east
	}
	return east
}

func distance(a, b square) int {
	return max(a.file()-b.file(), b.file()-a.file(), a.rank()-b.rank(), b.rank()-a.rank())
}

type squareSet [4]uint64

var everySquare = squareSet{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

func (set *squareSet) flip(s square)     { set[s/64] ^= 1 << (s % 64) }
func (set *squareSet) add(s square)      { set[s/64] |= 1 << (s % 64) }
func (set *squareSet) has(s square) bool { return set[s/64]&(1<<(s%64)) != 0 }

// all ranges over the squares from a1 upward.
func (set squareSet) all(yield func(square) bool) {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			if !yield(square(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// kind is a kind of man. A variant numbers its own kinds from firstFairy.
type kind uint8

const (
	anyKind kind = iota
	king
	queen
	rook
	bishop
	knight
	pawn
	firstFairy
	kindCount = 16
)

// piece is what a square holds: a kind, a colour and the flags below.
type piece uint8

const (
	empty       piece = 0
	whiteMan    piece = 0x10
	blackMan    piece = 0x20
	wall              = whiteMan | blackMan // also a closed square; it has both colours, so neither side can take it
	secondBoard piece = 0x40
	unmoved     piece = 0x80 // set only on men that lose a right, such as castling, by moving
)

func army(c Color) piece            { return whiteMan << (c & 1) }
func pieceOf(c Color, k kind) piece { return army(c) | piece(k) }

func (p piece) kind() kind           { return kind(p % kindCount) }
func (p piece) color() Color         { return Color(p >> 5 & 1) }
func (p piece) isMan() bool          { return p.kind() != anyKind }
func (p piece) belongs(c Color) bool { return p&wall == army(c) }
func (p piece) as(k kind) piece      { return p&^(kindCount-1) | piece(k) }
func (p piece) boardIndex() int      { return int(p & secondBoard / secondBoard) }

// is tests colour and kind, whatever the flags.
func (p piece) is(c Color, k kind) bool { return p&^(secondBoard|unmoved) == pieceOf(c, k) }

type moveKind uint8

const (
	plainMove moveKind = iota
	doubleStep
	enPassant
	castle   // from the king's square to its rook's
	inPlace  // a man is put on a square, or changed where it stands: from and to are the same
	pushMove // of an enemy pawn
)

type move struct {
	from, to square
	becomes  piece // what arrives: promoted, mutated or on the other board
	kind     moveKind
}

// fileSet has a bit for each file.
type fileSet uint16

// board is the whole state of a game, also in the middle of a turn. It is a plain
// value: copy it, play on the copy, and there is nothing to undo. Its methods may change
// it and put it back, so two goroutines must not share one.
type board struct {
	cells [256]piece
	men   [2]squareSet
	count [2][kindCount]uint8
	king  [2]square // meaningful where the king is royal; nowhere if there is none

	v        *Variant
	castling Castling
	side     Color
	number   int // of the turn, as written
	due      int // the most moves that this turn may have
	made     int // moves made in this turn
	quiet    int // finished turns since a capture or a pawn move

	passers  fileSet // enemy pawns open to en passant
	stepped  fileSet // own pawns that will be so when this turn ends
	fresh    square  // where the last move, if it was such a double step, has left its pawn
	progress bool    // this turn has a capture or a pawn move
	pushing  bool    // the mover owes a push
	over     bool    // the variant's decided hook has ended the game
}

func (v *Variant) emptyBoard() board {
	b := board{v: v, number: 1, castling: NoCastling}
	for i := range b.cells {
		if !v.holds(square(i)) {
			b.cells[i] = wall
		}
	}
	return b
}

func (v *Variant) holds(s square) bool {
	return s.file() >= 0 && s.file() < v.files && s.rank() >= 0 && s.rank() < v.ranks
}

// rankFor turns a rank as c counts it, from 0, into the board's rank, and back.
func (v *Variant) rankFor(c Color, rank int) int {
	if c == White {
		return rank
	}
	return v.ranks - 1 - rank
}

// put stands a man on an empty square.
func (b *board) put(s square, p piece) {
	c := p.color()
	b.cells[s] = p
	b.men[c].flip(s)
	b.count[c][p.kind()]++
	if p.kind() == king {
		b.king[c] = s
	}
}

// lift takes away the man on a square, if there is one.
func (b *board) lift(s square) piece {
	p := b.cells[s]
	if p.isMan() {
		c := p.color()
		b.cells[s] = empty
		b.men[c].flip(s)
		b.count[c][p.kind()]--
		if b.king[c] == s {
			b.king[c] = nowhere
		}
	}
	return p
}

// shift moves the men, with all that this brings about; play also updates the turn's counters.
func (b *board) shift(m move) {
	v := b.v
	b.passers, b.fresh = 0, nowhere
	mover := b.lift(m.from).kind()
	taken, takenOn := b.lift(m.to), m.to
	switch m.kind {
	case castle:
		kingTo, rookTo := b.castlingSquares(m)
		b.put(kingTo, m.becomes)
		b.put(rookTo, m.becomes.as(taken.kind()))
		return
	case enPassant:
		takenOn = m.passerSquare()
		taken = b.lift(takenOn)
	case doubleStep:
		if v.openToEnPassant != nil && v.openToEnPassant(b) {
			b.fresh = m.to
		}
	}
	b.cells[m.from] = v.trail
	b.put(m.to, m.becomes)
	if taken.isMan() {
		for _, effect := range v.afterCapture {
			effect(b, capture{m.to, takenOn, taken, mover})
		}
	}
}

// capture is one that has just been made.
type capture struct {
	capturer, square square // they differ en passant
	taken            piece
	by               kind // as it was before the move
}

// passerSquare is where the pawn stands that a move takes en passant.
func (m move) passerSquare() square { return at(m.to.file(), m.from.rank()) }

// mover is the kind of man that makes a move.
func (b *board) mover(m move) kind {
	if p := b.cells[m.from]; p.isMan() {
		return p.kind()
	}
	return m.becomes.kind()
}

func (b *board) captures(m move) bool {
	return m.kind == enPassant || m.kind == plainMove && b.cells[m.to] != empty
}

// play makes a legal move, and ends the turn if the move does. It returns the outcome
// if the variant's own goal was reached; mate and stalemate are found by outcomeWithoutMove.
func (b *board) play(m move) (outcome Outcome) {
	v := b.v
	if b.captures(m) || b.cells[m.from].kind() == pawn {
		b.progress = true
	}
	if b.stepped != 0 && v.rankFor(b.side, m.from.rank()) == v.doubleStepRank {
		b.stepped &^= 1 << m.from.file()
	}
	b.shift(m)
	b.made++
	if b.fresh != nowhere {
		b.stepped |= 1 << b.fresh.file()
	}
	if v.decided != nil {
		outcome = v.decided(b, m)
		b.over = outcome.Over()
	}
	if b.over || b.made >= b.due || v.cutsShort != nil && v.cutsShort(b, m) {
		b.endTurn()
	}
	return outcome
}

func (b *board) endTurn() {
	b.quiet++
	if b.progress {
		b.quiet = 0
	}
	b.number, b.side = b.v.nextNumber(b.number, b.side), b.side.Other()
	b.passers, b.stepped = b.stepped, 0
	b.made, b.progress, b.pushing = 0, false, false
	b.due = b.v.movesDue(b)
}

// nextNumber is the number of the turn that follows side's.
func (v *Variant) nextNumber(number int, side Color) int {
	if v.progressive || side == Black {
		return number + 1
	}
	return number
}

// firstTurn reports whether this is White's opening turn.
func (b *board) firstTurn() bool { return b.number == 1 && b.side == White }

// squares lists the board's squares from a1.
func (v *Variant) squares(yield func(square) bool) {
	for rank := range v.ranks {
		for file := range v.files {
			if !yield(at(file, rank)) {
				return
			}
		}
	}
}

// keeping returns a copy of the board with only the men that keep accepts.
func (b *board) keeping(keep func(square, piece) bool) *board {
	kept := *b
	for _, men := range b.men {
		for s := range men.all {
			if !keep(s, b.cells[s]) {
				kept.lift(s)
			}
		}
	}
	return &kept
}
