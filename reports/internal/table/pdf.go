package table

import (
	"strings"

	"chesspost/reports/internal/pdfdoc"
	"chesspost/tourney"
)

// A crosstable is measured at its full size, in points and millimetres, and then scaled.
const (
	fullSize     = 9.0
	rowHeight    = 5.6
	lineHeight   = 3.6 // what each further line of a name adds
	padding      = 3.0
	gamePadding  = 1.2
	roomyGame    = 8.0 // the widest that a game's column is stretched to, beyond its text
	widestName   = 52.0
	headHeight   = 8.0
	keyHeight    = 5.0
	longestWhole = 80.0 // a longer table runs over to the next page rather than leave a gap
	leastUpright = 0.74 // a smaller scale is better on a turned page
	leastScale   = 0.55 // and a smaller one still is better cut into parts
)

// Draw prints a crosstable across the page, from the current place. A wide one gets a turned page,
// and a very wide one is cut into parts. It returns at the left margin, below the table.
func Draw(doc *pdfdoc.Doc, t Table) {
	if t.Layout == AsBracket {
		drawBracket(doc, t)
		return
	}
	g, widths := measure(doc, t)
	if turned := needsTurning(doc, widths); turned != doc.Turned() {
		doc.NewPage(turned)
	}
	games := widths[g.firstGame : g.firstGame+len(t.Columns)]
	scale := min(1, doc.Width()/sum(widths))
	if doc.Turned() { // it is alone on its page, so it may as well shrink to fit
		room := doc.Bottom() - doc.GetY() - headHeight - keyHeight - 1
		full := part{doc: doc, grid: g, scale: 1, widths: widths}
		if fitting := room / full.height(); fitting >= leastScale {
			scale = min(scale, fitting)
		}
	}
	perPart := len(games)
	if scale < leastScale && perPart > 0 {
		scale = leastScale
		perPart = max(1, int((doc.Width()/scale-sum(widths)+sum(games))/games[0]))
	}
	for from := 0; from < len(games); from += perPart {
		p := part{doc: doc, table: t, grid: g, scale: scale}
		for i, width := range widths {
			if game := i - g.firstGame; !g.isGame(i) || game >= from && game < from+perPart {
				p.columns, p.widths = append(p.columns, i), append(p.widths, width*scale)
			}
		}
		p.stretch()
		p.draw()
	}
}

// Turned reports whether [Draw] will put a table on a turned page.
func Turned(doc *pdfdoc.Doc, t Table) bool {
	if t.Layout == AsBracket {
		return false
	}
	_, widths := measure(doc, t)
	return needsTurning(doc, widths)
}

func needsTurning(doc *pdfdoc.Doc, widths []float64) bool {
	return doc.ColumnWidth(1)/sum(widths) < leastUpright
}

func measure(doc *pdfdoc.Doc, t Table) (Grid, []float64) {
	g := t.Grid()
	for i, line := range t.Lines {
		g.Rows[i+1][nameColumn] = PrintedName(line.Player)
	}
	widths := make([]float64, len(g.Align))
	widestGame := 0.0
	betweenGames := "\u2002" // wide enough that 1 and 0 are not read as ten
	if len(t.Columns) > 12 {
		betweenGames = "\u2009"
	}
	for r, row := range g.Rows {
		for i := range row {
			doc.SetFont(pdfdoc.Font, styleOf(r, i), fullSize)
			if g.isGame(i) {
				row[i] = strings.NewReplacer("-", "−", " ", betweenGames).Replace(row[i])
				widestGame = max(widestGame, doc.GetStringWidth(row[i])+gamePadding)
				continue
			}
			lines := row[i : i+1]
			if i == nameColumn {
				lines = doc.Wrap(row[i], widestName)
			}
			for _, line := range lines {
				widths[i] = max(widths[i], doc.GetStringWidth(line)+padding)
			}
		}
	}
	for i := range t.Columns {
		widths[g.firstGame+i] = widestGame
	}
	return g, widths
}

// PrintedName is a player's name for a PDF, with their id if the font has none of its letters.
func PrintedName(seat tourney.Seat) string {
	name := pdfdoc.Safe(Name(seat))
	if strings.Trim(name, "\ufffd ") == "" { // a namesake has the id already
		return name + " (" + pdfdoc.Safe(string(seat.ID)) + ")"
	}
	return name
}

func styleOf(row, column int) string {
	if row > 0 && column == scoreColumn {
		return "B"
	}
	return ""
}

// part is as many of a table's columns as fit across a page.
type part struct {
	doc     *pdfdoc.Doc
	table   Table
	grid    Grid
	scale   float64
	columns []int
	widths  []float64
}

// stretch gives the spare width to the games, and what is left of it to the names.
func (p part) stretch() {
	games := len(p.columns) - (len(p.grid.Align) - len(p.table.Columns))
	extra := min(roomyGame, (p.doc.Width()-sum(p.widths))/float64(games+4))
	for i, column := range p.columns {
		if p.grid.isGame(column) {
			p.widths[i] += extra
		}
	}
	p.widths[nameColumn] += p.doc.Width() - sum(p.widths)
}

// nameLines wraps a row's name to its column, which rounding may have made a hair too narrow.
func (p part) nameLines(r int) []string {
	p.doc.SetFont(pdfdoc.Font, "", fullSize*p.scale)
	return p.doc.Wrap(p.grid.Rows[r][nameColumn], p.widths[nameColumn]-padding*p.scale+0.01)
}

func (p part) rowHeight(r int) float64 {
	return (rowHeight + lineHeight*float64(len(p.nameLines(r))-1)) * p.scale
}

func (p part) height() (total float64) {
	for r := range p.grid.Rows {
		total += p.rowHeight(r)
	}
	return total
}

func (p part) draw() {
	doc := p.doc
	whole := headHeight + p.height() + keyHeight
	if whole > longestWhole {
		whole = headHeight + 6*rowHeight*p.scale
	}
	if doc.GetY()+whole > doc.Bottom() {
		doc.NewPage(doc.Turned())
	}
	p.drawHead(p.table.Caption)
	for r := 1; r < len(p.grid.Rows); r++ {
		if doc.GetY()+p.rowHeight(r)+keyHeight > doc.Bottom() {
			doc.NewPage(doc.Turned())
			p.drawHead(p.table.words.Say("crosstable.continued"))
		}
		p.drawRow(r)
	}
	drawKey(doc, p.table.Key)
}

// drawKey ends a table. A long key is set smaller, to keep it on one line.
func drawKey(doc *pdfdoc.Doc, key string) {
	const size = 7
	key = strings.Replace(key, " - ", " − ", 1)
	doc.SetFont(pdfdoc.Font, "", size)
	doc.SetFontSize(size * doc.Width() / max(doc.Width(), doc.GetStringWidth(key)))
	doc.Text(doc.Left(), doc.GetY()+3.6, key)
	doc.SetY(doc.GetY() + keyHeight + 2)
	doc.SetFillColor(0, 0, 0)
	doc.SetDrawColor(0, 0, 0)
}

func (p part) drawHead(caption string) {
	drawTitle(p.doc, p.table.Title, caption)
	p.drawRow(0)
}

func drawTitle(doc *pdfdoc.Doc, title, caption string) {
	baseline := doc.GetY() + headHeight - 2
	doc.SetFont(pdfdoc.Font, "", 8)
	captionWidth := doc.GetStringWidth(caption)
	doc.Text(doc.Left()+doc.Width()-captionWidth, baseline, caption)
	doc.SetFont(pdfdoc.Font, "B", 10.5)
	doc.TextIn(title, pdfdoc.Box{X: doc.Left(), Y: baseline - 4.2, Width: doc.Width() - captionWidth - 4, Height: 6})
	doc.SetY(doc.GetY() + headHeight)
}

func (p part) drawRow(r int) {
	doc, height := p.doc, p.rowHeight(r)
	x, y := doc.Left(), doc.GetY()
	doc.SetDrawColor(170, 170, 170)
	doc.SetLineWidth(0.12)
	if r == 0 {
		doc.SetFillColor(232, 232, 232)
		doc.Rect(x, y, doc.Width(), height, "F")
	}
	for i, column := range p.columns {
		text, width := p.grid.Rows[r][column], p.widths[i]
		if p.grid.isGame(column) {
			style := "D"
			if p.table.isOwn(p.grid, r, column) {
				doc.SetFillColor(190, 190, 190)
				text, style = "", "FD"
			}
			doc.Rect(x, y, width, height, style)
		}
		lines := []string{text}
		if column == nameColumn {
			lines = p.nameLines(r)
		}
		doc.SetFont(pdfdoc.Font, styleOf(r, column), fullSize*p.scale)
		spare, edge := width-doc.GetStringWidth(text), padding*p.scale/2
		offset := [...]float64{Left: edge, Centre: spare / 2, Right: spare - edge}[p.grid.Align[column]]
		for n, line := range lines {
			below := rowHeight*0.21 + lineHeight*(float64(n)-float64(len(lines)-1)/2)
			doc.Text(x+offset, y+height/2+below*p.scale, line)
		}
		x += width
	}
	doc.Line(doc.Left(), y+height, x, y+height)
	doc.SetY(y + height)
}

func sum(widths []float64) (total float64) {
	for _, width := range widths {
		total += width
	}
	return total
}
