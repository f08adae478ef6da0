package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// findUnmarkedQuotes claims the quotes that have no > before their lines.
// Such a quote runs to our bottom mark, or else to the end of the mail.
func findUnmarkedQuotes(lines []line) {
	for i := 0; i < len(lines); i++ {
		l := &lines[i]
		// A diagram may be the only sign that a quote has begun.
		if l.marked() || l.opening == noOpening && !l.startsOurMail() && (l.role != typed || !isDiagramRow(l.text)) {
			continue
		}
		start, last := skipIntroduction(lines, i)
		if last != noOpening && marksFollow(lines, start, last) {
			i = start - 1
			continue
		}
		claimQuote(lines[start:], quotesAReply(lines[i:start]), last != noOpening && !mayAct(lines[:i]))
		return
	}
}

// skipIntroduction returns the first line after the introductions at i, and
// the last one's kind. An attribution under a header block is already quoted.
func skipIntroduction(lines []line, i int) (int, opening) {
	last := noOpening
	for ; i < len(lines); i++ {
		l := &lines[i]
		if l.role == typed && isRule(l.text) {
			l.role = blank
		}
		if l.role != intro && l.role != blank || last == headerBlock && l.opening == attribution {
			break
		}
		if l.opening != noOpening {
			last = l.opening
		}
	}
	return i, last
}

// marksFollow reports whether the quote after an introduction has marks.
// Thunderbird lets the sender type between an attribution and its quote.
func marksFollow(lines []line, start int, kind opening) bool {
	const mostTypedBetween = 8
	for i := start; i < min(len(lines), start+mostTypedBetween); i++ {
		l := lines[i]
		if l.marked() {
			return i == start || l.text != "" && !isAttribution(l.text, false)
		}
		if i == start && kind == attribution && strings.HasPrefix(l.text, "|") && countDigits(l.text) == 0 {
			return true // some programs quote with a bar
		}
		if kind != attribution || l.role != typed && l.role != blank {
			break
		}
	}
	return false
}

// claimQuote takes an unmarked quote and everything after it, and gives back
// only what is surely the sender's. nested says that the quote is of a reply, and
// mayEndInTurn allows for one that has been trimmed.
func claimQuote(lines []line, nested, mayEndInTurn bool) {
	bottom := -1
	for i := range lines {
		l := &lines[i]
		if l.role == typed {
			l.role = unclaimed
		}
		l.doubtful = false
		if !l.marked() && isBottom(l.text) {
			bottom = i
		}
		// In an older reply, what is not ours was typed, but not now.
		nested = nested || l.opening != noOpening
	}
	if nested {
		return
	}
	if bottom >= 0 && !resumes(lines[bottom+1:]) {
		release(lines[bottom+1:], InQuote)
		lines = lines[:bottom+1]
	}
	releaseInsertions(lines)
	releaseLastAnswer(lines)
	if mayEndInTurn && bottom < 0 && !releaseBelowIndent(lines) {
		releaseLastTurn(lines)
	}
}

func isDiagramRow(text string) bool {
	cells := 0
	for cell := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '|' }) {
		cells++
		if utf8.RuneCountInString(cell) > 1 {
			return false
		}
	}
	return cells >= 8 && !isRule(text)
}

var numberedLine = regexp.MustCompile(`^\d{1,3}\. ?\S`)

// releaseLastAnswer looks below a quoted diagram whose mail we do not know, so
// that nothing shows where it ends. The last numbered line is the sender's if
// it begins a paragraph and the words above do not lead up to it, as they do
// to a score or an example. It is trusted no more than a signature.
func releaseLastAnswer(lines []line) {
	at, above, written := -1, "", ""
	diagram := false
	for i, l := range lines {
		switch {
		case l.role == blank:
			continue
		case l.role != unclaimed:
			return
		case diagram && numberedLine.MatchString(l.text):
			at, above = i, written
		}
		diagram, written = diagram || isDiagramRow(l.text), l.text
	}
	if at < 0 || lines[at-1].role != blank || numberedLine.MatchString(above) || strings.HasSuffix(above, ":") {
		return
	}
	finished := strings.ContainsAny(above[len(above)-1:], ".!,") || !strings.Contains(above, " ") || isDiagramRow(above)
	if !finished || slices.ContainsFunc(lines[:at], func(l line) bool { return l.text == "--" }) {
		return
	}
	release(lines[at:], InSignature)
}

// resumes reports whether our marks go on below what seemed to be the bottom
// one, which was then only the opponent's chat.
func resumes(below []line) bool {
	return slices.ContainsFunc(below, func(l line) bool { return !l.marked() && hasOurMark(l.text) })
}

// releaseInsertions gives back the lines typed into our mail: those after
// which it goes on exactly where it broke off, or does not go on at all.
func releaseInsertions(lines []line) {
	lastOurs := -1
	for i, l := range lines {
		switch {
		case l.follows && lastOurs >= 0:
			release(lines[lastOurs+1:i], InQuote)
			lastOurs = i
		case l.ours:
			lastOurs = i
		case l.role == quoted && alphanumerics(l.text) != "":
			lastOurs = -1
		}
	}
	if lastOurs >= 0 && lastOurs+1 < len(lines) && lines[lastOurs+1].role == blank &&
		!hasChatMark(lines[lastOurs].text) {
		release(lines[lastOurs+1:], InQuote)
	}
}

// release gives the unclaimed lines back to the sender.
func release(lines []line, place Place) {
	for i := range lines {
		if lines[i].role == unclaimed {
			lines[i].role, lines[i].place = typed, place
		}
	}
}
