package reply

import (
	"slices"
	"strings"
)

// keepSignOffNames returns to the text each name that ends the sender's words, so that it is passed on with them.
// What shares its line, such as a title, stays in the signature.
func keepSignOffNames(lines []line) []line {
	kept := make([]line, 0, len(lines))
	above := line{}
	for i, l := range lines {
		if l.name && above.role == typed && above.place == InText && endsInWords(above.text) &&
			!signatureCouldAct(lines[i+1:]) {
			name, rest := cutName(l.text)
			kept = append(kept, line{text: name})
			kept = append(kept, l.piece(strings.TrimLeft(rest, ",|"))...)
		} else {
			kept = append(kept, l)
		}
		if l.role != blank {
			above = l
		}
	}
	return kept
}

// endsInWords tells chat from a turn, a turn with its label, and a command.
func endsInWords(text string) bool {
	const sentence = 7
	words := strings.Fields(text)
	return len(lettersOnly(text)) > 0 && !mayBeCommand(text) &&
		(!slices.ContainsFunc(words[max(0, len(words)-2):], isMoveLike) ||
			len(slices.DeleteFunc(words, isMoveLike)) >= sentence)
}

// signatureCouldAct reports whether a signature has a motto such as "1. e4", or a title that is one of our commands.
// Only the name above it shows that it is no more than that.
func signatureCouldAct(below []line) bool {
	for _, l := range below {
		switch {
		case l.role == blank:
		case l.role != typed || l.place != InSignature:
			return false
		case startsWithMove(l.text) && numberedLine.MatchString(l.text), mayBeCommand(l.text):
			return true
		}
	}
	return false
}
