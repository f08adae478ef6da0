package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"net/textproto"
	"regexp"
	"strings"
)

// Bounce is a report that a mail could not be delivered. Anyone can forge
// one, and only References that name a mail of ours show that it is about that mail.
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

// BlamesRecipient reports whether the status puts the fault on the recipient's address or mailbox.
// Any other report may come of a limit on the sender's own account.
func (b *Bounce) BlamesRecipient() bool {
	var class, subject, detail int
	_, err := fmt.Sscanf(b.Status, "%d.%d.%d", &class, &subject, &detail)
	return err == nil && (isBadAddress(subject, detail) || subject == 2 && (detail == 1 || detail == 2))
}

// Reason returns the diagnostic, led by the status unless it already holds that.
func (b *Bounce) Reason() string {
	if strings.Contains(b.Diagnostic, b.Status) {
		return b.Diagnostic
	}
	return strings.TrimSpace(b.Status + " " + b.Diagnostic)
}

const maxDiagnostic = 300

// action is what a report says became of a mail. The worse is the greater.
type action int

const (
	actionUnknown action = iota
	actionDelivered
	actionDelayed
	actionFailed
)

// readReport goes by the status part, and by the prose if that is missing or says nothing.
func readReport(h textproto.MIMEHeader, in Incoming, found content) (*Bounce, action) {
	var bounce *Bounce
	var outcome action
	var returned []string
	for _, report := range found.reports {
		data, _ := report.decodeTransfer() // the fields before a fault will do
		if !strings.HasSuffix(report.mediaType, "delivery-status") {
			returned = append(returned, returnedIDs(data)...)
		} else if recipient, its := worstRecipient(data); its > outcome {
			bounce, outcome = recipient, its
		}
	}
	// A report in prose runs on into the returned mail.
	prose, original := cmp.Or(in.Body.alternative, in.Body.text), ""
	if at := returnedHeader.FindStringIndex(prose); at != nil {
		prose, original = prose[:at[0]], prose[at[0]:]
	}
	if outcome == actionUnknown {
		bounce, outcome = reportInProse(h, in, prose), actionInProse(h, in, prose)
	}
	if bounce.Diagnostic = strings.TrimSpace(bounce.Diagnostic); bounce.Diagnostic == "" {
		bounce.Diagnostic = prose
	}
	// Many servers give x.0.0 as the status, and the true one only within the reason.
	if strings.HasSuffix(bounce.Status, ".0.0") || bounce.Status == "" {
		bounce.Status = cmp.Or(statusCode.FindString(bounce.Diagnostic), bounce.Status)
	}
	if len(returned) == 0 {
		returned = returnedIDs([]byte(original))
	}
	bounce.References = distinctIDs(append(returned, in.References...))
	diagnostic := bounce.Diagnostic[:min(len(bounce.Diagnostic), maxDiagnostic)]
	bounce.Diagnostic = oneLineOf(strings.ToValidUTF8(diagnostic, ""))
	return bounce, outcome
}

var returnedHeader = regexp.MustCompile(`(?mi)^(Return-Path|Received|Message-ID|References|DKIM-Signature|From):`)

func returnedIDs(raw []byte) []string {
	returned, _, _ := splitMail(raw) // the fields within the limit will do
	ids := messageIDs(returned.Get("Message-Id"))
	ids = append(ids, messageIDs(returned.Get("X-Microsoft-Original-Message-Id"))...)
	return append(ids, referencesOf(returned)...)
}

// worstRecipient reads the blocks of a delivery-status part (RFC 3464).
func worstRecipient(status []byte) (worst *Bounce, outcome action) {
	unread := bytes.NewReader(status)
	for lines := bufio.NewReader(unread); unread.Len()+lines.Buffered() > 0; {
		h := readHeader(lines)
		if its := actionOf(h); its > outcome {
			_, diagnostic, _ := strings.Cut(h.Get("Diagnostic-Code"), ";")
			// After forwarding, only the original recipient is known to us.
			recipient := looseAddress.FindString(h.Get("Original-Recipient") + " " + h.Get("Final-Recipient"))
			worst, outcome = &Bounce{
				Recipient:  strings.ToLower(recipient),
				Status:     statusCode.FindString(h.Get("Status")),
				Diagnostic: diagnostic,
			}, its
		}
	}
	return worst, outcome
}

// actionOf goes by the class of the status where the Action field is missing or not a standard one.
func actionOf(block textproto.MIMEHeader) action {
	switch firstToken(block.Get("Action")) {
	case "failed":
		return actionFailed
	case "delayed":
		return actionDelayed
	case "delivered", "relayed", "expanded":
		return actionDelivered
	}
	class, _, _ := strings.Cut(firstToken(block.Get("Status")), ".")
	return map[string]action{"2": actionDelivered, "4": actionDelayed, "5": actionFailed}[class]
}

var (
	statusCode  = regexp.MustCompile(`\b[45]\.\d{1,3}\.\d{1,3}\b`)
	serverReply = regexp.MustCompile(`\b5\d\d[ -].*|(?m)^.*#5\.\d\.\d.*`)
	onlyDelayed = regexp.MustCompile(`(?i)\bdelay(ed)?\b|^warning|warning (message )?only|not yet been delivered|` +
		`will (be )?(retr|keep trying|continue)`)
	succeeded = regexp.MustCompile(`(?i)\bsuccessful|\(success|\(relay`)
	givenUp   = regexp.MustCompile(`(?i)permanent|given up|giving up`)
)

// actionInProse takes a report for a failure unless it says otherwise.
func actionInProse(h textproto.MIMEHeader, in Incoming, text string) action {
	subject, _, _ := strings.Cut(in.Subject, "[")
	switch said := subject + "\n" + text; {
	case hasField(h, "X-Failed-Recipients"), givenUp.MatchString(text):
		return actionFailed
	case onlyDelayed.MatchString(said):
		return actionDelayed
	case succeeded.MatchString(said) && !serverReply.MatchString(text):
		return actionDelivered
	default:
		return actionFailed
	}
}

// reportInProse reads the reports of Exim, qmail and others that follow no standard.
func reportInProse(h textproto.MIMEHeader, in Incoming, text string) *Bounce {
	failed := h.Get("X-Failed-Recipients")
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
