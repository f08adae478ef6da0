package tourney

import (
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// ending is how a game ends. With an unfinished result it is cancelled.
type ending struct {
	result rules.Result
	reason string
	why    msg.Message
	// quote is the director's reason, and chat is for each side to read.
	quote string
	chat  [2]string
	// silent is a player who is told in another way.
	silent PlayerID
}

// endingOf returns the ending that the rules give, or nil while play goes on.
func endingOf(outcome rules.Outcome) *ending {
	if !outcome.Over() {
		return nil
	}
	why := msg.New("ending.by_rules", "Reason", outcome.Reason, "Detail", outcome.Text())
	return &ending{result: outcome.Result, reason: outcome.Reason, why: why}
}

func agreed() *ending {
	return &ending{result: rules.Draw, reason: ByAgreement, why: msg.New("ending.agreed")}
}

// lossBy returns the ending of a game that one side loses off the board.
func lossBy(side rules.Color, reason string) *ending {
	end, white := &ending{result: rules.WinFor(side.Other()), reason: reason}, side == rules.White
	switch reason {
	case ByResignation:
		end.why = msg.New("ending.resigned", "White", white)
	case ByTime:
		end.why = msg.New("ending.on_time", "White", white)
	case ByDefault:
		end.why = msg.New("ending.defaulted", "White", white)
	case ByWithdrawal:
		end.why = msg.New("ending.withdrew", "White", white)
	}
	return end
}

// withChat passes on what one side wrote as the game ended.
func (e *ending) withChat(from rules.Color, chat string) *ending {
	e.chat[from.Other()] = chat
	return e
}

// claimedDraw checks a claim by repetition or by turns without progress, and else says why it fails.
func (g *game) claimedDraw() (*ending, error) {
	history := make([]*rules.Position, len(g.Turns)+1)
	for turns := range history {
		history[turns] = g.positionAfter(turns)
	}
	outcome, err := rules.Claim(history)
	if err != nil {
		return nil, err
	}
	return endingOf(outcome), nil
}

// setResult records how a game ended.
func (g *game) setResult(end *ending, at time.Time) {
	switch {
	case end.reason != ByWithdrawal:
		g.Overruled = nil
	case g.Status == Finished && g.Reason != ByWithdrawal:
		g.Overruled = &formerResult{g.Result, g.Reason, g.Ending, g.Ended, g.Evidence}
	}
	if end.reason != ByTime {
		g.Evidence = nil
	}
	g.Status, g.Result, g.Reason, g.Ending, g.Ended = Finished, end.result, end.reason, end.why, at
	if end.result == rules.Unfinished {
		g.Status = Cancelled
	}
	g.DrawOffer, g.Paused, g.Lines, g.Provisional = nil, time.Time{}, [2]lines{}, ""
}

// finish ends a game, or changes how it ended, and tells both players.
func (t *gameTx) finish(g *game, end *ending) {
	if !g.playing() {
		t.dropResultNotices(g)
	}
	at := t.now
	if g.endedElsewhere() { // a correction of the record does not make it news
		at = g.Ended
	}
	g.setResult(end, at)
	if end.reason == ByRuling || end.reason == ByWithdrawal {
		t.dropKeptMail(g)
	}
	if !g.Hold.is(holdAhead) {
		t.release(g)
	}
	t.dropPrompts(g)
	t.reindex(g)
	t.journalResult(g, end.quote)
	t.sayResult(g)
	t.dropRequests(g)
	for _, side := range bothSides {
		if g.Players[side] != end.silent {
			chat, own := end.chat[side], end.chat[side.Other()]
			t.tell(g, side, notice{Topic: TopicResult, Quote: end.quote, Chat: chat, OwnChat: own})
		}
	}
	if e := t.event(g.Event); g.Stage == e.stage() || g.Overruns {
		t.rescored[e.id()] = e
	}
}

func (t *gameTx) sayResult(g *game) {
	t.say("ending.change", "Game", t.label(g), "Void", g.Status == Cancelled, "Result", g.Result, "Why", g.Ending)
}

func (t *gameTx) journalResult(g *game, quote string) {
	text := msg.New("ending.journal", "Void", g.Status == Cancelled, "Result", g.Result, "Why", g.Ending)
	t.journalQuoting(g, JournalResult, text, quote)
}

func (t *gameTx) dropResultNotices(g *game) {
	t.unqueueIf(func(n notice) bool { return n.Game == g.ID && n.Topic == TopicResult })
}

// checkReopen says why a game that has ended cannot go on, if it cannot.
func (t *gameTx) checkReopen(g *game) error {
	if g.Stage != t.event(g.Event).stage() && !g.Overruns {
		return refused("ending.stage_over", "Game", t.label(g))
	}
	for _, side := range bothSides {
		if t.findEntry(g.Event, g.Players[side]).Withdrawn || t.player(g.Players[side]).Forgotten {
			return refused("ending.player_gone", "Game", t.label(g), "Player", t.name(g, side))
		}
		if p := t.player(g.Players[side]); !p.reachable() {
			return refused("details.cannot_play", "Name", p.Name, "ID", p.ID, "EventID", g.Event)
		}
	}
	return nil
}

// reopen takes away a game's result. The caller sees to its clock.
func (t *gameTx) reopen(g *game) {
	g.clearResult()
	t.dropResultNotices(g)
	t.reindex(g)
	t.rescored[g.Event] = t.event(g.Event)
}
