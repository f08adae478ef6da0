package format

import (
	"slices"

	"chesspost/tourney/internal/ranking"
)

// AllPlayAll has every pair meet, with all games played at once.
type AllPlayAll struct {
	// Cycles is how often each pair meets. Zero is twice in a group of up to five, and else once.
	Cycles int
}

func (f AllPlayAll) cycles(players int) int {
	switch {
	case f.Cycles > 0:
		return f.Cycles
	case players <= 5:
		return 2
	}
	return 1
}

// Next returns the games that each pair still lacks. In each cycle the colours are as level as
// they can be, and nobody has one position twice with one colour. A second cycle reverses the colours.
func (f AllPlayAll) Next(group Group) []Pairing {
	met := map[[2]int]int{}
	for _, game := range group.Games {
		met[[2]int{min(game.White, game.Black), max(game.White, game.Black)}]++
	}
	seats := group.Players | 1 // an even group has a bye
	var pairings []Pairing
	for cycle := range f.cycles(group.Players) {
		for i := range group.Players {
			for j := i + 1; j < group.Players; j++ {
				white, black, distance := i, j, j-i
				if distance%2 == 0 {
					white, black, distance = j, i, seats-distance
				}
				if cycle%2 == 1 {
					white, black = black, white
				}
				if met[[2]int{i, j}] <= cycle {
					pairings = append(pairings, Pairing{white, black, cycle, (distance - 1) / 2})
				}
			}
		}
	}
	return pairings
}

// Over reports whether every pair has had all its games, and they have ended.
func (f AllPlayAll) Over(group Group) bool {
	return !slices.ContainsFunc(group.Games, func(g Game) bool { return !g.Finished }) && len(f.Next(group)) == 0
}

// Order ranks by score, and then by the tiebreaks.
func (AllPlayAll) Order(group Group) []ranking.Line {
	return ranking.Rank(group.Players, group.counted(), group.Tiebreaks)
}

// Prospects claims only what no result of the open games can change.
func (AllPlayAll) Prospects(group Group, places int, absent []bool) []ranking.Prospect {
	return ranking.Prospects(group.Players, group.counted(), group.Tiebreaks, places, absent)
}
