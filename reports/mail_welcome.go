package reports

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/marks"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) welcome() {
	settings := d.n.Event.Settings
	d.setTitle("mail.welcome.title")
	d.tell(body.Paragraph, "mail.welcome.opening", "Event", d.eventName(), "Group", d.ownGroup(), "OnPaper", d.paper)
	d.noticeText()
	if len(d.n.Games) > 0 {
		d.tell(body.Heading, "mail.welcome.opponents")
		d.listGames(d.n.Games, func(g tourney.Game) string {
			if rank := unusualRank(g); rank != "" {
				return d.say("mail.welcome.back_rank", "Rank", rank)
			}
			return ""
		})
	}
	d.tell(body.Heading, "mail.welcome.conditions")
	d.Add(body.List, describe.Conditions(settings, d.reader)...)
	if variant, err := rules.Lookup(settings.Variant); err == nil {
		d.tell(body.Heading, "mail.welcome.rules", "Variant", variant.Name())
		d.Add(body.List, variant.Rules()...)
		if start, err := variant.Start(settings.Start); err == nil {
			d.tell(body.Heading, "mail.welcome.start")
			d.Add(body.Paragraph, start.Rules())
		}
		d.tell(body.Heading, "mail.welcome.notation")
		d.Add(body.List, append(d.notation(variant), d.ownLetters())...)
	}
	d.howToPlay()
}

var exampleMove = regexp.MustCompile(`\b[A-Za-z-]*[a-l]\d[\w=/-]*`)

// notation says how to write moves. An example may be legal somewhere, so in a mail each carries
// our mark, and is not played however a mail program breaks the lines.
func (d *draft) notation(variant *rules.Variant) []string {
	items := variant.Notation()
	if d.paper {
		return items
	}
	bar := strings.TrimSpace(marks.Moves)
	for i := range items {
		items[i] = exampleMove.ReplaceAllString(items[i], bar+"$0"+bar)
	}
	return append(items, d.say("mail.welcome.bars"))
}

// ownGroup names the recipient's stage and group, if the event has more than one.
func (d *draft) ownGroup() string {
	if d.n.Standings == nil || len(d.n.Standings.Stages) == 0 {
		return ""
	}
	stage := d.n.Standings.Stages[len(d.n.Standings.Stages)-1]
	if len(stage.Groups) < 2 && len(d.n.Event.Settings.Stages) < 2 {
		return ""
	}
	for _, group := range stage.Groups {
		if slices.ContainsFunc(group.Rows, func(row tourney.Row) bool { return row.Player.Person == d.n.To.Person }) {
			return table.Title(stage, group)
		}
	}
	return ""
}

// ownLetters gives the piece letters of the recipient's language, unless that is English.
func (d *draft) ownLetters() string {
	language := d.n.To.Language
	if language.Name() == rules.Language("").Name() {
		return ""
	}
	return d.say("mail.reply.piece_letters", "Language", language.Name(), "Letters", language.Letters())
}

func (d *draft) help() {
	d.setTitle("mail.help.title", "Club", cmp.Or(describe.Line(d.club.Name), "chesspost"))
	d.noticeText()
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
	if variant, err := rules.Lookup(s.Variant); err == nil {
		sentences = append(sentences, d.summary(variant))
	}
	sentences = append(sentences, d.reader.Text(describe.TimeAllowed(s)))
	if !s.EntriesClose.IsZero() {
		sentences = append(sentences, d.say("mail.help.entries_close", "At", d.moment(s.EntriesClose)))
	}
	d.Add(body.Paragraph, strings.Join(append(sentences, d.say("mail.help.how_to_enter")), " "))
	d.Add(body.Moves, d.say("mail.help.enter_line", "Event", s.ID), d.say("mail.help.name_line"))
}
