package reports

import (
	"fmt"
	"strings"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) prompt() {
	g := d.n.Game
	title := "Your move against " + nameOf(g.Seat(g.ToMove.Other()))
	if d.n.Topic == tourney.TopicReminder {
		title = "Reminder: y" + title[1:]
	}
	d.open(title)
	d.lastTurn()
	d.situation()
	d.officeWords()
	if d.n.Topic == tourney.TopicReminder && d.n.Event != nil && !g.Deadline.IsZero() {
		d.Add(body.Paragraph, describe.Expiry(d.n.Event.Settings.OnExpiry))
	}
	d.chat()
	d.position()
	d.score()
	d.howToReply()
}

func (d *draft) receipt() {
	d.open("Your turn was played")
	d.lastTurn()
	d.officeWords()
	d.situation()
	d.position()
	d.score()
}

func (d *draft) refusal() {
	illegal := d.n.Illegal
	if d.n.Side == nil && illegal == nil {
		d.open("Nothing was done")
	} else {
		d.open("Nothing was played")
	}
	if illegal != nil {
		d.Add(body.Urgent, illegal.Reason)
	}
	d.Add(body.Paragraph, d.n.Text...)
	if d.paper {
		d.labelled("Your turn was read as:")
	} else {
		d.labelled("The mail said:")
	}
	if g := d.n.Game; g != nil && g.Status != tourney.Playing { // the office has said how it ended
		return
	}
	if d.toMove() && illegal != nil {
		d.Add(body.Paragraph, "It is still your move. Please send the whole turn again.")
	} else if !d.toMove() {
		d.lastTurn() // lest "nothing was played" be taken to mean that turn
	}
	d.situation()
	d.faultyPosition()
	d.score()
	d.howToReply()
}

// faultyPosition adds the board at which the referee found a fault, or else the board as it stands.
func (d *draft) faultyPosition() {
	switch illegal := d.n.Illegal; {
	case illegal == nil || illegal.Board.Boards == 0 || d.now != nil && illegal.Board == d.now.Diagram():
		d.position()
	case illegal.Move > 1:
		d.diagram(illegal.Board, rules.Turn{}, fmt.Sprintf("The position as it would be before move %d of your turn", illegal.Move))
	default:
		d.diagram(illegal.Board, rules.Turn{}, "The position as it would be after the moves that you sent")
	}
}

func (d *draft) confirm() {
	d.open("Your confirmation is needed")
	d.officeWords()
	d.Add(body.Urgent, "Nothing has been done yet. To go ahead, reply with the word “yes” alone at the top of your mail.")
	d.Add(body.Paragraph, "If you did not ask for this, or have changed your mind, just ignore this mail.")
	if d.n.Code != "" {
		d.Add(body.Paragraph, "Please keep this code in your reply, where it may stay in the quoted text:")
		d.Add(body.Moves, d.n.Code)
	}
	if d.toMove() {
		d.lastTurn()
		d.Add(body.Paragraph, strings.Join(append([]string{"It is still your move."}, d.clock()...), " "))
	}
	d.position()
}

func (d *draft) gameAsItStands() {
	d.open(fmt.Sprintf("Game %v as it stands", d.n.Game.ID))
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
	const tried = "You tried this turn, which your opponent has not been shown:"
	d.open("Only a trial: nothing was played")
	if illegal := d.n.Illegal; illegal != nil {
		d.labelled(tried)
		d.Add(body.Urgent, "It would be refused.", illegal.Reason)
		d.situation()
		d.faultyPosition()
		return
	}
	d.officeWords()
	if d.now == nil {
		return
	}
	d.Add(body.Paragraph, tried)
	d.Add(body.Turn, numberedTurn(d.now, d.n.Trial))
	turn, err := d.now.Play(d.now.Variant().Join(d.n.Trial), "")
	switch {
	case err != nil:
		d.Add(body.Paragraph, "The game has moved on since, and the turn no longer fits.")
	case turn.After.Outcome().Over():
		outcome := turn.After.Outcome()
		d.Add(body.Paragraph, "It is legal, and would end the game "+describe.Result(outcome.Result)+": "+outcome.Words()+".")
	case turn.After.InCheck():
		d.Add(body.Paragraph, "It is legal, and gives check.")
	default:
		d.Add(body.Paragraph, "It is legal.")
	}
	if err != nil {
		d.situation()
		d.position()
		return
	}
	if d.toMove() {
		d.Add(body.Paragraph, "To play it, reply with the same moves and without the word “try” before them.")
	}
	d.situation()
	d.diagram(turn.After.Diagram(), turn, "The position as it would be")
}
