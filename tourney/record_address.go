package tourney

import (
	"slices"
	"strings"

	"chesspost/tourney/internal/store"
)

func addressKey(address string) store.Key { return store.Text(strings.ToLower(address)) }

func (t *recordTx) idsAt(address string) []PlayerID {
	first := addressIndex.Get(t.tx, addressKey(address))
	if first == nil {
		return nil
	}
	if others := sharerIndex.Get(t.tx, addressKey(address)); others != nil {
		return append([]PlayerID{*first}, *others...)
	}
	return []PlayerID{*first}
}

func (t *recordTx) setIDsAt(address string, ids []PlayerID) {
	key := addressKey(address)
	addressIndex.Delete(t.tx, key)
	sharerIndex.Delete(t.tx, key)
	if len(ids) > 0 {
		addressIndex.Put(t.tx, key, ids[0])
	}
	if len(ids) > 1 {
		sharerIndex.Put(t.tx, key, ids[1:])
	}
}

// vacate takes one person off an address, and leaves it to any others.
func (t *recordTx) vacate(address string, p PlayerID) {
	t.setIDsAt(address, slices.DeleteFunc(t.idsAt(address), func(id PlayerID) bool { return id == p }))
}

// playersAt returns the people who have an address. There are several only if the director has said so.
func (t *recordTx) playersAt(address string) (people []*Player) {
	for _, id := range t.idsAt(address) {
		if p := t.findPlayer(id); p != nil {
			people = append(people, p)
		}
	}
	return people
}

// register stores a player and indexes their addresses, in place of those that they had.
// Losing one, or getting another main one, signs them out of the web.
func (t *recordTx) register(p *Player, had []string) {
	lost := func(address string) bool { return !p.hasAddress(address) }
	if len(had) > 0 && (had[0] != p.Email || slices.ContainsFunc(had, lost)) {
		t.signOut(p.ID, had)
	}
	for _, address := range had {
		if !p.hasAddress(address) {
			t.vacate(address, p.ID)
		}
	}
	for _, address := range p.addresses() {
		if ids := t.idsAt(address); !slices.Contains(ids, p.ID) {
			t.setIDsAt(address, append(ids, p.ID))
		}
		if unsubscribedTable.Has(t.tx, addressKey(address)) { // a subscriber's wish stays with them as a member
			unsubscribedTable.Delete(t.tx, addressKey(address))
			p.Unsubscribed = true
		}
	}
	t.savePlayer(p)
}

func (p *Player) hasAddress(address string) bool { return slices.Contains(p.addresses(), address) }

// firstOf returns the first of some people who fits, or nil.
func firstOf(people []*Player, fits func(*Player) bool) *Player {
	if at := slices.IndexFunc(people, fits); at >= 0 {
		return people[at]
	}
	return nil
}

func namesOf(people []*Player) (names []string) {
	for _, p := range people {
		names = append(names, p.Name)
	}
	return names
}

func namesWithIDs(people []*Player) (names []string) {
	for _, p := range people {
		names = append(names, Seat{ID: p.ID, Name: p.Name}.withID())
	}
	return names
}

// refuseSharedAddress ends a transaction in which the director has named one person by the address of several.
func refuseSharedAddress(address PlayerID, people []*Player) {
	store.Abort(refused("sharing.which", "Address", address, "People", namesWithIDs(people)))
}
