package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"chesspost/internal/english"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

// person is what one player has done in all events.
type person struct {
	seat             tourney.Seat
	events           []*appearance
	Won, Drawn, Lost int
}

// appearance is a person's part in one event.
type appearance struct {
	Event    link
	Placings []placing
	Games    []gameLine
	event    tourney.EventID
}

type placing struct{ Group, Place, Score, Notes string }

func personOf(seat tourney.Seat) tourney.PlayerID { return cmp.Or(seat.Person, seat.ID) }

// peopleOf gathers everybody's events in one pass, and returns them in order of name.
func peopleOf(events []tourney.Publication) []*person {
	people := map[tourney.PlayerID]*person{}
	top := up(playerPath(tourney.Seat{}))
	for _, e := range events {
		part := func(seat tourney.Seat) *appearance {
			p := people[personOf(seat)]
			if p == nil {
				p = &person{seat: seat}
				people[personOf(seat)] = p
			}
			if id := e.Event.Settings.ID; len(p.events) == 0 || p.events[len(p.events)-1].event != id {
				p.events = append(p.events, &appearance{Event: eventLink(top, e.Event.Settings), event: id})
			}
			return p.events[len(p.events)-1]
		}
		for _, entry := range e.Event.Entries {
			part(entry.Seat)
		}
		for _, t := range table.Of(e.Standings) {
			for _, line := range t.Lines {
				a := part(line.Player)
				place := fmt.Sprintf("%s of %d", line.Ordinal(), len(t.Lines))
				if line.Rank == "" {
					place = "Unplaced"
				}
				a.Placings = append(a.Placings, placing{t.Title, place, line.Total, placingNotes(line)})
			}
		}
		groups := caption.GroupsOf(e.Standings)
		for _, g := range e.Games {
			line := lineOf(top, g, groups.Of(g))
			for _, side := range []rules.Color{rules.White, rules.Black} {
				a := part(g.Seat(side))
				a.Games = append(a.Games, line)
				people[personOf(g.Seat(side))].count(g, side)
			}
		}
	}
	alphabet := collate.New(language.Und)
	return slices.SortedFunc(maps.Values(people), func(a, b *person) int {
		return cmp.Or(alphabet.CompareString(a.seat.Name, b.seat.Name), cmp.Compare(personOf(a.seat), personOf(b.seat)))
	})
}

func placingNotes(line table.Line) string {
	if line.Remaining == 0 {
		return line.Notes
	}
	return strings.TrimPrefix(fmt.Sprintf("%s, %d to play", line.Notes, line.Remaining), ", ")
}

func (p *person) count(g tourney.Game, side rules.Color) {
	switch {
	case g.Status != tourney.Finished:
	case g.Result == rules.Draw:
		p.Drawn++
	case g.Result == rules.WinFor(side):
		p.Won++
	default:
		p.Lost++
	}
}

type playerPage struct {
	frame
	Record string
	Events []*appearance
}

func (b *builder) writePlayer(p *person) error {
	path := playerPath(p.seat)
	page := playerPage{b.frame(table.Name(p.seat), path), "No game has ended yet", slices.Clone(p.events)}
	slices.Reverse(page.Events)
	if played := p.Won + p.Drawn + p.Lost; played > 0 {
		page.Record = fmt.Sprintf("%s: %d won, %d drawn, %d lost",
			english.Count(played, "game"), p.Won, p.Drawn, p.Lost)
	}
	return b.writePage(path, "player.html", page)
}

type playersPage struct {
	frame
	Players []playerLine
}

type playerLine struct {
	link
	*person
	Events int
}

func (b *builder) writePlayers(people []*person) error {
	page := playersPage{frame: b.frame("Players", playersPath)}
	for _, p := range people {
		page.Players = append(page.Players, playerLine{playerLink(page.Top, p.seat), p, len(p.events)})
	}
	return b.writePage(playersPath, "players.html", page)
}
