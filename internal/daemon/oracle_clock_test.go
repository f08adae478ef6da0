package daemon

import (
	"slices"
	"time"

	"chesspost/tourney"
)

// judgement is what the oracle knows of one turn.
type judgement struct {
	attempt
	// drawn is the most ticks that it can have taken from the reserve, and drawnEarlier that in earlier attempts.
	drawn, drawnEarlier int
	cost                cost
	// owed is a timely mail whose move must be played, and waiting one whose move is held or lacks a "yes".
	owed, waiting *reply
	// letter is a mail of this turn that is for the director to read.
	letter *reply
	// consentedAt is the last tick at which its player allowed the move before it to be taken back, or 0.
	consentedAt int
	// attempts are the ticks at which each one began.
	attempts []int
}

// attempt is that part of a turn which a ruling, a restore, a take-back or a new mailbox begins again.
type attempt struct {
	begun int
	// terms are the least that the player can have been promised.
	terms    terms
	prompted bool
	// charged are all the ticks that the player's clock may have counted. surelyCharged is how many it must have.
	charged       []int
	surelyCharged int
	// doubtful is set if the office may have been more generous than surelyCharged shows.
	doubtful bool
	// excused is set if ticks have been taken off for a fault that the office may leave to the director instead.
	excused bool
	// excusedTicks are those taken off that the office may yet charge to a bank.
	excusedTicks int
	// deafTicks counts the ticks in a row in which the clock ran and the mailbox did not receive.
	deafTicks int
	// holdUntil is the tick until which a held turn stops the clock. heldTicks counts its ticks without a fault.
	holdUntil, heldTicks int
	// mails are ours to the player. graceFrom is when the first refusal or question was sent, if it earns time.
	mails     []*ourMail
	graceFrom int
	// heard is set once a mail of the player's about the game has arrived.
	heard bool
	// claimable is set once the opponent has been invited to claim, and expired once the loss has been judged.
	claimable, expired bool
}

func (s *simulation) beginAttempt(t *turn) {
	t.cost.earlier += t.mostCharged()
	t.attempt, t.player = attempt{begun: s.tick, terms: s.terms}, player{}
	t.drawn, t.drawnEarlier, t.attempts = 0, t.drawnEarlier+t.drawn, append(t.attempts, s.tick)
}

// budget is the least number of ticks that a player must be allowed.
func (s *simulation) budget(t *turn) int {
	left := t.terms.reserve + t.drawn
	for _, other := range t.game.turns {
		if other.mover() == t.mover() {
			left -= other.drawn + other.drawnEarlier
		}
	}
	budget := s.leastAllowance(t) + max(left, 0)
	if t.graceFrom > 0 {
		used, _ := slices.BinarySearch(t.charged, t.graceFrom+1)
		budget = max(budget, used+max(s.leastAllowance(t)/7, s.floor(t.terms)))
	}
	return budget
}

func (s *simulation) inTime(t *turn) bool { return len(t.charged) <= s.budget(t) }

// longestUnseenOutage is the most ticks for which the mailbox can turn mail away between two probes, or while
// one is awaited. No referee could tell so short a fault from a healthy mailbox to which nobody writes.
func (s *simulation) longestUnseenOutage() int {
	return s.mildest.allowance/7 + max(1, int(5*time.Second/s.cfg.PollEvery)) + 1
}

// countTick runs the oracle's clocks over the tick that has just ended.
// Time in which the mailbox could not be read, or did not receive, counts against nobody.
func (s *simulation) countTick() {
	outage := s.lastedThrough(daemonDown) || s.lastedThrough(diskFull) || s.wasShutOut
	for _, g := range s.order {
		t := g.due
		t.doubtful = t.doubtful || s.skew != 0
		if !t.prompted && len(t.attempts) > 1 { // a prompt of an earlier attempt may go again, and start the clock
			t.excusedTicks++
		}
		if !t.prompted || s.paused(g) || g.view.Status != tourney.Playing {
			t.deafTicks = 0
			continue
		}
		if !outage {
			t.drawn = max(t.drawn, s.tick-t.begun-s.leastAllowance(t))
		}
		if !outage && s.tick > t.holdUntil {
			t.charged = append(t.charged, s.tick)
		}
		if t.deafTicks++; !s.notReceiving {
			t.deafTicks = 0
		} else if t.deafTicks > s.longestUnseenOutage() {
			t.excusedTicks += s.giveBack(t, s.tick-t.deafTicks, s.tick)
			t.excused = true
		}
	}
}

func (s *simulation) lastedThrough(f fault) bool { return s.tick-1 < s.until[f] }

// giveBack takes the time between two ticks off a clock, unless it had run out before.
func (s *simulation) giveBack(t *turn, from, to int) (ticks int) {
	kept := slices.DeleteFunc(slices.Clone(t.charged), func(tick int) bool { return from < tick && tick <= to })
	if before, _ := slices.BinarySearch(kept, from+1); before <= s.budget(t) {
		ticks, t.charged = len(t.charged)-len(kept), kept
	}
	return ticks
}

// countSurely counts a tick in which nothing can have stopped the clock.
func (s *simulation) countSurely(g *script, quiet bool) {
	t := g.due
	switch {
	case s.probeLost || s.probing && (!quiet || !s.quiet):
		t.disturb()
	case !quiet || !s.quiet || g.matter != "" || s.paused(g):
	case t.prompted:
		t.surelyCharged++
		fallthrough
	default:
		t.heldTicks++
	}
}

// disturb notes that a turn's clock may have stopped, or begun again.
func (t *turn) disturb() { t.surelyCharged, t.heldTicks, t.doubtful = min(t.surelyCharged, 0), 0, true }

func (s *simulation) noteJump(ticks int) {
	for _, g := range s.order {
		for _, t := range g.turns {
			t.disturb()
			t.surelyCharged -= ticks
		}
	}
	s.jumpedAt = s.tick
	// Each jump back of the clock hides as much of a dead daemon's silence.
	s.symptoms = symptoms{unpolled: min(s.unpolled, 0) - ticks}
}

func (s *simulation) notePause() {
	s.changed, s.eventful = true, true
	for _, g := range s.order {
		if s.paused(g) {
			g.gap = true
			g.due.disturb()
			// The director acts just after a tick, and so too late for a player whose time ends with it.
			if t := g.due; len(t.charged) == s.budget(t) && s.tick >= t.holdUntil {
				t.charged = append(t.charged, s.tick)
			}
			s.hearOfPause(g)
		}
	}
}

// noteNewTerms leaves a player all that they have been told. One who has not been prompted may get the new terms.
func (s *simulation) noteNewTerms() {
	s.mildest.allowance, s.mildest.reserve = max(s.mildest.allowance, s.allowance), max(s.mildest.reserve, s.reserve)
	most := &s.mildest.bank
	most.start, most.then = max(most.start, s.bank.start), max(most.then, s.bank.then)
	s.harshest = s.harshest.orLess(s.terms)
	if s.policy != s.mildest.policy {
		s.mildest.policy = ""
	}
	for _, g := range s.order {
		if g.gap, g.due.doubtful = true, true; !g.due.prompted {
			g.due.terms = g.due.terms.orLess(s.terms)
		}
	}
	s.eventful = true
}

func (t terms) orLess(other terms) terms {
	t.allowance, t.reserve = min(t.allowance, other.allowance), min(t.reserve, other.reserve)
	t.bank.start, t.bank.then = min(t.bank.start, other.bank.start), min(t.bank.then, other.bank.then)
	return t
}

// mostHeldTicks is the most that holding may add to a turn. Any small bound would do: there must be one.
// While our clock is ahead of the server's, a held turn seems to have come as the turn began.
func (s *simulation) mostHeldTicks() int {
	if s.skew > 0 {
		return 4 * (s.window + s.mildest.allowance)
	}
	return 4 * s.window
}

// mostTicks is the most ticks without a fault that a turn may take before it is decided or put to the director.
func (s *simulation) mostTicks(t *turn) int {
	most := s.mildest
	ticks := s.mostAllowance(t) + most.reserve + most.allowance/7 + 3
	if slices.ContainsFunc(t.mails, func(m *ourMail) bool { return m.notice.Topic == tourney.TopicHeld }) {
		ticks += s.mostHeldTicks()
	}
	if most.policy == tourney.ExpiryByClaim || most.policy == "" {
		ticks += max(most.allowance, int(day/s.cfg.PollEvery))
	}
	return ticks
}

// surelyLate reports whether a move that arrives now must be refused.
func (s *simulation) surelyLate(t *turn) bool {
	return s.mildest.policy == tourney.ExpiryForfeits && !t.doubtful && !s.wroteDuring(t) &&
		t.surelyCharged > s.mostAllowance(t)+s.mildest.reserve
}

// wroteDuring reports whether the player's words, from any game, have reached the director since the opponent wrote.
func (s *simulation) wroteDuring(t *turn) bool {
	tick, wrote := s.wrote[t.mover()]
	return wrote && tick >= t.firstDue()
}

// firstDue returns the tick at which the opponent first sent the move before a turn, or else at which it began.
func (t *turn) firstDue() int {
	leadsHere := func(r *reply) bool { return r.move != nil && r.move.next == t }
	if at := slices.IndexFunc(t.game.replies, leadsHere); at >= 0 {
		return min(t.begun, t.game.replies[at].arrived)
	}
	return t.begun
}
