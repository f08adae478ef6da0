package daemon

import (
	"fmt"
	"slices"

	"chesspost/tourney"
)

// symptoms are what the daemon has been shown of the faults that last.
type symptoms struct {
	// unpolled counts the ticks since a poll was completed, and deaf those in which a probe would have been lost.
	unpolled, deaf int
	// refusedLast is set if the server refused the last mail that it was offered.
	refusedLast bool
	// wasShutOut is set if the inbox could not be read at the last tick.
	wasShutOut bool
}

// longestUnpolled is how many ticks may pass before a dead daemon can be told from a slow one.
const longestUnpolled = 9

// symptom describes a fault that still lasts and that the daemon can have noticed, if there is one.
func (s *simulation) symptom(sound bool) string {
	s.unpolled++
	s.wasShutOut = s.shutOut()
	running := slices.ContainsFunc(s.order, func(g *script) bool {
		return g.view.Status == tourney.Playing && g.due.prompted && g.matter == "" && !s.paused(g)
	})
	if s.deaf++; !s.notReceiving || !running || !sound {
		s.deaf = 0
	}
	switch {
	case running && s.unpolled > longestUnpolled:
		return "the mailbox has not been read for long"
	case s.dead || s.lasts(daemonDown) || s.lasts(diskFull): // nothing can be recorded
		return ""
	case s.wasShutOut:
		return "the inbox cannot be read"
	case s.deaf > s.longestUnseenOutage():
		return "the mailbox does not receive"
	case s.refusedLast && (s.lasts(accountRefused) || s.lasts(recipientRefused)) && !s.idle():
		return "the server refuses mail"
	}
	sendingFails := s.lasts(accountRefused) || s.lasts(recipientRefused) || s.lasts(limitByBounce)
	for _, g := range s.order {
		// A report has been seen only if all mail could be read. A player who writes has not been cut off.
		seen := sound && len(s.imapRefusals) == 0 && g.view.Status == tourney.Playing && !g.due.heard && !s.paused(g)
		if m := s.unheard(g.due); sendingFails && seen && m != nil && m.failed > s.jumpedAt { // a jump restarts it
			return fmt.Sprintf("%v has failed", m)
		}
		for _, r := range g.replies {
			polled := func(m *storedMail) bool { return m.folder != archiveFolder && s.withholds(m) }
			if r.hiddenFor > 1 && !r.fetched && slices.ContainsFunc(r.copies, polled) {
				return "a mail cannot be read"
			}
		}
	}
	return ""
}

func (s *simulation) checkStatus(symptom string) {
	status := s.status()
	s.readMatters(status)
	if symptom == "" {
		return
	}
	s.tally["statuses checked during a fault"]++
	if len(status.Problems)+len(status.Matters) == 0 {
		s.violatef("the status says that all is well, though %s", symptom)
	}
}
