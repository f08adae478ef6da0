package mailtest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/daemon"
	"chesspost/internal/localmail"
	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

var keepMail = flag.String("mail", "", "write the text of every mail that the daemon sends into this directory")

// shared is the club of every test that needs no config of its own.
var shared *club

const (
	provider = "mx.example.org"
	// withLinks puts a link in each prompt, for the replies to quote. Nothing is served here.
	withLinks = "web: {listen: 127.0.0.1:8080, url: https://chess.example.org}"
	// mailTimeout is how long a mail may take before a test fails.
	mailTimeout = 90 * time.Second
)

func TestMain(m *testing.M) {
	// The tests mostly wait, and mails that arrive together share a poll and a commit.
	if err := flag.Set("test.parallel", "24"); err != nil {
		log.Fatal(err)
	}
	flag.Parse()
	var err error
	if shared, err = openClub("answers_per_hour: 5000\n" + withLinks); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	shared.close()
	os.Exit(code)
}

// club is a daemon with its mail servers, and every mail that it has sent.
type club struct {
	address, director string
	servers           *localmail.Servers
	office            *tourney.Office
	daemon            *daemon.Daemon
	close             func()
	sentinels         []string
	sentinelsUsed     atomic.Int64
	// backdating is how long before its delivery a mail is said to have arrived.
	backdating atomic.Int64

	mu   sync.Mutex
	sent map[string][]mailclient.Mail // by recipient
	// newMail is closed, and replaced, at each mail.
	newMail chan struct{}
}

var serial atomic.Int64

func unique(prefix string) string { return fmt.Sprint(prefix, serial.Add(1)) }

// newClub starts a daemon for one test. settings are further lines for its config.
func newClub(t *testing.T, settings string) *club {
	t.Helper()
	c, err := openClub(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.close)
	return c
}

func openClub(settings string) (*club, error) {
	c := &club{
		address: unique("chess") + "@example.org", director: unique("director") + "@example.org",
		sent: map[string][]mailclient.Mail{}, newMail: make(chan struct{}),
	}
	dir, err := os.MkdirTemp("", "mailtest")
	if err != nil {
		return nil, err
	}
	if c.servers, err = localmail.Start(localmail.Options{OnMail: c.record, Now: c.arrival}); err != nil {
		return nil, err
	}
	c.servers.AddUser(c.address, "secret")
	c.servers.AddUser(c.director, "")
	// One connection keeps the mails in order, which awaitIdle relies on.
	path := filepath.Join(dir, "chesspost.yaml")
	text := fmt.Appendf(nil, `data_dir: .
address: %[1]s
name: Postal Chess Club
director: %[2]s
poll_every: 1s
imap: {host: 127.0.0.1, port: %[3]d, security: none, username: %[1]s, password: secret, authserv_id: %[5]s}
smtp: {host: 127.0.0.1, port: %[4]d, security: none, username: %[1]s, password: secret, connections: 1}
%[6]s
`, c.address, c.director, c.servers.IMAP(c.address).Port, c.servers.SMTP(c.address).Port, provider, settings)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return nil, err
	}
	cfg, err := config.Load(path)
	if err != nil {
		return nil, err
	}
	if c.office, err = daemon.OpenOffice(cfg, true); err != nil {
		return nil, err
	}
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if c.daemon, err = daemon.New(cfg, c.office, warnings); err != nil {
		return nil, err
	}
	if err := c.enrolSentinels(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = c.daemon.Run(ctx) })
	c.close = func() {
		stop()
		running.Wait()
		c.office.Close()
		c.servers.Close()
		os.RemoveAll(dir)
	}
	// Mail that the first poll finds is old, and gets no answer.
	for limit := time.Now().Add(mailTimeout); time.Now().Before(limit); time.Sleep(time.Millisecond) {
		if marks, err := c.office.Bookmarks(time.Now()); err != nil || len(marks.Cursors) > 0 {
			return c, err
		}
	}
	return nil, errors.New("the daemon did not read its mailbox")
}

func (c *club) arrival() time.Time { return time.Now().Add(-time.Duration(c.backdating.Load())) }

func (c *club) record(sent localmail.Mail) error {
	m, err := mailclient.Read(sent.Raw)
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.sent[sent.To] = append(c.sent[sent.To], m)
	close(c.newMail)
	c.newMail = make(chan struct{})
	c.mu.Unlock()
	if *keepMail == "" {
		return nil
	}
	path := filepath.Join(*keepMail, unique(m.Kind+"-")+".txt")
	return os.WriteFile(path, []byte("To: "+m.To+"\nSubject: "+m.Subject+"\n\n"+m.Text), 0o600)
}

func (c *club) mailTo(address string) ([]mailclient.Mail, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.sent[address]), c.newMail
}

// await returns once a wanted mail is among those to an address, from the nth on.
func (c *club) await(t *testing.T, address string, n int, wanted func(mailclient.Mail) bool) {
	t.Helper()
	for limit := time.After(mailTimeout); ; {
		mails, newMail := c.mailTo(address)
		if slices.ContainsFunc(mails[n:], wanted) {
			return
		}
		select {
		case <-newMail:
		case <-limit:
			t.Fatalf("the awaited mail to %s did not come; these did:%s", address, show(mails[n:]))
		}
	}
}

func (c *club) do(t *testing.T, requests ...tourney.Request) {
	t.Helper()
	for _, request := range requests {
		if outcome, err := c.office.Do(time.Now(), request); err != nil || outcome.Refused != "" {
			t.Fatalf("%+v: %v %s", request, err, outcome.Refused)
		}
	}
	c.daemon.Wake()
}

func (c *club) deliver(t *testing.T, raw []byte) {
	t.Helper()
	if err := c.servers.Deliver(c.address, localmail.Inbox, raw); err != nil {
		t.Fatal(err)
	}
}

// awaitIdle returns when all that was delivered has been read, and all that it caused has been sent.
// It asks a question as a sentinel, whose answer queues behind the rest.
func (c *club) awaitIdle(t *testing.T) {
	t.Helper()
	turn := int(c.sentinelsUsed.Add(1))
	sentinel := c.sentinels[turn%len(c.sentinels)]
	before, _ := c.mailTo(sentinel)
	raw := mailclient.Draft{From: sentinel, To: c.address, Subject: "Sentinel", Text: "games"}.Bytes()
	asked, _ := mailclient.Read(raw)
	c.deliver(t, raw)
	isAnswer := func(m mailclient.Mail) bool { return slices.Contains(m.References, asked.MessageID) }
	c.await(t, sentinel, len(before), isAnswer)
}

// enrolSentinels makes several, so that none reaches a limit of answers.
func (c *club) enrolSentinels() error {
	event := tourney.CreateEvent{Settings: settingsFor("chess")}
	for range 40 {
		name := unique("sentinel")
		c.sentinels = append(c.sentinels, name+"@example.org")
		c.servers.AddUser(name+"@example.org", "")
		event.Entrants = append(event.Entrants, tourney.Entrant{Name: name, Email: name + "@example.org"})
	}
	_, err := c.office.Do(time.Now(), event)
	return err
}
