package mailer

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cention-sany/utf7"
	"github.com/emersion/go-message"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/ianaindex"

	"chesspost/mailer/internal/reply"
)

// text returns a text part as clean plain text of at most room bytes.
func (e entity) text(room int) (string, error) {
	isHTML := e.mediaType == "text/html"
	data, err := e.decodeTransfer()
	if err != nil && !e.cut {
		return "", errDamaged
	}
	if isHTML {
		data = reply.WithoutPictures(data)
	}
	// This leaves room for markup, and bounds what a charset can make of the bytes.
	if len(data) > 8*maxText {
		return "", errLongText
	}
	text, err := decodeCharset(data, e.params["charset"])
	if err != nil && !e.cut {
		return "", err
	}
	if isHTML {
		if text, err = reply.FromHTML(text, room); errors.Is(err, reply.ErrTooDeep) {
			return "", errDeepHTML
		} else if err != nil {
			return "", errLongText
		}
	}
	if len(text) > room {
		return "", errLongText
	}
	text = reply.Clean(text)
	if !isHTML && strings.EqualFold(e.params["format"], "flowed") {
		text = reply.Unflow(text, strings.EqualFold(e.params["delsp"], "yes"))
	}
	return text, nil
}

// decodeTransfer undoes the Content-Transfer-Encoding. With an error, it returns the bytes before the fault.
func (e entity) decodeTransfer() ([]byte, error) {
	const field = "Content-Transfer-Encoding"
	var header message.Header
	header.Set(field, strings.Trim(e.header.Get(field), `"; `))
	// The quoted-printable decoder fails on a line that is longer than its reader's buffer.
	body := bufio.NewReaderSize(bytes.NewReader(e.body), len(e.body)+1)
	decoded, _ := message.New(header, body) // an unknown encoding, such as "8-bit", leaves the body as it is
	return io.ReadAll(decoded.Body)
}

// decodeCharset makes UTF-8 of text as a web browser would. A byte that cannot be read becomes U+FFFD and
// is never dropped, since a word without its first letter may be another word.
func decodeCharset(data []byte, label string) (string, error) {
	label = strings.ToLower(strings.Trim(label, `"' `))
	if label == "us-ascii" {
		label = "" // it is the default of mail, so it says nothing about the other bytes
	}
	// The library reads 1024 bytes and ignores the last character, which may be the only one outside ASCII.
	sample := slices.Concat(data[:min(len(data), 1024)], []byte("\n"))
	contentType := mime.FormatMediaType("text/plain", map[string]string{"charset": label})
	encoding, name, certain := charset.DetermineEncoding(sample, contentType)
	if strings.HasSuffix(label, "utf-7") { // old versions of Outlook write it, and browsers do not know it
		encoding = utf7.UTF7
	} else if named, _ := ianaindex.IANA.Encoding(label); named != nil && !certain { // nor most DOS code pages
		encoding, name = named, label
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	text := strings.ToValidUTF8(string(decoded), "\ufffd")
	if strings.HasPrefix(name, "koi8") || strings.Contains(name, "mac") {
		text = lostLetter.ReplaceAllString(text, "\ufffd$1$2")
	}
	if err != nil || name == "replacement" || isMisread(text, name) {
		return text, errCharset
	}
	return text, nil
}

// lostLetter finds a no-break space or a dash where a letter may have stood. KOI8 and the Macintosh charsets give
// them bytes that are letters elsewhere, and a reader would pass over them without noticing the loss.
var lostLetter = regexp.MustCompile(`\x{a0}([a-z:])|[\x{a0}—]([ :x-]*\p{Ll}\d)`)

// isMisread reports whether decoding as a charset left signs that the label was wrong.
func isMisread(text, charsetName string) bool {
	if strings.HasPrefix(charsetName, "utf-16") && utf8.RuneCountInString(text) > 1 &&
		!strings.ContainsFunc(text, func(r rune) bool { return r < utf8.RuneSelf }) {
		return true // not even a space or a line end
	}
	// UTF-16 and ISO-2022 spell other letters with ASCII bytes. Left undecoded, they turn one word into another.
	return strings.Contains(strings.TrimRight(text, "\x00\r\n"), "\x00") || strings.Contains(text, "\x1b$")
}
