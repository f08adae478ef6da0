package msg

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// entriesOf returns what a player may read in a language, and the file that each entry is in.
func entriesOf(t *testing.T, l Language) (entries map[ID]*i18n.Message, files map[ID]string) {
	t.Helper()
	entries, files = map[ID]*i18n.Message{}, map[ID]string{}
	for _, name := range l.messageFiles(catalogFiles) {
		if path.Base(path.Dir(name)) == directorFolder {
			continue
		}
		data, _ := catalogFiles.ReadFile(name)
		parsed, err := i18n.ParseMessageBytes(data, toml.Unmarshal)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, e := range parsed {
			entries[ID(e.ID)], files[ID(e.ID)] = e, path.Base(name)
		}
	}
	return entries, files
}

func eachTranslation(t *testing.T, check func(t *testing.T, l Language)) {
	for _, l := range Languages()[1:] {
		t.Run(l.Code(), func(t *testing.T) { check(t, l) })
	}
}

func TestEachCatalogueHasEveryEntryWithItsFacts(t *testing.T) {
	english, where := entriesOf(t, "")
	needs := factsOf(t, "*.toml")
	eachTranslation(t, func(t *testing.T, l Language) {
		entries, files := entriesOf(t, l)
		uses := factsIn(t, l.messageFiles(catalogFiles))
		for _, id := range slices.Sorted(maps.Keys(english)) {
			if entries[id] == nil && !strings.Contains(string(id), formInfix) {
				t.Errorf("%s lacks %s", where[id], id)
			}
		}
		for _, id := range slices.Sorted(maps.Keys(entries)) {
			base, _, isForm := strings.Cut(string(id), formInfix)
			original, e := english[ID(base)], entries[id]
			unknown := slices.DeleteFunc(slices.Clone(uses[id]), func(name string) bool {
				return slices.Contains(needs[ID(base)], name)
			})
			switch {
			case original == nil:
				t.Errorf("%s has %s, which English has not", files[id], id)
			case files[id] != where[ID(base)]:
				t.Errorf("%s belongs in %s", id, where[ID(base)])
			case len(unknown) > 0, !isForm && !slices.Equal(uses[id], needs[id]):
				t.Errorf("%s uses the facts %v, and is given %v", id, uses[id], needs[ID(base)])
			case !isForm && original.One != "" && e.One == "", e.Other == "":
				t.Errorf("%s lacks a plural form", id)
			case !isForm && strings.Count(e.Other, "\n") != strings.Count(original.Other, "\n"):
				t.Errorf("%s has not as many lines as in English", id)
			}
		}
	})
}

var formAsked = regexp.MustCompile(`\.As "(\w+)"`)

// A form that is missing would silently give way to the plain entry.
func TestEachGrammaticalFormIsBothAskedForAndGiven(t *testing.T) {
	for _, l := range Languages() {
		t.Run(l.Code(), func(t *testing.T) {
			entries, _ := entriesOf(t, l)
			asked, given := map[string]bool{}, map[string]bool{}
			for id, e := range entries {
				for _, found := range formAsked.FindAllStringSubmatch(e.One+e.Other, -1) {
					asked[found[1]] = true
				}
				if _, form, isForm := strings.Cut(string(id), formInfix); isForm {
					given[form] = true
				}
			}
			if !maps.Equal(asked, given) {
				t.Errorf("it asks for %v, and gives %v",
					slices.Sorted(maps.Keys(asked)), slices.Sorted(maps.Keys(given)))
			}
		})
	}
}

// This finds a method that does not exist, in either branch of an {{if}}.
func TestEveryEntryCanBeWorded(t *testing.T) {
	for _, l := range Languages() {
		t.Run(l.Code(), func(t *testing.T) {
			catalog := builtIn().catalogs[l]()
			for id, names := range factsIn(t, l.messageFiles(catalogFiles)) {
				for count, words := range map[int]string{1: "1", 2: "2", 3: ""} {
					phrases := map[string]*phrase{}
					for _, name := range names {
						phrases[name] = Reader{Language: l}.wording().phrase(factOf(words))
					}
					config := i18n.LocalizeConfig{
						MessageID: string(id), TemplateData: phrases, TemplateParser: strictly,
					}
					if slices.Contains(names, "Count") {
						config.PluralCount = count
					}
					text, err := catalog.Localize(&config)
					if text == "" && err != nil || strings.Contains(text, "<nil>") {
						t.Errorf("%s gives %q: %v", id, text, err)
					}
				}
			}
		})
	}
}

func TestEachLanguageNamesEveryMonthAndWeekday(t *testing.T) {
	for _, l := range Languages() {
		for id, want := range map[ID]int{
			"date.months": 12, "date.short_months": 12, "date.weekdays": 7, "date.short_weekdays": 7,
		} {
			if names := strings.Fields(Reader{Language: l}.Say(id)); len(names) != want {
				t.Errorf("%s: %s has %d names", l.Code(), id, len(names))
			}
		}
	}
}

func ExampleReader_Moment() {
	at := time.Date(2027, time.March, 1, 9, 12, 59, 0, time.UTC)
	for _, l := range []Language{"", "de", "es"} {
		fmt.Println(Reader{Language: l}.Moment(at))
	}
	// Output:
	// Monday 1 March 2027, 09:12 UTC
	// Montag, 1. März 2027, 09:12 UTC
	// lunes, 1 de marzo de 2027, 09:12 UTC
}

// onlyEnglish are words that no other language of ours has.
var onlyEnglish = regexp.MustCompile(
	`(?i)(?:^|[^\pL])(the|you|your|yours|with|and|this|that|from|which|not)(?:$|[^\pL])`)

func TestNoEntryIsLeftInEnglish(t *testing.T) {
	eachTranslation(t, func(t *testing.T, l Language) {
		entries, _ := entriesOf(t, l)
		for id, e := range entries {
			if found := onlyEnglish.FindStringSubmatch(action.ReplaceAllString(e.One+" "+e.Other, " ")); found != nil {
				t.Errorf("%s has the word %q", id, found[1])
			}
		}
	})
}
