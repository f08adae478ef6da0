package reports

import (
	"cmp"
	"context"
	"time"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) alert() {
	if d.passesOnLetter() {
		d.passedOnLetter()
		return
	}
	d.setTitle("mail.alert.title")
	d.noticeText()
	d.consoleLink()
	d.situation()
	d.winInTurn()
	d.evidence()
	d.position()
	d.score()
	d.crosstable()
}

// consoleLink also has the rest of the mail speak of the console, in place of shell commands.
func (d *draft) consoleLink() {
	if d.reader.Console = d.n.Link != ""; d.reader.Console {
		d.tell(body.Paragraph, "mail.alert.console")
		d.Add(body.Link, d.n.Link)
	}
}

// passesOnLetter reports whether the notice is somebody's letter, so that a reply goes to them and not to us.
func (d *draft) passesOnLetter() bool {
	return d.n.Topic == tourney.TopicAlert && d.n.Thread.ReplyTo != ""
}

// passedOnLetter leads with the writer's words. It shows no moves, since a reply quotes it to the writer.
func (d *draft) passedOnLetter() {
	d.setTitle("mail.alert.letter")
	d.AddWords(d.n.Quote)
	d.tell(body.Urgent, "mail.alert.reply_reaches", "Address", d.n.Thread.ReplyTo)
	d.Add(body.Paragraph, d.n.Text...)
	d.situation()
}

// The search for a mate is kept short, since other mail waits behind it.
const (
	adjudicationTime  = 2 * time.Second
	adjudicationNodes = 2_000_000
	adjudicationMB    = 32
)

// winInTurn tells the director, for an adjudication, whether the player to move can win at once.
func (d *draft) winInTurn() {
	if !d.n.Adjudicate || d.now == nil || d.n.Game.Status != tourney.Playing {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), adjudicationTime)
	defer cancel()
	problem := rules.Problem{Workers: 1, MemoryMB: adjudicationMB, MaxNodes: adjudicationNodes}
	solution, err := rules.Solve(ctx, d.now, problem)
	switch side := d.now.ToMove().Text(); {
	case err != nil: // the solver does not know every variant
	case solution.Status == rules.Mate:
		d.tell(body.Paragraph, "mail.alert.can_win", "Side", side)
		d.Add(body.Turn, d.numberedTurn(d.now, solution.Series[0]))
	case solution.Status == rules.NoMate:
		d.tell(body.Paragraph, "mail.alert.cannot_win", "Side", side)
	default:
		d.tell(body.Paragraph, "mail.alert.may_win", "Side", side)
	}
}

func (d *draft) digest() {
	status := cmp.Or(d.n.Status, &tourney.Status{})
	if pending := d.thingsToSeeTo(); pending > 0 {
		d.setTitle("mail.digest.title", "Count", pending)
	} else {
		d.setTitle("mail.digest.all_well")
	}
	d.noticeText()
	d.consoleLink()
	d.Add(body.Urgent, status.Problems...)
	d.section(d.say("mail.digest.matters"), listed(d, status.Matters, func(m tourney.Matter) string {
		return d.say("mail.digest.matter", "Since", msg.Day(m.Since.In(d.reader.Zone)),
			"Event", m.Event, "InGame", m.Game != 0, "Game", m.Game, "Text", m.Text)
	}))
	d.section(d.say("mail.digest.strays"), listed(d, d.n.Strays, func(s tourney.Stray) string {
		return d.say("mail.digest.stray", "Day", msg.Day(s.Arrived.In(d.reader.Zone)),
			"From", describe.Shorten(s.From, longestTitle), "Subject", describe.Shorten(s.Subject, longestTitle))
	}))
	d.section(d.say("mail.digest.mail"), d.mailFigures(*status))
	d.section(d.say("mail.digest.events", "Count", status.Playing), listed(d, status.Events, d.eventProgress))
	d.section(d.say("mail.digest.ended_games"), listed(d, d.n.Games, func(g tourney.Game) string {
		return d.say("mail.digest.ended_game", "Pairing", d.pairing(g), "Outcome", d.outcome(g), "Ending", g.Ending)
	}))
	d.section(d.say("mail.digest.deadlines"), listed(d, status.Deadlines, func(g tourney.Game) string {
		return d.say("mail.digest.deadline",
			"Game", g.ID, "Player", nameOf(g.Seat(g.ToMove)), "Deadline", d.deadline(g), "Stopped", g.Stopped)
	}))
}

func (d *draft) thingsToSeeTo() int {
	if d.n.Status == nil {
		return 0
	}
	return len(d.n.Status.Problems) + len(d.n.Status.Matters) + min(len(d.n.Strays), 1)
}

func (d *draft) section(heading string, items []string) {
	if len(items) > 0 {
		d.Add(body.Heading, heading)
		d.Add(body.List, items...)
	}
}

// longestList keeps a busy week's digest to a size that mail programs show whole.
const longestList = 100

func listed[T any](d *draft, all []T, item func(T) string) []string {
	var items []string
	for _, one := range all[:min(len(all), longestList)] {
		items = append(items, item(one))
	}
	if more := len(all) - len(items); more > 0 {
		items = append(items, d.say("mail.more", "Count", more))
	}
	return items
}

func (d *draft) mailFigures(s tourney.Status) []string {
	figures := []string{d.say("mail.digest.never_read")}
	if !s.LastPoll.IsZero() {
		figures[0] = d.say("mail.digest.last_read", "At", d.moment(s.LastPoll))
	}
	if s.Unsent > 0 {
		figures = append(figures, d.say("mail.digest.outbox", "Count", s.Unsent, "Refused", s.Failed))
	}
	if s.Letters > 0 {
		figures = append(figures, d.say("mail.digest.letters", "Count", s.Letters))
	}
	return figures
}

func (d *draft) eventProgress(e tourney.Event) string {
	state := map[tourney.Phase]msg.ID{
		tourney.Entering:      "mail.digest.entering",
		tourney.Running:       "mail.digest.running",
		tourney.BetweenStages: "mail.digest.between_stages",
		tourney.Ended:         "mail.digest.finished",
	}[e.Phase]
	if e.Paused {
		state = "mail.digest.paused"
	}
	var stage string
	if len(e.Settings.Stages) > 1 {
		stage = e.Stage
	}
	name := describe.Shorten(e.Settings.Name, longestEventName)
	return d.say("mail.digest.event", "Event", name, "State", msg.New(state), "Stage", stage)
}
