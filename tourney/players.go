package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

func tidyAddress(address string) string { return strings.ToLower(strings.TrimSpace(address)) }

func tidyAddresses(addresses []string) []string {
	var tidy []string
	for _, address := range addresses {
		tidy = append(tidy, tidyAddress(address))
	}
	slices.Sort(tidy)
	return slices.Compact(tidy)
}

func tidyPostal(postal string) string {
	var lines []string
	for line := range strings.Lines(postal) {
		if line = english.OneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func tidyLanguage(language rules.Language) rules.Language {
	parsed, _ := rules.ParseLanguage(string(language)) // already checked, and empty is English
	return parsed
}

func (p *Player) addresses() []string {
	if p.Email == "" {
		return nil
	}
	return append([]string{p.Email}, p.OtherEmails...)
}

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

// known returns the person whom an entrant stands for, if the office has met them.
func (w *work) known(entrant Entrant) *Player {
	if entrant.Email != "" {
		return w.playerAt(tidyAddress(entrant.Email))
	}
	p := w.findPlayer(cmp.Or(entrant.ID, idFromName(entrant.Name)))
	if p != nil && p.Email == "" && strings.EqualFold(p.Name, english.OneLine(entrant.Name)) && (entrant.ID != "" || p.Postal == tidyPostal(entrant.Postal)) {
		return p
	}
	return nil
}

// enrol enters a checked entrant. An id made for them avoids those that the others of their list ask for.
func (w *work) enrol(e *event, entrant Entrant, list []Entrant) (*Entry, error) {
	entries := w.entries(e)
	inEvent := func(id PlayerID) bool {
		return slices.ContainsFunc(entries, func(other *Entry) bool { return strings.EqualFold(string(other.ID), string(id)) })
	}
	name, p := english.OneLine(entrant.Name), w.known(entrant)
	switch {
	case p != nil && w.findEntry(e.id(), p.ID) != nil:
		return nil, refusef("%s is already entered in %s, as %s.", cmp.Or(entrant.Email, name), e.id(), w.findEntry(e.id(), p.ID).ID)
	case inEvent(entrant.ID):
		return nil, refusef("The id %s is taken in %s: give %s another.", entrant.ID, e.id(), name)
	case len(entries) >= mostEntrants:
		return nil, refusef("%s is full: an event has at most %d players.", e.id(), mostEntrants)
	}
	id := entrant.ID
	if id == "" {
		if id = idFromName(name); p != nil {
			id = p.ID
		}
		id = freeID(id, func(id PlayerID) bool {
			return inEvent(id) || p == nil && w.findPlayer(id) != nil ||
				slices.ContainsFunc(list, func(other Entrant) bool { return strings.EqualFold(string(other.ID), string(id)) })
		})
	}
	if p == nil {
		p = &Player{ID: freeID(id, func(id PlayerID) bool { return w.findPlayer(id) != nil }), Name: name, Email: tidyAddress(entrant.Email)}
		if p.ID != id {
			w.warnf("The id %s belongs to someone with another address, so outside this event %s is known as %s. If they are one person, correct the address with `chesspost player edit %s` first.", id, name, p.ID, id)
		}
	}
	p.OtherEmails = slices.DeleteFunc(tidyAddresses(append(p.OtherEmails, entrant.OtherEmails...)), func(a string) bool { return a == p.Email })
	p.Postal = cmp.Or(tidyPostal(entrant.Postal), p.Postal)
	p.TimeZone = cmp.Or(entrant.TimeZone, p.TimeZone)
	if entrant.Language != "" {
		p.Language = tidyLanguage(entrant.Language)
	}
	if id != p.ID && !slices.Contains(p.OtherIDs, id) {
		p.OtherIDs = append(p.OtherIDs, id)
	}
	p.Events = append(p.Events, e.id())
	if err := w.register(p, nil); err != nil {
		return nil, err
	}
	entry := &Entry{Seat: Seat{ID: id, Person: p.ID, Name: name}, Rating: entrant.Rating}
	w.saveEntry(e.id(), entry)
	return entry, nil
}

// register stores a player and indexes their addresses, in place of those that they had.
func (w *work) register(p *Player, had []string) error {
	for _, address := range p.addresses() {
		if owner := w.playerAt(address); owner != nil && owner.ID != p.ID {
			return refusef("%s is already the address of %s (%s).", address, owner.Name, owner.ID)
		}
	}
	for _, address := range had {
		addressIndex.Delete(w.tx, store.Text(address))
	}
	for _, address := range p.addresses() {
		addressIndex.Put(w.tx, store.Text(address), p.ID)
	}
	w.savePlayer(p)
	return nil
}

func (r AddEntrants) apply(w *work) error {
	if err := r.Check(w.options.Address); err != nil {
		return err
	}
	e := w.event(r.Event)
	if e.Phase != Entering {
		return refusef("%s has started. A newcomer can only take the place of a player who never began, with `chesspost tournament substitute`.", e.id())
	}
	for _, entrant := range r.Entrants {
		if err := w.addEntrant(e, entrant, r.Entrants); err != nil {
			return err
		}
	}
	w.warnOfOwnGames(e)
	return nil
}

func (w *work) addEntrant(e *event, entrant Entrant, list []Entrant) error {
	entry, err := w.enrol(e, entrant, list)
	if err == nil {
		w.sayf("%s is entered in %s, as %s.", entry.Name, e.Settings.Name, entry.ID)
	}
	return err
}

// addMissing enters those of a file's players whom the event lacks.
func (w *work) addMissing(e *event, entrants []Entrant) error {
	entries := w.entries(e)
	for _, entrant := range entrants {
		p := w.known(entrant)
		at := slices.IndexFunc(entries, func(entry *Entry) bool { return entry.ID == entrant.ID || p != nil && entry.Person == p.ID })
		switch {
		case at >= 0:
			entry := entries[at]
			if p == nil || entry.Person != p.ID || entry.Name != english.OneLine(entrant.Name) {
				w.warnf("The file's details of %s differ from those stored, which stand. Change them with `chesspost player edit %s`.", entry.ID, entry.Person)
			}
			if e.Phase == Entering && entry.Rating != entrant.Rating {
				entry.Rating = entrant.Rating
				w.saveEntry(e.id(), entry)
				w.sayf("The rating of %s is now %d.", entry.Name, entry.Rating)
			}
		case e.Phase != Entering:
			w.warnf("%s is in the file but not in the event, which has started, and was left out.", english.OneLine(entrant.Name))
		default:
			if err := w.addEntrant(e, entrant, entrants); err != nil {
				return err
			}
		}
	}
	return nil
}

func replace[T comparable](field *T, with *T, tidy func(T) T) {
	if with != nil {
		*field = tidy(*with)
	}
}

func (r EditPlayer) apply(w *work) error {
	p := w.player(r.Player)
	old := *p
	for _, address := range tidyAddresses(r.RemoveEmails) {
		if !slices.Contains(p.OtherEmails, address) {
			return refusef("%s is not one of the further addresses of %s.", address, p.Name)
		}
	}
	replace(&p.Name, r.Name, english.OneLine)
	replace(&p.Email, r.Email, tidyAddress)
	replace(&p.Postal, r.Postal, tidyPostal)
	replace(&p.TimeZone, r.TimeZone, strings.TrimSpace)
	replace(&p.Language, r.Language, func(l rules.Language) rules.Language { return l })
	p.OtherEmails = slices.DeleteFunc(tidyAddresses(slices.Concat(p.OtherEmails, r.AddEmails)), func(address string) bool {
		return address == p.Email || slices.Contains(tidyAddresses(r.RemoveEmails), address)
	})
	details := Entrant{Name: p.Name, Email: p.Email, OtherEmails: p.OtherEmails, Postal: p.Postal, TimeZone: p.TimeZone, Language: p.Language}
	if err := details.check("", w.options.Address); err != nil {
		return err
	}
	p.Language = tidyLanguage(p.Language)
	if err := w.register(p, old.addresses()); err != nil {
		return err
	}
	if r.Name != nil {
		for _, id := range p.Events {
			entry := w.findEntry(id, p.ID)
			entry.Name = p.Name
			w.saveEntry(id, entry)
		}
	}
	if p.Email != old.Email {
		w.readdress(p)
	}
	w.sayf("%s (%s) is now reached at %s.", p.Name, p.ID, cmp.Or(english.And(p.addresses()), english.OneLine(strings.ReplaceAll(p.Postal, "\n", ", "))))
	return nil
}

// readdress gives a player with a new address every open turn afresh, as the old one may have lost them.
func (w *work) readdress(p *Player) {
	for _, n := range w.waitingNotices() {
		if n.Player == p.ID && n.Printed.IsZero() && n.Topic != TopicPrompt && n.Topic != TopicReminder {
			w.unqueue(n.ID)
			n.Attempts, n.NextTry, n.Failed, n.Error = 0, w.now, false, ""
			w.queue(n)
		}
	}
	for _, g := range w.runningFor(p.ID) {
		w.journalf(g, JournalNote, "The director changed the address of %s to %s.", p.Name, cmp.Or(p.Email, "a postal one"))
		if g.Players[g.toMove()] == p.ID {
			w.beginTurn(g, w.now, g.Clock.Chat)
			w.sayf("%s is prompted again, with a full allowance.", w.describe(g))
		}
	}
}
