package tourney_test

import (
	"reflect"
	"testing"
	"time"

	"chesspost/tourney"
)

const window = 30 * time.Minute

func holding(s *tourney.Settings) { s.UndoWithin = window }

func worded(turn, chat string) tourney.Message {
	return tourney.Message{Turn: turn, Worded: true, Chat: chat, Words: turn + "\n" + chat}
}

func inWords(words string) tourney.Message { return tourney.Message{Chat: words, Words: words} }

var sayUndo = saying(tourney.Undo)

func TestAHeldTurnIsPlayedByYesOrSilenceAndByNothingElse(t *testing.T) {
	asked := func(c *mailClub) {
		c.wait(2 * window)
		c.expectGame("")
		c.send(c.reply("white"), sayYes, "white receipt: Good luck", "black prompt: Good luck")
		c.expectGame("e4")
	}
	dropped := func(c *mailClub) {
		c.wait(2 * window)
		c.expectGame("")
	}
	for name, next := range map[string]func(c *mailClub, prompt tourney.Mail){
		"silence": func(c *mailClub, _ tourney.Mail) {
			c.sweep(window-time.Second, nil)
			if round := c.sweep(time.Second, nil); len(round.Searches) != 1 {
				c.Fatalf("the searches are %v, want one for a mail that stops the turn", round.Searches)
			}
			c.sweep(0, []tourney.GameID{1}, "black prompt: Good luck")
			c.expectGame("e4")
			c.send(c.reply("white"), sayYes, "white note: had been played")
		},
		"a poll that began before the window ended": func(c *mailClub, _ tourney.Mail) {
			poll := c.polled()
			c.now = c.now.Add(2 * window)
			must(c.office.Sweep(c.now, poll, []tourney.GameID{1}))
			c.expectGame("")
		},
		"an outage, or a jump of the clock": func(c *mailClub, _ tourney.Mail) {
			c.now = c.now.Add(2 * window)
			must(c.office.Sweep(c.now, tourney.Poll{Began: c.now, Tolerance: time.Minute}, []tourney.GameID{1}))
			c.expectGame("")
			c.wait(window, "black prompt")
		},
		"a jump of the clock backwards": func(c *mailClub, _ tourney.Mail) {
			c.sweep(-day, nil)
			c.wait(window / 2)
			c.wait(window/2, "black prompt")
		},
		"an earlier turn that is read later": func(c *mailClub, prompt tourney.Mail) {
			prompt.Arrived = c.now.Add(-time.Second)
			c.send(prompt, worded("d4", "Hello"), "white note: has only now been read")
			c.send(prompt, turnOf("e5"), "white note: has only now been read")
			c.send(prompt, sayUndo, "white note: has only now been read")
			c.wait(window, "black prompt")
			c.expectGame("e4")
		},
		"an earlier turn that is read after undo": func(c *mailClub, prompt tourney.Mail) {
			prompt.Arrived = c.now
			c.send(c.reply("white"), sayUndo, "white board: was dropped")
			c.send(prompt, worded("d4", "Hello"), "white confirm: d4")
			dropped(c)
		},
		"a robot": func(c *mailClub, _ tourney.Mail) {
			m := c.reply("white")
			m.Robot = "auto-reply"
			c.send(m, inWords("I am away"))
			c.wait(window, "black prompt")
		},
		"yes": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), sayYes, "white receipt: Good luck", "black prompt: Good luck")
		},
		"yes, with words": func(c *mailClub, _ tourney.Mail) {
			said := tourney.Message{Commands: sayYes.Commands, Worded: true, Chat: "Or rather, I see now that it loses"}
			c.send(c.reply("white"), said, "white held: e4", "director alert: it loses")
			c.send(c.reply("white"), sayUndo, "white board")
			dropped(c)
		},
		"yes, with another move": func(c *mailClub, _ tourney.Mail) {
			said := tourney.Message{Commands: sayYes.Commands, Worded: true, Withheld: "But d4", Words: "Yes. But d4"}
			c.send(c.reply("white"), said, "white confirm: named another move", "director alert: But d4")
			said.Withheld = "e2-e4 is right"
			c.send(c.reply("white"), said, "white receipt", "black prompt")
		},
		"the same turn alone": func(c *mailClub, prompt tourney.Mail) {
			c.send(prompt, turnOf("e4"), "white receipt", "black prompt")
			c.expectGame("e4")
		},
		"another turn alone": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), turnOf("d4"), "white receipt: has been dropped", "black prompt")
			c.expectGame("d4")
		},
		"another turn with words": func(c *mailClub, _ tourney.Mail) {
			c.wait(window / 2)
			c.send(c.reply("white"), worded("d4", "Sorry"), "white held: Sorry d4")
			c.wait(window * 2 / 3)
			c.wait(window/2, "black prompt: Sorry")
			c.expectGame("d4")
		},
		"an illegal turn": func(c *mailClub, _ tourney.Mail) {
			held := c.reply("white")
			c.send(held, turnOf("e5"), "white refusal: has been dropped")
			c.send(held, sayYes, "white refusal: no longer waits")
			dropped(c)
		},
		"undo": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), sayUndo, "white board: was dropped")
			dropped(c)
		},
		"undo in a new mail": func(c *mailClub, _ tourney.Mail) {
			c.send(c.fresh("white"), sayUndo, "white board: was dropped")
			dropped(c)
		},
		"no": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), sayNo, "white board: was dropped")
			dropped(c)
		},
		"words": func(c *mailClub, prompt tourney.Mail) {
			c.send(prompt, inWords("Aspetta"), "white confirm: e4", "director alert: Aspetta")
			asked(c)
		},
		"words in a new mail": func(c *mailClub, _ tourney.Mail) {
			c.send(c.fresh("white"), inWords("Odota"), "white confirm: e4", "director alert: Odota")
			asked(c)
		},
		"a hint of a draw": func(c *mailClub, _ tourney.Mail) {
			said := inWords("And I offer a draw")
			said.Hint = tourney.OfferDraw
			c.send(c.reply("white"), said, `white confirm: send "draw"`, "director alert")
			asked(c)
		},
		"an empty mail": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), tourney.Message{}, "white confirm: e4")
			asked(c)
		},
		"a command": func(c *mailClub, _ tourney.Mail) {
			c.send(c.reply("white"), saying(tourney.AskBoard), "white board", "white confirm: e4")
			asked(c)
		},
		"a mail that cannot be read": func(c *mailClub, _ tourney.Mail) {
			m := c.reply("white")
			m.Problem = "it is encrypted"
			c.send(m, sayYes, "white refusal", "director alert", "white confirm: e4")
			asked(c)
		},
		"words past the limit of answers": func(c *mailClub, prompt tourney.Mail) {
			for range c.options.AnswersPerHour {
				c.send(c.fresh("white"), saying(tourney.AskGames), "white games")
			}
			c.send(prompt, tourney.Message{}, "white confirm: e4")
			asked(c)
		},
		"a bounce": func(c *mailClub, _ tourney.Mail) {
			bounce := &tourney.Bounce{References: c.reply("white").References, Reason: "5.1.1 unknown user"}
			c.arrive(tourney.Mail{Robot: "bounce", Bounce: bounce}, tourney.Message{})
			c.post()
			c.wait(30 * day)
			c.expectGame("")
			c.expectJournal("could not be delivered. It has not been played")
		},
		"a mail that the server withholds": func(c *mailClub, _ tourney.Mail) {
			must(0, c.office.SetAside(c.now, []tourney.Unread{{Folder: "INBOX", UID: 7, Arrived: c.now}}))
			c.wait(window, "director alert", "white confirm: may have missed your word")
			asked(c)
		},
		"a folder that the server withholds": func(c *mailClub, _ tourney.Mail) {
			must(0, c.office.SetAside(c.now, []tourney.Unread{{Folder: "Junk"}}))
			c.wait(window, "director alert", "white confirm: may have missed your word")
			asked(c)
		},
		"a take-back by the director": func(c *mailClub, _ tourney.Mail) {
			c.enter(1, "d4")
			c.do(tourney.Ruling{Game: 1, Action: tourney.TakeBack})
			c.post()
			dropped(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2, holding)
			prompt := c.reply("white")
			c.send(prompt, worded("e4", "Good luck"), "white held: Good luck e4")
			c.expectGame("")
			next(c, prompt)
		})
	}
}

func TestOnlyATurnWithWordsIsHeldAndOnlyWhereTheEventSaysSo(t *testing.T) {
	newMailClub(t, 2, holding).move("white", "e4")
	c := newMailClub(t, 2)
	c.send(c.reply("white"), worded("e4", "Good luck"), "white receipt: Good luck", "black prompt: Good luck")
}

func TestTheWindowRunsFromWhenTheHeldMailIsSent(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.arrive(c.reply("white"), worded("e4", "Hello"))
	c.wait(10*day, "white held")
	if due := c.last["white"].Due; !due.Equal(c.now.Add(window)) {
		t.Errorf("the mail says that the turn is played at %v, and it is now %v", due, c.now)
	}
	c.expectGame("")
	c.wait(window, "black prompt")
}

func TestTheOpponentAndThePublicSeeNoSignOfAHeldTurn(t *testing.T) {
	c := newMailClub(t, 2, holding)
	before := c.game(1)
	c.send(c.reply("white"), worded("e4", "Hello"), "white held")
	c.send(c.fresh("black"), saying(tourney.AskGames), "black games")
	seen := c.last["black"].Games[0]
	if !reflect.DeepEqual(c.game(1), before) || !seen.Deadline.Equal(before.Deadline) {
		t.Errorf("the game was %+v, and is shown as %+v", before, seen)
	}
	c.send(c.fresh("white"), saying(tourney.AskGames), "white games")
	if own := c.last["white"].Games[0]; own.Stopped == "" || !own.Deadline.IsZero() {
		t.Errorf("its own player sees %+v", own)
	}
}

func TestTheTimeForWhichATurnWasHeldIsGivenBack(t *testing.T) {
	for name, tt := range map[string]struct{ sentAfter, serverBehind time.Duration }{
		"at the very deadline":         {7*day - time.Minute, 0},
		"by a server whose clock lags": {0, day},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2, holding)
			deadline := c.game(1).Deadline
			c.now = c.now.Add(tt.sentAfter)
			stamped := func() tourney.Mail {
				m := c.reply("white")
				m.Arrived = c.now.Add(time.Minute - tt.serverBehind)
				return m
			}
			c.send(stamped(), worded("e4", "Hmm"), "white held")
			c.now = c.now.Add(window / 2)
			c.send(stamped(), worded("d4", "Hmm"), "white held")
			if gained := c.game(1).Deadline.Sub(deadline); gained < window/2 {
				t.Errorf("the deadline has moved by %v, want %v or more", gained, window/2)
			}
		})
	}
}

func TestHoldingStopsTheClockButCannotGainTimeWithoutEnd(t *testing.T) {
	c := newMailClub(t, 2, holding)
	deadline := c.game(1).Deadline
	c.wait(7*day - 5*time.Minute)
	for range 3 {
		c.send(c.reply("white"), worded("e4", "Hmm"), "white held")
		c.wait(window - 3*time.Minute)
	}
	c.send(c.reply("white"), worded("e4", "Hmm"), "white confirm: Your clock is running")
	c.expectGame("")
	if gained := c.game(1).Deadline.Sub(deadline); gained < 3*(window-time.Minute) || gained > 3*window+day {
		t.Errorf("three holds and a question gained %v", gained)
	}
	latest := c.game(1).Deadline
	c.wait(time.Hour)
	c.send(c.reply("white"), worded("d4", "Hmm"), "white confirm")
	if got := c.game(1).Deadline; !got.Equal(latest) {
		t.Errorf("one more turn moved the deadline from %v to %v", latest, got)
	}
}

func TestWordsAboutNoOneGameStopEveryHeldTurn(t *testing.T) {
	c := newMailClub(t, 2, holding, func(s *tourney.Settings) { s.Cycles = 2 })
	c.enter(2, "e4")
	c.note(c.post())
	c.send(c.reply("white"), worded("e5", "Hello"), "white held")
	if waiting := c.last["white"].Games; len(waiting) != 1 || waiting[0].ID != 1 {
		t.Errorf("the other games that wait are %+v", waiting)
	}
	c.do(tourney.PromptAgain{Game: 1})
	c.note(c.post())
	c.send(c.reply("white"), worded("d4", "Hello"), "white held")
	c.send(c.fresh("white"), inWords("Wrong board!"), "white refusal", "director alert",
		"white confirm: d4", "white confirm: e5")
	c.wait(2 * window)
}
