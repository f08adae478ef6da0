// Package mailclient reads chesspost's mail and answers it as a player's mail program would.
// The demo's sample players, the tests and the benchmark all write through it.
package mailclient

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"
)

// Mail is one of chesspost's mails, as its reader sees it.
type Mail struct {
	// Kind, Game and Turn are its X-Chesspost headers.
	Kind, Game string
	Turn       int
	From, To   string
	ReplyTo    string
	Subject    string
	// MessageID and References have no angle brackets.
	MessageID  string
	References []string
	Text, HTML string
	// Pictures holds the inline pictures by content id.
	Pictures map[string][]byte
	Raw      []byte
}

// Read decodes a mail.
func Read(raw []byte) (Mail, error) {
	entity, err := message.Read(bytes.NewReader(raw))
	if err != nil {
		return Mail{}, err
	}
	header := mail.Header{Header: entity.Header}
	m := Mail{
		Kind: header.Get("X-Chesspost-Kind"), Game: header.Get("X-Chesspost-Game"),
		From: firstAddress(header, "From"), To: firstAddress(header, "To"), Pictures: map[string][]byte{}, Raw: raw,
	}
	// A field that is missing or malformed stays empty, as a mail program would show it.
	m.Turn, _ = strconv.Atoi(header.Get("X-Chesspost-Turn"))
	m.ReplyTo = firstAddress(header, "Reply-To")
	m.Subject, _ = header.Subject()
	m.MessageID, _ = header.MessageID()
	m.References, _ = header.MsgIDList("References")
	err = entity.Walk(func(_ []int, part *message.Entity, err error) error {
		kind, _, _ := part.Header.ContentType()
		if err != nil || strings.HasPrefix(kind, "multipart/") {
			return err
		}
		data, err := io.ReadAll(part.Body)
		switch kind {
		case "text/plain":
			m.Text = strings.ReplaceAll(string(data), "\r\n", "\n")
		case "text/html":
			m.HTML = string(data)
		case "image/png":
			m.Pictures[strings.Trim(part.Header.Get("Content-Id"), "<>")] = data
		}
		return err
	})
	return m, err
}

func firstAddress(header mail.Header, field string) string {
	if list, err := header.AddressList(field); err == nil && len(list) > 0 {
		return list[0].Address
	}
	return ""
}

// Says reports whether the text holds a phrase, however its lines are broken.
func (m Mail) Says(phrase string) bool {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(flat(m.Text), flat(phrase))
}

// Draft is a plain-text mail that a person is about to send.
type Draft struct {
	From, To, Subject string
	// References names the mails that it answers, the nearest last.
	References []string
	// Headers are further whole lines for its head.
	Headers []string
	Text    string
}

// Reply presses Reply and types some text above the quoted mail.
func (m Mail) Reply(text string) Draft {
	quote := "> " + strings.ReplaceAll(strings.TrimRight(m.Text, "\n"), "\n", "\n> ")
	return Draft{
		From: m.To, To: m.From, Subject: "Re: " + m.Subject,
		References: append(slices.Clip(m.References), m.MessageID),
		Text:       fmt.Sprintf("%s\n\nOn Monday, <%s> wrote:\n%s\n", text, m.From, quote),
	}
}

// Bytes writes the draft as a new mail, with a Message-ID of its own.
func (d Draft) Bytes() []byte {
	// The library adds each field at the top.
	var header mail.Header
	header.SetMsgIDList("References", d.References)
	header.SetMsgIDList("In-Reply-To", d.References[max(0, len(d.References)-1):])
	for _, line := range slices.Backward(d.Headers) {
		header.AddRaw([]byte(line + "\r\n"))
	}
	header.Set("Content-Transfer-Encoding", "8bit")
	header.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	_, domain, _ := strings.Cut(d.From, "@")
	header.SetMessageID(rand.Text() + "@" + strings.TrimSuffix(domain, ">"))
	header.SetDate(time.Now())
	header.SetSubject(d.Subject)
	header.Add("To", d.To)
	header.Add("From", d.From)

	var raw bytes.Buffer
	text, err := message.CreateWriter(&raw, header.Header)
	if err != nil {
		panic(err) // only a line break in an address or id can cause it
	}
	_, _ = io.WriteString(text, d.Text) // into memory, and 8bit holds nothing back for Close
	return raw.Bytes()
}
