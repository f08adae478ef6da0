package tourney

import (
	"cmp"
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// store makes the event as a checked import shows it. No notice is queued for anything that has already happened.
func (im *importing) store() {
	e := im.event
	first, last := im.span()
	if e.Commitment != nil {
		im.warn("import.draw_unused")
	}
	e.Phase, e.Commitment, e.StandingsSent = Running, nil, im.now
	e.Started, e.Created = first, clock.Earlier(e.Created, first)
	im.changedEvent(e)
	for _, stage := range im.stages {
		im.storeGames(stage, first, last)
		im.complete(stage, last)
	}
	games := im.allGames(e)
	for _, g := range games {
		if !g.playing() {
			im.journalResult(g, "")
		}
	}
	goesOn := func(gr group) bool { return !gr.format().Over(im.results(gr)) }
	if slices.ContainsFunc(im.groups(e, e.stage()), goesOn) && e.plan(e.stage()).Format == Swiss {
		im.rescored[e.id()] = e
	} else if !slices.ContainsFunc(games, (*game).playing) {
		e.conclude()
		e.Concluded, e.Announced, e.Archived = last, im.stageOutcome(e), e.Phase == Ended
		im.changes = append(im.changes, e.whatNext())
	}
	for stage := range e.stage() {
		im.warnOfQualifiers(e, stage)
	}
	im.warnOfEmptyGames()
	if e.Phase != Ended {
		im.tellPlayers(games)
		im.warnOfOwnGames(e)
	}
	for _, stage := range im.stages {
		for _, gr := range stage.groups {
			im.beginGames(im.gamesOf(gr))
		}
	}
}

// moment returns noon, so that a day stays the same in nearly every time zone. It is zero for no date.
func (im *importing) moment(date Date) time.Time {
	at, err := date.Start(time.UTC)
	if err != nil {
		return time.Time{}
	}
	return clock.Earlier(at.Add(day/2), im.now)
}

// span returns the first and last moments of the games, for those without dates.
func (im *importing) span() (first, last time.Time) {
	for _, row := range im.rows {
		started, ended := im.moment(row.Started), im.moment(row.Ended)
		first, last = clock.Soonest(first, started, ended), clock.Later(last, clock.Later(started, ended))
	}
	if first.IsZero() {
		first = clock.Soonest(im.endDate(), im.now)
		return first, first
	}
	return first, last
}

// storeGames stores a stage with the games that the file gives.
func (im *importing) storeGames(stage *importStage, first, last time.Time) {
	e, d := im.event, &stage.draw
	opened, _ := im.openDraw(e, nil)
	d.Method, d.Chosen = importMethod, []Choice{ChosenGroups, ChosenColours, ChosenStarts}
	d.Secret, d.Avoid = opened.Secret, opened.Avoid
	d.Drawn = im.sharedStarts(stage)
	e.Begun++
	e.Groups = append(e.Groups, len(stage.groups))
	for _, gr := range stage.groups {
		if d.Format == Swiss {
			gr.RoundBegan = im.now
		}
		groupTable.Put(im.tx, gr.key(), gr)
	}
	rows := slices.DeleteFunc(slices.Clone(stage.rows), func(row *importRow) bool { return !row.isGame() })
	players := func(row *importRow) [2]PlayerID { return [2]PlayerID{row.entries[0].Person, row.entries[1].Person} }
	later := newLaterStarts(*d, nil)
	for _, row := range rows {
		if row.start != nil {
			later.count(players(row), row.start.Setup)
		}
	}
	for i, row := range rows {
		gr := stage.groupOf[row.entries[0]]
		start, _ := row.findStart()
		if row.start == nil && row.end == nil {
			start = later.next(gr.Name, -1-i, players(row))
		}
		drawn := &d.Groups[gr.index]
		drawn.Games = append(drawn.Games, DrawnGame{row.entries[0].ID, row.entries[1].ID, start})

		g := im.newGame(*gr, *d, players(row), start)
		if row.start == nil && row.end != nil {
			g.Setup = rules.Setup{} // so that no start is shown for it
		}
		if d.Format == Swiss {
			g.Round = row.Round
		}
		g.Turns, g.Imported, g.Overruns = row.turns, im.now, row.end == nil && !im.isLast(stage)
		g.Started = cmp.Or(im.moment(row.Started), im.moment(row.Ended), first)
		played := im.now
		if row.end != nil {
			played = cmp.Or(im.moment(row.Ended), im.moment(row.Started), last)
			g.setResult(row.end, played)
		}
		for i := range g.Turns {
			g.Turns[i].At = played
		}
		im.journal(g, JournalNote, "import.journal", "Place", row.Place, "Count", len(g.Turns))
	}
	drawTable.Put(im.tx, stageKey(e.id(), stage.index), *d)
}

// sharedStarts returns the positions that a stage's games share: the event's own, the file's, or else drawn ones.
func (im *importing) sharedStarts(stage *importStage) []DrawnStart {
	d, event := stage.draw, stage.namer.event
	starts, _ := d.ownStarts() // addStage has read them
	games, unstarted := 0, false
	for _, row := range stage.rows {
		if !row.isGame() {
			continue
		}
		games, unstarted = games+1, unstarted || row.start == nil && row.end == nil
		if row.start != nil && len(starts) <= mostOwnStarts && !slices.Contains(starts, *row.start) {
			starts = append(starts, *row.start)
		}
	}
	for _, gr := range stage.groups {
		games -= gr.Cycles * len(gr.Players) * (len(gr.Players) - 1) / 2
	}
	switch {
	case d.Format == Swiss && len(d.Starts) == 0 && d.shares(event) && !im.closed(stage): // for the rounds to come
		needed, _ := d.needs(event, d.Groups)
		return drawStarts(d.dice(), event, needed, d.Avoid)
	case d.Positions != SharedPositions, len(starts) > mostOwnStarts, event.Drawn() && !d.shares(event):
		return nil
	case len(d.Starts) == 0 && stage.only != nil && len(starts) == 1 && starts[0] == *stage.only:
		return nil
	case len(starts) == 0 && d.shares(event) && (unstarted || games < 0 && !im.closed(stage)):
		needed, _ := d.needs(event, d.Groups)
		return drawStarts(d.dice(), event, min(needed, event.Count()), d.Avoid)
	}
	return starts
}

// complete adds the games that a stage lacks, and applies its rule to those who withdrew with games to play.
func (im *importing) complete(stage *importStage, last time.Time) {
	var added []*game
	for _, gr := range stage.groups {
		if stage.draw.Format != Swiss {
			added = append(added, im.addGames(gr)...)
		}
	}
	for _, row := range stage.rows {
		for side, entry := range row.entries {
			if row.Withdrew[side] && !entry.Withdrawn {
				im.applyWithdrawal(stage, entry, cmp.Or(im.moment(row.Ended), im.moment(row.Started), last))
			}
		}
	}
	isNew := map[*game]bool{}
	for _, g := range added {
		isNew[g] = true
		if g.playing() && im.closed(stage) {
			g.setResult(unplayed(), last)
		}
		if !g.playing() {
			g.Started, g.Imported = g.Ended, im.now
		}
	}
	for _, gr := range stage.groups {
		im.describeGroup(gr, isNew)
	}
}

// applyWithdrawal leaves the games as the file gives them, unless some are yet to be decided.
func (im *importing) applyWithdrawal(stage *importStage, entry *Entry, at time.Time) {
	if slices.ContainsFunc(im.stages[stage.index+1:], func(s *importStage) bool { return s.groupOf[entry] != nil }) {
		im.warn("import.came_back", "Name", entry.Name, "Stage", stage.draw.StageName)
		return
	}
	entry.Withdrawn, entry.LeftIn = true, stage.index
	games := im.gamesIn(*stage.groupOf[entry], entry.Person)
	if slices.ContainsFunc(games, (*game).playing) {
		entry.LeftUnder = im.event.withdrawalRule(stage.index).settled(games)
		for _, earlier := range im.stages[:stage.index] {
			if gr := earlier.groupOf[entry]; gr != nil {
				games = append(games, slices.DeleteFunc(im.gamesIn(*gr, entry.Person), (*game).ended)...)
			}
		}
		for _, g := range games {
			if end := entry.LeftUnder.ending(g, entry.Person); end != nil {
				g.setResult(end, at)
				g.Started = clock.Earlier(g.Started, at)
			}
		}
	}
	im.saveEntry(im.event.id(), entry)
	im.say("import.withdrew", "Name", entry.Name, "Stage", stage.draw.StageName, "Rule", entry.LeftUnder)
}
