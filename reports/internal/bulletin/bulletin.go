// Package bulletin sets standings, results, games and puzzles as a PDF that is ready to print.
package bulletin

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

const (
	margin     = 15.0
	footMargin = 17.0
	// eventRoom is what must be left of a page for an event to begin on it.
	eventRoom = 90.0
)

// printer prints the parts of a document.
type printer struct{ *pdfdoc.Doc }

// Write writes a club's bulletin, with the games that ended since a time and at most so many puzzles.
func Write(ctx context.Context, w io.Writer, events []tourney.Publication, club string,
	since time.Time, puzzles int) error {
	date := caption.AsOf(events)
	title := cmp.Or(describe.Line(club), "Correspondence chess")
	return pdfdoc.Write(w, title+" bulletin", date, func(doc *pdfdoc.Doc) error {
		p := begin(doc, title+" bulletin")
		doc.NewPage(len(events) > 0 && p.opensTurned(events[0].Standings))
		p.masthead(title, date, since)
		if len(events) == 0 {
			doc.Stack(p.text(body, doc.Width(), "There are no events to report."))
		}
		var reported []tourney.Game
		for i, event := range events {
			event.Games = slices.DeleteFunc(slices.Clone(event.Games), func(g tourney.Game) bool {
				return g.Status == tourney.Playing || g.Ended.Before(since)
			})
			reported = append(reported, event.Games...)
			turned := p.opensTurned(event.Standings)
			if i > 0 && (turned || doc.Turned() || doc.GetY()+eventRoom > doc.Bottom()) {
				doc.NewPage(turned)
			}
			if err := p.event(ctx, event, since); err != nil {
				return err
			}
		}
		p.puzzles(ctx, puzzle.Find(ctx, reported, puzzles))
		return ctx.Err()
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

func (p printer) masthead(title string, date, since time.Time) {
	width := p.Width()
	p.Stack(p.text(masthead, width, title))
	y := p.GetY() + 1
	p.rule(margin, y, width, 0.8)
	p.use(style{"B", 10, 0})
	p.Text(margin, y+5, "Tournament bulletin")
	p.use(body)
	if dateline := describe.Date(date); !since.IsZero() {
		p.flushRight(margin+width, y+5, dateline+", with games ended since "+describe.Date(since))
	} else if !date.IsZero() {
		p.flushRight(margin+width, y+5, dateline)
	}
	p.rule(margin, y+7.5, width, 0.2)
	p.SetY(y + 12)
}

func (p printer) opensTurned(s tourney.Standings) bool {
	tables := table.Of(s)
	return len(tables) > 0 && table.Turned(p.Doc, tables[0])
}

func (p printer) standings(s tourney.Standings, kind string) {
	width, status := p.Width(), table.Status(s)+"."
	if kind != "" {
		status = kind + ". " + status
	}
	p.use(body)
	p.Bookmark(pdfdoc.Safe(s.Name), 0, -1)
	p.Stack(slices.Concat(
		p.text(eventTitle, width, s.Name), p.text(body, width, status), p.text(strong, width, table.Winners(s))))
	for _, t := range table.Of(s) {
		table.Draw(p.Doc, t)
	}
}

func (p printer) event(ctx context.Context, event tourney.Publication, since time.Time) error {
	p.standings(event.Standings, caption.Kind(event.Event.Settings))
	games, groups := event.Games, caption.GroupsOf(event.Standings)
	title := "Results"
	if !since.IsZero() {
		title += " since " + describe.Date(since)
	}
	p.section(ctx, title, 2, p.results(games, groups))
	starts, err := p.starts(event.Event.Draws, games)
	if err != nil {
		return err
	}
	p.section(ctx, "Start positions", startColumns, starts)
	scores, err := p.scores(games, groups)
	if err != nil {
		return err
	}
	p.section(ctx, "Games", 2, scores)
	p.SetY(p.GetY() + 6)
	return ctx.Err()
}

func (p printer) section(ctx context.Context, title string, columns int, blocks []pdfdoc.Block) {
	heading := pdfdoc.Block{Height: 12, Draw: func(x, y float64) {
		p.use(sectionTitle)
		p.Text(x, y+7.5, title)
		p.rule(x, y+9.5, p.Width(), 0.3)
	}}
	p.Columns(ctx, heading, columns, blocks)
}
