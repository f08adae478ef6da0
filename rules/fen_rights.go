package rules

import (
	"fmt"
	"strings"
	"unicode"
)

// rights writes a FEN's third field. Where men have other first-move rights than castling, it
// lists the files of those that stand at home but have moved, so that the usual "-" suits the start.
func (b *board) rights() string {
	var field []rune
	for _, c := range [...]Color{White, Black} {
		k := b.unmovedKing(c)
		for file := b.v.files - 1; file >= 0; file-- {
			s, letter := at(file, b.v.rankFor(c, 0)), rune('a'+file)
			switch {
			case !b.cells[s].belongs(c):
				continue
			case b.v.privileged != nil:
				if !b.v.privileged(b, s) || b.cells[s]&unmoved != 0 {
					continue
				}
			case k == nowhere || b.castling == NoCastling || b.cells[s] != pieceOf(c, rook)|unmoved:
				continue
			case s == b.outermostRook(k, east):
				letter = 'k'
			case s == b.outermostRook(k, -east):
				letter = 'q'
			}
			field = append(field, cased(letter, c))
		}
		// With two kings at home, the field must also say which of them may castle.
		hasRight := len(field) > 0 && field[len(field)-1] == cased(field[len(field)-1], c)
		if k != nowhere && k != b.homeKing(c, "") && hasRight {
			field = append(field, cased(rune('a'+k.file()), c))
		}
	}
	return string(field)
}

func (b *board) outermostRook(from square, way step) square {
	found := nowhere
	for s := from.plus(way); b.cells[s] != wall; s = s.plus(way) {
		if b.cells[s]&^unmoved == pieceOf(b.cells[from].color(), rook) {
			found = s
		}
	}
	return found
}

// homeKing finds the king that a castling field is about: the one on the back rank,
// or of several the one whose file the field names, or else the one nearest the e-file.
func (b *board) homeKing(c Color, field string) square {
	found, usual := nowhere, at(usualKingFile, b.v.rankFor(c, 0))
	for file := range b.v.files {
		s := at(file, usual.rank())
		if b.cells[s]&^unmoved != pieceOf(c, king) {
			continue
		}
		if strings.ContainsRune(field, cased(rune('a'+file), c)) {
			return s
		}
		if found == nowhere || distance(s, usual) < distance(found, usual) {
			found = s
		}
	}
	return found
}

const usualKingFile = 4

// readRights marks the unmoved men and settles the way of castling, by the field's look if none is given.
func (b *board) readRights(field string, castling Castling) error {
	v := b.v
	if v.privileged != nil {
		for s := range v.squares {
			p := b.cells[s]
			letter := cased(rune('a'+s.file()), p.color())
			if p.isMan() && v.privileged(b, s) && !strings.ContainsRune(field, letter) {
				b.cells[s] |= unmoved
			}
		}
	}
	if !v.castles || castling == NoCastling {
		return nil
	}
	for _, letter := range strings.TrimPrefix(field, "-") {
		usual, err := b.grantCastling(letter, field, castling == FullCastling)
		switch {
		case err != nil:
			return err
		case !usual && v.ownStartOnly:
			return fmt.Errorf("castling right %c needs the king and rook on their first squares", letter)
		case !usual:
			b.castling = Chess960Castling
		case b.castling == NoCastling:
			b.castling = OrthodoxCastling
		}
	}
	switch {
	case castling != "":
		b.castling = castling
	case b.castling == NoCastling && v.afterCapture != nil:
		b.castling = OrthodoxCastling // a rook may yet come home
	}
	return nil
}

// grantCastling marks the king and rook that one letter stands for.
// It reports whether they stand as in the variant's usual start.
func (b *board) grantCastling(letter rune, field string, eitherRook bool) (usual bool, err error) {
	c, lower := White, unicode.ToLower(letter)
	if lower == letter {
		c = Black
	}
	k := b.homeKing(c, field)
	var r square
	switch {
	case lower != 'k' && lower != 'q' && (lower < 'a' || lower >= rune('a'+b.v.files)):
		return false, fmt.Errorf("the castling field holds %q, which is not K, Q or a file", letter)
	case k == nowhere:
		return false, fmt.Errorf("castling right %c needs %s's king on its back rank", letter, c)
	case lower == 'k' && b.v.home[at('k'-'a', k.rank())] != pieceOf(c, rook)|unmoved: // or else it names the k-file
		r = b.outermostRook(k, east)
	case lower == 'q':
		r = b.outermostRook(k, -east)
	default:
		r = at(int(lower-'a'), k.rank())
	}
	if r == k && b.count[c][king] > 1 {
		return true, nil
	}
	if b.cells[r]&^unmoved != pieceOf(c, rook) {
		return false, fmt.Errorf("castling right %c has no rook", letter)
	}
	way := toward(k, r)
	for s := k.plus(way); b.cells[s] != wall && !eitherRook; s = s.plus(way) {
		if s != r && b.cells[s]&unmoved != 0 {
			return false, fmt.Errorf("%s has two castling rights on one side of the king", c)
		}
	}
	b.cells[k] |= unmoved
	b.cells[r] |= unmoved
	return b.v.home[k] == b.cells[k] && b.v.home[r] == b.cells[r], nil
}
