package tourney

import (
	"slices"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/format"
)

// tie is a knockout's match that is level after its replay.
type tie struct {
	format.Match
	last *game
}

func (t *eventTx) ties(gr group) (ties []tie) {
	knockout, is := gr.format().(format.Knockout)
	if !is {
		return nil
	}
	games := t.gamesOf(gr)
	for _, m := range slices.Concat(knockout.Bracket(t.results(gr))...) {
		if m.State == format.Tied {
			ties = append(ties, tie{m, games[m.Games[len(m.Games)-1]]})
		}
	}
	return ties
}

func (t *eventTx) tiedMatches(gr group) (waits []wait) {
	for _, tie := range t.ties(gr) {
		var players []string
		for _, p := range tie.Players {
			players = append(players, t.seat(gr.event.id(), gr.Players[p]).withID())
		}
		why := msg.New("bracket.tied", "Players", players, "Round", tie.last.Round, "Event", gr.event.Settings.Name,
			"ID", gr.event.id(), "Replayed", len(tie.Games) > gr.cycles())
		waits = append(waits, wait{Needs: NeedsChoice, Game: tie.last.ID, Text: why})
	}
	return waits
}

// settleTie sends a player on from a match that is tied.
func (t *eventTx) settleTie(e *event, chosen *Entry) error {
	var ties []tie
	gr, plays := t.groupOf(e, chosen.Person)
	if plays {
		ties = t.ties(gr)
	}
	seed := slices.Index(gr.Players, chosen.Person)
	at := slices.IndexFunc(ties, func(tie tie) bool { return slices.Contains(tie.Players[:], seed) })
	if at < 0 {
		return refused("bracket.not_tied", "Name", chosen.Name)
	}
	g := ties[at].last
	gr.Chosen = append(gr.Chosen, format.InRound{Player: seed, Round: g.Round})
	groupTable.Put(t.tx, gr.key(), gr)
	t.rescored[e.id()] = e

	side, _ := g.sideOf(chosen.Person)
	news := note("bracket.chosen", "Name", chosen.Name, "Other", t.name(g, side.Other()), "Round", g.Round)
	t.journalQuoting(g, JournalRuling, news.Text[0], "")
	if t.directorOf(g) != t.options.Director {
		t.alert(g, news)
	}
	return nil
}

// strays returns the games of a knockout that its results no longer lead to. instead, if not nil, stands in for a game.
func (t *recordTx) strays(gr group, instead *game) (strays []*game) {
	knockout, is := gr.format().(format.Knockout)
	if !is {
		return nil
	}
	games := t.gamesOf(gr)
	if instead != nil {
		games[slices.IndexFunc(games, func(g *game) bool { return g.ID == instead.ID })] = instead
	}
	for _, at := range knockout.Strays(t.resultsOf(gr, games)) {
		strays = append(strays, games[at])
	}
	return strays
}

// straysAfter returns the games that a ruling would take out of a knockout's bracket.
func (t *recordTx) straysAfter(r Ruling) []*game {
	g := t.game(r.Game)
	if g.Round == 0 || g.playing() {
		return nil
	}
	ruled := *g
	if end := r.ending(g); end != nil {
		ruled.setResult(end, t.now)
	} else {
		ruled.clearResult()
	}
	return t.strays(t.group(t.event(g.Event), g.Stage, g.Group), &ruled)
}

func numbersOf(games []*game) (numbers []string) {
	for _, g := range games {
		numbers = append(numbers, g.ID.String())
	}
	return numbers
}

// checkBracketAfter keeps a ruling from cancelling other games unless the director has asked for that.
func (t *recordTx) checkBracketAfter(r Ruling) error {
	switch strays := t.straysAfter(r); {
	case strays == nil:
		return nil
	case strays[0].Stage != t.event(strays[0].Event).stage():
		return refused("bracket.stands", "Games", numbersOf(strays), "Count", len(strays))
	case !r.PairAgain:
		return refused("bracket.would_change", "Games", numbersOf(strays), "Count", len(strays))
	}
	return nil
}

// checkBracket refuses what has just been done, if it has changed who should be playing in later games.
func (t *recordTx) checkBracket(gr group) error {
	if strays := t.strays(gr, nil); strays != nil {
		return refused("bracket.stands", "Games", numbersOf(strays), "Count", len(strays))
	}
	return nil
}

// unpair cancels games whose match is no longer in the bracket.
func (t *eventTx) unpair(strays []*game, reason string) {
	for _, g := range strays {
		g.Unpaired = true
		gr := t.group(t.event(g.Event), g.Stage, g.Group)
		gr.Chosen = slices.DeleteFunc(gr.Chosen, func(c format.InRound) bool {
			return c.Round == g.Round && slices.Contains(g.Players[:], gr.Players[c.Player])
		})
		groupTable.Put(t.tx, gr.key(), gr)
		why := msg.New("bracket.unpaired")
		t.finish(g, &ending{result: rules.Unfinished, reason: ByRuling, why: why, quote: reason})
	}
}
