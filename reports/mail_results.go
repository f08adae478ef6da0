package reports

import (
	"cmp"
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) result() {
	g := d.n.Game
	d.open(d.verdict())
	if g.Status == tourney.Finished {
		d.Add(body.Urgent, english.Sentence(g.Ending), "The result is "+describe.Result(g.Result)+".")
	} else {
		d.Add(body.Paragraph, english.Sentence(g.Ending))
	}
	d.ruling()
	d.evidence()
	if d.now != nil && d.now.Outcome().Over() {
		d.lastTurn()
	}
	d.chat()
	d.position()
	d.score()
	if d.n.Standings != nil {
		d.AddCrosstable(groupOfGame(*d.n.Standings, *g))
	}
}

func (d *draft) verdict() string {
	g := d.n.Game
	switch {
	case g.Status == tourney.Cancelled:
		return fmt.Sprintf("Game %v is cancelled", g.ID)
	case g.Result == rules.Draw:
		return fmt.Sprintf("Game %v is drawn", g.ID)
	}
	for _, side := range []rules.Color{rules.White, rules.Black} {
		if g.Result == rules.WinFor(side) {
			return fmt.Sprintf("%s won game %v", d.who(side), g.ID)
		}
	}
	return fmt.Sprintf("Game %v has been reopened", g.ID)
}

// groupOfGame narrows standings to the group in which a game was played.
func groupOfGame(s tourney.Standings, g tourney.Game) tourney.Standings {
	for _, stage := range s.Stages {
		for _, group := range stage.Groups {
			if stage.Name == g.Stage && group.Name == g.Group {
				s.Stages = []tourney.Stage{{Name: table.Title(stage, group), Advance: stage.Advance, Groups: []tourney.Group{group}}}
				return s
			}
		}
	}
	return s
}

// evidence shows what a loss on time rests on, to the second.
func (d *draft) evidence() {
	e := d.n.Evidence
	if e == nil {
		return
	}
	var facts []string
	happened := func(what string, t time.Time) {
		if !t.IsZero() {
			facts = append(facts, what+" on "+describe.ExactMoment(t.In(d.zone))+".")
		}
	}
	happened("The prompt was sent", e.Prompted)
	for _, reminded := range e.Reminders {
		happened("A reminder was sent", reminded)
	}
	allowed := "The time allowed was " + span.Words(e.Allowance)
	if e.GivenBack > 0 {
		allowed += ", plus " + span.Words(e.GivenBack) + " given back for delays and breaks"
	}
	facts = append(facts, allowed+".")
	happened("It ran out", e.Expired)
	happened("The mailbox was last read", e.LastRead)
	happened("The mailbox was last seen to receive mail", e.Receiving)
	d.Add(body.Heading, "The record of the clock")
	d.Add(body.List, facts...)
	if d.n.Side != nil && d.n.Game.Result == rules.WinFor(d.n.Side.Other()) && d.club.Director != "" {
		d.Add(body.Paragraph, "If you did answer in time, write to "+d.club.Director+", who can reinstate the game.")
	}
}

func (d *draft) standings() {
	// The table says whether it is final, so only the subject repeats that.
	d.open(cmp.Or(d.eventName(), "The crosstable"))
	status := "Preliminary standings"
	if s := d.n.Standings; s != nil && s.Final {
		status = "Final standings"
	}
	d.title = cmp.Or(describe.Line(d.n.Title), status)
	d.officeWords()
	d.crosstable()
}

func (d *draft) crosstable() {
	if d.n.Standings != nil {
		d.AddCrosstable(*d.n.Standings)
	}
}

func (d *draft) note() {
	d.open("A message from " + cmp.Or(describe.Line(d.club.Name), "the organisers"))
	d.officeWords()
	d.chat()
	if d.toMove() {
		d.Add(body.Paragraph, d.clock()...)
	}
}

func (d *draft) probe() {
	d.open("A test of this mailbox")
	d.Add(body.Paragraph, "This mail was sent by chesspost to its own address, to prove that the mailbox still receives. It needs no answer.")
	d.officeWords()
}
