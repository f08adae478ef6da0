package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// minSide is the fewest files or ranks of a board.
const minSide = 3

const none = "none"

func (v *Variant) defineBoard(d Definition) error {
	before := *v
	fields := strings.Fields(d.FEN)
	if len(fields) > 0 {
		if len(d.FEN) > maxFENLength {
			return errors.New("it is too long for a FEN")
		}
		size, err := readPlacement(fields[0])
		if err == nil && min(size.Files, size.Ranks) < minSide {
			err = errors.New("it is too small")
		}
		if err != nil {
			return fmt.Errorf("%w; a board has from %d to %d files and from %[2]d to %[4]d ranks, "+
				"and each rank of the FEN must fill it", err, minSide, maxFiles, maxRanks)
		}
		v.files, v.ranks, v.startFEN = size.Files, size.Ranks, strings.Join(fields, " ")
		v.backRank = fields[0][strings.LastIndex(fields[0], "/")+1:]
		if len(v.backRank) != v.files || !strings.HasPrefix(v.fenWith(v.backRank), fields[0]+" ") {
			v.backRank = ""
		}
	}
	if err := v.complete(); err != nil {
		remedy := "mend the FEN, and name each new man under men"
		if plain := *v; len(fields) > 2 {
			plain.startFEN = fields[0] + " " + fields[1]
			if plain.complete() == nil {
				remedy = "mend the fields after the side to move, or leave them out for a game without castling"
			}
		}
		return fmt.Errorf("%w; %s", err, remedy)
	}
	if v.files != before.files {
		v.castlingFiles[1] = v.files - 2
	}
	if v.doubleStepRank >= v.ranks-1 {
		v.withoutDoubleStep()
	}
	// A shuffled start has the orthodox men, and gives a man no first square to know it by.
	v.ownStartOnly = v.ownStartOnly || v.firstMovers != 0 || v.home != before.home
	return nil
}

func (v *Variant) withoutDoubleStep() {
	v.withoutEnPassant()
	v.doubleStepRank = 0
}

func (v *Variant) defineDoubleStep(d Definition) error {
	rank, err := strconv.Atoi(strings.TrimSpace(d.DoubleStep))
	switch {
	case d.DoubleStep == "":
	case namedBy(d.DoubleStep, none, "no", "false"):
		v.withoutDoubleStep()
	case v.men[pawn].parts != nil:
		return errors.New("a pawn given under men has only the moves written there; " +
			"leave this out, and add imfnD to them")
	case err != nil || rank < 2 || rank > v.ranks-3:
		return fmt.Errorf("write none, or the rank on which White's pawns start; "+
			"a double step from %q does not fit a board of %d ranks", clip(d.DoubleStep), v.ranks)
	default:
		v.doubleStepRank = rank + 1
	}
	return nil
}

func (v *Variant) defineCastling(d Definition) error {
	mayCastle := v.castles && slices.ContainsFunc(v.home[:], func(p piece) bool { return p&unmoved != 0 })
	switch {
	case len(d.Castling) == 1 && namedBy(d.Castling[0], none, "no", "false"), len(d.Castling) == 0 && !mayCastle:
		v.castles = false
		return nil
	case !v.castles:
		return errors.New("the game that this one starts from has no castling; leave this out")
	case !mayCastle:
		return errors.New("the start gives no right to castle; write KQkq as the third field of fen, or leave this out")
	}
	files := v.castlingFiles[:]
	if len(d.Castling) > 0 {
		files = nil
		for _, name := range d.Castling {
			files = append(files, slices.IndexFunc(strings.Split(fileLetters[:v.files], ""),
				func(letter string) bool { return namedBy(name, letter) }))
		}
		slices.Sort(files)
	}
	if len(files) != 2 || files[0] < 0 || files[0] >= files[1] {
		return fmt.Errorf("write the two files, from a to %c, on which the king arrives, as in [c, g]; or none",
			fileLetters[v.files-1])
	}
	v.ownStartOnly = v.ownStartOnly || [2]int(files) != chess().castlingFiles
	v.castlingFiles = [2]int(files)
	return nil
}

const fileLetters = "abcdefghijkl"

// checkStart refuses a start that no game could be played from.
func (v *Variant) checkStart(Definition) error {
	if err := v.complete(); err != nil {
		return err
	}
	start, err := v.startFromFEN(v.usualFEN(), OrthodoxCastling, bothKings)
	switch {
	case err != nil:
		return fmt.Errorf("%w; mend the start", err)
	case start.outcome.Over():
		return fmt.Errorf("the game would be over before it began (%s); give another start", start.outcome.Words())
	}
	return nil
}
