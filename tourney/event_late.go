package tourney

import (
	"slices"
)

// EnterLate adds players, and their games, to the stage that is being played. Each joins the Group that they
// name, or else the smallest. An entrant may be only the ID of someone whom the office knows.
type EnterLate struct {
	Event    EventID
	Entrants []Entrant
}

// Check finds faults without a database, as [CreateEvent.Check] does.
func (r EnterLate) Check(ownAddress string) error { return AddEntrants(r).Check(ownAddress) }

func (r EnterLate) apply(t *officeTx) error {
	e := t.event(r.Event)
	switch {
	case e.Phase == Entering:
		return AddEntrants(r).apply(t)
	case e.Phase == Ended:
		return refused("event.ended", "Event", e.Settings.Name)
	case e.Phase == BetweenStages:
		return refused("late.between_stages", "Stage", e.plan(e.stage()).Name, "ID", e.id())
	case e.plan(e.stage()).Format == Knockout:
		return refused("late.knockout", "Stage", e.plan(e.stage()).Name)
	case e.overdue(t.now):
		return refused("stage.end_passed", "When", e.endDate())
	}
	in, err := t.receive(e, r.Entrants, t.checkEntrants)
	if err != nil {
		return err
	}
	for _, entrant := range in.listed {
		entrant.Entrant = t.markIfSharing(in.sharers, entrant.Entrant)
		if err := t.enterLate(in, entrant); err != nil {
			return err
		}
	}
	e.Announced = ""
	t.changedEvent(e)
	t.warnOfOwnGames(e)
	return nil
}

func (t *eventTx) enterLate(in *intake, entrant candidate) error {
	e := in.event
	gr, err := t.groupToJoin(e, entrant.Group)
	if err != nil {
		return err
	}
	entry, err := t.joiningEntry(in, entrant)
	if err != nil {
		return err
	}
	entry.Withdrawn = false
	t.saveEntry(e.id(), entry)
	gr.Cycles = gr.cycles()
	gr.Players = append(gr.Players, entry.Person)
	groupTable.Put(t.tx, gr.key(), gr)
	d := drawTable.Get(t.tx, stageKey(e.id(), gr.stage))
	d.Late = append(d.Late, DrawEntry{ID: entry.ID, Group: gr.Name})
	drawTable.Put(t.tx, stageKey(e.id(), gr.stage), *d)

	if gr.plan().Format == Swiss {
		return t.joinSwiss(gr, entry)
	}
	games := t.addGames(gr)
	t.welcome(gr, entry.Person, says("late.welcome"))
	for _, p := range gr.Players[:len(gr.Players)-1] {
		if !t.findEntry(e.id(), p).Withdrawn {
			t.queue(note("late.news", "Name", entry.Name, "Count", gr.Cycles).inEvent(e).to(p))
		}
	}
	t.beginGames(games)
	t.say("late.entered", "Name", entry.Name, "ID", entry.ID, "Group", gr.Name, "Count", len(games),
		"First", games[0].ID, "Last", games[len(games)-1].ID)
	return nil
}

// joinSwiss has a late entrant wait for the next round.
func (t *eventTx) joinSwiss(gr group, entry *Entry) error {
	next := t.results(gr).Round() + 1
	if next > gr.plan().Rounds {
		return refused("round.late_too_late", "Stage", gr.plan().Name)
	}
	t.welcome(gr, entry.Person, says("round.late_welcome", "Round", next))
	t.say("round.late_entered", "Name", entry.Name, "ID", entry.ID, "Round", next)
	t.rescored[gr.event.id()] = gr.event
	return nil
}

// groupToJoin finds a group of the present stage by its name, or else the one with the fewest players left.
func (t *eventTx) groupToJoin(e *event, name string) (group, error) {
	groups, known := t.groups(e, e.stage()), groupNames{}
	var names []string
	for _, gr := range groups {
		names = append(names, known.of(gr.Name))
	}
	left := func(gr group) int {
		gone := func(p PlayerID) bool { return t.findEntry(e.id(), p).Withdrawn }
		return len(slices.DeleteFunc(slices.Clone(gr.Players), gone))
	}
	gr := slices.MinFunc(groups, func(a, b group) int { return left(a) - left(b) })
	if name != "" {
		at := slices.Index(names, known.of(name))
		if at < 0 {
			return gr, refused("late.no_group", "Group", name, "Stage", e.plan(e.stage()).Name, "Groups", names)
		}
		gr = groups[at]
	}
	if most := gr.plan().Format.largestGroup(); len(gr.Players) >= most {
		return gr, refused("late.group_full", "Group", gr.Name, "Most", most)
	}
	return gr, nil
}
