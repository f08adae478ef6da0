package table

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
}

// NameColumn and FirstGameColumn are places in the rows of a [Grid].
const (
	NameColumn      = 1
	scoreColumn     = 2
	FirstGameColumn = 4
)

func (g Grid) isGame(column int) bool { return g.Align[column] == Centre }

// Grid returns the table as rows of text. The score stands beside the name,
// where it is still seen when a wide table runs off a narrow screen.
func (t Table) Grid() Grid {
	g := Grid{Align: []Align{Left, Left, Right, Right}}
	head := []string{"Place", "Player", "Score", "No."}
	for _, line := range t.Lines {
		head, g.Align = append(head, line.Number), append(g.Align, Centre)
	}
	for _, heading := range t.Headings {
		head, g.Align = append(head, heading.Short), append(g.Align, Right)
	}
	hasNotes := t.HasNotes()
	if hasNotes {
		head, g.Align = append(head, "Notes"), append(g.Align, Left)
	}
	g.Rows = append(g.Rows, head)
	for i, line := range t.Lines {
		row := []string{line.Rank, line.Name, line.Total, line.Number}
		for j := range t.Lines {
			row = append(row, t.Signs(i, j))
		}
		row = append(row, line.Figures...)
		if hasNotes {
			row = append(row, line.Notes)
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}
