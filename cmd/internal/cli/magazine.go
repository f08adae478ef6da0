package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/internal/publish"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// fileChoice is the flags of a command that can write several kinds of file.
type fileChoice struct {
	out    *string
	format *choice
	files  map[reports.Format]fileFormat
}

func newFileChoice(c *cobra.Command, usual reports.Format, files map[reports.Format]fileFormat) fileChoice {
	names := each(slices.Sorted(maps.Keys(files)), func(f reports.Format) string { return string(f) })
	f := fileChoice{outFlag(c), &choice{value: string(usual), words: names}, files}
	c.Flags().Var(f.format, "format", "the kind of file, unless the ending of --out shows it")
	completeFlag(c, "format", names)
	return f
}

func (f fileChoice) chosen(c *cobra.Command) reports.Format {
	for format, file := range f.files {
		if !c.Flags().Changed("format") && slices.Contains(file.endings, endingOf(*f.out)) {
			return format
		}
	}
	return reports.Format(f.format.value)
}

func (a *app) bulletinCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "bulletin [ID...]",
		Short: "Write a bulletin of standings, results, games and puzzles",
		Long: `Write a bulletin of the events named, or of all, for a magazine or for players on paper. It is a PDF to
print, or HTML that a word processor opens with its pictures. Games have any notes that "game annotate"
gave them.`,
		Example: `  chesspost bulletin --out bulletin.pdf
  chesspost bulletin pfr-2027 --since '1 Mar 2027' --games 12,7,annotated --out march.html`,
	}
	file := newFileChoice(c, reports.PDF, map[reports.Format]fileFormat{reports.PDF: pdfFile, reports.HTML: htmlFile})
	since := c.Flags().String("since", "", "give only the results and games from this `DATE` on")
	puzzles := c.Flags().Int("puzzles", 6, "the greatest `NUMBER` of find-the-mate puzzles")
	games := c.Flags().StringArray("games", nil,
		"print only these `GAMES`: numbers such as 12,7, or annotated, or none (default: all)")
	return a.withOffice(c, func(o *office, args []string) error {
		switch {
		case *puzzles < 0:
			return misuse(c, "--puzzles must be 0 or more")
		case slices.Contains([]string{".doc", ".docx", ".odt", ".rtf"}, endingOf(*file.out)):
			return misuse(c, "a bulletin cannot be written as %s; a word processor opens .html, and .pdf is for print",
				endingOf(*file.out))
		}
		options := reports.BulletinOptions{Club: daemon.Club(o.cfg), Puzzles: *puzzles, Format: file.chosen(c)}
		day, err := parseDate("--since", *since)
		if day != "" {
			options.Since, err = day.Start(o.cfg.TimeZone)
		}
		if err != nil {
			return err
		}
		ids := each(args, func(id string) tourney.EventID { return tourney.EventID(id) })
		events, err := control.Publications(o.Client, time.Now(), ids)
		if err != nil {
			return err
		}
		if options.Games, err = publish.ChooseGames(strings.Join(*games, ","), events, options.Since); err != nil {
			return fmt.Errorf("--games: %w", err)
		}
		return o.deliver(c, *file.out, file.files[options.Format], func(w io.Writer) error {
			return reports.WriteBulletin(c.Context(), w, events, options)
		})
	})
}

func (a *app) annotateCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "annotate GAME [FILE]",
		Short: "Give a game the notes and diagrams of an annotated PGN",
		Long: `Give a game that has ended the comments, marks, side lines and diagrams of an annotated PGN, from FILE or
standard input (up to 1 MB). They replace any earlier notes, and appear wherever the game's moves may:
in the bulletin, on the site and in its PGN. The PGN's moves must be the game's. {[#]} asks for a diagram.`,
		Example: `  chesspost game annotate 12 notes.pgn --by 'Ann Sample'
  chesspost game annotate 12 --remove`,
	}
	decoding, language := encodingFlag(c), languageFlag(c)
	by := c.Flags().String("by", "", "the annotator's `NAME` (default: the PGN's Annotator tag)")
	remove := c.Flags().Bool("remove", false, "take the game's notes away instead")
	return a.gameRequest(c, func(game tourney.GameID, rest []string) (tourney.Request, error) {
		if *remove && (len(rest) > 0 || *by != "") {
			return nil, misuse(c, "--remove takes no file and no annotator")
		} else if *remove {
			return tourney.RemoveNotes{Game: game}, nil
		}
		letters, err := rules.ParseLanguage(*language)
		if err != nil {
			return nil, err
		}
		text, err := readInput(c, optional(rest, 0), tourney.MaxNotes, *decoding)
		return tourney.AnnotateGame{Game: game, PGN: text, Annotator: *by, Language: letters}, err
	})
}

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
