package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/internal/publish"
	"chesspost/reports"
	"chesspost/tourney"
)

func outFlag(c *cobra.Command) *string {
	return c.Flags().StringP("out", "o", "", "the `FILE` to write (default: standard output)")
}

func (a *app) standingsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "standings ID",
		Short: "Show, save or mail an event's crosstables",
		Long:  `Write an event's crosstables. With --out and no --format, the file's ending chooses the format.`,
		Example: `  chesspost standings pfr-2027
  chesspost standings pfr-2027 --format csv > standings.csv
  chesspost standings pfr-2027 --out standings.pdf
  chesspost standings pfr-2027 --send`,
	}
	format, out := formatFlag(c, "csv", "html", "markdown", "pdf"), outFlag(c)
	send := c.Flags().Bool("send", false, "mail them to the players and subscribers instead")
	c.MarkFlagsMutuallyExclusive("send", "out")
	return a.withOffice(c, func(o *office, args []string) error {
		event := tourney.EventID(args[0])
		if *send {
			return (&sender{command: c, format: format}).send(o, tourney.SendStandings{Event: event})
		}
		chosen, err := standingsFormat(c, format.value, *out)
		if err = cmp.Or(o.checkTarget(*out), err); err != nil {
			return err
		}
		standings, err := control.Standings(o.Client, time.Now(), event)
		if err != nil {
			return err
		}
		return o.deliver(c, *out, standingsFiles[string(chosen)], func(w io.Writer) error {
			return reports.WriteStandings(w, standings, chosen)
		})
	})
}

// standingsFormat is the one that --format names, or else the one that the file's ending does.
func standingsFormat(c *cobra.Command, name, out string) (reports.Format, error) {
	if !c.Flags().Changed("format") && namesFormat(out) {
		for name, file := range standingsFiles {
			if slices.Contains(file.endings, endingOf(out)) {
				return reports.ParseFormat(name)
			}
		}
		return "", misuse(c, "standings cannot be written as %s; a spreadsheet opens .csv, "+
			"a word processor .html, and .pdf is for print", endingOf(out))
	}
	return reports.ParseFormat(name)
}

func (a *app) pgnCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "pgn ID",
		Short: "Write an event's finished games as PGN",
		Long: `Write the finished games whose moves may be shown, as the event's "show_moves" setting says. By default
a game is held back while another from the same drawn position goes on, so that nobody can copy it.
With --all the file also has what "tournament import" needs of the other games, in lines that begin
with %, which other programs pass over.`,
		Example: `  chesspost pgn pfr-2027 > games.pgn
  chesspost pgn pfr-2027 --all --out archive.pgn`,
	}
	out := outFlag(c)
	all := c.Flags().Bool("all", false, "hold nothing back, and add the unfinished and void games that have moves")
	return a.withOffice(c, func(o *office, args []string) error {
		publication, err := control.Publication(o.Client, time.Now(), tourney.EventID(args[0]), *all)
		if err != nil {
			return err
		}
		games, heldBack := publish.Games(publication, *all)
		switch {
		case heldBack > 0:
			held := english.Count(heldBack, "finished game")
			note(c, "Held back %s whose moves may not be shown yet; --all includes them.", held)
		case len(games) == 0:
			note(c, "No game of %s has finished.", args[0])
		}
		return o.deliver(c, *out, pgnFile, func(w io.Writer) error {
			return publish.WritePGN(w, publication, *all, daemon.Club(o.cfg))
		})
	})
}

func (a *app) publishCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "publish",
		Short: "Write the results site",
		Long: `Write a static site of every event, with index.html at its top. It works from any web host or from
disk, and holds no address, token or chat. A site that is already there is replaced in one step.`,
		Example: `  chesspost publish --out site`,
	}
	out := c.Flags().StringP("out", "o", "", "the site's `DIR` (default: site.dir in the config)")
	return a.withOffice(c, func(o *office, _ []string) error {
		dir := cmp.Or(*out, o.cfg.Site.Dir)
		if dir == "" {
			return misuse(c, "name the site's directory with --out")
		}
		if _, err := os.Stat(dir); err != nil && namesFormat(*out) {
			return misuse(c, "the site is a directory of pages, not a %s file; name it %s",
				endingOf(dir), strings.TrimSuffix(dir, filepath.Ext(dir)))
		}
		progress := newProgress(c.ErrOrStderr())
		events, err := o.writeSite(dir, progress.bar)
		progress.clear()
		if err == nil {
			say(c, "Published %s: %s", english.Count(events, "event"), filepath.Join(dir, "index.html"))
		}
		return err
	})
}

// writeSite publishes every event in dir, and returns how many there are.
func (o *office) writeSite(dir string, progress func(done, total int)) (int, error) {
	events, err := control.Publications(o.Client, time.Now(), nil)
	if err != nil {
		return 0, err
	}
	options := reports.SiteOptions{Club: daemon.Club(o.cfg), Progress: progress}
	return len(events), reports.WriteSite(o.command.Context(), dir, events, options)
}

func (a *app) lettersCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "letters",
		Short: "Write the letters to players on paper as one PDF",
		Long: `Write all that waits to be printed as one PDF, addressed for window envelopes. Each player gets one
letter, with one reply slip for all the games in which they are to move. Once the file is written
the letters count as printed, and the next batch leaves them out.`,
		Example: `  chesspost letters --out letters.pdf
  chesspost letters --out letters.pdf --again`,
	}
	out := c.Flags().StringP("out", "o", "", "the PDF `FILE` to write")
	again := c.Flags().Bool("again", false, "include letters that have been printed before")
	return a.withOffice(c, func(o *office, _ []string) error {
		if *out == "" || *out == "-" {
			return misuse(c, "name the PDF file with --out")
		}
		if err := pdfFile.checkName(c, *out); err != nil {
			return err
		}
		letters, err := control.Letters(o.Client, time.Now(), *again)
		if err != nil {
			return err
		}
		if len(letters) == 0 {
			say(c, "No letters wait to be printed%s.", onlyIf(!*again, "; --again repeats earlier ones"))
			return nil
		}
		err = o.save(*out, privateFile, func(w io.Writer) error {
			return reports.WriteLetters(w, letters, daemon.Club(o.cfg))
		})
		if err != nil {
			return err
		}
		readers := each(letters, func(letter tourney.Notice) tourney.PlayerID { return letter.To.Person })
		say(c, "Wrote %s to %s.", english.Count(len(slices.Compact(readers)), "letter"), *out)
		if o.cfg.PostalAddress == "" {
			note(c, "They have no return address: set postal_address in the config, and write them again with --again.")
		}
		printed := each(letters, func(letter tourney.Notice) tourney.NoticeID { return letter.ID })
		outcome, err := o.Do(time.Now(), tourney.MarkPrinted{Notices: printed})
		return cmp.Or(err, refusalOf(outcome))
	})
}
