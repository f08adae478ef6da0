package console

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

const problemsPath = page.Console + "/problems"

// testingTime is for all of a form's problems, so that its answer comes before a proxy gives up.
const testingTime = 24 * time.Second

func issuePath(id tourney.SolvingID) string { return problemsPath + "/" + string(id) }

func issueSubject(s tourney.Solving) subject {
	return subject{link: link{s.Name, issuePath(s.ID)}, base: issuePath(s.ID), tab: membersPath, issue: s}
}

func solvingRoutes(kept *drafts) []page.Route {
	return slices.Concat([]page.Route{
		page.Get(problemsPath, page.Director, listIssues),
		page.Get(problemsPath+"/{issue}", page.Director, showIssue),
	},
		kept.routes(page.Console, page.Director, []chore{newIssue}),
		kept.routes(problemsPath+"/{issue}", page.Director, issueChores),
	)
}

func listIssues(v *page.Visit) error {
	issues, err := v.Office.Solvings(v.Now)
	ladder, errLadder := v.Office.Ladder(v.Now)
	if err = cmp.Or(err, errLadder); err != nil {
		return err
	}
	return render(v, membersPath, "problems.html", struct {
		Issues []tourney.Solving
		Ladder []tourney.Rung
	}{issues, ladder})
}

type issuePage struct {
	tourney.Solving
	Offers []offer
	Boards []board
}

func showIssue(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	p := issuePage{Solving: s.issue, Offers: s.offers(issueChores, "answers", "change", "close")}
	for _, problem := range p.Problems {
		drawing := reports.DrawBoard("", problem.Diagram, rules.White, nil, false)
		p.Boards = append(p.Boards, board{Drawing: template.HTML(drawing.HTML), Key: drawing.Key})
	}
	return render(v, membersPath, "issue.html", p)
}

// unmarked lists, for the first page, the issues that have closed with answers for the editor to mark.
func unmarked(v *page.Visit) (items []item, err error) {
	issues, err := v.Office.Solvings(v.Now)
	for _, s := range issues {
		if s.Over && slices.ContainsFunc(s.Sheets, tourney.Sheet.Open) {
			items = append(items, item{Text: "Some answers await your mark.", About: issueSubject(s).link})
		}
	}
	return items, err
}

var newIssue = chore{
	name: "new-problems", title: "Set problems", leadsTo: problemsPath,
	about: "The preview tests each problem, which can take half a minute. They go to all members when you confirm.",
	ask: func(f *form) tourney.Request {
		id := f.text(field{Name: "id", Label: "Short name", Hint: "Such as spring-2027.", Required: true}, "")
		return f.problems(tourney.SetProblems{ID: tourney.SolvingID(id)})
	},
}

func isOpen(s subject) bool { return !s.issue.Over }

var issueChores = []chore{
	{name: "answers", title: "Enter a solver's answers", about: "As from a letter.", ask: enterAnswers},
	{
		name: "change", title: "Correct or extend", suits: isOpen,
		about: "If a position, a task or the close changes, the members are sent the problems again.",
		ask: func(f *form) tourney.Request {
			return f.problems(tourney.SetProblems{ID: f.issue.ID, Amend: true})
		},
	},
	{
		name: "close", title: "Close it now", suits: isOpen, plain: true,
		ask: func(f *form) tourney.Request { return tourney.CloseSolving{ID: f.issue.ID} },
	},
	{name: "mark", title: "Mark a solver's answers", about: "An empty box changes nothing.", ask: markAnswers},
}

// problems asks for an issue, and tests it once the form has been sent.
func (f *form) problems(r tourney.SetProblems) tourney.Request {
	r.Name = f.text(field{Name: "name", Label: "Name", Hint: "The subject of the mail."}, f.issue.Name)
	r.Closes = f.moment(field{Name: "closes", Label: "Last day for answers", Required: true}, f.issue.Closes)
	r.Notes = f.lines(field{Name: "notes", Label: "Your introduction"}, f.issue.Notes)
	const fewest, spare = 12, 2
	gap := 0
	for i := range max(fewest, len(f.issue.Problems)+spare) {
		var first tourney.Problem
		if i < len(f.issue.Problems) {
			first = f.issue.Problems[i].Problem
		}
		switch p := f.problem(i, first); {
		case p.FEN+p.Stipulation+p.Author+p.Solution == "" && p.Points == 0:
			gap = cmp.Or(gap, i+1)
		case gap > 0:
			f.fault(fmt.Sprintf("problems[%d].fen", i), fmt.Sprintf("problem %d is empty; fill them in in order", gap))
		default:
			r.Problems = append(r.Problems, p)
		}
	}
	if f.sent && !f.Faulty() {
		each := testingTime / time.Duration(max(len(r.Problems), 1))
		if err := r.Test(f.visit.R.Context(), each); err != nil {
			f.blame(err)
		}
	}
	return r
}

func (f *form) problem(index int, first tourney.Problem) (p tourney.Problem) {
	f.section(fmt.Sprint("Problem ", index+1), index == 0)
	named := func(key, label, hint string) field {
		return field{Name: fmt.Sprintf("problems[%d].%s", index, key), Label: label, Hint: hint}
	}
	p.FEN = f.text(named("fen", "Position", "As a FEN. G is a grasshopper, and Z a nightrider."), first.FEN)
	p.Stipulation = f.text(named("stipulation", "Task",
		"The referee knows #2, h#3, s#2, ser-#6 and ser-h#6, of any length. Any other, such as Win, is yours to mark."),
		first.Stipulation)
	p.Points = parsed(f, textField, named("points", "Points", ""), first.Points,
		func(points float64) string { return fmt.Sprint(points) }, eventfile.ParsePoints)
	p.Conditions = f.list(named("conditions", "Conditions", "One on each line, such as circe."), first.Conditions)
	p.Author = f.text(named("author", "Composer and source", ""), first.Author)
	p.Solution = f.lines(named("solution", "Your solution and remarks", "Shown after the close."), first.Solution)
	p.ByEditor = f.tick(named("by_editor", "I mark its answers myself", ""), first.ByEditor)
	return p
}

func enterAnswers(f *form) tourney.Request {
	solver := f.chooseMember(field{Name: "solver", Label: "Solver", Required: true}, "")
	r := tourney.EnterAnswers{Solving: f.issue.ID, Player: solver}
	for _, p := range f.issue.Problems {
		label := fmt.Sprintf("Problem %d (%s)", p.Number, p.Stipulation)
		r.Answers = append(r.Answers, f.text(field{Name: fmt.Sprint("answer", p.Number), Label: label}, ""))
	}
	r.Received = f.date(field{Name: "received", Label: "Day on which they came", Hint: "If that was not today."}, "")
	return r
}

func markAnswers(f *form) tourney.Request {
	solver := tourney.PlayerID(f.one(hiddenField, field{Name: "solver"}, ""))
	at := slices.IndexFunc(f.issue.Sheets, func(s tourney.Sheet) bool { return s.Player == solver })
	if at < 0 {
		f.Faults = append(f.Faults, "Choose a solver on the page of these problems.")
		return nil
	}
	sheet := f.issue.Sheets[at]
	r := tourney.MarkAnswers{Solving: f.issue.ID, Player: solver, Points: map[int]float64{}}
	f.Title = "Mark the answers of " + sheet.Name
	if sheet.Late() {
		r.CreditLate = f.tick(field{Name: "late", Label: "Let the late answers count"}, false)
	}
	for i, m := range sheet.Marks {
		most := f.issue.Problems[i].Points
		x := field{Name: "points" + strconv.Itoa(m.Problem), Hint: describeMark(m)}
		x.Label = fmt.Sprintf("Problem %d: up to %v, or half, or full", m.Problem, most)
		if text := f.text(x, ""); text != "" {
			points, err := eventfile.ParseMark(text, most)
			r.Points[m.Problem] = points
			if err != nil {
				f.fault(x.Name, err.Error())
			}
		}
	}
	return r
}

func describeMark(m tourney.Mark) string {
	return english.OneLine(cmp.Or(m.Answer, "No answer") +
		onlyIf(m.Open && m.Earlier != nil, " · In place of: "+strings.Join(m.Earlier, "; ")) +
		onlyIf(m.Late != "", " · Late: "+m.Late) +
		onlyIf(m.Open, " · It awaits your mark.") + onlyIf(!m.Open, fmt.Sprintf(" · It has %v.", m.Points)))
}
