package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

// mailsPerMove are a receipt and a prompt.
const mailsPerMove = 2

// clearing is what it took a daemon to clear a backlog.
type clearing struct {
	took, processor time.Duration
	// memory is the peak, and own what is not mapped from files at the end.
	memory, own float64
	mailSize    int
}

// clear starts a daemon on a mailbox full of moves, and times it until Postfix has accepted every answer.
func (b *bench) clear(ctx context.Context, club *sampleClub, moves []move) (c clearing, err error) {
	began := time.Now()
	d, err := club.Start(ctx)
	if err != nil {
		return c, err
	}
	defer d.Kill()
	if err := d.AwaitLog(ctx, rig.SentMail, mailsPerMove*len(moves)); err != nil {
		return c, err
	}
	c.took = time.Since(began)
	var timeErr, memoryErr, ownErr error
	c.processor, timeErr = processorTime(d)
	c.memory, memoryErr = peakMemory(d)
	c.own, ownErr = ownMemory(d)
	if err := errors.Join(timeErr, memoryErr, ownErr, d.Close(), checkPlayed(club, moves)); err != nil {
		return c, err
	}
	c.mailSize, err = b.collect(ctx, mailsPerMove*len(moves))
	return c, err
}

// openMailboxes sends each player a mail. Dovecot makes a mailbox at its first delivery,
// and that work must not fall on whichever of the two runs comes first.
func (b *bench) openMailboxes(ctx context.Context, club *sampleClub, moves []move) error {
	sender, err := mailer.DialSender(ctx, club.SMTP)
	if err != nil {
		return err
	}
	defer sender.Close()
	opened := map[string]bool{}
	for _, m := range moves {
		for _, to := range []string{m.from, mailstack.Address(m.opponent)} {
			if !opened[to] {
				opened[to] = true
				mail := append([]byte("To: "+to+"\r\n"), fixedMail(club.Address(), 1000)...)
				err = errors.Join(err, sender.Send(ctx, club.Address(), to, mail))
			}
		}
	}
	if err == nil {
		_, err = b.collect(ctx, len(opened))
	}
	return err
}

func (b *bench) backlog(ctx context.Context) (taking, error) {
	club, moves, err := b.clubWithMoves(ctx, b.games(1000), 4)
	if err != nil {
		return nil, err
	}
	if err := b.fillWithMoves(club, moves); err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) { return b.raceBareLoop(ctx, club, moves) }, nil
}

func (b *bench) raceBareLoop(ctx context.Context, club *sampleClub, moves []move) ([]row, error) {
	const processorLimit = 4 * time.Millisecond
	unplayed, err := os.ReadFile(databasePath(club))
	if err = errors.Join(err, b.openMailboxes(ctx, club, moves)); err != nil {
		return nil, err
	}
	var ours, bare, processor []time.Duration
	var speeds []float64
	var mailSize int
	for range b.size(5, 2) {
		// The mailbox is only read, so each run needs only the database as it was.
		if err := replaceFile(databasePath(club), unplayed); err != nil {
			return nil, err
		}
		c, err := b.clear(ctx, club, moves)
		if err != nil {
			return nil, err
		}
		took, err := b.bareLoop(ctx, club, moves, c.mailSize)
		if err != nil {
			return nil, err
		}
		if _, err := b.collect(ctx, mailsPerMove*len(moves)); err != nil {
			return nil, err
		}
		ours, bare, speeds = append(ours, c.took), append(bare, took), append(speeds, ratio(took, c.took))
		processor, mailSize = append(processor, c.processor/time.Duration(len(moves))), c.mailSize
	}
	rate := func(times []time.Duration) float64 { return float64(len(moves)) / percentile(times, 50).Seconds() }
	speed, cost := percentile(speeds, 50), percentile(processor, 50)
	return []row{
		{
			"Clearing a backlog of " + grouped(len(moves)) + " moves, mail out included, against a bare serial loop",
			"at least 1.0×",
			fmt.Sprintf("%.2f×, the median of %d runs from %.2f× to %.2f×: %.0f moves a second against %.0f, "+
				"with mails of %.0f KB", speed, len(speeds), slices.Min(speeds), slices.Max(speeds),
				rate(ours), rate(bare), float64(mailSize)/1000),
			speed >= 1,
		},
		{
			"The daemon's processor time for a move of that backlog", "under 4 ms",
			fmt.Sprintf("%s, the median of runs from %s to %s",
				millis(cost), millis(slices.Min(processor)), millis(slices.Max(processor))),
			cost < processorLimit,
		},
	}, nil
}

// replaceFile syncs, so that writing the file does not fall on the first commit to it.
func replaceFile(path string, data []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
