package tourney

import (
	"cmp"
	"fmt"
	"slices"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

func (r Withdraw) apply(w *work) error {
	if err := r.check(w); err != nil {
		return err
	}
	r.carryOut(w)
	return nil
}

func (r Withdraw) check(w *work) error {
	e := w.event(r.Event)
	entry := w.entry(e, r.Player)
	_, _, inStage := w.groupOf(e, entry.Person)
	switch {
	case entry.Withdrawn:
		return refusef("%s has already withdrawn from %s.", entry.Name, e.Settings.Name)
	case e.Phase == Ended:
		return refusef("%s has ended.", e.Settings.Name)
	case e.Phase != Entering && !inStage:
		return refusef("%s has no more games to play in %s.", entry.Name, e.Settings.Name)
	}
	return checkText("reason", r.Reason)
}

// effect returns the games that a withdrawal would change, and whether it cancels them or gives them away.
// The games of a stage that has ended stand.
func (r Withdraw) effect(w *work) (games []*game, cancels bool) {
	e := w.event(r.Event)
	if e.Phase != Running {
		return nil, false
	}
	p := w.entry(e, r.Player).Person
	gr, _, _ := w.groupOf(e, p)
	games = slices.DeleteFunc(w.gamesIn(gr, p), func(g *game) bool { return g.Status == Cancelled })
	unfinished := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return !g.playing() })
	switch rule := e.Settings.Withdrawal; {
	case rule == WithdrawalVoids, rule == WithdrawalFIDE && 2*(len(games)-len(unfinished)) < len(games):
		return games, true
	}
	return unfinished, false
}

func (r Withdraw) describe(w *work) string {
	e := w.event(r.Event)
	text := fmt.Sprintf("%s withdraws from %s", w.entry(e, r.Player).Name, e.Settings.Name)
	switch games, cancels := r.effect(w); {
	case len(games) == 0:
		return text
	case cancels:
		return fmt.Sprintf("%s, which cancels %s, finished or not", text, english.Count(len(games), "game"))
	default:
		return fmt.Sprintf("%s, and loses %s", text, english.Count(len(games), "unfinished game"))
	}
}

func (r Withdraw) carryOut(w *work) {
	e := w.event(r.Event)
	entry, what := w.entry(e, r.Player), english.Sentence(r.describe(w))
	games, cancels := r.effect(w)
	w.sayf("%s", what)
	w.queue(notice{Topic: TopicNote, Player: entry.Person, Event: e.id(), Title: "Your withdrawal", Text: []string{what}, Quote: r.Reason})
	if e.Phase == Entering {
		w.strikeOff(e, entry)
		return
	}
	entry.Withdrawn, entry.LeftIn = true, e.stage()
	w.saveEntry(e.id(), entry)
	for _, g := range games {
		side, _ := g.sideOf(entry.Person)
		end := ending{result: rules.WinFor(side.Other()), reason: ByWithdrawal, words: side.String() + " withdrew from the event.", quote: r.Reason, silent: entry.Person}
		if cancels {
			end.result = rules.Unfinished
		}
		w.finish(g, end)
	}
}

// strikeOff removes an entry from an event that has not started.
func (w *work) strikeOff(e *event, entry *Entry) {
	key := entryKey(e.id(), entry.Person)
	entryTable.Delete(w.tx, key)
	delete(w.seats, key)
	delete(w.rosters, e.id())
	p := w.player(entry.Person)
	p.Events = slices.DeleteFunc(p.Events, func(id EventID) bool { return id == e.id() })
	w.savePlayer(p)
	w.changedEvent(e)
}

func (r Substitute) apply(w *work) error {
	e := w.event(r.Event)
	out := w.entry(e, r.Out)
	gr, index, inStage := w.groupOf(e, out.Person)
	if !inStage {
		return refusef("%s has no games in the present stage of %s. Before the start, withdraw one player and enter the other.", out.Name, e.id())
	}
	games := w.gamesIn(gr, out.Person)
	for _, g := range games {
		if side, _ := g.sideOf(out.Person); len(g.Turns) > 1 || len(g.Turns) == 1 && g.Opener == side {
			return refusef("%s has already moved in game %s. Only a player who never began can be replaced; the others withdraw.", out.Name, g.ID)
		}
	}
	if err := checkText("reason", r.Reason); err != nil {
		return err
	}
	in, err := w.substituteEntry(e, r.In)
	if err != nil {
		return err
	}
	out.Withdrawn, out.LeftIn, in.Replaces, in.Withdrawn = true, e.stage(), out.Name, false
	w.saveEntry(e.id(), out)
	w.saveEntry(e.id(), in)
	gr.Players[slices.Index(gr.Players, out.Person)] = in.Person
	groupTable.Put(w.tx, groupKey(e.id(), e.stage(), index), gr)

	news := note("A substitute", fmt.Sprintf("%s takes the place of %s.", in.Name, out.Name))
	news.Quote = r.Reason
	w.sayf("%s takes the place of %s in group %s, with %s.", in.Name, out.Name, gr.Name, english.Count(len(games), "game"))
	w.welcome(e, index, in.Person, news.Text...)
	for _, g := range games {
		w.handOver(g, out.Person, in.Person, news)
	}
	news.Player, news.Event = out.Person, e.id()
	w.queue(news)
	return nil
}

// substituteEntry finds or makes the entry of someone who is not playing in the current stage.
func (w *work) substituteEntry(e *event, entrant Entrant) (*Entry, error) {
	p := w.known(entrant)
	if entrant.Email == "" && entrant.Postal == "" {
		if at := slices.IndexFunc(w.entries(e), func(entry *Entry) bool { return entry.ID == entrant.ID }); at >= 0 {
			entrant.ID = w.entries(e)[at].Person
		}
		p = w.player(entrant.ID)
		entrant = Entrant{ID: p.ID, Name: cmp.Or(entrant.Name, p.Name), Email: p.Email, Postal: p.Postal, Rating: entrant.Rating}
	}
	if p != nil && w.findEntry(e.id(), p.ID) != nil {
		if _, _, inStage := w.groupOf(e, p.ID); inStage {
			return nil, refusef("%s already plays in this stage.", p.Name)
		}
		return w.findEntry(e.id(), p.ID), nil
	}
	if err := entrant.check("", w.options.Address); err != nil {
		return nil, err
	}
	return w.enrol(e, entrant, nil)
}

// handOver gives one seat of a game to a substitute. An opening turn that the opponent has made stands.
func (w *work) handOver(g *game, out, in PlayerID, news notice) {
	side, _ := g.sideOf(out)
	ended := !g.playing()
	w.unqueueAbout(g, func(n notice) bool { return n.Player == out })
	w.revise(g)
	playingIndex.Delete(w.tx, store.Text(out)+store.Number(g.ID))
	g.Players[side], g.Threads[side], g.Drawn[side], g.DrawOffer = in, thread{}, 0, nil
	w.index(g)
	w.record(g.ID, JournalEntry{At: w.now, Kind: JournalRuling, Text: news.Text[0], Quote: news.Quote})
	if ended && w.mayReopen(g) != nil {
		return
	}
	if ended {
		w.reopen(g)
	}
	w.tell(g, side.Other(), news)
	w.beginTurn(g, w.now, "")
}
