package reports_test

import (
	"log"
	"os"
	"time"

	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func ExampleWritePGN() {
	variant, err := rules.Lookup("progressive")
	if err != nil {
		log.Fatal(err)
	}
	start, err := variant.Position(rules.Setup{})
	if err != nil {
		log.Fatal(err)
	}
	game := tourney.Game{ // as tourney.Office.Publication returns it
		ID: 7, EventName: "Sample Open", Stage: "Final", Group: "A",
		White: tourney.Seat{Name: "Ann Sample"}, Black: tourney.Seat{Name: "Bob Example"},
		Variant: "progressive", Start: start.State(),
		Turns: []tourney.Turn{
			{Moves: []string{"e4"}}, {Moves: []string{"e5", "a6"}}, {Moves: []string{"Bc4", "Qh5", "Qxf7#"}},
		},
		Status: tourney.Finished, Result: rules.WhiteWins,
		Started: time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC), Ended: time.Date(2027, 1, 19, 0, 0, 0, 0, time.UTC),
	}
	if err := reports.WritePGN(os.Stdout, []tourney.Game{game}, reports.Club{Name: "Sample Club"}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "Sample Open"]
	// [Site "Sample Club"]
	// [Date "2027.01.04"]
	// [Round "-"]
	// [White "Ann Sample"]
	// [Black "Bob Example"]
	// [Result "1-0"]
	// [Variant "Progressive"]
	// [Stage "Final"]
	// [Section "A"]
	// [GameId "7"]
	// [EndDate "2027.01.19"]
	// [Termination "normal"]
	//
	// 1. e4 2. e5, a6 3. Bc4, Qh5, Qxf7# 1-0
}
