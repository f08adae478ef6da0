package daemon

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// ourMail is one of chesspost's mails, and what became of it.
type ourMail struct {
	// Mail is set once the server has accepted it.
	mailclient.Mail
	notice tourney.Notice
	// turn is the one that is due on its board, and trial the move that it puts to its reader. Either may be nil.
	turn  *turn
	trial *move
	// answers is the player's mail that it answers, or nil.
	answers *reply
	// takeBacks and restores are how many there had been when it was written. A ruling may make it void.
	takeBacks, restores int
	void                bool
	// heldSince is when the turn that it shows held arrived, in the copy that was read.
	heldSince int
	// timely is set if its reader's time had not run out by then.
	timely bool
	// firstAccepted, lastAccepted and failed are ticks, or 0. It has failed if it was refused or reported.
	firstAccepted, lastAccepted, failed int
	// limited is set if a limit on our account returned it last time. It has been refused, and reported, so often.
	limited           bool
	refusals, reports int
	// excused is set if it need not be sent, and opened once it has been read.
	excused, opened bool
	// parts are set if it is about several games.
	parts []*ourMail
}

func (m *ourMail) String() string {
	if m.turn == nil {
		return fmt.Sprintf("the %s to %s", m.notice.Topic, m.notice.To.Email)
	}
	return fmt.Sprintf("the %s to %s at %v", m.notice.Topic, m.notice.To.Email, m.turn)
}

func (m *ourMail) is(topics ...tourney.Topic) bool { return slices.Contains(topics, m.notice.Topic) }

func (m *ourMail) forMover() bool { return m.turn != nil && m.notice.To.Email == m.turn.mover() }

func (m *ourMail) outdated() bool { return m.void || m.takeBacks != m.turn.takeBacks }

func (m *ourMail) asksTakeBack() bool {
	return m.is(tourney.TopicConfirm) && !m.notice.Answer && m.notice.Trial == nil
}

// stands reports whether the server has accepted the mail, and nothing has been reported against it since.
func (m *ourMail) stands() bool { return m.lastAccepted > 0 && m.failed == 0 }

// watchedOffice shows the oracle what passes between the daemon and the office.
type watchedOffice struct {
	office
	s *simulation
}

func (o watchedOffice) Receive(now time.Time, batch tourney.Batch) error {
	for _, m := range batch.Mails {
		for _, r := range o.s.theirs[m.MessageID].all() {
			r.fetched, r.stamped = true, max(r.stamped, int(m.Arrived.Sub(firstMoment)/o.s.cfg.PollEvery))
			if t := r.to.turn; t.owed == r && r.arrived <= o.s.jumpedAt && o.s.paused(t.game) {
				t.owed, t.waiting = nil, r // after a jump, the office cannot tell that it came before the pause
			}
		}
		if m.From != o.s.cfg.Address {
			o.s.changed, o.s.eventful = true, true
		}
	}
	return o.office.Receive(now, batch)
}

func (o watchedOffice) Bookmarks(now time.Time) (tourney.Bookmarks, error) {
	bookmarks, err := o.office.Bookmarks(now)
	o.s.setAside = len(bookmarks.Unread)
	return bookmarks, err
}

func (o watchedOffice) SetAside(now time.Time, unread []tourney.Unread) error {
	o.s.setAside = len(unread)
	return o.office.SetAside(now, unread)
}

func (o watchedOffice) Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error) {
	round, err := o.office.Sweep(now, poll, searched)
	if round.Edition != o.s.edition || !o.s.recovered {
		o.s.edition, o.s.changed, o.s.eventful = round.Edition, true, true
	}
	o.s.unpolled = 0
	return round, err
}

func (o watchedOffice) Pending(now time.Time, most, dailyCap int) (tourney.Due, error) {
	o.s.checkRecord()
	due, err := o.office.Pending(now, most, dailyCap)
	for i, n := range due.Notices {
		o.s.noteOffered(n)
		o.s.noteBundle(n)
		o.s.checkWanted(n)
		due.Notices[i].To.BoardInWords = !o.s.pictures
		for j := range n.Parts {
			n.Parts[j].To.BoardInWords = !o.s.pictures
		}
	}
	if len(due.Broken) > 0 {
		o.s.violatef("a notice cannot be put together: %s", due.Broken[0].Error)
	}
	o.s.eventful = o.s.eventful || !due.Next.IsZero()
	return due, err
}

func (o watchedOffice) Delivered(now time.Time, deliveries []tourney.Delivery) (time.Time, error) {
	for _, d := range deliveries {
		falselySent := d.Fate == tourney.Accepted && o.s.ours[d.Notice.Thread.MessageID].lastAccepted == 0
		if falselySent || strings.Contains(d.Error, "could not write") {
			o.s.violatef("a %s never reached the server: %s", d.Notice.Topic, d.Error)
		}
	}
	return o.office.Delivered(now, deliveries)
}

// noteOffered takes note of a mail that the office wants sent.
func (s *simulation) noteOffered(n tourney.Notice) {
	id := n.Thread.MessageID
	if earlier, retried := s.messageIDs[n.ID]; retried && earlier != id {
		s.violatef("a retry of a %s changed its Message-ID", n.Topic)
	}
	s.messageIDs[n.ID] = id
	s.probing, s.eventful = s.probing || n.Topic == tourney.TopicProbe, s.eventful || n.Topic != tourney.TopicProbe
	m := s.ours[id]
	if m == nil {
		m = &ourMail{notice: n, answers: s.theirs[n.Thread.InReplyTo].about(n), restores: -1, void: s.void[n.ID]}
		s.ours[id] = m
		if s.placeInGame(m); m.is(tourney.TopicHeld) && n.Parts == nil {
			m.answers.held, m.heldSince = append(m.answers.held, m), m.answers.stamped
		}
	}
	if m.restores == s.restores {
		return
	}
	if m.restores = s.restores; n.Thread.ReplyTo != "" {
		s.wrote[strings.TrimPrefix(n.Thread.ReplyTo, "work.")] = s.tick
	}
	if r := m.answers; r != nil && r.offer != nil && r.move == nil && m.is(tourney.TopicNote) {
		s.answers[r] = m
	}
	if m.answers != nil && m.is(tourney.TopicRefusal, tourney.TopicConfirm, tourney.TopicReceipt, tourney.TopicHeld) {
		// A mail that is refused may also have stopped a held turn, about which there is then a question.
		earlier := s.answers[m.answers]
		either := func(topic tourney.Topic) bool { return m.is(topic) || earlier.is(topic) }
		// And of two copies, the one that is read first may have come late.
		again := earlier != nil && (either(tourney.TopicRefusal) && either(tourney.TopicConfirm) ||
			earlier.is(tourney.TopicRefusal) && !earlier.timely && m.answers.timely)
		if earlier != nil && earlier != m && !again && !earlier.is(tourney.TopicNote) {
			s.violatef("one mail took effect twice, and got %v after %v", m, s.answers[m.answers])
		}
		s.answers[m.answers] = m
	}
	s.noteLines(m)
	s.checkNotAskedInVain(m)
	if offersClaim(n) {
		m.turn.claimable = true
	}
	if t := m.turn; m.forMover() {
		t.doubtful = t.doubtful || n.Trial != nil // a late turn is taken while another waits
		if m.answers != nil && m.answers == t.owed && m.trial != nil && m.is(tourney.TopicConfirm) && t.game.rewound {
			t.owed, t.waiting = nil, t.owed // it answered a mail from before a take-back, which a replay has hidden
		}
		m.timely, t.mails = s.inTime(t), append(t.mails, m)
		s.noteHeld(m)
	}
}

func (s *simulation) placeInGame(m *ourMail) {
	n := m.notice
	if n.Game == nil || n.Side == nil {
		return
	}
	g := s.scripts[n.Game.ID]
	if m.turn = g.turnAfter(n.Game.Moves()); m.turn == nil || !g.due.follows(m.turn) {
		s.violatef("%v shows a board that is not on record", m)
		return
	}
	m.takeBacks, m.trial = m.turn.takeBacks, m.turn.moveOf(n.Trial)
	if !m.forMover() && (n.Trial != nil || strings.Contains(n.Game.Stopped, "held")) {
		s.violatef("%v shows the opponent a turn before it is played", m)
	}
	if r := m.answers; r != nil && r.move != nil && n.Trial != nil && r.to.turn != m.turn {
		r.mark = "" // it came so late that it is put to its player as another turn, with its words
	}
}

func (s *simulation) noteAccepted(m *ourMail) {
	s.tally["mails sent"]++
	s.tellf("%v is accepted", m)
	first := m.firstAccepted == 0
	if m.lastAccepted, m.failed = s.tick, 0; first {
		m.firstAccepted = s.tick
	}
	s.refusedLast = false
	s.checkPrivacy(m)
	t := m.turn
	switch {
	case m.forMover() && m.is(tourney.TopicPrompt) && !slices.Contains(t.mails, m) && m.firstAccepted < s.movedAt:
		t.prompted = true // with no record that it was sent, it has gone again from the new mailbox
	case !m.forMover() || !slices.Contains(t.mails, m):
	case m.is(tourney.TopicPrompt):
		s.checkBanks(t, m.notice)
		t.prompted, t.surelyCharged = true, min(t.surelyCharged, 0)
	case m.is(tourney.TopicHeld):
		t.heldTicks = 0
		s.noteHeld(m)
	case m == t.firstSetback():
		r := m.answers
		timely := r != nil && r.timely && r.arrived >= t.begun && (m.timely || len(r.copies) == 1)
		if first && timely && m.is(tourney.TopicRefusal, tourney.TopicConfirm) {
			t.graceFrom = s.tick
		}
		t.surelyCharged = min(t.surelyCharged, s.mostAllowance(t)+s.mildest.reserve-s.mildest.allowance/7)
	}
}

// firstSetback returns the turn's first answer that leaves it still the player's move, or nil. It earns them time.
func (t *turn) firstSetback() *ourMail {
	for _, m := range t.mails {
		asked := m.answers != nil && (m.answers.style == asksForBoard || m.answers.style == claims)
		informs := asked && m.is(tourney.TopicBoard, tourney.TopicNote)
		if m.notice.Answer && !m.is(tourney.TopicHeld) && !informs {
			return m
		}
	}
	return nil
}

// noteRefused takes note of a mail that our server would not take. Only its recipient's own trouble
// excuses us from sending it in the end: if that is declared final, or has outlasted many tries.
func (s *simulation) noteRefused(m *ourMail, ofAccount, final bool) {
	s.tellf("%v is refused", m)
	m.refusals++
	m.excused, s.refusedLast = m.excused || !ofAccount && (final || m.refusals > 15), true
	if m.lastAccepted == 0 {
		m.failed = s.tick
	}
	s.disturbBy(m)
}

// noteReport takes note of a report that a mail has failed or is delayed. It is nil if our mailbox turned it away:
// that mail has then vanished without a word, which no referee could detect.
func (s *simulation) noteReport(m *ourMail, report *storedMail) {
	if report == nil {
		return
	}
	s.tellf("%v is reported", m)
	m.failed, m.reports = s.tick, m.reports+1
	s.disturbBy(m)
	t := m.turn
	if !m.forMover() || !m.is(tourney.TopicPrompt) || !slices.Contains(t.mails, m) || t.heard {
		return
	}
	if !slices.ContainsFunc(t.mails, (*ourMail).stands) { // the player cannot know that it is their move
		s.giveBack(t, 0, s.tick)
		t.prompted, t.excused = len(t.charged) > 0, true
	}
}

// disturbBy allows for what a mail's failure may do to the clocks. It may be taken for the whole account's.
func (s *simulation) disturbBy(m *ourMail) {
	s.probeLost, s.eventful = s.probeLost || m.is(tourney.TopicProbe), true
	for _, g := range s.order {
		g.due.disturb()
	}
}

// checkPrivacy looks in a mail for words that the opponent has written and that are not yet for its reader.
func (s *simulation) checkPrivacy(m *ourMail) {
	for _, g := range s.order {
		for _, r := range g.replies {
			secret := r.mark != "" && (r.move == nil || !r.move.played)
			if secret && m.To != r.to.To && m.To != directorAddress && strings.Contains(m.Text, r.mark) {
				s.violatef("%v shows the opponent a turn before it is played, or words that were not for them", m)
			}
		}
	}
}

// told reports whether any mail of some description has been sent, or need not be.
func (s *simulation) told(wanted func(*ourMail) bool) bool {
	for _, m := range s.ours {
		if (m.lastAccepted > 0 || m.excused) && wanted(m) {
			return true
		}
	}
	return false
}

func (s *simulation) checkAllWasTold(g *script) {
	for next := g.due; next.before != nil; next = next.before {
		t := next.before
		if !slices.Contains(s.noReceipts, t.mover()) && !s.told(func(m *ourMail) bool {
			// The mail that shows a held turn serves as its receipt. After a restore, so may a question about it.
			shown := m.turn == t && m.trial == t.moveTowards(next) && (m.is(tourney.TopicHeld) || s.restores > 0)
			return m.notice.To.Email == t.mover() && (shown || m.is(tourney.TopicReceipt) && m.turn == next)
		}) {
			s.violatef("no receipt was sent for %v", t)
		}
	}
	for _, address := range g.addresses {
		if !s.told(func(m *ourMail) bool {
			return m.is(tourney.TopicResult) && m.turn == g.due && m.notice.To.Email == address
		}) {
			s.violatef("no result of game %s was sent to %s", g.id, address)
		}
	}
	for _, r := range g.replies {
		// A mail that a person filed away before any poll saw it has been in a person's hands.
		if r.isLetter() && r.readable && !s.told(func(m *ourMail) bool {
			// One that our provider returns must go again, though not for ever: each bounce harms the account.
			returned := m.limited && m.failed > s.movedAt && m.reports <= 3 && !m.excused
			return m.notice.To.Email == directorAddress && !returned &&
				strings.Contains(m.notice.Quote+sanOf(m.notice.Text), r.mark)
		}) {
			s.violatef("the words of %s about %s never reached the director", r.to.To, r.mark)
		}
	}
}
