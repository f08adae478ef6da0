package tourney_test

import (
	"fmt"
	"testing"

	"chesspost/tourney"
)

func TestASlipAgainstTheWrongGameIsRefused(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.Variant = "chess" }), samples(3))
	c.start(cup(func(s *tourney.Settings) { s.ID = "other" }), samples(5)[3:])
	own := c.game(1)
	slip := tourney.EnterTurn{Game: own.ID, Turn: "e4", Player: own.White.ID, Number: 1}
	for _, slip.Game = range []tourney.GameID{2, 3, 4} { // one without them, one as Black, and another event's
		c.refuses(slip, fmt.Sprintf("%s is to move in game 1 (turn 1, against %s).", own.White.Name, own.Black.Name))
	}
	slip.Game = own.ID
	c.do(slip)
	c.refuses(slip, "is to move in no game")
	c.enter(own.ID, "e5")
	slip.Turn = "d4"
	c.refuses(slip, "waits for turn 2, not for turn 1")
}
