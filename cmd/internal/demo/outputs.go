package demo

import (
	"bytes"
	"context"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"chesspost/internal/daemon"
	"chesspost/internal/publish"
	"chesspost/reports"
	"chesspost/tourney"
)

const bulletinPuzzles = 6

// output is a file or directory that the demo leaves for the user to look at.
type output struct{ Path, What string }

// outputs lists those that have been written.
func (c *club) outputs() []output {
	return slices.DeleteFunc([]output{
		{siteName + "/index.html", "the public site, with games to replay"},
		{bulletinName, "a bulletin to print"},
		{lettersName, "the first letter to the player on paper"},
		{pgnName, "the games"},
		{mailListName, fmt.Sprintf("all %d mails, as .eml files and as pages", len(c.mails))},
		{configName, "the config, whose database is in " + dataName + "/"},
	}, func(k output) bool { return !c.folder.has(k.Path) })
}

// publications returns the events in the order in which they were played.
func (c *club) publications() ([]tourney.Publication, error) {
	events, err := publish.Events(c.office, time.Now(), nil)
	slices.SortFunc(events, func(a, b tourney.Publication) int { return a.Event.Started.Compare(b.Event.Started) })
	return events, err
}

func (c *club) writeOutputs(ctx context.Context) error {
	c.commentary.print("\nWriting the site, the bulletin and the mail...")
	c.collect()
	events, err := c.publications()
	if err != nil {
		return err
	}
	var games []tourney.Game
	for _, e := range events {
		games = append(games, e.Games...)
	}
	pages, err := template.ParseFS(files, "files/pages.html")
	if err != nil {
		return err
	}
	club := daemon.Club(c.cfg)
	var writers errgroup.Group
	render := func(name string, write func(io.Writer) error) {
		writers.Go(func() error { return c.folder.render(name, write) })
	}
	render(pgnName, func(w io.Writer) error { return reports.WritePGN(w, games, club) })
	render(bulletinName, func(w io.Writer) error {
		return reports.WriteBulletin(ctx, w, events, reports.BulletinOptions{Club: club, Puzzles: bulletinPuzzles})
	})
	if len(c.letters) > 0 {
		render(lettersName, func(w io.Writer) error { return reports.WriteLetters(w, c.letters, club) })
	}
	writers.Go(func() error {
		return reports.WriteSite(ctx, c.folder.path(siteName), events, reports.SiteOptions{Club: club})
	})
	writers.Go(func() error { return c.writeMails(pages) })
	if err := writers.Wait(); err != nil {
		return err
	}
	return c.folder.render(indexName, func(w io.Writer) error {
		return pages.ExecuteTemplate(w, "index", struct {
			Outputs    []output
			Commentary []commentaryLine
			Examples   []example
		}{c.outputs(), c.commentary.lines, examples(c.mails)})
	})
}

// render writes a file only if all of it can be made.
func (f *folder) render(name string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return f.write(name, data.Bytes())
}

func (c *club) printStandings(out io.Writer) error {
	events, err := c.publications()
	if err != nil {
		return err
	}
	for _, e := range events {
		fmt.Fprintln(out)
		if err := reports.WriteStandings(out, e.Standings, reports.Text); err != nil {
			return err
		}
	}
	return nil
}

// printNextSteps tells where things are, and suggests some commands.
func (c *club) printNextSteps(commands ...string) {
	c.commentary.print("\nOpen this in a browser, to read the mail and see the rest:\n  %s", c.folder.path(indexName))
	c.commentary.print("\nBeside it are:")
	for _, k := range c.outputs() {
		c.commentary.print("  %-16s %s", k.Path, k.What)
	}
	c.commentary.print("\nTry the director's commands on it:")
	for _, command := range commands {
		c.commentary.print("  %s --config %s %s", program(), shellWord(c.folder.path(configName)), command)
	}
}

// program is what to type to run this program again. The binary that "go run" makes is gone by then.
func program() string {
	if strings.Contains(filepath.Dir(os.Args[0]), "go-build") {
		return "go run ./cmd/chesspost"
	}
	return shellWord(os.Args[0])
}

func shellWord(text string) string {
	if strings.ContainsAny(text, " '&();") {
		return `"` + text + `"`
	}
	return text
}
