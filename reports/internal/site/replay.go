package site

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/rules"
	"chesspost/tourney"
)

// replay is what a game's page gives its script, which knows no rules: only what changes at each move.
type replay struct {
	Squares []replaySquare `json:"squares"`
	// Men lists what can stand on a square. The first is nothing.
	Men []replayMan `json:"men"`
	// Steps begin with the start position, as a change from the empty board.
	Steps []replayStep `json:"steps"`

	last  rules.Diagram
	kinds map[rules.Cell]int
	// samples are the diagrams that brought in each kind of man.
	samples []rules.Diagram
	marked  []rules.Square
}

type replaySquare struct {
	Name string `json:"n"`
	Mark string `json:"m"`
	// Corners are x and y as White sees the board, and then as Black does.
	Corners [4]float64 `json:"c"`
}

type replayMan struct {
	Symbol string `json:"symbol"`
	Name   string `json:"name"`
}

type replayStep struct {
	// Changes pair a place in Squares with a place in Men.
	Changes [][2]int `json:"c,omitempty"`
	Marks   []int    `json:"m,omitempty"`
}

// scoreLine is a numbered line of the score: a series, or a turn by each side.
type scoreLine struct {
	Number int
	Turns  []scoreTurn
}

type scoreTurn struct {
	Side  rules.Color
	Moves []string
}

// replayOf plays through a game. A turn that today's rules would refuse becomes a single step.
func replayOf(g tourney.Game) (*replay, []scoreLine, error) {
	position, err := g.Position(0)
	if err != nil {
		return nil, nil, err
	}
	r := newReplay(position.Diagram())
	var score []scoreLine
	for i, stored := range g.Turns {
		after, err := g.Position(i + 1)
		if err != nil {
			return nil, nil, err
		}
		written, variant := scoreTurn{position.ToMove(), stored.Moves}, position.Variant()
		turn, err := position.Play(variant.Join(stored.Moves), "")
		if err != nil || len(turn.Moves) != len(stored.Moves) || turn.After.Diagram() != after.Diagram() {
			written.Moves, turn.Moves = []string{variant.Join(stored.Moves)}, []rules.Move{{Board: after.Diagram()}}
		}
		for _, move := range turn.Moves {
			r.add(move.Board, move.Squares)
		}
		if len(score) == 0 || score[len(score)-1].Number != position.Number() {
			score = append(score, scoreLine{Number: position.Number()})
		}
		line := &score[len(score)-1]
		line.Turns, position = append(line.Turns, written), after
	}
	return r, score, nil
}

func newReplay(start rules.Diagram) *replay {
	r := &replay{Men: []replayMan{{}}, kinds: map[rules.Cell]int{{}: 0}, samples: []rules.Diagram{start}}
	for s := range board.Squares(start) {
		name := s.String()
		if start.Boards > 1 {
			name += " on " + board.Name(s.Board).String()
		}
		white, black := board.Corner(start, board.View{}, s), board.Corner(start, board.View{Side: rules.Black}, s)
		corners := [4]float64{white.X, white.Y, black.X, black.Y}
		r.Squares = append(r.Squares, replaySquare{name, board.MarkID(start, s), corners})
	}
	r.add(start, nil)
	return r
}

func (r *replay) add(d rules.Diagram, marked []rules.Square) {
	place := func(s rules.Square) int { return (s.Board*d.Ranks+s.Rank)*d.Files + s.File }
	var step replayStep
	for s := range board.Squares(d) {
		if cell := d.At(s); cell != r.last.At(s) {
			step.Changes = append(step.Changes, [2]int{place(s), r.kindOf(cell, d)})
		}
	}
	for _, s := range marked {
		step.Marks = append(step.Marks, place(s))
	}
	r.Steps, r.last, r.marked = append(r.Steps, step), d, marked
}

func (r *replay) kindOf(cell rules.Cell, d rules.Diagram) int {
	if kind, known := r.kinds[cell]; known {
		return kind
	}
	name := strings.ToLower(cell.Color.String()) + " " + cell.Name
	if cell.Closed {
		name = "closed"
	}
	if r.samples[len(r.samples)-1] != d {
		r.samples = append(r.samples, d)
	}
	r.kinds[cell], r.Men = len(r.Men), append(r.Men, replayMan{board.SymbolID(d.Style, cell), name})
	return len(r.Men) - 1
}
