package bulletin

import (
	"bufio"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"chesspost/reports/internal/board"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Word processors read little of CSS and no SVG. So the page is headings, paragraphs and tables, with each
// picture a PNG inside it, and text that runs on in one column for the editor to arrange.

const pageHead = `<!DOCTYPE html>
<html lang="en">
<head>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
@page { size: 21cm 29.7cm; margin: 2cm }
body { font-family: Arial, sans-serif; font-size: 10pt; max-width: 17cm }
h1, h2, h3, h4 { font-family: Arial, sans-serif; page-break-after: avoid }
h1 { font-size: 22pt }
h2 { font-size: 15pt; margin-top: 20pt }
h3 { font-size: 12pt; margin-top: 14pt }
h4 { font-size: 10pt; margin-top: 14pt; margin-bottom: 2pt }
p { margin-top: 0; margin-bottom: 3pt }
img { max-width: 100%% }
</style>
</head>
<body>
`

const (
	pageWidth           = 170 // in millimetres, between the margins
	pixelsPerMillimetre = 96 / 25.4
)

// page is the medium of a word processor. Its writer remembers the first failure.
type page struct {
	*bufio.Writer
	// room is the width that a picture may have.
	room float64
	err  error
}

// WriteHTML writes one file, as it goes.
func (b Bulletin) WriteHTML(ctx context.Context, w io.Writer) error {
	p := &page{Writer: bufio.NewWriter(w)}
	p.printf(pageHead, escape(b.title()))
	if err := cmp.Or(b.set(ctx, p), p.err); err != nil {
		return err
	}
	p.printf("</body>\n</html>\n")
	return p.Flush()
}

func escape(text string) string { return html.EscapeString(describe.Line(text)) }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *page) remark(words string) { text(body, words).html(p) }

func (p *page) masthead(club, subtitle, dateline string) {
	p.printf("<h1>%s</h1>\n<p><b>%s</b></p>\n", escape(club), subtitle)
	p.remark(dateline)
}

func (p *page) event(s tourney.Standings, kind string) {
	p.printf("<h2>%s</h2>\n", escape(s.Name))
	text(body, status(s, kind)).html(p)
	text(strong, table.Winners(s)).html(p)
	for _, t := range table.Of(s) {
		p.printf("<h3>%s</h3>\n", escape(t.Title))
		text(small, t.Caption+".").html(p)
		p.grid(t.Grid())
		text(small, t.Key).html(p)
	}
}

// grid uses the attributes of old, which word processors obey. Its type is smaller if it has many columns.
func (p *page) grid(g table.Grid) {
	const roomy = 16
	size := max(5, 9*roomy/max(roomy, len(g.Align)))
	p.printf(`<table border="1" cellpadding="2" cellspacing="0" width="100%%" style="border-collapse:collapse">` + "\n")
	for r, row := range g.Rows {
		tag := "td"
		if r == 0 {
			tag = "th"
		}
		p.printf("<tr>")
		for i, cell := range row {
			align := [...]string{table.Left: "left", table.Centre: "center", table.Right: "right"}[g.Align[i]]
			p.printf(`<%s align="%s"><span style="font-size:%dpt">%s</span></%[1]s>`, tag, align, size, escape(cell))
		}
		p.printf("</tr>\n")
	}
	p.printf("</table>\n")
}

func (p *page) section(ctx context.Context, s section) {
	if s.ownPage {
		p.printf(`<h2 style="page-break-before:always">%s</h2>`+"\n", escape(s.title))
	} else {
		p.printf("<h3>%s</h3>\n", escape(s.title))
	}
	for _, paragraph := range s.lead {
		paragraph.html(p)
	}
	if !s.ofDiagrams {
		p.room = pageWidth
		for _, e := range s.entries {
			p.entry(ctx, e)
		}
		return
	}
	const padding = 4
	p.room = pageWidth/float64(s.columns) - padding
	for row := range slices.Chunk(s.entries, s.columns) {
		p.printf(`<table width="100%%" cellpadding="4" style="page-break-inside:avoid"><tr>`)
		for _, e := range append(row, make([]entry, s.columns-len(row))...) {
			p.printf(`<td width="%d%%" valign="top">`+"\n", 100/s.columns)
			p.entry(ctx, e)
			p.printf("</td>")
		}
		p.printf("</tr></table>\n")
	}
}

func (p *page) entry(ctx context.Context, e entry) {
	for _, part := range e {
		if ctx.Err() == nil {
			part.html(p)
		}
	}
}

func (t paragraph) html(p *page) {
	var runs []string
	for _, r := range t.runs {
		switch text := escape(r.text); {
		case text == "":
		case r.style == strong:
			runs = append(runs, "<b>"+text+"</b>")
		case r.style == small:
			runs = append(runs, `<span style="font-size:8.5pt">`+text+"</span>")
		default:
			runs = append(runs, text)
		}
	}
	if t.centred && runs != nil {
		p.printf(`<p align="center">%s</p>`+"\n", strings.Join(runs, " "))
	} else if runs != nil {
		p.printf("<p>%s</p>\n", strings.Join(runs, " "))
	}
}

func (g pairing) html(p *page) {
	names := escape(table.Name(g.white)) + " – " + escape(table.Name(g.black))
	switch {
	case g.heading:
		p.printf("<h4>%s,&nbsp;%s</h4>\n", names, g.result)
	case g.manner != "":
		p.printf("<p>%s,&nbsp;<b>%s</b> %s</p>\n", names, g.result, g.manner)
	default:
		p.printf("<p>%s,&nbsp;<b>%s</b></p>\n", names, g.result)
	}
}

func (f figure) html(p *page) {
	picture, err := board.PNG(f.diagram, abreast)
	p.err = cmp.Or(p.err, err)
	width := f.width(p.room) * pixelsPerMillimetre
	p.printf(`<p align="center" style="page-break-after:avoid">`+
		`<img width="%.0f" height="%.0f" alt="%s" src="data:image/png;base64,%s"></p>`+"\n",
		width, pdfdoc.DiagramHeight(f.diagram, abreast, width), escape(board.Describe(f.diagram)),
		base64.StdEncoding.EncodeToString(picture))
}
