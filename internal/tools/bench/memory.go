package main

import (
	"context"
	"errors"
	"fmt"
)

func (b *bench) memory(ctx context.Context) (taking, error) {
	quiet, few, err := b.clubWithMoves(ctx, eventGames, 2)
	if err != nil {
		return nil, err
	}
	few = few[:b.size(10, 1)]
	busy, many, err := b.clubWithMoves(ctx, b.games(10_000), 2)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) {
		// This daemon has answered mail, so all that it loads on first use is counted.
		rest, err := b.restAfter(ctx, quiet, few)
		if err != nil {
			return nil, err
		}
		c, err := b.clear(ctx, busy, many)
		return []row{
			memoryRow("Memory, idle", 42, rest.memory, rest.own),
			memoryRow(fmt.Sprintf("Memory, clearing %s mails", grouped(len(many))), 200, c.memory, c.own),
		}, err
	}, errors.Join(b.fillWithMoves(quiet, few), b.fillWithMoves(busy, many))
}

func memoryRow(measure string, limit, peak, own float64) row {
	return row{
		measure, fmt.Sprintf("under %.0f MB", limit),
		fmt.Sprintf("%.0f MB at the peak; at the end, %.0f MB is not mapped from files", peak, own), peak < limit,
	}
}

func (b *bench) restAfter(ctx context.Context, club *sampleClub, moves []move) (idling, error) {
	rest, err := b.watchIdle(ctx, club)
	if err != nil {
		return idling{}, err
	}
	if err := checkPlayed(club, moves); err != nil {
		return idling{}, err
	}
	_, err = b.collect(ctx, mailsPerMove*len(moves))
	return rest[0], err
}
