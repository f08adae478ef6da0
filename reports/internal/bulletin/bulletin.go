// Package bulletin sets standings, results, games and puzzles as a PDF to print, or as HTML for a word processor.
//
// What it says is decided once, as sections of parts. A medium only sets them.
package bulletin

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Bulletin says what goes into one.
type Bulletin struct {
	Club   string
	Events []tourney.Publication
	// Since leaves out the games that ended before it, unless they are among Games.
	Since   time.Time
	Puzzles int
	// Games, if set, are the only ones whose scores are given.
	Games *[]tourney.GameID
}

// medium sets a bulletin from top to bottom.
type medium interface {
	masthead(club, subtitle, dateline string)
	remark(text string)
	// event begins one, with its name, what it plays and its crosstables.
	event(s tourney.Standings, kind string)
	section(context.Context, section)
}

func (b Bulletin) club() string  { return cmp.Or(describe.Line(b.Club), "Correspondence chess") }
func (b Bulletin) title() string { return b.club() + " bulletin" }

func (b Bulletin) dateline() string {
	switch date := caption.AsOf(b.Events); {
	case !b.Since.IsZero():
		return msg.English.Date(date) + ", with games ended since " + msg.English.Date(b.Since)
	case !date.IsZero():
		return msg.English.Date(date)
	}
	return ""
}

func status(s tourney.Standings, kind string) string {
	return strings.TrimPrefix(kind+". "+table.Status(s)+".", ". ")
}

func (b Bulletin) set(ctx context.Context, m medium) error {
	m.masthead(b.club(), "Tournament bulletin", b.dateline())
	if len(b.Events) == 0 {
		m.remark("There are no events to report.")
	}
	// The search makes much garbage, which is collected sooner while few pages are in memory.
	found := b.findPuzzles(ctx)
	for _, event := range b.Events {
		ended := b.ended(event)
		groups := caption.GroupsOf(event.Standings)
		positions, errStarts := starts(event.Event.Draws, ended)
		games, err := scores(b.chosen(event.Games, ended), groups)
		if err = cmp.Or(errStarts, err, ctx.Err()); err != nil {
			return err
		}
		m.event(event.Standings, caption.Kind(event.Event.Settings))
		setSections(ctx, m, results(ended, groups, b.Since), positions, games)
	}
	setSections(ctx, m, tasks(found), solutions(found))
	return ctx.Err()
}

func setSections(ctx context.Context, m medium, sections ...section) {
	for _, s := range sections {
		if len(s.entries) > 0 {
			m.section(ctx, s)
		}
	}
}

// ended returns the games of an event that are reported.
func (b Bulletin) ended(event tourney.Publication) []tourney.Game {
	return slices.DeleteFunc(slices.Clone(event.Games), func(g tourney.Game) bool {
		return g.Status == tourney.Playing || g.Ended.Before(b.Since)
	})
}

// chosen returns the games of an event whose scores are given.
func (b Bulletin) chosen(all, ended []tourney.Game) (games []tourney.Game) {
	if b.Games == nil {
		games = slices.Clone(ended)
	} else {
		for _, id := range *b.Games {
			if at := slices.IndexFunc(all, func(g tourney.Game) bool { return g.ID == id }); at >= 0 {
				games = append(games, all[at])
			}
		}
	}
	return slices.DeleteFunc(games, func(g tourney.Game) bool {
		return g.Hidden || g.Status != tourney.Finished || len(g.Turns) == 0
	})
}
