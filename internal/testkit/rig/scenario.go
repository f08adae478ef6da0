package rig

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
)

// scenarioTimeout bounds a whole test. Every wait is for a condition, so only a failure takes this long.
const scenarioTimeout = 4 * time.Minute

// MailService is what the players and the director use to send and get mail.
type MailService interface {
	Post(ctx context.Context, from, to string, raw []byte) error
	// Fresh returns the mail that anyone has got since the last call.
	Fresh() ([]mailclient.Mail, error)
}

// Scenario is a test of one club and the people who write to it. Its methods end the test on any error.
type Scenario struct {
	*testing.T
	Ctx    context.Context
	Club   *Club
	Daemon *Daemon
	// Mails is all that has been collected, copies included.
	Mails []mailclient.Mail

	service MailService
	random  *rand.Rand
}

// NewScenario writes the club's config. When the test ends the daemon is killed, and after a failure its log is shown.
func NewScenario(t *testing.T, club *Club, service MailService) *Scenario {
	ctx, cancel := context.WithTimeout(context.Background(), scenarioTimeout)
	s := &Scenario{T: t, Ctx: ctx, Club: club, service: service, random: rand.New(rand.NewPCG(1, 2))}
	t.Cleanup(func() {
		defer cancel()
		if s.Daemon != nil {
			s.Daemon.Kill()
		}
		if t.Failed() {
			s.logLastEvents()
		}
	})
	s.Check(club.WriteConfig())
	return s
}

func (s *Scenario) logLastEvents() {
	if s.Daemon != nil {
		s.Logf("the daemon's log ends:\n%s", Tail(s.Daemon.Log()))
	}
	var list strings.Builder
	for _, m := range s.Mails {
		fmt.Fprintf(&list, "%s to %s, game %q, turn %d: %s\n", m.Kind, m.To, m.Game, m.Turn, m.Subject)
	}
	s.Logf("the last mails:\n%s", Tail(list.String()))
}

// Check ends the test if err is not nil.
func (s *Scenario) Check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Command runs a command that must succeed, and returns its standard output.
func (s *Scenario) Command(args ...string) string {
	s.Helper()
	output, err := s.Club.Run(s.Ctx, args...)
	s.Check(err)
	return output
}

// RefusedCommand runs a command that must exit with 1, and returns all that it wrote.
func (s *Scenario) RefusedCommand(args ...string) string {
	s.Helper()
	output, err := s.Club.Run(s.Ctx, args...)
	failure, failed := errors.AsType[*Failure](err)
	if !failed || failure.Status != 1 {
		s.Fatalf("%q: want exit status 1, got %v\n%s", args, err, output)
	}
	return failure.Output
}

// Mentions checks that a text holds some phrases, whatever its line breaks and letter case.
func (s *Scenario) Mentions(what, text string, phrases ...string) {
	s.Helper()
	flat := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
	for _, phrase := range phrases {
		if !strings.Contains(flat(text), flat(phrase)) {
			s.Errorf("%s does not mention %q:\n%s", what, phrase, text)
		}
	}
}

// StartDaemon starts the daemon, and waits until it has the database.
func (s *Scenario) StartDaemon() {
	s.Helper()
	var err error
	s.Daemon, err = s.Club.Start(s.Ctx)
	s.Check(err)
	s.Check(s.Daemon.AwaitLog(s.Ctx, "msg=running", 1))
}

// StopDaemon sends SIGTERM, after which the daemon must exit with 0.
func (s *Scenario) StopDaemon() {
	s.Helper()
	s.Check(s.Daemon.Close())
}

// Await waits until done says yes.
func (s *Scenario) Await(what string, done func() bool) {
	s.Helper()
	s.Check(Await(s.Ctx, 40*time.Millisecond, what, func() (bool, error) { return done(), nil }))
}

// AwaitEmptyOutbox waits until the daemon has sent all its mail.
func (s *Scenario) AwaitEmptyOutbox() {
	s.Helper()
	s.Await("the outbox to empty", func() bool {
		return strings.TrimSpace(s.Command("outbox", "--format", "json")) == "[]"
	})
}
