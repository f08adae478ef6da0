package tourney

import (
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
			"Why", sentence(msg.Verbatim(err.Error())), "Language", p.Language.Name())
	}
	p.Language, p.Vouched = language, true
	return nil
}
