package mailer

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"mime"
	"mime/quotedprintable"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
)

// Address is a mailbox and the name of its owner, which may be empty.
type Address struct {
	Name  string
	Email string
}

// Header is a further field for the head of a mail.
type Header struct {
	Name  string
	Value string
}

// File is a picture within a mail, or an attachment.
type File struct {
	Name        string
	ContentType string
	// ContentID is what the HTML names after "cid:" to show an inline file.
	ContentID string
	Data      []byte
}

// Outgoing is an automatic mail to one person. Message ids are given without angle brackets.
type Outgoing struct {
	From, To Address
	Subject  string
	// Date is the present if zero.
	Date time.Time
	// MessageID is made up if empty.
	MessageID string
	// InReplyTo and References may come from other people's mail; a malformed id is left out.
	InReplyTo  string
	References []string
	// Answer marks a direct answer to a mail (auto-replied), as against a notice (auto-generated).
	Answer  bool
	Headers []Header
	// Text is always sent, and HTML beside it if not empty.
	Text, HTML          string
	Inline, Attachments []File
}

// Compose renders a mail for [Sender.Send]. Whatever the names, subject, header values and
// bodies hold stays text: nothing in them can add a header, a recipient or a part.
func Compose(mail Outgoing) ([]byte, error) {
	size := 2048 + len(mail.Text) + len(mail.HTML)
	for _, file := range slices.Concat(mail.Inline, mail.Attachments) {
		size += len(file.Data)
	}
	var out composer
	out.Grow(size + size/2)
	if err := out.head(mail); err != nil {
		return nil, fmt.Errorf("compose a mail: %w", err)
	}
	bodyOf(mail)(&out)
	return out.Bytes(), nil
}

type composer struct{ bytes.Buffer }

func (c *composer) head(mail Outgoing) error {
	from, err := addressWords(mail.From)
	if err != nil {
		return err
	}
	to, err := addressWords(mail.To)
	if err != nil {
		return err
	}
	if mail.MessageID == "" {
		_, domain, _ := strings.Cut(strings.TrimSuffix(from[len(from)-1], ">"), "@")
		mail.MessageID = rand.Text() + "@" + domain
	}
	if len(idWords(mail.MessageID)) == 0 {
		return fmt.Errorf("%q is not a message id", mail.MessageID)
	}
	if mail.Date.IsZero() {
		mail.Date = time.Now()
	}
	submitted := "auto-generated"
	if mail.Answer {
		submitted = "auto-replied"
	}
	c.field("From", from...)
	c.field("To", to...)
	c.field("Subject", textWords(mail.Subject)...)
	c.field("Date", mail.Date.Format(time.RFC1123Z))
	c.field("Message-ID", idWords(mail.MessageID)...)
	c.field("In-Reply-To", idWords(mail.InReplyTo)...)
	c.field("References", idWords(mail.References...)...)
	c.field("Auto-Submitted", submitted)
	c.field("X-Auto-Response-Suppress", "OOF, AutoReply")
	for _, header := range mail.Headers {
		if !isFurtherField(header.Name) {
			return fmt.Errorf("%q cannot be the name of a further header", header.Name)
		}
		c.field(header.Name, textWords(header.Value)...)
	}
	c.field("MIME-Version", "1.0")
	return nil
}

// mimePart writes its own header fields and then its content.
type mimePart func(*composer)

func bodyOf(mail Outgoing) mimePart {
	body, attachments := textPart("plain", mail.Text), mail.Attachments
	if mail.HTML == "" {
		attachments = slices.Concat(mail.Inline, attachments)
	} else {
		page := withFiles("related", textPart("html", mail.HTML), "inline", mail.Inline)
		body = multipartOf("alternative", body, page)
	}
	return withFiles("mixed", body, "attachment", attachments)
}

func withFiles(subtype string, first mimePart, disposition string, files []File) mimePart {
	if len(files) == 0 {
		return first
	}
	parts := []mimePart{first}
	for _, file := range files {
		parts = append(parts, filePart(disposition, file))
	}
	return multipartOf(subtype, parts...)
}

func multipartOf(subtype string, parts ...mimePart) mimePart {
	// "=_" can occur in neither quoted-printable nor base64, so no content can forge this.
	boundary := "=_" + subtype
	return func(c *composer) {
		contentType := "multipart/" + subtype + `; boundary="` + boundary + `"`
		if subtype == "related" {
			contentType += `; type="text/html"`
		}
		c.field("Content-Type", contentType)
		for _, part := range parts {
			c.WriteString("\r\n--" + boundary + "\r\n")
			part(c)
		}
		c.WriteString("\r\n--" + boundary + "--\r\n")
	}
}

func textPart(subtype, text string) mimePart {
	return func(c *composer) {
		c.field("Content-Type", "text/"+subtype+"; charset=utf-8")
		c.field("Content-Transfer-Encoding", "quoted-printable")
		c.WriteString("\r\n")
		text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r", "\n"), "\x00", "")
		// Writing to a buffer cannot fail.
		encoder := quotedprintable.NewWriter(c)
		_, _ = encoder.Write([]byte(strings.TrimSuffix(text, "\n") + "\n"))
		_ = encoder.Close()
	}
}

func filePart(disposition string, file File) mimePart {
	const bytesPerLine, longestName = 57, 70
	mediaType, parameters, err := mime.ParseMediaType(file.ContentType)
	// MIME forbids base64 for the types that hold further parts.
	if err != nil || !strings.Contains(mediaType, "/") || mentions(mediaType, "message/", "multipart/") {
		mediaType, parameters = "application/octet-stream", map[string]string{}
	}
	named := map[string]string{}
	if name := []rune(english.OneLine(file.Name)); len(name) > 0 {
		named["filename"] = string(name[max(0, len(name)-longestName):])
		parameters["name"] = named["filename"]
	}
	return func(c *composer) {
		c.field("Content-Type", mime.FormatMediaType(mediaType, parameters))
		c.field("Content-Disposition", mime.FormatMediaType(disposition, named))
		c.field("Content-ID", idWords(file.ContentID)...)
		c.field("Content-Transfer-Encoding", "base64")
		c.WriteString("\r\n")
		for line := range slices.Chunk(file.Data, bytesPerLine) {
			c.Write(append(base64.StdEncoding.AppendEncode(c.AvailableBuffer(), line), '\r', '\n'))
		}
	}
}
