package reports

import (
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
)

// held shows a turn that silence will play, so that a misreading can still be stopped.
func (d *draft) held() {
	opponent := d.opponent()
	d.setTitle("mail.held.title")
	d.tell(body.Paragraph, "mail.held.turn", "Opponent", opponent)
	d.Add(body.Turn, d.numberedTrial())
	paused, left := d.n.Due.IsZero(), d.n.Due.Sub(d.n.At)
	if paused {
		d.tell(body.Urgent, "mail.held.when_resumed")
	} else {
		d.tell(body.Urgent, "mail.held.when", "Due", d.moment(d.n.Due), "Ahead", left > 0, "Left", left)
	}
	if !d.ownChat("mail.own_chat.will_get") {
		d.tell(body.Paragraph, "mail.own_chat.none", "Opponent", opponent)
	}
	d.noticeText()
	if d.isPart { // the mail says once how to answer
		d.trialPosition()
		return
	}
	d.tell(body.Paragraph, "mail.held.meanwhile", "Opponent", opponent)
	commands := []string{d.say("mail.held.yes"), d.say("mail.held.undo")}
	if paused {
		commands = commands[1:]
	}
	d.Add(body.Moves, commands...)
	d.tell(body.Paragraph, "mail.held.other_replies")
	d.trialPosition()
	d.otherGames()
	d.code(body.Small)
}

// confirm asks for a "yes". The reader may not be the one who asked for what it describes.
func (d *draft) confirm() {
	proposes := d.numberedTrial() != ""
	if proposes {
		d.proposal()
	} else {
		d.setTitle("mail.confirm.title")
		d.noticeText()
		d.ownChat("mail.own_chat.would_get")
		d.tell(body.Urgent, "mail.confirm.say_yes")
		d.tell(body.Paragraph, "mail.confirm.or_ignore")
	}
	d.code(body.Paragraph)
	if d.toMove() {
		d.lastTurn()
		d.Add(body.Paragraph, strings.Join(append([]string{d.say("mail.confirm.still_your_move")}, d.clock()...), " "))
	}
	if proposes {
		d.trialPosition()
	} else {
		d.position()
	}
}

// proposal asks whether the notice's turn is the one that was meant.
func (d *draft) proposal() {
	d.setTitle("mail.confirm.shall_we_play", "Turn", d.numberedTrial())
	d.Add(body.Paragraph, d.n.Text...)
	d.quoteAfter("mail.refusal.quote", "OnPaper", d.paper)
	d.tell(body.Paragraph, "mail.confirm.turn", "Opponent", d.opponent())
	d.Add(body.Turn, d.numberedTrial())
	if len(d.n.Rival) > 0 {
		d.menInTrial()
	}
	d.conditionalMoves()
	d.tell(body.Urgent, "mail.confirm.say_yes_to_turn")
	d.ownChat("mail.own_chat.would_get")
	if len(d.n.Rival) > 0 {
		d.tell(body.Paragraph, "mail.confirm.rival")
		d.Add(body.Moves, d.numberedTurn(d.now, d.n.Rival))
	}
	d.tell(body.Paragraph, "mail.confirm.or_another_turn")
}

// menInTrial names the man and the squares of each move, since a letter may be what is in doubt.
func (d *draft) menInTrial() {
	turn, ok := d.playTrial()
	if !ok {
		return
	}
	start, moved := d.now.Diagram(), map[rules.Square]bool{}
	for _, m := range turn.Moves {
		if len(m.Squares) < 2 {
			continue
		}
		from, to := m.Squares[0], m.Squares[1]
		if cell := start.At(from); !cell.Empty() && !moved[from] {
			d.Add(body.Moves, cell.Text().In(d.n.To.MailLanguage)+" "+from.String()+"-"+to.String())
		}
		moved[from], moved[to] = true, true
	}
}

// code adds the code by which an answer is matched to its question.
func (d *draft) code(label body.Kind) {
	if d.n.Code != "" {
		d.tell(label, "mail.confirm.keep_code")
		d.Add(body.Moves, d.n.Code)
	}
}

// ownChat shows the recipient which of their words go to the opponent, and reports whether any do.
func (d *draft) ownChat(label msg.ID) bool {
	lines := describe.Lines(d.n.OwnChat)
	if len(lines) > 0 {
		d.tell(body.Paragraph, label, "Opponent", d.opponent())
		d.Add(body.Chat, lines...)
	}
	return len(lines) > 0
}

// numberedTrial writes the notice's unplayed turn. It is empty if there is none to show.
func (d *draft) numberedTrial() string {
	if d.now == nil || len(d.n.Trial) == 0 {
		return ""
	}
	return d.numberedTurn(d.now, d.n.Trial)
}

// playTrial plays the notice's unplayed turn. It fails if the game has moved on.
func (d *draft) playTrial() (turn rules.Turn, ok bool) {
	if d.now == nil {
		return turn, false
	}
	turn, err := d.now.Play(d.now.Variant().Join(d.n.Trial), "")
	return turn, err == nil
}

// trialPosition adds the board after the notice's unplayed turn, or else the board as it stands.
func (d *draft) trialPosition() {
	if turn, ok := d.playTrial(); ok {
		d.diagram(turn.After.Diagram(), turn, msg.New("mail.diagram.trial"))
	} else {
		d.position()
	}
}
