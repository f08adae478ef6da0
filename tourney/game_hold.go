package tourney

import (
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// hold is why a game awaits the director. Nobody loses on time while there is one.
type hold struct {
	Kind  holdKind    `json:"kind"`
	Since time.Time   `json:"since"`
	Text  msg.Message `json:"text"`
	// Notices tell of it, and are withdrawn if the matter ends before they are sent.
	Notices []NoticeID `json:"notices,omitempty"`
}

type holdKind string

const (
	holdExpired      holdKind = "expired"      // time ran out, under on_expiry: director
	holdSilence      holdKind = "silence"      // several players ran out of time while no mail came
	holdUnreachable  holdKind = "unreachable"  // the prompt bounces
	holdDropped      holdKind = "dropped"      // the prompt was taken out of the outbox
	holdUnhandled    holdKind = "unhandled"    // a mail for this game could not be handled
	holdUnread       holdKind = "unread"       // time ran out, but the move may be in mail that cannot be read
	holdOverdue      holdKind = "overdue"      // no letter has come from a paper player
	holdAhead        holdKind = "ahead"        // mail answers a turn that the record has not reached
	holdForked       holdKind = "forked"       // a restored game's last turn may have been another
	holdAdjudication holdKind = "adjudication" // the end date has passed
)

func (h *hold) is(kind holdKind) bool { return h != nil && h.Kind == kind }

// doubtsRecord reports whether the game may really have gone otherwise than its record says.
func (h *hold) doubtsRecord() bool { return h.is(holdAhead) || h.is(holdForked) }

// outlastsTurn reports whether the hold stops the clock and needs more than a turn to end it.
func (h *hold) outlastsTurn() bool { return h.is(holdAhead) || h.is(holdAdjudication) }

// hold puts a game before the director, without telling them. why is a clause.
func (t *gameTx) hold(g *game, kind holdKind, why msg.Message) {
	g.Hold = &hold{Kind: kind, Since: t.now, Text: msg.New("hold.matter", "Game", t.label(g), "Why", why)}
	t.journal(g, JournalClock, "hold.begun", "Why", why)
	t.syncClock(g, t.now)
}

// holdAndAlert puts a game before the director, and tells them.
func (t *gameTx) holdAndAlert(g *game, kind holdKind, titled msg.ID, facts ...any) {
	t.holdWithAlert(g, kind, msg.New(titled, facts...))
}

func (t *gameTx) holdWithAlert(g *game, kind holdKind, why msg.Message) {
	t.hold(g, kind, why)
	n := notice{Title: why.Title(), Text: []msg.Message{g.Hold.Text, rulingHelp(g)}}
	n.Adjudicate = kind == holdAdjudication && !t.plays(t.directorOf(g), g)
	g.Hold.Notices = []NoticeID{t.alert(g, n)}
}

// pauseForDirector holds a game whose record is in doubt, and tells the director and both players.
func (t *gameTx) pauseForDirector(g *game, kind holdKind, why msg.Message) {
	// The player's mail is kept for as long as their turn is uncertain, and only the end of this hold settles that.
	if p := t.unplayedTurn(g, g.toMove()); p != nil && p.Uncertain {
		kind = holdAhead
	}
	var earlier []NoticeID
	if g.Hold.doubtsRecord() {
		earlier = g.Hold.Notices
	} else {
		earlier = t.tellBoth(g, note("kept.paused"))
	}
	t.dropPrompts(g)
	t.holdWithAlert(g, kind, why)
	g.Hold.Notices = append(g.Hold.Notices, earlier...)
}

func rulingHelp(g *game) msg.Message {
	return msg.New("hold.how_to_rule", "ID", g.ID)
}

// release ends a game's hold, if it has one.
func (t *gameTx) release(g *game) {
	if g.Hold != nil {
		t.unqueue(g.Hold.Notices...)
		g.Hold = nil
		t.syncClock(g, t.now)
	}
}

func (t *gameTx) sendToAdjudication(g *game) {
	t.dropPrompts(g)
	t.holdAndAlert(g, holdAdjudication, "hold.adjudication")
	t.tellBoth(g, notice{Topic: TopicBoard, Text: says("hold.play_stops")})
}

// dropKeptMail forgets the mail that ran ahead of a game which the director has decided another way.
func (t *gameTx) dropKeptMail(g *game) {
	keys := keptTable.Keys(t.tx, store.Number(g.ID))
	for _, key := range keys {
		keptTable.Delete(t.tx, key)
	}
	if g.Hold.is(holdAhead) {
		t.release(g)
		t.revise(g) // so that other answers to the lost history hold it up no more
		t.journal(g, JournalNote, "kept.dropped", "Count", len(keys))
	}
}
