package tourney

import (
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// A turn can come to light after its game has ended: in a folder, or on the web while a sweep had the database.

// endedSince reports whether a game has ended, with a side still to move, since a turn of theirs arrived.
func (g *game) endedSince(side rules.Color, arrived time.Time) bool {
	return !g.playing() && g.toMove() == side && arrived.Before(g.Ended.Truncate(clock.Precision))
}

// reinstateIfTimely undoes a forfeit if a turn had arrived in time. Where that would undo more, the director is asked.
func (t *gameTx) reinstateIfTimely(g *game, turn string, arrived time.Time) (asked bool) {
	timely := g.Evidence != nil && (!arrived.After(g.Evidence.Expired) || arrived.Before(g.Clock.Claimed))
	if !timely && g.Reason != ByRuling {
		return false
	}
	found := msg.New("answer.turn_found", "Player", t.moverName(g), "Arrived", arrived)
	if !timely || t.checkReopen(g) != nil || t.straysAfter(Ruling{Game: g.ID, Action: Reinstate}) != nil {
		stands := msg.New("answer.result_stands")
		n := notice{Title: stands.Title(), Quote: english.Clip(turn, longestQuote)}
		t.alert(g, n.adding(found, stands, rulingHelp(g)))
		return true
	}
	undone := msg.New("answer.forfeit_undone")
	t.journalQuoting(g, JournalRuling, msg.Join(found, undone), "")
	t.reopen(g)
	g.Clock.Stops = append(clock.Stops{{From: arrived, To: t.now}}, g.Clock.Stops...)
	g.Clock.Claimed, g.Clock.Claimable = time.Time{}, false
	t.tellBoth(g, notice{Topic: TopicNote, Title: undone.Title()}.adding(found, undone))
	t.alert(g, notice{Title: msg.New("answer.forfeit_undone_alert")}.adding(found, undone))
	return false
}
