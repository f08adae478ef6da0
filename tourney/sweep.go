package tourney

import (
	"slices"
	"time"

	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// Round is what a sweep leaves for the daemon to do.
type Round struct {
	// Searches must be made in the folders that are not polled, before their games can be lost on time.
	Searches []Search
	// Next is when a sweep will next have something to do, or zero.
	Next time.Time
	// Edition rises whenever something has changed that could be published.
	Edition uint64
}

// Search describes one player's mail that a game may lack. A game can have several.
type Search struct {
	Game  GameID
	Since time.Time
	From  []string
	// Tag is a part of the subject of any reply in that game.
	Tag string
}

// sweepTx is the layer that runs one round of timers.
type sweepTx struct {
	*officeTx
	round     Round
	pollBegan time.Time
	searched  []GameID
	// heldInSilence are the games held in this sweep because no mail comes.
	heldInSilence []GameID
}

// Sweep sends the reminders and decides the forfeits that are due. Call it only after a poll
// has read the mailbox to its end. searched lists the games whose searches, asked for by an
// earlier Sweep of the same poll, have been made and their finds received.
func (o *Office) Sweep(now time.Time, poll Poll, searched []GameID) (Round, error) {
	var round Round
	err := o.update(now, func(office *officeTx) {
		t := &sweepTx{officeTx: office, pollBegan: clock.Earlier(poll.Began, office.now), searched: searched}
		t.recordPoll(poll)
		t.state.LastPoll = t.now
		t.announceTakeover()
		t.retryKeptMail()
		t.catchUpRestored()
		t.searchAgain()
		for _, due := range t.dueTimers() {
			t.lookAt(due)
		}
		t.lapseUnanswered(t.pollBegan)
		t.sendDailyMail()
		t.watchMailbox()
		t.reportSilence()
		t.sendDigest()
		t.tidy()
		t.flush()
		round = Round{Searches: t.round.Searches, Next: t.nextTimer(t.pollBegan), Edition: t.state.Edition}
	})
	if err != nil {
		return Round{}, err
	}
	return round, nil
}

// dueTimers leaves out the games of a restored backup whose mail has yet to be searched for.
func (t *sweepTx) dueTimers() (due []timer) {
	restored := map[GameID]bool{}
	for _, r := range t.state.Restored {
		restored[r.Game] = true
	}
	for _, next := range timerIndex.Under(t.tx, "") {
		if next.At.After(t.now) {
			break
		}
		if !restored[next.Game] {
			due = append(due, *next)
		}
	}
	return due
}

// lookAt does all that a timer calls for, or none of it, so that one damaged record stops no other clock.
func (t *sweepTx) lookAt(due timer) {
	held := t.heldInSilence
	err := t.attempt(func() {
		switch {
		case due.Circular.ID != "":
			t.lookAtCircular(t.circular(due.Circular))
		case due.Game == 0:
			t.lookAtEvent(t.event(due.Event))
		default:
			t.lookAtGame(t.game(due.Game))
		}
	})
	if err != nil {
		t.heldInSilence = held
		timerIndex.Delete(t.tx, due.key())
		t.alert(nil, note("service.timer_failed", "Why", err.Error()))
	}
}

func (t *sweepTx) lookAtEvent(e *event) {
	t.changedEvents[e.id()] = e // moves its timer, without calling for a new edition
	closing, ending, standings, round := e.timers()
	if t.due(closing) {
		e.Closed = closing
		t.changedEvent(e)
		t.alert(nil, noteOf(t.howToStart(e)).inEvent(e))
	}
	// Our own clock may have jumped, so the mail server's must agree that the day has come.
	if t.due(ending) && t.state.Stamped.Before(ending.Truncate(time.Second)) {
		t.sendProbe(ending, e.Settings.ReplyWithin)
	} else if t.due(ending) {
		e.Adjudged = ending
		for _, g := range t.runningIn(e) {
			t.sendToAdjudication(g)
		}
	}
	if t.due(round) {
		t.rescored[e.id()] = e
	}
	if t.due(standings) {
		t.sendStandings(e, true)
	}
}

func (t *sweepTx) sendDigest() {
	if t.state.Digested.IsZero() {
		t.state.Digested = t.now
	}
	since, every := t.state.Digested, t.options.DigestEvery
	if every == 0 || t.now.Sub(since) < every {
		return
	}
	t.state.Digested = t.now
	strays := t.takeStrays()
	if len(strays) > 0 || slices.ContainsFunc(t.allEvents(), func(e *event) bool { return e.activeSince(since) }) {
		t.queue(notice{Topic: TopicDigest, Address: t.options.Director, Since: since, Strays: strays})
	}
}

// keepSentFor is how long the text of a sent mail, or an unanswered request outside a game, is kept.
const keepSentFor = 120 * day

// tidy forgets, once a day, what is of no more use.
func (t *sweepTx) tidy() {
	if t.now.Sub(t.state.Tidied) < day {
		return
	}
	t.state.Tidied, t.state.Shortest = t.now, nil
	old := t.now.Add(-keepSentFor)
	sentTable.DeleteBefore(t.tx, store.Key(token.NonceAt(old)))
	mailQueue.Prune(t.tx, t.now)
	limits.Prune(t.tx, t.now)
	t.endPasses(t.lapsed)
	letterTable.DeleteIf(t.tx, func(n *notice) bool { return !n.Printed.IsZero() && n.Printed.Before(old) })
	inboxTable.DeleteIf(t.tx, func(l *openLetter) bool { return l.Arrived.Before(old) })
	erasedTable.DeleteIf(t.tx, func(at *time.Time) bool { return at.Before(old) })
	for _, p := range pendingTable.List(t.tx, "") {
		if p.Game == 0 && p.Arrived.Before(old) {
			t.dropPending(p.Slot)
		}
	}
}
