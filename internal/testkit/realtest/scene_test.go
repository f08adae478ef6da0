package realtest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
	"chesspost/rules"
)

const (
	eventID = "sample"
	// patience bounds a whole test. Every wait is for a condition, so only a failure takes this long.
	patience = 4 * time.Minute
)

var (
	players = []string{"ann", "bob", "cat"}
	binDir  string
	binary  = sync.OnceValues(func() (path string, err error) {
		if binDir, err = os.MkdirTemp("", "realtest"); err != nil {
			return "", err
		}
		return rig.Build(binDir)
	})
)

func TestMain(m *testing.M) {
	defer func() { os.RemoveAll(binDir) }()
	m.Run()
}

// scene is a club with servers of its own, and the people who write to it.
type scene struct {
	*testing.T
	ctx    context.Context
	stack  *mailstack.Stack
	club   *rig.Club
	daemon *rig.Daemon
	reader *rig.Reader
	// mails is all that the players and the director have got, copies included.
	mails  []mailclient.Mail
	boards map[string]*board
	random *rand.Rand
}

func newScene(t *testing.T, security mailer.Security) *scene {
	t.Parallel()
	stack := mailstack.ForTest(t, append([]string{"chess", rig.Director}, players...)...)
	s := &scene{T: t, stack: stack, reader: rig.NewReader(stack), boards: map[string]*board{}, random: rand.New(rand.NewPCG(1, 2))}
	path, err := binary()
	s.check(err)
	s.club, err = rig.NewClub(path, t.TempDir(), stack, "chess", security)
	s.check(err)
	s.club.PollEvery = time.Second
	s.check(s.club.WriteConfig())
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	s.ctx = ctx
	t.Cleanup(func() {
		defer cancel()
		if s.daemon != nil {
			s.daemon.Kill()
		}
		if t.Failed() {
			s.explain()
		}
	})
	return s
}

func (s *scene) explain() {
	if s.daemon != nil {
		s.Logf("the daemon's log ends:\n%s", rig.Tail(s.daemon.Log()))
	}
	var list strings.Builder
	for _, m := range s.mails {
		fmt.Fprintf(&list, "%s to %s, game %q, turn %d: %s\n", m.Kind, m.To, m.Game, m.Turn, m.Subject)
	}
	s.Logf("the last mails:\n%s", rig.Tail(list.String()))
}

func (s *scene) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) run(args ...string) string {
	s.Helper()
	output, err := s.club.Run(s.ctx, args...)
	s.check(err)
	return output
}

// refused runs a command that must exit with 1, and returns what it said.
func (s *scene) refused(args ...string) string {
	s.Helper()
	output, err := s.club.Run(s.ctx, args...)
	failure, failed := errors.AsType[*rig.Failure](err)
	if !failed || failure.Status != 1 {
		s.Fatalf("%q: want exit status 1, got %v\n%s", args, err, output)
	}
	return failure.Output
}

func (s *scene) mentions(what, text string, phrases ...string) {
	s.Helper()
	flat := strings.ToLower(strings.Join(strings.Fields(text), " "))
	for _, phrase := range phrases {
		if !strings.Contains(flat, strings.ToLower(phrase)) {
			s.Errorf("%s does not mention %q:\n%s", what, phrase, text)
		}
	}
}

// start starts the daemon, and waits until it has the database.
func (s *scene) start() {
	s.Helper()
	var err error
	s.daemon, err = s.club.Start(s.ctx)
	s.check(err)
	s.check(s.daemon.AwaitLog(s.ctx, "msg=running", 1))
}

// stop sends SIGTERM, after which the daemon must exit with 0.
func (s *scene) stop() {
	s.Helper()
	s.check(s.daemon.Close())
}

// stopServers also ends Dovecot's open sessions, which would outlive it by half a minute.
func (s *scene) stopServers() {
	s.Helper()
	record, err := os.ReadFile(filepath.Join(s.stack.Dir(), "dovecot.pid"))
	s.check(err)
	s.check(s.stack.Stop())
	group := strings.Fields(string(record))[0]
	_ = exec.Command("bash", "-c", `kill -KILL -- "-$0"`, group).Run() // it fails if none is left
}

func (s *scene) await(what string, done func() bool) {
	s.Helper()
	s.check(rig.Await(s.ctx, 40*time.Millisecond, what, func() (bool, error) { return done(), nil }))
}

// writeEvent writes a tournament file, and returns its path.
func (s *scene) writeEvent(settings string, ids ...string) string {
	text := fmt.Sprintf("id: %s\nname: Sample Event\n%s\nplayers:\n", eventID, settings)
	for _, id := range ids {
		text += fmt.Sprintf("  - {id: %s, name: %s, email: %s}\n", id, nameOf(id), mailstack.Address(id))
	}
	path := filepath.Join(s.club.Dir, "event.yaml")
	s.check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func nameOf(id string) string { return strings.ToUpper(id[:1]) + id[1:] + " Sample" }

// begin creates and starts the event, and sets up the players' boards.
func (s *scene) begin(settings string, ids ...string) []*board {
	s.Helper()
	s.run("tournament", "create", s.writeEvent(settings, ids...))
	s.run("tournament", "start", eventID)
	var boards []*board
	for _, g := range s.games() {
		variant, err := rules.Lookup(g.Variant)
		s.check(err)
		start, err := variant.ParseFEN(g.FEN)
		s.check(err)
		s.boards[g.ID] = &board{id: g.ID, seats: [2]string{g.White, g.Black}, now: start}
		boards = append(boards, s.boards[g.ID])
	}
	return boards
}

// duel starts the daemon on one game of Extinction Chess.
func (s *scene) duel(replyWithin string) *board {
	s.Helper()
	b := s.begin("variant: extinction\ncycles: 1\nreply_within: "+replyWithin, "ann", "bob")[0]
	s.start()
	return b
}

func (s *scene) games() []rig.Game {
	s.Helper()
	games, err := s.club.Games(s.ctx, eventID)
	s.check(err)
	return games
}

func (s *scene) game(b *board) rig.Game {
	s.Helper()
	games := s.games()
	return games[slices.IndexFunc(games, func(g rig.Game) bool { return g.ID == b.id })]
}
