package tourney

// Label is the name to show: with the id after it, if that is needed to tell namesakes apart.
func (s Seat) Label() string {
	if s.Namesake {
		return s.withID()
	}
	return s.Name
}

// markNamesakes marks those of some seats whose name another entrant of the event has too.
// It reads every entry, once in a transaction, so an ordinary move does without it.
func (t *recordTx) markNamesakes(id EventID, seats ...*Seat) {
	if t.namesakes[id] == nil {
		first, marked := map[string]PlayerID{}, map[PlayerID]bool{}
		for _, entry := range t.entries(t.event(id)) {
			name := plainName(entry.Name)
			if other, taken := first[name]; taken {
				marked[other], marked[entry.Person] = true, true
			}
			first[name] = entry.Person
		}
		t.namesakes[id] = marked
	}
	for _, s := range seats {
		s.Namesake = t.namesakes[id][s.Person]
	}
}

// amongEntrants tells a game's players from all their namesakes in the event, and not just from each other.
func (t *recordTx) amongEntrants(g Game) Game {
	t.markNamesakes(g.Event, &g.White, &g.Black)
	return g
}

// distinctName is an entrant's [Seat.Label].
func (t *recordTx) distinctName(id EventID, p PlayerID) string {
	seat := t.seat(id, p)
	t.markNamesakes(id, &seat)
	return seat.Label()
}
