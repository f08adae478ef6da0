package reports

import (
	"fmt"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// lastTurn shows the game's latest turn, with its number.
func (d *draft) lastTurn() {
	if d.now == nil || len(d.n.Game.Turns) == 0 {
		return
	}
	last := len(d.n.Game.Turns) - 1
	if before, err := d.n.Game.Position(last); err == nil {
		d.Add(body.Paragraph, d.who(before.ToMove())+" played:")
		d.Add(body.Turn, numberedTurn(before, d.n.Game.Turns[last].Moves))
	}
}

func numberedTurn(before *rules.Position, moves []string) string {
	return before.Label() + " " + before.Variant().Join(moves)
}

func (d *draft) chat() {
	if lines := describe.Lines(d.n.Chat); len(lines) > 0 {
		from := "Your opponent"
		if d.n.Side != nil {
			from = d.who(d.n.Side.Other())
		}
		d.Add(body.Paragraph, from+" wrote to you:")
		d.Add(body.Chat, lines...)
	}
}

// situation says how the game stands: who is to play what and by when, or how it ended.
func (d *draft) situation() {
	switch g := d.n.Game; {
	case g == nil:
	case g.Status != tourney.Playing:
		d.Add(body.Paragraph, "The game is over: "+outcomeOf(*g)+". "+english.Sentence(g.Ending))
	case g.OnHold:
		d.Add(body.Paragraph, english.Sentence("No clock runs and no move is taken: "+g.Stopped))
	case d.toMove():
		d.Add(body.Urgent, append([]string{d.task(), d.check(), d.drawOffer()}, d.clock()...)...)
	default:
		d.Add(body.Paragraph, strings.Join(append([]string{d.task(), d.check()}, d.clock()...), " "), d.drawOffer())
	}
}

func outcomeOf(g tourney.Game) string {
	if g.Status == tourney.Cancelled {
		return "cancelled"
	}
	return describe.Result(g.Result)
}

func (d *draft) task() string {
	side := d.n.Game.ToMove
	switch {
	case !d.plays(side):
		return fmt.Sprintf("%s (%s) is to play.", d.who(side), side)
	case d.now == nil:
		return fmt.Sprintf("You are to play, as %s.", side)
	}
	return fmt.Sprintf("You have %s to play, as %s, in turn %d.", d.now.Due(), side, d.now.Number())
}

func (d *draft) check() string {
	switch {
	case d.now == nil || !d.now.InCheck():
		return ""
	case d.toMove():
		return "You are in check."
	}
	return d.now.ToMove().String() + " is in check."
}

func (d *draft) drawOffer() string {
	switch offer := d.n.Game.DrawOffer; {
	case offer == nil:
		return ""
	case d.plays(*offer):
		return "Your offer of a draw is open until your opponent moves."
	case d.n.Side == nil:
		return d.who(*offer) + " has a draw offer open."
	case d.paper:
		return d.who(*offer) + " offers a draw, which you may accept on the reply slip."
	default:
		return d.who(*offer) + " offers a draw: to accept, reply with the word “draw” alone. The offer lapses when you move."
	}
}

// clock says by when the turn is due, or why no clock runs.
func (d *draft) clock() []string {
	g, whose := d.n.Game, "Their"
	if d.toMove() {
		whose = "Your"
	}
	// That a turn is played by post is no news to a player on paper, whose time counts all the same.
	stopped := g.Deadline.IsZero() && g.Stopped != ""
	switch byPost := d.paper && d.toMove(); {
	case stopped && (!byPost || !g.ByPost):
		return []string{english.Sentence(whose + " clock is not running: " + g.Stopped)}
	case byPost && d.n.Event != nil:
		return []string{"Please post your reply within " + span.Words(d.n.Event.Settings.ReplyWithin) + " of receiving this letter."}
	case g.Deadline.IsZero() && d.n.Topic == tourney.TopicReceipt && d.n.Event != nil:
		// The opponent's clock starts with their prompt, which goes out after this.
		return []string{"They have " + span.Words(d.n.Event.Settings.ReplyWithin) + " to answer."}
	case g.Deadline.IsZero():
		return nil
	}
	left := g.Deadline.Sub(d.n.At)
	lines := []string{fmt.Sprintf("%s deadline is %s, in %s.", whose, d.moment(g.Deadline), span.Words(left))}
	if left < 0 {
		lines[0] = fmt.Sprintf("%s deadline passed on %s.", whose, d.moment(g.Deadline))
	}
	switch {
	case g.Reserve <= 0:
	case left >= 0:
		lines = append(lines, fmt.Sprintf("%s reserve of %s can extend that to %s.", whose, span.Words(g.Reserve), d.moment(g.Expires)))
	case g.Expires.After(d.n.At):
		lines = append(lines, fmt.Sprintf("%s reserve is in use, and runs out on %s.", whose, d.moment(g.Expires)))
	default:
		lines = append(lines, whose+" reserve has run out too.")
	}
	return lines
}

// diagram adds a board from the recipient's side, with a turn's squares marked.
func (d *draft) diagram(diagram rules.Diagram, turn rules.Turn, caption string) {
	var view board.View
	if d.n.Side != nil {
		view.Side = *d.n.Side
	}
	for _, move := range turn.Moves {
		view.Marked = append(view.Marked, move.Squares...)
	}
	d.AddDiagram(diagram, view, fmt.Sprintf("%s, from %s's side.", caption, view.Side))
}

// position adds the board as it stands.
func (d *draft) position() {
	if d.now == nil {
		return
	}
	g, caption := d.n.Game, "The position now"
	switch {
	case g.Status != tourney.Playing:
		caption = "The final position"
	case len(g.Turns) == 0:
		caption = "The start position"
	}
	// With no turn yet, or one that corrected rules would refuse, nothing is marked.
	last, _ := g.Replay(len(g.Turns) - 1)
	d.diagram(d.now.Diagram(), last, caption)
}

// score adds all the moves of the game.
func (d *draft) score() {
	if d.now == nil || len(d.n.Game.Turns) == 0 {
		return
	}
	g := d.n.Game
	lines := rules.Score(d.start, g.Moves())
	if !d.start.Variant().MultiMove() {
		lines = body.Pack(lines)
	}
	heading := "The moves so far"
	if g.Status != tourney.Playing {
		heading, lines = "The whole game", append(lines, outcomeOf(*g))
	}
	d.Add(body.Heading, heading)
	if rank := unusualRank(*g); rank != "" {
		d.Add(body.Paragraph, "From the back rank "+rank+":")
	}
	d.Add(body.Moves, lines...)
}

// unusualRank returns a game's back rank, unless it is the usual one of its variant.
func unusualRank(g tourney.Game) string {
	if variant, err := rules.Lookup(g.Variant); err == nil {
		if usual, err := variant.Start(""); err == nil && usual.Nth(0).Rank == g.Setup.Rank {
			return ""
		}
	}
	return g.Setup.Rank
}
