package reports

import (
	"regexp"
	"strings"

	"chesspost/rules"
)

// spelling is the language whose piece letters the recipient is shown. See [rules.Language.Spelling].
func (d *draft) spelling() rules.Language { return d.n.To.Spelling() }

// variant is that of the notice's game or event, or nil.
func (d *draft) variant() *rules.Variant {
	if d.now != nil {
		return d.now.Variant()
	}
	if d.n.Event == nil {
		return nil
	}
	variant, _ := d.n.Event.Settings.Rules()
	return variant
}

// spell puts moves or a back rank that the referee wrote into the recipient's letters.
func (d *draft) spell(moves string) string {
	if variant := d.variant(); variant != nil {
		return variant.Spell(moves, d.spelling())
	}
	return d.spelling().Spell(moves)
}

var (
	// backRank finds the men of a rank within the rules of a variant or a start.
	backRank = regexp.MustCompile(`\b[A-Z]{8,}\b`)
	// letterOrExample finds a piece letter or a move within the guide to notation.
	letterOrExample = regexp.MustCompile(`\b[A-Za-z-]*[a-l]\d[\w=/-]*|\b[A-Z]\b`)
)

// spellWithin spells what a pattern finds in each of the referee's paragraphs, and leaves their words alone.
func (d *draft) spellWithin(pattern *regexp.Regexp, paragraphs ...string) []string {
	spelt := make([]string, len(paragraphs))
	for i, paragraph := range paragraphs {
		spelt[i] = pattern.ReplaceAllStringFunc(paragraph, d.spell)
	}
	return spelt
}

// ownLetters gives the piece letters of the recipient's language, unless that is English.
func (d *draft) ownLetters() string {
	language := d.n.To.Language
	if language.Name() == rules.Language("").Name() {
		return ""
	}
	text := d.say("mail.reply.piece_letters",
		"Language", language.Name(), "Letters", language.Letters(), "Spelt", d.spelling() != "")
	if variant := d.variant(); variant != nil {
		for _, man := range variant.Men() {
			letter := string(man.Letter)
			if !strings.Contains(orthodoxLetters, letter) && strings.Contains(language.Spell(orthodoxLetters), letter) {
				text += " " + d.say("mail.reply.shared_letter", "Letter", letter, "Man", man.Name)
			}
		}
	}
	return text
}

const orthodoxLetters = "KQRBN"
