package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/msg"
)

// ErrUnknownTask is matched by the error for a stipulation, a condition or a fairy man that the referee lacks.
var ErrUnknownTask = errors.New("rules: unknown stipulation, condition or man")

type unknownTask string

func (e unknownTask) Error() string        { return string(e) }
func (e unknownTask) Is(target error) bool { return target == ErrUnknownTask }

// Composition is a composed problem: a position, a stipulation and any conditions. It never changes.
type Composition struct {
	start *Position
	stipulation
}

// problemMen are the fairy men that a problem's diagram may have.
var problemMen = map[string]ManDefinition{"G": {"grasshopper", "gQ"}, "Z": {"nightrider", "NN"}}

// Compose reads a problem on the orthodox board. The stipulation is #N, h#N, s#N, ser-#N or ser-h#N. The FEN's side
// moves first; if it names none, Black does in a helpmate. G is a grasshopper, Z a nightrider and S a knight.
func Compose(fen, stipulation string, conditions []string) (*Composition, error) {
	chess, _ := Lookup("chess")
	return chess.Compose(fen, stipulation, conditions)
}

// Compose is the function [Compose] for the variant's board and men, moved one at a time.
func (v *Variant) Compose(fen, stipulation string, conditions []string) (*Composition, error) {
	s, err := readStipulation(stipulation)
	if err != nil {
		return nil, err
	}
	if len(fen) > maxFENLength {
		return nil, errors.New("the FEN is too long")
	}
	fields := strings.Fields(invisible.Replace(fen))
	if len(fields) == 1 {
		fields = append(fields, s.genre.usualFirst().adjective()[:1])
	}
	if v, err = v.forProblem(strings.Join(fields[:min(1, len(fields))], ""), conditions); err != nil {
		return nil, err
	}
	needed := defendersKing
	if s.genre.firstIsMated() {
		needed = moversKing
	}
	// Collections put remarks where the counts of turns would be, and leave rights that the men cannot have.
	if len(fields) > 4 && strings.Trim(fields[4], "0123456789") != "" {
		fields = fields[:4]
	}
	start, err := v.fromFEN(v.withoutStaleRights(Setup{FEN: strings.Join(fields, " ")}), "", needed)
	if err != nil {
		return nil, err
	}
	return &Composition{start, s}, nil
}

// forProblem returns the variant with turns of one move, the conditions, and the fairy men that a diagram has.
func (v *Variant) forProblem(placement string, conditions []string) (*Variant, error) {
	if !v.royal || v.requiredMove != nil {
		return nil, fmt.Errorf("a stipulation needs mate and turns of plain moves, which %s lacks", v.name)
	}
	w := *v
	w.name, w.nameText = "this problem", msg.New("rules.variant.this_problem")
	if w.multiMove {
		plain := chess()
		w.movesDue, w.openToEnPassant, w.enPassantRule = plain.movesDue, plain.openToEnPassant, plain.enPassantRule
		w.cutsShort, w.progressive, w.multiMove = nil, false, false
	}
	for _, letter := range strings.ToUpper(placement) {
		if w.ownBoard == "" && unicode.IsLetter(letter) && letter != 'S' && w.kindLettered(letter) == anyKind {
			if err := w.addProblemMan(string(letter)); err != nil {
				return nil, err
			}
		}
	}
	if w.kindLettered('S') == anyKind {
		w.men[knight].aliases += "S" // as problemists write it
	}
	if err := w.impose(conditions); err != nil {
		return nil, err
	}
	w.series = nil
	return &w, w.complete()
}

func (v *Variant) addProblemMan(letter string) error {
	man, known := problemMen[letter]
	if !known {
		return unknownTask("the solver knows no man " + letter + "; G is a grasshopper and Z a nightrider")
	}
	k, err := v.kindFor(letter)
	if err != nil {
		return err
	}
	v.promotions = append(slices.Clip(v.promotions), k)
	return v.defineMan(k, letter, man)
}

// Under returns the variant with conditions laid over it. See [Definition] for their names.
func (v *Variant) Under(conditions []string) (*Variant, error) {
	w := *v
	w.solvedInSeries = v.series != nil
	if err := w.impose(conditions); err != nil {
		return nil, err
	}
	return &w, w.complete()
}

// ParseDiagram reads the men of a FEN for drawing alone, whatever they are and however they stand.
func ParseDiagram(fen string) (Diagram, error) {
	if len(fen) > maxFENLength {
		return Diagram{}, errors.New("the FEN is too long")
	}
	placement, _, _ := strings.Cut(strings.TrimSpace(invisible.Replace(fen)), " ")
	d, err := readPlacement(strings.NewReplacer("S", "N", "s", "n").Replace(placement))
	if err != nil {
		return Diagram{}, fmt.Errorf("bad FEN: %w", err)
	}
	var names []string
	for letter := 'A'; letter <= 'Z'; letter++ {
		if name := problemMen[string(letter)].Name; orthodoxNames[letter] == "" &&
			strings.ContainsRune(strings.ToUpper(d.cells), letter) {
			if name == "" {
				name = unnamedMan + string(letter)
			}
			names = append(names, string(letter)+"="+name)
		}
	}
	d.Style, d.names = Chequered, strings.Join(names, ",")
	return d, nil
}

// Position returns the diagram, with the side that moves first to move.
func (c *Composition) Position() *Position { return c.start }

// Stipulation writes the stipulation in its usual form, such as "h#2".
func (c *Composition) Stipulation() string { return c.notation() }

// Moves is the number in the stipulation.
func (c *Composition) Moves() int { return c.moves }

// KeyIsEnough reports whether the first move answers the problem, as it does where the other side resists.
func (c *Composition) KeyIsEnough() bool { return c.genre.isOpposed() }

// TaskText explains the problem to a solver, in paragraphs: the stipulation, fairy men, conditions and rights.
func (c *Composition) TaskText() []Text {
	b := c.start.scratch()
	task := slices.Concat([]msg.Message{c.task(b.side)}, b.v.menRules(), b.v.conditionRules())
	for _, side := range [...]Color{White, Black} {
		var rooks []string
		for s := range b.men[side].all {
			if b.cells[s] == pieceOf(side, rook)|unmoved {
				rooks = append(rooks, s.String())
			}
		}
		if rooks != nil {
			task = append(task, msg.New("rules.task.may_castle", "Side", side.Text(), "Squares", rooks))
		}
	}
	for file := range b.v.files {
		if b.passers>>file&1 != 0 {
			task = append(task, msg.New("rules.task.double_step",
				"Square", at(file, b.v.rankFor(b.side.Other(), b.v.doubleStepRank))))
		}
	}
	return asTexts(task)
}

// passTurn gives the move back to the side that has just made it, as in a series.
func (b *board) passTurn() { b.side, b.passers = b.side.Other(), 0 }
