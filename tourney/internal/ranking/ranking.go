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
}

// Line is one player's figures.
type Line struct {
	Player                  int
	Place                   int
	Halves                  int
	Played, Remaining, Wins int
	Quarters                int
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
)

// results calls visit for each side of each finished game.
func results(games []Game, visit func(player, opponent, halves int)) {
	for _, g := range games {
		if !g.Finished {
			continue
		}
		black := 2 - g.WhiteHalves
		if g.BothLose {
			black = 0
		}
		visit(g.White, g.Black, g.WhiteHalves)
		visit(g.Black, g.White, black)
	}
}

// Rank returns the lines in order of place. Players whom nothing splits share the higher place.
func Rank(players int, games []Game, tiebreaks []Tiebreak) []Line {
	lines := make([]Line, players)
	for i := range lines {
		lines[i].Player = i
	}
	for _, g := range games {
		if !g.Finished {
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

func breakTie(tie []Line, games []Game, tiebreak Tiebreak) [][]Line {
	switch {
	case len(tie) == 1:
		return [][]Line{tie}
	case tiebreak == Wins:
		return split(tie, func(l Line) int { return l.Wins })
	case tiebreak == SonnebornBerger:
		return split(tie, func(l Line) int { return l.Quarters })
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
