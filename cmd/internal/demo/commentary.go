package demo

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// commentary prints what happens as it happens, and keeps the lines for the demo's front page.
type commentary struct {
	out   io.Writer
	lines []commentaryLine
}

type commentaryLine struct {
	Text    string
	Heading bool
	// Mail is the path of the mail that the line is about, if any.
	Mail string
}

const lineWidth = 80

// print prints a line that is not kept.
func (c *commentary) print(format string, args ...any) { fmt.Fprintf(c.out, format+"\n", args...) }

func (c *commentary) heading(text string) {
	c.lines = append(c.lines, commentaryLine{Text: text, Heading: true})
	c.print("\n%s", text)
}

func (c *commentary) add(format string, args ...any) { c.addWithMail(filedMail{}, format, args...) }

// addWithMail adds a line that the front page links to a mail.
func (c *commentary) addWithMail(m filedMail, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	c.lines = append(c.lines, commentaryLine{Text: text, Mail: m.Path})
	line := " "
	for word := range strings.FieldsSeq(text) {
		if utf8.RuneCountInString(line+word) >= lineWidth {
			c.print("%s", line)
			line = "   "
		}
		line += " " + word
	}
	c.print("%s", line)
}
