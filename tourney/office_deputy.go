package tourney

import "slices"

// favourable returns the events in which a request could favour a director who plays, short of a ruling on their game.
func (t *officeTx) favourable(r Request) []EventID {
	switch r := r.(type) {
	case Ruling:
		if g := t.game(r.Game); r.PairAgain && t.directorOf(g) == t.options.Director {
			return []EventID{g.Event}
		}
	case Withdraw:
		return []EventID{r.Event}
	case Readmit:
		return []EventID{r.Event}
	case Substitute:
		return []EventID{r.Event}
	case AdvanceEvent:
		if e := t.event(r.Event); len(r.Choose)+len(r.Decline) > 0 && e.Phase == BetweenStages {
			return []EventID{r.Event}
		}
	case GrantLeave:
		if p := t.player(r.Player); p.hasAddress(t.options.Director) {
			ended := func(id EventID) bool { return t.event(id).Phase == Ended }
			return slices.DeleteFunc(slices.Clone(p.Events), ended)
		}
	}
	return nil
}

// deputiesToCopy returns, for each deputy who should see what a request does, the event that is the reason.
func (t *officeTx) deputiesToCopy(r Request) (events []*event) {
	for _, id := range t.favourable(r) {
		e := t.event(id)
		plays := slices.ContainsFunc(t.idsAt(t.options.Director), func(p PlayerID) bool {
			return t.findEntry(e.id(), p) != nil
		})
		listed := slices.ContainsFunc(events, func(other *event) bool { return t.deputyOf(other) == t.deputyOf(e) })
		if plays && !listed && t.deputyOf(e) != "" && e.Phase != Entering {
			events = append(events, e)
		}
	}
	return events
}

func (t *officeTx) copyDeputies(events []*event) {
	for _, e := range events {
		n := note("deputy.copy", "Event", e.Settings.Name).adding(t.changes...).inEvent(e)
		n.Address = t.deputyOf(e)
		t.alert(nil, n)
	}
}
