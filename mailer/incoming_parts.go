package mailer

import (
	"slices"
	"strings"

	"chesspost/mailer/internal/reply"
)

// Part is what the sender of a mail typed under the headings of one key.
type Part struct {
	Key uint64
	// Body has no quotes, and its Typed no need of what was sent.
	Body Body
}

// division is the paragraphs of a part, in each version of its mail.
type division struct {
	Typed       []Paragraph `json:"typed,omitempty"`
	Alternative []Paragraph `json:"alternative,omitempty"`
}

// Split divides what the sender typed. heading is given each typed line, any straight above it, and the key so far.
// It returns the key of the line's own part, and the line as that is to have it. A quote ends a part.
// The first part has the key 0, and all that stands in no other. sent is as for [Body.Typed].
func (b Body) Split(sent []string, heading func(line, above string, key uint64) (uint64, string)) []Part {
	var parts []Part
	plain := reply.Split(b.alternative, b.sender, sent, heading)
	for _, part := range reply.Split(b.text, b.sender, sent, heading) {
		d := division{Typed: paragraphs(part.Paragraphs)}
		if at := slices.IndexFunc(plain, func(p reply.Part) bool { return p.Key == part.Key }); at >= 0 {
			d.Alternative = paragraphs(plain[at].Paragraphs)
		}
		body := Body{text: textOf(d.Typed), alternative: textOf(d.Alternative), sender: b.sender, part: &d}
		parts = append(parts, Part{part.Key, body})
	}
	return parts
}

func textOf(paragraphs []Paragraph) string {
	texts := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		texts[i] = strings.Join(p.Lines, "\n")
	}
	return strings.Join(texts, "\n\n")
}
