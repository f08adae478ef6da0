package localmail

import (
	"io"
	"slices"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Refusal returns an error for [Options.OnMail] that is sent as the given reply,
// such as Refusal(550, "5.4.5 Daily sending quota exceeded").
func Refusal(code int, text string) error {
	return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
}

func (s *Servers) smtpServer() *smtp.Server {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &smtpSession{servers: s}, nil
	}))
	server.Domain = "localhost"
	server.AllowInsecureAuth = true
	server.EnableSMTPUTF8 = true
	server.MaxMessageBytes = 64 << 20
	server.MaxLineLength = 1 << 20 // mail programs write longer lines than they should
	server.ErrorLog = silent
	return server
}

type smtpSession struct {
	servers *Servers
	from    string
	to      []string
}

func (s *smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, username, password string) error {
		if s.servers.logIn(username, password) == nil {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *smtpSession) Mail(from string, _ *smtp.MailOptions) error {
	s.from = from
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.servers.user(to) == nil {
		return Refusal(550, "5.1.1 There is no such mailbox")
	}
	s.to = append(s.to, to)
	return nil
}

func (s *smtpSession) Data(content io.Reader) error {
	raw, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	raw = slices.Concat([]byte("Return-Path: <"+s.from+">\r\n"), raw)
	for _, to := range s.to {
		if hook := s.servers.options.OnMail; hook != nil {
			if err := hook(Mail{From: s.from, To: to, Raw: raw}); err != nil {
				return err
			}
		}
		if err := s.servers.Deliver(to, Inbox, raw); err != nil {
			return err
		}
	}
	return nil
}

func (s *smtpSession) Reset() { s.from, s.to = "", nil }

func (s *smtpSession) Logout() error { return nil }
