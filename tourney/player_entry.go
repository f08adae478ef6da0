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
}

// Entry is a player's place in an event.
type Entry struct {
	Seat
	Rating    int  `json:"rating,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
	// LeftIn is the stage, from 0, in which a withdrawn player left.
	LeftIn int `json:"left_in,omitempty"`
	// Replaces names the player whose games this substitute took.
	Replaces string `json:"replaces,omitempty"`
}

// AddEntrants enters people in an event that has not started.
type AddEntrants struct {
	Event    EventID
	Entrants []Entrant
}

func (r AddEntrants) apply(t *officeTx) error {
	if err := r.Check(t.options.Address); err != nil {
		return err
	}
	e := t.event(r.Event)
	if e.Phase != Entering {
		return refused("player.too_late", "Event", e.id())
	}
	for _, entrant := range r.Entrants {
		if err := t.addEntrant(e, entrant, r.Entrants); err != nil {
			return err
		}
	}
	t.warnOfOwnGames(e)
	return nil
}

func (t *eventTx) addEntrant(e *event, entrant Entrant, list []Entrant) error {
	entry, err := t.enrol(e, entrant, list)
	if err == nil {
		t.say("player.entered", "Name", entry.Name, "Event", e.Settings.Name, "ID", entry.ID)
	}
	return err
}

func (t *eventTx) warnOfOwnGames(e *event) {
	if p := t.playerAt(t.options.Director); p != nil && t.findEntry(e.id(), p.ID) != nil && t.deputyOf(e) == "" {
		t.warn("player.director_plays")
	}
}

// addMissing enters those of a file's players whom the event lacks.
func (t *eventTx) addMissing(e *event, entrants []Entrant) error {
	entries := t.entries(e)
	for _, entrant := range entrants {
		p := t.knownAs(entrant)
		at := slices.IndexFunc(entries, func(entry *Entry) bool {
			return entry.ID == entrant.ID || p != nil && entry.Person == p.ID
		})
		switch {
		case at >= 0:
			entry := entries[at]
			if p == nil || entry.Person != p.ID || entry.Name != english.OneLine(entrant.Name) {
				t.warn("player.file_differs", "ID", entry.ID, "Person", entry.Person)
			}
			if e.Phase == Entering && entry.Rating != entrant.Rating {
				entry.Rating = entrant.Rating
				t.saveEntry(e.id(), entry)
				t.say("player.rated", "Name", entry.Name, "Rating", entry.Rating)
			}
		case e.Phase != Entering:
			t.warn("player.left_out", "Name", english.OneLine(entrant.Name))
		default:
			if err := t.addEntrant(e, entrant, entrants); err != nil {
				return err
			}
		}
	}
	return nil
}

// knownAs returns the person whom an entrant stands for, if the office has met them.
func (t *eventTx) knownAs(entrant Entrant) *Player {
	if entrant.Email != "" {
		return t.playerAt(tidyAddress(entrant.Email))
	}
	p := t.findPlayer(cmp.Or(entrant.ID, idFromName(entrant.Name)))
	sameName := p != nil && p.Email == "" && strings.EqualFold(p.Name, english.OneLine(entrant.Name))
	if sameName && (entrant.ID != "" || p.Postal == tidyPostal(entrant.Postal)) {
		return p
	}
	return nil
}

// enrol enters a checked entrant. An id made for them avoids those that the others of their list ask for.
func (t *eventTx) enrol(e *event, entrant Entrant, list []Entrant) (*Entry, error) {
	entries := t.entries(e)
	inEvent := func(id PlayerID) bool {
		return slices.ContainsFunc(entries, func(other *Entry) bool { return sameID(other.ID, id) })
	}
	name, p := english.OneLine(entrant.Name), t.knownAs(entrant)
	switch {
	case p != nil && t.findEntry(e.id(), p.ID) != nil:
		return nil, refused("player.entered_twice",
			"Who", cmp.Or(entrant.Email, name), "Event", e.id(), "ID", t.findEntry(e.id(), p.ID).ID)
	case inEvent(entrant.ID):
		return nil, refused("player.id_taken", "ID", entrant.ID, "Event", e.id(), "Name", name)
	case len(entries) >= mostEntrants:
		return nil, refused("player.event_full", "Event", e.id(), "Most", mostEntrants)
	}
	id := entrant.ID
	if id == "" {
		if id = idFromName(name); p != nil {
			id = p.ID
		}
		id = freeID(id, func(id PlayerID) bool {
			return inEvent(id) || p == nil && t.findPlayer(id) != nil ||
				slices.ContainsFunc(list, func(other Entrant) bool { return sameID(other.ID, id) })
		})
	}
	if p == nil {
		person := freeID(id, func(id PlayerID) bool { return t.findPlayer(id) != nil })
		if p = (&Player{ID: person, Name: name, Email: tidyAddress(entrant.Email)}); person != id {
			t.warn("player.id_elsewhere", "ID", id, "Name", name, "Person", person)
		}
	}
	p.addDetails(entrant)
	if id != p.ID && !slices.Contains(p.OtherIDs, id) {
		p.OtherIDs = append(p.OtherIDs, id)
	}
	p.Events = append(p.Events, e.id())
	if err := t.register(p, nil); err != nil {
		return nil, err
	}
	entry := &Entry{Seat: Seat{ID: id, Person: p.ID, Name: name}, Rating: entrant.Rating}
	t.saveEntry(e.id(), entry)
	return entry, nil
}

// addDetails takes what an entrant gives, and keeps what they leave out.
func (p *Player) addDetails(entrant Entrant) {
	others := tidyAddresses(append(p.OtherEmails, entrant.OtherEmails...))
	p.OtherEmails = slices.DeleteFunc(others, func(address string) bool { return address == p.Email })
	p.Postal = cmp.Or(tidyPostal(entrant.Postal), p.Postal)
	p.TimeZone = cmp.Or(entrant.TimeZone, p.TimeZone)
	if entrant.Language != "" {
		p.Language = tidyLanguage(entrant.Language)
	}
}

func sameID[ID ~string](a, b ID) bool { return strings.EqualFold(string(a), string(b)) }

// idFromName turns "Zoë O'Neil" into "zoe-oneil".
func idFromName(name string) PlayerID {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.IsSpace(r) || r == '-':
			return ' '
		}
		return -1
	}, norm.NFD.String(name))
	id := []rune(norm.NFC.String(strings.Join(strings.Fields(plain), "-")))
	return PlayerID(cmp.Or(string(id[:min(len(id), 40)]), "player"))
}

// freeID numbers an id until it is not taken.
func freeID(id PlayerID, taken func(PlayerID) bool) PlayerID {
	free := id
	for n := 2; taken(free); n++ {
		free = PlayerID(fmt.Sprintf("%s-%d", id, n))
	}
	return free
}
