package msg

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"chesspost/internal/english"
)

// wordLists is a language's words.toml. The English one explains it.
type wordLists struct {
	Commands, Openers, Terms, Doubts map[Term]phraseList
}

type phraseList []string

func (p *phraseList) UnmarshalText(text []byte) error {
	*p = strings.Split(string(text), ", ")
	return nil
}

// allWordLists panics on a bad file, since the files are part of the program.
var allWordLists = sync.OnceValue(func() map[Language]wordLists {
	all := map[Language]wordLists{}
	for _, l := range Languages() {
		var lists wordLists
		if _, err := toml.DecodeFS(catalogFiles, "catalog/"+l.Code()+"/"+wordsFile, &lists); err != nil {
			panic(err)
		}
		all[l] = lists
	}
	return all
})

// Term names an entry of words.toml: a command by its English word, or something else that is said in replies.
type Term string

// Phrases returns the language's ways to say a term. The first is the one that our mail uses.
func (l Language) Phrases(t Term) []string {
	lists := allWordLists()[l]
	return slices.Concat(lists.Commands[t], lists.Openers[t], lists.Terms[t], lists.Doubts[t])
}

// Spellings returns the ways to say a term in every language, in lower case, both with and without accents.
func (t Term) Spellings() []string {
	var all []string
	for _, l := range Languages() {
		for _, phrase := range l.Phrases(t) {
			all = append(all, SpellingsOf(phrase)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Pattern returns a regular expression for the term's spellings, which prefers the longer.
func (t Term) Pattern() string {
	all := t.Spellings()
	slices.Reverse(all)
	for i, spelling := range all {
		all[i] = regexp.QuoteMeta(spelling)
	}
	return "(?:" + strings.Join(all, "|") + ")"
}

// GameLabel returns a regular expression for "game 12" in lower case, in any language. Its one group is the number.
func GameLabel() string {
	return Term("game").Pattern() + `:? ?(?:` + Term("number").Pattern() + `\.? ?)?#? ?(\d{1,18})`
}

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")

// SpellingsOf returns a phrase in lower case, and as it is typed on a keyboard without accents.
func SpellingsOf(phrase string) []string {
	phrase = strings.ToLower(phrase)
	plain, withE := english.WithoutAccents(phrase), english.WithoutAccents(umlauts.Replace(phrase))
	return slices.Compact([]string{phrase, plain, withE})
}
