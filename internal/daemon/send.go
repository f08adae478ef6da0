package daemon

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"chesspost/mailer"
	"chesspost/tourney"
)

// sendingState is the sending loop's own state.
type sendingState struct {
	// conns are the SMTP connections, each nil until it is needed.
	conns []sender
	// unrecorded are deliveries that could not be stored yet. Sending waits for them, so that no mail goes twice.
	unrecorded []tourney.Delivery
	refusals   refusals
	pace       pace
	// underWay guards unrecorded, and is held from the sending of a batch until it has been recorded.
	underWay sync.Mutex
}

const (
	// mailsPerCommit mails share one commit, and so at most that many are sent twice after a crash.
	mailsPerCommit = 32
	// mailsToChooseFrom are fetched while the account seems throttled, to find some for other recipients.
	mailsToChooseFrom = 256
	// mostRefusals end a batch once the account seems throttled.
	mostRefusals = 3
	// idleTimeout is how long an unused connection stays open.
	idleTimeout = 20 * time.Second
	// stopGrace is how long a mail that is on its way gets to finish when the daemon stops.
	stopGrace = 2 * time.Second
)

func (d *Daemon) sendLoop(ctx context.Context) {
	defer d.closeConns()
	for failures, lastSent := 0, time.Now(); ctx.Err() == nil; {
		sent, next, err := d.sendBatch(ctx)
		if ctx.Err() != nil {
			return
		}
		if d.report(tourney.Sending, err); err != nil {
			failures++
			d.pause(ctx, err, failures, d.retrySending)
			continue
		}
		if failures = 0; sent > 0 {
			lastSent = time.Now()
			continue
		}
		if time.Since(lastSent) >= idleTimeout {
			d.closeConns()
		}
		wait := idleTimeout
		if !next.IsZero() {
			wait = min(wait, max(next.Sub(d.now()), shortestWait))
		}
		sleep(ctx, wait, d.wakeSending)
	}
}

func (d *Daemon) closeConns() {
	for i := range d.sending.conns {
		d.closeConn(i)
	}
}

func (d *Daemon) closeConn(i int) {
	if conn := d.sending.conns[i]; conn != nil {
		_ = conn.Close() // every mail's fate is known by now
	}
	d.sending.conns[i] = nil
}

// sendBatch sends the next mails in the outbox. It returns how many it dealt with, and when more will be due.
// An error concerns the server, the account or the disk, and players get back the time for which it lasts.
func (d *Daemon) sendBatch(ctx context.Context) (handled int, next time.Time, err error) {
	defer func() {
		if d.sendFailing.Store(err != nil); err != nil {
			d.interrupted.Store(true)
		}
	}()
	if err := d.recordAllSent(); err != nil {
		return 0, time.Time{}, err
	}
	s := &d.sending
	throttled := s.refusals.throttled(d.now()) != nil
	if free := s.pace.freeAt(d.now(), d.cfg.MailsPerMinute); !free.IsZero() {
		return 0, free, s.refusals.throttled(d.now())
	}
	most, conns := mailsPerCommit, len(s.conns)
	if throttled {
		most = mailsToChooseFrom
	}
	if throttled || d.cfg.MailsPerMinute > 0 {
		conns = 1
	}
	due, err := d.office.Pending(d.now(), most, d.cfg.DailyCap)
	if err != nil {
		return 0, time.Time{}, err
	}
	if len(due.Notices) == 0 && due.Next.IsZero() {
		s.refusals.forget() // the refused mail has been withdrawn
	}
	if throttled {
		due.Notices = s.refusals.inTrialOrder(due.Notices)[:min(len(due.Notices), mailsPerCommit)]
	}
	s.underWay.Lock()
	defer s.underWay.Unlock()
	s.unrecorded, err = d.sendAll(ctx, due.Notices, conns)
	s.unrecorded = append(s.unrecorded, due.Broken...)
	handled = len(s.unrecorded)
	return handled, due.Next, cmp.Or(d.record(), err, s.refusals.throttled(d.now()))
}

// recordAllSent waits for the mails that are on their way, and stores any deliveries that a full disk has held up.
func (d *Daemon) recordAllSent() error {
	d.sending.underWay.Lock()
	defer d.sending.underWay.Unlock()
	return d.record()
}

// record stores the deliveries, and wakes the reading loop if one set a timer before its next poll.
func (d *Daemon) record() error {
	if len(d.sending.unrecorded) == 0 {
		return nil
	}
	next, err := d.office.Delivered(d.now(), d.sending.unrecorded)
	if err != nil {
		return err
	}
	d.sending.unrecorded = nil
	if !next.IsZero() && next.UnixMilli() < d.nextPoll.Load() {
		d.wakeReading.notify()
	}
	return nil
}

// sendAll shares notices among the connections. One person's mails stay on one, and so in order.
func (d *Daemon) sendAll(ctx context.Context, notices []tourney.Notice, conns int) ([]tourney.Delivery, error) {
	shares, connOf := make([][]tourney.Notice, conns), map[string]int{}
	for _, n := range notices {
		conn, known := connOf[n.To.Email]
		if !known {
			for i := range shares {
				if len(shares[i]) < len(shares[conn]) {
					conn = i
				}
			}
			connOf[n.To.Email] = conn
		}
		shares[conn] = append(shares[conn], n)
	}
	deliveries, failures := make([][]tourney.Delivery, conns), make([]error, conns)
	var senders sync.WaitGroup
	for i, share := range shares {
		senders.Go(func() { deliveries[i], failures[i] = d.sendShare(ctx, i, share) })
	}
	senders.Wait()
	// A server may allow only one connection, so a further one that cannot be opened is no failure.
	for i := 1; i < conns && failures[0] == nil; i++ {
		if failures[i] != nil && len(deliveries[i]) == 0 && waitAskedBy(failures[i]) == 0 {
			deliveries[i], failures[0] = d.sendShare(ctx, 0, shares[i])
			failures[i] = nil
		}
	}
	return slices.Concat(deliveries...), cmp.Or(failures...)
}

// sendShare sends notices over one connection. It stops if none can be opened, or the account seems throttled.
func (d *Daemon) sendShare(ctx context.Context, conn int, notices []tourney.Notice) ([]tourney.Delivery, error) {
	finishing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()

	s := &d.sending
	var deliveries []tourney.Delivery
	refused := map[string]bool{}
	for _, n := range notices {
		if ctx.Err() != nil || !s.pace.freeAt(d.now(), d.cfg.MailsPerMinute).IsZero() {
			break
		}
		if refused[n.To.Email] {
			continue
		}
		if s.conns[conn] == nil {
			opened, err := d.dialSender(ctx)
			if err != nil {
				return deliveries, err
			}
			s.conns[conn] = opened
		}
		delivery, err := d.send(finishing, conn, n)
		if err != nil {
			return deliveries, err
		}
		d.logDelivery(delivery)
		deliveries = append(deliveries, delivery)
		if delivery.Fate == tourney.Accepted || delivery.Fate == tourney.Rejected {
			continue
		}
		refused[n.To.Email] = true
		if delivery.Fate == tourney.Throttled && (len(refused) >= mostRefusals || delivery.RetryAfter > 0) {
			break
		}
	}
	return deliveries, nil
}

// send makes one attempt. It returns an error only for a failure that is not the server's.
func (d *Daemon) send(ctx context.Context, conn int, n tourney.Notice) (tourney.Delivery, error) {
	s := &d.sending
	delivery, raw := d.write(n)
	if delivery.At = d.now(); delivery.Fate != tourney.Accepted {
		return delivery, nil
	}
	err := s.conns[conn].Send(ctx, d.cfg.Address, n.To.Email, raw)
	if delivery.At = d.now(); err == nil {
		s.refusals.accepted(n.To.Email)
		s.pace.count(delivery.At, d.cfg.MailsPerMinute)
		return delivery, nil
	}
	failure, known := errors.AsType[*mailer.Failure](err)
	if !known {
		d.closeConn(conn)
		return delivery, err
	}
	delivery.Fate = s.refusals.judge(n.To.Email, failure, delivery.At)
	delivery.Unproven = delivery.Fate == tourney.Deferred && !s.refusals.concernsOnly(n.To.Email)
	delivery.Error, delivery.RetryAfter = err.Error(), failure.RetryAfter
	if !slices.Contains([]mailer.FailureKind{mailer.Temporary, mailer.Rejected, mailer.Refused}, failure.Kind) {
		d.closeConn(conn)
	}
	return delivery, nil
}

func (d *Daemon) logDelivery(delivery tourney.Delivery) {
	n := delivery.Notice
	details := []any{"mail", uint64(n.ID), "kind", n.Topic.Kind(), "to", n.To.Email}
	if n.Game != nil {
		details = append(details, "game", n.Game.ID)
	}
	switch delivery.Fate {
	case tourney.Accepted:
		d.log.Info("sent mail", details...)
	case tourney.Deferred, tourney.Refused, tourney.Throttled:
		d.log.Warn("a mail will be tried again", append(details, "error", delivery.Error)...)
	case tourney.Rejected:
		d.log.Error("a mail cannot be sent", append(details, "error", delivery.Error)...)
	}
}
