package tourney

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/store"
)

// StartEvent draws and pairs the first stage. Public is the public number, which is
// needed after a [CommitDraw].
type StartEvent struct {
	Event  EventID
	Public string
}

func (r StartEvent) apply(t *officeTx) error {
	e := t.event(r.Event)
	if e.Phase != Entering {
		return refused("stage.started_already", "Event", e.id())
	}
	if t.now.Before(e.Settings.EntriesClose) {
		t.warn("stage.closes_early", "When", e.Settings.EntriesClose)
	}
	e.Started = t.now
	t.warnOfOwnGames(e)
	return t.beginStage(e, t.entries(e), r.Public)
}

func (t *eventTx) beginStage(e *event, field []*Entry, public string) error {
	d, people := t.openDraw(e, field)
	if fault, found := errors.AsType[*FieldError](e.Settings.checkField(d.Players, e.Begun)); found {
		return refusal{sentence(msg.Verbatim(fault.Problem))}
	}
	d.Commitment, d.Public = e.Commitment, english.OneLine(public)
	if d.Commitment != nil && d.Public == "" {
		return refused("stage.needs_public", "Source", d.Commitment.Source)
	}
	if err := d.throw(); err != nil {
		return err
	}
	drawTable.Put(t.tx, stageKey(e.id(), e.Begun), d)
	e.Begun++
	if len(e.Groups) == e.stage() { // an older event has not counted them
		e.Groups = append(e.Groups, len(d.Groups))
	}
	e.Phase, e.Commitment, e.StandingsSent = Running, nil, t.now
	if e.overdue(t.now) {
		return refused("stage.end_passed", "When", e.endDate())
	}
	t.changedEvent(e)
	t.say("stage.begins", "Stage", d.StageName, "Event", e.Settings.Name, "Count", len(field))
	for index := range d.Groups {
		t.beginGroup(e, d, index, people)
	}
	var ranks []string
	for _, start := range d.Drawn {
		ranks = append(ranks, cmp.Or(start.Rank, start.Setup.FEN))
	}
	if len(ranks) > 0 {
		t.say("stage.positions", "Ranks", strings.Join(ranks, ", "))
	}
	if len(ranks) > 0 && len(ranks) < len(d.Starts) {
		t.warn("stage.spare_starts", "Stage", d.StageName, "Needed", len(ranks), "Given", len(d.Starts))
	}
	return nil
}

// openDraw returns the next stage's record as it is before any throw, and the person for each id in it.
func (t *eventTx) openDraw(e *event, field []*Entry) (Draw, map[PlayerID]PlayerID) {
	d, people, names := e.Settings.newDraw(e.Begun), map[PlayerID]PlayerID{}, groupNames{}
	d.Secret = t.nextSecret(e)
	seeds := t.seeds(e, field)
	places := t.seedingPlaces(e)
	for _, entry := range field {
		player := DrawEntry{ID: entry.ID, Place: places[entry.Person], Rating: seeds[entry.Person]}
		if e.Begun == 0 {
			player.Group = names.of(entry.Group)
		}
		d.Players, people[entry.ID] = append(d.Players, player), entry.Person
	}
	for _, earlier := range drawTable.List(t.tx, store.Text(e.id())) {
		for _, start := range earlier.Drawn {
			if start.Number >= 0 {
				d.Avoid = append(d.Avoid, start.Number)
			}
		}
	}
	return d, people
}

// seedingPlaces returns the places in the stage that has ended, if the next is seeded by them.
func (t *eventTx) seedingPlaces(e *event) map[PlayerID]int {
	places := map[PlayerID]int{}
	if e.Begun > 0 && e.plan(e.Begun).Format.inRounds() {
		for _, gr := range t.groups(e, e.stage()) {
			for _, row := range t.table(gr, nil).Rows {
				places[row.Player.Person] = row.Place
			}
		}
	}
	return places
}

// beginGroup stores a group as it was drawn. people gives the person for each id in the draw.
func (t *eventTx) beginGroup(e *event, d Draw, index int, people map[PlayerID]PlayerID) {
	gr := group{Name: d.Groups[index].Name, event: e, stage: e.stage(), index: index}
	var names []string
	for _, id := range d.Groups[index].Players {
		gr.Players = append(gr.Players, people[id])
		names = append(names, t.seat(e.id(), people[id]).Name)
	}
	groupTable.Put(t.tx, gr.key(), gr)
	var games []*game
	var news map[PlayerID][]msg.Message
	if d.Format.inRounds() {
		games = t.addRound(&gr, gr.format().Next(t.results(gr)))
		news, t.rescored[e.id()] = t.roundNews(gr, games), e
	} else {
		for _, pair := range d.Groups[index].Games {
			games = append(games, t.newGame(gr, d, [2]PlayerID{people[pair.White], people[pair.Black]}, pair.Start))
		}
	}
	for _, p := range gr.Players {
		if d.Format == Knockout && news[p] == nil {
			news[p] = says("round.seeded")
		}
		t.welcome(gr, p, append(news[p], d.revelation()...))
	}
	t.beginGames(games)
	t.say("stage.group", "Group", gr.Name, "First", games[0].ID, "Last", games[len(games)-1].ID, "Players", names)
}

func (t *eventTx) welcome(gr group, p PlayerID, text []msg.Message) {
	t.queue(notice{Topic: TopicWelcome, Stage: gr.stage, Group: gr.index, Text: text}.inEvent(gr.event).to(p))
}

// newGame adds a game to a group, at any time in its stage. Pass it to beginGames.
func (t *eventTx) newGame(gr group, d Draw, players [2]PlayerID, drawn DrawnStart) *game {
	setup, position, err := d.setUp(drawn)
	if err != nil {
		store.Abort(err)
	}
	g := &game{
		ID: GameID(gameTable.Next(t.tx)), Event: gr.event.id(), Stage: gr.stage, Group: gr.index, Players: players,
		Variant: d.Variant, Definition: d.Definition,
		Setup: setup, Start: position.State(), Opener: position.ToMove(), Shared: len(d.Drawn) > 0,
		Status: Playing, Result: rules.Unfinished, Started: t.now, GameFirst: true,
	}
	if gr.Name != format.GroupName(gr.index) {
		g.GroupName = gr.Name
	}
	t.games[g.ID] = g
	t.restoreWithOthers(g)
	groupIndex.Put(t.tx, gr.key()+store.Number(g.ID), g.ID)
	return g
}

func (t *eventTx) beginGames(games []*game) {
	findTwins(games)
	for _, g := range games {
		t.reindex(g)
		if !g.playing() {
			continue
		}
		if len(g.Turns) == 0 {
			t.journal(g, JournalNote, "game.begins", "Game", t.label(g))
		}
		t.beginTurn(g, t.now, "")
	}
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
	for _, g := range slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return !g.Shared }) {
		for _, side := range bothSides {
			g.Twins[side] = at[place{g.Players[side], g.Setup, side.Other()}]
		}
	}
}
