package rules

import "math/rand/v2"

// Turn is all that one player did, and where it led.
type Turn struct {
	Moves []Move
	After *Position
}

// Move is one move of a turn. In Avalanche the push and a pushed pawn's promotion are moves too.
type Move struct {
	SAN string
	// Squares are the ones to mark on a diagram: from and to, then the rook's two or the square
	// of a pawn taken en passant, then where a man is reborn. A man that is placed, or promoted where it
	// stands, has only one.
	Squares []Square
	// Board is the board after this move.
	Board Diagram
}

// SAN lists the moves in English SAN.
func (t Turn) SAN() []string {
	texts := make([]string, len(t.Moves))
	for i, m := range t.Moves {
		texts[i] = m.SAN
	}
	return texts
}

// String writes the turn without its number. [Position.Play] reads it back as the same turn.
func (t Turn) String() string {
	if t.After == nil {
		return ""
	}
	return t.After.Variant().Join(t.SAN())
}

// turnMaker builds a turn move by move.
type turnMaker struct {
	b     *board
	legal []move // the moves that may come next
	turn  Turn   // After is set once the turn is complete
}

func newTurnMaker(b *board) *turnMaker { return &turnMaker{b: b, legal: b.listMoves()} }

func (t *turnMaker) done() bool { return t.turn.After != nil }

// add makes one of the legal moves.
func (t *turnMaker) add(m move) {
	b, mover := t.b, t.b.side
	made := Move{SAN: b.san(m, t.legal), Squares: b.touched(m)}
	hadChecked := b.inCheck(mover.Other())
	outcome := b.play(m)
	made.Board = b.diagram()
	if b.side == mover {
		if t.legal = b.legalMoves(t.legal); len(t.legal) == 0 {
			outcome = b.outcomeWithoutMove()
			b.endTurn()
		}
	}
	if b.side != mover {
		t.turn.After = settle(b, outcome)
	}
	switch {
	case !b.inCheck(mover.Other()):
	case t.done() && t.turn.After.outcome.Reason == "mate":
		made.SAN += "#"
	case !hadChecked:
		made.SAN += "+"
	}
	t.turn.Moves = append(t.turn.Moves, made)
}

// RandomTurn plays a legal turn, each move chosen evenly. It returns the zero Turn if the game is over.
func (p *Position) RandomTurn(r *rand.Rand) Turn {
	if p.outcome.Over() {
		return Turn{}
	}
	t := newTurnMaker(p.scratch())
	for !t.done() {
		t.add(t.legal[r.IntN(len(t.legal))])
	}
	return t.turn
}
