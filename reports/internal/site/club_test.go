package site

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

// expectInOrder looks for some texts in a page, each after the one before.
func expectInOrder(t *testing.T, page string, want ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(strings.Join(parse(t, page).texts, " ")), " ")
	for _, text := range want {
		_, after, found := strings.Cut(rest, text)
		if !found {
			t.Fatalf("want %q in %q", text, rest)
		}
		rest = after
	}
}

func TestImportedEventsGiveHonoursAndRatingsByTheirOwnDates(t *testing.T) {
	e := sample.Start(t, sample.Settings("progressive"), sample.Names(2)...)
	for ended, result := range map[tourney.Date]rules.Result{"1996-12-31": rules.WhiteWins, "1998-03-01": rules.Draw} {
		s := sample.Settings("progressive")
		s.ID, s.Name = tourney.EventID(ended), "Cup of "+string(ended)
		e.Do(tourney.CreateEvent{Settings: s, Entrants: []tourney.Entrant{{ID: "p1"}, {ID: "p2"}}})
		e.Do(tourney.ImportGames{Event: s.ID, Games: []tourney.ImportedGame{
			{Players: [2]string{"p2", "p1"}, Result: result, Started: "1995-06-01", Ended: ended},
		}})
	}
	files := published(t, e)
	expectInOrder(t, files["results/honours.html"], "1998 Cup of 1998-03-01", "Joint winners",
		"1996 Cup of 1996-12-31 Progressive Chess Bob Example Correspondence")
	expectInOrder(t, files["results/ratings/progressive.html"], "January 2027", "1 Bob Example", "?", "2 Ann Sample")
	page := files["results/players/p2.html"]
	expectInOrder(t, page, "provisional · 2 games", "March 1998 ½/1", "December 1996 1/1 1662 ? 290")
	if dots := strings.Count(page, "<circle"); dots != 2 || strings.Contains(page, "NaN") {
		t.Errorf("the chart has %d dots, want 2:\n%s", dots, page)
	}
}

func TestFriendliesAreRatedButLeaveTheFrontPageAndTheHonoursToTournaments(t *testing.T) {
	events := []tourney.Publication{sample.Club(t)}
	for i := range 10 {
		g := sample.Game(t, tourney.GameID(1000+i), "chess", "", 2)
		g.RatedIn = tourney.MonthOf(sample.Begun)
		match := sample.Holding(g)
		match.Event.Settings.ID, match.Event.Settings.Name = tourney.EventID(fmt.Sprint("friendly-", i)), "Friendly"
		match.Event.Friendly, match.Event.Phase, match.Standings.Winners = true, tourney.Ended, []tourney.Seat{g.Black}
		events = append(events, match)
	}
	files := filesOf(t, publish(t, events...))
	matchesOn := func(name string) int {
		return len(slices.DeleteFunc(parse(t, files[name]).links, func(link string) bool {
			return !strings.Contains(link, "friendly-") && !strings.Contains(link, "games/100")
		}))
	}
	got := []int{matchesOn("index.html"), matchesOn("results/honours.html"), matchesOn("results/friendlies.html")}
	if want := []int{frontFriendlies, 0, 10}; !slices.Equal(got, want) {
		t.Errorf("the front page, the honours and the friendlies have %v matches, want %v", got, want)
	}
	expectInOrder(t, files["results/players/p2.html"], "Ratings", "10 games", "Friendly matches")
}
