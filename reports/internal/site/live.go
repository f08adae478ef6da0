package site

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"chesspost/reports/internal/outdir"
	"chesspost/reports/internal/puzzle"
	"chesspost/tourney"
)

// keptBytes limits the pages that a live site keeps, beyond those that it made last.
const keptBytes = 4 << 20

// Live makes a site's files on request. It keeps a summary of each event until the event changes, and
// some pages until any does. A game's page is never kept, so a move costs it nothing.
type Live struct {
	office *tourney.Office
	masthead
	// turn is held for all below. Pages are thus made one at a time, and visitors cannot take the mail's processor.
	turn      chan struct{}
	day       string
	editions  map[tourney.EventID]uint64
	summaries map[tourney.EventID]*summary
	archive   *archive
	kept      files
}

// files is a site in memory.
type files map[string][]byte

func (f files) Write(path string, content []byte) error {
	f[path] = content
	return nil
}

func (f files) size() (bytes int) {
	for _, content := range f {
		bytes += len(content)
	}
	return bytes
}

// NewLive returns a site whose pages lead to two addresses outside it.
func NewLive(office *tourney.Office, club, myGames, signIn string) *Live {
	return &Live{
		office: office, masthead: masthead{Club: club, HasPuzzles: true, MyGames: myGames, SignIn: signIn},
		turn: make(chan struct{}, 1), summaries: map[tourney.EventID]*summary{}, kept: files{},
	}
}

// File returns what [Write] would put at a path in its directory, or [fs.ErrNotExist].
// now is in the director's time zone.
func (l *Live) File(ctx context.Context, now time.Time, name string) (content []byte, err error) {
	name, inFolder := strings.CutPrefix(name, outdir.Folder+"/")
	if inFolder == (name == outdir.FrontPage) {
		return nil, fs.ErrNotExist
	}
	if asset, err := embedded.ReadFile("assets/" + name); err == nil {
		return asset, nil
	}
	switch folder, rest, _ := strings.Cut(name, "/"); folder {
	case "games":
		content, err = l.gameFile(ctx, now, name)
	case "events":
		content, err = l.keptFile(ctx, now, name, func(b *builder) error { return l.writeEventFile(b, now, rest) })
	default:
		if err = l.Prepare(ctx, now); err == nil {
			content, err = l.keptFile(ctx, now, name, func(b *builder) error { return l.writeClubFile(b, now, name) })
		}
	}
	if _, gone := errors.AsType[*tourney.NotFoundError](err); gone || err == nil && content == nil {
		return nil, fs.ErrNotExist
	}
	return content, err
}

// Prepare does the work that the next page about the whole club would wait for. Other pages can be made meanwhile.
func (l *Live) Prepare(ctx context.Context, now time.Time) error {
	var missing []tourney.EventID
	err := l.inTurn(ctx, func() error {
		err := l.dropStale(now)
		if l.archive == nil {
			missing = slices.Collect(maps.Keys(l.editions))
		}
		return err
	})
	for _, id := range missing {
		if err != nil {
			return err
		}
		err = l.inTurn(ctx, func() error {
			_, err := l.summary(now, id)
			return err
		})
	}
	return cmp.Or(err, l.inTurn(ctx, func() error { return l.fillArchive(now) }))
}

func (l *Live) inTurn(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// dropStale forgets all that may have changed. Editions are read before the events, so none seems newer than it is.
func (l *Live) dropStale(now time.Time) error {
	editions, err := l.office.Editions()
	if err != nil {
		return err
	}
	day := now.Format(time.DateOnly) + now.UTC().Format(time.DateOnly) // for the month of the ratings, and "as of"
	if day == l.day && maps.Equal(editions, l.editions) {
		return nil
	}
	maps.DeleteFunc(l.summaries, func(id tourney.EventID, _ *summary) bool {
		edition, exists := editions[id]
		return !exists || edition != l.editions[id]
	})
	l.day, l.editions, l.archive, l.kept = day, editions, nil, files{}
	return nil
}

// summary returns nil for an event that has just been deleted.
func (l *Live) summary(now time.Time, id tourney.EventID) (*summary, error) {
	if l.summaries[id] == nil {
		p, err := l.office.Publication(now, id, false)
		if _, gone := errors.AsType[*tourney.NotFoundError](err); gone {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		l.summaries[id] = summarize(p)
	}
	return l.summaries[id], nil
}

func (l *Live) fillArchive(now time.Time) error {
	if l.archive != nil {
		return nil
	}
	for id := range l.editions {
		if _, err := l.summary(now, id); err != nil {
			return err
		}
	}
	l.archive = newArchive(maps.Values(l.summaries), tourney.MonthOf(now))
	return nil
}

// keptFile returns a file that was kept, or else has it made. It returns nil if there is no such file.
func (l *Live) keptFile(
	ctx context.Context, now time.Time, name string, write func(*builder) error,
) (content []byte, err error) {
	err = l.inTurn(ctx, func() error {
		if err := l.dropStale(now); err != nil {
			return err
		}
		if l.kept[name] == nil {
			if l.kept.size() > keptBytes {
				clear(l.kept)
			}
			if err := write(&builder{masthead: l.masthead, asOf: now.UTC(), out: l.kept}); err != nil {
				return err
			}
		}
		content = l.kept[name]
		return nil
	})
	return content, err
}

// gameFile reads the game before its event, so that the rule on what is shown is never older than the moves.
func (l *Live) gameFile(ctx context.Context, now time.Time, name string) ([]byte, error) {
	id, isGame := tourney.ParseGameID(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	if !isGame {
		return nil, nil
	}
	made := files{}
	err := l.inTurn(ctx, func() error {
		g, err := l.office.Game(now, id)
		if err = cmp.Or(err, l.dropStale(now)); err != nil {
			return err
		}
		s, err := l.summary(now, g.Event)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(s.games, func(r result) bool { return r.id == id })
		return (&builder{masthead: l.masthead, out: made}).writeGame(s, at, g)
	})
	return made[name], err
}

// writeEventFile takes a path within the folder of all events.
func (l *Live) writeEventFile(b *builder, now time.Time, name string) error {
	folder, file := path.Split(name)
	for id := range l.editions {
		if folder != fileName(string(id))+"/" {
			continue
		}
		p, err := l.office.Publication(now, id, false)
		if err != nil {
			return err
		}
		if path.Ext(file) == ".html" {
			return b.writeEvent(eventOf(p))
		}
		return b.writeDownloads(eventOf(p))
	}
	return nil
}

func (l *Live) writeClubFile(b *builder, now time.Time, name string) error {
	if err := l.fillArchive(now); err != nil {
		return err
	}
	b.archive = l.archive
	switch name {
	case outdir.FrontPage:
		return b.writePage(name, "index.html", b.indexPage())
	case puzzlesPath, solutionsPath:
		puzzles, err := l.playedMates(now)
		return cmp.Or(err, b.writePuzzles(puzzles))
	}
	if write := b.clubPages()[name]; write != nil {
		return write()
	}
	return nil
}

// playedMates returns puzzles that need no solver, which a visitor must not be able to set to work.
func (l *Live) playedMates(now time.Time) ([]puzzle.Puzzle, error) {
	var games []tourney.Game
	for _, r := range l.archive.lastEnded(2*MostPuzzles, (*summary).mates) {
		g, err := l.office.Game(now, r.id)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return puzzle.Played(games, MostPuzzles), nil
}
