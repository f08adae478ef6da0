package mailtest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/reports"
	"chesspost/tourney"
)

// next waits for a mail with some words in its subject, as optional mail goes after all other.
func (p *person) next(subject string) receivedMail {
	p.t.Helper()
	wanted := func(m mailclient.Mail) bool { return strings.Contains(m.Subject, subject) }
	p.club.await(p.t, p.email, p.read, wanted)
	mails, _ := p.club.mailTo(p.email)
	p.read += slices.IndexFunc(mails[p.read:], wanted) + 1
	return receivedMail{p.t, mails[p.read-1]}
}

func (c *club) setProblems(t *testing.T, id tourney.SolvingID, problems ...tourney.Problem) {
	t.Helper()
	r := tourney.SetProblems{ID: id, Closes: time.Now().Add(time.Hour), Problems: problems}
	if err := r.Test(t.Context(), time.Minute); err != nil {
		t.Fatal(err)
	}
	c.do(t, r)
}

func (c *club) expectLadder(t *testing.T, want string) {
	t.Helper()
	ladder, err := c.office.Ladder(time.Now())
	var got []string
	for _, r := range ladder {
		got = append(got, fmt.Sprint(r.Name, " ", r.Points))
	}
	if err != nil || strings.Join(got, ", ") != want {
		t.Errorf("the ladder is %q (%v), and should be %q", got, err, want)
	}
}

// expectLetter prints the letters that wait, one of which must have a topic.
func (c *club) expectLetter(t *testing.T, topic tourney.Topic) {
	t.Helper()
	letters, err := c.office.Letters(time.Now(), false)
	if err != nil || !slices.ContainsFunc(letters, func(n tourney.Notice) bool { return n.Topic == topic }) {
		t.Fatalf("no letter is a %s: %v", topic, err)
	}
	if err := reports.WriteLetters(new(bytes.Buffer), letters, reports.Club{}); err != nil {
		t.Error(err)
	}
	var printed tourney.MarkPrinted
	for _, n := range letters {
		printed.Notices = append(printed.Notices, n.ID)
	}
	c.do(t, printed)
}

func TestASocietyVotesAndSolvesTwoIssuesByMail(t *testing.T) {
	t.Parallel()
	c := newClub(t, withLinks)
	ann, bob := c.person(t, "ann"), c.person(t, "bob")
	editor := &person{t: t, club: c, email: c.director}
	c.do(t, tourney.AddMembers{Members: []tourney.Entrant{
		ann.entrant("Ann Sample"), bob.entrant("Bob Sample"),
		{ID: "pat", Name: "Pat Sample", Postal: "1 Sample Street"},
	}})
	send := func(d mailclient.Draft) { c.deliver(t, d.Bytes()) }

	c.do(t, tourney.CreateBallot{
		ID: "next", Question: "What next?", Choices: []string{"Alice", "Sting"}, Closes: time.Now().Add(time.Hour),
	})
	annsBallot, bobsBallot := ann.next("What next?"), bob.next("What next?")
	c.expectLetter(t, tourney.TopicBallot)
	send(annsBallot.Reply("1. Alice\n2. Sting"))
	send(bobsBallot.Reply("alice"))
	annsBallot = ann.next("Your vote is recorded")
	bob.next("Your vote is recorded")

	// The ballot stays open beside the problems, and each reply finds its own.
	c.setProblems(t, "winter",
		tourney.Problem{FEN: "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", Stipulation: "#2", Points: 2},
		tourney.Problem{FEN: "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", Stipulation: "#1", Points: 3, Solution: "1.Ra8"},
		tourney.Problem{FEN: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", Stipulation: "Draw", Points: 5, Solution: "1.Kg7!"})
	anns := ann.next("Problems winter").saying("3 problems", "/my/problems/winter").without("Ra6", "Ra8", "Kg7")
	bobsWinter := bob.next("Problems winter")
	if anns.Kind != "solving" || strings.Count(anns.HTML, "cid:") != 3 {
		t.Errorf("the problems came as %s, with %d diagrams", anns.Kind, strings.Count(anns.HTML, "cid:"))
	}
	c.expectLetter(t, tourney.TopicSolving)
	send(anns.Reply("1. Ra5\n2. Rb8#\n3. 1.Kg7 h4 2.Kf6\n\nAnn"))
	receipt := ann.next("Your answers").saying("Ra5", "Rb8", "Kg7 h4").without("Rb8#", "oints", "Ra6")
	send(receipt.Reply("Problem 1: Ra6"))
	ann.next("Your answers").saying("Ra6", "Rb8").without("Ra5")
	send(changed(bobsWinter.Reply("1: Ra6"), from("bob@elsewhere.example")))
	send(bob.next("Please confirm").saying("Problem 1").Reply("yes"))
	bob.next("Your answers").saying("Ra6", "Problem 2: no answer")
	c.do(t, tourney.EnterAnswers{Solving: "winter", Player: "pat", Text: "1: Rxa7\n2: Ra8"})
	c.expectLadder(t, "")

	send(annsBallot.Reply("2, 1"))
	ann.next("Your vote is recorded")
	c.do(t, tourney.EnterVote{Ballot: "next", Player: "pat", Vote: "Sting"}, tourney.CloseBallot{Ballot: "next"})
	editor.next("The count")
	count, err := c.office.Ballot("next")
	want := []tourney.Tally{{Name: "Alice", First: 1, Second: 1, Named: 2}, {Name: "Sting", First: 2, Named: 2}}
	if err != nil || !slices.Equal(count.Tallies, want) {
		t.Errorf("the count is %+v: %v", count.Tallies, err)
	}

	c.do(t, tourney.CloseSolving{ID: "winter"})
	ann.next("Solutions and marks").saying("scored 5 of 10", "has yet to mark", "2 solutions", "1.Kg7!")
	editor.next("has closed").saying("3 solvers", "1 answer for you")
	c.expectLetter(t, tourney.TopicMarks)
	c.do(t, tourney.MarkAnswers{Solving: "winter", Player: ann.id, Points: map[int]float64{3: 2.5}})
	ann.next("Solutions and marks").saying("scored 7.5 of 10.", "1. Ann Sample: 7.5")
	c.expectLadder(t, "Ann Sample 7.5, Pat Sample 3, Bob Sample 2")

	c.setProblems(t, "spring", tourney.Problem{FEN: "7k/8/5K2/8/8/8/8/R7 b - - 0 1", Stipulation: "h#2", Points: 3})
	anns, bobs := ann.next("Problems spring"), bob.next("Problems spring")
	c.do(t, tourney.OwnSettings{Player: ann.id, Language: "fr"})
	send(anns.Reply("1.Rh7 Rf7\n2.Rh8 Th1#"))
	ann.next("Your answers").saying("1.Rh7 Rf7 2.Rh8 Th1")
	c.do(t, tourney.CloseSolving{ID: "spring"})
	ann.next("Solutions and marks").saying("scored 3 of 3", "2.Rh8 Th1#", "Ann Sample: 10.5")
	c.backdating.Store(-int64(time.Minute)) // arrivals are stamped in whole seconds
	send(bobs.Reply("1.Kg8 Kg6 2.Kh8 Ra8#"))
	bob.next("came late")
	editor.next("Late answers from Bob Sample").saying("Kg8 Kg6")
	c.expectLadder(t, "Ann Sample 10.5, Pat Sample 3, Bob Sample 2")
	c.do(t, tourney.MarkAnswers{Solving: "spring", Player: bob.id, CreditLate: true})
	bob.next("Solutions and marks: Problems spring").saying("scored 3 of 3")
	c.expectLadder(t, "Ann Sample 10.5, Bob Sample 5, Pat Sample 3")

	// Mail that arrived in time counts however late it is read, and its other words reach the editor.
	c.backdating.Store(int64(time.Minute))
	send(bobsWinter.Reply("2: Ra8\n\nWas the third diagram printed correctly?"))
	bob.next("Solutions and marks: Problems winter").saying("scored 5 of 10")
	editor.next("A message from Bob Sample").saying("printed correctly?")
	c.expectLadder(t, "Ann Sample 10.5, Bob Sample 8, Pat Sample 3")
}
