package tourney_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

// mailClub is a club whose office reads mail. The players of game 1 go by "white" and "black",
// and everyone else by the local part of their address.
type mailClub struct {
	*club
	path    string
	options tourney.Options
	roles   map[string]string
	// last is the latest notice to each person, and context is what the latest mail was read by.
	last    map[string]tourney.Notice
	context tourney.Context
	mails   int
}

// newMailClub starts an event of orthodox chess, with a week for each turn and no reminders.
func newMailClub(t *testing.T, players int, changes ...func(*tourney.Settings)) *mailClub {
	t.Helper()
	c := &mailClub{
		club: &club{T: t, now: time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)},
		path: filepath.Join(t.TempDir(), "chesspost.db"), last: map[string]tourney.Notice{},
	}
	c.options = tourney.Options{
		Create: true, Address: "chess@example.org", Director: "director@example.org", Deputy: "deputy@example.org",
		AnswersPerHour: 8,
		Read: func(m tourney.Mail, context tourney.Context) (said tourney.Message, err error) {
			c.context, err = context, json.Unmarshal(m.Body, &said)
			return said, err
		},
	}
	c.office = must(tourney.Open(c.path, c.options))
	t.Cleanup(func() {
		if v, err := c.office.Verify(); err != nil || len(v.Damage)+len(v.Differences) > 0 {
			t.Errorf("the database does not verify: %+v, %v", v, err)
		}
		c.office.Close()
	})
	s := cup(func(s *tourney.Settings) { s.Variant, s.RemindBefore = "chess", nil })
	for _, change := range changes {
		change(&s)
	}
	c.do(tourney.CreateEvent{Settings: s, Entrants: samples(players)})
	c.do(tourney.StartEvent{Event: s.ID})
	c.roles = map[string]string{"white": string(c.game(1).White.ID), "black": string(c.game(1).Black.ID)}
	c.note(c.post())
	return c
}

// eachMailCase runs each case, as a subtest, in a club of its own.
func eachMailCase(t *testing.T, players int, cases map[string]func(*mailClub)) {
	for name, run := range cases {
		t.Run(name, func(t *testing.T) { run(newMailClub(t, players)) })
	}
}

func (c *mailClub) id(who string) tourney.PlayerID {
	if id, ok := c.roles[who]; ok {
		who = id
	}
	return tourney.PlayerID(who)
}

func (c *mailClub) address(who string) string { return string(c.id(who)) + "@example.org" }

// note remembers notices as the latest to their readers, and writes each as "reader topic: text".
func (c *mailClub) note(notices []tourney.Notice) (lines []string) {
	for _, n := range notices {
		who := strings.TrimSuffix(n.To.Email, "@example.org")
		c.last[who] = n
		for role, id := range c.roles {
			if who == id {
				who, c.last[role] = role, n
			}
		}
		text := strings.Join(slices.Concat([]string{n.Title, n.Quote, n.Chat, n.OwnChat}, n.Trial, n.Text), " ")
		lines = append(lines, fmt.Sprintf("%s %s: %s", who, n.Topic, text))
	}
	return lines
}

// expect sends the outbox, which must hold just the wanted mails, each "reader topic" or "reader topic: phrase".
func (c *mailClub) expect(want ...string) {
	c.Helper()
	got := c.note(c.post())
	left := slices.Clone(got)
	for _, wanted := range want {
		head, phrase, _ := strings.Cut(wanted, ": ")
		fits := func(line string) bool { return strings.HasPrefix(line, head+":") && strings.Contains(line, phrase) }
		if at := slices.IndexFunc(left, fits); at >= 0 {
			left = slices.Delete(left, at, at+1)
		}
	}
	if len(left) > 0 || len(got) != len(want) {
		c.Fatalf("sent:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// fresh returns a mail that answers nothing.
func (c *mailClub) fresh(who string) tourney.Mail { return tourney.Mail{From: c.address(who)} }

// reply returns an answer to the latest mail that someone was sent.
func (c *mailClub) reply(who string) tourney.Mail {
	n := c.last[who]
	return tourney.Mail{From: n.To.Email, Subject: "Re: " + n.Thread.Tag, References: []string{n.Thread.MessageID}}
}

// replyFrom is like reply, but comes from someone else's address.
func (c *mailClub) replyFrom(other, who string) tourney.Mail {
	m := c.reply(who)
	m.From = c.address(other)
	return m
}

func (c *mailClub) polled() tourney.Poll { return tourney.Poll{Began: c.now, Tolerance: 1000 * day} }

// arrive has the office read a mail a minute later. One with a time of arrival was found by a search.
func (c *mailClub) arrive(m tourney.Mail, said tourney.Message) {
	c.Helper()
	c.now, c.mails = c.now.Add(time.Minute), c.mails+1
	searched := !m.Arrived.IsZero()
	if !searched {
		m.Arrived = c.now
	}
	m.MessageID, m.Body = fmt.Sprintf("mail%d@example.org", c.mails), must(json.Marshal(said))
	m.Fingerprint = sha256.Sum256([]byte(m.MessageID))
	c.receive(tourney.Batch{Mails: []tourney.Mail{m}, Searched: searched})
}

func (c *mailClub) receive(batch tourney.Batch) {
	c.Helper()
	batch.Poll = c.polled()
	if err := c.office.Receive(c.now, batch); err != nil {
		c.Fatal(err)
	}
}

// send has the office read a mail, and expects some mails in return.
func (c *mailClub) send(m tourney.Mail, said tourney.Message, want ...string) {
	c.Helper()
	c.arrive(m, said)
	c.expect(want...)
}

// move plays a turn by a plain reply.
func (c *mailClub) move(who, turn string) {
	c.Helper()
	opponent := map[string]string{"white": "black", "black": "white"}[who]
	c.send(c.reply(who), turnOf(turn), who+" receipt", opponent+" prompt")
}

// sweep runs the timers after a time in which no mail came, and expects some mails.
func (c *mailClub) sweep(after time.Duration, searched []tourney.GameID, want ...string) tourney.Round {
	c.Helper()
	c.now = c.now.Add(after)
	round := must(c.office.Sweep(c.now, c.polled(), searched))
	c.expect(want...)
	return round
}

// wait runs the timers after a time in which the mailbox received and every game was searched for.
func (c *mailClub) wait(d time.Duration, want ...string) {
	c.Helper()
	c.now = c.now.Add(d)
	c.arrive(tourney.Mail{From: "list@example.net", Robot: "list mail"}, tourney.Message{})
	var all []tourney.GameID
	for _, g := range c.games() {
		all = append(all, g.ID)
	}
	c.sweep(0, all, want...)
}

// lostOnTime is the mail that follows when an event's only game ends.
var lostOnTime = []string{"white result", "black result", "director alert", "white standings", "black standings"}

// forfeit lets the player to move lose on time.
func (c *mailClub) forfeit() {
	c.Helper()
	c.wait(8*day, lostOnTime...)
}

// expectGame checks the turns of game 1, followed by its result and the reason if it has ended.
func (c *mailClub) expectGame(want string) {
	c.Helper()
	g := c.game(1)
	got := slices.Concat(g.Moves()...)
	if g.Status != tourney.Playing {
		got = append(got, fmt.Sprint(g.Result), g.Reason)
	}
	if strings.Join(got, " ") != want {
		c.Errorf("the game is %q, want %q", got, want)
	}
}

func (c *mailClub) expectJournal(phrase string) {
	c.Helper()
	entries := must(c.office.Journal(1))
	if !slices.ContainsFunc(entries, func(e tourney.JournalEntry) bool { return strings.Contains(e.Text, phrase) }) {
		c.Errorf("the journal lacks %q: %+v", phrase, entries)
	}
}

func turnOf(turn string, commands ...tourney.Command) tourney.Message {
	return tourney.Message{Turn: turn, Numbered: strings.Contains(turn, "."), Commands: commands}
}

func saying(commands ...tourney.Command) tourney.Message { return tourney.Message{Commands: commands} }

func naming(event string, command tourney.Command) tourney.Message {
	return tourney.Message{Event: event, Commands: []tourney.Command{command}}
}

var sayYes, sayNo, sayResign = saying(tourney.Yes), saying(tourney.No), saying(tourney.Resign)
