package reports

import (
	"slices"
	"strings"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
)

// letterType is how a kind of block is set: sizes in points, distances in millimetres.
type letterType struct {
	style                string
	size, above, between float64
	bullet               string
}

var letterTypes = map[body.Kind]letterType{
	body.Title:     {style: "B", size: 13},
	body.Heading:   {style: "B", size: 10, above: 4},
	body.Paragraph: {size: 10, above: 2, between: 2},
	body.Urgent:    {style: "B", size: 10, above: 2.5, between: 0.5},
	body.List:      {size: 10, above: 1.5, between: 1, bullet: "•"},
	body.Turn:      {style: "B", size: 12, above: 1},
	body.Moves:     {size: 10, above: 1},
	body.Words:     {size: 10, above: 2},
	body.Chat:      {size: 10, above: 1, bullet: "»"},
}

// blocks sets the title across the page, and the rest beside the board, so that most letters need one sheet.
func (l *letter) blocks() {
	all := l.draft.Body
	l.setLines(letterTypes[body.Title], all[0].Lines)
	beside := slices.IndexFunc(all, func(b body.Block) bool { return b.Kind == body.Diagram })
	if l.draft.n.Game == nil { // a board leads only a letter about its game
		beside = -1
	}
	if beside >= 0 {
		l.diagram(all[beside])
	}
	for i, block := range all {
		switch block.Kind {
		case body.Crosstable:
			l.crosstable(block)
		case body.Diagram:
			if i != beside {
				l.diagram(block)
			}
		case body.Title, body.Small: // the title is set, and the letterhead says who writes
		case body.Heading:
			l.makeRoom(18)
			fallthrough
		default:
			l.setLines(letterTypes[block.Kind], block.Lines)
		}
	}
}

// diagram sets a board at the right, below any other.
func (l *letter) diagram(b body.Block) {
	b.View.Abreast = true
	width := min(8.6*(float64(b.Diagram.Files)+0.75), 90)
	if b.Diagram.Boards > 1 {
		width = 108
	}
	const captionRoom = 14
	height := pdfdoc.DiagramHeight(b.Diagram, b.View, width)
	if max(l.y, l.besideUntil)+height+captionRoom > letterBottom {
		l.newPage()
	}
	left, top := letterRight-width, max(l.y, l.besideUntil)+2
	l.Diagram(b.Diagram, b.View, left, top, width)
	y := top + height + 1
	l.SetFont(pdfdoc.Font, "", 7.5)
	for _, line := range l.SplitText(pdfdoc.Safe(b.PictureCaption()), width) {
		y += 3.3
		l.Text(left, y, line)
	}
	l.besideFrom, l.besideUntil = left-5, y+2
}

func (l *letter) makeRoom(height float64) {
	if l.y+height > letterBottom {
		l.newPage()
	}
}

// setLines sets paragraphs line by line, as the width changes below the board.
func (l *letter) setLines(t letterType, paragraphs []string) {
	l.y += t.above - t.between
	leading, left := t.size*0.45, letterLeft
	if t.bullet != "" {
		left += 4
	}
	for _, paragraph := range paragraphs {
		l.y += t.between
		for rest, bullet := pdfdoc.Safe(paragraph), t.bullet; rest != ""; bullet = "" {
			l.makeRoom(leading)
			l.SetFont(pdfdoc.Font, t.style, t.size)
			right := letterRight
			if l.y < l.besideUntil {
				right = l.besideFrom
			}
			line := l.SplitText(rest, right-left)[0]
			l.y += leading
			l.Text(letterLeft, l.y-1, bullet)
			l.Text(left, l.y-1, line)
			rest = strings.TrimSpace(rest[len(line):])
		}
	}
}

func (l *letter) crosstable(b body.Block) {
	l.setLines(letterTypes[body.Paragraph], []string{table.Status(b.Standings) + ". " + table.Winners(b.Standings)})
	l.SetY(max(l.y, l.besideUntil))
	for _, t := range table.Of(b.Standings) {
		table.Draw(l.Doc, t)
	}
	if l.y, l.besideUntil = l.GetY(), 0; l.Turned() {
		l.y = letterBottom // nothing more fits on a turned page
	}
}
