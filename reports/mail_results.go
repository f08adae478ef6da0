package reports

import (
	"cmp"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) result() {
	g := d.n.Game
	d.resultTitle()
	if g.Status == tourney.Finished {
		d.Add(body.Urgent, english.Sentence(g.Ending), d.say("mail.result.score", "Result", describe.Result(g.Result)))
	} else {
		d.Add(body.Paragraph, english.Sentence(g.Ending))
	}
	d.ruling()
	d.evidence()
	if d.now != nil && d.now.Outcome().Over() {
		d.lastTurn()
	}
	d.ownChat("mail.own_chat.gets")
	d.chat()
	d.position()
	d.score()
	if d.n.Standings != nil {
		d.AddCrosstable(d.groupOfGame(*d.n.Standings, *g), d.excerpt())
	}
}

func (d *draft) resultTitle() {
	switch g := d.n.Game; {
	case g.Status == tourney.Cancelled:
		d.setTitle("mail.result.cancelled", "Game", g.ID)
	case g.Result == rules.Draw:
		d.setTitle("mail.result.drawn", "Game", g.ID)
	case g.Result == rules.BothLose:
		d.setTitle("mail.result.both_lose", "Game", g.ID)
	case g.Result == rules.WhiteWins:
		d.setTitle("mail.result.won", "Game", g.ID, "You", d.plays(rules.White), "Player", nameOf(g.White))
	case g.Result == rules.BlackWins:
		d.setTitle("mail.result.won", "Game", g.ID, "You", d.plays(rules.Black), "Player", nameOf(g.Black))
	default:
		d.setTitle("mail.result.reopened", "Game", g.ID)
	}
}

// groupOfGame narrows standings to the group in which a game was played.
func (d *draft) groupOfGame(s tourney.Standings, g tourney.Game) tourney.Standings {
	for _, stage := range s.Stages {
		for _, group := range stage.Groups {
			if stage.Name == g.Stage && group.Name == g.Group {
				stage.Name, stage.Groups = d.reader.Text(table.Title(stage, group)), []tourney.Group{group}
				s.Stages = []tourney.Stage{stage}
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
	happened := func(what msg.ID, t time.Time) {
		if !t.IsZero() {
			facts = append(facts, d.say(what, "At", d.reader.ExactMoment(t)))
		}
	}
	happened("mail.evidence.prompted", e.Prompted)
	for _, reminded := range e.Reminders {
		happened("mail.evidence.reminded", reminded)
	}
	allowed := d.say("mail.evidence.allowed", "Time", e.Allowance)
	if e.GivenBack > 0 {
		allowed = d.say("mail.evidence.extended", "Time", e.Allowance, "GivenBack", e.GivenBack)
	}
	if e.ByBank {
		facts = append(facts, d.say("bank.evidence"))
	}
	facts = append(facts, allowed)
	happened("mail.evidence.expired", e.Expired)
	happened("mail.evidence.last_read", e.LastRead)
	happened("mail.evidence.last_received", e.Receiving)
	d.tell(body.Heading, "mail.evidence.heading")
	d.Add(body.List, facts...)
	if d.n.Side != nil && d.n.Game.Result == rules.WinFor(d.n.Side.Other()) && d.club.Director != "" {
		d.tell(body.Paragraph, "mail.evidence.appeal", "Director", d.club.Director)
	}
}

func (d *draft) standings() {
	// The table says whether it is final, so only the subject repeats that.
	d.setTitle("mail.standings.title", "Event", d.eventName())
	final := d.n.Standings != nil && d.n.Standings.Final
	d.title = cmp.Or(describe.Line(d.n.Title), d.say("mail.standings.subject", "Final", final))
	d.noticeText()
	d.crosstable()
}

func (d *draft) crosstable() {
	if d.n.Standings != nil {
		d.AddCrosstable(*d.n.Standings, d.excerpt())
	}
}

// The most players of a Swiss or a knockout who are all shown. Gmail cuts off a mail at 102 KB.
const (
	playersBesideGame  = 16
	playersInStandings = 128
)

func (d *draft) excerpt() table.Excerpt {
	x := table.Excerpt{Players: playersInStandings, Reader: d.n.To.Person, Language: d.reader.Language}
	if d.n.Topic == tourney.TopicResult || d.n.Topic == tourney.TopicWelcome {
		x.Players = playersBesideGame
	}
	return x
}

func (d *draft) note() {
	d.setTitle("mail.note.title", "Club", describe.Line(d.club.Name))
	d.noticeText()
	d.Add(body.Link, d.n.Link)
	d.ownChat("mail.own_chat.gets")
	d.chat()
	if d.toMove() {
		d.Add(body.Paragraph, d.clock()...)
	}
}

func (d *draft) probe() {
	d.setTitle("mail.probe.title")
	d.tell(body.Paragraph, "mail.probe.text")
	d.noticeText()
}
