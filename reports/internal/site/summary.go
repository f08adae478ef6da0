package site

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unique"

	"chesspost/internal/english"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

// summary is what the other pages need of an event. It has no moves, and is small enough to keep for every event.
type summary struct {
	id                   tourney.EventID
	card                 eventCard // whose link leads from the site's folder
	variant, variantName string
	showMoves            tourney.Showing
	phase                tourney.Phase
	friendly             bool
	started              time.Time
	endedIn              tourney.Month
	winners              []tourney.Seat
	players              []participant
	// games are in the publication's order, and latest are the last to have ended.
	games, latest []result
}

// participant is one player's part in an event.
type participant struct {
	unique.Handle[tourney.Seat]
	placings []unique.Handle[placing]
	record   record
}

type placing struct{ Group, Place, Score, Notes string }

type record struct{ Won, Drawn, Lost int32 }

// result is a game without its moves.
type result struct {
	id      tourney.GameID
	ended   int64 // in Unix microseconds
	outcome unique.Handle[outcome]
	// players are places in summary.players, by colour.
	players [2]uint16
	ratedIn tourney.Month
}

// outcome is what many games have in common.
type outcome struct {
	group  string
	status tourney.GameStatus
	result rules.Result
	reason string
	hidden bool
	// mated is set if it was won on the board and is shown, so that it may give a puzzle.
	mated bool
}

func summarize(p tourney.Publication) *summary {
	e, ended := p.Event, caption.Ended(p.Games)
	s := &summary{
		id: e.Settings.ID, variant: e.Settings.Variant, showMoves: e.Settings.ShowMoves, phase: e.Phase,
		friendly: e.Friendly, started: e.Started, endedIn: e.EndedIn, winners: p.Standings.Winners,
		games: make([]result, len(p.Games)),
		card: eventCard{
			link: eventLink("", e.Settings), Kind: caption.Kind(e.Settings), State: stateOf(e),
			Winners: table.Winners(p.Standings), Players: english.Count(len(e.Entries), "player"),
			Ended: len(ended), Games: len(p.Games),
		},
	}
	s.variantName = caption.Kind(tourney.Settings{Variant: e.Settings.Variant, Definition: e.Settings.Definition})
	places := map[tourney.PlayerID]uint16{}
	place := func(seat tourney.Seat) uint16 {
		at, known := places[personOf(seat)]
		if !known {
			at = uint16(len(s.players))
			places[personOf(seat)], s.players = at, append(s.players, participant{Handle: unique.Make(seat)})
		}
		return at
	}
	for _, entry := range e.Entries {
		place(entry.Seat)
	}
	for _, t := range table.Of(p.Standings) {
		for _, line := range t.Lines {
			at := place(line.Player)
			s.players[at].placings = append(s.players[at].placings, unique.Make(placingOf(t, line)))
		}
	}
	groups := caption.GroupsOf(p.Standings)
	resultOf := func(g tourney.Game) result {
		return result{
			id: g.ID, ended: g.Ended.UnixMicro(), ratedIn: g.RatedIn,
			players: [2]uint16{place(g.White), place(g.Black)},
			outcome: unique.Make(outcome{groups.Of(g), g.Status, g.Result, g.Reason, g.Hidden, shownMate(g)}),
		}
	}
	for i, g := range p.Games {
		s.games[i] = resultOf(g)
		for side, at := range s.games[i].players {
			s.players[at].record.count(g, rules.Color(side))
		}
	}
	if !s.friendly { // a match is dated by its last game, of whatever kind
		ended = slices.DeleteFunc(ended, caption.Unplayed)
	}
	for _, g := range ended[:min(len(ended), latestResults)] {
		s.latest = append(s.latest, resultOf(g))
	}
	s.players = slices.Clone(s.players) // without the room to grow
	return s
}

var offBoard = []string{
	tourney.ByResignation, tourney.ByTime, tourney.ByWithdrawal, tourney.ByRuling, tourney.ByDefault, tourney.ByRecord,
}

func shownMate(g tourney.Game) bool {
	return !g.Hidden && g.Status == tourney.Finished && g.Result != rules.Draw && !slices.Contains(offBoard, g.Reason)
}

func placingOf(t table.Table, line table.Line) placing {
	p := placing{t.Title, fmt.Sprintf("%s of %d", line.Ordinal(), len(t.Lines)), line.Total, line.Notes}
	if line.Rank == "" {
		p.Place = "Unplaced"
	} else if t.Layout == table.AsBracket && line.Place == 1 && !t.Finished {
		p.Place = "Still in"
	}
	if line.Remaining > 0 {
		p.Notes = strings.TrimPrefix(fmt.Sprintf("%s, %d to play", line.Notes, line.Remaining), ", ")
	}
	return p
}

func (r *record) count(g tourney.Game, side rules.Color) {
	switch {
	case g.Status != tourney.Finished:
	case g.Result == rules.Draw:
		r.Drawn++
	case g.Result == rules.WinFor(side):
		r.Won++
	default:
		r.Lost++
	}
}

func (s *summary) mates() (mates []result) {
	for _, r := range s.games {
		if r.outcome.Value().mated {
			mates = append(mates, r)
		}
	}
	return mates
}

func (s *summary) link(top string) link { return link{s.card.Text, top + s.card.Href} }

func (s *summary) seat(r result, side rules.Color) tourney.Seat {
	return s.players[r.players[side]].Value()
}

// line shows a game on a page about the whole club.
func (a *archive) line(top string, s *summary, r result, note string) gameLine {
	how := r.outcome.Value()
	return lineOf(top, tourney.Game{
		ID: r.id, White: a.inClub(s.seat(r, rules.White)), Black: a.inClub(s.seat(r, rules.Black)),
		Status: how.status, Result: how.result, Reason: how.reason, Ended: time.UnixMicro(r.ended).UTC(),
	}, note)
}
