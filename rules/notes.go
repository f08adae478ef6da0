package rules

import (
	"regexp"
	"slices"
	"strings"
)

// A printed score has a heading above it and notes in its margin, with no braces around them. These are told from
// moves with care, since a mistyped move that is passed over makes a faulty score legal.

const (
	turnNumber = `[1-9]\d{0,2}[.)]*[ \t.-]*`
	// moveShape is a whole move in any of our notations, whatever the variant.
	moveShape = `(?:[\pL♔-♟]{0,3}\d?[-x:×]?[a-lA-Lа-х](?:10|\d)(?:[^\d]|$)|[Oo0]-[Oo0]|[1-8]{4}|` +
		`[-+]?\pL[-+\d]?[-+=.]\d|..[进進退平＋－＝])`
	vowels = "aeiouyAEIOUY"
)

var (
	beginsWithMove = regexp.MustCompile(`^[\s\pZ]*(?:` + turnNumber + `)?` + moveShape)
	firstTurn      = regexp.MustCompile(`(?:^|[\s\pZ])(1[.)]?[ \t-]*` + moveShape + `)`)
	// moveTrace is anything that may be left of a move or a turn number after a slip. A year is not.
	moveTrace = regexp.MustCompile(`[\pL♔-♟][-+=]{0,2}\d|\b[Oo0]-?[Oo0]\b|\b(?:[3-8]\d|1[1-7]|2[1-8])\d\d|` +
		`\b\d{1,3}\.(?:\D|$)|(?i:\bcastl|\bpass(?:es)?\b)`)
	endingWord = regexp.MustCompile(`(?i)\b(?:resign|wins?\b|won\b|los[et]|draw|agreed|forfeit)`)
	wordShape  = regexp.MustCompile(`^["'“‘]?(\pL+)(?:['’]\pL+|-\pL\p{Ll}+)*[.,:;!?"'”’]*$`)
	// slipShape is a move with a letter for its rank, or with none: Nbde, exdd, Qxo.
	slipShape  = regexp.MustCompile(`^(?:[KQRBN]|Kt)?[a-h]?x?[a-h].?$|^\pL[a-h]?x[a-h]\pL?$`)
	mixedCase  = regexp.MustCompile(`\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}`)
	twoNames   = regexp.MustCompile(`^\p{Lu}\pL*[aeiouyn]\pL*\b.*(?:-| vs?\.? ) ?\p{Lu}\pL*[aeiouyn]`)
	spacedWord = regexp.MustCompile(`[\s\pZ]*([^\s\pZ]+)`)
	noteSign   = regexp.MustCompile(`^(?:<?-+|#|//)$`)
	// A word of three letters is too like a slip, unless it is one of these.
	shortWords = strings.Fields(`a an the and but or so if as at by in on of to for is it he she we you his her
		my our no not now too why how all any one two new old odd bad yes yet was has had can may see red`)
)

// isProse reports whether a word is surely not meant for a move.
func (v *Variant) isProse(text string, language *alphabet) bool {
	m := wordShape.FindStringSubmatch(text)
	if m == nil {
		return false
	}
	letters, lower := m[1], strings.ToLower(m[1])
	if len([]rune(letters)) <= 3 {
		return slices.Contains(shortWords, lower) && !slipShape.MatchString(letters) // "at" may be a5
	}
	return (strings.ContainsAny(letters, vowels) || len(letters) > len([]rune(letters))) &&
		!slipShape.MatchString(letters) && !mixedCase.MatchString(letters) &&
		!remarks.MatchString(text) && !nullMove.MatchString(text) &&
		v.symbolOf(lower) == "" && symbolOfMisspelt(lower) == "" && !v.isReadable(text, language)
}

// withoutHeading drops the names, the place and the like from above the first move.
func (v *Variant) withoutHeading(text string, language *alphabet) string {
	isHeading := func(line string) bool {
		words := strings.Fields(line)
		return len(words) == 0 || !moveTrace.MatchString(strings.TrimRight(line, ". \t\n")) &&
			(twoNames.MatchString(strings.TrimSpace(line)) || v.isProse(words[0], language) ||
				!slipShape.MatchString(words[0]) && len(words) > 1 && v.isProse(words[len(words)-1], language))
	}
	at, plain := 0, true
	for line := range strings.Lines(text) {
		m := firstTurn.FindStringSubmatchIndex(line)
		switch {
		case m != nil && isHeading(line[:m[2]]):
			return text[at+m[2]:] // no move can stand above the first, so any heading will do
		case beginsWithMove.MatchString(line) && plain:
			return text[at:]
		case slices.ContainsFunc(firstWords(line), beginsWithMove.MatchString) && !twoNames.MatchString(line):
			return text
		}
		at, plain = at+len(line), plain && isHeading(line)
	}
	return text
}

// firstWords gives the two words of a line that would be moves, if it were a line of moves with a slip in it.
func firstWords(line string) []string {
	words := strings.Fields(line)
	if len(words) > 0 && numberPattern.MatchString(words[0]) {
		return words[:min(len(words), 3)]
	}
	if len(words) > 0 && twoLetters.MatchString(words[0]) && !slipShape.MatchString(words[0]) {
		return nil
	}
	return words[:min(len(words), 2)]
}

// cutNote divides a line into its moves and its note. A note is set apart from the moves, or else is several
// words with no move among them. It is doubtful if it mentions moves, or if its first word is not surely prose.
func (v *Variant) cutNote(line string, language *alphabet) (moves, note string, doubtful bool) {
	if !twoLetters.MatchString(line) {
		return line, "", false // as in most lines of moves, and the patterns below are slow
	}
	lastTrace := 0
	if traces := moveTrace.FindAllStringIndex(strings.TrimRight(line, ". \t\n"), -1); traces != nil {
		lastTrace = traces[len(traces)-1][1]
	}
	found := spacedWord.FindAllStringSubmatchIndex(line, -1)
	textOf := func(m []int) string { return line[m[2]:m[3]] }
	isProse := func(m []int) bool { return v.isProse(textOf(m), language) }
	from, apart, afterNumber := 0, true, false // from is where the last move or number ends
	// A dash leads into a note only if it is next to it. With a gap between them, it may be a null move.
	cut := func(m []int) int {
		if line[m[0]:m[2]] == " " {
			return from
		}
		return m[0]
	}
	for i, m := range found {
		text, hasMoves := textOf(m), m[2] < lastTrace
		apart = apart || line[m[0]:m[2]] != " "
		if noteSign.MatchString(text) {
			apart = true
			continue
		}
		switch {
		case afterNumber, hasMoves && isConjunction(text), !apart && (hasMoves || i+1 == len(found)):
		case isProse(m) && (len(text) > 3 || i+1 < len(found)):
			return line[:cut(m)], strings.TrimSpace(line[m[2]:]), hasMoves
		case (apart || slices.Contains(shortWords, text)) && v.mayOpenNote(text, hasMoves, language) &&
			slices.ContainsFunc(found[i+1:min(len(found), i+4)], isProse):
			return line[:cut(m)], strings.TrimSpace(line[m[2]:]), true
		}
		from, afterNumber = m[1], numberOnly.MatchString(text)
		apart = apart && remarks.MatchString(text)
	}
	return line, "", false
}

// mayOpenNote reports a word that is no slip, if prose follows it and no move is due: "King safety", "un errore".
func (v *Variant) mayOpenNote(text string, hasMoves bool, language *alphabet) bool {
	lower := strings.ToLower(text)
	return wordShape.MatchString(text) && strings.ContainsAny(text, vowels) && !v.isReadable(text, language) &&
		(!slipShape.MatchString(text) || slices.Contains(shortWords, lower)) && (!hasMoves || v.symbolOf(lower) == "")
}

var (
	numberOnly = regexp.MustCompile(`^` + turnNumber + `$`)
	twoLetters = regexp.MustCompile(`\pL\pL(?:[^\pL\d]|$)`)
)

func isConjunction(text string) bool { return namedBy(text, "and", "then", "&") }
