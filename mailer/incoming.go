package mailer

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/textproto"
	"strings"

	"chesspost/mailer/internal/reply"
)

// ParseOptions says what Parse cannot learn from the mail itself.
type ParseOptions struct {
	// AuthservID names our provider in the Authentication-Results fields that it adds.
	// The other hosts of its domain count too, since many providers have several.
	AuthservID string
	// Microsoft admits that provider's form of the field, which names nobody.
	Microsoft bool
	// Truncated says that the bytes are only the head of the mail.
	Truncated bool
}

// Doubt is a reason not to believe a mail's From field.
type Doubt string

// The doubts that a mail's header can raise.
const (
	NoDoubt        Doubt = ""
	FailedDMARC    Doubt = "failed-dmarc"
	SeveralSenders Doubt = "several-senders"
)

// Incoming is a mail that has been received and decoded.
type Incoming struct {
	// Fingerprint is a hash of what the sender wrote. It leaves out the
	// servers' trace fields and attachments, so a redelivery does not change it.
	Fingerprint [32]byte
	// From is the sender's address in lower case: the first, if there are several.
	From string
	// FromName is the name that goes with From.
	FromName string
	// Subject is decoded and on one line.
	Subject string
	// MessageID has no angle brackets.
	MessageID string
	// References names the mails that this one answers, the most relevant
	// first: In-Reply-To, then References from last to first.
	References []string
	// Doubt says why From may be forged.
	Doubt Doubt
	// Robot is empty for a person's mail. Otherwise it says what wrote the
	// mail, which must not be answered.
	Robot string
	// Bounce is set if the mail reports a delivery that failed for good.
	Bounce *Bounce
	// Delay is set if it reports one that has not succeeded yet, and is still being tried.
	Delay *Bounce
	// Problem tells the sender why the text cannot be read. Body is then empty.
	Problem string
	// Incomplete says that the text may go on beyond the truncated bytes
	// given, so that the mail must be parsed again with more of them.
	Incomplete bool
	// Body is the text.
	Body Body
}

// Parse decodes a mail. It makes what it can of any bytes, in time and memory
// proportional to their length, and never reads an attached file.
func Parse(raw []byte, opt ParseOptions) Incoming {
	if len(raw) > MaxMailSize {
		raw, opt.Truncated = raw[:MaxMailSize], true
	}
	header, body, err := splitMail(raw)
	top, in := newEntity(header), readEnvelope(header, opt)
	found := content{truncated: opt.Truncated}
	if err == nil {
		found.versions, err = found.walk(top, bytes.NewReader(body), 0)
	}
	if err == nil {
		in.Body, err = found.body(reply.Sender{Name: in.FromName, Address: in.From})
	}
	if err == nil && found.incomplete && len(raw) == MaxMailSize {
		err = errTooLarge
	}
	if err != nil {
		in.Problem, in.Body = err.Error(), Body{}
	} else {
		in.Incomplete = found.incomplete
	}
	in.Robot = robot(top, in)
	if in.Robot == robotBounce {
		switch report, action := readReport(header, in, found); action {
		case actionFailed:
			in.Bounce = report
		case actionDelayed:
			in.Delay = report
		}
	}
	in.Fingerprint = fingerprint(header, in.Body)
	return in
}

// fingerprint is stored with every mail that has been handled. If it changes, old mail is handled again.
func fingerprint(header textproto.MIMEHeader, body Body) [32]byte {
	hash := sha256.New()
	add := func(s string) { _, _ = fmt.Fprintf(hash, "%d:%s", len(s), s) }
	// Servers refold fields and pad the end of the text.
	for _, name := range []string{"From", "To", "Date", "Subject", "Message-Id", "In-Reply-To"} {
		add(strings.Join(strings.Fields(header.Get(name)), " "))
	}
	add(strings.TrimSpace(body.text))
	add(strings.TrimSpace(body.alternative))
	return [32]byte(hash.Sum(nil))
}
