package tourney

import (
	"time"

	"chesspost/internal/msg"
)

// Duty is a job of the daemon's that can fail.
type Duty string

// The daemon's duties.
const (
	Reading    Duty = "reading the mailbox"
	Sending    Duty = "sending mail"
	BackingUp  Duty = "backing up"
	Publishing Duty = "publishing the site"
	// Checking fails when a backup is found damaged. That will not pass, so the director is told at once.
	Checking Duty = "checking the database"
)

type trouble struct {
	Text  string    `json:"text"`
	Since time.Time `json:"since"`
	Told  bool      `json:"told,omitempty"`
}

// troubleGrace is how long a fault may last before the director is mailed about it.
const troubleGrace = time.Hour

// Report records, for [Office.Status] and the director, that a duty is failing and how to mend it.
// An empty text says that it works again.
func (o *Office) Report(now time.Time, duty Duty, text string) error {
	stopsProbe := func(t *officeTx) bool { return duty == Sending && text != "" && t.state.Probe.unsent() }
	known, err := query(o, now, func(t *officeTx) bool {
		fault := t.state.Troubles[duty]
		return fault.Text == text && !stopsProbe(t) &&
			(text == "" || fault.Told || t.now.Sub(fault.Since) < troubleGrace)
	})
	if known || err != nil {
		return err
	}
	return o.update(now, func(t *officeTx) {
		if stopsProbe(t) {
			t.state.Probe.Failing, t.state.Probe.Refused = true, true
		}
		fault, failing := t.state.Troubles[duty]
		delete(t.state.Troubles, duty)
		if text == "" {
			return
		}
		fault.Text = text
		if !failing {
			fault.Since = t.now
		}
		if !fault.Told && (duty == Checking || t.now.Sub(fault.Since) >= troubleGrace) {
			fault.Told = true
			clause := t.describeTrouble(duty, fault)
			t.alert(nil, notice{Title: clause.Title()}.adding(sentence(clause)))
		}
		if t.state.Troubles == nil {
			t.state.Troubles = map[Duty]trouble{}
		}
		t.state.Troubles[duty] = fault
	})
}

func (t *officeTx) describeTrouble(duty Duty, fault trouble) msg.Message {
	return msg.New("service.trouble",
		"Duty", string(duty), "For", max(t.now.Sub(fault.Since), time.Second), "Why", fault.Text)
}
