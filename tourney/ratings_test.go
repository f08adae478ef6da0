package tourney_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// ratings lists each player as "id rating±deviation/games".
func (c *club) ratings() string {
	var list []string
	for _, p := range must(c.office.Ratings(c.now, "progressive")) {
		list = append(list,
			fmt.Sprintf("%s %.1f±%.1f/%d", p.Player, p.Present.Rating, p.Present.Deviation, p.Present.Games))
	}
	return strings.Join(list, ", ")
}

func (c *club) expectRatings(want string) {
	c.Helper()
	if got := c.ratings(); got != want {
		c.Errorf("the ratings are %q, want %q", got, want)
	}
}

func TestOnlyAResultThatWasPlayedForIsRated(t *testing.T) {
	rule := func(results ...rules.Result) func(*club, tourney.Game) {
		return func(c *club, g tourney.Game) {
			for _, result := range results {
				c.decide(g, result)
			}
		}
	}
	resign := func(c *club, g tourney.Game) {
		c.do(tourney.EnterCommand{Game: g.ID, Player: g.Black.ID, Command: tourney.Resign})
	}
	afterExpiry := func(then func(*club, tourney.Game)) func(*club, tourney.Game) {
		return func(c *club, g tourney.Game) {
			for range 9 {
				c.pass(day)
			}
			then(c, g)
		}
	}
	for _, tt := range []struct {
		name   string
		turns  int
		expiry tourney.ExpiryPolicy
		end    func(*club, tourney.Game)
		rated  bool
	}{
		{"in play", 2, tourney.ExpiryForfeits, rule(), false},
		{"resigned", 2, tourney.ExpiryForfeits, resign, true},
		{"resigned without a move", 1, tourney.ExpiryForfeits, resign, false},
		{"adjudicated", 2, tourney.ExpiryForfeits, rule(rules.Draw), true},
		{"ruled before any move", 0, tourney.ExpiryForfeits, rule(rules.WhiteWins), false},
		{"both lose", 2, tourney.ExpiryForfeits, rule(rules.WhiteWins, rules.BothLose), false},
		{"lost on time", 2, tourney.ExpiryForfeits, afterExpiry(rule()), false},
		{"a loss on time upheld", 2, tourney.ExpiryForfeits, afterExpiry(rule(rules.BlackWins)), false},
		{"a loss on time overruled", 2, tourney.ExpiryForfeits, afterExpiry(rule(rules.Draw)), true},
		{"ruled lost for lateness", 2, tourney.ExpiryByDirector, afterExpiry(rule(rules.BlackWins)), false},
		{"ruled won though late", 2, tourney.ExpiryByDirector, afterExpiry(rule(rules.WhiteWins)), true},
		{"void", 2, tourney.ExpiryForfeits, func(c *club, g tourney.Game) {
			resign(c, g)
			c.do(tourney.Ruling{Game: g.ID, Action: tourney.Void})
		}, false},
		{"withdrawn", 2, tourney.ExpiryForfeits, func(c *club, g tourney.Game) {
			c.do(tourney.Withdraw{Event: "cup", Player: g.Black.ID, Rule: tourney.WithdrawalForfeits})
		}, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := newClub(t)
			c.start(cup(func(s *tourney.Settings) { s.OnExpiry = tt.expiry }), samples(2))
			c.enter(1, []string{"e4", "e5, a6"}[:tt.turns]...)
			c.pass(time.Minute)
			tt.end(c, c.game(1))
			g := c.game(1)
			if list := c.ratings(); (list != "") != tt.rated || (g.RatedIn != 0) != tt.rated ||
				g.Status == tourney.Playing && tt.name != "in play" {
				t.Errorf("%s by %s gives the ratings %q and the month %d", g.Status, g.Reason, list, g.RatedIn)
			}
		})
	}
}

func TestRatingsFollowTheCalendarRulingsAndErasure(t *testing.T) {
	c := newClub(t)
	c.create(nil, samples(2))
	c.do(rows("p01|p02|1-0|||||2027-01-02"))
	c.expectRatings("p01 1662.3±290.3/1, p02 1337.7±290.3/1")
	c.now = c.now.AddDate(1, 0, 0)
	c.expectRatings("p01 1662.3±292.6/1, p02 1337.7±292.6/1")
	c.do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.BlackWins, Quiet: true})
	c.do(tourney.ForgetPlayer{Player: "p01"})
	c.expectRatings("p02 1662.3±292.6/1, former-1 1337.7±292.6/1")
	c.now = c.now.AddDate(40, 0, 0)
	c.expectRatings("p02 1662.3±350.0/1, former-1 1337.7±350.0/1")
	if other := must(c.office.Ratings(c.now, "alice")); len(other) > 0 {
		t.Errorf("another variant has the ratings %v", other)
	}
}

func TestAMonthIsTheDirectorsButAnImportedDayKeepsItsOwn(t *testing.T) {
	office := must(tourney.Open(filepath.Join(t.TempDir(), "chesspost.db"),
		tourney.Options{Create: true, Zone: time.FixedZone("NZDT", 13*60*60)}))
	defer office.Close()
	c := &club{t, office, time.Date(2027, 1, 31, 11, 30, 0, 0, time.UTC)}
	c.create(nil, samples(3))
	c.do(rows("p01|p02|1-0|||||1996-12-31", "p02|p03|1-0", "p03|p01|*|1. e4 2. e5, a6"))
	c.now = c.now.Add(30 * time.Minute)
	c.decide(c.game(3), rules.Draw)
	var months []string
	for _, g := range c.games() {
		months = append(months, g.RatedIn.Start().Format("Jan 2006"))
	}
	if want := []string{"Dec 1996", "Dec 1996", "Feb 2027"}; !slices.Equal(months, want) {
		t.Errorf("the games count in %v, want %v", months, want)
	}
}

func TestRatingsSeedOnlyAnEventThatAsksForIt(t *testing.T) {
	c := newClub(t)
	c.create(nil, samples(2))
	c.do(rows("p01|p02|1-0"))
	entrants := samples(4)
	entrants[1].Rating, entrants[2].Rating = 2400, 1900
	for seeding, want := range map[tourney.Seeding]map[tourney.PlayerID]int{
		"":                    {"p01": 0, "p02": 2400, "p03": 1900, "p04": 0},
		tourney.SeedByRatings: {"p01": 1662, "p02": 1338, "p03": 1900, "p04": 1500},
	} {
		id := tourney.EventID("next" + seeding)
		c.start(cup(func(s *tourney.Settings) { s.ID, s.Seeding = id, seeding }), entrants)
		draw, got := must(c.office.Event(id)).Draws[0], map[tourney.PlayerID]int{}
		for _, p := range draw.Players {
			got[p.ID] = p.Rating
		}
		if err := draw.Verify(); err != nil || !maps.Equal(got, want) {
			t.Errorf("seeding %q: the hat has %v, want %v; %v", seeding, got, want, err)
		}
	}
}
