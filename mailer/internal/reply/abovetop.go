package reply

import (
	"slices"
	"strings"
)

// mostAboveTop is how many lines, blank ones too, may be typed between the start of a quote and marks.Top.
const mostAboveTop = 40

// releaseAboveTop gives back what was typed inside the quote, but above the line that asks for the reply there.
// An earlier reply, quoted now, has words in the same place. It is known by a second level of quote marks,
// by a second introduction, or by an introduction that names the sender.
func releaseAboveTop(lines []line, sender Sender) {
	top := slices.IndexFunc(lines, func(l line) bool { return isTop(l.text) })
	start := slices.IndexFunc(lines, func(l line) bool { return l.text != "" && l.role != typed && l.role != blank })
	if top < 0 || start == top || top-start > mostAboveTop || lines[top].depth > 1 || hasOurMark(lines[top].text) {
		return
	}
	from, ok := afterIntroduction(lines[start:top+1], sender)
	head := lines[start+from : top]
	if !ok || isAnsweredInline(head) ||
		slices.ContainsFunc(head, func(l line) bool { return isOlder(l, lines[top].depth) }) {
		return
	}
	// A mail server may have put a warning here. So if the sender typed outside the quote too, all that is
	// trusted here is a turn or a command that the mail would otherwise lack.
	acts := mayAct(lines)
	outside := slices.ContainsFunc(lines, func(l line) bool { return l.role == typed })
	for i := range head {
		if l := &head[i]; l.text != "" && !l.preview && (l.role == quoted || l.role == unclaimed) {
			l.role, l.place = typed, InQuote
			if acts || outside && !hasMove(l.text) && !mayBeCommand(l.text) {
				l.doubt()
			}
		}
	}
}

// isAnsweredInline reports whether typed words stand between two quoted passages, which are then some other mail's.
// A program that breaks the quote where the sender presses Enter leaves only one passage above our first line.
func isAnsweredInline(head []line) bool {
	isPassage := func(l line) bool { return l.marked() && l.text != "" && !l.preview }
	first := slices.IndexFunc(head, isPassage)
	if first < 0 {
		return false
	}
	answer := slices.IndexFunc(head[first:], func(l line) bool { return l.role == typed })
	return answer >= 0 && slices.ContainsFunc(head[first+answer:], isPassage)
}

// isOlder reports whether a line shows that what stands above marks.Top was not typed just now.
func isOlder(l line, depth int) bool {
	return l.text != "" && !l.preview && (l.depth > depth || hasOurMark(l.text) || strings.Contains(l.text, "===") ||
		l.ours && isSentence(l.text, alphanumerics(l.text)))
}

// afterIntroduction returns where the quoted mail begins, and whether that mail may be one of ours.
// Some programs put quote marks before the introduction too.
func afterIntroduction(quote []line, sender Sender) (int, bool) {
	bare := slices.Clone(quote)
	for i := range len(bare) - 1 {
		if bare[i] = (line{text: bare[i].text}); bare[i].text == "" {
			bare[i].role = blank
		}
	}
	findIntroductions(bare, sender)
	start, last := 0, noOpening
	if first := nextWritten(bare, 0); bare[first].role == intro {
		start, last = skipIntroduction(bare, first)
	}
	if quotesAReply(bare) || slices.ContainsFunc(bare[start:], func(l line) bool { return l.opening != noOpening }) {
		return 0, false
	}
	// The rest of a header: further fields, and a wrapped subject, which ends with our tag.
	for i := start; last == headerBlock && i < len(bare)-1 && bare[i-1].role != blank && bare[i].role != blank; i++ {
		if _, _, field := cutLabel(bare[i].text); field && !hasMove(bare[i].text) || endsWithAny(bare[i].text, "]") {
			start = i + 1
		}
	}
	return start, true
}
