package reports

import (
	"context"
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
}

// WriteBulletin writes a PDF for a magazine or for players on paper: each event's crosstables,
// results and games, then puzzles and their solutions. If it fails, it writes nothing.
func WriteBulletin(ctx context.Context, w io.Writer, events []tourney.Publication, opt BulletinOptions) error {
	return bulletin.Write(ctx, w, events, opt.Club.Name, opt.Since, opt.Puzzles)
}
