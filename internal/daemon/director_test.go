package daemon

import (
	"regexp"
	"time"

	"chesspost/tourney"
)

// terms are the settings that decide when a turn is lost. Their times are in ticks.
type terms struct {
	allowance, reserve int
	policy             tourney.ExpiryPolicy
	bank               bank
}

// orders are what the director has ordered. A restore takes them back to the backup's.
type orders struct {
	terms
	variant string
	// window is the time for stopping a held turn.
	window       int
	conditionals bool
	eventPaused  bool
	pausedGame   *script
}

func (o orders) paused(g *script) bool { return o.eventPaused || o.pausedGame == g }

func (s *simulation) pickPolicy() tourney.ExpiryPolicy {
	return pick(s, tourney.ExpiryForfeits, tourney.ExpiryForfeits, tourney.ExpiryByClaim, tourney.ExpiryByDirector)
}

func (s *simulation) settings() tourney.Settings {
	event := chessEvent()
	event.Variant, event.OnExpiry, event.UndoWithin = s.variant, s.policy, s.ticks(s.window)
	event.ReplyWithin, event.Reserve = s.ticks(s.allowance), s.ticks(s.reserve)
	event.Conditionals = s.conditionals
	event.TimeBank = s.timeBank()
	event.RemindBefore = []time.Duration{s.ticks(grace)}
	if s.stage != nil {
		event.Stages = []tourney.StagePlan{*s.stage}
	}
	if s.stage != nil && s.stage.Format == tourney.Swiss {
		event.Stages[0].RoundWithin = s.ticks(allowance)
	}
	return event
}

// request makes a request of the office, and reports whether it was granted.
func (s *simulation) request(r tourney.Request) bool {
	outcome, err := s.office.Do(s.now(), r)
	s.must(err)
	if _, long := r.(tourney.AmendEvent); !long {
		s.tellf("the director: %T%+v %s", r, r, outcome.Refused)
	}
	if ruling, is := r.(tourney.Ruling); is {
		s.scripts[ruling.Game].ruledAt = s.tick
	}
	s.changed, s.eventful = true, true
	return outcome.Refused == ""
}

// actAsDirector attends to what awaits the director, and now and then interferes.
func (s *simulation) actAsDirector() {
	if s.random.IntN(4) > 0 || s.lasts(diskFull) || s.breach != "" {
		return
	}
	// A mail that has come back, or has been put off for long, waits for longer than a simulation lasts.
	if s.tick > s.lastFault+allowance && !s.quiet && !s.idle() && s.cfg.DailyCap == 0 {
		s.request(tourney.RetryMail{})
	}
	for _, g := range s.order {
		s.rule(g)
	}
	s.settleRounds()
	s.checkRecord()
	g := pick(s, s.order...)
	switch playing := g.view.Status == tourney.Playing; {
	case s.eventPaused || s.pausedGame != nil:
		s.endPause()
	case !playing || g.matter != "":
	case s.happens(enteredByHand, 0.03):
		if s.think(g.due); g.due.meant != nil {
			s.enterByHand(g, g.due.meant)
		}
	case s.happens(gamePaused, 0.04):
		s.do(tourney.Ruling{Game: g.id, Action: tourney.Pause})
		s.pausedGame, g.ruledAt = g, s.tick
		s.notePause()
	case s.happens(eventPaused, 0.03):
		s.do(tourney.PauseEvent{Event: eventID})
		s.eventPaused = true
		s.notePause()
	case s.happens(termsChanged, 0.06):
		s.terms = terms{pick(s, 14, allowance, 28), pick(s, 0, 0, 8), s.pickPolicy(), s.pickBank()}
		s.tellf("  to %+v", s.terms)
		s.do(tourney.AmendEvent{Settings: s.settings()})
		s.noteNewTerms()
	}
	s.checkRecord()
}

func (s *simulation) endPause() {
	s.lastFault = max(s.lastFault, s.tick)
	if s.random.IntN(3) > 0 {
		return
	}
	if s.eventPaused {
		s.request(tourney.PauseEvent{Event: eventID, Resume: true})
	} else if g := s.pausedGame; g.matter == "" {
		s.request(tourney.Ruling{Game: g.id, Action: tourney.Resume})
	} else if s.resume(g); g.view.Status != tourney.Playing {
		s.pausedGame = nil
	}
	s.eventPaused, s.pausedGame = false, nil
}

func (s *simulation) rule(g *script) {
	t, playing := g.due, g.view.Status == tourney.Playing
	// An unclaimed game reaches the director only after a day. With ticks of a second, rule on it sooner.
	unclaimed := playing && t.claimable && s.tick-t.begun > 4*allowance && s.cfg.PollEvery == time.Second
	if !unclaimed && !g.needsRuling() {
		return
	}
	switch inDoubt := g.heldInDoubt(); {
	case inDoubt && !s.recovered:
		return
	case inDoubt && !g.gap:
		s.violatef("game %s was held after a restore, though all its turns were in the mailbox", g.id)
	case inDoubt && playing && !s.paused(g) && g.lost != t && g.lost.follows(t):
		s.enterByHand(g, t.moveTowards(g.lost))
	case playing && !unclaimed && s.random.IntN(2) == 0:
		s.resume(g)
	default:
		s.request(tourney.Ruling{Game: g.id, Action: tourney.SetResult, Result: "1/2-1/2"})
	}
	s.tally["ruling"]++
	g.gap = true
}

// needsRuling reports whether a game's matter is more than a prompt that the office is still trying to deliver.
func (g *script) needsRuling() bool { return g.matter != "" && !stillTrying.MatchString(g.matter) }

var stillTrying = regexp.MustCompile(`: the prompt (bounced from|to) `)

func (s *simulation) resume(g *script) {
	if !s.request(tourney.Ruling{Game: g.id, Action: tourney.Resume}) {
		return
	}
	if s.pausedGame == g {
		s.pausedGame = nil
	}
	s.noteRuling(g)
}

func (s *simulation) enterByHand(g *script, m *move) {
	if s.request(tourney.EnterTurn{Game: g.id, Turn: m.typed}) {
		g.gap, m.entered = true, true
	}
}
