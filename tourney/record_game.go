package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

type game struct {
	ID    GameID  `json:"id"`
	Event EventID `json:"event"`
	Stage int     `json:"stage"`
	Group int     `json:"group"`
	// GroupName is set if the group is not named after its place in the alphabet.
	GroupName string      `json:"group_name,omitempty"`
	Players   [2]PlayerID `json:"players"` // by colour, as are all pairs here
	Variant   string      `json:"variant"`
	Setup     rules.Setup `json:"setup"`
	Start     string      `json:"start"`
	Opener    rules.Color `json:"opener"`
	// Shared is set if other games of the stage have the same drawn position.
	// Twins are each player's other game from it.
	Shared bool      `json:"shared,omitempty"`
	Twins  [2]GameID `json:"twins,omitzero"`
	Turns  []Turn    `json:"turns"`
	// Definition is set for a variant from a file: see forPlay.
	Definition *rules.Definition `json:"definition,omitempty"`
	// Round is from 1 in a Swiss or a knockout.
	Round int `json:"round,omitempty"`
	// Provisional stands in for the result when a Swiss is paired, until the game ends.
	Provisional rules.Result `json:"provisional,omitempty"`
	// Unpaired is set on a knockout's game that was cancelled because its match is no longer in the bracket.
	Unpaired bool `json:"unpaired,omitempty"`
	// Revision rises whenever the tokens already sent must stop working.
	Revision int `json:"revision,omitempty"`

	// UndoAsked is how many turns had been played when a player last asked to take one back.
	UndoAsked int `json:"undo_asked,omitempty"`
	// GameFirst is as in [Thread]. A subject must not change while its game lasts.
	GameFirst bool `json:"game_first,omitempty"`

	Status   GameStatus   `json:"status"`
	Result   rules.Result `json:"result"`
	Reason   string       `json:"reason,omitempty"`
	Ending   msg.Message  `json:"ending,omitzero"`
	Started  time.Time    `json:"started"`
	Ended    time.Time    `json:"ended,omitzero"`
	Evidence *Evidence    `json:"evidence,omitempty"`
	// RuledDefault is set if the last ruling of a result was for a failure to move in time.
	RuledDefault bool `json:"ruled_default,omitempty"`
	// Overruled is the result that a withdrawal cancelled, for if the player is readmitted.
	Overruled *formerResult `json:"overruled,omitempty"`
	// Imported is when the game was taken over. Overruns is set if it was then in play after its stage.
	Imported time.Time `json:"imported,omitzero"`
	Overruns bool      `json:"overruns,omitempty"`

	DrawOffer *rules.Color `json:"draw_offer,omitempty"`
	// Lines are the conditional moves of the player who waits, and in a chain of them the other's too.
	Lines   [2]lines         `json:"lines,omitzero"`
	Paused  time.Time        `json:"paused,omitzero"` // since when
	Hold    *hold            `json:"hold,omitempty"`
	Clock   turnClock        `json:"clock"`
	Drawn   [2]time.Duration `json:"drawn,omitzero"` // from the reserve
	Threads [2]thread        `json:"threads"`
	Replay  *replay          `json:"replay,omitempty"`
	Look    time.Time        `json:"look,omitzero"` // its place in timerIndex
	// Costs are what turns have taken from the time banks, by their index in Turns.
	Costs map[int]time.Duration `json:"costs,omitempty"`
	// OnWeb lists the turns that came by the web, by their index in Turns.
	OnWeb []int `json:"on_web,omitempty"`
}

type formerResult struct {
	Result   rules.Result `json:"result"`
	Reason   string       `json:"reason"`
	Ending   msg.Message  `json:"ending"`
	Ended    time.Time    `json:"ended"`
	Evidence *Evidence    `json:"evidence,omitempty"`
}

// turnClock is all that concerns only the turn now being waited for.
type turnClock struct {
	clock.Turn
	// Chat came with the opponent's turn, and goes with every prompt for this one.
	Chat string `json:"chat,omitempty"`
	// Queued are the prompts and reminders that become pointless when the turn ends.
	Queued []NoticeID `json:"queued,omitempty"`
	// GraceNotice is the turn's first refusal or request to confirm.
	GraceNotice NoticeID `json:"grace,omitempty"`
	Bounce      *bounced `json:"bounce,omitempty"`
	// Unseen is when the prompt last failed, or went again after that. The bank pays for no time before it.
	Unseen time.Time `json:"unseen,omitzero"`
	// Holds counts the turns that have been held.
	Holds int `json:"holds,omitempty"`
	// OnExpiry is set if the event's policy has become stricter since the turn began.
	OnExpiry ExpiryPolicy `json:"on_expiry,omitempty"`
	// Rivals may have been played in place of the last turn: see mail_history.go.
	Rivals []rivalTurn `json:"rivals,omitempty"`
	// Unsent are this turn's mails to the player to move that the server has not accepted. Some may be withdrawn.
	Unsent []NoticeID `json:"unsent,omitempty"`
	// Doubt says why a mail of this turn, ours or theirs, may have gone astray.
	Doubt msg.Message `json:"doubt,omitzero"`
}

// recordSent notes on the clock that a notice was sent, and reports whether it concerned this turn.
func (c *turnClock) recordSent(n notice, at time.Time) bool {
	switch {
	case n.ID == c.GraceNotice && c.GraceFrom.IsZero():
		c.GraceFrom = at
	case !slices.Contains(c.Queued, n.ID):
		return false
	case n.Topic == TopicReminder:
		c.Reminders = append(slices.Clone(c.Reminders), at)
	case n.Topic == TopicPrompt && c.Prompted.IsZero():
		c.Prompted = at
	case n.Topic == TopicPrompt && c.Bounce != nil:
		c.Unseen = at
	}
	return true
}

// thread is the latest mail in each direction between us and one player of a game.
type thread struct {
	Ours   string `json:"ours,omitempty"`
	Theirs string `json:"theirs,omitempty"`
	// Stamped is the latest Mail.Stamped among their mails, which are not always read in that order.
	Stamped time.Time `json:"stamped,omitzero"`
}

func (g *game) playing() bool { return g.Status == Playing }
func (g *game) ended() bool   { return !g.playing() }

// moverAfter returns whose turn it is after a number of turns.
func (g *game) moverAfter(turns int) rules.Color {
	if turns%2 == 1 {
		return g.Opener.Other()
	}
	return g.Opener
}

func (g *game) toMove() rules.Color { return g.moverAfter(len(g.Turns)) }

func (g *game) hasMoved(side rules.Color) bool {
	return len(g.Turns) > 1 || len(g.Turns) == 1 && g.Opener == side
}

func (g *game) endedElsewhere() bool { return g.ended() && !g.Ended.After(g.Imported) }

// neverPlayed reports whether the game only stands for one that an imported stage lacked.
func (g *game) neverPlayed() bool {
	return g.Status == Cancelled && g.Reason == ByRecord && len(g.Turns) == 0
}

// awaits reports whether the game goes on with a side to move.
func (g *game) awaits(side rules.Color) bool { return g.playing() && g.toMove() == side }

// sideOf returns a player's colour, if they play in this game.
func (g *game) sideOf(p PlayerID) (rules.Color, bool) {
	if g.Players[rules.Black] == p {
		return rules.Black, true
	}
	return rules.White, g.Players[rules.White] == p
}

func (g *game) stateAfter(turns int) string {
	if turns == 0 {
		return g.Start
	}
	return g.Turns[turns-1].State
}

func (g *game) positionAfter(turns int) *rules.Position {
	position, err := Game{Variant: g.Variant, Definition: g.Definition, Start: g.Start, Turns: g.Turns}.Position(turns)
	if err != nil {
		store.Abort(err)
	}
	return position
}

func (g *game) position() *rules.Position { return g.positionAfter(len(g.Turns)) }

var bothSides = [2]rules.Color{rules.White, rules.Black}

func (g *game) mover() PlayerID { return g.Players[g.toMove()] }

func (g *game) paused() bool { return !g.Paused.IsZero() }

func (g *game) offeredTo(side rules.Color) bool { return g.DrawOffer != nil && *g.DrawOffer != side }

func (g *game) groupKey() store.Key { return groupKey(g.Event, g.Stage, g.Group) }

// clearResult puts the game back in play.
func (g *game) clearResult() {
	g.Status, g.Result, g.Reason = Playing, rules.Unfinished, ""
	g.Ending, g.Ended, g.Evidence, g.Overruled = msg.Message{}, time.Time{}, nil, nil
}

// turnSince is the earliest that mail for the present turn can have come, even if its clock has been started again.
func (g *game) turnSince() time.Time {
	since := clock.Later(g.Started, g.Imported)
	if len(g.Turns) > 0 {
		since = g.Turns[len(g.Turns)-1].At
	}
	return clock.Soonest(since, g.Clock.Begun, g.Clock.Prompted)
}
