package tourney

import (
	"fmt"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// index lists a game among those being played, or takes it off.
func (w *work) index(g *game) {
	set := func(index store.Table[GameID], owner store.Key) {
		if key := owner + store.Number(g.ID); g.playing() {
			index.Put(w.tx, key, g.ID)
		} else {
			index.Delete(w.tx, key)
		}
	}
	set(runningIndex, store.Text(g.Event))
	for _, p := range g.Players {
		set(playingIndex, store.Text(p))
	}
	w.changed(g)
	w.desk.Edition++
}

// dropQueued removes the prompts and reminders that the game has moved past.
func (w *work) dropQueued(g *game) {
	for _, id := range g.Clock.Queued {
		w.unqueue(id)
	}
	g.Clock.Queued = nil
}

// beginTurn gives the player to move a fresh clock, which starts once the prompt is sent.
func (w *work) beginTurn(g *game, at time.Time, chat string, text ...string) {
	w.dropQueued(g)
	if g.Hold != nil && !g.Hold.outlastsTurn() {
		w.release(g)
	}
	g.Clock = turnClock{Begun: at, Chat: chat, Allowance: w.event(g.Event).Settings.ReplyWithin}
	w.stopOrGo(g, w.now)
	if !w.frozen(g) && g.Hold == nil {
		w.prompt(g, text...)
	}
}

// prompt asks for the turn that is due, in place of any prompt that still waits.
func (w *work) prompt(g *game, text ...string) {
	w.dropQueued(g)
	g.Clock.Queued = []NoticeID{w.tell(g, g.toMove(), notice{Topic: TopicPrompt, Chat: g.Clock.Chat, Text: text})}
	w.changed(g)
}

// move is a legal turn, with what came beside it.
type move struct {
	turn rules.Turn
	at   time.Time
	// used is the time that the player's clock counted.
	used        time.Duration
	chat        string
	draw, claim bool
	// receipt is the start of the mover's receipt.
	receipt notice
}

// play records a turn for the player to move, and begins the next or ends the game.
func (w *work) play(g *game, m move) {
	side := g.toMove()
	w.journalf(g, JournalTurn, "%s played %s %s", w.name(g, side), g.position().Label(), m.turn)
	if drawn := min(m.used-w.timing(g).allowed, w.reserveOf(g)); drawn > 0 {
		g.Drawn[side] += drawn
		w.journalf(g, JournalClock, "%s drew %s from the reserve.", w.name(g, side), span.Words(drawn))
		m.receipt.Text = append(m.receipt.Text, fmt.Sprintf("This turn took %s from your reserve.", span.Words(drawn)))
	}
	offered := g.offeredTo(side)
	if offered {
		g.DrawOffer = nil
	}
	g.Turns = append(g.Turns, Turn{Moves: m.turn.SAN(), State: m.turn.After.State(), At: m.at})
	w.desk.Edition++
	w.dropPending(gameSlot(g, side))
	w.watchForMirror(g)

	end := endingOf(m.turn.After.Outcome())
	if end == nil && m.claim {
		var why string
		if end, why = g.claimedDraw(); end == nil {
			m.receipt.Text = append(m.receipt.Text, "Your claim was not upheld. "+why)
		}
	}
	switch {
	case end == nil && m.draw && offered:
		end = agreed()
	case end == nil && m.draw:
		g.DrawOffer = &side
		w.journalf(g, JournalNote, "%s offered a draw.", w.name(g, side))
	}
	m.receipt.Topic = TopicReceipt
	w.tell(g, side, m.receipt)
	if end != nil {
		end.chat[side.Other()] = m.chat
		w.finish(g, *end)
		return
	}
	w.beginTurn(g, m.at, m.chat)
}

func (g *game) offeredTo(side rules.Color) bool { return g.DrawOffer != nil && *g.DrawOffer != side }

// claimedDraw checks a claim by repetition or by turns without progress, and else says why it fails.
func (g *game) claimedDraw() (*ending, string) {
	history := make([]*rules.Position, len(g.Turns)+1)
	for turns := range history {
		history[turns] = g.positionAfter(turns)
	}
	outcome, err := rules.Claim(history)
	if err != nil {
		return nil, err.Error()
	}
	return endingOf(outcome), ""
}

// ending is how a game ends. With an unfinished result it is cancelled.
type ending struct {
	result        rules.Result
	reason, words string
	// quote is the director's reason, and chat is for each side to read.
	quote string
	chat  [2]string
	// silent lists a player who is told in another way.
	silent PlayerID
}

func endingOf(outcome rules.Outcome) *ending {
	if !outcome.Over() {
		return nil
	}
	return &ending{result: outcome.Result, reason: outcome.Reason, words: english.Sentence(outcome.Words())}
}

func agreed() *ending {
	return &ending{result: rules.Draw, reason: ByAgreement, words: "The players agreed to a draw."}
}

func resigned(side rules.Color) *ending {
	return &ending{result: rules.WinFor(side.Other()), reason: ByResignation, words: side.String() + " resigned."}
}

// finish ends a game, or changes how it ended, and tells both players.
func (w *work) finish(g *game, end ending) {
	if !g.playing() {
		w.unqueueAbout(g, func(n notice) bool { return n.Topic == TopicResult })
	}
	if end.reason != ByTime {
		g.Evidence = nil
	}
	g.Status, g.Result, g.Reason, g.Ending, g.Ended = Finished, end.result, end.reason, end.words, w.now
	verdict := "ends " + string(end.result)
	if end.result == rules.Unfinished {
		g.Status, verdict = Cancelled, "is void"
	}
	g.DrawOffer, g.Paused = nil, time.Time{}
	if end.reason == ByRuling || end.reason == ByWithdrawal {
		w.dropEarly(g)
	}
	if !g.Hold.is(holdAhead) {
		w.release(g)
	}
	w.dropQueued(g)
	w.index(g)
	w.record(g.ID, JournalEntry{At: w.now, Kind: JournalResult, Text: "The game " + verdict + ". " + end.words, Quote: end.quote})
	w.sayf("%s %s. %s", w.describe(g), verdict, end.words)
	for _, side := range bothSides {
		w.dropPending(gameSlot(g, side))
		if g.Players[side] != end.silent {
			w.tell(g, side, notice{Topic: TopicResult, Quote: end.quote, Chat: end.chat[side]})
		}
	}
	if e := w.event(g.Event); g.Stage == e.stage() {
		w.rescored[e.id()] = e
	}
}

// mayReopen says why a game that has ended cannot go on, if it cannot.
func (w *work) mayReopen(g *game) error {
	if g.Stage != w.event(g.Event).stage() {
		return refusef("%s cannot go on, since the next stage has begun. Its result can still be changed.", w.describe(g))
	}
	for _, side := range bothSides {
		if w.findEntry(g.Event, g.Players[side]).Withdrawn {
			return refusef("%s cannot go on, since %s has withdrawn. Its result can still be changed.", w.describe(g), w.name(g, side))
		}
	}
	return nil
}

// reopen takes away a game's result. The caller sees to its clock.
func (w *work) reopen(g *game) {
	g.Status, g.Result, g.Reason, g.Ending, g.Ended, g.Evidence = Playing, rules.Unfinished, "", "", time.Time{}, nil
	w.unqueueAbout(g, func(n notice) bool { return n.Topic == TopicResult })
	w.index(g)
	w.rescored[g.Event] = w.event(g.Event)
}

// offerDraw offers a draw, or accepts the opponent's offer. answer is the start of the note to the offerer.
func (w *work) offerDraw(g *game, side rules.Color, chat string, answer notice) {
	if g.offeredTo(side) {
		end := agreed()
		end.chat[side.Other()] = chat
		w.finish(g, *end)
		return
	}
	answer.Topic, answer.Title = TopicNote, "Your offer of a draw"
	answer.Text = []string{fmt.Sprintf("%s has been told that you offer a draw. The offer stands until they move.", w.name(g, side.Other()))}
	if g.toMove() == side {
		answer.Text = append(answer.Text, "It is still your turn, and your time is still running.")
	}
	w.tell(g, side, answer)
	if g.DrawOffer == nil {
		g.DrawOffer = &side
		w.changed(g)
		w.journalf(g, JournalNote, "%s offered a draw.", w.name(g, side))
		offer := note("An offer of a draw", fmt.Sprintf(
			"%s offers a draw. To accept, answer with the word \"draw\" on a line of its own. To decline, just play on.", w.name(g, side)))
		offer.Chat = chat
		w.tell(g, side.Other(), offer)
	}
	w.sayf("%s: %s offers a draw.", w.describe(g), w.name(g, side))
}

// mirrorMoves is the least number of moves, in at least three turns, that two games must share to look copied.
const mirrorMoves = 4

// watchForMirror tells the director if a player's two games from one position open alike.
// Each pair is compared once, when the later of the two becomes long enough.
func (w *work) watchForMirror(g *game) {
	long := func(turns []Turn) bool {
		return len(turns) >= 3 && len(slices.Concat(movesOf(turns)...)) >= mirrorMoves
	}
	if !g.Shared || len(g.Turns) > mirrorMoves || !long(g.Turns) || long(g.Turns[:len(g.Turns)-1]) {
		return
	}
	for _, side := range bothSides {
		twin := w.findGame(g.Twins[side])
		if twin == nil || len(twin.Turns) < len(g.Turns) || twin.Turns[len(g.Turns)-1].State != g.state() {
			continue
		}
		text := fmt.Sprintf("The two games of %s from one position, %s and %s, mirror each other for their first %d turns. A player can pass each opponent's turns on to the other, and so be sure of one point from two. It may also be chance.",
			w.name(g, side), g.ID, twin.ID, len(g.Turns))
		w.journalf(g, JournalNote, "%s", text)
		w.alert(g, notice{Address: w.arbiterOf(g, twin), Title: "Two games mirror each other", Text: []string{text}})
		w.warnf("%s", text)
	}
}

// open says why a game takes no turn or command that was given at some moment, if it does not.
func (w *work) open(g *game, at time.Time) error {
	switch {
	case g.Status == Cancelled:
		return refusef("Game %s was cancelled. %s", g.ID, g.Ending)
	case !g.playing():
		return refusef("Game %s has ended, %s. %s", g.ID, g.Result, g.Ending)
	case w.frozen(g) && !at.Before(w.frozenSince(g).Truncate(time.Second)):
		return refusef("Game %s takes no moves now, because %s.", g.ID, w.whyStopped(g))
	}
	return nil
}
