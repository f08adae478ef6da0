package table

import "chesspost/internal/msg"

// Align is where a column's text stands.
type Align int

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Grid is a table as plain rows of text, with the headings first.
type Grid struct {
	Align []Align
	Rows  [][]string
	// firstGame is the place of the first column of games.
	firstGame int
}

// These are places in the rows of a [Grid] of lines.
const (
	nameColumn  = 1
	scoreColumn = 2
)

func (g Grid) isGame(column int) bool { return g.Align[column] == Centre }

// Numbered reports whether the lines refer to each other by number.
func (t Table) Numbered() bool { return t.Layout != ByGame }

// Grid returns the table as rows of text. The score stands beside the name,
// where it is still seen when a wide table runs off a narrow screen.
func (t Table) Grid() Grid {
	if t.Layout == AsBracket {
		return t.bracketGrid()
	}
	g := Grid{Align: []Align{Left, Left, Right}}
	head := t.headings([]msg.ID{"crosstable.place", "crosstable.player", "crosstable.score"})
	if t.Numbered() {
		head, g.Align = append(head, t.words.Say("crosstable.number")), append(g.Align, Right)
	}
	g.firstGame = len(head)
	for _, column := range t.Columns {
		head, g.Align = append(head, column.Short), append(g.Align, Centre)
	}
	for _, heading := range t.Headings {
		head, g.Align = append(head, heading.Short), append(g.Align, Right)
	}
	hasNotes := t.HasNotes()
	if hasNotes {
		head, g.Align = append(head, t.words.Say("crosstable.notes")), append(g.Align, Left)
	}
	g.Rows = append(g.Rows, head)
	for _, line := range t.Lines {
		row := []string{line.Rank, line.Name, line.Total, line.Number}[:g.firstGame]
		for _, spot := range line.Spots {
			row = append(row, spot.text())
		}
		row = append(row, line.Figures...)
		if hasNotes {
			row = append(row, line.Notes)
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (t Table) headings(ids []msg.ID) (row []string) {
	for _, id := range ids {
		row = append(row, t.words.Say(id))
	}
	return row
}

// isOwn reports whether a place in a table's grid is on the diagonal.
func (t Table) isOwn(g Grid, row, column int) bool {
	return row > 0 && g.isGame(column) && t.Lines[row-1].Spots[column-g.firstGame].Own
}
