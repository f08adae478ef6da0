package mailer

import (
	"io"
	"mime"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"chesspost/mailer/internal/reply"
)

const (
	maxReferences = 100
	maxFieldBytes = 4000
)

func readEnvelope(h textproto.MIMEHeader, opt ParseOptions) Incoming {
	in := Incoming{Subject: decodeField(h.Get("Subject")), References: referencesOf(h)}
	if ids := messageIDs(h.Get("Message-Id")); len(ids) > 0 {
		in.MessageID = ids[0]
	}
	senders := readAddresses(h.Get("From"))
	if len(senders) > 0 {
		in.From, in.FromName = strings.ToLower(senders[0].Address), oneLineOf(senders[0].Name)
	}
	switch {
	case len(senders) > 1 || len(h.Values("From")) > 1:
		in.Doubt = SeveralSenders
	case failedDMARC(h.Get("Authentication-Results"), opt):
		in.Doubt = FailedDMARC
	}
	return in
}

var fieldDecoder = &mime.WordDecoder{CharsetReader: func(charset string, r io.Reader) (io.Reader, error) {
	data, _ := io.ReadAll(r) // from memory
	text, err := decodeCharset(data, charset)
	return strings.NewReader(text), err
}}

// fieldText bounds a field and makes UTF-8 of its raw bytes.
func fieldText(field string) string {
	text, _ := decodeCharset([]byte(field[:min(len(field), maxFieldBytes)]), "") // oneLineOf marks what is unreadable
	return text
}

// decodeWords undoes a field's encoded words, or leaves them all if one cannot be read.
func decodeWords(field string) string {
	if decoded, err := fieldDecoder.DecodeHeader(field); err == nil {
		return decoded
	}
	return field
}

func decodeField(field string) string { return oneLineOf(decodeWords(fieldText(field))) }

// garbled matches what a wrong charset label makes of letters: control characters, and undecoded ISO-2022.
var garbled = regexp.MustCompile(`\x1b\$.*|[\x00-\x08\x0e-\x1f\x{80}-\x{9f}]`)

func oneLineOf(text string) string {
	text = garbled.ReplaceAllString(strings.ToValidUTF8(text, "\ufffd"), "\ufffd")
	return strings.Join(strings.Fields(reply.Clean(text)), " ")
}

var looseAddress = regexp.MustCompile(`[^\s<>()\[\],;:"@]+@[\pL\pN.-]*[\pL\pN]`)

func readAddresses(field string) []*mail.Address {
	field = fieldText(field)
	parser := mail.AddressParser{WordDecoder: fieldDecoder}
	if list, err := parser.ParseList(field); err == nil {
		return list
	}
	// Such as an unquoted comma or address in the name: Sample, Ann <ann@example.org>.
	var list []*mail.Address
	name, _, _ := strings.Cut(field, "<")
	for _, address := range looseAddress.FindAllString(field, -1) {
		if !slices.ContainsFunc(list, func(a *mail.Address) bool { return strings.EqualFold(a.Address, address) }) {
			list = append(list, &mail.Address{Name: decodeField(strings.Trim(name, `" `)), Address: address})
		}
	}
	return list
}

func messageIDs(field string) []string {
	var ids []string
	if !strings.Contains(field, "<") {
		return strings.Fields(strings.ToValidUTF8(field, ""))
	}
	for _, piece := range strings.Split(field, "<")[1:] {
		id, _, _ := strings.Cut(piece, ">")
		// Some programs fold a long id in the middle.
		if id = strings.Join(strings.Fields(strings.ToValidUTF8(id, "")), ""); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func referencesOf(h textproto.MIMEHeader) []string {
	// Exchange encodes ids that are too long for a line.
	ids := func(name string) []string { return messageIDs(decodeWords(strings.Join(h.Values(name), " "))) }
	older := ids("References")
	slices.Reverse(older)
	return distinctIDs(append(ids("In-Reply-To"), older...))
}

func distinctIDs(ids []string) []string {
	var distinct []string
	for _, id := range ids {
		if len(distinct) < maxReferences && !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	return distinct
}

// failedDMARC reads the topmost Authentication-Results field (RFC 8601), the
// only one that a sender cannot have written.
func failedDMARC(field string, opt ParseOptions) bool {
	items := authItems(field)
	id, _, _ := strings.Cut(strings.TrimSpace(items[0]), " ")
	named := opt.AuthservID != "" && strings.EqualFold(strings.Trim(id, `"`), opt.AuthservID)
	if !named && (!opt.Microsoft || !strings.Contains(items[0], "=")) {
		return false
	}
	return slices.ContainsFunc(items, dmarcFailure.MatchString)
}

var dmarcFailure = regexp.MustCompile(`(?i)^\s*dmarc\s*(/\s*\d+\s*)?=\s*fail\b`)

// authItems splits at semicolons, skipping comments and keeping quoted strings whole.
func authItems(field string) []string {
	var items []string
	var item strings.Builder
	depth, quoted := 0, false
	for i := 0; i < len(field); i++ {
		switch c := field[i]; {
		case c == '\\':
			i++
		case c == '(' && !quoted:
			depth++
		case c == ')' && depth > 0:
			depth--
			item.WriteByte(' ')
		case depth > 0:
		case c == ';' && !quoted:
			items = append(items, item.String())
			item.Reset()
		case c == '\t':
			item.WriteByte(' ')
		default:
			quoted = quoted != (c == '"')
			item.WriteByte(c)
		}
	}
	return append(items, item.String())
}
