package msg

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"chesspost/internal/english"
	"chesspost/internal/span"
)

//go:embed catalog
var catalogFiles embed.FS

var catalog = sync.OnceValue(func() *i18n.Bundle { return load(catalogFiles) })

// load panics on a bad file, since the files are part of the program.
func load(files fs.FS) *i18n.Bundle {
	bundle := i18n.NewBundle(language.English)
	names, _ := fs.Glob(files, "catalog/*/*.toml") // the pattern is sound
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			panic(err)
		}
		bundle.MustParseMessageBytes(language.Make(path.Base(path.Dir(name))), data, toml.Unmarshal)
	}
	return bundle
}

// Reader is someone for whom messages are put into words.
type Reader struct {
	// Language is a code such as "it". What its catalogue lacks is said in English.
	Language string
	// Zone is the time zone in which moments are shown. Nil is UTC.
	Zone *time.Location
	// Console is set for a director in a browser, who is told of pages in place of shell commands.
	Console bool
}

// consolePrefix turns an id into that of its words for the console, if it has any of its own.
const consolePrefix = "console."

// English reads English, with times in UTC.
var English Reader

// Say puts a new message into words.
func (r Reader) Say(id ID, facts ...any) string { return r.Text(New(id, facts...)) }

// Text puts a message into words.
func (r Reader) Text(m Message) string {
	if m.ID == "" {
		return m.text
	}
	return wording{i18n.NewLocalizer(catalog(), r.Language), cmp.Or(r.Zone, time.UTC), r.Console}.text(m)
}

// Paragraphs puts messages into words. A line break in a catalogue's entry begins a new paragraph.
func (r Reader) Paragraphs(messages ...Message) []string {
	var paragraphs []string
	for _, m := range messages {
		paragraphs = append(paragraphs, strings.Split(r.Text(m), "\n")...)
	}
	return paragraphs
}

// wording is a Reader with its catalogue at hand.
type wording struct {
	localizer *i18n.Localizer
	zone      *time.Location
	console   bool
}

var strictly = &template.TextParser{Option: "missingkey=error"}

func (w wording) text(m Message) string {
	if m.ID == "" {
		return m.text
	}
	phrases := make(map[string]phrase, len(m.Facts))
	for name, f := range m.Facts {
		phrases[name] = phrase(w.fact(f))
	}
	config := &i18n.LocalizeConfig{MessageID: string(m.ID), TemplateData: phrases, TemplateParser: strictly}
	if count := m.Facts["Count"].Number; count != nil {
		config.PluralCount = *count
	}
	if w.console {
		own := *config
		own.MessageID = consolePrefix + own.MessageID
		if text, _ := w.localizer.Localize(&own); text != "" {
			return text
		}
	}
	// An error also comes with a usable text, when English or the form "other" has stood in.
	if text, err := w.localizer.Localize(config); err == nil || text != "" {
		return text
	}
	// The bare facts are better than a mail that cannot be sent.
	text := string(m.ID)
	for _, name := range slices.Sorted(maps.Keys(phrases)) {
		text += fmt.Sprintf(" %s=%s", name, phrases[name])
	}
	return text
}

func (w wording) fact(f fact) string {
	switch {
	case f.Number != nil:
		return strconv.Itoa(*f.Number)
	case f.Span != nil:
		return span.Words(*f.Span)
	case !f.Moment.IsZero():
		return f.Moment.In(w.zone).Format(w.text(New("common.moment_layout")))
	case !f.Day.IsZero():
		return f.Day.Format(w.text(New("common.day_layout")))
	case len(f.Sentences) > 0:
		return strings.Join(w.texts(f.Sentences), " ")
	case len(f.List) > 0:
		return english.List(w.texts(f.List), w.text(New("common.and")))
	}
	return w.text(f.Text)
}

func (w wording) texts(messages []Message) []string {
	texts := make([]string, len(messages))
	for i, m := range messages {
		texts[i] = w.text(m)
	}
	return texts
}

// phrase is a fact in words. Catalogues call its methods.
type phrase string

// Quoted puts the phrase in quotation marks, as %q does.
func (p phrase) Quoted() string { return strconv.Quote(string(p)) }

// Sentence gives the phrase a capital and a closing mark.
func (p phrase) Sentence() string { return english.Sentence(string(p)) }
