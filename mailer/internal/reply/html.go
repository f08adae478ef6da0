package reply

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxNesting is how deep the elements of an HTML part may be nested.
const MaxNesting = 500

// maxTokens bounds the work on markup that shows nothing.
const maxTokens = 200_000

// The ways in which HTML can pass a limit.
var (
	ErrTooDeep = errors.New("HTML is nested too deeply")
	ErrTooLong = errors.New("text is too long")
)

// FromHTML renders HTML as the plain text that a mail program would write:
// quotes get their marks and signatures their dashes. Text that is hidden or
// struck out is left out.
func FromHTML(source string, limit int) (string, error) {
	var page page
	tokens := html.NewTokenizer(strings.NewReader(source))
	for range maxTokens {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			page.endLine()
			return page.out.String(), nil
		case html.TextToken:
			page.text(tokens.Text(), limit)
		case html.StartTagToken, html.SelfClosingTagToken:
			page.start(readTag(tokens), kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			page.end(atom.Lookup(name))
		}
		if len(page.open) > MaxNesting {
			return "", ErrTooDeep
		}
		if page.out.Len()+len(page.line) > limit {
			break
		}
	}
	return "", ErrTooLong
}

// WithoutPictures drops the pictures that some mail programs write into the HTML itself.
func WithoutPictures(source []byte) []byte {
	var kept []byte
	for {
		before, rest, found := bytes.Cut(source, []byte(";base64,"))
		end := bytes.IndexAny(rest, `"')>`)
		if !found || end < 0 {
			if kept == nil {
				return source
			}
			return append(kept, source...)
		}
		kept, source = append(kept, before...), rest[end:]
	}
}

type tag struct {
	atom   atom.Atom
	names  string // class, id and name, in lower case
	style  string // in lower case, without spaces
	alt    string
	number int // a list's start or an item's value
	hidden bool
}

func readTag(tokens *html.Tokenizer) tag {
	name, more := tokens.TagName()
	t := tag{atom: atom.Lookup(name)}
	var names []byte
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "class", "id", "name":
			names = append(append(names, value...), ' ')
		case "style":
			t.style = strings.ReplaceAll(strings.ToLower(string(value)), " ", "")
		case "alt":
			t.alt = string(value)
		case "start", "value":
			t.number, _ = strconv.Atoi(string(value)) // else the list counts from one
		case "hidden":
			t.hidden = true
		}
	}
	t.names = " " + strings.ToLower(string(names))
	return t
}

// AppleMailSignature is missing on purpose: iPhones put typed text in it.
var (
	signatureNames = []string{"gmail_signature", "moz-signature", " signature ", "composer_signature",
		"mobile-signature", "protonmail_signature_block ", "_rc_sig", "ymail_android_signature"}
	quoteNames = []string{"yahoo_quoted", "divrplyfwdmsg", " quote ", "olk_src_body_section",
		"moz-forward-container"}
)

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func (t tag) isInvisible() bool {
	switch t.atom {
	case atom.Style, atom.Script, atom.Title, atom.Template, atom.S, atom.Strike, atom.Del:
		return true
	}
	return t.hidden || containsAny(t.style,
		[]string{"display:none", "visibility:hidden", "mso-hide:all", "line-through"})
}

// isQuote tells a quote from Gmail's indentation, which is a borderless blockquote.
func (t tag) isQuote() bool {
	return t.atom == atom.Blockquote &&
		(!strings.Contains(t.style, "40px;border:none") || strings.Contains(t.names, "quote"))
}

func isBlock(a atom.Atom) bool {
	switch a {
	case atom.P, atom.Div, atom.Blockquote, atom.Pre, atom.Li, atom.Ol, atom.Ul, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Tr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr,
		atom.Section, atom.Article, atom.Header, atom.Footer,
		atom.Address, atom.Center, atom.Figure, atom.Figcaption, atom.Caption, atom.Body:
		return true
	}
	return false
}

// element is an open tag, with the state that holds inside it.
type element struct {
	atom      atom.Atom
	quotes    int
	invisible bool
	keepLines bool
	signature bool // of this element alone
	nextItem  int  // of a numbered list
}

type page struct {
	out  strings.Builder
	line []byte
	open []element
}

func (p *page) current() element {
	if len(p.open) == 0 {
		return element{}
	}
	return p.open[len(p.open)-1]
}

func (p *page) start(t tag, selfClosing bool) {
	// These need no end tag.
	last := p.current().atom
	if last == t.atom && slices.Contains([]atom.Atom{atom.P, atom.Li, atom.Td, atom.Tr}, last) {
		p.end(last)
	}
	e := p.current()
	e.atom, e.nextItem, e.signature = t.atom, 0, containsAny(t.names, signatureNames)
	e.invisible = e.invisible || t.isInvisible()
	if !e.invisible {
		p.begin(t)
	}
	switch t.atom {
	case 0, atom.Br, atom.Hr, atom.Img, atom.Meta, atom.Link, atom.Input, atom.Wbr, atom.Col, atom.Base, atom.Area:
		return
	case atom.Ol:
		e.nextItem = max(t.number, 1)
	}
	if t.isQuote() {
		e.quotes++
	}
	e.keepLines = e.keepLines || t.atom == atom.Pre || strings.Contains(t.style, "white-space:pre")
	if !selfClosing {
		p.open = append(p.open, e)
	}
}

// begin writes what a tag itself shows.
func (p *page) begin(t tag) {
	if isBlock(t.atom) {
		p.endLine()
	}
	switch {
	case t.atom == atom.Br:
		p.breakLine()
	case t.atom == atom.Hr:
		p.wholeLine("________")
	case t.atom == atom.Td, t.atom == atom.Th:
		p.line = append(p.line, ' ')
	case t.atom == atom.Img && utf8.RuneCountInString(t.alt) <= 2: // an emoji or a symbol
		p.line = append(p.line, t.alt...)
	case t.atom == atom.Li && p.current().nextItem > 0:
		list := &p.open[len(p.open)-1]
		list.nextItem = max(list.nextItem, t.number)
		p.line = append(p.line, strconv.Itoa(list.nextItem)+". "...)
		list.nextItem++
	case containsAny(t.names, signatureNames):
		p.wholeLine("-- ")
	case t.atom == atom.Div && containsAny(t.names, quoteNames):
		p.wholeLine("-----Original Message-----")
	}
}

func (p *page) end(a atom.Atom) {
	for i, e := range slices.Backward(p.open) {
		if e.atom != a {
			continue
		}
		if isBlock(a) && !e.invisible {
			p.endLine()
		}
		if e.signature && !e.invisible {
			p.wholeLine(">") // only a quote ends a signature
		}
		p.open = p.open[:i]
		return
	}
}

func (p *page) text(text []byte, limit int) {
	e := p.current()
	if e.invisible {
		return
	}
	for _, c := range text {
		switch space := c == ' ' || c == '\n' || c == '\r' || c == '\t'; {
		case p.out.Len()+len(p.line) > limit:
			return
		case c == '\n' && e.keepLines:
			p.breakLine()
		case !space:
			p.line = append(p.line, c)
		case e.keepLines, len(p.line) > 0 && p.line[len(p.line)-1] != ' ':
			p.line = append(p.line, ' ')
		}
	}
}

func (p *page) wholeLine(text string) {
	p.endLine()
	p.line = append(p.line, text...)
	p.breakLine()
}

// endLine ends the line unless nothing has been written on it.
func (p *page) endLine() {
	if len(bytes.Trim(p.line, " ")) > 0 {
		p.breakLine()
	}
	p.line = p.line[:0]
}

func (p *page) breakLine() {
	if quotes := p.current().quotes; quotes > 0 {
		p.out.WriteString(strings.Repeat(">", quotes) + " ")
	}
	p.out.Write(p.line)
	p.out.WriteByte('\n')
	p.line = p.line[:0]
}
