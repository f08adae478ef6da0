package tourney_test

import (
	"slices"
	"strings"
	"testing"

	"chesspost/tourney"
)

func TestAMailThatPlaysNothingIsAnsweredToItsSenderAlone(t *testing.T) {
	for _, tt := range []struct {
		who  string
		said tourney.Message
		want string
	}{
		{"white", saying(tourney.AskBoard), "board"},
		{"white", saying(tourney.AskGames), "games"},
		{"white", saying(tourney.AskHelp), "help"},
		{"white", saying(tourney.AskStandings), "standings"},
		{"white", naming("sample", tourney.AskStandings), "standings"},
		{"white", naming("league", tourney.AskStandings), "refusal: no event of yours"},
		{"white", tourney.Message{Try: "e4"}, "trial"},
		{"white", tourney.Message{Try: "e5"}, "trial: e5"},
		{"black", tourney.Message{Try: "e5"}, "note: only while it is your move"},
		{"white", turnOf("e5", tourney.OfferDraw), `refusal: The "draw" in the same mail`},
		{"white", turnOf("e4", tourney.Resign), "refusal: both resigns and plays"},
		{"black", turnOf("e5"), "refusal: not your turn"},
		{"white", tourney.Message{Question: "Which one?", Unclear: "e4 or d4"}, "refusal: e4 or d4"},
		{"white", tourney.Message{Game: 9, Turn: "e4"}, "refusal: game 9, which is not one of yours"},
		{"white", tourney.Message{Conditional: true}, "refusal: conditional line"},
		{"white", tourney.Message{}, "refusal: no move in your mail"},
		{"black", tourney.Message{}, "refusal: it is not your turn"},
		{"white", sayYes, `refusal: what your "yes" is for`},
		{"white", tourney.Message{Ruling: &tourney.Ruling{Action: tourney.Void}}, "refusal: no move"},
		{"white", saying(tourney.AskLeave), "refusal"},
		{"white", saying(tourney.Enter), "refusal: No event is open"},
		{"director", saying(tourney.AskHelp), "help: To rule"},
		{"director", saying(tourney.AskStandings), "standings"},
		{"director", tourney.Message{Game: 1, Commands: []tourney.Command{tourney.AskBoard}}, "board"},
		{"deputy", tourney.Message{Game: 1, Commands: []tourney.Command{tourney.AskBoard}}, "refusal: no ruling"},
		{"director", tourney.Message{Question: "Which result?"}, "refusal: Which result?"},
		{"director", tourney.Message{Game: 1, Turn: "e4"}, "refusal: no ruling"},
		{"stranger", saying(tourney.AskHelp), "help"},
	} {
		t.Run(tt.who+" "+tt.want, func(t *testing.T) {
			c := newMailClub(t, 2)
			m := c.fresh(tt.who)
			if tt.who == "white" {
				m = c.reply(tt.who)
			}
			c.send(m, tt.said, tt.who+" "+tt.want)
			c.expectGame("")
			n := c.last[tt.who]
			if !n.Answer || n.Thread.InReplyTo != "mail1@example.org" {
				t.Errorf("the answer is not threaded: %+v", n.Thread)
			}
			if slices.Equal(n.Trial, []string{"e4"}) != (tt.said.Try == "e4") {
				t.Errorf("the trial is %q", n.Trial)
			}
		})
	}
}

func TestChatAndOffersReachTheOpponentAndOnlyTheWordDrawAgrees(t *testing.T) {
	c := newMailClub(t, 3)
	c.send(c.reply("white"), tourney.Message{Game: 1, Try: "e4"}, "white trial")
	c.send(c.reply("white"), tourney.Message{Turn: "e4", Chat: "I offer a draw", Hint: tourney.OfferDraw},
		"white receipt: I offer a draw", "white confirm: do you wish to offer one", "black prompt: I offer a draw")
	c.send(c.reply("white"), sayYes, "white note: you offer", "black note: offers a draw")
	c.send(c.reply("white"), saying(tourney.OfferDraw), "white note: you offer")
	c.send(c.reply("black"), sayYes, `black refusal: the word "draw"`)
	c.send(c.reply("black"), sayNo, "black refusal: just play on")
	c.send(c.reply("black"), saying(tourney.OfferDraw), "white result", "black result")
	c.send(c.reply("black"), tourney.Message{}, "black refusal: has ended")
	c.expectGame("e4 1/2-1/2 agreement")
	if got := c.context; got.Position == nil || len(got.Turns) != 1 || len(got.Sent) != 1 || got.Director {
		t.Errorf("the last mail was read by %+v", got)
	}
}

func TestAMailThatNamesNoGameGoesToTheOnlyOneThatFits(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.Cycles = 2 })
	c.send(c.fresh("white"), saying(tourney.AskBoard), "white refusal: Game 2 (")
	c.send(c.fresh("white"), sayResign, "white refusal: which game you mean")
	c.send(c.fresh("white"), turnOf("e4"), "white confirm: e4")
	c.send(c.reply("white"), sayYes, "white receipt", "black prompt")
	c.send(c.fresh("black"), turnOf("e5"), "black refusal: which game you mean")
	c.expectGame("e4")
}

func TestMailForTheDirectorReachesThemAndPlaysNothing(t *testing.T) {
	c := newMailClub(t, 2)
	m := c.reply("white")
	m.Text = "director\nI am unwell.\n> Your move"
	c.send(m, saying(tourney.AskDirector), "white note: not to your opponent", "director alert: I am unwell.")
	if n := c.last["director"]; strings.Contains(n.Quote, "Your move") || n.Thread.ReplyTo != c.address("white") {
		t.Errorf("the director got %q and %q", n.Text, n.Quote)
	}
	c.send(c.fresh("white"), turnOf("e4", tourney.AskDirector),
		"white refusal: nothing was played", "director alert: Nothing proves")
	c.expectGame("")
}

func TestLeaveIsGrantedAtOnceOnlyToASoundReply(t *testing.T) {
	c := newMailClub(t, 2)
	leave := func(from, to tourney.Date) tourney.Message {
		return tourney.Message{Commands: []tourney.Command{tourney.AskLeave}, From: from, To: to}
	}
	deadline := c.game(1).Deadline
	c.send(c.reply("white"), leave("2027-01-11", "2027-01-12"), "white note", "black note")
	c.send(c.reply("white"), leave("2027-02-01", "2027-04-01"), "white refusal: 30")
	c.send(c.reply("white"), leave("9999-12-30", "9999-12-31"), "white refusal: check the year")
	unverified := c.reply("white")
	unverified.FailedDMARC = true
	c.send(unverified, leave("2027-01-14", "2027-01-14"), "white confirm")
	c.send(c.fresh("white"), leave("2027-01-14", "2027-01-16"), "white confirm")
	unconfirmed := c.game(1).Deadline.Sub(deadline)
	c.send(c.reply("white"), sayYes, "white note", "black note")
	if got := c.game(1).Deadline.Sub(deadline); unconfirmed != 2*day || got != 5*day {
		t.Errorf("the deadline moved by %v and then %v, want two days and then five", unconfirmed, got)
	}
}

// openEntries creates an event that takes entries for a day.
func (c *mailClub) openEntries(id tourney.EventID, entrants ...tourney.Entrant) {
	c.Helper()
	c.do(tourney.CreateEvent{Entrants: entrants, Settings: cup(func(s *tourney.Settings) {
		s.ID, s.Name, s.EntriesClose = id, "Sample "+string(id), c.now.Add(day)
	})})
	c.post()
}

func TestWithdrawalNeedsOneEventAndAYes(t *testing.T) {
	c := newMailClub(t, 2)
	c.openEntries("open", samples(2)...)
	c.send(c.fresh("white"), saying(tourney.AskWithdraw), `white refusal: "withdraw open"`)
	c.send(c.fresh("white"), naming("open", tourney.AskWithdraw), "white confirm: Sample open")
	c.send(c.reply("white"), sayYes, "white note", "director alert")
	c.send(c.fresh("white"), saying(tourney.AskWithdraw), "white confirm: Sample Cup")
	c.expectGame("")
	c.arrive(c.reply("white"), sayYes)
	c.expectReaders(c.post(), tourney.TopicResult, "", string(c.id("black")))
	if g := c.game(1); g.Status != tourney.Cancelled {
		t.Errorf("the game is %s", g.Status)
	}
	c.send(c.fresh("white"), saying(tourney.AskWithdraw), "white refusal")
}

func TestAnEntryIsForTheAddressThatAsksAndConfirms(t *testing.T) {
	c := newMailClub(t, 2)
	enter := saying(tourney.Enter)
	c.openEntries("open", samples(1)...)
	c.send(c.replyFrom("new", "white"), tourney.Message{Commands: enter.Commands, Name: "Sample New"},
		"new confirm: Sample New")
	c.send(c.replyFrom("stranger", "new"), sayYes)
	c.send(c.reply("new"), sayYes, "new note: Sample New is entered")
	c.send(c.fresh("new"), enter, "new refusal: already entered")
	c.send(c.fresh("late"), naming("cup", tourney.Enter), "late refusal: not open")
	c.send(c.fresh("late"), naming("this code to sign in", tourney.Enter))
	c.send(c.fresh("late"), enter, "late confirm: late")
	c.send(c.fresh("later"), enter, "later confirm")
	c.wait(day, "director alert: Sample open")
	c.send(c.fresh("latest"), naming("open", tourney.Enter), "latest refusal: closed on")
	c.send(c.reply("late"), sayYes, "late note: is entered")
	c.do(tourney.StartEvent{Event: "open"})
	c.post()
	c.send(c.reply("later"), sayYes, "later refusal: started before your answer")
	if entries := must(c.office.Event("open")).Entries; len(entries) != 3 {
		t.Errorf("the entries are %+v, want three", entries)
	}
	c.openEntries("spring")
	c.openEntries("summer")
	c.send(c.fresh("new"), enter, `new refusal: "enter summer"`)
}
