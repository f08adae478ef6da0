package tourney

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

const sampleDirector = "director@example.org"

// sampleOffice is an office whose mail is read word for word.
type sampleOffice struct {
	*testing.T
	*Office
	now   time.Time
	path  string
	setup sampleSetup
	// sent is all the mail that has gone out, and people counts those who have been made up.
	sent   []Notice
	people int
}

// sampleSetup is what differs among the options of sample offices.
type sampleSetup struct{ Account, Deputy, WebURL string }

// sampleBody is a mail's text, as it would be read. Parts are what it says under each game's line.
type sampleBody struct {
	Message
	Parts []Message `json:",omitempty"`
}

func (s sampleSetup) options() Options {
	return Options{
		Create: true, Address: "chess@example.org", Director: sampleDirector, DigestEvery: day,
		Account: s.Account, Deputy: s.Deputy, WebURL: s.WebURL, Split: splitSample,
		Read: func(m Mail, _ Context) (said Message, err error) {
			err = json.Unmarshal(m.Body, &said)
			return said, err
		},
	}
}

func splitSample(m Mail, _ Context) (parts []Mail, err error) {
	var body sampleBody
	err = json.Unmarshal(m.Body, &body)
	for _, said := range slices.Insert(body.Parts, 0, body.Message) {
		parts = append(parts, Mail{Part: &Part{Game: said.Game}, Text: said.Turn, Body: sure(json.Marshal(said))})
	}
	return parts, err
}

func (s sampleSetup) open(t *testing.T, path string, now time.Time) *sampleOffice {
	t.Helper()
	office, err := Open(path, s.options())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { office.Close() })
	return &sampleOffice{T: t, Office: office, now: now, path: path, setup: s}
}

func openSample(t *testing.T, path string, now time.Time) *sampleOffice {
	t.Helper()
	return sampleSetup{}.open(t, path, now)
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (a *sampleOffice) do(requests ...Request) {
	a.Helper()
	for _, r := range requests {
		if outcome, err := a.Do(a.now, r); err != nil || outcome.Refused != "" {
			a.Fatalf("%T: %v %s", r, err, outcome.Refused)
		}
	}
}

func (a *sampleOffice) poll() Poll { return Poll{Began: a.now, Tolerance: 100 * day} }

func (a *sampleOffice) sweep(later time.Duration) {
	a.now = a.now.Add(later)
	var searched []GameID
	for _, s := range sure(a.Sweep(a.now, a.poll(), nil)).Searches {
		searched = append(searched, s.Game)
	}
	sure(a.Sweep(a.now, a.poll(), searched))
}

func saying(commands ...Command) Message { return Message{Commands: commands} }

func typing(line string) Message { return Message{Words: line, Typed: []TypedLine{{Text: line}}} }

func replyTo(n Notice) Mail {
	return Mail{From: n.To.Email, Subject: "Re: " + n.Thread.Tag, MessageID: "reply@example.org",
		References: []string{n.Thread.MessageID}}
}

// deliver puts a mail in the mailbox, and has it read. body is a [Message] or a [sampleBody], if it can be read.
func (a *sampleOffice) deliver(m Mail, body any) {
	a.Helper()
	m.Arrived, m.Body = cmp.Or(m.Arrived, a.now), sure(json.Marshal(body))
	m.Fingerprint = sha256.Sum256(sure(json.Marshal(m)))
	if err := a.Receive(a.now, Batch{Poll: a.poll(), Mails: []Mail{m},
		Cursors: []Cursor{{"INBOX", 7, 20, 3}}}); err != nil {
		a.Fatal(err)
	}
}

func (a *sampleOffice) receive(m Mail, said Message) {
	a.Helper()
	a.deliver(m, said)
}

func (a *sampleOffice) reply(n Notice, said Message) {
	a.Helper()
	a.deliver(replyTo(n), said)
}

func (a *sampleOffice) due() []Notice { return sure(a.Pending(a.now, 10000, 0)).Notices }

// send sends the waiting mails that are wanted, and leaves the rest in the outbox.
func (a *sampleOffice) send(wanted func(Notice) bool) (sent []Notice) {
	var deliveries []Delivery
	for _, n := range a.due() {
		if wanted(n) {
			sent = append(sent, n)
			deliveries = append(deliveries,
				Delivery{Notice: n, At: a.now, Subject: "Sample " + n.Thread.Tag, Text: "Sample text"})
		}
	}
	sure(a.Delivered(a.now, deliveries))
	a.sent = append(a.sent, sent...)
	return sent
}

// post sends the outbox, and returns the latest mail of one topic for each game.
func (a *sampleOffice) post(topic Topic) map[GameID]Notice {
	latest := map[GameID]Notice{}
	for _, n := range a.send(func(Notice) bool { return true }) {
		if n.Topic == topic && n.Game != nil {
			latest[n.Game.ID] = n
		}
	}
	return latest
}

// latest sends the mails of a topic that are wanted, and returns the last such mail that has ever gone out.
func (a *sampleOffice) latest(topic Topic, wanted func(Notice) bool) Notice {
	a.Helper()
	fits := func(n Notice) bool { return n.Topic == topic && wanted(n) }
	a.send(fits)
	for _, n := range slices.Backward(a.sent) {
		if fits(n) {
			return n
		}
	}
	a.Fatalf("there is no such %s", topic)
	return Notice{}
}

func (a *sampleOffice) mailIn(id GameID, topic Topic) Notice {
	a.Helper()
	return a.latest(topic, func(n Notice) bool { return n.Game != nil && n.Game.ID == id })
}

func (a *sampleOffice) mailTo(address string, topic Topic) Notice {
	a.Helper()
	return a.latest(topic, func(n Notice) bool { return n.To.Email == address })
}

// answer replies to a game's latest prompt.
func (a *sampleOffice) answer(id GameID, said Message) {
	a.Helper()
	a.reply(a.mailIn(id, TopicPrompt), said)
}

func (a *sampleOffice) anyTurn(id GameID) string {
	g := sure(a.Game(a.now, id))
	return sure(g.Position(len(g.Turns))).RandomTurn(rand.New(rand.NewPCG(uint64(id), uint64(len(g.Turns))))).String()
}

// newcomers makes up some people, each rated lower than the one before.
func (a *sampleOffice) newcomers(count int) (people []Entrant) {
	for range count {
		a.people++
		name := fmt.Sprint("Sample ", a.people)
		people = append(people, Entrant{
			ID: idFromName(name), Name: name, Email: fmt.Sprintf("p%d@example.org", a.people), Rating: 2000 - a.people,
		})
	}
	return people
}

// sampleEvent is an event of chess in which each pair plays once.
func sampleEvent(name string) Settings {
	s := DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = EventID(strings.ReplaceAll(name, " ", "-")), "Sample "+name, "chess", 1
	return s
}

// start begins an event, and returns its games.
func (a *sampleOffice) start(s Settings, entrants ...Entrant) []Game {
	a.Helper()
	a.do(CreateEvent{Settings: s, Entrants: entrants}, StartEvent{Event: s.ID})
	return a.inPlay(s.ID)
}

// match begins a game between two newcomers, so that nothing else that happens touches it.
func (a *sampleOffice) match(s Settings) GameID {
	a.Helper()
	return a.start(s, a.newcomers(2)...)[0].ID
}

func (a *sampleOffice) inPlay(e EventID) []Game {
	return slices.DeleteFunc(sure(a.Games(a.now, e)), func(g Game) bool { return g.Status != Playing })
}
