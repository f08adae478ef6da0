package site

import (
	"cmp"
	"slices"

	"chesspost/internal/english"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/outdir"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// latestResults is how many results the front page and an event's page list.
const latestResults = 8

type indexPage struct {
	frame
	Updated  string
	Sections []section[eventCard]
	Latest   []gameLine
}

type eventCard struct {
	link
	Kind, State, Winners, Players string
	Ended, Games                  int
}

func (b *builder) indexPage() indexPage {
	sections := []section[eventCard]{{Title: "In play"}, {Title: "Coming"}, {Title: "Finished"}}
	p := indexPage{frame: b.frame("Tournaments", ""), Sections: sections}
	p.Top, p.Home = outdir.Folder+"/", outdir.FrontPage
	newestFirst := slices.SortedStableFunc(slices.Values(b.Events), func(a, b tourney.Publication) int {
		return b.Event.Started.Compare(a.Event.Started)
	})
	var latest []tourney.Game
	for _, e := range newestFirst {
		ended := caption.Ended(e.Games)
		latest = append(latest, ended[:min(len(ended), latestResults)]...)
		list := &p.Sections[map[tourney.Phase]int{tourney.Entering: 1, tourney.Ended: 2}[e.Event.Phase]]
		list.Items = append(list.Items, eventCard{
			link: eventLink(p.Top, e.Event.Settings), Kind: caption.Kind(e.Event.Settings), State: stateOf(e.Event),
			Winners: table.Winners(e.Standings), Players: english.Count(len(e.Event.Entries), "player"),
			Ended: len(ended), Games: len(e.Games),
		})
	}
	if updated := caption.AsOf(newestFirst); !updated.IsZero() {
		p.Updated = describe.Date(updated)
	}
	for _, g := range caption.Ended(latest)[:min(len(latest), latestResults)] {
		p.Latest = append(p.Latest, lineOf(p.Top, g, describe.Line(g.EventName)))
	}
	return p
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
		return "Entries close on " + describe.Moment(e.Settings.EntriesClose.UTC())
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
		return "In play since " + describe.Date(e.Started)
	}
}
