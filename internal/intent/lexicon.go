package intent

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/msg"
)

// A lexicon gives a set of words and phrases in lower case. It is put together when it is first needed.
type lexicon func() phrases

// phrases are kept by first word.
type phrases map[string][][]string

func (p phrases) add(words []string) { p[words[0]] = append(p[words[0]], words[1:]) }

// The lists in these files are frozen, since no list ever holds all the ways to say a thing. They decide only
// whether we play or ask, and what we ask. What makes a turn safe is that one with any words can be held.
//
//go:embed words/*.txt
var wordFiles embed.FS

// lists holds each list by name. In a file, "name:" begins a list, and a phrase is written with underscores.
var lists = func() map[string]phrases {
	all := map[string]phrases{}
	files, _ := fs.Glob(wordFiles, "words/*") // embedded files cannot fail to be read
	for _, file := range files {
		text, _ := wordFiles.ReadFile(file)
		var lex phrases
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "#")
			for entry := range strings.FieldsSeq(line) {
				if name, ok := strings.CutSuffix(entry, ":"); ok {
					lex = phrases{}
					all[name] = lex
					continue
				}
				lex.add(strings.Split(entry, "_"))
			}
		}
	}
	return all
}()

// list returns one of those lists, with what each language's words.toml adds under the same name.
func list(name string) lexicon {
	if lists[name] == nil {
		panic("intent: no word list is named " + name)
	}
	return spoken(msg.Term(name))
}

// spoken returns the ways to say a term of words.toml, in all languages.
func spoken(term msg.Term) lexicon {
	return sync.OnceValue(func() phrases {
		all := phrases{}
		for first, rests := range lists[string(term)] {
			all[first] = slices.Clone(rests)
		}
		for _, spelling := range term.Spellings() {
			all.add(strings.Fields(spelling))
		}
		return all
	})
}

// opens reports whether the tokens begin with an entry.
func (lex lexicon) opens(tokens []token) bool {
	return len(tokens) > 0 && slices.ContainsFunc(lex()[tokens[0].word], func(rest []string) bool {
		return len(tokens) > len(rest) &&
			slices.EqualFunc(rest, tokens[1:1+len(rest)], func(word string, t token) bool { return word == t.word })
	})
}

// last returns where the last entry among the tokens begins, or -1.
func (lex lexicon) last(tokens []token) int {
	for i := len(tokens) - 1; i >= 0; i-- {
		if lex.opens(tokens[i:]) {
			return i
		}
	}
	return -1
}

func (lex lexicon) in(tokens []token) bool { return lex.last(tokens) >= 0 }

func (lex lexicon) has(t token) bool { return lex.opens([]token{t}) }

func (lex lexicon) hasWord(word string) bool { return lex.has(token{word: word}) }

func (lex lexicon) hasAll(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !lex.has(t) })
}
