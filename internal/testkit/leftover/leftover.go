// Package leftover finds English in what a player of another language reads.
package leftover

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"

	"chesspost/internal/msg"
	"chesspost/internal/testkit/rig"
)

var (
	action = regexp.MustCompile(`\{\{.*?\}\}`)
	// notOurs is links, addresses, time zones, a subject's tag and a request's code.
	notOurs = regexp.MustCompile(`https?://\S+|\S+@\S+|\w+/[A-Z][\w ]+|\[#\S+\]|(?i:confirm-)\w+`)
	// Shorter words are too often moves, or the same in two languages.
	word = regexp.MustCompile(`\pL{3,}`)
)

func wordsOf(text string) []string { return word.FindAllString(strings.ToLower(text), -1) }

// vocabularies has the words of each folder of catalogues.
var vocabularies = sync.OnceValue(func() map[string]map[string]bool {
	module, err := rig.ModuleDir()
	if err != nil {
		panic(err)
	}
	all := map[string]map[string]bool{}
	files, _ := filepath.Glob(filepath.Join(module, "internal/msg/catalog/*/*.toml")) // the pattern is sound
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			panic(err)
		}
		entries, err := i18n.ParseMessageBytes(text, toml.Unmarshal)
		if err != nil {
			panic(err)
		}
		folder := filepath.Base(filepath.Dir(file))
		if all[folder] == nil {
			all[folder] = map[string]bool{}
		}
		for _, e := range entries {
			for _, w := range wordsOf(action.ReplaceAllString(e.One+" "+e.Other, " ")) {
				all[folder][w] = true
			}
		}
	}
	return all
})

// English returns the words of a text that the English catalogues have and the language's has not.
// It passes over people's own words, and the line by which each language offers itself.
func English(text string, language msg.Language, peoplesWords ...string) (found []string) {
	if language == "" {
		return nil
	}
	text = strings.Join(wordsOf(notOurs.ReplaceAllString(text, " ")), " ")
	excused := wordsOf(strings.Join(peoplesWords, " "))
	for _, l := range msg.Languages() {
		reader := msg.Reader{Language: l}
		for _, offer := range reader.Paragraphs(
			msg.New("mail.language.by_mail", "Code", ""), msg.New("mail.language.on_paper"),
		) {
			text = strings.ReplaceAll(text, strings.Join(wordsOf(offer), " "), "")
		}
		excused = append(excused, wordsOf(reader.Say("language.own_name"))...)
	}
	known := vocabularies()
	for w := range strings.FieldsSeq(text) {
		if (known["en"][w] || known["director"][w]) && !known[language.Code()][w] && !slices.Contains(excused, w) {
			found = append(found, w)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
