package board

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/vector"
)

// palette holds every ink, and the blends of those that meet at an edge.
var palette = sync.OnceValue(func() color.Palette {
	p := color.Palette{frame, white, black, red, slate, brown, lightSquare, darkSquare, lightMarked, darkMarked, river}
	const steps = 4
	for _, pair := range [][2]color.RGBA{
		{black, white}, {black, lightSquare}, {black, darkSquare}, {black, lightMarked}, {black, darkMarked},
		{red, white}, {brown, frame}, {brown, lightSquare}, {slate, white},
	} {
		for step := 1; step < steps; step++ {
			mix := func(x, y uint8) uint8 { return uint8((int(x)*step + int(y)*(steps-step)) / steps) }
			a, b := pair[0], pair[1]
			p = append(p, color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff})
		}
	}
	return p
})

// paint draws shapes, given in the units of a drawing, on a canvas.
func paint(canvas *image.RGBA, shapes []Shape) {
	var r vector.Rasterizer
	for _, shape := range shapes {
		shape = shape.Placed(float64(squarePixels)/Unit, 0, 0)
		outlines := flatten(shape.Path)
		if shape.Fill.A != 0 {
			fill(&r, canvas, outlines, shape.Fill)
		}
		if shape.Stroke.A != 0 {
			fill(&r, canvas, widen(outlines, shape.Width/2), shape.Stroke)
		}
	}
}

// flatten turns a path into runs of straight lines.
func flatten(p Path) [][]Point {
	var runs [][]Point
	for _, step := range p {
		if step.Op == Move {
			runs = append(runs, []Point{step.To})
			continue
		}
		run := runs[len(runs)-1]
		switch from := run[len(run)-1]; step.Op {
		case Close:
			run = append(run, run[0])
		case Curve:
			for t := 0.125; t <= 1; t += 0.125 {
				a, b, c := (1-t)*(1-t), 2*t*(1-t), t*t
				run = append(run, Point{a*from.X + b*step.Via.X + c*step.To.X, a*from.Y + b*step.Via.Y + c*step.To.Y})
			}
		default:
			run = append(run, step.To)
		}
		runs[len(runs)-1] = run
	}
	return runs
}

// widen returns the outlines of a round pen's trace along each straight line. All turn the same way, so they add up.
func widen(runs [][]Point, radius float64) [][]Point {
	var traces [][]Point
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			angle := math.Atan2(run[i].Y-run[i-1].Y, run[i].X-run[i-1].X) - math.Pi/2
			var trace []Point
			for end, centre := range []Point{run[i], run[i-1]} {
				for step := range 5 {
					sin, cos := math.Sincos(angle + math.Pi*(float64(end)+float64(step)/4))
					trace = append(trace, Point{centre.X + radius*cos, centre.Y + radius*sin})
				}
			}
			traces = append(traces, trace)
		}
	}
	return traces
}

func fill(r *vector.Rasterizer, canvas *image.RGBA, outlines [][]Point, ink color.RGBA) {
	var box image.Rectangle
	for _, outline := range outlines {
		for _, p := range outline {
			box = box.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
		}
	}
	if box = box.Intersect(canvas.Rect); box.Empty() {
		return
	}
	r.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		to := r.MoveTo
		for _, p := range outline {
			to(float32(p.X)-float32(box.Min.X), float32(p.Y)-float32(box.Min.Y))
			to = r.LineTo
		}
		r.ClosePath()
	}
	r.Draw(canvas, box, image.NewUniform(ink), image.Point{})
}

// seeThrough stands for a pixel on which nothing was painted.
const seeThrough = 0xff

// indexed gives each pixel its place in the palette. One that is partly painted is blended with under.
func indexed(canvas *image.RGBA, under color.RGBA) []byte {
	nearest := map[color.RGBA]byte{{}: seeThrough}
	pixels := make([]byte, len(canvas.Pix)/4)
	for i := range pixels {
		c := color.RGBA{canvas.Pix[4*i], canvas.Pix[4*i+1], canvas.Pix[4*i+2], canvas.Pix[4*i+3]}
		index, known := nearest[c]
		if !known {
			over := func(top, bottom uint8) uint8 { return uint8(min(0xff, int(top)+int(bottom)*int(0xff-c.A)/0xff)) }
			index = byte(palette().Index(color.RGBA{over(c.R, under.R), over(c.G, under.G), over(c.B, under.B), 0xff}))
			nearest[c] = index
		}
		pixels[i] = index
	}
	return pixels
}
