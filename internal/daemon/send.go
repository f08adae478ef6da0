package daemon

import (
	"cmp"
	"context"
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
}

const (
	// mailsPerCommit mails share one commit, and so at most that many are sent twice after a crash.
	mailsPerCommit = 32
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
			sleep(ctx, d.backoff(err, failures), d.retrySending)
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
	if err := d.record(); err != nil {
		return 0, time.Time{}, err
	}
	due, err := d.office.Pending(d.now(), mailsPerCommit, d.cfg.DailyCap)
	if err != nil {
		return 0, time.Time{}, err
	}
	d.sending.unrecorded, err = d.sendAll(ctx, due.Notices)
	d.sending.unrecorded = append(d.sending.unrecorded, due.Broken...)
	handled = len(d.sending.unrecorded)
	return handled, due.Next, cmp.Or(d.record(), err)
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
func (d *Daemon) sendAll(ctx context.Context, notices []tourney.Notice) ([]tourney.Delivery, error) {
	conns := len(d.sending.conns)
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
		if failures[i] != nil && len(deliveries[i]) == 0 {
			deliveries[i], failures[0] = d.sendShare(ctx, 0, shares[i])
			failures[i] = nil
		}
	}
	return slices.Concat(deliveries...), cmp.Or(failures...)
}

// sendShare sends notices over one connection. It stops at a failure of the connection or the account.
func (d *Daemon) sendShare(ctx context.Context, conn int, notices []tourney.Notice) ([]tourney.Delivery, error) {
	finishing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()

	var deliveries []tourney.Delivery
	for _, n := range notices {
		if ctx.Err() != nil {
			break
		}
		if d.sending.conns[conn] == nil {
			opened, err := d.dialSender(ctx)
			if err != nil {
				return deliveries, err
			}
			d.sending.conns[conn] = opened
		}
		delivery, raw := d.write(n)
		var err error
		if delivery.Fate == tourney.Accepted {
			err = d.sending.conns[conn].Send(finishing, d.cfg.Address, n.To.Email, raw)
		}
		delivery.At = d.now()
		switch kind, _ := kindOf(err); {
		case err == nil:
		case kind == mailer.Rejected:
			delivery.Fate, delivery.Error, err = tourney.Rejected, err.Error(), nil
		case kind == mailer.Temporary:
			delivery.Fate, delivery.Error, err = tourney.Deferred, err.Error(), nil
		case kind == mailer.Network: // deferred, in case it is this mail that breaks the connection
			delivery.Fate, delivery.Error = tourney.Deferred, err.Error()
		default:
			d.closeConn(conn)
			return deliveries, err
		}
		d.logDelivery(delivery)
		if deliveries = append(deliveries, delivery); err != nil {
			d.closeConn(conn)
			return deliveries, err
		}
	}
	return deliveries, nil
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
	case tourney.Deferred:
		d.log.Warn("a mail will be tried again", append(details, "error", delivery.Error)...)
	case tourney.Rejected:
		d.log.Error("a mail cannot be sent", append(details, "error", delivery.Error)...)
	}
}
