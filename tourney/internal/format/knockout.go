package format

import (
	"math/bits"
	"slices"

	"chesspost/tourney/internal/ranking"
)

// Knockout sends on the winner of each match. Players are numbered in order of seed.
// The bracket follows from the results alone, so a changed ruling changes it too.
type Knockout struct {
	// Cycles is how many games a match has, and its replay.
	Cycles int
	// Advance is how many players are left at the end: a power of two, or 0 for one.
	Advance int
}

// Unknown stands in a bracket for the winner of a match that is not decided.
const Unknown = -2

// Match is a place in a bracket.
type Match struct {
	// Players and Winner may be [Nobody] or [Unknown].
	Players [2]int
	Winner  int
	State   MatchState
	// Games are places in Group.Games. Those after the first Cycles are the replay.
	Games  []int
	Halves [2]int
	// lacks is set if its games, or those of its replay, are yet to be made.
	lacks bool
}

// MatchState says how far a match has come, or how it was decided.
type MatchState int

// The states of a match.
const (
	Open MatchState = iota
	Tied
	Won
	Chosen
	Bye
	Walkover
)

// Seats returns how many places the first round has, byes included.
func Seats(players int) int { return 1 << bits.Len(uint(players-1)) }

// seedOrder returns the seeds as they stand in the bracket. The best two can meet only in the final, and so on.
func seedOrder(players int) []int {
	order := []int{0}
	for len(order) < players {
		var wider []int
		for _, seed := range order {
			wider = append(wider, seed, 2*len(order)-1-seed)
		}
		order = wider
	}
	for i, seed := range order {
		if seed >= players {
			order[i] = Nobody
		}
	}
	return order
}

// Bracket returns every round. The winners of matches 2i and 2i+1 meet in match i of the next.
func (f Knockout) Bracket(group Group) (rounds [][]Match) {
	type meeting struct{ round, low, high int }
	games, reached := map[meeting][]int{}, make([]int, group.Players)
	for i, g := range group.Games {
		at := meeting{g.Round, min(g.White, g.Black), max(g.White, g.Black)}
		games[at] = append(games[at], i)
		reached[g.White], reached[g.Black] = max(reached[g.White], g.Round), max(reached[g.Black], g.Round)
	}
	left := seedOrder(group.Players)
	for round := 1; len(left) > max(f.Advance, 1); round++ {
		var matches []Match
		var winners []int
		for pair := range slices.Chunk(left, 2) {
			m := Match{Players: [2]int(pair), Winner: Unknown}
			if !slices.Contains(pair, Unknown) {
				m.Games = games[meeting{round, slices.Min(pair), slices.Max(pair)}]
				// Whoever withdraws does so in the last round in which they were paired.
				gone := func(p int) bool { return p == Nobody || group.absent(p) && reached[p] <= round }
				f.decide(&m, group, round, gone)
			}
			matches, winners = append(matches, m), append(winners, m.Winner)
		}
		rounds, left = append(rounds, matches), winners
	}
	return rounds
}

func (f Knockout) decide(m *Match, group Group, round int, gone func(player int) bool) {
	made := m.Games
	m.Games = made[:min(len(made), f.Cycles)]
	ended, counts := m.tally(group)
	if m.lacks = len(made) == 0; !m.lacks && ended && counts && m.Halves[0] == m.Halves[1] {
		m.Games, m.lacks = made, len(made) == f.Cycles
		ended, _ = m.tally(group)
	}
	ended = ended && !m.lacks
	for i, p := range m.Players {
		switch other := m.Players[1-i]; {
		case gone(p):
			continue
		case other == Nobody:
			m.State = Bye
		case ended && m.Halves[i] > m.Halves[1-i]:
			m.State = Won
		case gone(other):
			m.State = Walkover
		case ended && m.Halves[0] == m.Halves[1] && slices.Contains(group.Chosen, InRound{p, round}):
			m.State = Chosen
		default:
			continue
		}
		m.Winner, m.lacks = p, false
		return
	}
	if gone(m.Players[0]) && gone(m.Players[1]) {
		m.State, m.Winner, m.lacks = Walkover, Nobody, false
	} else if ended {
		m.State = Tied
	}
}

// tally adds up the match's games. It reports whether all have ended, and whether any is not void.
func (m *Match) tally(group Group) (ended, counts bool) {
	m.Halves, ended = [2]int{}, true
	for _, i := range m.Games {
		g := group.Games[i]
		ended, counts = ended && g.Finished, counts || !g.Void
		if white := slices.Index(m.Players[:], g.White); g.Finished && !g.Void {
			m.Halves[white] += g.WhiteHalves
			m.Halves[1-white] += g.BlackHalves()
		}
	}
	return ended, counts
}

func undecided(m Match) bool { return m.Winner == Unknown }

// Next begins a round when those before it are decided, and a replay as soon as its match is tied.
func (f Knockout) Next(group Group) (pairings []Pairing) {
	surplus := make([]int, group.Players)
	for _, g := range group.Games {
		surplus[g.White]++
		surplus[g.Black]--
	}
	ready := true
	for round, matches := range f.Bracket(group) {
		for _, m := range matches {
			if !m.lacks || !ready && len(m.Games) == 0 {
				continue
			}
			white, black := slices.Min(m.Players[:]), slices.Max(m.Players[:])
			if len(m.Games) > 0 {
				white, black = group.Games[m.Games[0]].White, group.Games[m.Games[0]].Black
			} else if surplus[white] > surplus[black] {
				white, black = black, white
			}
			pairings = append(pairings, match(white, black, round+1, len(m.Games), f.Cycles)...)
		}
		ready = ready && !slices.ContainsFunc(matches, undecided)
	}
	return pairings
}

// Strays returns the places in Group.Games of those that belong to no match, since an earlier result has changed.
func (f Knockout) Strays(group Group) (strays []int) {
	placed := make([]bool, len(group.Games))
	for _, m := range slices.Concat(f.Bracket(group)...) {
		for _, i := range m.Games {
			placed[i] = true
		}
	}
	for i := range placed {
		if !placed[i] {
			strays = append(strays, i)
		}
	}
	return strays
}

// Over reports whether every match is decided.
func (f Knockout) Over(group Group) bool {
	return !group.inPlay() && !slices.ContainsFunc(slices.Concat(f.Bracket(group)...), undecided)
}

// places gives those who went out in one round the same place, and 1 to those who are still in.
func (f Knockout) places(group Group) []int {
	places := slices.Repeat([]int{1}, group.Players)
	for _, matches := range f.Bracket(group) {
		for _, m := range matches {
			for _, p := range m.Players {
				if p >= 0 && !undecided(m) && p != m.Winner {
					places[p] = len(matches) + 1
				}
			}
		}
	}
	return places
}

// Order ranks by the round reached, and then by seed.
func (f Knockout) Order(group Group) []ranking.Line {
	places, lines := f.places(group), ranking.Rank(group.Players, group.counted(), nil)
	for i, line := range lines {
		lines[i].Place = places[line.Player]
	}
	slices.SortFunc(lines, func(a, b ranking.Line) int { return (a.Place-b.Place)*group.Players + a.Player - b.Player })
	return lines
}

// Prospects gives the place of a winner who is absent to the player whom they last beat.
func (f Knockout) Prospects(group Group, _ int, absent []bool) []ranking.Prospect {
	group.Absent = absent
	prospects, rounds := make([]ranking.Prospect, group.Players), f.Bracket(group)
	for p, place := range f.places(group) {
		if place > 1 || absent[p] {
			prospects[p] = ranking.Out
		}
	}
	for _, m := range rounds[len(rounds)-1] {
		if m.Winner >= 0 {
			prospects[m.Winner] = ranking.Qualified
		}
	}
	return prospects
}
