package reply

import (
	"regexp"
	"slices"
	"strings"
)

// previewForm is the line that stands above marks.Top, for an inbox to show. Its words change from mail to mail.
var previewForm = regexp.MustCompile(`^=== ?[^= ].{1,160}?===`)

// previewReach is how many lines may hold the preview, what is typed under it, and marks.Top.
const previewReach = 24

// findPreviews marks the previews of our mails, and gives lines of their own to words typed beside one.
func findPreviews(lines []line) []line {
	found := make([]line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		n, before, after := previewAt(lines[i:min(len(lines), i+previewReach)])
		if n == 0 {
			found = append(found, lines[i])
			continue
		}
		pieces := slices.Clone(lines[i : i+n])
		pieces[0].text = strings.TrimSpace(strings.TrimPrefix(pieces[0].text, before))
		pieces[n-1].text = strings.TrimSpace(strings.TrimSuffix(pieces[n-1].text, after))
		for j := range pieces {
			if pieces[j].role != blank {
				pieces[j].preview, pieces[j].role = true, quoted
			}
		}
		found = append(append(found, lines[i].piece(before)...), pieces...)
		i += n - 1
		found = append(found, lines[i].piece(after)...)
	}
	return found
}

// piece returns a part of the line as a line, unless it is only punctuation.
func (l line) piece(text string) []line {
	if l.text = strings.TrimSpace(text); alphanumerics(text) == "" && len(lettersOnly(text)) == 0 {
		return nil
	}
	return []line{l}
}

// previewAt returns how many of the lines hold a preview, which a mail program may have rewrapped, and what else
// they hold. Without marks.Top below it, such a line is the sender's own heading.
func previewAt(lines []line) (n int, before, after string) {
	at := strings.Index(lines[0].text, "===")
	if at < 0 || hasOurMark(lines[0].text) {
		return 0, "", ""
	}
	before, text := lines[0].text[:at], lines[0].text[at:]
	if isTop(text) || isBottom(text) {
		return 0, "", ""
	}
	for n = 1; !previewForm.MatchString(text); n++ {
		if n == len(lines) || len(text) > longestIntro || isTop(lines[n].text) {
			return 0, "", ""
		}
		text += " " + lines[n].text
	}
	after = text[len(previewForm.FindString(text)):]
	below := after
	for _, l := range lines[n:] {
		below += " " + l.text[:min(len(l.text), longestIntro)]
	}
	if _, next, _ := strings.Cut(below, "==="); !strings.HasPrefix(alphanumerics(next), topLetters) {
		return 0, "", ""
	}
	return n, before, after
}

// startsOurMail reports whether a line is the first of one of our mails, with or without a preview.
func (l line) startsOurMail() bool { return l.preview || isTop(l.text) }
