package reports

import (
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
)

// ballot asks for a vote. It gives no example of one, since a reply may quote it.
func (d *draft) ballot() {
	b := d.n.Ballot
	d.setTitle("ballot.paper.title", "Question", describe.Line(b.Question))
	d.AddWords(b.Notes)
	if d.paper {
		d.tell(body.Paragraph, "ballot.paper.on_paper")
		for _, name := range b.Choices {
			d.tell(body.Paragraph, "ballot.paper.blank", "Name", name)
		}
		d.tell(body.Paragraph, "ballot.paper.own")
		d.tell(body.Paragraph, "ballot.paper.voter", "Name", d.n.To.Name, "Player", d.n.To.Person, "ID", b.ID)
	} else {
		d.tell(body.Paragraph, "ballot.paper.choices")
		var lines []string
		for i, name := range b.Choices {
			lines = append(lines, d.say("ballot.numbered", "Number", i+1, "Name", name))
		}
		d.Add(body.Moves, lines...)
		d.tell(body.Paragraph, "ballot.paper.by_mail")
	}
	d.tell(body.Urgent, "ballot.paper.closes", "Closes", d.moment(b.Closes))
	d.tell(body.Paragraph, "ballot.paper.terms")
}
