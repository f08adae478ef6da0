package daemon

import (
	"fmt"
	"net"
	"net/textproto"
	"strings"
	"sync"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
)

// smtpRefusal is what a server answers at one stage: the greeting, a command, or the dot that ends a mail.
type smtpRefusal struct{ stage, reply string }

var (
	// The first statuses blame the recipient's address. The others say something else, or nothing.
	addressStatuses = []string{"1.1", "1.2", "1.6", "1.10"}
	otherStatuses   = []string{
		"", "", "", "0.0", "2.0", "2.2", "3.0", "4.5", "4.6", "7.0", "7.1", "7.139", "1.8", "1.90",
	}
)

func (s *simulation) makeUpRefusal(stage, status string) smtpRefusal {
	code := pick(s, 421, 450, 451, 452, 454, 530, 535, 550, 550, 550, 552, 553, 554)
	if status != "" {
		status = fmt.Sprintf("%d.%s ", code/100, status)
	}
	refusal := smtpRefusal{stage, fmt.Sprintf("%d %s%s", code, status, s.wording())}
	if s.random.IntN(4) == 0 {
		refusal.reply = fmt.Sprintf("%d-%s%s\r\n%s", code, status, s.wording(), refusal.reply)
	}
	s.tellf("  at %s: %q", stage, refusal.reply)
	return refusal
}

func (s *simulation) refusalOfRecipient() smtpRefusal {
	return s.makeUpRefusal(pick(s, "RCPT", "RCPT", "DATA", "."), pick(s, pick(s, addressStatuses, otherStatuses)...))
}

func (s *simulation) startSMTPRefusals() {
	if s.begins(accountRefused, 0.006) {
		stage := pick(s, "greeting", "EHLO", "AUTH", "MAIL", "RCPT", "RCPT", "DATA", ".")
		s.accountRefusal = s.makeUpRefusal(stage, pick(s, otherStatuses...))
		s.sparesUs = (stage == "RCPT" || stage == ".") && s.random.IntN(3) == 0
	}
	if s.begins(recipientRefused, 0.005) {
		s.refusedRecipient, s.recipientRefusal = pick(s, s.order...).addresses[s.random.IntN(2)], s.refusalOfRecipient()
	}
	if s.begins(limitByBounce, 0.003) {
		s.sparesUs = s.random.IntN(2) == 0
	}
}

func (s *simulation) limits(f fault, m mailclient.Mail) bool {
	return s.lasts(f) && (!s.sparesUs || m.To != s.cfg.Address)
}

func (s *simulation) refuseAtRandom(m mailclient.Mail) error {
	var refusal smtpRefusal
	ofAccount := s.limits(accountRefused, m)
	switch {
	case ofAccount:
		refusal = s.accountRefusal
	case s.lasts(recipientRefused) && m.To == s.refusedRecipient:
		refusal = s.recipientRefusal
	case s.happens(oursRefused, 0.04):
		refusal = s.refusalOfRecipient()
	default:
		return nil
	}
	for _, part := range s.ours[m.MessageID].each() {
		s.noteRefused(part, ofAccount, refusal.reply[0] == '5')
	}
	return s.sendToRefusingServer(m, refusal)
}

// sendToRefusingServer returns what the real mailer makes of a refusal.
func (s *simulation) sendToRefusingServer(m mailclient.Mail, refusal smtpRefusal) error {
	listener, server := s.listen()
	var serving sync.WaitGroup
	defer serving.Wait()
	defer listener.Close()
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			serving.Go(func() { refusal.serve(conn) })
		}
	})
	sender, err := mailer.DialSender(s.t.Context(), server)
	if err != nil {
		return err
	}
	defer sender.Close()
	if err = sender.Send(s.t.Context(), m.From, m.To, m.Raw); err == nil {
		s.violatef("the mailer took %q at %s for success", refusal.reply, refusal.stage)
	}
	return err
}

func (s *simulation) listen() (net.Listener, mailer.Server) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	return listener, mailer.Server{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: mailer.None,
		Username: "sample", Password: "sample",
	}
}

var smtpReplies = map[string]string{
	"greeting": "220 ready", "EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 welcome", "DATA": "354 go on",
	"MAIL": "250 ok", "RCPT": "250 ok", ".": "250 ok", "RSET": "250 ok", "QUIT": "221 bye", "*": "501 cancelled",
}

func (r smtpRefusal) serve(raw net.Conn) {
	_ = raw.(*net.TCPConn).SetLinger(0) // or a long run uses up the machine's ports
	conn := textproto.NewConn(raw)
	defer conn.Close()
	for stage := "greeting"; ; {
		reply := smtpReplies[stage]
		if stage == r.stage {
			reply = r.reply
		}
		err := conn.PrintfLine("%s", reply)
		if err == nil && strings.HasPrefix(reply, "354") {
			_, err = conn.ReadDotBytes()
			stage = "."
		} else if err == nil {
			stage, err = conn.ReadLine()
			stage, _, _ = strings.Cut(strings.Replace(stage, "HELO", "EHLO", 1), " ")
		}
		if err != nil {
			return
		}
	}
}
