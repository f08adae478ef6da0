package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/solving"
)

func (solvingKind) closed(t *officeTx, c *circular) {
	is := t.issueOf(c)
	for _, s := range t.sheets(is) {
		if is.takesPart(s) {
			t.queue(is.marksFor(s))
		}
	}
	t.alert(nil, notice{Title: msg.New("solving.has_closed_title", "Title", is.Title), Text: t.summary(is)})
}

// summary tells the editor of an issue that has closed.
func (t *officeTx) summary(is issue) []msg.Message {
	solvers, open := 0, 0
	for _, s := range t.sheets(is) {
		if is.takesPart(s) {
			solvers++
		}
		open += len(slices.DeleteFunc(is.marks(s), func(m solving.Mark) bool { return !m.Open }))
	}
	text := says("solving.has_closed", "Title", is.Title, "Count", solvers)
	if open > 0 {
		text = append(text, msg.New("solving.open_answers", "Count", open),
			msg.New("solving.how_to_mark", "ID", is.Ref.ID))
	}
	var names []string
	for _, p := range t.unconfirmedResponses(is.circular) {
		if name := t.player(p.Player).Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names != nil {
		text = append(text, msg.New("solving.unconfirmed", "Names", names))
	}
	return text
}

func (is issue) awaitsEditor(s solverSheet) bool {
	return slices.ContainsFunc(is.marks(s), func(m solving.Mark) bool { return m.Open })
}

func (is issue) marksFor(s solverSheet) notice {
	return notice{Topic: TopicMarks}.concerning(is.circular).to(s.Player)
}

// sendMarks sends a solver the solutions and their marks, in place of any that have yet to go.
func (t *officeTx) sendMarks(is issue, s solverSheet) {
	n := is.marksFor(s)
	t.unqueueIf(func(old notice) bool {
		return old.Topic == n.Topic && old.Circular == n.Circular && old.Player == n.Player && old.Printed.IsZero()
	})
	t.queue(n)
}

// MarkAnswers is the editor's word on one solver's answers. Once the issue has closed and none of those awaits
// a mark, the solver is sent their marks again.
type MarkAnswers struct {
	Solving SolvingID
	Player  PlayerID
	// CreditLate lets their late answers count, as the referee marks them.
	CreditLate bool
	// Points are by the problem's number. They take the place of the referee's, and settle any late answer.
	Points map[int]float64
}

func (r MarkAnswers) apply(t *officeTx) error {
	is, p := t.issue(r.Solving), t.member(t.player(r.Player).ID)
	sheet, changed := t.sheet(is, p.ID), false
	for number := range r.Points {
		if number < 1 || number > len(is.Problems) {
			return refused("solving.no_such_problem", "Title", is.Title, "Count", len(is.Problems))
		}
	}
	for i, problem := range is.Problems {
		entry := sheet.Entries[i+1]
		switch points, given := r.Points[i+1]; {
		case given && !(points >= 0 && points <= problem.Points):
			return refused("solving.bad_points", "Number", i+1, "Most", problem.Points)
		case given:
			entry.Rule(solving.Round(points), is.Closes)
		case !r.CreditLate || !entry.Credit(is.Closes):
			continue
		}
		sheet.Entries[i+1], changed = entry, true
		mark := entry.Mark(problem.Points, is.Closes)
		t.say("solving.marked", "Player", p.Name, "Number", i+1, "Points", mark.Points, "Most", problem.Points,
			"Open", mark.Open)
	}
	if !changed {
		return refused("solving.nothing_to_mark", "Player", p.Name, "Late", r.CreditLate)
	}
	t.saveSheet(is, sheet)
	if is.Closed && !is.awaitsEditor(sheet) {
		t.sendMarks(is, sheet)
	}
	return nil
}
