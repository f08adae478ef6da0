package intent_test

import (
	"testing"

	"chesspost/tourney"
)

func TestSettings(t *testing.T) {
	zone, language := commands(tourney.SetTimeZone), commands(tourney.SetLanguage)
	checkTyped(t, game(t, "extinction", "1. e4 e5"), map[string]message{
		"Receipts off.¶mail daily please":  {Commands: commands(tourney.ReceiptsOff, tourney.MailDaily)},
		"Nf3¶receipts on¶Mail each":        {Turn: "Nf3", Commands: commands(tourney.ReceiptsOn, tourney.MailEach)},
		"time zone Europe/Rome¶2. Nf3":     {Turn: "2. Nf3", Numbered: true, Commands: zone, TimeZone: "Europe/Rome"},
		"Timezone: new york":               {Commands: zone, TimeZone: "new york"},
		"Nf3¶¶time zone UTC+2":             {Turn: "Nf3", Commands: zone, TimeZone: "UTC+2"},
		"time zone UTC+5:30":               {Commands: zone, TimeZone: "UTC+5:30"},
		"time zone Rome¶time zone Oslo":    {Commands: zone, TimeZone: "Rome, Oslo"},
		"Nf3¶language it":                  {Turn: "Nf3", Commands: language, Language: "it"},
		"My language is German":            {Commands: language, Language: "German"},
		"language":                         {Commands: language},
		"Nf3¶language wait":                {Turn: "Nf3", Worded: true, Commands: language, Language: "wait"},
		"Nf3¶Languages are hard":           {Turn: "Nf3", Worded: true, Chat: "Languages are hard"},
		"Nf3¶Language is no barrier to us": {Turn: "Nf3", Worded: true, Chat: "Language is no barrier to us"},
	})
}
