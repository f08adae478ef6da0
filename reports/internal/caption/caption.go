// Package caption holds what the site and the bulletin both say of games and events.
package caption

import (
	"cmp"
	"slices"
	"time"

	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

// Pairing names a game's players, White first.
func Pairing(g tourney.Game) string { return table.Name(g.White) + " – " + table.Name(g.Black) }

// Result is "1–0", "½–½", "0–1", "void" or "in play".
func Result(g tourney.Game) string {
	switch g.Status {
	case tourney.Playing:
		return "in play"
	case tourney.Cancelled:
		return "void"
	default:
		return describe.Result(g.Result)
	}
}

// offBoard words each reason for a result that the moves do not explain.
var offBoard = map[string]string{
	tourney.ByTime: "on time", tourney.ByWithdrawal: "by withdrawal", tourney.ByRuling: "by ruling",
	tourney.ByDefault: "by default", tourney.ByResignation: "by resignation",
}

// Manner is "on time", "by ruling" and so on, for a list. It is empty if the result speaks for itself.
func Manner(g tourney.Game) string {
	if g.Status != tourney.Finished {
		return ""
	}
	return offBoard[g.Reason]
}

// Groups gives each group of an event its title, and each of its rounds, by the names that its games carry.
type Groups map[place]string

type place struct {
	stage, group string
	round        int
}

// GroupsOf reads the titles from an event's standings.
func GroupsOf(s tourney.Standings) Groups {
	titles := Groups{}
	for _, stage := range s.Stages {
		for _, group := range stage.Groups {
			title := table.Title(stage, group).String()
			titles[place{stage.Name, group.Name, 0}] = title
			for round := 1; round <= group.Round; round++ {
				name := table.RoundName(group, round, false).String()
				titles[place{stage.Name, group.Name, round}] = title + ", " + name
			}
		}
	}
	return titles
}

// Of returns the title of a game's group, with its round if it has one.
func (titles Groups) Of(g tourney.Game) string {
	return cmp.Or(titles[place{g.Stage, g.Group, g.Round}], describe.Line(g.Stage))
}

// Start names a game's start position, unless it is the variant's usual one.
func Start(g tourney.Game) string {
	if v, err := g.Rules(); err == nil {
		if usual, err := v.Start(""); err == nil && !usual.Drawn() && usual.Nth(0) == g.Setup {
			return ""
		}
	}
	return cmp.Or(g.Setup.Rank, g.Setup.FEN)
}

var drawnStarts = map[string]string{"fischer": "Fischer Random", "shuffle": "shuffled", "full": "fully shuffled"}

// Kind says what an event plays, and from what start unless that is the usual one.
func Kind(s tourney.Settings) string {
	v, err := s.Rules()
	if err != nil {
		return describe.Line(s.Variant)
	}
	start, err := v.Start(s.Start)
	switch usual, _ := v.Start(""); {
	case err != nil || start.Name() == usual.Name():
		return v.Name()
	case start.Drawn():
		return v.Name() + ", " + cmp.Or(drawnStarts[start.Name()], start.Name()) + " start"
	default:
		return v.Name() + " from " + cmp.Or(start.Nth(0).Rank, "a set position")
	}
}

// Ended returns the games that have ended, the latest first.
func Ended(games []tourney.Game) []tourney.Game {
	ended := slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool { return g.Status == tourney.Playing })
	slices.SortFunc(ended, func(a, b tourney.Game) int {
		return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(b.ID, a.ID))
	})
	return ended
}

// Unplayed reports whether a game is void with no move to show. An import or a withdrawal can leave hundreds.
func Unplayed(g tourney.Game) bool { return g.Status == tourney.Cancelled && len(g.Turns) == 0 }

// AsOf returns the time of the newest standings.
func AsOf(events []tourney.Publication) (newest time.Time) {
	for _, event := range events {
		if event.Standings.AsOf.After(newest) {
			newest = event.Standings.AsOf
		}
	}
	return newest
}

// Position is a start position and what to call it.
type Position struct {
	Title   string
	Diagram rules.Diagram
}

// Shared returns the start positions that a draw gave its games to share.
func Shared(d tourney.Draw) ([]Position, error) {
	positions := make([]Position, len(d.Drawn))
	for i, drawn := range d.Drawn {
		p, err := d.Position(drawn)
		if err != nil {
			return nil, err
		}
		positions[i] = Position{cmp.Or(drawn.Rank, "A set position"), p.Diagram()}
	}
	return positions, nil
}
