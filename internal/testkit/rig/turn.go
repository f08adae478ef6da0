package rig

import (
	"fmt"
	"math/rand/v2"

	"chesspost/rules"
)

// QuietTurn picks a random turn that does not end the game, and leaves the opponent such a turn too.
func QuietTurn(p *rules.Position, random *rand.Rand) (rules.Turn, error) {
	const tries = 200
	for range tries {
		turn := p.RandomTurn(random)
		if !turn.After.Outcome().Over() && !turn.After.RandomTurn(random).After.Outcome().Over() {
			return turn, nil
		}
	}
	return rules.Turn{}, fmt.Errorf("every turn tried ends the game at %s", p.FEN())
}
