package daemon

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"chesspost/internal/backup"
	"chesspost/internal/config"
	"chesspost/internal/localmail"
	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

const password = "sample-app-password"

// live runs the daemon's own loops, on the real clock, against servers on loopback.
type live struct {
	t       *testing.T
	cfg     *config.Config
	office  *tourney.Office
	servers *localmail.Servers
	// imap and smtp stand between the daemon and the servers.
	imap, smtp *relay
	sent       chan mailclient.Mail
	calls      atomic.Int64
	log        lockedText
	stop       func()
}

type lockedText struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) has(text string) bool {
	l.Lock()
	defer l.Unlock()
	return strings.Contains(l.text.String(), text)
}

// relay passes connections on to a port, and can drop them.
type relay struct {
	net.Listener
	dials atomic.Int64
	mu    sync.Mutex
	down  bool
	open  []net.Conn
}

func newRelay(t *testing.T, to mailer.Server) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{Listener: listener}
	t.Cleanup(func() { _ = r.Close(); r.setDown(true) })
	go func() {
		for near, err := r.Accept(); err == nil; near, err = r.Accept() {
			r.dials.Add(1)
			r.join(near, &net.TCPAddr{IP: net.ParseIP(to.Host), Port: to.Port})
		}
	}()
	return r
}

func (r *relay) join(near net.Conn, to *net.TCPAddr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	far, err := net.DialTCP("tcp", nil, to)
	if err != nil || r.down {
		_, _ = near.Close(), far.Close()
		return
	}
	r.open = append(r.open, near, far)
	for _, ends := range [][2]net.Conn{{near, far}, {far, near}} {
		go func() {
			_, _ = io.Copy(ends[0], ends[1])
			_ = ends[0].Close()
		}()
	}
}

func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, conn := range r.open {
		_ = conn.Close()
	}
	r.down, r.open = down, nil
}

func (r *relay) account() config.Account {
	return config.Account{
		Host: "127.0.0.1", Port: r.Addr().(*net.TCPAddr).Port, Security: "none",
		Username: clubAddress, Password: password,
	}
}

func newLive(t *testing.T, replyWithin time.Duration) *live {
	l := &live{t: t, cfg: testConfig(t), sent: make(chan mailclient.Mail, 1000)}
	var err error
	l.servers, err = localmail.Start(localmail.Options{OnMail: func(m localmail.Mail) error {
		read, err := mailclient.Read(m.Raw)
		l.sent <- read
		return err
	}})
	l.must(err)
	t.Cleanup(func() { _ = l.servers.Close() })
	for _, address := range []string{clubAddress, directorAddress, "ann@example.net", "bob@example.net"} {
		l.servers.AddUser(address, password)
	}
	l.imap, l.smtp = newRelay(t, l.servers.IMAP(clubAddress)), newRelay(t, l.servers.SMTP(clubAddress))
	l.cfg.IMAP.Account, l.cfg.SMTP.Account = l.imap.account(), l.smtp.account()
	l.cfg.PollEvery, l.cfg.SMTP.Connections = time.Second, 2
	l.office, err = OpenOffice(l.cfg, true)
	l.must(err)
	t.Cleanup(func() { _ = l.office.Close() })
	event := chessEvent()
	event.ReplyWithin = replyWithin
	for _, request := range []tourney.Request{
		tourney.CreateEvent{Settings: event, Entrants: entrants(2)}, tourney.StartEvent{Event: eventID},
	} {
		_, err = l.office.Do(time.Now(), request)
		l.must(err)
	}
	return l
}

func (l *live) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

// countedOffice counts the turns of the reading and sending loops.
type countedOffice struct {
	office
	calls *atomic.Int64
}

func (o countedOffice) Bookmarks(now time.Time) (tourney.Bookmarks, error) {
	o.calls.Add(1)
	return o.office.Bookmarks(now)
}

func (o countedOffice) Pending(now time.Time, most, dailyCap int) (tourney.Due, error) {
	o.calls.Add(1)
	return o.office.Pending(now, most, dailyCap)
}

func (l *live) run() {
	d, err := New(l.cfg, l.office, slog.New(slog.NewTextHandler(&l.log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	l.must(err)
	d.office = countedOffice{d.office, &l.calls}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- d.Run(ctx) }()
	l.stop = sync.OnceFunc(func() {
		cancel()
		l.must(within(l.t, "the daemon to stop", ended))
	})
	l.t.Cleanup(l.stop)
}

// hangTimeout ends a test that hangs. No test is timed by it.
const hangTimeout = time.Minute

func within[T any](t *testing.T, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(hangTimeout):
		t.Fatalf("gave up waiting for %s", what)
	}
	return value
}

func (l *live) next(kind tourney.Kind) mailclient.Mail {
	l.t.Helper()
	for {
		if m := within(l.t, "a "+string(kind), l.sent); m.Kind == string(kind) {
			return m
		}
	}
}

func (l *live) await(what string, done func() bool) {
	l.t.Helper()
	for began := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > hangTimeout {
			l.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (l *live) answer(m mailclient.Mail, text string) {
	l.must(l.servers.Deliver(clubAddress, localmail.Inbox, m.Reply(text).Bytes()))
}

// wantNoSpin allows each loop a few turns for each second since a moment, and for each mail.
func (l *live) wantNoSpin(since time.Time) {
	l.t.Helper()
	if calls, most := l.calls.Load(), 40+8*int64(time.Since(since).Seconds()); calls > most {
		l.t.Errorf("the loops went round %d times in %v, want at most %d", calls, time.Since(since), most)
	}
}

func TestRunOutlastsBothServersAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	l, began := newLive(t, time.Hour), time.Now()
	l.run()
	prompt := l.next(tourney.KindPrompt)
	l.await("the clock to start", func() bool { g, _ := l.office.Game(time.Now(), 1); return !g.Deadline.IsZero() })
	for i, server := range []*relay{l.imap, l.smtp} {
		dials := server.dials.Load()
		server.setDown(true)
		l.answer(prompt, []string{"e4", "e5"}[i])
		l.await("two attempts to reconnect", func() bool { return server.dials.Load() >= dials+2 })
		server.setDown(false)
		for prompt.Turn != i+2 {
			prompt = l.next(tourney.KindPrompt)
		}
	}
	l.stop()
	l.wantNoSpin(began)
	_, tag, _ := strings.Cut(prompt.References[0], "-")
	token := tokenForm.FindString(prompt.MessageID)
	for _, secret := range []string{password, tag[:10], token[len(token)-17:]} {
		if l.log.has(secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
	if !l.log.has("sent mail") || !l.log.has("failed") {
		t.Error("the log lacks the mails or the failures")
	}
}

func TestRunKeepsADeadlineOfSecondsWithoutSpinning(t *testing.T) {
	t.Parallel()
	l, began := newLive(t, 2*time.Second), time.Now()
	l.run()
	if result := l.next(tourney.KindResult); !result.Says("lost on time") || time.Since(began) < 2*time.Second {
		t.Errorf("the result came after %v:\n%s", time.Since(began), result.Text)
	}
	l.wantNoSpin(began)
}

func TestRunKeepsTheSiteAndTheBackups(t *testing.T) {
	t.Parallel()
	l := newLive(t, time.Hour)
	l.cfg.Site = config.Site{Dir: filepath.Join(l.cfg.DataDir, "site"), Every: time.Second}
	l.cfg.Backup.Every, l.cfg.Backup.Keep = day, 2
	l.run()
	index := filepath.Join(l.cfg.Site.Dir, "index.html")
	published := func() bool { _, err := os.Stat(index); return err == nil && l.log.has("published") }
	l.await("the site", published)
	l.await("a backup", func() bool { return len(backup.List(l.cfg.Backup.Dir)) == 1 })
	l.must(os.Remove(index))
	l.answer(l.next(tourney.KindPrompt), "e4")
	l.await("the site to be written again", published)
}

func TestHeartbeatTellsOfHealthAndSystemdOfLife(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has systemd")
	}
	socket := filepath.Join(fastDir(t), "notify")
	systemd, err := net.ListenPacket("unixgram", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer systemd.Close()
	t.Setenv("NOTIFY_SOCKET", socket)
	t.Setenv("WATCHDOG_USEC", "150000")
	var pings atomic.Int64
	monitor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		pings.Add(1)
		w.WriteHeader(http.StatusNotFound)
	}))
	defer monitor.Close()

	l := newLive(t, time.Hour)
	l.cfg.HeartbeatURL = monitor.URL + "/secret-path"
	l.imap.setDown(true)
	l.run()
	l.must(systemd.SetDeadline(time.Now().Add(hangTimeout)))
	for _, want := range []string{"READY=1", "WATCHDOG=1", "WATCHDOG=1", "WATCHDOG=1"} {
		buffer := make([]byte, 100)
		if n, _, err := systemd.ReadFrom(buffer); err != nil || string(buffer[:n]) != want {
			t.Fatalf("systemd heard %q, %v; want %s", buffer[:n], err, want)
		}
	}
	if l.must(systemd.Close()); pings.Load() > 0 {
		t.Error("the monitor was told that all is well while the mailbox could not be read")
	}
	l.imap.setDown(false)
	l.await("the heartbeat", func() bool { return pings.Load() > 0 && l.log.has("heartbeat failed") })
	if l.log.has("secret-path") {
		t.Error("the log holds the monitor's URL")
	}
}

func TestRetriesBackOff(t *testing.T) {
	d := newDaemon(&config.Config{PollEvery: time.Minute}, nil, nil)
	for _, tt := range []struct {
		kind     mailer.FailureKind
		failures int
		want     time.Duration
	}{
		{mailer.Network, 1, time.Second}, {mailer.Network, 3, 4 * time.Second}, {mailer.Network, 1000, time.Minute},
		{mailer.Login, 1, time.Minute}, {mailer.Quota, 1000, 30 * time.Minute},
	} {
		if got := d.backoff(failure(tt.kind), tt.failures); got != tt.want {
			t.Errorf("after %d %s failures the wait is %v, want %v", tt.failures, tt.kind, got, tt.want)
		}
	}
}
