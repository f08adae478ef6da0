package rules

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"chesspost/internal/msg"
)

// Position is a game between two turns. It never changes, so goroutines may share it.
type Position struct {
	board   board // copy it before calling its methods
	outcome Outcome
}

// settle makes a position of a board at the start of a turn. It looks for mate
// and stalemate unless the outcome is already known.
func settle(b *board, outcome Outcome) *Position {
	b.over = outcome.Over()
	moves := b.listMoves()
	if !b.over {
		outcome = Outcome{Result: Unfinished}
		if len(moves) == 0 {
			outcome, b.over = b.outcomeWithoutMove(), true
		}
	}
	// A right that cannot be used must not make two equal positions differ.
	b.passers = 0
	for _, m := range moves {
		if m.kind == enPassant {
			b.passers |= 1 << m.to.file()
		}
	}
	if b.v.has(madrasi) && b.takerInPassing(b.fresh) != nowhere { // it paralyses even if it is illegal
		b.passers |= 1 << b.fresh.file()
	} else {
		b.fresh = nowhere
	}
	return &Position{*b, outcome}
}

func (p *Position) scratch() *board {
	b := p.board
	return &b
}

// Variant returns the game that is being played.
func (p *Position) Variant() *Variant { return p.board.v }

// ToMove returns the side whose turn it is.
func (p *Position) ToMove() Color { return p.board.side }

// Number is the number of the turn to be played, as a score writes it. In
// Progressive every turn has its own; elsewhere White's and Black's share one.
func (p *Position) Number() int { return p.board.number }

// Label is the number as it is written before the turn: "3.", or "3..." for Black where the number is shared.
func (p *Position) Label() string { return p.board.v.label(p.board.number, p.board.side) }

// LabelAfter is the Label of the turn that comes after so many more.
func (p *Position) LabelAfter(turns int) string {
	v, number, side := p.board.v, p.board.number, p.board.side
	for range turns {
		number, side = v.nextNumber(number, side), side.Other()
	}
	return v.label(number, side)
}

// SameAs reports whether play goes on alike from two positions of a game, however they were reached.
func (p *Position) SameAs(other *Position) bool {
	return p.board.due == other.board.due && p.outcome == other.outcome && p.board.identity() == other.board.identity()
}

func (v *Variant) label(number int, side Color) string {
	if side == Black && !v.progressive {
		return strconv.Itoa(number) + "..."
	}
	return strconv.Itoa(number) + "."
}

// MovesDue is the number of moves in a full turn from here; check may end it sooner.
// In Avalanche the push, and a pending promotion, count as moves.
func (p *Position) MovesDue() int { return p.board.due }

// Due says in words what a full turn from here consists of: "1 move", "3 moves", "a move and a push".
func (p *Position) Due() string { return p.DueText().String() }

// DueText is [Position.Due] for any language.
func (p *Position) DueText() Text {
	if v := p.board.v; v.dueWords != nil && p.board.due > 1 {
		return Text(msg.New(v.dueWords[p.board.due-2]))
	}
	return Text(countMoves(p.board.due))
}

func countMoves(n int) msg.Message { return msg.New("rules.due.moves", "Count", n) }

// InCheck reports whether the player to move is in check. It is false in games without check.
func (p *Position) InCheck() bool { return p.scratch().inCheck(p.board.side) }

// Outcome is how the game stands. Its result is [Unfinished] while play goes on.
func (p *Position) Outcome() Outcome { return p.outcome }

// Diagram returns the board for drawing.
func (p *Position) Diagram() Diagram { return p.board.diagram() }

func (b *board) diagram() Diagram {
	v := b.v
	cells := make([]byte, 0, v.boards*v.files*v.ranks)
	for index := range v.boards {
		for s := range v.squares {
			switch p := b.cells[s]; {
			case p == wall:
				cells = append(cells, closedCell)
			case p == empty || p.boardIndex() != index:
				cells = append(cells, vacantCell)
			default:
				cells = append(cells, byte(cased(v.men[p.kind()].letter, p.color())))
			}
		}
	}
	return Diagram{v.boards, v.files, v.ranks, v.style, string(cells), v.names}
}

// cased writes a letter as a FEN does for one side.
func cased(letter rune, c Color) rune {
	if c == White {
		return unicode.ToUpper(letter)
	}
	return unicode.ToLower(letter)
}

// Placement is the first field of a FEN, showing the men only. Alice's two boards are divided by "|".
func (p *Position) Placement() string {
	d := p.Diagram()
	d.cells = strings.ReplaceAll(d.cells, string(closedCell), string(vacantCell))
	return d.placement()
}

// LegalMoves lists the moves that may begin the turn, in SAN.
func (p *Position) LegalMoves() []string {
	b := p.scratch()
	legal := b.listMoves()
	return b.sans(legal, legal)
}

// State writes the position for storage; [Variant.Restore] reads it back, in this version and all later ones.
// It is the FEN, the way of castling and, once the game is over, the outcome, divided by semicolons.
func (p *Position) State() string {
	fields := []string{p.FEN(), string(p.board.castling)}
	if o := p.outcome; o.Over() {
		fields = append(fields, string(o.Result), o.Reason, o.Detail)
	}
	return strings.Join(fields, ";")
}

// Restore reads what [Position.State] wrote.
func (v *Variant) Restore(state string) (*Position, error) {
	fields := strings.SplitN(state, ";", 5)
	if len(fields) != 2 && len(fields) != 5 {
		return nil, fmt.Errorf("%q is not a stored position", clip(state))
	}
	castling := Castling(fields[1])
	if err := castling.check(); err != nil {
		return nil, err
	}
	if len(fields) == 2 {
		return v.fromFEN(fields[0], castling, bothKings)
	}
	outcome := Outcome{Result(fields[2]), fields[3], fields[4]}
	if r := outcome.Result; r != WhiteWins && r != BlackWins && r != Draw {
		return nil, fmt.Errorf("%q is not the result of a finished game", clip(fields[2]))
	}
	// A finished game may stand where no game could go on from, so it is not checked for soundness.
	b, err := v.readFEN(fields[0], castling)
	if err != nil {
		return nil, fmt.Errorf("bad stored position: %w", err)
	}
	return settle(b, outcome), nil
}
