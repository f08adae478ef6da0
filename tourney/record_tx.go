package tourney

import (
	"fmt"
	"slices"
	"time"

	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// recordTx is the lowest layer of a transaction. It decodes each record once, and lists those that have changed.
type recordTx struct {
	tx      *store.Tx
	now     time.Time
	options *Options

	state   *officeState
	events  map[EventID]*event
	players map[PlayerID]*Player
	games   map[GameID]*game
	seats   map[store.Key]*Entry
	rosters map[EventID][]*Entry
	// tables holds standings already worked out, while nothing can change them.
	tables map[EventID]*Standings
	// namesakes likewise holds the entrants who share a name.
	namesakes map[EventID]map[PlayerID]bool

	changedEvents map[EventID]*event
	changedGames  map[GameID]*game
	// rescored lists the events in which a result has come or gone.
	rescored map[EventID]*event
	// reindexed lists the games that have begun, ended, been reopened or changed hands.
	reindexed []*game
}

func newRecordTx(tx *store.Tx, now time.Time, options *Options) recordTx {
	t := recordTx{
		tx: tx, now: now.UTC().Round(0), options: options, state: stateTable.Get(tx, stateKey),
		namesakes: map[EventID]map[PlayerID]bool{},
		events:    map[EventID]*event{}, players: map[PlayerID]*Player{}, games: map[GameID]*game{},
		seats: map[store.Key]*Entry{}, rosters: map[EventID][]*Entry{}, tables: map[EventID]*Standings{},
		changedEvents: map[EventID]*event{}, changedGames: map[GameID]*game{}, rescored: map[EventID]*event{},
	}
	if t.state == nil {
		store.Abort(fmt.Errorf("%w: its first record is missing", ErrDamaged))
	}
	if t.state.Created.IsZero() {
		t.state.Created = t.now
	}
	return t
}

func (t *recordTx) due(at time.Time) bool { return !at.IsZero() && !t.now.Before(at) }

// changed marks a game to be written.
func (t *recordTx) changed(g *game) { t.changedGames[g.ID] = g }

// changedEvent marks an event to be written.
func (t *recordTx) changedEvent(e *event) {
	t.changedEvents[e.id()] = e
	t.newEdition(e.id())
}

// newEdition records that what may be published of an event has changed, by more than a move.
func (t *recordTx) newEdition(e EventID) {
	t.state.Edition++
	editionTable.Put(t.tx, store.Text(e), t.state.Edition)
}

func (t *recordTx) saveGame(g *game, nextLook time.Time) {
	t.moveTimer(timer{Game: g.ID}, &g.Look, nextLook)
	key := store.Number(g.ID)
	if held := g.Hold != nil; held != heldIndex.Has(t.tx, key) {
		t.list(heldIndex, key, g, held)
	}
	indexDue(t.tx, g)
	indexEnded(t.tx, g)
	gameTable.Put(t.tx, key, *g)
}

// indexEnded lists a game that has ended under both its players.
func indexEnded(tx *store.Tx, g *game) {
	for _, p := range g.Players {
		if key := playerGameKey(p, g.ID); g.ended() && !endedIndex.Has(tx, key) {
			endedIndex.Put(tx, key, struct{}{})
		}
	}
}

// indexDue lists a game under its player to move, and not under the other.
func indexDue(tx *store.Tx, g *game) {
	for _, p := range g.Players {
		switch key, due := playerGameKey(p, g.ID), g.playing() && g.mover() == p; {
		case due == dueIndex.Has(tx, key):
		case due:
			dueIndex.Put(tx, key, g.ID)
		default:
			dueIndex.Delete(tx, key)
		}
	}
}

// reindex lists a game among those being played, or takes it off.
func (t *recordTx) reindex(g *game) {
	t.list(runningIndex, store.Text(g.Event)+store.Number(g.ID), g, g.playing())
	for _, p := range g.Players {
		t.list(playingIndex, playerGameKey(p, g.ID), g, g.playing())
	}
	t.changed(g)
	t.reindexed = append(t.reindexed, g)
	t.newEdition(g.Event)
}

func (t *recordTx) list(index store.Table[GameID], key store.Key, g *game, listed bool) {
	if listed {
		index.Put(t.tx, key, g.ID)
	} else {
		index.Delete(t.tx, key)
	}
}

func (t *recordTx) saveEvent(e *event) {
	t.state.Shortest = nil
	t.moveTimer(timer{Event: e.id()}, &e.Look, clock.Soonest(e.timers()))
	eventTable.Put(t.tx, store.Text(e.id()), *e)
}

func (t *recordTx) deleteEvent(e *event) {
	t.moveTimer(timer{Event: e.id()}, &e.Look, time.Time{})
	eventTable.Delete(t.tx, store.Text(e.id()))
	editionTable.Delete(t.tx, store.Text(e.id()))
	delete(t.changedEvents, e.id())
	t.state.Edition++
}

func (t *recordTx) moveTimer(of timer, stored *time.Time, next time.Time) {
	if stored.Equal(next) {
		return
	}
	if of.At = *stored; !of.At.IsZero() {
		timerIndex.Delete(t.tx, of.key())
	}
	if of.At = next; !of.At.IsZero() {
		timerIndex.Put(t.tx, of.key(), of)
	}
	*stored = next
}

// nextTimer passes over timers from before the last poll began: those wait for mail, not for time.
func (t *recordTx) nextTimer(polled time.Time) time.Time {
	daily := t.nextDailyMail(polled)
	for _, next := range timerIndex.From(t.tx, store.Moment(polled)) {
		return clock.Soonest(next.At, daily)
	}
	return daily
}

func (t *recordTx) saveEntry(e EventID, entry *Entry) {
	key := entryKey(e, entry.Person)
	if t.seats[key] == nil && t.rosters[e] != nil {
		t.rosters[e] = append(t.rosters[e], entry)
	}
	t.seats[key] = entry
	entryTable.Put(t.tx, key, *entry)
	t.newEdition(e)
}

// deleteEntry takes a player out of an event that has not started.
func (t *recordTx) deleteEntry(e *event, p *Player) {
	key := entryKey(e.id(), p.ID)
	entryTable.Delete(t.tx, key)
	delete(t.seats, key)
	delete(t.rosters, e.id())
	p.Events = slices.DeleteFunc(p.Events, func(id EventID) bool { return id == e.id() })
	t.savePlayer(p)
	t.changedEvent(e)
}

func (t *recordTx) savePlayer(p *Player) {
	t.players[p.ID] = p
	playerTable.Put(t.tx, store.Text(p.ID), *p)
}
