package upgradetest

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"chesspost/internal/localmail"
	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
)

// servers are the embedded mail servers, as a [rig.MailService].
type servers struct {
	*localmail.Servers
	// deferring makes them answer "try again later" to the club's mail.
	deferring atomic.Bool
	// posted is every mail that has been sent to the club.
	posted [][]byte

	mu     sync.Mutex
	unread [][]byte
}

func startServers(t *testing.T, users ...string) *servers {
	s := &servers{}
	var err error
	if s.Servers, err = localmail.Start(localmail.Options{OnMail: s.onMail}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	for _, user := range users {
		s.AddUser(mailstack.Address(user), "secret")
	}
	return s
}

func (s *servers) onMail(m localmail.Mail) error {
	if s.deferring.Load() {
		return localmail.Refusal(451, "4.2.0 Try again later")
	}
	if m.To == m.From { // the daemon's probe of its own mailbox
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unread = append(s.unread, m.Raw)
	return nil
}

func (s *servers) Post(_ context.Context, _, to string, raw []byte) error {
	s.posted = append(s.posted, raw)
	return s.Deliver(to, localmail.Inbox, raw)
}

func (s *servers) Fresh() ([]mailclient.Mail, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	mails := make([]mailclient.Mail, len(s.unread))
	for i, raw := range s.unread {
		var err error
		if mails[i], err = mailclient.Read(raw); err != nil {
			return nil, err
		}
	}
	s.unread = nil
	return mails, nil
}
