package tourney

import (
	"cmp"
	"errors"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
)

// EnterTurn plays a turn on a player's behalf. It counts even if their time has run out, with a warning.
type EnterTurn struct {
	Game GameID
	Turn string
	Chat string
	// Draw offers a draw with the turn.
	Draw bool
	// Received and Posted are the days on which a paper player got our letter and posted the reply.
	Received, Posted Date
	// Explain sends the player the referee's refusal, if the turn is refused.
	Explain bool
	// Player, if set, must be the player to move.
	Player PlayerID
	// Number, if set, must be the number of the turn that is due, as a reply slip gives it.
	Number int
	// Seen, if set, must be the number of turns played so far.
	Seen *int
}

func (r EnterTurn) apply(t *officeTx) error {
	g := t.game(r.Game)
	if err := t.checkSlip(g, r); err != nil {
		return err
	}
	a, err := t.enteredAct(g, r.Player, wish{Turn: r.Turn, Draw: r.Draw, Chat: r.Chat})
	if err = cmp.Or(err, t.checkOpen(g, t.now), checkLength(r.Chat, "entered.long_chat")); err != nil {
		return err
	}
	a.moves, a.seen, a.answer.Text = true, *cmp.Or(r.Seen, &a.seen), says("entered.receipt")
	if a.taken, err = t.timeByPost(g, r.Received, r.Posted); err != nil {
		return err
	}
	err = t.checkAct(a)
	if illegal, ok := errors.AsType[*rules.Refusal](err); ok && r.Explain {
		n := notice{Topic: TopicRefusal, Illegal: illegal, Quote: english.Clip(r.Turn, longestQuote)}
		t.journalQuoting(g, JournalRefusal, msg.Verbatim(illegal.Reason), n.Quote)
		t.tell(g, a.side, n)
		t.outcome.Refused, t.outcome.Illegal = illegal.Reason, illegal
		return nil
	} else if err != nil {
		return err
	}
	name, timing := t.player(g.mover()).Name, t.timing(g)
	t.say("entered.turn", "Game", t.label(g), "Player", name, "Number", g.position().Label(), "Turn", a.Turn)
	if r.Posted != "" {
		t.journal(g, JournalClock, "entered.from_letter",
			"Received", r.Received, "Posted", r.Posted, "Count", int(*a.taken/day))
	} else if t.journal(g, JournalNote, "entered.journal"); t.checkTime(a) != nil {
		t.warn("entered.after_expiry", "Player", name, "Expired", timing.Expires)
	}
	if allowed := timing.Allowed + t.reserveOf(g); *a.taken > allowed {
		t.flag(g, JournalClock, note("entered.late_by_post", "Player", name, "Taken", *a.taken, "Allowed", allowed))
	}
	if t.unplayedTurn(g, a.side) != nil && !t.plays(cmp.Or(t.options.atDesk, t.options.Director), g) {
		t.warn("entered.replaces_unplayed", "Player", name)
	}
	if t.onPaper(g) { // it would ask for this turn again
		t.unqueueIf(func(n notice) bool { return n.Game == g.ID && n.Topic == TopicRefusal && n.Player == g.mover() })
	}
	_, err = t.act(a)
	return err
}

// checkSlip refuses a turn that is typed against the wrong game, or a second time, and says where it may belong.
func (t *gameTx) checkSlip(g *game, r EnterTurn) error {
	if r.Player == "" && r.Number == 0 {
		return nil
	}
	p := t.player(g.mover())
	inEvent := func() error {
		p = t.player(t.entry(t.event(g.Event), r.Player).Person)
		return nil
	}
	if r.Player != "" && t.tx.Try(inEvent) != nil {
		p = t.player(r.Player) // the game may be of another event than theirs
	}
	var why []msg.Message
	switch _, plays := g.sideOf(p.ID); {
	case !plays:
		why = says("entered.not_a_player", "Player", p.Name, "Game", t.label(g))
	case !g.playing():
		why = reasons(t.checkOpen(g, t.now))
	case g.mover() != p.ID:
		why = says("slip.not_to_move", "Player", p.Name, "Game", t.label(g), "Mover", t.moverName(g))
	case r.Number != 0 && r.Number != g.position().Number():
		why = says("slip.other_turn", "Game", t.label(g), "Due", g.position().Number(), "Number", r.Number)
	default:
		return nil
	}
	var due []msg.Message
	for _, other := range t.runningFor(p.ID) {
		if other.mover() == p.ID {
			due = append(due, msg.New("slip.due_in", "ID", other.ID, "Number", other.position().Number(),
				"Opponent", t.name(other, other.toMove().Other())))
		}
	}
	return refusal(append(why, msg.New("slip.due", "Player", p.Name, "Games", due)))
}

// enteredAct starts an act that the director enters for a player, or else for whoever is to move.
func (t *gameTx) enteredAct(g *game, player PlayerID, w wish) (*act, error) {
	side, plays := g.toMove(), true
	if player != "" {
		side, plays = g.sideOf(t.entry(t.event(g.Event), player).Person)
	}
	if !plays {
		return nil, refused("entered.not_a_player", "Player", player, "Game", t.label(g))
	}
	letters := t.player(g.Players[side]).Language
	return &act{wish: w, game: g, side: side, seen: len(g.Turns), arrived: t.now, letters: letters, timely: true}, nil
}

// timeByPost is the time between a letter's receipt and the reply's postmark, less any leave or pause.
// Without those days it is zero, since the director's delay in entering a turn is not the player's.
func (t *gameTx) timeByPost(g *game, receivedOn, postedOn Date) (*time.Duration, error) {
	if receivedOn == "" && postedOn == "" {
		return new(time.Duration), nil
	}
	zone := t.zoneOf(t.player(g.mover()))
	received, errReceived := receivedOn.Start(zone)
	posted, errPosted := postedOn.Start(zone)
	switch {
	case errReceived != nil || errPosted != nil:
		return nil, refused("entered.needs_both_days")
	case posted.Before(received):
		return nil, refused("entered.posted_too_early", "Posted", postedOn, "Received", receivedOn)
	}
	if !t.onPaper(g) {
		t.warn("entered.has_email")
	}
	if begun := g.Clock.Begun; received.Before(begun.Add(-2 * day)) {
		t.warn("entered.received_too_early", "Received", receivedOn, "Begun", msg.Day(begun.In(zone)))
	}
	if posted.After(t.now.Add(day)) {
		t.warn("entered.future_postmark", "Posted", postedOn)
	}
	return new(t.ownStops(g).Counted(received, posted).Round(day)), nil
}

// EnterCommand resigns, offers or accepts a draw, or claims, for a player who asked on paper.
type EnterCommand struct {
	Game    GameID
	Player  PlayerID
	Command Command // Resign, OfferDraw or Claim
}

func (r EnterCommand) apply(t *officeTx) error {
	g, w := t.game(r.Game), wish{Resign: r.Command == Resign, Draw: r.Command == OfferDraw, Claim: r.Command == Claim}
	if w == (wish{}) {
		return refused("entered.bad_command", "Command", r.Command)
	}
	a, err := t.enteredAct(g, t.entry(t.event(g.Event), r.Player).ID, w)
	if err != nil {
		return err
	}
	t.journal(g, JournalNote, "entered.command", "Command", r.Command, "Player", t.name(g, a.side))
	answer, err := t.act(a)
	if answer != nil {
		t.tell(g, a.side, *answer)
	}
	return err
}

// PromptAgain sends the player to move the prompt once more. A running clock runs on.
type PromptAgain struct{ Game GameID }

func (r PromptAgain) apply(t *officeTx) error {
	g := t.game(r.Game)
	if err := t.checkOpen(g, t.now); err != nil {
		return err
	}
	if g.Hold.is(holdDropped) {
		t.release(g)
	}
	t.prompt(g)
	t.hurry(g.mover(), t.now)
	t.say("entered.prompted", "Game", t.label(g), "Player", t.moverName(g))
	return nil
}
