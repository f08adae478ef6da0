package console

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/internal/publish"
	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/tourney"
)

// download sends a file only once it is whole, so that a failure is an error page and never half a file.
func download(v *page.Visit, name string, write func(io.Writer) error) error {
	var whole bytes.Buffer
	if err := write(&whole); err != nil {
		return err
	}
	send(v, name, bytes.NewReader(whole.Bytes()))
	return nil
}

func send(v *page.Visit, name string, content io.ReadSeeker) {
	v.Download(name, cmp.Or(mime.TypeByExtension(filepath.Ext(name)), "application/octet-stream"))
	http.ServeContent(v.W, v.R, name, time.Time{}, content)
}

// eventFile is something of an event's that can be downloaded.
type eventFile struct {
	name, title string
	write       func(*page.Visit, io.Writer, tourney.Event) error
	// early is set if there is one before the start.
	early bool
}

var eventFiles = []eventFile{
	{name: "standings.pdf", title: "Standings for print (PDF)", write: standingsAs(reports.PDF)},
	{name: "standings.csv", title: "Standings for a spreadsheet (CSV)", write: standingsAs(reports.CSV)},
	{name: "standings.html", title: "Standings for a word processor (HTML)", write: standingsAs(reports.HTML)},
	{name: "standings.md", title: "Standings for a newsletter (Markdown)", write: standingsAs(reports.Markdown)},
	{name: "games.pgn", title: "The games that may be published (PGN)", write: gamesAsPGN(false)},
	{name: "archive.pgn", title: "Every game, with those in play (PGN)", write: gamesAsPGN(true)},
	{name: "draw.json", title: "The record of the draws (JSON)", write: writeDraws},
	{name: "tournament.yaml", title: "The tournament file, with addresses (YAML)", write: writeYAML, early: true},
}

func downloadOfEvent(v *page.Visit) error {
	s, err := subjectOf(v)
	at := slices.IndexFunc(eventFiles, func(file eventFile) bool { return file.name == v.R.PathValue("file") })
	if err != nil || at < 0 {
		return cmp.Or(err, page.ErrNotFound)
	}
	return download(v, string(s.event.Settings.ID)+"-"+eventFiles[at].name, func(w io.Writer) error {
		return eventFiles[at].write(v, w, s.event)
	})
}

func standingsAs(format reports.Format) func(*page.Visit, io.Writer, tourney.Event) error {
	return func(v *page.Visit, w io.Writer, e tourney.Event) error {
		standings, err := v.Office.Standings(v.Now, e.Settings.ID)
		if err != nil {
			return err
		}
		return reports.WriteStandings(w, standings, format)
	}
}

func gamesAsPGN(all bool) func(*page.Visit, io.Writer, tourney.Event) error {
	return func(v *page.Visit, w io.Writer, e tourney.Event) error {
		publication, err := v.Office.Publication(v.Now, e.Settings.ID, all)
		if err != nil {
			return err
		}
		return publish.WritePGN(w, publication, all, daemon.Club(v.Config))
	}
}

func writeDraws(_ *page.Visit, w io.Writer, e tourney.Event) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(e.Draws)
}

func writeYAML(v *page.Visit, w io.Writer, e tourney.Event) error {
	standings, errStandings := v.Office.Standings(v.Now, e.Settings.ID)
	players, err := v.Office.Players()
	if err = cmp.Or(err, errStandings); err == nil {
		entrants := eventfile.Entrants(e, standings, players)
		_, err = io.WriteString(w, eventfile.Format(e.Settings, entrants, v.Config.TimeZone))
	}
	return err
}

func showFiles(v *page.Visit) error {
	events, err := eventsByInterest(v)
	if err != nil {
		return err
	}
	events = slices.DeleteFunc(events, func(e tourney.Event) bool { return e.Phase == tourney.Entering })
	return render(v, filesPath, "files.html", events[:min(len(events), mostShown)])
}

// downloadBackup sends a checked copy from a file, since a slow reader of the database itself would hold up the mail.
func downloadBackup(v *page.Visit) error {
	dir, err := os.MkdirTemp(v.Config.DataDir, "download-")
	if err != nil {
		return tellFailure(v, err)
	}
	defer os.RemoveAll(dir)
	name := "chesspost-" + string(tourney.DateOf(v.Now.In(v.Config.TimeZone))) + ".db"
	if err := v.Office.Backup(filepath.Join(dir, name)); err != nil {
		return tellFailure(v, err)
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	_ = os.RemoveAll(dir) // where the system allows it, so that a crash leaves no copy behind
	send(v, name, file)
	return nil
}

func tellFailure(v *page.Visit, err error) error {
	v.Tell(page.Bad, "No backup could be made: "+err.Error()+".", "Please tell whoever looks after the computer.")
	return v.Redirect(filesPath)
}

func checkDatabase(v *page.Visit) error {
	found, err := v.Office.Verify()
	if errors.Is(err, tourney.ErrDamaged) {
		found.Damage = []string{err.Error()}
	} else if err != nil {
		return err
	}
	if len(found.Damage) == 0 {
		v.Tell(page.Good, "The database is sound; "+english.Count(found.Games, "game")+" replayed.")
	} else {
		v.Tell(page.Bad, append([]string{
			"The database is damaged. Whoever looks after the computer must put a backup in its place.",
		}, found.Damage...)...)
	}
	v.Tell(page.Warning, found.Differences...)
	return v.Redirect(filesPath)
}
