package console

import (
	"cmp"
	"slices"

	"chesspost/internal/eventfile"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney"
)

// details asks for what every member has.
func (f *form) details(first tourney.Player, nameHint string) eventfile.Person {
	var p eventfile.Person
	p.Name = f.text(field{Name: "name", Label: "Name", Hint: nameHint}, first.Name)
	p.Email = f.text(field{Name: "email", Label: "Email"}, first.Email)
	p.Postal = f.lines(field{
		Name: "postal", Label: "Postal address",
		Hint: `With no email they play on paper. Write "unknown" for someone who cannot be reached.`,
	}, first.Postal)
	var languages []choice
	for _, l := range msg.Languages() {
		languages = append(languages, option(rules.Language(l), rules.Language(l).Name()))
	}
	p.MailLanguage = string(choose(f, field{
		Name: "mail_language", Label: "Language", Hint: "That of their mail and pages. Their piece letters follow it.",
	}, first.MailLanguage, languages...))
	f.section("More details", first.ID != "")
	p.OtherEmails = f.list(field{
		Name: "other_emails", Label: "Other emails", Hint: "Those that they may write from, one on each line.",
	}, first.OtherEmails)
	p.SharesAddress = f.tick(field{Name: "shares_address", Label: "They share this address with another person"}, false)
	p.TimeZone = f.text(field{Name: "time_zone", Label: "Time zone", Hint: "Such as Europe/London. Empty is yours."},
		first.TimeZone)
	p.Language = string(f.language(first.Language))
	return p
}

func (f *form) language(first rules.Language) rules.Language {
	var choices []choice
	for _, language := range rules.Languages() {
		choices = append(choices, option(language, language.Name()))
	}
	return choose(f, field{Name: "language", Label: "Piece letters"}, first, choices...)
}

// newcomer asks for a person who may not be a member yet.
func (f *form) newcomer(nameHint string) eventfile.Person {
	p := f.details(tourney.Player{}, nameHint)
	p.ID = f.text(field{Name: "id", Label: "Id", Hint: "A short name. Empty makes one from their name."}, "")
	return p
}

// entrant asks for a person who is to play.
func (f *form) entrant() tourney.Entrant {
	p := f.newcomer("A member needs only their name, and keeps the details that are stored.")
	p.Rating = f.text(field{Name: "rating", Label: "Rating", Hint: "It seeds the draw."}, "")
	return f.tidy(p)
}

func (f *form) tidy(p eventfile.Person) tourney.Entrant {
	entrant, fault := p.Entrant()
	if fault != nil {
		f.blame(fault)
	}
	return entrant
}

// personChoice shows the id too, since two people may have one name.
func personChoice(id tourney.PlayerID, name string) choice {
	return option(id, name+" ("+string(id)+")")
}

// chooseMember asks for one of the members, or of an event's players.
func (f *form) chooseMember(x field, event tourney.EventID) tourney.PlayerID {
	members, err := f.visit.Office.Players()
	f.needs(err)
	slices.SortStableFunc(members, func(a, b tourney.Player) int { return cmp.Compare(a.Name, b.Name) })
	choices := []choice{{}}
	for _, p := range members {
		if !p.Forgotten && (event == "" || slices.Contains(p.Events, event)) {
			choices = append(choices, personChoice(p.ID, p.Name))
		}
	}
	return choose[tourney.PlayerID](f, x, "", choices...)
}
