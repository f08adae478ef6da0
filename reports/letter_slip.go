package reports

import "chesspost/reports/internal/pdfdoc"

// A game's line of the slip has its name, the boxes for its moves and two to tick. All is in millimetres.
const (
	slipBoxesLeft  = letterLeft + 47
	slipTicksLeft  = letterRight - 31
	slipTickWidth  = 31.0 // its label may stand out into the margin
	slipBoxesInRow = 3
	slipRowHeight  = 10.0
	// slipCommandHeight is below the boxes, slipHeadHeight above the first game, and slipFootHeight below the last.
	slipCommandHeight = 4.5
	slipHeadHeight    = 9.0
	slipFootHeight    = 20.0
	// slipMostBoxes is more than any real series has needed; the rest go on the back.
	slipMostBoxes = 60
)

func (t dueTurn) boxes() int { return min(t.now.MovesDue(), slipMostBoxes) }

func (t dueTurn) height() float64 {
	return slipRowHeight*float64((t.boxes()+slipBoxesInRow-1)/slipBoxesInRow) + slipCommandHeight
}

// slip sets the reply slip at the foot of the letter's last page. One that no page can hold runs on over several.
func (l *letter) slip() {
	d, height := l.last, slipHeadHeight+slipFootHeight
	for _, turn := range l.due {
		height += turn.height()
	}
	l.y = max(l.y, l.besideUntil)
	l.makeRoom(height + 3)
	l.y = max(l.y, letterBottom-height-0.1)
	l.SetLineWidth(0.2)
	l.SetDashPattern([]float64{2, 1.5}, 0)
	l.Line(10, l.y, 200, l.y)
	l.SetDashPattern(nil, 0)
	l.SetFont(pdfdoc.Font, "", 12)
	l.Text(12, l.y+1.5, "✂")

	const width = letterRight - letterLeft
	l.SetFont(pdfdoc.Font, "B", 11)
	l.TextIn(d.say("mail.slip.heading", "Name", d.n.To.Name),
		pdfdoc.Box{X: letterLeft, Y: l.y + 2, Width: width, Height: slipHeadHeight - 2.5})
	l.y += slipHeadHeight
	for _, turn := range l.due {
		l.slipGame(turn)
	}
	l.makeRoom(slipFootHeight)
	l.SetFont(pdfdoc.Font, "", 10)
	for i, date := range []string{d.say("mail.slip.received"), d.say("mail.slip.posted")} {
		left := letterLeft + float64(i)*(width/2+3)
		l.Text(left, l.y+7, date)
		l.Line(left+max(27, l.GetStringWidth(date)+2), l.y+7.5, left+width/2-3, l.y+7.5)
	}
	l.SetFont(pdfdoc.Font, "", 8)
	notes := append([]string{d.say("mail.slip.time_counted")}, l.SplitText(pdfdoc.Safe(d.postTo()), width)...)
	for i, line := range notes {
		l.Text(letterLeft, l.y+13+3.6*float64(i), line)
	}
}

func (l *letter) slipGame(turn dueTurn) {
	l.makeRoom(turn.height())
	d, g, number := l.last, turn.game, turn.now.Number()
	l.SetFont(pdfdoc.Font, "B", 10)
	const nameWidth = slipBoxesLeft - letterLeft - 1
	l.TextIn(d.say("mail.slip.game", "Game", g.ID, "Turn", number),
		pdfdoc.Box{X: letterLeft, Y: l.y + 0.7, Width: nameWidth, Height: 4.2})
	l.SetFont(pdfdoc.Font, "", 8)
	against := d.say("mail.slip.against", "Side", g.ToMove.Text(), "Opponent", nameOf(g.Seat(g.ToMove.Other())))
	l.TextIn(against, pdfdoc.Box{X: letterLeft, Y: l.y + 4.8, Width: nameWidth, Height: 5.4})
	offered := g.DrawOffer != nil && *g.DrawOffer != g.ToMove
	for i, choice := range []string{d.say("mail.slip.draw", "Offered", offered), d.say("mail.slip.resign")} {
		top := l.y + 0.7 + 5*float64(i)
		l.Rect(slipTicksLeft, top, 3.5, 3.5, "D")
		l.TextIn(choice, pdfdoc.Box{X: slipTicksLeft + 5, Y: top - 0.65, Width: slipTickWidth, Height: 4.8})
	}
	l.slipBoxes(turn.boxes())
	l.Text(letterLeft, l.y+2.8, d.say("mail.slip.command", "Game", g.ID, "Player", g.Seat(g.ToMove).ID, "Turn", number))
	l.y += slipCommandHeight
}

// slipBoxes draws a numbered box for each move.
func (l *letter) slipBoxes(boxes int) {
	inRow := min(boxes, slipBoxesInRow)
	width := (slipTicksLeft - 3 - slipBoxesLeft) / float64(inRow)
	l.SetFont(pdfdoc.Font, "", 7)
	for i := range boxes {
		left := slipBoxesLeft + float64(i%inRow)*width
		if i%inRow == 0 {
			l.y += slipRowHeight
		}
		l.Rect(left, l.y-slipRowHeight, width, slipRowHeight, "D")
		l.Text(left+1, l.y-slipRowHeight+3, l.last.say("mail.slip.move", "Move", i+1))
	}
}
