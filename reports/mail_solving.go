package reports

import (
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

func isOfOneSolver(s *tourney.Solving) bool {
	return s != nil && len(s.Sheets) == 1 && len(s.Sheets[0].Marks) == len(s.Problems)
}

// problems sets an issue's problems.
func (d *draft) problems() {
	s := d.n.Solving
	d.setTitle("web.fact", "Fact", s.Name)
	d.noticeText()
	d.tell(body.Paragraph, "problems.intro", "Count", len(s.Problems), "Closes", s.Closes)
	d.AddWords(s.Notes)
	for _, p := range s.Problems {
		d.problem(p, func() { d.Add(body.Paragraph, p.Task...) })
	}
	d.tell(body.Heading, "problems.how_heading")
	if d.paper {
		d.Add(body.Paragraph, d.say("problems.how_on_paper", "ID", s.ID), d.postTo())
		return
	}
	d.Add(body.Paragraph, d.lines("problems.how_by_mail")...)
	if d.n.Link != "" {
		d.tell(body.Paragraph, "problems.how_on_web")
		d.Add(body.Link, d.n.Link)
	}
}

// problem sets one with its diagram. On paper that comes before the text, which is set beside it.
func (d *draft) problem(p tourney.Posed, more func()) {
	diagram := func() {
		if caption := d.say("problems.caption", "Number", p.Number); d.n.To.BoardInWords {
			d.men(p.Diagram, caption)
		} else {
			d.AddDiagram(p.Diagram, d.view(board.View{}), caption)
		}
	}
	d.tell(body.Heading, "problems.heading", "Number", p.Number)
	if d.paper {
		diagram()
	}
	if p.Author != "" {
		d.tell(body.Paragraph, "problems.author", "Author", p.Author)
	}
	d.tell(body.Urgent, "problems.terms", "Task", p.Stipulation, "Conditions", p.Conditions, "Points", p.Points)
	if !d.paper {
		diagram()
	}
	more()
}

// marks gives a solver the solutions, their marks and the ladder.
func (d *draft) marks() {
	s, own := d.n.Solving, d.n.Solving.Sheets[0]
	d.setTitle("problems.marks_title", "Title", s.Name)
	d.tell(body.Paragraph, "problems.total", "Points", own.Points, "Most", s.Points(),
		"Open", own.Open())
	for i, p := range s.Problems {
		d.problem(p, func() {
			d.solution(p)
			d.mark(own.Marks[i], p.Points)
		})
	}
	d.ladder()
	d.tell(body.Paragraph, "problems.marks_reply")
}

func (d *draft) solution(p tourney.Posed) {
	if f := p.Findings; f != nil && f.Count > 0 {
		d.tell(body.Paragraph, "problems.solution")
		d.Add(body.Moves, strings.Split(d.spell(strings.Join(f.Printed, "\n")), "\n")...)
		if f.Count > 1 {
			d.tell(body.Paragraph, "problems.several", "Count", f.Count, "More", f.More)
		}
	} else if p.Solution != "" {
		d.tell(body.Paragraph, "problems.solution")
	}
	d.AddWords(p.Solution)
}

func (d *draft) mark(m tourney.Mark, most float64) {
	d.tell(body.Paragraph, "problems.your_answer", "Answer", m.Read)
	if m.Late != "" {
		d.tell(body.Paragraph, "problems.late_answer", "Answer", m.Late)
	}
	d.tell(body.Urgent, "problems.mark", "Open", m.Open, "Points", m.Points, "Most", most)
}

// ladder shows the leaders and the recipient.
func (d *draft) ladder() {
	const leaders = 20
	var rungs []string
	for i, r := range d.n.Ladder {
		if i < leaders || r.Player == d.n.To.Person {
			name := describe.Shorten(r.Name, longestPlayerName)
			rungs = append(rungs, d.say("problems.rung", "Place", r.Place, "Name", name, "Points", r.Points))
		}
	}
	d.tell(body.Heading, "problems.ladder")
	d.Add(body.Moves, rungs...)
}
