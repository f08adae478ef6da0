// Package mailstack runs a private Dovecot and Postfix on loopback, for tests and the benchmark.
// It needs Linux, root, and Debian's dovecot-imapd, dovecot-lmtpd, postfix and openssl.
package mailstack

import (
	"crypto/x509"
	_ "embed" // the script
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"chesspost/internal/testkit/needs"
	"chesspost/mailer"
)

// Every user has an address at Domain, which is also their username, and has Password.
// Mail to any other name at Domain is accepted and then bounces; other domains are refused.
const (
	Domain   = "example.test"
	Password = "secret"
)

// The ports, counted from the first.
const (
	imapStartTLS = iota
	imapTLS
	smtpStartTLS
	smtpTLS
	inbound
	claim
	portCount
)

//go:embed mailstack.sh
var script string

// Stack is one pair of servers with their mail. Each user has the folders INBOX, Junk and Archive.
type Stack struct {
	dir       string
	users     []string
	firstPort int
	// claim holds a port open for the Stack's life, so that no other takes its ports while it is stopped.
	claim       net.Listener
	authorities *x509.CertPool
}

// ForTest opens a Stack that is closed when the test ends. It skips the test as [needs.Program] does.
func ForTest(t testing.TB, users ...string) *Stack {
	t.Helper()
	for _, program := range []string{"dovecot", "postconf", "openssl"} {
		needs.Program(t, program)
	}
	s, err := Open(users...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Open starts the servers on free ports. A user is named as "ann" or "ann@example.test".
func Open(users ...string) (*Stack, error) {
	s := &Stack{authorities: x509.NewCertPool()}
	for _, user := range users {
		s.users = append(s.users, localPart(user))
	}
	if err := s.claimPorts(); err != nil {
		return nil, err
	}
	// Not a test's own directory: the servers' users cannot enter it, and its path is too long for their sockets.
	var err error
	if s.dir, err = os.MkdirTemp("/tmp", "mailstack"); err != nil {
		return nil, errors.Join(err, s.claim.Close())
	}
	if err := s.Start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	certificate, err := os.ReadFile(s.CAFile())
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.authorities.AppendCertsFromPEM(certificate)
	return s, nil
}

// claimPorts looks below the range from which the kernel gives ports to outgoing connections.
func (s *Stack) claimPorts() error {
	const lowest, blocks, tries = 20000, 2000, 50
	var err error
	for range tries {
		s.firstPort = lowest + portCount*rand.IntN(blocks)
		if s.claim, err = s.listen(claim); err != nil {
			continue
		}
		for offset := 0; offset < claim && err == nil; offset++ {
			var trial net.Listener
			if trial, err = s.listen(offset); err == nil {
				err = trial.Close()
			}
		}
		if err == nil {
			return nil
		}
		s.claim.Close()
	}
	return fmt.Errorf("find free ports for the mail servers: %w", err)
}

func (s *Stack) listen(offset int) (net.Listener, error) {
	return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(s.firstPort+offset))
}

// Start starts the servers again after [Stack.Stop], with the same mail, ports and certificate.
func (s *Stack) Start() error { return s.run("start", s.dir, strconv.Itoa(s.firstPort)) }

// Stop stops the servers and keeps the mail.
func (s *Stack) Stop() error { return s.run("stop", s.dir) }

// Close stops the servers and removes everything.
func (s *Stack) Close() error {
	if err := errors.Join(s.Stop(), s.claim.Close()); err != nil {
		return err
	}
	// Dovecot's last processes may still write while the first attempt runs.
	if os.RemoveAll(s.dir) == nil {
		return nil
	}
	return os.RemoveAll(s.dir)
}

func (s *Stack) run(args ...string) error {
	command := exec.Command("bash", append([]string{"-c", script, "mailstack.sh"}, args...)...)
	command.Env = append(os.Environ(), "MAILSTACK_USERS="+strings.Join(s.users, " "), "MAILSTACK_PASSWORD="+Password)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s Dovecot and Postfix: %w\n%s", args[0], err, output)
	}
	return nil
}

// Dir holds the servers' logs in log/, and each user's mail in mail/USER/Maildir/.
func (s *Stack) Dir() string { return s.dir }

// CAFile is the servers' self-signed certificate.
func (s *Stack) CAFile() string { return filepath.Join(s.dir, "cert.pem") }

// Address returns a user's address.
func Address(user string) string { return localPart(user) + "@" + Domain }

func localPart(user string) string { return strings.TrimSuffix(user, "@"+Domain) }

// IMAP returns the way for a user to read their mail, with [mailer.TLS] or [mailer.StartTLS].
func (s *Stack) IMAP(user string, security mailer.Security) mailer.Server {
	return s.server(user, security, imapTLS, imapStartTLS)
}

// SMTP returns the way for a user to send mail, with [mailer.TLS] or [mailer.StartTLS].
func (s *Stack) SMTP(user string, security mailer.Security) mailer.Server {
	return s.server(user, security, smtpTLS, smtpStartTLS)
}

// Inbound returns the plain port that takes mail from any sender, as if from outside.
func (s *Stack) Inbound() mailer.Server {
	return mailer.Server{Host: "127.0.0.1", Port: s.firstPort + inbound, Security: mailer.None}
}

func (s *Stack) server(user string, security mailer.Security, tlsOffset, offset int) mailer.Server {
	if security == mailer.TLS {
		offset = tlsOffset
	}
	return mailer.Server{
		Host: "127.0.0.1", Port: s.firstPort + offset, Security: security,
		Username: Address(user), Password: Password, RootCAs: s.authorities,
	}
}
