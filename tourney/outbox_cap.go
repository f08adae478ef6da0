package tourney

import (
	"slices"
	"time"
)

const (
	// spareProbes may go in a day after all other mail has stopped, since no loss on time is decided without one.
	spareProbes = 4
	// roomyCap is the least daily cap that keeps the spare probes within it.
	roomyCap = 10 * spareProbes
)

// rememberCap lets a status and a sweep know why mail waits.
func (o *Office) rememberCap(now time.Time, dailyCap int) error {
	known, err := query(o, now, func(t *officeTx) bool { return t.state.DailyCap == dailyCap })
	if known || err != nil {
		return err
	}
	return o.update(now, func(t *officeTx) { t.state.DailyCap = dailyCap })
}

// ordinaryCap is how many mails may go in a day before only probes do, or 0 for no limit.
func (s *officeState) ordinaryCap() int {
	if s.DailyCap >= roomyCap {
		return s.DailyCap - spareProbes
	}
	return s.DailyCap
}

// cappedUntil returns when the cap, raised by some spare mails, will let another go. It is zero if one may go now.
func (t *officeTx) cappedUntil(spare int) time.Time {
	if t.state.DailyCap <= 0 {
		return time.Time{}
	}
	return mailQueue.CappedUntil(t.tx, t.now, t.state.ordinaryCap()+spare)
}

// readyProbe returns the probe, if it waits only for its turn to be sent.
func (t *officeTx) readyProbe() *notice {
	if p := t.state.Probe; p != nil {
		if n := mailQueue.Get(t.tx, p.Notice); n != nil && n.Ready(t.now) {
			return n
		}
	}
	return nil
}

func (t *officeTx) dueUnderCap(most int) (due []notice, next time.Time) {
	due, next = mailQueue.Due(t.tx, t.now, most, t.state.ordinaryCap())
	if probe := t.readyProbe(); probe != nil && len(due) < most && t.cappedUntil(spareProbes).IsZero() &&
		!slices.ContainsFunc(due, func(n notice) bool { return n.ID == probe.ID }) {
		due = append(due, *probe)
	}
	return due, next
}

// probeCapped reports whether the cap holds even the probe, and for longer than a probe is waited for.
func (t *officeTx) probeCapped() bool {
	return t.readyProbe() != nil && t.cappedUntil(spareProbes).After(t.now.Add(t.state.Probe.Timeout))
}
