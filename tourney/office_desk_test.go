package tourney_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

// blackDirects makes Black of game 1 the director.
func (c *mailClub) blackDirects(deputy string) {
	c.options.Director, c.options.Deputy = c.address("black"), deputy
	c.reopen()
}

func (c *mailClub) deskRefuses(d *tourney.Desk, r tourney.Request, mentions string) {
	c.Helper()
	if got := must(d.Preview(c.now, r)).Refused; !strings.Contains(got, mentions) || (got == "") != (mentions == "") {
		c.Errorf("%T %+v is refused with %q, want %q", r, r, got, mentions)
	}
}

func TestADeskShowsNoSignOfAnOpponentsHeldTurn(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.blackDirects("")
	desk := c.office.Desk("")
	all := func() string {
		file := must(desk.Dossier(c.now, 1))
		return fmt.Sprint(file.Journal, file.Awaits, file.Game.Stopped, must(desk.Outbox()), must(desk.Inbox()),
			must(desk.Letters(c.now, true)), must(desk.Preview(c.now, tourney.Ruling{Game: 1, Action: tourney.Pause})))
	}
	before := all()
	c.arrive(c.reply("white"), worded("Nh3", "Good luck"))
	if after := all(); after != before {
		t.Errorf("before the turn was held:\n%s\nand after:\n%s", before, after)
	}
	held := must(c.office.Outbox())[0].ID
	c.deskRefuses(desk, tourney.DropMail{Notices: []tourney.NoticeID{held}}, fmt.Sprint(held))

	// The mail about it becomes a letter, which the director would print.
	c.do(tourney.EditPlayer{Player: c.id("white"), Email: new(""), Postal: new("1 Sample Street")})
	for _, letter := range must(desk.Letters(c.now, true)) {
		if letter.Trial != nil {
			t.Errorf("a letter shows %v", letter.Trial)
		}
	}
}

func TestADirectorWhoPlaysIsSeenToBeFair(t *testing.T) {
	for name, run := range map[string]func(*mailClub){
		"the deputy's ruling is called theirs": func(c *mailClub) {
			desk := c.office.Desk("deputy@example.org")
			for _, r := range []tourney.Ruling{
				{Game: 1, Action: tourney.Extend, Extra: day}, {Game: 1, Action: tourney.Void},
			} {
				must(desk.Confirm(c.now, r, must(desk.Preview(c.now, r))))
			}
			c.expectReaders(c.post(), tourney.TopicBoard, "The deputy has ruled", "p01", "p02")
			if ending := c.game(1).Ending; !strings.Contains(ending, "deputy") {
				c.Errorf("the game ended so: %s", ending)
			}
		},
		"the deputy sees what else could favour them": func(c *mailClub) {
			c.do(tourney.GrantLeave{Player: c.id("black"), From: "2027-03-01", To: "2027-03-02"})
			c.do(tourney.GrantLeave{Player: c.id("white"), From: "2027-03-01", To: "2027-03-02"})
			c.do(tourney.Withdraw{Event: "cup", Player: c.id("white")})
			c.expectReaders(c.post(), tourney.TopicAlert, "you get a copy", "deputy", "deputy")
		},
		"a fresh letter that stops a held turn is the deputy's": func(c *mailClub) {
			c.send(c.reply("white"), worded("Nh3", "Good luck"), "white held")
			c.arrive(c.fresh("white"), tourney.Message{Words: "I meant to bring out my knight. Did that arrive?"})
			c.expectReaders(c.post(), tourney.TopicAlert, "my knight", "deputy")
			if letters := must(c.office.Desk("").Inbox()); letters != nil {
				c.Errorf("the director has %v", letters)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2, holding)
			c.blackDirects("deputy@example.org")
			run(c)
		})
	}
}

func TestEnteringATurnWarnsOfAHeldOneUnlessTheDirectorIsTheOpponent(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.send(c.reply("white"), worded("Nh3", "Good luck"), "white held")
	warns := func() bool {
		return must(c.office.Preview(c.now, tourney.EnterTurn{Game: 1, Turn: "e4"})).Warnings != nil
	}
	if !warns() {
		t.Error("the held turn would be replaced with no warning")
	}
	c.blackDirects("")
	if warns() {
		t.Error("the opponent is told of the held turn")
	}
}

func TestTheDirectorsOwnGamesAreTheDeputys(t *testing.T) {
	c := newMailClub(t, 3)
	c.blackDirects("deputy@example.org")
	director, deputy := c.office.Desk(""), c.office.Desk("Deputy@example.org")
	var other tourney.GameID
	for _, g := range c.games() {
		if g.White.ID != c.id("black") && g.Black.ID != c.id("black") {
			other = g.ID
		}
	}
	for _, r := range []func(tourney.GameID) tourney.Request{
		func(g tourney.GameID) tourney.Request { return tourney.Ruling{Game: g, Action: tourney.Void} },
		func(g tourney.GameID) tourney.Request { return tourney.EnterTurn{Game: g, Turn: "e4"} },
		func(g tourney.GameID) tourney.Request { return tourney.PromptAgain{Game: g} },
		func(g tourney.GameID) tourney.Request {
			return tourney.EnterCommand{Game: g, Player: c.game(g).White.ID, Command: tourney.Resign}
		},
	} {
		c.deskRefuses(director, r(1), "deputy@example.org")
		c.deskRefuses(director, r(other), "")
		c.deskRefuses(deputy, r(1), "")
		c.deskRefuses(deputy, r(other), "for the director")
	}
	c.deskRefuses(deputy, tourney.PauseEvent{Event: "cup"}, "for the director")
	if _, err := deputy.Dossier(c.now, other); err == nil {
		t.Error("the deputy finds another game")
	}
	if games := must(deputy.Games(c.now, tourney.GameSearch{Event: "cup", Most: 99})); len(games) != 2 {
		t.Errorf("the deputy has %d games, want the director's 2", len(games))
	}

	c.arrive(c.reply("white"), inWords("Is my opponent allowed to do that?"))
	if theirs, ours := must(deputy.Inbox()), must(director.Inbox()); len(theirs) != 1 || len(ours) != 0 {
		t.Fatalf("the deputy has %v, and the director %v", theirs, ours)
	}
	c.deskRefuses(director, tourney.SettleLetters{Numbers: []int{1}}, "dealt with")
	c.blackDirects("")
	if letters := must(c.office.Desk("").Inbox()); len(letters) != 0 {
		t.Errorf("without a deputy the director reads %v", letters)
	}
}

func TestADirectorCannotTryTurnsAgainstAnOpponentsLines(t *testing.T) {
	c := newMailClub(t, 2)
	c.move("white", "e4")
	c.blackDirects("")
	c.deskRefuses(c.office.Desk(""), tourney.EnterTurn{Game: 1, Turn: "e5"}, "your own turn")
}

func TestALetterStaysUntilItIsAnswered(t *testing.T) {
	c := newMailClub(t, 2)
	desk := c.office.Desk("")
	c.arrive(c.reply("white"), inWords("When does the final begin?"))
	c.post()
	letters := must(desk.Inbox())
	if len(letters) != 1 || letters[0].Words != "When does the final begin?" || letters[0].Game != 1 {
		t.Fatalf("the inbox has %+v", letters)
	}
	c.do(tourney.SettleLetters{Numbers: []int{letters[0].Number}, Answer: "In June."})
	c.expect("white note: In June.")
	if letters = must(desk.Inbox()); len(letters) != 0 {
		t.Errorf("the inbox still has %+v", letters)
	}
}

func TestAConfirmedRequestDoesOnlyWhatItsPreviewShowed(t *testing.T) {
	c := newMailClub(t, 2)
	desk := c.office.Desk("")
	c.move("white", "e4")
	takeBack := tourney.Ruling{Game: 1, Action: tourney.TakeBack}
	stale := must(desk.Preview(c.now, takeBack))
	if told := stale.Told; len(told) != 2 || told[0].Name == "" || told[0].Name == told[1].Name {
		t.Errorf("those told are %+v", told)
	}
	c.move("black", "e5")
	if _, err := desk.Confirm(c.now, takeBack, stale); !errors.Is(err, tourney.ErrChanged) {
		t.Errorf("a turn later, the take-back gives %v", err)
	}
	c.expectGame("e4 e5")

	for _, r := range []tourney.Ruling{
		takeBack, {Game: 1, Action: tourney.Extend, Extra: day},
		{Game: 1, Action: tourney.SetResult, Result: rules.Draw},
	} {
		preview := must(desk.Preview(c.now, r))
		must(desk.Confirm(c.now, r, preview))
		if again, err := desk.Confirm(c.now, r, preview); err == nil && again.Refused == "" {
			t.Errorf("%s was done twice", r.Action)
		}
	}
}
