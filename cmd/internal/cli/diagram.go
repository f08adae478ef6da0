package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"chesspost/internal/english"
	"chesspost/internal/publish"
	"chesspost/reports"
	"chesspost/rules"
)

func (a *app) diagramCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "diagram",
		Short: "Write one diagram as SVG or PNG",
		Long: `Write the diagram of a stored game or, with no need of a config, of a FEN. Turns are numbered as in the
score: 12 is White's, or a Progressive series, and 12... is Black's.`,
		Example: `  chesspost diagram --game 12 --after 7 --out game12.png
  chesspost diagram --fen '7k/8/6K1/8/8/8/P7/8 w' --out problem.svg
  chesspost diagram --variant xiangqi --black --out start.svg`,
		Args: asUsage,
	}
	file := newFileChoice(c, reports.SVG, map[reports.Format]fileFormat{reports.SVG: svgFile, reports.PNG: pngFile})
	position := newPositionFlags(c, "chess")
	game := c.Flags().String("game", "", "take the position from this `GAME`")
	after := c.Flags().String("after", "",
		"with --game: the board after this `TURN`, or 0 for the start (default: the last)")
	black := c.Flags().Bool("black", false, "put Black at the bottom")
	c.MarkFlagsMutuallyExclusive("game", "fen", "start")
	c.MarkFlagsMutuallyExclusive("game", "variant", "variant-file")
	c.RunE = func(*cobra.Command, []string) error {
		o, errConfig := a.office(c)
		var diagram rules.Diagram
		var err error
		switch {
		case *game != "" && errConfig != nil:
			return errConfig
		case *game != "":
			diagram, err = o.diagram(*game, *after)
		case *after != "":
			return misuse(c, "--after goes with --game")
		default:
			diagram, err = position.diagram(c)
		}
		if err != nil {
			return err
		}
		format, side := file.chosen(c), rules.White
		if *black {
			side = rules.Black
		}
		return cmp.Or(o, &office{}).deliver(c, *file.out, file.files[format], func(w io.Writer) error {
			return reports.WriteDiagram(w, diagram, side, format)
		})
	}
	return c
}

func (o *office) diagram(game, after string) (rules.Diagram, error) {
	g, err := o.game(game)
	if err != nil {
		return rules.Diagram{}, err
	}
	return publish.DiagramAfter(g, after)
}

func (f *positionFlags) diagram(c *cobra.Command) (rules.Diagram, error) {
	v, err := f.lookUp(c)
	switch {
	case err != nil:
		return rules.Diagram{}, err
	case f.fen != "":
		d, err := publish.DiagramOf(v, f.fen)
		if err == nil && v.Key() == "chess" && (d.Files != 8 || d.Ranks != 8) {
			note(c, "Warning: the FEN has %s and %s, and is drawn so. A chess board has 8 of each.",
				english.Count(d.Ranks, "rank"), english.Count(d.Files, "file"))
		}
		return d, err
	case f.start == "" && v.Key() == "chess" && !c.Flags().Changed("variant"):
		return rules.Diagram{}, misuse(c, "give the position with --game or --fen")
	}
	start, err := f.position(v)
	if err != nil {
		return rules.Diagram{}, err
	}
	return start.Diagram(), nil
}
