package board

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// Point is a place in a drawing, in which y grows downwards and a square is [Unit] wide.
type Point struct{ X, Y float64 }

// Op is a step of a path, named by its letter in SVG.
type Op byte

// The steps of a path.
const (
	Move  Op = 'M'
	Line  Op = 'L'
	Curve Op = 'Q' // quadratic, bent towards Via
	Close Op = 'Z'
)

// Step is one piece of a path.
type Step struct {
	Op      Op
	Via, To Point
}

// Path is an outline.
type Path []Step

// Shape is a path that is filled and then stroked with round ends. The zero colour paints nothing.
type Shape struct {
	Path         Path
	Fill, Stroke color.RGBA
	Width        float64
}

// path reads the absolute SVG commands M, L, H, V, Q and Z, written with a space before each.
func path(text string) Path {
	var p Path
	var at Point
	fields := strings.Fields(text)
	number := func() float64 {
		n, err := strconv.ParseFloat(strings.TrimLeft(fields[0], "MLHVQ"), 64)
		if err != nil {
			panic("board: bad path: " + text)
		}
		fields = fields[1:]
		return n
	}
	for len(fields) > 0 {
		step := Step{Op: Op(fields[0][0])}
		switch step.Op {
		case Close:
			fields = fields[1:]
		case 'H':
			step.Op, at.X = Line, number()
		case 'V':
			step.Op, at.Y = Line, number()
		case Curve:
			step.Via, at = Point{number(), number()}, Point{number(), number()}
		default:
			at = Point{number(), number()}
		}
		step.To = at
		p = append(p, step)
	}
	return p
}

func line(x1, y1, x2, y2 float64) Path {
	return Path{{Op: Move, To: Point{x1, y1}}, {Op: Line, To: Point{x2, y2}}}
}

func rectangle(x, y, width, height float64) Path {
	return append(line(x, y, x+width, y),
		Step{Op: Line, To: Point{x + width, y + height}}, Step{Op: Line, To: Point{x, y + height}}, Step{Op: Close})
}

func circle(x, y, radius float64) Path {
	const arcs = 8
	at := func(arc, r float64) Point {
		sin, cos := math.Sincos(arc * 2 * math.Pi / arcs)
		return Point{x + r*cos, y + r*sin}
	}
	p := Path{{Op: Move, To: at(0, radius)}}
	for arc := range arcs {
		p = append(p, Step{Curve, at(float64(arc)+0.5, radius/math.Cos(math.Pi/arcs)), at(float64(arc+1), radius)})
	}
	return append(p, Step{Op: Close})
}

// placed returns the path scaled and then moved.
func (p Path) placed(scale, x, y float64) Path {
	out := make(Path, len(p))
	for i, s := range p {
		out[i] = Step{s.Op, Point{s.Via.X*scale + x, s.Via.Y*scale + y}, Point{s.To.X*scale + x, s.To.Y*scale + y}}
	}
	return out
}

// inverted returns the path turned upside down within its square.
func (p Path) inverted() Path { return p.placed(-1, Unit, Unit) }

// Placed returns the shape scaled and then moved.
func (s Shape) Placed(scale, x, y float64) Shape {
	s.Path, s.Width = s.Path.placed(scale, x, y), s.Width*scale
	return s
}
