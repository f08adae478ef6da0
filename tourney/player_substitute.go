package tourney

import (
	"cmp"
	"slices"

	"chesspost/internal/msg"
)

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
		if side, _ := g.sideOf(out.Person); g.hasMoved(side) || g.Reason == ByRecord {
			return refused("withdrawal.has_moved", "Name", out.Name, "Game", g.ID)
		}
		if gr.plan().Format == Swiss && !g.playing() && g.Round < t.results(gr).Round() {
			return refused("round.no_substitute", "Name", out.Name, "Round", g.Round)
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
		t.handOver(gr, g, out.Person, in.Person, news)
	}
	t.queue(news.inEvent(e).to(out.Person))
	if gr.plan().Format.inRounds() { // the seat may have been empty
		t.rescored[e.id()] = e
	}
	return t.checkBracket(gr)
}

func (t *eventTx) substituteEntry(e *event, entrant Entrant) (*Entry, error) {
	if entrant.isBare() && entrant.ID != "" { // as in any command, this may be an address too
		if at := slices.IndexFunc(t.entries(e), func(entry *Entry) bool { return entry.ID == entrant.ID }); at >= 0 {
			entrant.ID = t.entries(e)[at].Person
		}
		p := t.player(entrant.ID)
		entrant = Entrant{ID: p.ID, Name: cmp.Or(entrant.Name, p.Name), Postal: noAddress, Rating: entrant.Rating}
		if err := entrant.check("", t.options.Address); err != nil {
			return nil, err
		}
		return t.joiningEntry(t.newIntake(e, nil), candidate{Entrant: entrant, member: p})
	}
	in, err := t.receive(e, []Entrant{entrant},
		func(completed []Entrant) error { return completed[0].check("", t.options.Address) })
	if err != nil {
		return nil, err
	}
	return t.joiningEntry(in, in.listed[0])
}

// joiningEntry finds or makes the entry of someone who is not playing in the current stage.
func (t *eventTx) joiningEntry(in *intake, c candidate) (entry *Entry, err error) {
	e, entrant, p := in.event, c.Entrant, t.personFor(c)
	if p != nil {
		entry = t.findEntry(e.id(), p.ID)
	}
	if entry != nil {
		t.warnOfOtherName(p, entrant)
	} else if entry, err = t.enrol(in, c); err != nil {
		return nil, err
	}
	if _, inStage := t.groupOf(e, entry.Person); inStage {
		return nil, refusal(append(says("withdrawal.plays_already", "Name", entry.Name), howToShare(entry, entrant)...))
	}
	return entry, nil
}

// handOver gives one seat of a game to a substitute. An opening turn that the opponent has made stands.
func (t *eventTx) handOver(gr group, g *game, out, in PlayerID, news notice) {
	side, _ := g.sideOf(out)
	t.unqueueIf(func(n notice) bool { return n.Game == g.ID && n.Player == out })
	t.revise(g)
	g.Lines[side] = ""
	playingIndex.Delete(t.tx, playerGameKey(out, g.ID))
	g.Players[side], g.Threads[side], g.Drawn[side], g.DrawOffer = in, thread{}, 0, nil
	t.reindex(g)
	t.journalQuoting(g, JournalRuling, news.Text[0], news.Quote)
	former := g.Result
	if !g.playing() {
		t.reopen(g)
	}
	if t.settleByAbsence(gr, g) {
		t.reindex(g)
		return
	}
	if former != g.Result {
		undone := msg.New("withdrawal.result_undone", "Game", t.label(g), "Result", former)
		news, t.changes = news.adding(undone), append(t.changes, undone)
	}
	t.tell(g, side.Other(), news)
	t.beginTurn(g, t.now, "")
}
