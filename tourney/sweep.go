package tourney

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/span"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/store"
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

// Search describes one player's mail that a game may lack. A game can have two.
type Search struct {
	Game  GameID
	Since time.Time
	From  []string
	// Tag is a part of the subject of any reply in that game.
	Tag string
}

// sweep is the state of one Sweep.
type sweep struct {
	Round
	began    time.Time
	searched []GameID
	// silenced are the games held in this sweep because no mail comes.
	silenced []*game
}

// Sweep sends the reminders and decides the forfeits that are due. Call it only after a poll
// has read the mailbox to its end. searched lists the games whose searches, asked for by an
// earlier Sweep of the same poll, have been made and their finds received.
func (o *Office) Sweep(now time.Time, poll Poll, searched []GameID) (Round, error) {
	var s *sweep
	err := o.update(now, func(w *work) {
		s = &sweep{began: clock.Earlier(poll.Began, w.now), searched: searched}
		w.account(poll)
		w.desk.LastPoll = w.now
		w.retryAllEarly()
		w.catchUp(s)
		for _, t := range w.timersUntil(w.now) {
			if !slices.ContainsFunc(w.desk.Restored, func(r restoredGame) bool { return r.Game == t.Game }) {
				w.lookAt(t, s)
			}
		}
		w.reportSilence(s.silenced)
		w.sendDigest()
		w.tidy()
		w.close()
		s.Next, s.Edition = w.nextTimer(s.began), w.desk.Edition
	})
	if err != nil {
		return Round{}, err
	}
	return s.Round, nil
}

// nextTimer passes over timers from before the last poll began: those wait for mail, not for time.
func (w *work) nextTimer(polled time.Time) time.Time {
	for _, t := range timerIndex.From(w.tx, store.Moment(polled)) {
		return t.At
	}
	return time.Time{}
}

func (w *work) timersUntil(end time.Time) []timer {
	var due []timer
	for _, t := range timerIndex.Under(w.tx, "") {
		if t.At.After(end) {
			break
		}
		due = append(due, *t)
	}
	return due
}

// lookAt does not let one damaged record stop every other clock.
func (w *work) lookAt(t timer, s *sweep) {
	err := store.Try(func() error {
		if t.Game == 0 {
			w.lookAtEvent(w.event(t.Event))
		} else {
			w.lookAtGame(w.game(t.Game), s)
		}
		return nil
	})
	if err != nil {
		timerIndex.Delete(w.tx, t.key())
		delete(w.changedGames, t.Game)
		w.alert(nil, notice{Title: "A clock has failed", Text: []string{fmt.Sprintf("A deadline is no longer being kept: %v. Run `chesspost verify`.", err)}})
	}
}

func (w *work) lookAtGame(g *game, s *sweep) {
	w.changed(g)
	if !w.due(w.nextLook(g)) {
		return
	}
	switch t := w.timing(g); {
	case g.Clock.Bounce.active():
		w.chaseBounce(g)
	case w.onPaper(g):
		w.holdAndAlert(g, holdOverdue, fmt.Sprintf("the letter to %s was printed on %s, and no turn has been entered since.", w.name(g, g.toMove()), calendarDay(g.Clock.Prompted, w.options.Zone)),
			notice{Title: "No answer by post"})
	case g.Clock.unclaimed():
		w.holdAndAlert(g, holdExpired, fmt.Sprintf("the time of %s ran out on %s, and their opponent has not claimed the game.", w.name(g, g.toMove()), w.when(t.expires)),
			notice{Title: "A game has been left unclaimed"})
	case !w.now.After(t.expires):
		w.remind(g, t)
	case !t.expiredAt(g, s.began): // this poll may have missed a last-minute move
	case !w.desk.Receiving.After(t.expires):
		w.sendProbe(t.expires, g.Clock.Allowance)
	case !slices.Contains(s.searched, g.ID):
		s.Searches = append(s.Searches, w.searchFor(g, g.toMove(), g.turnSince()))
	default:
		w.expire(g, t, s)
	}
}

// turnSince is the earliest that mail for the present turn can have come, even if its clock has been started again.
func (g *game) turnSince() time.Time {
	since := g.Started
	if len(g.Turns) > 0 {
		since = g.Turns[len(g.Turns)-1].At
	}
	return clock.Soonest(since, g.Clock.Begun, g.Clock.Prompted)
}

func (w *work) searchFor(g *game, side rules.Color, since time.Time) Search {
	// A probe shows by how much the server's clock is behind ours.
	behind := max(w.desk.Receiving.Sub(w.desk.Stamped), 0)
	p := w.player(g.Players[side])
	return Search{g.ID, since.Add(-behind).Add(-time.Minute), p.addresses(), w.tagFor(g.ID, p.ID)}
}

// expire applies the event's policy to a player whose time has surely run out.
func (w *work) expire(g *game, t timing, s *sweep) {
	side, policy := g.toMove(), w.event(g.Event).Settings.OnExpiry
	ranOut := fmt.Sprintf("the time of %s ran out on %s", w.name(g, side), w.when(t.expires))
	silence := policy != ExpiryByDirector && w.inSilence(g)
	if !slices.Contains(w.desk.Expired, g.Players[side]) && len(w.desk.Expired) < suspiciousExpiries {
		w.desk.Expired = append(w.desk.Expired, g.Players[side])
	}
	overdue := notice{Topic: TopicReminder, Text: []string{"Your time has run out. A turn that you send now will still be played, unless the game has been decided before it arrives."}}
	switch {
	case silence:
		w.hold(g, holdSilence, ranOut+", but no mail has come from any player, so the fault may be ours.")
		s.silenced = append(s.silenced, g)
	case policy == ExpiryByDirector:
		w.holdAndAlert(g, holdExpired, ranOut+".", notice{Title: "Time has run out"})
		g.Clock.Queued = append(g.Clock.Queued, w.tell(g, side, overdue))
	case policy == ExpiryByClaim && !g.claimStands(t):
		g.Clock.Claimable, g.Clock.Claimed = true, time.Time{}
		w.journalf(g, JournalClock, "%s The opponent may claim.", english.Sentence(ranOut))
		g.Clock.Queued = append(g.Clock.Queued, w.tell(g, side, overdue), w.tell(g, side.Other(), note("You may claim the game", fmt.Sprintf(
			"The time of %s has run out. To claim the win, answer with the word \"claim\" on a line of its own. Or you may wait: if their turn arrives first, the game goes on. If neither happens within %s, the director will rule.",
			w.name(g, side), span.Words(g.Clock.claimPatience())))))
	default:
		w.forfeit(g, t)
	}
}

func (w *work) forfeit(g *game, t timing) {
	c, side := g.Clock, g.toMove()
	allowance := c.Allowance + c.Extra + w.reserveOf(g)
	g.Evidence = &Evidence{
		Prompted: c.Prompted, Reminders: c.Reminders, Allowance: allowance, GivenBack: t.expires.Sub(c.Prompted) - allowance,
		Expired: t.expires, LastRead: w.now, Receiving: w.desk.Receiving,
	}
	w.journalf(g, JournalClock, "Time ran out on %s. The mailbox has been read since and its other folders searched, and it last received on %s.", w.when(t.expires), w.when(w.desk.Receiving))
	w.finish(g, ending{result: rules.WinFor(side.Other()), reason: ByTime, words: side.String() + " lost on time."})
}

const (
	// suspiciousExpiries is how many players must run out of time in silence for us to suspect ourselves.
	suspiciousExpiries = 3
	// longSilence, or half the allowance if that is more, is suspicious even if mail came earlier in the turn.
	longSilence = 2 * day
)

// silentDuring reports whether no player's mail at all has come while a game's clock ran out.
func (w *work) silentDuring(g *game) bool {
	heard := w.desk.LastHeard
	return heard.Before(g.Clock.Prompted.Truncate(arrivalPrecision)) || w.now.Sub(heard) > max(g.Clock.Allowance/2, longSilence)
}

// inSilence reports whether a game's player is one of several who run out of time while no mail comes.
// It looks a little ahead, so that the first two of them are not forfeited before the third is due.
func (w *work) inSilence(g *game) bool {
	if !w.silentDuring(g) {
		return false
	}
	players := map[PlayerID]bool{g.Players[g.toMove()]: true}
	for _, p := range w.desk.Expired {
		players[p] = true
	}
	horizon := w.now.Add(max(g.Clock.Allowance/graceShare, 2*time.Second))
	for _, t := range timerIndex.Under(w.tx, "") {
		if t.At.After(horizon) || len(players) >= suspiciousExpiries {
			break
		}
		if other := w.findGame(t.Game); other != nil && other.playing() && w.silentDuring(other) {
			if expires := w.timing(other).expires; !expires.IsZero() && !expires.After(horizon) {
				players[other.Players[other.toMove()]] = true
			}
		}
	}
	return len(players) >= suspiciousExpiries
}

// reportSilence sends each arbiter one alert for all their held games.
func (w *work) reportSilence(games []*game) {
	lists := map[string][]string{}
	for _, g := range games {
		lists[w.arbiterOf(g)] = append(lists[w.arbiterOf(g)], w.describe(g))
	}
	for _, address := range slices.Sorted(maps.Keys(lists)) {
		w.alert(nil, notice{Address: address, Title: "Several players have run out of time at once", Text: []string{
			"No mail has come from any player, so our mail may not be reaching them, or theirs us. Nobody has been forfeited, and a late turn will be played. Please ask a player, and try `chesspost doctor`.",
			"Then give each game a fresh prompt with `chesspost game resume`, or decide it with `chesspost game result`. These are held: " + english.And(lists[address]) + ".",
		}})
	}
}

func (w *work) sendDigest() {
	d, every := w.desk, w.options.DigestEvery
	if d.Digested.IsZero() {
		d.Digested = w.now
	}
	if every == 0 || w.now.Sub(d.Digested) < every {
		return
	}
	since := d.Digested
	d.Digested = w.now
	if slices.ContainsFunc(w.allEvents(), func(e *event) bool { return e.activeSince(since) }) {
		w.queue(notice{Topic: TopicDigest, Address: w.options.Director, Since: since})
	}
}

func (e *event) activeSince(t time.Time) bool { return e.Phase != Ended || e.Concluded.After(t) }

// keepSentFor is how long the text of a sent mail, or an unanswered request outside a game, is kept.
const keepSentFor = 120 * day

// tidy forgets, once a day, what is of no more use.
func (w *work) tidy() {
	if w.now.Sub(w.desk.Tidied) < day {
		return
	}
	w.desk.Tidied = w.now
	old := w.now.Add(-keepSentFor)
	sentTable.DeleteBefore(w.tx, store.Key(nonceAt(old)))
	quotaTable.DeleteBefore(w.tx, store.Moment(w.now.Add(-2*day)))
	limitTable.DeleteIf(w.tx, func(uses *[]time.Time) bool { return w.now.Sub((*uses)[len(*uses)-1]) > 7*day })
	letterTable.DeleteIf(w.tx, func(n *notice) bool { return !n.Printed.IsZero() && n.Printed.Before(old) })
	for _, p := range pendingTable.List(w.tx, "") {
		if p.Game == 0 && p.Arrived.Before(old) {
			w.dropPending(p.Slot)
		}
	}
}
