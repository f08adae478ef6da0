package reports

import (
	"slices"
	"strings"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// letterType is how a kind of block is set: sizes in points, distances in millimetres.
type letterType struct {
	style                string
	size, above, between float64
	bullet               string
}

var letterTypes = map[body.Kind]letterType{
	body.Title:     {style: "B", size: 12},
	body.Heading:   {style: "B", size: 10, above: 2.5},
	body.Paragraph: {size: 10, above: 1.5, between: 1.5},
	body.Urgent:    {style: "B", size: 10, above: 1.5, between: 0.5},
	body.List:      {size: 10, above: 1.5, between: 1, bullet: "•"},
	body.Turn:      {style: "B", size: 12, above: 1},
	body.Moves:     {size: 10, above: 1},
	body.Words:     {size: 10, above: 2},
	body.Chat:      {size: 10, above: 1, bullet: "»"},
}

// section sets one notice. Its title and text stand beside its board, so that several games fit a page.
func (l *letter) section(d *draft, first bool) {
	all, room := d.Body, 25.0
	beside := slices.IndexFunc(all, func(b body.Block) bool { return b.Kind == body.Diagram })
	if d.n.Game == nil { // a board leads only a section about its game
		beside = -1
	}
	if beside >= 0 {
		if l.crowded && d.n.Illegal == nil { // the closing says for all of them what the caption would
			all[beside].Lines = nil
		}
		room = l.boardOf(all[beside]).height + 2
	}
	l.y = max(l.y, l.besideUntil)
	if !first {
		l.makeRoom(room + 3)
		if l.y > letterTop {
			l.Line(letterLeft, l.y+1.5, letterRight, l.y+1.5)
			l.y += 3
		}
	}
	if beside >= 0 {
		l.diagram(all[beside])
	}
	l.heading(d)
	l.blocks(all, beside)
}

// heading names a section's game, in a line of its own unless the title can.
func (l *letter) heading(d *draft) {
	title, g, event := d.Body[0].Lines, d.n.Game, d.eventName()
	if len(l.events) == 1 { // the letterhead has it
		event = ""
	}
	if d.n.Topic == tourney.TopicPrompt && d.n.Title == "" && event == "" {
		title = []string{d.say("mail.letter.prompt", "Game", g.ID, "Opponent", d.opponent())}
	} else if g != nil {
		about := d.say("mail.letter.game", "Pairing", d.pairing(*g), "Event", event)
		l.setLines(letterTypes[body.Moves], []string{about})
	}
	l.setLines(letterTypes[body.Title], title)
}

// blocks sets all but a title and the board that has been set beside it.
func (l *letter) blocks(all body.Body, beside int) {
	isChart := func(i int) bool { return i < len(all) && all[i].View.IsChart() }
	var row []letterBoard
	for i, block := range all {
		if block.Kind == body.Heading && isChart(i+1) {
			l.y = max(l.y, l.besideUntil)
			l.makeRoom(l.boardOf(all[i+1]).height + 10)
		}
		if isChart(i) {
			if row = append(row, l.boardOf(block)); len(row) == chartsAbreast || !isChart(i+1) {
				l.chartRow(row)
				row = nil
			}
			continue
		}
		switch block.Kind {
		case body.Crosstable:
			l.crosstable(block)
		case body.Diagram:
			if i != beside {
				l.diagram(block)
			}
		case body.Title, body.Small: // the title is set, and the letterhead says who writes
		case body.Heading:
			room := 18.0
			if i+1 < len(all) && all[i+1].Kind == body.Diagram && i+1 != beside { // the section stands beside it
				l.y, room = max(l.y, l.besideUntil), l.boardOf(all[i+1]).height+9
			}
			l.makeRoom(room)
			fallthrough
		default:
			l.setLines(letterTypes[block.Kind], block.Lines)
		}
	}
}

// letterBoard is a board with its size on the page. The height includes the caption.
type letterBoard struct {
	body.Block
	width, height float64
	caption       []string
}

const captionLeading = 3.3

// boardOf makes a board as large as it can be, or in a crowded letter, as small as is easy to read.
func (l *letter) boardOf(b body.Block) letterBoard {
	b.View.Abreast = true
	square, widest, pair := 8.6, 90.0, 108.0
	if l.crowded {
		square, widest, pair = 4.7, 60, 84
	}
	set := letterBoard{Block: b, width: min(square*(float64(b.Diagram.Files)+0.75), widest)}
	if b.Diagram.Boards > 1 {
		set.width = pair
	} else if b.View.IsChart() {
		set.width = chartWidth
	}
	l.SetFont(pdfdoc.Font, "", 7.5)
	if len(b.Lines) > 0 {
		set.caption = l.SplitText(pdfdoc.Safe(b.PictureCaption()), set.width)
	}
	set.height = pdfdoc.DiagramHeight(b.Diagram, b.View, set.width) + captionLeading*float64(len(set.caption)) + 1
	return set
}

// diagram sets a board at the right, below any other.
func (l *letter) diagram(block body.Block) {
	b := l.boardOf(block)
	if max(l.y, l.besideUntil)+1+b.height > letterBottom {
		l.newPage()
	}
	left, top := letterRight-b.width, max(l.y, l.besideUntil)+1
	l.place(b, left, top)
	l.besideFrom, l.besideUntil = left-5, top+b.height
}

// Charts of men's moves fill the width of the page in rows.
const (
	chartsAbreast = 3
	chartWidth    = 51.0
	chartGap      = 6.0
)

func (l *letter) chartRow(charts []letterBoard) {
	var height float64
	for _, chart := range charts {
		height = max(height, chart.height+1)
	}
	l.makeRoom(height)
	for i, chart := range charts {
		l.place(chart, letterLeft+float64(i)*(chartWidth+chartGap), l.y+1)
	}
	l.y += height
}

// place draws a board and its caption.
func (l *letter) place(b letterBoard, left, top float64) {
	l.Diagram(b.Diagram, b.View, left, top, b.width)
	l.SetFont(pdfdoc.Font, "", 7.5)
	for i, line := range b.caption {
		l.Text(left, top+b.height-0.5-captionLeading*float64(len(b.caption)-1-i), line)
	}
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
	status := b.Excerpt.Status(b.Standings) + ". " + b.Excerpt.Winners(b.Standings)
	l.setLines(letterTypes[body.Paragraph], []string{status})
	l.SetY(max(l.y, l.besideUntil))
	for _, t := range b.Excerpt.Of(b.Standings) {
		table.Draw(l.Doc, t)
	}
	l.y, l.besideUntil = l.GetY(), 0
	if l.Turned() {
		l.y = letterBottom // nothing more fits on a turned page
	}
}
