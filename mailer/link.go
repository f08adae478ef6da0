package mailer

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"
)

const (
	defaultTimeout = time.Minute
	// transferStep is the number of bytes after which a long transfer gets a fresh time limit.
	transferStep = 64 << 10
	// greetingTimeout is how long a server may be silent before we suspect that it waits for TLS.
	greetingTimeout  = 3 * time.Second
	farewellPatience = 2 * time.Second
)

type protocol struct {
	name, ports string
	greeting    byte // the first byte that its servers send
}

var (
	imapProtocol = protocol{"IMAP", "port 993 takes tls and port 143 starttls", '*'}
	smtpProtocol = protocol{"SMTP", "port 465 takes tls and port 587 starttls", '2'}
)

// link is a connection with a watchdog. The IMAP and SMTP libraries take no context and
// set their own deadlines, so closing the raw connection is the only sure way to stop them.
type link struct {
	server   Server
	protocol protocol
	secret   string // the password or access token
	raw      net.Conn
	conn     net.Conn    // raw, or TLS over it, with the greeting unread
	watchdog *time.Timer // only [guard] heeds it
	closed   atomic.Bool
}

func (l *link) String() string { return "the " + l.protocol.name + " server " + l.server.String() }

// dial fetches the secret, connects, and waits until the server has begun to greet.
func dial(ctx context.Context, server Server, p protocol) (*link, error) {
	secret, err := server.secret(ctx)
	if err != nil {
		return nil, err
	}
	if server.Timeout <= 0 {
		server.Timeout = defaultTimeout
	}
	l := &link{server: server, protocol: p, secret: secret, watchdog: time.NewTimer(server.Timeout)}
	if server.Security == None && !server.Loopback() {
		return nil, failf(Certificate, "Set security to tls or starttls.",
			"%s is not on this machine, so with security: none the password could be read on the way", l)
	}
	if l.raw, err = (&net.Dialer{Timeout: server.Timeout}).DialContext(ctx, "tcp", server.String()); err != nil {
		return nil, l.connectionFailure(err)
	}
	if l.conn, err = guard(ctx, l, func() (net.Conn, error) { return l.awaitGreeting(ctx) }); err != nil {
		l.close()
		return nil, l.connectionFailure(err)
	}
	return l, nil
}

func (l *link) awaitGreeting(ctx context.Context) (net.Conn, error) {
	conn := l.raw
	if l.server.Security != StartTLS && l.server.Security != None {
		conn = tls.Client(conn, l.server.tlsConfig())
	}
	reader := bufio.NewReader(conn)
	if conn == l.raw {
		patience := min(greetingTimeout, l.server.Timeout/3)
		_ = conn.SetReadDeadline(time.Now().Add(patience))
		if _, err := reader.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) && l.answersTLS(ctx, patience) {
			return nil, l.securityMismatch("expects TLS from the start", TLS)
		}
		_ = conn.SetReadDeadline(time.Time{})
	}
	first, err := reader.Peek(1)
	if err != nil {
		return nil, err
	}
	// An SMTP server may also greet with a refusal, 4xx or 5xx.
	if first[0] != l.protocol.greeting && (l.protocol != smtpProtocol || first[0] != '4' && first[0] != '5') {
		return nil, failf(Network, "Check the host and port. As a rule "+l.protocol.ports+".",
			"what answers at %s is not an %s server", l.server, l.protocol.name)
	}
	return peekedConn{conn, reader}, nil
}

// answersTLS tries a handshake on a second connection to the same port, and sends nothing over it.
func (l *link) answersTLS(ctx context.Context, patience time.Duration) bool {
	dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: patience}, Config: l.server.tlsConfig()}
	conn, err := dialer.DialContext(ctx, "tcp", l.raw.RemoteAddr().String())
	if err != nil {
		return errors.As(err, new(*tls.CertificateVerificationError))
	}
	conn.Close()
	return true
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// advance starts the time limit afresh, for a new operation or a long transfer that is getting on.
func (l *link) advance() { l.watchdog.Reset(l.server.Timeout) }

func (l *link) close() {
	l.closed.Store(true)
	l.raw.Close()
}

// hangUp says goodbye if the server still listens, and closes the connection whatever it answers.
func (l *link) hangUp(goodbye func() error) {
	ctx, cancel := context.WithTimeout(context.Background(), farewellPatience)
	defer cancel()
	_ = l.do(ctx, goodbye)
	l.close()
}

// guard runs an operation under the time limit and the context, and closes the link if either ends it.
func guard[T any](ctx context.Context, l *link, operation func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	var nothing T
	if ctx.Err() != nil {
		return nothing, ctx.Err()
	}
	if l.closed.Load() {
		return nothing, net.ErrClosed
	}
	l.advance()
	done := make(chan outcome, 1)
	go func() {
		value, err := operation()
		done <- outcome{value, err}
	}()
	select {
	case result := <-done:
		return result.value, result.err
	case <-l.watchdog.C:
		l.close()
		return nothing, failf(Network, "", "%s did not answer within %v: %w",
			l, l.server.Timeout, os.ErrDeadlineExceeded)
	case <-ctx.Done():
		l.close()
		return nothing, ctx.Err()
	}
}

// do is guard for an operation without a result.
func (l *link) do(ctx context.Context, operation func() error) error {
	_, err := guard(ctx, l, func() (struct{}, error) { return struct{}{}, operation() })
	return err
}
