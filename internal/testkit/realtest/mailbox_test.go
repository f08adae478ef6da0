package realtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
)

// openFolder opens a folder of the club's mailbox, as a person who shares it.
func (s *scenario) openFolder(folder string, do func(*imapclient.Client, *imap.SelectData)) {
	s.Helper()
	client, err := rig.LogIn(s.stack, s.Club.User)
	s.Check(err)
	defer client.Close()
	state, err := client.Select(folder, nil).Wait()
	s.Check(err)
	do(client, state)
}

// deliverThen sends a mail while the daemon is down, and lets a person get to it first.
func (s *scenario) deliverThen(draft mailclient.Draft, handle func(*imapclient.Client, imap.SeqSet) error) {
	s.Helper()
	s.StopDaemon()
	s.openFolder("INBOX", func(client *imapclient.Client, _ *imap.SelectData) {
		s.Send(draft)
		reply := imap.SearchCriteriaHeaderField{Key: "In-Reply-To", Value: draft.References[len(draft.References)-1]}
		criteria := &imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{reply}}
		var found []uint32
		s.Await("the mail to reach the inbox", func() bool {
			s.Check(client.Noop().Wait())
			data, err := client.Search(criteria, nil).Wait()
			s.Check(err)
			found = data.AllSeqNums()
			return len(found) > 0
		})
		s.Check(handle(client, imap.SeqSetNum(found...)))
	})
	s.StartDaemon()
}

func moveTo(folder string) func(*imapclient.Client, imap.SeqSet) error {
	return func(client *imapclient.Client, mail imap.SeqSet) error {
		_, err := client.Move(mail, folder).Wait()
		return err
	}
}

func markRead(client *imapclient.Client, mail imap.SeqSet) error {
	return client.Store(mail, &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagSeen}}, nil).Close()
}

// flags returns the lasting flags of each mail in a folder.
func (s *scenario) flags(folder string) (flags [][]imap.Flag) {
	s.openFolder(folder, func(client *imapclient.Client, _ *imap.SelectData) {
		mails, err := client.Fetch(imap.UIDSet{{Start: 1}}, &imap.FetchOptions{Flags: true}).Collect()
		s.Check(err)
		for _, m := range mails {
			flags = append(flags, slices.DeleteFunc(m.Flags, func(f imap.Flag) bool { return f == `\Recent` }))
		}
	})
	return flags
}

func TestAMoveInJunkOrAlreadyReadIsPlayedAndTheMailboxIsLeftAsItWas(t *testing.T) {
	s := newScenario(t, mailer.TLS)
	b := s.startOneGame("1h")
	s.Move(b)
	s.deliverThen(s.DraftTurn(b), moveTo("Junk"))
	s.deliverThen(s.DraftTurn(b), markRead)
	s.AwaitPrompt(b)
	s.checkPlayedOnce(b)
	for folder, want := range map[string][][]imap.Flag{"INBOX": {{}, {imap.FlagSeen}}, "Junk": {{}}, "Archive": {}} {
		if got := s.flags(folder); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("the mails in %s have the flags %v, want %v", folder, got, want)
		}
	}
}

func TestAMoveFiledInTheArchiveIsFoundBeforeAForfeit(t *testing.T) {
	s := newScenario(t, mailer.StartTLS)
	b := s.startOneGame("8s")
	s.deliverThen(s.DraftTurn(b), moveTo("Archive"))
	s.checkPlayedInTime(b)
}

func TestARenumberedMailboxNeitherLosesNorRepeatsAMove(t *testing.T) {
	s := newScenario(t, mailer.TLS)
	b := s.startOneGame("1h")
	s.Move(b)
	s.Move(b)
	validity := func() (v uint32) {
		s.openFolder("INBOX", func(_ *imapclient.Client, state *imap.SelectData) { v = state.UIDValidity })
		return v
	}
	before := validity()

	// With the first mail gone, the new move gets a UID that the daemon has already passed.
	s.deliverThen(s.DraftTurn(b), func(client *imapclient.Client, _ imap.SeqSet) error {
		s.Check(moveTo("Archive")(client, imap.SeqSetNum(1)))
		s.Check(client.Logout().Wait())
		s.stopServers()
		for _, pattern := range []string{"dovecot-uidlist", "dovecot*.index*"} {
			files, err := filepath.Glob(filepath.Join(rig.Maildir(s.stack, s.Club.User), pattern))
			s.Check(err)
			for _, file := range files {
				s.Check(os.Remove(file))
			}
		}
		return s.stack.Start()
	})
	if validity() == before {
		t.Fatal("Dovecot kept its UIDVALIDITY")
	}
	s.Move(b)
	s.checkPlayedOnce(b)
	for _, player := range b.Players {
		for _, m := range s.Got(player, "confirm", b.ID) {
			t.Errorf("an old mail of %s was read as new:\n%s", player, m.Text)
		}
	}
}

func TestABouncedPromptStopsTheClockAndReachesTheDirector(t *testing.T) {
	s := newScenario(t, mailer.StartTLS)
	// Postfix accepts mail for ghost, and bounces it when Dovecot knows no such user.
	boards := s.startEvent("variant: extinction\ncycles: 2\nreply_within: 1h", "ann", "ghost")
	b := boards[slices.IndexFunc(boards, func(b *rig.Board) bool { return b.Mover() == "ghost" })]
	s.StartDaemon()
	alert := s.AwaitMail(rig.Director, "director", b.ID)
	s.Mentions("the alert", alert.Text, mailstack.Address("ghost"), "5.1.1", "clock")
	if g := s.Game(b); g.Status != "playing" || g.Deadline != nil {
		t.Errorf("after the bounce the game is %s with the deadline %v, want playing with none", g.Status, g.Deadline)
	}

	s.Command("player", "edit", "ghost", "--email", mailstack.Address("cat"))
	s.AwaitMail("cat", "prompt", b.ID)
	s.Await("the clock to run again", func() bool { return s.Game(b).Deadline != nil })
}
