package tourney

import (
	"slices"

	"chesspost/internal/msg"
)

// AdvanceEvent starts the next stage with the qualifiers of the one that has ended.
// While a knockout is being played, it only sends on those whom it chooses from tied matches.
type AdvanceEvent struct {
	Event EventID
	// Choose settles ties across the qualifying line.
	Choose []PlayerID
	// Decline lists qualifiers whose places go to the next in their groups.
	Decline []PlayerID
	Public  string
}

func (r AdvanceEvent) apply(t *officeTx) error {
	e := t.event(r.Event)
	switch e.Phase {
	case Entering:
		return refused("stage.not_started", "Event", e.id())
	case Ended:
		return refused("stage.none_left", "Event", e.id())
	case Running:
		return t.settleTies(e, r)
	}
	people := func(names []PlayerID) (ids []PlayerID) {
		for _, name := range names {
			ids = append(ids, t.entry(e, name).Person)
		}
		return ids
	}
	field, err := t.qualifiers(e, people(r.Choose), people(r.Decline))
	if err != nil {
		return err
	}
	t.tellLeftOut(e, field)
	return t.beginStage(e, field, r.Public)
}

func (t *eventTx) settleTies(e *event, r AdvanceEvent) error {
	plan, running := e.plan(e.stage()), len(t.runningIn(e))
	switch chooses := plan.Format == Knockout && len(r.Choose) > 0 && len(r.Decline) == 0; {
	case !chooses && running == 0 && len(e.Waits) > 0:
		return refusal{e.Waits[0].Text}
	case !chooses:
		return refused("stage.still_playing", "Stage", plan.Name, "Count", running)
	}
	for _, name := range r.Choose {
		if err := t.settleTie(e, t.entry(e, name)); err != nil {
			return err
		}
	}
	return nil
}

// qualifiers returns those who go on from the stage that has ended.
func (t *eventTx) qualifiers(e *event, chosen, declined []PlayerID) ([]*Entry, error) {
	var field []*Entry
	var ties refusal
	unused := slices.Clone(chosen)
	for _, gr := range t.groups(e, e.stage()) {
		places := e.plan(gr.stage).Advance
		var tied []string
		for _, row := range t.table(gr, declined).Rows {
			if p := row.Player.Person; row.Prospect == Qualified || row.Prospect == Tied && slices.Contains(chosen, p) {
				field = append(field, t.findEntry(e.id(), p))
				unused = slices.DeleteFunc(unused, func(id PlayerID) bool { return id == p })
				places--
			} else if row.Prospect == Tied {
				tied = append(tied, row.Player.withID())
			}
		}
		if places > 0 && len(tied) > 0 {
			ties = append(ties, msg.New("stage.tie", "Group", gr.Name, "Players", tied, "Count", places))
		}
	}
	if len(unused) > 0 {
		return nil, refused("stage.not_tied", "Name", t.seat(e.id(), unused[0]).Name)
	}
	if len(ties) > 0 {
		return nil, append(ties, msg.New("stage.how_to_choose"))
	}
	return field, nil
}

// tellLeftOut writes to those whom the stage's last standings left hoping, but who do not go on.
func (t *eventTx) tellLeftOut(e *event, field []*Entry) {
	n := note("stage.left_out", "Stage", e.plan(e.Begun).Name)
	for _, gr := range t.groups(e, e.stage()) {
		for _, row := range t.table(gr, nil).Rows {
			if row.Prospect != Out && !slices.Contains(field, t.findEntry(e.id(), row.Player.Person)) {
				t.queue(n.inEvent(e).to(row.Player.Person))
			}
		}
	}
}
