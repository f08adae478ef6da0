package reports

import (
	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) prompt() {
	g, reminder := d.n.Game, d.n.Topic == tourney.TopicReminder
	d.setTitle("mail.prompt.title", "Reminder", reminder, "Opponent", d.player(g.ToMove.Other()))
	d.lastTurn()
	d.situation()
	d.noticeText()
	if reminder && d.n.Event != nil && !g.Deadline.IsZero() {
		d.Add(body.Paragraph, d.reader.Text(describe.Expiry(d.n.Event.Settings.OnExpiry)))
	}
	d.chat()
	d.position()
	d.score()
	d.howToReply()
}

func (d *draft) receipt() {
	d.setTitle("mail.receipt.title")
	d.lastTurn()
	d.ownChat("mail.own_chat.gets")
	d.noticeText()
	d.chat()
	d.situation()
	if e := d.n.Event; e != nil && !e.Settings.NoTakeBacks && d.n.Game.Status == tourney.Playing {
		d.tell(body.Paragraph, "mail.receipt.undo", "Opponent", d.opponent())
	}
	d.otherGames()
	d.position()
	d.score()
}

func (d *draft) refusal() {
	illegal := d.n.Illegal
	d.setTitle("mail.refusal.title", "AboutGame", d.refusesTurn())
	if illegal != nil {
		d.Add(body.Urgent, d.spelt(illegal.Text())...)
	}
	d.Add(body.Paragraph, d.n.Text...)
	d.quoteAfter("mail.refusal.quote", "OnPaper", d.paper)
	d.conditionalMoves()
	if g := d.n.Game; g != nil && g.Status != tourney.Playing { // the notice's text says how it ended
		return
	}
	if d.toMove() && illegal != nil {
		d.tell(body.Paragraph, "mail.refusal.send_again")
	} else if !d.toMove() {
		d.lastTurn() // so that "nothing was played" is not taken to mean that turn
	}
	d.situation()
	d.faultyPosition()
	d.score()
	d.howToReply()
}

// refusesTurn reports whether a refusal is about a game, as against a command.
func (d *draft) refusesTurn() bool { return d.n.Side != nil || d.n.Illegal != nil }

// faultyPosition adds the board as it stands, after the one at which the referee found a fault if that differs.
func (d *draft) faultyPosition() {
	switch illegal := d.n.Illegal; {
	case illegal == nil || illegal.Board.Boards == 0 || d.now != nil && illegal.Board == d.now.Diagram():
		d.position()
		return
	case illegal.Move > 1:
		d.diagram(illegal.Board, rules.Turn{}, msg.New("mail.diagram.before_fault", "Move", illegal.Move))
	default:
		d.diagram(illegal.Board, rules.Turn{}, msg.New("mail.diagram.after_fault"))
	}
	if d.now != nil {
		d.positionCalled("mail.diagram.real")
	}
}

func (d *draft) gameAsItStands() {
	d.setTitle("mail.board.title", "Game", d.n.Game.ID)
	d.ruling()
	d.lastTurn()
	d.situation()
	d.chat()
	d.position()
	d.score()
	if d.n.Title == "" { // after a ruling, a prompt follows or has been sent
		d.howToReply()
	}
}

func (d *draft) trial() {
	d.setTitle("mail.trial.title")
	if illegal := d.n.Illegal; illegal != nil {
		d.quoteAfter("mail.trial.tried")
		d.Add(body.Urgent, d.spelt(rules.Text(msg.New("mail.trial.refused")), illegal.Text())...)
		d.situation()
		d.faultyPosition()
		return
	}
	d.noticeText()
	if d.now == nil {
		return
	}
	d.tell(body.Paragraph, "mail.trial.tried")
	d.Add(body.Turn, d.numberedTrial())
	turn, ok := d.playTrial()
	if !ok {
		d.tell(body.Paragraph, "mail.trial.outdated")
		d.situation()
		d.position()
		return
	}
	if end := turn.After.Outcome(); end.Over() {
		d.tell(body.Paragraph, "mail.trial.ends_game", "Result", describe.Result(end.Result), "Reason", end.Text())
	} else {
		d.tell(body.Paragraph, "mail.trial.legal", "Check", turn.After.InCheck())
	}
	if d.toMove() {
		d.tell(body.Paragraph, "mail.trial.how_to_play")
	}
	d.situation()
	d.diagram(turn.After.Diagram(), turn, msg.New("mail.diagram.trial"))
}
