package reports

import (
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/rules"
)

// howToReply tells the player to move how to answer. It gives no example, since an example might be legal.
func (d *draft) howToReply() {
	if !d.awaitsTurn() || d.now == nil {
		return
	}
	variant := d.now.Variant()
	if d.paper || d.isPart {
		d.general = []string{d.summary(variant), d.ownLetters()}
		return
	}
	how := d.say("mail.reply.type_move")
	if d.now.MovesDue() > 1 {
		slash := strings.Contains(variant.Join([]string{"one", "two"}), "/")
		how = d.say("mail.reply.type_moves", "Due", d.now.DueText(), "Slash", slash)
	}
	d.tell(body.Heading, "mail.reply.heading")
	d.Add(body.Paragraph, how, d.otherWords(), d.ownLetters(), d.say("mail.reply.or_command"))
	d.Add(body.Moves, append(d.lines("mail.reply.commands"), d.undo(), d.boardStyle(), d.say("mail.reply.help"))...)
	d.Add(body.Paragraph, d.summary(variant))
}

// otherWords says what becomes of words that are not moves or commands.
func (d *draft) otherWords() string {
	var held string
	switch e := d.n.Event; {
	case e == nil:
		held = d.say("mail.reply.may_be_held")
	case e.Settings.UndoWithin > 0:
		held = d.say("mail.reply.held", "Time", e.Settings.UndoWithin)
	}
	return d.say("mail.reply.other_words", "Held", held)
}

// undo explains that command, as far as the event allows it.
func (d *draft) undo() string {
	switch e := d.n.Event; {
	case e == nil || !e.Settings.NoTakeBacks:
		return d.say("mail.reply.undo")
	case e.Settings.UndoWithin > 0:
		return d.say("mail.reply.undo_held")
	}
	return ""
}

// boardStyle gives the command for the kind of board that the recipient does not get.
func (d *draft) boardStyle() string {
	return d.say("mail.reply.board_style", "InWords", d.n.To.BoardInWords)
}

func (d *draft) summary(variant *rules.Variant) string {
	return d.say("mail.reply.variant", "Variant", variant.NameText(), "Summary", variant.SummaryText())
}

// howToPlay is the whole guide, for the welcome and for those who ask.
func (d *draft) howToPlay() {
	d.tell(body.Heading, "mail.guide.heading")
	if d.paper {
		d.Add(body.List, append(d.lines("mail.guide.on_paper"), d.postTo())...)
		return
	}
	d.Add(body.List, append(d.lines("mail.guide.by_mail"), d.otherWords())...)
	d.tell(body.Paragraph, "mail.guide.in_a_game")
	d.Add(body.Moves, append(d.lines("mail.guide.game_commands"), d.undo())...)
	d.tell(body.Paragraph, "mail.guide.in_any_mail", "Address", d.club.Address)
	commands := d.lines("mail.guide.general_commands")
	if !d.n.NoChallenges {
		commands = append(commands, d.say("mail.guide.challenge"))
	}
	d.Add(body.Moves, commands...)
	d.tell(body.Paragraph, "mail.guide.leave_dates")
	if d.n.To.SharesAddress {
		d.tell(body.Paragraph, "mail.guide.shared_address")
		d.tell(body.Moves, "mail.guide.name_line", "Name", d.n.To.Name)
	}
}

// languages says in each language how to choose it, for a reader who understands nothing else.
func (d *draft) languages() {
	var lines []string
	for _, language := range msg.Languages() {
		offer := msg.New("mail.language.by_mail", "Code", language.Code())
		if d.paper {
			offer = msg.New("mail.language.on_paper")
		}
		lines = append(lines, msg.Reader{Language: language}.Text(offer))
	}
	d.Add(body.Moves, lines...)
}

func (d *draft) postTo() string {
	return d.say("mail.reply.post_to", "Address", addressOnOneLine(d.club.PostalAddress))
}
