package mailer

import (
	"bytes"
	"errors"
	"fmt"
	"mime"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"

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
	// ReplyTo, if set, is where a reply goes instead of From. A malformed address is left out.
	ReplyTo Address
	Subject string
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
	var out bytes.Buffer
	envelope, err := envelopeFields(mail)
	if err == nil {
		body := bodyOf(mail)
		body.fields = append(envelope, body.fields...)
		out.Grow(body.likelySize())
		err = body.write(func(h message.Header) (*message.Writer, error) { return message.CreateWriter(&out, h) })
	}
	if err != nil {
		return nil, fmt.Errorf("compose a mail: %w", err)
	}
	return out.Bytes(), nil
}

// mimePart has either content or further parts.
type mimePart struct {
	fields  []Header
	content []byte
	parts   []mimePart
}

// likelySize is enough for base64, and for quoted-printable text that is mostly ASCII.
func (p mimePart) likelySize() int {
	const header = 400
	size := header + len(p.content)*7/5
	for _, part := range p.parts {
		size += part.likelySize()
	}
	return size
}

// write is given the function that begins the part, as a mail or within a multipart.
func (p mimePart) write(create func(message.Header) (*message.Writer, error)) error {
	w, err := create(mimeHeader(p.fields))
	if err != nil {
		return err
	}
	for _, part := range p.parts {
		if err := part.write(w.CreatePart); err != nil {
			return err
		}
	}
	_, err = w.Write(p.content)
	return errors.Join(err, w.Close())
}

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
	// "=_" can occur in neither quoted-printable nor base64, so no content can forge this boundary.
	params := map[string]string{"boundary": "=_" + subtype}
	if subtype == "related" {
		params["type"] = "text/html"
	}
	contentType := mime.FormatMediaType("multipart/"+subtype, params)
	return mimePart{parts: parts, fields: []Header{{"Content-Type", contentType}}}
}

func textPart(subtype, text string) mimePart {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r", "\n"), "\x00", "")
	return mimePart{content: []byte(strings.TrimSuffix(text, "\n") + "\n"), fields: []Header{
		{"Content-Type", "text/" + subtype + "; charset=utf-8"},
		{"Content-Transfer-Encoding", "quoted-printable"},
	}}
}

func filePart(disposition string, file File) mimePart {
	const longestName = 70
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
	return mimePart{content: file.Data, fields: []Header{
		{"Content-Type", mime.FormatMediaType(mediaType, parameters)},
		{"Content-Disposition", mime.FormatMediaType(disposition, named)},
		{"Content-ID", idList(file.ContentID)},
		{"Content-Transfer-Encoding", "base64"},
	}}
}
