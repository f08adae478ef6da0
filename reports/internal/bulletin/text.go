package bulletin

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/rules"
)

// style is a weight, a size in points and a line's height in millimetres.
type style struct {
	weight        string
	size, leading float64
}

var (
	masthead     = style{"B", 22, 10}
	eventTitle   = style{"B", 14, 7}
	sectionTitle = style{"B", 12, 6}
	strong       = style{"B", 9, 4.4}
	body         = style{"", 9, 4.4}
	small        = style{"", 7.5, 3.8}
)

// mostLines bounds a paragraph of somebody's own words, so that it cannot outgrow a page. Any two names fit.
const mostLines = 16

func (p printer) use(s style) { p.SetFont(pdfdoc.Font, s.weight, s.size) }

func (p printer) flushRight(x, y float64, text string) { p.Text(x-p.GetStringWidth(text), y, text) }

func (p printer) rule(x, y, width, thickness float64) {
	p.SetDrawColor(0, 0, 0)
	p.SetLineWidth(thickness)
	p.Line(x, y, x+width, y)
}

// text sets a short paragraph, whose lines keep to one another and to what follows.
func (p printer) text(s style, width float64, text string) []pdfdoc.Block {
	lines := p.wrap(s, width, strings.Fields(pdfdoc.Safe(text)))
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], p.Fit(strings.Join(lines[mostLines-1:], " "), width))
	}
	blocks := make([]pdfdoc.Block, len(lines))
	for i, line := range lines {
		blocks[i] = p.line(s, 0, line)
	}
	return blocks
}

func (p printer) line(s style, indent float64, text string) pdfdoc.Block {
	return pdfdoc.Block{Height: s.leading, Keep: true, Draw: func(x, y float64) {
		p.use(s)
		p.Text(x+indent, y+s.leading*0.75, text)
	}}
}

// wrap fills lines with pieces of text. Only one that is wider than a line is divided.
func (p printer) wrap(s style, width float64, pieces []string) []string {
	p.use(s)
	var lines []string
	for _, piece := range pieces {
		if last := len(lines) - 1; last >= 0 && p.GetStringWidth(lines[last]+" "+piece) <= width {
			lines[last] += " " + piece
		} else {
			lines = append(lines, p.Wrap(piece, width)...)
		}
	}
	return lines
}

// diagram sets a position with squares of a size, or smaller ones if it would be wider than room.
func (p printer) diagram(d rules.Diagram, square, room float64) pdfdoc.Block {
	const above, below = 1.5, 1.5
	view := board.View{Abreast: true}
	units, _ := board.Size(d, view)
	width := min(room, square*units/board.Unit)
	return pdfdoc.Block{
		Height: above + pdfdoc.DiagramHeight(d, view, width) + below,
		Keep:   true,
		Draw:   func(x, y float64) { p.Diagram(d, view, x+(room-width)/2, y+above, width) },
	}
}

func gap(height float64) []pdfdoc.Block { return []pdfdoc.Block{{Height: height}} }
