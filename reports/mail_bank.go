package reports

import (
	"time"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/rules"
)

// banks gives both players' time, if the event has a time bank.
func (d *draft) banks() {
	if d.n.Game == nil || d.n.Game.Banks == nil {
		return
	}
	banks := d.n.Game.Banks
	left := func(side rules.Color) any {
		if banks.Left[side] < time.Second {
			return msg.New("bank.empty")
		}
		return banks.Left[side]
	}
	if d.n.Side == nil {
		d.tell(body.Paragraph, "bank.of_both", "White", left(rules.White), "Black", left(rules.Black))
		return
	}
	own := *d.n.Side
	text := msg.New("bank.yours", "Yours", left(own), "Opponent", d.opponent(), "Theirs", left(own.Other()))
	if toGo := banks.TurnsToGo[own]; toGo > 0 && d.n.Event != nil {
		text = msg.Join(text, msg.New("bank.added", "Count", toGo, "Time", d.n.Event.Settings.TimeBank.Then))
	}
	d.Add(body.Paragraph, d.reader.Text(text))
}

// allowance is the time for the turn that is due in the notice's game, which must come with its event.
func (d *draft) allowance() time.Duration {
	if g := d.n.Game; g != nil && g.Banks != nil {
		return g.Banks.Allowance
	}
	return d.n.Event.Settings.ReplyWithin
}
