package reports

import "chesspost/reports/internal/pdfdoc"

const (
	slipBoxesInRow = 6
	slipRowHeight  = 11.0
	// slipMostBoxes is more than any real series has needed; the rest go on the back.
	slipMostBoxes = 60
)

// slip sets the reply slip at the foot of the letter's last page.
func (l *letter) slip() {
	d := l.draft
	g, due := d.n.Game, d.now.MovesDue()
	boxes := min(due, slipMostBoxes)
	inRow := min(boxes, slipBoxesInRow)
	height := 45 + slipRowHeight*float64((boxes+inRow-1)/inRow)
	l.y = max(l.y, l.besideUntil)
	l.makeRoom(height + 2)
	l.y = letterBottom - height
	l.SetLineWidth(0.2)
	l.SetDashPattern([]float64{2, 1.5}, 0)
	l.Line(10, l.y, 200, l.y)
	l.SetDashPattern(nil, 0)
	l.SetFont(pdfdoc.Font, "", 12)
	l.Text(12, l.y+1.5, "✂")

	const width = letterRight - letterLeft
	l.SetFont(pdfdoc.Font, "B", 11)
	l.Text(letterLeft, l.y+7, d.say("mail.slip.heading", "Game", g.ID, "Turn", d.now.Number(), "Count", due))
	l.SetFont(pdfdoc.Font, "", 9)
	from := d.say("mail.slip.from", "Player", d.player(g.ToMove), "Side", d.side(g.ToMove), "Event", d.eventName())
	l.Text(letterLeft, l.y+12, l.Fit(from, width))
	l.y += 15
	l.slipBoxes(boxes, inRow)

	l.SetFont(pdfdoc.Font, "", 10)
	offered := g.DrawOffer != nil && *g.DrawOffer != g.ToMove
	for i, field := range []struct{ date, choice string }{
		{d.say("mail.slip.received"), d.say("mail.slip.draw", "Offered", offered)},
		{d.say("mail.slip.posted"), d.say("mail.slip.resign")},
	} {
		left := letterLeft + float64(i)*(width/2+3)
		l.Text(left, l.y+10, field.date)
		l.Line(left+27, l.y+10.5, left+width/2-3, l.y+10.5)
		l.Rect(left, l.y+15, 4, 4, "D")
		l.Text(left+6, l.y+18.3, field.choice)
	}
	l.SetFont(pdfdoc.Font, "", 8)
	notes := append([]string{d.say("mail.slip.time_counted")}, l.SplitText(pdfdoc.Safe(d.postTo()), width)...)
	for i, line := range notes {
		l.Text(letterLeft, l.y+25+3.6*float64(i), line)
	}
}

// slipBoxes draws a numbered box for each move.
func (l *letter) slipBoxes(boxes, inRow int) {
	width := (letterRight - letterLeft) / float64(inRow)
	l.SetFont(pdfdoc.Font, "", 7)
	for i := range boxes {
		left := letterLeft + float64(i%inRow)*width
		if i%inRow == 0 {
			l.y += slipRowHeight
		}
		l.Rect(left, l.y-slipRowHeight, width, slipRowHeight, "D")
		l.Text(left+1, l.y-slipRowHeight+3, l.draft.say("mail.slip.move", "Move", i+1))
	}
}
