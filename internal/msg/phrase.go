package msg

import (
	"strconv"
	"strings"

	"chesspost/internal/english"
)

// phrase is a fact in words. Catalogues call its methods. It is nil if it has no words, so that {{if}} can test it.
type phrase struct {
	words   string
	fact    fact
	wording wording
}

func (w wording) phrase(f fact) *phrase {
	if words := w.fact(f); words != "" {
		return &phrase{words, f, w}
	}
	return nil
}

func (p *phrase) String() string {
	if p == nil {
		return ""
	}
	return p.words
}

// Is reports whether the phrase is these very words.
func (p *phrase) Is(words string) bool { return p.String() == words }

// As gives the phrase in a grammatical form: each entry ID gives way to ID_as_FORM, if there is one.
func (p *phrase) As(form string) *phrase {
	if p == nil {
		return nil
	}
	w := p.wording
	w.form = form
	return w.phrase(p.fact)
}

// Or gives a list as "a, b or c".
func (p *phrase) Or() *phrase {
	if p == nil || len(p.fact.List) == 0 {
		return p
	}
	return &phrase{p.wording.list(p.fact.List, "common.or"), p.fact, p.wording}
}

// Commas gives a list as "a, b, c".
func (p *phrase) Commas() string {
	if p == nil || len(p.fact.List) == 0 {
		return p.String()
	}
	return strings.Join(p.wording.texts(p.fact.List), ", ")
}

// Quoted puts the phrase in the language's quotation marks, and escapes it as %q does.
func (p *phrase) Quoted() string {
	quoted := strconv.Quote(p.String())
	if p == nil {
		return quoted
	}
	return p.wording.plain().say("common.quoted", "Text", quoted[1:len(quoted)-1])
}

// Capital gives the phrase a capital.
func (p *phrase) Capital() string { return english.Capital(p.String()) }

// Sentence gives the phrase a capital and a closing mark.
func (p *phrase) Sentence() string { return english.Sentence(p.String()) }

// Indefinite puts the English "a" or "an" before the phrase.
func (p *phrase) Indefinite() string { return english.Indefinite(p.String()) }
