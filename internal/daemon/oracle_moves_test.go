package daemon

import (
	"slices"

	"chesspost/tourney"
)

// delivery is what became of a player's mail.
type delivery struct {
	// arrived is the tick at which it first reached a mailbox of ours, or 0. copies are in the present one.
	arrived int
	copies  []*storedMail
	// timely is set if it surely came in time, and late if it surely did not. inPause is set if it came in one.
	timely, late, inPause bool
	// readable is set once a sound poll could have read it. Before that, hiddenFor counts the ticks for which the
	// server kept it back. fetched is set once the daemon has handed it to the office.
	readable, fetched bool
	hiddenFor         int
	// stamped is the tick at which the latest copy came that has been fetched.
	stamped int
	// held are the mails that have shown its turn as held. A restore can cause a second.
	held []*ourMail
}

func (r *reply) isLetter() bool { return r.style == writesLetter || r.style == objects }

// noteArrival takes note of a player's mail. m is nil if it went to a mailbox that is no longer read.
func (s *simulation) noteArrival(r *reply, m *storedMail) {
	t, g := r.to.turn, r.to.turn.game
	if m != nil {
		s.tellf("the answer to %v arrives in %s", r.to, m.folder)
		r.copies = append(r.copies, m)
	}
	if g.gap = g.gap || s.mayLookLate(r); r.arrived != 0 {
		return
	}
	r.arrived, r.inPause, g.replies = s.tick, s.paused(g), append(g.replies, r)
	due, current := g.due, t == g.due && !r.to.outdated()
	if r.to.To != due.mover() || !current || r.style == fromElsewhere {
		g.gap = g.gap || r.style != asksForBoard && r.style != claims || t != due
	}
	if slices.ContainsFunc(g.replies, r.rivals) {
		g.gap = true
	}
	if r.to.asksTakeBack() {
		if g.gap = true; r.style == saysYes {
			t.consentedAt = s.tick
		}
	}
	if r.to.To != due.mover() || m == nil {
		return
	}
	if due.holdUntil > 0 || due.waiting != nil && r.style != saysYes {
		g.gap = true // the mailbox does not say whether it came before the end of the window
	}
	due.heard, due.holdUntil, due.heldTicks = true, min(due.holdUntil, s.tick), 0
	r.timely, r.late = s.inTime(due), current && s.surelyLate(due)
	g.gap = g.gap || !r.timely // nor whether it came in time
	s.noteWish(r, current && g.view.Status == tourney.Playing)
}

// rivals reports whether two mails each give another move for one turn, with nothing to show which counted.
func (r *reply) rivals(other *reply) bool {
	return r.move != nil && other.move != nil && r.move != other.move && r.to.turn == other.to.turn && !other.fetched
}

// mayLookLate reports whether a mail is late by a backup, which knows of no outage, pause or delay since it was made.
func (s *simulation) mayLookLate(r *reply) bool {
	t := r.to.turn
	since := slices.Min(append([]int{t.firstDue()}, t.attempts...))
	return r.move != nil && (s.jumpedAt > 0 || s.tick-since > s.harshest.allowance)
}

// noteWish works out what is owed to the player to move, now that their mail has come.
func (s *simulation) noteWish(r *reply, current bool) {
	t := r.to.turn.game.due
	waited := t.waiting
	if r.style != asksForBoard && r.style != saysYes && !r.isLetter() {
		t.waiting = nil
	}
	if o := t.owed; o != nil && o.style == saysYes && !o.readable && t.waiting == nil {
		t.owed = nil // they have withdrawn what it confirms before anyone could read it
	}
	if r.isLetter() && r.timely {
		t.letter = r
	}
	confirms := r.style == saysYes && waited != nil && waited.move == r.to.trial && r.to == t.lastQuestion() &&
		(r.to.answers == nil || r.to.answers.arrived >= waited.arrived) // a later question may wait for the cap
	switch {
	case !current || !r.timely || r.move == nil && !confirms:
	case confirms && r.inPause:
	case !confirms && (r.inPause || r.style == fromElsewhere || r.style == withWords && s.window > 0):
		t.waiting = r
	case t.owed == nil:
		t.owed = r
		s.tally["timely turns"]++
	}
}

// lastQuestion returns the latest mail that put a move to the player, or nil.
func (t *turn) lastQuestion() *ourMail {
	for _, m := range slices.Backward(t.mails) {
		if m.notice.Trial != nil {
			return m
		}
	}
	return nil
}

func (s *simulation) noteWhatCanBeRead(sound bool) {
	for _, g := range s.order {
		for _, r := range g.replies {
			polled := slices.ContainsFunc(r.copies, func(m *storedMail) bool { return m.folder != archiveFolder })
			hidden := slices.ContainsFunc(r.copies, s.withholds)
			switch {
			case r.readable || len(r.copies) == 0:
			case hidden && !r.fetched:
				r.hiddenFor++
				g.due.disturb()
			case polled && sound && (r.hiddenFor == 0 || r.fetched):
				r.readable = true
				clear(s.expired)
			case !r.fetched: // a search may find it much later, and it then counts from when it came
				g.due.doubtful, g.gap = true, g.gap || r.style != plainly
			}
		}
	}
}

// noteHeld stops the oracle's clock from the arrival of a held turn, until it is stopped or its window has passed.
func (s *simulation) noteHeld(m *ourMail) {
	t, r := m.turn, m.answers
	if !m.is(tourney.TopicHeld) || r.arrived < s.movedAt {
		return
	}
	t.holdUntil, t.doubtful = s.tick+s.windowOf(m), true
	if stop := s.nextReply(m); stop != nil {
		t.holdUntil = stop.arrived
	}
	s.giveBack(t, m.heldSince, t.holdUntil)
	t.excused = t.excused || m.heldSince < s.jumpedAt // it was found after a jump, so the office cannot date it
	if t.owed == r && s.paused(t.game) {              // it was read so late that a pause had begun
		t.owed, t.waiting = nil, r
	}
}

// windowOf returns the ticks that a player has for stopping the turn that a mail shows held.
func (s *simulation) windowOf(held *ourMail) int {
	if held.answers.style == withWords {
		return s.window
	}
	return 0
}

// nextReply returns the first mail about the game that a held turn's player sent after it, or nil.
// Mails that the server stamped with the same second have no order that anyone could know.
func (s *simulation) nextReply(held *ourMail) *reply {
	for _, next := range held.turn.game.replies {
		// Mail to an address that we have left is out of reach. Only a turn held before the move must allow for it.
		reachable := len(next.copies) > 0 || held.heldSince < s.movedAt
		if reachable && next.arrived > held.heldSince && next.to.To == held.answers.to.To {
			return next
		}
	}
	return nil
}

// checkRecord follows the games' moves, if they may have changed.
func (s *simulation) checkRecord() {
	if !s.changed {
		return
	}
	s.changed = false
	for _, view := range s.games() {
		if s.scripts[view.ID] == nil {
			s.scriptNewGame(view)
		}
		g := s.scripts[view.ID]
		g.view = view
		due := g.turnAfter(view.Moves())
		if due == nil {
			s.violatef("game %s has the moves %v, which nobody sent", g.id, view.Moves())
			return
		}
		for !due.follows(g.due) {
			s.checkTakeBack(g)
		}
		for g.due != due {
			s.checkPlayed(g.due, g.due.moveTowards(due))
		}
	}
}

func (s *simulation) checkTakeBack(g *script) {
	undone := g.due
	if undone.consentedAt == 0 && !g.replaying {
		s.violatef("%v was taken back without the opponent's consent", undone.before)
	}
	s.tally["take-backs"]++
	g.due, g.rewound, g.gap = undone.before, true, true
	for _, t := range []*turn{undone, g.due} {
		s.beginAttempt(t)
		t.takeBacks++
		t.owed, t.waiting, t.letter, t.doubtful = nil, nil, nil, true
	}
}

func (s *simulation) checkPlayed(t *turn, m *move) {
	g := t.game
	s.tellf("%v is played: %s", t, m.san)
	if fault := s.whyNotPlayable(t, m); fault != "" {
		s.violatef("%v was played, though %s", t, fault)
	}
	s.noteCost(t, m)
	m.played, g.due = true, m.next
	if s.beginAttempt(g.due); g.replaying {
		g.due.terms, g.due.doubtful = s.harshest, true
	}
}

// whyNotPlayable returns nothing if the player, or the director, has made a move final.
func (s *simulation) whyNotPlayable(t *turn, m *move) string {
	provesIt := func(r *reply) bool { return r.fetched && r.to.restores < s.restores && r.to.turn.follows(m.next) }
	if m.entered || m.played && (t.game.replaying || slices.ContainsFunc(t.game.replies, provesIt)) {
		return ""
	}
	if s.playableFromLine(t, m) {
		s.tally["played from a line"]++
		return ""
	}
	const never = "it came late or not at all"
	why := never
	for _, r := range t.game.replies {
		answer := s.answers[r]
		kept := answer != nil && answer.is(tourney.TopicHeld) // until the end of a pause
		final := r.style == plainly || r.style == withWords && s.window == 0
		switch {
		case r.late:
		case r.move == m && final && !kept, r.style == saysYes && r.to.trial == m:
			return ""
		case r.move == m && why == never:
			why = "its window had not ended, nor had its player said yes"
		}
		for _, held := range r.held {
			if held.trial != m || r.late {
				continue
			}
			if why = s.whyNotPlayableBySilence(held); why == "" {
				s.tally["played by silence"]++
				return ""
			}
		}
	}
	return why
}

// whyNotPlayableBySilence judges the window of a held turn. A mail that was lost, or that our full mailbox turned away,
// stops nothing: a window is too short for a probe to show that, and the player can still ask for a take-back.
func (s *simulation) whyNotPlayableBySilence(held *ourMail) string {
	end := held.firstAccepted + s.windowOf(held)
	stop := s.nextReply(held)
	switch {
	case held.firstAccepted == 0 || s.tick < end:
		return "its window had not ended"
	case stop != nil && (stop.arrived < end || stop.inPause && held.answers.inPause):
		return "a mail that stops it had come within its window: " + string(stop.style)
	case held.failed != 0 && held.failed < end:
		return "the mail that shows it was reported within its window"
	}
	return ""
}

// checkProgress requires that what is owed is played, and that no turn lasts for ever.
func (s *simulation) checkProgress(g *script, sound bool) {
	t := g.due
	switch {
	case g.view.Reason == tourney.ByTime || g.heldAsExpired():
		s.checkExpiry(t)
	case g.view.Status != tourney.Playing || g.matter != "" || s.paused(g):
	case sound && s.recovered && t.owed != nil && t.owed.readable:
		s.violatef("%v came in time and was not played", t)
	case s.awaitsOnlySilence(t) && t.heldTicks > 2*s.window+grace: // an outage may be found late, and restart it
		s.violatef("%v was held and never played", t)
	case t.surelyCharged > s.mostTicks(t):
		s.violatef("%v has had unlimited time", t)
	default:
		t.expired = false
		s.checkNotKeptWaiting(t)
	}
}

// awaitsOnlySilence reports whether the player's last word is a timely turn about which nothing more has been asked.
func (s *simulation) awaitsOnlySilence(t *turn) bool {
	r := t.waiting
	if r == nil || !r.readable || r.style == fromElsewhere {
		return false
	}
	last := t.lastQuestion()
	asked := last != nil && (last.is(tourney.TopicConfirm) || !last.stands())
	return !asked && !slices.ContainsFunc(t.game.replies, func(other *reply) bool {
		return other != r && other.to.To == r.to.To && other.arrived >= r.arrived
	})
}

// checkHistory compares a restored game with what it was. It may lack turns, or differ where the mailbox
// has no trace of the true move, as when the director entered it. Otherwise it must await the director.
func (s *simulation) checkHistory(g *script) {
	if g.lost == nil { // its round began after the restore
		return
	}
	fork := g.due
	for !g.lost.follows(fork) {
		fork = fork.before
	}
	if fork == g.due || fork == g.lost || g.matter != "" || g.view.Status != tourney.Playing {
		return
	}
	was, is := fork.moveTowards(g.lost), fork.moveTowards(g.due)
	chosenSince := func(r *reply) bool { return r.move == is && r.arrived >= s.restoredAt }
	if g.unsettled.follows(is.next) || slices.ContainsFunc(g.replies, chosenSince) {
		return
	}
	s.tally["other history"]++
	inMailbox := func(r *reply) bool { return len(r.copies) > 0 && r.arrived < s.restoredAt }
	first := slices.IndexFunc(g.replies, func(r *reply) bool { return r.move == is && inMailbox(r) })
	for i, r := range g.replies {
		// Mail from before both players agreed to take a move back is no trace of it.
		if first >= 0 && inMailbox(r) && r.arrived > was.next.consentedAt &&
			(r.move == was && i > first || r.to.turn.follows(was.next)) {
			s.violatef("after a restore, %v is %s in place of %s, in silence", fork, is.san, was.san)
		}
	}
}
