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
	case failedDMARC(h.Values("Authentication-Results"), opt):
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

// failedDMARC goes by the topmost DMARC result in our provider's Authentication-Results fields (RFC 8601).
// A provider may write several, and puts them all above any that the sender wrote.
func failedDMARC(fields []string, opt ParseOptions) bool {
	for _, field := range fields {
		items := authItems(field)
		if !opt.Heeds(items[0]) {
			continue
		}
		for _, item := range items {
			if result := dmarcResult.FindStringSubmatch(item); result != nil {
				return strings.EqualFold(result[1], "fail")
			}
		}
	}
	return false
}

var dmarcResult = regexp.MustCompile(`(?i)^\s*dmarc\s*(?:/\s*\d+\s*)?=\s*(\w+)`)

// Heeds reports whether an Authentication-Results field is our provider's, from what precedes its first semicolon.
func (opt ParseOptions) Heeds(item string) bool {
	id, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(item)), " ")
	within := func(domain string) bool { return strings.HasSuffix("."+strings.Trim(id, `"`), "."+domain) }
	domain := strings.ToLower(opt.AuthservID)
	if strings.Count(domain, ".") > 1 {
		_, domain, _ = strings.Cut(domain, ".")
	}
	return domain != "" && within(domain) || opt.Microsoft && (strings.Contains(item, "=") || within("microsoft.com"))
}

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
