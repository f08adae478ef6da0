// Package daemon joins the office to the mail servers. One loop reads the mailbox and keeps
// the deadlines, one sends the outbox, one makes backups and the site, and one tells monitors that it is alive.
package daemon

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/publish"
	"chesspost/mailer"
	"chesspost/tourney"
)

// office is the part of a [tourney.Office] that the loops use.
type office interface {
	Bookmarks(now time.Time) (tourney.Bookmarks, error)
	Receive(now time.Time, batch tourney.Batch) error
	SetAside(now time.Time, unread []tourney.Unread) error
	Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error)
	Pending(now time.Time, most, dailyCap int) (tourney.Due, error)
	Delivered(now time.Time, deliveries []tourney.Delivery) (time.Time, error)
	Report(now time.Time, duty tourney.Duty, text string) error
	Backup(path string) error
	publish.Source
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

	reading readingState
	aside   asideState
	sending sendingState
	// These end a loop's wait for work.
	wakeReading, wakeSending, wakeMaintenance signal
	// retrySending ends the sending loop's wait after a failure.
	retrySending signal
	// interrupted is set when mail has failed since the last poll, so that players must get that time back.
	interrupted atomic.Bool
	// sendFailing is set for as long as no mail can be sent.
	sendFailing atomic.Bool
	// nextPoll is when the mailbox will next be read, in Unix milliseconds.
	nextPoll atomic.Int64
	// busySince is when the current poll last made progress, in Unix milliseconds. It is 0 between polls.
	busySince atomic.Int64
	// edition is the last [tourney.Round.Edition], by which the site is known to be out of date.
	edition atomic.Uint64
	// healthy is set by each poll that completes while mail can be sent and nothing is set aside.
	healthy atomic.Bool
}

// New prepares a daemon. It fails if a password or certificate that the config names cannot be read.
func New(cfg *config.Config, office *tourney.Office, log *slog.Logger) (*Daemon, error) {
	office.SetLogger(log)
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
		wakeReading: newSignal(), wakeSending: newSignal(), retrySending: newSignal(), wakeMaintenance: newSignal(),
	}
	d.sending.conns = make([]sender, max(cfg.SMTP.Connections, 1))
	d.sending.refusals.own = cfg.Address
	d.interrupted.Store(true)
	return d
}

// Run works until ctx ends. No failure of a server or of the disk stops it,
// but it returns [tourney.ErrHandedOver] if the mailbox shows that another copy runs the club.
func (d *Daemon) Run(ctx context.Context) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	d.log.Info("running", "address", d.cfg.Address)
	notifySystemd("READY=1")
	// Sending waits for the first poll, so that nobody is reminded of a turn that came while we were down.
	tried := make(chan struct{})
	var loops sync.WaitGroup
	loops.Go(func() {
		err = d.readLoop(ctx, sync.OnceFunc(func() { close(tried) }))
		stop()
	})
	loops.Go(func() {
		select {
		case <-tried:
			d.sendLoop(ctx)
		case <-ctx.Done():
		}
	})
	loops.Go(func() { d.maintenanceLoop(ctx) })
	loops.Go(func() { d.heartbeatLoop(ctx) })
	loops.Wait()
	d.log.Info("stopped")
	return err
}

// Wake has the daemon act at once on what a request has changed.
func (d *Daemon) Wake() {
	d.wakeSending.notify()
	d.retrySending.notify()
	d.wakeReading.notify()
}

// signal wakes one waiter, now or when it next waits.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// sleep waits until d has passed, ctx ends or wake is notified. wake may be nil.
func sleep(ctx context.Context, d time.Duration, wake signal) {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
}

// backoff returns how long to wait after a number of failures in a row. The wait doubles:
// up to one poll for a server that is out of reach, and up to 30 polls for one that refuses us.
func (d *Daemon) backoff(err error, failures int) time.Duration {
	first, longest := min(time.Second, d.cfg.PollEvery), max(2*time.Second, d.cfg.PollEvery)
	if failure, ok := errors.AsType[*mailer.Failure](err); ok && (failure.Kind != mailer.Network || failure.Busy) {
		first, longest = d.cfg.PollEvery, max(min(30*d.cfg.PollEvery, time.Hour), d.cfg.PollEvery)
	}
	for wait := first; ; wait *= 2 {
		if failures--; failures <= 0 || wait >= longest {
			return min(wait, longest)
		}
	}
}

// pause waits after a failure. wake, if not nil, cuts short our own wait, but not one that the server asked for.
func (d *Daemon) pause(ctx context.Context, err error, failures int, wake signal) {
	asked := waitAskedBy(err)
	sleep(ctx, asked, nil)
	sleep(ctx, d.backoff(err, failures)-asked, wake)
}

func waitAskedBy(err error) time.Duration {
	if failure, ok := errors.AsType[*mailer.Failure](err); ok {
		return failure.RetryAfter
	}
	return 0
}

// isBusy reports whether a working server has turned us away for now.
func isBusy(err error) bool {
	failure, ok := errors.AsType[*mailer.Failure](err)
	return ok && failure.Busy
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
		defer d.wakeSending.notify() // for an alert to the director
	}
	if err := d.office.Report(d.now(), duty, text); err != nil {
		d.log.Error("cannot record the daemon's state", "error", err)
	}
}

// logPanic must be called by the deferred function that recovered, while the stack still shows the cause.
func (d *Daemon) logPanic(message string, cause any) {
	d.log.Error(message, "panic", cause, "stack", string(debug.Stack()))
}
