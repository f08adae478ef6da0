package tourney_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// page is game 1 as one of its players has it on the web.
func (c *mailClub) page(who string) tourney.OwnGame {
	return must(c.office.OwnGame(c.now, c.id(who), 1, true))
}

// onPage makes an act of someone's, from the page as it now stands.
func (c *mailClub) onPage(who string, r tourney.OwnAct) tourney.OwnAct {
	r.Player, r.Game, r.Seen = c.id(who), 1, c.page(who).Seen
	return r
}

func (c *mailClub) webTurn(who, turn string) tourney.OwnAct {
	return c.onPage(who, tourney.OwnAct{Turn: turn})
}

// web carries out a request, which must answer with a phrase, and expects some mails.
func (c *mailClub) web(r tourney.Request, answer string, want ...string) {
	c.Helper()
	if got := strings.Join(c.do(r).Changes, " "); !strings.Contains(got, answer) {
		c.Errorf("%+v was answered with %q, want %q", r, got, answer)
	}
	c.expect(want...)
}

// answerOnPage is a "yes" or "no" to White's unplayed turn.
func (c *mailClub) answerOnPage(answer tourney.Command) tourney.OwnAct {
	return c.onPage("white", tourney.OwnAct{Command: answer, Code: c.page("white").Private.Unplayed.Code})
}

func webClub(t *testing.T) *mailClub {
	return newMailClub(t, 2, func(s *tourney.Settings) { s.UndoWithin, s.Conditionals = 30*time.Minute, true })
}

func eachWebCase(t *testing.T, cases map[string]func(*mailClub)) {
	for name, run := range cases {
		t.Run(name, func(t *testing.T) { run(webClub(t)) })
	}
}

var heldE4 = tourney.Message{Turn: "e4", Worded: true, Chat: "Good luck"}

func TestATurnByMailAndByTheWebIsPlayedOnce(t *testing.T) {
	eachWebCase(t, map[string]func(*mailClub){
		"the mail first": func(c *mailClub) {
			same, other := c.webTurn("white", "e4"), c.webTurn("white", "d4")
			c.move("white", "e4")
			c.web(same, "already played")
			c.move("black", "e5")
			c.refuses(other, "The game has changed")
			c.expectGame("e4 e5")
		},
		"the web first": func(c *mailClub) {
			prompt := c.reply("white")
			c.web(c.webTurn("white", "e4"), "played: 1. e4", "white receipt: on the web", "black prompt")
			c.send(prompt, turnOf("e4"), "white refusal: already sent one on the web, and it stands: 1. e4")
			c.send(prompt, turnOf("d4"), "white refusal: it stands: 1. e4")
			c.expectGame("e4")
			c.expectJournal("acted on the web")
		},
		"the web first, and answered at once": func(c *mailClub) {
			prompt := c.reply("white")
			lines := [][]string{{"e4", "e5"}}
			c.web(c.onPage("black", tourney.OwnAct{Command: tourney.CancelConditions, Lines: lines}), "are stored")
			c.web(c.webTurn("white", "e4"), "conditional move", "white receipt", "black receipt", "white prompt")
			c.send(prompt, turnOf("d4"), "white refusal: it is your turn again")
			c.send(prompt, tourney.Message{Question: "Which?", Proposal: "d4"}, "white refusal: it stands")
			c.expectGame("e4 e5")
			c.move("white", "d4")
		},
		"a page from before a take-back": func(c *mailClub) {
			old := c.webTurn("white", "d4")
			c.move("white", "e4")
			c.web(c.onPage("white", tourney.OwnAct{Command: tourney.Undo}), "asked", "white note", "black confirm")
			allow := tourney.OwnAct{Command: tourney.Yes, Code: c.page("black").Private.UndoCode}
			c.refuses(c.onPage("white", allow), "no longer open")
			c.web(c.onPage("black", allow), "taken back", "black board", "white prompt")
			c.refuses(old, "The game has changed")
			c.expectGame("")
		},
	})
}

func TestAHeldTurnIsSettledOnTheWeb(t *testing.T) {
	hold := func(c *mailClub) tourney.Mail {
		c.send(c.reply("white"), heldE4, "white held")
		return c.reply("white")
	}
	eachWebCase(t, map[string]func(*mailClub){
		"stopped by a letter to the director": func(c *mailClub) {
			hold(c)
			letter := c.onPage("white", tourney.OwnAct{Command: tourney.AskDirector, Chat: "That was a slip"})
			c.web(letter, "will not be played unless", "director alert: a slip")
			c.wait(time.Hour)
			c.expectGame("")
		},
		"seen only by its player": func(c *mailClub) {
			hold(c)
			if own := c.page("white"); own.Waits || !own.Private.Unplayed.Due.Equal(c.now.Add(30*time.Minute)) {
				c.Errorf("its player sees %+v", own.Private.Unplayed)
			}
			linked, opponent := must(c.office.OwnGame(c.now, c.id("white"), 1, false)), c.page("black")
			if linked.Private != nil || !linked.Waits || linked.Stopped+opponent.Stopped != "" ||
				opponent.Private.Unplayed != nil || opponent.Private.Chat != nil {
				c.Errorf("the link shows %+v, and the opponent sees %+v", linked, opponent)
			}
		},
		"confirmed": func(c *mailClub) {
			hold(c)
			yes := c.answerOnPage(tourney.Yes)
			c.refuses(c.onPage("black", yes), "no longer open")
			c.web(yes, "played: 1. e4", "white receipt", "black prompt: Good luck")
			c.refuses(yes, "The game has changed")
			c.wait(time.Hour)
			c.expectGame("e4")
		},
		"replaced": func(c *mailClub) {
			held := hold(c)
			c.web(c.webTurn("white", "d4"), "played", "white receipt", "black prompt")
			c.send(held, sayYes, "white note: it stands: 1. d4")
			c.wait(time.Hour)
			c.expectGame("d4")
		},
		"dropped": func(c *mailClub) {
			hold(c)
			deadline := c.game(1).Deadline
			c.now = c.now.Add(20 * time.Minute)
			c.web(c.answerOnPage(tourney.No), "dropped", "white board")
			c.wait(time.Hour)
			c.expectGame("")
			if c.game(1).Deadline.Sub(deadline) != 20*time.Minute {
				c.Errorf("the deadline went from %v to %v", deadline, c.game(1).Deadline)
			}
		},
		"dropped at the last minute, with the time that a mail would leave": func(c *mailClub) {
			c.now = c.now.Add(7*day - 2*time.Minute)
			hold(c)
			c.web(c.answerOnPage(tourney.No), "dropped", "white board")
			c.expectTimeLeft(day)
		},
		"not once a mail has replaced it": func(c *mailClub) {
			held := hold(c)
			yes := c.answerOnPage(tourney.Yes)
			c.send(held, tourney.Message{Turn: "d4", Worded: true}, "white held")
			c.refuses(yes, "no longer open")
		},
		"kept through an illegal turn and chat": func(c *mailClub) {
			hold(c)
			c.refuses(c.webTurn("white", "e5"), "e5")
			c.web(c.onPage("white", tourney.OwnAct{Command: tourney.Say, Chat: "Hello"}), "sent", "black note: Hello")
			c.wait(time.Hour, "black prompt")
			c.expectGame("e4")
		},
		"one that awaits a yes counts from its mail": func(c *mailClub) {
			c.send(c.fresh("white"), turnOf("e4"), "white confirm")
			c.now = c.now.Add(8 * day)
			c.web(c.answerOnPage(tourney.Yes), "played", "white receipt", "black prompt")
		},
	})
}

func TestTheWebObeysTheClock(t *testing.T) {
	eachWebCase(t, map[string]func(*mailClub){
		"at the deadline": func(c *mailClub) {
			deadline := c.game(1).Deadline
			c.now = deadline.Add(time.Second)
			c.refuses(c.webTurn("white", "e4"), "since this came on")
			c.now = deadline
			c.web(c.webTurn("white", "e4"), "played", "white receipt", "black prompt")
		},
		"in time, but behind the sweep": func(c *mailClub) {
			turn, deadline := c.webTurn("white", "e4"), c.game(1).Deadline
			c.forfeit()
			c.now = deadline.Add(time.Second)
			c.refuses(turn, "has ended")
			c.now = deadline
			c.web(turn, "played", "white note: undone", "black note: undone", "director alert: undone",
				"white receipt", "black prompt")
			c.expectGame("e4")
		},
		"just before a ruling": func(c *mailClub) {
			turn, sent := c.webTurn("white", "e4"), c.now
			c.now = sent.Add(time.Minute)
			c.do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.Draw})
			c.post()
			c.now = sent
			c.web(turn, "director has been shown", "director alert: e4")
		},
		"in a pause": func(c *mailClub) {
			c.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
			c.post()
			c.web(c.webTurn("white", "d4"), "kept", "white held")
			c.web(c.webTurn("white", "e4"), "kept", "white held")
			c.web(c.webTurn("white", "e4"), "kept")
			c.wait(30 * day)
			c.expectGame("")
			c.do(tourney.Ruling{Game: 1, Action: tourney.Resume})
			c.post()
			c.wait(time.Minute, "black prompt")
			c.expectGame("e4")
		},
		"before the daily mail": func(c *mailClub) {
			c.web(tourney.OwnSettings{Player: c.id("black"), DailyMail: true, NoReceipts: true}, "saved")
			c.web(c.onPage("white", tourney.OwnAct{Turn: "e4", Chat: "Your move"}), "played", "white receipt")
			if own := c.page("black"); !own.Untold || own.Turns != nil || own.Private.Chat != nil {
				c.Errorf("with no clock running, the player sees %+v", own)
			}
			c.now = c.now.Add(time.Hour)
			c.web(c.onPage("black", tourney.OwnAct{Command: tourney.AskBoard}), "")
			c.expectTimeLeft(7 * day)
			if len(c.page("black").Turns) != 1 {
				c.Error("the turn is still hidden")
			}
			c.now = c.now.Add(day)
			c.pass(0)
			c.expectTimeLeft(6 * day)
			c.web(c.webTurn("black", "e5"), "played", "black receipt", "white prompt")
		},
		"leave that is taken and cancelled gains nothing": func(c *mailClub) {
			c.now = c.now.Add(7*day - time.Hour)
			leave := tourney.OwnLeave{Player: c.id("white"), From: "2027-03-01", To: "2027-03-02"}
			c.web(leave, "leave", "white note", "black note")
			c.web(leave, "already have leave")
			c.web(tourney.OwnLeave{Player: c.id("white"), Cancel: true}, "", "white note", "black note", "white prompt")
			c.expectTimeLeft(time.Hour)
		},
	})
}

func TestChatIsKeptForItsTwoPlayersAndLimited(t *testing.T) {
	c := newMailClub(t, 3)
	say := func(text string) tourney.OwnAct {
		return c.onPage("white", tourney.OwnAct{Command: tourney.Say, Chat: text})
	}
	c.web(say("Hi"), "sent", "black note: Hi")
	c.web(say("Hi"), "sent")
	c.refuses(say(strings.Repeat("é", 4001)), "4001 characters")
	for i := range 7 {
		c.do(say(strings.Repeat("!", i+1)))
	}
	c.refuses(say("More"), "try again later")

	for _, p := range samples(3) {
		if g := c.game(1); p.ID != g.White.ID && p.ID != g.Black.ID {
			_, errSeeing := c.office.OwnGame(c.now, p.ID, 1, true)
			_, errActing := c.office.Do(c.now, tourney.OwnAct{Player: p.ID, Game: 1, Command: tourney.Say, Chat: "Hi"})
			var missing *tourney.NotFoundError
			if !errors.As(errSeeing, &missing) || !errors.As(errActing, &missing) {
				t.Errorf("a third player gets %v and %v", errSeeing, errActing)
			}
		}
	}
	newcomer := samples(4)[3]
	c.do(tourney.Substitute{Event: "cup", Out: c.id("white"), In: newcomer})
	if chat := c.page(string(newcomer.ID)).Private.Chat; chat != nil {
		t.Errorf("a substitute reads %v", chat)
	}
}

func TestForgettingErasesChatAndLeavesTheOpponentTheirGame(t *testing.T) {
	c := webClub(t)
	c.send(c.reply("black"), tourney.Message{Commands: []tourney.Command{tourney.Say}, Chat: "Hello"},
		"white note", "black note")
	c.do(c.onPage("white", tourney.OwnAct{Command: tourney.Resign, Chat: "Well played"}))
	if chat := c.page("black").Private.Chat; len(chat) != 2 || !chat[0].Own || chat[1].Text != "Well played" {
		t.Errorf("the chat is %+v", chat)
	}
	c.do(tourney.ForgetPlayer{Player: c.id("white")})
	ended := must(c.office.EndedGames(c.now, c.id("black"), 0, 10))
	if chat := c.page("black").Private.Chat; chat != nil || len(ended) != 1 {
		t.Errorf("the opponent has the chat %v, and %d games", chat, len(ended))
	}
}

func TestARestoreThatLosesAWebTurnForfeitsNobody(t *testing.T) {
	played := func(t *testing.T) *history {
		h := newHistory(t)
		h.options.WebURL = "https://chess.example.org"
		h.web(h.webTurn("white", "e4"), "played", "white receipt", "black prompt")
		return h
	}
	t.Run("unanswered", func(t *testing.T) {
		h := played(t)
		old := h.webTurn("black", "e5")
		if sent := h.restore(); count(sent, "what you did on the web") != 2 || count(sent, "white prompt") != 1 {
			t.Errorf("sent %q", sent)
		}
		h.refuses(old, "The game has changed")
		h.wait(8*day, "director alert: lost whatever they did on the web", "white reminder")
		h.web(h.webTurn("white", "e4"), "played", "white receipt", "black prompt")
		h.move("black", "e5")
		h.forfeit()
	})
	t.Run("answered by mail", func(t *testing.T) {
		h := played(t)
		h.write(h.reply("black"), turnOf("e5"))
		h.restore()
		h.refuses(h.webTurn("white", "d4"), "after a restore")
		h.wait(30 * day)
		h.enter(1, "e4")
		h.pass(time.Minute)
		h.expectGame("e4 e5")
	})
}
