package mailer

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/emersion/go-message"
	gomail "github.com/emersion/go-message/mail"
	"golang.org/x/net/idna"

	"chesspost/internal/english"
)

const (
	longestUnfoldedLine = 900 // RFC 5322 allows 998
	longestHeaderWord   = 800
	longestFieldName    = 70
	longestAddress      = 254
)

// envelopeFields returns the fields of a mail that come before those of its content.
func envelopeFields(mail Outgoing) ([]Header, error) {
	from, err := addressField(mail.From)
	if err != nil {
		return nil, err
	}
	to, err := addressField(mail.To)
	if err != nil {
		return nil, err
	}
	replyTo, err := addressField(mail.ReplyTo)
	if err != nil {
		replyTo = "" // it comes from somebody's mail, and their letter must still be passed on
	}
	if mail.MessageID == "" {
		mail.MessageID = rand.Text() + strings.TrimSuffix(from[strings.LastIndex(from, "@"):], ">")
	}
	if idList(mail.MessageID) == "" {
		return nil, fmt.Errorf("%q is not a message id", mail.MessageID)
	}
	if mail.Date.IsZero() {
		mail.Date = time.Now()
	}
	submitted := "auto-generated"
	if mail.Answer {
		submitted = "auto-replied"
	}
	fields := []Header{
		{"From", from},
		{"To", to},
		{"Reply-To", replyTo},
		{"Subject", textField(mail.Subject)},
		{"Date", mail.Date.Format(time.RFC1123Z)},
		{"Message-ID", idList(mail.MessageID)},
		{"In-Reply-To", idList(mail.InReplyTo)},
		{"References", idList(mail.References...)},
		{"Auto-Submitted", submitted},
		{"X-Auto-Response-Suppress", "OOF, AutoReply"},
	}
	for _, header := range mail.Headers {
		if !isFurtherField(header.Name) {
			return nil, fmt.Errorf("%q cannot be the name of a further header", header.Name)
		}
		fields = append(fields, Header{header.Name, textField(header.Value)})
	}
	return append(fields, Header{"MIME-Version", "1.0"}), nil
}

// mimeHeader leaves out empty fields. The values must be encoded already.
func mimeHeader(fields []Header) message.Header {
	var header message.Header
	for _, f := range slices.Backward(fields) { // the library adds at the top
		switch line := f.Name + ": " + f.Value; {
		case f.Value == "":
		case len(line) > longestUnfoldedLine, strings.Contains(f.Value, encodedWordStart):
			header.Add(f.Name, f.Value) // folded at 76 columns, as encoded words must be
		default:
			header.AddRaw([]byte(line + "\r\n")) // not folded, as some mail programs damage a folded subject or id
		}
	}
	return header
}

func isSpaceOrControl(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func needsEncoding(text string) bool {
	return !isASCII(text) || len(text) > longestHeaderWord || strings.Contains(text, "=?")
}

// textField encodes only the words that need it, so that a token in a subject can be searched for.
func textField(text string) string {
	var words, run []string
	for word := range strings.FieldsSeq(english.OneLine(text)) {
		if needsEncoding(word) {
			run = append(run, word)
			continue
		}
		words = append(append(words, encodedWords(strings.Join(run, " "))...), word)
		run = run[:0]
	}
	return strings.Join(append(words, encodedWords(strings.Join(run, " "))...), " ")
}

const encodedWordStart = "=?utf-8?b?"

// encodedWords encodes even ASCII, which the libraries pass through. Without that, a user's
// "=?…?=" would be decoded by the reader, and a very long word would be broken.
func encodedWords(text string) []string {
	const bytesPerWord = 39
	var words []string
	for text != "" {
		end := min(len(text), bytesPerWord)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		words = append(words, encodedWordStart+base64.StdEncoding.EncodeToString([]byte(text[:end]))+"?=")
		text = text[end:]
	}
	return words
}

func addressField(address Address) (string, error) {
	email, err := wireAddress(address.Email)
	switch name := english.OneLine(address.Name); {
	case name == "":
		return email, err
	case needsEncoding(strconv.Quote(name)):
		return strings.Join(encodedWords(name), " ") + " <" + email + ">", err
	default:
		return (&gomail.Address{Name: name, Address: email}).String(), err
	}
}

// wireAddress checks that email is one bare address, and spells its domain in ASCII.
func wireAddress(email string) (string, error) {
	local, domain, _ := strings.Cut(email, "@")
	var err error
	if !isASCII(domain) {
		domain, err = idna.Lookup.ToASCII(domain)
	}
	if err != nil || local == "" || domain == "" || len(email) > longestAddress || !utf8.ValidString(email) ||
		strings.ContainsAny(local+domain, `<>()[]\,;:@"`) || strings.ContainsFunc(email, isSpaceOrControl) {
		return "", fmt.Errorf("%q is not an email address", email)
	}
	return local + "@" + domain, nil
}

// idList puts angle brackets round each well-formed id, and leaves out the rest.
func idList(ids ...string) string {
	var words []string
	for _, id := range ids {
		if id != "" && len(id) <= longestHeaderWord && isVisibleASCII(id) && !strings.ContainsAny(id, "<>") {
			words = append(words, "<"+id+">")
		}
	}
	return strings.Join(words, " ")
}

func isVisibleASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

// reservedFields are those that Compose writes itself, or that would name a second recipient.
var reservedFields = []string{
	"from", "to", "cc", "bcc", "subject", "date", "message-id", "in-reply-to", "references",
	"auto-submitted", "x-auto-response-suppress", "mime-version", "content-type", "content-transfer-encoding",
}

func isFurtherField(name string) bool {
	return name != "" && len(name) <= longestFieldName && isVisibleASCII(name) && !strings.Contains(name, ":") &&
		!slices.Contains(reservedFields, strings.ToLower(name))
}
