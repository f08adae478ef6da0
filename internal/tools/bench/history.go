package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/testkit/rig"
	"chesspost/rules"
	"chesspost/tourney"
)

// addHistory imports finished events that hold so many games, spread over the last twenty years.
// Each has four groups of five and a final of five, with two games for each pair.
func (s *sample) addHistory(ctx context.Context, games int) error {
	const groups, years = 4, 20
	scores, err := s.scores("progressive", 20, 7)
	if err != nil {
		return err
	}
	events := games / eventGames
	for n := range events {
		settings := tourney.DefaultSettings()
		settings.ID, settings.Name = tourney.EventID(fmt.Sprint("past-", n)), fmt.Sprint("Sample Past Event ", n)
		settings.Variant = "progressive"
		settings.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: groupSize, Advance: 1}, {Name: "Final"}}
		create, played := tourney.CreateEvent{Settings: settings}, tourney.ImportGames{Event: settings.ID}
		for i, number := range s.random.Perm(allPlayers)[:groups*groupSize] {
			create.Entrants = append(create.Entrants, sampleEntrant(number))
			create.Entrants[i].Group = fmt.Sprint(1 + i/groupSize)
		}
		ended := tourney.DateOf(time.Now().AddDate(0, 0, -1-(events-n)*years*365/events))
		for players := range slices.Chunk(create.Entrants, groupSize) {
			played.Games = append(played.Games, s.allPlayAll("Groups", players, scores, ended)...)
		}
		finalists := create.Entrants[groupSize/2:][:groupSize]
		played.Games = append(played.Games, s.allPlayAll("Final", finalists, scores, ended)...)
		if err := errors.Join(ctx.Err(), s.do(create), s.do(played)); err != nil {
			return err
		}
	}
	return nil
}

// allPlayAll returns two games for each pair, each with one of the scores and a random result.
func (s *sample) allPlayAll(
	stage string, players []tourney.Entrant, scores []string, ended tourney.Date,
) (games []tourney.ImportedGame) {
	for _, white := range players {
		for _, black := range players {
			if white.ID != black.ID {
				games = append(games, tourney.ImportedGame{
					Players: [2]string{string(white.ID), string(black.ID)}, Stage: stage, Ended: ended,
					Result: []rules.Result{rules.WhiteWins, rules.Draw, rules.BlackWins}[s.random.IntN(3)],
					Record: rules.Record{Score: scores[s.random.IntN(len(scores))]}, UsualStart: true,
				})
			}
		}
	}
	return games
}

// scores returns some random games of a variant that the rules have not ended.
func (s *sample) scores(key string, count, turns int) ([]string, error) {
	variant, err := rules.Lookup(key)
	if err != nil {
		return nil, err
	}
	start, err := variant.Position(rules.Setup{})
	if err != nil {
		return nil, err
	}
	scores := make([]string, count)
	for i := range scores {
		var moves [][]string
		for position := start; len(moves) < turns; {
			turn, err := rig.QuietTurn(position, s.random)
			if err != nil {
				return nil, err
			}
			moves, position = append(moves, turn.SAN()), turn.After
		}
		scores[i] = rules.Movetext(start, moves)
	}
	return scores, nil
}
