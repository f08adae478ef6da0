package daemon

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// oracle judges a simulated event from what the servers and players saw. It keeps clocks of its
// own, in true time, and never asks the office for a deadline.
type oracle struct {
	policy  tourney.ExpiryPolicy
	reserve int
	scripts map[tourney.GameID]*script
	order   []*script
	breach  string
	// matters is what awaited the director after the last tick. finished is set if no matter or game remained.
	matters  []tourney.Matter
	finished bool

	// messageIDs and answers are forgotten at a restore, which may rightly repeat mail.
	messageIDs map[tourney.NoticeID]string
	answers    map[string]string
	accepted   map[string]bool
	// told holds each receipt and result that the server accepted or refused for good.
	told map[toldMail]bool
	// quiet is set if the last tick went without a fault, and recovered if one has since the last restore.
	quiet, recovered bool
	// probing is set while a probe is on its way. If it is lost or held up, time may be given back.
	probing, probeLost bool
}

type toldMail struct {
	kind tourney.Kind
	turn *turn
	to   string
}

// turn is what the oracle and the player know of one turn.
type turn struct {
	game   *script
	number int
	attempt
	// drawn is the most ticks that it can have taken from the reserve.
	drawn int
	// offered is set once a mail with its move has come that may be played. owed is one that must be.
	offered bool
	owed    *storedMail
	// expired is set once its loss on time has been judged.
	expired bool
}

// attempt is that part of a turn which a ruling or a restore begins again.
type attempt struct {
	prompted bool
	// charged is the most that the player's clock can have counted, and surelyCharged the least.
	charged, surelyCharged int
	// doubtful is set if the office may have been more generous than surelyCharged shows.
	doubtful bool
	// firstRefusal is the Message-ID of the first refusal, and graceUntil the ticks that the player has after it.
	firstRefusal string
	graceUntil   int
	// timely is set if a mail that needs a refusal or confirming came in time.
	timely bool

	// claimable is set once the opponent has been invited to claim.
	claimable bool

	seen, erred, asked bool
	plan               *plan
}

func newOracle(policy tourney.ExpiryPolicy, reserve int) oracle {
	return oracle{
		policy: policy, reserve: reserve, scripts: map[tourney.GameID]*script{},
		messageIDs: map[tourney.NoticeID]string{}, answers: map[string]string{},
		accepted: map[string]bool{}, told: map[toldMail]bool{},
	}
}

func (s *simulation) violatef(format string, args ...any) {
	if s.breach == "" {
		when := fmt.Sprintf("at tick %d of %v, on_expiry %s: ", s.tick, s.cfg.PollEvery, s.policy)
		s.breach = when + fmt.Sprintf(format, args...)
	}
}

func (t *turn) String() string { return fmt.Sprintf("turn %d of game %s", t.number+1, t.game.id) }

// budget is the least number of ticks that a player must be allowed.
func (s *simulation) budget(t *turn) int {
	left := s.reserve
	for earlier := t.number - 2; earlier >= 0; earlier -= 2 {
		left -= t.game.turns[earlier].drawn
	}
	return max(allowance+max(left, 0), t.graceUntil)
}

// countTick runs the oracle's clocks. Time in which the mailbox could not be read counts against nobody.
func (s *simulation) countTick(outage bool) {
	for _, g := range s.order {
		for _, t := range g.turns[g.played:] {
			if t.prompted && !outage {
				t.charged++
				t.drawn = max(t.drawn, t.charged-allowance)
			}
			t.doubtful = t.doubtful || t.prompted && s.skew != 0
		}
	}
}

func (s *simulation) eachTurn(change func(*turn)) {
	for _, g := range s.order {
		for _, t := range g.turns {
			change(t)
		}
	}
}

// disturb notes that the clock of a mail's turn may have stopped, or begun again.
func (s *simulation) disturb(m mailclient.Mail) {
	if t := s.turnOf(m.MessageID); t != nil {
		t.surelyCharged, t.doubtful = 0, true
	}
}

func (s *simulation) noteJump(ticks int) {
	s.eachTurn(func(t *turn) { t.surelyCharged, t.doubtful = min(t.surelyCharged, 0)-ticks, true })
}

func (s *simulation) startAfresh(g *script) {
	t := g.turns[g.played]
	t.attempt, t.expired = attempt{doubtful: true}, false
}

func (s *simulation) noteRestore() {
	clear(s.messageIDs)
	clear(s.answers)
	s.recovered = false
	s.eachTurn(func(t *turn) {
		// What came late may count now, since all the time since the backup is given back.
		t.offered = t.offered || t.seen
		t.attempt, t.expired = attempt{doubtful: true}, false
		if t.game.gap {
			t.owed = nil
		}
	})
	for _, view := range s.games() {
		g := s.scripts[view.ID]
		g.played = len(view.Turns)
		held := slices.ContainsFunc(s.status().Matters, func(m tourney.Matter) bool {
			return m.Game == g.id && strings.Contains(m.Text, "ran out")
		})
		g.turns[g.played].expired = held || view.Reason == tourney.ByTime
	}
}

func (s *simulation) noteRejected(m mailclient.Mail) {
	s.noteTold(m)
	s.disturb(m)
	if m.To == clubAddress {
		s.probeLost = true
	}
}

func (s *simulation) noteTold(m mailclient.Mail) {
	s.told[toldMail{tourney.Kind(m.Kind), s.turnOf(m.MessageID), m.To}] = true
}

func (s *simulation) noteAccepted(m mailclient.Mail) {
	s.noteTold(m)
	s.tally["mails sent"]++
	repeat := s.accepted[m.MessageID]
	s.accepted[m.MessageID] = true
	switch t := s.turnOf(m.MessageID); {
	case t == nil || m.To != t.mover():
	case m.Kind == string(tourney.KindPrompt):
		t.prompted, t.surelyCharged = true, min(t.surelyCharged, 0)
	case m.Kind == string(tourney.KindRefusal), m.Kind == string(tourney.KindConfirm):
		if m.MessageID == t.firstRefusal && t.timely && !repeat {
			t.graceUntil = t.charged + grace
		}
		t.surelyCharged = min(t.surelyCharged, allowance+s.reserve-grace)
	}
}

func (s *simulation) noteArrival(t *turn, style style, m *storedMail) {
	inTime := t.charged <= s.budget(t)
	surelyLate := s.policy == tourney.ExpiryForfeits && !t.doubtful && t.surelyCharged > allowance+s.reserve
	if style != illegally && !surelyLate {
		t.offered = true
	}
	switch {
	case !inTime:
	case style == illegally, style == fromElsewhere:
		t.timely = true
	case t.owed == nil && (style == plainly || t.timely):
		t.owed = m
		s.tally["timely turns"]++
	}
}

// watchedOffice shows the oracle what is offered for sending and what is said to have been sent.
type watchedOffice struct {
	office
	s *simulation
}

func (o watchedOffice) Pending(now time.Time, most, dailyCap int) (tourney.Due, error) {
	due, err := o.office.Pending(now, most, dailyCap)
	for _, n := range due.Notices {
		o.s.noteOffered(n)
	}
	if len(due.Broken) > 0 {
		o.s.violatef("a notice cannot be put together: %s", due.Broken[0].Error)
	}
	return due, err
}

func (s *simulation) noteOffered(n tourney.Notice) {
	id, kind := n.Thread.MessageID, n.Topic.Kind()
	if earlier, retried := s.messageIDs[n.ID]; retried && earlier != id {
		s.violatef("a retry of a %s changed its Message-ID", kind)
	}
	s.messageIDs[n.ID], s.probing = id, s.probing || n.Topic == tourney.TopicProbe
	if n.Title == "You may claim the game" {
		s.turnOf(id).claimable = true
	}
	needsReply := kind == tourney.KindRefusal || kind == tourney.KindConfirm
	if t := s.turnOf(id); needsReply && t != nil && n.To.Email == t.mover() && t.firstRefusal == "" {
		t.firstRefusal = id
	}
	theirs := n.Thread.InReplyTo
	if strings.HasSuffix(theirs, "example.net") && (needsReply || kind == tourney.KindReceipt) {
		if earlier, answered := s.answers[theirs]; answered && earlier != id {
			s.violatef("one mail took effect twice, and got a second answer, a %s", kind)
		}
		s.answers[theirs] = id
	}
}

func (o watchedOffice) Delivered(now time.Time, deliveries []tourney.Delivery) (time.Time, error) {
	for _, d := range deliveries {
		falselySent := d.Fate == tourney.Accepted && !o.s.accepted[d.Notice.Thread.MessageID]
		if falselySent || strings.Contains(d.Error, "could not write") {
			o.s.violatef("a %s never reached the server: %s", d.Notice.Topic, d.Error)
		}
	}
	return o.office.Delivered(now, deliveries)
}

// checkGames runs after each tick. sound says that the daemon has just worked without a fault.
func (s *simulation) checkGames(sound bool) {
	quiet := sound && s.idle() && !s.notReceiving
	held := map[tourney.GameID]string{}
	status := s.status()
	s.matters, s.finished = status.Matters, status.Playing == 0 && len(status.Matters) == 0
	for _, matter := range s.matters {
		held[matter.Game] = matter.Text
	}
	s.recovered = s.recovered || sound
	for _, view := range s.games() {
		g := s.scripts[view.ID]
		if !s.checkMoves(g, view) {
			return
		}
		t := g.turns[g.played]
		if s.probeLost || s.probing && (!quiet || !s.quiet) {
			t.surelyCharged, t.doubtful = min(t.surelyCharged, 0), true
		} else if t.prompted && quiet && s.quiet && held[g.id] == "" {
			t.surelyCharged++
		}
		switch {
		case view.Reason == tourney.ByTime || strings.Contains(held[g.id], "ran out"):
			s.checkExpiry(t)
		case view.Status != tourney.Playing || held[g.id] != "":
		case sound && t.owed != nil && t.owed.folder != archiveFolder:
			s.violatef("%v came in time and was not played", t)
		case t.surelyCharged > s.mostTicks():
			s.violatef("%v has had unlimited time", t)
		}
	}
	s.quiet, s.probing = quiet, s.probing && !quiet
}

// mostTicks is the most ticks without a fault that a turn may take before it is decided or put to the director.
func (s *simulation) mostTicks() int {
	ticks := allowance + s.reserve + grace + 3
	if s.policy == tourney.ExpiryByClaim {
		ticks += max(allowance, int(day/s.cfg.PollEvery))
	}
	return ticks
}

func (s *simulation) checkMoves(g *script, view tourney.Game) bool {
	moves := view.Moves()
	wrongLength := len(moves) < g.played || len(moves) > len(g.moves)
	if wrongLength || !slices.EqualFunc(moves, g.moves[:len(moves)], slices.Equal) {
		s.violatef("game %s had %d turns and now has %v, but its players meant %v", g.id, g.played, moves, g.moves)
		return false
	}
	for ; g.played < len(moves); g.played++ {
		if t := g.turns[g.played]; !t.offered {
			s.violatef("%v was played, though it came late or not at all", t)
		}
	}
	return true
}

func (s *simulation) checkExpiry(t *turn) {
	switch {
	case t.expired:
	case t.owed != nil:
		s.violatef("%v came in time and was not played: its player lost on time", t)
	case t.charged <= s.budget(t):
		s.violatef("%v was lost on time without a full allowance, after %d ticks of %d", t, t.charged, s.budget(t))
	default:
		s.tally["expiries"]++
	}
	t.expired = true
}

func (s *simulation) checkEnding() {
	s.tally["ticks"] += s.tick
	for _, view := range s.games() {
		g := s.scripts[view.ID]
		s.tally["games"]++
		s.tally["turns"] += len(view.Turns)
		journal, err := s.office.Journal(g.id)
		s.must(err)
		played := slices.DeleteFunc(journal, func(e tourney.JournalEntry) bool { return e.Kind != tourney.JournalTurn })
		if len(played) != len(view.Turns) {
			s.violatef("game %s has %d turns, and its journal %d", g.id, len(view.Turns), len(played))
		}
		for _, t := range g.turns[:g.played] {
			if !s.told[toldMail{tourney.KindReceipt, g.turns[t.number+1], t.mover()}] {
				s.violatef("no receipt was sent for %v", t)
			}
		}
		for _, address := range g.addresses {
			if !s.told[toldMail{tourney.KindResult, g.turns[g.played], address}] {
				s.violatef("no result of game %s was sent to %s", g.id, address)
			}
		}
	}
	if event, err := s.office.Event(eventID); err != nil || event.Phase != tourney.Ended {
		s.violatef("the event has not ended: %v", err)
	}
}
