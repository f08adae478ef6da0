package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"chesspost/internal/sampleplayer"
	"chesspost/rules"
	"chesspost/tourney"
)

type incidentKind int

const (
	illegalSeries incidentKind = iota
	slip
	resignation
	agreedDraw
	lossOnTime
)

// incident is something that is to happen in a game. The players prolong the game until it has.
type incident struct {
	kind incidentKind
	// from is the first turn, counted from 1, at which it may begin.
	from int
	// wrong is the illegal series or the slip, reason is the referee's, and correction is what the player meant.
	wrong, reason, correction string
}

// To keep the demo short, a player who is behind resigns after this many turns, and anyone after one more.
const enoughSeries, enoughTurns = 7, 40

var remarks = []string{
	"Greetings from Sampletown!",
	"What a start to be given. My bishops are quite lost.",
	"Sorry to be slow, the garden has kept me busy.",
	"I set this one up on a real board, to be safe.",
	"Pleased to meet you. This is my first event by mail.",
}

const slipRemark = "In haste, my bus is coming!"

// chosenTurn is a turn that a sample player has in mind.
type chosenTurn struct {
	from  *rules.Position
	moves []string
	// resigns is set if the player would rather give up.
	resigns bool
}

func (t chosenTurn) text() string { return t.from.Variant().Join(t.moves) }

func (r *eventRunner) chooseTurn(ctx context.Context, g tourney.Game) (chosenTurn, error) {
	p, err := g.Position(len(g.Turns))
	if err != nil {
		return chosenTurn{}, err
	}
	_, prolong := r.incidents[g.ID]
	turn, enough := chosenTurn{from: p, moves: r.player.Choose(ctx, p, prolong)}, enoughTurns
	if p.Variant().Progressive() {
		enough = enoughSeries
	}
	if len(g.Turns) > enough || len(g.Turns) == enough && sampleplayer.Lead(p, g.ToMove) < 0 {
		played, err := p.Play(turn.text(), "")
		turn.resigns = err != nil || played.After.Outcome().Result != rules.WinFor(g.ToMove)
	}
	return turn, nil
}

// read has a sample player act on a mail.
func (r *eventRunner) read(ctx context.Context, m filedMail) error {
	kind := tourney.Kind(m.Kind)
	if m.Game == "" || kind == tourney.KindReceipt {
		return nil
	}
	g, err := r.game(m)
	if err != nil {
		return err
	}
	var answer string
	switch mover := g.Seat(g.ToMove).Name; kind {
	case tourney.KindPrompt:
		answer, err = r.answerPrompt(ctx, m, g)
	case tourney.KindRefusal:
		answer, err = r.answerRefusal(m, g)
	case tourney.KindConfirm:
		if r.incidents[g.ID] != nil {
			r.commentary.addWithMail(m, `Game %s: %s resigns, is asked to confirm it, and answers "yes".`, g.ID, mover)
		}
		answer = "yes"
	case tourney.KindHeld:
		answer = r.answerHeld(m, g)
	case tourney.KindReminder:
		r.commentary.addWithMail(m, "Game %s: %s is sent a reminder.", g.ID, mover)
	case tourney.KindResult:
		if !r.reported[g.ID] {
			r.reported[g.ID] = true
			r.commentary.addWithMail(m, "Game %s: %s", g.ID, ending(g))
		}
	}
	if err == nil && answer != "" {
		_, err = r.reply(ctx, m, answer)
	}
	return err
}

// answerPrompt returns what the player to move writes back, if anything.
func (r *eventRunner) answerPrompt(ctx context.Context, m filedMail, g tourney.Game) (string, error) {
	if g.Status != tourney.Playing || m.Turn <= r.answered[g.ID] {
		return "", nil
	}
	r.answered[g.ID] = m.Turn
	turn, err := r.chooseTurn(ctx, g)
	if err != nil {
		return "", err
	}
	if in := r.incidents[g.ID]; in != nil && m.Turn >= in.from {
		return r.incidentReply(in, m, g, turn), nil
	}
	if turn.resigns {
		return "resign", nil
	}
	if m.Turn != 2 || len(r.remarks) == 0 {
		return turn.text(), nil
	}
	remark := r.remarks[0]
	if len(r.remarks) == len(remarks) {
		r.commentary.addWithMail(m,
			`Game %s: %s gets the board by mail, presses Reply and types "%s", with a word for the opponent: "%s"`,
			g.ID, g.Seat(g.ToMove).Name, turn.text(), remark)
	}
	r.remarks = r.remarks[1:]
	return turn.text() + "\n\n" + remark, nil
}

// incidentReply returns what a player writes to bring the incident about.
func (r *eventRunner) incidentReply(in *incident, m filedMail, g tourney.Game, turn chosenTurn) string {
	switch {
	case in.kind == illegalSeries:
		if in.wrong, in.reason = sampleplayer.Spoil(turn.from, turn.moves); in.wrong != "" {
			in.correction = turn.text()
			return in.wrong
		}
	case in.kind == slip:
		if other := turn.from.RandomTurn(rand.New(rand.NewPCG(uint64(m.Turn), 0))); other.String() != turn.text() {
			in.wrong, in.correction = other.String(), turn.text()
			return in.wrong + "\n\n" + slipRemark
		}
	case in.kind == resignation && (sampleplayer.Lead(turn.from, g.ToMove) < 0 || m.Turn > in.from):
		return "resign"
	case in.kind == agreedDraw && g.DrawOffer != nil:
		r.commentary.addWithMail(m, `Game %s: %s offers a draw with a move, and %s answers "draw".`,
			g.ID, g.Seat(*g.DrawOffer).Name, g.Seat(g.ToMove).Name)
		return "draw"
	case in.kind == agreedDraw:
		return turn.text() + "\ndraw"
	case in.kind == lossOnTime:
		if r.postponed == nil {
			r.postponed = &m
		}
		return ""
	}
	return turn.text()
}

// answerRefusal answers the refusal of the illegal series. Any other refusal is a fault.
func (r *eventRunner) answerRefusal(m filedMail, g tourney.Game) (string, error) {
	in := r.incidents[g.ID]
	if in == nil || in.correction == "" || !m.Says(in.reason) {
		return "", fmt.Errorf("a sample player's reply in game %s was refused:\n%s", g.ID, m.Text)
	}
	delete(r.incidents, g.ID)
	r.commentary.addWithMail(m,
		`Game %s: %s sends "%s", which is illegal. The answer says why: "%s" %[2]s sends "%[5]s" instead.`,
		g.ID, g.Seat(g.ToMove).Name, in.wrong, in.reason, in.correction)
	return in.correction, nil
}

// answerHeld confirms a held turn, to spare the wait, or replaces the one that is a slip.
func (r *eventRunner) answerHeld(m filedMail, g tourney.Game) string {
	in := r.incidents[g.ID]
	if in == nil || in.kind != slip || in.correction == "" {
		return "yes"
	}
	delete(r.incidents, g.ID)
	r.commentary.addWithMail(m, `Game %s: %s types "%s" by mistake, with "%s" A turn that comes with other words `+
		`is held, and shown to its sender alone. %[2]s sees the slip and sends "%[5]s". The opponent never knows.`,
		g.ID, g.Seat(g.ToMove).Name, in.wrong, slipRemark, in.correction)
	return in.correction
}

// answerLetters prints the paper player's letters, and enters the turns that come back.
func (r *eventRunner) answerLetters(ctx context.Context) error {
	letters, err := r.office.Letters(time.Now(), false)
	if err != nil || len(letters) == 0 {
		return err
	}
	if r.letters == nil {
		r.letters = letters
	}
	var printed tourney.MarkPrinted
	var replies []tourney.Request
	for _, letter := range letters {
		printed.Notices = append(printed.Notices, letter.ID)
		if letter.Topic != tourney.TopicPrompt {
			continue
		}
		g := *letter.Game
		turn, err := r.chooseTurn(ctx, g)
		if err != nil {
			return err
		}
		var reply tourney.Request = tourney.EnterTurn{Game: g.ID, Turn: turn.text()}
		if turn.resigns {
			reply = tourney.EnterCommand{Game: g.ID, Player: letter.To.Person, Command: tourney.Resign}
		}
		replies = append(replies, reply)
	}
	return r.do(append([]tourney.Request{printed}, replies...)...)
}

// ending tells how a game ended.
func ending(g tourney.Game) string {
	players := fmt.Sprintf("%s %s %s.", g.White.Name, strings.ReplaceAll(string(g.Result), "1/2", "½"), g.Black.Name)
	if g.Reason == "mate" {
		return fmt.Sprintf("%s Mate by %s", players, strings.Join(g.Turns[len(g.Turns)-1].Moves, ", "))
	}
	return players + " " + g.Ending
}
