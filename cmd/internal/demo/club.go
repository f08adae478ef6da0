package demo

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"text/template"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/eventfile"
	"chesspost/internal/localmail"
	"chesspost/internal/mailclient"
	"chesspost/internal/textfile"
	"chesspost/internal/web"
	"chesspost/mailer"
	"chesspost/tourney"
)

//go:embed files
var files embed.FS

const (
	clubAddress     = "chess@example.org"
	directorAddress = "director@example.org"
	// password opens every mailbox. They hold only samples, and only this machine can reach them.
	password = "sample"
)

// club is a whole installation of chesspost, with its mail servers and a record of their mail.
type club struct {
	folder      *folder
	commentary  *commentary
	servers     *localmail.Servers
	cfg         *config.Config
	office      *tourney.Office
	daemon      *daemon.Daemon
	playersSMTP *mailer.Sender

	// arrivals holds the mail that is yet to be collected, and arrived signals that there is some.
	mu       sync.Mutex
	arrivals [][]byte
	arrived  chan struct{}

	mails   []filedMail
	letters []tourney.Notice
	// closers are called in reverse order when the demo ends.
	closers []func() error
}

// filedMail is a mail with its place in the demo's directory.
type filedMail struct {
	mailclient.Mail
	// Path has no extension.
	Path string
}

// Sender and Recipient are the addresses without their domain.
func (m filedMail) Sender() string    { return localPart(m.From) }
func (m filedMail) Recipient() string { return localPart(m.To) }

// Label is the mail's kind, or "reply" for a player's.
func (m filedMail) Label() string {
	if m.From != clubAddress {
		return "reply"
	}
	return m.Kind
}

func localPart(address string) string {
	name, _, _ := strings.Cut(address, "@")
	return name
}

// withClub sets a club up in dir, calls use, and closes it. It does not start the daemon,
// which will serve the web at listen, unless that is empty.
func withClub(dir, listen string, progress io.Writer, use func(*club) error) (err error) {
	c := &club{commentary: &commentary{out: progress}, arrived: make(chan struct{}, 1)}
	defer func() {
		for _, closer := range slices.Backward(c.closers) {
			err = errors.Join(err, closer())
		}
	}()
	if c.folder, err = openFolder(dir); err != nil {
		return err
	}
	c.closers = append(c.closers, c.folder.close)
	if err := c.folder.addToManifest(dataName, databaseName, mailName, siteName); err != nil {
		return err
	}
	if c.servers, err = localmail.Start(localmail.Options{OnMail: c.recordMail}); err != nil {
		return fmt.Errorf("start the demo's mail servers: %w", err)
	}
	c.closers = append(c.closers, c.servers.Close)
	c.servers.AddUser(clubAddress, password)
	c.servers.AddUser(directorAddress, password)
	if err := c.writeConfig(listen); err != nil {
		return err
	}
	if c.office, err = daemon.OpenOffice(c.cfg, true); err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { return c.office.Close() })
	return use(c)
}

// fillTemplate returns one of the embedded YAML files with its blanks filled in.
func fillTemplate[T any](name string, blanks T) ([]byte, error) {
	form, err := template.ParseFS(files, "files/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = form.Execute(&text, blanks)
	return text.Bytes(), err
}

func (c *club) writeConfig(listen string) error {
	text, err := fillTemplate(configName, struct {
		IMAP, SMTP    mailer.Server
		Director, Web string
	}{c.servers.IMAP(clubAddress), c.servers.SMTP(clubAddress), directorAddress, listen})
	if err != nil {
		return err
	}
	if err := c.folder.write(configName, withChecksum(text)); err != nil {
		return err
	}
	c.cfg, err = config.Load(c.folder.path(configName))
	return err
}

// startDaemon runs the daemon until the club closes.
func (c *club) startDaemon(ctx context.Context) error {
	log, err := c.folder.create(logName)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, log.Close)
	logger := slog.New(slog.NewTextHandler(log, nil))
	if c.daemon, err = daemon.New(c.cfg, c.office, logger); err != nil {
		return err
	}
	if server, err := control.Serve(c.cfg.DataDir, c.office, c.daemon.Wake, logger); err != nil {
		logger.Warn("other commands will work only once the demo has ended", "error", err)
	} else {
		c.closers = append(c.closers, server.Close)
	}
	stopWeb, err := web.Serve(c.cfg, c.office, c.daemon.Wake, logger)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, func() error {
		stopWeb()
		return nil
	})
	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- c.daemon.Run(ctx) }()
	c.closers = append(c.closers, func() error {
		stop()
		return <-stopped
	})
	if c.playersSMTP, err = mailer.DialSender(ctx, c.servers.SMTP("")); err != nil {
		return err
	}
	c.closers = append(c.closers, func() error {
		_ = c.playersSMTP.Close() // Ctrl-C may have cut it already
		return nil
	})
	return nil
}

// writeEvent writes a tournament file, reads it back as a request, and gives its players mailboxes.
func (c *club) writeEvent(name, variant string) (tourney.CreateEvent, error) {
	text, err := fillTemplate(name, variant)
	if err == nil {
		err = c.folder.write(name, text)
	}
	if err != nil {
		return tourney.CreateEvent{}, err
	}
	file, err := eventfile.Read(c.folder.path(name), c.cfg.TimeZone, textfile.Options{})
	if err == nil {
		err = file.Inherit(c.cfg.EventDefaults)
	}
	if err != nil {
		return tourney.CreateEvent{}, err
	}
	for _, entrant := range file.Entrants {
		if entrant.Email != "" {
			c.servers.AddUser(entrant.Email, password)
		}
	}
	return file.Creation(), nil
}

// do carries out the director's requests, none of which should be refused.
func (c *club) do(requests ...tourney.Request) error {
	for _, request := range requests {
		outcome, err := c.office.Do(time.Now(), request)
		if err != nil {
			return err
		}
		if outcome.Refused != "" {
			return fmt.Errorf("the sample director was refused: %s", outcome.Refused)
		}
	}
	if c.daemon != nil {
		c.daemon.Wake()
	}
	return nil
}

// resetDatabase puts an empty database in place of the club's. The daemon must not have been started.
func (c *club) resetDatabase() error {
	if err := errors.Join(c.office.Close(), os.Remove(c.folder.path(databaseName))); err != nil {
		return err
	}
	office, err := daemon.OpenOffice(c.cfg, true)
	if err == nil {
		c.office = office
	}
	return err
}

// game returns the game that a mail is about.
func (c *club) game(m filedMail) (tourney.Game, error) {
	id, ok := tourney.ParseGameID(m.Game)
	if !ok {
		return tourney.Game{}, fmt.Errorf("the mail %q names no game", m.Subject)
	}
	return c.office.Game(time.Now(), id)
}

// reply answers a mail over SMTP, and returns what was sent.
func (c *club) reply(ctx context.Context, m filedMail, text string) ([]byte, error) {
	raw := m.Reply(text).Bytes()
	return raw, c.playersSMTP.Send(ctx, m.To, m.From, raw)
}

func (c *club) recordMail(m localmail.Mail) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.arrivals = append(c.arrivals, m.Raw)
	select {
	case c.arrived <- struct{}{}:
	default:
	}
	return nil
}

// collect files and returns the mail that has passed since it was last called.
func (c *club) collect() []filedMail {
	c.mu.Lock()
	arrivals := c.arrivals
	c.arrivals = nil
	c.mu.Unlock()
	known := len(c.mails)
	for _, raw := range arrivals {
		read, _ := mailclient.Read(raw) // even an unreadable mail from the guest is filed
		read.Raw = raw
		m := filedMail{Mail: read}
		m.Path = fmt.Sprintf("%s/%04d-%s", mailName, len(c.mails)+1, strings.Map(smallLetter, m.Label()))
		c.mails = append(c.mails, m)
	}
	return c.mails[known:]
}

// smallLetter drops from a header whatever has no place in a file's name.
func smallLetter(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}
