package site

import (
	"cmp"

	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/outdir"
	"chesspost/tourney"
)

// latestResults is how many results the front page and an event's page list.
const latestResults = 8

type indexPage struct {
	frame
	Updated                   string
	Playing, Coming, Finished section[eventCard]
	Latest, Friendlies        []gameLine
}

type eventCard struct {
	link
	Kind, State, Winners, Players string
	Ended, Games                  int
}

func (b *builder) indexPage() indexPage {
	p := indexPage{frame: b.frame("Tournaments", "")}
	p.Playing.Title, p.Coming.Title, p.Finished.Title = "In play", "Coming", "Finished"
	lists := map[tourney.Phase]*section[eventCard]{tourney.Entering: &p.Coming, tourney.Ended: &p.Finished}
	p.Top, p.Home = outdir.Folder+"/", outdir.FrontPage
	for _, s := range b.events {
		if !s.friendly {
			card, list := s.card, cmp.Or(lists[s.phase], &p.Playing)
			card.link = s.link(p.Top)
			list.Items = append(list.Items, card)
		}
	}
	if len(b.events) > 0 && !b.asOf.IsZero() {
		p.Updated = msg.English.Date(b.asOf)
	}
	for _, r := range b.lastEnded(latestResults, (*summary).latestInTournament) {
		p.Latest = append(p.Latest, b.line(p.Top, r.event, r.result, r.event.card.Text))
	}
	matches := b.friendlies()
	for _, s := range matches[:min(len(matches), frontFriendlies)] {
		p.Friendlies = append(p.Friendlies, b.matchLine(p.Top, s))
	}
	return p
}

// latestInTournament leaves out friendly matches, which would crowd out the rest.
func (s *summary) latestInTournament() []result {
	if s.friendly {
		return nil
	}
	return s.latest
}

func eventLink(top string, s tourney.Settings) link {
	return link{cmp.Or(describe.Line(s.Name), string(s.ID)), top + eventPath(s.ID, "index.html")}
}

func stateOf(e tourney.Event) string {
	stage := ""
	if len(e.Settings.Stages) > 1 {
		stage = describe.Line(e.Stage) + ": "
	}
	switch {
	case e.Phase == tourney.Entering && !e.Settings.EntriesClose.IsZero():
		return "Entries close on " + msg.English.Moment(e.Settings.EntriesClose)
	case e.Phase == tourney.Entering:
		return "Not yet begun"
	case e.Phase == tourney.Ended:
		return "Finished"
	case e.Phase == tourney.BetweenStages:
		return stage + "completed"
	case e.Paused:
		return "Paused"
	case stage != "":
		return stage + "in play"
	default:
		return "In play since " + msg.English.Date(e.Started)
	}
}
