package daemon

import (
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// bank is a time bank in ticks. Its start is 0 in an event that has none.
type bank struct{ start, turns, then, every int }

// cost bounds the ticks that a turn has taken from its player's bank.
type cost struct {
	// earlier are the ticks of earlier attempts, which a restore may bring back.
	earlier int
	least   int
}

// pickBank draws a bank for an event that is to have one, and keeps its periods when the terms change.
func (s *simulation) pickBank() bank {
	b := s.bank
	if !s.banked {
		return b
	}
	if b.start == 0 {
		b.turns, b.every = pick(s, 1, 2), pick(s, 1, 2)
	}
	b.start, b.then = pick(s, 14, 21, 28), pick(s, 2, 7)
	return b
}

func (s *simulation) timeBank() tourney.TimeBank {
	b := s.bank
	return tourney.TimeBank{Start: s.ticks(b.start), Turns: b.turns, Then: s.ticks(b.then), Every: b.every}
}

// balance works out what the player of a turn has as it begins, given what each of their earlier turns cost.
func (b bank) balance(t *turn, costOf func(*turn) int) int {
	played := t.number / 2
	if played == 0 {
		return b.start
	}
	previous := t.before.before
	left := max(b.balance(previous, costOf)-costOf(previous), 0)
	if played >= b.turns && (played-b.turns)%b.every == 0 {
		left += b.then
	}
	return left
}

// mostCost leaves out all the time that must be given back, unless the office may have missed the fault.
func (s *simulation) mostCost(t *turn) int {
	return min(t.cost.earlier+t.mostCharged(), s.mildest.allowance)
}

func (a attempt) mostCharged() int { return len(a.charged) + a.excusedTicks }

func (s *simulation) leastCost(t *turn) int {
	if s.restores > 0 {
		return 0
	}
	return t.cost.least
}

// noteCost records what a turn must have cost, now that it is played.
func (s *simulation) noteCost(t *turn, m *move) {
	if t.cost.least = 0; !t.doubtful && !m.entered && s.lastFault < t.begun {
		t.cost.least = max(min(t.surelyCharged, s.leastAllowance(t)), 0)
	}
}

// floor is the time for a turn with an empty bank.
func (s *simulation) floor(under terms) int {
	return min(int(day/s.cfg.PollEvery), min(under.allowance, under.bank.start)/7)
}

func (s *simulation) allowanceUnder(under terms, t *turn, costOf func(*turn) int) int {
	if !s.banked {
		return under.allowance
	}
	return min(under.allowance, max(under.bank.balance(t, costOf), s.floor(under)))
}

// leastAllowance and mostAllowance bound the time for a turn, before any reserve.
func (s *simulation) leastAllowance(t *turn) int { return s.allowanceUnder(t.terms, t, s.mostCost) }
func (s *simulation) mostAllowance(t *turn) int  { return s.allowanceUnder(s.mildest, t, s.leastCost) }

// checkBanks judges the time that a turn's first prompt shows for each player.
func (s *simulation) checkBanks(t *turn, n tourney.Notice) {
	// A later prompt may count time that is given back once an outage or a report has been found.
	repeated := slices.ContainsFunc(t.mails, func(m *ourMail) bool {
		return m.firstAccepted > 0 && m.notice.ID != n.ID
	})
	if !s.banked || t.prompted || repeated || len(t.attempts) > 1 {
		return
	}
	if n.Game.Banks == nil {
		s.violatef("the prompt for %v shows no banks", t)
		return
	}
	s.tally["banks shown"]++
	if s.leastAllowance(t) < t.terms.allowance {
		s.tally["turns that a bank may cut short"]++
	}
	opponents := &turn{game: t.game, before: t, number: t.number + 1}
	for side, owner := range map[rules.Color]*turn{n.Game.ToMove: t, n.Game.ToMove.Other(): opponents} {
		least, most := s.harshest.bank.balance(owner, s.mostCost), s.mildest.bank.balance(owner, s.leastCost)
		switch left := n.Game.Banks.Left[side]; {
		case left < s.ticks(least):
			s.violatef("before %v, a bank was charged too much: it has %v, and not %d ticks", t, left, least)
		case left > s.ticks(most):
			s.violatef("before %v, a bank was charged too little: it has %v, and not %d ticks", t, left, most)
		}
	}
}

func (f focus) inBank() focus {
	f.banked = true
	return f
}

var sabotageOfBanks = []sabotage{
	{"downtime is charged to the bank", "charged too much", playing(plainly).inBank(), saboteur{
		poll: func(_ *simulation, p *tourney.Poll) { p.Interrupted, p.Tolerance = false, 1000*day },
		beforeTick: func(s *simulation) {
			if s.overlooked = "in time"; s.tick == 1 {
				s.until = map[fault]int{daemonDown: 9}
			}
		},
	}},
	{"turns cost nothing", "charged too little", playing(plainly).inBank(), saboteur{
		mail: func(s *simulation, m *tourney.Mail, _ bool) bool {
			if r := s.theirs[m.MessageID]; r != nil {
				m.Arrived = firstMoment.Add(s.ticks(r.to.turn.begun) + time.Second)
			}
			return true
		},
	}},
}
