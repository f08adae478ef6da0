package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var notNames = strings.Fields("my move moves turn game games round cup open white black good happy merry " +
	"dear hi hello hallo thank thanks best nice well great your the next new check mate draw i sorry here " +
	"mein zug guten lieber liebe cher chère bonjour bonne buenas buenos viele beste grüße hola ciao hej hei " +
	"chess series reply please resign board help enter offer ok okay anyway right now then yes correction " +
	"conditional conditionals name leave withdraw standings try reason result")

// cutName divides a signature's first line, as in "Ann Sample | Secretary".
func cutName(text string) (name, rest string) {
	if at := strings.IndexAny(text, ",|("); at > 0 && (countDigits(text) == 0 || text[at] == '|') {
		return strings.TrimSpace(text[:at]), text[at:]
	}
	return text, ""
}

// nameWords returns the words of a line that may be a name.
func nameWords(text string) []string {
	name, rest := cutName(text)
	greeting := len(rest) == 1
	if len(text) > 100 || greeting || strings.ContainsAny(name, "0123456789!?:") {
		return nil
	}
	return strings.Fields(strings.Trim(name, "-–—~/* "))
}

// isOwnName takes the words of the sender's name, which some scripts write without a space.
func isOwnName(text string, names []string) bool {
	words := lettersOnly(strings.Join(nameWords(text), " "))
	words = slices.DeleteFunc(words, func(word string) bool {
		initial := len(words) > 1 && len(word) == 1 && strings.Contains(text, strings.ToUpper(word)+".")
		return initial || slices.Contains([]string{"dr", "mr", "mrs", "ms", "prof"}, word)
	})
	return len(words) > 0 && len(words[0]) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains(names, word) && word != strings.Join(names, "")
	})
}

// hasNameShape allows for "van der" within a name, and for scripts without capitals.
func hasNameShape(text string) bool {
	words := nameWords(text)
	for i, word := range words {
		particle := 0 < i && i < len(words)-1 && len(word) <= 3
		sentenceEnd := len(word) > 4 && endsWithAny(word, fullStops)
		if initial := firstRune(word); !unicode.IsLetter(initial) || unicode.IsLower(initial) && !particle ||
			sentenceEnd || isMoveLike(word) || slices.Contains(notNames, strings.ToLower(strings.Trim(word, "."))) {
			return false
		}
	}
	return 0 < len(words) && len(words) <= 5 && !mayBeCommand(text)
}

// signsOff reports whether a line is a name that closes the words above it. It is one if they end in a closing
// phrase, which in any language has a comma after it, or if an address stands below.
func signsOff(text, above string, below []line) bool {
	if !hasNameShape(text) || closing.MatchString(text) {
		return false
	}
	capital := unicode.IsUpper(firstRune(text))
	last := len(below) == 0 || below[0].role != typed
	phrase := len(above) < 50 && closing.MatchString(above) || endsWithAny(above, commas) && endsInWords(above)
	if addressFollows(below) {
		return phrase || !last && endsInWords(above) && len(nameWords(text)) <= 3
	}
	// "Hello Bob," has a comma too, but then the turn is still to come.
	return phrase && capital && (closing.MatchString(above) || !slices.ContainsFunc(nearest(below), isTypedMove))
}

// nearest bounds the search below a line.
func nearest(lines []line) []line { return lines[:min(len(lines), 20)] }

// headsSignature reports whether the first line of a block is the name of a person or a firm.
func headsSignature(text string) bool {
	words := nameWords(text)
	lacksCapital := func(word string) bool { return !unicode.IsUpper(firstRune(word)) }
	if !hasNameShape(text) || slices.ContainsFunc(words, lacksCapital) {
		return false
	}
	return len(words) > 1 || len(text) > 2 && words[0] == text && !closing.MatchString(text)
}

// endsWithName knows "Regards, Ann" and "Gruß Bernd".
func endsWithName(text string, names []string) bool {
	if len(text) > 100 || hasMove(text) {
		return false
	}
	words := lettersOnly(text)
	at := strings.LastIndexAny(text, ",:!")
	return len(words) > 1 && slices.Contains(names, words[len(words)-1]) ||
		at > 0 && hasNameShape(strings.TrimSpace(text[at+1:]))
}

var postcodeAndTown = regexp.MustCompile(`^\d{4,5} \pL`)

// addressFollows reports whether the next lines are a block of short ones, none a sentence, with a number among them.
func addressFollows(below []line) bool {
	start := nextWritten(nearest(below), 0)
	block := below[start:paragraphEnd(below, start, 8)]
	if start > 0 && len(block) < 2 {
		return false
	}
	for _, l := range block {
		words := strings.Fields(l.text)
		if len(words) > 8 || countLowerCase(words) > 2 || endsWithAny(l.text, "!?") || mayBeCommand(l.text) {
			return false
		}
		if countDigits(l.text) > 0 || hasAddress(l.text) {
			return !slices.ContainsFunc(nearest(below), isTurnToCome)
		}
	}
	return false
}

func isTurnToCome(l line) bool {
	return isTypedMove(l) && !contact.MatchString(l.text) && !postcodeAndTown.MatchString(l.text)
}
