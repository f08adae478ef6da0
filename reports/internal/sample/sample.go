// Package sample makes events for the tests of what is published.
package sample

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// Begun is when every sample event starts.
var Begun = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

// Awkward are names that must stay text, and line up, in every format.
var Awkward = []string{
	"<script>alert(1)</script>", "=1+1", `O'Neil "Jr"`, `a|b\`,
	"Zoë Émile", "Δημήτρης Δείγμα", "Иван Образцов", "山田 太郎", "Smile 😀",
}

// Long are two namesakes, and names that are too long for a line and begin alike.
var Long = []string{
	"John Sample", "John Sample", "Christopher Featherstonehaugh-Sample", "Christopher Featherstonehaugh-Example",
	"María de los Ángeles Fernández de Córdoba y Álvarez de Toledo Ejemplo",
	"Wolfeschlegelsteinhausenbergerdorffsamplemuster",
}

// Mate is a Progressive game from the orthodox start that White wins.
var Mate = []string{"e4", "e5, a6", "Bc4, Qh5, Qxf7#"}

// Names returns so many plain names.
func Names(count int) []string {
	first := []string{"Ann", "Bob", "Carla", "Dmitri", "Eva", "Farid", "Greta", "Hugo", "Ines", "Jonas"}
	last := []string{"Sample", "Example", "Muster", "Esempio"}
	names := make([]string, count)
	for i := range names {
		names[i] = first[i%len(first)] + " " + last[(i+i/len(first))%len(last)]
	}
	return names
}

// Event is an event that is being played through a real office. Its players are p1, p2 and so on.
type Event struct {
	// Now is the time of the next request.
	Now    time.Time
	Office *tourney.Office

	t  testing.TB
	id tourney.EventID
}

// Settings returns the usual settings for a variant, with one game for each pair.
func Settings(variant string) tourney.Settings {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = "open-2027", "Sample Open 2027", variant, 1
	return s
}

// Start creates an event and starts it.
func Start(t testing.TB, settings tourney.Settings, names ...string) *Event {
	t.Helper()
	return start(t, settings, false, names)
}

func start(t testing.TB, settings tourney.Settings, seeded bool, names []string) *Event {
	t.Helper()
	office, err := tourney.Open(filepath.Join(t.TempDir(), "chesspost.db"),
		tourney.Options{Create: true, Address: "chess@example.org", Director: "director@example.org"})
	Must(t, err)
	t.Cleanup(func() { Must(t, office.Close()) })
	entrants := make([]tourney.Entrant, len(names))
	for i, name := range names {
		id := fmt.Sprint("p", i+1)
		entrants[i] = tourney.Entrant{ID: tourney.PlayerID(id), Name: name, Email: id + "@example.org"}
		if seeded {
			entrants[i].Rating = 2500 - i
		}
	}
	e := &Event{Now: Begun, t: t, id: settings.ID, Office: office}
	e.Do(tourney.CreateEvent{Settings: settings, Entrants: entrants})
	e.Do(tourney.StartEvent{Event: settings.ID})
	return e
}

// Do carries out a request.
func (e *Event) Do(r tourney.Request) {
	e.t.Helper()
	outcome, err := e.Office.Do(e.Now, r)
	if err != nil || outcome.Refused != "" {
		e.t.Fatalf("%+v: %v %s", r, err, outcome.Refused)
	}
}

// Play enters turns, each with a line of chat.
func (e *Event) Play(game tourney.GameID, turns ...string) {
	e.t.Helper()
	for _, turn := range turns {
		e.Do(tourney.EnterTurn{Game: game, Turn: turn, Chat: "private chat"})
	}
}

// Publication returns what may be published now.
func (e *Event) Publication() tourney.Publication {
	e.t.Helper()
	p, err := e.Office.Publication(e.Now, e.id, false)
	Must(e.t, err)
	return p
}

// Game returns a game of random turns, which is resigned if the rules have not ended it by then.
func Game(t testing.TB, id tourney.GameID, variant, startName string, turns int) tourney.Game {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(id), 1))
	v, err := rules.Lookup(variant)
	Must(t, err)
	start, err := v.Start(startName)
	Must(t, err)
	setup := start.Nth(random.IntN(start.Count()))
	p, err := v.Position(setup)
	Must(t, err)
	g := tourney.Game{
		ID: id, Event: "open-2027", EventName: "Sample Open 2027", Stage: "Final", Group: "A",
		White:   tourney.Seat{ID: "p1", Person: "p1", Name: "Ann Sample"},
		Black:   tourney.Seat{ID: "p2", Person: "p2", Name: "Bob Example"},
		Variant: variant, Setup: setup, Start: p.State(),
		Started: Begun, Ended: Begun.AddDate(0, 2, 0), Status: tourney.Finished,
	}
	for len(g.Turns) < turns && !p.Outcome().Over() {
		turn := p.RandomTurn(random)
		p = turn.After
		g.Turns = append(g.Turns, tourney.Turn{Moves: turn.SAN(), State: p.State()})
	}
	g.Result, g.Reason = p.Outcome().Result, p.Outcome().Reason
	if !p.Outcome().Over() {
		g.Result, g.Reason = rules.WinFor(p.ToMove().Other()), tourney.ByResignation
		g.Ending = p.ToMove().String() + " resigned."
	}
	return g
}

// Holding returns an event that holds games and has no tables.
func Holding(games ...tourney.Game) tourney.Publication {
	event := tourney.Event{Settings: Settings(games[0].Variant), Phase: tourney.Running}
	return tourney.Publication{Event: event, Games: games}
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Club is an event of the Awkward players, with every kind of game. Game 1 is the Mate, and game 2
// is being played, after "d4". Game 3 was drawn and game 4 made void by rulings. One player has
// withdrawn, and lost all that was left.
func Club(t testing.TB) tourney.Publication {
	t.Helper()
	settings := Settings("progressive")
	settings.Name, settings.Withdrawal = "<b>Open</b> 2027", tourney.WithdrawalForfeits
	settings.Subscribers = []string{"reader@example.org"}
	e := Start(t, settings, Awkward...)
	e.Play(1, Mate...)
	e.Play(2, "d4")
	e.Now = e.Now.AddDate(0, 0, 3)
	e.Do(tourney.Ruling{Game: 3, Action: tourney.SetResult, Result: rules.Draw, Reason: "private reason"})
	e.Do(tourney.Ruling{Game: 4, Action: tourney.Void, Reason: "private reason"})
	for _, entry := range e.Publication().Event.Entries {
		if running := e.Publication().Games[1]; entry.ID != running.White.ID && entry.ID != running.Black.ID {
			e.Do(tourney.Withdraw{Event: settings.ID, Player: entry.ID})
			break
		}
	}
	return e.Publication()
}
