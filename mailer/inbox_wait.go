package mailer

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// Wait returns nil when the selected folder has new mail, when wake delivers, or after longest.
// Mail that came since the last [Inbox.Select] or [Inbox.List] counts as new. On a server
// without IDLE, mail that comes during the wait does not end it.
func (in *Inbox) Wait(ctx context.Context, longest time.Duration, wake <-chan struct{}) error {
	if listedTo, ok := in.listedTo[in.folder]; ok && in.state.UIDNext > listedTo {
		in.listedTo[in.folder] = in.state.UIDNext
		return nil
	}
	timeUp := time.After(longest)
	idle, err := runIMAP(ctx, in, "report new mail", (*Inbox).startIdle)
	if err != nil {
		return err
	}
	select {
	case <-in.arrivals.signal:
	case <-wake:
	case <-timeUp:
	case <-ctx.Done():
		in.link.close()
		return in.link.connectionFailure(ctx.Err())
	case <-in.client.Closed():
		in.link.close()
		return in.link.connectionFailure(io.EOF)
	}
	if idle == nil {
		return nil
	}
	_, err = runIMAP(ctx, in, "end the wait for mail", func(*Inbox) (struct{}, error) {
		if err := idle.Close(); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, idle.Wait()
	})
	return err
}

// startIdle returns nil if there is already news, or the server will not idle.
func (in *Inbox) startIdle() (*imapclient.IdleCommand, error) {
	// Not every server reports, on IDLE, the mail that came just before it.
	err := in.client.Noop().Wait()
	if err != nil || len(in.arrivals.signal) > 0 || in.folder == "" || !in.caps.Has(imap.CapIdle) {
		return nil, err
	}
	idle, err := in.client.Idle()
	if errors.As(err, new(*imap.Error)) {
		return nil, nil
	}
	return idle, err
}

// arrivals follows the size of the selected folder, as the server announces it, and signals growth.
type arrivals struct {
	signal chan struct{}
	mu     sync.Mutex
	count  uint32
}

// handler's functions run on the client's reading goroutine, and must never wait for a command.
func (a *arrivals) handler() *imapclient.UnilateralDataHandler {
	return &imapclient.UnilateralDataHandler{
		Expunge: func(uint32) {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.count -= min(a.count, 1)
		},
		Mailbox: func(data *imapclient.UnilateralDataMailbox) {
			if data.NumMessages != nil && a.know(*data.NumMessages) {
				select {
				case a.signal <- struct{}{}:
				default:
				}
			}
		},
	}
}

// know records a count of mails, and reports whether it is more than was known.
func (a *arrivals) know(count uint32) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	grown := count > a.count
	a.count = max(a.count, count)
	return grown
}

func (a *arrivals) reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.count = 0
	select {
	case <-a.signal:
	default:
	}
}
