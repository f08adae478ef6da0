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

// asPerson opens a folder of the club's mailbox, as a person who shares it.
func (s *scene) asPerson(folder string, do func(*imapclient.Client, *imap.SelectData)) {
	s.Helper()
	client, err := rig.LogIn(s.stack, s.club.User)
	s.check(err)
	defer client.Close()
	state, err := client.Select(folder, nil).Wait()
	s.check(err)
	do(client, state)
}

// deliverThen sends a mail while the daemon is down, and lets a person get to it first.
func (s *scene) deliverThen(draft mailclient.Draft, handle func(*imapclient.Client, imap.SeqSet) error) {
	s.Helper()
	s.stop()
	s.asPerson("INBOX", func(client *imapclient.Client, _ *imap.SelectData) {
		s.send(draft)
		reply := imap.SearchCriteriaHeaderField{Key: "In-Reply-To", Value: draft.References[len(draft.References)-1]}
		var found []uint32
		s.await("the mail to reach the inbox", func() bool {
			s.check(client.Noop().Wait())
			data, err := client.Search(&imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{reply}}, nil).Wait()
			s.check(err)
			found = data.AllSeqNums()
			return len(found) > 0
		})
		s.check(handle(client, imap.SeqSetNum(found...)))
	})
	s.start()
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
func (s *scene) flags(folder string) (flags [][]imap.Flag) {
	s.asPerson(folder, func(client *imapclient.Client, _ *imap.SelectData) {
		mails, err := client.Fetch(imap.UIDSet{{Start: 1}}, &imap.FetchOptions{Flags: true}).Collect()
		s.check(err)
		for _, m := range mails {
			flags = append(flags, slices.DeleteFunc(m.Flags, func(f imap.Flag) bool { return f == `\Recent` }))
		}
	})
	return flags
}

func TestAMoveInJunkOrAlreadyReadIsPlayedAndTheMailboxIsLeftAsItWas(t *testing.T) {
	s := newScene(t, mailer.TLS)
	b := s.duel("1h")
	s.move(b)
	s.deliverThen(s.answer(b), moveTo("Junk"))
	s.deliverThen(s.answer(b), markRead)
	s.prompt(b)
	s.playedOnce(b)
	for folder, want := range map[string][][]imap.Flag{"INBOX": {{}, {imap.FlagSeen}}, "Junk": {{}}, "Archive": {}} {
		if got := s.flags(folder); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("the mails in %s have the flags %v, want %v", folder, got, want)
		}
	}
}

func TestAMoveFiledInTheArchiveIsFoundBeforeAForfeit(t *testing.T) {
	s := newScene(t, mailer.StartTLS)
	b := s.duel("8s")
	s.deliverThen(s.answer(b), moveTo("Archive"))
	s.playedInTime(b)
}

func TestARenumberedMailboxNeitherLosesNorRepeatsAMove(t *testing.T) {
	s := newScene(t, mailer.TLS)
	b := s.duel("1h")
	s.move(b)
	s.move(b)
	validity := func() (v uint32) {
		s.asPerson("INBOX", func(_ *imapclient.Client, state *imap.SelectData) { v = state.UIDValidity })
		return v
	}
	before := validity()

	// With the first mail gone, the new move gets a UID that the daemon has already passed.
	s.deliverThen(s.answer(b), func(client *imapclient.Client, _ imap.SeqSet) error {
		s.check(moveTo("Archive")(client, imap.SeqSetNum(1)))
		s.check(client.Logout().Wait())
		s.stopServers()
		for _, pattern := range []string{"dovecot-uidlist", "dovecot*.index*"} {
			files, err := filepath.Glob(filepath.Join(rig.Maildir(s.stack, s.club.User), pattern))
			s.check(err)
			for _, file := range files {
				s.check(os.Remove(file))
			}
		}
		return s.stack.Start()
	})
	if validity() == before {
		t.Fatal("Dovecot kept its UIDVALIDITY")
	}
	s.move(b)
	s.playedOnce(b)
	for _, player := range b.seats {
		for _, m := range s.got(player, "confirm", b.id) {
			t.Errorf("an old mail of %s was read as new:\n%s", player, m.Text)
		}
	}
}

func TestABouncedPromptStopsTheClockAndReachesTheDirector(t *testing.T) {
	s := newScene(t, mailer.StartTLS)
	// Postfix accepts mail for ghost, and bounces it when Dovecot knows no such user.
	boards := s.begin("variant: extinction\ncycles: 2\nreply_within: 1h", "ann", "ghost")
	b := boards[slices.IndexFunc(boards, func(b *board) bool { return b.mover() == "ghost" })]
	s.start()
	alert := s.awaitMail(rig.Director, "director", b.id, anyMail)
	s.mentions("the alert", alert.Text, mailstack.Address("ghost"), "5.1.1", "clock")
	if g := s.game(b); g.Status != "playing" || g.Deadline != nil {
		t.Errorf("after the bounce the game is %s with the deadline %v, want playing with none", g.Status, g.Deadline)
	}

	s.run("player", "edit", "ghost", "--email", mailstack.Address("cat"))
	s.awaitMail("cat", "prompt", b.id, anyMail)
	s.await("the clock to run again", func() bool { return s.game(b).Deadline != nil })
}
