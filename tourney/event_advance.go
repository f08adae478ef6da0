package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/store"
)

// continueStages brings the phase of each event in which a result has changed in line with its groups.
func (t *eventTx) continueStages() {
	for id, e := range t.rescored {
		delete(t.rescored, id)
		t.changedEvent(e)
		if e.Phase != Running {
			// News of the stage's end that still waits has been overtaken.
			t.unqueueIf(func(n notice) bool {
				return n.Event == id && !n.Answer && (n.Topic == TopicStandings || n.Tables)
			})
		}
		over := runningIndex.Count(t.tx, store.Text(id), 1) == 0
		if over {
			for _, gr := range t.groups(e, e.stage()) {
				over = t.continueGroup(gr, gr.format()) && over
			}
		}
		if e.Phase = Running; over {
			t.endStage(e)
		}
	}
}

// continueGroup begins the games that a group's format asks for next, and reports whether the group is over.
func (t *eventTx) continueGroup(gr group, f format.Format) (over bool) {
	results := gr.results(t.gamesOf(gr))
	var games []*game
	for i, pair := range f.Next(results) {
		d := *drawTable.Get(t.tx, stageKey(gr.event.id(), gr.stage))
		players := [2]PlayerID{gr.Players[pair.White], gr.Players[pair.Black]}
		games = append(games, t.newGame(gr, d, players, d.laterStart(gr.Name, len(results.Games)+i)))
	}
	t.beginGames(games)
	return f.Over(gr.results(t.gamesOf(gr)))
}

func (t *eventTx) endStage(e *event) {
	e.Concluded = t.now
	e.Pauses.Set(false, t.now)
	t.sendStandings(e)
	n := note("stage.all_ended")
	if e.Begun == len(e.Settings.plans()) {
		e.Phase = Ended
		t.say("event.ended", "Event", e.Settings.Name)
	} else {
		e.Phase = BetweenStages
		t.changes = append(t.changes, e.howToAdvance())
		n = noteOf(e.howToAdvance()).adding(t.describeQualifiers(e)...)
	}
	n.Tables = true
	t.alert(nil, n.inEvent(e))
}

func (e *event) howToAdvance() msg.Message {
	return msg.New("stage.ended",
		"Stage", e.plan(e.stage()).Name, "Event", e.Settings.Name, "Next", e.plan(e.Begun).Name, "ID", e.id())
}

func (s Seat) withID() string { return s.Name + " (" + string(s.ID) + ")" }

func (t *eventTx) describeQualifiers(e *event) (text []msg.Message) {
	for _, gr := range t.groups(e, e.stage()) {
		names := map[Prospect][]string{}
		for _, row := range t.table(gr, nil).Rows {
			names[row.Prospect] = append(names[row.Prospect], row.Player.withID())
		}
		if len(names[Qualified]) > 0 {
			text = append(text, msg.New("stage.qualified", "Group", gr.Name, "Players", names[Qualified]))
		}
		if len(names[Tied]) > 0 {
			text = append(text, msg.New("stage.tied", "Group", gr.Name, "Players", names[Tied]))
		}
	}
	return append(text, msg.New("stage.how_to_decline"))
}

// AdvanceEvent starts the next stage with the qualifiers of the one that has ended.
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
		return refused("stage.still_playing", "Stage", e.plan(e.stage()).Name, "Count", len(t.runningIn(e)))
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
