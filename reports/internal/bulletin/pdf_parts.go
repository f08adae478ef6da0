package bulletin

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/glyph"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
)

const (
	resultWidth = 10.5
	// wholeParagraph is the most lines that are kept in one column, as a score is with its diagram.
	wholeParagraph = 16
	// mostBound is the most words that are kept on one line: a number, a move and its signs.
	mostBound = 4
)

var turnNumber = regexp.MustCompile(`^\(?\d+\.+$`)

func (p printer) use(s style) { p.SetFont(pdfdoc.Font, s.weight, s.size) }

func (p printer) flushRight(x, y float64, text string) { p.Text(x-p.GetStringWidth(text), y, text) }

func (p printer) rule(x, y, width, thickness float64) {
	p.SetDrawColor(0, 0, 0)
	p.SetLineWidth(thickness)
	p.Line(x, y, x+width, y)
}

// setRun is text of one style that has been measured, and given its place on a line.
type setRun struct {
	run
	x, width float64
}

// words measures each word of a paragraph. One that is wider than a line is broken.
func (t paragraph) words(p printer, width float64) (words []setRun) {
	for _, r := range t.runs {
		p.use(r.style)
		for word := range strings.FieldsSeq(pdfdoc.Safe(r.text)) {
			pieces := []string{word}
			if p.GetStringWidth(word) > width {
				pieces = p.Wrap(word, width)
			}
			for _, piece := range pieces {
				words = append(words, setRun{run: run{r.style, piece}, width: p.GetStringWidth(piece)})
			}
		}
	}
	return words
}

func bound(a, b setRun) bool { return turnNumber.MatchString(a.text) || glyph.Trails(b.text) }

// lines never ends one with a turn's number, or begins one with a sign.
func (t paragraph) lines(p printer, width float64) (lines [][]setRun) {
	words := t.words(p, width)
	for i, word := range words {
		p.use(word.style)
		space, needed := p.GetStringWidth(" "), word.width
		for next := i + 1; next < min(len(words), i+mostBound) && bound(words[next-1], words[next]); next++ {
			needed += 1.1*space + words[next].width
		}
		if i > 0 {
			line := &lines[len(lines)-1]
			last := &(*line)[len(*line)-1]
			switch word.x = last.x + last.width + space; {
			case word.x+needed > width:
			case word.style == last.style:
				last.text, last.width = last.text+" "+word.text, last.width+space+word.width
				continue
			default:
				*line = append(*line, word)
				continue
			}
		}
		word.x = 0
		lines = append(lines, []setRun{word})
	}
	return lines
}

func (t paragraph) blocks(p printer, width float64) (blocks []pdfdoc.Block) {
	lines := t.lines(printer{p.Ruler()}, width)
	if t.loose {
		blocks = append(blocks, pdfdoc.Block{Height: 1, Keep: true})
	}
	for i, line := range lines {
		last, indent := line[len(line)-1], 0.0
		if t.centred {
			indent = (width - last.x - last.width) / 2
		}
		// No line is left alone at the foot or the head of a column.
		keep := i == 0 || i == len(lines)-2 || !t.loose && len(lines) <= wholeParagraph
		if i == len(lines)-1 {
			keep = !t.closing
		}
		blocks = append(blocks, pdfdoc.Block{Height: last.style.leading, Keep: keep, Draw: func(x, y float64) {
			for _, r := range line {
				p.use(r.style)
				p.Text(x+indent+r.x, y+r.style.leading*0.75, r.text)
			}
		}})
	}
	return blocks
}

// blocks sets the result at the right. If the players need more than a line, Black begins a new one.
func (g pairing) blocks(p printer, width float64) []pdfdoc.Block {
	const indent = 3.0
	s, below := body, 0.0
	if g.heading {
		s, below = strong, 1
	}
	p.use(small)
	room := width - resultWidth - p.GetStringWidth(g.manner) - 1
	p.use(s)
	white, black := table.PrintedName(g.white), "– "+table.PrintedName(g.black)
	lines := p.Wrap(white+" "+black, room)
	if len(lines) > 1 {
		lines = slices.Concat(p.Wrap(white, room-indent), p.Wrap(black, room-indent))
	}
	height := s.leading * float64(len(lines))
	return []pdfdoc.Block{{Height: height + below, Keep: g.heading, Draw: func(x, y float64) {
		if g.heading {
			p.rule(x, y+height+0.2, width, 0.1)
		}
		y += s.leading * 0.75
		p.use(s)
		for i, line := range lines {
			p.Text(x+indent*float64(min(i, 1)), y+s.leading*float64(i), line)
		}
		p.flushRight(x+width, y, g.result)
		p.use(small)
		p.flushRight(x+width-resultWidth, y, g.manner)
	}}}
}

var abreast = board.View{Abreast: true}

// width is in millimetres.
func (f figure) width(room float64) float64 {
	units, _ := board.Size(f.diagram, abreast)
	return min(room, f.square*units/board.Unit)
}

func (f figure) blocks(p printer, room float64) []pdfdoc.Block {
	const above, below = 1.5, 1.5
	width := f.width(room)
	return []pdfdoc.Block{{
		Height: above + pdfdoc.DiagramHeight(f.diagram, abreast, width) + below,
		Keep:   true,
		Draw:   func(x, y float64) { p.Diagram(f.diagram, abreast, x+(room-width)/2, y+above, width) },
	}}
}
