package pdfdoc

import (
	"codeberg.org/go-pdf/fpdf"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// DiagramHeight returns the height of a diagram that is drawn at a width.
func DiagramHeight(d rules.Diagram, view board.View, width float64) float64 {
	w, h := board.Size(d, view)
	if w == 0 {
		return 0
	}
	return width * h / w
}

// Diagram draws a diagram as vectors with its top left corner at x, y. It leaves the
// place and the font's size as they were, the font regular and all inks black.
func (doc *Doc) Diagram(d rules.Diagram, view board.View, x, y, width float64) {
	if d.Boards == 0 {
		return
	}
	atX, atY := doc.GetXY()
	points, _ := doc.GetFontSize()
	lineWidth := doc.GetLineWidth()
	units, _ := board.Size(d, view)
	scale := width / units
	draw := func(shapes []board.Shape, at board.Point) {
		for _, shape := range shapes {
			doc.shape(shape.Placed(scale, x+at.X*scale, y+at.Y*scale))
		}
	}
	doc.SetLineJoinStyle("round")
	doc.SetLineCapStyle("round")
	background, labels := board.Background(d, view)
	draw(background, board.Point{})
	for _, s := range view.Marked {
		draw(board.Mark(d, s), board.Corner(d, view, s))
	}
	for s := range board.Squares(d) {
		if at := board.Corner(d, view, s); d.At(s) != (rules.Cell{}) {
			doc.UseTemplateScaled(doc.figure(d.Style, d.At(s)), fpdf.PointType{X: x + at.X*scale, Y: y + at.Y*scale},
				fpdf.SizeType{Wd: board.Unit * scale, Ht: board.Unit * scale})
		}
	}
	draw(board.Foreground(d, view), board.Point{})
	doc.SetTextColor(int(board.LabelInk.R), int(board.LabelInk.G), int(board.LabelInk.B))
	for _, l := range labels {
		doc.SetFont(Font, "B", l.Size*scale*doc.GetConversionRatio())
		doc.Text(x+l.Centre.X*scale-doc.GetStringWidth(l.Text)/2, y+(l.Centre.Y+l.Size*board.CapHeight/2)*scale, l.Text)
	}
	doc.SetLineJoinStyle("miter")
	doc.SetLineCapStyle("butt")
	doc.SetLineWidth(lineWidth)
	doc.SetTextColor(0, 0, 0)
	doc.SetDrawColor(0, 0, 0)
	doc.SetFillColor(0, 0, 0)
	doc.SetFont(Font, "", points)
	doc.SetXY(atX, atY)
}

// figure returns a man that the file holds once, however many diagrams have it.
func (doc *Doc) figure(style rules.Style, cell rules.Cell) fpdf.Template {
	const side = 10.0 // near the size in print, since the scale is written with few digits
	id := board.SymbolID(style, cell)
	if doc.figures[id] == nil {
		size := fpdf.SizeType{Wd: side, Ht: side}
		doc.figures[id] = doc.CreateTemplateCustom(fpdf.PointType{}, size, func(t *fpdf.Tpl) {
			t.SetLineJoinStyle("round")
			t.SetLineCapStyle("round")
			for _, shape := range board.Figure(style, cell) {
				(&Doc{Fpdf: &t.Fpdf}).shape(shape.Placed(side/board.Unit, 0, 0))
			}
		})
	}
	return doc.figures[id]
}

func (doc *Doc) shape(s board.Shape) {
	style := ""
	if s.Fill.A != 0 {
		style = "F"
		doc.SetFillColor(int(s.Fill.R), int(s.Fill.G), int(s.Fill.B))
	}
	if s.Stroke.A != 0 {
		style += "D"
		doc.SetDrawColor(int(s.Stroke.R), int(s.Stroke.G), int(s.Stroke.B))
		doc.SetLineWidth(s.Width)
	}
	var at board.Point
	for _, step := range s.Path {
		switch via, to := step.Via, step.To; step.Op {
		case board.Move:
			doc.MoveTo(to.X, to.Y)
		case board.Line:
			doc.LineTo(to.X, to.Y)
		case board.Curve: // PDF has only cubic curves
			doc.CurveBezierCubicTo((at.X+2*via.X)/3, (at.Y+2*via.Y)/3, (to.X+2*via.X)/3, (to.Y+2*via.Y)/3, to.X, to.Y)
		case board.Close:
			doc.ClosePath()
		}
		at = step.To
	}
	doc.DrawPath(style)
}
