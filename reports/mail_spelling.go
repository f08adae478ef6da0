package reports

import (
	"strings"

	"chesspost/rules"
)

// spelling is the language whose piece letters the recipient is shown.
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

// spelt words the referee's paragraphs, with the moves in them in the recipient's letters.
func (d *draft) spelt(texts ...rules.Text) []string {
	paragraphs := make([]string, len(texts))
	for i, text := range texts {
		paragraphs[i] = text.Spelt(d.spelling()).In(d.n.To.MailLanguage)
	}
	return paragraphs
}

// ownLetters gives the piece letters of the recipient's language, unless they and the mail are English.
func (d *draft) ownLetters() string {
	language := d.n.To.Language
	if language.Name() == rules.Language("").Name() && d.n.To.MailLanguage == "" {
		return ""
	}
	text := d.say("mail.reply.piece_letters",
		"Language", language.NameText(), "Letters", language.LettersText(), "Spelt", d.spelling() == language)
	if variant := d.variant(); variant != nil {
		for _, man := range variant.Men() {
			letter := string(man.Letter)
			isOwn := !strings.Contains(orthodoxLetters+"P", letter) // a pawn's letter is never written
			if isOwn && strings.Contains(language.Spell(orthodoxLetters), letter) {
				text += " " + d.say("mail.reply.shared_letter", "Letter", letter, "Man", man.Text())
			}
		}
		for _, man := range variant.Men() {
			if sign := d.spell(string(man.Letter)); sign != d.spelling().Spell(string(man.Letter)) {
				text += " " + sign + " = " + man.Text().In(d.n.To.MailLanguage) + "."
			}
		}
	}
	return text
}

const orthodoxLetters = "KQRBN"
