package mailer

import (
	"bufio"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/textproto"
	"slices"
	"strings"

	"github.com/emersion/go-smtp"
)

// We say STARTTLS ourselves. The SMTP library would first call this machine "localhost", which some
// servers refuse, and the IMAP library would leave no place above TLS for a [nameFilter].

// longestPreamble limits what is read from a server before TLS.
const longestPreamble = 64 << 10

func (l *link) preamble() (*textproto.Reader, *textproto.Writer) {
	return textproto.NewReader(bufio.NewReader(io.LimitReader(l.conn, longestPreamble))),
		textproto.NewWriter(bufio.NewWriter(l.conn))
}

func (l *link) startTLSForSMTP(name string) (net.Conn, error) {
	replies, commands := l.preamble()
	ask := func(command string, code int) (string, error) {
		if command != "" {
			if err := commands.PrintfLine("%s", command); err != nil {
				return "", err
			}
		}
		_, text, err := replies.ReadResponse(code)
		if refusal, refused := errors.AsType[*textproto.Error](err); refused {
			return "", &smtp.SMTPError{Code: refusal.Code, Message: refusal.Msg}
		}
		return text, err
	}
	if _, err := ask("", 220); err != nil {
		return nil, err
	}
	offers, err := ask("EHLO "+name, 250)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(strings.Fields(strings.ToUpper(offers)), "STARTTLS") {
		return nil, l.noStartTLS()
	}
	if _, err := ask("STARTTLS", 220); err != nil {
		return nil, err
	}
	return l.encrypt("220 ready\r\n")
}

func (l *link) startTLSForIMAP() (net.Conn, error) {
	replies, commands := l.preamble()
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
