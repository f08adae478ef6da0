package daemon

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"
	"testing/cryptotest"
	"time"

	"chesspost/tourney"
)

var (
	seeds     = flag.Int("seeds", 20, "how many events the simulation plays")
	firstSeed = flag.Int("first-seed", 1, "the seed of the first of them")
)

// The simulation counts in ticks, each one poll long.
const (
	// allowance is the time for a turn, until the director changes it.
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
	faults
	orders
	focus
	choices
	seed      int
	random    *rand.Rand
	tick      int
	scheduled map[int][]func()
	// pictures is set if boards are drawn. They cost more than all the rest of a mail, so few seeds have them.
	pictures bool
	tally    map[string]int
	// story is what has happened, to be shown if the seed fails.
	story []string
}

// focus narrows a simulation to some faults and some ways of answering a prompt. Without one it has them all.
type focus struct {
	onlyFaults []fault
	onlyStyles []style
	withLines  bool
	// banked is set if the event has a time bank.
	banked       bool
	withLessMail bool
	// stage, if set, is played by so many players in place of a plain all-play-all.
	stage   *tourney.StagePlan
	players int
}

func TestSimulatedEventsKeepTheInvariants(t *testing.T) {
	tally := map[string]int{}
	if *seeds > seedsPerProcess {
		simulateInProcesses(t, tally)
		return
	}
	collectLessOften(t)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := newSimulation(t, seed, tally)
			s.stage, s.players = formatOf(seed)
			if s.run(nil); s.breach != "" {
				s.logStory()
				t.Errorf("seed %d %s", seed, s.breach)
			}
		})
	}
	logTally(t, tally)
}

// collectLessOften spares the collector: a seed makes much garbage and keeps little.
func collectLessOften(t *testing.T) {
	usual := debug.SetGCPercent(800)
	t.Cleanup(func() { debug.SetGCPercent(usual) })
}

func newSimulation(t *testing.T, seed int, tally map[string]int) *simulation {
	cryptotest.SetGlobalRandom(t, uint64(seed)) // for the draw and the Message-IDs
	s := &simulation{
		rig: newRig(t), oracle: newOracle(), random: rand.New(rand.NewPCG(uint64(seed), 4)),
		scheduled: map[int][]func(){}, pictures: seed%10 == 0, tally: tally, seed: seed,
	}
	s.faults = faults{rate: pick(s, 0, 0.5, 1, 1, 1, 1, 2, 2), weights: map[fault]float64{}}
	s.banked = seed%3 == 0
	s.failStep, s.refuse, s.deliver = s.failAtRandom, s.refuseAtRandom, s.carry
	s.wrap = func(o office) office { return watchedOffice{o, s} }
	t.Cleanup(func() { s.daemon.closeInbox() })
	return s
}

// run plays the event to its end, or to the first breach of an invariant. beforeTick may be nil.
func (s *simulation) run(beforeTick func(*simulation)) {
	s.openEvent()
	for s.breach == "" && !s.over() {
		if beforeTick != nil {
			beforeTick(s)
		}
		s.step()
	}
	if s.breach == "" {
		s.checkEnding()
		s.checkLanguages()
	}
}

func pick[T any](s *simulation, options ...T) T { return options[s.random.IntN(len(options))] }

// ticks returns a number of them as a time.
func (s *simulation) ticks(n int) time.Duration { return time.Duration(n) * s.cfg.PollEvery }

func (s *simulation) openEvent() {
	s.cfg.PollEvery, s.cfg.AnswersPerHour = pick(s, time.Second, time.Hour, 8*time.Hour), 1000
	if s.cfg.PollEvery > time.Hour && s.rate > 0 {
		s.cfg.DailyCap = pick(s, 0, 6)
	}
	s.variant = pick(s, "orthodox", "progressive", "extinction", "avalanche", "alice", "xiangqi")
	s.terms, s.window = terms{allowance, pick(s, 0, 0, 8), s.pickPolicy(), s.pickBank()}, pick(s, 0, 2, 3, 3)
	if s.onlyStyles != nil {
		s.cfg.PollEvery, s.cfg.DailyCap, s.policy, s.window = time.Hour, 0, tourney.ExpiryForfeits, 3
	}
	s.conditionals = s.withLines || s.onlyStyles == nil && s.random.IntN(2) == 0
	s.mildest, s.harshest = s.terms, s.terms
	s.restartDaemon()
	s.chooseLessMail()
	s.chooseLanguages()
	s.begin(s.settings(), cmp.Or(s.players, pick(s, 2, 3, 3)))
	for _, view := range s.games() {
		s.script(view)
	}
}

func (s *simulation) over() bool {
	if s.tick > lastTick {
		s.violatef("the event has stalled: %+v %+v", s.status(), s.outbox())
	}
	return s.finished && s.recovered && s.quiet && len(s.scheduled) == 0 &&
		!slices.ContainsFunc(s.outbox(), func(u tourney.Unsent) bool { return u.Daily })
}

// idle reports whether nothing waits to be sent, but for a daily mail's time.
func (s *simulation) idle() bool {
	return !slices.ContainsFunc(s.outbox(), func(u tourney.Unsent) bool { return !u.Failed && !u.Daily })
}

func (s *simulation) later(ticks int, act func()) {
	s.scheduled[s.tick+ticks] = append(s.scheduled[s.tick+ticks], act)
}

func (s *simulation) step() {
	s.tick++
	s.time = s.time.Add(s.cfg.PollEvery)
	s.countTick()
	s.startFaults()
	s.movePlayers()
	for _, act := range s.scheduled[s.tick] {
		act()
	}
	delete(s.scheduled, s.tick)
	s.changeMailbox()
	down := s.lasts(daemonDown)
	if !down && s.dead {
		s.restartDaemon()
	}
	sound := !down && s.runOnce()
	s.checkTick(sound)
	s.actAsDirector()
}

func (s *simulation) tellf(format string, args ...any) {
	s.story = append(s.story, fmt.Sprintf("tick %d: ", s.tick)+fmt.Sprintf(format, args...))
}

func (s *simulation) logStory() {
	if *seeds > 1 {
		s.t.Log("run this seed alone, with -seeds 1 and -first-seed, to see what happened")
		return
	}
	for _, line := range s.story {
		s.t.Log(line)
	}
	for _, g := range s.order {
		journal, _ := s.office.Journal(g.id)
		for _, entry := range journal {
			tick := int(entry.At.Sub(firstMoment) / s.cfg.PollEvery)
			s.t.Logf("game %s at %d: %s %.20q", g.id, tick, entry.Text, entry.Quote)
		}
	}
}
