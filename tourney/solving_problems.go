package tourney

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/solving"
)

// The limits on one issue.
const (
	mostProblems  = 30
	mostPoints    = 1000
	longestAnswer = 2000
	// longestSolution is in lines, as a cooked helpmate may have thousands.
	longestSolution = 24
)

// SetProblems opens an issue of the solving competition, and sends its problems to the members.
// Call [SetProblems.Test] first.
type SetProblems struct {
	ID          SolvingID
	Name, Notes string
	Closes      time.Time
	Problems    []Problem
	// Amend changes an issue that is still open. Its members are sent the problems again if the task or the close
	// has changed, and the answers so far are marked afresh.
	Amend bool
}

func problemField(index int, key string) string { return fmt.Sprintf("problems[%d].%s", index, key) }

// Test checks the request, and solves each problem that the referee knows, for at most some time each.
// A fault is a [*FieldError]. A problem that has no solution is no fault here: the office refuses it.
func (r *SetProblems) Test(ctx context.Context, each time.Duration) error {
	if err := r.check(); err != nil {
		return err
	}
	for i := range r.Problems {
		p := &r.Problems[i]
		composition, err := p.compose()
		p.Findings = nil
		if err != nil || p.ByEditor {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, each)
		found, err := composition.Solve(limited, rules.Problem{All: true})
		cancel()
		if cmp.Or(ctx.Err(), err) != nil {
			return cmp.Or(ctx.Err(), faultf(problemField(i, "fen"), "%v", err))
		}
		p.Stipulation, p.Findings = composition.Stipulation(), &Findings{
			Keys: found.Keys, Count: found.Count, Shortest: found.Shortest, Complete: found.Complete,
			Printed: found.Printed[:min(len(found.Printed), longestSolution)], More: found.Unlisted || !found.Complete,
		}
		if len(found.Printed) > longestSolution {
			p.Findings.Printed = append(p.Findings.Printed, "…")
		}
	}
	return nil
}

func (r SetProblems) check() error {
	err := cmp.Or(checkID("id", string(r.ID)), checkName("name", r.title()), checkText("notes", r.Notes, longestText))
	switch {
	case err != nil:
		return err
	case r.Closes.IsZero():
		return faultf("closes", "give the last day for answers, such as 2027-03-31")
	case len(r.Problems) == 0 || len(r.Problems) > mostProblems:
		return faultf("problems", "give from 1 to %d problems, each with its fen, stipulation and points", mostProblems)
	}
	for i, p := range r.Problems {
		if err := p.check(i); err != nil {
			return err
		}
	}
	return nil
}

func checkText(field, text string, longest int) error {
	if length := utf8.RuneCountInString(text); length > longest {
		return faultf(field, "it has %d characters, and the limit is %d", length, longest)
	}
	return nil
}

func (p Problem) check(index int) error {
	field := func(key string) string { return problemField(index, key) }
	switch err := cmp.Or(
		checkText(field("fen"), p.FEN, longestName), checkText(field("stipulation"), p.Stipulation, longestName),
		checkText(field("conditions"), strings.Join(p.Conditions, ", "), longestName),
		checkText(field("author"), p.Author, longestName), checkText(field("solution"), p.Solution, longestChat),
	); {
	case err != nil:
		return err
	case p.FEN == "":
		return faultf(field("fen"), "give the position")
	case p.Stipulation == "":
		return faultf(field("stipulation"), "give the task, such as '#2', h#3 or Win; in a file, '#2' needs its quotes")
	case !(p.Points > 0 && p.Points <= mostPoints):
		return faultf(field("points"), "give the points for a solution, above 0 and up to %d", mostPoints)
	}
	_, err := p.compose()
	if p.ByEditor || errors.Is(err, rules.ErrUnknownTask) {
		_, err = rules.ParseDiagram(p.FEN)
	}
	if err != nil {
		return faultf(field("fen"), "%v", err)
	}
	return nil
}

func (r SetProblems) title() string {
	return cmp.Or(english.OneLine(r.Name), problemsName(r.ID).String())
}

func (r SetProblems) apply(t *officeTx) error {
	if err := r.check(); err != nil {
		return err
	}
	var unsound refusal
	for i, p := range r.Problems {
		if f := p.Findings; f != nil && f.Complete && f.Count == 0 {
			unsound = append(unsound, msg.New("solving.no_solution", "Number", i+1, "Task", p.Stipulation))
		}
		t.reportTest(i+1, p)
	}
	if unsound != nil {
		return append(unsound, msg.New("solving.how_unsound"))
	}
	set := problemSet{strings.TrimSpace(r.Notes), r.Problems}
	if r.Amend {
		return t.amendIssue(t.issue(r.ID), r, set)
	}
	problemTable.Put(t.tx, r.ID.ref().key(), set)
	return t.openCircular(&circular{Ref: r.ID.ref(), Title: r.title(), Closes: r.Closes}, notice{})
}

// reportTest tells the editor how a problem fared.
func (t *officeTx) reportTest(number int, p Problem) {
	task, f := p.task(), p.Findings
	if task.Composition == nil {
		if _, err := p.compose(); p.ByEditor || err == nil {
			t.say("solving.by_editor", "Number", number, "Task", p.Stipulation)
		} else {
			t.warn("solving.unknown_task", "Number", number, "Why", err.Error())
		}
		if p.Solution == "" {
			t.warn("solving.lacks_solution", "Number", number)
		}
		return
	}
	warnings := len(t.warnings)
	if !f.Complete {
		t.warn("solving.untested", "Number", number, "Task", p.Stipulation, "Found", f.Count > 0)
	}
	if f.Shortest > 0 && f.Shortest < task.Composition.Moves() {
		t.warn("solving.shorter", "Number", number, "Task", p.Stipulation, "Count", f.Shortest)
	}
	if f.Count > 1 && len(f.Keys) == 1 {
		t.warn("solving.duals", "Number", number, "Task", p.Stipulation, "Count", f.Count, "More", f.More)
	} else if f.Count > 1 {
		keys := make([]string, len(f.Keys))
		for i, key := range f.Keys {
			keys[i] = cmp.Or(task.Judge(key, "").Moves, key)
		}
		t.warn("solving.cooked", "Number", number, "Task", p.Stipulation, "Count", f.Count, "More", f.More,
			"Keys", keys)
	}
	if own := task.Judge(p.Solution, "").Verdict; own == solving.Wrong || own == solving.Illegal {
		t.warn("solving.own_solution_fails", "Number", number)
	}
	if len(t.warnings) == warnings && len(f.Printed) > 0 {
		t.say("solving.sound", "Number", number, "Task", p.Stipulation, "Solution", f.Printed[0])
	}
}

func (t *officeTx) amendIssue(is issue, r SetProblems, set problemSet) error {
	switch {
	case t.over(is):
		return refused("solving.closed", "Title", is.Title)
	case !r.Closes.After(t.now):
		return refused("circular.closes_past", "Closes", r.Closes)
	case len(set.Problems) < len(is.Problems):
		return refused("solving.fewer_problems", "Count", len(is.Problems))
	}
	var changed []string
	for i, p := range set.Problems {
		if i >= len(is.Problems) || !p.sameTask(is.Problems[i]) {
			changed = append(changed, fmt.Sprint(i+1))
		}
	}
	moved := !r.Closes.Equal(is.Closes)
	is.Title, is.Closes, is.problemSet = r.title(), r.Closes.UTC(), set
	t.saveCircular(is.circular)
	problemTable.Put(t.tx, is.Ref.key(), set)
	tasks := is.tasks()
	for _, s := range t.sheets(is) {
		for number, entry := range s.Entries {
			for i, answer := range entry.Answers {
				entry.Answers[i].Reading = tasks[number-1].Judge(answer.Text, t.player(s.Player).Language)
			}
			if slices.Contains(changed, fmt.Sprint(number)) {
				entry.Ruled = nil
			}
			s.Entries[number] = entry
		}
		t.saveSheet(is, s)
	}
	t.say("solving.amended", "Title", is.Title)
	if changed != nil || moved {
		t.unqueueIf(func(n notice) bool { return n.asks(is.circular) })
		news := notice{Text: says("solving.corrected", "Problems", changed, "Count", len(changed), "Moved", moved)}
		t.circulate(is.circular, news, t.audience(is.circular))
	}
	return nil
}

// CloseSolving closes an issue before its time.
type CloseSolving struct{ ID SolvingID }

func (r CloseSolving) apply(t *officeTx) error {
	is := t.issue(r.ID)
	if is.Closed {
		return refused("solving.closed", "Title", is.Title)
	}
	if !is.late(t.now) {
		is.Closes = t.now
	}
	t.closeCircular(is.circular)
	t.changes = append(t.changes, t.summary(is)...)
	return nil
}
