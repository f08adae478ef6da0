package tourney

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// continueStages brings the phase of each event in which a result has changed in line with its groups.
func (t *eventTx) continueStages() {
	for id, e := range t.rescored {
		delete(t.rescored, id)
		t.changedEvent(e)
		if t.continueStage(e) {
			t.endStage(e)
		} else if e.Phase != Running {
			t.dropNewsOfEnd(e)
			e.Phase, e.Archived = Running, false
		}
	}
}

// continueStage begins the games that the present stage's format asks for next, and reports whether it is over.
func (t *eventTx) continueStage(e *event) (over bool) {
	idle := func() bool { return runningIndex.Count(t.tx, store.Text(e.id()), 1) == 0 }
	if e.plan(e.stage()).Format.inRounds() {
		return t.continueRounds(e) && idle()
	}
	if !idle() {
		return false
	}
	over = true
	for _, gr := range t.groups(e, e.stage()) {
		t.beginGames(t.addGames(gr))
		over = over && gr.format().Over(t.results(gr))
	}
	return over
}

// dropNewsOfEnd withdraws news of the stage's end that still waits, and has been overtaken.
func (t *eventTx) dropNewsOfEnd(e *event) {
	t.unqueueIf(func(n notice) bool {
		overtaken := n.Event == e.id() && !n.Answer && (n.Topic == TopicStandings || n.Tables)
		if overtaken {
			e.Announced = ""
		}
		return overtaken
	})
}

// endStage tells everyone how a stage came out, unless they know. So most corrections go to two players only.
func (t *eventTx) endStage(e *event) {
	was, outcome := e.Phase, t.stageOutcome(e)
	e.conclude()
	if outcome == e.Announced && e.Phase == was {
		return
	}
	if was != Running {
		t.dropNewsOfEnd(e)
	} else {
		e.Concluded = t.now
		e.Pauses.Set(false, t.now)
	}
	if e.Friendly { // the last game's result gives the score, and the director has nothing to do
		return
	}
	short := t.shortOfRounds(e)
	if outcome != e.Announced {
		var why []msg.Message
		if was != Running && e.Announced != "" {
			why = says("stage.corrected")
		}
		t.sendStandings(e, false, append(why, short...)...)
		e.Announced = outcome
	}
	t.changes = append(t.changes, e.whatNext())
	n := note("stage.all_ended")
	if e.Phase == BetweenStages {
		n = noteOf(e.whatNext()).adding(t.describeQualifiers(e)...)
	}
	n.Tables = true
	t.alert(nil, n.adding(short...).inEvent(e))
}

// conclude gives an event its phase once its present stage is over.
func (e *event) conclude() {
	e.Phase = BetweenStages
	if e.Begun == len(e.Settings.plans()) {
		e.Phase = Ended
	}
}

// stageOutcome is a digest of who goes on from each group of the present stage, or wins it.
func (t *eventTx) stageOutcome(e *event) string {
	var outcome strings.Builder
	for _, gr := range t.groups(e, e.stage()) {
		table, fates := t.table(gr, nil), make([]Prospect, len(gr.Players))
		winners := t.winners(table)
		for _, row := range table.Rows {
			if row.Prospect == "" && slices.Contains(winners, row.Player) {
				row.Prospect = Qualified
			}
			fates[slices.Index(gr.Players, row.Player.Person)] = row.Prospect
		}
		fmt.Fprintf(&outcome, "%d%q", e.Begun, fates)
	}
	return hashOf(outcome.String())
}

// whatNext tells the director of a stage that is over.
func (e *event) whatNext() msg.Message {
	if e.Phase == Ended {
		return msg.New("event.ended", "Event", e.Settings.Name)
	}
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

// warnOfQualifiers says where those who play in a stage are not those whom the results of the one before send on.
func (t *eventTx) warnOfQualifiers(e *event, stage int) {
	next, advanced := e.plan(stage+1).Name, map[PlayerID]bool{}
	for _, gr := range t.groups(e, stage+1) {
		for _, p := range gr.Players {
			advanced[p] = true
		}
	}
	for _, gr := range t.groups(e, stage) {
		for _, row := range t.table(gr, nil).Rows {
			p := row.Player.Person
			switch {
			case row.Prospect == Qualified && !advanced[p]:
				t.warn("stage.qualifier_missing", "Name", row.Player.Name, "Group", gr.Name, "Stage", next)
			case row.Prospect == Out && advanced[p] && !t.findEntry(e.id(), p).Withdrawn:
				t.warn("stage.not_qualified", "Name", row.Player.Name, "Group", gr.Name, "Stage", next)
			}
		}
	}
}
