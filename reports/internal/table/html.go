package table

import (
	"fmt"
	"html"
	"strings"

	"chesspost/tourney"
)

// Grey with transparency shades a cell on a light or a dark page alike.
const (
	shade      = "background:rgba(128,128,128,.18)"
	tableStart = `<table border="1" cellpadding="4" cellspacing="0" style="border-collapse:collapse;` +
		`border:1px solid #aaa;font-size:14px;text-align:center;white-space:nowrap">`
)

// HTML returns the crosstables with inline styles, as mail programs need them. The cells carry
// as little as they can, since Gmail cuts off a long mail. It does not name the event.
func HTML(s tourney.Standings) string {
	var b strings.Builder
	fmt.Fprintf(&b, "<p><strong>%s</strong>", Status(s))
	if winners := Winners(s); winners != "" {
		b.WriteString("<br>" + html.EscapeString(winners))
	}
	b.WriteString("</p>\n")
	for _, t := range Of(s) {
		fmt.Fprintf(&b, `<h2 style="font-size:16px;margin:20px 0 2px">%s</h2>`+"\n", html.EscapeString(t.Title))
		fmt.Fprintf(&b, `<p style="font-size:13px;margin:0 0 6px">%s.</p>`+"\n", t.Caption)
		b.WriteString(`<div style="overflow-x:auto">` + tableStart + "\n")
		writeHTMLRows(&b, t)
		b.WriteString("</table></div>\n")
		if t.Key != "" {
			fmt.Fprintf(&b, `<p style="font-size:12px;margin:6px 0">%s</p>`+"\n", t.Key)
		}
	}
	return b.String()
}

// writeHTMLRows puts a player's notes under their name, where a phone's screen shows them.
func writeHTMLRows(b *strings.Builder, t Table) {
	g := t.Grid()
	columns := FirstGameColumn + len(t.Lines) + len(t.Headings)
	b.WriteString(`<tr style="` + shade + `">`)
	for _, heading := range g.Rows[0][:columns] {
		b.WriteString(`<th scope="col">` + heading + "</th>")
	}
	b.WriteString("</tr>\n")
	for r, row := range g.Rows[1:] {
		b.WriteString("<tr>")
		for i, cell := range row[:columns] {
			switch cell = html.EscapeString(cell); i {
			case NameColumn:
				b.WriteString(`<th scope="row" align="left"><bdi>` + cell + "</bdi>")
				if notes := t.Lines[r].Notes; notes != "" {
					b.WriteString(`<br><small style="font-weight:normal">` + html.EscapeString(notes) + "</small>")
				}
				b.WriteString("</th>")
			case FirstGameColumn + r:
				b.WriteString(`<td style="` + shade + `"></td>`)
			default:
				b.WriteString("<td>" + cell + "</td>")
			}
		}
		b.WriteString("</tr>\n")
	}
}
