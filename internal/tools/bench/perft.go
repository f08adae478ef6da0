package main

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

func (b *bench) perft(context.Context) (taking, error) { return b.raceFairyStockfish, nil }

func (b *bench) raceFairyStockfish(ctx context.Context) ([]row, error) {
	const limit, branching = 3, 10
	depth := 6
	for shrink := b.shrink; shrink > 1 && depth > 3; shrink /= branching {
		depth--
	}
	var rows []row
	for _, v := range []struct{ key, name string }{{"chess", "chess"}, {"extinction", "Extinction"}} {
		began := time.Now()
		output, err := exec.CommandContext(ctx, b.binary, "perft", "--variant", v.key, fmt.Sprint(depth)).Output()
		if err != nil {
			return nil, fmt.Errorf("chesspost perft: %w", err)
		}
		ours := time.Since(began)
		paths, theirs, err := enginePerft(ctx, v.key, depth)
		if err != nil {
			return nil, fmt.Errorf("fairy-stockfish: %w", err)
		}
		if !strings.HasSuffix("\n"+string(output), "\n"+paths+"\n") {
			return nil, fmt.Errorf("in %s the engine counts %s paths, and chesspost %s", v.name, paths, output)
		}
		rows = append(rows, row{
			fmt.Sprintf("`perft` %d for %s against Fairy-Stockfish", depth, v.name),
			fmt.Sprintf("within %d× of its time", limit),
			fmt.Sprintf("%.2f×: %.2f s against %.2f s", ratio(ours, theirs), ours.Seconds(), theirs.Seconds()),
			ratio(ours, theirs) <= limit,
		})
	}
	return rows, nil
}

// enginePerft leaves the engine's own start out of its time.
func enginePerft(ctx context.Context, variant string, depth int) (paths string, took time.Duration, err error) {
	engine := exec.CommandContext(ctx, program("fairy-stockfish"))
	in, err := engine.StdinPipe()
	if err != nil {
		return "", 0, err
	}
	out, err := engine.StdoutPipe()
	if err != nil {
		return "", 0, err
	}
	if err := engine.Start(); err != nil {
		return "", 0, err
	}
	fmt.Fprintf(in, "uci\nsetoption name UCI_Variant value %s\nposition startpos\nisready\n", variant)
	var began time.Time
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "readyok" {
			began = time.Now()
			fmt.Fprintf(in, "go perft %d\n", depth)
		} else if count, found := strings.CutPrefix(lines.Text(), "Nodes searched: "); found {
			paths, took = count, time.Since(began)
			in.Close()
		}
	}
	return paths, took, engine.Wait()
}
