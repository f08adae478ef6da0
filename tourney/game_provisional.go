package tourney

import "chesspost/internal/msg"

func (t *gameTx) checkProvisional(g *game, r Ruling) error {
	gr := t.group(t.event(g.Event), g.Stage, g.Group)
	switch {
	case gr.plan().Format != Swiss:
		return refused("provisional.not_swiss", "Game", t.label(g))
	case !g.playing():
		return refused("ruling.ended", "Game", t.label(g))
	case t.results(gr).Round() >= gr.plan().Rounds:
		return refused("provisional.last_round", "Game", t.label(g))
	case !isResult(r.Result):
		return refused("ruling.bad_result")
	}
	return nil
}

// ruleProvisional touches neither the board nor the clock, so its news is no mail of the game's.
func (t *eventTx) ruleProvisional(g *game, r Ruling, reason string) {
	e := t.event(g.Event)
	g.Provisional, t.rescored[e.id()] = r.Result, e
	n := note("provisional.news", "Game", t.label(g), "Result", r.Result).quoting(reason)
	for _, p := range g.Players {
		t.queue(n.inEvent(e).to(p))
	}
	gr := t.group(e, g.Stage, g.Group)
	if ends := gr.roundEnds(t.results(gr).Round()); ends.After(t.now) {
		t.warnings = append(t.warnings, msg.New("provisional.early", "When", ends))
	}
}
