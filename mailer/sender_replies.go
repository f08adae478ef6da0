package mailer

import (
	"errors"
	"fmt"
	"strings"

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
	switch kind := reply.kind(stage, to); kind {
	case Quota:
		return failf(kind, "", "%s says that the sending limit is reached: %w", l, reply)
	case Login:
		return failf(kind, "", "%s wants a valid login: %w", l, reply)
	case Account:
		return failf(kind, "", "%s will not send for this account: %w", l, reply)
	case Temporary:
		return failf(kind, "", "%s put off the mail to %s: %w", l, to, reply)
	case Rejected:
		return failf(kind, "", "%s rejected the mail to %s: %w", l, to, reply)
	default:
		return failf(kind, "", "%s is out of service: %w", l, reply)
	}
}

// Providers share no code for these faults, so the words must tell.
var (
	quotaPhrases = []string{
		"sending limit", "sending quota", "send limit", "send quota", "relay limit",
		"rate limit", "ratelimit", "rate-limit",
		"daily limit", "hourly limit", "message limit", "submission rate", "submissionquotaexceeded", "refusequota",
		"too many messages", "too many mails", "too many emails", "too much mail", "per hour", "per day",
	}
	accountPhrases = []string{
		"sender address rejected", "client host rejected", "helo command rejected", "sendasdenied", "outboundspam",
		"bad outbound sender", "not allowed to send", "not authorized to send", "sender address is not",
	}
	recipientPhrases = []string{"mailbox", "this recipient", "trying to contact", "tried to reach", "user is over",
		"receiving mail"}
)

func (r smtpReply) kind(stage smtpStage, to string) FailureKind {
	text := r.Message
	if to != "" {
		text = strings.ReplaceAll(text, to, "") // an address may hold any word
	}
	subject, detail := r.EnhancedCode[1], r.EnhancedCode[2]
	aboutRecipient := stage == recipientStage && (subject == 2 || mentions(text, recipientPhrases...))
	switch {
	case subject == 4 && detail == 5, subject == 1 && detail == 90, // Gmail, Microsoft
		!aboutRecipient && mentions(text, quotaPhrases...),
		stage <= senderStage && mentions(text, "quota"),
		!aboutRecipient && subject != 2 && mentions(text, "quota") && mentions(text, "daily", "sender", "sending"):
		return Quota
	case r.Code == 421, r.Temporary() && stage == greetingStage:
		return Network
	case r.Temporary():
		return Temporary
	case r.Code == 530, r.Code == 535, mentions(text, "authentication required", "not authenticated"):
		return Login
	case stage == senderStage && (r.Code == 552 || subject == 3 && detail == 4):
		return Rejected // too large
	case stage <= senderStage, subject == 1 && (detail == 7 || detail == 8), mentions(text, accountPhrases...):
		return Account
	default:
		return Rejected
	}
}
