package bulletin

import (
	"context"
	"io"
	"slices"
	"strconv"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

const (
	margin     = 15.0
	footMargin = 17.0
	// eventRoom is what must be left of a page for an event to begin on it.
	eventRoom = 90.0
	// mostLines keeps somebody's name for a club or an event from outgrowing a page.
	mostLines = 8
)

// printer prints the parts of a document.
type printer struct{ *pdfdoc.Doc }

// pages is the medium of print.
type pages struct {
	printer
	events int
}

// WritePDF writes A4 pages, or nothing if it fails.
func (b Bulletin) WritePDF(ctx context.Context, w io.Writer) error {
	return pdfdoc.Write(w, b.title(), caption.AsOf(b.Events), func(doc *pdfdoc.Doc) error {
		p := begin(doc, b.title())
		doc.NewPage(len(b.Events) > 0 && p.opensTurned(b.Events[0].Standings))
		return b.set(ctx, &pages{printer: p})
	})
}

// WriteStandings writes an event's crosstables alone.
func WriteStandings(w io.Writer, s tourney.Standings) error {
	return pdfdoc.Write(w, s.Name, s.AsOf, func(doc *pdfdoc.Doc) error {
		p := begin(doc, s.Name)
		doc.NewPage(p.opensTurned(s))
		p.standings(s, "")
		return nil
	})
}

func begin(doc *pdfdoc.Doc, footer string) printer {
	p := printer{doc}
	doc.SetMargins(margin, margin, margin)
	doc.SetAutoPageBreak(false, footMargin)
	doc.SetFooterFunc(func() {
		y, width := doc.Bottom()+7, doc.Width()
		p.use(small)
		doc.Text(margin, y, doc.Fit(footer, width-15))
		p.flushRight(margin+width, y, strconv.Itoa(doc.PageNo()))
	})
	return p
}

// across prints a short text from margin to margin.
func (p printer) across(s style, words string) {
	lines := text(s, words).blocks(p, p.Width())
	p.Stack(lines[:min(len(lines), mostLines)])
}

func (p printer) remark(words string) { p.across(body, words) }

func (p printer) masthead(club, subtitle, dateline string) {
	p.across(masthead, club)
	y, width := p.GetY()+1, p.Width()
	p.rule(margin, y, width, 0.8)
	p.use(style{"B", 10, 0})
	p.Text(margin, y+5, subtitle)
	p.use(body)
	p.flushRight(margin+width, y+5, dateline)
	p.rule(margin, y+7.5, width, 0.2)
	p.SetY(y + 12)
}

func (p printer) opensTurned(s tourney.Standings) bool {
	tables := table.Of(s)
	return len(tables) > 0 && table.Turned(p.Doc, tables[0])
}

func (p printer) standings(s tourney.Standings, kind string) {
	p.use(body)
	p.Bookmark(pdfdoc.Safe(s.Name), 0, -1)
	p.across(eventTitle, s.Name)
	p.across(body, status(s, kind))
	p.across(strong, table.Winners(s))
	for _, t := range table.Of(s) {
		table.Draw(p.Doc, t)
	}
}

func (p *pages) event(s tourney.Standings, kind string) {
	if p.events++; p.events > 1 {
		p.SetY(p.GetY() + 6)
		if turned := p.opensTurned(s); turned || p.Turned() || p.GetY()+eventRoom > p.Bottom() {
			p.NewPage(turned)
		}
	}
	p.standings(s, kind)
}

func (p printer) section(ctx context.Context, s section) {
	if s.ownPage {
		p.NewPage(false)
	}
	const titleHeight = 12
	var lead, blocks []pdfdoc.Block
	for _, paragraph := range s.lead {
		lead = slices.Concat(lead, paragraph.blocks(p, p.ColumnWidth(1)), []pdfdoc.Block{{Height: 0.8}})
	}
	heading := pdfdoc.Block{Height: titleHeight, Draw: func(x, y float64) {
		p.use(sectionTitle)
		p.Text(x, y+7.5, s.title)
		p.rule(x, y+9.5, p.Width(), 0.3)
		p.SetY(y + titleHeight)
		p.Stack(lead)
		p.SetY(y)
	}}
	for _, line := range lead {
		heading.Height += line.Height
	}
	for _, parts := range s.entries {
		for _, part := range parts {
			blocks = append(blocks, part.blocks(p, p.ColumnWidth(s.columns))...)
		}
		blocks = append(blocks, pdfdoc.Block{Height: s.gap})
	}
	p.Columns(ctx, heading, s.columns, blocks)
}
