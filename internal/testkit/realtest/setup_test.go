package realtest

import (
	"context"
	"fmt"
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
)

const eventID = "sample"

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

// scenario is a club with a Dovecot and a Postfix of its own.
type scenario struct {
	*rig.Scenario
	stack *mailstack.Stack
}

// mailService posts through Postfix, and reads what Dovecot has stored.
type mailService struct {
	stack  *mailstack.Stack
	reader *rig.Reader
	users  []string
}

func (m mailService) Post(ctx context.Context, from, to string, raw []byte) error {
	return rig.Post(ctx, m.stack, from, to, raw)
}

func (m mailService) Fresh() ([]mailclient.Mail, error) {
	return m.reader.Fresh(m.users...)
}

// newScenario makes mailboxes for the usual players, and for any others.
func newScenario(t *testing.T, security mailer.Security, others ...string) *scenario {
	t.Parallel()
	users := slices.Concat([]string{rig.Director}, players, others)
	stack := mailstack.ForTest(t, append(users, "chess")...)
	path, err := binary()
	if err != nil {
		t.Fatal(err)
	}
	club := rig.NewClub(path, t.TempDir(), stack, "chess", security)
	club.PollEvery = time.Second
	return &scenario{rig.NewScenario(t, club, mailService{stack, rig.NewReader(stack), users}), stack}
}

// stopServers also ends Dovecot's open sessions, which would outlive it by half a minute.
func (s *scenario) stopServers() {
	s.Helper()
	record, err := os.ReadFile(filepath.Join(s.stack.Dir(), "dovecot.pid"))
	s.Check(err)
	s.Check(s.stack.Stop())
	group := strings.Fields(string(record))[0]
	_ = exec.Command("bash", "-c", `kill -KILL -- "-$0"`, group).Run() // it fails if none is left
}

// writeEvent writes a tournament file, and returns its path.
func (s *scenario) writeEvent(settings string, ids ...string) string {
	text := fmt.Sprintf("id: %s\nname: Sample Event\n%s\nplayers:\n", eventID, settings)
	for _, id := range ids {
		text += fmt.Sprintf("  - {id: %s, name: %s, email: %s}\n", id, nameOf(id), mailstack.Address(id))
	}
	path := filepath.Join(s.Club.Dir, "event.yaml")
	s.Check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func nameOf(id string) string { return strings.ToUpper(id[:1]) + id[1:] + " Sample" }

// startEvent creates and starts the event, and sets up the players' boards.
func (s *scenario) startEvent(settings string, ids ...string) []*rig.Board {
	s.Helper()
	s.Command("tournament", "create", s.writeEvent(settings, ids...))
	s.Command("tournament", "start", eventID)
	return s.NewBoards(eventID)
}

// startOneGame starts the daemon on one game of Extinction Chess.
func (s *scenario) startOneGame(replyWithin string) *rig.Board {
	s.Helper()
	b := s.startEvent("variant: extinction\ncycles: 1\nreply_within: "+replyWithin, "ann", "bob")[0]
	s.StartDaemon()
	return b
}
