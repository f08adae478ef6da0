package reports

import (
	"cmp"
	"slices"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) gamesInPlay() {
	d.setTitle("mail.games.title")
	d.noticeText()
	if len(d.n.Games) == 0 {
		d.tell(body.Paragraph, "mail.games.none")
		return
	}
	waiting := len(d.waitingGames())
	d.tell(body.Paragraph, "mail.games.count", "Count", len(d.n.Games), "Waiting", waiting)
	d.listGames(d.byUrgency(d.n.Games), d.whoseMove)
	if waiting > 0 && !d.paper {
		d.tell(body.Paragraph, "mail.games.how_to_move")
	}
}

// otherGames lists the games, besides the notice's own, that wait for the recipient's move.
func (d *draft) otherGames() {
	if games := d.waitingGames(); len(games) > 0 {
		d.tell(body.Heading, "mail.games.others", "Count", len(games))
		d.listGames(games, d.whoseMove)
		d.tell(body.Paragraph, "mail.games.reply_there")
	}
}

// waitingGames returns the listed games that wait for the recipient, without the one that the notice is about.
func (d *draft) waitingGames() []tourney.Game {
	return slices.DeleteFunc(d.byUrgency(d.n.Games), func(g tourney.Game) bool {
		return !d.waitsForRecipient(g) || d.n.Game != nil && g.ID == d.n.Game.ID
	})
}

func (d *draft) waitsForRecipient(g tourney.Game) bool {
	return g.Status == tourney.Playing && g.Seat(g.ToMove).Person == d.n.To.Person
}

// byUrgency returns games with those that wait for the recipient first, then by deadline, with stopped clocks last.
func (d *draft) byUrgency(games []tourney.Game) []tourney.Game {
	return slices.SortedStableFunc(slices.Values(games), d.compareUrgency)
}

func (d *draft) compareUrgency(a, b tourney.Game) int {
	last := func(is bool) int {
		if is {
			return 1
		}
		return 0
	}
	return cmp.Or(
		last(!d.waitsForRecipient(a))-last(!d.waitsForRecipient(b)),
		last(a.Deadline.IsZero())-last(b.Deadline.IsZero()),
		a.Deadline.Compare(b.Deadline))
}

// listGames lists games of the recipient's, each followed by the sentence that more returns for it.
func (d *draft) listGames(games []tourney.Game, more func(tourney.Game) string) {
	d.Add(body.List, listed(d, games, func(g tourney.Game) string {
		side := d.sideIn(g)
		opponent := nameOf(g.Seat(side.Other()))
		return d.say("mail.games.opponent", "Game", g.ID, "Side", side.Text(), "Opponent", opponent) + " " + more(g)
	})...)
}

// sideIn returns the recipient's side in one of their games.
func (d *draft) sideIn(g tourney.Game) rules.Color {
	if g.Black.Person == d.n.To.Person {
		return rules.Black
	}
	return rules.White
}

func (d *draft) whoseMove(g tourney.Game) string {
	return d.say("mail.games.whose_move", "Yours", d.waitsForRecipient(g),
		"Event", describe.Shorten(g.EventName, longestEventName), "Deadline", d.deadline(g), "Stopped", g.Stopped)
}

// deadline writes when a listed game's turn is due. It is empty if no clock runs.
func (d *draft) deadline(g tourney.Game) string {
	if g.Deadline.IsZero() {
		return ""
	}
	return d.moment(g.Deadline)
}
