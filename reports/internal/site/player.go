package site

import (
	"fmt"
	"slices"

	"chesspost/internal/english"
	"chesspost/reports/internal/table"
)

type playerPage struct {
	frame
	Record     string
	Ratings    []ratingHistory
	Events     []playerEvent
	Friendlies []gameLine
}

type playerEvent struct {
	Event    link
	Placings []placing
	Games    []gameLine
}

func (b *builder) writePlayer(p *person) error {
	page := playerPage{frame: b.frame(table.Name(p.seat), p.path), Record: "No game has ended yet"}
	if played := p.Won + p.Drawn + p.Lost; played > 0 {
		page.Record = fmt.Sprintf("%s: %d won, %d drawn, %d lost",
			english.Count(int(played), "game"), p.Won, p.Drawn, p.Lost)
	}
	page.Ratings = b.historiesOf(page.Top, personOf(p.seat))
	for _, a := range p.events {
		part := playerEvent{Event: a.link(page.Top)}
		for _, r := range a.games {
			switch {
			case !slices.Contains(r.players[:], a.place):
			case a.friendly:
				page.Friendlies = append(page.Friendlies, b.line(page.Top, a.summary, r, a.card.Kind))
			default:
				part.Games = append(part.Games, b.line(page.Top, a.summary, r, r.outcome.Value().group))
			}
		}
		for _, placing := range a.players[a.place].placings {
			part.Placings = append(part.Placings, placing.Value())
		}
		if !a.friendly {
			page.Events = append(page.Events, part)
		}
	}
	return b.writePage(p.path, "player.html", page)
}

func (p *person) link(top string) link { return link{table.Name(p.seat), top + p.path} }

type playersPage struct {
	frame
	Players []playerLine
}

type playerLine struct {
	link
	record
	Events int
}

func (b *builder) writePlayers() error {
	page := playersPage{frame: b.frame("Players", playersPath)}
	for _, p := range b.byName {
		page.Players = append(page.Players, playerLine{p.link(page.Top), p.record, len(p.events)})
	}
	return b.writePage(playersPath, "players.html", page)
}
