// Package format decides who plays whom in a group, when the group is over, and its order.
// It is pure: players are numbers from 0.
package format

import (
	"slices"

	"chesspost/tourney/internal/ranking"
)

// Format is a way to play a group: [AllPlayAll], [Swiss] or [Knockout].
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
	// Absent is by player, and may be nil. Those who have withdrawn are not paired in a further round.
	Absent []bool
	// Byes are those given in a Swiss, and Chosen those whom the director has sent on from a knockout's tie.
	Byes, Chosen []InRound
}

// InRound is a player in some round.
type InRound struct {
	Player int `json:"player"`
	Round  int `json:"round"`
}

// Nobody is the opponent of a player who has a bye.
const Nobody = -1

func (g Group) absent(player int) bool { return g.Absent != nil && g.Absent[player] }

func (g Group) inPlay() bool {
	return slices.ContainsFunc(g.Games, func(game Game) bool { return !game.Finished })
}

// Round returns the latest that has games, or 0.
func (g Group) Round() (latest int) {
	for _, game := range g.Games {
		latest = max(latest, game.Round)
	}
	return latest
}

// Game is a game that has been made. A void one counts for nothing, and is not played again.
type Game struct {
	ranking.Game
	Void bool
	// Provisional is set if the game goes on, but has a result by which a Swiss is paired.
	Provisional bool
	// Round is from 1, or 0 in an all-play-all.
	Round int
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

// Pairing is a game to be made, or in a Swiss a bye for White.
type Pairing struct {
	White, Black int
	Cycle        int
	// Position is the game's shared start position, from 0: within its cycle, or with a Round, within the stage.
	Position int
	Round    int
}

// match returns the games of two players in one round, after some that they have had.
// The colours alternate, and each two games have one position.
func match(white, black, round, had, cycles int) []Pairing {
	games := make([]Pairing, cycles)
	for i := range games {
		games[i] = Pairing{white, black, had + i, (round-1)*PositionsFor(cycles) + i/2, round}
		if (had+i)%2 == 1 {
			games[i].White, games[i].Black = black, white
		}
	}
	return games
}

// PositionsFor returns how many positions each round of a Swiss or a knockout has.
func PositionsFor(cycles int) int { return (cycles + 1) / 2 }
