package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/suggest"
)

// A director's list means a member by their email address, or else by their id, or else by their name.
// An entry by mail never comes here, since anyone can give a member's name.

// candidate is an entrant, and the member whom they mean if their email address does not show that.
type candidate struct {
	Entrant
	member *Player
	// guessed is set if they give an address, or say that there is none, and only the name is the member's.
	guessed bool
}

func (t *eventTx) personFor(c candidate) *Player { return cmp.Or(c.member, t.knownAs(c.Entrant)) }

// isBare reports whether an entrant says nothing of an address, and so must be a member.
func (e Entrant) isBare() bool { return e.Email == "" && strings.TrimSpace(e.Postal) == "" }

// register finds members by name and by id.
type register struct {
	byName, byID map[string][]*Player
	postal       map[PlayerID]string // as postalKey gives it
}

func (t *eventTx) readRegister() *register {
	r := &register{byName: map[string][]*Player{}, byID: map[string][]*Player{}, postal: map[PlayerID]string{}}
	for _, stored := range playerTable.List(t.tx, "") {
		p := cmp.Or(t.players[stored.ID], &stored)
		t.players[p.ID] = p
		r.add(p)
	}
	return r
}

func (r *register) add(p *Player) {
	for _, id := range append([]PlayerID{p.ID}, p.OtherIDs...) {
		if !slices.Contains(r.byID[lowerID(id)], p) {
			r.byID[lowerID(id)] = append(r.byID[lowerID(id)], p)
		}
	}
	if name := plainName(p.Name); !p.Forgotten {
		r.byName[name], r.postal[p.ID] = append(r.byName[name], p), postalKey(p.Postal)
	}
}

// livesAt allows for an address that lacks its last lines.
func (r *register) livesAt(p *Player, key string) bool {
	stored := r.postal[p.ID]
	return key != "" && stored != "" && (strings.HasPrefix(stored, key) || strings.HasPrefix(key, stored))
}

// recognition is the work of finding whom a list means.
type recognition struct {
	*eventTx
	*intake
	// claimed holds the members whom the list has been found to mean, each with the place of their entrant.
	claimed map[PlayerID]int
	// open holds the places of the entrants who are still in question, by name.
	open map[string][]int
}

// receive checks a list for an event, or for the register of members if e is nil, and finds whom it means.
func (t *eventTx) receive(e *event, entrants []Entrant, check func([]Entrant) error) (*intake, error) {
	if len(entrants) > mostEntrants {
		return nil, check(entrants)
	}
	r := recognition{t, t.newIntake(e, entrants), map[PlayerID]int{}, map[string][]int{}}
	r.members = t.readRegister()
	// The surest signs go first, so that a namesake further up the list cannot take a member's place.
	for _, pass := range []func(int) error{r.byEmailOrID, r.byPostal, r.byName} {
		for i := range r.listed {
			if err := pass(i); err != nil {
				return nil, err
			}
		}
	}
	return r.intake, check(r.completed())
}

func fieldOf(i int, key string) string { return fmt.Sprintf("players[%d].%s", i, key) }

func (r *recognition) byEmailOrID(i int) error {
	c := &r.listed[i]
	if p := r.knownAs(r.markIfSharing(r.sharers, c.Entrant)); p != nil {
		if c.Name = cmp.Or(c.Name, p.Name); sameName(c.Name, p.Name) {
			r.claimed[p.ID] = i
		}
		return nil
	}
	bearers := r.members.byID[lowerID(c.ID)]
	fitting := only(bearers, func(p *Player) bool {
		named := c.Name == "" || sameName(p.Name, c.Name) || r.wasEnteredAs(p, c.Name)
		return named && (c.Email == "" || p.Email == "") && (!p.Forgotten || c.Email+knownPostal(c.Postal) == "")
	})
	key := postalKey(c.Postal)
	fitting = prefer(fitting, func(p *Player) bool { return r.entryOf(p) != nil && sameID(r.entryOf(p).ID, c.ID) })
	fitting = prefer(fitting, func(p *Player) bool { return r.members.livesAt(p, key) })
	fitting = prefer(fitting, func(p *Player) bool { return p.ID == c.ID })
	switch {
	case len(fitting) == 1:
		return r.settle(i, fitting[0])
	case len(fitting) > 1 && c.isBare():
		return r.whichOf(i, fitting)
	case len(bearers) > 0 && c.isBare():
		return faultf(fieldOf(i, "id"), "%s is the id of %s, and not of %s: correct one, or give a newcomer's address",
			c.ID, english.And(namesOf(bearers)), english.Clip(english.OneLine(c.Name), 80))
	case c.Name == "" && c.ID != "" && c.isBare():
		return faultf(fieldOf(i, "id"), "no member has the id %q%s a newcomer needs a name and an address",
			english.Clip(string(c.ID), 70), r.hint(string(c.ID), func(p *Player) string { return string(p.ID) }))
	case c.Name != "" && (r.event != nil || c.ID == ""): // in a list of members, a new id means a new person
		r.open[plainName(c.Name)] = append(r.open[plainName(c.Name)], i)
	}
	return nil
}

func (r *recognition) byPostal(i int) error {
	key := postalKey(r.listed[i].Postal)
	fitting := only(r.namesakes(i), func(p *Player) bool { return r.members.livesAt(p, key) })
	fitting = prefer(fitting, func(p *Player) bool { return r.members.postal[p.ID] == key })
	if len(fitting) == 0 {
		return nil
	}
	usual := idFromName(r.listed[i].Name)
	return r.settle(i, prefer(fitting, func(p *Player) bool { return p.ID == usual })[0])
}

// byName takes an entrant for the one member of their name, unless their addresses tell them apart.
// In a list of members those do not, as it is the way to say that someone on paper has moved.
func (r *recognition) byName(i int) error {
	c, name := &r.listed[i], plainName(r.listed[i].Name)
	unaddressed := c.Email+knownPostal(c.Postal) == ""
	fitting := only(r.namesakes(i), func(p *Player) bool {
		return unaddressed || r.event == nil || r.members.postal[p.ID] == ""
	})
	switch {
	case len(fitting) == 1 && (len(r.open[name]) == 1 || c.isBare()):
		c.guessed = !c.isBare()
		return r.settle(i, fitting[0])
	case len(fitting) > 0 && (c.isBare() || r.event == nil):
		return r.whichOf(i, fitting)
	case !c.isBare() || !slices.Contains(r.open[name], i):
		return nil
	case len(r.members.byName[name]) == 1:
		return r.settle(i, r.members.byName[name][0]) // who is listed twice, or is entered already
	}
	return faultf(fieldOf(i, "email"), "no member is called %q%s %s", english.Clip(english.OneLine(c.Name), 80),
		r.hint(c.Name, func(p *Player) string { return p.Name }), needsAddress(c.Name))
}

// namesakes returns the members whom an entrant who is still in question may mean.
func (r *recognition) namesakes(i int) []*Player {
	c, name := r.listed[i], plainName(r.listed[i].Name)
	if !slices.Contains(r.open[name], i) {
		return nil
	}
	return only(r.members.byName[name], func(p *Player) bool {
		_, claimed := r.claimed[p.ID]
		return !claimed && (c.Email == "" || p.Email == "") && (c.ID == "" || r.entryOf(p) == nil)
	})
}

func (r *recognition) entryOf(p *Player) *Entry {
	if r.event == nil {
		return nil
	}
	return r.findEntry(r.event.id(), p.ID)
}

func (r *recognition) settle(i int, p *Player) error {
	if other, twice := r.claimed[p.ID]; twice {
		return duplicate(fieldOf(i, "name"), fieldOf(other, "name"), "player", p.Name, "list each member once")
	}
	c, name := &r.listed[i], plainName(r.listed[i].Name)
	r.open[name] = slices.DeleteFunc(r.open[name], func(at int) bool { return at == i })
	c.member, c.Name, r.claimed[p.ID] = p, cmp.Or(c.Name, p.Name), i
	return nil
}

func (r *recognition) whichOf(i int, people []*Player) error {
	return faultf(fieldOf(i, "id"), "this could be %s: give the id of the one who is meant, or a new id for a newcomer",
		strings.Join(namesWithIDs(people[:min(len(people), mostAtAddress)]), " or "))
}

// hint ends a clause with the nearest name or id that a member has.
func (r *recognition) hint(typed string, of func(*Player) string) string {
	var known []string
	for _, p := range playerTable.Under(r.tx, "") {
		known = append(known, of(p))
	}
	return cmp.Or(suggest.Hint(typed, known), ";")
}

// completed returns the list with what it may leave unsaid of members, so that it can be checked like any other.
func (r *recognition) completed() []Entrant {
	entrants := make([]Entrant, len(r.listed))
	for i, c := range r.listed {
		if c.member != nil && c.isBare() {
			c.Postal = noAddress
		}
		sharing := r.playersAt(tidyAddress(c.Email))
		if len(sharing) > 1 && firstOf(sharing, func(p *Player) bool { return sameName(p.Name, c.Name) }) != nil {
			c.SharesAddress = true
		}
		entrants[i] = c.Entrant
	}
	return entrants
}

func only[T any](all []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(p T) bool { return !fits(p) })
}

// prefer narrows some people to those who fit, if any do.
func prefer(people []*Player, fits func(*Player) bool) []*Player {
	if fitting := only(people, fits); len(fitting) > 0 {
		return fitting
	}
	return people
}
