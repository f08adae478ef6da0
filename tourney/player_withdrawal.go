package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Withdraw takes a player out of an event.
type Withdraw struct {
	Event  EventID  `json:"event"`
	Player PlayerID `json:"player"`
	Reason string   `json:"reason,omitempty"`
	// Rule, if set, replaces the stage's rule for this withdrawal.
	Rule WithdrawalRule `json:"rule,omitempty"`
}

func (r Withdraw) apply(t *officeTx) error { return t.withdraw(r) }

func (e *Entry) withdrewIn(stage int) bool { return e.Withdrawn && e.LeftIn == stage }

func checkWithdrawalRule(field string, rule WithdrawalRule) error {
	return checkChoice(field, rule, WithdrawalFIDE, WithdrawalVoids, WithdrawalForfeits, WithdrawalKeeps)
}

// In returns what a rule comes to in a format. Rounds that are over have been paired by, so they stand
// under fide, and in a knockout even under void.
func (rule WithdrawalRule) In(f Format) WithdrawalRule {
	switch {
	case rule == WithdrawalFIDE && f.inRounds():
		return WithdrawalForfeits
	case rule == WithdrawalVoids && f == Knockout:
		return WithdrawalKeeps
	}
	return rule
}

// settled returns what a rule comes to for a player with these games: void, forfeit or keep.
func (rule WithdrawalRule) settled(games []*game) WithdrawalRule {
	if rule != WithdrawalFIDE {
		return rule
	}
	count := map[GameStatus]int{}
	for _, g := range games {
		count[g.Status]++
	}
	if count[Finished] == 0 || count[Finished] < count[Playing] {
		return WithdrawalVoids
	}
	return WithdrawalForfeits
}

// ending returns what a settled rule does to a game of a player who leaves, or nil if the game stands.
func (rule WithdrawalRule) ending(g *game, leaver PlayerID) *ending {
	if !g.playing() && (rule != WithdrawalVoids || g.Status == Cancelled) {
		return nil
	}
	side, _ := g.sideOf(leaver)
	end := lossBy(side, ByWithdrawal)
	end.silent = leaver
	if rule != WithdrawalForfeits {
		end.result = rules.Unfinished
	}
	return end
}

// endingByAbsence returns what the withdrawal of one of its players does to a game, or nil.
func (t *eventTx) endingByAbsence(gr group, g *game) (end *ending) {
	for _, p := range g.Players {
		entry := t.findEntry(g.Event, p)
		if !entry.withdrewIn(gr.stage) {
			continue
		}
		rule := entry.LeftUnder
		if rule == "" {
			rule = gr.event.withdrawalRule(gr.stage).settled(
				slices.DeleteFunc(t.gamesIn(gr, p), func(other *game) bool { return other == g }))
		}
		// A void game comes before a forfeit, and one who has left gains no win.
		if own := rule.ending(g, p); end == nil {
			end = own
		} else if own != nil {
			end.result = rules.Unfinished
		}
	}
	return end
}

// settleByAbsence ends a new game against someone who has withdrawn, as it would have ended at the time.
func (t *eventTx) settleByAbsence(gr group, g *game) (ended bool) {
	end := t.endingByAbsence(gr, g)
	if end != nil {
		g.setResult(end, t.now)
		t.journalResult(g, "")
	}
	return end != nil
}

// withdrawal is what a player's leaving would do.
type withdrawal struct {
	entry *Entry
	stage int
	rule  WithdrawalRule
	// games are those that it cancels or gives away. Those that ended in a stage that is over stand.
	games []*game
	what  msg.Message
}

func (t *eventTx) planWithdrawal(r Withdraw) (withdrawal, error) {
	e := t.event(r.Event)
	w := withdrawal{entry: t.entry(e, r.Player)}
	name, event, p := w.entry.Name, e.title(), w.entry.Person
	gr, placed := t.lastGroupOf(e, p)
	var all []*game
	if placed {
		w.stage, all = gr.stage, t.gamesIn(gr, p)
	}
	// An imported stage may lack a player's games, and the withdrawal that explains it.
	unfinished := slices.ContainsFunc(all, func(g *game) bool { return g.playing() || g.neverPlayed() })
	switch {
	case w.entry.Withdrawn:
		return w, refused("withdrawal.twice", "Name", name, "Event", event)
	case unfinished:
	case e.Phase == Ended:
		return w, refused("event.ended", "Event", event)
	case e.Phase != Entering && (!placed || gr.stage < e.stage()):
		return w, refused("withdrawal.no_games", "Name", name, "Event", event)
	}
	rule := cmp.Or(r.Rule.In(e.plan(w.stage).Format), e.withdrawalRule(w.stage))
	if err := checkWithdrawalRule("rule", rule); err != nil {
		return w, err
	}
	if w.rule = rule.settled(all); w.rule == WithdrawalVoids && (e.Phase != Running || w.stage < e.stage()) {
		w.rule = WithdrawalKeeps
	}
	for _, g := range t.runningFor(p) {
		if g.Event == e.id() && g.Stage != w.stage {
			all = append(all, g)
		}
	}
	w.games = slices.DeleteFunc(all, func(g *game) bool { return w.rule.ending(g, p) == nil })
	switch count := len(w.games); {
	case count == 0:
		w.what = msg.New("withdrawal.plain", "Name", name, "Event", event)
	case w.rule == WithdrawalVoids:
		w.what = msg.New("withdrawal.cancels", "Name", name, "Event", event, "Count", count)
	case w.rule == WithdrawalKeeps:
		w.what = msg.New("withdrawal.keeps", "Name", name, "Event", event, "Count", count)
	default:
		w.what = msg.New("withdrawal.loses", "Name", name, "Event", event, "Count", count)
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
	if e.Phase != Ended {
		t.queue(noteOf(done).quoting(r.Reason).inEvent(e).to(p))
	}
	if e.Phase == Entering {
		t.deleteEntry(e, t.player(p))
		return nil
	}
	w.entry.Withdrawn, w.entry.LeftIn, w.entry.LeftUnder = true, w.stage, w.rule
	t.saveEntry(e.id(), w.entry)
	if e.Phase == Running && e.plan(e.stage()).Format.inRounds() { // even with no game, they may have been waited for
		t.rescored[e.id()] = e
	}
	for _, g := range w.games {
		end := w.rule.ending(g, p)
		end.quote = r.Reason
		t.finish(g, end)
	}
	return nil
}
