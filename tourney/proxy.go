package tourney

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/rules"
)

// This file holds what the controller enters on a player's behalf.

func (r EnterTurn) apply(w *work) error {
	g := w.game(r.Game)
	if err := cmp.Or(w.open(g, w.now), checkText("chat", r.Chat)); err != nil {
		return err
	}
	side, position := g.toMove(), g.position()
	player := w.player(g.Players[side])
	m := move{at: w.now, chat: r.Chat, draw: r.Draw, receipt: notice{Text: []string{"The director entered this turn for you."}}}
	var err error
	if m.used, err = r.timeUsed(w); err != nil {
		return err
	}
	m.turn, err = position.Play(r.Turn, player.Language)
	if illegal, ok := errors.AsType[*rules.Refusal](err); ok && r.Explain {
		w.record(g.ID, JournalEntry{At: w.now, Kind: JournalRefusal, Text: illegal.Reason, Quote: english.Clip(r.Turn, longestQuote)})
		w.tell(g, side, notice{Topic: TopicRefusal, Illegal: illegal, Quote: english.Clip(r.Turn, longestQuote)})
		w.outcome.Refused, w.outcome.Illegal = illegal.Reason, illegal
		return nil
	} else if err != nil {
		return err
	}
	w.sayf("%s: %s played %s %s", w.describe(g), player.Name, position.Label(), m.turn)
	if r.Posted == "" {
		w.journalf(g, JournalNote, "The director entered a turn.")
	} else {
		w.journalf(g, JournalClock, "The director entered a turn from a letter: ours was received on %s, and the reply was posted on %s, so it took %s.", r.Received, r.Posted, english.Count(int(m.used/day), "day"))
	}
	if allowed := w.timing(g).allowed + w.reserveOf(g); m.used > allowed {
		text := fmt.Sprintf("%s took %s over this turn, and had %s. Nobody on paper loses on time by itself: rule on it if you see fit.", player.Name, span.Words(m.used), span.Words(allowed))
		w.journalf(g, JournalClock, "%s", text)
		w.warnf("%s", text)
		w.alert(g, notice{Title: "A turn by post was late", Text: []string{text}})
	}
	w.play(g, m)
	return nil
}

// timeUsed is the time between a letter's receipt and the reply's postmark, less any leave or pause.
func (r EnterTurn) timeUsed(w *work) (time.Duration, error) {
	if r.Received == "" && r.Posted == "" {
		return 0, nil
	}
	g := w.game(r.Game)
	zone := w.zoneOf(w.player(g.Players[g.toMove()]))
	received, errReceived := r.Received.Start(zone)
	posted, errPosted := r.Posted.Start(zone)
	switch {
	case errReceived != nil || errPosted != nil:
		return 0, refusef("Give both days: the one on which the player received our letter, and the one on which the reply was posted.")
	case posted.Before(received):
		return 0, refusef("The reply cannot have been posted on %s, before our letter was received on %s.", r.Posted, r.Received)
	}
	if !w.onPaper(g) {
		w.warnf("This player has an email address. The days given count for this turn in place of their clock.")
	}
	if begun := g.Clock.Begun; received.Before(begun.Add(-2 * day)) {
		w.warnf("The letter is said to have arrived on %s, but this turn only began on %s.", r.Received, calendarDay(begun, zone))
	}
	if posted.After(w.now.Add(day)) {
		w.warnf("The postmark, %s, is in the future.", r.Posted)
	}
	return w.ownStops(g).Counted(received, posted).Round(day), nil
}

func (r EnterCommand) apply(w *work) error {
	g := w.game(r.Game)
	side, plays := g.sideOf(w.entry(w.event(g.Event), r.Player).Person)
	if !plays {
		return refusef("%s does not play in %s.", r.Player, w.describe(g))
	}
	if err := w.open(g, w.now); err != nil {
		return err
	}
	w.journalf(g, JournalNote, "The director entered %q for %s.", r.Command, w.name(g, side))
	switch r.Command {
	case Resign:
		w.finish(g, *resigned(side))
	case OfferDraw:
		w.offerDraw(g, side, "", notice{})
	case Claim:
		if g.toMove() != side && w.event(g.Event).Settings.OnExpiry == ExpiryByClaim && w.timing(g).expiredAt(g, w.now) {
			g.Clock.Claimed = cmp.Or(g.Clock.Claimed, w.now)
			w.changed(g)
			w.sayf("%s: %s claims the win on time. The daemon decides it once it has made sure that no move has gone astray.", w.describe(g), w.name(g, side))
			return nil
		}
		end, why := g.claimedDraw()
		if end == nil {
			return refusef("%s", why)
		}
		w.finish(g, *end)
	default:
		return refusef("%q cannot be entered for a player.", r.Command)
	}
	return nil
}

func (r PromptAgain) apply(w *work) error {
	g := w.game(r.Game)
	if err := w.open(g, w.now); err != nil {
		return err
	}
	if g.Hold.is(holdDropped) {
		w.release(g)
	}
	w.prompt(g)
	w.sayf("%s: %s is prompted again.", w.describe(g), w.name(g, g.toMove()))
	return nil
}
