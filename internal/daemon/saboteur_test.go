package daemon

import (
	"slices"
	"time"

	"chesspost/tourney"
)

// saboteur alters what passes between the daemon and the office, so that the office acts as if it
// lacked a safeguard. Any of its hooks may be nil.
type saboteur struct {
	poll     func(*simulation, *tourney.Poll)
	mail     func(s *simulation, m *tourney.Mail, searched bool) (keep bool)
	notice   func(*simulation, *tourney.Notice) (keep bool)
	delivery func(*simulation, *tourney.Delivery)
	unread   func([]tourney.Unread) []tourney.Unread
	// beforeTick runs ahead of each tick, and may go behind the oracle's back.
	beforeTick func(*simulation)
	// hidesTrouble keeps the daemon's failures from the office.
	hidesTrouble bool
}

type sabotagedOffice struct {
	office
	saboteur
	s *simulation
}

func (o sabotagedOffice) alter(poll tourney.Poll) tourney.Poll {
	if o.poll != nil {
		o.poll(o.s, &poll)
	}
	return poll
}

func (o sabotagedOffice) Receive(now time.Time, batch tourney.Batch) error {
	mails := batch.Mails
	batch.Poll, batch.Mails = o.alter(batch.Poll), nil
	for _, m := range mails {
		if o.mail == nil || o.mail(o.s, &m, batch.Searched) {
			batch.Mails = append(batch.Mails, m)
		}
	}
	return o.office.Receive(now, batch)
}

func (o sabotagedOffice) Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error) {
	return o.office.Sweep(now, o.alter(poll), searched)
}

func (o sabotagedOffice) SetAside(now time.Time, unread []tourney.Unread) error {
	if o.unread != nil {
		unread = o.unread(unread)
	}
	return o.office.SetAside(now, unread)
}

func (o sabotagedOffice) Report(now time.Time, duty tourney.Duty, text string) error {
	if o.hidesTrouble {
		return nil
	}
	return o.office.Report(now, duty, text)
}

// Pending tells the office that the notices which it drops have been sent.
func (o sabotagedOffice) Pending(now time.Time, most, dailyCap int) (tourney.Due, error) {
	due, err := o.office.Pending(now, most, dailyCap)
	if err != nil || o.notice == nil {
		return due, err
	}
	var dropped []tourney.Delivery
	for i, n := range slices.Backward(due.Notices) {
		if !o.notice(o.s, &due.Notices[i]) {
			dropped = append(dropped, tourney.Delivery{Notice: n, At: now})
			due.Notices = slices.Delete(due.Notices, i, i+1)
		}
	}
	if dropped != nil {
		_, err = o.office.Delivered(now, dropped)
	}
	return due, err
}

func (o sabotagedOffice) Delivered(now time.Time, deliveries []tourney.Delivery) (time.Time, error) {
	deliveries = slices.Clone(deliveries)
	for i := range deliveries {
		if o.delivery != nil {
			o.delivery(o.s, &deliveries[i])
		}
	}
	return o.office.Delivered(now, deliveries)
}

// ignoring drops the players' mails that a test picks.
func ignoring(picked func(*reply) bool) saboteur {
	return saboteur{mail: func(s *simulation, m *tourney.Mail, _ bool) bool {
		r := s.theirs[m.MessageID]
		return r == nil || !picked(r)
	}}
}

func ignoringStyles(styles ...style) saboteur {
	return ignoring(func(r *reply) bool { return slices.Contains(styles, r.style) })
}

// ignoringReports drops the reports of failure or delay that a test picks. about is the mail that one names.
func ignoringReports(picked func(report *tourney.Bounce, about *ourMail) bool) saboteur {
	return saboteur{mail: func(s *simulation, m *tourney.Mail, _ bool) bool {
		return m.Bounce == nil || !picked(m.Bounce, s.ours[m.Bounce.References[0]])
	}}
}

// changingFate has the office told another fate for each mail that the server refuses.
func changingFate(to tourney.Fate) saboteur {
	return saboteur{delivery: func(_ *simulation, d *tourney.Delivery) {
		if d.Fate != tourney.Accepted {
			d.Fate, d.Error = to, ""
		}
	}}
}

// stoppingTime has no time pass while a turn is held or awaits a "yes".
var stoppingTime = saboteur{poll: func(s *simulation, p *tourney.Poll) {
	p.Interrupted = slices.ContainsFunc(s.order, func(g *script) bool { return g.due.waiting != nil })
}}

// stealingTime takes ticks from every running clock whenever a change in the director's orders calls for it.
func stealingTime(ticks func(was, is orders) int) saboteur {
	var was orders
	return saboteur{
		poll: func(_ *simulation, p *tourney.Poll) { p.Tolerance = 1000 * day },
		beforeTick: func(s *simulation) {
			if s.tick > 0 {
				s.time = s.time.Add(s.ticks(ticks(was, s.orders)))
			}
			was = s.orders
		},
	}
}

// trustingTheMailbox has every probe seem to arrive.
var trustingTheMailbox = saboteur{notice: func(s *simulation, n *tourney.Notice) bool {
	if n.Topic == tourney.TopicProbe {
		probe := tourney.Mail{From: s.cfg.Address, MessageID: n.Thread.MessageID, Arrived: s.now()}
		copy(probe.Fingerprint[:], n.Thread.MessageID)
		poll := tourney.Poll{Began: s.now(), Tolerance: s.ticks(3)}
		s.must(s.office.Receive(s.now(), tourney.Batch{Poll: poll, Mails: []tourney.Mail{probe}}))
	}
	return n.Topic != tourney.TopicProbe
}}
