package msg

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// Reader is someone for whom messages are put into words.
type Reader struct {
	// Language is theirs. What its catalogue lacks is said in English.
	Language Language
	// Zone is the time zone in which moments are shown. Nil is UTC.
	Zone *time.Location
	// Console is set for a director in a browser, who is told of pages in place of shell commands.
	Console bool
}

const (
	// consolePrefix turns an id into that of its words for the console, if it has any of its own.
	consolePrefix = "console."
	// formInfix stands between an id and the name of a grammatical form.
	formInfix = "_as_"
)

// English reads English, with times in UTC.
var English Reader

// Say puts a new message into words.
func (r Reader) Say(id ID, facts ...any) string { return r.Text(New(id, facts...)) }

// Text puts a message into words.
func (r Reader) Text(m Message) string { return r.wording().text(m) }

// Paragraphs puts messages into words. A line break in a catalogue's entry begins a new paragraph.
func (r Reader) Paragraphs(messages ...Message) []string {
	var paragraphs []string
	for _, m := range messages {
		paragraphs = append(paragraphs, strings.Split(r.Text(m), "\n")...)
	}
	return paragraphs
}

func (r Reader) wording() wording {
	if !r.Language.Known() { // or each code that a caller makes up would have its own entries in library.fixed
		r.Language = ""
	}
	return wording{Reader: r, library: builtIn()}
}

// wording is a Reader with the catalogues at hand.
type wording struct {
	Reader
	library *library
	// form is the grammatical form that is asked for, if any.
	form string
}

func (w wording) plain() wording {
	w.form = ""
	return w
}

func (w wording) say(id ID, facts ...any) string { return w.text(New(id, facts...)) }

var strictly = &template.TextParser{Option: "missingkey=error"}

func (w wording) text(m Message) string {
	if m.ID == "" {
		return m.text
	}
	if len(m.Facts) > 0 {
		return w.render(m)
	}
	key := fixedEntry{m.ID, w.Language, w.form, w.Console}
	text, known := w.library.fixed.Load(key)
	if !known {
		text = w.render(m)
		w.library.fixed.Store(key, text)
	}
	return text.(string)
}

// fixedEntry is all on which the words of a message without facts depend.
type fixedEntry struct {
	id       ID
	language Language
	form     string
	console  bool
}

func (w wording) render(m Message) string {
	phrases := make(map[string]*phrase, len(m.Facts))
	for name, f := range m.Facts {
		phrases[name] = w.plain().phrase(f)
	}
	config := &i18n.LocalizeConfig{TemplateData: phrases, TemplateParser: strictly}
	if count := m.Facts["Count"].Number; count != nil {
		config.PluralCount = *count
	}
	for _, language := range []Language{w.Language, ""} {
		catalog, known := w.library.catalogs[language]
		if !known {
			continue
		}
		for _, config.MessageID = range w.entriesFor(m.ID) {
			// An error also comes with a usable text, when the plural form "other" has stood in.
			if text, err := catalog().Localize(config); err == nil || text != "" {
				return text
			}
		}
	}
	// The bare facts are better than a mail that cannot be sent.
	text := string(m.ID)
	for _, name := range slices.Sorted(maps.Keys(phrases)) {
		text += fmt.Sprintf(" %s=%s", name, phrases[name])
	}
	return text
}

// entriesFor lists the entries that could word a message, best first.
func (w wording) entriesFor(id ID) (ids []string) {
	if w.form != "" {
		ids = append(ids, string(id)+formInfix+w.form)
	}
	if w.Console {
		ids = append(ids, consolePrefix+string(id))
	}
	return append(ids, string(id))
}

func (w wording) fact(f fact) string {
	switch {
	case f.Number != nil:
		return strconv.Itoa(*f.Number)
	case f.Span != nil:
		return w.span(*f.Span)
	case !f.Moment.IsZero():
		at := f.Moment.In(cmp.Or(w.Zone, time.UTC))
		return w.say("date.moment", "Date", Day(at), "Time", at.Format("15:04:05 MST"))
	case !f.Day.IsZero():
		return w.day(f.Day)
	case len(f.Sentences) > 0:
		return strings.Join(w.texts(f.Sentences), " ")
	case len(f.List) > 0:
		return w.list(f.List, "common.and")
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

// list writes "a, b and c", with the conjunction given.
func (w wording) list(items []Message, conjunction ID) string {
	texts := w.texts(items)
	last := len(texts) - 1
	if last == 0 {
		return texts[0]
	}
	return strings.Join(texts[:last], ", ") + " " + w.plain().text(New(conjunction)) + " " + texts[last]
}
