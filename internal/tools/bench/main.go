// Bench measures the built chesspost against a real Dovecot and Postfix, and prints Markdown tables
// of targets and figures. It needs Linux, root, those servers, GNU time and Fairy-Stockfish.
// docs/performance.md describes each measure.
//
//	go run ./internal/tools/bench [-only backlog,latency] [-shrink 10]
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
)

// measure is one line of the targets. It may give several rows.
type measure struct {
	// table is the heading under which docs/performance.md has its rows.
	table, name string
	// prepare makes the samples. It may time nothing, since all the measures prepare at once.
	prepare func(*bench, context.Context) (taking, error)
}

// taking takes a measure, with the machine to itself.
type taking func(context.Context) ([]row, error)

const results = "Results"

var measures = []measure{
	{results, "backlog", (*bench).backlog},
	{results, "latency", (*bench).latency},
	{results, "scale", (*bench).scale},
	{results, "idle", (*bench).idle},
	{results, "memory", (*bench).memory},
	{results, "bulletin", (*bench).bulletin},
	{results, "perft", (*bench).perft},
	{results, "publish", (*bench).publish},
	{"Mails for each turn", "mails", (*bench).mails},
	{"The web and ratings", "pages", (*bench).pages},
}

type row struct {
	measure, target, figure string
	met                     bool
}

// noTarget is for a figure that is only reported.
const noTarget = "none"

// bench is what the measures share.
type bench struct {
	binary, dir, scratch string
	shrink               int
	stack                *mailstack.Stack
	players              []string
	// clubs counts the mailboxes given out.
	clubs atomic.Int32
}

// longestMeasure ends a measure that waits for something that will never come.
const longestMeasure = 20 * time.Minute

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	if stop(); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, table, progress io.Writer) (err error) {
	b := &bench{}
	var names []string
	for _, m := range measures {
		names = append(names, m.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(progress)
	only := flags.String("only", strings.Join(names, ","), "the `measures` to take")
	flags.IntVar(&b.shrink, "shrink", 1, "divide the large sizes by `N`")
	flags.StringVar(&b.binary, "binary", "", "the chesspost to measure, as an absolute `path` (default: build one)")
	flags.StringVar(&b.scratch, "scratch", "/dev/shm",
		"a `directory` where commits are quick, for making the sample databases")
	if err := flags.Parse(args); err != nil {
		return err
	}
	chosen := strings.Split(*only, ",")
	if at := slices.IndexFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }); at >= 0 {
		return fmt.Errorf("there is no measure %q; choose from %s", chosen[at], strings.Join(names, ", "))
	}
	if b.shrink < 1 {
		return errors.New("-shrink must be 1 or more")
	}

	defer func() { err = errors.Join(err, b.close()) }()
	if err := b.open(); err != nil {
		return err
	}
	fmt.Fprintln(table, hardware())
	skipped := func(m measure) bool { return !slices.Contains(chosen, m.name) }
	wanted := slices.DeleteFunc(slices.Clone(measures), skipped)
	takings, err := b.prepare(ctx, wanted, progress)
	if err != nil {
		return err
	}
	var failures []error
	var heading string
	for i, m := range wanted {
		if ctx.Err() != nil {
			break
		}
		if m.table != heading {
			heading = m.table
			fmt.Fprintf(table, "\n## %s\n\n| Measure | Target | Figure | |\n|---|---|---|---|\n", heading)
		}
		failures = append(failures, take(ctx, m.name, takings[i], table, progress))
	}
	return errors.Join(failures...)
}

func (b *bench) prepare(ctx context.Context, wanted []measure, progress io.Writer) ([]taking, error) {
	began := time.Now()
	takings := make([]taking, len(wanted))
	group, ctx := errgroup.WithContext(ctx)
	for i, m := range wanted {
		group.Go(func() (err error) {
			if takings[i], err = m.prepare(b, ctx); err != nil {
				return fmt.Errorf("prepare %s: %w", m.name, err)
			}
			return nil
		})
	}
	err := group.Wait()
	debug.FreeOSMemory() // so that the collector does not run during the first measure
	fmt.Fprintf(progress, "(the samples took %s)\n", time.Since(began).Round(time.Second))
	return takings, err
}

func take(ctx context.Context, name string, measure taking, table, progress io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, longestMeasure)
	defer cancel()
	began := time.Now()
	rows, err := measure(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Fprintf(progress, "(%s took %s)\n", name, time.Since(began).Round(time.Second))
	for _, r := range rows {
		verdict := "**missed**"
		if r.target == noTarget {
			verdict = ""
		} else if r.met {
			verdict = "met"
		}
		fmt.Fprintf(table, "| %s | %s | %s | %s |\n", r.measure, r.target, r.figure, verdict)
	}
	return nil
}

func (b *bench) open() (err error) {
	if b.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	if b.binary == "" {
		if b.binary, err = rig.Build(b.dir); err != nil {
			return err
		}
	}
	users := []string{rig.Director}
	for i := range mostClubs {
		users = append(users, clubUser(i))
	}
	for i := range allPlayers {
		b.players = append(b.players, playerUser(i))
	}
	b.stack, err = mailstack.Open(append(users, b.players...)...)
	return err
}

func (b *bench) close() error {
	if b.stack == nil {
		return os.RemoveAll(b.dir)
	}
	return errors.Join(b.stack.Close(), os.RemoveAll(b.dir))
}

// size shrinks a full size, but not below the least that makes sense.
func (b *bench) size(full, least int) int { return max(full/b.shrink, least) }

// games shrinks a number of games to a whole number of events.
func (b *bench) games(full int) int { return b.size(full/eventGames, 1) * eventGames }

// percentile returns the sample that so many in a hundred do not exceed.
func percentile[T cmp.Ordered](samples []T, rank int) T {
	return slices.Sorted(slices.Values(samples))[(len(samples)*rank+99)/100-1]
}

func ratio[T ~int64](a, b T) float64 { return float64(a) / float64(b) }

func millis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// grouped writes 10000 as 10,000.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
