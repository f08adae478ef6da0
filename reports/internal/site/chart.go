package site

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesspost/tourney"
)

// The edges of the plot, within the viewBox of the template "chart".
const plotLeft, plotRight, plotTop, plotBottom = 38, 312, 8, 120

// mostDots is how many months can have a dot each before the dots hide the line.
const mostDots = 40

// chart draws a rating over time, in a band as wide as its deviation.
type chart struct {
	Line, Band  string // as SVG points
	Dots        []dot
	Levels      []level
	First, Last string
}

type dot struct {
	X, Y        float64
	Provisional bool
}

type level struct {
	Y      float64
	Rating int
}

// chartOf runs from the first rated month to the present. It returns nil if they are the same.
func chartOf(p tourney.RatedPlayer) *chart {
	first, points := p.History[0], slices.Clone(p.History)
	if p.Present.Month > points[len(points)-1].Month {
		points = append(points, p.Present)
	}
	if len(points) < 2 {
		return nil
	}
	low, high := first.Rating, first.Rating
	for _, r := range points {
		low, high = min(low, r.Rating-r.Deviation), max(high, r.Rating+r.Deviation)
	}
	tenths := func(f float64) float64 { return math.Round(f*10) / 10 }
	x := func(m tourney.Month) float64 {
		return tenths(plotLeft + (plotRight-plotLeft)*float64(m-first.Month)/float64(p.Present.Month-first.Month))
	}
	y := func(rating float64) float64 {
		return tenths(plotBottom - (plotBottom-plotTop)*(rating-low)/(high-low))
	}
	c := &chart{First: first.Month.Start().Format("Jan 2006"), Last: p.Present.Month.Start().Format("Jan 2006")}
	var line, above, below []string
	for i, r := range points {
		point := func(rating float64) string { return fmt.Sprint(x(r.Month), ",", y(rating)) }
		line = append(line, point(r.Rating))
		above, below = append(above, point(r.Rating+r.Deviation)), append(below, point(r.Rating-r.Deviation))
		if i < len(p.History) && len(p.History) <= mostDots {
			c.Dots = append(c.Dots, dot{x(r.Month), y(r.Rating), r.Provisional()})
		}
	}
	slices.Reverse(below)
	c.Line, c.Band = strings.Join(line, " "), strings.Join(append(above, below...), " ")
	step := 100 * math.Ceil((high-low)/500)
	for rating := step * math.Ceil(low/step); rating <= high; rating += step {
		c.Levels = append(c.Levels, level{y(rating), int(rating)})
	}
	return c
}
