package tourney

import (
	"encoding/json"
	"fmt"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// pending is a request by mail that waits for a "yes" from the registered address.
type pending struct {
	Code token.Code `json:"code"`
	// Slot holds one request at a time, so that a new one replaces the last.
	Slot    string    `json:"slot"`
	Player  PlayerID  `json:"player,omitempty"`
	Address string    `json:"address,omitempty"` // of someone who is not asked as a player
	Arrived time.Time `json:"arrived"`
	// Stamped is the Mail.Stamped of the mail that made it.
	Stamped time.Time `json:"stamped,omitzero"`
	Notice  NoticeID  `json:"notice"`

	Event EventID `json:"event,omitempty"`
	Game  GameID  `json:"game,omitempty"`
	Turns int     `json:"turns,omitempty"` // played in Game when it was asked for

	// It is either a player's Wish in Game, or the Request of a Command: see mailCommands.
	Wish    wish            `json:"act,omitzero"`
	Command Command         `json:"command,omitempty"`
	Request json.RawMessage `json:"request,omitempty"`

	// Held is when the turn in Wish began to be held. Silence plays it at Due, which is set once that is known.
	Held time.Time `json:"held,omitzero"`
	// Window is the time that its player has for stopping it, which ends at Due unless there is an outage.
	Window time.Duration `json:"window,omitempty"`
	// Uncertain is set if a restore has lost whether it was played.
	Uncertain bool `json:"uncertain,omitempty"`
	// Letter is the mail that was only guessed to mean Wish. It goes to the director at Due, or if it is dropped.
	Letter *letter   `json:"letter,omitempty"`
	Due    time.Time `json:"due,omitzero"`
}

// letter is a member's words, ready for the director. From is where a reply should go.
type letter struct {
	Stray
	Game  GameID        `json:"game,omitempty"`
	Title msg.Message   `json:"title"`
	Text  []msg.Message `json:"text"`
	Words string        `json:"words,omitempty"`
}

// openLetter is a letter that the director has been sent, and has not marked as dealt with.
type openLetter struct {
	letter
	Number int      `json:"number"`
	Writer PlayerID `json:"writer"`
	// ForOpponent is set if its reader was playing its Game, so that it has only what an opponent may read.
	ForOpponent bool `json:"for_opponent,omitempty"`
}

func (p *pending) setRequest(command Command, request confirmable) {
	data, err := json.Marshal(request)
	if err != nil {
		store.Abort(err)
	}
	p.Command, p.Request = command, data
}

func gameSlot(g *game, side rules.Color) string { return fmt.Sprintf("game %s %s", g.ID, side) }

func undoSlot(g *game) string { return "undo " + g.ID.String() }

// leaveSlot holds a request for leave or for its end, so that only the later can be confirmed.
func leaveSlot(p PlayerID) string { return "leave " + string(p) }

func (t *recordTx) pendingIn(slot string) *pending {
	if code := slotIndex.Get(t.tx, store.Text(slot)); code != nil {
		return pendingTable.Get(t.tx, store.Text(*code))
	}
	return nil
}

func (t *recordTx) savePending(p pending) {
	pendingTable.Put(t.tx, store.Text(p.Code), p)
	slotIndex.Put(t.tx, store.Text(p.Slot), p.Code)
}
