// Package reply finds what the sender of a mail typed, as against what they
// quoted and what their mail program added.
package reply

import "strings"

// Place says where in a mail a paragraph stands.
type Place int

// The places, as package mailer describes them.
const (
	InText Place = iota
	InQuote
	InSignature
)

// Paragraph is a run of typed lines, none of them blank.
type Paragraph struct {
	Lines []string
	Place Place
}

// role is what a line has turned out to be.
type role int

const (
	typed     role = iota
	blank          // or dropped as if it were
	quoted         // known for certain to be quoted
	intro          // introduces a quote
	unclaimed      // inside an unmarked quote, and not known to be ours
)

type line struct {
	text   string // without quote marks or outer spaces
	marked bool   // by the mail program, with >
	role   role
	place  Place
	// opening is set on the first line of an introduction.
	opening opening
	// follows is set if the line goes on with our mail from where the last quoted line left it.
	follows bool
	// ours is set if the line is a piece of a mail that we sent.
	ours bool
	// preview is set on the line, or its pieces, that our mail has above marks.Top.
	preview bool
}

// Typed returns the paragraphs that the sender typed. sender is their name,
// and sent holds the mails that they may be quoting; either may be empty.
func Typed(text, sender string, sent []string) []Paragraph {
	lines := splitLines(text)
	findPreviews(lines)
	findIntroductions(lines)
	findOurWords(lines, sent)
	findUnmarkedQuotes(lines)
	findSignatures(lines, sender)

	var paragraphs []Paragraph
	for i, l := range lines {
		if l.role != typed {
			continue
		}
		if i == 0 || lines[i-1].role != typed || lines[i-1].place != l.place {
			paragraphs = append(paragraphs, Paragraph{Place: l.place})
		}
		last := &paragraphs[len(paragraphs)-1]
		last.Lines = append(last.Lines, l.text)
	}
	return paragraphs
}

func splitLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		content, marked := cutQuoteMarks(strings.TrimSpace(raw))
		switch {
		case marked:
			lines = append(lines, line{text: content, marked: true, role: quoted})
		case content == "":
			lines = append(lines, line{role: blank})
		default:
			for _, piece := range splitJoinedLines(content) {
				lines = append(lines, line{text: piece})
			}
		}
	}
	return lines
}

// cutQuoteMarks also knows Emacs, which puts the author's name before the mark.
func cutQuoteMarks(text string) (string, bool) {
	name, rest, ok := strings.Cut(text+" ", "> ")
	if ok && len(name) <= 12 && name != "" && strings.IndexFunc(name, notLetter) < 0 {
		return strings.TrimSpace(rest), true
	}
	content := text
	for {
		rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(content, "&gt;"), "＞"), "> ")
		if rest == content {
			return content, content != text
		}
		content = rest
	}
}

func notLetter(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }

// nextWritten returns the index of the first line from i on that is not blank, or len(lines).
func nextWritten(lines []line, i int) int {
	for i < len(lines) && lines[i].role == blank {
		i++
	}
	return i
}
