package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// rivalTurn is what a player also sent for a turn that has been played again after a restore.
type rivalTurn struct {
	Wish    wish      `json:"wish"`
	Arrived time.Time `json:"arrived"`
}

// replay says which of a game's turns and mails have been gone through again since its last restore.
// It outlasts the catching up, since the server may hand over some of that mail much later.
type replay struct {
	// From is how many turns the backup had.
	From int `json:"from"`
	// Polled is when the backup's office had last read the mailbox.
	Polled time.Time `json:"polled,omitzero"`
	// Until is when the game had caught up, by the mail server's clock, or zero if it has not yet.
	Until time.Time `json:"until,omitzero"`
	// Written has the nonces of the game's mails until then. One may be sent with no record of that, as in a crash.
	Written []string `json:"written,omitempty"`
}

// covers reports whether a turn has been played since the restore, and a mail may be from before it.
func (r *replay) covers(turn int, m Mail) bool {
	return r != nil && turn >= r.From && (r.Until.IsZero() || m.Stamped.Before(r.Until))
}

// replaying reports whether a game is being brought up to date after a restore.
func (t *recordTx) replaying(g *game) bool {
	return slices.ContainsFunc(t.state.Restored, func(r restoredGame) bool { return r.Game == g.ID })
}

// restoreWithOthers gives a game that is made while others catch up the same safeguards, since it may have been made,
// and played in, before the restore.
func (t *recordTx) restoreWithOthers(g *game) {
	if len(t.state.Restored) == 0 {
		return
	}
	first := t.state.Restored[0]
	g.Replay = &replay{Polled: t.now}
	t.state.Restored = append(t.state.Restored, restoredGame{g.ID, first.Since})
}

// mayHaveBeenLost reports whether a restored game's turn may have been lost on time by some moment.
// The time since the backup is given back as an outage, but the daemon may well have been running.
func (t *gameTx) mayHaveBeenLost(g *game, by time.Time) bool {
	if g.Replay == nil || g.Hold != nil || t.onPaper(g) || t.expiryOf(g) == ExpiryByDirector {
		return false
	}
	c := g.Clock.Turn
	c.Prompted = cmp.Or(c.Prompted, c.Begun)
	sinceBackup := func(s clock.Stop) bool { return s.To.After(g.Replay.Polled) }
	known := slices.DeleteFunc(t.outagesSince(c.Prompted), sinceBackup)
	return c.Timing(t.reserveOf(g), slices.Concat(t.ownStops(g), known)).ExpiredAt(by)
}

// mayHaveLostWebActs reports whether the player to move has played no turn since a restore, in a club with a web.
// The mailbox has no copy of what they did there, so they may think that they have moved, or that they are on leave.
func (t *gameTx) mayHaveLostWebActs(g *game) bool {
	if t.options.WebURL == "" || g.Replay == nil {
		return false
	}
	own := len(g.Turns) - 2
	return g.Replay.Until.IsZero() || own < 0 || g.Turns[own].At.Add(t.state.ServerAhead).Before(g.Replay.Until)
}

// doubtLastTurn has the director decide whether a turn that was played again after a restore is to stand.
func (t *gameTx) doubtLastTurn(g *game, why msg.Message) {
	if g.playing() {
		t.pauseForDirector(g, holdForked, why)
	} else {
		t.alert(g, notice{Title: why.Title()}.adding(sentence(why), rulingHelp(g)))
	}
}
