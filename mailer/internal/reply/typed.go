// Package reply finds what the sender of a mail typed, as against what they
// quoted and what their mail program added.
package reply

import (
	"slices"
	"strings"

	"chesspost/internal/weblink"
)

// Place says where in a mail a paragraph stands.
type Place int

// The places, as package mailer describes them.
const (
	InText Place = iota
	InQuote
	InSignature
)

// Paragraph is a run of typed lines. mailer.Paragraph, its public form, explains the fields.
type Paragraph struct {
	Lines []string
	Place Place
	Prose bool
}

// Sender is who a mail is from. Either field may be empty.
type Sender struct{ Name, Address string }

// isNamedIn reports whether a text has the sender's address, or every word of their name.
func (s Sender) isNamedIn(text string) bool {
	if s.Address != "" && slices.ContainsFunc(wholeAddress.FindAllString(text, -1), func(found string) bool {
		return strings.EqualFold(found, s.Address)
	}) {
		return true
	}
	names, words := lettersOnly(s.Name), lettersOnly(wholeAddress.ReplaceAllString(text, ""))
	// A single word may be part of the club's name too.
	telling := len(names) > 1 || len(names) == 1 && !hasAddress(text)
	return telling && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(words, name) })
}

// role is what a line has turned out to be.
type role int

const (
	typed     role = iota
	blank          // or dropped as if it were
	quoted         // known for certain to be quoted
	intro          // introduces a quote
	notice         // says what device the mail came from
	unclaimed      // inside an unmarked quote, and not known to be ours
)

type line struct {
	text     string // without quote marks or outer spaces
	depth    int    // how many quote marks it has
	indented bool
	// spaceAfter is set if the line ended in a space.
	spaceAfter bool
	role       role
	place      Place
	// opening is set on the first line of an introduction.
	opening opening
	// follows is set if the line goes on with our mail from where the last quoted line left it.
	follows bool
	// ours is set if the line is a piece of a mail that we sent.
	ours bool
	// preview is set on the line, or its pieces, that our mail has above marks.Top.
	preview bool
	// bySender is set on the first line of an introduction that names the sender as the quote's author.
	bySender bool
	// doubtful is set on a line that is likely a program's. It takes no further part, and ends up InSignature.
	doubtful bool
	// name is set on the line with which a signature begins, if that is a name.
	name bool
}

// marked reports whether the mail program has put > before the line.
func (l line) marked() bool { return l.depth > 0 }

func (l *line) doubt() { l.role, l.doubtful = blank, true }

// Typed returns the paragraphs that the sender typed. sent holds the mails that they may be quoting, if any is known.
func Typed(text string, sender Sender, sent []string) []Paragraph {
	return paragraphsOf(keepSignOffNames(classify(text, sender, sent)))
}

// classify gives each line of a mail its role and its place.
func classify(text string, sender Sender, sent []string) []line {
	return findPlaces(findRoles(text, sender, sent), sender)
}

func findRoles(text string, sender Sender, sent []string) []line {
	// Our links are nobody's words, wherever they stand, and programs rewrite them so that they match no mail of ours.
	lines := findPreviews(splitLines(weblink.Remove(text)))
	findIntroductions(lines, sender)
	findOurWords(lines, sent)
	findUnmarkedQuotes(lines)
	releaseAboveTop(lines, sender)
	findScraps(lines)
	findNotices(lines)
	return lines
}

func findPlaces(lines []line, sender Sender) []line {
	findSignatures(lines, sender)
	for i := range lines {
		if lines[i].doubtful {
			lines[i].role, lines[i].place = typed, InSignature
		}
	}
	return lines
}

func paragraphsOf(lines []line) []Paragraph {
	var paragraphs []Paragraph
	for len(lines) > 0 {
		p := Paragraph{Place: lines[0].place}
		for _, l := range lines {
			if l.role != typed || l.place != p.Place {
				break
			}
			p.Lines = append(p.Lines, l.text)
		}
		if len(p.Lines) > 0 {
			p.Prose = p.Place == InSignature && holdsProse(nearest(lines[:len(p.Lines)]))
			paragraphs = append(paragraphs, p)
		}
		lines = lines[max(len(p.Lines), 1):]
	}
	return paragraphs
}

func splitLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		content, depth := cutQuoteMarks(strings.TrimSpace(raw))
		switch at := topIndex(content); {
		case depth > 0 && at > 0 && !hasOurMark(content): // typed at the start of our first line
			lines = append(lines, line{text: strings.TrimSpace(content[:at]), depth: depth, role: quoted},
				line{text: content[at:], depth: depth, role: quoted})
		case depth > 0:
			lines = append(lines, line{text: content, depth: depth, role: quoted})
		case content == "":
			lines = append(lines, line{role: blank})
		default:
			indented := raw[0] == ' ' || strings.HasPrefix(raw, ": ")
			for _, piece := range splitJoinedLines(content) {
				lines = append(lines, line{text: piece, indented: indented, spaceAfter: strings.HasSuffix(raw, " ")})
			}
		}
	}
	return lines
}

// cutQuoteMarks also knows Emacs, which puts the author's name before the mark.
func cutQuoteMarks(text string) (content string, depth int) {
	name, rest, ok := strings.Cut(text+" ", "> ")
	if ok && len(name) <= 12 && name != "" && strings.IndexFunc(name, notLetter) < 0 {
		return strings.TrimSpace(rest), 1
	}
	for {
		i := slices.IndexFunc(quoteMarks, func(mark string) bool { return strings.HasPrefix(text, mark) })
		if i < 0 {
			return text, depth
		}
		text, depth = strings.TrimLeft(text[len(quoteMarks[i]):], " "), depth+1
	}
}

var quoteMarks = []string{">", "&gt;", "＞"}

func notLetter(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }

// nextWritten returns the index of the first line from i on that is not blank, or len(lines).
func nextWritten(lines []line, i int) int {
	for i < len(lines) && lines[i].role == blank {
		i++
	}
	return i
}
