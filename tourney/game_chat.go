package tourney

import (
	"time"

	"chesspost/tourney/internal/store"
)

// mostRemarks is how many of a game's latest remarks are kept for its players' pages.
const mostRemarks = 20

// conversation is what the players of a game have lately passed on to each other, in whatever way.
type conversation struct {
	Game    GameID   `json:"game"`
	Remarks []remark `json:"remarks"`
}

// remark names its reader too, so that a substitute sees nothing that was said to the player before them.
type remark struct {
	From PlayerID  `json:"from"`
	To   PlayerID  `json:"to"`
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

func (t *recordTx) remarksIn(g *game) []remark {
	if c := chatTable.Get(t.tx, store.Number(g.ID)); c != nil {
		return c.Remarks
	}
	return nil
}

// keepChat stores the words that an act has passed on.
func (t *gameTx) keepChat(a *act) {
	if a.Chat == "" {
		return
	}
	g := a.game
	remarks := append(t.remarksIn(g), remark{g.Players[a.side], g.Players[a.side.Other()], t.now, a.Chat})
	chatTable.Put(t.tx, store.Number(g.ID), conversation{g.ID, remarks[max(len(remarks)-mostRemarks, 0):]})
}

// justSaid reports whether an act's words are the game's last, from a moment ago, as after a double tap.
func (t *gameTx) justSaid(a *act) bool {
	remarks := t.remarksIn(a.game)
	if len(remarks) == 0 {
		return false
	}
	last := remarks[len(remarks)-1]
	return last.From == a.game.Players[a.side] && last.Text == a.Chat && t.now.Sub(last.At) < time.Minute
}
