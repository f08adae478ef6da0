package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rig"
)

// idling is what a daemon uses while no mail comes: the medians for one poll, its peak memory,
// and what is not mapped from files at the end.
type idling struct {
	bytes, plainBytes int64
	processor         time.Duration
	memory, own       float64
}

// watchIdle runs the clubs' daemons side by side for some polls.
func (b *bench) watchIdle(ctx context.Context, clubs ...*sampleClub) ([]idling, error) {
	results := make([]idling, len(clubs))
	group, ctx := errgroup.WithContext(ctx)
	for i, club := range clubs {
		group.Go(func() (err error) {
			results[i], err = b.watchPolls(ctx, club)
			return err
		})
	}
	return results, group.Wait()
}

func (b *bench) watchPolls(ctx context.Context, club *sampleClub) (idling, error) {
	// The first polls log in and list the mailbox.
	const unsettled = 2
	d, relay, err := b.startWatched(ctx, club)
	if err != nil {
		return idling{}, err
	}
	defer d.Kill()
	var sizes, plainSizes []int64
	var costs []time.Duration
	var before time.Duration
	for i := range unsettled + b.size(9, 1) {
		poll, err := relay.nextPoll(ctx)
		if err != nil {
			return idling{}, err
		}
		after, err := processorTime(d)
		if err != nil {
			return idling{}, err
		}
		if i >= unsettled {
			sizes, plainSizes = append(sizes, int64(len(poll))), append(plainSizes, poll.plainSize())
			costs = append(costs, after-before)
		}
		before = after
	}
	if d.Logged("level=ERROR") > 0 {
		return idling{}, fmt.Errorf("the daemon is in trouble:\n%s", rig.Tail(d.Log()))
	}
	memory, err := peakMemory(d)
	own, errOwn := ownMemory(d)
	err = errors.Join(err, errOwn, d.Close())
	return idling{percentile(sizes, 50), percentile(plainSizes, 50), percentile(costs, 50), memory, own}, err
}

func (b *bench) idle(ctx context.Context) (taking, error) {
	sizes := []int{b.size(50_000, 50), 50}
	var clubs []*sampleClub
	for _, size := range sizes {
		club, _, err := b.clubWithMoves(ctx, eventGames, 0)
		if err != nil {
			return nil, err
		}
		old := mailclient.Draft{
			From: "friend@example.org", To: club.Address(), Subject: "An old letter", Text: "Greetings.\n",
		}
		lastYear := time.Now().AddDate(-1, 0, 0)
		if err := b.fill(club, size, lastYear, func(int) []byte { return old.Bytes() }); err != nil {
			return nil, err
		}
		clubs = append(clubs, club)
	}
	return func(ctx context.Context) ([]row, error) { return b.comparePolls(ctx, clubs, sizes) }, nil
}

func (b *bench) comparePolls(ctx context.Context, clubs []*sampleClub, sizes []int) ([]row, error) {
	polls, err := b.watchIdle(ctx, clubs...)
	if err != nil {
		return nil, err
	}
	large, small := polls[0], polls[1]
	return []row{{
		fmt.Sprintf("An idle poll of a mailbox of %s mails against one of %d", grouped(sizes[0]), sizes[1]),
		"no more traffic",
		fmt.Sprintf("%d bytes against %d; with each number counted as one byte, %d against %d",
			large.bytes, small.bytes, large.plainBytes, small.plainBytes),
		large.plainBytes <= small.plainBytes,
	}}, nil
}
