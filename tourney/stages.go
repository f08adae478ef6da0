package tourney

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

func (r StartEvent) apply(w *work) error {
	e := w.event(r.Event)
	if e.Phase != Entering {
		return refusef("%s has already started.", e.id())
	}
	if w.now.Before(e.Settings.EntriesClose) {
		w.warnf("Entries were open until %s. They close now.", w.when(e.Settings.EntriesClose))
	}
	e.Started = w.now
	w.warnOfOwnGames(e)
	return w.beginStage(e, w.entries(e), r.Public)
}

func (r AdvanceEvent) apply(w *work) error {
	e := w.event(r.Event)
	switch e.Phase {
	case Entering:
		return refusef("%s has not started: use `chesspost tournament start`.", e.id())
	case Ended:
		return refusef("%s has ended: it has no further stage.", e.id())
	case Running:
		return refusef("%s has %s still being played. Wait for them, or rule on them with `chesspost game result`.",
			e.Settings.plans()[e.stage()].Name, english.Count(len(w.runningIn(e)), "game"))
	}
	people := func(names []PlayerID) (ids []PlayerID) {
		for _, name := range names {
			ids = append(ids, w.entry(e, name).Person)
		}
		return ids
	}
	field, err := w.qualifiers(e, people(r.Choose), people(r.Decline))
	if err != nil {
		return err
	}
	w.tellLeftOut(e, field)
	return w.beginStage(e, field, r.Public)
}

// tellLeftOut writes to those whom the stage's last standings left hoping, but who do not go on.
func (w *work) tellLeftOut(e *event, field []*Entry) {
	next := e.Settings.plans()[e.Begun].Name
	for _, gr := range w.groups(e, e.stage()) {
		for _, row := range w.table(e, e.stage(), gr, nil).Rows {
			if row.Prospect == Out || slices.Contains(field, w.findEntry(e.id(), row.Player.Person)) {
				continue
			}
			n := note(next+" begins without you", "You do not go on to "+next+": the director has settled a tie for your place, or has heard that you decline it. Thank you for playing.")
			n.Player, n.Event = row.Player.Person, e.id()
			w.queue(n)
		}
	}
}

// qualifiers returns those who go on from the stage that has ended.
func (w *work) qualifiers(e *event, chosen, declined []PlayerID) ([]*Entry, error) {
	var field []*Entry
	var ties []string
	unused := slices.Clone(chosen)
	for _, gr := range w.groups(e, e.stage()) {
		table := w.table(e, e.stage(), gr, declined)
		places := e.Settings.plans()[e.stage()].Advance
		var tied []string
		for _, row := range table.Rows {
			picked := row.Prospect == Tied && slices.Contains(chosen, row.Player.Person)
			if row.Prospect == Qualified || picked {
				field = append(field, w.findEntry(e.id(), row.Player.Person))
				unused = slices.DeleteFunc(unused, func(id PlayerID) bool { return id == row.Player.Person })
				places--
			} else if row.Prospect == Tied {
				tied = append(tied, fmt.Sprintf("%s (%s)", row.Player.Name, row.Player.ID))
			}
		}
		if places > 0 && len(tied) > 0 {
			ties = append(ties, fmt.Sprintf("In group %s, %s are tied for %s.", gr.Name, english.And(tied), english.Count(places, "place")))
		}
	}
	if len(unused) > 0 {
		return nil, refusef("%s is not in a tie across the qualifying line, so cannot be chosen.", w.seat(e.id(), unused[0]).Name)
	}
	if len(ties) > 0 {
		return nil, refusef("%s That is yours to settle: name who goes on with --choose. You may choose them all.", strings.Join(ties, " "))
	}
	return field, nil
}

func (w *work) beginStage(e *event, field []*Entry, public string) error {
	if err := e.Settings.checkField(len(field), e.Begun); err != nil {
		return asRefusal(err)
	}
	d := e.Settings.newDraw(e.Begun)
	d.Commitment, d.Secret, d.Public = e.Commitment, w.secretFor(e), english.OneLine(public)
	if d.Commitment != nil && d.Public == "" {
		return refusef("This draw was announced with a public number to come from: %s. Give that number with --public.", d.Commitment.Source)
	}
	people := map[PlayerID]PlayerID{}
	for _, entry := range field {
		d.Players = append(d.Players, DrawEntry{entry.ID, entry.Rating})
		people[entry.ID] = entry.Person
	}
	for _, earlier := range drawTable.List(w.tx, store.Text(e.id())) {
		for _, start := range earlier.Drawn {
			d.Avoid = append(d.Avoid, start.Number)
		}
	}
	if err := d.throw(); err != nil {
		return err
	}
	drawTable.Put(w.tx, stageKey(e.id(), e.Begun), d)
	e.Begun++
	e.Phase, e.Commitment, e.StandingsSent = Running, nil, w.now
	if e.overdue(w.now) {
		return refusef("The end date, %s, has passed. Change it with `chesspost tournament update` first.", w.when(e.endDate()))
	}
	w.changedEvent(e)
	w.sayf("%s of %s begins, with %s.", d.StageName, e.Settings.Name, english.Count(len(field), "player"))
	for index := range d.Groups {
		if err := w.beginGroup(e, d, index, people); err != nil {
			return err
		}
	}
	var ranks []string
	for _, start := range d.Drawn {
		ranks = append(ranks, start.Rank)
	}
	if len(ranks) > 0 {
		w.sayf("Start positions: %s.", strings.Join(ranks, ", "))
	}
	return nil
}

func (w *work) beginGroup(e *event, d Draw, index int, people map[PlayerID]PlayerID) error {
	drawn := d.Groups[index]
	gr := group{Name: drawn.Name, Games: len(drawn.Games)}
	var names []string
	for _, id := range drawn.Players {
		gr.Players = append(gr.Players, people[id])
		names = append(names, w.seat(e.id(), people[id]).Name)
		w.welcome(e, index, people[id], drawText(d)...)
	}
	games := make([]*game, len(drawn.Games))
	for i, pair := range drawn.Games {
		g, err := w.newGame(d, pair.Start)
		if err != nil {
			return err
		}
		g.Group, g.Players = index, [2]PlayerID{people[pair.White], people[pair.Black]}
		games[i] = g
	}
	gr.First = games[0].ID
	groupTable.Put(w.tx, groupKey(e.id(), e.stage(), index), gr)
	findTwins(games)
	for _, g := range games {
		w.index(g)
		w.journalf(g, JournalNote, "%s begins.", w.describe(g))
		w.beginTurn(g, w.now, "")
	}
	w.sayf("Group %s, games %s to %s: %s.", gr.Name, gr.First, games[len(games)-1].ID, english.And(names))
	return nil
}

func (w *work) welcome(e *event, group int, p PlayerID, text ...string) {
	w.queue(notice{Topic: TopicWelcome, Player: p, Event: e.id(), Stage: e.stage(), Group: group, Text: text})
}

func drawText(d Draw) []string {
	if d.Commitment == nil {
		return nil
	}
	return []string{fmt.Sprintf("The draw was made as announced, and the director can give you its full record. The public number was %s and the secret was %s", d.Public, d.Secret)}
}

func (w *work) newGame(d Draw, drawn DrawnStart) (*game, error) {
	variant, err := rules.Lookup(d.Variant)
	if err != nil {
		return nil, err
	}
	start, err := variant.Start(d.Start)
	if err != nil {
		return nil, err
	}
	setup := start.Nth(drawn.Number)
	position, err := variant.Position(setup)
	if err != nil {
		return nil, err
	}
	g := &game{
		ID: GameID(gameTable.Next(w.tx)), Event: d.Tournament, Stage: d.Stage - 1,
		Variant: d.Variant, Setup: setup, Start: position.State(), Opener: position.ToMove(), Shared: len(d.Drawn) > 0,
		Status: Playing, Result: rules.Unfinished, Started: w.now,
	}
	w.games[g.ID] = g
	return g, nil
}

// findTwins links each player's two games from one shared position.
func findTwins(games []*game) {
	type place struct {
		player PlayerID
		setup  rules.Setup
		side   rules.Color
	}
	at := map[place]GameID{}
	for _, g := range games {
		for _, side := range bothSides {
			at[place{g.Players[side], g.Setup, side}] = g.ID
		}
	}
	for _, g := range games {
		for _, side := range bothSides {
			if g.Shared {
				g.Twins[side] = at[place{g.Players[side], g.Setup, side.Other()}]
			}
		}
	}
}

// concludeIfOver brings an event's phase in line with its games, and tells everyone when a stage is over.
func (w *work) concludeIfOver(e *event) {
	w.changedEvent(e)
	if e.Phase != Running {
		// News of the stage's end that still waits has been overtaken.
		for _, n := range w.waitingNotices() {
			if n.Event == e.id() && !n.Answer && (n.Topic == TopicStandings || n.Tables) {
				w.unqueue(n.ID)
			}
		}
	}
	if runningIndex.Count(w.tx, store.Text(e.id()), 1) > 0 {
		e.Phase = Running
		return
	}
	e.Concluded = w.now
	e.Pauses.Set(false, w.now)
	w.sendStandings(e)
	stage := e.Settings.plans()[e.stage()].Name
	if e.Begun == len(e.Settings.plans()) {
		e.Phase = Ended
		w.sayf("%s has ended.", e.Settings.Name)
		w.alert(nil, notice{Event: e.id(), Tables: true, Title: "The event has ended", Text: []string{"Every game has ended, and the players have been sent the final standings."}})
		return
	}
	e.Phase = BetweenStages
	text := w.qualifiersText(e)
	w.sayf("%s", text[0])
	w.alert(nil, notice{Event: e.id(), Tables: true, Title: stage + " has ended", Text: text})
}

func (w *work) advanceText(e *event) string {
	plans := e.Settings.plans()
	return fmt.Sprintf("%s of %s has ended. Start %s with: chesspost tournament advance %s", plans[e.stage()].Name, e.Settings.Name, plans[e.Begun].Name, e.id())
}

func (w *work) qualifiersText(e *event) []string {
	text := []string{w.advanceText(e)}
	for _, gr := range w.groups(e, e.stage()) {
		names := map[Prospect][]string{}
		for _, row := range w.table(e, e.stage(), gr, nil).Rows {
			names[row.Prospect] = append(names[row.Prospect], fmt.Sprintf("%s (%s)", row.Player.Name, row.Player.ID))
		}
		if len(names[Qualified]) > 0 {
			text = append(text, fmt.Sprintf("Qualified from group %s: %s.", gr.Name, english.And(names[Qualified])))
		}
		if len(names[Tied]) > 0 {
			text = append(text, fmt.Sprintf("Tied across the qualifying line in group %s: %s. Name who goes on with --choose.", gr.Name, english.And(names[Tied])))
		}
	}
	return append(text, "If a qualifier declines, add --decline and their id, and the place goes to the next in that group.")
}
