package tourney

import (
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// circularKind is what a ballot, or a set of problems, adds to a [circular].
type circularKind interface {
	// noun is what the director calls one.
	noun() string
	// read finds the sender's response in t.said.Typed. It changes nothing.
	read(t *mailTx, c *circular) circularReply
	// blank makes an empty response, into which one that awaited a "yes" is decoded.
	blank() response
	// closed runs once, when c has closed and the mail that came in time has been read.
	closed(t *officeTx, c *circular)
}

var circularKinds = map[Topic]circularKind{
	TopicBallot:  ballotKind{},
	TopicSolving: solvingKind{},
}

// response is a vote, or some solutions. It waits as JSON if it needs a "yes".
type response interface {
	// shown says what would be recorded, in a request to confirm.
	shown(t *officeTx, c *circular) []msg.Message
	// record stores it and returns the notice that shows it back, or else a refusal.
	// Mail may be read out of order, and even after c has closed.
	record(t *officeTx, c *circular, from respondent) (notice, error)
}

// respondent is who gave a response, and when it arrived.
type respondent struct {
	player  *Player
	arrived time.Time
	// confirmed is when its "yes" arrived, if it needed one.
	confirmed time.Time
}

// circularReply is what a kind makes of a mail.
type circularReply struct {
	// response is nil if there is none to take. Then advice says why, and what to send.
	response response
	advice   []msg.Message
	// doubt, if set, says why response is only a likely reading, and so needs a "yes".
	doubt msg.Message
	// rest is what was typed besides, without courtesies and commands. If there is any, the director gets the mail.
	rest []string
	// own are the typed lines that are plainly the response. A turn is looked for in the others.
	own []string
	// weak is set if nothing shows that it was meant as a response, and likeTurn if it is written as a turn is.
	weak, likeTurn bool
	// replaces is set if it would take the place of another, and offPaper if it names nothing that was asked about.
	replaces, offPaper bool
	// unmistakable is set if the text is a response even in a mail that shows no sign of the circular.
	unmistakable bool
}

// openCircular checks and stores a new circular, and sends n to its audience.
func (t *officeTx) openCircular(c *circular, n notice) error {
	if err := checkID("id", string(c.Ref.ID)); err != nil {
		return refusal(reasons(err))
	}
	if t.findCircular(c.Ref) != nil {
		return refused("circular.id_taken", "Kind", circularKinds[c.Ref.Kind].noun(), "ID", c.Ref.ID)
	}
	if !c.Closes.After(t.now) {
		return refused("circular.closes_past", "Closes", c.Closes)
	}
	if c.Event != "" {
		c.Event = t.event(c.Event).id()
	}
	c.Title, c.Created, c.Closes = english.OneLine(c.Title), t.now, c.Closes.UTC()
	t.saveCircular(c)
	t.circulate(c, n, t.audience(c))
	return nil
}

// circulate sends some members the notice that asks, unless they have unsubscribed, and tells the director so.
func (t *officeTx) circulate(c *circular, n notice, members []*Player) {
	sent := 0
	for _, p := range members {
		if t.queue(n.as(c.Ref.Kind).concerning(c).optional().to(p.ID)) != 0 {
			sent++
		}
	}
	t.say("circular.sent", "Count", sent, "Closes", c.Closes)
	t.reportOptional()
}

// audience returns everyone who may answer a circular now, in order of id.
func (t *officeTx) audience(c *circular) (members []*Player) {
	for _, key := range playerTable.Keys(t.tx, "") {
		if p := t.player(PlayerID(key.Texts()[0])); t.mayRespond(c, p) {
			members = append(members, p)
		}
	}
	return members
}

func (t *officeTx) mayRespond(c *circular, p *Player) bool {
	if c.Event == "" || p.Forgotten {
		return !p.Forgotten
	}
	entry := t.findEntry(c.Event, p.ID)
	return entry != nil && !entry.Withdrawn
}

// receivedOn returns when a letter of some day counts as having arrived: as late as can be, but in time if any of
// that day was. It reports false for a day that has not begun.
func (t *officeTx) receivedOn(received Date, c *circular) (arrived time.Time, past bool) {
	start, err := received.Start(t.options.Zone)
	limits := []time.Time{start.AddDate(0, 0, 1).Add(-time.Second).UTC(), t.now}
	if !c.late(start) {
		limits = append(limits, c.Closes)
	}
	return slices.MinFunc(limits, time.Time.Compare), err == nil && !start.After(t.now)
}

// closeCircular withdraws the requests that have yet to go, and tells the circular's kind.
func (t *officeTx) closeCircular(c *circular) {
	c.Closed = true
	t.saveCircular(c)
	t.unqueueIf(c.awaitsSending)
	circularKinds[c.Ref.Kind].closed(t, c)
}

// lookAtCircular waits for a poll that began after the close, so that no timely answer is still unread.
func (t *sweepTx) lookAtCircular(c *circular) {
	if !t.pollBegan.Before(c.Closes) {
		t.closeCircular(c)
	}
}

// concerning gives a member's notice their token for a circular, so that a reply to it is read as a response.
func (n notice) concerning(c *circular) notice {
	n.Circular = c.Ref
	return n
}

func (n notice) asks(c *circular) bool { return n.Circular == c.Ref && n.Topic == c.Ref.Kind }

// awaitsSending reports whether a queued notice asks the circular's question, and has not been printed.
func (c *circular) awaitsSending(n notice) bool { return n.asks(c) && n.Printed.IsZero() }

// openCirculars returns those for which an answer that arrived at some moment is in time.
func (t *recordTx) openCirculars(arrived time.Time) (open []*circular) {
	for _, ref := range closeIndex.From(t.tx, store.Moment(arrived)) {
		if c := t.circular(*ref); !c.late(arrived) && !arrived.Before(c.Created.Truncate(time.Second)) {
			open = append(open, c)
		}
	}
	return open
}
