package localmail

import (
	"io"
	"log"
	"time"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// silent hides the servers' complaints about dropped connections, which are ordinary here.
var silent = log.New(io.Discard, "", 0)

func (s *Servers) imapServer() *imapserver.Server {
	return imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &imapSession{servers: s}, nil, nil
		},
		InsecureAuth: true,
		Logger:       silent,
	})
}

type imapSession struct {
	*imapmemserver.UserSession
	servers *Servers
	user    *user
}

func (s *imapSession) Login(username, password string) error {
	if s.user = s.servers.logIn(username, password); s.user == nil {
		return imapserver.ErrAuthFailed
	}
	s.UserSession = imapmemserver.NewUserSession(s.user.User)
	return nil
}

// Idle replaces the library's, which misses a mail that arrives just as it begins.
func (s *imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	// Changes made by another IMAP client send no signal, so they are polled for.
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		delivered := s.servers.nextDelivery(s.user)
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-delivered:
		case <-ticker.C:
		case <-stop:
			return nil
		}
	}
}
