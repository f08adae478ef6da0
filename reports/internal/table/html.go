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
func HTML(s tourney.Standings, x Excerpt) string {
	var b strings.Builder
	fmt.Fprintf(&b, "<p><strong>%s</strong>", html.EscapeString(x.Status(s)))
	if winners := x.Winners(s); winners != "" {
		b.WriteString("<br>" + html.EscapeString(winners))
	}
	b.WriteString("</p>\n")
	for _, t := range x.Of(s) {
		fmt.Fprintf(&b, `<h2 style="font-size:16px;margin:20px 0 2px">%s</h2>`+"\n", html.EscapeString(t.Title))
		fmt.Fprintf(&b, `<p style="font-size:13px;margin:0 0 6px">%s.</p>`+"\n", html.EscapeString(t.Caption))
		if t.Layout == AsBracket {
			writeHTMLBracket(&b, t)
		} else {
			b.WriteString(`<div style="overflow-x:auto">` + tableStart + "\n")
			writeHTMLRows(&b, t)
			b.WriteString("</table></div>\n")
		}
		if t.Key != "" {
			fmt.Fprintf(&b, `<p style="font-size:12px;margin:6px 0">%s</p>`+"\n", html.EscapeString(t.Key))
		}
	}
	return b.String()
}

// longestUnwrapped is the length of a name beyond which it would push the score off a phone's screen.
const longestUnwrapped = 18

// writeHTMLRows puts a player's notes under their name, where a phone's screen shows them.
func writeHTMLRows(b *strings.Builder, t Table) {
	g := t.Grid()
	columns := g.firstGame + len(t.Columns) + len(t.Headings)
	b.WriteString(`<tr style="` + shade + `">`)
	for _, heading := range g.Rows[0][:columns] {
		b.WriteString(`<th scope="col">` + html.EscapeString(heading) + "</th>")
	}
	b.WriteString("</tr>\n")
	for r, row := range g.Rows[1:] {
		b.WriteString("<tr>")
		for i, cell := range row[:columns] {
			switch cell = html.EscapeString(cell); {
			case i == nameColumn:
				var style string
				if len(row[i]) > longestUnwrapped {
					style = ` style="white-space:normal;min-width:140px;overflow-wrap:anywhere"`
				}
				b.WriteString(`<th scope="row" align="left"` + style + "><bdi>" + cell + "</bdi>")
				if notes := t.Lines[r].Notes; notes != "" {
					b.WriteString(`<br><small style="font-weight:normal">` + html.EscapeString(notes) + "</small>")
				}
				b.WriteString("</th>")
			case t.isOwn(g, r+1, i):
				b.WriteString(`<td style="` + shade + `"></td>`)
			default:
				b.WriteString("<td>" + cell + "</td>")
			}
		}
		b.WriteString("</tr>\n")
	}
}

// writeHTMLBracket sets the rounds one below another, since a mail cannot fit a tree to a phone's width.
func writeHTMLBracket(b *strings.Builder, t Table) {
	b.WriteString(`<table cellpadding="2" cellspacing="0" style="border-collapse:collapse;font-size:14px;` +
		`width:100%;max-width:440px">` + "\n")
	const rule = `<tr style="border-top:1px solid #aaa">`
	for _, round := range t.Bracket {
		if !round.Begun() {
			continue
		}
		fmt.Fprintf(b, `<tr style="%s"><th colspan="3" align="left" style="padding:6px 2px">%s</th></tr>`+"\n",
			shade, html.EscapeString(round.Name))
		matches, byes := round.listed(t.words)
		for _, m := range matches {
			fmt.Fprintf(b, `%s%s<td rowspan="2" align="right" width="30%%"><small>%s</small></td></tr><tr>%s</tr>`+"\n",
				rule, m.Sides[0].cells(), html.EscapeString(m.details("-")), m.Sides[1].cells())
		}
		if rest := strings.TrimSpace(byes + " " + round.LeftOut); rest != "" {
			b.WriteString(rule + `<td colspan="3"><small>` + html.EscapeString(rest) + "</small></td></tr>\n")
		}
	}
	b.WriteString("</table>\n")
}

func (s Side) cells() string {
	name, score := "<bdi>"+html.EscapeString(s.seeded)+"</bdi>", s.Score
	switch {
	case s.Won:
		name, score = "<b>"+name+"</b>", "<b>"+score+"</b>"
	case s.Seed == "":
		name = "<i>" + name + "</i>"
	}
	return "<td>" + name + "</td><td nowrap>" + score + "</td>"
}
