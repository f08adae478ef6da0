package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/publish"
	"chesspost/reports"
	"chesspost/tourney"
)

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
