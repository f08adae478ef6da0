package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/marks"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) welcome() {
	settings := d.n.Event.Settings
	d.open("Welcome: play has begun")
	medium := "mail"
	if d.paper {
		medium = "letter"
	}
	d.Add(body.Paragraph, fmt.Sprintf("You are playing in %s%s. Whenever it is your move in a game, you will get a %s that shows the position. "+
		"This one needs no answer.", d.eventName(), d.ownGroup(), medium))
	d.officeWords()
	if len(d.n.Games) > 0 {
		d.Add(body.Heading, "Your opponents")
		d.listGames(func(g tourney.Game, _ rules.Color) string {
			if rank := unusualRank(g); rank != "" {
				return "The back rank is " + rank + "."
			}
			return ""
		})
	}
	d.Add(body.Heading, "The conditions")
	d.Add(body.List, describe.Conditions(settings, d.zone)...)
	if variant, err := rules.Lookup(settings.Variant); err == nil {
		d.Add(body.Heading, "The rules of "+variant.Name())
		d.Add(body.List, variant.Rules()...)
		if start, err := variant.Start(settings.Start); err == nil {
			d.Add(body.Heading, "The start position")
			d.Add(body.Paragraph, start.Rules())
		}
		d.Add(body.Heading, "How to write your moves")
		d.Add(body.List, append(d.notation(variant), d.ownLetters())...)
	}
	d.howToPlay()
}

var exampleMove = regexp.MustCompile(`\b[A-Za-z-]*[a-l]\d[\w=/-]*`)

// notation says how to write moves. An example may be legal somewhere, so in a mail each carries
// our mark, and is not played however a mail program breaks the lines.
func (d *draft) notation(variant *rules.Variant) []string {
	items := variant.Notation()
	if d.paper {
		return items
	}
	bar := strings.TrimSpace(marks.Moves)
	for i := range items {
		items[i] = exampleMove.ReplaceAllString(items[i], bar+"$0"+bar)
	}
	return append(items, "The upright bars only set off our examples. Leave them out of your own moves.")
}

// ownGroup names the recipient's stage and group as a clause, if the event has more than one.
func (d *draft) ownGroup() string {
	if d.n.Standings == nil || len(d.n.Standings.Stages) == 0 {
		return ""
	}
	stage := d.n.Standings.Stages[len(d.n.Standings.Stages)-1]
	if len(stage.Groups) < 2 && len(d.n.Event.Settings.Stages) < 2 {
		return ""
	}
	for _, group := range stage.Groups {
		if slices.ContainsFunc(group.Rows, func(row tourney.Row) bool { return row.Player.Person == d.n.To.Person }) {
			return " (" + table.Title(stage, group) + ")"
		}
	}
	return ""
}

// ownLetters gives the piece letters of the recipient's language, unless that is English.
func (d *draft) ownLetters() string {
	language := d.n.To.Language
	if language.Name() == rules.Language("").Name() {
		return ""
	}
	return fmt.Sprintf("Your moves are read with the %s letters: %s. We always write the English ones.", language.Name(), language.Letters())
}

// listGames lists the recipient's games, each with what more has to say of it.
func (d *draft) listGames(more func(g tourney.Game, side rules.Color) string) {
	items := make([]string, len(d.n.Games))
	for i, g := range d.n.Games {
		side := rules.White
		if g.Black.Person == d.n.To.Person {
			side = rules.Black
		}
		items[i] = fmt.Sprintf("Game %v: %s against %s. %s", g.ID, side, nameOf(g.Seat(side.Other())), more(g, side))
	}
	d.Add(body.List, items...)
}

func (d *draft) gamesInPlay() {
	d.open("Your games in play")
	d.officeWords()
	waiting := 0
	for _, g := range d.n.Games {
		if g.Seat(g.ToMove).Person == d.n.To.Person {
			waiting++
		}
	}
	if len(d.n.Games) == 0 {
		d.Add(body.Paragraph, "You have no games being played.")
		return
	}
	d.Add(body.Paragraph, fmt.Sprintf("You have %s in play, with %d waiting for your move.", english.Count(len(d.n.Games), "game"), waiting))
	d.listGames(func(g tourney.Game, side rules.Color) string {
		whose := "Their move"
		if g.ToMove == side {
			whose = "YOUR MOVE"
		}
		return fmt.Sprintf("%s in %s%s.", whose, describe.Shorten(g.EventName, longestEventName), d.due(g))
	})
	if waiting > 0 && !d.paper {
		d.Add(body.Paragraph, "To move, reply to the latest mail about that game. If you have lost it, reply to this one with two lines: "+
			"the word “game” with its number, and the word “board” under it.")
	}
}

// due says by when a listed game's turn is due, as a clause.
func (d *draft) due(g tourney.Game) string {
	switch {
	case !g.Deadline.IsZero():
		return ", due " + d.moment(g.Deadline)
	case g.Stopped != "":
		return "; the clock is not running: " + g.Stopped
	}
	return ""
}

func (d *draft) help() {
	d.open("Playing with " + cmp.Or(describe.Line(d.club.Name), "chesspost"))
	d.officeWords()
	if len(d.n.Events) > 0 {
		d.Add(body.Heading, "Open for entries")
		for _, event := range d.n.Events {
			d.openEvent(event.Settings)
		}
	}
	d.howToPlay()
	d.Add(body.Paragraph, d.ownLetters())
}

func (d *draft) openEvent(s tourney.Settings) {
	about := english.Sentence(describe.Shorten(s.Name, longestEventName))
	if variant, err := rules.Lookup(s.Variant); err == nil {
		about += " " + variant.Name() + ": " + variant.Summary()
	}
	about += " " + describe.TimeAllowed(s)
	if !s.EntriesClose.IsZero() {
		about += " Entries close on " + d.moment(s.EntriesClose) + "."
	}
	d.Add(body.Paragraph, about+" To take part, send these two lines, with your own name in the second:")
	d.Add(body.Moves, "enter "+string(s.ID), "name YOUR NAME")
}
