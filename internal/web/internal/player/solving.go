package player

import (
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strconv"

	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

const problemsPath = page.MyGames + "/problems"

func listIssues(v *page.Visit) error {
	issues, err := v.Office.OwnSolvings(v.Now, v.Who.Player.ID)
	ladder, errLadder := v.Office.Ladder(v.Now)
	if err = cmp.Or(err, errLadder); err != nil {
		return err
	}
	return v.Render(pages, "problems.html", struct {
		Issues []tourney.Solving
		Ladder []tourney.Rung
	}{issues, ladder})
}

// issuePage is one issue of the solving competition, with the solver's own answers.
type issuePage struct {
	tourney.Solving
	Own   tourney.Sheet
	Cards []problemCard
}

type problemCard struct {
	tourney.Posed
	Figure figure
	Mark   tourney.Mark
	// Typed is what its box holds, and Printed is the solution in the solver's letters.
	Typed   string
	Printed []string
}

func loadIssue(v *page.Visit) (p issuePage, err error) {
	issues, err := v.Office.OwnSolvings(v.Now, v.Who.Player.ID)
	at := slices.IndexFunc(issues, func(s tourney.Solving) bool { return string(s.ID) == v.R.PathValue("issue") })
	if at < 0 {
		return p, cmp.Or(err, page.ErrNotFound)
	}
	p.Solving, p.Own = issues[at], issues[at].Sheets[0]
	for i, problem := range p.Problems {
		drawing := reports.DrawBoard(v.Who.Player.MailLanguage, problem.Diagram, rules.White, nil, false)
		mark := p.Own.Marks[i]
		card := problemCard{problem, figure{template.HTML(drawing.HTML), drawing.Key}, mark, mark.Answer, nil}
		for _, line := range cmp.Or(problem.Findings, &tourney.Findings{}).Printed {
			card.Printed = append(card.Printed, v.Who.Player.Spelling().Spell(line))
		}
		p.Cards = append(p.Cards, card)
	}
	return p, nil
}

func showIssue(v *page.Visit) error {
	p, err := loadIssue(v)
	if err != nil {
		return err
	}
	return v.Render(pages, "issue.html", p)
}

func sendAnswers(v *page.Visit) error {
	p, err := loadIssue(v)
	if err != nil {
		return err
	}
	request := tourney.OwnAnswers{Player: v.Who.Player.ID, Solving: p.ID}
	for i := range p.Cards {
		number := strconv.Itoa(i + 1)
		// A box that was left as it was must not undo an answer that has come since, by mail or from another page.
		typed := field(v, "answer"+number)
		p.Cards[i].Typed = typed
		if typed == field(v, "was"+number) {
			typed = ""
		}
		request.Answers = append(request.Answers, typed)
	}
	outcome, err := v.Do(request)
	if err != nil {
		return err
	}
	v.TellOutcome(outcome)
	if outcome.Refused != "" {
		return v.RenderStatus(http.StatusUnprocessableEntity, pages, "issue.html", p)
	}
	return v.Redirect(problemsPath + "/" + string(p.ID))
}
