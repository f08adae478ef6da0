package series

import (
	"math/bits"
	"slices"
)

// board is a position within the series. It is copied, never unmade.
type board struct {
	men      [kinds]uint64 // of both sides
	us, them uint64
	// key hashes what differs from the first position.
	key uint64
	// passed holds the files of our pawns that could be taken en passant.
	passed uint8
	// rights has a bit for each of the game's castlings that is still allowed.
	rights uint8
	// fresh is set until the first move, which alone may capture en passant.
	fresh bool
}

// move packs from, to, the kind that moves, the kind that arrives and a flag.
type move uint32

const (
	enPassant move = 1 << (18 + iota)
	castles
)

func newMove(from, to int, kind, becomes Kind) move {
	return move(from) | move(to)<<6 | move(kind)<<12 | move(becomes)<<15
}

func (m move) from() int     { return int(m & 63) }
func (m move) to() int       { return int(m >> 6 & 63) }
func (m move) kind() Kind    { return Kind(m >> 12 & 7) }
func (m move) becomes() Kind { return Kind(m >> 15 & 7) }

// game is what stays the same through a search.
type game struct {
	root      board
	rules     Rules
	mutation  bool
	flip      int // turns a square to or from the caller's view
	enPassant uint64
	castlings []Castling
	// target is the defending king's square, and around is the squares next to it.
	target int
	around uint64
}

func newGame(p *Problem) *game {
	prepare()
	g := &game{rules: p.Rules, mutation: p.Mutation}
	view := func(set uint64) uint64 { return set }
	if p.Black {
		g.flip, view = 56, bits.ReverseBytes64
	}
	b := &g.root
	for kind := range kinds {
		b.men[kind] = view(p.Mover[kind] | p.Defender[kind])
		b.us |= view(p.Mover[kind])
		b.them |= view(p.Defender[kind])
	}
	for i, c := range p.Castlings {
		flipped := Castling{c.King ^ g.flip, c.KingTo ^ g.flip, c.Rook ^ g.flip, c.RookTo ^ g.flip}
		g.castlings = append(g.castlings, flipped)
		b.rights |= 1 << i
	}
	g.enPassant = view(p.EnPassant)
	b.fresh = g.enPassant != 0
	g.target = first(b.men[King] & b.them)
	g.around = open[King][g.target]
	return g
}

// export turns a series into the caller's terms.
func (g *game) export(path []move) []Move {
	moves := make([]Move, len(path))
	for i, m := range path {
		moves[i] = Move{From: uint8(m.from() ^ g.flip), To: uint8(m.to() ^ g.flip), Castles: m&castles != 0}
		mutates := g.mutation && m.from()%8 != m.to()%8
		if m.kind() == Pawn && !mutates {
			moves[i].Promotion = m.becomes()
		}
	}
	return moves
}

// zoneOf keeps those of the squares that lie around or under the defending king.
func (g *game) zoneOf(set uint64) zone {
	set = bits.RotateLeft64(set&(g.around|bit(g.target)), 9-g.target)
	return zone(set&7 | set>>5&0o70 | set>>10&0o700)
}

func (b *board) kindAt(sq int) Kind {
	kind := Pawn
	for b.men[kind]&bit(sq) == 0 {
		kind++
	}
	return kind
}

func (b *board) king() int { return first(b.men[King] & b.us) }

func (b *board) toggle(kind Kind, sq int) {
	b.men[kind] ^= bit(sq)
	b.us ^= bit(sq)
	b.key ^= manKeys[kind&7][sq&63]
}

func (b *board) capture(sq int) {
	b.men[b.kindAt(sq)] ^= bit(sq)
	b.them ^= bit(sq)
	b.key ^= captureKeys[sq&63]
}

// play makes a move on the board.
func (g *game) play(b *board, m move) {
	from, to := m.from(), m.to()
	b.toggle(m.kind(), from)
	switch {
	case m&castles != 0:
		c := g.castlings[slices.IndexFunc(g.castlings, func(c Castling) bool { return c.Rook == m.to() })]
		b.toggle(Rook, c.Rook)
		b.toggle(Rook, c.RookTo)
		to = c.KingTo
	case m&enPassant != 0:
		b.capture(to - 8)
	case b.them&bit(to) != 0:
		b.capture(to)
	}
	b.toggle(m.becomes(), to)
	if b.fresh {
		b.fresh = false
		b.key ^= firstMoveKey
	}
	if b.rights != 0 && bit(from)&rank1 != 0 {
		for i, c := range g.castlings {
			if b.rights>>i&1 != 0 && (from == c.King || from == c.Rook) {
				b.rights ^= 1 << i
				b.key ^= castlingKeys[i]
			}
		}
	}
	if stepped := m.kind() == Pawn && to-from == 16; stepped || b.passed != 0 {
		g.notePassed(b, to, stepped)
	}
}

// notePassed keeps only the double steps that an enemy pawn stands ready to answer, so that the
// others transpose with two single steps.
func (g *game) notePassed(b *board, to int, stepped bool) {
	passed := uint64(b.passed) << 24 & b.us &^ bit(to)
	if g.rules == Classical {
		passed = 0
	}
	if stepped {
		passed |= bit(to)
	}
	files := uint8(passed & (pawnsDown(b.men[Pawn]&b.them) << 8) >> 24)
	if g.rules != Classical { // there the next move forgets it anyway
		b.key ^= passedKeys[b.passed] ^ passedKeys[files]
	}
	b.passed = files
}

// pieceAttackers gives the men among side, pawns apart, that attack a square.
func (b *board) pieceAttackers(sq int, side, men uint64) uint64 {
	sq &= 63
	found := open[Knight][sq]&b.men[Knight] | open[King][sq]&b.men[King]
	if sliders := (b.men[Bishop] | b.men[Queen]) & side; sliders&open[Bishop][sq] != 0 {
		found |= bishopAttacks(sq, men) & sliders
	}
	if sliders := (b.men[Rook] | b.men[Queen]) & side; sliders&open[Rook][sq] != 0 {
		found |= rookAttacks(sq, men) & sliders
	}
	return found & side
}

// ourAttackers gives those of us that attack a square when men stand in the way.
func (b *board) ourAttackers(sq int, us, men uint64) uint64 {
	return b.pieceAttackers(sq, us, men) | pawnsDown(bit(sq))&b.men[Pawn]&us
}

func (b *board) theirAttackers(sq int, them, men uint64) uint64 {
	return b.pieceAttackers(sq, them, men) | pawnsUp(bit(sq))&b.men[Pawn]&them
}

func (b *board) inCheck() bool {
	return b.hasKing() && b.theirAttackers(b.king(), b.them, b.us|b.them) != 0
}

// hasKing is false in a composed problem that gives the mover none.
func (b *board) hasKing() bool { return b.men[King]&b.us != 0 }

// pieceAttacks gives all that one side's men attack, pawns apart.
func (b *board) pieceAttacks(side, men uint64) uint64 {
	all := open[King][first(b.men[King]&side)]
	for set := b.men[Knight] & side; set != 0; set &= set - 1 {
		all |= open[Knight][first(set)]
	}
	for set := (b.men[Bishop] | b.men[Queen]) & side; set != 0; set &= set - 1 {
		all |= bishopAttacks(first(set), men)
	}
	for set := (b.men[Rook] | b.men[Queen]) & side; set != 0; set &= set - 1 {
		all |= rookAttacks(first(set), men)
	}
	return all
}

// danger gives the squares on which our king would be in check.
func (b *board) danger() uint64 {
	return b.pieceAttacks(b.them, b.us&^b.men[King]|b.them) | pawnsDown(b.men[Pawn]&b.them)
}

// screens gives the men of either side that stand alone between a square and a slider of side.
func (b *board) screens(sq int, side uint64) (found uint64) {
	sq &= 63
	aimed := open[Bishop][sq]&(b.men[Bishop]|b.men[Queen]) | open[Rook][sq]&(b.men[Rook]|b.men[Queen])
	for set := aimed & side; set != 0; set &= set - 1 {
		if inWay := between[sq][first(set)] & (b.us | b.them); !several(inWay) {
			found |= inWay
		}
	}
	return found
}
