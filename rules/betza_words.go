package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
)

// inWords says how a man goes, to follow its name: "moves as a rook; or as a knight".
func inWords(parts []betzaPart) string {
	var text string
	for i, part := range parts {
		switch verb := part.verb(); {
		case i == 0:
			text = verb
		case verb == parts[i-1].verb():
			text += "; or"
		default:
			text += "; and it " + verb
		}
		text += " " + part.manner()
		if part.directed {
			text += ", but only " + part.directionWords()
		}
	}
	return text
}

func (p *betzaPart) verb() string {
	verb := "moves and captures"
	if !p.captures {
		verb = "moves, without capturing,"
	} else if !p.moves {
		verb = "captures"
	}
	if p.firstMoveOnly {
		verb = "also, on its first move only, " + verb
	}
	return verb
}

// lineWords has, for the atoms that step, the lines that they keep to and the man that rides along those.
var lineWords = map[byte][2]string{
	'W': {"along a rank or file", "rook"}, 'F': {"along a diagonal", "bishop"},
	'K': {"along a rank, file or diagonal", "queen"},
}

func (p *betzaPart) manner() string {
	line, steps := lineWords[p.atom]
	unit := "square"
	if !steps {
		line[0], unit = "by repeating "+p.leapWords()+" in a straight line", "leap"
	}
	most := english.Count(int(p.reach), unit)
	const hop = ", over the first man of either colour, "
	switch {
	case p.hops && p.reach == 1:
		return line[0] + hop + "to the square just beyond"
	case p.hops && p.reach == unlimited:
		return line[0] + hop + "to any square beyond as far as the next man"
	case p.hops:
		return line[0] + hop + "to at most " + most + " beyond"
	case steps && p.reach == 1:
		return "one square " + line[0]
	case steps && p.reach == unlimited:
		return "as a " + line[1]
	case steps:
		return "as a " + line[1] + ", at most " + most
	case p.atom == 'N' && p.reach == 1 && !p.lame:
		return "as a knight"
	case p.reach == 1:
		return "by " + p.leapWords()
	case p.reach == unlimited:
		return line[0] + " until it meets a man"
	}
	return line[0] + ", at most " + most
}

func (p *betzaPart) leapWords() string {
	l := betzaAtoms[p.atom][0]
	shape, path := fmt.Sprintf("%d squares one way and %d the other", l.forward, l.right), "straight, then diagonally"
	switch l.right {
	case 0:
		shape, path = fmt.Sprintf("exactly %d squares along a rank or file", l.forward), ""
	case l.forward:
		shape, path = fmt.Sprintf("exactly %d squares diagonally", l.forward), ""
	}
	switch {
	case p.lame && path != "":
		return "a move of " + shape + " (" + path + ", without jumping)"
	case p.lame:
		return "a move of " + shape + " (without jumping)"
	case p.atom == 'N':
		return "a knight's leap"
	}
	return "a leap of " + shape
}

func (p *betzaPart) directionWords() string {
	var words []string
	for _, l := range p.leaps {
		up := map[int]string{1: "forward", -1: "backward"}[cmp.Compare(l.forward, 0)]
		aside := map[int]string{1: "to its right", -1: "to its left"}[cmp.Compare(l.right, 0)]
		either := slices.Contains(p.leaps, leap{-l.right, l.forward})
		ranks, files := max(l.forward, -l.forward), max(l.right, -l.right)
		var word string
		switch {
		case files == 0:
			word = "straight " + up
		case ranks == 0 && either:
			word = "sideways"
		case ranks == 0:
			word = aside
		case ranks == files && either:
			word = "diagonally " + up
		case ranks == files:
			word = "diagonally " + up + " " + aside
		case either:
			word = fmt.Sprintf("%d %s and %d sideways", ranks, up, files)
		default:
			word = fmt.Sprintf("%d %s and %d %s", ranks, up, files, aside)
		}
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " or ")
}
