package page

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// Addressee is the player for whom the page is worded, if any.
func (v *Visit) Addressee() *tourney.Player { return cmp.Or(v.Linked, v.Who.Player) }

// Reader words things for the visitor: in the player's time zone if they have one, and else in the director's.
func (v *Visit) Reader() msg.Reader {
	reader := msg.Reader{Language: v.language(), Zone: v.Config.TimeZone}
	if p := v.Who.Player; p != nil && p.TimeZone != "" {
		if zone, err := time.LoadLocation(p.TimeZone); err == nil {
			reader.Zone = zone
		}
	}
	return reader
}

// Say puts a message into words for the visitor.
func (v *Visit) Say(id msg.ID, facts ...any) string { return v.Reader().Say(id, facts...) }

// language is English for an official, except on a player's pages. A stranger's is the one that their browser asks for.
func (v *Visit) language() msg.Language {
	player := v.Addressee()
	switch {
	case v.Who.Official != "" && (player == nil || strings.HasPrefix(v.R.URL.Path, Console)):
		return ""
	case player != nil:
		return msg.Language(player.MailLanguage)
	}
	_, best := language.MatchStrings(matcher(), v.R.Header.Get("Accept-Language"))
	return msg.Languages()[best]
}

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, l := range msg.Languages() {
		tags = append(tags, language.Make(l.Code()))
	}
	return language.NewMatcher(tags)
})
