package reply

import "slices"

// opensSignature reports whether what stands below a delimiter is a signature. People also type "--" as a dash
// or a rule, and may type below the one that their program has put in.
func opensSignature(delimiter line, below []line, names []string) bool {
	at := nextWritten(nearest(below), 0)
	if at == len(below) || below[at].role != typed {
		return true
	}
	text := below[at].text
	if isOwnName(text, names) || closing.MatchString(text) || contact.MatchString(text) {
		return true
	}
	if delimiter.spaceAfter { // as programs write it
		return !firstPerson.MatchString(text+" ") || !readsAsProse(text) || isMotto(text)
	}
	return isDisclaimer(below[at:])
}

func isMotto(text string) bool { return slices.Contains([]rune(`"“„«'‘`), firstRune(text)) }

// holdsProse reports whether a paragraph that is set aside has a sentence that is no notice or disclaimer.
func holdsProse(paragraph []line) bool {
	for i, l := range paragraph {
		if isDisclaimer(paragraph[i:]) {
			return false
		}
		if !l.doubtful && !isMotto(l.text) && readsAsProse(l.text) {
			return true
		}
	}
	return false
}
