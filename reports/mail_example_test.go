package reports_test

import (
	"fmt"

	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func ExampleMail() {
	notice := tourney.Notice{
		Topic: tourney.TopicNote, Title: "A summer break", Text: []string{"All clocks stand still in August."},
	}
	message, err := reports.Mail(notice, reports.Club{Name: "Postal Chess Club"})
	if err != nil {
		panic(err)
	}
	fmt.Println(message.Subject)
	fmt.Print(message.Text)
	// Output:
	// [Postal Chess Club] A summer break
	// === A notice: no answer needed ===
	// === Please reply above this line ===
	//
	// A summer break
	//
	// All clocks stand still in August.
	//
	// This needs no answer.
	//
	// Sent by chesspost for Postal Chess Club.
	//
	// === End of chesspost message ===
}

func ExampleBoardText() {
	chess, _ := rules.Lookup("chess")
	position, _ := chess.ParseFEN("6k1/5p2/8/8/8/8/8/R3K3 b - - 0 1")
	fmt.Print(reports.BoardText(position.Diagram(), rules.Black))
	// Output:
	// _ _ _ K _ _ _ R  1
	// _ _ _ _ _ _ _ _  2
	// _ _ _ _ _ _ _ _  3
	// _ _ _ _ _ _ _ _  4
	// _ _ _ _ _ _ _ _  5
	// _ _ _ _ _ _ _ _  6
	// _ _ p _ _ _ _ _  7
	// _ k _ _ _ _ _ _  8
	// ---------------
	// h g f e d c b a
	// CAPITALS are White, small are Black.
	// K=king, R=rook, P=pawn, _=empty.
}
