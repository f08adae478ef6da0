package ballot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// These lists decide only whether a vote is taken at once, put to its voter, or not read at all.
// Any word outside them, beside a choice, makes us ask.
var (
	fillers    = setOf("around_vote")
	greetings  = setOf("greetings")
	closings   = setOf("closings")
	objections = setOf("against")
	proposers  = setOf("propose")
	// leadIns may stand before a proposer or after it, and afterthoughts end a proposal's name.
	leadIns       = setOf("around_proposal")
	afterthoughts = setOf("after_proposal")
	abstentions   = setOf("abstain")

	ordinals = sync.OnceValue(func() map[string]int {
		all := map[string]int{}
		for _, l := range msg.Languages() {
			for i, forms := range l.Phrases("ranks") {
				for form := range strings.FieldsSeq(strings.Join(msg.SpellingsOf(forms), " ")) {
					all[fold(form)] = i + 1
				}
			}
		}
		return all
	})
)

// wordSet gives the words for a term in all languages, folded.
type wordSet func() map[string]bool

func setOf(term msg.Term) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, word := range term.Spellings() {
			set[fold(word)] = true
		}
		return set
	})
}

// fold takes out capitals, accents and apostrophes.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, english.WithoutAccents(norm.NFKD.String(word)))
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
	// file is set on the letter of a square such as e4, which is then no word of any language.
	file bool
}

var (
	tokenForm = regexp.MustCompile(`\d+(?i:st|nd|rd|th|er|ère|re|ème|e|ste|de)\b|\d+\.?[ºª°]|\d+|` +
		`[\pL\pM]+(?:['’]\pL+)*|[-=]>|\S`)
	ordinalForm = regexp.MustCompile(`^(\d+)\D+$`)
)

func tokenize(text string) (tokens []token) {
	for _, at := range tokenForm.FindAllStringIndex(text, -1) {
		t := token{kind: word, word: fold(text[at[0]:at[1]]), start: at[0], end: at[1]}
		t.file = len(t.word) == 1 && square.MatchString(text[t.start:min(t.end+2, len(text))])
		value, err := strconv.Atoi(t.word)
		switch rank := ordinalForm.FindStringSubmatch(t.word); {
		case err == nil && value > MostChoices && len(tokens) > 0 && tokens[len(tokens)-1].kind == word:
			// It is too large for a choice or a rank, and so part of a name such as Chess 960.
		case err == nil:
			t.kind, t.value = number, value
		case rank != nil:
			t.kind = ordinal
			t.value, _ = strconv.Atoi(rank[1]) // one too large is no rank anyway
		case ordinals()[t.word] > 0:
			t.kind, t.value = ordinal, ordinals()[t.word]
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

func (t token) is(set wordSet) bool { return t.kind == word && !t.file && set()[t.word] }

// isUnknown reports whether a token is a word that might change what a vote means.
func (t token) isUnknown() bool { return t.kind == word && !t.is(fillers) && !t.is(closings) }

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
