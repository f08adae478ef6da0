package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/format"
	"chesspost/tourney/internal/store"
)

// A Swiss and a knockout are played in rounds, which begin by themselves.

// Need is what a [Matter] asks of the director, where a ruling on the game's clock or result is not the answer.
type Need string

// What a round can wait for.
const (
	NeedsProvisional Need = "provisional" // a [Ruling] with that action, on the matter's game
	NeedsChoice      Need = "choice"      // an [AdvanceEvent] that chooses one player of the matter's game
	NeedsEndDate     Need = "end-date"    // an [AmendEvent] with a later end
)

// wait is something that keeps a round from beginning, and that only the director can settle.
type wait struct {
	Needs Need        `json:"needs"`
	Game  GameID      `json:"game,omitempty"`
	Text  msg.Message `json:"text"`
	Since time.Time   `json:"since"`
	Alert NoticeID    `json:"alert,omitempty"`
}

// continueRounds begins what the present stage's results call for, and puts what it waits for before the director.
func (t *eventTx) continueRounds(e *event) (over bool) {
	var waits []wait
	over, e.RoundDue = true, time.Time{}
	for _, gr := range t.groups(e, e.stage()) {
		results := t.results(gr)
		mail := t.verdicts(&gr, results)
		var games []*game
		switch pairs := gr.format().Next(results); {
		case len(pairs) == 0:
		case e.overdue(t.now):
			why := msg.New("round.past_end", "Stage", gr.plan().Name, "Event", e.Settings.Name, "When", e.endDate(),
				"Swiss", gr.plan().Format == Swiss, "Played", results.Round())
			waits = append(waits, wait{Needs: NeedsEndDate, Text: why})
		default:
			games = t.addRound(&gr, pairs)
			t.announceRound(gr, pairs, games, mail)
			results = t.results(gr)
		}
		t.sendRoundMail(gr, mail)
		t.beginGames(games)
		waits = slices.Concat(waits, t.slowGames(gr, results.Round()), t.tiedMatches(gr))
		over = over && gr.format().Over(results)
	}
	t.await(e, waits)
	return over
}

// addRound makes the games of a round, or of a knockout's replays, for beginGames.
func (t *eventTx) addRound(gr *group, pairs []format.Pairing) (games []*game) {
	key := stageKey(gr.event.id(), gr.stage)
	d := *drawTable.Get(t.tx, key)
	starts, err := d.roundStarts(gr.Name, pairs)
	if err != nil {
		store.Abort(err)
	}
	if swiss, is := gr.format().(format.Swiss); is && pairs[0].Round > 1 {
		results, drawn := t.results(*gr), &d.Groups[gr.index]
		drawn.Rounds = append(drawn.Rounds, recordRound(swiss, swiss.Scores(results), results.Absent, pairs, starts))
		drawTable.Put(t.tx, key, d)
	}
	for i, pair := range pairs {
		if pair.Black == format.Nobody {
			gr.Byes = append(gr.Byes, format.InRound{Player: pair.White, Round: pair.Round})
			continue
		}
		g := t.newGame(*gr, d, [2]PlayerID{gr.Players[pair.White], gr.Players[pair.Black]}, starts[i])
		g.Round, games = pair.Round, append(games, g)
		// A pairing's two games have one position, even if no others do.
		g.Shared = g.Shared || starts[i] != d.fixedStart() && gr.cycles() > 1
	}
	gr.RoundBegan = t.now
	groupTable.Put(t.tx, gr.key(), *gr)
	return games
}

// roundEnds returns the date of a group's latest round, which a pause moves. It is zero during one,
// and for the last round, since nothing waits for that.
func (gr group) roundEnds(round int) time.Time {
	if plan := gr.plan(); plan.RoundWithin > 0 && round < plan.Rounds {
		return gr.event.Pauses.After(gr.RoundBegan, plan.RoundWithin)
	}
	return time.Time{}
}

// slowGames returns the games that hold up a Swiss: those of earlier rounds, and after its date those of the latest.
func (t *eventTx) slowGames(gr group, round int) (waits []wait) {
	if round >= gr.plan().Rounds { // nothing is left to pair, or it is no Swiss
		return nil
	}
	e, ends := gr.event, gr.roundEnds(round)
	if !t.due(ends) {
		e.RoundDue = clock.Soonest(e.RoundDue, ends)
	}
	for _, g := range t.gamesOf(gr) {
		if g.playing() && g.Provisional == "" && (g.Round < round || t.due(ends)) {
			why := msg.New("round.slow", "Game", t.label(g), "ID", g.ID, "Round", g.Round, "Next", round+1)
			waits = append(waits, wait{Needs: NeedsProvisional, Game: g.ID, Text: why})
		}
	}
	return waits
}

// await replaces what an event waits for. The director hears of each thing once.
func (t *eventTx) await(e *event, waits []wait) {
	like := func(w wait) func(wait) bool {
		return func(other wait) bool { return other.Needs == w.Needs && other.Game == w.Game }
	}
	var kept []wait
	for _, w := range e.Waits {
		if slices.ContainsFunc(waits, like(w)) {
			kept = append(kept, w)
		} else {
			t.unqueue(w.Alert)
		}
	}
	for _, w := range waits {
		if !slices.ContainsFunc(kept, like(w)) {
			w.Since, w.Alert = t.now, t.alert(t.findGame(w.Game), noteOf(w.Text).inEvent(e))
			kept, t.warnings = append(kept, w), append(t.warnings, w.Text)
		}
	}
	e.Waits = kept
}

// shortOfRounds says why a Swiss that is over has had fewer rounds than were planned, if it has.
func (t *eventTx) shortOfRounds(e *event) (why []msg.Message) {
	for _, gr := range t.groups(e, e.stage()) {
		if gr.plan().Format != Swiss {
			break
		}
		if played := t.results(gr).Round(); played < gr.plan().Rounds {
			why = append(why, msg.New("round.short", "Group", gr.Name, "Played", played, "Rounds", gr.plan().Rounds))
		}
	}
	return why
}
