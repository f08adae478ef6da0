package table

import (
	"strings"

	"chesspost/reports/internal/pdfdoc"
)

// A bracket's measures, in points and millimetres.
const (
	bracketSize  = 8.0
	detailsSize  = 6.0
	sideHeight   = 4.3
	slotHeight   = 2*sideHeight + 3.8 // a match, with its details below
	roundsHeight = 5.0                // the names of the rounds
	roundGap     = 4.0
	widestBox    = 62.0
)

func drawBracket(doc *pdfdoc.Doc, t Table) {
	trees := t.Trees()
	for n, tree := range trees {
		height := float64(len(tree[0].Matches)) * slotHeight
		if doc.Turned() || doc.GetY()+headHeight+roundsHeight+height+keyHeight > doc.Bottom() {
			doc.NewPage(false)
		}
		caption := t.Caption
		if len(trees) > 1 {
			caption += "; " + say("knockout.part", "Number", n+1, "Parts", len(trees))
		}
		drawTitle(doc, t.Title, caption)
		drawTree(doc, tree, height)
	}
	drawKey(doc, t.Key)
}

func drawTree(doc *pdfdoc.Doc, tree []Round, height float64) {
	top := doc.GetY() + roundsHeight
	width := min(widestBox, (doc.Width()+roundGap)/float64(len(tree))-roundGap)
	doc.SetDrawColor(120, 120, 120)
	doc.SetLineWidth(0.15)
	for r, round := range tree {
		x, slot := doc.Left()+float64(r)*(width+roundGap), height/float64(len(round.Matches))
		doc.SetFont(pdfdoc.Font, "B", bracketSize)
		doc.Text(x, top-1.8, round.Name)
		doc.SetFont(pdfdoc.Font, "", bracketSize)
		doc.Text(x+width+roundGap, top+sideHeight+1, round.LeftOut)
		for i, m := range round.Matches {
			middle := top + (float64(i)+0.5)*slot - slotHeight/2 + sideHeight
			drawMatch(doc, m, x, middle, width)
			if r > 0 {
				fork := x - roundGap/2
				doc.Line(fork, middle, x, middle)
				doc.Line(fork, middle-slot/4, fork, middle+slot/4)
			}
			if r < len(tree)-1 {
				doc.Line(x+width, middle, x+width+roundGap/2, middle)
			}
		}
	}
	doc.SetY(top + height)
}

func drawMatch(doc *pdfdoc.Doc, m Match, x, middle, width float64) {
	const edge, seedWidth = 1.0, 4.6
	for i, side := range m.Sides {
		y, style, box := middle-sideHeight+float64(i)*sideHeight, "", "D"
		if side.Won {
			doc.SetFillColor(232, 232, 232)
			style, box = "B", "FD"
		}
		doc.Rect(x, y, width, sideHeight, box)
		if y += sideHeight * 0.73; side.Seed == "" {
			if m.Winner != 0 { // a place that is yet to be filled is left for a pen
				doc.SetFont(pdfdoc.Font, "", detailsSize)
				doc.Text(x+seedWidth+edge, y, side.Name)
			}
			continue
		}
		doc.SetFont(pdfdoc.Font, "", detailsSize)
		doc.Text(x+seedWidth-doc.GetStringWidth(side.Seed), y, side.Seed)
		doc.SetFont(pdfdoc.Font, style, bracketSize)
		scoreAt := x + width - edge - doc.GetStringWidth(side.Score)
		doc.Text(scoreAt, y, side.Score)
		name, room := PrintedName(side.Player), scoreAt-x-seedWidth-2*edge
		doc.SetFontSize(max(detailsSize, bracketSize*min(1, room/(doc.GetStringWidth(name)+0.1))))
		doc.Text(x+seedWidth+edge, y, doc.Fit(name, room))
	}
	doc.SetFont(pdfdoc.Font, "", detailsSize)
	details := doc.Fit(strings.ReplaceAll(m.details(), "-", "−"), width)
	doc.Text(x+width-doc.GetStringWidth(details), middle+sideHeight+2.3, details)
}
