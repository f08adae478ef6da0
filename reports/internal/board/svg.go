package board

import (
	"fmt"
	"html"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"chesspost/rules"
)

// SymbolID names the SVG symbol of what stands on a square, such as "man-white-knight",
// "disc-black-cannon" or "closed". It is empty for a vacant square.
func SymbolID(style rules.Style, cell rules.Cell) string {
	switch {
	case cell.Closed:
		return "closed"
	case cell.Empty():
		return ""
	}
	kind, name := "man", cell.Name
	if style == rules.Lined {
		kind = "disc"
	}
	if _, known := figureOf(style, name); !known {
		name = string(cell.Letter)
	}
	return kind + "-" + strings.ToLower(cell.Color.String()) + "-" + name
}

// MarkID names the SVG symbol that marks a square.
func MarkID(d rules.Diagram, s rules.Square) string {
	switch {
	case d.Style == rules.Lined:
		return "mark-point"
	case isDark(d, s):
		return "mark-dark"
	}
	return "mark-light"
}

// symbols keeps each definition, since a set of men costs more to draw than all the rest of a page.
var symbols cache[string, string]

// Symbols returns an invisible svg element that defines every man and mark of the diagrams.
// A page holds it once. A symbol is one [Unit] square, and is placed at a [Corner] with
// <use href="#ID" x="…" y="…"/>.
func Symbols(diagrams ...rules.Diagram) string {
	defined := map[string]string{"": ""}
	define := func(id string, shapes func() []Shape) {
		if _, done := defined[id]; !done {
			defined[id] = symbols.get(id, func() string {
				return `<g id="` + id + `" stroke-linejoin="round" stroke-linecap="round">` + paths(shapes()) + "</g>"
			})
		}
	}
	for _, d := range diagrams {
		for s := range Squares(d) {
			define(MarkID(d, s), func() []Shape { return Mark(d, s) })
			define(SymbolID(d.Style, d.At(s)), func() []Shape { return Figure(d.Style, d.At(s)) })
		}
	}
	return `<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0" aria-hidden="true"><defs>` +
		strings.Join(slices.Sorted(maps.Values(defined)), "") + "</defs></svg>"
}

// SVG draws a diagram for a page that holds its [Symbols]. It has class "board" and scales to any width.
// To show another position, a script refills the groups of class "marks" and "men".
func SVG(d rules.Diagram, v View) string {
	width, height := Size(d, v)
	return svgOfBoards(d, v, 0, d.Boards, Point{width, height})
}

// SVGApart is [SVG] with an element for each board, so that a page can arrange them to suit its width.
func SVGApart(d rules.Diagram, v View) (svg string) {
	width, height, _ := panel(d)
	for board := range d.Boards {
		svg += svgOfBoards(d, v, board, board+1, Point{width, height})
	}
	return svg
}

// svgOfBoards shows the part of the drawing that has some of its boards. The first part describes them all.
func svgOfBoards(d rules.Diagram, v View, from, to int, size Point) string {
	var out strings.Builder
	role := `aria-hidden="true"`
	if from == 0 {
		role = `role="img" aria-label="` + html.EscapeString(strings.Join(v.InWords(d), " ")) + `"`
	}
	first, own := origin(d, v, 0), origin(d, v, from)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="%g %g %g %g" %s>`,
		own.X-first.X, own.Y-first.Y, size.X, size.Y, role)
	shapes, labels := Background(d, v)
	out.WriteString(paths(shapes))
	fmt.Fprintf(&out, `<g fill="%s" font-family="sans-serif" font-weight="bold" text-anchor="middle">`, hex(LabelInk))
	for _, l := range labels {
		fmt.Fprintf(&out, `<text x="%g" y="%.0f" font-size="%g">%s</text>`,
			l.Centre.X, l.Centre.Y+l.Size*CapHeight/2, l.Size, l.Text)
	}
	use := func(id string, s rules.Square) {
		if c := Corner(d, v, s); id != "" && from <= s.Board && s.Board < to {
			fmt.Fprintf(&out, `<use href="#%s" x="%g" y="%g"/>`, id, c.X, c.Y)
		}
	}
	out.WriteString(`</g><g class="marks">`)
	for _, s := range v.Marked {
		use(MarkID(d, s), s)
	}
	out.WriteString(`</g><g class="men">`)
	for s := range Squares(d) {
		use(SymbolID(d.Style, d.At(s)), s)
	}
	return out.String() + "</g>" + paths(Foreground(d, v)) + "</svg>"
}

func paths(shapes []Shape) string {
	var out strings.Builder
	short := func(n float64) float64 { return math.Round(n*10) / 10 }
	for _, shape := range shapes {
		out.WriteString(`<path d="`)
		for _, step := range shape.Path {
			out.WriteByte(byte(step.Op))
			if step.Op == Curve {
				fmt.Fprintf(&out, "%g %g ", short(step.Via.X), short(step.Via.Y))
			}
			if step.Op != Close {
				fmt.Fprintf(&out, "%g %g", short(step.To.X), short(step.To.Y))
			}
		}
		fmt.Fprintf(&out, `" fill="%s"`, hex(shape.Fill))
		if shape.Stroke.A != 0 {
			fmt.Fprintf(&out, ` stroke="%s" stroke-width="%g"`, hex(shape.Stroke), short(shape.Width))
		}
		out.WriteString("/>")
	}
	return out.String()
}

func hex(c color.RGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
