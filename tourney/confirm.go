package tourney

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// pending is a request by mail that waits for a "yes" from the registered address.
type pending struct {
	Code string `json:"code"`
	// Slot holds one request at a time, so that a new one replaces the last.
	Slot    string    `json:"slot"`
	Player  PlayerID  `json:"player,omitempty"`
	Address string    `json:"address,omitempty"` // of someone who is not asked as a player
	Arrived time.Time `json:"arrived"`
	Notice  NoticeID  `json:"notice"`

	// Game stood at Turns when Act or Ruling was asked for.
	Game     GameID      `json:"game,omitempty"`
	Turns    int         `json:"turns,omitempty"`
	Act      act         `json:"act,omitzero"`
	Ruling   *Ruling     `json:"ruling,omitempty"`
	Withdraw *Withdraw   `json:"withdraw,omitempty"`
	Leave    *GrantLeave `json:"leave,omitempty"`
	Event    EventID     `json:"event,omitempty"`
	Entrant  *Entrant    `json:"entrant,omitempty"`
}

func gameSlot(g *game, side rules.Color) string { return fmt.Sprintf("game %s %s", g.ID, side) }

func (w *work) pendingIn(slot string) *pending {
	if code := slotIndex.Get(w.tx, store.Text(slot)); code != nil {
		return pendingTable.Get(w.tx, store.Text(*code))
	}
	return nil
}

func (w *work) dropPending(slot string) {
	p := w.pendingIn(slot)
	if p == nil {
		return
	}
	pendingTable.Delete(w.tx, store.Text(p.Code))
	slotIndex.Delete(w.tx, store.Text(slot))
	// A turn's first request must go out even if replaced, since the time that it gives runs from then.
	if g := w.findGame(p.Game); g == nil || g.Clock.Grace != p.Notice || !g.playing() {
		w.unqueue(p.Notice)
	}
}

// ask stores a request and has send mail the question. Nothing is stored if send returns 0.
func (w *work) ask(v *visit, p pending, n notice, send func(*visit, notice) NoticeID) {
	// The same mail gives the same code, so that its "yes" still fits when both are read again after a restore.
	p.Code, p.Arrived = w.mac(shortLength, "confirm", string(v.Fingerprint[:]), p.Slot), cmp.Or(p.Arrived, v.Arrived)
	// A wish that is sent twice may be confirmed by answering either request.
	if old := w.pendingIn(p.Slot); old != nil && p.Act != (act{}) && old.Act == p.Act && old.Turns == p.Turns && old.Player == v.player.ID {
		p.Code = old.Code
	}
	n.Topic, n.Code = TopicConfirm, p.Code
	if p.Notice = send(v, n); p.Notice == 0 {
		return
	}
	if v.player == nil {
		p.Address = v.From
	} else {
		p.Player = v.player.ID
	}
	w.dropPending(p.Slot)
	pendingTable.Put(w.tx, store.Text(p.Code), p)
	slotIndex.Put(w.tx, store.Text(p.Slot), p.Code)
}

// askOutsideGame asks in a thread of its own.
func (w *work) askOutsideGame(v *visit, p pending, n notice) {
	w.ask(v, p, n, func(v *visit, n notice) NoticeID {
		if !w.mayAnswer(v) {
			return 0
		}
		return w.queue(v.reply(n))
	})
}

// askToAct has the player confirm a wish that first arrived at some moment.
func (w *work) askToAct(v *visit, a act, doubt string, at time.Time) {
	g := v.game
	if a.Turn == "" && a.Claim { // a claim alone carries no chat
		a.Chat = ""
	}
	var wishes []string
	var n notice
	add := func(wanted bool, wish string) {
		if wanted {
			wishes = append(wishes, wish)
		}
	}
	add(a.Turn != "", fmt.Sprintf("play turn %d as it stands below", g.position().Number()))
	add(a.Resign, "resign this game")
	add(a.Claim, "make a claim")
	add(a.Draw && g.offeredTo(v.side), "accept the offer of a draw")
	add(a.Draw && !g.offeredTo(v.side), "offer a draw")
	add(a.Chat != "", "pass the words below on to your opponent")
	if doubt != "" && (!a.Resign || !v.proven()) {
		n.Text = []string{"We have had a mail in your name. " + doubt}
	}
	n.Text = append(n.Text, "Do you wish to "+english.And(wishes)+"?")
	n.Quote = strings.TrimSpace(a.Turn + "\n" + a.Chat)
	w.record(g.ID, JournalEntry{At: w.now, Kind: JournalRefusal, Text: "Put to the player to confirm. " + strings.Join(n.Text, " "), Quote: a.Turn})
	w.ask(v, pending{Slot: gameSlot(g, v.side), Game: g.ID, Turns: len(g.Turns), Act: a, Arrived: at}, n, w.holdUp)
}

// asOfficer makes a mail the director's own, though they may be a player as well.
func (v *visit) asOfficer(g *game) {
	v.player, v.registered, v.game = nil, false, nil
	if g != nil {
		v.alerted = g.ID
	}
}

func (w *work) askToRule(v *visit, g *game) {
	ruling := *v.said.Ruling
	named := cmp.Or(ruling.Game, v.said.Game)
	if named != 0 {
		g = w.findGame(named)
	}
	v.asOfficer(g)
	var err error
	switch {
	case g == nil && named != 0:
		err = refusef("There is no game %s.", named)
	case g == nil:
		err = refusef("Which game do you mean? Name it on a line of its own, with the word \"game\" and its number.")
	case w.arbiterOf(g) != v.From && v.From == w.options.Director:
		err = refusef("You play in game %s, so your deputy rules on it.", g.ID)
	case w.arbiterOf(g) != v.From:
		err = refusef("The deputy rules only on the director's own games.")
	default:
		ruling.Game = g.ID
		err = ruling.check(w)
	}
	if err != nil {
		w.decline(v, err.Error())
		return
	}
	n := notice{Title: "Please confirm your ruling", Event: g.Event, Game: g.ID, Quote: ruling.Reason,
		Text: []string{fmt.Sprintf("%s: do you wish to rule that %s?", w.describe(g), ruling.describe(w))}}
	if ruling.Reason == "" {
		n.Text = append(n.Text, "You gave no reason. To give the players one, send the ruling again with a line that begins \"reason\".")
	} else {
		n.Text = append(n.Text, "The players will be given this reason:")
	}
	w.askOutsideGame(v, pending{Slot: "ruling " + g.ID.String(), Game: g.ID, Turns: len(g.Turns), Ruling: &ruling}, n)
}

// settlePending handles a "yes" or "no" to a request to confirm.
func (w *work) settlePending(v *visit) {
	p := pendingTable.Get(w.tx, store.Text(v.code))
	if p == nil {
		w.refuseLapsed(v)
		return
	}
	if p.Player == "" {
		v.asOfficer(w.findGame(p.Game))
		if v.From != p.Address || v.SeveralSenders {
			return
		}
	} else {
		owner := w.playerAt(v.From)
		v.player, v.registered, v.game = w.player(p.Player), owner != nil && owner.ID == p.Player, w.findGame(p.Game)
		if v.game != nil {
			var plays bool
			if v.side, plays = v.game.sideOf(p.Player); !plays { // a substitute has taken their place
				v.game = nil
				w.refuseLapsed(v)
				return
			}
		}
		// The code went to the registered address alone, so a failed DMARC check does not count against it.
		if !v.registered || v.SeveralSenders {
			w.refuseForeignYes(v)
			return
		}
	}
	w.dropPending(p.Slot)
	if v.said.Has(No) {
		w.answerInGame(v, note("Nothing was done", "As you answered no, the request has been dropped."))
	} else if err := w.fulfil(v, p); err != nil {
		w.refuse(v, notice{Text: []string{err.Error()}, Quote: p.Act.Turn})
	}
}

func (w *work) refuseLapsed(v *visit) {
	if v.player == nil && !w.officer(v, nil) {
		return
	}
	text := "That request no longer waits for an answer: it has been dealt with, or a later one has replaced it."
	if g := v.game; g != nil && g.Reason == ByTime && g.toMove() == v.side && v.said.Has(Yes) {
		text = "Your answer came after the game had been lost on time. The director has been told, and can reinstate it."
		if w.allow("late yes "+g.ID.String(), w.now, 1, day) {
			w.alert(g, notice{Title: "A turn was confirmed too late", Text: []string{
				w.describe(g) + " was lost on time while a mail awaited the player's confirmation, which has now come. To let the game go on, answer with the word \"reinstate\".",
			}})
		}
	}
	w.refuse(v, notice{Text: []string{text}})
}

func (w *work) refuseForeignYes(v *visit) {
	w.refuse(v, notice{Text: []string{"Only an answer from your registered address, " + v.player.Email + ", can confirm a request. Answer the request again from there, or ask the director to add your other address."}})
	if !v.registered && w.allow("foreign "+string(v.player.ID), w.now, 1, day) {
		w.alert(v.game, notice{Title: "A player writes from another address", Text: []string{fmt.Sprintf(
			"Mail for %s is being answered from %s, so their moves cannot be played. If the address is theirs, add it with `chesspost player edit %s`.",
			v.player.Name, w.origin(v), v.player.ID)}})
	}
}

// fulfil carries out a confirmed request, or says why it can no longer be.
func (w *work) fulfil(v *visit, p *pending) error {
	switch {
	case p.Ruling != nil:
		if p.Turns != len(w.game(p.Game).Turns) {
			return refusef("A turn has been played in game %s since you asked. Please look at it, and rule again if you still wish to.", p.Game)
		}
		if err := p.Ruling.check(w); err != nil {
			return err
		}
		what := w.describe(w.game(p.Game)) + ": " + p.Ruling.describe(w) + "."
		p.Ruling.carryOut(w)
		done := note("Your ruling has been made", what, "Both players have been told.")
		done.Event, done.Game = w.game(p.Game).Event, p.Game
		w.queue(v.reply(done))
		w.retryEarly(p.Game)
		return nil
	case p.Withdraw != nil:
		if err := p.Withdraw.check(w); err != nil {
			return err
		}
		w.alert(nil, notice{Event: p.Withdraw.Event, Title: "A withdrawal", Text: []string{english.Sentence(p.Withdraw.describe(w))}})
		p.Withdraw.carryOut(w)
		return nil
	case p.Leave != nil:
		if err := p.Leave.check(w, p.Arrived); err != nil {
			return err
		}
		p.Leave.carryOut(w, p.Arrived)
		return nil
	case p.Entrant != nil:
		return w.enter(v, w.event(p.Event), *p.Entrant)
	}
	return w.fulfilAct(v, p)
}

func (w *work) fulfilAct(v *visit, p *pending) error {
	g := v.game
	if err := w.open(g, p.Arrived); err != nil {
		return err
	}
	if p.Turns != len(g.Turns) && !p.Act.Resign {
		return refusef("A turn has been played since you were asked. Please look at the board, and send your wish again if it still holds.")
	}
	var turn *rules.Turn
	if p.Act.Turn != "" {
		played, err := g.position().Play(p.Act.Turn, "")
		if err != nil {
			return err
		}
		turn = &played
	}
	w.journalf(g, JournalNote, "%s confirmed the mail that arrived on %s.", v.player.Name, w.when(p.Arrived))
	w.carryOut(v, p.Act, turn, p.Arrived)
	return nil
}
