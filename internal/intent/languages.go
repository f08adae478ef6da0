package intent

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney"
)

// pattern compiles an expression that has the words of all languages in it, when it is first needed.
func pattern(expression func() string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression()) })
}

var closingThanks = pattern(func() string { return `(?i),? +` + msg.Term("polite").Pattern() + ` ?[.!]?$` })

// opener is a command's word in a language other than English, with what follows it on the line.
// Many such words also begin ordinary sentences, so each command asks more of its argument than in English.
type opener struct {
	name, argument string
	// colon is set if one follows the word.
	colon bool
}

const quotationMarks = `"'“”„«»`

// openerOf returns the zero opener unless a text begins with one.
func openerOf(text string) opener {
	keyword, rest := msg.CutKeyword(text)
	if !keyword.TakesArgument || keyword.In.HasEnglish() || rest != "" && !strings.ContainsAny(rest[:1], " :=") {
		return opener{}
	}
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune(quotationMarks, first) { // copied with them
		rest = strings.TrimRight(rest, quotationMarks+". \u00a0")
	}
	rest = strings.TrimSpace(closingThanks().ReplaceAllString(rest, ""))
	argument := strings.TrimLeft(rest, ":= ")
	return opener{keyword.Name, argument, argument != rest}
}

// inEnglish returns a line with the English word for a command, if it opens with another language's and has an
// argument that fits. Any other line is returned as it is.
func inEnglish(text, command string, fits func(opener) bool) string {
	if o := openerOf(text); o.name == command && fits(o) {
		return strings.TrimSpace(o.name + " " + o.argument)
	}
	return text
}

func always(opener) bool { return true }

// givesName tells "Nome Anna Rossi" from "Nome curioso".
func (o opener) givesName() bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(o.argument, `"“«„'[ `))
	return o.colon || unicode.IsUpper(first) || unicode.IsDigit(first) || !strings.ContainsAny(o.argument, " !")
}

// writtenIn returns the one language besides English that has all the mail's command words, if there is one.
func (r *reader) writtenIn() rules.Language {
	languages := ^msg.LanguageSet(0)
	for _, l := range r.lines {
		if !l.spent || l.said {
			continue
		}
		if k, _ := msg.CutKeyword(l.text); r.message.Has(tourney.Command(k.Name)) && !k.In.HasEnglish() {
			languages &= k.In
		}
	}
	return rules.Language(languages.Only())
}

// answerReader words what goes back to the sender, in the language that the rest of the answer will have.
func (r *reader) answerReader() msg.Reader {
	language := r.ctx.MailLanguage
	if r.ctx.Name == "" {
		language = cmp.Or(language, r.message.WrittenIn)
	}
	if chosen, err := rules.ParseLanguage(r.message.Language); err == nil && r.message.Language != "" &&
		msg.Language(chosen).Known() {
		language = chosen
	}
	return msg.Reader{Language: msg.Language(language)}
}
