package tourney

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
)

// act is what a player's mail asks for in a game. It is stored while it awaits confirmation.
type act struct {
	// Turn is legal where the game stood, and is written as the referee writes it.
	Turn        string `json:"turn,omitempty"`
	Resign      bool   `json:"resign,omitempty"`
	Draw        bool   `json:"draw,omitempty"`
	Claim       bool   `json:"claim,omitempty"`
	Chat        string `json:"chat,omitempty"`
	Conditional bool   `json:"conditional,omitempty"`
}

// attendGame handles the part of a player's mail that concerns its game.
func (w *work) attendGame(v *visit) {
	g, said := v.game, v.said
	if said.Try != "" {
		w.try(v)
	}
	if said.Question != "" && g.playing() {
		w.refuse(v, notice{Text: []string{said.Question}, Quote: said.Unclear})
		return
	}
	if !said.actsOnGame() {
		return
	}
	w.reinstateIfTimely(v)
	if repeated := w.repeated(v); repeated != "" {
		w.refuse(v, notice{Title: "That turn was already played", Text: []string{repeated}, Quote: said.Turn})
		return
	}
	if why := w.objection(v); why != "" {
		w.refuseWith(v, why)
		return
	}
	a := act{Resign: said.Has(Resign), Draw: said.Has(OfferDraw), Claim: said.Has(Claim), Chat: english.Clip(said.Chat, longestChat), Conditional: said.Conditional}
	var turn *rules.Turn
	if said.Turn != "" {
		if turn = w.referee(v); turn == nil {
			return
		}
		a.Turn = turn.String()
	}
	at := v.Arrived
	if p := w.pendingIn(gameSlot(g, v.side)); p != nil && a.Turn != "" && p.Act.Turn == a.Turn {
		at = clock.Earlier(at, p.Arrived)
	}
	if why := w.tooLate(g, v.side, at); why != "" && !a.Resign {
		w.refuseWith(v, why)
	} else if doubt := w.doubt(v); doubt != "" || a.Resign {
		w.askToAct(v, a, doubt, at)
	} else {
		w.carryOut(v, a, turn, at)
	}
}

// objection says why a mail's turn or command cannot be considered at all, if it cannot.
func (w *work) objection(v *visit) string {
	g, said := v.game, v.said
	if err := w.open(g, v.Arrived); err != nil {
		if g.playing() && said.Turn != "" {
			return err.Error() + " Please send your turn again when we ask for it."
		}
		return err.Error()
	}
	switch {
	case said.Has(Resign) && (said.Turn != "" || said.Has(OfferDraw) || said.Has(Claim)):
		return "Your mail both resigns and plays on. Please send only the one that you mean."
	case said.Turn != "" && g.toMove() != v.side:
		return "It is not your turn. A turn that has been played cannot be changed, and the next cannot be sent ahead. We will write when it is due."
	}
	return ""
}

// repeated tells a player who has sent one of their turns a second time that it was played.
func (w *work) repeated(v *visit) string {
	g := v.game
	earlier := len(g.Turns) - 1
	switch {
	case v.said.Turn == "":
		return ""
	case v.proof == stale && v.token.revision == g.Revision:
		earlier = v.token.turns
		if g.moverAfter(earlier) != v.side { // they answered the receipt
			earlier--
		}
	case g.moverAfter(earlier) != v.side && v.said.Numbered:
		earlier--
	}
	if earlier < 0 || earlier >= len(g.Turns) || g.moverAfter(earlier) != v.side {
		return ""
	}
	before := g.positionAfter(earlier)
	if turn, err := before.Play(v.said.Turn, v.player.Language); err != nil || !slices.Equal(turn.SAN(), g.Turns[earlier].Moves) {
		return ""
	}
	text := fmt.Sprintf("You have already played this as your turn %d, and it stands.", before.Number())
	if g.playing() && g.toMove() == v.side {
		text += " Your opponent has answered it, so it is your turn again."
	}
	return text
}

// referee returns the mail's turn, or refuses it and returns nil.
func (w *work) referee(v *visit) *rules.Turn {
	turn, err := v.game.position().Play(v.said.Turn, v.player.Language)
	illegal, refused := errors.AsType[*rules.Refusal](err)
	switch {
	case err == nil:
		return &turn
	case !refused:
		store.Abort(err)
	}
	n := notice{Illegal: illegal, Quote: v.said.Turn}
	if v.proof == stale {
		n.Text = []string{"You answered one of our earlier mails, and the board has changed since."}
	}
	w.refuse(v, n)
	return nil
}

// tooLate says why something that the player to move sent at some moment does not count, if it does not.
func (w *work) tooLate(g *game, side rules.Color, at time.Time) string {
	if g.toMove() != side || g.Hold != nil {
		return ""
	}
	t := w.timing(g)
	if !t.expiredAt(g, at) {
		return ""
	}
	zone := w.zoneOf(w.player(g.Players[side]))
	text := fmt.Sprintf("Your mail arrived on %s, and your time ran out on %s.", moment(at, zone), moment(t.expires, zone))
	const appeal = " If something beyond your control delayed it, answer with the word \"director\" on a line of its own, and say what happened."
	switch policy := w.event(g.Event).Settings.OnExpiry; {
	case policy == ExpiryForfeits:
		return text + appeal
	case policy == ExpiryByClaim && g.claimStands(t) && !at.Before(g.Clock.Claimed):
		return text + " Your opponent had already claimed the game." + appeal
	}
	return ""
}

// claimStands reports whether the opponent has claimed, and did so after time had run out.
func (g *game) claimStands(t timing) bool {
	return !g.Clock.Claimed.IsZero() && t.expiredAt(g, g.Clock.Claimed.Add(arrivalPrecision))
}

// reinstateIfTimely undoes a forfeit when a turn comes to light that had arrived in time.
func (w *work) reinstateIfTimely(v *visit) {
	g := v.game
	if g.playing() || v.said.Turn == "" || g.toMove() != v.side || w.doubt(v) != "" || !v.Arrived.Before(g.Ended.Truncate(arrivalPrecision)) {
		return
	}
	timely := g.Evidence != nil && (!v.Arrived.After(g.Evidence.Expired) || v.Arrived.Before(g.Clock.Claimed))
	if !timely && g.Reason != ByRuling {
		return
	}
	text := fmt.Sprintf("A turn from %s has come to light. It arrived on %s, before the game ended.", w.name(g, v.side), w.when(v.Arrived))
	if !timely || w.mayReopen(g) != nil {
		w.alert(g, notice{Title: "A turn was read after its game had ended", Text: []string{text, "The result stands unless you change it.", rulingHelp(g)}, Quote: english.Clip(v.said.Turn, longestQuote)})
		return
	}
	const undone = "The loss on time is undone, and the game goes on."
	w.journalf(g, JournalRuling, "%s %s", text, undone)
	w.reopen(g)
	g.Clock.Stops = append(clock.Stops{{From: v.Arrived, To: w.now}}, g.Clock.Stops...)
	g.Clock.Claimed, g.Clock.Claimable = time.Time{}, false
	w.tellBoth(g, note("The game goes on", text, undone))
	w.alert(g, notice{Title: "A loss on time was undone", Text: []string{text, undone}})
}

// drawTalk is chat whose writer may believe that it offers or accepts a draw.
var drawTalk = regexp.MustCompile(`(?i)\b(offer|propose|accept|agree)[^.!\n]*\bdraw\b|\bdraw(\?| offer| accepted| agreed)`)

// carryOut does what a proven or confirmed mail asks, as of the moment at which it first arrived.
func (w *work) carryOut(v *visit, a act, turn *rules.Turn, at time.Time) {
	g := v.game
	switch {
	case turn != nil:
		m := move{turn: *turn, at: at, used: w.timing(g).used(g, at), chat: a.Chat, draw: a.Draw, claim: a.Claim, receipt: v.reply(notice{})}
		if a.Chat != "" {
			m.receipt.Text = append(m.receipt.Text, "Your words beside the turn were passed on to your opponent.")
		}
		if !a.Draw && drawTalk.MatchString(a.Chat) {
			m.receipt.Text = append(m.receipt.Text, "They did not count as offering or accepting a draw. For that, send the word \"draw\" on a line of its own.")
		}
		if a.Conditional {
			m.receipt.Text = append(m.receipt.Text, conditionalText)
		}
		w.play(g, m)
	case a.Resign:
		end := resigned(v.side)
		end.chat[v.side.Other()], v.answered = a.Chat, true
		w.finish(g, *end)
	case a.Claim:
		w.claim(v, at)
	case g.offeredTo(v.side) || g.DrawOffer == nil || w.mayAnswer(v):
		w.offerDraw(g, v.side, a.Chat, v.reply(notice{}))
	}
}

// claim takes a claim on time if the opponent's has run out, and else checks a claim of a draw.
func (w *work) claim(v *visit, at time.Time) {
	g, t := v.game, w.timing(v.game)
	waiting, policy := g.toMove() != v.side, w.event(g.Event).Settings.OnExpiry
	if waiting && t.expiredAt(g, at.Add(arrivalPrecision)) && t.expiredAt(g, w.now) {
		text := "Your opponent's time has run out. Once we have made sure that no move of theirs has gone astray, you will be told the result."
		if policy == ExpiryByDirector || g.Hold != nil {
			text = "Your opponent's time has run out, and the director is to rule on it."
		} else if policy == ExpiryByClaim && !g.claimStands(t) {
			g.Clock.Claimed = at
			w.changed(g)
			w.journalf(g, JournalClock, "%s claimed the game on time.", w.name(g, v.side))
		}
		w.answerInGame(v, note("Your claim", text))
		return
	}
	end, why := g.claimedDraw()
	if end != nil {
		v.answered = true
		w.finish(g, *end)
		return
	}
	text := []string{why}
	if waiting {
		text = append(text, "Nor can the game be claimed on time: your opponent's time has not run out.")
	}
	w.refuseWith(v, text...)
}

// try shows the sender alone what a turn would do.
func (w *work) try(v *visit) {
	g := v.game
	if !g.playing() || g.toMove() != v.side {
		w.answerInGame(v, note("Nothing was tried", "A turn can be tried only while it is your move."))
		return
	}
	turn, err := g.position().Play(v.said.Try, v.player.Language)
	n := notice{Topic: TopicTrial, Quote: english.Clip(strings.TrimSpace(v.said.Try), longestQuote)}
	if illegal, refused := errors.AsType[*rules.Refusal](err); refused {
		n.Illegal = illegal
	} else if err != nil {
		store.Abort(err)
	} else {
		n.Trial, n.Quote = turn.SAN(), ""
	}
	w.answerInGame(v, n)
}
