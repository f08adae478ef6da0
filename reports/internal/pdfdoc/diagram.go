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
	units, height := board.Size(d, view)
	scale := width / units
	draw := func(shapes []board.Shape, at board.Point) {
		for _, shape := range shapes {
			doc.shape(shape.Placed(scale, x+at.X*scale, y+at.Y*scale))
		}
	}
	place := func(drawing fpdf.Template, at board.Point) {
		_, size := drawing.Size()
		corner := fpdf.PointType{X: x + at.X*scale, Y: y + at.Y*scale}
		doc.UseTemplateScaled(drawing, corner, size.ScaleBy(scale/drawingScale))
	}
	doc.SetLineJoinStyle("round")
	doc.SetLineCapStyle("round")
	background, labels := board.Background(d, view)
	empty := drawingKey{style: d.Style, boards: d.Boards, files: d.Files, ranks: d.Ranks, side: view.Side}
	empty.abreast = view.Abreast
	place(doc.drawing(empty, background, units, height), board.Point{})
	for _, s := range view.Marked {
		draw(board.Mark(d, s), board.Corner(d, view, s))
	}
	for s := range board.Squares(d) {
		if at := board.Corner(d, view, s); d.At(s) != (rules.Cell{}) {
			man := drawingKey{style: d.Style, cell: d.At(s)}
			place(doc.drawing(man, board.Figure(d.Style, d.At(s)), board.Unit, board.Unit), at)
		}
	}
	draw(board.Foreground(d, view), board.Point{})
	doc.SetTextColor(int(board.LabelInk.R), int(board.LabelInk.G), int(board.LabelInk.B))
	for i, l := range labels {
		if i == 0 || l.Size != labels[i-1].Size {
			doc.SetFont(Font, "B", l.Size*scale*doc.GetConversionRatio())
		}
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

// drawingKey names a man, or an empty board in its frame.
type drawingKey struct {
	style                rules.Style
	cell                 rules.Cell
	boards, files, ranks int
	side                 rules.Color
	abreast              bool
}

// drawingScale makes a square 10 mm wide. That is near its size in print, since a scale is written with few digits.
const drawingScale = 10.0 / board.Unit

// drawing returns shapes that the file holds once, however many diagrams have them.
func (doc *Doc) drawing(key drawingKey, shapes []board.Shape, width, height float64) fpdf.Template {
	if doc.drawings[key] == nil {
		size := fpdf.SizeType{Wd: width * drawingScale, Ht: height * drawingScale}
		doc.drawings[key] = doc.CreateTemplateCustom(fpdf.PointType{}, size, func(t *fpdf.Tpl) {
			t.SetLineJoinStyle("round")
			t.SetLineCapStyle("round")
			for _, shape := range shapes {
				(&Doc{Fpdf: &t.Fpdf}).shape(shape.Placed(drawingScale, 0, 0))
			}
		})
	}
	return doc.drawings[key]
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
