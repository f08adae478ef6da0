package tourney

import (
	"maps"
	"math"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/store"
)

// Status is what the director needs to see at a glance.
type Status struct {
	AsOf time.Time `json:"as_of"`
	// LastPoll is when the mailbox was last read to its end, or zero.
	LastPoll time.Time `json:"last_poll,omitzero"`
	Playing  int       `json:"playing"` // games being played
	Unsent   int       `json:"unsent"`  // mails in the outbox, Failed included
	Failed   int       `json:"failed"`  // mails that the server refused for good
	Letters  int       `json:"letters"` // letters to print, one to a person
	Events   []Event   `json:"events"`  // those that have not ended
	// Deadlines are the games whose time runs out soonest, at most ten, without their turns.
	Deadlines []Game `json:"deadlines"`
	// Matters await the director.
	Matters []Matter `json:"matters"`
	// Problems are faults in reading or sending mail, each with its remedy.
	Problems []string `json:"problems"`
	// HandedOver is set if this copy no longer runs the club. Playing is then as it stood at that time.
	HandedOver bool `json:"handed_over,omitempty"`
}

// Matter is something that awaits the director.
type Matter struct {
	Event EventID   `json:"event"`
	Game  GameID    `json:"game,omitempty"`
	Since time.Time `json:"since"`
	Text  string    `json:"text"`
	// Needs is set if a round waits for it.
	Needs Need `json:"needs,omitempty"`
}

// Status returns what needs attention.
func (o *Office) Status(now time.Time) (Status, error) {
	return query(o, now, func(t *officeTx) Status { return t.status(0) })
}

// status leaves one notice out of its counts: the digest that carries it.
func (t *officeTx) status(carrier NoticeID) Status {
	s := Status{
		AsOf: t.now, LastPoll: t.state.LastPoll, Playing: runningIndex.Count(t.tx, "", math.MaxInt),
		Events: []Event{}, Deadlines: t.nextDeadlines(), Matters: t.matters(), Problems: []string{},
	}
	if err := t.checkInCharge(); err != nil { // its deadlines and duties are now another copy's
		return Status{
			AsOf: t.now, LastPoll: s.LastPoll, Playing: s.Playing, HandedOver: true,
			Events: []Event{}, Deadlines: []Game{}, Matters: []Matter{}, Problems: []string{err.Error()},
		}
	}
	for _, e := range t.allEvents() {
		if e.Phase != Ended {
			s.Events = append(s.Events, e.view())
		}
	}
	readers := map[PlayerID]bool{}
	for _, n := range letterTable.Under(t.tx, "") {
		if n.Printed.IsZero() {
			readers[n.Player] = true
		}
	}
	s.Letters = len(readers)
	var oldest time.Time
	var putOff []*notice
	for _, n := range mailQueue.Mails.Under(t.tx, "") {
		if n.ID == carrier || n.rank() == outbox.Carried {
			continue
		}
		s.Unsent++
		if n.Failed {
			s.Failed++
			continue
		}
		if !goesLast(n.Optional, n.Topic) || t.state.DailyCap == 0 { // under a cap, optional mail is meant to wait
			oldest = clock.Soonest(oldest, n.Queued)
		}
		if n.Error != "" {
			putOff = append(putOff, n)
		}
	}
	for _, problem := range slices.Concat(t.problems(s, oldest), t.deliveryProblems(putOff), t.unreadProblems()) {
		s.Problems = append(s.Problems, t.director().Text(problem))
	}
	return s
}

func (t *officeTx) matters() []Matter {
	matters := []Matter{}
	add := func(e EventID, g GameID, since time.Time, text msg.Message) {
		matters = append(matters, Matter{Event: e, Game: g, Since: since, Text: t.director().Text(text)})
	}
	for _, e := range t.allEvents() {
		if e.Phase == BetweenStages {
			add(e.id(), 0, e.Concluded, e.whatNext())
		} else if e.Phase == Entering && t.due(e.Settings.EntriesClose) {
			add(e.id(), 0, e.Settings.EntriesClose, t.howToStart(e))
		}
		for _, w := range e.Waits {
			add(e.id(), w.Game, w.Since, w.Text)
			matters[len(matters)-1].Needs = w.Needs
		}
	}
	for _, g := range t.gamesUnder(heldIndex, "") {
		add(g.Event, g.ID, g.Hold.Since, g.Hold.Text)
	}
	for _, g := range t.gamesUnder(bouncedIndex, "") {
		if g.playing() && g.Clock.Bounce.active() && g.Hold == nil {
			add(g.Event, g.ID, g.Clock.Begun, t.describeBounce(g))
		}
	}
	return matters
}

func (t *officeTx) describeBounce(g *game) msg.Message {
	switch p := t.player(g.mover()); g.Clock.Bounce.Cause {
	case causeDelay:
		return msg.New("delivery.matter_delayed", "Game", t.label(g), "Address", p.Email, "Player", p.Name)
	case causeUnknown:
		return msg.New("delivery.matter_returned", "Game", t.label(g), "Address", p.Email)
	default:
		return msg.New("bounce.matter", "Game", t.label(g), "Address", p.Email, "Player", p.Name)
	}
}

// mostDoubtsShown limits the lines in a status, since one report can put every turn in doubt.
const mostDoubtsShown = 10

// deliveryProblems tells of the mails that the server has put off, and of the turns whose mail has gone astray.
func (t *officeTx) deliveryProblems(putOff []*notice) (problems []msg.Message) {
	if _, told := t.state.Troubles[Sending]; len(putOff) > 0 && !told {
		problems = append(problems, msg.New("delivery.waiting", "Count", len(putOff), "Why", putOff[0].Error))
	}
	doubted := slices.DeleteFunc(t.gamesUnder(bouncedIndex, ""), func(g *game) bool {
		c := g.Clock
		return !g.playing() || t.veiled(g) || g.Hold != nil || c.Doubt.IsZero() ||
			c.Bounce != nil && !c.Bounce.OtherFailed && !c.Bounce.onTrial(t.now, c.ResendEvery())
	})
	for i, g := range doubted {
		if i == mostDoubtsShown {
			return append(problems, msg.New("delivery.more_in_doubt", "Count", len(doubted)-i))
		}
		problems = append(problems, msg.New("delivery.in_doubt",
			"Game", t.label(g), "Player", t.moverName(g), "Why", t.mailInDoubt(g)))
	}
	return problems
}

func (t *officeTx) howToStart(e *event) msg.Message {
	return msg.New("event.entries_closed", "Event", e.Settings.Name, "ID", e.id(),
		"Count", entryTable.Count(t.tx, store.Text(e.id()), mostEntrants))
}

func (t *officeTx) problems(s Status, oldestUnsent time.Time) (problems []msg.Message) {
	for _, duty := range slices.Sorted(maps.Keys(t.state.Troubles)) {
		problems = append(problems, sentence(t.describeTrouble(duty, t.state.Troubles[duty])))
	}
	_, failing := t.state.Troubles[Reading]
	if idle := t.now.Sub(s.LastPoll); !failing && s.Playing > 0 && !s.LastPoll.IsZero() && idle > 2*t.state.Tolerance {
		problems = append(problems, msg.New("service.not_polled", "For", idle))
	}
	_, told := t.state.Troubles[Sending]
	// While the mailbox cannot be read, a probe may be lying in it.
	if p := t.state.Probe; p.lost(t.now) && !failing || p.missing(t.now) && !p.lost(t.now) && !told {
		problems = append(problems, t.whyProbeIsMissing())
	}
	if s.Failed > 0 {
		problems = append(problems, msg.New("outbox.failed", "Count", s.Failed))
	}
	switch waited, until := t.now.Sub(oldestUnsent), t.cappedUntil(0); {
	case oldestUnsent.IsZero():
	case !until.IsZero():
		problems = append(problems, msg.New("outbox.capped", "Cap", t.state.DailyCap, "Until", until))
	case waited > troubleGrace:
		problems = append(problems, msg.New("outbox.waiting", "For", waited))
	}
	return problems
}

// mostDeadlines is how many coming deadlines a status lists.
const mostDeadlines = 10

// nextDeadlines reads timers only as far as it must: none is later than its game's expiry.
func (t *officeTx) nextDeadlines() []Game {
	soonest := []Game{}
	for _, next := range timerIndex.Under(t.tx, "") {
		if len(soonest) == mostDeadlines && !next.At.Before(soonest[mostDeadlines-1].Expires) {
			break
		}
		if next.Game == 0 {
			continue
		}
		if view := t.view(t.game(next.Game), t.director()); !view.Deadline.IsZero() {
			view.Turns = nil
			soonest = append(soonest, view)
			slices.SortStableFunc(soonest, func(a, b Game) int { return a.Expires.Compare(b.Expires) })
			soonest = soonest[:min(len(soonest), mostDeadlines)]
		}
	}
	return soonest
}
