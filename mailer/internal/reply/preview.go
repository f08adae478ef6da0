package reply

import (
	"regexp"
	"strings"
)

// previewForm is the line that stands above marks.Top, for an inbox to show. Its words change from mail to mail.
var previewForm = regexp.MustCompile(`^[^\pL\pN=]{0,4}=== ?[\pL\pN].{1,160}?===`)

// previewReach is how many lines may hold the preview, what is typed under it, and marks.Top.
const previewReach = 24

// findPreviews marks the previews of our mails. Without marks.Top below it, such a line is the sender's own heading.
func findPreviews(lines []line) {
	for i := range lines {
		if lines[i].preview {
			continue
		}
		for j := range previewAt(lines[i:min(len(lines), i+previewReach)]) {
			if l := &lines[i+j]; l.role != blank {
				l.preview, l.role = true, quoted
			}
		}
	}
}

// previewAt returns how many of the lines are a preview, which a mail program may have rewrapped.
func previewAt(lines []line) int {
	text := lines[0].text
	if !strings.Contains(text[:min(len(text), 8)], "===") || hasOurMark(text) || isTop(text) || isBottom(text) {
		return 0
	}
	n := 1
	for ; !previewForm.MatchString(text); n++ {
		if n == len(lines) || len(text) > longestIntro || isTop(lines[n].text) {
			return 0
		}
		text += " " + lines[n].text
	}
	below := text[len(previewForm.FindString(text)):]
	for _, l := range lines[n:] {
		below += " " + l.text[:min(len(l.text), longestIntro)]
	}
	_, next, _ := strings.Cut(below, "===")
	if !strings.HasPrefix(alphanumerics(next), topLetters) {
		return 0
	}
	return n
}

// startsOurMail reports whether a line is the first of one of our mails, with or without a preview.
func (l line) startsOurMail() bool { return l.preview || isTop(l.text) }
