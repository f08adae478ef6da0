package daemon

import (
	"regexp"
	"testing"

	"chesspost/internal/msg"
	"chesspost/internal/testkit/leftover"
	"chesspost/rules"
	"chesspost/tourney"
)

// chooseLanguages gives each player of every third seed another language. They still type English letters.
func (s *simulation) chooseLanguages() {
	if s.seed%3 != 0 {
		return
	}
	all := msg.Languages()
	s.do(tourney.AddMembers{Members: entrants(3)})
	for i, p := range entrants(3) {
		language := rules.Language(all[(s.seed/3+i)%len(all)])
		s.do(tourney.EditPlayer{Player: p.ID, MailLanguage: &language, Language: new(rules.Language(""))})
	}
}

var peoplesLines = regexp.MustCompile(`(?m)^» .*`)

// checkLanguages looks for English in the mail of the players who chose another language.
func (s *simulation) checkLanguages() {
	for _, m := range s.ours {
		n := m.notice
		text := m.Subject + "\n" + peoplesLines.ReplaceAllString(m.Text, "")
		theirs := []string{"Ann Sample Open Club", n.Quote, "then"} // a faulty conditional line is shown as typed
		if words := leftover.English(text, msg.Language(n.To.MailLanguage), theirs...); words != nil {
			s.violatef("%v has %q in English:\n%s", m, words, m.Text)
		}
	}
}

// offersClaim reports whether a notice tells its reader that they may claim the game.
func offersClaim(n tourney.Notice) bool {
	return n.Title == msg.Reader{Language: msg.Language(n.To.MailLanguage)}.Say("clock.may_claim_title")
}

func TestEnglishIsFoundInAnItalianMail(t *testing.T) {
	italian := msg.Reader{Language: "it"}.Say("mail.next.nothing")
	if found := leftover.English(italian, "it"); found != nil {
		t.Errorf("%q is taken for English in %q", found, italian)
	}
	if found := leftover.English(italian+" The clock", "it"); len(found) != 2 {
		t.Errorf("only %q is found", found)
	}
}
