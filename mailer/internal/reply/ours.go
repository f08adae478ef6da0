package reply

import (
	"slices"
	"strings"
	"sync"

	"chesspost/internal/marks"
	"chesspost/internal/weblink"
)

// alphanumerics keeps what survives rewrapping, conversion and a wrong charset:
// the ASCII letters and digits.
func alphanumerics(text string) string {
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		if c := text[i]; '0' <= c && c <= '9' {
			kept = append(kept, c)
		} else if c |= 0x20; 'a' <= c && c <= 'z' {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

const (
	longestMark = 70 // bytes
	// markSlack is how much longer than its letters a mark may be, when it has lost its "===".
	markSlack = 20
)

var topLetters, bottomLetters = lettersOf(marks.Tops), lettersOf(marks.Bottoms)

func lettersOf(lines func() []string) func() []string {
	return sync.OnceValue(func() (letters []string) {
		for _, line := range lines() {
			letters = append(letters, alphanumerics(line))
		}
		return letters
	})
}

// chatMarks holds the mark and what wrong charsets make of it.
var chatMarks = []string{marks.Chat, "Â" + marks.Chat, "В" + marks.Chat, "\ufffd ", "? ", "&raquo; "}

func hasChatMark(text string) bool {
	return slices.ContainsFunc(chatMarks, func(mark string) bool { return strings.HasPrefix(text+" ", mark) })
}

func hasOurMark(text string) bool {
	return strings.HasPrefix(text, strings.TrimSpace(marks.Moves)) || hasChatMark(text)
}

// opensMark reports whether text is one of some marks, or its first piece after rewrapping.
func opensMark(text string, markLetters []string) bool {
	if !strings.Contains(text, "==") && len(text) > longestMark {
		return false
	}
	letters := alphanumerics(text)
	return slices.ContainsFunc(markLetters, func(mark string) bool {
		return strings.HasPrefix(letters, mark) && (strings.Contains(text, "==") || len(text) <= len(mark)+markSlack) ||
			strings.Contains(text, "===") && len(letters) >= 3 && strings.HasPrefix(mark, letters)
	})
}

func isTop(text string) bool { return opensMark(text, topLetters()) }

func isBottom(text string) bool { return opensMark(text, bottomLetters()) }

func endsMark(text string) bool {
	if !strings.HasSuffix(text, "===") {
		return false
	}
	letters := alphanumerics(text)
	ends := func(mark string) bool { return strings.HasSuffix(mark, letters) }
	return slices.ContainsFunc(topLetters(), ends) || slices.ContainsFunc(bottomLetters(), ends)
}

// topIndex returns where a text has our top mark, in any language, or -1.
func topIndex(text string) int {
	first := -1
	for _, top := range marks.Tops() {
		if at := strings.Index(text, top); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

const (
	// trailLength is enough of our text to tell one place in it from another.
	trailLength = 40
	// distinctiveLength is the length from which a sentence of ours is not typed by chance.
	distinctiveLength = 24
)

// findOurWords follows the lines through the mails that we sent. A short line
// is ours only if it goes on from the line before, since a player may well
// type a word that we used too.
func findOurWords(lines []line, sent []string) {
	var all strings.Builder
	for _, text := range sent {
		all.WriteString(alphanumerics(weblink.Remove(text)) + "\n")
	}
	source, trail := all.String(), ""
	// We show players their own words. Above a marked quote of our mail, they have typed those again.
	top := slices.IndexFunc(lines, func(l line) bool { return l.marked() && isTop(l.text) })
	for i := range lines {
		l := &lines[i]
		if l.role == blank {
			continue
		}
		certain := l.marked() || hasOurMark(l.text) || l.startsOurMail()
		if source != "" {
			switch letters := alphanumerics(l.text); {
			case letters == "":
			case trail != "" && strings.Contains(source, trail+letters):
				l.ours, l.follows, trail = true, true, trail+letters
			case (certain || i > top && isSentence(l.text, letters)) && strings.Contains(source, letters):
				l.ours, trail = true, letters
			case certain:
				trail = ""
			}
			trail = trail[max(0, len(trail)-trailLength):]
		}
		if l.ours && l.opening != noOpening {
			l.opening, l.doubtful = noOpening, false // the opponent's chat, imitating one
		}
		if certain || l.ours || l.role == typed && (isBottom(l.text) || endsMark(l.text) || wrappedFrom(lines, i)) {
			l.role = quoted
		}
	}
	if source != "" {
		claimLeadIns(lines, source)
	}
}

func isSentence(text, letters string) bool {
	if len(letters) < distinctiveLength {
		return false
	}
	words := 0
	for word := range strings.FieldsSeq(text) {
		if len(word) > 3 && countDigits(word) == 0 {
			words++
		}
	}
	return words >= 3
}

// claimLeadIns takes the short lines that lead up to a piece of our mail whose top has been trimmed.
func claimLeadIns(lines []line, source string) {
	ahead := ""
	for i := len(lines) - 1; i >= 0; i-- {
		l := &lines[i]
		letters := alphanumerics(l.text)
		switch {
		case letters == "":
		case l.marked():
			ahead = ""
		case ahead != "" && strings.Contains(source, letters+ahead):
			l.ours, l.role, ahead = true, quoted, letters+ahead
		case l.ours:
			ahead = letters
		default:
			ahead = ""
		}
		ahead = ahead[:min(len(ahead), trailLength)]
	}
}

// wrappedFrom reports whether line i may be the end of the quoted line above
// it, which a mail program broke without marking the rest. When the line
// above is known to be ours, findOurWords has the exact answer.
func wrappedFrom(lines []line, i int) bool {
	if i == 0 || lines[i-1].role != quoted || lines[i-1].ours || lines[i-1].text == "" || isBottom(lines[i-1].text) ||
		endsMark(lines[i-1].text) || lines[i-1].preview {
		return false
	}
	above := lines[i-1]
	word, _, _ := strings.Cut(lines[i].text, " ")
	ended := strings.ContainsAny(above.text[len(above.text)-1:], ".:!?")
	// A numbered turn may be typed straight below the moves that it answers.
	if (above.marked() || hasOurMark(above.text)) && !hasChatMark(above.text) &&
		numberedLine.MatchString(lines[i].text) {
		return len(above.text)+len(word) >= 60 && !ended
	}
	return hasOurMark(above.text) || !above.marked() || len(above.text)+len(word) >= 68 && !ended
}
