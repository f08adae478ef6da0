package ballot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chesspost/tourney/internal/courtesy"
)

// These lists decide only whether a vote is taken at once, put to its voter, or not read at all.
// Any word outside them, beside a choice, makes us ask.
var (
	fillers = setOf(`i i'd i'll i'm we my me our mine vote votes voting ballot choice choices choose pick prefer
		preference preferences rank ranking order option options number numbers nr is are it it's be as in of for to
		go goes with would will like want love the a then and next followed by over please pls play chess variant
		variants here this follows place change changed now actually ok okay yes just only put make sorry correction
		again new favourite favorite most have mind`)
	greetings  = setOf(courtesy.Greetings)
	closings   = setOf(courtesy.Closings)
	objections = setOf(`not no never but except against don't dont won't can't isn't doesn't wouldn't rather than
		instead anything hate dislike least worst last without neither nor nicht kein non pas`)
	proposers = setOf(`propose proposal proposals proposing suggest suggestion nominate other another about`)
	// leadIns may stand before a proposer or after it, and afterthoughts end a proposal's name.
	leadIns       = setOf(`also but may can could or that we play try`)
	afterthoughts = setOf(`please instead too as because`)
	ordinals      = map[string]int{
		"first": 1, "firstly": 1, "second": 2, "secondly": 2, "third": 3, "thirdly": 3, "fourth": 4, "fifth": 5,
	}
)

const abstain = "abstain"

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[fold(word)] = true
	}
	return set
}

// fold takes out capitals, accents and apostrophes.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

// kind is the part that a token plays. Each is a letter, so that a row of tokens can be matched as a pattern.
type kind byte

const (
	choice  kind = 'C'
	number  kind = 'N'
	label   kind = 'L' // a number that heads an item: "1." or "1)"
	ordinal kind = 'O'
	word    kind = 'w'
	comma   kind = ','
	stop    kind = '.'
	dash    kind = '-' // or a colon or a bracket, after which a remark may follow
)

type token struct {
	kind kind
	// word is folded.
	word string
	// value is a number, a rank, or the number of a choice.
	value      int
	start, end int
	// proposal is set on a choice that is not on the ballot.
	proposal string
}

var (
	tokenForm   = regexp.MustCompile(`\d+(?i:st|nd|rd|th)\b|\d+|[\pL\pM]+(?:['’]\pL+)*|[-=]>|\S`)
	ordinalForm = regexp.MustCompile(`^(\d+)(?:st|nd|rd|th)$`)
)

func tokenize(text string) (tokens []token) {
	for _, at := range tokenForm.FindAllStringIndex(text, -1) {
		t := token{kind: word, word: fold(text[at[0]:at[1]]), start: at[0], end: at[1]}
		value, err := strconv.Atoi(t.word)
		switch rank := ordinalForm.FindStringSubmatch(t.word); {
		case err == nil && value > MostChoices && len(tokens) > 0 && tokens[len(tokens)-1].kind == word:
			// It is too large for a choice or a rank, and so part of a name such as Chess 960.
		case err == nil:
			t.kind, t.value = number, value
		case rank != nil:
			t.kind = ordinal
			t.value, _ = strconv.Atoi(rank[1]) // one too large is no rank anyway
		case ordinals[t.word] > 0:
			t.kind, t.value = ordinal, ordinals[t.word]
		case slices.Contains([]string{",", ";", ">", "->", "=>", "→", "&", "、"}, t.word):
			t.kind = comma
		case strings.Contains(".!。", t.word) && t.word != "", t.word == "...":
			t.kind = stop
		case strings.Contains("-–—:()[]", t.word) && t.word != "":
			t.kind = dash
		case !t.isLettered() && (t.word == "" || !strings.Contains("?=/<+", t.word)): // quotes, bullets and smileys
			continue
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func (t token) isLettered() bool {
	return strings.ContainsFunc(t.word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func wordsOf(name string) (words []string) {
	for _, t := range tokenize(name) {
		if t.isLettered() {
			words = append(words, t.word)
		}
	}
	return words
}

func (t token) is(set map[string]bool) bool { return t.kind == word && set[t.word] }

// isUnknown reports whether a token is a word that might change what a vote means.
func (t token) isUnknown() bool { return t.kind == word && !fillers[t.word] && !closings[t.word] }

func (t token) isChoice() bool { return t.kind == choice }

func shapeOf(tokens []token) string {
	shape := make([]byte, len(tokens))
	for i, t := range tokens {
		shape[i] = byte(t.kind)
	}
	return string(shape)
}

// split divides tokens at those of one kind, and leaves out what is empty.
func split(tokens []token, at kind) (parts [][]token) {
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.kind == at })
		if end < 0 {
			return append(parts, tokens)
		}
		if end > 0 {
			parts = append(parts, tokens[:end])
		}
		tokens = tokens[end+1:]
	}
	return parts
}

// spell returns how many tokens spell a key from their start, or 0. Punctuation within a name does not matter.
func spell(tokens []token, key string) int {
	for i, t := range tokens {
		var found bool
		if !t.isLettered() && i > 0 {
			continue
		}
		if key, found = strings.CutPrefix(key, t.word); !found || !t.isLettered() {
			return 0
		}
		if key == "" {
			return i + 1
		}
	}
	return 0
}
