package tourney_test

import (
	"slices"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func (c *mailClub) player(who string) tourney.Player {
	players := must(c.office.Players())
	return players[slices.IndexFunc(players, func(p tourney.Player) bool { return p.ID == c.id(who) })]
}

func inItalian(turn string) tourney.Message {
	said := turnOf(turn, tourney.SetLanguage)
	said.Language = "it"
	return said
}

func TestSeveralSettingsGetOneAnswer(t *testing.T) {
	c := newMailClub(t, 2)
	said := saying(tourney.ReceiptsOff, tourney.MailDaily, tourney.SetTimeZone, tourney.SetLanguage)
	said.TimeZone, said.Language = "rome", "Italian"
	c.send(c.fresh("black"), said, "black note: Europe/Rome")
	if p := c.player("black"); !p.NoReceipts || !p.DailyMail || p.TimeZone != "Europe/Rome" || p.Language != "it" {
		t.Errorf("the settings are %+v", p)
	}
	said = saying(tourney.ReceiptsOff, tourney.ReceiptsOn, tourney.MailEach, tourney.SetTimeZone, tourney.SetLanguage)
	said.TimeZone, said.Language = "west", "Klingon"
	c.send(c.fresh("black"), said, "black note: Brazil/West")
	if p := c.player("black"); !p.NoReceipts || p.DailyMail || p.TimeZone != "Europe/Rome" || p.Language != "it" {
		t.Errorf("after unclear settings they are %+v", p)
	}
}

func TestTheWordLanguageAloneChangesNothing(t *testing.T) {
	c := newMailClub(t, 2)
	c.setLanguage("black", "it")
	c.send(c.fresh("black"), saying(tourney.SetLanguage), "black note: Deutsch (de)")
	if p := c.player("black"); p.Language != "it" || p.MailLanguage != "it" {
		t.Errorf("the letters are %q and the mail is in %q, want Italian still", p.Language, p.MailLanguage)
	}
}

func TestAChangeOfLettersMisreadsNoTurn(t *testing.T) {
	for name, run := range map[string]func(*mailClub){
		"the same in both": func(c *mailClub) {
			c.send(c.reply("white"), inItalian("Cc3"), "white receipt", "white note", "black prompt")
		},
		"legal only in the new": func(c *mailClub) {
			c.send(c.reply("white"), inItalian("Re2"), "white receipt", "white note", "black prompt")
		},
		"legal only in the old": func(c *mailClub) {
			c.send(c.reply("white"), inItalian("Rg1"), "white confirm: Rg1", "white note")
		},
		"two turns": func(c *mailClub) {
			italian := rules.Language("it").NameText().In("it")
			c.send(c.reply("white"), inItalian("Rf1"), "white confirm: "+italian, "white note")
		},
		"in reply to an earlier prompt": func(c *mailClub) {
			earlier := c.reply("white")
			c.send(c.fresh("white"), inItalian(""), "white note")
			c.send(earlier, turnOf("Rf1"), "white confirm: Kf1")
			c.send(c.reply("white"), turnOf("Rf1"), "white receipt", "black prompt")
			c.expectGame("e4 e5 Nf3 Nc6 Bc4 Bc5 Kf1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2)
			for i, turn := range []string{"e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"} {
				c.move([]string{"white", "black"}[i%2], turn)
			}
			run(c)
		})
	}
}
