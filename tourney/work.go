package tourney

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"chesspost/internal/suggest"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// work is one transaction. It holds the records that it has read, so that each is
// decoded once, and writes those that changed, with their indexes, when it closes.
type work struct {
	tx      *store.Tx
	now     time.Time
	options *Options
	outcome Outcome

	desk    *desk
	events  map[EventID]*event
	players map[PlayerID]*Player
	games   map[GameID]*game
	seats   map[store.Key]*Entry
	rosters map[EventID][]*Entry

	changedEvents map[EventID]*event
	changedGames  map[GameID]*game
	// rescored lists the events in which a result has come or gone.
	rescored map[EventID]*event
	// tables holds standings already worked out, while nothing can change them.
	tables map[EventID]*Standings
}

func newWork(tx *store.Tx, now time.Time, options *Options) *work {
	w := &work{
		tx: tx, now: now.UTC().Round(0), options: options,
		desk:   deskTable.Get(tx, deskKey),
		events: map[EventID]*event{}, players: map[PlayerID]*Player{}, games: map[GameID]*game{},
		seats: map[store.Key]*Entry{}, rosters: map[EventID][]*Entry{}, tables: map[EventID]*Standings{},
		changedEvents: map[EventID]*event{}, changedGames: map[GameID]*game{}, rescored: map[EventID]*event{},
	}
	if w.desk == nil {
		store.Abort(fmt.Errorf("the database is damaged: its first record is missing"))
	}
	return w
}

// close draws the consequences of what was done, and writes it all. More may be done after it.
func (w *work) close() {
	for _, id := range slices.Sorted(maps.Keys(w.rescored)) {
		w.concludeIfOver(w.rescored[id])
	}
	defer clear(w.rescored)
	defer clear(w.changedGames)
	defer clear(w.changedEvents)
	for _, g := range w.changedGames {
		w.saveGame(g)
	}
	for _, e := range w.changedEvents {
		w.moveTimer(timer{Event: e.id()}, &e.Look, w.nextLookAtEvent(e))
		eventTable.Put(w.tx, store.Text(e.id()), *e)
	}
	deskTable.Put(w.tx, deskKey, *w.desk)
}

func (w *work) saveGame(g *game) {
	w.moveTimer(timer{Game: g.ID}, &g.Look, w.nextLook(g))
	key := store.Number(g.ID)
	if held := g.Hold != nil; held && !heldIndex.Has(w.tx, key) {
		heldIndex.Put(w.tx, key, g.ID)
	} else if !held {
		heldIndex.Delete(w.tx, key)
	}
	gameTable.Put(w.tx, key, *g)
}

func (w *work) moveTimer(t timer, stored *time.Time, next time.Time) {
	if stored.Equal(next) {
		return
	}
	if t.At = *stored; !t.At.IsZero() {
		timerIndex.Delete(w.tx, t.key())
	}
	if t.At = next; !t.At.IsZero() {
		timerIndex.Put(w.tx, t.key(), t)
	}
	*stored = next
}

// changed marks a game to be written.
func (w *work) changed(g *game) { w.changedGames[g.ID] = g }

// changedEvent marks an event to be written.
func (w *work) changedEvent(e *event) {
	w.changedEvents[e.id()] = e
	w.desk.Edition++
}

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

func cached[K comparable, T any](w *work, cache map[K]*T, id K, table store.Table[T], key store.Key) *T {
	record, ok := cache[id]
	if !ok {
		if record = table.Get(w.tx, key); record != nil {
			cache[id] = record
		}
	}
	return record
}

func (w *work) findEvent(id EventID) *event {
	return cached(w, w.events, id, eventTable, store.Text(id))
}

func (w *work) findGame(id GameID) *game {
	return cached(w, w.games, id, gameTable, store.Number(id))
}

func (w *work) findPlayer(id PlayerID) *Player {
	return cached(w, w.players, id, playerTable, store.Text(id))
}

func (w *work) findEntry(e EventID, p PlayerID) *Entry {
	key := entryKey(e, p)
	return cached(w, w.seats, key, entryTable, key)
}

// event, game, player and entry end the transaction if there is no such record.

func (w *work) event(id EventID) *event {
	e := w.findEvent(id)
	if e == nil {
		var known []string
		for _, e := range w.allEvents() {
			known = append(known, string(e.id()))
		}
		notFound("event", string(id), known)
	}
	return e
}

func (w *work) game(id GameID) *game {
	g := w.findGame(id)
	if g == nil {
		notFound("game", id.String(), nil)
	}
	return g
}

// player also takes an address, or an id that only one person has had in any event.
func (w *work) player(id PlayerID) *Player {
	p := w.findPlayer(id)
	if p == nil {
		p = w.playerAt(string(id))
	}
	if p != nil {
		return p
	}
	var known []string
	var bearers []PlayerID
	for _, p := range playerTable.Under(w.tx, "") {
		if known = append(known, string(p.ID)); slices.Contains(p.OtherIDs, id) {
			bearers = append(bearers, p.ID)
		}
	}
	if len(bearers) != 1 {
		notFound("player", string(id), known)
	}
	return w.findPlayer(bearers[0])
}

// entry finds a player as a controller names them: by their id in the event, their address or their name.
func (w *work) entry(e *event, name PlayerID) *Entry {
	entries := w.entries(e)
	var known []string
	for _, entry := range entries {
		if strings.EqualFold(string(entry.ID), string(name)) {
			return entry
		}
		known = append(known, string(entry.ID))
	}
	owner := w.playerAt(string(name))
	matches := slices.DeleteFunc(entries, func(entry *Entry) bool {
		return entry.Person != name && !strings.EqualFold(entry.Name, string(name)) && (owner == nil || owner.ID != entry.Person)
	})
	if len(matches) != 1 {
		notFound("player", string(name), known)
	}
	return matches[0]
}

func (w *work) playerAt(address string) *Player {
	if id := addressIndex.Get(w.tx, store.Text(strings.ToLower(address))); id != nil {
		return w.findPlayer(*id)
	}
	return nil
}

func (w *work) allEvents() []*event {
	var events []*event
	for _, e := range eventTable.Under(w.tx, "") {
		if w.events[e.id()] == nil {
			w.events[e.id()] = e
		}
		events = append(events, w.events[e.id()])
	}
	slices.SortStableFunc(events, func(a, b *event) int { return a.Created.Compare(b.Created) })
	return events
}

func (w *work) entries(e *event) []*Entry {
	if w.rosters[e.id()] == nil {
		for key, entry := range entryTable.Under(w.tx, store.Text(e.id())) {
			if w.seats[key] == nil {
				w.seats[key] = entry
			}
			w.rosters[e.id()] = append(w.rosters[e.id()], w.seats[key])
		}
	}
	return slices.Clone(w.rosters[e.id()])
}

// waitingNotices returns every mail in the outbox and every letter.
func (w *work) waitingNotices() []notice {
	return append(outboxTable.List(w.tx, ""), letterTable.List(w.tx, "")...)
}

func (w *work) saveEntry(e EventID, entry *Entry) {
	key := entryKey(e, entry.Person)
	if w.seats[key] == nil && w.rosters[e] != nil {
		w.rosters[e] = append(w.rosters[e], entry)
	}
	w.seats[key] = entry
	entryTable.Put(w.tx, key, *entry)
	w.desk.Edition++
}

func (w *work) savePlayer(p *Player) {
	w.players[p.ID] = p
	playerTable.Put(w.tx, store.Text(p.ID), *p)
}

func (w *work) seat(e EventID, p PlayerID) Seat {
	entry := w.findEntry(e, p)
	if entry == nil {
		notFound("player", string(p), nil)
	}
	return entry.Seat
}

// name returns the name of one side's player.
func (w *work) name(g *game, side rules.Color) string { return w.seat(g.Event, g.Players[side]).Name }

// describe names a game for the controller.
func (w *work) describe(g *game) string {
	return fmt.Sprintf("Game %s (%s v %s)", g.ID, w.name(g, rules.White), w.name(g, rules.Black))
}

func (w *work) load(ids []GameID) []*game {
	games := make([]*game, len(ids))
	for i, id := range ids {
		games[i] = w.game(id)
	}
	return games
}

func (w *work) runningIn(e *event) []*game {
	return w.load(runningIndex.List(w.tx, store.Text(e.id())))
}
func (w *work) runningFor(p PlayerID) []*game { return w.load(playingIndex.List(w.tx, store.Text(p))) }

func (w *work) groups(e *event, stage int) []group {
	return groupTable.List(w.tx, stageKey(e.id(), stage))
}

func (w *work) gamesOf(gr group) []*game {
	ids := make([]GameID, gr.Games)
	for i := range ids {
		ids[i] = gr.First + GameID(i)
	}
	return w.load(ids)
}

// groupOf finds a player's group in the current stage, and its number.
func (w *work) groupOf(e *event, p PlayerID) (gr group, index int, ok bool) {
	for index, gr := range w.groups(e, e.stage()) {
		if slices.Contains(gr.Players, p) {
			return gr, index, true
		}
	}
	return group{}, 0, false
}

// gamesIn returns one player's games in a group.
func (w *work) gamesIn(gr group, p PlayerID) []*game {
	return slices.DeleteFunc(w.gamesOf(gr), func(g *game) bool { return !slices.Contains(g.Players[:], p) })
}

// outagesSince returns our own downtime that ended after a moment.
func (w *work) outagesSince(t time.Time) clock.Stops {
	var stops clock.Stops
	for _, stop := range outageTable.From(w.tx, store.Moment(t)) {
		stops = append(stops, *stop)
	}
	return stops
}
