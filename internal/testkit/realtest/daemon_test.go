package realtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesspost/internal/testkit/needs"
	"chesspost/mailer"
)

func TestTurnsMailedSinceABackupAreRecoveredAfterARestore(t *testing.T) {
	s := newScenario(t, mailer.TLS)
	b := s.startOneGame("1h")
	s.Move(b)
	backup := filepath.Join(t.TempDir(), "backup.db")
	s.Command("backup", backup)
	s.Move(b)
	s.Move(b)
	s.Mentions("a restore beside the daemon", s.RefusedCommand("restore", backup), "in use")
	s.StopDaemon()

	s.Command("restore", backup)
	if got := len(s.Game(b).Turns); got != 1 {
		t.Fatalf("the backup has %d turns, want 1", got)
	}
	s.StartDaemon()
	s.Await("the later turns", func() bool { return len(s.Game(b).Turns) >= len(b.Turns) })
	// This answers the prompt that was sent before the restore.
	s.Move(b)
	s.CheckTurns(b)
	s.Command("verify")
}

func TestASecondDaemonIsRefusedAndTheFirstCarriesOn(t *testing.T) {
	s := newScenario(t, mailer.TLS)
	b := s.startOneGame("1h")
	s.Mentions("the second daemon", s.RefusedCommand("run"), "already running")
	s.Move(b)
	s.checkPlayedOnce(b)
	s.Check(s.Daemon.Stop(os.Interrupt))
}

func TestAWrongPasswordOrCertificateIsNamed(t *testing.T) {
	const wrong = "not-the-secret"
	s := newScenario(t, mailer.StartTLS)
	b := s.startEvent("variant: chess\ncycles: 1", "ann", "bob")[0]
	sound := *s.Club
	for _, tt := range []struct {
		spoil func()
		named string
	}{
		{func() { s.Club.IMAP.Password, s.Club.SMTP.Password = wrong, wrong }, "password"},
		{func() { s.Club.CAFile = "" }, "certificate"},
	} {
		tt.spoil()
		s.Check(s.Club.WriteConfig())
		report := s.RefusedCommand("doctor")
		s.StartDaemon()
		s.Check(s.Daemon.AwaitLog(s.Ctx, tt.named, 2))
		var status string
		s.Await("status to name the "+tt.named, func() bool {
			var err error
			status, err = s.Club.Run(s.Ctx, "status")
			return err != nil && strings.Contains(status, tt.named)
		})
		s.StopDaemon()
		s.Mentions("doctor", report, tt.named)
		if all := report + status + s.Daemon.Log(); strings.Contains(all, wrong) {
			t.Errorf("the password is shown:\n%s", all)
		}
		*s.Club = sound
	}
	if s.Collect(); len(s.Mails) > 0 {
		t.Errorf("%d mails went out with a wrong password or certificate", len(s.Mails))
	}

	s.Check(s.Club.WriteConfig())
	s.Command("doctor")
	s.StartDaemon()
	s.AwaitPrompt(b)
}

func TestAnOutageLongerThanTheAllowanceCostsNobodyTheGame(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*scenario){
		"both": (*scenario).stopServers,
		// The daemon's open IMAP session lives on, so it sees nothing amiss until it has to send.
		"postfix": func(s *scenario) { s.Check(s.stack.Stop()) },
	} {
		t.Run(name, func(t *testing.T) {
			const allowance = 10 * time.Second
			s := newScenario(t, mailer.TLS)
			b := s.startOneGame(allowance.String())
			reply := s.DraftTurn(b)
			s.AwaitEmptyOutbox()
			stop(s)
			time.Sleep(allowance) // the outage itself
			s.Check(s.Daemon.AwaitLog(s.Ctx, "level=ERROR", 1))
			s.Check(s.stack.Start())
			// The daemon gets its chance to forfeit before the move comes.
			s.Await("status to be well again", func() bool {
				_, err := s.Club.Run(s.Ctx, "status")
				return err == nil
			})
			s.AwaitEmptyOutbox()
			if name == "postfix" {
				s.Check(s.Daemon.AwaitLog(s.Ctx, "read mail", 1))
			}
			s.Send(reply)
			s.checkPlayedInTime(b)
		})
	}
}

func TestAMoveThatTheDiskWillNotTakeIsPlayedOnceItWill(t *testing.T) {
	prlimit := needs.Program(t, "prlimit")
	s := newScenario(t, mailer.TLS)
	// Like a full disk, the limit fails every write to the database's data pages, and it needs no mount.
	limitFiles := func(bytes string) {
		limit := exec.Command(prlimit, "--pid", strconv.Itoa(s.Daemon.PID()), "--fsize="+bytes+":")
		if output, err := limit.CombinedOutput(); err != nil {
			t.Fatalf("prlimit: %v\n%s", err, output)
		}
	}
	b := s.startOneGame("1h")
	reply := s.DraftTurn(b)
	s.AwaitEmptyOutbox()
	limitFiles("8192")
	s.Send(reply)
	const complaint = "cannot write the database"
	s.Check(s.Daemon.AwaitLog(s.Ctx, complaint, 4))
	if turns, receipts := s.Game(b).Turns, s.Got(b.Opponent(), "receipt", b.ID); len(turns)+len(receipts) > 0 {
		t.Errorf("with a full disk there are %d turns and %d receipts, want none", len(turns), len(receipts))
	}

	limitFiles("unlimited")
	s.AwaitPrompt(b)
	s.checkPlayedOnce(b)
	s.Command("verify")
}
