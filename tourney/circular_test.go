package tourney_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

func (c *mailClub) setProblem() {
	r := tourney.SetProblems{
		ID: "winter", Closes: c.now.Add(60 * day),
		Problems: []tourney.Problem{{FEN: "kbK5/pp6/1P6/8/8/8/4P3/R7 w - - 0 1", Stipulation: "#2", Points: 2}},
	}
	if err := r.Test(c.Context(), time.Minute); err != nil {
		c.Fatal(err)
	}
	c.do(r)
	c.note(c.post())
}

func typed(turn string) tourney.Message {
	return tourney.Message{Turn: turn, Words: turn, Typed: []tourney.TypedLine{{Text: turn}}}
}

func TestOnlyAPlainAnswerToProblemsLeavesAPlayerToLoseOnTime(t *testing.T) {
	for text, loses := range map[string]bool{"1. e4": false, "1. d4": false, "1. e5": false, "1: Ra6": true} {
		c := newMailClub(t, 2)
		c.setProblem()
		c.arrive(c.reply("white"), typed(text))
		c.post()
		c.now = c.now.Add(8 * day)
		c.arrive(tourney.Mail{From: "list@example.net", Robot: "list mail"}, tourney.Message{})
		must(c.office.Sweep(c.now, c.polled(), []tourney.GameID{1}))
		if g := c.game(1); (g.Status != tourney.Playing) != loses {
			t.Errorf("after %q the game is %s", text, g.Status)
		}
	}
}

func TestAReplyToProblemsThatARestoreHasUndoneReachesTheDirector(t *testing.T) {
	c := newMailClub(t, 2)
	backup := filepath.Join(t.TempDir(), "backup.db")
	if err := os.WriteFile(backup, must(os.ReadFile(c.path)), 0o600); err != nil {
		t.Fatal(err)
	}
	c.setProblem()
	reply := c.reply("white")
	reply.Text = "1: Ra6\n> Problem 1"
	c.office.Close()
	must(tourney.Restore(backup, c.path))
	c.office = must(tourney.Open(c.path, c.options))
	c.arrive(reply, typed("1: Ra6"))
	c.note(c.post())
	if letter := c.last["director"]; letter.Quote != reply.Text {
		t.Errorf("the director has %+v", letter)
	}
	if answer := fmt.Sprint(c.last["white"].Text); !strings.Contains(answer, "lost the record") {
		t.Errorf("the solver is told %s", answer)
	}
}

func TestTheLadderIsAddedUpOnceForABatchOfMarks(t *testing.T) {
	c := newMailClub(t, 4)
	c.setProblem()
	for _, p := range samples(4) {
		c.do(tourney.EnterAnswers{Solving: "winter", Player: p.ID, Text: "1: Ra6"})
	}
	c.post()
	c.do(tourney.CloseSolving{ID: "winter"})
	ladders := map[*tourney.Rung]int{}
	for _, n := range must(c.office.Pending(c.now, 10, 0)).Notices {
		if n.Topic == tourney.TopicMarks {
			ladders[&n.Ladder[0]]++
		}
	}
	if len(ladders) != 1 {
		t.Errorf("the marks have %d ladders", len(ladders))
	}
}

func TestProblemsThatCameBackAreNotSentAgainAfterTheClose(t *testing.T) {
	for _, closed := range []bool{false, true} {
		c := newMailClub(t, 2)
		c.setProblem()
		n := c.last["white"]
		if closed {
			c.do(tourney.CloseSolving{ID: "winter"})
		}
		report := c.bounce("white")
		report.Bounce.Unexplained = true
		c.arrive(report, tourney.Message{})
		c.now = c.now.Add(day)
		c.do(tourney.RetryMail{})
		again := slices.ContainsFunc(c.post(), func(sent tourney.Notice) bool { return sent.Topic == n.Topic })
		if again == closed {
			t.Errorf("closed: %v, sent again: %v", closed, again)
		}
	}
}
