package reports

import (
	"strings"

	"chesspost/reports/internal/body"
	"chesspost/rules"
)

// howToReply tells the player to move how to answer. It gives no example, since an example might be legal.
func (d *draft) howToReply() {
	if !d.toMove() || d.now == nil || d.n.Game.OnHold {
		return
	}
	variant := d.now.Variant()
	if d.paper {
		d.Add(body.Paragraph, d.summary(variant), d.ownLetters())
		return
	}
	how := d.say("mail.reply.type_move")
	if d.now.MovesDue() > 1 {
		slash := strings.Contains(variant.Join([]string{"one", "two"}), "/")
		how = d.say("mail.reply.type_moves", "Due", d.now.Due(), "Slash", slash)
	}
	d.tell(body.Heading, "mail.reply.heading")
	d.Add(body.Paragraph, how+" "+d.say("mail.reply.chat"), d.ownLetters(), d.say("mail.reply.or_command"))
	d.Add(body.Moves, d.lines("mail.reply.commands")...)
	d.Add(body.Paragraph, d.summary(variant))
}

func (d *draft) summary(variant *rules.Variant) string {
	return d.say("mail.reply.variant", "Variant", variant.Name(), "Summary", variant.Summary())
}

// howToPlay is the whole guide, for the welcome and for those who ask.
func (d *draft) howToPlay() {
	d.tell(body.Heading, "mail.guide.heading")
	if d.paper {
		d.Add(body.List, append(d.lines("mail.guide.on_paper"), d.postTo())...)
		return
	}
	d.Add(body.List, d.lines("mail.guide.by_mail")...)
	d.tell(body.Paragraph, "mail.guide.in_a_game")
	d.Add(body.Moves, d.lines("mail.guide.game_commands")...)
	d.tell(body.Paragraph, "mail.guide.in_any_mail", "Address", d.club.Address)
	d.Add(body.Moves, d.lines("mail.guide.general_commands")...)
	d.tell(body.Paragraph, "mail.guide.leave_dates")
}

func (d *draft) postTo() string {
	return d.say("mail.reply.post_to", "Address", addressOnOneLine(d.club.PostalAddress))
}
