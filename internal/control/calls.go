package control

import (
	"time"

	"chesspost/internal/publish"
	"chesspost/tourney"
)

// The queries. Each takes a [Client] and then the arguments of the office's method, as in
// Games(client, now, event). One line here serves both the client and the daemon.
// A query must change nothing, because it is repeated if the daemon stops before it answers.
var (
	Events       = call0("events", (*tourney.Office).Events)
	Event        = call1("event", (*tourney.Office).Event)
	Players      = call0("players", (*tourney.Office).Players)
	Games        = call2("games", (*tourney.Office).Games)
	Game         = call2("game", (*tourney.Office).Game)
	Journal      = call1("journal", (*tourney.Office).Journal)
	Standings    = call2("standings", (*tourney.Office).Standings)
	Publication  = call3("publication", (*tourney.Office).Publication)
	Publications = call2("publications", publish.Events[*tourney.Office])
	Ratings      = call2("ratings", (*tourney.Office).Ratings)
	Ballots      = call0("ballots", (*tourney.Office).Ballots)
	Ballot       = call1("ballot", (*tourney.Office).Ballot)
	Solvings     = call1("solvings", (*tourney.Office).Solvings)
	Solving      = call2("solving", (*tourney.Office).Solving)
	Ladder       = call1("ladder", (*tourney.Office).Ladder)
	Status       = call1("status", (*tourney.Office).Status)
	Outbox       = call0("outbox", (*tourney.Office).Outbox)
	Letters      = call2("letters", (*tourney.Office).Letters)
	Verify       = call0("verify", (*tourney.Office).Verify)
)

// SignInLink stores something, but may be repeated like a query: a link that nobody is given lapses.
var SignInLink = call2("sign-in-link", (*tourney.Office).SignInLink)

// doName names the only call that changes the database.
const doName = "do"

var (
	do      = requestCall(doName, (*tourney.Office).Do)
	preview = requestCall("preview", (*tourney.Office).Preview)
)

// Do carries out a request, at most once.
func (c *Client) Do(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return do(c, now, request{r})
}

// Preview says what a request would do.
func (c *Client) Preview(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return preview(c, now, request{r})
}
