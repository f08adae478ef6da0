package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Limits on a FEN, far above any real game's.
const (
	maxFENLength = 1000
	maxCounter   = 1_000_000_000
	maxStartTurn = 100_000
	maxSeries    = 1000
)

// FEN writes the position with an X-FEN castling field. In Progressive the last field is the
// number of the series to be played, and the en passant field may name several squares. Where a man
// that is back on its first square would seem to have a right that it has lost, a seventh field names the square.
func (p *Position) FEN() string {
	b := &p.board
	return fmt.Sprintf("%s %d %d%s", b.firstFields(), b.quiet, b.number, b.movedMen())
}

// identity is a FEN without its counters.
func (b *board) identity() string { return b.firstFields() + b.movedMen() }

func (b *board) firstFields() string {
	passers := ""
	for file := range b.v.files {
		if b.passers>>file&1 != 0 {
			passers += at(file, b.v.rankFor(b.side.Other(), b.v.doubleStepRank-1)).String()
		}
	}
	fields := []string{b.diagram().placement(), b.side.adjective()[:1], cmp.Or(b.rights(), "-"), cmp.Or(passers, "-")}
	return strings.Join(fields, " ")
}

// ParseFEN reads a position, and refuses one that could not be played from. The castling field may
// be X-FEN or Shredder-FEN. Fields may be left off from the end: White then moves, at turn 1.
func (v *Variant) ParseFEN(fen string) (*Position, error) { return v.startFromFEN(fen, "", bothKings) }

// ParseProblem reads a position for [Solve]. It is [Variant.ParseFEN], except that the side
// to move may have no king, as in many composed series-mates.
func (v *Variant) ParseProblem(fen string) (*Position, error) {
	return v.startFromFEN(fen, "", defendersKing)
}

// kings says which sides must have their king, where it is royal.
type kings uint8

const (
	defendersKing kings = 1 << iota // the side that is not to move
	moversKing
	bothKings = defendersKing | moversKing
)

func (v *Variant) startFromFEN(fen string, castling Castling, needed kings) (*Position, error) {
	p, err := v.fromFEN(fen, castling, needed)
	switch {
	case err != nil:
		return nil, err
	case p.MovesDue() > maxSeries:
		return nil, fmt.Errorf("bad FEN for %s: a series cannot have more than %d moves", v.name, maxSeries)
	case max(p.board.number, p.board.quiet) > maxStartTurn:
		return nil, fmt.Errorf("bad FEN for %s: its counts of turns cannot be above %d", v.name, maxStartTurn)
	}
	return p, nil
}

// fromFEN takes the way of castling from the FEN if none is given.
func (v *Variant) fromFEN(fen string, castling Castling, needed kings) (*Position, error) {
	b, err := v.readFEN(fen, castling)
	if err == nil {
		err = b.validate(needed)
	}
	if err != nil {
		return nil, fmt.Errorf("bad FEN for %s: %w", v.name, err)
	}
	var outcome Outcome
	if v.decided != nil {
		last := *b
		last.side = b.side.Other()
		outcome = v.decided(&last, move{})
	}
	return settle(b, outcome), nil
}

func (v *Variant) readFEN(fen string, castling Castling) (*board, error) {
	if len(fen) > maxFENLength {
		return nil, errors.New("it is too long")
	}
	given := strings.Fields(invisible.Replace(fen))
	fields := []string{"", "w", "-", "-", "0", "1", "-"}
	if len(given) == 0 || len(given) > len(fields) || len(given) == len(fields) && !v.hasMovedField() {
		return nil, fmt.Errorf("it has %d fields, where a FEN has six", len(given))
	}
	copy(fields, given)
	b := v.emptyBoard()
	if err := b.readMen(fields[0]); err != nil {
		return nil, err
	}
	switch strings.ToLower(fields[1]) {
	case "w", "r": // xiangqi programs write r for Red
	case "b":
		b.side = Black
	default:
		return nil, fmt.Errorf("the side to move is %q, not w or b", clip(fields[1]))
	}
	for i, counter := range []*int{&b.quiet, &b.number} {
		n, err := strconv.Atoi(fields[4+i])
		if err != nil || n < 0 || n > maxCounter {
			return nil, fmt.Errorf("field %d is %q, not a count of turns", 5+i, clip(fields[4+i]))
		}
		*counter = n
	}
	b.number = max(b.number, 1)
	b.due = v.movesDue(&b)
	return &b, cmp.Or(b.readRights(fields[2], castling), b.readPassers(fields[3]), b.readMovedMen(fields[6]))
}

func (b *board) readMen(placement string) error {
	v := b.v
	d, err := readPlacement(placement)
	if err != nil {
		return err
	}
	if d.Files != v.files || d.Ranks != v.ranks {
		return fmt.Errorf("it has %d files and %d ranks, where this game has %d and %d",
			d.Files, d.Ranks, v.files, v.ranks)
	}
	if d.Boards > v.boards {
		return errors.New("it has two boards, where this game has one")
	}
	for index := range d.Boards {
		for s := range v.squares {
			cell := d.At(Square{index, s.file(), s.rank()})
			k := v.kindLettered(cell.Letter)
			switch {
			case cell.Closed && v.trail != wall:
				return errors.New("this game has no closed squares")
			case cell.Closed:
				b.cells[s] = wall
			case cell.Empty():
			case k == anyKind:
				return fmt.Errorf("%c on %s is not a man of this game", cell.Letter, s)
			case b.cells[s] != empty:
				return fmt.Errorf("%s is occupied on both boards", s)
			default:
				b.put(s, pieceOf(cell.Color, k)|piece(index)*secondBoard)
			}
		}
	}
	return nil
}

var squareNames = regexp.MustCompile(`([a-l])(10|[1-9]),?`)

func squaresIn(field string) []square {
	var squares []square
	for _, m := range squareNames.FindAllStringSubmatch(field, -1) {
		squares = append(squares, at(fileNamed(m[1]), digit(m[2])))
	}
	return squares
}

func (b *board) readPassers(field string) error {
	if field == "-" || b.v.openToEnPassant == nil {
		return nil
	}
	if squareNames.ReplaceAllString(field, "") != "" {
		return fmt.Errorf("the en passant field is %q, not a square", clip(field))
	}
	enemy := b.side.Other()
	for _, s := range squaresIn(field) {
		if s.rank() != b.v.rankFor(enemy, b.v.doubleStepRank-1) || !b.cells[s.plus(forward(enemy))].is(enemy, pawn) {
			return fmt.Errorf("no %s pawn can just have passed %s", enemy.adjective(), s)
		}
		b.passers |= 1 << s.file()
	}
	return nil
}

// validate refuses the positions that the move generator is not made for.
func (b *board) validate(needed kings) error {
	v := b.v
	for s := range v.squares {
		if p := b.cells[s]; p.isMan() {
			if why := v.standing(b, s); why != "" {
				return fmt.Errorf("there is a %s %s on %s, but %s", p.color().adjective(), v.men[p.kind()].name, s, why)
			}
		}
	}
	if v.sound != nil {
		if why := v.sound(b); why != "" {
			return errors.New(why)
		}
	} else if b.men == [2]squareSet{} {
		return errors.New("the board is empty")
	}
	if !v.royal {
		return nil
	}
	for _, c := range [...]Color{White, Black} {
		own := defendersKing
		if c == b.side {
			own = moversKing
		}
		if n := b.count[c][king]; n > 1 || n == 0 && (needed&own != 0 || b.v.unusualChecks) {
			return fmt.Errorf("%s has %d kings, and needs exactly one", c, n)
		}
	}
	if b.inCheck(b.side.Other()) {
		return fmt.Errorf("%s is in check, but %s is to move: the check is from %s",
			b.side.Other(), b.side, b.checker(b.side.Other()))
	}
	return nil
}

// atMostOne reports a side that has several men of a kind, or "".
func (b *board) atMostOne(k kind) string {
	for _, c := range [...]Color{White, Black} {
		if b.count[c][k] > 1 {
			return fmt.Sprintf("%s has more than one %s", c, b.v.men[k].name)
		}
	}
	return ""
}
