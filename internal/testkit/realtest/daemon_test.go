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
	s := newScene(t, mailer.TLS)
	b := s.duel("1h")
	s.move(b)
	backup := filepath.Join(t.TempDir(), "backup.db")
	s.run("backup", backup)
	s.move(b)
	s.move(b)
	s.mentions("a restore beside the daemon", s.refused("restore", backup), "in use")
	s.stop()

	s.run("restore", backup)
	if got := len(s.game(b).Turns); got != 1 {
		t.Fatalf("the backup has %d turns, want 1", got)
	}
	s.start()
	s.await("the later turns", func() bool { return len(s.game(b).Turns) >= len(b.turns) })
	// This answers the prompt that was sent before the restore.
	s.move(b)
	s.agrees(b)
	s.run("verify")
}

func TestASecondDaemonIsRefusedAndTheFirstCarriesOn(t *testing.T) {
	s := newScene(t, mailer.TLS)
	b := s.duel("1h")
	s.mentions("the second daemon", s.refused("run"), "already running")
	s.move(b)
	s.playedOnce(b)
	s.check(s.daemon.Stop(os.Interrupt))
}

func TestAWrongPasswordOrCertificateIsNamed(t *testing.T) {
	const wrong = "not-the-secret"
	s := newScene(t, mailer.StartTLS)
	b := s.begin("variant: chess\ncycles: 1", "ann", "bob")[0]
	sound := *s.club
	for _, tt := range []struct {
		spoil func()
		named string
	}{
		{func() { s.club.IMAP.Password, s.club.SMTP.Password = wrong, wrong }, "password"},
		{func() { s.club.CAFile = "" }, "certificate"},
	} {
		tt.spoil()
		s.check(s.club.WriteConfig())
		report := s.refused("doctor")
		s.start()
		s.check(s.daemon.AwaitLog(s.ctx, tt.named, 2))
		var status string
		s.await("status to name the "+tt.named, func() bool {
			var err error
			status, err = s.club.Run(s.ctx, "status")
			return err != nil && strings.Contains(status, tt.named)
		})
		s.stop()
		s.mentions("doctor", report, tt.named)
		if all := report + status + s.daemon.Log(); strings.Contains(all, wrong) {
			t.Errorf("the password is shown:\n%s", all)
		}
		*s.club = sound
	}
	if s.collect(); len(s.mails) > 0 {
		t.Errorf("%d mails went out with a wrong password or certificate", len(s.mails))
	}

	s.check(s.club.WriteConfig())
	s.run("doctor")
	s.start()
	s.prompt(b)
}

func TestAnOutageLongerThanTheAllowanceCostsNobodyTheGame(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*scene){
		"both": (*scene).stopServers,
		// The daemon's open IMAP session lives on, so it sees nothing amiss until it has to send.
		"postfix": func(s *scene) { s.check(s.stack.Stop()) },
	} {
		t.Run(name, func(t *testing.T) {
			const allowance = 10 * time.Second
			s := newScene(t, mailer.TLS)
			b := s.duel(allowance.String())
			reply := s.answer(b)
			s.awaitEmptyOutbox()
			stop(s)
			time.Sleep(allowance) // the outage itself
			s.check(s.daemon.AwaitLog(s.ctx, "level=ERROR", 1))
			s.check(s.stack.Start())
			// The daemon gets its chance to forfeit before the move comes.
			s.await("status to be well again", func() bool {
				_, err := s.club.Run(s.ctx, "status")
				return err == nil
			})
			s.awaitEmptyOutbox()
			if name == "postfix" {
				s.check(s.daemon.AwaitLog(s.ctx, "read mail", 1))
			}
			s.send(reply)
			s.playedInTime(b)
		})
	}
}

func TestAMoveThatTheDiskWillNotTakeIsPlayedOnceItWill(t *testing.T) {
	prlimit := needs.Program(t, "prlimit")
	s := newScene(t, mailer.TLS)
	// Like a full disk, the limit fails every write to the database's data pages, and it needs no mount.
	limitFiles := func(bytes string) {
		if output, err := exec.Command(prlimit, "--pid", strconv.Itoa(s.daemon.PID()), "--fsize="+bytes+":").CombinedOutput(); err != nil {
			t.Fatalf("prlimit: %v\n%s", err, output)
		}
	}
	b := s.duel("1h")
	reply := s.answer(b)
	s.awaitEmptyOutbox()
	limitFiles("8192")
	s.send(reply)
	const complaint = "cannot write the database"
	s.check(s.daemon.AwaitLog(s.ctx, complaint, 4))
	if turns, receipts := s.game(b).Turns, s.got(b.waiter(), "receipt", b.id); len(turns)+len(receipts) > 0 {
		t.Errorf("with a full disk there are %d turns and %d receipts, want none", len(turns), len(receipts))
	}

	limitFiles("unlimited")
	s.prompt(b)
	s.playedOnce(b)
	s.run("verify")
}
