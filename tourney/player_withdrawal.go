package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Withdraw takes a player out of an event, under its rule for withdrawal.
type Withdraw struct {
	Event  EventID  `json:"event"`
	Player PlayerID `json:"player"`
	Reason string   `json:"reason,omitempty"`
}

func (r Withdraw) apply(t *officeTx) error { return t.withdraw(r) }

// withdrawal is what a player's leaving would do.
type withdrawal struct {
	entry *Entry
	// games are those that it changes: it cancels them, or gives them away. Those of a stage that has ended stand.
	games   []*game
	cancels bool
	what    msg.Message
}

func (t *eventTx) planWithdrawal(r Withdraw) (withdrawal, error) {
	e := t.event(r.Event)
	w := withdrawal{entry: t.entry(e, r.Player)}
	name, event := w.entry.Name, e.Settings.Name
	gr, inStage := t.groupOf(e, w.entry.Person)
	switch {
	case w.entry.Withdrawn:
		return w, refused("withdrawal.twice", "Name", name, "Event", event)
	case e.Phase == Ended:
		return w, refused("event.ended", "Event", event)
	case e.Phase != Entering && !inStage:
		return w, refused("withdrawal.no_games", "Name", name, "Event", event)
	case e.Phase == Running:
		all := slices.DeleteFunc(t.gamesIn(gr, w.entry.Person), func(g *game) bool { return g.Status == Cancelled })
		w.games = slices.DeleteFunc(slices.Clone(all), func(g *game) bool { return !g.playing() })
		rule, finished := e.Settings.Withdrawal, len(all)-len(w.games)
		if rule == WithdrawalVoids || rule == WithdrawalFIDE && 2*finished < len(all) {
			w.games, w.cancels = all, true
		}
	}
	switch {
	case len(w.games) == 0:
		w.what = msg.New("withdrawal.plain", "Name", name, "Event", event)
	case w.cancels:
		w.what = msg.New("withdrawal.cancels", "Name", name, "Event", event, "Count", len(w.games))
	default:
		w.what = msg.New("withdrawal.loses", "Name", name, "Event", event, "Count", len(w.games))
	}
	return w, checkReason(r.Reason)
}

func (t *eventTx) withdraw(r Withdraw) error {
	w, err := t.planWithdrawal(r)
	if err != nil {
		return err
	}
	e, p := t.event(r.Event), w.entry.Person
	done := msg.New("withdrawal.done", "What", w.what)
	t.changes = append(t.changes, done)
	t.queue(noteOf(done).quoting(r.Reason).inEvent(e).to(p))
	if e.Phase == Entering {
		t.deleteEntry(e, t.player(p))
		return nil
	}
	w.entry.Withdrawn, w.entry.LeftIn = true, e.stage()
	t.saveEntry(e.id(), w.entry)
	for _, g := range w.games {
		side, _ := g.sideOf(p)
		end := lossBy(side, ByWithdrawal)
		if end.quote, end.silent = r.Reason, p; w.cancels {
			end.result = rules.Unfinished
		}
		t.finish(g, end)
	}
	return nil
}

// Substitute gives the games of a player who never moved in the current stage to another.
// In may be only the ID of someone whom the office knows.
type Substitute struct {
	Event  EventID
	Out    PlayerID
	In     Entrant
	Reason string
}

func (r Substitute) apply(t *officeTx) error {
	e := t.event(r.Event)
	out := t.entry(e, r.Out)
	gr, inStage := t.groupOf(e, out.Person)
	if !inStage {
		return refused("withdrawal.not_in_stage", "Name", out.Name, "Event", e.id())
	}
	games := t.gamesIn(gr, out.Person)
	for _, g := range games {
		if side, _ := g.sideOf(out.Person); len(g.Turns) > 1 || len(g.Turns) == 1 && g.Opener == side {
			return refused("withdrawal.has_moved", "Name", out.Name, "Game", g.ID)
		}
	}
	if err := checkReason(r.Reason); err != nil {
		return err
	}
	in, err := t.substituteEntry(e, r.In)
	if err != nil {
		return err
	}
	out.Withdrawn, out.LeftIn, in.Replaces, in.Withdrawn = true, e.stage(), out.Name, false
	t.saveEntry(e.id(), out)
	t.saveEntry(e.id(), in)
	gr.Players[slices.Index(gr.Players, out.Person)] = in.Person
	groupTable.Put(t.tx, gr.key(), gr)

	news := note("withdrawal.substitute", "In", in.Name, "Out", out.Name).quoting(r.Reason)
	t.say("withdrawal.substituted", "In", in.Name, "Out", out.Name, "Group", gr.Name, "Count", len(games))
	t.welcome(gr, in.Person, news.Text)
	for _, g := range games {
		t.handOver(g, out.Person, in.Person, news)
	}
	t.queue(news.inEvent(e).to(out.Person))
	return nil
}

// substituteEntry finds or makes the entry of someone who is not playing in the current stage.
func (t *eventTx) substituteEntry(e *event, entrant Entrant) (*Entry, error) {
	p := t.knownAs(entrant)
	if entrant.Email == "" && entrant.Postal == "" {
		if at := slices.IndexFunc(t.entries(e), func(entry *Entry) bool { return entry.ID == entrant.ID }); at >= 0 {
			entrant.ID = t.entries(e)[at].Person
		}
		p = t.player(entrant.ID)
		name := cmp.Or(entrant.Name, p.Name)
		entrant = Entrant{ID: p.ID, Name: name, Email: p.Email, Postal: p.Postal, Rating: entrant.Rating}
	}
	if p != nil && t.findEntry(e.id(), p.ID) != nil {
		if _, inStage := t.groupOf(e, p.ID); inStage {
			return nil, refused("withdrawal.plays_already", "Name", p.Name)
		}
		return t.findEntry(e.id(), p.ID), nil
	}
	if err := entrant.check("", t.options.Address); err != nil {
		return nil, err
	}
	return t.enrol(t.newIntake(e, nil), entrant)
}

// handOver gives one seat of a game to a substitute. An opening turn that the opponent has made stands.
func (t *eventTx) handOver(g *game, out, in PlayerID, news notice) {
	side, _ := g.sideOf(out)
	t.unqueueIf(func(n notice) bool { return n.Game == g.ID && n.Player == out })
	t.revise(g)
	playingIndex.Delete(t.tx, playerGameKey(out, g.ID))
	g.Players[side], g.Threads[side], g.Drawn[side], g.DrawOffer = in, thread{}, 0, nil
	t.reindex(g)
	t.journalQuoting(g, JournalRuling, news.Text[0], news.Quote)
	if !g.playing() {
		if t.checkReopen(g) != nil {
			return
		}
		t.reopen(g)
	}
	t.tell(g, side.Other(), news)
	t.beginTurn(g, t.now, "")
}
