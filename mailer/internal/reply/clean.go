package reply

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const zeroWidthJoiner = '\u200d'

// Clean leaves text with one kind of line end, one kind of space and no
// invisible characters.
func Clean(text string) string {
	var previous rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		before := previous
		previous = r
		switch {
		case ' ' <= r && r <= '~':
			return r
		case r == '\n' && before == '\r':
			return -1
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case unicode.IsSpace(r):
			return ' '
		case r == zeroWidthJoiner && before >= 0x1f000: // holds an emoji together
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector), r == '\ufffc', r == '\u034f':
			return -1
		}
		return r
	}, text))
}

// Unflow joins the lines that format=flowed has broken (RFC 3676).
func Unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	open := -1 // the quote depth of a line that awaits its continuation
	for line := range strings.SplitSeq(text, "\n") {
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		if open >= 0 && (open != depth || content == "-- " || content == "") {
			out.WriteByte('\n')
			open = -1
		}
		if open < 0 && depth > 0 {
			out.WriteString(line[:depth] + " ")
		}
		if !strings.HasSuffix(content, " ") || content == "-- " {
			out.WriteString(content + "\n")
			open = -1
			continue
		}
		open = depth
		if deleteSpace {
			content = content[:len(content)-1]
		}
		out.WriteString(content)
	}
	return strings.TrimSuffix(out.String(), "\n")
}
