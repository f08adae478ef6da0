package msg

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chesspost/internal/english"
)

// Keyword is a word or phrase that does something at the start of a line in a reply. The reader of replies acts on
// keywords, and the writer of our own mail keeps them from beginning a line, since a reply may quote it unmarked.
type Keyword struct {
	// Name is the English word for it.
	Name string
	// Command names the tourney.Command that the keyword gives by itself.
	Command string
	// Action names the tourney.Action of the ruling that it gives.
	Action string
	// TakesArgument is set if it also counts when other words follow.
	TakesArgument bool
	// In holds the languages that have the phrase.
	In LanguageSet

	needsColon bool
}

// The keywords whose argument has a syntax of its own, such as moves or dates.
const (
	KeywordTry    = "try"
	KeywordSay    = "say"
	KeywordLeave  = "leave"
	KeywordName   = "name"
	KeywordReason = "reason"

	KeywordChallenge = "challenge"
)

// LanguageSet has a bit for each of [Languages].
type LanguageSet uint64

// HasEnglish reports whether English is in the set.
func (s LanguageSet) HasEnglish() bool { return s&1 != 0 }

// Only returns the set's language, or English unless it has just one.
func (s LanguageSet) Only() Language {
	if bits.OnesCount64(uint64(s)) != 1 {
		return ""
	}
	return Languages()[bits.TrailingZeros64(uint64(s))]
}

// KeywordOf looks up a whole phrase, in any language. Capitals, accents, punctuation, "please" and "thanks" do not
// matter. It returns the zero Keyword for any other words.
func KeywordOf(phrase string) Keyword {
	index := keywords()
	var words []string
	for word := range foldedWords(phrase) {
		if !index.words[word] || len(words) == MostKeywordWords {
			return Keyword{}
		}
		words = append(words, word)
	}
	for i := 0; i < len(words); i++ {
		if n := index.politeAt(words[i:]); n > 0 {
			words = slices.Delete(words, i, i+n)
			i--
		}
	}
	if k := index.byPhrase[strings.Join(words, " ")]; !k.needsColon || strings.Contains(phrase, ":") {
		return k
	}
	return Keyword{}
}

// MayBeInKeyword reports whether a word has nothing that would keep a line from being a keyword.
func MayBeInKeyword(word string) bool {
	for part := range foldedWords(word) {
		if !keywords().words[part] {
			return false
		}
	}
	return true
}

// MostKeywordWords is the length of the longest line that is a keyword, with its polite words.
const MostKeywordWords = 12

// CutKeyword finds the longest keyword with which a text begins, perhaps after "please". rest is all that follows it.
func CutKeyword(text string) (k Keyword, rest string) {
	index, rest := keywords(), text
	for phrase, end := range index.startsOf(text) {
		if index.polite[phrase] {
			rest = text[end:]
		}
	}
	afterPlease, rest := rest, text
	for phrase, end := range index.startsOf(afterPlease) {
		if found, ok := index.byPhrase[phrase]; ok &&
			(!found.needsColon || strings.HasPrefix(strings.TrimSpace(afterPlease[end:]), ":")) {
			k, rest = found, afterPlease[end:]
		}
	}
	return k, rest
}

// startsOf ranges over the beginnings of a text with which some phrase begins, each with the offset of its end.
func (index keywordIndex) startsOf(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		before := ""
		for word, end := range foldedWords(text) {
			if !index.starts[before+word] || !yield(before+word, end) {
				return
			}
			before += word + " "
		}
	}
}

// foldedWords ranges over the words of a text, folded for comparison, each with the offset of its end.
func foldedWords(text string) iter.Seq2[string, int] {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
	return func(yield func(string, int) bool) {
		for end := 0; ; {
			start := strings.IndexFunc(text[end:], inWord)
			if start < 0 {
				return
			}
			start += end
			end = len(text) - len(strings.TrimLeftFunc(text[start:], inWord))
			word := norm.NFC.String(strings.ToLower(text[start:end]))
			if utf8.RuneCountInString(word) > len("ano") { // an accent makes a short word another: "já", "año"
				word = english.WithoutAccents(word)
			}
			if !yield(word, end) {
				return
			}
		}
	}
}

// keywordIndex has phrases as their folded words, with spaces between.
type keywordIndex struct {
	byPhrase map[string]Keyword
	polite   map[string]bool
	// starts has the first word of each phrase, its first two, and so on.
	starts map[string]bool
	// words has each word of each phrase.
	words map[string]bool
}

var keywords = sync.OnceValue(func() keywordIndex {
	index := keywordIndex{map[string]Keyword{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, phrase := range Term("polite").Spellings() {
		index.polite[index.keyFor(phrase)] = true
	}
	for i, l := range Languages() {
		lists := allWordLists()[l]
		for name, phrases := range lists.Commands {
			index.add(Keyword{Name: string(name), Command: string(name), In: 1 << i}, phrases...)
		}
		for name, phrases := range lists.Openers {
			k := Keyword{Name: string(name), TakesArgument: true, In: 1 << i}
			if name == "enter" || name == "standings" || name == "withdraw" {
				k.Command = k.Name
			}
			index.add(k, phrases...)
		}
	}
	// The director's words are English.
	for _, name := range []string{"void", "annul", "pause", "resume", "reinstate"} {
		index.add(Keyword{Name: name, Action: name, In: 1}, name)
	}
	for _, name := range []string{"result", "provisional", "takeback", "extend"} {
		index.add(Keyword{Name: name, Action: name, TakesArgument: true, In: 1}, name)
	}
	index.add(Keyword{Name: KeywordReason, TakesArgument: true, In: 1}, KeywordReason)
	return index
})

func (index keywordIndex) add(k Keyword, phrases ...string) {
	own := k.In
	for _, phrase := range phrases {
		for _, spelling := range SpellingsOf(phrase) {
			key := index.keyFor(spelling)
			k.In, k.needsColon = own|index.byPhrase[key].In, strings.HasSuffix(phrase, ":")
			index.byPhrase[key] = k
		}
	}
}

// keyFor also notes the phrase's starts and words.
func (index keywordIndex) keyFor(phrase string) (key string) {
	for word := range foldedWords(phrase) {
		key = strings.TrimPrefix(key+" "+word, " ")
		index.starts[key], index.words[word] = true, true
	}
	return key
}

// politeAt returns the length of the longest polite phrase with which the words begin.
func (index keywordIndex) politeAt(words []string) (length int) {
	for n := 1; n <= len(words); n++ {
		phrase := strings.Join(words[:n], " ")
		if !index.starts[phrase] {
			break
		}
		if index.polite[phrase] {
			length = n
		}
	}
	return length
}
