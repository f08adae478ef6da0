package board

import (
	"fmt"
	"html"
	"image"
	"image/png"
	"io"

	"chesspost/rules"
)

// A picture is a file of one diagram, for other programs to place. It needs no font, and no part refers to another.

// printScale gives 144 pixels a square: over 300 to the inch for a board that is 10 cm wide.
const printScale = 3

func allShapes(d rules.Diagram, v View) []Shape {
	shapes, labels := Background(d, v)
	for _, label := range labels {
		shapes = append(shapes, Shape{Path: lettering(label), Fill: LabelInk})
	}
	for s := range Squares(d) {
		corner := Corner(d, v, s)
		for _, shape := range Figure(d.Style, d.At(s)) {
			shapes = append(shapes, shape.Placed(1, corner.X, corner.Y))
		}
	}
	return append(shapes, Foreground(d, v)...)
}

// WriteSVG writes a picture whose squares are 7 mm wide, until it is scaled.
func WriteSVG(w io.Writer, d rules.Diagram, v View) error {
	const millimetres = 7.0 / Unit
	width, height := Size(d, v)
	_, err := fmt.Fprintf(w, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%.1fmm" height="%.1fmm" viewBox="0 0 %g %g" role="img">
<title>%s</title>
<g stroke-linejoin="round" stroke-linecap="round">%s</g>
</svg>
`, width*millimetres, height*millimetres, width, height, html.EscapeString(Describe(d)), paths(allShapes(d, v)))
	return err
}

// WritePNG writes a picture that is fine enough to print.
func WritePNG(w io.Writer, d rules.Diagram, v View) error {
	width, height := PixelSize(d, v)
	canvas := image.NewRGBA(image.Rect(0, 0, printScale*width, printScale*height))
	shapes := allShapes(d, v)
	for i, shape := range shapes {
		shapes[i] = shape.Placed(printScale, 0, 0)
	}
	paint(canvas, shapes)
	return png.Encode(w, canvas)
}
