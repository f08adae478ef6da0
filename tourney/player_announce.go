package tourney

import (
	"strings"

	"chesspost/internal/english"
)

// Announce sends a text to everyone who is entered in an event.
type Announce struct {
	Event   EventID
	Subject string
	Text    string
}

func (r Announce) apply(t *officeTx) error {
	e := t.event(r.Event)
	if strings.TrimSpace(r.Text) == "" {
		return refused("event.announcement_empty")
	}
	if err := checkLength(r.Text, "event.announcement_too_long"); err != nil {
		return err
	}
	subject := english.Clip(english.OneLine(r.Subject), longestName)
	t.tellEntrants(e, note("event.announcement", "Subject", subject).quoting(r.Text))
	t.say("event.announced", "Count", t.outcome.Mails+t.outcome.Letters)
	return nil
}
