package tourney

import (
	"strings"

	"chesspost/internal/english"
)

// Announce sends a text to everyone who is entered in an event, or to all members.
type Announce struct {
	Event   EventID
	Subject string
	Text    string
	// AllMembers, in place of Event, sends it to everyone whom the office knows.
	AllMembers bool
	// Essential says that it bears on the event's games, so that it also reaches those who have unsubscribed.
	Essential bool
}

func (r Announce) apply(t *officeTx) error {
	if r.AllMembers && (r.Event != "" || r.Essential) {
		return refused("member.announcement_to_all")
	}
	if strings.TrimSpace(r.Text) == "" {
		return refused("event.announcement_empty")
	}
	if err := checkLength(r.Text, "event.announcement_too_long"); err != nil {
		return err
	}
	subject := english.Clip(english.OneLine(r.Subject), longestName)
	if r.AllMembers {
		n := note("member.announcement", "Subject", subject).quoting(r.Text).optional()
		for _, p := range playerTable.List(t.tx, "") {
			if p.reachable() {
				t.queue(n.to(p.ID))
			}
		}
		t.say("member.announced", "Count", t.outcome.Mails+t.outcome.Letters)
		t.reportOptional()
		return nil
	}
	n := note("event.announcement", "Subject", subject).quoting(r.Text)
	n.Optional = !r.Essential
	t.tellEntrants(t.event(r.Event), n)
	t.say("event.announced", "Count", t.outcome.Mails+t.outcome.Letters)
	t.reportOptional()
	if len(t.spared) > 0 {
		t.warn("member.how_essential")
	}
	return nil
}
