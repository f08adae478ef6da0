package tourney_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestTheDirectorsOwnGroupsAndStartsAreUsedAndRecordedAsChosen(t *testing.T) {
	c, entrants := newClub(t), samples(9)
	for i, group := range strings.Split("North,2,Group north,10,2,NORTH,10,North,North", ",") {
		entrants[i].Group = group
	}
	c.start(cup(func(s *tourney.Settings) {
		s.Start = "shuffle"
		s.Stages = []tourney.StagePlan{{Name: "Groups", Advance: 1, Starts: "nrnkbrqb\n0"}, {Name: "Final"}}
	}), entrants)
	d := must(c.office.Event("cup")).Draws[0]
	var groups []string
	for _, gr := range d.Groups {
		groups = append(groups, fmt.Sprint(gr.Name, slices.Sorted(slices.Values(gr.Players))))
	}
	if got := strings.Join(groups, " "); got != "2[p02 p05] 10[p04 p07] North[p01 p03 p06 p08 p09]" {
		t.Errorf("the groups are %s", got)
	}
	had := map[string]bool{}
	for _, g := range c.gamesOf("p01") {
		had[fmt.Sprint(g.Group, g.Setup, g.White.ID == "p01")] = true
	}
	if len(had) != 4 || !had["North{NRNKBRQB none } true"] || !had["North{BBQNNRKR none } false"] {
		t.Errorf("p01 has %v, want each start with each colour, and the event's way of castling", had)
	}
	const caveat = "The director chose the groups and the start positions, which were not drawn."
	if err := d.Verify(); err != nil || !slices.Equal(d.Caveats(), []string{caveat}) {
		t.Errorf("the record gives %v and says %q", err, d.Caveats())
	}
	d.Chosen = nil
	if d.Verify() == nil {
		t.Error("a record that hides what was chosen verifies")
	}
	c.decideAll()
	c.do(tourney.AdvanceEvent{Event: "cup"})
	if final := must(c.office.Event("cup")).Draws[1]; len(final.Groups) != 1 || final.Caveats() != nil ||
		final.Verify() != nil {
		t.Errorf("the final is drawn as %+v", final)
	}
}

func TestFaultyGroupsAndStartsAreNamed(t *testing.T) {
	for want, given := range map[string][2]string{
		"players[2].group: p03 has no group":        {"A,A,,B", ""},
		"players[3].group: p04 is alone":            {"A,A,A,B", ""},
		`stages[0].starts[1]: "fischer" is 960`:     {",,,", "518\nfischer"},
		`stages[0].starts[0]: "KKKK" is not a back`: {",,,", "KKKK"},
	} {
		r := tourney.CreateEvent{Settings: cup(nil), Entrants: samples(4)}
		for i, group := range strings.Split(given[0], ",") {
			r.Entrants[i].Group = group
		}
		r.Settings.Stages = []tourney.StagePlan{{Name: "All", Starts: given[1]}}
		if err := r.Check(""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestALateEntrantMeetsEveryoneAsOftenAsTheOthersDo(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) {
		s.Cycles, s.Start, s.Withdrawal = 0, "fischer", tourney.WithdrawalForfeits
	}),
		samples(5))
	c.do(tourney.Withdraw{Event: "cup", Player: "p05"})
	c.post()
	late := samples(6)[5:]
	c.refuses(tourney.AddEntrants{Event: "cup", Entrants: late}, "--late")
	c.do(tourney.EnterLate{Event: "cup", Entrants: late})
	c.refuses(tourney.EnterLate{Event: "cup", Entrants: late}, "already plays")
	mail := c.post()
	c.expectReaders(mail, tourney.TopicWelcome, "", "p06")
	c.expectReaders(mail, tourney.TopicNote, "2 more games", "p01", "p02", "p03", "p04")
	c.expectReaders(mail, tourney.TopicPrompt, "", "p01", "p02", "p03", "p04", "p06", "p06", "p06", "p06")
	if row := c.row(0, "p06"); row.Score != 2 || row.Remaining != 8 {
		t.Errorf("the row is %+v, want the two defaults that the others had", row)
	}
	d := must(c.office.Event("cup")).Draws[0]
	for _, g := range c.gamesOf("p06") {
		if !slices.ContainsFunc(d.Drawn, func(s tourney.DrawnStart) bool { return s.Rank == g.Setup.Rank }) {
			t.Errorf("game %s has a position that the stage does not share", g.ID)
		}
	}
	if err := d.Verify(); err != nil || !slices.Equal(d.Caveats(), []string{"p06 joined group A after the draw."}) {
		t.Errorf("the record gives %v and says %q", err, d.Caveats())
	}
	c.decideAll()
	if !c.standings().Final {
		t.Error("the event has not ended")
	}
}

func TestALateEntrantJoinsTheNamedGroupOrTheSmallest(t *testing.T) {
	c, people := newClub(t), samples(8)
	c.start(cup(twoStages), people[:5])
	people[6].Group, people[7].Group = "a", "C"
	c.do(tourney.EnterLate{Event: "cup", Entrants: people[5:7]})
	c.refuses(tourney.EnterLate{Event: "cup", Entrants: people[7:]}, `no group "C". It has A and B`)
	if first, second := c.gamesOf("p06"), c.gamesOf("p07"); first[0].Group == second[0].Group || len(first) != 2 {
		t.Errorf("they have %d games, and a place in group %s", len(first), second[0].Group)
	}
	c.decideAll()
	c.refuses(tourney.EnterLate{Event: "cup", Entrants: people[7:]}, "Groups has ended")
}

func TestUnderKeepFinishedGamesStandAndTheRestAreVoid(t *testing.T) {
	for name, r := range map[string]struct{ event, stage, once tourney.WithdrawalRule }{
		"event": {"keep", "", ""}, "stage": {"void", "keep", ""}, "once": {"void", "forfeit", "keep"},
	} {
		c := newClub(t)
		c.start(cup(func(s *tourney.Settings) {
			s.Withdrawal, s.Stages = r.event, []tourney.StagePlan{{Name: "All", Withdrawal: r.stage}}
		}), samples(7))
		for _, g := range c.gamesOf("p01")[:2] {
			c.decide(g, map[bool]rules.Result{true: rules.WhiteWins, false: rules.BlackWins}[g.White.ID == "p01"])
		}
		c.do(tourney.Withdraw{Event: "cup", Player: "p01", Rule: r.once})
		if row := c.row(0, "p01"); row.Score != 2 || row.Played != 2 || row.Remaining != 0 || !row.Withdrawn {
			t.Errorf("%s: the row is %+v, want 2/2 (withdrew)", name, row)
		}
	}
}

func TestReadmissionLeavesGamesAsIfThePlayerHadNeverWithdrawn(t *testing.T) {
	rules3 := []tourney.WithdrawalRule{tourney.WithdrawalVoids, tourney.WithdrawalForfeits, tourney.WithdrawalKeeps}
	prepare := func() *club {
		c := newClub(t)
		c.do(tourney.CreateEvent{Settings: cup(func(s *tourney.Settings) { s.Cycles = 2 }), Entrants: samples(3)})
		c.do(rows("p01|p02|1-0", "p02|p01|*|1. e4", "p01|p03||1. e4 2. e5, Nc6 3. Qh5, Bc4, Qxf7#", "p03|p01|*|1. d4"))
		return c
	}
	state := func(c *club) (all []string) {
		for _, g := range c.games() {
			all = append(all, fmt.Sprint(g.ID, g.Status, g.Result, g.Ending, g.Moves()))
		}
		return all
	}
	for _, own := range rules3 {
		for _, other := range rules3 {
			c, want := prepare(), prepare()
			c.refuses(tourney.Readmit{Event: "cup", Player: "p01"}, "has not withdrawn")
			c.do(tourney.Withdraw{Event: "cup", Player: "p01", Rule: own})
			for _, c := range []*club{c, want} {
				c.do(tourney.Withdraw{Event: "cup", Player: "p02", Rule: other})
				c.post()
			}
			c.now = c.now.Add(30 * day)
			c.do(tourney.Readmit{Event: "cup", Player: "p01"})
			if got := state(c); !slices.Equal(got, state(want)) {
				t.Errorf("%s, then %s: the games are\n%q, want\n%q", own, other, got, state(want))
			}
			c.expectReaders(c.post(), tourney.TopicPrompt, "", "p01")
			if g := c.game(4); !g.Deadline.Equal(c.now.Add(7*day)) || c.standings().Final {
				t.Errorf("%s, then %s: the game goes on as %+v", own, other, g)
			}
		}
	}
}

func TestThoseWhoNeverMovedAreNotWinners(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(2))
	c.decide(c.game(1), rules.BothLose)
	if row, s := c.row(0, "p02"), c.standings(); row.Score != 0 || row.Played != 1 || s.Winners != nil || !s.Final {
		t.Errorf("after 0-0 the standings are %+v", s)
	}

	c = newClub(t)
	c.create(func(s *tourney.Settings) { s.Cycles = 2 }, samples(2))
	r := rows("p01|p02|0-1", "p02|p01|0-1")
	r.Games[0].Reason, r.Games[1].Reason = tourney.ByTime, tourney.ByTime
	c.do(r)
	if c.row(0, "p01").Score != 1 || c.standings().Winners != nil {
		t.Errorf("after a default each, the standings are %+v", c.standings())
	}
}

func TestACorrectionGoesToEveryoneOnlyIfItChangesWhoGoesOn(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) {
		s.Stages = []tourney.StagePlan{{Name: "All", Advance: 2}, {Name: "Final"}}
	}),
		samples(5))
	c.decideAll()
	correct := func(winner, loser tourney.PlayerID) {
		for _, g := range c.gamesOf(winner) {
			if g.Black.ID == loser {
				c.decide(g, rules.WhiteWins)
			} else if g.White.ID == loser {
				c.decide(g, rules.BlackWins)
			}
		}
	}
	everyone := []string{"p01", "p02", "p03", "p04", "p05"}
	correct("p05", "p04")
	c.expectReaders(c.post(), tourney.TopicStandings, "", everyone...) // the news of the end, which still waited
	correct("p04", "p05")
	if mail := c.post(); len(mail) != 2 {
		t.Errorf("%d mails went out, want one to each of the two", len(mail))
	}
	correct("p03", "p02")
	mail := c.post()
	c.expectReaders(mail, tourney.TopicStandings, "", everyone...)
	c.expectReaders(mail, tourney.TopicAlert, "Sample p03", "director")
}
