package solving

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Answer is one answer to one problem, as the referee found it when it came.
type Answer struct {
	Text    string    `json:"text"`
	Arrived time.Time `json:"arrived"`
	Reading
}

// Entry is all that one solver has sent for one problem, and what the editor has made of it.
type Entry struct {
	// Answers are in the order of their arrival.
	Answers []Answer `json:"answers,omitempty"`
	// Credited is when the last late answer arrived that the editor lets count.
	Credited time.Time `json:"credited,omitzero"`
	// Ruled are the editor's points, which stand until another answer counts.
	Ruled *float64 `json:"ruled,omitempty"`
}

// mostKept bounds the answers of an entry on each side of the close.
const mostKept = 10

// split returns the answers that count, of which the last stands, and those that came too late.
func (e Entry) split(closes time.Time) (timely, late []Answer) {
	at := slices.IndexFunc(e.Answers, func(a Answer) bool {
		return a.Arrived.After(closes) && a.Arrived.After(e.Credited)
	})
	if at < 0 {
		at = len(e.Answers)
	}
	return e.Answers[:at:at], e.Answers[at:]
}

// Add takes an answer. Mail can be read in another order than it arrived in.
func (e *Entry) Add(a Answer, closes time.Time) {
	before := e.Mark(0, closes).Answer
	e.Answers = append(slices.Clone(e.Answers), a)
	slices.SortStableFunc(e.Answers, func(a, b Answer) int { return a.Arrived.Compare(b.Arrived) })
	timely, late := e.split(closes)
	e.Answers = append(timely[max(len(timely)-mostKept, 0):], late[max(len(late)-mostKept, 0):]...)
	if e.Mark(0, closes).Answer.Text != before.Text {
		e.Ruled = nil
	}
}

// Credit lets the late answers count, and reports whether there were any.
func (e *Entry) Credit(closes time.Time) bool {
	_, late := e.split(closes)
	if len(late) > 0 {
		e.Credited, e.Ruled = late[len(late)-1].Arrived, nil
	}
	return len(late) > 0
}

// Rule gives the editor's points, which settles any late answer too.
func (e *Entry) Rule(points float64, closes time.Time) {
	e.Credit(closes)
	e.Ruled = &points
}

// Mark is how an entry stands.
type Mark struct {
	// Answer is the one that counts, and Late the last that does not. Either may be zero.
	Answer, Late Answer
	// Earlier are those that Answer replaced.
	Earlier []Answer
	Points  float64
	// Open is set if only the editor can say what Answer is worth, and has not.
	Open bool
}

// Mark works out what an entry earns of a problem's points.
func (e Entry) Mark(points float64, closes time.Time) (m Mark) {
	timely, late := e.split(closes)
	if len(late) > 0 {
		m.Late = late[len(late)-1]
	}
	if last := len(timely) - 1; last >= 0 {
		m.Answer, m.Earlier = timely[last], timely[:last]
	}
	switch verdict := m.Answer.Verdict; {
	case e.Ruled != nil:
		m.Points = min(*e.Ruled, points)
	case verdict == Right:
		m.Points = points
	case verdict == Illegal: // it may be a slip of the pen, or never have been meant for this problem
		m.Open = slices.ContainsFunc(m.Earlier, func(a Answer) bool { return a.Verdict == Right || a.Verdict == Open })
	default:
		m.Open = verdict == Open
	}
	return m
}

// Round keeps a sum of points to hundredths, so that equal sums are equal.
func Round(points float64) float64 { return math.Round(points*100) / 100 }

// Total adds up some marks.
func Total(marks []Mark) (points float64) {
	for _, m := range marks {
		points += m.Points
	}
	return Round(points)
}

// Rung is a solver's place on the ladder.
type Rung[ID cmp.Ordered] struct {
	Solver        ID
	Points        float64
	Place, Issues int
}

// Ladder adds up each solver's scores, best first. Equal sums share a place.
func Ladder[ID cmp.Ordered](scores map[ID][]float64) []Rung[ID] {
	var ladder []Rung[ID]
	for solver, own := range scores {
		rung := Rung[ID]{Solver: solver, Issues: len(own)}
		for _, points := range own {
			rung.Points = Round(rung.Points + points)
		}
		ladder = append(ladder, rung)
	}
	slices.SortFunc(ladder, func(a, b Rung[ID]) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Solver, b.Solver))
	})
	for i := range ladder {
		ladder[i].Place = i + 1
		if i > 0 && ladder[i].Points == ladder[i-1].Points {
			ladder[i].Place = ladder[i-1].Place
		}
	}
	return ladder
}
