package site

import (
	"strings"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

type crosstable struct {
	table.Table
	Rows []crossRow
}

type crossRow struct {
	table.Line
	Player link
	Class  string
	Games  []crossCell
}

type crossCell struct {
	Own   bool
	Marks []crossMark
}

type crossMark struct {
	link
	Class, Label string
}

func crosstableOf(top string, t table.Table) crosstable {
	t.Key = strings.Replace(t.Key, "- ", "− ", 1)
	c := crosstable{Table: t}
	for i, line := range t.Lines {
		row := crossRow{
			Line: line, Player: playerLink(top, line.Player), Class: string(line.Prospect),
			Games: make([]crossCell, len(t.Lines)),
		}
		if line.Withdrawn {
			row.Class = "withdrawn"
		}
		row.Games[i].Own = true
		for j, opponent := range t.Lines {
			for _, cell := range line.Against(j) {
				mark := table.MarkOf(cell)
				row.Games[j].Marks = append(row.Games[j].Marks, crossMark{
					link{strings.Replace(mark.Sign, "-", "−", 1), top + gamePath(cell.Game)}, mark.Class,
					line.Name + " with " + cell.Side.String() + " against " + opponent.Name + ": " + mark.Words,
				})
			}
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}

// gameLine is a game in a list.
type gameLine struct {
	Href, White, Black, Result, Note, Ended string
}

func lineOf(top string, g tourney.Game, note string) gameLine {
	line := gameLine{
		Href: top + gamePath(g.ID), White: table.Name(g.White), Black: table.Name(g.Black),
		Result: caption.Result(g), Note: note,
	}
	if g.Status != tourney.Playing {
		line.Ended = describe.Date(g.Ended)
	}
	return line
}
