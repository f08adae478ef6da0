package main

import (
	"context"
	"fmt"
)

func (b *bench) memory(ctx context.Context) ([]row, error) {
	const idleLimit, busyLimit = 50, 200
	// This daemon has answered mail, so all that it loads on first use is counted.
	club, moves, err := b.clubWithMoves(ctx, eventGames, 2)
	if err != nil {
		return nil, err
	}
	idle, err := b.memoryAtRest(ctx, club, moves[:b.size(10, 1)])
	if err != nil {
		return nil, err
	}
	if club, moves, err = b.clubWithMoves(ctx, b.games(10_000), 2); err != nil {
		return nil, err
	}
	if err := b.fillWithMoves(club, moves); err != nil {
		return nil, err
	}
	busy, err := b.clear(ctx, club, moves)
	return []row{
		{"Memory, idle", fmt.Sprintf("under %d MB", idleLimit), fmt.Sprintf("%.0f MB", idle), idle < idleLimit},
		{
			fmt.Sprintf("Memory, clearing %s mails", grouped(len(moves))), fmt.Sprintf("under %d MB", busyLimit),
			fmt.Sprintf("%.0f MB at the peak; at the end, %.0f MB is not mapped from files", busy.memory, busy.own),
			busy.memory < busyLimit,
		},
	}, err
}

func (b *bench) memoryAtRest(ctx context.Context, club *sampleClub, moves []move) (float64, error) {
	if err := b.fillWithMoves(club, moves); err != nil {
		return 0, err
	}
	rest, err := b.watchIdle(ctx, club)
	if err != nil {
		return 0, err
	}
	if err := checkPlayed(club, moves); err != nil {
		return 0, err
	}
	_, err = b.collect(ctx, mailsPerMove*len(moves))
	return rest[0].memory, err
}
