package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/tourney/internal/clock"
)

// CreateEvent stores an event and its entrants, and sends nothing.
type CreateEvent struct {
	Settings Settings
	Entrants []Entrant
	// Defaults, if set, are the settings that filled the gaps in the event's file. The office only keeps them,
	// as [Event.Defaults], so that the file can later be read again with the same meaning.
	Defaults *Settings `json:",omitempty"`
}

func (r CreateEvent) apply(t *officeTx) error {
	if err := r.Settings.check(t.options.Address); err != nil {
		return err
	}
	settings, err := t.accepted(r.Settings)
	if err != nil {
		return err
	}
	e := &event{Settings: settings, Defaults: r.Defaults, Phase: Entering, Created: t.now}
	in, err := t.receive(e, r.Entrants, func(entrants []Entrant) error {
		return CreateEvent{Settings: r.Settings, Entrants: entrants}.Check(t.options.Address)
	})
	if err != nil {
		return err
	}
	for _, other := range t.allEvents() {
		if sameID(other.id(), r.Settings.ID) {
			return refused("event.exists", "Event", other.id())
		}
	}
	t.events[e.id()] = e
	t.changedEvent(e)
	for _, entrant := range in.listed {
		if _, err := t.enrol(in, entrant); err != nil {
			return err
		}
	}
	t.say("event.created", "ID", e.id(), "Name", e.Settings.Name, "Count", len(r.Entrants))
	t.warnOfOwnGames(e)
	return nil
}

// tidied returns checked settings as they are stored.
func (s Settings) tidied() Settings {
	s.Name, s.Start = english.OneLine(s.Name), strings.TrimSpace(s.Start)
	if variant, err := s.Rules(); err == nil {
		s.Variant = variant.Key()
	}
	s.Stages = slices.Clone(s.Stages)
	for i := range s.Stages {
		s.Stages[i].Name = english.OneLine(s.Stages[i].Name)
		if s.Stages[i].Format == AllPlayAll {
			s.Stages[i].Format = ""
		}
	}
	s.Deputy, s.Subscribers = tidyAddress(s.Deputy), tidyAddresses(s.Subscribers)
	s.RemindBefore = slices.Compact(slices.Sorted(slices.Values(s.RemindBefore)))
	slices.Reverse(s.RemindBefore)
	return s
}

// DeleteEvent removes an event that has not started. Its entrants are not told.
type DeleteEvent struct{ Event EventID }

func (r DeleteEvent) apply(t *officeTx) error {
	e := t.event(r.Event)
	if e.Phase != Entering {
		return refused("event.kept_for_good", "Event", e.id())
	}
	entries := t.entries(e)
	for _, entry := range entries {
		t.deleteEntry(e, t.player(entry.Person))
	}
	t.unqueueIf(func(n notice) bool { return n.Event == e.id() })
	for _, p := range pendingTable.List(t.tx, "") {
		if p.Event == e.id() {
			t.dropPending(p.Slot)
		}
	}
	t.deleteEvent(e)
	t.say("event.deleted", "Event", e.id(), "Count", len(entries))
	return nil
}

// PauseEvent stops every clock of an event, or starts them again if Resume is set.
type PauseEvent struct {
	Event  EventID
	Resume bool
	Reason string
}

func (r PauseEvent) apply(t *officeTx) error {
	e := t.event(r.Event)
	switch {
	case r.Resume && !e.Pauses.Open():
		return refused("event.not_paused", "Event", e.id())
	case !r.Resume && e.Pauses.Open():
		return refused("event.paused_already", "Event", e.id())
	case !r.Resume && e.Phase != Running:
		return refused("event.no_games", "Event", e.id())
	}
	if err := checkReason(r.Reason); err != nil {
		return err
	}
	if r.Resume { // a system clock that is behind for the moment must not shorten the pause
		e.Pauses.Set(false, clock.Later(t.now, t.state.Awake))
	} else {
		e.Pauses.Set(true, t.now)
	}
	t.changedEvent(e)
	if e.Begun > 0 && e.plan(e.stage()).Format == Swiss { // its round's date moves
		t.rescored[e.id()] = e
	}
	n := note("event.paused")
	if r.Resume {
		n = note("event.resumed")
	}
	t.tellEntrants(e, n.quoting(r.Reason))
	games := t.runningIn(e)
	for _, g := range games {
		t.journalQuoting(g, JournalRuling, sentence(n.Title), r.Reason)
		t.changed(g)
		if r.Resume {
			t.promptWithGrace(g)
		}
	}
	t.say("event.pause_change", "What", n.Title, "Count", len(games))
	return nil
}
