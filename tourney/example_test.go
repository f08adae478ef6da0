package tourney_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"chesspost/tourney"
)

func Example() {
	dir, err := os.MkdirTemp("", "chesspost")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	office, err := tourney.Open(filepath.Join(dir, "chesspost.db"),
		tourney.Options{Create: true, Address: "chess@example.org"})
	if err != nil {
		log.Fatal(err)
	}
	defer office.Close()

	settings := tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant, settings.Cycles = "match", "A Sample Match", "progressive", 1
	for _, request := range []tourney.Request{
		tourney.CreateEvent{Settings: settings, Entrants: []tourney.Entrant{
			{Name: "Ann Sample", Email: "ann@example.org"},
			{Name: "Bob Sample", Email: "bob@example.org"},
		}},
		tourney.StartEvent{Event: "match"},
		tourney.EnterTurn{Game: 1, Turn: "e4"},
		tourney.EnterTurn{Game: 1, Turn: "e5, Bg4"},
		tourney.EnterTurn{Game: 1, Turn: "a6, a5"},
		tourney.EnterTurn{Game: 1, Turn: "Bc4, Qh5, Qxf7"},
	} {
		outcome, err := office.Do(time.Now(), request)
		if err != nil {
			log.Fatal(err)
		}
		if outcome.Refused != "" {
			fmt.Println(outcome.Refused)
		}
	}
	game, err := office.Game(time.Now(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Moves(), game.Result, game.Reason)
	// Output:
	// Move 2 of 2, Bg4: your pawn on d7 is in the way.
	// [[e4] [a6 a5] [Bc4 Qh5 Qxf7#]] 1-0 mate
}
