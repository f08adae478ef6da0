package body

import (
	"strings"

	"chesspost/internal/marks"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/table"
)

// sectionRule has a mark, so that a reply which quotes it does not seem to have a signature there.
var sectionRule = marks.Moves + strings.Repeat("-", narrowWidth-len(marks.Moves))

// Text lays the body out as the plain part of a mail.
func (b Body) Text(opening Opening) string {
	lines := append(make([]string, 0, 96), opening.lines()...)
	for i, block := range b {
		if i == 0 || !b[i-1].leadsInto(block) {
			lines = append(lines, "")
		}
		if block.Kind == Section {
			lines = append(lines, "", sectionRule)
		}
		lines = append(lines, block.text()...)
	}
	return strings.Join(append(lines, "", marks.BottomIn(opening.Language), ""), "\n")
}

// leadsInto reports whether a block introduces the next, so that no gap belongs between them.
func (b Block) leadsInto(next Block) bool {
	return b.Kind == Heading ||
		(b.Kind == Paragraph || b.Kind == Small) && next.Kind != Paragraph &&
			strings.HasSuffix(b.Lines[len(b.Lines)-1], ":")
}

func (b Block) text() []string {
	var lines []string
	switch b.Kind {
	case Turn, Moves:
		return narrow(marks.Moves, b.Lines...)
	case Chat:
		return narrow(marks.Chat, b.Lines...)
	case Link:
		return []string{marks.Moves + b.Lines[0]}
	case Diagram:
		return b.diagramText()
	case List:
		for _, item := range b.Lines {
			lines = append(lines, prose(item, "- ", needsMark(item))...)
		}
	case Words:
		for _, line := range b.Lines {
			lines = append(lines, prose(line, "  ", needsMark(line))...)
		}
	case Crosstable:
		for line := range strings.Lines(breakUpMarks(table.Text(b.Standings, b.Excerpt))) {
			line = strings.TrimSpace(line)
			lines = append(lines, prose(line, "", needsMark(line))...)
		}
	default:
		for i, line := range b.Lines {
			if i > 0 && b.Kind == Paragraph {
				lines = append(lines, "")
			}
			marked := needsMark(line)
			if b.Kind == Heading || b.Kind == Section {
				line = strings.ToUpper(line)
			}
			lines = append(lines, prose(line, "", marked)...)
		}
	}
	return lines
}

// diagramText follows the grid with a list of the men, which no font can put out of line.
func (b Block) diagramText() []string {
	lines := Block{Kind: Paragraph, Lines: b.Lines}.text()
	for _, line := range append(board.Grid(b.Diagram, b.View), "") {
		lines = append(lines, strings.TrimSpace(marks.Moves+line))
	}
	lines = append(lines, narrow(marks.Moves, board.Legend(b.Diagram, b.View)...)...)
	return append(append(lines, strings.TrimSpace(marks.Moves)), b.menText()...)
}

// menText says where every man of a [Diagram] block stands.
func (b Block) menText() []string {
	var lines []string
	for _, sentence := range b.men {
		lines = append(lines, narrow(marks.Moves, Pack(strings.SplitAfter(sentence, ";"))...)...)
	}
	return lines
}

// Pack joins short pieces into lines that fit a phone, and keeps each piece whole.
func Pack(pieces []string) []string {
	var lines []string
	for _, piece := range pieces {
		piece = strings.TrimSpace(piece)
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(piece) < narrowWidth {
			lines[last] += " " + piece
		} else {
			lines = append(lines, piece)
		}
	}
	return lines
}
