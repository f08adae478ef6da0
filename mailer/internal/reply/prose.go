package reply

import (
	"slices"
	"strings"
)

// opensSignature reports whether all that stands below a delimiter is a signature. People also type "--" as a dash
// or a rule, and may type below the one that their program has put in. written says that they typed above it.
func opensSignature(delimiter line, below []line, names []string, written bool) bool {
	block := nearest(below)
	if end := slices.IndexFunc(block, func(l line) bool { return l.role != typed && l.role != blank }); end >= 0 {
		block = block[:end]
	}
	if block = block[nextWritten(block, 0):]; len(block) == 0 {
		return true
	}
	if slices.ContainsFunc(block, func(l line) bool { return postscript.MatchString(l.text) }) {
		return false
	}
	text := block[0].text
	if delimiter.spaceAfter { // as programs write it
		return !holdsProse(block) || written && (isOwnName(text, names) || !holdsProse(block[:1]))
	}
	return !holdsProse(block) &&
		(isOwnName(text, names) || closing.MatchString(text) || contact.MatchString(text) || isDisclaimer(block))
}

// holdsProse reports whether some lines have a sentence that is no notice, disclaimer or motto.
func holdsProse(lines []line) bool {
	for i, l := range lines {
		if isDisclaimer(lines[i:]) {
			return false
		}
		motto := strings.ContainsRune(`"“„«'‘`, firstRune(l.text))
		sentence := countLowerCase(strings.Fields(l.text)) > 1 && !closing.MatchString(l.text) || readsAsProse(l.text)
		if l.role == typed && !l.doubtful && !motto && sentence && !contact.MatchString(l.text) {
			return true
		}
	}
	return false
}
