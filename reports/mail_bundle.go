package reports

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/tourney"
)

var bundleTitles = map[tourney.Topic]msg.ID{
	tourney.TopicReceipt: "mail.bundle.receipts", tourney.TopicHeld: "mail.bundle.held",
	tourney.TopicConfirm: "mail.bundle.questions", tourney.TopicRefusal: "mail.bundle.refusals",
}

// draftMail drafts a notice, or each of its parts with the most urgent first.
func draftMail(n tourney.Notice, club Club) (*draft, error) {
	if len(n.Parts) == 0 {
		return draftNotice(n, club, inMail)
	}
	d, latest := newDraft(n, club, inMail), map[tourney.GameID]tourney.Game{}
	for i, one := range n.Parts {
		one.Standings, one.Games = nil, nil // these are left out, as is the score, to keep the mail short
		part, err := draftNotice(withoutRepeats(one, n.Parts[i+1:]), club, inBundle)
		if err != nil {
			return nil, err
		}
		d.parts, latest[one.Game.ID] = append(d.parts, part), *one.Game
	}
	slices.SortStableFunc(d.parts, func(a, b *draft) int {
		one, other := latest[a.n.Game.ID], latest[b.n.Game.ID]
		return cmp.Or(d.compareUrgency(one, other), cmp.Compare(one.ID, other.ID))
	})
	d.bundle()
	d.signOff()
	return d, nil
}

// bundle says how to answer, and then shows each game as its own mail would.
func (d *draft) bundle() {
	if d.n.Topic == tourney.TopicDaily {
		d.setTitle("mail.bundle.daily", "Day", msg.Day(d.n.At.In(d.reader.Zone)))
	} else {
		d.setTitle(cmp.Or(bundleTitles[d.n.Topic], "mail.bundle.answers"))
	}
	due := d.dueParts()
	if len(due) > 1 && d.n.Topic == tourney.TopicDaily {
		d.Add(body.List, listed(d, due, func(part *draft) string {
			return d.say("mail.bundle.listed",
				"Game", part.n.Game.ID, "Opponent", part.opponent(), "Due", part.previewDeadline())
		})...)
	}
	d.howToAnswerSeveral(due)
	event := d.parts[0].eventName()
	severalEvents := slices.ContainsFunc(d.parts, func(p *draft) bool { return p.eventName() != event })
	var general []string
	for _, part := range d.parts {
		d.addPart(part, severalEvents)
		for _, line := range part.general {
			if !slices.Contains(general, line) {
				general = append(general, line)
			}
		}
	}
	d.commandsForSeveral(general)
}

// dueParts returns the last part about each game that waits for the recipient.
func (d *draft) dueParts() (due []*draft) {
	for i, part := range d.parts {
		same := func(later *draft) bool { return later.n.Game.ID == part.n.Game.ID }
		if (part.awaitsTurn() || part.n.Code != "") && !slices.ContainsFunc(d.parts[i+1:], same) {
			due = append(due, part)
		}
	}
	return due
}

func (d *draft) howToAnswerSeveral(due []*draft) {
	placeholder := d.say("mail.bundle.your_turn")
	switch {
	case len(due) == 0:
		d.tell(body.Paragraph, "mail.next.nothing")
		return
	case due[0].n.Code != "":
		placeholder = d.say("mail.bundle.your_answer")
		d.tell(body.Paragraph, "mail.bundle.how_to_confirm")
	case len(due) == 1:
		d.tell(body.Paragraph, "mail.bundle.how_in_one")
		return
	default:
		d.tell(body.Paragraph, "mail.bundle.how")
	}
	var example []string
	for _, part := range due[:min(len(due), 2)] {
		example = append(example, d.say("mail.bundle.line", "Game", part.n.Game.ID), placeholder)
	}
	d.Add(body.Moves, example...)
}

// addPart adds one part, under a heading that no reply can take for a game's line.
func (d *draft) addPart(part *draft, nameEvent bool) {
	game, opponent := part.n.Game.ID, part.opponent()
	switch topic := part.n.Topic; {
	case part.awaitsTurn() && topic == tourney.TopicPrompt:
		d.tell(body.Section, "mail.bundle.your_move", "Game", game, "Opponent", opponent)
	case part.awaitsTurn() && (topic == tourney.TopicReminder || topic == tourney.TopicBoard):
		d.tell(body.Section, "mail.bundle.still_your_move", "Game", game, "Opponent", opponent)
	default:
		d.tell(body.Section, "mail.bundle.about", "Game", game, "Opponent", opponent)
		d.Add(body.Paragraph, part.Body[0].Lines...)
	}
	if nameEvent {
		d.tell(body.Paragraph, "mail.bundle.in_event", "Event", part.eventName())
	}
	d.Body = append(d.Body, part.Body[1:]...)
}

// commandsForSeveral says once what the mail about each game would have said.
func (d *draft) commandsForSeveral(general []string) {
	if d.n.Topic != tourney.TopicDaily {
		return
	}
	d.tell(body.Section, "mail.bundle.more")
	if due := d.dueParts(); len(due) > 0 {
		d.tell(body.Paragraph, "mail.bundle.under_a_game")
		d.Add(body.Moves, append(d.lines("mail.reply.commands"), due[0].undo(), d.say("mail.bundle.score"))...)
	}
	d.tell(body.Paragraph, "mail.bundle.anywhere")
	d.Add(body.Moves,
		d.say("mail.bundle.standings"), d.say("mail.bundle.each"), d.boardStyle(), d.say("mail.reply.help"))
	d.Add(body.Paragraph, general...)
}

func (d *draft) bundlePreview() string {
	switch due, count := d.dueParts(), len(d.parts); {
	case d.n.Topic == tourney.TopicReceipt:
		return d.say("mail.bundle.preview_receipts", "Count", count)
	case d.n.Topic == tourney.TopicHeld:
		return d.say("mail.bundle.preview_held", "Count", count)
	case d.n.Topic != tourney.TopicDaily:
		return d.say("mail.bundle.preview_answers", "Count", count)
	case len(due) > 0:
		by := func(first string) string { return d.say("mail.bundle.preview_due", "Count", len(due), "Due", first) }
		return fitting(by, due[0].previewDeadline())
	}
	return d.say("mail.bundle.preview_results")
}
