package mailer

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"net/textproto"
	"strings"

	mimeproto "github.com/emersion/go-message/textproto"
	"github.com/jhillyerd/enmime/v2/mediatype"
)

// entity is a mail or one of its parts.
type entity struct {
	header     textproto.MIMEHeader
	mediaType  string
	params     map[string]string
	attachment bool
	// body is kept, still encoded, only for text and reports.
	body []byte
	// cut says that the end of the body has not been fetched.
	cut bool
}

func newEntity(header textproto.MIMEHeader) entity {
	mediaType, params := parseMediaType(header.Get("Content-Type"))
	if !strings.Contains(mediaType, "/") {
		mediaType = "text/plain"
	}
	disposition, file := parseMediaType(header.Get("Content-Disposition"))
	return entity{
		header: header, mediaType: mediaType, params: params,
		attachment: disposition == "attachment" || file["filename"] != "" || params["name"] != "",
	}
}

// parseMediaType uses enmime, since go-message drops every parameter if one is badly quoted.
// A field that is beyond repair counts as missing.
func parseMediaType(field string) (mediaType string, params map[string]string) {
	mediaType, params, _, _ = mediatype.Parse(field[:min(len(field), maxFieldBytes)])
	return mediaType, params
}

func (e entity) isMultipart() bool { return strings.HasPrefix(e.mediaType, "multipart/") }

// splitMail returns the header of a mail and the bytes after it. If the header is too long,
// it returns the fields within the limit as well as the error.
func splitMail(raw []byte) (textproto.MIMEHeader, []byte, error) {
	raw = bytes.TrimPrefix(raw, []byte("\ufeff"))
	head := bytes.NewReader(raw[:min(len(raw), maxHeader+1)])
	lines := bufio.NewReader(head)
	header := readHeader(lines)
	length := int(head.Size()) - head.Len() - lines.Buffered()
	if length > maxHeader {
		return header, nil, errLongHeader
	}
	return header, raw[length:], nil
}

// readHeader reads fields from memory up to a blank line. It skips lines that are not fields.
func readHeader(lines *bufio.Reader) textproto.MIMEHeader {
	header := textproto.MIMEHeader{}
	for {
		fields, err := mimeproto.ReadHeader(lines) // an error uses up the bad line
		for name, values := range fields.Map() {
			header[name] = append(header[name], values...)
		}
		if err == nil {
			return header
		}
	}
}

// versions holds a mail's text parts in order, as a reader who prefers HTML
// would see them and as one who prefers plain text would.
type versions struct{ rich, plain []entity }

// content is what a walk through a mail's parts finds.
type content struct {
	versions
	hasAlternative bool
	reports        []entity // delivery reports and returned mails
	parts          int
	truncated      bool // only the head of the mail is at hand
	incomplete     bool // text may follow that head
}

// walk finds the text in an entity. A body whose closing boundary is missing ends with an error.
func (c *content) walk(e entity, body io.Reader, depth int) (versions, error) {
	switch {
	case depth > maxMIMEDepth:
		return versions{}, errDeepMIME
	case e.mediaType == "multipart/encrypted", depth == 0 && strings.HasSuffix(e.mediaType, "pkcs7-mime"):
		return versions{}, errEncrypted
	case strings.HasPrefix(e.mediaType, "message/"), e.mediaType == "text/rfc822-headers":
		e.body, _ = io.ReadAll(io.LimitReader(body, maxHeader)) // only fields are read from a report
		c.reports = append(c.reports, e)
		return versions{}, nil
	case e.attachment:
		return versions{}, nil
	case e.isMultipart():
		return c.walkParts(e, body, depth+1)
	case e.mediaType != "text/plain" && e.mediaType != "text/html":
		return versions{}, nil
	}
	var err error
	e.body, err = io.ReadAll(body)
	e.cut = c.truncated && (depth == 0 || err != nil)
	c.incomplete = c.incomplete || e.cut
	return versions{[]entity{e}, []entity{e}}, nil
}

func (c *content) walkParts(e entity, body io.Reader, depth int) (versions, error) {
	var all versions
	parts := newPartReader(body, e.params["boundary"])
	for first, hasAllText := true, false; ; first = false {
		part, partBody, err := parts.next()
		switch {
		case errors.Is(err, io.EOF):
			return all, nil
		case err != nil && c.truncated:
			// Once the HTML alternative has been seen, no other can add to the text.
			c.incomplete = c.incomplete || e.mediaType != "multipart/alternative" || !hasHTML(all.rich)
			return all, nil
		case errors.Is(err, io.ErrUnexpectedEOF): // some gateways drop the closing boundary
			return all, nil
		case err != nil:
			return all, err
		}
		if c.parts++; c.parts > maxMIMEParts {
			return all, errManyParts
		}
		if hasAllText && e.mediaType == "multipart/mixed" && part.attachment {
			return all, nil
		}
		found, err := c.walk(part, partBody, depth)
		if err != nil {
			return all, err
		}
		if e.mediaType == "multipart/alternative" {
			c.choose(&all, found)
			continue
		}
		all.rich = append(all.rich, found.rich...)
		all.plain = append(all.plain, found.plain...)
		if len(found.rich) > 0 && (e.mediaType == "multipart/related" || e.mediaType == "multipart/signed") {
			return all, nil
		}
		// Apple Mail puts text on both sides of a picture. Programs that open
		// with a multipart have put all the text in it.
		hasAllText = hasAllText || first && part.isMultipart() && len(found.rich) > 0
	}
}

// choose weighs one more alternative against those already seen.
func (c *content) choose(all *versions, found versions) {
	if len(found.rich) == 0 {
		return
	}
	if len(all.rich) == 0 {
		*all = found
		return
	}
	c.hasAlternative = true
	if hasHTML(found.rich) {
		all.rich = found.rich
	} else if hasHTML(all.plain) {
		all.plain = found.plain
	}
}

func hasHTML(parts []entity) bool {
	return len(parts) > 0 && parts[0].mediaType == "text/html"
}

// partReader reads the parts of a multipart, and limits their headers, which go-message does not.
type partReader struct {
	source  *io.LimitedReader
	parts   *mimeproto.MultipartReader
	current *mimeproto.Part
}

func newPartReader(body io.Reader, boundary string) *partReader {
	source := &io.LimitedReader{R: body}
	return &partReader{source: source, parts: mimeproto.NewMultipartReader(source, boundary)}
}

// next returns [io.EOF] at the closing boundary, and [io.ErrUnexpectedEOF] if the last part had none.
func (r *partReader) next() (entity, io.Reader, error) {
	if r.current != nil {
		if _, err := io.Copy(io.Discard, r.current); err != nil {
			return entity{}, nil, err
		}
	}
	r.source.N = maxHeader
	part, err := r.parts.NextPart()
	switch {
	case r.source.N == 0:
		return entity{}, nil, errLongHeader
	case errors.Is(err, io.EOF):
		return entity{}, nil, io.EOF
	case err != nil:
		return entity{}, nil, errDamaged
	}
	r.source.N, r.current = math.MaxInt64, part
	return newEntity(part.Header.Map()), part, nil
}
