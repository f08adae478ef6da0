package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chesspost/internal/english"
)

// Seat is a player as an event shows them. It holds nothing private.
type Seat struct {
	// ID is the player's id in this event.
	ID PlayerID `json:"id"`
	// Person is their id across events. It differs from ID only if two files disagree.
	Person PlayerID `json:"person"`
	Name   string   `json:"name"`
	// Namesake is set in views, for [Seat.Label], if somebody else in the event has the same name.
	Namesake bool `json:"namesake,omitempty"`
}

// Entry is a player's place in an event.
type Entry struct {
	Seat
	Rating    int  `json:"rating,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
	// LeftIn is the stage, from 0, in which a withdrawn player left.
	LeftIn int `json:"left_in,omitempty"`
	// LeftUnder is what their withdrawal did to their games: void, forfeit or keep. An older entry lacks it.
	LeftUnder WithdrawalRule `json:"left_under,omitempty"`
	// Replaces names the player whose games this substitute took.
	Replaces string `json:"replaces,omitempty"`
	// Group is the group that the director chose for them, if any.
	Group string `json:"group,omitempty"`
}

// AddEntrants enters people in an event that has not started.
type AddEntrants struct {
	Event    EventID
	Entrants []Entrant
}

func (r AddEntrants) apply(t *officeTx) error {
	e := t.event(r.Event)
	in, err := t.receive(e, r.Entrants, t.checkEntrants)
	if err != nil {
		return err
	}
	if e.Phase != Entering {
		return refused("player.too_late", "Event", e.id())
	}
	for _, entrant := range t.withoutEntered(in) {
		if err := t.addEntrant(in, entrant); err != nil {
			return err
		}
	}
	t.warnOfOwnGames(e)
	return nil
}

// withoutEntered passes over those of a list who have entered already, as by mail, unless that leaves nobody.
func (t *eventTx) withoutEntered(in *intake) (fresh []candidate) {
	var entered []*Entry
	for _, c := range in.listed {
		var entry *Entry
		marked := c
		marked.Entrant = t.markIfSharing(in.sharers, c.Entrant)
		if p := t.personFor(marked); p != nil {
			entry = t.findEntry(in.event.id(), p.ID)
		}
		if entry != nil && howToShare(entry, c.Entrant) == nil {
			entered = append(entered, entry)
		} else {
			fresh = append(fresh, c)
		}
	}
	if fresh == nil {
		return in.listed
	}
	for _, entry := range entered {
		t.warn("player.entered_twice", "Who", entry.Name, "Event", in.event.id(), "ID", entry.ID)
	}
	return fresh
}

func (t *eventTx) addEntrant(in *intake, entrant candidate) error {
	entry, err := t.enrol(in, entrant)
	if err == nil {
		t.say("player.entered", "Name", entry.Name, "Event", in.event.Settings.Name, "ID", entry.ID)
	}
	return err
}

func (t *eventTx) warnOfOwnGames(e *event) {
	entered := func(p PlayerID) bool { return t.findEntry(e.id(), p) != nil }
	if slices.ContainsFunc(t.idsAt(t.options.Director), entered) && t.deputyOf(e) == "" {
		t.warn("player.director_plays")
	}
}

// addMissing enters those of a file's players whom the event lacks.
func (t *eventTx) addMissing(in *intake) error {
	e := in.event
	for _, entrant := range in.listed { // first, since the entry that this frees may be wanted by another
		entrant.Entrant = t.markIfSharing(in.sharers, entrant.Entrant)
		if t.personFor(entrant) == nil && t.mergedIn(e, entrant.Entrant) {
			if _, err := t.enrol(in, entrant); err != nil {
				return err
			}
		}
	}
	entries := t.entries(e)
	for _, entrant := range in.listed {
		entrant.Entrant = t.markIfSharing(in.sharers, entrant.Entrant)
		p := t.personFor(entrant)
		at := slices.IndexFunc(entries, func(entry *Entry) bool {
			return entry.ID == entrant.ID || p != nil && entry.Person == p.ID
		})
		switch {
		case at >= 0:
			entry := entries[at]
			differs := p == nil || entry.Person != p.ID || entry.Name != english.OneLine(entrant.Name) ||
				len(t.differingDetails(p, entrant.Entrant)) > 0
			if differs && !t.player(entry.Person).Forgotten {
				t.warn("player.file_differs", "ID", entry.ID, "Person", entry.Person)
			}
			if e.Phase == Entering && entry.Rating != entrant.Rating {
				entry.Rating = entrant.Rating
				t.saveEntry(e.id(), entry)
				t.say("player.rated", "Name", entry.Name, "Rating", entry.Rating)
			}
			if group := english.OneLine(entrant.Group); e.Phase == Entering && entry.Group != group {
				entry.Group = group
				t.saveEntry(e.id(), entry)
				t.say("player.grouped", "Name", entry.Name, "Group", group)
			}
		case e.Phase != Entering:
			t.warn("player.left_out", "Name", english.OneLine(entrant.Name))
		default:
			if err := t.addEntrant(in, entrant); err != nil {
				return err
			}
		}
	}
	return nil
}

// intake is what entering people in an event must know of ids, so that no entrant needs a search of all the others.
type intake struct {
	// event is nil for a list of members.
	event  *event
	listed []candidate
	// members is nil for an entry by mail.
	members *register
	// entered holds the event's ids, and asked those that the entrants give themselves. Both are in lower case.
	entered, asked map[string]bool
	// tried is the last number that was put after an id, for a newcomer or for a person who has that id.
	tried   map[idStem]int
	sharers sharers
}

type idStem struct {
	id       PlayerID
	newcomer bool
}

func lowerID(id PlayerID) string { return strings.ToLower(strings.ToUpper(string(id))) }

func (t *eventTx) newIntake(e *event, entrants []Entrant) *intake {
	in := &intake{event: e, asked: map[string]bool{}, tried: map[idStem]int{}, sharers: sharersAmong(entrants)}
	for _, entrant := range entrants {
		in.listed, in.asked[lowerID(entrant.ID)] = append(in.listed, candidate{Entrant: entrant}), true
	}
	if e != nil {
		in.entered = t.idsIn(e)
	}
	return in
}

func (t *eventTx) idsIn(e *event) map[string]bool {
	ids := map[string]bool{}
	for _, entry := range t.entries(e) {
		ids[lowerID(entry.ID)] = true
	}
	return ids
}

// idFor returns an entrant's own id, or makes one that avoids those which the others of their intake ask for.
// p is the person whom they stand for, or nil.
func (t *eventTx) idFor(in *intake, entrant Entrant, p *Player) (id PlayerID) {
	if entrant.ID != "" {
		return entrant.ID
	}
	stem := idStem{idFromName(entrant.Name), p == nil}
	if p != nil {
		stem.id = p.ID
	}
	id, in.tried[stem] = freeID(stem.id, in.tried[stem], func(id PlayerID) bool {
		return in.entered[lowerID(id)] || in.asked[lowerID(id)] || p == nil && t.findPlayer(id) != nil
	})
	return id
}

// enrol enters a checked entrant.
func (t *eventTx) enrol(in *intake, c candidate) (*Entry, error) {
	c.Entrant = t.markIfSharing(in.sharers, c.Entrant)
	e, entrant, name, p := in.event, c.Entrant, english.OneLine(c.Name), t.personFor(c)
	if p != nil && t.findEntry(e.id(), p.ID) != nil {
		entry := t.findEntry(e.id(), p.ID)
		why := says("player.entered_twice", "Who", cmp.Or(entrant.Email, name), "Event", e.id(), "ID", entry.ID)
		return nil, refusal(append(why, howToShare(entry, entrant)...))
	}
	id := t.idFor(in, entrant, p)
	t.warnOfGuess(c)
	p, err := t.meet(in, p, id, entrant)
	switch {
	case err != nil:
		return nil, err
	case t.findEntry(e.id(), p.ID) != nil: // it had been made as another person's
		in.entered = t.idsIn(e)
		return t.findEntry(e.id(), p.ID), nil
	case in.entered[lowerID(entrant.ID)]:
		return nil, refused("player.id_taken", "ID", entrant.ID, "Event", e.id(), "Name", name)
	case len(in.entered) >= mostEntrants:
		return nil, refused("player.event_full", "Event", e.id(), "Most", mostEntrants)
	}
	p.join(e, id)
	t.savePlayer(p)
	entry := &Entry{Seat: Seat{ID: id, Person: p.ID, Name: name}, Rating: entrant.Rating}
	entry.Group = english.OneLine(entrant.Group)
	t.saveEntry(e.id(), entry)
	in.entered[lowerID(id)] = true
	return entry, nil
}

// meet stores an entrant's details as those of a known person or, if that is nil, of a new one.
func (t *eventTx) meet(in *intake, known *Player, id PlayerID, entrant Entrant) (*Player, error) {
	if known != nil {
		t.warnOfOtherName(known, entrant)
		past := t.due(in.event.Settings.Ends)
		return known, t.takeDetails(known, entrant, !known.Vouched && !past)
	}
	person, _ := freeID(id, 0, func(id PlayerID) bool { return t.findPlayer(id) != nil })
	if person != id {
		t.warn("player.id_elsewhere", "ID", id, "Name", english.OneLine(entrant.Name), "Person", person)
	}
	return t.addPerson(in, person, entrant)
}

// join notes that a person is in an event, under an id.
func (p *Player) join(e *event, id PlayerID) {
	if id != p.ID && !slices.Contains(p.OtherIDs, id) {
		p.OtherIDs = append(p.OtherIDs, id)
	}
	p.Events = append(p.Events, e.id())
}

func sameID[ID ~string](a, b ID) bool { return strings.EqualFold(string(a), string(b)) }

// idFromName turns "Zoë O'Neil" into "zoe-oneil".
func idFromName(name string) PlayerID {
	id := []rune(slug(name))
	return PlayerID(cmp.Or(string(id[:min(len(id), 40)]), "player"))
}

// slug keeps the letters and digits of a name, in lower case and without accents, with dashes between its words.
func slug(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.IsSpace(r) || r == '-':
			return ' '
		}
		return -1
	}, norm.NFD.String(name))
	return norm.NFC.String(strings.Join(strings.Fields(plain), "-"))
}

// freeID numbers an id until it is not taken, going on after a number that has been tried. The id itself counts as 1.
func freeID(id PlayerID, tried int, taken func(PlayerID) bool) (free PlayerID, number int) {
	for number = tried + 1; ; number++ {
		free = id
		if number > 1 {
			free = PlayerID(fmt.Sprintf("%s-%d", id, number))
		}
		if !taken(free) {
			return free, number
		}
	}
}
