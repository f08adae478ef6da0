package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chesspost/tourney"
)

func (b *bench) bulletin(context.Context) (taking, error) {
	const groups = 5
	size := b.size(15, 3)
	games := groups * size * (size - 1)
	club, err := b.newClub(func(s *sample) error { return s.addChessEvent(groups, size) })
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]row, error) { return b.printBulletins(ctx, club, games) }, nil
}

func (b *bench) printBulletins(ctx context.Context, club *sampleClub, games int) (rows []row, err error) {
	const limit = 120
	for _, format := range []string{"pdf", "html"} {
		var seconds, memory []float64
		for range b.size(3, 1) {
			took, peak, err := club.costOf(ctx, "bulletin", "--out", "bulletin."+format)
			if err != nil {
				return nil, err
			}
			seconds, memory = append(seconds, took), append(memory, peak)
		}
		file, err := os.Stat(filepath.Join(club.Dir, "bulletin."+format))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{
			fmt.Sprintf("`bulletin` of %s games as %s", grouped(games), strings.ToUpper(format)),
			fmt.Sprintf("under %d MB", limit),
			fmt.Sprintf("%.0f MB at the peak, in %.1f s, for a file of %.1f MB",
				slices.Max(memory), percentile(seconds, 50), float64(file.Size())/megabyte),
			slices.Max(memory) < limit,
		})
	}
	return rows, nil
}

// addChessEvent imports a finished event in groups, with two games of 33 turns for each pair.
func (s *sample) addChessEvent(groups, size int) error {
	scores, err := s.scores("chess", groups*size, 33)
	if err != nil {
		return err
	}
	settings := tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant = "chess", "Sample Chess Event", "chess"
	settings.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: size, Advance: 1}, {Name: "Final"}}
	create, played := tourney.CreateEvent{Settings: settings}, tourney.ImportGames{Event: settings.ID}
	for i := range groups * size {
		create.Entrants = append(create.Entrants, sampleEntrant(i))
		create.Entrants[i].Group = fmt.Sprint(1 + i/size)
	}
	ended := tourney.DateOf(time.Now().AddDate(0, 0, -1))
	for players := range slices.Chunk(create.Entrants, size) {
		played.Games = append(played.Games, s.allPlayAll("Groups", players, scores, ended)...)
	}
	return errors.Join(s.do(create), s.do(played))
}

// costOf runs a command under GNU time. If we ran it ourselves, Linux would count our own memory in its peak.
func (c *sampleClub) costOf(ctx context.Context, args ...string) (seconds, megabytes float64, err error) {
	report := filepath.Join(c.Dir, "cost")
	command := exec.CommandContext(ctx, "time",
		append([]string{"--format", "%e %M", "--output", report, c.Binary, "--config", c.ConfigFile()}, args...)...)
	command.Dir = c.Dir
	if output, err := command.CombinedOutput(); err != nil {
		return 0, 0, fmt.Errorf("chesspost %s: %w\n%s", args[0], err, output)
	}
	figures, err := os.ReadFile(report)
	if err != nil {
		return 0, 0, err
	}
	var kibibytes float64
	_, err = fmt.Sscan(string(figures), &seconds, &kibibytes)
	return seconds, kibibytes * 1024 / megabyte, err
}
