package tourney

import (
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Ruling is a director's decision on one game. It is journalled and mailed to both players.
//
// By mail it is one line, "result 1-0", "annul", "takeback", "takeback 2", "extend 3d",
// "pause", "resume", "reinstate" or "provisional 1-0", with the reason on a line that begins "reason".
type Ruling struct {
	Game   GameID        `json:"game"`
	Action Action        `json:"action"`
	Result rules.Result  `json:"result,omitempty"` // for SetResult and Provisional
	Turns  int           `json:"turns,omitempty"`  // for TakeBack; 0 means one
	Extra  time.Duration `json:"extra,omitempty"`  // for Extend
	Reason string        `json:"reason,omitempty"`
	// Quiet corrects a result of an [Event.Archived] event, and tells nobody.
	Quiet bool `json:"quiet,omitempty"`
	// PairAgain allows a ruling that changes who goes on in a knockout to cancel the later games of those players.
	PairAgain bool `json:"pair_again,omitempty"`

	byDeputy bool
}

// Action is the kind of a [Ruling].
type Action string

// The rulings that a director can give.
const (
	SetResult Action = "result"    // end the game, or change its result
	Void      Action = "void"      // cancel the game, so that it counts for nothing
	Annul     Action = "annul"     // remove the result, so that play goes on
	TakeBack  Action = "takeback"  // undo the last turns
	Extend    Action = "extend"    // give the player to move more time
	Pause     Action = "pause"     // stop the clock, and keep any turn until play resumes
	Resume    Action = "resume"    // end a pause, or whatever else awaits the director
	Reinstate Action = "reinstate" // undo a loss on time
	// Provisional gives a game of a Swiss a result by which the next round is paired, while the game goes on.
	Provisional Action = "provisional"
)

func (r Ruling) turns() int { return max(r.Turns, 1) }

func (r Ruling) apply(t *officeTx) error {
	if err := t.checkRuling(r); err != nil {
		return err
	}
	r.byDeputy = r.byDeputy || t.atDeputysDesk()
	g, what, reason := t.game(r.Game), t.describeRuling(r), strings.TrimSpace(r.Reason)
	t.journalQuoting(g, JournalRuling, sentence(what), reason)
	t.changed(g)
	if t.directorOf(g) != t.options.Director {
		t.alert(g, note("ruling.own_game", "Game", t.label(g), "What", what).quoting(reason))
	}
	if g.Stage != t.event(g.Event).stage() {
		t.warn("ruling.next_stage_stands")
	}
	t.unpair(t.straysAfter(r), reason)
	if end := r.ending(g); end != nil {
		end.quote, g.RuledDefault = reason, g.isDefault(end.result)
		t.correct(g, end, r.Quiet)
		return nil
	}
	t.say("ruling.change", "Game", t.label(g), "What", what)
	if r.Action == Provisional {
		t.ruleProvisional(g, r, reason)
		return nil
	}
	cleared := [2][]msg.Message{t.clearLines(g, rules.White), t.clearLines(g, rules.Black)}
	prompt := t.alter(g, r)
	for _, side := range bothSides {
		t.tellRuling(r, side, what, cleared[side])
	}
	prompt(g)
	return nil
}

// correct gives a game the result that the director has ruled.
func (t *eventTx) correct(g *game, end *ending, quiet bool) {
	e := t.event(g.Event)
	if !quiet {
		t.finish(g, end)
	} else {
		g.setResult(end, g.Ended)
		t.reindex(g)
		t.journalResult(g, end.quote)
		t.sayResult(g)
		e.Announced = t.stageOutcome(e)
		t.changedEvent(e)
	}
	if g.Stage < e.stage() {
		t.warnOfQualifiers(e, g.Stage)
	}
}

// tellRuling shows no board to a player whose turn is held, since that would ask them for their move.
func (t *gameTx) tellRuling(r Ruling, side rules.Color, what msg.Message, more []msg.Message) {
	g, reason := t.game(r.Game), strings.TrimSpace(r.Reason)
	held, news := note("held.ruling", "Game", t.label(g), "What", what), note("ruling.news", "What", what)
	if r.byDeputy {
		held, news = note("deputy.held", "Game", t.label(g), "What", what), note("deputy.news", "What", what)
	}
	if side == g.toMove() && t.heldTurn(g) != nil && !t.frozen(g) {
		t.queue(held.quoting(reason).inEvent(t.event(g.Event)).to(g.Players[side]))
		return
	}
	t.tell(g, side, news.adding(more...).as(TopicBoard).quoting(reason))
}

func isResult(r rules.Result) bool {
	return r == rules.WhiteWins || r == rules.BlackWins || r == rules.Draw || r == rules.BothLose
}

// checkRuling changes nothing, so that a ruling by mail can be checked before it is confirmed.
func (t *gameTx) checkRuling(r Ruling) error {
	if err := t.checkAction(r); err != nil {
		return err
	}
	return t.checkBracketAfter(r)
}

func (t *gameTx) checkAction(r Ruling) error {
	g := t.game(r.Game)
	if g.Unpaired {
		return refused("bracket.not_in_bracket", "Game", t.label(g))
	}
	if err := checkReason(r.Reason); err != nil {
		return err
	}
	if r.Quiet && (!t.event(g.Event).Archived || r.Action != SetResult && r.Action != Void) {
		return refused("ruling.not_quietly")
	}
	switch r.Action {
	case SetResult:
		if !isResult(r.Result) {
			return refused("ruling.bad_result")
		}
	case Void:
		if g.Status == Cancelled {
			return refused("ruling.already_void", "Game", t.label(g))
		}
	case Annul, Reinstate:
		return t.checkUndoing(g, r)
	case TakeBack:
		if r.Turns < 0 || r.turns() > len(g.Turns) {
			return refused("ruling.too_few_turns", "Game", t.label(g), "Count", len(g.Turns))
		}
		if !g.playing() {
			return t.checkReopen(g)
		}
	case Extend, Pause, Resume:
		return t.checkClockRuling(g, r)
	case Provisional:
		return t.checkProvisional(g, r)
	default:
		return refused("ruling.unknown", "Action", r.Action)
	}
	return nil
}

func (t *gameTx) checkUndoing(g *game, r Ruling) error {
	switch outcome := g.position().Outcome(); {
	case g.playing():
		return refused("ruling.no_result", "Game", t.label(g))
	case r.Action == Reinstate && g.Reason != ByTime && g.Reason != ByRuling && g.Reason != ByDefault:
		return refused("ruling.not_forfeited", "Game", t.label(g), "Ending", g.Ending)
	case outcome.Over() && outcome.Reason == g.Reason:
		return refused("ruling.ended_on_board", "Game", t.label(g), "Ending", g.Ending)
	case outcome.Over():
		return nil
	}
	return t.checkReopen(g)
}

func (t *gameTx) checkClockRuling(g *game, r Ruling) error {
	switch {
	case !g.playing() && g.Reason == ByTime:
		return refused("ruling.reinstate_first", "Game", t.label(g))
	case !g.playing():
		return refused("ruling.ended", "Game", t.label(g))
	case r.Action == Extend && (r.Extra <= 0 || r.Extra > longestTime):
		return refused("ruling.needs_time")
	case r.Action == Pause && g.paused():
		return refused("ruling.already_paused", "Game", t.label(g))
	case r.Action == Resume && !g.paused() && g.Hold == nil && !g.Clock.Bounce.active():
		return refused("ruling.not_paused", "Game", t.label(g))
	}
	return nil
}

// describeRuling says what a ruling does, as a clause.
func (t *gameTx) describeRuling(r Ruling) msg.Message {
	switch r.Action {
	case SetResult:
		return msg.New("ruling.result", "Result", r.Result)
	case Provisional:
		return msg.New("provisional.what", "Result", r.Result)
	case Void:
		return msg.New("ruling.void")
	case Annul:
		return msg.New("ruling.annul")
	case Reinstate:
		return msg.New("ruling.reinstate")
	case TakeBack:
		return msg.New("ruling.takeback", "Count", r.turns())
	case Extend:
		return msg.New("ruling.extend", "Player", t.moverName(t.game(r.Game)), "Time", r.Extra)
	case Pause:
		return msg.New("ruling.pause")
	}
	return msg.New("ruling.resume")
}

// ending returns how the ruling ends the game, or nil if play goes on.
func (r Ruling) ending(g *game) *ending {
	ruled, cancelled := msg.New("ending.ruled"), msg.New("ending.cancelled")
	if r.byDeputy {
		ruled, cancelled = msg.New("deputy.ruled"), msg.New("deputy.cancelled")
	}
	switch r.Action {
	case SetResult:
		return &ending{result: r.Result, reason: ByRuling, why: ruled}
	case Void:
		return &ending{result: rules.Unfinished, reason: ByRuling, why: cancelled}
	case Annul, Reinstate:
		return endingOf(g.position().Outcome())
	}
	return nil
}

// alter changes a game that goes on. What it returns prompts the player, and is for after the news of the ruling.
func (t *gameTx) alter(g *game, r Ruling) (prompt func(*game)) {
	switch r.Action {
	case Pause:
		g.Paused = t.now
		t.dropPrompts(g)
		t.syncClock(g, t.now)
		return func(*game) {}
	case Extend:
		t.extend(g, r.Extra)
		return func(*game) {}
	case Resume:
		held := g.Hold != nil || g.Clock.Bounce.active()
		g.Paused = time.Time{}
		t.dropKeptMail(g)
		t.release(g)
		t.syncClock(g, t.now)
		if !held {
			return func(g *game) { t.promptWithGrace(g) }
		}
	case TakeBack:
		t.takeBack(g, r.turns())
	}
	if !g.playing() {
		t.reopen(g)
	}
	return t.restartTurn
}

// revise makes every token and request that is out for a game stale.
func (t *gameTx) revise(g *game) {
	g.Revision++
	t.state.Edition++
	t.dropRequests(g)
}

// extend adds time to the deadline, or to the present if that is later.
func (t *gameTx) extend(g *game, extra time.Duration) {
	if !g.Hold.outlastsTurn() {
		t.release(g)
	}
	c, timing := &g.Clock, t.timing(g)
	from := timing.Allowed
	if !t.onPaper(g) {
		from = max(from, timing.Used(t.now))
	}
	c.Allow(from + extra)
	if c.Late {
		c.GraceNotice, c.GraceFrom, c.Late = 0, time.Time{}, false
	}
	if c.Bounce.active() {
		c.Bounce.GiveUp = t.now.Add(extra)
	} else if c.Prompted.IsZero() {
		t.promptUnlessFrozen(g)
	}
}
