package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// tidied returns checked settings as they are stored.
func (s Settings) tidied() Settings {
	s.Name, s.Start = english.OneLine(s.Name), strings.TrimSpace(s.Start)
	if variant, err := rules.Lookup(s.Variant); err == nil {
		s.Variant = variant.Key()
	}
	s.Stages = slices.Clone(s.Stages)
	for i := range s.Stages {
		s.Stages[i].Name = english.OneLine(s.Stages[i].Name)
	}
	s.Deputy = tidyAddress(s.Deputy)
	s.Subscribers = tidyAddresses(s.Subscribers)
	s.RemindBefore = slices.Compact(slices.SortedFunc(slices.Values(s.RemindBefore), func(a, b time.Duration) int { return cmp.Compare(b, a) }))
	return s
}

// asRefusal words a fault that was found only once the request had reached the office.
func asRefusal(err error) error {
	if fault, ok := err.(*FieldError); ok { //nolint:errorlint // never wrapped
		return &refused{english.Sentence(fault.Problem)}
	}
	return err
}

func (r CreateEvent) apply(w *work) error {
	if err := r.Check(w.options.Address); err != nil {
		return err
	}
	for _, other := range w.allEvents() {
		if strings.EqualFold(string(other.id()), string(r.Settings.ID)) {
			return refusef("There is already an event %s. Give this one another id, or change that one with `chesspost tournament update`.", other.id())
		}
	}
	e := &event{Settings: r.Settings.tidied(), Phase: Entering, Created: w.now}
	w.events[e.id()] = e
	w.changedEvent(e)
	for _, entrant := range r.Entrants {
		if _, err := w.enrol(e, entrant, r.Entrants); err != nil {
			return err
		}
	}
	w.sayf("Created %s (%s) with %s.", e.id(), e.Settings.Name, english.Count(len(r.Entrants), "player"))
	w.warnOfOwnGames(e)
	return nil
}

func (w *work) warnOfOwnGames(e *event) {
	if p := w.playerAt(w.options.Director); p != nil && w.findEntry(e.id(), p.ID) != nil && w.deputyOf(e) == "" {
		w.warnf("The director plays in this event. Name a deputy in the config or the tournament file, to rule on the director's own games.")
	}
}

func (r DeleteEvent) apply(w *work) error {
	e := w.event(r.Event)
	if e.Phase != Entering {
		return refusef("%s has started, and its games are kept for good. To end it, make its open games void with `chesspost game result`.", e.id())
	}
	entries := w.entries(e)
	for _, entry := range entries {
		w.strikeOff(e, entry)
	}
	for _, n := range w.waitingNotices() {
		if n.Event == e.id() {
			w.unqueue(n.ID)
		}
	}
	for _, p := range pendingTable.List(w.tx, "") {
		if p.Event == e.id() || p.Withdraw != nil && p.Withdraw.Event == e.id() {
			w.dropPending(p.Slot)
		}
	}
	w.moveTimer(timer{Event: e.id()}, &e.Look, time.Time{})
	eventTable.Delete(w.tx, store.Text(e.id()))
	delete(w.changedEvents, e.id())
	w.desk.Edition++
	w.sayf("Deleted %s, which had %s.", e.id(), english.Count(len(entries), "player"))
	return nil
}

func (r AmendEvent) apply(w *work) error {
	if err := r.Check(w.options.Address); err != nil {
		return err
	}
	e := w.event(r.Settings.ID)
	old, next := e.Settings, r.Settings.tidied()
	if err := e.admits(next); err != nil {
		return err
	}
	e.Settings = next
	w.changedEvent(e)
	if e.Begun > 0 {
		w.rescoreIfChanged(e, old)
	}
	for _, g := range w.runningIn(e) {
		if g.Hold.is(holdAdjudication) && !e.overdue(w.now) {
			w.release(g)
			w.tellBoth(g, note("Play goes on", "The director has moved the end date, so this game goes on."))
			w.beginTurn(g, w.now, g.Clock.Chat)
		}
		w.changed(g)
	}
	changes := differences(old, next, w.options.Zone)
	for _, change := range changes {
		w.sayf("%s", change)
	}
	if old.ReplyWithin != next.ReplyWithin && e.Begun > 0 {
		w.warnf("The new time for a reply holds from each game's next turn.")
	}
	if public := differences(old.public(), next.public(), w.options.Zone); len(public) > 0 && e.Phase == Running {
		w.tellEntrants(e, note("The conditions have changed", append([]string{"The director has changed the conditions of this event."}, public...)...))
	}
	if err := w.addMissing(e, r.Entrants); err != nil {
		return err
	}
	if len(w.outcome.Changes) == 0 {
		w.sayf("Nothing differs from the stored event.")
	}
	return nil
}

func (w *work) rescoreIfChanged(e *event, old Settings) {
	now, before := e.Settings.plans(), old.plans()
	if !slices.Equal(old.Tiebreaks, e.Settings.Tiebreaks) || len(now) != len(before) || now[e.stage()].Advance != before[e.stage()].Advance {
		w.rescored[e.id()] = e
	}
}

// admits refuses settings that contradict the games already made.
func (e *event) admits(next Settings) error {
	if e.Begun == 0 {
		return nil
	}
	if len(next.plans()) < e.Begun {
		return refusef("A stage that has begun cannot be removed.")
	}
	for stage := range e.Begun {
		was, now := e.Settings.newDraw(stage), next.newDraw(stage)
		if was.Variant != now.Variant || was.Start != now.Start || was.Positions != now.Positions {
			return refusef("The variant, the start and the positions cannot change once an event has started.")
		}
		if was.GroupSize != now.GroupSize || was.Cycles != now.Cycles || stage < e.stage() && e.Settings.plans()[stage].Advance != next.plans()[stage].Advance {
			return refusef("%s has been drawn, so its groups, its cycles and those who have advanced from it cannot change.", was.StageName)
		}
	}
	return nil
}

// public returns the settings without the addresses in them.
func (s Settings) public() Settings {
	s.Subscribers, s.Deputy = nil, ""
	return s
}

// listed returns the settings as pairs of a name and a value, in words that a player can follow.
func (s Settings) listed(zone *time.Location) [][2]string {
	date := func(t time.Time) string {
		if t.IsZero() {
			return "none"
		}
		return moment(t, zone)
	}
	length := func(d time.Duration) string {
		if d == 0 {
			return "none"
		}
		return span.Words(d)
	}
	var reminders, stages []string
	for _, before := range s.RemindBefore {
		reminders = append(reminders, span.Words(before))
	}
	for _, plan := range s.plans() {
		stages = append(stages, fmt.Sprintf("%s (group size %d, advance %d, cycles %d, end date %s)", plan.Name, plan.GroupSize, plan.Advance, plan.Cycles, date(plan.Ends)))
	}
	return [][2]string{
		{"Name", s.Name}, {"Variant", s.Variant}, {"Start", cmp.Or(s.Start, "the usual one")}, {"Positions", string(s.Positions)},
		{"Time for a reply", length(s.ReplyWithin)}, {"Reminders before the deadline", cmp.Or(english.And(reminders), "none")},
		{"When time runs out", string(s.OnExpiry)}, {"Reserve", length(s.Reserve)}, {"Leave in a year", length(s.Leave)},
		{"Cycles", fmt.Sprint(s.Cycles)}, {"Tiebreaks", fmt.Sprint(s.Tiebreaks)}, {"Rule for withdrawal", string(s.Withdrawal)},
		{"Stages", english.And(stages)}, {"Entries close", date(s.EntriesClose)}, {"End date", date(s.Ends)},
		{"Moves shown", string(s.ShowMoves)}, {"Standings mailed every", length(s.StandingsEvery)},
		{"Subscribers", cmp.Or(english.And(s.Subscribers), "none")}, {"Deputy", cmp.Or(s.Deputy, "none")},
	}
}

func differences(old, next Settings, zone *time.Location) []string {
	var changes []string
	was := old.listed(zone)
	for i, now := range next.listed(zone) {
		if now != was[i] {
			changes = append(changes, fmt.Sprintf("%s: %s, instead of %s.", now[0], now[1], was[i][1]))
		}
	}
	return changes
}

func (r PauseEvent) apply(w *work) error {
	e := w.event(r.Event)
	switch {
	case r.Resume && !e.Pauses.Open():
		return refusef("%s is not paused.", e.id())
	case !r.Resume && e.Pauses.Open():
		return refusef("%s is already paused.", e.id())
	case !r.Resume && e.Phase != Running:
		return refusef("No game of %s is being played.", e.id())
	}
	if err := checkText("reason", r.Reason); err != nil {
		return err
	}
	e.Pauses.Set(!r.Resume, w.now)
	w.changedEvent(e)
	n := note("The event is paused", "The director has paused this event. No clock runs and no move is taken until you hear that it goes on.")
	if r.Resume {
		n = note("The event goes on", "The director has ended the pause. Every clock goes on from where it stood.")
	}
	n.Quote = r.Reason
	w.tellEntrants(e, n)
	games := w.runningIn(e)
	for _, g := range games {
		w.record(g.ID, JournalEntry{At: w.now, Kind: JournalRuling, Text: n.Title + ".", Quote: r.Reason})
		w.changed(g)
		if r.Resume && !w.frozen(g) {
			w.prompt(g)
		}
	}
	w.sayf("%s, with %s being played.", n.Title, english.Count(len(games), "game"))
	return nil
}

func (r Announce) apply(w *work) error {
	e := w.event(r.Event)
	if strings.TrimSpace(r.Text) == "" {
		return refusef("The announcement is empty.")
	}
	if err := checkText("announcement", r.Text); err != nil {
		return err
	}
	n := note(cmp.Or(english.Clip(english.OneLine(r.Subject), longestName), "An announcement"), "The director writes to all players:")
	n.Quote = r.Text
	w.tellEntrants(e, n)
	w.sayf("The announcement goes to %s.", english.Count(w.outcome.Mails+w.outcome.Letters, "player"))
	return nil
}

func (r SendStandings) apply(w *work) error {
	e := w.event(r.Event)
	if e.Begun == 0 {
		return refusef("%s has not started, so it has no standings.", e.id())
	}
	w.sendStandings(e)
	w.sayf("The standings go to %s.", english.Count(w.outcome.Mails+w.outcome.Letters, "reader"))
	return nil
}

// sendStandings mails an event's players and subscribers, each once.
func (w *work) sendStandings(e *event) {
	w.tellEntrants(e, notice{Topic: TopicStandings})
	for _, address := range e.Settings.Subscribers {
		if p := w.playerAt(address); p != nil {
			if entry := w.findEntry(e.id(), p.ID); entry != nil && !entry.Withdrawn {
				continue
			}
		}
		w.queue(notice{Topic: TopicStandings, Address: address, Event: e.id()})
	}
	e.StandingsSent = w.now
	w.changedEvent(e)
}

// endDate is when the current stage's unfinished games go to the director, or zero.
func (e *event) endDate() time.Time {
	return clock.Soonest(e.Settings.plans()[e.stage()].Ends, e.Settings.Ends)
}

func (e *event) overdue(now time.Time) bool { return !e.endDate().IsZero() && !now.Before(e.endDate()) }

// timers returns when entries close, games are adjudicated and standings go out; zero for what is not to come.
func (e *event) timers() (closing, ending, standings time.Time) {
	if e.Phase == Entering && !e.Closed.Equal(e.Settings.EntriesClose) {
		closing = e.Settings.EntriesClose
	}
	if e.Phase == Running && !e.Adjudged.Equal(e.endDate()) {
		ending = e.endDate()
	}
	if e.Phase == Running && e.Settings.StandingsEvery > 0 {
		standings = e.StandingsSent.Add(e.Settings.StandingsEvery)
	}
	return closing, ending, standings
}

func (w *work) nextLookAtEvent(e *event) time.Time { return clock.Soonest(e.timers()) }

func (w *work) lookAtEvent(e *event) {
	w.changedEvents[e.id()] = e
	closing, ending, standings := e.timers()
	if w.due(closing) {
		e.Closed = closing
		w.changedEvent(e)
		w.alert(nil, notice{Event: e.id(), Title: "Entries have closed", Text: []string{w.closedText(e)}})
	}
	// Our own clock may have jumped, so the mail server's must agree that the day has come.
	if w.due(ending) && w.desk.Stamped.Before(ending.Truncate(time.Second)) {
		w.sendProbe(ending, e.Settings.ReplyWithin)
	} else if w.due(ending) {
		e.Adjudged = ending
		for _, g := range w.runningIn(e) {
			w.sendToAdjudication(g)
		}
	}
	if w.due(standings) {
		w.sendStandings(e)
	}
}

func (w *work) due(t time.Time) bool { return !t.IsZero() && !w.now.Before(t) }

func (w *work) closedText(e *event) string {
	return fmt.Sprintf("Entries to %s have closed, with %s. Start it with: chesspost tournament start %s",
		e.Settings.Name, english.Count(entryTable.Count(w.tx, store.Text(e.id()), mostEntrants), "player"), e.id())
}
