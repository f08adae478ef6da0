package console

import (
	"cmp"
	"slices"

	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/tourney"
)

func describePhase(e tourney.Event) string {
	switch {
	case e.Paused:
		return "Paused"
	case e.Phase == tourney.Entering:
		return "Taking entries"
	case e.Phase == tourney.BetweenStages:
		return "Between stages"
	case e.Phase == tourney.Ended:
		return "Finished"
	}
	return "Being played"
}

// eventsByInterest has the events that go on first, then the newest, and friendly matches last.
func eventsByInterest(v *page.Visit) ([]tourney.Event, error) {
	events, err := v.Office.Events()
	rank := func(e tourney.Event) string {
		return onlyIf(e.Friendly, "friendly") + onlyIf(e.Phase == tourney.Ended, "ended")
	}
	slices.Reverse(events)
	slices.SortStableFunc(events, func(a, b tourney.Event) int { return cmp.Compare(rank(a), rank(b)) })
	return events, err
}

func listEvents(v *page.Visit) error {
	events, err := eventsByInterest(v)
	if err != nil {
		return err
	}
	return render(v, eventsPath, "events.html", search(v, events, func(e tourney.Event) string {
		return string(e.Settings.ID) + " " + e.Settings.Name + " " + e.Settings.Variant
	}))
}

type eventPage struct {
	tourney.Event
	Public  string
	Menus   []menu
	Players listing[tourney.Entry]
	Files   []link
}

func showEvent(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	p := eventPage{Event: s.event, Public: "/" + reports.EventPage(s.event.Settings.ID), Menus: s.menus(eventChores)}
	slices.SortStableFunc(p.Entries, func(a, b tourney.Entry) int { return cmp.Compare(a.Name, b.Name) })
	p.Players = search(v, p.Entries, func(e tourney.Entry) string { return string(e.ID) + " " + e.Name })
	for _, file := range eventFiles {
		if file.early || p.Phase != tourney.Entering {
			p.Files = append(p.Files, link{file.title, s.base + "/files/" + file.name})
		}
	}
	return render(v, eventsPath, "event.html", p)
}

type gamesPage struct {
	tourney.Event
	Player  tourney.PlayerID
	Playing bool
	Games   listing[tourney.Game]
}

func listGames(v *page.Visit) error {
	s, err := subjectOf(v)
	if err != nil {
		return err
	}
	p := gamesPage{Event: s.event, Player: tourney.PlayerID(v.R.FormValue("player")), Playing: v.R.Form.Has("playing")}
	games, err := deskOf(v).Games(v.Now, tourney.GameSearch{
		Event: p.Settings.ID, Player: p.Player, Playing: p.Playing,
		Skip: pageNumber(v) * pageLength, Most: pageLength + 1,
	})
	if err != nil {
		return err
	}
	p.Games = listFrom(v, games)
	return render(v, eventsPath, "games.html", p)
}
