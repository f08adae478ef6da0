package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/daemon"
	"chesspost/internal/mailclient"
	"chesspost/internal/sampleplayer"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/tourney"
)

const (
	day          = 24 * time.Hour
	championship = tourney.EventID("championship")
	// chatEvery is how many turns there are to each that comes with words for the opponent.
	chatEvery = 10
	// drawFrom is the turn with which a draw is offered, and then agreed. Bare kings would go on for ever.
	drawFrom = 11
)

// mailChoice is what all the players of a championship have asked for.
type mailChoice struct {
	name, target      string
	noReceipts, daily bool
	met               func(perTurn float64) bool
}

var mailChoices = []mailChoice{
	{"by default", "at most 2.6", false, false, func(n float64) bool { return n <= 2.6 }},
	{"with `receipts off`", "at most 1.5", true, false, func(n float64) bool { return n <= 1.5 }},
	{"with `mail daily` as well", "under 1", true, true, func(n float64) bool { return n < 1 }},
}

// habits say how often players answer their mail: after one day, or up to so many at random.
var habits = []struct {
	name     string
	mostDays int
}{{"daily", 1}, {"every 1 to 6 days", 6}}

// mails times nothing, and so does all its work while the other measures prepare.
func (b *bench) mails(ctx context.Context) (taking, error) {
	var rows []row
	players, seasons := b.size(21, 3), b.size(4, 1) // the draw is secret, so no two seasons are alike
	for _, habit := range habits[:b.size(len(habits), 1)] {
		for _, choice := range mailChoices {
			var mails, turns int
			for seed := range uint64(seasons) {
				s := &season{choice: choice, mostDays: habit.mostDays, random: rand.New(rand.NewPCG(seed, 2))}
				if err := s.play(ctx, b.scratch, players); err != nil {
					return nil, err
				}
				mails, turns = mails+s.mails, turns+s.turns
			}
			perTurn := float64(mails) / float64(turns)
			rows = append(rows, row{
				fmt.Sprintf("Mails a turn %s, with %d players who answer %s", choice.name, players, habit.name),
				choice.target, fmt.Sprintf("%.2f: %s mails for %s turns", perTurn, grouped(mails), grouped(turns)),
				choice.met(perTurn),
			})
		}
	}
	return func(context.Context) ([]row, error) { return rows, nil }, nil
}

// season is one championship, played by mail through an office whose clock moves an hour at a time.
type season struct {
	choice   mailChoice
	mostDays int

	cfg     *config.Config
	office  *tourney.Office
	now     time.Time
	random  *rand.Rand
	members []*member
	// incoming has reached the club's mailbox since the last poll.
	incoming []tourney.Mail
	// mails counts all that were sent, to anyone, and turns all that were played.
	mails, turns int
}

// member is a sample player, and the latest mail that has asked them for each turn.
type member struct {
	address   string
	nextVisit time.Time
	asked     map[tourney.GameID]request
}

type request struct {
	mail *mailclient.Mail
	game *tourney.Game
}

func (s *season) play(ctx context.Context, scratch string, players int) error {
	dir, err := os.MkdirTemp(scratch, "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s.now = time.Date(2027, 1, 10, 12, 0, 0, 0, time.UTC)
	s.cfg = &config.Config{
		DataDir: dir, Address: "chess@example.org", Director: "director@example.org", DigestEvery: 7 * day,
	}
	if s.office, err = daemon.OpenOffice(s.cfg, true); err != nil {
		return err
	}
	defer s.office.Close()
	for err = s.start(players); err == nil; s.now = s.now.Add(time.Hour) {
		var over bool
		if over, err = s.hour(ctx); over {
			return s.countTurns()
		}
	}
	return err
}

func (s *season) do(r tourney.Request) error { return carryOut(s.office, s.now, r) }

func (s *season) start(players int) error {
	create := tourney.CreateEvent{Settings: tourney.DefaultSettings()}
	settings := &create.Settings
	settings.ID, settings.Name, settings.StandingsEvery = championship, "Sample Championship", 28*day
	settings.Variant, settings.Start = "progressive", "fischer"
	settings.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: 7, Advance: 2}, {Name: "Final"}}
	for i := range players {
		m := &member{address: playerUser(i) + "@example.net", asked: map[tourney.GameID]request{}}
		m.nextVisit, s.members = s.now.Add(time.Duration(1+s.random.IntN(24))*time.Hour), append(s.members, m)
		create.Entrants = append(create.Entrants, tourney.Entrant{
			ID: tourney.PlayerID(playerUser(i)), Name: fmt.Sprint("Sample Player ", i), Email: m.address,
		})
	}
	err := s.do(create)
	for _, p := range create.Entrants {
		choice := tourney.EditPlayer{Player: p.ID, NoReceipts: &s.choice.noReceipts, DailyMail: &s.choice.daily}
		err = errors.Join(err, s.do(choice))
	}
	return errors.Join(err, s.do(tourney.StartEvent{Event: championship}))
}

// hour has those answer whose time it is, and then does the daemon's and the director's work.
func (s *season) hour(ctx context.Context) (over bool, err error) {
	for _, m := range s.members {
		if !m.nextVisit.After(s.now) {
			m.nextVisit = s.now.Add(time.Duration(1+s.random.IntN(s.mostDays)) * day)
			err = errors.Join(err, s.answer(ctx, m))
		}
	}
	poll := tourney.Poll{Began: s.now, Tolerance: 2 * time.Hour}
	err = errors.Join(err, ctx.Err(), s.office.Receive(s.now, tourney.Batch{Poll: poll, Mails: s.incoming}))
	s.incoming = nil
	round, errSweep := s.office.Sweep(s.now, poll, nil)
	if len(round.Searches) > 0 {
		errSweep = fmt.Errorf("a sample player ran out of time in game %s", round.Searches[0].Game)
	}
	errSend := s.send()
	event, errEvent := s.office.Event(championship)
	waiting, errOutbox := s.office.Outbox()
	err = errors.Join(err, errSweep, errSend, errEvent, errOutbox)
	if err == nil && event.Phase == tourney.BetweenStages {
		err = s.advance()
	}
	return err == nil && event.Phase == tourney.Ended && len(waiting) == 0, err
}

// advance starts the final, with all who are tied for a place in it.
func (s *season) advance() error {
	standings, err := s.office.Standings(s.now, championship)
	if err != nil {
		return err
	}
	request := tourney.AdvanceEvent{Event: championship}
	for _, group := range standings.Stages[0].Groups {
		for _, row := range group.Rows {
			if row.Prospect == tourney.Tied {
				request.Choose = append(request.Choose, row.Player.ID)
			}
		}
	}
	return s.do(request)
}

// send writes and delivers all the mail that is due.
func (s *season) send() error {
	due, err := s.office.Pending(s.now, 1000, 0)
	if err != nil || len(due.Notices) == 0 {
		return err
	}
	var deliveries []tourney.Delivery
	for _, n := range due.Notices {
		message, err := reports.Mail(n, daemon.Club(s.cfg))
		if err != nil {
			return err
		}
		if n.Topic == tourney.TopicRefusal || n.Topic == tourney.TopicConfirm {
			return fmt.Errorf("a sample player's turn was not played:\n%s", message.Text)
		}
		s.mails++
		deliveries = append(deliveries,
			tourney.Delivery{Notice: n, At: s.now, Subject: message.Subject, Text: message.Text})
		s.deliver(n, &mailclient.Mail{
			From: s.cfg.Address, To: n.To.Email, Subject: message.Subject, Text: message.Text,
			MessageID: n.Thread.MessageID, References: n.Thread.References,
		})
	}
	_, err = s.office.Delivered(s.now, deliveries)
	return err
}

func (s *season) deliver(n tourney.Notice, mail *mailclient.Mail) {
	if n.Topic == tourney.TopicProbe {
		probe := tourney.Mail{From: s.cfg.Address, MessageID: mail.MessageID, Arrived: s.now}
		copy(probe.Fingerprint[:], mail.MessageID)
		s.incoming = append(s.incoming, probe)
	}
	asking := []tourney.Topic{tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicBoard}
	for _, m := range s.members {
		for _, part := range append(n.Parts, n) {
			if m.address == mail.To && slices.Contains(asking, part.Topic) {
				m.asked[part.Game.ID] = request{mail, part.Game}
			}
		}
	}
}

// answer plays every turn that a member has been asked for, with one reply to each mail.
func (s *season) answer(ctx context.Context, m *member) error {
	var mails []*mailclient.Mail
	texts := map[*mailclient.Mail]string{}
	for _, id := range slices.Sorted(maps.Keys(m.asked)) {
		r := m.asked[id]
		position, err := r.game.Position(len(r.game.Turns))
		if err != nil {
			return err
		}
		if texts[r.mail] == "" {
			mails = append(mails, r.mail)
		}
		if s.choice.daily {
			texts[r.mail] += fmt.Sprintf("game %s\n", id)
		}
		texts[r.mail] += position.Variant().Join(sampleplayer.New(s.random.Uint64()).Choose(ctx, position, false)) +
			"\n"
		if position.Number() >= drawFrom {
			texts[r.mail] += "\ndraw\n"
		}
		if s.random.IntN(chatEvery) == 0 {
			texts[r.mail] += "\nThis is a lively one.\n\n"
		}
	}
	clear(m.asked)
	for _, mail := range mails {
		reply := mailer.Parse(mail.Reply(strings.TrimSpace(texts[mail])).Bytes(), mailer.ParseOptions{})
		received, err := daemon.ToMail(reply, mailer.Entry{Arrived: s.now})
		if err != nil {
			return err
		}
		s.incoming = append(s.incoming, received)
	}
	return nil
}

func (s *season) countTurns() error {
	games, err := s.office.Games(s.now, championship)
	for _, g := range games {
		s.turns += len(g.Turns)
	}
	return err
}
