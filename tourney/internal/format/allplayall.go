package format

import "chesspost/tourney/internal/ranking"

// AllPlayAll has every pair meet, with all games played at once.
type AllPlayAll struct {
	// Cycles is how often each pair meets. Zero is twice in a group of up to five, and else once.
	Cycles int
}

// CyclesFor returns how often each pair meets in a group of some size.
func (f AllPlayAll) CyclesFor(players int) int {
	switch {
	case f.Cycles > 0:
		return f.Cycles
	case players <= 5:
		return 2
	}
	return 1
}

// Next returns the games that each pair still lacks. In each cycle the colours are as level as
// they can be, and nobody has one position twice with one colour. Each further cycle reverses the colours.
func (f AllPlayAll) Next(group Group) []Pairing {
	whites := map[[2]int]int{} // by White and Black
	surplus := make([]int, group.Players)
	seat := func(white, black int) {
		whites[[2]int{white, black}]++
		surplus[white]++
		surplus[black]--
	}
	for _, game := range group.Games {
		seat(game.White, game.Black)
	}
	seats := group.Players | 1 // an even group has a bye
	var pairings []Pairing
	for cycle := range f.CyclesFor(group.Players) {
		for i := range group.Players {
			for j := i + 1; j < group.Players; j++ {
				white, black, distance := i, j, j-i
				if distance%2 == 0 {
					white, black, distance = j, i, seats-distance
				}
				asIs, reversed := whites[[2]int{white, black}], whites[[2]int{black, white}]
				if asIs+reversed > cycle {
					continue
				}
				// Games that were given, or a late entry, may have upset the pattern.
				if asIs > reversed || asIs == reversed && len(group.Games) > 0 && surplus[white] > surplus[black] {
					white, black = black, white
				}
				seat(white, black)
				pairings = append(pairings, Pairing{white, black, cycle, (distance - 1) / 2, 0})
			}
		}
	}
	return pairings
}

// Over reports whether every pair has had all its games, and they have ended.
func (f AllPlayAll) Over(group Group) bool {
	return !group.inPlay() && len(f.Next(group)) == 0
}

// Order ranks by score, and then by the tiebreaks.
func (AllPlayAll) Order(group Group) []ranking.Line {
	return ranking.Rank(group.Players, group.counted(), group.Tiebreaks)
}

// Prospects claims only what no result of the open games can change.
func (AllPlayAll) Prospects(group Group, places int, absent []bool) []ranking.Prospect {
	return ranking.Prospects(group.Players, group.counted(), group.Tiebreaks, places, absent)
}
