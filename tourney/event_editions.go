package tourney

import "time"

// Editions gives each event a number that rises whenever its [Publication] changes, other than by the passing of
// time or by the moves of games in play. Whoever keeps a summary of an event can tell by it when to make another.
func (o *Office) Editions() (map[EventID]uint64, error) {
	return query(o, time.Time{}, func(t *officeTx) map[EventID]uint64 {
		editions := map[EventID]uint64{}
		for _, key := range eventTable.Keys(t.tx, "") {
			editions[EventID(key.Texts()[0])] = uint64(t.state.Erasures) // an erasure may redact any event
		}
		for key, edition := range editionTable.Under(t.tx, "") {
			if id := EventID(key.Texts()[0]); eventTable.Has(t.tx, key) {
				editions[id] += *edition
			}
		}
		return editions
	})
}
