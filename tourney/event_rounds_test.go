package tourney_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

// seeded returns players whose ratings put them in order of id.
func seeded(n int) []tourney.Entrant {
	entrants := samples(n)
	for i := range entrants {
		entrants[i].Rating = 2000 - i
	}
	return entrants
}

func playedAs(plans ...tourney.StagePlan) func(*tourney.Settings) {
	return func(s *tourney.Settings) { s.Stages = plans }
}

func staged(plans ...tourney.StagePlan) tourney.Settings { return cup(playedAs(plans...)) }

func swiss(rounds int) tourney.StagePlan {
	return tourney.StagePlan{Name: "Open", Format: tourney.Swiss, Rounds: rounds}
}

func knockout(cycles int) tourney.StagePlan {
	return tourney.StagePlan{Name: "Cup", Format: tourney.Knockout, Cycles: cycles}
}

func (c *club) playing() []tourney.Game {
	return slices.DeleteFunc(c.games(), func(g tourney.Game) bool { return g.Status != tourney.Playing })
}

// expectPlaying takes each game as its round and its players' numbers, such as "2:1-4".
func (c *club) expectPlaying(want string) {
	c.Helper()
	var got []string
	for _, g := range c.playing() {
		got = append(got, fmt.Sprintf("%d:%s-%s", g.Round, strings.TrimLeft(string(g.White.ID), "p0"),
			strings.TrimLeft(string(g.Black.ID), "p0")))
	}
	if strings.Join(got, " ") != want {
		c.Fatalf("the games in play are %v, want %s", got, want)
	}
}

func (c *club) expectNeeds(want ...tourney.Need) {
	c.Helper()
	var got []tourney.Need
	for _, matter := range must(c.office.Status(c.now)).Matters {
		got = append(got, matter.Needs)
	}
	if !slices.Equal(got, want) {
		c.Errorf("the matters need %q, want %q", got, want)
	}
}

// verifiedDraws checks the record as it is published.
func (c *club) verifiedDraws() (draws []tourney.Draw) {
	c.Helper()
	if err := json.Unmarshal(must(json.Marshal(must(c.office.Event("cup")).Draws)), &draws); err != nil {
		c.Fatal(err)
	}
	for _, d := range draws {
		if err := d.Verify(); err != nil {
			c.Errorf("stage %d: %v", d.Stage, err)
		}
	}
	return draws
}

func TestASwissLeadsToAKnockoutThatItSeeds(t *testing.T) {
	c, open := newClub(t), swiss(3)
	open.Advance = 5
	s := staged(open, knockout(2))
	s.Start = "fischer"
	c.do(tourney.CreateEvent{Settings: s, Entrants: seeded(9)})
	c.do(tourney.StartEvent{Event: "cup"})
	c.expectReaders(c.post(), tourney.TopicWelcome, "you have the bye", "p09")
	c.expectPlaying("1:1-5 1:6-2 1:3-7 1:8-4")
	c.decideAll()
	c.expectPlaying("2:4-1 2:2-3 2:5-9 2:7-6")
	mail := c.post()
	c.expectReaders(mail, tourney.TopicRound, "you play Sample p04, with Black, in game 5", "p01")
	c.expectReaders(mail, tourney.TopicRound, "you have the bye", "p08")
	c.decideAll()
	c.decideAll()
	// They beat p09 and p06, and lost to p01.
	if row := c.row(0, "p05"); row.Score != 2 || row.Buchholz != 5 || row.Rounds[0].Opponent != 1 || row.Place != 3 {
		t.Errorf("the row is %+v", row)
	}
	if row := c.row(0, "p09"); row.Score != 1 || row.Played != 2 || row.Wins != 0 || !row.Rounds[0].Bye {
		t.Errorf("the row with a bye is %+v", row)
	}
	var places []tourney.PlayerID
	for _, row := range c.standings().Stages[0].Groups[0].Rows[:5] {
		places = append(places, row.Player.ID)
	}
	c.post()
	c.do(tourney.AdvanceEvent{Event: "cup"})
	c.expectReaders(c.post(), tourney.TopicWelcome, "a bye in round 1", "p01", "p02", "p04")
	if seeds := c.verifiedDraws()[1].Groups[0].Players; !slices.Equal(seeds, places) {
		t.Errorf("the seeds are %v, want %v", seeds, places)
	}
	for _, want := range []string{"1:5-3 1:3-5", "2:1-3 2:3-1 2:2-4 2:4-2", "3:1-2 3:2-1"} {
		c.expectPlaying(want)
		if games := c.playing(); games[0].Setup != games[1].Setup {
			t.Errorf("a match has the starts %v and %v", games[0].Setup, games[1].Setup)
		}
		c.decideAll()
	}
	if s := c.standings(); !s.Final || len(s.Winners) != 1 || s.Winners[0].ID != "p01" || c.row(1, "p03").Place != 3 {
		t.Errorf("the standings are %+v", s)
	}
}

func TestTheRecordOfEveryRoundIsThatOfItsGamesAndCannotBeAltered(t *testing.T) {
	for _, start := range [][3]string{
		{}, {"fischer"}, {"fischer", "per-game"}, {"full"}, {"fischer", "", "518\n0\n1"},
	} {
		c, open := newClub(t), swiss(4)
		open.Cycles, open.Starts = 3, start[2]
		s := staged(open)
		s.Start = start[0]
		if start[1] != "" {
			s.Positions = tourney.PerGamePositions
		}
		people := samples(9)
		c.start(s, people[:8])
		c.do(tourney.EnterLate{Event: "cup", Entrants: people[8:]})
		c.decideAll()
		c.do(tourney.Withdraw{Event: "cup", Player: "p03"})
		for !c.standings().Final {
			c.decideAll()
		}
		d := c.verifiedDraws()[0]
		drawn, seeds := d.Groups[0].Games, append(d.Groups[0].Players, "p09")
		for _, round := range d.Groups[0].Rounds {
			for _, g := range round.Games {
				white, black := seeds[g.White-1], seeds[g.Black-1]
				drawn = append(drawn, tourney.DrawnGame{White: white, Black: black, Start: g.Start})
			}
		}
		games := c.games()
		for i, g := range games {
			if want := drawn[i]; g.White.ID != want.White || g.Black.ID != want.Black ||
				g.Start != must(d.Position(want.Start)).State() || i%3 == 1 && g.Start != games[i-1].Start {
				t.Fatalf("%q: game %s is not %+v", start, g.ID, want)
			}
		}
		last := &d.Groups[0].Rounds[2].Games[0]
		last.White, last.Black = last.Black, last.White
		if err := d.Verify(); len(games) != 48 || err == nil || !strings.Contains(err.Error(), "round 4") {
			t.Errorf("%q: there are %d games, and with colours swapped the record gives %v", start, len(games), err)
		}
	}
}

func TestASlowGameDoesNotHoldUpASwiss(t *testing.T) {
	c, open := newClub(t), swiss(2)
	open.RoundWithin = 3 * day
	c.start(staged(open), seeded(4))
	c.decide(c.game(2), rules.BlackWins)
	c.expectReaders(c.pass(2*day), tourney.TopicAlert, "")
	c.expectReaders(c.pass(day), tourney.TopicAlert, "chesspost game provisional 1 RESULT", "director")
	c.expectReaders(c.pass(day/2), tourney.TopicAlert, "")
	c.expectNeeds(tourney.NeedsProvisional)
	deadline := c.game(1).Deadline
	c.do(tourney.Ruling{Game: 1, Action: tourney.Provisional, Result: rules.BlackWins})
	c.expectPlaying("1:1-3 2:2-3 2:4-1")
	c.expectNeeds()
	c.expectReaders(c.post(), tourney.TopicNote, "as if this game had ended 0-1", "p01", "p03")
	if row := c.row(0, "p03"); row.Score != 0 || row.Rounds[0].Games[0].Provisional != rules.BlackWins ||
		!c.game(1).Deadline.Equal(deadline) {
		t.Errorf("the row is %+v, and the deadline %v", row, c.game(1).Deadline)
	}
	c.refuses(tourney.Ruling{Game: 3, Action: tourney.Provisional, Result: rules.Draw}, "No round is left")
	c.decide(c.game(3), rules.Draw)
	c.decide(c.game(4), rules.BlackWins)
	if c.standings().Final {
		t.Error("it has ended with a game in play")
	}
	c.decide(c.game(1), rules.WhiteWins)
	if c.standings().Winners[0].ID != "p01" {
		t.Errorf("the winners are %v", c.standings().Winners)
	}
	c.verifiedDraws()
}

func TestAWithdrawalLeavesTheEarlierRoundsOfASwiss(t *testing.T) {
	c, open := newClub(t), swiss(3)
	open.Cycles = 2
	c.start(staged(open), seeded(6))
	c.decideAll()
	c.do(tourney.Withdraw{Event: "cup", Player: "p01"})
	if row := c.row(0, "p01"); row.Score != 2 || row.Played != 4 {
		t.Errorf("the row is %+v", row)
	}
	c.decideAll()
	c.refuses(tourney.EnterLate{Event: "cup", Entrants: samples(7)[6:]}, "last round")
	if len(c.gamesOf("p01")) != 4 || len(c.playing()) != 4 {
		t.Errorf("the last round has %d games", len(c.playing()))
	}
	c.do(tourney.Readmit{Event: "cup", Player: "p01"})
	if len(c.playing()) != 6 {
		t.Errorf("after readmission %d games are in play", len(c.playing()))
	}
	c.verifiedDraws()
}

func TestASwissEndsWhenThoseLeftHaveAllMet(t *testing.T) {
	c := newClub(t)
	c.start(staged(swiss(3)), seeded(4))
	c.do(tourney.Withdraw{Event: "cup", Player: "p02"})
	c.do(tourney.Withdraw{Event: "cup", Player: "p04"})
	c.decideAll()
	c.expectReaders(c.post(), tourney.TopicStandings, "after round 1 of 3", "p01", "p03")
}

func TestNoRoundBeginsAfterTheEndDate(t *testing.T) {
	c, s := newClub(t), staged(swiss(3))
	s.Ends = c.now.Add(day)
	c.start(s, seeded(4))
	c.pass(2 * day)
	c.decideAll()
	c.expectPlaying("")
	c.expectNeeds(tourney.NeedsEndDate)
	c.refuses(tourney.AdvanceEvent{Event: "cup"}, "its end date")
	s.Ends = c.now.Add(day)
	c.do(tourney.AmendEvent{Settings: s})
	c.expectPlaying("2:2-1 2:3-4")
	c.expectNeeds()
	c.refuses(tourney.AmendEvent{Settings: staged(swiss(1))}, "has reached round 2")
	c.refuses(tourney.AmendEvent{Settings: staged(knockout(0))}, "its format")
	c.do(tourney.AmendEvent{Settings: staged(swiss(2))})
	c.decideAll()
	if !c.standings().Final {
		t.Error("it has not ended")
	}
	c.verifiedDraws()
}

func TestATiedMatchIsReplayedOnceAndThenGoesToTheDirector(t *testing.T) {
	c := newClub(t)
	c.start(staged(knockout(2)), seeded(3))
	for _, want := range []string{"1:2-3 1:3-2", "1:2-3 1:3-2"} {
		c.expectPlaying(want)
		c.refuses(tourney.AdvanceEvent{Event: "cup", Choose: []tourney.PlayerID{"p03"}}, "not in a match that is tied")
		for _, g := range c.playing() {
			c.decide(g, rules.WhiteWins)
		}
	}
	mail := c.post()
	c.expectReaders(mail, tourney.TopicRound, "Your match is tied", "p02", "p03")
	c.expectReaders(mail, tourney.TopicAlert, "advance cup --choose", "director")
	c.expectPlaying("")
	c.expectNeeds(tourney.NeedsChoice)
	c.refuses(tourney.ForgetPlayer{Player: "p01"}, "may yet go on")
	c.do(tourney.AdvanceEvent{Event: "cup", Choose: []tourney.PlayerID{"p03"}})
	mail = c.post()
	c.expectReaders(mail, tourney.TopicRound, "p03 goes through against Sample p02 in the semi-final", "p02", "p03")
	c.expectReaders(mail, tourney.TopicRound, "You are out", "p02")
	c.expectReaders(mail, tourney.TopicRound, "In the final you play", "p01", "p03")
	c.expectPlaying("2:1-3 2:3-1")
	c.expectNeeds()
	first := c.standings().Stages[0].Groups[0].Bracket[0]
	if m := first[1]; first[0].State != tourney.MatchBye || m.State != tourney.MatchChosen || m.Winner != 3 ||
		len(m.Replay) != 2 || m.Points != [2]float64{2, 2} {
		t.Errorf("the first round is %+v", first)
	}
}

func TestAnUnjustResultInAKnockoutCanBePutRightAfterTheNextRoundHasBegun(t *testing.T) {
	c := newClub(t)
	c.start(staged(knockout(1)), seeded(4))
	c.decideAll()
	c.enter(3, "e4")
	undo := tourney.Ruling{Game: 1, Action: tourney.Reinstate}
	c.refuses(undo, "game 3 has been paired since")
	c.post()
	undo.PairAgain = true
	c.do(undo)
	c.expectPlaying("1:1-4")
	c.expectReaders(c.post(), tourney.TopicResult, "", "p01", "p02")
	c.refuses(tourney.Ruling{Game: 3, Action: tourney.Annul}, "no longer a part")
	c.decideAll()
	c.expectPlaying("2:1-2")
	c.do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.BlackWins, PairAgain: true})
	c.expectPlaying("2:4-2")
	c.decideAll()
	if c.standings().Winners[0].ID != "p02" || len(c.game(3).Turns) != 1 {
		t.Errorf("the winners are %v, and the cancelled game is %+v", c.standings().Winners, c.game(3))
	}
}

func TestATurnFoundAfterTheNextRoundOfAKnockoutHasBegunGoesToTheDirector(t *testing.T) {
	c := newMailClub(t, 3, playedAs(knockout(1)))
	filed := c.reply("white")
	filed.Arrived = c.now.Add(day)
	c.pass(8 * day)
	c.send(filed, turnOf("e4"), "white refusal: has ended", "director alert: has come to light")
	c.expectGame("0-1 time")
	c.do(tourney.Ruling{Game: 1, Action: tourney.Reinstate, PairAgain: true})
	if playing := c.playing(); len(playing) != 1 || playing[0].ID != 1 {
		t.Errorf("the games in play are %+v", playing)
	}
}

func TestAKnockoutGoesOnWithoutThoseWhoWithdraw(t *testing.T) {
	c, people := newClub(t), seeded(6)
	c.start(staged(knockout(2)), people[:5])
	c.refuses(tourney.EnterLate{Event: "cup", Entrants: people[5:]}, "substitute")
	c.do(tourney.Substitute{Event: "cup", Out: "p02", In: people[5]})
	c.decide(c.game(1), rules.WhiteWins)
	c.do(tourney.Withdraw{Event: "cup", Player: "p04", Rule: tourney.WithdrawalVoids})
	c.expectPlaying("2:1-5 2:5-1 2:6-3 2:3-6")
	c.refuses(tourney.Readmit{Event: "cup", Player: "p04"}, "games 3 and 4")
	c.do(tourney.Withdraw{Event: "cup", Player: "p01"})
	c.do(tourney.Readmit{Event: "cup", Player: "p01"})
	c.expectPlaying("2:1-5 2:5-1 2:6-3 2:3-6")
	for _, p := range []tourney.PlayerID{"p01", "p05"} {
		c.do(tourney.Withdraw{Event: "cup", Player: p})
	}
	c.decideAll()
	if !c.standings().Final || c.standings().Winners[0].ID != "p03" {
		t.Errorf("the standings are %+v", c.standings())
	}
	c.verifiedDraws()
}

func TestABeatenPlayerIsToldOfGoingOnAfterAllAndOfThatBeingUndone(t *testing.T) {
	c := newClub(t)
	c.start(staged(knockout(1)), seeded(4))
	c.decide(c.game(1), rules.WhiteWins)
	c.expectReaders(c.post(), tourney.TopicRound, "You go through to the final", "p01")
	c.do(tourney.Withdraw{Event: "cup", Player: "p01"})
	mail := c.post()
	c.expectReaders(mail, tourney.TopicRound, "since Sample p01 has withdrawn", "p04")
	c.expectReaders(mail, tourney.TopicAlert, "Sample p04 goes through", "director")
	c.do(tourney.Readmit{Event: "cup", Player: "p01"})
	c.expectReaders(c.post(), tourney.TopicRound, "You are out", "p04")
}

func TestASubstituteUndoesNoResultByWhichASwissHasBeenPaired(t *testing.T) {
	c, people := newClub(t), seeded(6)
	c.start(staged(swiss(2)), people[:4])
	c.decide(c.game(1), rules.WhiteWins)
	c.post()
	c.do(tourney.Substitute{Event: "cup", Out: "p03", In: people[4]})
	c.expectReaders(c.post(), tourney.TopicNote, "result of 1-0 is set aside", "p01")
	c.decideAll()
	c.refuses(tourney.Substitute{Event: "cup", Out: "p04", In: people[5]}, "enter the newcomer late")
}

func TestAPauseMovesTheDateOfARound(t *testing.T) {
	c, open := newClub(t), swiss(2)
	open.RoundWithin = 3 * day
	c.start(staged(open), seeded(4))
	c.pass(day)
	c.do(tourney.PauseEvent{Event: "cup"})
	c.pass(10 * day)
	c.do(tourney.PauseEvent{Event: "cup", Resume: true})
	c.pass(day)
	c.expectNeeds()
	c.pass(day)
	c.expectNeeds(tourney.NeedsProvisional, tourney.NeedsProvisional)
}

func TestAGameOfAnEarlierRoundHoldsUpASwissOnlyWithTheDirectorsKnowledge(t *testing.T) {
	c, s := newClub(t), staged(swiss(3))
	c.start(s, seeded(4))
	c.decideAll()
	c.do(tourney.Ruling{Game: 1, Action: tourney.Reinstate})
	c.expectNeeds(tourney.NeedsProvisional)
	s.Stages = []tourney.StagePlan{swiss(4)}
	if _, err := c.office.Do(c.now, tourney.AmendEvent{Settings: s}); !strings.Contains(fmt.Sprint(err), "at most 3") {
		t.Errorf("a fourth round for four players gave %v", err)
	}
}

func TestAMatchHasUpToTwelveGames(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.Cycles, s.Start = 12, "fischer" }), samples(2))
	whites := slices.DeleteFunc(c.games(), func(g tourney.Game) bool { return g.White.ID != "p01" })
	c.decideAll()
	if len(whites) != 6 || c.row(0, "p01").Score != 12 || !c.standings().Final {
		t.Errorf("p01 has %d Whites and the row %+v", len(whites), c.row(0, "p01"))
	}
	c.verifiedDraws()
}

func TestFaultyFormatsAreNamed(t *testing.T) {
	for want, plan := range map[string]tourney.StagePlan{
		`stages[0].format: "swis" is not one of`:    {Format: "swis"},
		"stages[0].rounds: say how many":            {Format: tourney.Swiss},
		"stages[0].rounds: A has 4 rounds, but 4":   {Format: tourney.Swiss, Rounds: 4},
		"stages[0].rounds: only a Swiss":            {Rounds: 3},
		"stages[0].round_within: only a round":      {Format: tourney.Knockout, RoundWithin: day},
		"stages[0].advance: a knockout halves":      {Format: tourney.Knockout, Advance: 3},
		"stages[0].advance: all 4 players":          {Format: tourney.Knockout, Advance: 4},
		"stages[0].cycles: each pair can play from": {Cycles: 13},
	} {
		plan.Name, plan.Advance = "A", max(plan.Advance, 2)
		err := tourney.CreateEvent{Settings: staged(plan, knockout(0)), Entrants: samples(4)}.Check("")
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

// inRounds takes rows as rows does, each after its round and a colon.
func inRounds(lines ...string) tourney.ImportGames {
	r := tourney.ImportGames{Event: "cup"}
	for i, line := range lines {
		g := rows(line[2:]).Games[0]
		g.Round, g.Place = int(line[0]-'0'), fmt.Sprint("row ", i+1)
		r.Games = append(r.Games, g)
	}
	return r
}

func TestAnImportedSwissGoesOnFromItsLastRound(t *testing.T) {
	played := []string{"1:p01|p03|1-0", "1:p04|p02|0-1", "2:p02|p01|1-0", "2:p03|p05|1-0"}
	for _, byes := range [][]string{nil, {"1:p05|Bye|1-0", "2:|p04|"}} {
		c := newClub(t)
		c.do(tourney.CreateEvent{Settings: staged(swiss(3)), Entrants: seeded(5)})
		c.do(inRounds(slices.Concat(played, byes)...))
		c.expectPlaying("3:5-2 3:1-4")
		if row := c.row(0, "p04"); row.Score != 1 || !row.Rounds[1].Bye || !c.row(0, "p03").Rounds[2].Bye {
			t.Errorf("the row is %+v", row)
		}
		c.decideAll()
		if !c.standings().Final {
			t.Error("it has not ended")
		}
	}
	c := newClub(t)
	c.do(tourney.CreateEvent{Settings: staged(swiss(3)), Entrants: seeded(5)})
	for row, want := range map[string]string{
		"0:p01|p05|1-0":     "row 5: Open is a Swiss, so each game needs its round",
		"3:p03|p01|1-0":     "row 5: These two have met in round 1, at row 1",
		"1:p05|p01|1-0":     "row 5: Sample p01 is already paired in round 1",
		"1:p03|p01|1-0":     "row 1: These two have 2 games in round 1",
		"1:p05|bye|1/2-1/2": "row 5: A bye scores as a win",
		"3:p05|bye|":        "row 5: Round 3 has no games",
	} {
		c.refuses(inRounds(append(slices.Clip(played), row)...), want)
	}
	c.do(tourney.AmendEvent{Settings: staged(knockout(1))})
	c.refuses(inRounds(played[:2]...), "Cup is a knockout")
}

func TestASubstituteTakesOverNoImportedResult(t *testing.T) {
	c := newClub(t)
	c.do(tourney.CreateEvent{Settings: cup(nil), Entrants: seeded(3)})
	c.do(rows("p01|p02|1-0"))
	c.refuses(tourney.Substitute{Event: "cup", Out: "p02", In: seeded(4)[3]}, "has already moved")
}

func TestAPlayerWithNoAddressHoldsUpNoTurnAndIsPutToTheDirector(t *testing.T) {
	c := newMailClub(t, 3, playedAs(swiss(3)))
	bye := slices.DeleteFunc(samples(3), func(p tourney.Entrant) bool { return len(c.gamesOf(p.ID)) > 0 })[0].ID
	c.do(tourney.EditPlayer{Player: bye, Email: new(""), Postal: new("unknown")})
	c.enter(1, "f3", "e5", "g4")
	c.post()
	c.do(c.webTurn("black", "Qh4#"))
	if g := c.gamesOf(bye)[0]; g.White.ID != bye {
		c.do(c.anyTurn(g.ID))
	}
	c.expectReaders(c.post(), tourney.TopicAlert, "has no address", "director")
	c.do(tourney.EditPlayer{Player: bye, Email: new("found@example.org")})
	c.expectReaders(c.post(), tourney.TopicPrompt, "", "found")
	c.expectNeeds()
}

func TestPairingAgainForgetsAChoiceAndIsShownToTheDeputy(t *testing.T) {
	c := newMailClub(t, 4, playedAs(knockout(1)))
	c.decideAll()
	final := c.playing()[0]
	c.options.Director = c.address(string(final.White.ID))
	c.reopen()
	tie := func() {
		c.decide(c.playing()[0], rules.Draw)
		c.decide(c.playing()[0], rules.Draw)
	}
	tie()
	c.do(tourney.AdvanceEvent{Event: "cup", Choose: []tourney.PlayerID{final.White.ID}})
	c.post()
	semi, reversed := c.gamesOf(final.Black.ID)[0], rules.WhiteWins
	if semi.Result == reversed {
		reversed = rules.BlackWins
	}
	c.do(tourney.Ruling{Game: semi.ID, Action: tourney.SetResult, Result: reversed, PairAgain: true})
	c.expectReaders(c.post(), tourney.TopicAlert, "you get a copy", "deputy")
	tie()
	c.expectNeeds(tourney.NeedsChoice)
}

func TestARoundsPositionIsProtectedUntilEveryGroupHasPlayedIt(t *testing.T) {
	c, open := newClub(t), swiss(2)
	open.GroupSize = 4
	s := staged(open)
	s.Start = "fischer"
	c.start(s, seeded(8))
	for range 2 {
		for _, g := range c.playing() {
			if g.Group == "A" {
				c.decide(g, rules.WhiteWins)
			}
		}
	}
	hidden := func() (count int) {
		for _, g := range must(c.office.Publication(c.now, "cup", false)).Games {
			if g.Round == 2 && g.Hidden {
				count++
			}
		}
		return count
	}
	if hidden() != 2 {
		t.Error("group B can study the position of its next round")
	}
	c.decideAll()
	c.decideAll()
	if hidden() != 0 {
		t.Error("games stay hidden after the end")
	}
}
