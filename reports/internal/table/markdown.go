package table

import (
	"strings"

	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

var markdownText = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`,
	"`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "#", `\#`, "$", `\$`,
).Replace

// Markdown returns the crosstables, under the event's name, as GitHub-flavoured Markdown.
func Markdown(s tourney.Standings) string {
	blocks := []string{"# " + markdownText(describe.Line(s.Name)), Status(s) + "."}
	if winners := Winners(s); winners != "" {
		blocks = append(blocks, markdownText(winners))
	}
	for _, t := range Of(s) {
		blocks = append(blocks, "## "+markdownText(t.Title), t.Caption+".", markdownTable(t.Grid()))
		if t.Key != "" {
			blocks = append(blocks, markdownText(t.Key))
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func markdownTable(g Grid) string {
	for _, row := range g.Rows {
		for i := range row {
			row[i] = markdownText(row[i])
		}
	}
	rows := g.padded(len(":-:"))
	rule := make([]string, len(g.Align))
	for i, align := range g.Align {
		ends := [...]string{Left: ":-", Centre: "::", Right: "-:"}[align]
		rule[i] = ends[:1] + strings.Repeat("-", len(rows[0][i])-2) + ends[1:]
	}
	var lines []string
	for _, row := range append([][]string{rows[0], rule}, rows[1:]...) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}
