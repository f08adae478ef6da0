package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chesspost/internal/english"
	"chesspost/rules"
)

// The places of the rights in a FEN.
const castlingField, enPassantField = 2, 3

// castlingRights says who may still castle, and how. It denies a right only if the diagram suggests one.
func castlingRights(p *rules.Position) (facts []string) {
	d, mover := p.Diagram(), p.ToMove()
	way := rules.Castling(strings.Split(p.State(), ";")[1])
	for _, side := range []rules.Color{mover, mover.Other()} {
		rooks := atHome(d, side, "rook")
		var free []string
		for _, letter := range strings.Fields(p.FEN())[castlingField] {
			// Without castling, the field may hold other rights.
			if way == rules.NoCastling || len(rooks) == 0 || unicode.IsUpper(letter) != (side == rules.White) {
				continue
			}
			at := slices.IndexFunc(rooks, func(s string) bool { return rune(s[0]) == unicode.ToLower(letter) })
			if outermost, is := map[rune]int{'q': 0, 'k': len(rooks) - 1}[unicode.ToLower(letter)]; is {
				at = outermost
			}
			if at >= 0 {
				free = append(free, rooks[at])
			}
		}
		slices.Sort(free)
		switch {
		case len(free) > 0:
			style := map[rules.Castling]string{rules.Chess960Castling: " (Chess960)"}[way]
			facts = append(facts,
				fmt.Sprintf("%s has castling rights%s with the rook on %s.", side, style, english.List(free, "or")))
			if side == mover && way == rules.FullCastling { // which few readers know
				facts = append(facts, p.Variant().CastlingText(way).String())
			}
		case side == mover && d.Style == rules.Chequered && len(rooks) > 0 && len(atHome(d, side, "king")) > 0:
			facts = append(facts, fmt.Sprintf("%s may not castle.", side))
		}
	}
	return facts
}

// atHome lists the squares of a side's back rank that hold a kind of its men, from the a-file.
func atHome(d rules.Diagram, side rules.Color, man string) (squares []string) {
	for file := range d.Files {
		s := rules.Square{File: file, Rank: int(side) * (d.Ranks - 1)}
		if cell := d.At(s); cell.Name == man && cell.Color == side {
			squares = append(squares, s.String())
		}
	}
	return squares
}

// enPassantRights names the pawns that the first move may take en passant.
func enPassantRights(p *rules.Position) []string {
	d, passed := p.Diagram(), strings.Fields(p.FEN())[enPassantField]
	var pawns []string
	for _, c := range p.Draft().Choices() {
		if d.At(c.From).Name == "pawn" && len(c.To) > 0 && strings.Contains(passed, c.To[0].String()) {
			pawns = append(pawns, rules.Square{File: c.To[0].File, Rank: c.From.Rank}.String())
		}
	}
	if len(pawns) == 0 {
		return nil
	}
	slices.Sort(pawns)
	return []string{"The first move may take the pawn on " + english.List(slices.Compact(pawns), "or") + " en passant."}
}
