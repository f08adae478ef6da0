package main

import (
	"context"
	"errors"
	"fmt"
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
	memory          float64
	mailSize        int
}

// clear starts a daemon on a mailbox full of moves, and times it until Postfix has accepted every answer.
func (b *bench) clear(ctx context.Context, club *rig.Club, moves []move) (c clearing, err error) {
	if err := b.fill(club, len(moves), time.Now(), func(i int) []byte { return moves[i].raw }); err != nil {
		return c, err
	}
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
	var timeErr, memoryErr error
	c.processor, timeErr = processorTime(d)
	c.memory, memoryErr = peakMemory(d)
	if err := errors.Join(timeErr, memoryErr, d.Close(), checkPlayed(club, moves)); err != nil {
		return c, err
	}
	c.mailSize, err = b.collect(ctx, mailsPerMove*len(moves))
	return c, err
}

// openMailboxes sends each player a mail. Dovecot makes a mailbox at its first delivery,
// and that work must not fall on whichever of the two runs comes first.
func (b *bench) openMailboxes(ctx context.Context, club *rig.Club, moves []move) error {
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

func (b *bench) backlog(ctx context.Context) ([]row, error) {
	club, moves, err := b.clubWithMoves(ctx, b.games(1000), 4)
	if err != nil {
		return nil, err
	}
	if err := b.openMailboxes(ctx, club, moves); err != nil {
		return nil, err
	}
	ours, err := b.clear(ctx, club, moves)
	if err != nil {
		return nil, err
	}
	bare, err := b.bareLoop(ctx, club, moves, ours.mailSize)
	if err != nil {
		return nil, err
	}
	if _, err := b.collect(ctx, mailsPerMove*len(moves)); err != nil {
		return nil, err
	}
	count, speed := float64(len(moves)), ratio(bare, ours.took)
	return []row{{
		"Clearing a backlog of " + grouped(len(moves)) + " moves, mail out included, against a bare serial loop",
		"at least 1.0×",
		fmt.Sprintf("%.2f×: %.0f moves a second against %.0f, with mails of %.0f KB; "+
			"%s of the daemon's processor time a move",
			speed, count/ours.took.Seconds(), count/bare.Seconds(), float64(ours.mailSize)/1000,
			millis(ours.processor/time.Duration(len(moves)))),
		speed >= 1,
	}}, nil
}
