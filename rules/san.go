package rules

import (
	"slices"
	"strconv"

	"chesspost/internal/msg"
)

// san writes a legal move in English SAN, without its mark of check.
func (b *board) san(m move, legal []move) string {
	v, k := b.v, b.mover(m)
	switch {
	case m.kind == castle && m.to > m.from:
		return "O-O"
	case m.kind == castle:
		return "O-O-O"
	case m.kind == pushMove:
		return m.to.String()
	}
	var rivals, sameFile, sameRank bool
	for _, other := range legal {
		if other.to == m.to && other.from != m.from && other.kind != castle && b.mover(other) == k {
			rivals = true
			sameFile = sameFile || other.from.file() == m.from.file()
			sameRank = sameRank || other.from.rank() == m.from.rank()
		}
	}
	file, rank := m.from.String()[:1], strconv.Itoa(m.from.rank()+1)
	var text string
	switch {
	case k != pawn:
		text = string(v.men[k].letter)
		if rivals && (!sameFile || sameRank) {
			text += file
		}
		if sameFile {
			text += rank
		}
	case b.captures(m) && sameFile && v.men[pawn].parts != nil:
		text = file + rank
	case b.captures(m):
		text = file
	case v.men[pawn].parts != nil && !rivals:
	case v.men[pawn].parts != nil || m.from.file() != m.to.file() || sameFile || rivals &&
		b.pawnStepsAside(m.to, legal):
		text = file + rank + "-"
	}
	if b.captures(m) {
		text += "x"
	}
	text += m.to.String()
	if m.becomes.kind() != k {
		text += "=" + string(v.men[m.becomes.kind()].letter)
	}
	return text
}

// pawnStepsAside reports whether a pawn can reach a square sideways, as in xiangqi.
func (b *board) pawnStepsAside(to square, legal []move) bool {
	return slices.ContainsFunc(legal, func(m move) bool {
		return m.to == to && m.from != to && m.from.rank() == to.rank() && b.mover(m) == pawn
	})
}

func (b *board) sans(moves, legal []move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = b.san(m, legal)
	}
	return texts
}

// examples writes the first few of the legal moves as alternatives.
func (b *board) examples(legal []move) []msg.Message {
	const most = 8
	moves := b.v.letteredEach(b.sans(legal[:min(len(legal), most)], legal))
	if len(legal) > most {
		moves = append(moves, msg.New("rules.why.another"))
	}
	return moves
}

// touched lists the squares that a diagram should mark for a move.
func (b *board) touched(m move) []Square {
	before, after := b.cells[m.from].boardIndex(), m.becomes.boardIndex()
	on := func(board int, s square) Square { return Square{board, s.file(), s.rank()} }
	switch m.kind {
	case inPlace:
		return []Square{on(after, m.to)}
	case castle:
		kingTo, rookTo := b.castlingSquares(m)
		return []Square{on(before, m.from), on(after, kingTo), on(before, m.to), on(after, rookTo)}
	}
	squares := []Square{on(before, m.from), on(after, m.to)}
	if m.kind == enPassant {
		squares = append(squares, on(before, m.passerSquare()))
	}
	if s := b.rebirthBy(m); s != nowhere {
		squares = append(squares, on(before, s))
	}
	return squares
}
