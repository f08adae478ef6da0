// Package control lets commands reach the office. Only one process can open the database, so
// while the daemon runs it answers them by HTTP on a Unix socket in the data directory.
package control

import (
	"context"
	"errors"
	"fmt"
	"time"

	"chesspost/tourney"
)

// Opener opens the database in this process.
type Opener func() (*tourney.Office, error)

// retryFor is how long to wait for a daemon that is starting or stopping, or for another command.
const retryFor = 15 * time.Second

// Client sends each call to the daemon if one answers. Otherwise it opens the database
// for as long as the call takes, so that a daemon may start or stop between calls.
type Client struct {
	ctx       context.Context
	dir       string
	open      Opener
	viaDaemon bool
}

// NewClient returns a client of the office whose data directory is dir. It touches nothing until it is called.
func NewClient(ctx context.Context, dir string, open Opener) *Client {
	return &Client{ctx: ctx, dir: dir, open: open}
}

// ViaDaemon reports whether a daemon answered the last call.
func (c *Client) ViaDaemon() bool { return c.viaDaemon }

// invoke makes one call. If the daemon may have received it, it is repeated only if it changes nothing.
func invoke[A, R any](c *Client, name string, method func(*tourney.Office, A) (R, error), argument A) (R, error) {
	var result R
	err := c.reach(func(conn *connection) (again bool, err error) {
		err = conn.call(c.ctx, name, argument, &result)
		if errors.Is(err, errNoAnswer) && name == doName {
			return false, fmt.Errorf(`%w, so it may or may not have been done; `+
				`look with "chesspost status" or "chesspost game journal" before you ask again`, err)
		}
		return errors.Is(err, errNoAnswer), err
	}, func(office *tourney.Office) (err error) {
		result, err = method(office, argument)
		return err
	})
	return result, err
}

// reach runs remote if a daemon answers, and otherwise local.
func (c *Client) reach(remote func(*connection) (again bool, err error), local func(*tourney.Office) error) error {
	return retry(c.ctx, func() (again bool, err error) {
		conn, dialErr := dial(c.ctx, c.dir)
		if c.viaDaemon = dialErr == nil; c.viaDaemon {
			defer conn.Close()
			return remote(conn)
		}
		office, err := c.open()
		if errors.Is(err, tourney.ErrInUse) {
			return true, fmt.Errorf("%w, and no daemon answers (%w); try again in a moment", err, dialErr)
		}
		if err != nil {
			return false, err
		}
		return false, errors.Join(local(office), office.Close())
	})
}

// ErrRunning says that a daemon already serves the data directory.
var ErrRunning = errors.New("chesspost is already running on this data")

// OpenForDaemon opens the database. It waits for a command that has it open, but not for another daemon.
func OpenForDaemon(ctx context.Context, dir string, open Opener) (*tourney.Office, error) {
	var office *tourney.Office
	err := retry(ctx, func() (again bool, err error) {
		if office, err = open(); !errors.Is(err, tourney.ErrInUse) {
			return false, err
		}
		conn, dialErr := dial(ctx, dir)
		if dialErr != nil {
			return true, err
		}
		conn.Close()
		return false, fmt.Errorf("%w (%s, process %d); stop that one first", ErrRunning, dir, conn.greeting.Process)
	})
	return office, err
}

// retry repeats an attempt while it returns again, for up to [retryFor].
func retry(ctx context.Context, attempt func() (again bool, err error)) error {
	began := time.Now()
	for {
		again, err := attempt()
		if !again || time.Since(began) > retryFor {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}
