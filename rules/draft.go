package rules

import (
	"slices"
	"strings"
)

// Draft is a turn that is being made move by move, as on a board. Get one from [Position.Draft].
type Draft struct{ maker *turnMaker }

// Choice is a move that may come next in a [Draft].
type Choice struct {
	// SAN is the move in English, without its mark of check.
	SAN string
	// From is where the man stands, or is placed. To are the squares that a player may point at to send it on its way:
	// both the king's and the rook's for castling, and the same square of each board where there are two.
	// There are none for a man that is placed, or promoted where it stands.
	From Square
	To   []Square
	// Becomes is the man after the move.
	Becomes Cell
}

// Draft begins the turn that is due. It has no choices if the game is over.
func (p *Position) Draft() *Draft { return &Draft{newTurnMaker(p.scratch())} }

// Turn returns the moves made so far. Its After is nil until the turn is whole.
func (d *Draft) Turn() Turn { return d.maker.turn }

// Choices lists the moves that may come next. There are none once the turn is whole.
func (d *Draft) Choices() []Choice {
	t := d.maker
	if t.done() {
		return nil
	}
	choices := make([]Choice, len(t.legal))
	for i, m := range t.legal {
		man, squares := t.b.v.men[m.becomes.kind()], t.b.touched(m)
		choice := Choice{
			SAN: t.b.san(m, t.legal), From: squares[0],
			Becomes: Cell{Letter: man.letter, Name: man.name, Color: m.becomes.color()},
		}
		targets := squares[1:min(2, len(squares))]
		if m.kind == castle {
			targets = squares[1:3]
		}
		for _, to := range targets {
			for to.Board = 0; to.Board < t.b.v.boards && to.String() != choice.From.String(); to.Board++ {
				if !slices.Contains(choice.To, to) {
					choice.To = append(choice.To, to)
				}
			}
		}
		choices[i] = choice
	}
	return choices
}

// Add makes the move that a [Choice] or a [Move] has as its SAN. It reports false if that cannot come next.
func (d *Draft) Add(san string) bool {
	t := d.maker
	if t.done() {
		return false
	}
	san = strings.TrimRight(san, "+#")
	at := slices.IndexFunc(t.legal, func(m move) bool {
		return (m.kind == castle || strings.Contains(san, m.to.String())) && t.b.san(m, t.legal) == san
	})
	if at >= 0 {
		t.add(t.legal[at])
	}
	return at >= 0
}
