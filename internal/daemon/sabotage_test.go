package daemon

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/tourney"
)

// sabotage breaks one promise on purpose. Its focus has the simulation put that promise to the test soon.
type sabotage struct {
	name string
	// breach is a phrase of what the oracle must then say.
	breach string
	focus
	saboteur
}

func playing(styles ...style) focus { return focus{onlyStyles: styles} }

func (f focus) with(faults ...fault) focus {
	f.onlyFaults = faults
	return f
}

const (
	notPlayed  = "came in time and was not played"
	cutShort   = "lost on time without a full allowance"
	notStopped = "a mail that stops it had come within its window"
	leaked     = "shows the opponent a turn before it is played"
	lostHeld   = "was held or lacked a yes: its player lost on time"
	allIsWell  = "the status says that all is well"
)

var sabotageOfMoves = []sabotage{
	{"downtime is not given back", cutShort, playing(staysSilent).with(daemonDown), saboteur{
		poll: func(_ *simulation, p *tourney.Poll) { p.Interrupted, p.Tolerance = false, 1000*day },
	}},
	{"no clock ever runs", "unlimited time", playing(staysSilent), saboteur{
		poll: func(_ *simulation, p *tourney.Poll) { p.Interrupted = true },
	}},
	{"fingerprints are ignored", "took effect twice", playing(plainly).with(doubled), saboteur{
		mail: func(_ *simulation, m *tourney.Mail, _ bool) bool {
			_, _ = rand.Read(m.Fingerprint[:])
			return true
		},
	}},
	{"a mail is dropped", notPlayed, playing(plainly), ignoringStyles(plainly)},
	{"other folders are not searched", "its player lost on time", playing(plainly).with(misfiled), saboteur{
		mail: func(_ *simulation, _ *tourney.Mail, searched bool) bool { return !searched },
	}},
	{"mail counts from when it is read", notPlayed, playing(plainly).with(misfiled), saboteur{
		mail: func(s *simulation, m *tourney.Mail, _ bool) bool {
			m.Arrived = s.now()
			return true
		},
	}},
	{"receipts are lost", "no receipt was sent", playing(plainly), saboteur{
		notice: func(_ *simulation, n *tourney.Notice) bool { return n.Topic != tourney.TopicReceipt },
	}},
	{"a retry gets a new Message-ID", "changed its Message-ID", playing(plainly).with(smtpDropped), saboteur{
		notice: func(_ *simulation, n *tourney.Notice) bool {
			n.Thread.MessageID += strings.ToLower(rand.Text())
			return true
		},
	}},
}

var sabotageOfHeldTurns = []sabotage{
	{"the window begins too soon", "its window had not ended", playing(withWords).with(oursRefused), saboteur{
		delivery: func(_ *simulation, d *tourney.Delivery) {
			if d.Notice.Topic == tourney.TopicHeld {
				d.At = firstMoment
			}
		},
	}},
	{"the window never ends", "held and never played", playing(withWords), stoppingTime},
	{"undo stops nothing", notStopped, playing(slipsWithWords), ignoringStyles(saysUndo)},
	{"words of no list stop nothing", notStopped, playing(slipsWithWords), ignoringStyles(objects)},
	{"no search precedes a held turn", notStopped, playing(slipsWithWords).with(misfiled), saboteur{
		mail: func(s *simulation, m *tourney.Mail, searched bool) bool {
			return !searched || s.theirs[m.MessageID].move == s.theirs[m.MessageID].to.turn.slip
		},
	}},
	{"a held turn is shown to both", leaked, playing(withWords), saboteur{
		notice: func(s *simulation, n *tourney.Notice) bool {
			if n.Topic == tourney.TopicHeld {
				n.To.Email = s.scripts[n.Game.ID].addresses[(len(n.Game.Turns)+1)%2]
			}
			return true
		},
	}},
	{"the words of a dropped turn are passed on", leaked, playing(slipsWithWords), saboteur{
		notice: func(s *simulation, n *tourney.Notice) bool {
			if n.Topic == tourney.TopicPrompt && len(n.Game.Turns) > 0 {
				n.Chat = s.scripts[n.Game.ID].replies[0].mark
			}
			return true
		},
	}},
	{"a held turn stops no clock", lostHeld, playing(withWords), saboteur{
		mail:       ignoringStyles(withWords).mail,
		beforeTick: func(s *simulation) { s.overlooked = "held and never played" },
	}},
	{"holding gains time without end", "unlimited time", playing(stalls), stoppingTime},
	{"a take-back needs no consent", "without the opponent's consent", playing(slips), saboteur{
		beforeTick: func(s *simulation) {
			for _, g := range s.order {
				if slices.ContainsFunc(g.due.mails, (*ourMail).asksTakeBack) {
					s.request(tourney.Ruling{Game: g.id, Action: tourney.TakeBack})
				}
			}
		},
	}},
	{"letters are not passed on", "never reached the director", playing(writesLetter), saboteur{
		notice: func(_ *simulation, n *tourney.Notice) bool { return n.Thread.ReplyTo == "" },
	}},
}

var sabotageOfEvidence = []sabotage{
	{"a letter prevents no forfeit", "had written a letter", playing(writesLetter), ignoringStyles(writesLetter)},
	{"a turn that lacks a yes prevents none", lostHeld, playing(fromElsewhere), ignoringStyles(fromElsewhere)},
	{"a full mailbox goes unnoticed", cutShort, playing(staysSilent).with(mailboxFull), trustingTheMailbox},
	{"a refused mail counts as sent", "had failed", playing(staysSilent).with(recipientRefused),
		changingFate(tourney.Accepted)},
	{"throttled mail is dropped", "was sent", playing(plainly).with(accountRefused), saboteur{
		delivery: changingFate(tourney.Rejected).delivery,
		beforeTick: func(s *simulation) {
			for _, unsent := range s.outbox() {
				if unsent.Failed {
					s.do(tourney.DropMail{Notices: []tourney.NoticeID{unsent.ID}})
				}
			}
		},
	}},
	{"reports of delay are ignored", "lost on time", playing(staysSilent).with(oursDelayReport),
		ignoringReports(func(report *tourney.Bounce, _ *ourMail) bool { return report.Delayed })},
	{"only a prompt's bounce counts", "had failed", playing(staysSilent).with(oursBounced),
		ignoringReports(func(_ *tourney.Bounce, about *ourMail) bool { return !about.is(tourney.TopicPrompt) })},
	{"a limit's bounces are ignored", "lost on time", playing(staysSilent).with(limitByBounce, oursBounced),
		ignoringReports(func(report *tourney.Bounce, _ *ourMail) bool { return report.Unexplained })},
	{"a mail that cannot be read is skipped", notPlayed, playing(plainly).with(mailWithheld), forgettingUnread},
	{"a folder that cannot be read is skipped", notPlayed, playing(plainly).with(folderRefused, misfiled),
		forgettingUnread},
	{"a cut in the settings acts at once", cutShort, playing(staysSilent).with(termsChanged),
		stealingTime(func(was, is orders) int { return max(was.allowance+was.reserve-is.allowance-is.reserve, 0) })},
	{"a pause is counted", cutShort, playing(staysSilent).with(eventPaused), stealingTime(func(was, is orders) int {
		if was.eventPaused && !is.eventPaused {
			return 2 * grace
		}
		return 0
	})},
	{"a turn sent in a pause is not kept", "held and never played", playing(plainly).with(gamePaused, eventPaused),
		ignoring(func(r *reply) bool { return r.inPause })},
	{"nobody is told of a new mailbox", cutShort, playing(staysSilent).with(movedMailbox), saboteur{
		notice: func(s *simulation, n *tourney.Notice) bool {
			return s.cfg.Address == clubAddress || n.Topic == tourney.TopicProbe
		},
	}},
	{"a restore takes the first of two turns", "in silence", playing(plainly).with(eventPaused), saboteur{
		beforeTick: restoreOnceASlipIsReplaced,
		mail: ignoring(func(r *reply) bool {
			t := r.to.turn
			return t.game.replaying && slices.ContainsFunc(t.game.replies, func(slip *reply) bool {
				return slip.isReplacedSlip() && slip.arrived < r.arrived
			})
		}).mail,
	}},
	{"every expiry needs a ruling", "simply silent", playing(staysSilent), saboteur{
		beforeTick: func(s *simulation) {
			s.must(s.office.SetAside(s.now(), []tourney.Unread{{Folder: archiveFolder}}))
		},
		unread: func([]tourney.Unread) []tourney.Unread { return []tourney.Unread{{Folder: archiveFolder}} },
	}},
}

func (r *reply) isReplacedSlip() bool {
	return r.move != nil && !r.move.played && r.to.turn.meant.played
}

func restoreOnceASlipIsReplaced(s *simulation) {
	replaced := func(g *script) bool { return slices.ContainsFunc(g.replies, (*reply).isReplacedSlip) }
	if s.tick == 0 {
		s.takeBackup()
	} else if s.restores == 0 && slices.ContainsFunc(s.order, replaced) {
		s.restoreBackup()
	}
}

var forgettingUnread = saboteur{unread: func([]tourney.Unread) []tourney.Unread { return nil }}

var sabotageOfStatus = []sabotage{
	{"a full mailbox is not shown", allIsWell, playing(staysSilent).with(mailboxFull), trustingTheMailbox},
	{"a refusal is not shown", allIsWell, playing(plainly).with(recipientRefused), changingFate(tourney.Accepted)},
	{"an unread mail is not shown", allIsWell, playing(plainly).with(mailWithheld), forgettingUnread},
	{"a closed inbox is not shown", allIsWell, playing(plainly).with(imapDown), saboteur{hidesTrouble: true}},
}

func TestSimulationCatchesSabotage(t *testing.T) {
	collectLessOften(t)
	for _, tt := range slices.Concat(sabotageOfMoves, sabotageOfHeldTurns, sabotageOfEvidence, sabotageOfStatus,
		sabotageOfLines, sabotageOfDailyMail, sabotageOfBanks) {
		t.Run(tt.name, func(t *testing.T) {
			caught := false
			for seed := 1; !caught && seed <= 60; seed++ {
				t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
					breach := tt.run(newSimulation(t, seed, map[string]int{}))
					t.Log(breach)
					caught = strings.Contains(breach, tt.breach)
				})
			}
			if !caught {
				t.Errorf("no seed was stopped with %q", tt.breach)
			}
		})
	}
}

func (tt sabotage) run(s *simulation) (breach string) {
	s.focus, s.pictures = tt.focus, false
	s.wrap = func(o office) office { return watchedOffice{sabotagedOffice{o, tt.saboteur, s}, s} }
	if tt.breach != allIsWell {
		s.overlooked = allIsWell // it often comes first, and the harm must be caught as well
	}
	s.run(tt.beforeTick)
	return s.breach
}
