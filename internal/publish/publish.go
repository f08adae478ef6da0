// Package publish gathers what goes into the site, a bulletin or a PGN file.
package publish

import (
	"time"

	"chesspost/tourney"
)

// Source is the part of a [tourney.Office] that [Events] reads.
type Source interface {
	Events() ([]tourney.Event, error)
	Publication(now time.Time, id tourney.EventID, all bool) (tourney.Publication, error)
}

// Events returns what may be published of the events named, or of every event if none is named.
func Events[S Source](office S, now time.Time, ids []tourney.EventID) ([]tourney.Publication, error) {
	if len(ids) == 0 {
		events, err := office.Events()
		if err != nil {
			return nil, err
		}
		for _, event := range events {
			ids = append(ids, event.Settings.ID)
		}
	}
	publications := make([]tourney.Publication, len(ids))
	for i, id := range ids {
		var err error
		if publications[i], err = office.Publication(now, id, false); err != nil {
			return nil, err
		}
	}
	return publications, nil
}

// Games picks the finished games for a PGN file. With all, it adds the other games that have moves.
// It leaves out those whose moves may not be shown yet, and counts them.
func Games(p tourney.Publication, all bool) (games []tourney.Game, heldBack int) {
	for _, g := range p.Games {
		switch wanted := g.Status == tourney.Finished || all && len(g.Turns) > 0; {
		case wanted && g.Hidden:
			heldBack++
		case wanted:
			games = append(games, g)
		}
	}
	return games, heldBack
}
