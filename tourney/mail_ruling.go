package tourney

import "cmp"

func (t *mailTx) askToRule(g *game) {
	r := *t.said.Ruling
	if r.Game = cmp.Or(r.Game, t.said.Game); r.Game != 0 {
		g = t.findGame(r.Game)
	} else if g != nil {
		r.Game = g.ID
	}
	t.asDirector(g)
	if err := t.checkRulingByMail(g, r); err != nil {
		t.decline(reasons(err)...)
		return
	}
	n := note("ruling.confirm", "Game", t.label(g), "What", t.describeRuling(r), "HasReason", r.Reason != "")
	p := pending{Slot: "ruling " + g.ID.String(), Game: g.ID, Turns: len(g.Turns)}
	t.askToConfirm(rulingCommand, r, p, n.about(g).quoting(r.Reason))
}

func (t *mailTx) checkRulingByMail(g *game, r Ruling) error {
	switch from := t.mail.From; {
	case r.Game == 0:
		return refused("ruling.which_game")
	case g == nil:
		return refused("ruling.no_such_game", "ID", r.Game)
	case from == t.directorOf(g):
		return t.checkRuling(r)
	case from == t.options.Director:
		return refused("ruling.deputy_rules", "ID", g.ID)
	}
	return refused("ruling.not_the_deputy")
}

func (r Ruling) confirmed(t *mailTx, p *pending) error {
	g := t.game(r.Game)
	if p.Turns != len(g.Turns) {
		return refused("ruling.board_changed", "ID", g.ID)
	}
	done := note("ruling.made", "Game", t.label(g), "What", t.describeRuling(r))
	r.byDeputy = t.directorOf(g) != t.options.Director
	if err := r.apply(t.officeTx); err != nil {
		return err
	}
	t.queue(t.asReply(done.about(g)))
	handleKeptMail(t.officeTx, g.ID)
	return nil
}
