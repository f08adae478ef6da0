package site

import (
	"slices"

	"chesspost/reports/internal/table"
)

type bracketRound struct {
	table.Round
	Boxes []bracketBox
}

type bracketBox struct {
	table.Match
	Places             [2]bracketPlace
	Marks, ReplayMarks []crossMark
}

type bracketPlace struct {
	table.Side
	Link link
}

// treesOf puts the last rounds of a large bracket first, as the event's page does with its stages.
func treesOf(top string, t table.Table) (trees [][]bracketRound) {
	for _, tree := range t.Trees() {
		trees = append(trees, bracketOf(top, tree))
	}
	order := func(tree []bracketRound) int {
		return slices.IndexFunc(t.Bracket, func(r table.Round) bool { return r.Name == tree[0].Name })
	}
	slices.SortStableFunc(trees, func(a, b []bracketRound) int { return order(b) - order(a) })
	return trees
}

func bracketOf(top string, rounds []table.Round) []bracketRound {
	columns := make([]bracketRound, len(rounds))
	for r, round := range rounds {
		columns[r].Round = round
		for _, m := range round.Matches {
			one, other := m.Sides[0].Name, m.Sides[1].Name
			box := bracketBox{
				Match: m, Marks: marksOf(top, m.Games, one, other), ReplayMarks: marksOf(top, m.Replay, one, other),
			}
			for i, side := range m.Sides {
				box.Places[i] = bracketPlace{side, playerLink(top, side.Player)}
			}
			columns[r].Boxes = append(columns[r].Boxes, box)
		}
	}
	return columns
}
