package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"chesspost/tourney"
)

var progressBar = regexp.MustCompile(`\[#*-*\] \d+ of \d+`)

// finished is a club with so many finished games.
type finished struct {
	club  *sampleClub
	games int
}

func (b *bench) publish(ctx context.Context) (taking, error) {
	few, errFew := b.newFinished(ctx, b.games(1000))
	many, errMany := b.newFinished(ctx, few.games*b.size(10, 2))
	return func(ctx context.Context) ([]row, error) { return b.compareSites(ctx, few, many) }, cmp.Or(errFew, errMany)
}

func (b *bench) compareSites(ctx context.Context, few, many finished) ([]row, error) {
	const limit = 12
	small, _, err := b.timePublish(ctx, few.club)
	if err != nil {
		return nil, err
	}
	large, shown, err := b.timePublish(ctx, many.club)
	bar := "no progress bar"
	if shown {
		bar = "a progress bar"
	}
	return []row{{
		fmt.Sprintf("`publish` of %s games against %s", grouped(many.games), grouped(few.games)),
		fmt.Sprintf("at most %d×, with a progress bar", limit),
		fmt.Sprintf("%.1f×: %.2f s against %.2f s, with %s",
			ratio(large, small), large.Seconds(), small.Seconds(), bar),
		ratio(large, small) <= limit && shown,
	}}, err
}

func (b *bench) newFinished(ctx context.Context, games int) (finished, error) {
	const turns = 5
	club, err := b.newClub(func(s *sample) error {
		return s.addGames(ctx, games, func(g tourney.Game) error {
			resign := tourney.EnterCommand{Game: g.ID, Player: g.Black.ID, Command: tourney.Resign}
			return errors.Join(s.playTurns(g, turns), s.do(resign))
		})
	})
	return finished{club, games}, err
}

// timePublish returns the median time to publish a club's games into a new directory.
func (b *bench) timePublish(ctx context.Context, club *sampleClub) (took time.Duration, barShown bool, err error) {
	var times []time.Duration
	for i := range b.size(3, 1) {
		site := fmt.Sprint("site", i)
		began := time.Now()
		screen, err := onTerminal(ctx, club, "publish --out "+site)
		if err != nil {
			return 0, false, err
		}
		times, barShown = append(times, time.Since(began)), progressBar.Match(screen)
		if _, err := os.Stat(filepath.Join(club.Dir, site, "index.html")); err != nil {
			return 0, false, err
		}
	}
	return percentile(times, 50), barShown, nil
}

// onTerminal runs a command under util-linux's script, and returns what its terminal showed.
func onTerminal(ctx context.Context, club *sampleClub, args string) ([]byte, error) {
	command := exec.CommandContext(ctx, "script", "--quiet", "--return", "--command", `"$CHESSPOST" `+args, os.DevNull)
	command.Dir = club.Dir
	command.Env = append(os.Environ(), "SHELL=/bin/sh", "CHESSPOST="+club.Binary, "CHESSPOST_CONFIG="+club.ConfigFile())
	screen, err := command.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("chesspost %s: %w\n%s", args, err, progressBar.ReplaceAll(screen, nil))
	}
	return screen, nil
}
