package mailer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/emersion/go-smtp"

	"chesspost/internal/english"
)

type smtpStage int

const (
	greetingStage smtpStage = iota
	senderStage
	recipientStage
	contentStage
)

// smtpReply prints a refusal as the server sent it; the library leaves out the enhanced code.
type smtpReply struct{ *smtp.SMTPError }

func (r smtpReply) Error() string {
	if code := r.EnhancedCode; code[0] > 0 {
		return fmt.Sprintf("%d %d.%d.%d %s", r.Code, code[0], code[1], code[2], english.OneLine(r.Message))
	}
	return fmt.Sprintf("%d %s", r.Code, english.OneLine(r.Message))
}

func (l *link) smtpFailure(stage smtpStage, to string, err error) *Failure {
	var reply smtpReply
	if errors.As(err, new(*Failure)) || !errors.As(err, &reply.SMTPError) {
		return l.connectionFailure(err)
	}
	var failure *Failure
	switch kind := reply.kind(stage); kind {
	case Quota:
		failure = failf(kind, "", "%s says that the sending limit is reached: %w", l, reply)
	case Login:
		failure = failf(kind, "", "%s wants a valid login: %w", l, reply)
	case Account:
		failure = failf(kind, "", "%s will not send for this account: %w", l, reply)
	case Temporary:
		failure = failf(kind, "", "%s put off the mail to %s: %w", l, to, reply)
	case Rejected:
		failure = failf(kind, "", "%s rejected the mail to %s: %w", l, to, reply)
	case Refused:
		failure = failf(kind, "", "%s refused the mail to %s: %w", l, to, reply)
	default:
		failure = failf(kind, waitForServer, "%s is out of service: %w", l, reply)
		failure.Busy = stage <= senderStage // any later, and it may be this recipient's doing
	}
	failure.RetryAfter = waitAskedIn(reply.Message)
	return failure
}

const waitForServer = "Wait, and read the server's reason. If it lasts, close other programs that use this account."

// kind goes by the stage and the codes alone, since every provider has its own words.
func (r smtpReply) kind(stage smtpStage) FailureKind {
	subject, detail := r.EnhancedCode[1], r.EnhancedCode[2]
	switch {
	case subject == 4 && detail == 5:
		return Quota
	case r.Code == 421, r.Temporary() && stage == greetingStage:
		return Network
	case r.Temporary() && stage == senderStage && waitAskedIn(r.Message) > 0:
		return Quota // the server has not yet been told the recipient
	case r.Temporary():
		return Temporary
	case r.Code == 530, r.Code == 535:
		return Login
	case stage == senderStage && (r.Code == 552 || subject == 3 && detail == 4):
		return Refused // too large, unless the account is out of room
	case stage <= senderStage, subject == 1 && (detail == 7 || detail == 8):
		return Account
	case isBadAddress(subject, detail):
		return Rejected
	default:
		return Refused
	}
}

// isBadAddress reports whether a status says that the recipient's address is at fault (RFC 3463, RFC 7505).
// The rest of x.1.x is about the sender or about nobody, and Microsoft uses 5.1.90 for a sending limit.
func isBadAddress(subject, detail int) bool {
	return subject == 1 && slices.Contains([]int{1, 2, 3, 4, 6, 10}, detail)
}
