// Package format decides who plays whom in a group, when the group is over, and its order.
// It is pure: players are numbers from 0, and nothing here is stored.
package format

import "chesspost/tourney/internal/ranking"

// Format is a way to play a group, such as [AllPlayAll].
type Format interface {
	// Next returns the games that should begin now.
	Next(Group) []Pairing
	// Over reports whether the group has played its last game.
	Over(Group) bool
	// Order returns the players' figures in order of place.
	Order(Group) []ranking.Line
	// Prospects says, by player, who is sure to take one of the first places. The absent cannot.
	Prospects(group Group, places int, absent []bool) []ranking.Prospect
}

// Group is a group as it stands.
type Group struct {
	Players   int
	Games     []Game
	Tiebreaks []ranking.Tiebreak
}

// Game is a game that has been made. A void one counts for nothing, and is not played again.
type Game struct {
	ranking.Game
	Void bool
}

// counted returns the games that are not void.
func (g Group) counted() []ranking.Game {
	var counted []ranking.Game
	for _, game := range g.Games {
		if !game.Void {
			counted = append(counted, game.Game)
		}
	}
	return counted
}

// Pairing is a game to be made.
type Pairing struct {
	White, Black int
	Cycle        int
	// Position is the game's shared start position within its cycle, from 0.
	Position int
}
