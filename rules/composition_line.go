package rules

import (
	"slices"
	"strconv"
	"strings"
)

// line is some play from a composition's diagram, as the referee sees it. It is a plain value.
type line struct {
	*Composition
	board board
	moves []lineMove
	// begun counts the moves of the side that moved first.
	begun int
}

type lineMove struct {
	move move
	// number is 0 for a reply. san has the mark of check, and printed also what the move brought about.
	number       int
	san, printed string
}

func (c *Composition) emptyLine() line { return line{Composition: c, board: c.start.board} }

// firstToMove reports whether the side that began is to move.
func (l line) firstToMove() bool { return l.board.side == l.start.ToMove() }

// then returns the line with a legal move added.
func (l line) then(m move) line {
	made := lineMove{move: m, san: l.board.san(m, l.board.listMoves())}
	if l.firstToMove() {
		l.begun++
		made.number = l.begun
	}
	made.printed = made.san
	if m.kind == enPassant {
		made.printed += " e.p."
	}
	made.printed += l.board.effects(m)
	l.board.play(m)
	mark := ""
	if l.isMate() {
		mark = "#"
	} else if l.board.inCheck(l.board.side) {
		mark = "+"
	}
	made.san, made.printed = made.san+mark, made.printed+mark
	l.moves = append(slices.Clip(l.moves), made)
	return l
}

// again gives the move back to the side that has just made it. It reports false after a check.
func (l line) again() (line, bool) {
	checked := l.board.inCheck(l.board.side)
	l.board.passTurn()
	return l, !checked
}

func (l line) isMate() bool { return l.board.inCheck(l.board.side) && len(l.board.listMoves()) == 0 }

// reachesAim reports whether the line ends with the right side mated, and in time.
func (l line) reachesAim() bool {
	return l.begun > 0 && l.begun <= l.stipulation.moves && l.firstToMove() == l.genre.firstIsMated() && l.isMate()
}

func (l line) sans() []string {
	texts := make([]string, len(l.moves))
	for i, m := range l.moves {
		texts[i] = m.san
	}
	return texts
}

// text writes the moves from one on: "1.Kd4 Qa1+ 2.Ke4 Qe5#".
func (l line) text(from int) string {
	var words []string
	for _, m := range l.moves[from:] {
		if m.number > 0 {
			m.printed = strconv.Itoa(m.number) + "." + m.printed
		}
		words = append(words, m.printed)
	}
	return strings.Join(words, " ")
}
