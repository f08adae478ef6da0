package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rig"
)

// exchange hands one move to Postfix, and returns how long it is until the opponent's mailbox has the prompt.
func (b *bench) exchange(ctx context.Context, club *sampleClub, reader *rig.Reader, m move) (time.Duration, error) {
	began := time.Now()
	if err := rig.Post(ctx, b.stack, m.from, club.Address(), m.raw); err != nil {
		return 0, err
	}
	err := rig.Await(ctx, 5*time.Millisecond, "the prompt in game "+m.game.String(), func() (bool, error) {
		mails, err := reader.Fresh(m.opponent)
		return slices.ContainsFunc(mails, func(mail mailclient.Mail) bool {
			return mail.Kind == "prompt" && mail.From == club.Address() &&
				mail.Game == m.game.String() && mail.Turn == m.turn+1
		}), err
	})
	return time.Since(began), err
}

func (b *bench) latency(ctx context.Context) (taking, error) {
	club, moves, err := b.clubWithMoves(ctx, eventGames, 4)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) { return b.timePrompts(ctx, club, moves) }, nil
}

func (b *bench) timePrompts(ctx context.Context, club *sampleClub, moves []move) ([]row, error) {
	d, _, err := club.startServing(ctx)
	if err != nil {
		return nil, err
	}
	defer d.Kill()
	reader := rig.NewReader(b.stack)
	// The first move is not counted: it may be there before the daemon has begun to wait.
	moves = moves[:1+b.size(60, 2)]
	times := make([]time.Duration, len(moves))
	for i, m := range moves {
		if times[i], err = b.exchange(ctx, club, reader, m); err != nil {
			return nil, err
		}
	}
	_, err = b.collect(ctx, mailsPerMove*len(moves))
	times = times[1:]
	p95, median := percentile(times, 95), percentile(times, 50)
	return []row{{
		"From a move's delivery to the opponent's prompt, with IDLE", "p95 under 1 s",
		fmt.Sprintf("p95 %.2f s, median %.2f s, of %d moves", p95.Seconds(), median.Seconds(), len(times)),
		p95 < time.Second,
	}}, errors.Join(err, d.Close())
}
