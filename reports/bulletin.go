package reports

import (
	"context"
	"fmt"
	"io"
	"time"

	"chesspost/reports/internal/bulletin"
	"chesspost/tourney"
)

// BulletinOptions say what goes into a bulletin.
type BulletinOptions struct {
	// Club gives the bulletin its name. Its addresses are never published.
	Club Club
	// Since, if set, leaves out the results, scores and puzzles of games that ended before it.
	Since time.Time
	// Puzzles is the most puzzles to print. Six fill a page.
	Puzzles int
	// Games, if set, are the only ones whose scores are printed: each event's in this order, whenever they ended.
	Games *[]tourney.GameID
	// Format is [PDF], which is the default, or [HTML].
	Format Format
}

// WriteBulletin writes a bulletin for a magazine or for players on paper: each event's crosstables, results and
// games with their notes, then puzzles and their solutions. A PDF that fails writes nothing.
// The HTML is one file for a word processor, with its pictures in it.
func WriteBulletin(ctx context.Context, w io.Writer, events []tourney.Publication, opt BulletinOptions) error {
	b := bulletin.Bulletin{
		Club: opt.Club.Name, Events: events, Since: opt.Since, Puzzles: opt.Puzzles, Games: opt.Games,
	}
	switch opt.Format {
	case "", PDF:
		return b.WritePDF(ctx, w)
	case HTML:
		return b.WriteHTML(ctx, w)
	}
	return fmt.Errorf("a bulletin cannot be written as %q: use pdf or html", opt.Format)
}
