package tourney

import (
	"maps"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// lookAtGame takes a game's clock one step on. Its last cases are all that stands between a deadline and a forfeit.
func (t *sweepTx) lookAtGame(g *game) {
	t.changed(g)
	t.passOnUnanswered(g)
	if p := t.heldTurn(g); p != nil {
		t.lookAtHeldTurn(g, p)
		return
	}
	if !t.due(t.clockDue(g)) {
		return
	}
	switch timing := t.timing(g); {
	case g.Clock.Bounce.active():
		t.retryBounced(g)
	case t.onPaper(g):
		t.holdAndAlert(g, holdOverdue, "hold.no_letter",
			"Player", t.moverName(g), "Printed", msg.Day(g.Clock.Prompted.In(t.options.Zone)))
	case g.Clock.Unclaimed():
		t.holdAndAlert(g, holdExpired, "hold.unclaimed", "Player", t.moverName(g), "Expired", timing.Expires)
	case !t.now.After(timing.Expires):
		t.remindIfDue(g, timing)
	case !timing.ExpiredAt(t.pollBegan): // this poll may have missed a last-minute move
	case !t.state.Receiving.After(timing.Expires) && !t.probeCapped():
		t.sendProbe(timing.Expires, g.Clock.Allowance)
	case t.state.Probe.awaited(timing.Expires, t.now):
	case !slices.Contains(t.searched, g.ID):
		t.askForSearch(g, g.toMove(), g.turnSince())
	case t.unreadDuring(g) != nil:
		t.holdForUnread(g, timing)
	default:
		t.expire(g, timing)
	}
}

// lookAtHeldTurn plays a held turn whose time is up, unless a mail that stops it may have gone unread.
func (t *sweepTx) lookAtHeldTurn(g *game, p *pending) {
	switch end := t.windowEnd(g, p); {
	case end.IsZero():
	case g.Hold.is(holdAhead): // the mail that stops it may be among those that are kept
	case t.pollBegan.Before(end): // this poll may have missed a last-minute mail
	case !slices.Contains(t.searched, g.ID):
		t.askForSearch(g, g.toMove(), p.Held)
	case t.unreadSince(p.Held) != nil || t.state.Probe.missing(t.now) && !t.state.ProbesVanish:
		t.askInstead(g, p)
	case t.options.WebURL != "" && g.Replay != nil && p.Stamped.Before(g.Replay.Until):
		t.askInstead(g, p) // it may have been dropped on the web before the restore
	default:
		t.playUnopposed(g, p, msg.New("held.played", "Player", t.moverName(g)))
	}
}

func (t *sweepTx) remindIfDue(g *game, timing clock.Timing) {
	switch {
	case !g.Clock.Remind(timing, t.now, t.remindersOf(g, timing)):
	case t.now.Before(timing.Deadline):
		t.remind(g)
	default:
		t.remind(g, msg.New("clock.on_reserve", "Expires", timing.Expires))
	}
}

func (t *sweepTx) askForSearch(g *game, side rules.Color, since time.Time) {
	p := t.player(g.Players[side])
	search := Search{
		Game: g.ID, Since: since.Add(-t.state.ServerBehind() - time.Minute), From: p.addresses(),
		Tag: t.state.Secret.Tag(uint64(g.ID), string(p.ID)).String(),
	}
	t.round.Searches = append(t.round.Searches, search)
	if !t.gatheringOf(p.ID).Last.IsZero() {
		search.Tag = t.bundleTag(p.ID).String()
		t.round.Searches = append(t.round.Searches, search)
	}
}

// expire applies the event's policy to a player whose time has surely run out.
func (t *sweepTx) expire(g *game, timing clock.Timing) {
	policy, name, doubt := t.expiryOf(g), t.moverName(g), t.doubtAboutLoss(g)
	if !t.state.Receiving.After(timing.Expires) {
		doubt = msg.New("evidence.probe_capped")
	}
	silence := policy != ExpiryByDirector && t.inSilence(g)
	if !slices.Contains(t.state.Expired, g.mover()) && len(t.state.Expired) < suspiciousExpiries {
		t.state.Expired = append(t.state.Expired, g.mover())
	}
	if g.Clock.ByBank && !g.Clock.Claimable {
		t.journal(g, JournalClock, "bank.ran_out", "Player", name)
	}
	overdue := msg.New("clock.overdue")
	switch {
	case silence:
		t.hold(g, holdSilence, msg.New("hold.silence", "Player", name, "Expired", timing.Expires))
		t.heldInSilence = append(t.heldInSilence, g.ID)
	case policy == ExpiryByDirector:
		t.holdAndAlert(g, holdExpired, "hold.expired", "Player", name, "Expired", timing.Expires)
		t.remind(g, overdue)
	case !doubt.IsZero():
		t.holdAndAlert(g, holdExpired, "evidence.hold", "Player", name, "Expired", timing.Expires, "Why", doubt)
		t.remind(g, overdue)
	case policy == ExpiryByClaim && !g.Clock.ClaimStands(timing):
		g.Clock.Claimable, g.Clock.Claimed = true, time.Time{}
		t.journal(g, JournalClock, "clock.claimable", "Player", name, "Expired", timing.Expires)
		t.remind(g, overdue)
		invitation := note("clock.may_claim", "Player", name, "Within", g.Clock.ClaimWithin())
		g.Clock.Queued = append(g.Clock.Queued, t.tell(g, g.toMove().Other(), invitation))
	default:
		t.forfeit(g, timing)
	}
}

func (t *sweepTx) forfeit(g *game, timing clock.Timing) {
	c := g.Clock
	allowance := c.Allowance + c.Extra + t.reserveOf(g)
	g.Evidence = &Evidence{
		Prompted: c.Prompted, Reminders: c.Reminders, Allowance: allowance,
		GivenBack: timing.Expires.Sub(c.Prompted) - allowance,
		Expired:   timing.Expires, LastRead: t.now, Receiving: t.state.Receiving, ByBank: c.ByBank,
	}
	t.journal(g, JournalClock, "clock.forfeit", "Expired", timing.Expires, "Received", t.state.Receiving)
	t.finish(g, lossBy(g.toMove(), ByTime))
}

const (
	// suspiciousExpiries is how many players must run out of time in silence for us to suspect ourselves.
	suspiciousExpiries = 3
	// longSilence, or half the allowance if that is more, is suspicious even if mail came earlier in the turn.
	longSilence = 2 * day
)

// silentDuring reports whether no player's mail at all has come while a game's clock ran out.
func (t *sweepTx) silentDuring(g *game) bool {
	return t.state.LastHeard.Before(g.Clock.Prompted.Truncate(clock.Precision)) ||
		t.now.Sub(t.state.LastHeard) > max(g.Clock.Allowance/2, longSilence)
}

// inSilence reports whether a game's player is one of several who run out of time while no mail comes.
// It looks a little ahead, so that the first two of them are not forfeited before the third is due.
func (t *sweepTx) inSilence(g *game) bool {
	if !t.silentDuring(g) {
		return false
	}
	players := map[PlayerID]bool{g.mover(): true}
	for _, p := range t.state.Expired {
		players[p] = true
	}
	horizon := t.now.Add(max(g.Clock.Grace(), 2*time.Second))
	for _, next := range timerIndex.Under(t.tx, "") {
		if next.At.After(horizon) || len(players) >= suspiciousExpiries {
			break
		}
		if other := t.findGame(next.Game); other != nil && other.playing() && t.silentDuring(other) {
			if expires := t.timing(other).Expires; !expires.IsZero() && !expires.After(horizon) {
				players[other.mover()] = true
			}
		}
	}
	return len(players) >= suspiciousExpiries
}

// reportSilence sends each director one alert for all their held games.
func (t *sweepTx) reportSilence() {
	held := map[string][]msg.Message{}
	for _, id := range t.heldInSilence {
		g := t.game(id)
		held[t.directorOf(g)] = append(held[t.directorOf(g)], t.label(g))
	}
	for _, address := range slices.Sorted(maps.Keys(held)) {
		n := note("service.silence", "Games", held[address])
		n.Address = address
		t.alert(nil, n)
	}
}
