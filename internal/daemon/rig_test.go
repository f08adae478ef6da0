package daemon

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/mailclient"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	day             = 24 * time.Hour
	clubAddress     = "chess@example.org"
	directorAddress = "director@example.org"
	eventID         = "open"
)

var firstMoment = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

// tokenForm finds a turn's token in a Message-ID.
var tokenForm = regexp.MustCompile(`\.\d+\.\d+\.\d+\.[a-z2-7]{5}\.[a-z2-7]{16}@`)

// rig is a real daemon and office between fake servers, on a clock that moves only when told to.
type rig struct {
	t      *testing.T
	cfg    *config.Config
	office *tourney.Office
	daemon *Daemon
	// time is the true time, which the mail server keeps. The daemon's clock is ahead of it by skew.
	time time.Time
	skew time.Duration
	box  mailbox
	// sent holds the mails that the SMTP server has accepted.
	sent []mailclient.Mail
	// dead is set once the daemon has been killed: nothing that it does has any effect.
	dead bool
	// notReceiving is set while the mailbox receives nothing.
	notReceiving bool

	// failStep and refuse return the error, if any, for a step and for a mail that is being sent.
	failStep func(step) error
	refuse   func(mailclient.Mail) error
	deliver  func(mailclient.Mail)
	wrap     func(office) office
}

// fastDir returns a directory in memory if there is one, where commits cost little.
func fastDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/dev/shm", "chesspost-test-")
	if err != nil {
		return t.TempDir()
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func testConfig(t *testing.T) *config.Config {
	dir := fastDir(t)
	return &config.Config{
		DataDir: filepath.Join(dir, "data"), Address: clubAddress, Name: "Sample Club", Director: directorAddress,
		TimeZone: time.UTC, PollEvery: time.Hour, Timeout: 10 * time.Second,
		Backup: config.Backup{Dir: filepath.Join(dir, "backups")},
	}
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, cfg: testConfig(t), time: firstMoment, box: mailbox{validity: 1}}
	r.clearFaults()
	r.wrap = func(o office) office { return o }
	r.deliver = func(m mailclient.Mail) {
		if m.To == clubAddress {
			r.arrive(inboxFolder, m.From, m.Subject, m.Raw)
		}
	}
	t.Cleanup(func() {
		r.verify()
		r.must(r.office.Close())
	})
	r.restart()
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) verify() {
	r.t.Helper()
	if v, err := r.office.Verify(); err != nil || len(v.Damage)+len(v.Differences) > 0 {
		r.t.Errorf("Verify() = %+v, %v, want it clean", v, err)
	}
}

func (r *rig) now() time.Time { return r.time.Add(r.skew) }

func (r *rig) faultAt(s step) error {
	if r.dead {
		return errKilled
	}
	return r.failStep(s)
}

// fail makes a step fail until clearFaults is called.
func (r *rig) fail(at step, err error) {
	r.failStep = func(s step) error {
		if s != at {
			return nil
		}
		r.dead = err == errKilled //nolint:errorlint // the very value
		return err
	}
}

func (r *rig) clearFaults() {
	r.failStep, r.refuse = func(step) error { return nil }, func(mailclient.Mail) error { return nil }
}

// restart keeps nothing of the daemon but its database.
func (r *rig) restart() {
	if r.office != nil {
		r.must(r.office.Close())
	}
	var err error
	r.office, err = OpenOffice(r.cfg, true)
	r.must(err)
	r.dead = false
	r.daemon = newDaemon(r.cfg, failingOffice{r.wrap(r.office), r}, slog.New(slog.DiscardHandler))
	r.daemon.now = r.now
	r.daemon.dialInbox = func(context.Context) (inbox, error) { return &fakeInbox{rig: r}, r.faultAt(imapCommand) }
	r.daemon.dialSender = func(context.Context) (sender, error) { return fakeSender{r}, r.faultAt(smtpDial) }
}

func (r *rig) backUp() string {
	path := filepath.Join(r.cfg.DataDir, "copy.db")
	r.must(r.office.Backup(path))
	return path
}

func (r *rig) restore(backup string) {
	r.must(r.office.Close())
	_, err := tourney.Restore(backup, DatabasePath(r.cfg))
	r.must(err)
	r.restart()
}

// runOnce does what the loops would do at this moment. It reports whether the mailbox was read and nothing failed.
func (r *rig) runOnce() (sound bool) {
	for range 20 {
		mails := len(r.box.mails)
		_, readErr := r.daemon.poll(r.t.Context())
		r.report(tourney.Reading, readErr)
		handled, sendErr := 1, error(nil)
		for handled > 0 && sendErr == nil {
			handled, _, sendErr = r.daemon.sendBatch(r.t.Context())
		}
		r.report(tourney.Sending, sendErr)
		if readErr != nil || sendErr != nil || len(r.box.mails) == mails {
			return readErr == nil && sendErr == nil
		}
	}
	r.t.Fatal("the daemon keeps mailing itself")
	return false
}

func (r *rig) report(duty tourney.Duty, err error) {
	if !r.dead {
		r.daemon.report(duty, err)
	}
}

// pass lets time go by with the daemon running.
func (r *rig) pass(d time.Duration) {
	for end := r.time.Add(d); r.time.Before(end); r.runOnce() {
		r.time = r.time.Add(min(r.cfg.PollEvery, end.Sub(r.time)))
	}
}

// stayDown lets time go by with no daemon, and then starts one.
func (r *rig) stayDown(d time.Duration) {
	r.time = r.time.Add(d)
	r.restart()
	r.runOnce()
}

// arrive returns nil if the mailbox does not receive.
func (r *rig) arrive(folder, from, subject string, raw []byte) *storedMail {
	if r.notReceiving {
		return nil
	}
	m := &storedMail{from: from, subject: subject, raw: raw}
	m.Size, m.Arrived = int64(len(raw)), r.time.Truncate(time.Second)
	r.box.move(m, folder)
	r.box.mails = append(r.box.mails, m)
	return m
}

func (r *rig) receive(folder string, d mailclient.Draft) *storedMail {
	return r.arrive(folder, d.From, d.Subject, d.Bytes())
}

// answer replies to one of our mails, and lets the daemon act.
func (r *rig) answer(m mailclient.Mail, text string) *storedMail {
	defer r.runOnce()
	return r.receive(inboxFolder, m.Reply(text))
}

func (r *rig) bounce(m mailclient.Mail) { r.arrive(inboxFolder, "", "", bounceOf(m)) }

func (r *rig) do(request tourney.Request) {
	r.t.Helper()
	if outcome, err := r.office.Do(r.now(), request); err != nil || outcome.Refused != "" {
		r.t.Fatalf("%#v: %v %s", request, err, outcome.Refused)
	}
}

// chessEvent allows seven days a turn, with reminders three days and one day before the end.
func chessEvent() tourney.Settings {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = eventID, "Sample Open", "orthodox", 1
	return s
}

func entrants(players int) []tourney.Entrant {
	var list []tourney.Entrant
	for _, name := range []string{"Ann", "Bob", "Cat", "Dan"}[:players] {
		id := strings.ToLower(name)
		list = append(list, tourney.Entrant{
			ID: tourney.PlayerID(id), Name: name + " Sample", Email: id + "@example.net",
		})
	}
	return list
}

func (r *rig) begin(s tourney.Settings, players int) {
	r.do(tourney.CreateEvent{Settings: s, Entrants: entrants(players)})
	r.do(tourney.StartEvent{Event: s.ID})
}

// oneGame starts game 1 and sends its first prompt, at firstMoment.
func oneGame(t *testing.T, changes ...func(*tourney.Settings)) *rig {
	t.Parallel()
	r, s := newRig(t), chessEvent()
	for _, change := range changes {
		change(&s)
	}
	r.begin(s, 2)
	r.runOnce()
	return r
}

func (r *rig) games() []tourney.Game {
	games, err := r.office.Games(r.now(), eventID)
	r.must(err)
	return games
}

func (r *rig) game() tourney.Game { return r.games()[0] }

func (r *rig) status() tourney.Status {
	status, err := r.office.Status(r.now())
	r.must(err)
	return status
}

func (r *rig) outbox() []tourney.Unsent {
	unsent, err := r.office.Outbox()
	r.must(err)
	return unsent
}

// mails returns the sent mails of one kind, without the probes.
func (r *rig) mails(kind tourney.Kind) []mailclient.Mail {
	return slices.DeleteFunc(slices.Clone(r.sent), func(m mailclient.Mail) bool {
		return m.Kind != string(kind) || m.To == clubAddress
	})
}

func (r *rig) last(kind tourney.Kind) mailclient.Mail {
	r.t.Helper()
	mails := r.mails(kind)
	if len(mails) == 0 {
		r.t.Fatalf("no %s was sent", kind)
	}
	return mails[len(mails)-1]
}

func (r *rig) prompt() mailclient.Mail {
	r.t.Helper()
	return r.last(tourney.KindPrompt)
}

func (r *rig) wantMails(kind tourney.Kind, want int) {
	r.t.Helper()
	if got := r.mails(kind); len(got) != want {
		r.t.Fatalf("%d mails of kind %s were sent, want %d", len(got), kind, want)
	}
}

func (r *rig) wantSaid(kind tourney.Kind, phrase string) {
	r.t.Helper()
	if m := r.last(kind); !m.Says(phrase) {
		r.t.Fatalf("the last %s does not say %q:\n%s", kind, phrase, m.Text)
	}
}

// wantDeadline takes a time after firstMoment.
func (r *rig) wantDeadline(after time.Duration) {
	r.t.Helper()
	if g := r.game(); !g.Deadline.Equal(firstMoment.Add(after)) {
		r.t.Fatalf("the deadline is %v (%s, %q), want %v", g.Deadline, g.Status, g.Stopped, firstMoment.Add(after))
	}
}

func (r *rig) wantPlaying(turns int) {
	r.t.Helper()
	if g := r.game(); g.Status != tourney.Playing || len(g.Turns) != turns {
		r.t.Fatalf("the game is %s (%s) after %v, want it playing after %d turns", g.Status, g.Reason, g.Moves(), turns)
	}
}

func (r *rig) wantWhiteForfeited() {
	r.t.Helper()
	if g := r.game(); g.Reason != tourney.ByTime || g.Result != rules.BlackWins {
		r.t.Fatalf("the game is %s, %s (%s), want it lost on time by White", g.Status, g.Result, g.Reason)
	}
}

// wantMatter checks that one thing awaits the director, or with no phrase that nothing does.
func (r *rig) wantMatter(phrase string) {
	r.t.Helper()
	var texts []string
	for _, matter := range r.status().Matters {
		texts = append(texts, matter.Text)
	}
	r.wantOnly("matters", texts, phrase)
}

func (r *rig) wantProblem(phrase string) {
	r.t.Helper()
	r.wantOnly("problems", r.status().Problems, phrase)
}

func (r *rig) wantOnly(what string, texts []string, phrase string) {
	r.t.Helper()
	if len(texts) != min(len(phrase), 1) || !strings.Contains(strings.Join(texts, ""), phrase) {
		r.t.Fatalf("the %s are %q, want only %q", what, texts, phrase)
	}
}
