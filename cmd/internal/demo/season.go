package demo

import (
	"context"
	"math/rand/v2"
	"time"

	"chesspost/internal/sampleplayer"
	"chesspost/rules"
	"chesspost/tourney"
)

// season sets a club up as it might be after some months. The director enters the turns, which is quicker than mail.
type season struct {
	*club
	player sampleplayer.Player
}

func (s season) prepare(ctx context.Context) error {
	var created [3]tourney.CreateEvent
	for i, name := range []string{championshipName, extinctionName, seasonName} {
		var err error
		if created[i], err = s.writeEvent(name, ""); err != nil {
			return err
		}
	}
	championship, extinction, spring := created[0], created[1], created[2]
	match := func(id tourney.EventID, name, variant string, players ...tourney.Entrant) tourney.CreateEvent {
		settings := spring.Settings
		settings.ID, settings.Name, settings.Variant = id, name, variant
		return tourney.CreateEvent{Settings: settings, Entrants: players}
	}
	guest, ann, bob, cleo := spring.Entrants[0], spring.Entrants[1], spring.Entrants[2], spring.Entrants[3]
	unfinished := match("winter", "Sample Winter Match", "progressive", bob, cleo)
	for _, event := range []struct {
		tourney.CreateEvent
		turns int
	}{
		{championship, toTheEnd}, {extinction, 8}, {spring, 3}, {unfinished, 4},
		{match("alice", "Sample Alice Match", "alice", guest, ann), 4},
		{match("avalanche", "Sample Avalanche Match", "avalanche", guest, bob), 4},
	} {
		if err := s.play(ctx, event.CreateEvent, event.turns); err != nil {
			return err
		}
	}
	// The end date sends a game for a ruling, and an address with no mailbox leaves a mail stuck.
	unfinished.Settings.Ends = time.Now().Add(time.Second)
	lost := tourney.Entrant{ID: "jo", Name: "Jo Sample", Email: "jo@mistyped.example.org"}
	summer := match("summer", "Sample Summer Open", "chess", ann, lost)
	return s.do(tourney.AmendEvent{Settings: unfinished.Settings}, summer,
		tourney.Announce{Event: summer.Settings.ID, Subject: "Entries are open", Text: "Do tell your friends."})
}

// toTheEnd, as a number of turns, also has one side resign a game that has not ended by then.
const toTheEnd = enoughSeries

// play starts an event, and plays so many turns of each game. The guest's go on until the guest is to move.
func (s season) play(ctx context.Context, create tourney.CreateEvent, turns int) error {
	if err := s.do(create, tourney.StartEvent{Event: create.Settings.ID}); err != nil {
		return err
	}
	games, err := s.office.Games(time.Now(), create.Settings.ID)
	if err != nil {
		return err
	}
	for _, g := range games {
		p, err := g.Position(0)
		if err != nil {
			return err
		}
		var requests []tourney.Request
		over := func() bool { return p.Outcome().Over() }
		for !over() && (len(requests) < turns || g.Seat(p.ToMove().Other()).ID == guestID) {
			turn, err := p.Play(p.Variant().Join(s.player.Choose(ctx, p, turns != toTheEnd)), "")
			if err != nil {
				return err
			}
			requests, p = append(requests, tourney.EnterTurn{Game: g.ID, Turn: turn.String()}), turn.After
		}
		if turns == toTheEnd && !over() {
			loser := g.Seat(rules.Color(rand.IntN(2))).Person
			requests = append(requests, tourney.EnterCommand{Game: g.ID, Player: loser, Command: tourney.Resign})
		}
		if err := s.do(requests...); err != nil {
			return err
		}
	}
	return ctx.Err()
}
