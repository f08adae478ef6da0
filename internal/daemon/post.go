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

// poster is the sending loop's own state.
type poster struct {
	// links are the SMTP connections, each nil until it is needed.
	links []sender
	// unrecorded are results that the disk would not take. Nothing more is sent until it does, so nothing is sent twice.
	unrecorded []tourney.Delivery
}

const (
	// postBatch mails share one commit, and so at most that many are sent twice after a crash.
	postBatch = 32
	// linkIdle is how long an unused connection stays open.
	linkIdle = 20 * time.Second
	// lastWords is how long a mail that is on its way gets to finish when the daemon stops.
	lastWords = 2 * time.Second
)

func (d *Daemon) postLoop(ctx context.Context) {
	defer d.closeLinks()
	for failures, lastSent := 0, time.Now(); ctx.Err() == nil; {
		sent, next, err := d.post(ctx)
		if ctx.Err() != nil {
			return
		}
		if d.report(tourney.Sending, err); err != nil {
			failures++
			sleep(ctx, d.backoff(err, failures), d.retryPoster)
			continue
		}
		if failures = 0; sent > 0 {
			lastSent = time.Now()
			continue
		}
		if time.Since(lastSent) >= linkIdle {
			d.closeLinks()
		}
		wait := linkIdle
		if !next.IsZero() {
			wait = min(wait, max(next.Sub(d.now()), shortestWait))
		}
		sleep(ctx, wait, d.wakePoster)
	}
}

func (d *Daemon) closeLinks() {
	for i := range d.poster.links {
		d.closeLink(i)
	}
}

func (d *Daemon) closeLink(i int) {
	if link := d.poster.links[i]; link != nil {
		_ = link.Close() // every mail's fate is known by now
	}
	d.poster.links[i] = nil
}

// post sends one batch from the outbox. It returns how many mails it dealt with, and when more will be due.
// An error concerns the server, the account or the disk, and the time until it ends is given back.
func (d *Daemon) post(ctx context.Context) (handled int, next time.Time, err error) {
	defer func() {
		if d.unsending.Store(err != nil); err != nil {
			d.interrupted.Store(true)
		}
	}()
	if err := d.record(); err != nil {
		return 0, time.Time{}, err
	}
	due, err := d.office.Pending(d.now(), postBatch, d.cfg.DailyCap)
	if err != nil {
		return 0, time.Time{}, err
	}
	d.poster.unrecorded, err = d.sendAll(ctx, due.Notices)
	d.poster.unrecorded = append(d.poster.unrecorded, due.Broken...)
	handled = len(d.poster.unrecorded)
	return handled, due.Next, cmp.Or(d.record(), err)
}

func (d *Daemon) record() error {
	if len(d.poster.unrecorded) == 0 {
		return nil
	}
	next, err := d.office.Delivered(d.now(), d.poster.unrecorded)
	if err != nil {
		return err
	}
	d.poster.unrecorded = nil
	if !next.IsZero() && next.UnixMilli() < d.nextPoll.Load() {
		d.wakeReader.raise()
	}
	return nil
}

// sendAll shares notices among the connections. One person's mails stay on one, and so in order.
func (d *Daemon) sendAll(ctx context.Context, notices []tourney.Notice) ([]tourney.Delivery, error) {
	links := len(d.poster.links)
	shares, linkOf := make([][]tourney.Notice, links), map[string]int{}
	for _, n := range notices {
		link, known := linkOf[n.To.Email]
		if !known {
			for i := range shares {
				if len(shares[i]) < len(shares[link]) {
					link = i
				}
			}
			linkOf[n.To.Email] = link
		}
		shares[link] = append(shares[link], n)
	}
	deliveries, failures := make([][]tourney.Delivery, links), make([]error, links)
	var senders sync.WaitGroup
	for i, share := range shares {
		senders.Go(func() { deliveries[i], failures[i] = d.sendShare(ctx, i, share) })
	}
	senders.Wait()
	// A server may allow only one connection, so a further one that cannot be opened is no failure.
	for i := 1; i < links && failures[0] == nil; i++ {
		if failures[i] != nil && len(deliveries[i]) == 0 {
			deliveries[i], failures[0] = d.sendShare(ctx, 0, shares[i])
			failures[i] = nil
		}
	}
	return slices.Concat(deliveries...), cmp.Or(failures...)
}

// sendShare stops at the first failure that is not one mail's own.
func (d *Daemon) sendShare(ctx context.Context, link int, notices []tourney.Notice) (deliveries []tourney.Delivery, err error) {
	finishing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(lastWords, cancel) })()

	for _, n := range notices {
		if ctx.Err() != nil {
			break
		}
		if d.poster.links[link] == nil {
			opened, err := d.dialSender(ctx)
			if err != nil {
				return deliveries, err
			}
			d.poster.links[link] = opened
		}
		delivery, raw := d.write(n)
		if delivery.Fate == tourney.Accepted {
			err = d.poster.links[link].Send(finishing, d.cfg.Address, n.To.Email, raw)
		}
		delivery.At = d.now()
		kind, _ := kindOf(err)
		switch {
		case err == nil:
		case kind == mailer.Rejected:
			delivery.Fate, delivery.Error, err = tourney.Rejected, err.Error(), nil
		case kind == mailer.Temporary:
			delivery.Fate, delivery.Error, err = tourney.Deferred, err.Error(), nil
		case kind == mailer.Network: // put behind the others, in case this very mail is what breaks the connection
			delivery.Fate, delivery.Error = tourney.Deferred, err.Error()
		default:
			d.closeLink(link)
			return deliveries, err
		}
		d.logDelivery(delivery)
		if deliveries = append(deliveries, delivery); err != nil {
			d.closeLink(link)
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
