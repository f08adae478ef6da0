package tourney

import (
	"fmt"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/rules"
)

func (r Ruling) apply(w *work) error {
	if err := r.check(w); err != nil {
		return err
	}
	r.carryOut(w)
	return nil
}

func (r Ruling) turns() int { return max(r.Turns, 1) }

// check changes nothing, so that a ruling by mail can be checked before it is confirmed.
func (r Ruling) check(w *work) error {
	g := w.game(r.Game)
	if err := checkText("reason", r.Reason); err != nil {
		return err
	}
	name := w.describe(g)
	switch r.Action {
	case SetResult:
		if r.Result != rules.WhiteWins && r.Result != rules.BlackWins && r.Result != rules.Draw {
			return refusef("A result is 1-0, 0-1, 1/2-1/2 or void.")
		}
	case Void:
		if g.Status == Cancelled {
			return refusef("%s is already void.", name)
		}
	case Annul, Reinstate:
		return r.checkUndoing(w, g)
	case TakeBack:
		if r.Turns < 0 || r.turns() > len(g.Turns) {
			return refusef("%s has %s to take back.", name, english.Count(len(g.Turns), "turn"))
		}
		if !g.playing() {
			return w.mayReopen(g)
		}
	case Extend, Pause, Resume:
		return r.checkClock(w, g)
	default:
		return refusef("%q is not a ruling.", r.Action)
	}
	return nil
}

func (r Ruling) checkUndoing(w *work, g *game) error {
	outcome := g.position().Outcome()
	switch {
	case g.playing():
		return refusef("%s is being played, and has no result to undo.", w.describe(g))
	case r.Action == Reinstate && g.Reason != ByTime && g.Reason != ByRuling:
		return refusef("%s was not forfeited. %s Use annul to undo that.", w.describe(g), g.Ending)
	case outcome.Over() && outcome.Reason == g.Reason:
		return refusef("%s ended on the board. %s Take back the last turn for play to go on.", w.describe(g), g.Ending)
	case outcome.Over():
		return nil
	}
	return w.mayReopen(g)
}

func (r Ruling) checkClock(w *work, g *game) error {
	switch name := w.describe(g); {
	case !g.playing() && g.Reason == ByTime:
		return refusef("%s was lost on time. Reinstate it first.", name)
	case !g.playing():
		return refusef("%s has ended.", name)
	case r.Action == Extend && (r.Extra <= 0 || r.Extra > longestTime):
		return refusef("Say how much time to add, such as 3d.")
	case r.Action == Pause && g.paused():
		return refusef("%s is already paused.", name)
	case r.Action == Resume && !g.paused() && g.Hold == nil && !g.Clock.Bounce.active():
		return refusef("%s is not paused by itself, and does not await the director.", name)
	}
	return nil
}

// describe says what the ruling does, as a clause.
func (r Ruling) describe(w *work) string {
	g := w.game(r.Game)
	switch r.Action {
	case SetResult:
		return "the result is " + string(r.Result)
	case Void:
		return "the game is void"
	case Annul:
		return "the result is annulled"
	case Reinstate:
		return "the game is reinstated"
	case TakeBack:
		if r.turns() == 1 {
			return "the last turn is taken back"
		}
		return fmt.Sprintf("the last %d turns are taken back", r.turns())
	case Extend:
		return fmt.Sprintf("%s has %s more for this turn", w.name(g, g.toMove()), span.Words(r.Extra))
	case Pause:
		return "the game is paused, so no clock runs and no move is taken"
	}
	return "play goes on"
}

func (r Ruling) carryOut(w *work) {
	g := w.game(r.Game)
	r.Reason = strings.TrimSpace(r.Reason)
	what := r.describe(w)
	w.record(g.ID, JournalEntry{At: w.now, Kind: JournalRuling, Text: english.Sentence(what), Quote: r.Reason})
	w.changed(g)
	if arbiter := w.arbiterOf(g); arbiter != w.options.Director {
		w.alert(g, notice{Title: "A ruling on the director's own game", Text: []string{w.describe(g) + ": " + what + "."}, Quote: r.Reason})
	}
	if g.Stage != w.event(g.Event).stage() {
		w.warnf("The next stage has begun, and its players stay as they are.")
	}
	if end := r.ending(g); end != nil {
		end.quote = r.Reason
		w.finish(g, *end)
		return
	}
	w.sayf("%s: %s.", w.describe(g), what)
	afterwards := r.alter(w, g)
	w.tellBoth(g, notice{Topic: TopicBoard, Title: "A ruling", Text: []string{"The director has ruled that " + what + "."}, Quote: r.Reason})
	afterwards()
}

// ending returns how the ruling ends the game, or nil if play goes on.
func (r Ruling) ending(g *game) *ending {
	switch r.Action {
	case SetResult:
		return &ending{result: r.Result, reason: ByRuling, words: "The director ruled on the result."}
	case Void:
		return &ending{result: rules.Unfinished, reason: ByRuling, words: "The director cancelled the game."}
	case Annul, Reinstate:
		return endingOf(g.position().Outcome())
	}
	return nil
}

// alter changes a game that goes on. What it returns prompts the player, after the news of the ruling.
func (r Ruling) alter(w *work, g *game) (afterwards func()) {
	afresh := func() { w.beginTurn(g, w.now, g.Clock.Chat) }
	switch r.Action {
	case Pause:
		g.Paused = w.now
		w.dropQueued(g)
		w.stopOrGo(g, w.now)
		return func() {}
	case Extend:
		w.extend(g, r)
		return func() {}
	case Resume:
		held := g.Hold != nil || g.Clock.Bounce.active()
		g.Paused = time.Time{}
		w.dropEarly(g)
		w.release(g)
		w.stopOrGo(g, w.now)
		if held {
			return afresh
		}
		return func() {
			if !w.frozen(g) {
				w.prompt(g)
			}
		}
	case TakeBack:
		g.Turns = g.Turns[:len(g.Turns)-r.turns()]
		g.DrawOffer, g.Clock.Chat = nil, ""
		w.revise(g)
	}
	if !g.playing() {
		w.reopen(g)
	}
	return afresh
}

// revise makes every token and request that is out for a game stale.
func (w *work) revise(g *game) {
	g.Revision++
	w.desk.Edition++
	w.unqueueAbout(g, func(n notice) bool { return n.Turns > len(g.Turns) })
	for _, side := range bothSides {
		w.dropPending(gameSlot(g, side))
	}
}

// extend adds time to the deadline, or to the present if that is later.
func (w *work) extend(g *game, r Ruling) {
	if g.Hold != nil && !g.Hold.outlastsTurn() {
		w.release(g)
	}
	c, t := &g.Clock, w.timing(g)
	from := t.allowed
	if !w.onPaper(g) {
		from = max(from, t.used(g, w.now))
	}
	c.Extra = from + r.Extra - c.Allowance
	c.Warned, c.OnReserve, c.Claimable, c.Claimed = 0, false, false, time.Time{}
	if c.Late {
		c.Grace, c.GraceFrom, c.Late = 0, time.Time{}, false
	}
	if c.Bounce.active() {
		c.Bounce.GiveUp = w.now.Add(r.Extra)
	} else if c.Prompted.IsZero() && !w.frozen(g) {
		w.prompt(g)
	}
}
