package tourney_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

const day = 24 * time.Hour

// club is an office with a clock that only the test moves.
type club struct {
	*testing.T
	office *tourney.Office
	now    time.Time
}

func newClub(t *testing.T) *club {
	t.Helper()
	office, err := tourney.Open(filepath.Join(t.TempDir(), "chesspost.db"),
		tourney.Options{Create: true, Address: "chess@example.org", Director: "director@example.org"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if v, err := office.Verify(); err != nil || len(v.Damage)+len(v.Differences) > 0 {
			t.Errorf("the database does not verify: %+v, %v", v, err)
		}
		office.Close()
	})
	return &club{t, office, time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)}
}

// must is for reads that cannot fail in a sound test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c *club) do(r tourney.Request) tourney.Outcome {
	c.Helper()
	outcome, err := c.office.Do(c.now, r)
	if err != nil || outcome.Refused != "" {
		c.Fatalf("%T %+v: %v %s", r, r, err, outcome.Refused)
	}
	return outcome
}

func (c *club) refuses(r tourney.Request, mentions string) {
	c.Helper()
	outcome, err := c.office.Do(c.now, r)
	if err != nil || !strings.Contains(outcome.Refused, mentions) {
		c.Errorf("%T %+v: refused with %q (error %v), want a refusal that mentions %q", r, r, outcome.Refused, err,
			mentions)
	}
}

func samples(n int) []tourney.Entrant {
	entrants := make([]tourney.Entrant, n)
	for i := range entrants {
		id := fmt.Sprintf("p%02d", i+1)
		entrants[i] = tourney.Entrant{ID: tourney.PlayerID(id), Name: "Sample " + id, Email: id + "@example.org"}
	}
	return entrants
}

func cup(change func(*tourney.Settings)) tourney.Settings {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = "cup", "Sample Cup", "progressive", 1
	if change != nil {
		change(&s)
	}
	return s
}

// start creates and starts an event, and sends its first mail.
func (c *club) start(s tourney.Settings, entrants []tourney.Entrant) {
	c.Helper()
	c.do(tourney.CreateEvent{Settings: s, Entrants: entrants})
	c.do(tourney.StartEvent{Event: s.ID})
	c.post()
}

// post sends the whole outbox and returns it.
func (c *club) post() []tourney.Notice {
	c.Helper()
	due := must(c.office.Pending(c.now, 100000, 0))
	if len(due.Broken) > 0 {
		c.Fatalf("a notice is broken: %s", due.Broken[0].Error)
	}
	var deliveries []tourney.Delivery
	for _, n := range due.Notices {
		deliveries = append(deliveries, tourney.Delivery{Notice: n, At: c.now})
	}
	must(c.office.Delivered(c.now, deliveries))
	return due.Notices
}

// pass lets time go by with a daemon in service, and returns the mail of the sweep at its end.
func (c *club) pass(d time.Duration) []tourney.Notice {
	c.Helper()
	c.now = c.now.Add(d)
	poll := tourney.Poll{Began: c.now, Tolerance: 1000 * day}
	arrival := tourney.Mail{Arrived: c.now, From: "list@example.net", Robot: "list mail"}
	copy(arrival.Fingerprint[:], c.now.Format(time.RFC3339))
	if err := c.office.Receive(c.now, tourney.Batch{Poll: poll, Mails: []tourney.Mail{arrival}}); err != nil {
		c.Fatal(err)
	}
	var searched []tourney.GameID
	for _, search := range must(c.office.Sweep(c.now, poll, nil)).Searches {
		searched = append(searched, search.Game)
	}
	must(c.office.Sweep(c.now, poll, searched))
	return c.post()
}

func (c *club) game(id tourney.GameID) tourney.Game { return must(c.office.Game(c.now, id)) }
func (c *club) games() []tourney.Game               { return must(c.office.Games(c.now, "cup")) }
func (c *club) standings() tourney.Standings        { return must(c.office.Standings(c.now, "cup")) }

func (c *club) gamesOf(p tourney.PlayerID) []tourney.Game {
	return slices.DeleteFunc(c.games(), func(g tourney.Game) bool { return g.White.ID != p && g.Black.ID != p })
}

func (c *club) row(stage int, p tourney.PlayerID) tourney.Row {
	c.Helper()
	for _, group := range c.standings().Stages[stage].Groups {
		if at := slices.IndexFunc(group.Rows, func(r tourney.Row) bool { return r.Player.ID == p }); at >= 0 {
			return group.Rows[at]
		}
	}
	c.Fatalf("%s has no row in stage %d", p, stage)
	return tourney.Row{}
}

func (c *club) decide(g tourney.Game, result rules.Result) {
	c.Helper()
	c.do(tourney.Ruling{Game: g.ID, Action: tourney.SetResult, Result: result})
}

// decideAll gives every game being played to the player with the lower id.
func (c *club) decideAll() {
	c.Helper()
	for _, g := range c.games() {
		if g.Status == tourney.Playing && g.White.ID < g.Black.ID {
			c.decide(g, rules.WhiteWins)
		} else if g.Status == tourney.Playing {
			c.decide(g, rules.BlackWins)
		}
	}
}

// anyTurn returns a legal turn for the player to move.
func (c *club) anyTurn(id tourney.GameID) tourney.EnterTurn {
	g := c.game(id)
	turn := must(g.Position(len(g.Turns))).RandomTurn(rand.New(rand.NewPCG(uint64(id), 1)))
	return tourney.EnterTurn{Game: id, Turn: turn.String()}
}

func (c *club) enter(id tourney.GameID, turns ...string) {
	c.Helper()
	for _, turn := range turns {
		c.do(tourney.EnterTurn{Game: id, Turn: turn})
	}
}

// readers lists who gets the notices that mention something, by address or else by id.
func readers(notices []tourney.Notice, topic tourney.Topic, mentions string) []string {
	var to []string
	for _, n := range notices {
		if n.Topic == topic && strings.Contains(n.Title+" "+strings.Join(n.Text, " ")+" "+n.Quote, mentions) {
			to = append(to, strings.TrimSuffix(n.To.Email, "@example.org"))
		}
	}
	slices.Sort(to)
	return to
}

func (c *club) expectReaders(notices []tourney.Notice, topic tourney.Topic, mentions string, want ...string) {
	c.Helper()
	if got := readers(notices, topic, mentions); !slices.Equal(got, want) {
		c.Errorf("%s mentioning %q went to %v, want %v", topic, mentions, got, want)
	}
}
