package sample

import (
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

// Staged starts an event of some stages. The players are seeded in the order of their names.
func Staged(t testing.TB, stages []tourney.StagePlan, names ...string) *Event {
	t.Helper()
	settings := Settings("progressive")
	settings.Stages, settings.Cycles = stages, 0
	return start(t, settings, true, names)
}

// Decide gives each game that is being played the result that a function returns, unless that is empty.
func (e *Event) Decide(result func(tourney.Game) rules.Result) {
	e.t.Helper()
	for _, g := range e.Publication().Games {
		if g.Status == tourney.Playing && result(g) != "" {
			e.Do(tourney.Ruling{Game: g.ID, Action: tourney.SetResult, Result: result(g)})
		}
	}
}

// Favourite is a win for the better seed.
func Favourite(g tourney.Game) rules.Result {
	if white, black := g.White.ID, g.Black.ID; len(white) < len(black) || len(white) == len(black) && white < black {
		return rules.WhiteWins
	}
	return rules.BlackWins
}

// Post returns the mail that waits, and takes it as sent.
func (e *Event) Post() []tourney.Notice {
	e.t.Helper()
	due, err := e.Office.Pending(e.Now, 1_000_000, 0)
	Must(e.t, err)
	var deliveries []tourney.Delivery
	for _, n := range due.Notices {
		deliveries = append(deliveries, tourney.Delivery{Notice: n, At: e.Now})
	}
	_, err = e.Office.Delivered(e.Now, deliveries)
	Must(e.t, err)
	return due.Notices
}

// Swiss is an event in the second of three rounds. The favourites won the first, but for game 1,
// which goes on as a provisional draw.
func Swiss(t testing.TB, names ...string) *Event {
	t.Helper()
	e := Staged(t, []tourney.StagePlan{{Name: "Open", Format: tourney.Swiss, Rounds: 3}}, names...)
	e.Do(tourney.Ruling{Game: 1, Action: tourney.Provisional, Result: rules.Draw})
	e.Decide(func(g tourney.Game) rules.Result {
		if g.ID == 1 {
			return ""
		}
		return Favourite(g)
	})
	return e
}

// Cup is a knockout in its second round. The favourites won the first, each after a replay.
func Cup(t testing.TB, names ...string) *Event {
	t.Helper()
	e := Staged(t, []tourney.StagePlan{{Name: "Cup", Format: tourney.Knockout}}, names...)
	e.Decide(func(tourney.Game) rules.Result { return rules.Draw })
	e.Decide(Favourite)
	return e
}
