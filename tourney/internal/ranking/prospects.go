package ranking

import "slices"

// Prospect says whether a player takes one of the qualifying places.
type Prospect int

// The prospects.
const (
	Open Prospect = iota
	Qualified
	Out
	Tied
)

// mostToEnumerate bounds the open games whose 3ⁿ results are all tried.
const mostToEnumerate = 6

// Prospects returns each player's prospect, by number, if the first places go on.
// Those who are absent cannot. It claims only what no result of the open games can change.
func Prospects(players int, games []Game, tiebreaks []Tiebreak, places int, absent []bool) []Prospect {
	var open []int
	for i, g := range games {
		if !g.Finished && !g.Bye {
			open = append(open, i)
		}
	}
	if len(open) > mostToEnumerate {
		return byPoints(Rank(players, games, nil), places, absent)
	}
	games = slices.Clone(games)
	var agreed []Prospect
	var try func(open []int)
	try = func(open []int) {
		if len(open) > 0 {
			for halves := range 3 {
				games[open[0]].Finished, games[open[0]].WhiteHalves = true, halves
				try(open[1:])
			}
			return
		}
		outcome := byPlaces(Rank(players, games, tiebreaks), places, absent)
		if agreed == nil {
			agreed = outcome
		}
		for player := range agreed {
			if outcome[player] != agreed[player] {
				agreed[player] = Open
			}
		}
	}
	try(open)
	for player := range agreed {
		if len(open) > 0 && agreed[player] == Tied {
			agreed[player] = Open
		}
	}
	return agreed
}

func byPlaces(lines []Line, places int, absent []bool) []Prospect {
	return judge(lines, places, absent, func(me, rival Line) (above, mayEqual bool) {
		return rival.Place < me.Place, rival.Place <= me.Place
	}, Tied)
}

func byPoints(lines []Line, places int, absent []bool) []Prospect {
	best := func(l Line) int { return l.Halves + 2*l.Remaining }
	return judge(lines, places, absent, func(me, rival Line) (above, mayEqual bool) {
		return rival.Halves > best(me), best(rival) >= me.Halves
	}, Open)
}

// judge counts each player's rivals who are surely above, and those who may be at least level.
func judge(
	lines []Line, places int, absent []bool, compare func(me, rival Line) (above, mayEqual bool), otherwise Prospect,
) []Prospect {
	prospects := make([]Prospect, len(lines))
	for _, me := range lines {
		surely, possibly := 0, 0
		for _, rival := range lines {
			if rival.Player == me.Player || absent[rival.Player] {
				continue
			}
			above, mayEqual := compare(me, rival)
			if above {
				surely++
			}
			if mayEqual {
				possibly++
			}
		}
		switch {
		case absent[me.Player] || surely >= places:
			prospects[me.Player] = Out
		case possibly < places:
			prospects[me.Player] = Qualified
		default:
			prospects[me.Player] = otherwise
		}
	}
	return prospects
}
