// Package redact finds a person's names and addresses in text, and leaves alone what only looks like them.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Term is something that stands for the person, and what is to be written in its place.
type Term struct{ Text, With string }

// Redactor replaces terms. It takes no notice of case, nor of how the words of a term are spaced, wrapped or quoted.
type Redactor struct {
	// terms has the longest first, so that "Ann Sample" is not found in "Mary Ann Sample" if that is spared.
	terms []term
}

type term struct {
	Term
	form *regexp.Regexp
	// spared is set if it stands for someone or something else.
	spared bool
	// telling is set if it cannot be an ordinary word or a move, as "Mark" and "e4" can.
	telling bool
}

// gap is what may stand between two words of a term.
const gap = `[\s\p{Zs},>]+`

var twoWords = regexp.MustCompile(`\pL[\pL\pM].*[^\pL\pM].*\pL|\pL[^\pL\pM].*\pL[\pL\pM]|@|\p{Lo}{2}`)

func newTerm(t Term, spared bool) term {
	words := strings.FieldsFunc(t.Text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	for i, word := range words {
		words[i] = regexp.QuoteMeta(strings.ToValidUTF8(word, ""))
	}
	form := regexp.MustCompile("(?i)" + strings.Join(words, gap))
	return term{Term: t, form: form, spared: spared, telling: twoWords.MatchString(t.Text)}
}

// New makes a redactor. A term is not found where it is one of spared, or a part of one.
func New(terms []Term, spared []string) *Redactor {
	var theirs, others []term
	for _, t := range terms {
		known := slices.ContainsFunc(theirs, func(other term) bool { return other.Text == t.Text })
		if !known && strings.ContainsFunc(t.Text, inWord) {
			theirs = append(theirs, newTerm(t, false))
		}
	}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(spared))) {
		if slices.ContainsFunc(theirs, func(t term) bool { return len(t.find(text)) > 0 }) {
			others = append(others, newTerm(Term{Text: text}, true))
		}
	}
	all := append(others, theirs...)
	slices.SortStableFunc(all, func(a, b term) int { return cmp.Compare(letters(b.Text), letters(a.Text)) })
	return &Redactor{all}
}

func letters(text string) (count int) {
	for _, r := range text {
		if inWord(r) {
			count++
		}
	}
	return count
}

func inWord(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.N) }

// joined reports whether the characters on each side of a place are of one word. Scripts without case
// may be written without spaces. An address is one word, so that "ann@" is not found in "mary.ann@".
func joined(text string, at int, address bool) bool {
	left, right := text[:at], text[at:]
	if address && at < len(text) && strings.ContainsRune(".-_+", rune(right[0])) {
		right = right[1:]
	} else if address && at > 0 && strings.ContainsRune(".-_+", rune(left[at-1])) {
		left = left[:at-1]
	}
	before, _ := utf8.DecodeLastRuneInString(left)
	after, _ := utf8.DecodeRuneInString(right)
	return inWord(before) && inWord(after) && !unicode.Is(unicode.Lo, before) && !unicode.Is(unicode.Lo, after)
}

// find returns where the term stands as whole words. So does an id, such as "ann-sample", which is not "ann-sample-2".
func (t term) find(text string) [][]int {
	oneWord := !strings.ContainsFunc(t.Text, unicode.IsSpace)
	return slices.DeleteFunc(t.form.FindAllStringIndex(text, -1), func(at []int) bool {
		return joined(text, at[0], oneWord) || joined(text, at[1], oneWord)
	})
}

type match struct {
	term
	from, to int
}

// matches returns, in order, where the person's terms stand.
func (r *Redactor) matches(text string) (found []match) {
	for _, t := range r.terms {
		longer := found
		for _, at := range t.find(text) {
			if !slices.ContainsFunc(longer, func(m match) bool { return at[0] < m.to && m.from < at[1] }) {
				found = append(found, match{t, at[0], at[1]})
			}
		}
	}
	slices.SortFunc(found, func(a, b match) int { return a.from - b.from })
	return slices.DeleteFunc(found, func(m match) bool { return m.spared })
}

// Mentions reports whether a text holds any term, even one that may be an ordinary word.
func (r *Redactor) Mentions(text string) bool { return len(r.matches(text)) > 0 }

// Text replaces the terms that can only mean the person.
func (r *Redactor) Text(text string) string {
	var edited strings.Builder
	done := 0
	for _, m := range r.matches(text) {
		if m.telling {
			edited.WriteString(text[done:m.from] + m.With)
			done = m.to
		}
	}
	return edited.String() + text[done:]
}
