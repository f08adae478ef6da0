package daemon

import (
	"fmt"
	"strings"

	"chesspost/internal/mailclient"
)

// carry takes a mail that our server has accepted to its reader, or fails to.
func (s *simulation) carry(sent mailclient.Mail) {
	m := s.ours[sent.MessageID]
	m.Mail, m.lastAccepted = sent, s.tick
	parts, limited := m.each(), s.limits(limitByBounce, sent)
	for _, part := range parts {
		part.Mail, part.limited = sent, limited
		s.noteAccepted(part)
	}
	read := func() {
		for _, part := range parts {
			s.read(part)
		}
	}
	switch {
	case limited:
		s.sendReport(m, "failed", "5."+pick(s, "0.0", "7.1", "7.236", "4.5"))
	case m.To == s.cfg.Address:
		s.probeLost = s.arrive(inboxFolder, m.From, m.Subject, m.Raw) == nil
	case s.happens(oursBounced, 0.03):
		s.sendReport(m, "failed", "5."+pick(s, "1.1", "2.2", "7.1", "0.0"))
	case s.happens(oursDelayReport, 0.02):
		s.sendReport(m, "delayed", "4."+pick(s, "2.2", "4.1", "0.0"))
		s.later(grace+s.random.IntN(2*allowance), read)
	case s.happens(oursLost, 0.02):
	case s.happens(oursDelayed, 0.03):
		s.later(1+s.random.IntN(allowance), read)
	default:
		read()
	}
}

func (s *simulation) sendReport(m *ourMail, action, status string) {
	raw := reportOf(m.Mail, action, status, s.wording(), pick(s, standardReport, emptyReport, proseReport))
	s.probeLost = s.probeLost || m.To == s.cfg.Address
	parts := m.each()
	s.later(1+s.random.IntN(3), func() {
		if m.From == s.cfg.Address {
			report := s.arrive(inboxFolder, "", "", raw)
			for _, part := range parts {
				s.noteReport(part, report)
			}
		}
	})
}

type reportForm int

const (
	standardReport reportForm = iota
	emptyReport               // its status part says nothing
	proseReport               // it has none
)

// reportOf is what a server sends back about a mail that has "failed" or is "delayed".
func reportOf(m mailclient.Mail, action, status, reason string, form reportForm) []byte {
	subject, prose := "Mail delivery failed", "could not be delivered. This is a permanent error."
	if action == "delayed" {
		subject, prose = "Warning: message delayed", "has not yet been delivered. We will keep trying."
	}
	reply := fmt.Sprintf("%c50 %s %s", status[0], status, reason)
	head := fmt.Sprintf("From: MAILER-DAEMON@example.net\nTo: %s\nSubject: %s\nMessage-ID: <%s.%s>\n"+
		"Auto-Submitted: auto-replied\n", m.From, subject, action, strings.TrimPrefix(m.MessageID, "cp."))
	prose = fmt.Sprintf("Your mail to %s %s\n\n%s\n", m.To, prose, reply)
	returned := fmt.Sprintf("Message-ID: <%s>\n", m.MessageID)
	var fields string
	if form == standardReport {
		fields = fmt.Sprintf("Reporting-MTA: dns; example.net\n\nFinal-Recipient: rfc822; %s\nAction: %s\n"+
			"Status: %s\nDiagnostic-Code: smtp; %s\n", m.To, action, status, reply)
	}
	text := head + "\n" + prose + "\n------ This is a copy of the message's headers. ------\n\n" + returned
	if form != proseReport {
		text = head + "MIME-Version: 1.0\n" +
			"Content-Type: multipart/report; report-type=delivery-status; boundary=part\n" +
			"\n--part\nContent-Type: text/plain\n\n" + prose +
			"\n--part\nContent-Type: message/delivery-status\n\n" + fields +
			"\n--part\nContent-Type: text/rfc822-headers\n\n" + returned + "\n--part--\n"
	}
	return []byte(strings.ReplaceAll(text, "\n", "\r\n"))
}

// post takes a player's mail to our mailbox, or fails to.
func (s *simulation) post(r *reply, draft mailclient.Draft, raw []byte) {
	noteArrival := func(m *storedMail) {
		for _, part := range r.all() {
			s.noteArrival(part, m)
		}
	}
	arrive := func() {
		if draft.To != s.cfg.Address {
			noteArrival(nil)
			return
		}
		folder := inboxFolder
		if s.happens(misfiled, 0.2) {
			folder = pick(s, junkFolder, archiveFolder)
		}
		m := s.arrive(folder, draft.From, draft.Subject, raw)
		if m == nil {
			s.bounceBack(r)
			return
		}
		if noteArrival(m); s.begins(mailWithheld, 0.04) {
			s.refuseByIMAP(imapRefusal{fault: mailWithheld, command: pick(s, "FETCH", "BODY", "BODY"), mail: m})
		}
	}
	if s.happens(doubled, 0.15) {
		s.later(1+s.random.IntN(allowance), arrive)
	}
	switch {
	case s.happens(theirsLost, 0.02):
	case s.happens(theirsDelayed, 0.08):
		s.later(1+s.random.IntN(allowance/2), arrive)
	default:
		arrive()
	}
}
