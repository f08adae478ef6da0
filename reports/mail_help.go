package reports

import (
	"cmp"
	"strings"

	"chesspost/internal/english"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/tourney"
)

func (d *draft) help() {
	d.setTitle("mail.help.title", "Club", cmp.Or(describe.Line(d.club.Name), "chesspost"))
	d.noticeText()
	d.languages()
	if len(d.n.Events) > 0 {
		d.tell(body.Heading, "mail.help.open_events")
		for _, event := range d.n.Events {
			d.openEvent(event.Settings)
		}
	}
	d.howToPlay()
	d.Add(body.Paragraph, d.ownLetters())
}

func (d *draft) openEvent(s tourney.Settings) {
	sentences := []string{english.Sentence(describe.Shorten(s.Name, longestEventName))}
	if variant, err := s.Rules(); err == nil {
		sentences = append(sentences, d.summary(variant))
	}
	sentences = append(sentences, d.reader.Text(describe.TimeAllowed(s)))
	if !s.EntriesClose.IsZero() {
		sentences = append(sentences, d.say("mail.help.entries_close", "At", d.moment(s.EntriesClose)))
	}
	d.Add(body.Paragraph, strings.Join(append(sentences, d.say("mail.help.how_to_enter")), " "))
	d.Add(body.Moves, d.say("mail.help.enter_line", "Event", s.ID), d.say("mail.help.name_line"))
}
