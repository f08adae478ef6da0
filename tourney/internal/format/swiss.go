package format

import (
	"cmp"
	"iter"
	"slices"

	"chesspost/tourney/internal/matching"
	"chesspost/tourney/internal/ranking"
)

// Swiss pairs players of like score, round by round. Players are numbered in order of seed.
// docs/draw.md publishes its steps, so other steps need another method of draw.
type Swiss struct {
	Rounds int
	// Cycles is how many games each pairing plays.
	Cycles int
}

// Next pairs the next round, once every game has a result or a provisional one.
func (f Swiss) Next(group Group) []Pairing {
	unknown := slices.ContainsFunc(group.Games, func(g Game) bool { return !g.Finished && !g.Provisional })
	if unknown || group.Round() >= f.Rounds {
		return nil
	}
	return f.Pair(group, f.Scores(group))
}

// Over reports whether the last round has ended, or the last that can be paired.
func (f Swiss) Over(group Group) bool { return !group.inPlay() && len(f.Next(group)) == 0 }

// Order ranks by score and then by the tiebreaks. A bye scores as if all its round's games had been won.
func (f Swiss) Order(group Group) []ranking.Line {
	return ranking.Rank(group.Players, f.scored(group), group.Tiebreaks)
}

// Prospects claims nothing before the end, since any game can change anyone's Buchholz.
func (f Swiss) Prospects(group Group, places int, absent []bool) []ranking.Prospect {
	if f.Over(group) {
		return ranking.Prospects(group.Players, f.scored(group), group.Tiebreaks, places, absent)
	}
	prospects := make([]ranking.Prospect, group.Players)
	for p := range prospects {
		if absent[p] {
			prospects[p] = ranking.Out
		}
	}
	return prospects
}

func (f Swiss) scored(group Group) []ranking.Game {
	games := group.counted()
	for _, bye := range group.Byes {
		games = append(games, ranking.Game{White: bye.Player, Bye: true, WhiteHalves: 2 * f.Cycles})
	}
	return games
}

// Scores returns the halves by which each player is paired. They count provisional results.
func (f Swiss) Scores(group Group) []int {
	group.Games = slices.Clone(group.Games)
	for i := range group.Games {
		group.Games[i].Finished = true
	}
	halves := make([]int, group.Players)
	for _, line := range ranking.Rank(group.Players, f.scored(group), nil) {
		halves[line.Player] = line.Halves
	}
	return halves
}

// Pair returns the next round for some scores, or nil if there is no way to pair it.
func (f Swiss) Pair(group Group, halves []int) []Pairing {
	field, round := newField(group, halves), group.Round()+1
	var pairings []Pairing
	for board, pair := range field.best(round < f.Rounds) {
		if pair[0].player == Nobody {
			pairings = append(pairings, Pairing{White: pair[1].player, Black: Nobody, Round: round})
			continue
		}
		white, black := pair[0], pair[1]
		if !white.takesWhite(black, (board-len(field)%2)%2 == 0) {
			white, black = black, white
		}
		pairings = append(pairings, match(white.player, black.player, round, 0, f.Cycles)...)
	}
	return pairings
}

// contender is a player who is to be paired, or else the bye, as Nobody.
type contender struct {
	player, halves int
	// rank is its place in the field.
	rank int
	// met is by player, and hadBye stands in for it against Nobody.
	met    []bool
	hadBye bool
	// colours has a 1 for each round with more games as White, and a -1 for each with more as Black.
	colours []int
	surplus int
}

// field is in order of score, and then of seed.
type field []*contender

func newField(group Group, halves []int) (present field) {
	all, byRound, rounds := make(field, group.Players), make([][]int, group.Players), group.Round()
	for p := range all {
		all[p] = &contender{player: p, halves: halves[p], met: make([]bool, group.Players)}
		byRound[p] = make([]int, rounds+1)
	}
	for _, g := range group.Games {
		all[g.White].met[g.Black], all[g.Black].met[g.White] = true, true
		byRound[g.White][g.Round]++
		byRound[g.Black][g.Round]--
	}
	for _, bye := range group.Byes {
		all[bye.Player].hadBye = true
	}
	for p, c := range all {
		for _, whites := range byRound[p] {
			if whites != 0 {
				c.colours, c.surplus = append(c.colours, cmp.Compare(whites, 0)), c.surplus+whites
			}
		}
		if !group.absent(p) {
			present = append(present, c)
		}
	}
	slices.SortStableFunc(present, func(a, b *contender) int { return b.halves - a.halves })
	for rank, c := range present {
		c.rank = rank
	}
	return present
}

// before returns the colour that c had so many rounds ago, from 1, or 0.
func (c *contender) before(rounds int) int {
	if rounds > len(c.colours) {
		return 0
	}
	return c.colours[len(c.colours)-rounds]
}

// due is the colour that would level c's colours, or else vary them.
func (c *contender) due() int { return -cmp.Or(cmp.Compare(c.surplus, 0), c.before(1)) }

// owed is the colour that c has had two fewer of, or 0.
func (c *contender) owed() int { return -cmp.Compare(c.surplus/2, 0) }

// needs is the colour that c is owed, or else has not had for two rounds, or 0.
func (c *contender) needs() int { return cmp.Or(c.owed(), -(c.before(1)+c.before(2))/2) }

// takesWhite decides between c and a player of lower rank.
func (c *contender) takesWhite(other *contender, byDefault bool) bool {
	claim := cmp.Or(c.owed()-other.owed(), c.needs()-other.needs(), other.surplus-c.surplus, c.due()-other.due(),
		c.due())
	return claim > 0 || claim == 0 && byDefault
}

// colourRules each give the colour that a player must have, from the strictest to none.
var colourRules = []func(*contender) int{(*contender).needs, (*contender).owed, func(*contender) int { return 0 }}

// mostLookedAt bounds the search, under each rule, for a pairing that leaves one for the round after.
const mostLookedAt = 100

// best returns the first pairing under the strictest rule that has any. The bye, if there is one, comes first.
func (f field) best(lookAhead bool) (first [][2]*contender) {
	if len(f) < 2 {
		return nil
	}
	if len(f)%2 == 1 {
		f = append(slices.Clip(f), &contender{player: Nobody, rank: len(f)})
	}
	for _, rule := range colourRules {
		looked, must := 0, make([]int, len(f))
		for rank, c := range f {
			must[rank] = rule(c)
		}
		for pairs := range f.pairings(func(a, b *contender) bool { return must[a.rank]*must[b.rank] <= 0 }) {
			if !lookAhead || f.canFollow(pairs) {
				return pairs
			}
			if first == nil {
				first = pairs
			}
			if looked++; looked == mostLookedAt {
				break
			}
		}
	}
	return first
}

func (f field) canFollow(pairs [][2]*contender) bool {
	opponent := make(field, len(f))
	for _, pair := range pairs {
		opponent[pair[0].rank], opponent[pair[1].rank] = pair[1], pair[0]
	}
	return f.matching(func(a, b *contender) bool { return opponent[a.rank] != b }) != nil
}

// matching is nil if the field cannot be paired under a rule.
func (f field) matching(allowed func(a, b *contender) bool) *matching.Matching {
	return matching.Perfect(len(f), func(i, j int) bool {
		a, b := f[min(i, j)], f[max(i, j)]
		if b.player == Nobody {
			return !a.hadBye && allowed(a, b)
		}
		return !a.met[b.player] && allowed(a, b)
	})
}

// pairings gives every pairing under a rule, best first. It never enters a dead end, so each comes quickly.
func (f field) pairings(allowed func(a, b *contender) bool) iter.Seq[[][2]*contender] {
	return func(yield func([][2]*contender) bool) {
		rest := f.matching(allowed)
		var extend func(left field, pairs [][2]*contender) bool
		extend = func(left field, pairs [][2]*contender) bool {
			if len(left) == 0 {
				return yield(slices.Clone(pairs))
			}
			first, opponents := left.nextToPair()
			for _, opponent := range opponents {
				if !rest.Take(first.rank, opponent.rank) {
					continue
				}
				paired := func(c *contender) bool { return c == first || c == opponent }
				others := slices.DeleteFunc(slices.Clone(left), paired)
				if !extend(others, append(pairs, [2]*contender{first, opponent})) {
					return false
				}
				rest.PutBack(first.rank, opponent.rank)
			}
			return true
		}
		if rest != nil {
			extend(f, nil)
		}
	}
}

// nextToPair returns who is paired next, and the others in the order in which they are tried.
func (f field) nextToPair() (first *contender, others field) {
	if last := len(f) - 1; f[last].player == Nobody {
		others = slices.Clone(f[:last])
		slices.Reverse(others)
		// A late entrant has come to play, and has earned no point.
		isNew := func(c *contender) bool { return !slices.Contains(c.met, true) }
		late := slices.DeleteFunc(slices.Clone(others), func(c *contender) bool { return !isNew(c) })
		return f[last], append(slices.DeleteFunc(others, isNew), late...)
	}
	first = f[0]
	level := 1
	for level < len(f) && f[level].halves == first.halves {
		level++
	}
	middle := max(level/2, 1)
	upper := slices.Clone(f[1:middle])
	slices.Reverse(upper)
	others = slices.Concat(f[middle:level], upper, f[level:])
	clash := func(c *contender) int { return max(c.due()*first.due(), 0) }
	slices.SortStableFunc(others, func(a, b *contender) int { return cmp.Or(b.halves-a.halves, clash(a)-clash(b)) })
	return first, others
}
