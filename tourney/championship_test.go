package tourney_test

import (
	"slices"
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

func withFinal(groupSize, advance int) func(*tourney.Settings) {
	return func(s *tourney.Settings) {
		s.Start = "fischer"
		s.Stages = []tourney.StagePlan{{Name: "Preliminaries", GroupSize: groupSize, Advance: advance}, {Name: "Final"}}
	}
}

func TestAChampionshipOfTwentyOneRunsFromEntriesToChampion(t *testing.T) {
	c := newClub(t)
	entrants := samples(21)
	for i := range entrants {
		entrants[i].Rating = 2200 - 10*i // so that p01 to p06 are the first two seeds of the three groups
	}
	entrants[1].Email, entrants[1].Postal = "", "1 Sample Street\nSampleton"
	c.do(tourney.CreateEvent{Settings: cup(withFinal(7, 2)), Entrants: entrants[:20]})
	c.do(tourney.CommitDraw{Event: "cup", Source: "Saturday's lottery"})
	c.do(tourney.AddEntrants{Event: "cup", Entrants: entrants[20:]})
	c.refuses(tourney.StartEvent{Event: "cup"}, "--public")
	c.do(tourney.StartEvent{Event: "cup", Public: "4 8 15 16 23 42"})
	if got := len(readers(c.post(), tourney.TopicWelcome, "4 8 15")); got != 20 {
		t.Errorf("%d welcomes went by mail, want 20", got)
	}
	draw := must(c.office.Event("cup")).Draws[0]
	if err := draw.Verify(); err != nil || len(draw.Groups) != 3 || len(draw.Drawn) != 3 || len(c.games()) != 63 {
		t.Fatalf("the draw has %d groups, %d positions and %d games (%v), want 3, 3 and 63", len(draw.Groups),
			len(draw.Drawn), len(c.games()), err)
	}

	// p20 leaves at once, and p19 after four of six games.
	c.do(tourney.Withdraw{Event: "cup", Player: "p20"})
	for _, g := range c.gamesOf("p19")[:4] {
		c.decide(g, rules.WinFor(sideOf(g, "p19").Other()))
	}
	c.do(tourney.Withdraw{Event: "cup", Player: "p19"})
	if early, late := c.row(0, "p20"), c.row(0, "p19"); !early.Withdrawn || early.Played != 0 || !late.Withdrawn ||
		late.Played != 6 {
		t.Errorf("the rows of those who withdrew are %+v and %+v, want 0 and 6 games played", early, late)
	}

	// Three games stay open for eight days: one waits for a silent player, one for a player on leave, one for the post.
	waiting := map[tourney.PlayerID]tourney.GameID{}
	for _, g := range c.games() {
		if _, found := waiting[g.White.ID]; !found && g.Status == tourney.Playing &&
			slices.Contains([]tourney.PlayerID{"p21", "p01", "p02"}, g.White.ID) {
			waiting[g.White.ID] = g.ID
		} else if g.Status == tourney.Playing {
			c.decide(g, rules.WinFor(sideOf(g, min(g.White.ID, g.Black.ID))))
		}
	}
	c.do(tourney.GrantLeave{Player: "p01", From: "2027-01-12", To: "2027-01-16"})
	var printed tourney.MarkPrinted
	for _, letter := range must(c.office.Letters(c.now, false)) {
		printed.Notices = append(printed.Notices, letter.ID)
	}
	c.do(printed)
	c.post()
	c.pass(8 * day)
	silent, away, paper := c.game(waiting["p21"]), c.game(waiting["p01"]), c.game(waiting["p02"])
	if silent.Reason != tourney.ByTime ||
		away.Status != tourney.Playing || !away.Deadline.Equal(c.now.Add(4*day)) || paper.Status != tourney.Playing ||
		!paper.Deadline.IsZero() {
		t.Fatalf("after eight days: silent %s, on leave %s until %v, on paper %s", silent.Reason, away.Status,
			away.Deadline, paper.Status)
	}
	if got := c.row(0, "p21").Defaults; got != 1 {
		t.Errorf("p21 has %d defaults, want 1", got)
	}
	byPost := c.anyTurn(waiting["p02"])
	byPost.Received, byPost.Posted = "2027-01-13", "2027-01-16"
	if outcome := c.do(byPost); len(outcome.Warnings) > 0 {
		t.Errorf("a turn posted after three days drew the warnings %v", outcome.Warnings)
	}
	c.refuses(tourney.AdvanceEvent{Event: "cup"}, "2 games still being played")
	c.decideAll()
	c.expectReaders(c.post(), tourney.TopicAlert, "Qualified from group C: Sample p03 (p03) and Sample p04 (p04)",
		"director")

	c.do(tourney.AdvanceEvent{Event: "cup"})
	final := must(c.office.Event("cup")).Draws[1]
	if got := slices.Sorted(slices.Values(final.Groups[0].Players)); !slices.Equal(got,
		[]tourney.PlayerID{"p01", "p02", "p03", "p04", "p05", "p06"}) {
		t.Fatalf("the final is %v", got)
	}
	if slices.ContainsFunc(final.Drawn, func(s tourney.DrawnStart) bool { return slices.Contains(draw.Drawn, s) }) ||
		len(final.Drawn) != 3 {
		t.Errorf("the final has the positions %v after %v, want three new ones", final.Drawn, draw.Drawn)
	}
	c.decideAll()
	if s := c.standings(); !s.Final || len(s.Winners) != 1 || s.Winners[0].ID != "p01" || c.row(1, "p01").Score != 5 {
		t.Errorf("the event ends with %+v as winners (final: %v), want p01 with 5 points", s.Winners, s.Final)
	}
	if got := len(readers(c.post(), tourney.TopicStandings, "")); got != 18 {
		t.Errorf("the final standings went to %d by mail, want all 18 who have email and did not withdraw", got)
	}
}

func sideOf(g tourney.Game, p tourney.PlayerID) rules.Color {
	if g.White.ID == p {
		return rules.White
	}
	return rules.Black
}

func TestATieAcrossTheQualifyingLineIsTheDirectorsToSettle(t *testing.T) {
	c := newClub(t)
	c.start(cup(withFinal(4, 2)), samples(4))
	for _, g := range c.games() {
		if g.White.ID != "p01" && g.Black.ID != "p01" {
			c.decide(g, rules.Draw)
		}
	}
	c.decideAll()
	c.expectReaders(c.post(), tourney.TopicAlert, "Tied across the qualifying line", "director")
	c.refuses(tourney.AdvanceEvent{Event: "cup"}, "are tied for 1 place")
	c.refuses(tourney.AdvanceEvent{Event: "cup", Decline: []tourney.PlayerID{"p01"},
		Choose: []tourney.PlayerID{"p01", "p03"}}, "cannot be chosen")
	c.refuses(tourney.AdvanceEvent{Event: "cup", Decline: []tourney.PlayerID{"p01"}, Choose: []tourney.PlayerID{"p03"}},
		"are tied for 1 place")
	c.do(tourney.AdvanceEvent{Event: "cup", Decline: []tourney.PlayerID{"p01"},
		Choose: []tourney.PlayerID{"p03", "p04"}})
	c.expectReaders(c.post(), tourney.TopicNote, "You do not go on", "p01", "p02")
	for p, want := range map[tourney.PlayerID]tourney.Prospect{"p01": tourney.Out, "p02": tourney.Out,
		"p03": tourney.Qualified, "p04": tourney.Qualified} {
		if got := c.row(0, p).Prospect; got != want {
			t.Errorf("%s is %q, want %q", p, got, want)
		}
	}
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.Annul}, "the next stage has begun")
}

func TestWithdrawalFollowsTheEventsRule(t *testing.T) {
	tests := []struct {
		rule                       tourney.WithdrawalRule
		finished, wantVoid, wantBy int
	}{
		{tourney.WithdrawalVoids, 3, 4, 4},
		{tourney.WithdrawalForfeits, 0, 0, 4},
		{tourney.WithdrawalFIDE, 1, 4, 4},
		{tourney.WithdrawalFIDE, 2, 0, 2},
	}
	for _, tt := range tests {
		c := newClub(t)
		c.start(cup(func(s *tourney.Settings) { s.Withdrawal = tt.rule }), samples(5))
		for _, g := range c.gamesOf("p05")[:tt.finished] {
			c.decide(g, rules.WinFor(sideOf(g, "p05")))
		}
		c.post()
		c.do(tourney.Withdraw{Event: "cup", Player: "p05", Reason: "illness"})
		void, by := 0, 0
		for _, g := range c.gamesOf("p05") {
			if g.Status == tourney.Cancelled {
				void++
			}
			if g.Reason == tourney.ByWithdrawal && g.Result != rules.WinFor(sideOf(g, "p05")) {
				by++
			}
		}
		if told := len(readers(c.post(), tourney.TopicResult, "illness")); void != tt.wantVoid || by != tt.wantBy ||
			told != by {
			t.Errorf("%s after %d of 4 games: %d void, %d ended by it, %d opponents told; want %d and %d", tt.rule,
				tt.finished, void, by, told, tt.wantVoid, tt.wantBy)
		}
		c.refuses(tourney.Withdraw{Event: "cup", Player: "p05"}, "already withdrawn")
	}
}

func TestASubstituteTakesOverOnlyFromAPlayerWhoNeverBegan(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), samples(3))
	opened := c.games()[0]
	c.enter(opened.ID, "e4")
	newcomer := tourney.Entrant{Name: "Zoë Sample", Email: "zoe@example.org"}
	c.refuses(tourney.Substitute{Event: "cup", Out: opened.White.ID, In: newcomer}, "already moved")
	c.do(tourney.Withdraw{Event: "cup", Player: opened.Black.ID})
	c.refuses(tourney.Substitute{Event: "cup", Out: opened.Black.ID, In: tourney.Entrant{ID: opened.White.ID}},
		"already plays")
	c.post()
	c.do(tourney.Substitute{Event: "cup", Out: opened.Black.ID, In: newcomer})
	mail := c.post()
	c.expectReaders(mail, tourney.TopicWelcome, "takes the place of", "zoe")
	if got := readers(mail, tourney.TopicPrompt, ""); len(got) != 2 || got[1] != "zoe" {
		t.Errorf("prompts went to %v, want two for the games that go on", got)
	}
	if g, row := c.game(opened.ID), c.row(0, "zoe-sample"); g.Black.Name != "Zoë Sample" || len(g.Turns) != 1 ||
		g.Deadline.IsZero() || row.Remaining != 2 {
		t.Errorf("after the substitution the game is %+v and the row %+v", g, row)
	}
}

func TestLeaveIsLimitedAndStopsOnlyItsPlayersClock(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.Cycles = 2 }), samples(2))
	c.refuses(tourney.GrantLeave{Player: "p01", From: "2027-01-09", To: "2027-01-12"}, "past")
	c.refuses(tourney.GrantLeave{Player: "p01", From: "2027-01-12", To: "2027-01-11"}, "before the first")
	c.do(tourney.GrantLeave{Player: "p01", From: "2027-01-12", To: "2027-01-31"})
	c.expectReaders(c.post(), tourney.TopicNote, "on leave from 12 January 2027 to 31 January 2027", "p01", "p02")
	c.refuses(tourney.GrantLeave{Player: "p01", From: "2027-03-01", To: "2027-03-11"}, "has 10 left")
	c.do(tourney.GrantLeave{Player: "p01", From: "2027-12-22", To: "2028-01-20"})
	c.do(tourney.GrantLeave{Player: "p01", From: "2027-03-01", To: "2027-03-11", Exceptional: true})
	for _, g := range c.games() {
		if want := map[tourney.PlayerID]int{"p01": 27, "p02": 7}[g.White.ID]; g.Deadline != c.now.AddDate(0, 0, want) {
			t.Errorf("the deadline of %s is %v, want %d days from now", g.White.ID, g.Deadline, want)
		}
	}
	c.pass(3 * day)
	away := c.gamesOf("p01")[slices.IndexFunc(c.games(), func(g tourney.Game) bool { return g.White.ID == "p01" })]
	if !away.Deadline.IsZero() || !strings.Contains(away.Stopped, "on leave until 31 January") {
		t.Errorf("during the leave the deadline is %v (%q), want none", away.Deadline, away.Stopped)
	}
	c.do(tourney.CancelLeave{Player: "p01"})
	if got, want := c.game(away.ID).Deadline.Sub(c.now).Hours(), 7*24.0-39; got != want {
		t.Errorf("after cancelling, %v hours are left, want %v", got, want)
	}
}

func TestUnfinishedGamesGoToTheDirectorAtTheEndDate(t *testing.T) {
	c := newClub(t)
	settings := cup(func(s *tourney.Settings) { s.Ends = c.now.Add(2 * day) })
	c.start(settings, samples(2))
	mail := c.pass(3 * day)
	c.expectReaders(mail, tourney.TopicAlert, "adjudicate", "director")
	c.expectReaders(mail, tourney.TopicBoard, "end date", "p01", "p02")
	c.refuses(tourney.EnterTurn{Game: 1, Turn: "e4"}, "end date")
	c.pass(30 * day)
	if c.game(1).Status != tourney.Playing || len(must(c.office.Status(c.now)).Matters) != 1 {
		t.Errorf("a month later the game is %s, want it still before the director", c.game(1).Status)
	}
	settings.Ends = c.now.Add(100 * day)
	c.do(tourney.AmendEvent{Settings: settings})
	c.post()
	if c.game(1).Deadline != c.now.Add(7*day) {
		t.Errorf("with a later end date the deadline is %v, want a full week", c.game(1).Deadline)
	}
}

func TestAPaperPlayersLateTurnIsPlayedAndReported(t *testing.T) {
	c := newClub(t)
	c.start(cup(nil), []tourney.Entrant{{Name: "Ann Sample", Postal: "1 Sample St"},
		{Name: "Bob Sample", Postal: "2 Sample St"}})
	letters := must(c.office.Letters(c.now, false))
	if len(letters) != 3 {
		t.Fatalf("there are %d letters, want two welcomes and a prompt", len(letters))
	}
	c.do(tourney.MarkPrinted{Notices: []tourney.NoticeID{letters[0].ID, letters[1].ID, letters[2].ID}})
	if left := must(c.office.Letters(c.now, false)); len(left) != 0 {
		t.Errorf("%d letters remain after printing", len(left))
	}
	c.expectReaders(c.pass(22*day), tourney.TopicAlert, "No answer by post", "director")
	c.refuses(tourney.EnterTurn{Game: 1, Turn: "e4", Received: "2027-01-20", Posted: "2027-01-12"}, "before our letter")
	c.refuses(tourney.EnterTurn{Game: 1, Turn: "e5", Explain: true}, "e5")
	if got := must(c.office.Letters(c.now, false)); len(got) != 1 || got[0].Illegal == nil {
		t.Errorf("an explained refusal left the letters %+v", got)
	}
	outcome := c.do(tourney.EnterTurn{Game: 1, Turn: "e4", Received: "2027-01-12", Posted: "2027-01-21"})
	if g := c.game(1); len(outcome.Warnings) != 1 || !strings.Contains(outcome.Warnings[0], "took 9 days") ||
		len(g.Turns) != 1 || g.Status != tourney.Playing {
		t.Errorf("a turn of nine days gave the warnings %v and left the game %s", outcome.Warnings, g.Status)
	}
	c.expectReaders(must(c.office.Letters(c.now, true)), tourney.TopicRefusal, "")
}

func TestMirroredGamesAreReportedAndHiddenUntilAllThatShareThePositionEnd(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) { s.Start = "kings-and-rooks" }), samples(3))
	for _, id := range []tourney.GameID{1, 2} {
		c.enter(id, "a3", "a6, h6", "h3, a4, h4")
	}
	c.expectReaders(c.post(), tourney.TopicAlert, "mirror each other", "director")
	shown := func(all bool) (turns int) {
		for _, g := range must(c.office.Publication(c.now, "cup", all)).Games {
			turns += len(g.Turns)
		}
		return turns
	}
	c.decide(c.game(1), rules.Draw)
	c.decide(c.game(2), rules.Draw)
	if shown(false) != 0 || shown(true) != 6 {
		t.Errorf("with one game from the position still open, %d turns are shown, and %d with all; want 0 and 6",
			shown(false), shown(true))
	}
	c.decideAll()
	if shown(false) != 6 {
		t.Errorf("%d turns are shown once all have ended, want 6", shown(false))
	}
}

func TestStandingsGoToPlayersAndSubscribersOnSchedule(t *testing.T) {
	c := newClub(t)
	c.start(cup(func(s *tourney.Settings) {
		s.StandingsEvery, s.Subscribers = 2*day, []string{"Editor@example.org", "p01@example.org"}
	}), samples(2))
	c.expectReaders(c.pass(day), tourney.TopicStandings, "")
	c.expectReaders(c.pass(day), tourney.TopicStandings, "", "editor", "p01", "p02")
	if got := must(c.office.Publication(c.now, "cup", false)).Event.Settings.Subscribers; got != nil {
		t.Errorf("the subscribers %v would be published", got)
	}
}
