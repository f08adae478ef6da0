package tourney

import (
	"slices"

	"chesspost/internal/msg"
)

// catchUpRestored has every folder searched for the restored games' mail, which a person may have filed since.
func (t *sweepTx) catchUpRestored() {
	var overdue []msg.Message
	t.state.Restored = slices.DeleteFunc(t.state.Restored, func(r restoredGame) bool {
		g := t.game(r.Game)
		if slices.Contains(t.searched, g.ID) {
			if g.Replay != nil {
				g.Replay.Until = t.now.Add(t.state.ServerAhead)
				t.changed(g)
			}
			if slices.ContainsFunc(t.state.Unread, func(u Unread) bool { return u.UID == 0 && !u.PassedOver }) {
				t.state.HalfRestored = append(t.state.HalfRestored, r)
			}
			if g.playing() && t.mayHaveBeenLost(g, t.now) {
				overdue = append(overdue, t.label(g))
				t.tell(g, g.toMove().Other(), note("history.overdue", "Player", t.moverName(g)))
			}
			t.restartRestored(g)
			t.warnOfLostWebActs(g)
			return true
		}
		for _, side := range bothSides {
			t.askForSearch(g, side, r.Since)
		}
		return false
	})
	if len(overdue) > 0 {
		t.alert(nil, note("history.overdue_alert", "Games", overdue))
	}
}

// warnOfLostWebActs tells each player of a restored game, once, that what they did on the web is lost.
// Their conditional lines go, since those may have been cancelled there.
func (t *sweepTx) warnOfLostWebActs(g *game) {
	if t.options.WebURL == "" || g.Replay == nil {
		return
	}
	for _, side := range bothSides {
		p := t.player(g.Players[side])
		t.clearLines(g, side)
		if p.Email != "" && t.allowDaily("restored "+string(p.ID), 1) {
			t.queue(note("own.restored").to(p.ID))
		}
	}
}

// restartRestored protects a player whose extension, or turn entered by hand, the backup lacks.
func (t *sweepTx) restartRestored(g *game) {
	c := g.Clock
	if !g.playing() || g.Hold != nil || c.Prompted.IsZero() || c.Bounce.active() || t.onPaper(g) {
		return
	}
	t.journal(g, JournalClock, "clock.restored_journal")
	t.beginTurn(g, c.Begun, c.Chat, msg.New("clock.restored"))
	g.Clock.Extra = c.Extra
}

// retryKeptMail picks up the kept mail that a request of the director's has made playable.
func (t *sweepTx) retryKeptMail() {
	var games []GameID
	for _, key := range keptTable.Keys(t.tx, "") {
		games = append(games, GameID(key.Number()))
	}
	for _, id := range slices.Compact(games) {
		err := t.attempt(func() { handleKeptMail(t.officeTx, id) })
		if err != nil && t.allowDaily("kept "+id.String(), 1) {
			t.alert(nil, note("kept.failed", "ID", id, "Why", err.Error()))
		}
	}
}
