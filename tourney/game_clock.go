package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// gameTx is the layer that runs single games.
type gameTx struct{ noticeTx }

// ownStops are the stops that hold even for a player on paper, whom our downtime does not touch.
func (t *gameTx) ownStops(g *game) clock.Stops {
	stops := slices.Concat(g.Clock.Stops, t.event(g.Event).Pauses)
	for _, leave := range t.player(g.mover()).Leave {
		stops = append(stops, clock.Stop(leave))
	}
	return stops
}

func (t *gameTx) settingsOf(g *game) *Settings { return &t.event(g.Event).Settings }

func (t *gameTx) reserveOf(g *game) time.Duration {
	return max(t.settingsOf(g).Reserve-g.Drawn[g.toMove()], 0)
}

func (t *gameTx) onPaper(g *game) bool { return t.player(g.mover()).Email == "" }

func (t *gameTx) timing(g *game) clock.Timing {
	c := g.Clock
	if c.Prompted.IsZero() || t.onPaper(g) {
		return c.Unstarted(t.reserveOf(g))
	}
	stops := slices.Concat(t.ownStops(g), t.refusedMailStops(g), t.outagesSince(c.Prompted))
	timing := c.Timing(t.reserveOf(g), stops)
	timing.AwaitsGrace = c.GraceNotice != 0 && c.GraceFrom.IsZero() && !c.Late
	return timing
}

// frozen reports whether no move is played in a game for the present.
func (t *gameTx) frozen(g *game) bool { return !t.frozenSince(g).IsZero() }

func (t *gameTx) frozenSince(g *game) time.Time {
	if g.Hold.is(holdAdjudication) {
		return clock.Soonest(t.pausedSince(g), g.Hold.Since)
	}
	return t.pausedSince(g)
}

// pausedSince returns when the present pause of a game or its event began, or zero.
func (t *gameTx) pausedSince(g *game) time.Time {
	if pauses := t.event(g.Event).Pauses; pauses.Open() {
		return clock.Soonest(g.Paused, pauses[len(pauses)-1].From)
	}
	return g.Paused
}

// pausedAt reports whether a moment lies in a pause that still lasts.
func (t *gameTx) pausedAt(g *game, at time.Time) bool {
	since := t.pausedSince(g)
	return g.playing() && !since.IsZero() && !at.Before(since.Truncate(clock.Precision))
}

// syncClock stops or starts the turn's clock from a moment, as the game's state requires.
func (t *gameTx) syncClock(g *game, at time.Time) {
	g.Clock.Stops.Set(g.paused() || g.Hold.outlastsTurn() || g.Clock.Bounce.active(), at)
	t.changed(g)
}

const (
	stoppedUntilSent msg.ID = "clock.prompt_unsent"
	stoppedByPost    msg.ID = "clock.by_post"
)

// whyStopped returns a clause that says why no clock runs, or nothing if one does.
func (t *gameTx) whyStopped(g *game) msg.Message {
	switch {
	case t.event(g.Event).Pauses.Open():
		return msg.New("clock.event_paused")
	case g.paused():
		return msg.New("clock.game_paused")
	case g.Hold.is(holdAdjudication):
		return msg.New("clock.adjudication")
	case g.Hold.doubtsRecord():
		return msg.New("clock.record_behind")
	case g.Clock.Bounce.active() && g.Clock.Bounce.Cause == causeDelay:
		return msg.New("delivery.prompt_delayed")
	case g.Clock.Bounce.active():
		return msg.New("clock.prompt_bounced")
	case t.onPaper(g):
		return msg.New(stoppedByPost)
	case g.Clock.Prompted.IsZero():
		return msg.New(stoppedUntilSent)
	}
	if stop, stopped := t.timing(g).StoppedAt(t.now); stopped {
		mover := t.player(g.mover())
		lastDay := msg.Day(stop.To.Add(-time.Second).In(t.zoneOf(mover)))
		return msg.New("clock.on_leave", "Player", mover.Name, "Until", lastDay)
	}
	return msg.Message{}
}

// timeInPost is how long letters may take, there and back, before the director hears of a silent paper player.
const timeInPost = 14 * day

// nextLook returns when a sweep should next look at a game, or zero.
func (t *gameTx) nextLook(g *game) time.Time { return clock.Soonest(t.pendingDue(g), t.clockDue(g)) }

// clockDue returns when a game's clock next needs a look, or zero. A later outage
// only makes that too early, and the sweep then works it out again.
func (t *gameTx) clockDue(g *game) time.Time {
	switch c := g.Clock; {
	case !g.playing() || g.Hold != nil || t.frozen(g) || t.heldTurn(g) != nil:
		return time.Time{}
	case c.Bounce.active():
		return clock.Soonest(c.Bounce.Resend, c.Bounce.GiveUp)
	case c.Prompted.IsZero():
		return time.Time{}
	case t.onPaper(g):
		return t.ownStops(g).After(c.Prompted, t.timing(g).Total+timeInPost)
	}
	timing := t.timing(g)
	return g.Clock.NextLook(timing, t.now, t.remindersOf(g, timing))
}

// beginTurn gives the player to move a fresh clock, which starts once the prompt is sent.
func (t *gameTx) beginTurn(g *game, at time.Time, chat string, text ...msg.Message) {
	t.dropPrompts(g)
	if !g.Hold.outlastsTurn() {
		t.release(g)
	}
	g.Clock = turnClock{Turn: t.freshClock(g, at), Chat: chat}
	if shortest := t.state.Shortest; shortest != nil && g.Clock.Allowance < *shortest {
		t.state.Shortest = new(g.Clock.Allowance)
	}
	t.syncClock(g, t.now)
	if g.Hold == nil && !t.player(g.mover()).reachable() { // a round begins by itself, whoever is in it
		t.holdAndAlert(g, holdUnreachable, "round.no_address", "Player", t.moverName(g))
	} else if g.Hold == nil {
		t.promptUnlessFrozen(g, text...)
	}
}

// restartTurn gives the turn that is due a new prompt and a full allowance.
func (t *gameTx) restartTurn(g *game) { t.beginTurn(g, t.now, g.Clock.Chat) }

// prompt asks for the turn that is due, in place of any prompt that still waits.
func (t *gameTx) prompt(g *game, text ...msg.Message) {
	t.dropPrompts(g)
	g.Clock.Queued = []NoticeID{t.tell(g, g.toMove(), notice{Topic: TopicPrompt, Chat: g.Clock.Chat, Text: text})}
	t.hurryPrompt(g)
	t.changed(g)
}

// promptUnlessFrozen asks for a turn if one can be played, and none is being held.
func (t *gameTx) promptUnlessFrozen(g *game, text ...msg.Message) {
	if !t.frozen(g) && t.heldTurn(g) == nil {
		t.prompt(g, text...)
	}
}

// tellWithGrace answers what the player to move did at some moment. The turn's first such answer leaves them time.
func (t *gameTx) tellWithGrace(g *game, n notice, arrived time.Time) NoticeID {
	if t.graceSpent(g, arrived) {
		return t.tell(g, g.toMove(), n)
	}
	g.Clock.Late, g.Clock.GraceFrom = t.timing(g).ExpiredAt(arrived), time.Time{}
	g.Clock.GraceNotice = t.tell(g, g.toMove(), n)
	return g.Clock.GraceNotice
}

// graceSpent is false for a timely mail that is found after a late one, whose answer earned nothing.
func (t *gameTx) graceSpent(g *game, arrived time.Time) bool {
	return g.Clock.GraceNotice != 0 && (!g.Clock.Late || t.timing(g).ExpiredAt(arrived))
}

// remind sends the player to move a reminder, which is withdrawn if the turn ends first.
func (t *gameTx) remind(g *game, text ...msg.Message) {
	if t.unplayedTurn(g, g.toMove()) != nil {
		text = append(text, msg.New("evidence.reminder"))
	}
	g.Clock.Queued = append(g.Clock.Queued, t.tell(g, g.toMove(), notice{Topic: TopicReminder, Text: text}))
	t.hurryReminder(g)
}

// dropPrompts removes the prompts and reminders that the game has moved past.
func (t *gameTx) dropPrompts(g *game) {
	t.saveGatheredChat(g)
	t.unqueue(g.Clock.Queued...)
	g.Clock.Queued = nil
}
