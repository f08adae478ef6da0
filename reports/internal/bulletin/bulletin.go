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
	"chesspost/reports/internal/paper"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Issue is what one bulletin holds.
type Issue struct {
	Club   string
	Since  time.Time
	Events []tourney.Publication
	// Puzzles is the most to print.
	Puzzles int
}

const (
	margin     = 15.0
	footMargin = 17.0
	// eventRoom is what must be left of a page for an event to begin on it.
	eventRoom = 90.0
)

// printer prints the parts of a document.
type printer struct{ *pdfdoc.Doc }

// Write writes a bulletin.
func Write(ctx context.Context, w io.Writer, issue Issue) error {
	var date time.Time
	for _, event := range issue.Events {
		if event.Standings.AsOf.After(date) {
			date = event.Standings.AsOf
		}
	}
	title := cmp.Or(describe.Line(issue.Club), "Correspondence chess")
	return pdfdoc.Write(w, title+" bulletin", date, func(doc *pdfdoc.Doc) error {
		p := begin(doc, title+" bulletin")
		paper.AddPage(doc, len(issue.Events) > 0 && p.opensTurned(issue.Events[0].Standings))
		p.masthead(title, date, issue.Since)
		if len(issue.Events) == 0 {
			paper.Stack(doc, p.text(body, paper.Width(doc), "There are no events to report."))
		}
		var reported []tourney.Game
		for i, event := range issue.Events {
			event.Games = endedSince(event.Games, issue.Since)
			reported = append(reported, event.Games...)
			turned := p.opensTurned(event.Standings)
			if i > 0 && (turned || paper.Turned(doc) || doc.GetY()+eventRoom > paper.Bottom(doc)) {
				paper.AddPage(doc, turned)
			}
			if err := p.event(ctx, event, issue.Since); err != nil {
				return err
			}
		}
		return cmp.Or(p.puzzles(ctx, puzzle.Find(ctx, reported, issue.Puzzles)), ctx.Err())
	})
}

// WriteStandings writes an event's crosstables alone.
func WriteStandings(w io.Writer, s tourney.Standings) error {
	return pdfdoc.Write(w, s.Name, s.AsOf, func(doc *pdfdoc.Doc) error {
		p := begin(doc, s.Name)
		paper.AddPage(doc, p.opensTurned(s))
		p.standings(s, "")
		return nil
	})
}

func endedSince(games []tourney.Game, since time.Time) []tourney.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g tourney.Game) bool {
		return g.Status == tourney.Playing || g.Ended.Before(since)
	})
}

func begin(doc *pdfdoc.Doc, footer string) printer {
	p := printer{doc}
	doc.SetMargins(margin, margin, margin)
	doc.SetAutoPageBreak(false, footMargin)
	doc.SetFooterFunc(func() {
		y, width := paper.Bottom(doc)+7, paper.Width(doc)
		p.use(small)
		doc.Text(margin, y, doc.Fit(footer, width-15))
		p.flushRight(margin+width, y, strconv.Itoa(doc.PageNo()))
	})
	return p
}

func (p printer) masthead(title string, date, since time.Time) {
	width := paper.Width(p.Doc)
	paper.Stack(p.Doc, p.text(masthead, width, title))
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
	width, status := paper.Width(p.Doc), table.Status(s)+"."
	if kind != "" {
		status = kind + ". " + status
	}
	p.use(body)
	p.Bookmark(pdfdoc.Safe(s.Name), 0, -1)
	paper.Stack(p.Doc, slices.Concat(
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
	if err := p.section(ctx, title, 2, p.results(games, groups)); err != nil {
		return err
	}
	starts, err := p.starts(event.Event.Draws, games)
	if err != nil {
		return err
	}
	if err := p.section(ctx, "Start positions", startColumns, starts); err != nil {
		return err
	}
	scores, err := p.scores(games, groups)
	if err != nil {
		return err
	}
	err = p.section(ctx, "Games", 2, scores)
	p.SetY(p.GetY() + 6)
	return err
}

func (p printer) section(ctx context.Context, title string, columns int, blocks []paper.Block) error {
	heading := paper.Block{Height: 12, Draw: func(x, y float64) {
		p.use(sectionTitle)
		p.Text(x, y+7.5, title)
		p.rule(x, y+9.5, paper.Width(p.Doc), 0.3)
	}}
	return paper.Columns(ctx, p.Doc, heading, columns, blocks)
}
