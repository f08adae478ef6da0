// Package ranking scores and orders one group. Its players are numbered from 0, and all
// its figures are whole: scores in halves of a point, and Sonneborn-Berger in quarters.
package ranking

import (
	"cmp"
	"slices"
)

// Game is a game that counts, or will.
type Game struct {
	White, Black int
	Finished     bool
	// WhiteHalves is 2, 1 or 0 once the game has finished.
	WhiteHalves int
	// BothLose is set if Black scores nothing either.
	BothLose bool
	// Bye is set if there is no game: WhiteHalves count in White's score, and in nothing else.
	Bye bool
}

// BlackHalves is what a finished game earns Black.
func (g Game) BlackHalves() int {
	if g.BothLose {
		return 0
	}
	return 2 - g.WhiteHalves
}

// Line is one player's figures.
type Line struct {
	Player                  int
	Place                   int
	Halves                  int
	Played, Remaining, Wins int
	Quarters                int
	// Opposition is the Buchholz figure: the halves of everyone against whom the player has finished a game.
	Opposition int
	// direct is the score against those who were level when that tiebreak was reached.
	direct int
}

// Tiebreak splits players who are level.
type Tiebreak int

// The tiebreaks.
const (
	Wins Tiebreak = iota
	SonnebornBerger
	DirectEncounter
	Buchholz
)

// results calls visit for each side of each finished game.
func results(games []Game, visit func(player, opponent, halves int)) {
	for _, g := range games {
		if g.Finished && !g.Bye {
			visit(g.White, g.Black, g.WhiteHalves)
			visit(g.Black, g.White, g.BlackHalves())
		}
	}
}

// Rank returns the lines in order of place. Players whom nothing splits share the higher place.
func Rank(players int, games []Game, tiebreaks []Tiebreak) []Line {
	lines := make([]Line, players)
	for i := range lines {
		lines[i].Player = i
	}
	for _, g := range games {
		if g.Bye {
			lines[g.White].Halves += g.WhiteHalves
		} else if !g.Finished {
			lines[g.White].Remaining++
			lines[g.Black].Remaining++
		}
	}
	results(games, func(player, _, halves int) {
		lines[player].Played++
		lines[player].Halves += halves
		lines[player].Wins += halves / 2
	})
	results(games, func(player, opponent, halves int) { lines[player].Quarters += halves * lines[opponent].Halves })
	if slices.Contains(tiebreaks, Buchholz) {
		addOpposition(lines, games)
	}

	ties := split(lines, func(l Line) int { return l.Halves })
	for _, tiebreak := range tiebreaks {
		var finer [][]Line
		for _, tie := range ties {
			finer = append(finer, breakTie(tie, games, tiebreak)...)
		}
		ties = finer
	}
	place := 1
	for _, tie := range ties {
		for i := range tie {
			tie[i].Place = place
		}
		place += len(tie)
	}
	return lines
}

func addOpposition(lines []Line, games []Game) {
	met := map[[2]int]bool{}
	results(games, func(player, opponent, _ int) {
		if pair := [2]int{player, opponent}; !met[pair] {
			met[pair] = true
			lines[player].Opposition += lines[opponent].Halves
		}
	})
}

func breakTie(tie []Line, games []Game, tiebreak Tiebreak) [][]Line {
	switch {
	case len(tie) == 1:
		return [][]Line{tie}
	case tiebreak == Wins:
		return split(tie, func(l Line) int { return l.Wins })
	case tiebreak == SonnebornBerger:
		return split(tie, func(l Line) int { return l.Quarters })
	case tiebreak == Buchholz:
		return split(tie, func(l Line) int { return l.Opposition })
	}
	tied := make(map[int]*Line, len(tie))
	for i := range tie {
		tie[i].direct = 0
		tied[tie[i].Player] = &tie[i]
	}
	results(games, func(player, opponent, halves int) {
		if tied[player] != nil && tied[opponent] != nil {
			tied[player].direct += halves
		}
	})
	return split(tie, func(l Line) int { return l.direct })
}

// split sorts lines in place, highest figure first, and returns the runs of equal figures.
func split(lines []Line, figure func(Line) int) [][]Line {
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(figure(b), figure(a)) })
	var runs [][]Line
	for start, i := 0, 1; i <= len(lines); i++ {
		if i == len(lines) || figure(lines[i]) != figure(lines[start]) {
			runs = append(runs, lines[start:i])
			start = i
		}
	}
	return runs
}
