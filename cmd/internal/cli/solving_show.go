package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/tourney"
)

type issueJSON struct {
	ID       tourney.SolvingID `json:"id"`
	Name     string            `json:"name"`
	Closes   *time.Time        `json:"closes"`
	Closed   bool              `json:"closed"`
	Problems []problemJSON     `json:"problems"`
	Solvers  []solverJSON      `json:"solvers"`
}

type problemJSON struct {
	Number      int      `json:"number"`
	FEN         string   `json:"fen"`
	Stipulation string   `json:"stipulation"`
	Conditions  []string `json:"conditions"`
	Points      float64  `json:"points"`
	Solution    []string `json:"solution"`
}

type solverJSON struct {
	Player tourney.PlayerID `json:"player"`
	Name   string           `json:"name"`
	Points float64          `json:"points"`
	Marks  []markJSON       `json:"marks"`
}

type markJSON struct {
	Issue   tourney.SolvingID `json:"issue"`
	Player  tourney.PlayerID  `json:"player"`
	Problem int               `json:"problem"`
	Answer  string            `json:"answer"`
	Earlier []string          `json:"earlier"`
	Late    string            `json:"late"`
	LateAt  *time.Time        `json:"late_at"`
	Points  float64           `json:"points"`
	Open    bool              `json:"open"`
}

func describeIssue(s tourney.Solving) issueJSON {
	problems := each(s.Problems, func(p tourney.Posed) problemJSON {
		var solution []string
		if p.Findings != nil {
			solution = p.Findings.Printed
		}
		solution = append(solution, strings.FieldsFunc(p.Solution, func(r rune) bool { return r == '\n' })...)
		return problemJSON{p.Number, p.FEN, p.Stipulation, list(p.Conditions), p.Points, list(solution)}
	})
	solvers := each(s.Sheets, func(sheet tourney.Sheet) solverJSON {
		return solverJSON{sheet.Player, sheet.Name, sheet.Points, each(sheet.Marks, func(m tourney.Mark) markJSON {
			return markJSON{
				s.ID, sheet.Player, m.Problem, m.Answer, list(m.Earlier), m.Late, stamp(m.LateAt), m.Points, m.Open,
			}
		})}
	})
	return issueJSON{s.ID, s.Name, stamp(s.Closes), s.Over, problems, solvers}
}

// issues returns the one that is named, or else all.
func (o *office) issues(id string) ([]issueJSON, error) {
	if id != "" {
		issue, err := control.Solving(o.Client, time.Now(), tourney.SolvingID(id))
		return []issueJSON{describeIssue(issue)}, err
	}
	all, err := control.Solvings(o.Client, time.Now())
	return each(all, describeIssue), err
}

func (a *app) solvingListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the issues", Example: `  chesspost solving list`}
	fetch := func(o *office, _ []string) ([]issueJSON, error) { return o.issues("") }
	return view(a, c, fetch, func(o *office, p *page, issues []issueJSON) {
		if len(issues) == 0 {
			p.line(`No problems have been set. Begin with "chesspost solving create FILE".`)
			return
		}
		tabulate(p, []string{"ISSUE", "NAME", "CLOSES", "PROBLEMS", "SOLVERS"}, issues, func(s issueJSON) []string {
			closes := o.when(s.Closes) + onlyIf(s.Closed, " (closed)")
			return []string{string(s.ID), s.Name, closes, fmt.Sprint(len(s.Problems)), fmt.Sprint(len(s.Solvers))}
		})
	})
}

func (a *app) solvingShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "show ISSUE",
		Short:   "Show an issue's problems, solutions and marks",
		Long:    `Show the editor an issue, with its solutions and everyone's marks, even before the close.`,
		Example: `  chesspost solving show spring`,
	}
	return view(a, c, func(o *office, args []string) (issueJSON, error) {
		issue, err := control.Solving(o.Client, time.Now(), tourney.SolvingID(args[0]))
		return describeIssue(issue), err
	}, writeIssue)
}

func writeIssue(o *office, p *page, s issueJSON) {
	p.facts("Name", s.Name, "Closes", o.when(s.Closes)+onlyIf(s.Closed, " (closed)"))
	headings := []string{"PLAYER", "NAME"}
	for _, problem := range s.Problems {
		headings = append(headings, fmt.Sprint(problem.Number))
		task := joined(append([]string{problem.Stipulation}, problem.Conditions...))
		p.heading("Problem %d: %s, worth %v: %s", problem.Number, task, problem.Points, problem.FEN)
		for _, line := range problem.Solution {
			p.wrap("  ", line)
		}
	}
	p.heading("%s.", english.Count(len(s.Solvers), "solver"))
	if len(s.Solvers) == 0 {
		return
	}
	tabulate(p, append(headings, "TOTAL"), s.Solvers, func(solver solverJSON) []string {
		marks := each(solver.Marks, func(m markJSON) string {
			mark := fmt.Sprint(m.Points)
			if m.Open {
				mark = "?"
			} else if m.Answer == "" && m.Points == 0 {
				mark = "-"
			}
			return mark + onlyIf(m.Late != "", " (late)")
		})
		return slices.Concat([]string{string(solver.Player), solver.Name}, marks, []string{fmt.Sprint(solver.Points)})
	})
}

// listUnmarked shows the answers that await the editor.
func (o *office) listUnmarked(format *choice, id string) error {
	issues, err := o.issues(id)
	if err != nil {
		return err
	}
	marks := []markJSON{}
	for _, issue := range issues {
		for _, solver := range issue.Solvers {
			marks = append(marks, solver.Marks...)
		}
	}
	marks = slices.DeleteFunc(marks, func(m markJSON) bool { return !m.Open && m.Late == "" })
	return show(o.command, format, marks, func(p *page) {
		if len(marks) == 0 {
			p.line("No answer awaits your mark.")
			return
		}
		for _, m := range marks {
			p.heading("%s %s %d", m.Issue, m.Player, m.Problem)
			p.facts("Answer", m.Answer, "In place of", strings.Join(m.Earlier, "; "),
				"Late answer", m.Late, "Which arrived", o.when(m.LateAt))
		}
		p.heading(`Give points with "chesspost solving mark ISSUE PLAYER PROBLEM POINTS", ` +
			`or credit late answers with "chesspost solving mark ISSUE PLAYER --late".`)
	})
}

type rungJSON struct {
	Place  int              `json:"place"`
	Player tourney.PlayerID `json:"player"`
	Name   string           `json:"name"`
	Points float64          `json:"points"`
	Issues int              `json:"issues"`
}

func (a *app) ladderCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "ladder",
		Short:   "List the solvers by their points, best first",
		Long:    `Add up each solver's marks in all the issues that have closed.`,
		Example: `  chesspost solving ladder --format json`,
	}
	return view(a, c, func(o *office, _ []string) ([]rungJSON, error) {
		ladder, err := control.Ladder(o.Client, time.Now())
		return each(ladder, func(r tourney.Rung) rungJSON { return rungJSON(r) }), err
	}, func(_ *office, p *page, ladder []rungJSON) {
		if len(ladder) == 0 {
			p.line("Nobody is on the ladder yet. An issue counts once it has closed.")
			return
		}
		tabulate(p, []string{"PLACE", "PLAYER", "NAME", "POINTS", "ISSUES"}, ladder, func(r rungJSON) []string {
			return []string{fmt.Sprint(r.Place), string(r.Player), r.Name, fmt.Sprint(r.Points), fmt.Sprint(r.Issues)}
		})
	})
}
