package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// leap is so many files to the mover's right, and ranks forward.
type leap struct{ right, forward int }

func (l leap) step() step { return step(l.right)*east + step(l.forward)*north }

// betzaPart is a capital letter of Betza's notation, with what stands before and after it: "mfR4".
type betzaPart struct {
	atom     byte   // one of betzaAtoms; R, B and Q are read as W, F and K that ride
	leaps    []leap // the atom's, in the directions allowed
	directed bool   // not all directions are
	reach    uint8

	moves, captures, hops, lame, firstMoveOnly bool
}

// betzaAtoms gives each letter's leaps, before they are turned and mirrored.
var betzaAtoms = map[byte][]leap{
	'W': {{0, 1}}, 'F': {{1, 1}}, 'K': {{0, 1}, {1, 1}}, 'D': {{0, 2}}, 'N': {{1, 2}}, 'A': {{2, 2}},
	'H': {{0, 3}}, 'C': {{1, 3}}, 'Z': {{2, 3}}, 'G': {{3, 3}},
}

var (
	betzaRiders   = map[byte]byte{'R': 'W', 'B': 'F', 'Q': 'K'}
	betzaSynonyms = map[byte]byte{'L': 'C', 'J': 'Z'}
	betzaPrefix   = regexp.MustCompile(`^[mcpgnifblrvsh]*`)
)

const maxBetzaLength = 60

// parseBetza reads a man's moves. Parts may be divided by spaces, commas or plus signs.
func parseBetza(text string) ([]betzaPart, error) {
	if len(text) > maxBetzaLength {
		return nil, fmt.Errorf("a man's moves may have at most %d characters", maxBetzaLength)
	}
	var parts []betzaPart
	for rest := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t,+", r) }) {
		for rest != "" {
			part, length, err := readBetzaPart(rest)
			if err != nil {
				return nil, err
			}
			parts, rest = append(parts, part), rest[length:]
		}
	}
	if parts == nil {
		return nil, errors.New("say how the man moves, in Betza's notation: RN is a rook and a knight in one")
	}
	return parts, nil
}

// readBetzaPart reads the part that text begins with, and returns its length too.
func readBetzaPart(text string) (betzaPart, int, error) {
	prefix := betzaPrefix.FindString(text)
	length := len(prefix) + 1
	if length > len(text) {
		return betzaPart{}, 0, fmt.Errorf("%q needs a capital letter after it: small letters only qualify a move, "+
			"as in fW, and the moves themselves are capitals, as in RN", prefix)
	}
	letter := text[length-1]
	has := func(mark rune) bool { return strings.ContainsRune(prefix, mark) }
	part := betzaPart{
		atom: letter, reach: 1, moves: has('m') || !has('c'), captures: has('c') || !has('m'),
		hops: has('p') || has('g'), lame: has('n'), firstMoveOnly: has('i'),
	}
	if atom, rides := betzaRiders[letter]; rides {
		part.atom, part.reach = atom, unlimited
	} else if atom, found := betzaSynonyms[letter]; found {
		part.atom = atom
	}
	if betzaAtoms[part.atom] == nil {
		return part, 0, fmt.Errorf("%q is not known in %q: the moves are K, Q, R, B, N, W, F, D, A, H, C, Z and G, "+
			"and before one may stand m, c, p, g, n, i and the directions f, b, l, r, v, s and h",
			[]rune(text[length-1:])[0], text)
	}
	if has('p') {
		part.reach = unlimited
	}
	ranged := false
	if length < len(text) {
		switch next := text[length]; {
		case next == letter || next == '0':
			part.reach, length = unlimited, length+1
		case '1' <= next && next <= '9':
			part.reach, length, ranged = next-'0', length+1, true
		}
	}
	switch name := text[:length]; {
	case has('g') && (ranged || has('p')):
		return part, 0, fmt.Errorf("in %q, g lands just beyond the hurdle; to go further, write p in its place", name)
	case has('g'):
		part.reach = 1
	}
	if part.hops && part.lame {
		return part, 0, fmt.Errorf("%q both hops and may not jump; leave out one of those", text[:length])
	}
	return part, length, part.direct(prefix, text[:length])
}

func (p *betzaPart) isPlain() bool { return !p.directed && !p.hops && !p.lame && !p.firstMoveOnly }

// turned lists a leap in every direction.
func turned(atom leap) []leap {
	var all []leap
	for _, l := range []leap{atom, {atom.forward, atom.right}} {
		for _, l := range []leap{l, {-l.right, l.forward}, {l.right, -l.forward}, {-l.right, -l.forward}} {
			if !slices.Contains(all, l) {
				all = append(all, l)
			}
		}
	}
	return all
}

// direct keeps the atom's leaps that go in the prefix's directions.
func (p *betzaPart) direct(prefix, name string) error {
	for _, atom := range betzaAtoms[p.atom] {
		p.leaps = append(p.leaps, turned(atom)...)
	}
	all := p.leaps
	directions := directionsIn(prefix, all[len(all)-1].right*all[len(all)-1].forward == 0)
	if directions == nil {
		return nil
	}
	for _, d := range directions {
		if !slices.ContainsFunc(all, d.includes) {
			return fmt.Errorf("in %q, %s is no direction of that move; write f, b, l, r, v or s, "+
				"one of the first four with h after it, or two as in fs", name, slices.Compact(d[:]))
		}
	}
	p.leaps = slices.DeleteFunc(slices.Clone(all), func(l leap) bool {
		return !slices.ContainsFunc(directions, func(d direction) bool { return d.includes(l) })
	})
	p.directed = len(p.leaps) < len(all)
	return nil
}

// direction is a pair of letters: the second for the leap's longer side, the first for its other. One letter is
// doubled.
type direction [2]byte

// directionsIn pairs a prefix's letters for up and down with those for across, unless the move is straight.
func directionsIn(prefix string, straight bool) []direction {
	const upright, across = "fbvh", "lrsh"
	in := func(set string, letter byte) bool { return strings.IndexByte(set, letter) >= 0 }
	var found []direction
	for i := 0; i < len(prefix); i++ {
		first, next := prefix[i], (prefix + " ")[i+1]
		switch {
		case !in(upright+across, first):
		case next == first, straight && next == 'h':
			found, i = append(found, direction{first, first}), i+1
		case !straight && (in(upright, first) && in(across, next) || in(across, first) && in(upright, next)):
			found, i = append(found, direction{first, next}), i+1
		default:
			found = append(found, direction{first, first})
		}
	}
	return found
}

func (d direction) includes(l leap) bool {
	// against reports whether the leap goes the opposite way to a letter.
	against := func(letter byte) bool {
		return map[byte]int{'f': l.forward, 'b': -l.forward, 'r': l.right, 'l': -l.right}[letter] < 0
	}
	up, aside := l.forward*l.forward, l.right*l.right
	switch first, second := d[0], d[1]; {
	case first == 'h': // the leaps that bend to one hand: a straight one and then a quarter turn
		bend := l.forward * l.right * (up - aside)
		return second == 'r' && bend > 0 || second == 'l' && bend < 0
	case second == 'h':
		return !against(first)
	case against(first) || against(second):
		return false
	case strings.IndexByte("fbv", second) >= 0:
		return up >= aside
	}
	return aside >= up
}

// ways lists the part's directions for the move generator.
func (p *betzaPart) ways() []way {
	ways := make([]way, len(p.leaps))
	for i, l := range p.leaps {
		ways[i] = way{
			step: l.step(), reach: p.reach, hops: p.hops,
			moves: p.moves, captures: p.captures, needsUnmoved: p.firstMoveOnly,
		}
		if p.lame {
			ways[i].path = l.path()
		}
	}
	return ways
}

// path gives the squares that a leap passes if it cannot jump: straight at first, then diagonally.
func (l leap) path() (path [2]step) {
	size := func(n int) int { return max(n, -n) }
	var done leap
	for i := range max(size(l.right), size(l.forward)) - 1 {
		aside, up := size(l.right-done.right), size(l.forward-done.forward)
		if aside >= up {
			done.right += l.right / size(l.right)
		}
		if up >= aside {
			done.forward += l.forward / size(l.forward)
		}
		path[i] = done.step()
	}
	return path
}
