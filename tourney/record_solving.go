package tourney

import (
	"slices"

	"chesspost/rules"
	"chesspost/tourney/internal/solving"
	"chesspost/tourney/internal/store"
)

// SolvingID names one issue of the solving competition: some problems, and a day on which they close.
type SolvingID string

func (id SolvingID) ref() circularRef { return circularRef{TopicSolving, circularID(id)} }

// Problem is a problem as the editor enters it.
type Problem struct {
	FEN         string   `json:"fen"`
	Stipulation string   `json:"stipulation"`
	Conditions  []string `json:"conditions,omitempty"`
	Points      float64  `json:"points"`
	// Author is shown above the diagram, and Solution, in the editor's own words, after the close.
	Author   string `json:"author,omitempty"`
	Solution string `json:"solution,omitempty"`
	// ByEditor leaves every answer to the editor, even if the referee knows the task.
	ByEditor bool `json:"by_editor,omitempty"`
	// Findings come from [SetProblems.Test]. They are nil for a problem that the editor judges.
	Findings *Findings `json:"findings,omitempty"`
}

// Findings are what the solver found of a problem, as in [rules.Solution].
type Findings struct {
	Keys     []string `json:"keys,omitempty"`
	Count    int      `json:"count"`
	Shortest int      `json:"shortest,omitempty"`
	Complete bool     `json:"complete"`
	Printed  []string `json:"printed,omitempty"`
	// More is set if there may be more solutions than Count.
	More bool `json:"more,omitempty"`
}

func (p Problem) compose() (*rules.Composition, error) {
	return rules.Compose(p.FEN, p.Stipulation, p.Conditions)
}

func (p Problem) task() solving.Task {
	composition, err := p.compose()
	if err != nil || p.Findings == nil {
		return solving.Task{}
	}
	return solving.Task{Composition: composition, Keys: p.Findings.Keys, Complete: p.Findings.Complete}
}

// sameTask reports whether an answer to one problem is an answer to the other.
func (p Problem) sameTask(other Problem) bool {
	return p.FEN == other.FEN && p.Stipulation == other.Stipulation && slices.Equal(p.Conditions, other.Conditions)
}

// problemSet is what an issue asks. Its name and its close are in its circular.
type problemSet struct {
	Notes    string    `json:"notes,omitempty"`
	Problems []Problem `json:"problems"`
}

// solverSheet is all that one member has sent for one issue.
type solverSheet struct {
	Player PlayerID `json:"player"`
	// Entries are by the problem's number.
	Entries map[int]solving.Entry `json:"entries"`
}

// issue is a circular with its problems.
type issue struct {
	*circular
	problemSet
}

func (t *recordTx) issueOf(c *circular) issue { return issue{c, *problemTable.Get(t.tx, c.Ref.key())} }
func (t *recordTx) issue(id SolvingID) issue  { return t.issueOf(t.circular(id.ref())) }

// issues returns them all, the last to close first.
func (t *recordTx) issues() (all []issue) {
	for _, c := range t.circulars(TopicSolving) {
		all = append(all, t.issueOf(&c))
	}
	slices.SortStableFunc(all, func(a, b issue) int { return b.Closes.Compare(a.Closes) })
	return all
}

// over reports whether the solutions and the marks may be known.
func (t *recordTx) over(is issue) bool { return is.Closed || is.late(t.now) }

func (is issue) tasks() (tasks []solving.Task) {
	for _, p := range is.Problems {
		tasks = append(tasks, p.task())
	}
	return tasks
}

// marks returns a sheet's mark for each problem.
func (is issue) marks(s solverSheet) (marks []solving.Mark) {
	for i, p := range is.Problems {
		marks = append(marks, s.Entries[i+1].Mark(p.Points, is.Closes))
	}
	return marks
}

// takesPart reports whether anything on a sheet counts.
func (is issue) takesPart(s solverSheet) bool {
	for _, entry := range s.Entries {
		if entry.Ruled != nil || entry.Mark(0, is.Closes).Answer.Text != "" {
			return true
		}
	}
	return false
}

// sheet is empty for a member who has sent nothing.
func (t *recordTx) sheet(is issue, p PlayerID) solverSheet {
	if s := sheetTable.Get(t.tx, is.Ref.key()+store.Text(p)); s != nil {
		return *s
	}
	return solverSheet{p, map[int]solving.Entry{}}
}

func (t *recordTx) sheets(is issue) []solverSheet { return sheetTable.List(t.tx, is.Ref.key()) }

func (t *recordTx) saveSheet(is issue, s solverSheet) {
	sheetTable.Put(t.tx, is.Ref.key()+store.Text(s.Player), s)
}
