package mailer_test

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"chesspost/mailer"
)

// behindStartTLS puts STARTTLS in front of a scripted server. It gives the plain replies in turn, the greeting first.
func behindStartTLS(t *testing.T, inner *scripted, plain ...string) mailer.Server {
	web := httptest.NewTLSServer(nil) // only for its certificate
	web.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	t.Cleanup(func() { listener.Close() })
	relay := func(near net.Conn) {
		defer near.Close()
		_, _ = io.WriteString(near, plain[0])
		for _, reply := range plain[1:] {
			line, _ := bufio.NewReader(near).ReadString('\n')
			tag, _, _ := strings.Cut(line, " ")
			_, _ = io.WriteString(near, strings.ReplaceAll(reply, "TAG", tag))
		}
		far, err := net.Dial("tcp", inner.String())
		if err != nil {
			return
		}
		defer far.Close()
		secure, replies := tls.Server(near, &tls.Config{Certificates: web.TLS.Certificates}), bufio.NewReader(far)
		_, _ = replies.ReadString('\n') // there is no second greeting
		go func() { _, _ = io.Copy(secure, replies) }()
		_, _ = io.Copy(far, secure)
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go relay(near)
		}
	}()
	server := inner.Server
	server.Port = listener.Addr().(*net.TCPAddr).Port
	server.Security, server.RootCAs = mailer.StartTLS, x509.NewCertPool()
	server.RootCAs.AddCert(web.Certificate())
	return server
}

func TestSTARTTLSChecksTheCertificateAndDropsWhatCameInPlainText(t *testing.T) {
	smtp := behindStartTLS(t, scriptSMTP(t, nil),
		"220 ready\r\n", "250-hello\r\n250 STARTTLS\r\n", "220 go on\r\n554 this came before the handshake\r\n")
	noError(t, openSender(t, smtp).Send(t.Context(), clubAddress, "ann@example.org", shortMail))
	imap := behindStartTLS(t, scriptIMAP(t, "", nil),
		"* OK [CAPABILITY IMAP4rev1 STARTTLS LOGINDISABLED] ready\r\n", "TAG OK go on\r\n* BYE and so did this\r\n")
	openInbox(t, imap)

	smtp.RootCAs, imap.RootCAs = x509.NewCertPool(), x509.NewCertPool()
	_, err := mailer.DialSender(t.Context(), smtp)
	wantFailure(t, err, mailer.Certificate, "not trusted")
	_, err = mailer.DialInbox(t.Context(), imap)
	wantFailure(t, err, mailer.Certificate, "not trusted")
}
