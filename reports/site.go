package reports

import (
	"context"
	"fmt"
	"time"

	"chesspost/reports/internal/puzzle"
	"chesspost/reports/internal/site"
	"chesspost/tourney"
)

// SiteOptions say how a site is made.
type SiteOptions struct {
	// Club gives the site its name. Its addresses are never published.
	Club Club
	// Progress, if set, is called as pages are written, from one goroutine at a time.
	Progress func(done, total int)
}

// WriteSite makes dir hold a static site of the events: index.html and the folder "results".
// It replaces an earlier version in one step where the system allows, and otherwise page by page.
// Files that it did not write are left alone; if one is in the way, it fails and changes nothing.
func WriteSite(ctx context.Context, dir string, events []tourney.Publication, opt SiteOptions) error {
	var games []tourney.Game
	for _, event := range events {
		games = append(games, event.Games...)
	}
	content := site.Content{Club: opt.Club.Name, Events: events, Puzzles: puzzle.Find(ctx, games, site.MostPuzzles)}
	if err := site.Write(ctx, dir, content, opt.Progress); err != nil {
		return fmt.Errorf("publish the site in %s: %w", dir, err)
	}
	return nil
}

// EventPage returns the path of an event's page, from the top of a site.
func EventPage(id tourney.EventID) string { return site.EventPage(id) }

// LiveSite makes the files of [WriteSite] one by one, as the office's records stand, for a server.
// Its puzzles are only mates that were played, so that no request runs the solver. It is safe for concurrent use.
type LiveSite struct{ live *site.Live }

// NewLiveSite returns a site whose pages also link to two of the server's own: a player's games, and signing in.
func NewLiveSite(office *tourney.Office, club Club, myGames, signIn string) *LiveSite {
	return &LiveSite{site.NewLive(office, club.Name, myGames, signIn)}
}

// File returns a file, such as "index.html" or "results/games/12.pgn", or an error that matches fs.ErrNotExist.
// now must be in the director's time zone.
func (s *LiveSite) File(ctx context.Context, now time.Time, path string) ([]byte, error) {
	return s.live.File(ctx, now, path)
}

// Prepare reads the events that have changed, so that the next page need not wait. The first call reads them all.
func (s *LiveSite) Prepare(ctx context.Context, now time.Time) error { return s.live.Prepare(ctx, now) }

// NotesHTML returns a game's notes as the site shows them: a section of class "annotated", and its diagrams' men.
func NotesHTML(notes *tourney.Notes) (string, error) { return site.Notes(notes) }
