package daemon

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

// saboteur alters what passes between the daemon and the office. Any of its hooks may be nil.
type saboteur struct {
	office
	poll   func(*tourney.Poll)
	mail   func(m *tourney.Mail, now time.Time, searched bool) (keep bool)
	notice func(*tourney.Notice) (keep bool)
}

func (s saboteur) alter(poll tourney.Poll) tourney.Poll {
	if s.poll != nil {
		s.poll(&poll)
	}
	return poll
}

func (s saboteur) Receive(now time.Time, batch tourney.Batch) error {
	mails := batch.Mails
	batch.Poll, batch.Mails = s.alter(batch.Poll), nil
	for _, m := range mails {
		if s.mail == nil || s.mail(&m, now, batch.Searched) {
			batch.Mails = append(batch.Mails, m)
		}
	}
	return s.office.Receive(now, batch)
}

func (s saboteur) Sweep(now time.Time, poll tourney.Poll, searched []tourney.GameID) (tourney.Round, error) {
	return s.office.Sweep(now, s.alter(poll), searched)
}

func (s saboteur) Pending(now time.Time, most, dailyCap int) (tourney.Due, error) {
	due, err := s.office.Pending(now, most, dailyCap)
	if err != nil || s.notice == nil {
		return due, err
	}
	var dropped []tourney.Delivery
	for i, n := range slices.Backward(due.Notices) {
		if !s.notice(&due.Notices[i]) {
			dropped = append(dropped, tourney.Delivery{Notice: n, At: now})
			due.Notices = slices.Delete(due.Notices, i, i+1)
		}
	}
	_, err = s.Delivered(now, dropped)
	return due, err
}

func TestSimulationCatchesSabotage(t *testing.T) {
	for _, tt := range []struct {
		name   string
		breach string
		saboteur
	}{
		{"downtime is not given back", "lost on time", saboteur{
			poll: func(p *tourney.Poll) { p.Interrupted, p.Tolerance = false, 1000*day },
		}},
		{"no clock ever runs", "unlimited time", saboteur{
			poll: func(p *tourney.Poll) { p.Interrupted = true },
		}},
		{"fingerprints are ignored", "took effect twice", saboteur{
			mail: func(m *tourney.Mail, _ time.Time, _ bool) bool {
				_, _ = rand.Read(m.Fingerprint[:])
				return true
			},
		}},
		{"a mail is dropped", "came in time and was not played", saboteur{
			mail: func(m *tourney.Mail, _ time.Time, _ bool) bool { return m.Fingerprint[0]%2 == 0 },
		}},
		{"other folders are not searched", "its player lost on time", saboteur{
			mail: func(_ *tourney.Mail, _ time.Time, searched bool) bool { return !searched },
		}},
		{"mail counts from when it is read", "came in time and was not played", saboteur{
			mail: func(m *tourney.Mail, now time.Time, _ bool) bool {
				m.Arrived = now
				return true
			},
		}},
		{"receipts are lost", "no receipt was sent", saboteur{
			notice: func(n *tourney.Notice) bool { return n.Topic != tourney.TopicReceipt },
		}},
		{"a retry gets a new Message-ID", "changed its Message-ID", saboteur{
			notice: func(n *tourney.Notice) bool {
				n.Thread.MessageID += strings.ToLower(rand.Text())
				return true
			},
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			caught := false
			for seed := 1; !caught && seed <= 40; seed++ {
				t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
					breach := simulate(t, seed, map[string]int{}, func(o office) office {
						tt.office = o
						return tt.saboteur
					})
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
