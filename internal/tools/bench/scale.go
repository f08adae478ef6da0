package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"chesspost/internal/testkit/rig"
	"chesspost/tourney"
)

// archive is a club with some number of games stored, of which one event's are to be played on.
type archive struct {
	club  *sampleClub
	games int
	moves []move
	// mailed is the daemon's processor time for each move by mail.
	mailed []time.Duration
	// entered and swept are the office's own times, with their commits.
	entered, swept []time.Duration
}

func (b *bench) scale(ctx context.Context) (taking, error) {
	large, err := b.newArchive(ctx, b.games(100_000))
	if err != nil {
		return nil, err
	}
	small, err := b.newArchive(ctx, eventGames)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) { return b.compareArchives(ctx, large, small) }, nil
}

func (b *bench) compareArchives(ctx context.Context, large, small *archive) ([]row, error) {
	const limit = 1.5
	if err := b.mailMoves(ctx, large, small); err != nil {
		return nil, err
	}
	polls, err := b.watchIdle(ctx, large.club, small.club)
	if err != nil {
		return nil, err
	}
	if err := enterMoves(large, small); err != nil {
		return nil, err
	}
	compare := func(what string, daemonLarge, daemonSmall time.Duration, officeLarge, officeSmall []time.Duration) row {
		inLarge, inSmall := percentile(officeLarge, 50), percentile(officeSmall, 50)
		whole, alone := ratio(daemonLarge, daemonSmall), ratio(inLarge, inSmall)
		return row{
			fmt.Sprintf("Cost of one %s with %s stored games against %d", what, grouped(large.games), small.games),
			fmt.Sprintf("at most %.1f×", limit),
			fmt.Sprintf("%.2f× in the daemon's processor time (%s against %s); "+
				"%.2f× in the database alone (%s against %s)",
				whole, millis(daemonLarge), millis(daemonSmall), alone, millis(inLarge), millis(inSmall)),
			max(whole, alone) <= limit,
		}
	}
	return []row{
		compare("move", percentile(large.mailed, 50), percentile(small.mailed, 50), large.entered, small.entered),
		compare("deadline sweep", polls[0].processor, polls[1].processor, large.swept, small.swept),
	}, nil
}

// newArchive leaves every game in play with its clock running, which is the most that the indexes can hold.
func (b *bench) newArchive(ctx context.Context, games int) (a *archive, err error) {
	a = &archive{games: games}
	a.club, err = b.newClub(func(s *sample) error {
		for range games/eventGames - 1 {
			if err := errors.Join(s.addGames(ctx, eventGames, nil), s.emptyOutbox(nil)); err != nil {
				return err
			}
		}
		a.moves, err = s.awaitMoves(ctx, eventGames, 2)
		return err
	})
	return a, err
}

// mailMoves sends moves to each archive's daemon in turn, one at a time.
func (b *bench) mailMoves(ctx context.Context, archives ...*archive) error {
	// settle lets the daemon record what it has sent, after the prompt has arrived.
	const settle = 100 * time.Millisecond
	var daemons []*rig.Daemon
	for _, a := range archives {
		d, _, err := a.club.startServing(ctx)
		if err != nil {
			return err
		}
		defer d.Kill()
		daemons = append(daemons, d)
	}
	reader, count := rig.NewReader(b.stack), 1+b.size(15, 1)
	for i := range count {
		for at, a := range archives {
			before, errBefore := processorTime(daemons[at])
			_, err := b.exchange(ctx, a.club, reader, a.moves[i])
			time.Sleep(settle)
			after, errAfter := processorTime(daemons[at])
			if err := errors.Join(errBefore, err, errAfter); err != nil {
				return err
			}
			if i > 0 { // the first includes the daemon's start
				a.mailed = append(a.mailed, after-before)
			}
		}
	}
	_, err := b.collect(ctx, mailsPerMove*count*len(archives))
	for _, d := range daemons {
		err = errors.Join(err, d.Close())
	}
	return err
}

// enterMoves times a move and a sweep in each archive in turn, with no mail server to hide what the database costs.
func enterMoves(archives ...*archive) error {
	var samples []*sample
	for _, a := range archives {
		s, err := openSample(a.club, dataDir(a.club))
		if err != nil {
			return err
		}
		defer s.office.Close()
		samples = append(samples, s)
	}
	for i := range eventGames {
		for at, a := range archives {
			if err := a.enterMove(samples[at], a.moves[i].game); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *archive) enterMove(s *sample, id tourney.GameID) error {
	g, err := s.office.Game(time.Now(), id)
	if err != nil {
		return err
	}
	turn, err := s.chooseTurn(g)
	if err != nil {
		return err
	}
	began := time.Now()
	if err := errors.Join(s.do(tourney.EnterTurn{Game: id, Turn: turn.String()}), s.emptyOutbox(nil)); err != nil {
		return err
	}
	entered := time.Now()
	_, err = s.office.Sweep(entered, tourney.Poll{Began: entered, Tolerance: time.Hour}, nil)
	a.entered, a.swept = append(a.entered, entered.Sub(began)), append(a.swept, time.Since(entered))
	return err
}
