package reply

import (
	"slices"
	"strings"
)

// A preview is the line that stands above marks.Top, between two "===", for an inbox to show.
// Its words change from mail to mail.
const (
	longestPreview = 400 // bytes
	// previewReach is how many lines may hold the preview, what is typed under it, and marks.Top.
	previewReach = 24
)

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
	l.text = strings.TrimSpace(text)
	if alphanumerics(text) == "" && len(lettersOnly(text)) == 0 {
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
	if isRule(text) || isTop(text) || isBottom(text) {
		return 0, "", ""
	}
	for n = 1; !strings.Contains(text[len("==="):], "==="); n++ {
		if n == len(lines) || len(text) > longestPreview || opensAnother(lines[n].text) {
			return 0, "", ""
		}
		text += " " + lines[n].text
	}
	words, after, _ := strings.Cut(text[len("==="):], "===")
	if len(words) > longestPreview || len(lettersOnly(words)) == 0 || !topIsNext(after, lines[n:]) {
		return 0, "", ""
	}
	return n, before, after
}

// opensAnother tells a line that begins with "===" and words from one that only closes the line above.
func opensAnother(text string) bool { return strings.HasPrefix(text, "===") && !isRule(text) }

// topIsNext reports whether the next "===" in text, or in the lines below it, opens marks.Top.
func topIsNext(text string, below []line) bool {
	_, mark, found := strings.Cut(text, "===")
	for _, l := range below {
		switch {
		case !found:
			_, mark, found = strings.Cut(l.text, "===")
		case len(mark) < longestMark:
			mark += " " + l.text
		}
	}
	letters := alphanumerics(mark)
	return slices.ContainsFunc(topLetters(), func(top string) bool { return strings.HasPrefix(letters, top) })
}

// startsOurMail reports whether a line is the first of one of our mails, with or without a preview.
func (l line) startsOurMail() bool { return l.preview || isTop(l.text) }
