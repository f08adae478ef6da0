// Package daemon joins the office to the mail servers. One loop reads the mailbox and keeps
// the deadlines, one sends the outbox, and one does the chores.
package daemon

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"chesspost/internal/config"
	"chesspost/mailer"
	"chesspost/tourney"
)

// office is the part of a [tourney.Office] that the loops use.
type office interface {
	Bookmarks(now time.Time) (tourney.Bookmarks, error)
	Receive(now time.Time, batch tourney.Batch) error
	Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error)
	Pending(now time.Time, most, dailyCap int) (tourney.Due, error)
	Delivered(now time.Time, deliveries []tourney.Delivery) (time.Time, error)
	Report(now time.Time, duty tourney.Duty, text string) error
	Backup(path string) error
	Events() ([]tourney.Event, error)
	Publication(now time.Time, id tourney.EventID, all bool) (tourney.Publication, error)
}

// inbox is a [mailer.Inbox].
type inbox interface {
	Folders(ctx context.Context) ([]mailer.Folder, error)
	Select(ctx context.Context, name string) (mailer.FolderState, error)
	List(ctx context.Context, fromUID uint32) ([]mailer.Entry, error)
	Search(ctx context.Context, since time.Time, anyOf mailer.Match) ([]mailer.Entry, error)
	Fetch(ctx context.Context, entries []mailer.Entry, headBytes int64) ([]mailer.Fetched, error)
	Wait(ctx context.Context, longest time.Duration, wake <-chan struct{}) error
	Close() error
}

// sender is a [mailer.Sender].
type sender interface {
	Send(ctx context.Context, from, to string, raw []byte) error
	Close() error
}

// Daemon runs one mailbox.
type Daemon struct {
	cfg        *config.Config
	office     office
	log        *slog.Logger
	now        func() time.Time
	dialInbox  func(context.Context) (inbox, error)
	dialSender func(context.Context) (sender, error)

	reader reader
	poster poster
	// wakeReader, wakePoster and wakeChores cut a loop's wait short. retryPoster also ends its wait after a failure.
	wakeReader, wakePoster, retryPoster, wakeChores signal
	// interrupted is set when the time since the last poll must be given back, and unsending while that goes on.
	interrupted, unsending atomic.Bool
	// nextPoll is when the reader means to look again, and busySince when it last showed progress, in Unix milliseconds.
	nextPoll, busySince atomic.Int64
	edition             atomic.Uint64
	// healthy is set by each poll that completes while mail can be sent.
	healthy atomic.Bool
}

// New prepares a daemon. It fails if a password or certificate that the config names cannot be read.
func New(cfg *config.Config, office *tourney.Office, log *slog.Logger) (*Daemon, error) {
	for _, server := range []func() (mailer.Server, error){cfg.IMAPServer, cfg.SMTPServer} {
		if _, err := server(); err != nil {
			return nil, err
		}
	}
	d := newDaemon(cfg, office, log)
	// The secrets are read at each dial, so that a changed password file needs no restart.
	d.dialInbox = func(ctx context.Context) (inbox, error) {
		server, err := cfg.IMAPServer()
		if err != nil {
			return nil, err
		}
		return mailer.DialInbox(ctx, server)
	}
	d.dialSender = func(ctx context.Context) (sender, error) {
		server, err := cfg.SMTPServer()
		if err != nil {
			return nil, err
		}
		return mailer.DialSender(ctx, server)
	}
	return d, nil
}

func newDaemon(cfg *config.Config, office office, log *slog.Logger) *Daemon {
	d := &Daemon{
		cfg: cfg, office: office, log: log, now: time.Now,
		wakeReader: newSignal(), wakePoster: newSignal(), retryPoster: newSignal(), wakeChores: newSignal(),
	}
	d.poster.links = make([]sender, max(cfg.SMTP.Connections, 1))
	d.interrupted.Store(true)
	return d
}

// Run works until ctx ends. It outlasts every failure of a server or of the disk.
func (d *Daemon) Run(ctx context.Context) error {
	d.log.Info("running", "address", d.cfg.Address)
	notifySystemd("READY=1")
	// What was answered while we were down is read first, so that no stale prompt or reminder goes out.
	tried := make(chan struct{})
	var loops sync.WaitGroup
	loops.Go(func() { d.readLoop(ctx, sync.OnceFunc(func() { close(tried) })) })
	loops.Go(func() {
		select {
		case <-tried:
			d.postLoop(ctx)
		case <-ctx.Done():
		}
	})
	loops.Go(func() { d.choreLoop(ctx) })
	loops.Go(func() { d.heartLoop(ctx) })
	loops.Wait()
	d.log.Info("stopped")
	return nil
}

// Wake has the daemon act at once on what a request has changed.
func (d *Daemon) Wake() {
	d.wakePoster.raise()
	d.retryPoster.raise()
	d.wakeReader.raise()
}

// signal wakes one waiter, now or when it next waits.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// sleep waits for a time, or until woken, which a nil signal never is.
func sleep(ctx context.Context, d time.Duration, wake signal) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-wake:
	case <-ctx.Done():
	}
}

// backoff returns how long to wait after a number of failures in a row. A server that is
// out of reach is tried about as often as it would be polled; one that refuses us, less and less.
func (d *Daemon) backoff(err error, failures int) time.Duration {
	first, longest := min(time.Second, d.cfg.PollEvery), max(2*time.Second, d.cfg.PollEvery)
	if kind, known := kindOf(err); known && kind != mailer.Network && kind != mailer.Temporary {
		first, longest = d.cfg.PollEvery, max(min(30*d.cfg.PollEvery, time.Hour), d.cfg.PollEvery)
	}
	for wait := first; ; wait *= 2 {
		if failures--; failures <= 0 || wait >= longest {
			return min(wait, longest)
		}
	}
}

func kindOf(err error) (mailer.FailureKind, bool) {
	if failure, ok := errors.AsType[*mailer.Failure](err); ok {
		return failure.Kind, true
	}
	return 0, false
}

// report logs how a duty went and keeps it for `status`. A nil error says that it works.
func (d *Daemon) report(duty tourney.Duty, err error) {
	var text string
	if err != nil {
		text = err.Error()
		if failure, ok := errors.AsType[*mailer.Failure](err); ok {
			text += ". " + failure.Remedy()
		}
		d.log.Error(string(duty)+" failed", "error", text)
		defer d.wakePoster.raise() // for an alert to the director
	}
	if err := d.office.Report(d.now(), duty, text); err != nil {
		d.log.Error("cannot record the daemon's state", "error", err)
	}
}
