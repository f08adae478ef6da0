package daemon

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/tourney"
)

// oracle judges a simulated event from what the servers and players saw. It keeps clocks of its
// own, in true time, and never asks the office for a deadline. From the office it takes only what
// is to be judged: the games' moves and results, the status, and the mail.
type oracle struct {
	scripts map[tourney.GameID]*script
	order   []*script
	// breach is the first that has been found, unless it holds the phrase overlooked.
	breach, overlooked string
	// mildest and harshest bound all the terms that there have been. A policy is empty if there were several.
	mildest, harshest terms

	// ours and theirs hold the mails in each direction, by Message-ID.
	ours   map[string]*ourMail
	theirs map[string]*reply
	// written counts the players' replies, with each game's part as one.
	written int
	// messageIDs and answers are forgotten at a restore, which may rightly repeat mail.
	messageIDs map[tourney.NoticeID]string
	answers    map[*reply]*ourMail
	// void are the mails that were waiting when a ruling voided them.
	void map[tourney.NoticeID]bool
	// restores counts them, and restoredAt is the tick of the last.
	restores, restoredAt int
	// setAside is how many mails and folders the daemon last said that it had yet to read.
	setAside int
	// movedAt is the tick of the last move to a new mailbox, and jumpedAt that of the last jump of the clock.
	movedAt, jumpedAt int
	// wrote is the last tick at which each player's words were passed to the director.
	wrote map[string]int
	// expired are the players who have run out of time since any player's mail last arrived.
	expired map[string]bool

	// changed is set if a game may have changed since it was last looked at, and eventful if the status may have.
	changed, eventful bool
	edition           uint64
	// finished is set if no game or matter remains.
	finished bool
	// quiet is set if the last tick went without a fault, and recovered if all mail has been read since a restore.
	quiet, recovered bool
	// probing is set while a probe is on its way. If it is lost or held up, time may be given back.
	probing, probeLost bool
	symptoms
}

func newOracle() oracle {
	return oracle{
		scripts: map[tourney.GameID]*script{}, ours: map[string]*ourMail{}, theirs: map[string]*reply{},
		messageIDs: map[tourney.NoticeID]string{}, answers: map[*reply]*ourMail{},
		wrote: map[string]int{}, expired: map[string]bool{}, void: map[tourney.NoticeID]bool{},
		recovered: true, eventful: true,
	}
}

func (s *simulation) violatef(format string, args ...any) {
	if s.breach == "" && (s.overlooked == "" || !strings.Contains(format, s.overlooked)) {
		when := fmt.Sprintf("at tick %d of %v, with %+v and a window of %d: ",
			s.tick, s.cfg.PollEvery, s.terms, s.window)
		s.breach = when + fmt.Sprintf(format, args...)
	}
}

// checkTick runs after each tick. sound says that the daemon has just worked without a fault.
func (s *simulation) checkTick(sound bool) {
	s.checkRecord()
	s.noteWhatCanBeRead(sound)
	quiet := sound && len(s.imapRefusals) == 0 && !s.notReceiving && (s.quiet && !s.eventful || s.idle())
	// Whatever comes before the director comes with a mail. In case it does not, look now and then regardless.
	if symptom := s.symptom(sound); symptom != "" || s.eventful || s.tick%8 == 0 {
		s.checkStatus(symptom)
	}
	recovering := !s.recovered && sound && len(s.imapRefusals) == 0 && s.setAside == 0
	for _, g := range s.order {
		if recovering {
			s.checkHistory(g)
		}
		s.countSurely(g, quiet)
		s.checkProgress(g, sound)
		g.replaying = g.replaying && (!s.recovered || g.matter != "")
	}
	s.recovered, s.quiet, s.probing, s.eventful = s.recovered || recovering, quiet, s.probing && !quiet, !quiet
}

func (s *simulation) readMatters(status tourney.Status) {
	s.finished = status.Playing == 0 && len(status.Matters) == 0
	for _, g := range s.order {
		g.matter = ""
		for _, matter := range status.Matters {
			if matter.Game == g.id && matter.Needs == "" {
				g.matter += matter.Text
			}
		}
	}
}

func (g *script) heldAsExpired() bool { return strings.Contains(g.matter, "ran out") }

func (g *script) heldInDoubt() bool {
	return strings.Contains(g.matter, "runs ahead") || strings.Contains(g.matter, "two histories")
}

func (s *simulation) noteRestore() {
	clear(s.messageIDs)
	clear(s.answers)
	clear(s.void)
	s.restores, s.restoredAt = s.restores+1, s.tick
	for _, g := range s.order {
		if g.unsettled = g.due; s.recovered && !g.heldInDoubt() {
			g.lost, g.unsettled = g.due, nil
		}
	}
	s.readMatters(s.status())
	for _, view := range s.games() {
		g := s.scripts[view.ID]
		g.view, g.due, g.replaying = view, g.turnAfter(view.Moves()), true
		g.gap = g.gap || s.paused(g)
		g.rewound = g.rewound || g.gap // a replay may play a turn and take it back between two looks at the record
		for _, t := range g.turns {
			s.beginAttempt(t)
			// The backup's clock may have begun under any earlier terms.
			t.terms, t.doubtful = s.harshest, true
			if g.gap {
				t.owed, t.waiting = nil, nil
			}
		}
		for _, r := range g.replies { // all the time since the backup is given back
			r.late = false
		}
		g.due.expired = g.heldAsExpired() || view.Reason == tourney.ByTime
	}
	s.recovered, s.eventful, s.symptoms = false, true, symptoms{}
}

// noteMove forgets all that is in the old mailbox. Each player is owed a new prompt and a full allowance.
func (s *simulation) noteMove() {
	for _, g := range s.order {
		for _, r := range g.replies {
			r.copies, r.readable = nil, false
		}
		for _, t := range g.turns {
			expired := t.expired
			s.beginAttempt(t)
			t.owed, t.waiting, t.letter, t.doubtful, t.expired = nil, nil, nil, true, expired
		}
		g.gap = true
	}
	for _, m := range s.ours {
		if m.firstAccepted == 0 { // it belongs to the new attempt, if it is offered again
			m.restores = -1
		}
	}
	s.movedAt, s.symptoms = s.tick, symptoms{}
}

// noteRuling begins a turn afresh. The director has seen what was waiting, and has answered for it.
func (s *simulation) noteRuling(g *script) {
	s.beginAttempt(g.due)
	g.due.doubtful, g.lost = true, g.due
	for _, t := range g.turns {
		t.owed, t.waiting, t.letter = nil, nil, nil
	}
	for _, m := range s.ours {
		m.void = m.void || g.replaying && m.turn != nil && m.turn.game == g
	}
	for _, waiting := range s.outbox() {
		if g.replaying && waiting.Game == g.id && waiting.Kind != tourney.KindPrompt {
			s.void[waiting.ID] = true
		}
	}
}

func (s *simulation) checkEnding() {
	s.tally["ticks"] += s.tick
	for _, g := range s.order {
		s.tally["games"]++
		s.tally["turns"] += g.due.number
		journal, err := s.office.Journal(g.id)
		s.must(err)
		played := slices.DeleteFunc(journal, func(e tourney.JournalEntry) bool { return e.Kind != tourney.JournalTurn })
		if len(played) != g.due.number && !g.rewound {
			s.violatef("game %s has %d turns, and its journal %d", g.id, g.due.number, len(played))
		}
		s.checkAllWasTold(g)
	}
	if event, err := s.office.Event(eventID); err != nil || event.Phase != tourney.Ended {
		s.violatef("the event has not ended: %v", err)
	}
}
