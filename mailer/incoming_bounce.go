package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"net/textproto"
	"regexp"
	"strings"
)

// Bounce is a report that a mail could not be delivered. Anyone can forge
// one, so it means something only if its References name a mail that we sent.
type Bounce struct {
	// Recipient is the address that failed, in lower case, if the report names it.
	Recipient string
	// Status is a code such as 5.1.1, if the report has one.
	Status string
	// Diagnostic is the server's reason.
	Diagnostic string
	// References holds the Message-ID and References of the returned mail.
	References []string
}

const maxDiagnostic = 300

// readBounce returns nil for a report of delay or success.
func readBounce(h textproto.MIMEHeader, in Incoming, found content) *Bounce {
	var bounce *Bounce
	var returned []string
	standard := false
	for _, report := range found.reports {
		data, _ := report.decodeTransfer() // the fields before a fault will do
		if strings.HasSuffix(report.mediaType, "delivery-status") {
			standard, bounce = true, cmp.Or(bounce, failedRecipient(data))
		} else {
			returned = append(returned, returnedIDs(data)...)
		}
	}
	// A report in prose runs on into the returned mail.
	prose, original := cmp.Or(in.Body.alternative, in.Body.text), ""
	if at := returnedHeader.FindStringIndex(prose); at != nil {
		prose, original = prose[:at[0]], prose[at[0]:]
	}
	if !standard {
		bounce = failureInProse(h, in, prose)
	}
	if bounce == nil {
		return nil
	}
	if len(returned) == 0 {
		returned = returnedIDs([]byte(original))
	}
	bounce.References = distinctIDs(append(returned, in.References...))
	diagnostic := bounce.Diagnostic[:min(len(bounce.Diagnostic), maxDiagnostic)]
	bounce.Diagnostic = oneLineOf(strings.ToValidUTF8(diagnostic, ""))
	return bounce
}

var returnedHeader = regexp.MustCompile(`(?mi)^(Return-Path|Received|Message-ID|References|DKIM-Signature|From):`)

func returnedIDs(raw []byte) []string {
	returned, _, _ := splitMail(raw) // the fields within the limit will do
	ids := messageIDs(returned.Get("Message-Id"))
	ids = append(ids, messageIDs(returned.Get("X-Microsoft-Original-Message-Id"))...)
	return append(ids, referencesOf(returned)...)
}

// failedRecipient reads the blocks of a delivery-status part (RFC 3464).
func failedRecipient(status []byte) *Bounce {
	unread := bytes.NewReader(status)
	for lines := bufio.NewReader(unread); unread.Len()+lines.Buffered() > 0; {
		h := readHeader(lines)
		if firstToken(h.Get("Action")) == "failed" {
			_, diagnostic, _ := strings.Cut(h.Get("Diagnostic-Code"), ";")
			// After forwarding, only the original recipient is known to us.
			recipient := looseAddress.FindString(h.Get("Original-Recipient") + " " + h.Get("Final-Recipient"))
			return &Bounce{
				Recipient:  strings.ToLower(recipient),
				Status:     statusCode.FindString(h.Get("Status")),
				Diagnostic: diagnostic,
			}
		}
	}
	return nil
}

var (
	statusCode  = regexp.MustCompile(`\b[45]\.\d{1,3}\.\d{1,3}\b`)
	serverReply = regexp.MustCompile(`\b5\d\d[ -].*|(?m)^.*#5\.\d\.\d.*`)
	onlyDelayed = regexp.MustCompile(`(?i)\bdelay(ed)?\b|^warning|warning (message )?only|not yet been delivered|` +
		`will (be )?(retr|keep trying|continue)|successful|\(success|\(relay`)
	givenUp = regexp.MustCompile(`(?i)permanent|given up|giving up`)
)

// failureInProse reads the reports of Exim, qmail and others that follow no standard.
func failureInProse(h textproto.MIMEHeader, in Incoming, text string) *Bounce {
	failed := h.Get("X-Failed-Recipients")
	subject, _, _ := strings.Cut(in.Subject, "[")
	if failed == "" && !givenUp.MatchString(text) && onlyDelayed.MatchString(subject+"\n"+text) {
		return nil
	}
	bounce := &Bounce{Status: statusCode.FindString(text), Diagnostic: serverReply.FindString(text)}
	ours := strings.ToLower(h.Get("To"))
	for _, address := range looseAddress.FindAllString(strings.ToLower(failed+" "+text), 20) {
		if address != in.From && !strings.Contains(ours, address) && !strings.HasPrefix(address, "postmaster@") {
			bounce.Recipient = address
			break
		}
	}
	return bounce
}
