package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// Readmit undoes a withdrawal. Its games get back the results that they had, or go on with a full allowance.
type Readmit struct {
	Event  EventID
	Player PlayerID
	Reason string
}

func (r Readmit) apply(t *officeTx) error {
	e := t.event(r.Event)
	entry := t.entry(e, r.Player)
	gr, placed := t.lastGroupOf(e, entry.Person)
	if !entry.Withdrawn {
		return refused("readmit.not_withdrawn", "Name", entry.Name, "Event", e.id())
	} else if !placed || gr.stage != entry.LeftIn {
		return refused("readmit.replaced", "Name", entry.Name)
	}
	games := slices.DeleteFunc(t.allGames(e), func(g *game) bool {
		return g.Reason != ByWithdrawal || !slices.Contains(g.Players[:], entry.Person) ||
			g.Stage != e.stage() && !g.Overruns
	})
	if gr.stage < e.stage() && len(games) == 0 {
		return refused("readmit.stage_over", "Name", entry.Name, "Stage", e.plan(e.stage()).Name)
	}
	if err := checkReason(r.Reason); err != nil {
		return err
	}
	older := entry.LeftUnder == ""
	entry.Withdrawn, entry.LeftIn, entry.LeftUnder = false, 0, ""
	t.saveEntry(e.id(), entry)
	t.rescored[e.id()] = e
	news := note("readmit.news", "Name", entry.Name, "Event", e.title()).quoting(r.Reason)
	t.changes = append(t.changes, news.Text...)
	t.queue(news.inEvent(e).to(entry.Person))
	for _, g := range games {
		if older && g.Status == Cancelled && t.endedTwice(g) {
			t.warn("readmit.result_unknown", "Game", t.label(g), "ID", g.ID)
		} else if err := t.restoreGame(g, entry.Person, news); err != nil {
			return err
		}
	}
	return t.checkBracket(gr)
}

// restoreGame leaves a game as it would be had one of its players never withdrawn.
func (t *eventTx) restoreGame(g *game, back PlayerID, news notice) error {
	e := t.event(g.Event)
	side, _ := g.sideOf(back)
	former := g.Overruled
	t.journalQuoting(g, JournalRuling, news.Text[0], news.Quote)
	t.reopen(g)
	if former != nil {
		g.setResult(&ending{result: former.Result, reason: former.Reason, why: former.Ending}, former.Ended)
		g.Evidence = former.Evidence
	} else if end := endingOf(g.position().Outcome()); end != nil {
		g.setResult(end, t.now)
	}
	if end := t.endingByAbsence(t.group(e, g.Stage, g.Group), g); end != nil {
		t.finish(g, end)
		return nil
	}
	t.reindex(g)
	fate := msg.New("readmit.game", "Game", t.label(g), "GoesOn", g.playing(), "Result", g.Result)
	t.changes = append(t.changes, fate)
	t.tell(g, side.Other(), news.adding(fate))
	if !g.playing() {
		return nil
	}
	if e.overdue(t.now) {
		return refused("stage.end_passed", "When", e.endDate())
	}
	e.Announced = "" // whatever comes of these games is news
	t.restartTurn(g)
	return nil
}

// endedTwice reports whether a game had a result before its last. An older chesspost kept that only in the journal.
func (t *eventTx) endedTwice(g *game) bool {
	entries := journalTable.List(t.tx, store.Number(g.ID))
	return len(slices.DeleteFunc(entries, func(e journalEntry) bool { return e.Kind != JournalResult })) > 1
}
