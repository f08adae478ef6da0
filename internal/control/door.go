// Package control reaches the office from the command line. bbolt admits one process, so
// while the daemon runs it answers for the office on a Unix socket in the data directory.
package control

import (
	"context"
	"errors"
	"fmt"
	"time"

	"chesspost/tourney"
)

// Door is the part of [tourney.Office] that commands use, whichever process holds it.
type Door interface {
	Do(now time.Time, r tourney.Request) (tourney.Outcome, error)
	Preview(now time.Time, r tourney.Request) (tourney.Outcome, error)
	Events() ([]tourney.Event, error)
	Event(tourney.EventID) (tourney.Event, error)
	Players() ([]tourney.Player, error)
	Games(now time.Time, event tourney.EventID) ([]tourney.Game, error)
	Game(now time.Time, game tourney.GameID) (tourney.Game, error)
	Journal(tourney.GameID) ([]tourney.JournalEntry, error)
	Standings(now time.Time, event tourney.EventID) (tourney.Standings, error)
	Publication(now time.Time, event tourney.EventID, all bool) (tourney.Publication, error)
	Status(now time.Time) (tourney.Status, error)
	Outbox() ([]tourney.Unsent, error)
	Letters(now time.Time, printedToo bool) ([]tourney.Notice, error)
	Backup(path string) error
	Verify() (tourney.Verification, error)
}

// Opener opens the database in this process.
type Opener func() (*tourney.Office, error)

// patience is how long to wait for a daemon that is starting or stopping, or for another command.
const patience = 15 * time.Second

// Client is a [Door]. Each call goes to the daemon if one answers, and otherwise opens the
// database for as long as the call takes, so that a daemon may start or stop between calls.
type Client struct {
	ctx       context.Context
	dir       string
	open      Opener
	viaDaemon bool
}

// NewClient returns the door to the office whose data directory is dir. It touches nothing until it is called.
func NewClient(ctx context.Context, dir string, open Opener) *Client {
	return &Client{ctx: ctx, dir: dir, open: open}
}

// ViaDaemon reports whether a daemon answered the last call.
func (c *Client) ViaDaemon() bool { return c.viaDaemon }

// ErrRunning says that a daemon already serves the data directory.
var ErrRunning = errors.New("chesspost is already running on this data")

// Claim opens the database for a daemon. It waits for a command that has it open, but not for another daemon.
func Claim(ctx context.Context, dir string, open Opener) (*tourney.Office, error) {
	var office *tourney.Office
	err := persist(ctx, func() (again bool, err error) {
		if office, err = open(); !errors.Is(err, tourney.ErrInUse) {
			return false, err
		}
		link, dialErr := dial(ctx, dir)
		if dialErr != nil {
			return true, err
		}
		link.Close()
		return false, fmt.Errorf("%w (%s, process %d); stop that one first", ErrRunning, dir, link.greeting.Process)
	})
	return office, err
}

// persist repeats an attempt for as long as it asks, within reason.
func persist(ctx context.Context, attempt func() (again bool, err error)) error {
	began := time.Now()
	for {
		again, err := attempt()
		if !again || time.Since(began) > patience {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// ask makes one call. One that may have reached the daemon is repeated only if it changes nothing.
func ask[T any](c *Client, q call) (T, error) {
	var result T
	err := persist(c.ctx, func() (bool, error) {
		link, dialErr := dial(c.ctx, c.dir)
		if c.viaDaemon = dialErr == nil; c.viaDaemon {
			defer link.Close()
			err := link.exchange(c.ctx, q, &result)
			if errors.Is(err, errNoAnswer) && q.Method == methodDo {
				return false, fmt.Errorf(`%w, so it may or may not have been done; look with "chesspost status" or "chesspost game journal" before you ask again`, err)
			}
			return errors.Is(err, errNoAnswer), err
		}
		office, err := c.open()
		if errors.Is(err, tourney.ErrInUse) {
			return true, fmt.Errorf("%w, and no daemon answers (%w); try again in a moment", err, dialErr)
		}
		if err != nil {
			return false, err
		}
		answer, err := q.answer(office)
		result, _ = answer.(T)
		return false, errors.Join(err, office.Close())
	})
	return result, err
}
