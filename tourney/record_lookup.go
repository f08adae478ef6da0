package tourney

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/suggest"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// NotFoundError says that no event, game or player has the name given.
type NotFoundError struct {
	What    string `json:"what"` // "event", "game" or "player"
	Name    string `json:"name"`
	Nearest string `json:"nearest,omitempty"`
}

// Error names what is missing, and the nearest name that is known.
func (e *NotFoundError) Error() string {
	return fmt.Sprintf("there is no %s %q%s", e.What, e.Name, suggest.Question(e.Nearest))
}

func notFound(what, name string, known []string) {
	store.Abort(&NotFoundError{What: what, Name: name, Nearest: suggest.Nearest(name, known)})
}

func cached[K comparable, T any](tx *store.Tx, cache map[K]*T, id K, table store.Table[T], key store.Key) *T {
	record, ok := cache[id]
	if !ok {
		if record = table.Get(tx, key); record != nil {
			cache[id] = record
		}
	}
	return record
}

func (t *recordTx) findEvent(id EventID) *event {
	return cached(t.tx, t.events, id, eventTable, store.Text(id))
}

func (t *recordTx) findGame(id GameID) *game {
	return cached(t.tx, t.games, id, gameTable, store.Number(id))
}

func (t *recordTx) findPlayer(id PlayerID) *Player {
	return cached(t.tx, t.players, id, playerTable, store.Text(id))
}

func (t *recordTx) findEntry(e EventID, p PlayerID) *Entry {
	key := entryKey(e, p)
	return cached(t.tx, t.seats, key, entryTable, key)
}

// event, game, player and entry end the transaction if there is no such record.

func (t *recordTx) event(id EventID) *event {
	e := t.findEvent(id)
	if e == nil {
		var known []string
		for _, e := range t.allEvents() {
			known = append(known, string(e.id()))
		}
		notFound("event", string(id), known)
	}
	return e
}

func (t *recordTx) game(id GameID) *game {
	g := t.findGame(id)
	if g == nil {
		notFound("game", id.String(), nil)
	}
	return g
}

// player also takes an address, or an id that only one person has had in any event.
func (t *recordTx) player(id PlayerID) *Player {
	if p := t.findPlayer(id); p != nil {
		return p
	}
	if people := t.playersAt(string(id)); len(people) == 1 {
		return people[0]
	} else if len(people) > 1 {
		refuseSharedAddress(id, people)
	}
	var known []string
	var bearers []PlayerID
	for _, p := range playerTable.Under(t.tx, "") {
		known = append(known, string(p.ID))
		if slices.Contains(p.OtherIDs, id) {
			bearers = append(bearers, p.ID)
		}
	}
	if len(bearers) != 1 {
		notFound("player", string(id), known)
	}
	return t.findPlayer(bearers[0])
}

// entry finds a player as a director names them: by their id in the event, their address or their name.
func (t *recordTx) entry(e *event, name PlayerID) *Entry {
	entries := t.entries(e)
	var known []string
	for _, entry := range entries {
		if strings.EqualFold(string(entry.ID), string(name)) {
			return entry
		}
		known = append(known, string(entry.ID))
	}
	owners := t.idsAt(string(name))
	matches := slices.DeleteFunc(entries, func(entry *Entry) bool {
		owns := slices.Contains(owners, entry.Person)
		return !owns && entry.Person != name && !strings.EqualFold(entry.Name, string(name))
	})
	if len(matches) > 1 && len(owners) > 1 {
		refuseSharedAddress(name, t.playersAt(string(name)))
	}
	if len(matches) != 1 {
		notFound("player", string(name), known)
	}
	return matches[0]
}

func (t *recordTx) allEvents() []*event {
	var events []*event
	for _, e := range eventTable.Under(t.tx, "") {
		if t.events[e.id()] == nil {
			t.events[e.id()] = e
		}
		events = append(events, t.events[e.id()])
	}
	slices.SortStableFunc(events, func(a, b *event) int { return a.Created.Compare(b.Created) })
	return events
}

func (t *recordTx) entries(e *event) []*Entry {
	if t.rosters[e.id()] == nil {
		for key, entry := range entryTable.Under(t.tx, store.Text(e.id())) {
			if t.seats[key] == nil {
				t.seats[key] = entry
			}
			t.rosters[e.id()] = append(t.rosters[e.id()], t.seats[key])
		}
	}
	return slices.Clone(t.rosters[e.id()])
}

func (t *recordTx) seat(e EventID, p PlayerID) Seat {
	entry := t.findEntry(e, p)
	if entry == nil {
		notFound("player", string(p), nil)
	}
	return entry.Seat
}

// name returns the name of one side's player.
func (t *recordTx) name(g *game, side rules.Color) string {
	return t.seat(g.Event, g.Players[side]).Name
}

func (t *recordTx) moverName(g *game) string { return t.name(g, g.toMove()) }

// gamesUnder returns the games that an index lists under a prefix.
func (t *recordTx) gamesUnder(index store.Table[GameID], prefix store.Key) []*game {
	var games []*game
	for _, id := range index.Under(t.tx, prefix) {
		games = append(games, t.game(*id))
	}
	return games
}

func (t *recordTx) runningIn(e *event) []*game    { return t.gamesUnder(runningIndex, store.Text(e.id())) }
func (t *recordTx) runningFor(p PlayerID) []*game { return t.gamesUnder(playingIndex, store.Text(p)) }

func (t *recordTx) gamesOf(gr group) []*game {
	return slices.DeleteFunc(t.gamesUnder(groupIndex, gr.key()), func(g *game) bool { return g.Unpaired })
}

// gamesIn returns one player's games in a group.
func (t *recordTx) gamesIn(gr group, p PlayerID) []*game {
	return slices.DeleteFunc(t.gamesOf(gr), func(g *game) bool { return !slices.Contains(g.Players[:], p) })
}

func (t *recordTx) group(e *event, stage, index int) group {
	gr := *groupTable.Get(t.tx, groupKey(e.id(), stage, index))
	gr.event, gr.stage, gr.index = e, stage, index
	return gr
}

func (t *recordTx) groups(e *event, stage int) []group {
	var groups []group
	for index := range groupTable.Keys(t.tx, stageKey(e.id(), stage)) {
		groups = append(groups, t.group(e, stage, index))
	}
	return groups
}

// groupOf finds a player's group in the current stage.
func (t *recordTx) groupOf(e *event, p PlayerID) (group, bool) {
	gr, found := t.lastGroupOf(e, p)
	return gr, found && gr.stage == e.stage()
}

// lastGroupOf finds a player's group in the last stage that they reached.
func (t *recordTx) lastGroupOf(e *event, p PlayerID) (group, bool) {
	for stage := e.stage(); stage >= 0; stage-- {
		for _, gr := range t.groups(e, stage) {
			if slices.Contains(gr.Players, p) {
				return gr, true
			}
		}
	}
	return group{}, false
}

// outagesSince returns our own downtime that ended after a moment.
func (t *recordTx) outagesSince(since time.Time) clock.Stops {
	var stops clock.Stops
	for _, stop := range outageTable.From(t.tx, store.Moment(since)) {
		stops = append(stops, *stop)
	}
	return stops
}
