package mailer

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"net/textproto"
	"slices"
	"strings"
)

// We say STARTTLS ourselves. The SMTP library would first call this machine "localhost", which some
// servers refuse, and the IMAP library would leave no place above TLS for a [nameFilter].

// longestPreamble limits what is read from an IMAP server before TLS.
const longestPreamble = 64 << 10

func (l *link) startTLSForSMTP(name string) (net.Conn, error) {
	plain := newDialogue(l.conn)
	if _, err := plain.reply(220); err != nil {
		return nil, err
	}
	offers, err := plain.ask("EHLO "+name, 250)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(strings.Fields(strings.ToUpper(offers)), "STARTTLS") {
		return nil, l.noStartTLS()
	}
	if _, err := plain.ask("STARTTLS", 220); err != nil {
		return nil, err
	}
	return l.encrypt("220 ready\r\n")
}

func (l *link) startTLSForIMAP() (net.Conn, error) {
	replies := textproto.NewReader(bufio.NewReader(io.LimitReader(l.conn, longestPreamble)))
	commands := textproto.NewWriter(bufio.NewWriter(l.conn))
	greeting, err := replies.ReadLine()
	if err != nil {
		return nil, err
	}
	// A PREAUTH greeting rules out STARTTLS.
	if !strings.HasPrefix(strings.ToUpper(greeting), "* OK") {
		return nil, failf(Network, "", "%s greets with %q", l, greeting)
	}
	if err := commands.PrintfLine("S STARTTLS"); err != nil {
		return nil, err
	}
	for {
		switch line, err := replies.ReadLine(); {
		case err != nil:
			return nil, err
		case strings.HasPrefix(strings.ToUpper(line), "S OK"):
			return l.encrypt("* OK ready\r\n")
		case strings.HasPrefix(line, "S "):
			return nil, l.noStartTLS()
		}
	}
}

// encrypt completes the handshake. The connection that it returns opens with a greeting, since the
// libraries wait for one. Nothing that came in plain text is passed on.
func (l *link) encrypt(greeting string) (net.Conn, error) {
	conn := tls.Client(l.raw, l.server.tlsConfig())
	return peekedConn{conn, bufio.NewReader(io.MultiReader(strings.NewReader(greeting), conn))}, conn.Handshake()
}
