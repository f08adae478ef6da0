// Package localmail runs an IMAP and an SMTP server in memory, on loopback, for the demo and for tests.
// No mail leaves it. UIDs start afresh with every Start, so give each run a fresh database.
package localmail

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"

	"chesspost/mailer"
)

// The folders that every user has.
const (
	Inbox = "INBOX"
	Junk  = "Junk"
)

// Mail is a mail as the SMTP server received it, for one recipient.
type Mail struct {
	From, To string
	Raw      []byte
}

// Options adjusts the Servers. The zero value will do.
type Options struct {
	// Now gives each mail its time of arrival; nil means the real clock.
	Now func() time.Time
	// OnMail sees every mail sent over SMTP, just before it is delivered, and may be called from
	// several goroutines. An error refuses the mail: [Refusal] sets the reply, and any other gives 554.
	OnMail func(Mail) error
}

// Servers are the two servers and the mailboxes behind them.
type Servers struct {
	options            Options
	imapPort, smtpPort int
	stop               func() error

	mu    sync.Mutex
	users map[string]*user
}

type user struct {
	*imapmemserver.User
	password string
	// delivered is closed, and replaced, at each delivery. Servers.mu guards it.
	delivered chan struct{}
}

// Start opens both servers on free ports.
func Start(options Options) (*Servers, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	imapListener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the embedded IMAP server: %w", err)
	}
	smtpListener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		imapListener.Close()
		return nil, fmt.Errorf("start the embedded SMTP server: %w", err)
	}
	s := &Servers{
		options:  options,
		imapPort: imapListener.Addr().(*net.TCPAddr).Port,
		smtpPort: smtpListener.Addr().(*net.TCPAddr).Port,
		users:    map[string]*user{},
	}
	imapServer, smtpServer := s.imapServer(), s.smtpServer()
	var serving sync.WaitGroup
	serving.Go(func() { _ = imapServer.Serve(imapListener) })
	serving.Go(func() { _ = smtpServer.Serve(smtpListener) })
	s.stop = sync.OnceValue(func() error {
		// The listeners go first, as a server that has not begun to serve would not close them.
		err := errors.Join(imapListener.Close(), smtpListener.Close())
		serving.Wait()
		imapServer.Close()
		smtpServer.Close()
		return err
	})
	return s, nil
}

// Close stops both servers and drops their connections.
func (s *Servers) Close() error { return s.stop() }

// AddUser opens a mailbox. The address is also the username. A mailbox that exists is left as it is.
func (s *Servers) AddUser(address, password string) {
	address = strings.ToLower(address)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users[address] != nil {
		return
	}
	u := &user{User: imapmemserver.NewUser(address, password), password: password, delivered: make(chan struct{})}
	// Only a folder that exists cannot be created.
	_, _ = u.Create(Inbox, nil), u.Create(Junk, nil)
	s.users[address] = u
}

// user finds a mailbox by its address, with or without a +tag.
func (s *Servers) user(address string) *user {
	address = strings.ToLower(address)
	local, domain, _ := strings.Cut(address, "@")
	local, _, _ = strings.Cut(local, "+")
	s.mu.Lock()
	defer s.mu.Unlock()
	if u := s.users[address]; u != nil {
		return u
	}
	return s.users[local+"@"+domain]
}

func (s *Servers) logIn(username, password string) *user {
	if u := s.user(username); u != nil && u.password == password {
		return u
	}
	return nil
}

// IMAP returns the way for a user to read their mail.
func (s *Servers) IMAP(address string) mailer.Server { return s.server(s.imapPort, address) }

// SMTP returns the way for a user to send mail. With an empty address it needs no
// login, like mail arriving from outside.
func (s *Servers) SMTP(address string) mailer.Server { return s.server(s.smtpPort, address) }

func (s *Servers) server(port int, address string) mailer.Server {
	server := mailer.Server{Host: "127.0.0.1", Port: port, Security: mailer.None, Username: address}
	if u := s.user(address); u != nil {
		server.Password = u.password
	}
	return server
}

// Deliver puts a mail, exactly as given, into a user's folder, which is created if need be.
// [Options.OnMail] does not see it.
func (s *Servers) Deliver(to, folder string, raw []byte) error {
	u := s.user(to)
	if u == nil {
		return fmt.Errorf("there is no mailbox %s", to)
	}
	_ = u.Create(folder, nil)
	if _, err := u.Append(folder, bytes.NewReader(raw), &imap.AppendOptions{Time: s.options.Now()}); err != nil {
		return fmt.Errorf("deliver to %s: %w", to, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	close(u.delivered)
	u.delivered = make(chan struct{})
	return nil
}

func (s *Servers) nextDelivery(u *user) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return u.delivered
}
