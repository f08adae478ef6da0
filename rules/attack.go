package rules

import "slices"

// kindSet has a bit for each kind.
type kindSet uint16

const everyKind = ^kindSet(0)

func (set kindSet) has(k kind) bool { return set>>k&1 != 0 }

// owns reports whether p is one of c's men, of a kind in the set.
func (set kindSet) owns(p piece, c Color) bool { return p.belongs(c) && set.has(p.kind()) }

// threat is a direction to look in from a square, and the kinds that attack along it.
type threat struct {
	step  step
	kinds kindSet
}

// oddThreat is a way of capturing that is neither a plain leap nor a plain ride.
type oddThreat struct {
	way   way
	kinds kindSet
}

// threats are gathered from a variant's men, so that a test for attack looks outward from the square.
type threats struct {
	pawns        kindSet // the pawn, if it is the orthodox one
	leaps, rides []threat
	others       []oddThreat
}

func threatsOf(men *[kindCount]man) threats {
	add := func(list []threat, k int, steps ...step) []threat {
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
	if men[pawn].parts == nil {
		t.pawns = 1 << pawn
	}
	for k, man := range men {
		t.leaps, t.rides = add(t.leaps, k, man.leaps...), add(t.rides, k, man.rides...)
		for _, part := range man.parts {
			for _, w := range part.ways() {
				switch {
				case !w.captures:
				case part.isPlain() && w.reach == 1:
					t.leaps = add(t.leaps, k, w.step)
				case part.isPlain() && w.reach == unlimited:
					t.rides = add(t.rides, k, w.step)
				default:
					t.others = append(t.others, oddThreat{w, 1 << k})
				}
			}
		}
	}
	return t
}

// hindrance reports whether a condition keeps the man on one square from attacking another. nil hinders nobody.
type hindrance func(b *board, from, to square) bool

func (h hindrance) lets(b *board, from, to square) bool { return h == nil || !h(b, from, to) }

// attacker finds one of c's men, of the kinds given, that attacks a square unhindered.
// It does not serve where checks are unusual.
func (b *board) attacker(s square, c Color, kinds kindSet, hindered hindrance) square {
	for _, t := range b.v.threats.rides {
		if t.kinds&kinds == 0 {
			continue
		}
		if from := b.firstFrom(s, t.step); (t.kinds&kinds).owns(b.cells[from], c) && hindered.lets(b, from, s) {
			return from
		}
	}
	return b.attackerOffRides(s, c, kinds, hindered)
}

// attackerOffRides is attacker for all but the plain rides.
func (b *board) attackerOffRides(s square, c Color, kinds kindSet, hindered hindrance) square {
	threats := &b.v.threats
	behind := s.plus(-forward(c))
	for _, from := range [...]square{behind.plus(-east), behind.plus(east)} {
		if (threats.pawns&kinds).owns(b.cells[from], c) && hindered.lets(b, from, s) {
			return from
		}
	}
	for _, t := range threats.leaps {
		if from := s.plus(t.step); (t.kinds&kinds).owns(b.cells[from], c) && hindered.lets(b, from, s) {
			return from
		}
	}
	for i := range threats.others {
		t := &threats.others[i]
		if t.kinds&kinds == 0 {
			continue
		}
		if from := b.origin(t.way.seenBy(c), s); t.kinds.owns(b.cells[from], c) && hindered.lets(b, from, s) {
			return from
		}
	}
	return nowhere
}

// inCheck reports whether c has a royal king that is attacked.
func (b *board) inCheck(c Color) bool {
	return b.v.royal && b.king[c] != nowhere && b.checker(c) != nowhere
}

// checker finds a man that attacks c's king.
func (b *board) checker(c Color) square {
	v := b.v
	if !v.unusualChecks {
		return b.attacker(b.king[c], c.Other(), everyKind, v.voidsCheck)
	}
	side := b.side
	b.side = c.Other()
	moves := v.moves(b, make([]move, 0, usualMoves))
	b.side = side
	for _, m := range moves {
		if m.to == b.king[c] && m.kind == plainMove && v.voidsCheck.lets(b, m.from, m.to) {
			return m.from
		}
	}
	return nowhere
}

// screens returns the squares that a move must leave or enter to open a line to c's king. That is
// all of them if a man already bears on the king, even one that a condition hinders.
func (b *board) screens(c Color) squareSet {
	s, enemy := b.king[c], c.Other()
	if b.v.unusualChecks || b.attackerOffRides(s, enemy, everyKind, nil) != nowhere {
		return everySquare
	}
	var set squareSet
	for _, t := range b.v.threats.rides {
		shield := b.firstFrom(s, t.step)
		if t.kinds.owns(b.cells[shield], enemy) {
			return everySquare
		}
		if b.cells[shield].isMan() && t.kinds.owns(b.cells[b.firstFrom(shield, t.step)], enemy) {
			set.add(shield)
		}
	}
	for _, t := range b.v.threats.others {
		w, line := t.way.seenBy(enemy), set
		for from := s.plus(-w.step); b.cells[from] != wall; from = from.plus(-w.step) {
			line.add(from.plus(w.path[0]))
			line.add(from.plus(w.path[1]))
			line.add(from)
			if t.kinds.owns(b.cells[from], enemy) {
				set = line
			}
		}
	}
	return set
}

// disturbs reports whether a move may open a line through one of some screens.
func (b *board) disturbs(m move, screens *squareSet) bool {
	return screens.has(m.from) || m.kind >= enPassant || b.v.arrivalsMatter && (screens.has(m.to) || b.doesMore(m))
}

// doesMore reports whether a move does more than take a man from one square to another.
func (b *board) doesMore(m move) bool {
	return m.kind >= enPassant || b.v.afterCapture != nil && b.cells[m.to] != empty
}
