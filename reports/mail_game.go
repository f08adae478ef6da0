package reports

import (
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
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
		side := before.ToMove()
		d.tell(body.Paragraph, "mail.game.played", "You", d.plays(side), "Player", d.player(side))
		d.Add(body.Turn, d.numberedTurn(before, d.n.Game.Turns[last].Moves))
	}
}

func (d *draft) numberedTurn(before *rules.Position, moves []string) string {
	return before.Label() + " " + d.spell(before.Variant().Join(moves))
}

func (d *draft) chat() {
	if lines := describe.Lines(d.n.Chat); len(lines) > 0 {
		d.tell(body.Paragraph, "mail.game.chat", "Player", d.opponent())
		d.Add(body.Chat, lines...)
	}
}

// situation says how the game stands: who is to play what and by when, or how it ended.
func (d *draft) situation() {
	switch g := d.n.Game; {
	case g == nil:
	case g.Status != tourney.Playing:
		d.tell(body.Paragraph, "mail.game.over", "Outcome", d.outcome(*g), "Ending", g.Ending)
	case g.OnHold:
		d.Add(body.Paragraph, english.Sentence(d.say("mail.game.on_hold", "Reason", g.Stopped)))
	case d.toMove():
		d.Add(body.Urgent, append([]string{d.whoseTurn(), d.check(), d.drawOffer()}, d.clock()...)...)
	default:
		sentences := append([]string{d.whoseTurn(), d.check()}, d.clock()...)
		d.Add(body.Paragraph, strings.Join(sentences, " "), d.drawOffer())
	}
	d.banks()
}

func (d *draft) outcome(g tourney.Game) string {
	if g.Status == tourney.Cancelled {
		return d.say("mail.game.cancelled")
	}
	return describe.Result(g.Result)
}

// whoseTurn says who is to play what.
func (d *draft) whoseTurn() string {
	side := d.n.Game.ToMove
	switch {
	case !d.plays(side):
		return d.say("mail.game.their_turn", "Player", d.player(side), "Side", side.Text())
	case d.now == nil:
		return d.say("mail.game.your_turn", "Side", side.Text())
	}
	return d.say("mail.game.your_turn_in_full", "Due", d.now.DueText(), "Side", side.Text(), "Turn", d.now.Number())
}

func (d *draft) check() string {
	if d.now == nil || !d.now.InCheck() {
		return ""
	}
	return d.say("mail.game.check", "You", d.toMove(), "Side", d.now.ToMove().Text())
}

func (d *draft) drawOffer() string {
	switch offer := d.n.Game.DrawOffer; {
	case offer == nil:
		return ""
	case d.plays(*offer):
		return d.say("mail.draw.yours")
	case d.n.Side == nil:
		return d.say("mail.draw.open", "Player", d.player(*offer))
	case d.paper:
		return d.say("mail.draw.on_paper", "Player", d.player(*offer))
	default:
		return d.say("mail.draw.by_mail", "Player", d.player(*offer))
	}
}

// clock says by when the turn is due, or why no clock runs.
func (d *draft) clock() []string {
	g, yours := d.n.Game, d.toMove()
	stopped := g.Deadline.IsZero() && g.Stopped != ""
	switch byPost := d.paper && yours; {
	// A player on paper is not told that the post stops the clock, since their time counts all the same.
	case stopped && (!byPost || !g.ByPost):
		return []string{english.Sentence(d.say("mail.clock.stopped", "Yours", yours, "Reason", g.Stopped))}
	case byPost && d.n.Event != nil:
		return []string{d.say("mail.clock.post_within", "Time", d.allowance())}
	case g.Deadline.IsZero() && d.n.Topic == tourney.TopicReceipt && d.n.Event != nil:
		// The opponent's clock starts with their prompt, which goes out after this.
		return []string{d.say("mail.clock.they_have", "Time", d.allowance())}
	case g.Deadline.IsZero():
		return nil
	}
	left := g.Deadline.Sub(d.n.At)
	deadline := d.say("mail.clock.deadline", "Yours", yours, "Deadline", d.moment(g.Deadline), "Left", left)
	if left < 0 {
		deadline = d.say("mail.clock.passed", "Yours", yours, "Deadline", d.moment(g.Deadline))
	}
	var reserve string
	switch {
	case g.Reserve <= 0:
		return []string{deadline}
	case left >= 0:
		reserve = d.say("mail.clock.reserve", "Yours", yours, "Reserve", g.Reserve, "Expires", d.moment(g.Expires))
	case g.Expires.After(d.n.At):
		reserve = d.say("mail.clock.reserve_in_use", "Yours", yours, "Expires", d.moment(g.Expires))
	default:
		reserve = d.say("mail.clock.reserve_used", "Yours", yours)
	}
	return []string{deadline, reserve}
}

// diagram adds a board from the recipient's side, with a turn's squares marked, or only its men in words.
func (d *draft) diagram(diagram rules.Diagram, turn rules.Turn, position msg.Message) {
	if d.n.To.BoardInWords {
		d.men(diagram, d.reader.Text(position))
		return
	}
	view := d.view(board.View{})
	if d.n.Side != nil {
		view.Side = *d.n.Side
	}
	for _, move := range turn.Moves {
		view.Marked = append(view.Marked, move.Squares...)
	}
	d.AddDiagram(diagram, view, d.say("mail.diagram.caption", "Position", position, "Side", view.Side.Text()))
}

// view puts a board's letters and words into the recipient's language.
func (d *draft) view(v board.View) board.View {
	v.Letters, v.Language = d.spelling(), d.reader.Language
	return v
}

// men adds a board in words alone, with a line for each kind of man.
func (d *draft) men(diagram rules.Diagram, heading string) {
	d.Add(body.Heading, heading)
	for _, sentence := range d.view(board.View{}).InWords(diagram) {
		d.Add(body.Moves, strings.SplitAfter(sentence, ";")...)
	}
}

// position adds the board as it stands, and any link to it.
func (d *draft) position() {
	switch g := d.n.Game; {
	case d.now == nil:
	case g.Status != tourney.Playing:
		d.positionCalled("mail.diagram.final")
	case len(g.Turns) == 0:
		d.positionCalled("mail.diagram.start")
	default:
		d.positionCalled("mail.diagram.now")
	}
	if d.n.Link != "" && d.awaitsTurn() {
		d.tell(body.Paragraph, "web.game_link")
		d.Add(body.Link, d.n.Link)
	}
}

func (d *draft) positionCalled(caption msg.ID) {
	// With no turn yet, or one that corrected rules would refuse, nothing is marked.
	last, _ := d.n.Game.Replay(len(d.n.Game.Turns) - 1)
	d.diagram(d.now.Diagram(), last, msg.New(caption))
}

// score adds all the moves of the game.
func (d *draft) score() {
	if d.isPart || d.now == nil || len(d.n.Game.Turns) == 0 {
		return
	}
	g := d.n.Game
	lines := rules.Score(d.start, g.Moves())
	for i := range lines {
		lines[i] = d.spell(lines[i])
	}
	if !d.start.Variant().MultiMove() {
		lines = body.Pack(lines)
	}
	over := g.Status != tourney.Playing
	if over {
		lines = append(lines, d.outcome(*g))
	}
	heading := d.say("mail.score.heading", "Over", over)
	if d.paper { // where lines are dear
		lines = []string{d.say("mail.letter.score", "Heading", heading, "Moves", strings.Join(lines, "  "))}
	} else {
		d.Add(body.Heading, heading)
	}
	if rank := unusualRank(*g); rank != "" {
		d.tell(body.Paragraph, "mail.score.back_rank", "Rank", d.spell(rank))
	}
	d.Add(body.Moves, lines...)
}

// unusualRank returns a game's back rank, unless it is the usual one of its variant.
func unusualRank(g tourney.Game) string {
	if variant, err := g.Rules(); err == nil {
		if usual, err := variant.Start(""); err == nil && usual.Nth(0).Rank == g.Setup.Rank {
			return ""
		}
	}
	return g.Setup.Rank
}
