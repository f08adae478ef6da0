package control

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"chesspost/internal/publish"
	"chesspost/tourney"
)

// The queries. Each takes a [Client] and then the arguments of the office's method, as in
// Games(client, now, event). One line here serves both the client and the daemon.
// A query must change nothing, because it is repeated if the daemon stops before it answers.
var (
	Events       = call0("events", (*tourney.Office).Events)
	Event        = call1("event", (*tourney.Office).Event)
	Players      = call0("players", (*tourney.Office).Players)
	Games        = call2("games", (*tourney.Office).Games)
	Game         = call2("game", (*tourney.Office).Game)
	Journal      = call1("journal", (*tourney.Office).Journal)
	Standings    = call2("standings", (*tourney.Office).Standings)
	Publication  = call3("publication", (*tourney.Office).Publication)
	Publications = call2("publications", publish.Events[*tourney.Office])
	Status       = call1("status", (*tourney.Office).Status)
	Outbox       = call0("outbox", (*tourney.Office).Outbox)
	Letters      = call2("letters", (*tourney.Office).Letters)
	Verify       = call0("verify", (*tourney.Office).Verify)
)

// doName names the only call that changes the database.
const doName = "do"

var (
	do      = requestCall(doName, (*tourney.Office).Do)
	preview = requestCall("preview", (*tourney.Office).Preview)
	backup  = call1("backup", func(o *tourney.Office, path string) (none, error) { return none{}, o.Backup(path) })
)

// Do carries out a request, at most once.
func (c *Client) Do(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return do(c, now, request{r})
}

// Preview says what a request would do.
func (c *Client) Preview(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return preview(c, now, request{r})
}

// Backup hands a consistent copy of the database to save.
func (c *Client) Backup(save func(io.Reader) error) error {
	// A sandboxed daemon can write only in its data directory, and its working directory is not ours.
	path, err := filepath.Abs(filepath.Join(c.dir, fmt.Sprintf(".backup-%d", os.Getpid())))
	if err != nil {
		return err
	}
	defer os.Remove(path)
	if _, err := backup(c, path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return save(file)
}
