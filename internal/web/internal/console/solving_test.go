package console_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

func TestAnIssueIsSetSolvedAndMarkedInBrowsers(t *testing.T) {
	const morphy, annsPage = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "/my/problems/spring"
	u := newDirector(t)
	u.Do(tourney.AddMembers{Members: []tourney.Entrant{ann, bob, pat}})
	u.open("/console/members").press("Problems").press("Set problems").press("Preview",
		"id", "spring", "closes", u.Now().Add(2*day).Format(time.DateOnly),
		"problems[0].fen", "kbK5/pp6", "problems[0].stipulation", "#1", "problems[0].points", "2",
		"problems[1].fen", "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", "problems[1].stipulation", "Draw",
		"problems[1].points", "5", "problems[1].solution", "1.Kg7!")
	u.seesFault("problems[0].fen", "2 ranks")
	u.press("Preview", "problems[0].fen", morphy).sees("has no solution")
	u.press("Preview", "problems[0].stipulation", "#2").sees("is sound", "Pat Sample, by a letter").press("Confirm")

	solver, rival := u.SignIn(ann.Email), u.SignIn(bob.Email)
	expect := func(body string, present bool, phrases ...string) {
		t.Helper()
		for _, phrase := range phrases {
			if strings.Contains(body, phrase) != present {
				t.Errorf("that the page has %q should be %t:\n%s", phrase, present, body)
			}
		}
	}
	sent := solver.Post(annsPage, url.Values{"answer1": {"a1a6"}, "answer2": {"<b>Kf7</b>"}}).Body
	expect(sent, true, "Ra6", "&lt;b&gt;Kf7")
	expect(sent, false, "Kg7", "Your points", "scored")
	expect(rival.Get(annsPage).Body+rival.Get("/my/problems").Body, false, "Ra6", "Kg7", "Kf7", ann.Name)

	u.Pass(4 * day)
	u.open("/console").sees("await your mark").press("Problems spring")
	u.does("Enter a solver's answers", "solver", "pat", "answer1", "Ra6").sees("do not count yet")
	u.does("Mark", "points2", "half").sees("4.5 of 7")
	u.open("/console/problems/spring/mark?solver=pat").press("Preview", "late", "yes").press("Confirm").sees("2 of 7")
	expect(solver.Get(annsPage).Body, true, "1.Kg7!", "scored 4.5 of 7")
	expect(rival.Post(annsPage, url.Values{"answer1": {"Ra6"}}).Body, true, "after the close", "scored 0 of 7")
	expect(rival.Get("/my/problems").Body, true, "<td>2</td><td>Pat Sample</td><td>2</td>")
}
