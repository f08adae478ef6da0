package tourney_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// rows makes an import of lines such as "p01|p02|1-0|1. e4|Final|A|NRNKBRQB|1997-03-01". Cells may be left off.
func rows(lines ...string) tourney.ImportGames {
	r := tourney.ImportGames{Event: "cup"}
	for i, line := range lines {
		cell := append(strings.Split(line, "|"), make([]string, 7)...)
		g := tourney.ImportedGame{
			Place: fmt.Sprint("row ", i+1), Result: rules.Result(cell[2]), Record: rules.Record{Score: cell[3]},
			Stage: cell[4], Group: cell[5], Start: cell[6], Started: tourney.Date(cell[7]),
		}
		for side := range g.Players {
			g.Players[side], g.Withdrew[side] = strings.CutSuffix(cell[side], " withdrew")
		}
		r.Games = append(r.Games, g)
	}
	return r
}

func twoStages(s *tourney.Settings) {
	s.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: 3, Advance: 1}, {Name: "Final"}}
}

func (c *club) create(change func(*tourney.Settings), entrants []tourney.Entrant) {
	c.Helper()
	c.do(tourney.CreateEvent{Settings: cup(change), Entrants: entrants})
}

func TestEveryFaultOfAnImportIsListedAndNothingIsStored(t *testing.T) {
	c := newClub(t)
	entrants := samples(6)
	entrants[5].Name = entrants[4].Name
	c.create(func(s *tourney.Settings) { twoStages(s); s.Start = "fischer" }, entrants)
	outcome := must(c.office.Do(c.now, rows(
		"p01|p02|1-0|||A",
		"p01|Sampel p03|1-0|||A",
		"p02|p03|*|1. e4 2. e5, Ke3||A|RNBQKBNR",
		"p03|p01|0-1|1. e4 2. e5, Nc6 3. Qh5, Bc4, Qxf7#||A|518",
		"p02|p01|1-0|||A",
		"p04|Sample p05|1-0|||B",
		"p04|p05|*|1. e4||B",
		"p04|p06|*|||B|KKKK|2030-01-01",
		"p06|p01|1-0|||B",
		"p05|p05",
		"p01|p04|1-0||Semi",
		"p05||1-0",
		"p05|p06||1. e4 2. e5, Nc6 White resigns.||B|518",
	)))
	want := []string{
		"Nothing was imported, because of these 13 faults:",
		`row 2: nobody in the event is called "Sampel p03"; did you mean "Sample p03"?`,
		"row 3: turn 2 is refused.", "row 4: the result is given as 0-1, but the moves end 1-0.",
		"row 5: these two meet once, and have met in row 1.", `row 6: "Sample p05" fits more than one player.`,
		"row 7: its moves need a start", "row 8: 2030-01-01 is not a day that has come.",
		"row 8: its start cannot be used",
		"row 9: Sample p01 is in group B here, but elsewhere in group A.",
		"row 10: Sample p05 has both White and Black.",
		`row 11: the event has no stage "Semi". It has Groups and Final.`, "row 12: it names only one player",
		`row 13: it has no result, but its moves end with "White resigns"`,
	}
	if got := strings.Split(outcome.Refused, "\n"); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the refusal is\n%s\nwant\n%s", outcome.Refused, strings.Join(want, "\n"))
	}
	if event := must(c.office.Event("cup")); event.Phase != tourney.Entering || len(c.games())+len(c.post()) > 0 {
		t.Errorf("something was stored: %+v", event)
	}
}

func TestAFinishedEventJoinsTheArchiveInSilence(t *testing.T) {
	c := newClub(t)
	c.create(func(s *tourney.Settings) {
		s.Cycles, s.StandingsEvery, s.Subscribers = 0, day, []string{"ed@example.org"}
	},
		samples(3))
	outcome := c.do(rows("P01|p02@example.org|1-0|||||1997-03-01", "p03, Sample|p01|1/2-1/2|||||1997-09-30",
		"p02|p03|0-0"))
	if mail := slices.Concat(c.post(), c.pass(30*day)); outcome.Mails > 0 ||
		len(readers(mail, tourney.TopicProbe, "")) < len(mail) {
		t.Errorf("mail was sent: %+v", mail)
	}
	event, s, games := must(c.office.Event("cup")), c.standings(), c.games()
	if !s.Final || len(s.Winners) != 1 || s.Winners[0].ID != "p01" || len(games) != 3 {
		t.Errorf("the standings are %+v, with %d games", s, len(games))
	}
	if got := fmt.Sprint(tourney.DateOf(event.Started), " ", tourney.DateOf(games[0].Ended), " ",
		tourney.DateOf(games[2].Ended)); got != "1997-03-01 1997-03-01 1997-09-30" {
		t.Errorf("its dates are %s", got)
	}
	if d := event.Draws[0]; d.Verify() != nil || !strings.Contains(strings.Join(d.Caveats(), ""), "not drawn here") {
		t.Errorf("its record is %+v", d)
	}
	c.refuses(rows("p01|p02|1-0"), "has started")

	c.do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.BlackWins, Quiet: true})
	if g, mail := c.game(1), c.post(); g.Ended.Year() != 1997 || c.standings().Winners[0].ID != "p02" || len(mail) > 0 {
		t.Errorf("a quiet correction leaves %+v, and sends %+v", g, mail)
	}
	c.decide(c.game(1), rules.WhiteWins)
	c.expectReaders(c.post(), tourney.TopicStandings, "has been corrected", "ed", "p01", "p02", "p03")
}

func TestPairsThatAnImportLacksGetGamesWithTheRightColoursAndStarts(t *testing.T) {
	c := newClub(t)
	c.create(func(s *tourney.Settings) { s.Cycles, s.Start = 2, "fischer" }, samples(3))
	c.do(rows("p02|p01|1-0||||NRNKBRQB|1997-03-01", "p03|p01|*|1. g3|||BNNRQKRB|1997-03-01"))
	var got []string
	for _, g := range c.games() {
		got = append(got, string(g.White.ID+"-"+g.Black.ID))
		if g.Setup.Rank != "NRNKBRQB" && g.Setup.Rank != "BNNRQKRB" {
			t.Errorf("game %s begins from %+v", g.ID, g.Setup)
		}
	}
	slices.Sort(got)
	if strings.Join(got, " ") != "p01-p02 p01-p03 p02-p01 p02-p03 p03-p01 p03-p02" {
		t.Errorf("the games are %v", got)
	}
	mail := c.post()
	c.expectReaders(mail, tourney.TopicWelcome, "Play continues here", "p01", "p02", "p03")
	c.expectReaders(mail, tourney.TopicPrompt, "", "p01", "p01", "p01", "p02", "p03")
	if g := c.game(2); !g.Deadline.Equal(c.now.Add(7 * day)) {
		t.Errorf("a game of 1997 is due at %v, want a full allowance from now", g.Deadline)
	}
}

func TestAfterItsEndDateAnImportedEventGetsNoNewGames(t *testing.T) {
	c := newClub(t)
	c.create(func(s *tourney.Settings) {
		s.Ends, s.Withdrawal = time.Date(1998, 1, 1, 0, 0, 0, 0, time.UTC), tourney.WithdrawalKeeps
	}, samples(3))
	c.refuses(rows("p01|p02|*|1. e4"), "row 1: it is in play, but the end date")
	c.do(rows("p01|p02|1-0", "p03|p02|1-0"))
	c.do(tourney.Withdraw{Event: "cup", Player: "p03"})
	if g, mail := c.game(3), c.post(); g.Status != tourney.Cancelled || g.Ended.Year() != 1998 || len(mail) > 0 {
		t.Errorf("the missing game is %+v, and the mail %+v", g, mail)
	}
	if row := c.row(0, "p03"); !row.Withdrawn || row.Score != 1 || !c.standings().Final {
		t.Errorf("the row is %+v", row)
	}
}

func TestAnImportedWithdrawalFollowsItsStagesRule(t *testing.T) {
	for rule, want := range map[tourney.WithdrawalRule]string{
		tourney.WithdrawalKeeps: "1/1", tourney.WithdrawalVoids: "0/0", tourney.WithdrawalForfeits: "1/3",
		tourney.WithdrawalFIDE: "0/0",
	} {
		c := newClub(t)
		c.create(func(s *tourney.Settings) { s.Withdrawal = rule }, samples(4))
		c.do(rows("p01|p02|1-0", "p03|p01 withdrew|*|1. e4"))
		if row := c.row(0, "p01"); fmt.Sprint(row.Score, "/", row.Played) != want || !row.Withdrawn ||
			row.Remaining > 0 {
			t.Errorf("under %s the row is %+v, want %s", rule, row, want)
		}
		c.expectReaders(c.post(), tourney.TopicWelcome, "", "p02", "p03", "p04")
		c.do(tourney.Readmit{Event: "cup", Player: "p01"})
		if row := c.row(0, "p01"); row.Score != 1 || row.Remaining != 2 {
			t.Errorf("readmitted under %s, the row is %+v", rule, row)
		}
	}
}

func TestAGroupGameThatOutlastsItsStageIsAGameLikeAnyOther(t *testing.T) {
	c := newClub(t)
	c.create(twoStages, samples(6))
	outcome := c.do(rows("p01|p02|1-0|||Group A", "p01|p03|1-0", "p02|p03|*|1. e4",
		"p04|p05|1-0|||b", "p04|p06|1-0", "p01|p05|1-0||Final"))
	if warnings := strings.Join(outcome.Warnings, " "); !strings.Contains(warnings, "p04 qualified from group B") ||
		!strings.Contains(warnings, "p05 did not qualify") {
		t.Errorf("the warnings are %q", warnings)
	}
	c.refuses(tourney.Ruling{Game: 1, Action: tourney.Void, Quiet: true}, "must be told")
	c.expectReaders(c.post(), tourney.TopicNote, "no game in play", "p01", "p04", "p05", "p06")
	for i := 0; i < 9 && c.game(3).Status == tourney.Playing; i++ {
		c.pass(day)
	}
	if g := c.game(3); g.Reason != tourney.ByTime || !c.standings().Final {
		t.Fatalf("the game is %+v, and the event should have ended with it", g)
	}
	c.do(tourney.Ruling{Game: 3, Action: tourney.Reinstate})
	c.do(tourney.Withdraw{Event: "cup", Player: "p03", Rule: tourney.WithdrawalVoids})
	if first, last := c.game(2), c.game(3); first.Status != tourney.Finished || last.Status != tourney.Cancelled {
		t.Errorf("a withdrawal from a stage that is over left %+v and %+v", first, last)
	}
	c.do(tourney.Readmit{Event: "cup", Player: "p03"})
	c.enter(3, "e5, Nc6")
}

func TestAnImportNeedsToKnowEveryPlayersGroup(t *testing.T) {
	for want, r := range map[string]tourney.ImportGames{
		"Groups has groups of up to 3":    rows("p01|p02|1-0"),
		"p03 has no group in Groups":      rows("p01|p02|1-0|||A", "p04|p05|1-0|||B"),
		"has no game of Groups":           rows("p01|p02|1-0||Final"),
		"p03 is alone in group C":         rows("p01|p02|1-0|||A", "p04|p05|1-0|||B", "p03|||||C", "p06|||||B"),
		"row 3: Sample p01 is in group A": rows("p01|p02|1-0|||A", "p04|p05|1-0|||B", "p01|p04|1-0"),
		"The file holds no game":          rows(),
	} {
		c := newClub(t)
		c.create(twoStages, samples(6))
		c.refuses(r, want)
	}
}

func BenchmarkImport(b *testing.B) {
	office := must(tourney.Open(b.TempDir()+"/db", tourney.Options{Create: true}))
	defer office.Close()
	var lines []string
	entrants := samples(100)
	for i, white := range entrants {
		for _, black := range entrants[:i] {
			lines = append(lines, white.Name+"|"+black.Name+"|*|1. e4 2. e5, Nc6 3. Nf3, Bc4, d3")
		}
	}
	must(office.Do(time.Now(), tourney.CreateEvent{Settings: cup(nil), Entrants: entrants}))
	for b.Loop() {
		if outcome := must(office.Preview(time.Now(), rows(lines...))); outcome.Refused != "" {
			b.Fatal(outcome.Refused)
		}
	}
}
