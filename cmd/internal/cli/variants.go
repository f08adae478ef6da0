package cli

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/interrupt"
	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/reports"
	"chesspost/rules"
)

func variantKeys() []string { return each(rules.Variants(), (*rules.Variant).Key) }

// variantFlag is --variant-file. The file is read once, since it may be a pipe.
type variantFlag struct {
	path string
	read func() (*eventfile.VariantFile, error)
}

func newVariantFlag(c *cobra.Command) *variantFlag {
	var f variantFlag
	c.Flags().StringVar(&f.path, "variant-file", "", "the `FILE` that defines a variant of your own")
	f.read = sync.OnceValues(func() (*eventfile.VariantFile, error) {
		file, err := eventfile.ReadVariant(f.path, textfile.Options{})
		if err == nil && file.Warning != "" {
			note(c, "%s", file.Warning)
		}
		return file, err
	})
	return &f
}

type variantJSON struct {
	Key      string   `json:"key"`
	Name     string   `json:"name"`
	Summary  string   `json:"summary"`
	Rules    []string `json:"rules"`
	Notation []string `json:"notation"`
}

func describeVariant(v *rules.Variant) variantJSON {
	return variantJSON{v.Key(), v.Name(), v.Summary(), list(v.Rules()), list(v.Notation())}
}

func variantsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "variants [KEY]",
		Short: "List the variants, or explain one",
		Example: `  chesspost variants
  chesspost variants alice
  chesspost variants --variant-file ours.yaml`,
		Args:              asUsage,
		ValidArgsFunction: cobra.FixedCompletions(variantKeys(), cobra.ShellCompDirectiveNoFileComp),
	}
	format, own := formatFlag(c), newVariantFlag(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case own.path != "":
			file, err := own.read()
			if err != nil {
				return err
			} else if len(args) == 1 && args[0] != file.Variant.Key() {
				return misuse(c, "%s defines %s, so leave out %q", own.path, file.Variant.Key(), args[0])
			}
			return explainVariant(c, format, file.Variant)
		case len(args) == 1:
			v, err := rules.Lookup(args[0])
			if err != nil {
				return err
			}
			return explainVariant(c, format, v)
		}
		all := each(rules.Variants(), describeVariant)
		return show(c, format, all, func(p *page) {
			for _, v := range all {
				p.wrap(fmt.Sprintf("%-22s", v.Key), v.Name+". "+v.Summary)
			}
		})
	}
	return c
}

func explainVariant(c *cobra.Command, format *choice, v *rules.Variant) error {
	start, err := v.Position(rules.Setup{})
	if err != nil {
		return err
	}
	return show(c, format, describeVariant(v), func(p *page) {
		p.line("%s (%s)", v.Name(), v.Key())
		writeBoard(p, start.Diagram())
		p.heading("Rules")
		for _, paragraph := range v.Rules() {
			p.wrap("- ", paragraph)
		}
		for _, chart := range v.Charts() {
			p.heading("The move of the %s", chart.Man.Name)
			p.line("%s", strings.TrimRight(reports.ChartText(chart), "\n"))
		}
		p.heading("Writing a turn")
		for _, paragraph := range v.Notation() {
			p.wrap("- ", paragraph)
		}
	})
}

func perftCommand() *cobra.Command {
	const deepest = 20
	c := &cobra.Command{
		Use:   "perft DEPTH",
		Short: "Count the paths of moves from a position",
		Long: `Count the paths of DEPTH single moves (at most 20) from a position, to compare the referee with
other programs. Each move of a series counts as one.`,
		Example: `  chesspost perft --variant chess 5
  chesspost perft --variant extinction --fen 'rnbqk3/5p2/8/4P3/8/8/8/RNBQK3 b - - 0 1' 3`,
		Args: asUsage,
	}
	where, format := newPositionFlags(c, ""), formatFlag(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		depth, err := strconv.Atoi(args[0])
		if err != nil || depth < 0 || depth > deepest {
			return fmt.Errorf("%q is not a depth; write a number from 0 to %d", args[0], deepest)
		}
		v, err := where.lookUp(c)
		if err != nil {
			return err
		}
		position, err := where.position(v)
		if err != nil {
			return err
		}
		nodes, err := interrupt.Run(c.Context(), func() (uint64, error) { return position.Perft(depth), nil })
		if err != nil {
			return err
		}
		return show(c, format, struct {
			Nodes uint64 `json:"nodes"`
		}{nodes}, func(p *page) { p.line("%d", nodes) })
	}
	return c
}
