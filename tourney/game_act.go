package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// wish is what a player wants to do in a game. It is stored while it awaits confirmation.
type wish struct {
	// Turn is as it was typed. Once checked, it is as the referee writes it.
	Turn   string `json:"turn,omitempty"`
	Resign bool   `json:"resign,omitempty"`
	Draw   bool   `json:"draw,omitempty"`
	Claim  bool   `json:"claim,omitempty"`
	// Undo asks to take back the player's last turn, and AllowUndo agrees to the opponent's request.
	Undo      bool `json:"undo,omitempty"`
	AllowUndo bool `json:"allow_undo,omitempty"`
	// Say is set if Chat is all that there is to do.
	Say  bool   `json:"say,omitempty"`
	Chat string `json:"chat,omitempty"`
	// SpokeOfDraw is set if the words beside Turn may have been meant as an offer.
	SpokeOfDraw bool `json:"spoke_of_draw,omitempty"`
	// Lines replace the player's conditional lines, with a Turn or if SetsLines is set.
	Lines     lines `json:"lines,omitempty"`
	SetsLines bool  `json:"sets_lines,omitempty"`
	// Conditional is set only in a wish stored in format 1, whose player has yet to hear that a line was left out.
	Conditional bool `json:"conditional,omitempty"`
}

// carriesChat reports whether the opponent is told of the wish, and so can be given words with it.
func (w wish) carriesChat() bool {
	return w.Turn != "" || w.Resign || w.Draw || w.Undo || w.AllowUndo || w.Say
}

func (w wish) onlySetsLines() bool { return w.SetsLines && !w.carriesChat() && !w.Claim }

// act is one player's wish in one game, however it came: by mail, on paper, or confirmed later.
type act struct {
	wish
	game *game
	side rules.Color
	// seen is how many turns had been played on the board that the player answered.
	seen    int
	arrived time.Time
	// settled, if it is later, is when the player last could have changed their mind. The reserve pays until then.
	settled time.Time
	// moves is set if the wish is a turn, even an empty one. letters are the piece letters that it may use.
	moves   bool
	letters rules.Language
	// timely is set if it counts whatever the clock says: the director entered it, or it was in time when first read.
	timely bool
	// taken, if set, is the time that the turn took, in place of what the clock counted.
	taken *time.Duration
	// answer is the start of the notice that tells the player what came of it.
	answer notice
	// unanswered is set if a turn or chat needs no receipt, unless that has news.
	unanswered bool
	// fromLine is set if the turn comes from a conditional line, so that its player has not seen the one before.
	fromLine bool
	// onWeb is set if the turn was sent or confirmed on the web.
	onWeb bool

	refereed *rules.Turn
}

// answerWith makes a notice the answer to the act. It shows the player what was passed on.
func (a *act) answerWith(n notice) notice {
	n.Answer, n.Thread, n.OwnChat = a.answer.Answer, a.answer.Thread, a.Chat
	return n.adding(a.answer.Text...)
}

// pending returns the request that stands for a checked act until it is confirmed.
func (a *act) pending() pending {
	return pending{Slot: gameSlot(a.game, a.side), Game: a.game.ID, Turns: a.seen, Wish: a.wish, Arrived: a.arrived}
}

// act is the one way in which a player changes a game. Its error is a refusal or a [*rules.Refusal].
// It returns an answer, without sending it, if that only says how things stand and so may be limited.
func (t *gameTx) act(a *act) (answer *notice, err error) {
	if err := t.checkAct(a); err != nil {
		return nil, err
	}
	if a.SetsLines && !a.moves && (a.carriesChat() || a.Claim) { // beside another wish
		t.tell(a.game, a.side, *t.setLines(a))
	}
	switch {
	case a.moves:
		t.play(a)
	case a.Resign:
		t.finish(a.game, lossBy(a.side, ByResignation).withChat(a.side, a.Chat))
	case a.Undo:
		t.askUndo(a)
	case a.AllowUndo:
		t.allowUndo(a)
	case a.Say:
		t.passChat(a)
	case a.Claim:
		return t.claim(a)
	case a.Draw:
		answer = t.offerDraw(a)
	default:
		answer = t.setLines(a)
	}
	if answer == nil {
		t.keepChat(a)
	}
	return answer, nil
}

// checkAct says why an act would be refused, if it would. It referees the turn, and changes no record.
func (t *gameTx) checkAct(a *act) error {
	g := a.game
	if a.SetsLines && !a.moves {
		if err := t.checkLines(a); err != nil {
			return err
		}
	}
	if a.Say { // players may talk in a pause, and after the end
		return nil
	}
	waitsForResume := (a.moves || a.onlySetsLines()) && t.pausedAt(g, a.arrived) && !g.Hold.is(holdAdjudication)
	if err := t.checkOpen(g, a.arrived); err != nil && !waitsForResume {
		return err
	}
	switch {
	case a.Resign && (a.moves || a.Draw || a.Claim):
		return refused("act.resigns_and_plays")
	case a.Resign:
		return nil
	case a.seen != len(g.Turns):
		return refused("act.board_changed")
	case a.Undo:
		return t.checkUndo(g, a.side)
	case a.moves && g.toMove() != a.side:
		return refused("act.not_your_turn")
	case a.moves && a.refereed == nil:
		turn, err := g.position().Play(a.Turn, a.letters)
		if err != nil {
			return err
		}
		a.refereed, a.Turn = &turn, turn.String()
	}
	if a.timely || a.onlySetsLines() {
		return nil
	}
	// A turn that is sent again, instead of being confirmed, counts from when it first came.
	if p := t.unplayedTurn(g, a.side); p != nil && p.Wish.Turn == a.Turn {
		a.settled, a.arrived = clock.Later(a.settled, a.arrived), clock.Earlier(a.arrived, p.Arrived)
	}
	return t.checkTime(a)
}

// checkOpen says why a game takes no turn or command that was given at some moment, if it does not.
func (t *gameTx) checkOpen(g *game, at time.Time) error {
	switch {
	case g.Status == Cancelled:
		return refused("act.cancelled", "ID", g.ID, "Ending", g.Ending)
	case !g.playing():
		return refused("act.ended", "ID", g.ID, "Result", g.Result, "Ending", g.Ending)
	case t.frozen(g) && !at.Before(t.frozenSince(g).Truncate(clock.Precision)):
		return refused("act.frozen", "ID", g.ID, "Why", t.whyStopped(g))
	}
	return nil
}

// checkTime says why an act of the player to move came too late to count, if it did.
func (t *gameTx) checkTime(a *act) error {
	g := a.game
	if g.toMove() != a.side || g.Hold != nil {
		return nil
	}
	timing, policy := t.timing(g), t.expiryOf(g)
	claimed := policy == ExpiryByClaim && g.Clock.ClaimStands(timing) && !a.arrived.Before(g.Clock.Claimed)
	if timing.ExpiredAt(a.arrived) && (policy == ExpiryForfeits || claimed) && t.doubtAboutLoss(g).IsZero() {
		return refused("act.too_late", "Arrived", a.arrived, "Expired", timing.Expires, "Claimed", claimed)
	}
	return nil
}

// play records a checked turn, and begins the next or ends the game.
func (t *gameTx) play(a *act) {
	g, turn, name, receipt := a.game, a.refereed, t.name(a.game, a.side), a.answerWith(notice{Topic: TopicReceipt})
	number := g.position().Label()
	t.journal(g, JournalTurn, "act.played", "Player", name, "Number", number, "Turn", a.Turn)
	if a.taken == nil && t.replaying(g) && t.mayHaveBeenLost(g, a.arrived) {
		late := msg.New("history.late", "Player", name, "Turn", number+" "+a.Turn, "Arrived", a.arrived)
		defer t.doubtLastTurn(g, late)
	}
	timing := t.timing(g)
	taken := timing.Used(clock.Later(a.arrived, a.settled))
	if a.taken != nil {
		taken = *a.taken
	}
	if drawn := min(taken-timing.Allowed, t.reserveOf(g)); drawn > 0 {
		g.Drawn[a.side] += drawn
		t.journal(g, JournalClock, "clock.reserve_drawn", "Player", name, "Time", drawn)
		receipt = receipt.adding(msg.New("clock.your_reserve_drawn", "Time", drawn))
	}
	t.chargeBank(g, taken)
	if a.fromLine {
		receipt.Title, receipt.Chat = a.answer.Text[0].Title(), g.Clock.Chat
		g.Clock.Chat = "" // it has been passed on
	} else if a.Lines != "" && !a.unanswered {
		receipt = receipt.adding(msg.New("lines.with_turn"))
	}
	g.Lines[a.side] = a.Lines
	if !a.unanswered {
		receipt = a.showingLines(receipt)
	}
	offered := g.offeredTo(a.side)
	if offered && !a.fromLine { // an offer stands until its player has seen it
		g.DrawOffer = nil
	}
	// A turn that was taken back may have left its mark.
	g.OnWeb = slices.DeleteFunc(g.OnWeb, func(turn int) bool { return turn >= len(g.Turns) })
	if a.onWeb {
		g.OnWeb = append(g.OnWeb, len(g.Turns))
	}
	g.Turns = append(g.Turns, Turn{Moves: turn.SAN(), State: turn.After.State(), At: a.arrived})
	t.state.Edition++
	t.forgetIfRepeated(a)
	if !a.fromLine {
		t.dropPending(gameSlot(g, a.side))
	}
	t.dropPending(undoSlot(g))
	t.watchForMirror(g)

	end := endingOf(turn.After.Outcome())
	if end == nil && a.Claim {
		var err error
		if end, err = g.claimedDraw(); err != nil {
			receipt = receipt.adding(msg.New("act.claim_failed", "Why", msg.Join(reasons(err)...)))
		}
	}
	if end == nil && a.Draw && offered {
		end = agreed()
	} else if end == nil && a.Draw {
		t.recordOffer(g, a.side)
	}
	if !a.unanswered || len(receipt.Text) > 0 {
		t.tell(g, a.side, receipt)
	}
	if end != nil {
		t.finish(g, end.withChat(a.side, a.Chat))
		return
	}
	t.passTurn(a)
	if a.SpokeOfDraw && !a.Draw && g.playing() {
		t.putTo(g, a.side, gameSlot(g, a.side), wish{Draw: true}, note("words.draw_too"))
	}
}

// passChat sends the opponent words without a move.
func (t *gameTx) passChat(a *act) {
	g, opponent := a.game, a.side.Other()
	if !a.unanswered {
		t.tell(g, a.side, a.answerWith(note("words.said", "Opponent", t.name(g, opponent))))
	}
	heard := note("words.heard", "Player", t.name(g, a.side))
	heard.Chat = a.Chat
	t.tell(g, opponent, heard)
}

func (t *gameTx) recordOffer(g *game, side rules.Color) {
	g.DrawOffer = &side
	t.changed(g)
	t.journal(g, JournalNote, "act.draw_offered", "Player", t.name(g, side))
}

// offerDraw offers a draw, or accepts the opponent's offer. It returns the answer to an offer that already stands.
func (t *gameTx) offerDraw(a *act) *notice {
	g, opponent := a.game, a.side.Other()
	if g.offeredTo(a.side) {
		t.finish(g, agreed().withChat(a.side, a.Chat))
		return nil
	}
	t.say("entered.draw", "Game", t.label(g), "Player", t.name(g, a.side))
	answer := note("act.your_offer", "Opponent", t.name(g, opponent))
	if g.toMove() == a.side {
		answer = answer.adding(msg.New("act.still_your_turn"))
	}
	if g.DrawOffer != nil {
		return &answer
	}
	t.tell(g, a.side, a.answerWith(answer))
	t.recordOffer(g, a.side)
	offer := note("act.their_offer", "Opponent", t.name(g, a.side))
	offer.Chat = a.Chat
	t.tell(g, opponent, offer)
	return nil
}

// claim takes a claim on time if the opponent's has run out, and else checks a claim of a draw.
func (t *gameTx) claim(a *act) (*notice, error) {
	g, timing := a.game, t.timing(a.game)
	waiting := g.toMove() != a.side
	if waiting && timing.ExpiredAt(a.arrived.Add(clock.Precision)) && timing.ExpiredAt(t.now) {
		policy := t.expiryOf(g)
		byDirector := policy == ExpiryByDirector || g.Hold != nil
		if !byDirector && policy == ExpiryByClaim && !g.Clock.ClaimStands(timing) {
			g.Clock.Claimed = a.arrived
			t.changed(g)
			t.journal(g, JournalClock, "act.claimed_on_time", "Player", t.name(g, a.side))
		}
		t.say("entered.claim", "Game", t.label(g), "Player", t.name(g, a.side), "ByDirector", byDirector)
		return new(note("act.your_claim", "ByDirector", byDirector)), nil
	}
	end, err := g.claimedDraw()
	if err == nil {
		t.finish(g, end)
		return nil, nil
	}
	why := reasons(err)
	if waiting {
		why = append(why, msg.New("act.not_on_time"))
	}
	return nil, refusal(why)
}

// mirrorMoves is the least number of moves, in at least three turns, that two games must share to look copied.
const mirrorMoves = 4

// watchForMirror tells the director if a player's two games from one position open alike.
// Each pair is compared once, when the later of the two becomes long enough.
func (t *gameTx) watchForMirror(g *game) {
	long := func(turns []Turn) bool {
		return len(turns) >= 3 && len(slices.Concat(movesOf(turns)...)) >= mirrorMoves
	}
	turns := len(g.Turns)
	if !g.Shared || turns > mirrorMoves || !long(g.Turns) || long(g.Turns[:turns-1]) {
		return
	}
	for _, side := range bothSides {
		twin := t.findGame(g.Twins[side])
		if twin != nil && len(twin.Turns) >= turns && twin.stateAfter(turns) == g.stateAfter(turns) {
			n := note("act.mirror", "Player", t.name(g, side), "ID", g.ID, "Twin", twin.ID, "Turns", turns)
			n.Address = t.directorOf(g, twin)
			t.flag(g, JournalNote, n)
		}
	}
}

// flag puts a note to the director in every way: in the journal, by mail, and as a warning if they made the request.
func (t *gameTx) flag(g *game, kind JournalKind, n notice) {
	t.journalQuoting(g, kind, n.Text[0], "")
	t.alert(g, n)
	t.warnings = append(t.warnings, n.Text[0])
}
