package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// termClass says how much a word of free text has to do with a move.
type termClass uint8

const (
	prose    termClass = iota
	fragment           // may be part of a move, or not: "x", "3", "Nf"
	manName            // a man's name or letter, or the name of castling
	notation           // a square, a move, or the greater part of one
)

// term is a word of free text.
type term struct {
	text       string // as a move would write it
	class      termClass
	start, end int
	before     string // what stands between it and the term before
}

const clauseEnds = ",;/|\\.!?\n"

func (t term) opensClause() bool { return strings.ContainsAny(t.before, clauseEnds) }

// standsFree reports whether a term is neither a move nor the end of a promotion.
func (t term) standsFree() bool { return t.class != notation && t.before != "=" }

// tied reports whether a term hangs on the one before with no space, as g5 does in "Nh3-g5".
func (t term) tied() bool { return !t.opensClause() && !strings.Contains(t.before, " ") }

var (
	// A digit ends a term, so that "d4Bg5" is two.
	termPattern = regexp.MustCompile(`\b[O0o](?:-[O0o]){1,2}\b|[♔-♟×]|\pL+['’]\pL+|` +
		`[\p{Latin}\p{Cyrillic}]+\d{0,2}|[^\PL\p{Latin}]+|\d+`)
	notationPattern = regexp.MustCompile(`^(?:\pL{0,3}[a-lA-Lасе]\d\d?|(?i:[KQ]?(?:Kt|[RNB])?)[1-8]|` +
		`\pL[xX]\pL|[A-Zt]{1,4}[xX][A-Zt]{1,4})$`)
	fragmentPattern = regexp.MustCompile(`^(?:\pL\pL?|\d+|[KQ]?(?:Kt|[RNB])P?)$`)
	castlingOnAWing = regexp.MustCompile(`^(?:[KQ♔♕]` + eitherCastling + `|` + eitherCastling + `[KQ♔♕])$`)
	bareSquare      = regexp.MustCompile(`^[xX]?([a-lA-L]\d\d?)$`)
	oldKnight       = strings.NewReplacer("Kt", "N", "KT", "N", "kt", "N", "Kn", "N")
	rankNames       = strings.Fields("one two three four five six seven eight")
	// sideNames tell the two wings apart, in "king's bishop" and "castles long".
	sideNames = map[string]string{
		"king's": "K", "kingside": "K", "short": "K", "queen's": "Q", "queenside": "Q", "long": "Q",
	}
)

func (v *Variant) terms(text string, own *alphabet) []term {
	var terms []term
	end := 0
	for _, at := range termPattern.FindAllStringIndex(text, -1) {
		t := term{start: at[0], end: at[1], before: text[end:at[0]]}
		if end == 0 {
			t.before = "\n"
		} else if t.before == "." && terms[len(terms)-1].class == manName || strings.HasSuffix(text[:at[0]], "Kt. ") {
			t.before = " " // an abbreviation's stop
		}
		t.text, t.class = v.classify(text[at[0]:at[1]], own)
		if t.class == prose && t.opensClause() {
			if symbol := symbolOfMisspelt(strings.ToLower(text[t.start:t.end])); symbol != "" {
				t.text, t.class = symbol, manName
			}
		}
		terms, end = append(terms, t), at[1]
		if n := len(terms) - 2; n >= 0 && !t.opensClause() {
			both := terms[n]
			both.text, both.end = both.text+t.text, t.end
			switch spelt := t.end-t.start > len(t.text); {
			case castlingOnAWing.MatchString(both.text): // "Castles long" must not be read without its second word
				both.class = manName
				terms = append(terms[:n], both)
			case spelt && n > 0 && terms[n-1].text == "to" && bareSquare.MatchString(both.text): // "to d four"
				both.class = notation
				terms = append(terms[:n], both)
			}
		}
	}
	// In "f3, knight" the name can belong to nothing else.
	if n := len(terms) - 1; n > 0 && terms[n].class == manName && terms[n].before == ", " &&
		bareSquare.MatchString(terms[n-1].text) {
		terms[n].before = " "
	}
	return terms
}

func (v *Variant) classify(word string, own *alphabet) (string, termClass) {
	lower := strings.ReplaceAll(strings.ToLower(word), "’", "'")
	if side := sideNames[lower]; side != "" {
		return side, fragment
	}
	if rank := slices.Index(rankNames, lower); rank >= 0 {
		return strconv.Itoa(rank + 1), fragment
	}
	if symbol := v.symbolOf(lower); symbol != "" && !strings.Contains(lower, "'") {
		return symbol, manName
	}
	word = oldKnight.Replace(word)
	isLetterIn := func(a *alphabet) bool {
		kinds, _ := v.kindsFor(word, a)
		return kinds != 0 && !startsSmall(word)
	}
	switch {
	case word == "×", lower == "takes":
		return "x", fragment
	case strings.Contains(word, "-"):
		return word, notation // castling
	case isLetterIn(own), isLetterIn(englishLetters):
		return word, manName
	case isDigit(word[0]), fragmentPattern.MatchString(word):
		return word, fragment
	case notationPattern.MatchString(word):
		return word, notation
	}
	return word, prose
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func startsSmall(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

// longestGap is how many words may part the pieces of one move: "knight comes out to f3".
const longestGap = 3

// spellings returns the ways in which some terms of one clause may be one move, written without spaces.
// whole is set if they fill the clause.
func spellings(terms []term, whole bool) []string {
	first, last := terms[0], terms[len(terms)-1]
	if last.class == prose {
		return nil
	}
	var all, essential string
	var sure, spaced, slight bool
	gap, previous := 0, first
	for i, t := range terms {
		sure, spaced = sure || t.class >= manName, spaced || i > 0 && !t.tied()
		if t.class != prose {
			all += t.text
		}
		telling := t.class >= manName || isDigit(t.text[0]) || t.text == "K" || t.text == "Q"
		if !telling && 0 < i && i < len(terms)-1 {
			// A fragment is too slight to reach across words.
			slight = slight || previous.class == fragment && previous == first
			if gap++; gap > longestGap || slight && t.class == prose {
				return nil
			}
			continue
		}
		// "Bishop takes the queen" is a move, and "my bishop is worth a queen" is none.
		if gap == longestGap && previous.class == manName && t.class == manName {
			return nil
		}
		essential, gap, previous = essential+t.text, 0, t
	}
	switch {
	case isDigit(all[0]):
		// "12-14" and "10:00" are dates and times.
		if len(terms) == 1 && len(all) > 2 {
			return []string{all}
		}
		return nil
	case !sure && !whole && (spaced || len(terms) == 1): // "a 4 day trip"
		return nil
	case first.class == fragment && len(terms) > 1 && len(first.text) == 2 && startsSmall(first.text) && sure:
		return nil // "de f3" is no move of a queen from the e-file
	case slight, all == essential:
		return []string{all}
	}
	return []string{all, essential}
}

// followsMan reports whether term i is a square that a man named just before it is going to.
func followsMan(terms []term, i int) bool {
	if !bareSquare.MatchString(terms[i].text) {
		return false
	}
	for j := i - 1; j >= max(0, i-2) && terms[j].standsFree(); j-- {
		if terms[j+1].opensClause() || strings.Contains(terms[j+1].before, ": ") {
			break
		}
		capital := utf8.RuneCountInString(terms[j].text) == 1 && strings.ToLower(terms[j].text) != terms[j].text
		if terms[j].class == manName && !strings.Contains(terms[j].text, eitherCastling) || capital && j == i-1 {
			return true
		}
	}
	return false
}
