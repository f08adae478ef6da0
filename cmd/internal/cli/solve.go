package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/english"
	"chesspost/rules"
)

type solveFlags struct {
	*positionFlags
	game, timeout string
	stipulation   string
	conditions    []string
	turn          int
	problem       rules.Problem
	format        *choice
}

func (a *app) solveCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "solve",
		Short: "Solve a problem, or look for a mate in one series",
		Long: `With --stipulation, solve a composed problem. The FEN's side moves first; G is a grasshopper and Z a
nightrider. --all gives every key, so that a cook shows.

Otherwise look for a mate in one series of at most --moves moves, from a FEN or from a stored game (which
needs the config). In a variant without series that asks whether the player to move can win this turn.
Every solution is replayed by the referee before it is shown.

The answer is "mate" (exit status 0), "none" after a complete search, or "unknown" if the time or
memory ran out or you pressed Ctrl-C (both exit status 1).`,
		Example: `  chesspost solve --fen 'r1bqkbnr/pppp1ppp/2n5/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3' --moves 3
  chesspost solve --game 12 --shortest --timeout 5m
  chesspost solve --fen '7k/8/6K1/8/8/8/P7/8 w - - 0 1' --moves 5 --classical --all
  chesspost solve --fen '7k/5K2/8/8/8/6p1/8/6R1 w' --stipulation '#2' --condition circe --all`,
		Args: asUsage,
	}
	f := solveFlags{positionFlags: newPositionFlags(c, "progressive"), format: formatFlag(c)}
	flags := c.Flags()
	flags.StringVar(&f.game, "game", "", "take the position and the variant from this `GAME`")
	flags.StringVar(&f.stipulation, "stipulation", "", "the problem's `TASK`: #N, h#N, s#N, ser-#N or ser-h#N")
	flags.StringSliceVar(&f.conditions, "condition", nil,
		"add a `CONDITION`: andernach, circe, grid, madrasi, maximummer, mutation or no-capture")
	flags.IntVar(&f.turn, "turn", 0, "with --game: the position before its `N`th turn (default: as it stands)")
	flags.IntVar(&f.problem.Moves, "moves", 0,
		"the series has `N` moves, whatever the FEN's last field says (default: the moves due)")
	flags.StringVar(&f.timeout, "timeout", "", "give up after this `TIME`, such as 30s (default: never)")
	flags.BoolVar(&f.problem.Shortest, "shortest", false, "find a mate in the fewest moves")
	flags.BoolVar(&f.problem.All, "all", false, "find every solution, to test a problem for cooks")
	flags.BoolVar(&f.problem.Classical, "classical", false, "solve a composer's series-mate")
	flags.IntVar(&f.problem.MemoryMB, "memory", 512, "the most memory to use, in `MB`")
	c.MarkFlagsMutuallyExclusive("game", "fen", "start")
	c.MarkFlagsMutuallyExclusive("game", "variant", "variant-file")
	c.MarkFlagsMutuallyExclusive("stipulation", "moves")
	c.MarkFlagsMutuallyExclusive("stipulation", "classical")
	c.MarkFlagsMutuallyExclusive("game", "condition")
	c.RunE = func(*cobra.Command, []string) error {
		switch {
		case f.fen+f.game+f.start == "":
			return misuse(c, "give the position with --fen or --game")
		case flags.Changed("moves") && f.problem.Moves < 1, f.problem.MemoryMB < 1:
			return misuse(c, "--moves and --memory must be 1 or more")
		case flags.Changed("turn") && f.game == "":
			return misuse(c, "--turn goes with --game")
		}
		if flags.Changed("stipulation") {
			return a.solveComposition(c, f)
		}
		position, err := a.problemPosition(c, f)
		if err != nil {
			return err
		}
		search := func(ctx context.Context, problem rules.Problem) (rules.Solution, error) {
			return rules.Solve(ctx, position, problem)
		}
		return solve(c, f, search, func(p *page, found rules.Solution) { writeSeries(p, position, f.problem, found) })
	}
	return c
}

func (a *app) problemPosition(c *cobra.Command, f solveFlags) (*rules.Position, error) {
	if f.game == "" {
		v, err := f.lookUp(c)
		if err == nil {
			v, err = v.Under(f.conditions)
		}
		if err != nil {
			return nil, err
		}
		// --moves replaces the FEN's number of the series, so even one that could not be played is no fault.
		if fields := strings.Fields(f.fen); v.Progressive() && f.problem.Moves > 0 && len(fields) == 6 {
			f.fen = strings.Join(fields[:5], " ")
		}
		if f.fen != "" {
			return v.ParseProblem(f.fen)
		}
		return f.position(v)
	}
	o, err := a.office(c)
	if err != nil {
		return nil, err
	}
	game, err := o.game(f.game)
	if err != nil {
		return nil, err
	}
	if !c.Flags().Changed("turn") {
		return game.Position(len(game.Turns))
	}
	if f.turn < 1 || f.turn > len(game.Turns)+1 {
		return nil, fmt.Errorf("--turn: game %s has had %s; write a number from 1 to %d",
			game.ID, english.Count(len(game.Turns), "turn"), len(game.Turns)+1)
	}
	return game.Position(f.turn - 1)
}

type solutionJSON struct {
	Status    rules.SolveStatus `json:"status"`
	Solution  []string          `json:"solution"`
	Solutions [][]string        `json:"solutions"`
	Complete  bool              `json:"complete"`
	Nodes     uint64            `json:"nodes"`
	Keys      []string          `json:"keys,omitzero"`
	Printed   []string          `json:"printed,omitzero"`
}

type solver func(context.Context, rules.Problem) (rules.Solution, error)

// solve runs a search within the limits that the flags set. write words an answer other than "unknown".
func solve(c *cobra.Command, f solveFlags, search solver, write func(*page, rules.Solution)) error {
	ctx := c.Context()
	if f.timeout != "" {
		limit, err := parseSpan("--timeout", f.timeout)
		if err != nil {
			return err
		}
		if limit > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, limit)
			defer cancel()
		}
	}
	progress, began := newProgress(c.ErrOrStderr()), time.Now()
	f.problem.Progress = func(p rules.SolveProgress) {
		progress.show("%s: %d million positions%s%s", time.Since(began).Round(time.Second), p.Nodes/1e6,
			onlyIf(p.RuledOut > 0, fmt.Sprintf(", no mate in %d", p.RuledOut)),
			onlyIf(p.Best > 0, fmt.Sprintf(", found one in %d", p.Best)))
	}
	found, err := search(ctx, f.problem)
	progress.clear()
	if err != nil {
		return err
	}
	out := solutionJSON{
		Status: found.Status, Solution: []string{}, Solutions: list(found.Series),
		Complete: found.Complete, Nodes: found.Nodes,
	}
	if len(found.Series) > 0 {
		out.Solution = found.Series[0]
	}
	if f.stipulation != "" {
		out.Keys, out.Printed = list(found.Keys), list(found.Printed)
	}
	err = show(c, f.format, out, func(p *page) {
		if found.Status == rules.Unknown {
			p.line("unknown: %s after %s.", limitMet(ctx), english.Count(int(found.Nodes), "position"))
			return
		}
		write(p, found)
		if found.Status == rules.Mate && !found.Complete && (f.problem.All || f.problem.Shortest) {
			p.line("There may be others, or a shorter one: %s.", limitMet(ctx))
		}
	})
	if err == nil && found.Status != rules.Mate {
		return errShown
	}
	return err
}

// limitMet says what stopped a search that is not complete.
func limitMet(ctx context.Context) string {
	switch ctx.Err() {
	case context.DeadlineExceeded:
		return "the time ran out"
	case context.Canceled:
		return "the search was interrupted"
	default:
		return "the search met its limit of memory or solutions"
	}
}

func writeSeries(p *page, position *rules.Position, problem rules.Problem, found rules.Solution) {
	switch {
	case found.Status == rules.NoMate && position.Outcome().Over():
		p.line("none: the game is already over (%s).", position.Outcome().Words())
	case found.Status == rules.NoMate:
		p.line("none: a complete search shows that %s cannot win in this turn.", position.ToMove())
	case problem.All:
		p.line("mate: %s", english.Count(len(found.Series), "solution"))
		for _, series := range found.Series {
			p.line("%s", position.Variant().Join(series))
		}
	default:
		p.line("mate: %s", position.Variant().Join(found.Series[0]))
	}
}
