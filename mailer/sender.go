package mailer

import (
	"context"
	"errors"
	"net"
	"os"
	"regexp"
	"strings"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Sender submits mail over one SMTP connection, which it opens again when the server has
// dropped it. It stays usable after any failure. Use it from one goroutine at a time.
type Sender struct {
	link *link
	// client greets, logs in and quits. It cannot pipeline, so the mails go through dialogue.
	client   *smtp.Client
	dialogue *dialogue
	closed   bool
}

// DialSender connects to an SMTP server and logs in.
func DialSender(ctx context.Context, server Server) (*Sender, error) {
	l, err := dial(ctx, server, smtpProtocol)
	if err != nil {
		return nil, err
	}
	s, err := guard(ctx, l, l.greetSMTP)
	if err == nil {
		err = l.do(ctx, func() error { return l.logInSMTP(s.client) })
	}
	if err != nil {
		l.close()
		return nil, l.smtpFailure(greetingStage, "", err)
	}
	return s, nil
}

func (l *link) greetSMTP() (*Sender, error) {
	hostname, _ := os.Hostname() // without one, the address will do
	conn, name := l.conn, helloName(hostname, l.raw.LocalAddr())
	if l.server.Security == StartTLS {
		var err error
		if conn, err = l.startTLSForSMTP(name); err != nil {
			return nil, err
		}
	}
	s := &Sender{link: l, client: smtp.NewClient(conn), dialogue: newDialogue(conn)}
	return s, s.client.Hello(name)
}

var domainName = regexp.MustCompile(`^([a-zA-Z0-9-]+\.)+[a-zA-Z]{2,}$`)

// helloName names this machine as RFC 5321 asks: by its full domain name, or else by its address.
func helloName(hostname string, local net.Addr) string {
	ip := local.(*net.TCPAddr).IP
	switch {
	case domainName.MatchString(hostname) && !strings.Contains("."+strings.ToLower(hostname), ".local"):
		return hostname
	case ip.To4() == nil:
		return "[IPv6:" + ip.String() + "]"
	default:
		return "[" + ip.String() + "]"
	}
}

// smtpLoginIsOff is the remedy for Microsoft's status 5.7.139.
const smtpLoginIsOff = "Microsoft's policy forbids this login. Use auth: oauth2. At Microsoft 365, have the " +
	"administrator turn on Authenticated SMTP for this mailbox (Users, Mail, Manage email apps). " +
	"If Outlook.com refuses it, send through another provider."

func (l *link) logInSMTP(client *smtp.Client) error {
	server, secret := l.server, l.secret
	offersLogin, _ := client.Extension("AUTH")
	offersTLS, _ := client.Extension("STARTTLS")
	var mechanism sasl.Client
	switch {
	case server.Username == "":
		return nil
	case !offersLogin && offersTLS && server.Security == None:
		return l.securityMismatch("takes no password in plain text", StartTLS)
	case !offersLogin && server.Loopback():
		return nil // a relay that trusts its own machine
	case !offersLogin:
		return failf(Login, "Use the provider's port for mail programs: as a rule "+l.protocol.ports+".",
			"%s offers no way to log in", l)
	case server.Token != nil:
		mechanism = &xoauth2{username: server.Username, token: secret}
	case client.SupportsAuth(sasl.Login) && !client.SupportsAuth(sasl.Plain):
		mechanism = &loginMechanism{answers: []string{server.Username, secret}}
	default:
		mechanism = sasl.NewPlainClient("", server.Username, secret)
	}
	err := client.Auth(mechanism)
	switch reply, refused := errors.AsType[*smtp.SMTPError](err); {
	case refused && reply.EnhancedCode == smtp.EnhancedCode{5, 7, 139}:
		return failf(Login, smtpLoginIsOff, "%s refused the login of %s as a matter of policy: %s",
			l, server.Username, l.withoutSecret(smtpReply{reply}.Error()))
	case refused && !reply.Temporary():
		return l.loginRefused(smtpReply{reply}.Error())
	case errors.Is(err, errTokenRefused):
		return l.loginRefused(err.Error())
	default:
		return err
	}
}

// loginMechanism is AUTH LOGIN. The library's own insists on one spelling of the server's prompts.
type loginMechanism struct{ answers []string }

func (m *loginMechanism) Start() (string, []byte, error) { return sasl.Login, nil, nil }

func (m *loginMechanism) Next([]byte) ([]byte, error) {
	if len(m.answers) == 0 {
		return nil, sasl.ErrUnexpectedServerChallenge
	}
	answer := m.answers[0]
	m.answers = m.answers[1:]
	return []byte(answer), nil
}

// Send submits one mail to one recipient, and returns nil once the server has accepted it.
// An empty from is the null sender of a bounce. After a [Network] failure the mail
// may have gone all the same, so send it again with the same Message-ID.
func (s *Sender) Send(ctx context.Context, from, to string, raw []byte) error {
	if s.closed {
		return s.link.connectionFailure(net.ErrClosed)
	}
	to, err := wireAddress(to)
	if err != nil {
		return &Failure{Kind: Rejected, Err: err}
	}
	if from != "" {
		if from, err = wireAddress(from); err != nil {
			return &Failure{Kind: Account, Err: err, remedy: "Correct the address that mail is sent from."}
		}
	}
	stage, failure := s.submit(ctx, from, to, raw)
	// Servers drop a connection that is idle or has carried many mails. Nothing of this mail has gone yet.
	dropped := failure != nil && failure.Kind == Network && stage == senderStage && failure.RetryAfter == 0
	if dropped && ctx.Err() == nil {
		fresh, err := DialSender(ctx, s.link.server)
		if err != nil {
			return err
		}
		*s = *fresh
		_, failure = s.submit(ctx, from, to, raw)
	}
	if failure != nil {
		return failure
	}
	return nil
}

// Close ends the connection, without waiting long for a server that no longer answers.
func (s *Sender) Close() error {
	s.closed = true
	s.link.hangUp(s.client.Quit)
	return nil
}
