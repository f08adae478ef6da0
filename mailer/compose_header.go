package mailer

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"chesspost/internal/english"
)

const (
	// A line may have 998 characters, but only 76 if it holds an encoded word (RFC 2047).
	// Plain lines are folded late, as some mail programs damage a folded subject or id.
	longestPlainLine   = 900
	longestEncodedLine = 76
	longestHeaderWord  = 800
	longestAddress     = 254
)

// field writes a header field, folded only between words. Without words it writes nothing.
func (c *composer) field(name string, words ...string) {
	if len(words) == 0 {
		return
	}
	limit := longestPlainLine
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "=?") }) {
		limit = longestEncodedLine
	}
	c.WriteString(name)
	c.WriteByte(':')
	column := len(name) + 1
	for i, word := range words {
		if i > 0 && column+1+len(word) > limit {
			c.WriteString("\r\n")
			column = 0
		}
		c.WriteByte(' ')
		c.WriteString(word)
		column += 1 + len(word)
	}
	c.WriteString("\r\n")
}

func isSpaceOrControl(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func needsEncoding(text string) bool {
	return !isASCII(text) || len(text) > longestHeaderWord || strings.Contains(text, "=?")
}

// textWords encodes only the words that need it, so that a token in a subject can be searched for.
func textWords(text string) []string {
	var words, run []string
	for word := range strings.FieldsSeq(english.OneLine(text)) {
		if needsEncoding(word) {
			run = append(run, word)
			continue
		}
		words = append(append(words, encodedWords(strings.Join(run, " "))...), word)
		run = run[:0]
	}
	return append(words, encodedWords(strings.Join(run, " "))...)
}

// encodedWords encodes even ASCII, which the standard library's encoder passes through.
func encodedWords(text string) []string {
	const bytesPerWord = 39
	var words []string
	for text != "" {
		end := min(len(text), bytesPerWord)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		words = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(text[:end]))+"?=")
		text = text[end:]
	}
	return words
}

var quotedStringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func addressWords(address Address) ([]string, error) {
	email, err := wireAddress(address.Email)
	if err != nil {
		return nil, err
	}
	name := english.OneLine(address.Name)
	switch quoted := `"` + quotedStringEscapes.Replace(name) + `"`; {
	case name == "":
		return []string{email}, nil
	case needsEncoding(quoted):
		return append(encodedWords(name), "<"+email+">"), nil
	default:
		return []string{quoted, "<" + email + ">"}, nil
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

// idWords puts angle brackets round each well-formed id, and leaves out the rest.
func idWords(ids ...string) []string {
	var words []string
	for _, id := range ids {
		if id != "" && len(id) <= longestHeaderWord && isVisibleASCII(id) && !strings.ContainsAny(id, "<>") {
			words = append(words, "<"+id+">")
		}
	}
	return words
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
	return name != "" && len(name) < longestEncodedLine && isVisibleASCII(name) && !strings.Contains(name, ":") &&
		!slices.Contains(reservedFields, strings.ToLower(name))
}
