package reports

import (
	"errors"
	"fmt"
	"io"

	"chesspost/reports/internal/board"
	"chesspost/rules"
)

// The formats of a diagram.
const (
	SVG Format = "svg" // for any size
	PNG Format = "png" // for programs that take no SVG
)

// WriteDiagram writes a diagram as one side sees it, in a picture that is fit for print.
func WriteDiagram(w io.Writer, d rules.Diagram, side rules.Color, f Format) error {
	view := board.View{Side: side, Abreast: true}
	switch {
	case d.Boards == 0:
		return errors.New("the diagram has no squares")
	case f == SVG:
		return board.WriteSVG(w, d, view)
	case f == PNG:
		return board.WritePNG(w, d, view)
	}
	return fmt.Errorf("a diagram cannot be written as %q: use svg or png", f)
}
