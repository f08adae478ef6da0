package daemon

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/tourney"
)

var (
	seeds     = flag.Int("seeds", 20, "how many events the simulation plays")
	firstSeed = flag.Int("first-seed", 1, "the seed of the first of them")
)

// The simulation counts in ticks, each one poll long.
const (
	allowance = 21
	grace     = allowance / 7
	// Faults end after faultTicks, and an event that lasts until lastTick has stalled.
	faultTicks = 200
	lastTick   = 1500
)

// simulation plays one event through a rig while things go wrong at random.
type simulation struct {
	*rig
	oracle
	random *rand.Rand
	tick   int
	// faultRate scales the chance of every fault.
	faultRate float64
	scheduled map[int][]func()
	// Each outage lasts until a tick.
	downUntil, imapUntil, smtpUntil, quotaUntil, fullUntil, lossUntil int
	backup                                                            string
	tally                                                             map[string]int
}

func TestSimulatedEventsKeepTheInvariants(t *testing.T) {
	tally := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			if breach := simulate(t, seed, tally, nil); breach != "" {
				t.Error(breach)
			}
		})
	}
	t.Log(tally)
}

// simulate returns the first breach of an invariant, if there is one.
func simulate(t *testing.T, seed int, tally map[string]int, sabotage func(office) office) string {
	cryptotest.SetGlobalRandom(t, uint64(seed)) // for the draw and the Message-IDs
	s := &simulation{
		rig: newRig(t), random: rand.New(rand.NewPCG(uint64(seed), 4)),
		scheduled: map[int][]func(){}, tally: tally,
	}
	s.faultRate = pick(s, 0.3, 1, 1, 2)
	s.failStep, s.refuse, s.deliver = s.failAtRandom, s.refuseAtRandom, s.deliverAtRandom
	s.wrap = func(o office) office {
		if sabotage != nil {
			o = sabotage(o)
		}
		return watchedOffice{o, s}
	}
	s.openEvent()
	for s.breach == "" && !s.over() {
		s.step()
	}
	s.checkEnding()
	if s.breach != "" && sabotage == nil {
		s.logJournals()
	}
	return s.breach
}

func (s *simulation) logJournals() {
	for _, g := range s.order {
		journal, _ := s.office.Journal(g.id)
		for _, entry := range journal {
			s.t.Logf("game %s, %s: %s %.20q", g.id, entry.At.Format(time.DateTime), entry.Text, entry.Quote)
		}
	}
}

func pick[T any](s *simulation, options ...T) T { return options[s.random.IntN(len(options))] }

func (s *simulation) openEvent() {
	unit := pick(s, time.Second, time.Hour, 8*time.Hour)
	s.cfg.PollEvery, s.cfg.AnswersPerHour = unit, 1000
	if unit > time.Hour {
		s.cfg.DailyCap = pick(s, 0, 6)
	}
	event := chessEvent()
	event.Variant = pick(s, "orthodox", "progressive", "extinction", "avalanche", "alice", "xiangqi")
	event.OnExpiry = pick(s,
		tourney.ExpiryForfeits, tourney.ExpiryForfeits, tourney.ExpiryByClaim, tourney.ExpiryByDirector)
	s.oracle = newOracle(event.OnExpiry, pick(s, 0, 0, 8))
	event.ReplyWithin, event.Reserve = allowance*unit, time.Duration(s.reserve)*unit
	event.RemindBefore = []time.Duration{grace * unit}
	s.restart()
	s.begin(event, pick(s, 2, 3, 3))
	for _, g := range s.games() {
		s.script(g)
	}
}

func (s *simulation) over() bool {
	if s.tick > lastTick {
		s.violatef("the event has stalled: %+v", s.status())
	}
	return s.finished && !s.dead && s.idle() && len(s.scheduled) == 0
}

// idle reports whether nothing waits to be sent.
func (s *simulation) idle() bool {
	return !slices.ContainsFunc(s.outbox(), func(u tourney.Unsent) bool { return !u.Failed })
}

func (s *simulation) later(ticks int, act func()) {
	s.scheduled[s.tick+ticks] = append(s.scheduled[s.tick+ticks], act)
}

// happens decides whether a fault happens now.
func (s *simulation) happens(fault string, chance float64) bool {
	if s.tick > faultTicks || s.random.Float64() >= chance*s.faultRate {
		return false
	}
	s.tally[fault]++
	return true
}

func (s *simulation) step() {
	s.tick++
	s.time = s.time.Add(s.cfg.PollEvery)
	s.startFaults()
	down := s.tick < s.downUntil
	s.countTick(down || s.tick < s.imapUntil || s.tick < s.fullUntil)
	s.movePlayers()
	for _, act := range s.scheduled[s.tick] {
		act()
	}
	delete(s.scheduled, s.tick)
	s.changeMailbox()
	if !down && s.dead {
		s.restart()
	}
	sound := !down && s.runOnce()
	s.checkGames(sound)
	s.actAsDirector()
}

func (s *simulation) startFaults() {
	for _, outage := range []struct {
		name  string
		until *int
	}{
		{"daemon down", &s.downUntil}, {"IMAP down", &s.imapUntil}, {"SMTP down", &s.smtpUntil},
		{"quota reached", &s.quotaUntil}, {"disk full", &s.fullUntil}, {"mailbox not receiving", &s.lossUntil},
	} {
		if s.happens(outage.name, 0.004) {
			*outage.until = s.tick + 1 + s.random.IntN(2*allowance)
		}
	}
	s.dead, s.notReceiving = s.dead || s.tick < s.downUntil, s.tick < s.lossUntil
	switch {
	case s.skew != 0 && s.happens("clock set right", 0.03):
		s.jump(-s.skew)
	case s.skew == 0 && s.happens("clock jump", 0.008):
		s.jump(time.Duration(pick(s, -300, -30, -6, 6, 30, 300)) * s.cfg.PollEvery)
	case s.backup == "" && s.happens("backup", 0.02):
		s.backup = s.backUp()
	case s.backup != "" && s.happens("restore", 0.015):
		s.restore(s.backup)
		s.backup = ""
		s.noteRestore()
	}
}

func (s *simulation) jump(by time.Duration) {
	s.skew += by
	s.noteJump(int(by.Abs() / s.cfg.PollEvery))
}

// changeMailbox does what the mail server, or a person who shares the mailbox, may do to it.
func (s *simulation) changeMailbox() {
	if len(s.box.mails) == 0 {
		return
	}
	switch m := s.box.mails[len(s.box.mails)-1]; {
	case s.happens("UIDVALIDITY changed", 0.01):
		s.box.renumber()
	case m.from != clubAddress && m.from != "" && s.happens("mail moved", 0.05):
		s.box.move(m, pick(s, inboxFolder, junkFolder, archiveFolder))
	}
}

func (s *simulation) failAtRandom(at step) error {
	switch {
	case at != imapCommand && at != openingJunk && s.happens("killed "+string(at), 0.015):
		s.dead = true
		return errKilled
	case at == imapCommand && (s.tick < s.imapUntil || s.happens("IMAP dropped", 0.004)),
		(at == smtpDial || at == beforeSend) && s.tick < s.smtpUntil,
		(at == beforeSend || at == afterSend) && s.happens("SMTP dropped", 0.02):
		return failure(mailer.Network)
	case at == beforeSend && s.tick < s.quotaUntil:
		return failure(mailer.Quota)
	case at == beforeCommit && (s.tick < s.fullUntil || s.happens("commit failed", 0.015)):
		return errDiskFull
	}
	return nil
}

func (s *simulation) refuseAtRandom(m mailclient.Mail) error {
	switch {
	case s.happens("mail deferred", 0.04):
		return failure(mailer.Temporary)
	case s.happens("mail rejected", 0.015):
		s.noteRejected(m)
		return failure(mailer.Rejected)
	}
	return nil
}

func (s *simulation) deliverAtRandom(m mailclient.Mail) {
	bounced := m.To != clubAddress && !s.notReceiving && s.happens("mail bounced", 0.03)
	s.noteAccepted(m)
	switch {
	case m.To == clubAddress:
		s.probeLost = s.arrive(inboxFolder, m.From, m.Subject, m.Raw) == nil
	case bounced:
		s.later(1+s.random.IntN(3), func() {
			s.bounce(m)
			s.disturb(m)
		})
	case !s.happens("our mail lost", 0.02):
		s.read(m)
	}
}

// actAsDirector attends to what awaits the director, and now and then enters a turn by hand.
func (s *simulation) actAsDirector() {
	if s.random.IntN(4) > 0 || s.tick < s.fullUntil {
		return
	}
	for _, matter := range s.matters {
		if matter.Game == 0 || strings.Contains(matter.Text, "Check the address") {
			continue
		}
		g := s.scripts[matter.Game]
		view, err := s.office.Game(s.now(), matter.Game)
		s.must(err)
		s.tally["ruling"]++
		ahead := strings.Contains(matter.Text, "runs ahead")
		switch turn := len(view.Turns); {
		case ahead && !s.recovered:
		case ahead && !g.gap:
			s.violatef("game %s was held after a restore, though all its turns were in the mailbox", g.id)
		case ahead && view.Status == tourney.Playing && turn < len(g.line):
			s.enterByHand(g, turn)
		case view.Status == tourney.Playing && s.random.IntN(2) == 0:
			s.do(tourney.Ruling{Game: g.id, Action: tourney.Resume})
			s.startAfresh(g)
		default:
			s.do(tourney.Ruling{Game: g.id, Action: tourney.SetResult, Result: "1/2-1/2"})
		}
	}
	// An unclaimed game reaches the director only after a day. With ticks of a second, rule on it sooner.
	for _, g := range s.order {
		t := g.turns[g.played]
		unclaimed := t.claimable && t.charged > 4*allowance && !t.expired
		if unclaimed && s.tick > 2*faultTicks && s.cfg.PollEvery == time.Second {
			t.claimable = false
			s.do(tourney.Ruling{Game: g.id, Action: tourney.SetResult, Result: "1/2-1/2"})
		}
	}
	if !s.happens("turn by hand", 0.03) {
		return
	}
	if view := pick(s, s.games()...); view.Status == tourney.Playing && len(view.Turns) < len(s.scripts[view.ID].line) {
		s.enterByHand(s.scripts[view.ID], len(view.Turns))
	}
}

func (s *simulation) enterByHand(g *script, turn int) {
	s.do(tourney.EnterTurn{Game: g.id, Turn: g.line[turn]})
	g.gap, g.turns[turn].offered = true, true
}
