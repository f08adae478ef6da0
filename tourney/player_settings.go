package tourney

import (
	"fmt"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/zones"
	"chesspost/rules"
)

// chooseZone takes a time zone as the player typed it. No event's file replaces their own choice.
func (p *Player) chooseZone(typed string) error {
	names := zones.Find(typed)
	if len(names) != 1 {
		return refused("settings.unknown_zone", "Typed", shortLine(typed), "Zones", names)
	}
	p.TimeZone, p.Vouched = names[0], true
	return nil
}

// chooseLetters is chooseZone for the language of their piece letters.
func (p *Player) chooseLetters(typed string) error {
	language, err := rules.ParseLanguage(typed)
	if err != nil {
		return refused("settings.unknown_letters",
			"Why", sentence(msg.Message(rules.ErrorText(err))), "Language", p.Language.NameText())
	}
	p.Language, p.Vouched = language, true
	return nil
}

// chooseLanguage is chooseZone for the language of their mail and of their piece letters.
// Where chesspost knows only a language's letters, their mail stays as it is.
func (p *Player) chooseLanguage(typed string) error {
	if typed == "" || p.chooseLetters(typed) != nil { // chooseLetters would take "" for English
		return refused("settings.unknown_language", "Typed", shortLine(typed), "Languages", mailLanguages())
	}
	if msg.Language(p.Language).Known() {
		p.MailLanguage = p.Language
	}
	return nil
}

// setMailLanguage takes the piece letters along, unless they had been chosen apart.
func (p *Player) setMailLanguage(language rules.Language) {
	if p.Language == p.MailLanguage {
		p.Language = language
	}
	p.MailLanguage = language
}

// mailLanguages lists each language that chesspost writes, by its own name and its code.
func mailLanguages() (names []string) {
	for _, l := range msg.Languages() {
		names = append(names, fmt.Sprintf("%s (%s)", msg.Reader{Language: l}.Say("language.own_name"), l.Code()))
	}
	return names
}

func checkMailLanguage(field string, given rules.Language) error {
	language, err := rules.ParseLanguage(string(given))
	if given == "" || err == nil && msg.Language(language).Known() {
		return nil
	}
	return faultf(field, "chesspost writes no mail in %q: its languages are %s",
		english.Clip(string(given), 40), english.And(mailLanguages()))
}
