package msg

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestEveryLanguageHasEveryCommandAndNoPhraseMeansTwo(t *testing.T) {
	english := allWordLists()[""]
	for l, lists := range allWordLists() {
		for _, pair := range [][2]map[Term]phraseList{
			{english.Commands, lists.Commands}, {english.Openers, lists.Openers},
		} {
			want, got := slices.Sorted(maps.Keys(pair[0])), slices.Sorted(maps.Keys(pair[1]))
			if !slices.Equal(got, want) {
				t.Errorf("%s has %q, want %q", l.Code(), got, want)
			}
			for name, phrases := range pair[1] {
				for _, phrase := range phrases {
					for _, typed := range append(SpellingsOf(phrase), strings.ToUpper(phrase)) {
						if got := KeywordOf(typed).Name; got != string(name) {
							t.Errorf("%s: %q is listed for %q, but means %q", l.Code(), typed, name, got)
						}
					}
				}
			}
		}
	}
}

func TestEveryLanguageHasEveryTerm(t *testing.T) {
	marks := []Term{"top", "bottom"}
	wanted := append(slices.Collect(maps.Keys(allWordLists()[""].Terms)), marks...)
	for _, l := range Languages()[1:] {
		for _, term := range wanted {
			// Not every language has a single word for these that is safe.
			if len(l.Phrases(term)) == 0 && term != "or" && term != "otherwise" {
				t.Errorf("%s lacks %q", l, term)
			}
		}
		for term := range allWordLists()[l].Terms {
			if !slices.Contains(wanted, term) {
				t.Errorf("%s has the unknown term %q", l, term)
			}
		}
		if months := l.Phrases("months"); len(months) != 12 {
			t.Errorf("%s has the months %q", l, months)
		}
		for _, mark := range marks {
			if text := strings.Join(l.Phrases(mark), ""); strings.ContainsFunc(text, func(r rune) bool {
				return r > unicode.MaxASCII
			}) {
				t.Errorf("%s: a wrong charset would garble %q", l, text)
			}
		}
	}
}

func TestCutKeyword(t *testing.T) {
	for text, want := range map[string]string{
		"S’il vous plaît, CONGE du 1 au 3": "leave| du 1 au 3",
		"fuso orario: Roma":                "time zone|: Roma",
		"Stellung als Bild!":               "board picture|!",
		"dire : bonjour":                   "say| : bonjour",
		"Dire que j'ai raté ça":            "|Dire que j'ai raté ça",
		"Nomen est omen":                   "|Nomen est omen",
		"Danke":                            "|Danke",
		"año":                              "|año",
	} {
		if k, rest := CutKeyword(text); k.Name+"|"+rest != want {
			t.Errorf("%q is cut into %q and %q, want %q", text, k.Name, rest, want)
		}
	}
}

func FuzzCutKeyword(f *testing.F) {
	f.Add("Bitte, Zeitzone: İstanbul\xff")
	f.Fuzz(func(t *testing.T, text string) {
		k, rest := CutKeyword(text)
		if !strings.HasSuffix(text, rest) || (k == Keyword{}) != (rest == text) {
			t.Errorf("%q is cut into %+v and %q", text, k, rest)
		}
	})
}

func TestEveryDoubtAddsToAListOfTheReader(t *testing.T) {
	var lists []byte
	for _, file := range []string{"objections", "sentences"} {
		text, err := os.ReadFile("../intent/words/" + file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		lists = append(lists, text...)
	}
	for l, words := range allWordLists() {
		for name := range words.Doubts {
			if !strings.Contains(string(lists), "\n"+string(name)+":") {
				t.Errorf("%s adds to %q, which is no list", l, name)
			}
		}
	}
}
