package tourney

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/weblink"
	"chesspost/rules"
	"chesspost/tourney/internal/solving"
)

// Solving is one issue of the solving competition, as the editor or one solver sees it.
// Until it is Over, a solver's has no solution, no findings, no points of theirs and nobody else's sheet.
type Solving struct {
	ID       SolvingID `json:"id"`
	Name     string    `json:"name"`
	Notes    string    `json:"notes,omitempty"`
	Closes   time.Time `json:"closes"`
	Over     bool      `json:"over"`
	Problems []Posed   `json:"problems"`
	// Sheets are best first. A solver's view has theirs alone, even if it is empty.
	Sheets []Sheet `json:"sheets"`
}

// Points returns the most that a solver can score.
func (s Solving) Points() (points float64) {
	for _, p := range s.Problems {
		points += p.Points
	}
	return solving.Round(points)
}

// Posed is a problem as it is shown.
type Posed struct {
	Problem
	Number  int           `json:"number"`
	Diagram rules.Diagram `json:"diagram"`
	// Task explains the stipulation and the conditions, and says how much of the solution to send.
	Task []string `json:"task"`
}

// Sheet is one solver's answers to an issue, with a mark for each problem.
type Sheet struct {
	Player PlayerID `json:"player"`
	Name   string   `json:"name"`
	Points float64  `json:"points"`
	Marks  []Mark   `json:"marks"`
}

// Open reports whether any answer awaits the editor's mark.
func (s Sheet) Open() bool { return slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Open }) }

// Late reports whether it has late answers that have not been credited.
func (s Sheet) Late() bool {
	return slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Late != "" })
}

// Mark is what a solver sent for one problem, and what it has earned.
type Mark struct {
	Problem int `json:"problem"`
	// Answer is the one that counts, as it was typed, and Read says how the referee read it.
	Answer string `json:"answer,omitempty"`
	Read   string `json:"read"`
	// Earlier are those that it replaced.
	Earlier []string `json:"earlier,omitempty"`
	// Late is an answer that came after the close, at LateAt, and has not been credited.
	Late   string    `json:"late,omitempty"`
	LateAt time.Time `json:"late_at,omitzero"`
	Points float64   `json:"points"`
	// Open is set while Answer awaits the editor's mark.
	Open bool `json:"open,omitempty"`
}

// Rung is a solver's place on the ladder. Equal points share a place.
type Rung struct {
	Place  int      `json:"place"`
	Player PlayerID `json:"player"`
	Name   string   `json:"name"`
	Points float64  `json:"points"`
	// Issues counts those in which they took part.
	Issues int `json:"issues"`
}

// Solvings returns every issue as the editor sees it, the last to close first.
func (o *Office) Solvings(now time.Time) ([]Solving, error) {
	return query(o, now, func(t *officeTx) (all []Solving) {
		for _, is := range t.issues() {
			all = append(all, t.editorsView(is))
		}
		return all
	})
}

// Solving returns one issue as the editor sees it.
func (o *Office) Solving(now time.Time, id SolvingID) (Solving, error) {
	return query(o, now, func(t *officeTx) Solving { return t.editorsView(t.issue(id)) })
}

// OwnSolvings returns every issue as one member sees it, the last to close first.
func (o *Office) OwnSolvings(now time.Time, id PlayerID) ([]Solving, error) {
	return query(o, now, func(t *officeTx) (all []Solving) {
		for _, is := range t.issues() {
			all = append(all, t.solversView(is, t.member(id), t.over(is)))
		}
		return all
	})
}

// Ladder adds up the marks of all the issues that have closed, best first.
func (o *Office) Ladder(now time.Time) ([]Rung, error) { return query(o, now, (*officeTx).ladder) }

func (t *officeTx) ladder() (ladder []Rung) {
	scores := map[PlayerID][]float64{}
	for _, is := range t.issues() {
		for _, s := range t.sheets(is) {
			if t.over(is) && is.takesPart(s) {
				scores[s.Player] = append(scores[s.Player], solving.Total(is.marks(s)))
			}
		}
	}
	for _, r := range solving.Ladder(scores) {
		ladder = append(ladder, Rung{r.Place, r.Solver, t.player(r.Solver).Name, r.Points, r.Issues})
	}
	return ladder
}

// addSolving fills in a notice that sets problems, or gives their solutions.
func (t *officeTx) addSolving(out *Notice, n notice) {
	out.Solving = new(t.solversView(t.issueOf(t.circular(n.Circular)), t.player(n.Player), n.Topic == TopicMarks))
	if n.Topic == TopicMarks {
		if t.sentLadder == nil {
			t.sentLadder = t.ladder()
		}
		out.Ladder = t.sentLadder
	} else if t.options.WebURL != "" {
		out.Link = weblink.Problems(t.options.WebURL, string(out.Solving.ID))
	}
}

func (t *officeTx) editorsView(is issue) Solving {
	view := t.issueView(is, t.director(), "", true)
	for _, s := range t.sheets(is) {
		view.Sheets = append(view.Sheets, t.sheetView(is, s, t.director(), "", true))
	}
	slices.SortStableFunc(view.Sheets, func(a, b Sheet) int { return cmp.Compare(b.Points, a.Points) })
	return view
}

func (t *officeTx) solversView(is issue, p *Player, revealed bool) Solving {
	reader := t.readerFor(p)
	view := t.issueView(is, reader, p.Spelling(), revealed)
	view.Sheets = []Sheet{t.sheetView(is, t.sheet(is, p.ID), reader, p.Spelling(), revealed)}
	return view
}

func (t *officeTx) issueView(is issue, reader msg.Reader, spelling rules.Language, revealed bool) Solving {
	view := Solving{
		ID: SolvingID(is.Ref.ID), Name: reader.Text(is.title()), Notes: is.Notes, Closes: is.Closes, Over: t.over(is),
	}
	for i, p := range is.Problems {
		posed := Posed{Problem: p, Number: i + 1}
		if c := p.task().Composition; c != nil {
			posed.Diagram = c.Position().Diagram()
			for _, text := range c.TaskText() {
				posed.Task = append(posed.Task, reader.Text(msg.Message(text.Spelt(spelling))))
			}
			posed.Task = append(posed.Task, reader.Say("solving.what_to_send", "Key", c.KeyIsEnough()))
		} else {
			posed.Diagram, _ = rules.ParseDiagram(p.FEN) // it was checked when it was entered
			black := slices.Contains(strings.Fields(p.FEN)[1:], "b") && !strings.Contains(p.Stipulation, "#")
			posed.Task = []string{reader.Say("solving.editor_marks", "Black", black)}
		}
		if !revealed {
			posed.Solution, posed.Findings = "", nil
		} else if posed.Findings != nil {
			posed.Findings = new(posed.Findings.wordedFor(reader))
		}
		view.Problems = append(view.Problems, posed)
	}
	return view
}

func (t *officeTx) sheetView(is issue, s solverSheet, reader msg.Reader, letters rules.Language, revealed bool) Sheet {
	marks, view := is.marks(s), Sheet{Player: s.Player, Name: t.player(s.Player).Name}
	for i, m := range marks {
		mark := Mark{
			Problem: i + 1, Answer: m.Answer.Text, Read: reader.Text(spelt(is.asRead(i, m.Answer, letters), letters)),
			Late: m.Late.Text, LateAt: m.Late.Arrived,
		}
		for _, earlier := range m.Earlier {
			mark.Earlier = append(mark.Earlier, earlier.Text)
		}
		if revealed {
			mark.Points, mark.Open = m.Points, m.Open
		}
		view.Marks = append(view.Marks, mark)
	}
	if revealed {
		view.Points = solving.Total(marks)
	}
	return view
}

// wordedFor translates the two words that the solver prints among the moves.
func (f Findings) wordedFor(reader msg.Reader) Findings {
	words := strings.NewReplacer(
		" threatens ", " "+reader.Say("solving.threatens")+" ", " waits", " "+reader.Say("solving.waits"))
	f.Printed = slices.Clone(f.Printed)
	for i, line := range f.Printed {
		f.Printed[i] = words.Replace(line)
	}
	return f
}
