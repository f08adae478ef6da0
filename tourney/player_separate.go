package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// Two people who were entered at one address, and not said to share it, are one person with entries under two names.

// eventsUnder returns the events in which a person was entered under a name.
func (t *eventTx) eventsUnder(p *Player, name string) []EventID {
	return slices.DeleteFunc(slices.Clone(p.Events),
		func(id EventID) bool { return !sameName(t.findEntry(id, p.ID).Name, name) })
}

func (t *eventTx) wasEnteredAs(p *Player, name string) bool { return len(t.eventsUnder(p, name)) > 0 }

// mergedIn reports whether an entrant who shares an address has their entry in an event as someone else.
func (t *eventTx) mergedIn(e *event, entrant Entrant) bool {
	return entrant.SharesAddress && slices.ContainsFunc(t.playersAt(tidyAddress(entrant.Email)),
		func(p *Player) bool { return slices.Contains(t.eventsUnder(p, entrant.Name), e.id()) })
}

// separate gives a new person the entries, games and mail that another has under their name.
func (t *eventTx) separate(from, to *Player) {
	events := t.eventsUnder(from, to.Name)
	for _, id := range events {
		t.moveEntry(t.event(id), from, to)
		t.say("sharing.separated", "Name", to.Name, "Event", t.event(id).Settings.Name, "Other", from.Name)
	}
	from.OtherIDs = slices.DeleteFunc(from.OtherIDs, func(other PlayerID) bool {
		return !slices.ContainsFunc(from.Events, func(id EventID) bool { return t.findEntry(id, from.ID).ID == other })
	})
	t.savePlayer(from)
	t.savePlayer(to)
	t.moveMail(events, from.ID, to.ID)
	// The tokens that have been sent were signed for the other person.
	for _, g := range t.runningFor(to.ID) {
		t.journal(g, JournalNote, "sharing.separated_journal", "Name", to.Name, "Other", from.Name)
		if g.mover() == to.ID {
			t.promptWithGrace(g, msg.New("sharing.answer_this"))
		}
	}
	t.warn("sharing.check_details", "ID", to.ID, "Other", from.ID)
}

func (t *eventTx) moveEntry(e *event, from, to *Player) {
	entry := t.findEntry(e.id(), from.ID)
	taken := slices.ContainsFunc(t.entries(e), func(other *Entry) bool { return sameID(other.ID, to.ID) })
	if entry.ID == from.ID && e.Phase == Entering && !taken { // after that, the draw's record has the id
		entry.ID = to.ID
	}
	t.deleteEntry(e, from)
	entry.Person = to.ID
	to.join(e, entry.ID)
	t.saveEntry(e.id(), entry)
	for stage := range e.Begun {
		for _, gr := range t.groups(e, stage) {
			if at := slices.Index(gr.Players, from.ID); at >= 0 {
				gr.Players[at] = to.ID
				groupTable.Put(t.tx, gr.key(), gr)
			}
			for _, g := range t.gamesIn(gr, from.ID) {
				t.moveGame(g, from.ID, to.ID)
			}
		}
	}
}

func (t *eventTx) moveGame(g *game, from, to PlayerID) {
	side, _ := g.sideOf(from)
	g.Players[side], g.Threads[side] = to, thread{Stamped: g.Threads[side].Stamped}
	for _, index := range []store.Table[GameID]{playingIndex, dueIndex, bouncedIndex} {
		if index.Has(t.tx, playerGameKey(from, g.ID)) {
			index.Delete(t.tx, playerGameKey(from, g.ID))
			index.Put(t.tx, playerGameKey(to, g.ID), g.ID)
		}
	}
	t.changed(g)
}

// moveMail gives one person what another has been sent, is to be sent, or is asked to confirm in some events.
func (t *eventTx) moveMail(events []EventID, from, to PlayerID) {
	moves := func(n *notice) bool { return n != nil && n.Player == from && slices.Contains(events, n.Event) }
	t.unbundle(from)
	for _, n := range mailQueue.Mails.List(t.tx, "") {
		if moves(&n) {
			n.Player = to
			n.Thread = t.threadFor(n)
			t.saveMail(n)
		}
	}
	for _, key := range sentTable.Keys(t.tx, "") {
		if sent := sentTable.Get(t.tx, key); moves(sent.Notice) {
			sent.Notice.Player = to
			sentTable.Put(t.tx, key, *sent)
		}
	}
	for _, p := range pendingTable.List(t.tx, "") {
		g := t.findGame(p.Game)
		if p.Player == from && (slices.Contains(events, p.Event) || g != nil && slices.Contains(events, g.Event)) {
			p.Player = to
			t.savePending(p)
		}
	}
	if wrote := wroteTable.Get(t.tx, store.Text(from)); wrote != nil {
		wroteTable.Put(t.tx, store.Text(to), *wrote)
	}
}
