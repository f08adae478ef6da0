package site

import (
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

type crosstable struct {
	table.Table
	Noted bool
	Rows  []crossRow
	Trees [][]bracketRound
}

type crossRow struct {
	table.Line
	Player link
	Class  string
	Games  []crossCell
}

type crossCell struct {
	table.Spot
	Marks []crossMark
}

type crossMark struct {
	link
	Class, Label string
}

func crosstableOf(top string, t table.Table) crosstable {
	t.Key = strings.Replace(t.Key, "- ", "− ", 1)
	if t.Layout == table.AsBracket {
		return crosstable{Table: t, Trees: treesOf(top, t)}
	}
	c := crosstable{Table: t, Noted: t.HasNotes()}
	for _, line := range t.Lines {
		row := crossRow{Line: line, Player: playerLink(top, line.Player), Class: string(line.Prospect)}
		if line.Withdrawn {
			row.Class = "withdrawn"
		}
		for _, spot := range line.Spots {
			row.Games = append(row.Games, crossCell{spot, marksOf(top, spot.Games, line.Name, spot.Opponent)})
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}

func marksOf(top string, games []tourney.Cell, player, opponent string) (marks []crossMark) {
	for _, cell := range games {
		mark := table.MarkOf(cell)
		marks = append(marks, crossMark{
			link{strings.Replace(mark.Sign, "-", "−", 1), top + gamePath(cell.Game)}, mark.Class,
			player + " with " + cell.Side.String() + " against " + opponent + ": " + mark.Words.String(),
		})
	}
	return marks
}

// gameLine is a game in a list.
type gameLine struct {
	Href, White, Black, Result, Manner, Note, Ended string
}

func lineOf(top string, g tourney.Game, note string) gameLine {
	line := gameLine{
		Href: top + gamePath(g.ID), White: table.Name(g.White), Black: table.Name(g.Black),
		Result: caption.Result(g), Manner: caption.Manner(g), Note: note,
	}
	if g.Status != tourney.Playing {
		line.Ended = msg.English.Date(g.Ended)
	}
	return line
}
