package daemon

import (
	"slices"

	"chesspost/tourney"
)

// checkExpiry judges a turn whose time is said to have run out.
func (s *simulation) checkExpiry(t *turn) {
	if t.expired {
		return
	}
	t.expired, s.expired[t.mover()] = true, true
	if t.game.view.Reason == tourney.ByTime {
		s.checkForfeit(t)
		return
	}
	s.tally["expiries put to the director"]++
	switch {
	case t.owed != nil && t.owed.hiddenFor == 0 && len(s.imapRefusals) == 0:
		s.violatef("%v came in time and was not played: its time was said to have run out", t)
	case s.inTime(t) && !t.excused:
		s.violatef("%v ran out without a full allowance, after %d ticks of %d", t, len(t.charged), s.budget(t))
	case s.simplySilent(t):
		s.violatef("%v needed a ruling, though its player was simply silent: %s", t, t.game.matter)
	}
	t.doubtful = true // a late turn is played while the director has yet to rule
}

// checkForfeit requires the evidence for a loss without a ruling. A mail that vanishes or is held up without
// a report, either way, is not held against the office: to a referee that is the same as a silent player.
func (s *simulation) checkForfeit(t *turn) {
	s.tally["forfeits"]++
	switch unheard := s.unheard(t); {
	case t.owed != nil:
		s.violatef("%v came in time and was not played: its player lost on time", t)
	case t.waiting != nil:
		s.violatef("%v came in time and was held or lacked a yes: its player lost on time", t)
	case t.letter != nil:
		s.violatef("%v was lost on time, though its player had written a letter", t)
	case s.inTime(t):
		s.violatef("%v was lost on time without a full allowance, after %d ticks of %d", t, len(t.charged), s.budget(t))
	case unheard != nil:
		s.violatef("%v was lost on time, though %v had failed", t, unheard)
	case s.mildest.policy == tourney.ExpiryByDirector:
		s.violatef("%v was lost on time without the ruling that the event requires", t)
	case s.simplySilent(t):
		s.tally["forfeits of the simply silent"]++
		s.checkReminded(t)
	}
}

// unheard returns a prompt, reminder, refusal or question that has failed and has not been made good, or nil.
// One that never left may be overtaken by any other that does. One that was reported needs a new prompt.
func (s *simulation) unheard(t *turn) *ourMail {
	for _, m := range t.mails {
		needed := m.is(tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicRefusal, tourney.TopicConfirm)
		makesGood := func(later *ourMail) bool {
			// A replay can write a mail, play the turn and take it back, all between two looks at the record.
			if t.game.rewound && later.is(tourney.TopicPrompt) && later.stands() && later.notice.ID > m.notice.ID {
				return true
			}
			return later.stands() && later.lastAccepted >= m.failed && (m.reports == 0 || later.is(tourney.TopicPrompt))
		}
		if needed && m.timely && !m.asksTakeBack() && !m.stands() && !slices.ContainsFunc(t.mails, makesGood) {
			return m
		}
	}
	return nil
}

// simplySilent reports whether a player has sent nothing while all was well, in an event that forfeits.
// When three players are silent together, the office rightly suspects itself.
func (s *simulation) simplySilent(t *turn) bool {
	silent := 0
	for _, address := range []string{"ann@example.net", "bob@example.net", "cat@example.net"} {
		toMove := func(g *script) bool { return g.view.Status == tourney.Playing && g.due.mover() == address }
		if s.expired[address] || slices.ContainsFunc(s.order, toMove) {
			silent++
		}
	}
	healthy := s.cfg.DailyCap == 0 && (s.lastFault == 0 || s.lastFault < t.begun-allowance)
	ofThisTurn := func(r *reply) bool { return r.to.turn == t && r.to.forMover() }
	heard := t.heard || slices.ContainsFunc(t.game.replies, ofThisTurn)
	return healthy && !heard && !s.wroteDuring(t) && silent < 3 && s.mildest.policy == tourney.ExpiryForfeits
}
