package table

import (
	"strings"

	"github.com/rivo/uniseg"

	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

// Text lists the standings for a mail. It lines nothing up, so it survives a proportional
// font and a phone, and no line begins like a turn. It does not name the event.
func Text(s tourney.Standings, x Excerpt) string {
	blocks := []string{strings.TrimSpace(x.Status(s) + "\n" + x.Winners(s))}
	for _, t := range x.Of(s) {
		lines := []string{t.heading()}
		if t.Layout == AsBracket {
			lines = append(lines, t.listedRounds()...)
		} else {
			for _, line := range t.Lines {
				lines = append(lines, listed(t, line))
			}
		}
		blocks = append(blocks, strings.TrimSpace(strings.Join(append(lines, t.leftOut), "\n")))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func (t Table) heading() string { return t.Title + " (" + t.state + ")" }

func (t Table) listedRounds() (lines []string) {
	for _, round := range t.Bracket {
		if !round.Begun() {
			continue
		}
		lines = append(lines, "", round.Name+":")
		matches, byes := round.listed(t.words)
		for _, m := range matches {
			lines = append(lines, m.sentence()+".")
		}
		if rest := strings.TrimSpace(byes + " " + round.LeftOut); rest != "" {
			lines = append(lines, rest)
		}
	}
	return lines
}

func listed(t Table, line Line) string {
	var figures []string
	for i, label := range t.labels {
		figures = append(figures, label+" "+line.Figures[i])
	}
	text := t.words.Text(line.Ordinal()) + " " + line.Name + ": " + line.Total
	if len(figures) > 0 {
		text += " (" + strings.Join(figures, ", ") + ")"
	}
	for _, note := range line.unlisted(t.words) {
		text += ", " + note
	}
	if line.Notes != "" {
		text += ", " + line.Notes
	}
	return text
}

// Ordinal is the line's place as "1st", or "2nd=" if it is shared.
func (l Line) Ordinal() msg.Message {
	if l.Rank == "" {
		return msg.New("crosstable.unplaced")
	}
	ending := msg.ID("crosstable.ordinal.th")
	if last := l.Place % 10; last >= 1 && last <= 3 && l.Place%100/10 != 1 {
		ending = [...]msg.ID{"crosstable.ordinal.st", "crosstable.ordinal.nd", "crosstable.ordinal.rd"}[last-1]
	}
	place := msg.New(ending, "Place", l.Place)
	if strings.HasSuffix(l.Rank, "=") {
		return msg.New("crosstable.shared", "Place", place)
	}
	return place
}

// Aligned returns the crosstables for a terminal or any font of fixed width. It does not name the event.
func Aligned(s tourney.Standings) string {
	blocks := []string{strings.TrimSpace(Status(s) + "\n" + Winners(s))}
	for _, t := range Of(s) {
		lines := []string{t.heading()}
		for _, row := range t.Grid().wrapped().padded(0) {
			lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
		}
		blocks = append(blocks, strings.TrimSpace(strings.Join(lines, "\n")+"\n"+t.Key))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// widestText is the most letters on one line of a cell in a terminal. Few names are longer.
const widestText = 48

// wrapped carries what is too long for a cell on to further rows.
func (g Grid) wrapped() Grid {
	var rows [][]string
	for _, row := range g.Rows {
		first := len(rows)
		for i, cell := range row {
			for n, line := range describe.Wrap(cell, widestText) {
				if first+n == len(rows) {
					rows = append(rows, make([]string, len(row)))
				}
				rows[first+n][i] = line
			}
		}
	}
	g.Rows = rows
	return g
}

// padded fills each cell to its column's width on a terminal, which is at least narrowest.
func (g Grid) padded(narrowest int) [][]string {
	widths := make([]int, len(g.Align))
	for _, row := range g.Rows {
		for i, cell := range row {
			widths[i] = max(widths[i], narrowest, uniseg.StringWidth(cell))
		}
	}
	rows := make([][]string, len(g.Rows))
	for r, row := range g.Rows {
		for i, cell := range row {
			spare := widths[i] - uniseg.StringWidth(cell)
			before := [...]int{Left: 0, Centre: (spare + 1) / 2, Right: spare}[g.Align[i]]
			rows[r] = append(rows[r], strings.Repeat(" ", before)+cell+strings.Repeat(" ", spare-before))
		}
	}
	return rows
}
