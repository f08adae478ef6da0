package tourney

import (
	"cmp"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// Phase is how far an event has come.
type Phase string

// The phases of an event.
const (
	Entering      Phase = "entries"
	Running       Phase = "running"
	BetweenStages Phase = "between-stages"
	Ended         Phase = "finished"
)

// Event is an event's settings and progress.
type Event struct {
	Settings Settings  `json:"settings"`
	Phase    Phase     `json:"phase"`
	Paused   bool      `json:"paused,omitempty"`
	Started  time.Time `json:"started,omitzero"`
	// Stage is the name of the stage being played, or last played.
	Stage string `json:"stage,omitempty"`
	// Groups counts the groups of each stage begun. It may be empty for an event that an older chesspost began.
	Groups []int `json:"groups,omitempty"`
	// Archived is set if the event was over when it was imported, so that its settings for play by mail never applied.
	Archived bool `json:"archived,omitempty"`
	// Friendly is set on a match that two members began by a challenge.
	Friendly bool `json:"friendly,omitempty"`
	// Commitment is the announced promise for a draw that is yet to be made.
	Commitment *Commitment `json:"commitment,omitempty"`
	// EndedIn, Entries and Draws are filled by [Office.Event] and [Office.Publication] only.
	EndedIn Month   `json:"ended_in,omitempty"` // in the director's zone, if the event has ended
	Entries []Entry `json:"entries,omitempty"`
	Draws   []Draw  `json:"draws,omitempty"` // one for each stage begun
	// Defaults are those of [CreateEvent], and are filled by [Office.Event] only.
	Defaults *Settings `json:"defaults,omitempty"`
}

// Publication is all that may be published of an event.
type Publication struct {
	Event     Event     `json:"event"` // without subscribers or deputy
	Standings Standings `json:"standings"`
	Games     []Game    `json:"games"`
	// Month is the present one in the director's zone, for ratings.
	Month Month `json:"month,omitempty"`
}

func (e *event) view() Event {
	view := Event{
		Settings: e.Settings, Phase: e.Phase, Paused: e.Pauses.Open(), Started: e.Started, Commitment: e.Commitment,
		Groups: e.Groups, Archived: e.Archived, Friendly: e.Friendly,
	}
	if e.Begun > 0 {
		view.Stage = e.plan(e.stage()).Name
	}
	return view
}

func (t *eventTx) fullView(e *event) Event {
	view := e.view()
	for _, entry := range t.entries(e) {
		shown := *entry
		t.markNamesakes(e.id(), &shown.Seat)
		view.Entries = append(view.Entries, shown)
	}
	if e.Phase == Ended {
		view.EndedIn = monthIn(t.options.Zone, cmp.Or(e.Concluded, e.Started), e.Archived)
	}
	view.Draws = drawTable.List(t.tx, store.Text(e.id()))
	return view
}

// Events returns every event, oldest first.
func (o *Office) Events() ([]Event, error) {
	return query(o, time.Time{}, func(t *officeTx) []Event {
		events := []Event{}
		for _, e := range t.allEvents() {
			events = append(events, e.view())
		}
		return events
	})
}

// Event returns one event with its entries and draws.
func (o *Office) Event(id EventID) (Event, error) {
	return query(o, time.Time{}, func(t *officeTx) Event {
		e := t.event(id)
		view := t.fullView(e)
		view.Defaults = e.Defaults
		return view
	})
}

// Publication returns what may be published of an event. With all, no game's moves are hidden.
func (o *Office) Publication(now time.Time, id EventID, all bool) (Publication, error) {
	return query(o, now, func(t *officeTx) Publication {
		e := t.event(id)
		games := t.allGames(e)
		p := Publication{Event: t.fullView(e), Standings: *t.standings(e), Games: t.views(games, t.director())}
		p.Event.Settings, p.Month = e.Settings.public(), MonthOf(now.In(t.options.Zone))
		inUse := startsInUse(games, p.Standings)
		for i, g := range games {
			view := &p.Games[i]
			view.Deadline, view.Expires, view.Reserve, view.DrawOffer = time.Time{}, time.Time{}, 0, nil
			view.Stopped, view.OnHold, view.ByPost, view.Banks = "", false, false, nil
			if !all && e.Settings.ShowMoves.hides(g, inUse[stageStart{g.Stage, g.Setup}]) {
				if view.Status == Playing {
					view.Digest = view.digest()
				}
				view.Hidden, view.Turns = true, nil
			} else {
				view.Notes = t.notesTo(g)
			}
		}
		return p
	})
}

// stageStart has the stage, since a position that a later one draws again has been shown already.
type stageStart struct {
	stage int
	setup rules.Setup
}

// startsInUse lists the drawn positions from which games are being played, or will be.
func startsInUse(games []*game, standings Standings) map[stageStart]bool {
	inUse := map[stageStart]bool{}
	for _, g := range games {
		if g.Shared && (g.playing() || standings.Stages[g.Stage].yetToBegin(g.Round)) {
			inUse[stageStart{g.Stage, g.Setup}] = true
		}
	}
	return inUse
}

func (s Showing) hides(g *game, positionInUse bool) bool {
	return s == ShowNever || s != ShowLive && g.playing() || s == ShowProtected && positionInUse
}
