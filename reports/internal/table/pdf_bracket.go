package table

import "chesspost/reports/internal/pdfdoc"

// A bracket's measures, in points and millimetres.
const (
	bracketSize  = 8.0
	detailsSize  = 6.0
	sideHeight   = 4.3
	tallestSide  = 7.0   // for names of two or three lines
	detailsRoom  = 3.8   // below a match
	tallestTree  = 240.0 // what a page holds
	roundsHeight = 5.0   // the names of the rounds
	edge         = 1.0
	seedWidth    = 4.6
	roundGap     = 4.0
	widestBox    = 62.0
)

func drawBracket(doc *pdfdoc.Doc, t Table) {
	trees := t.Trees()
	for n, tree := range trees {
		box := boxOf(doc, tree)
		height := float64(len(tree[0].Matches)) * (2*box.side + detailsRoom)
		if doc.Turned() || doc.GetY()+headHeight+roundsHeight+height+keyHeight > doc.Bottom() {
			doc.NewPage(false)
		}
		caption := t.Caption
		if len(trees) > 1 {
			caption += "; " + t.words.Say("knockout.part", "Number", n+1, "Parts", len(trees))
		}
		drawTitle(doc, t.Title, caption)
		drawTree(doc, tree, box, height)
	}
	drawKey(doc, t.Key)
}

// matchBox is the width of a tree's matches, and the height of each of their two sides.
type matchBox struct{ width, side float64 }

// boxOf makes the boxes taller if a name needs more than one line.
func boxOf(doc *pdfdoc.Doc, tree []Round) matchBox {
	width := min(widestBox, (doc.ColumnWidth(1)+roundGap)/float64(len(tree))-roundGap)
	doc.SetFont(pdfdoc.Font, "B", detailsSize+1)
	for _, m := range tree[0].Matches {
		for _, side := range m.Sides {
			if side.Seed != "" && doc.GetStringWidth(PrintedName(side.Player)+side.Score) > width-seedWidth-3*edge {
				return matchBox{width, min(tallestSide, (tallestTree/float64(len(tree[0].Matches))-detailsRoom)/2)}
			}
		}
	}
	return matchBox{width, sideHeight}
}

func drawTree(doc *pdfdoc.Doc, tree []Round, box matchBox, height float64) {
	top, width := doc.GetY()+roundsHeight, box.width
	doc.SetDrawColor(120, 120, 120)
	doc.SetLineWidth(0.15)
	for r, round := range tree {
		x, slot := doc.Left()+float64(r)*(width+roundGap), height/float64(len(round.Matches))
		doc.SetFont(pdfdoc.Font, "B", bracketSize)
		doc.Text(x, top-1.8, round.Name)
		doc.SetFont(pdfdoc.Font, "", bracketSize)
		doc.Text(x+width+roundGap, top+sideHeight+1, round.LeftOut)
		for i, m := range round.Matches {
			middle := top + (float64(i)+0.5)*slot - detailsRoom/2
			drawMatch(doc, m, x, middle, box)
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

func drawMatch(doc *pdfdoc.Doc, m Match, x, middle float64, size matchBox) {
	width := size.width
	for i, side := range m.Sides {
		top, style, box := middle+float64(i-1)*size.side, "", "D"
		if side.Won {
			doc.SetFillColor(232, 232, 232)
			style, box = "B", "FD"
		}
		doc.Rect(x, top, width, size.side, box)
		y := top + size.side/2 + 1
		if side.Seed == "" {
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
		doc.TextIn(PrintedName(side.Player), pdfdoc.Box{
			X: x + seedWidth + edge, Y: top + 0.2, Width: scoreAt - x - seedWidth - 2*edge, Height: size.side - 0.4,
		})
	}
	doc.SetFont(pdfdoc.Font, "", detailsSize)
	details := pdfdoc.Safe(m.details("−"))
	room := min(width, doc.GetStringWidth(details)+0.01)
	doc.TextIn(details, pdfdoc.Box{X: x + width - room, Y: middle + size.side, Width: room, Height: detailsRoom - 0.4})
}
