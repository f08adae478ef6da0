package tourney_test

import (
	"crypto/sha256"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

// amend changes the settings of the club's event, and sends the news.
func (c *mailClub) amend(change func(*tourney.Settings)) {
	c.Helper()
	s := must(c.office.Event("cup")).Settings
	change(&s)
	c.do(tourney.AmendEvent{Settings: s})
	c.post()
}

func (c *mailClub) reopen() {
	c.office.Close()
	c.office = must(tourney.Open(c.path, c.options))
}

// days lets time pass with no mail but our probes, which arrive on the days for which receives is true.
func (c *mailClub) days(count int, receives func(day int) bool) (sent []string) {
	for step := range count * 12 {
		c.now = c.now.Add(2 * time.Hour)
		must(c.office.Sweep(c.now, c.polled(), firstGame))
		for _, line := range c.note(c.post()) {
			sent = append(sent, line)
			if strings.HasPrefix(line, "chess probe") && receives(step/12) {
				c.arrive(c.reply("chess"), noWords)
			}
		}
	}
	return sent
}

func count(lines []string, phrase string) (n int) {
	for _, line := range lines {
		if strings.Contains(line, phrase) {
			n++
		}
	}
	return n
}

func TestALetterPreventsAForfeitThoughTheServersClockLags(t *testing.T) {
	c := newMailClub(t, 2)
	lagging := func(m tourney.Mail, said tourney.Message) {
		m.Arrived = c.now.Add(-time.Hour)
		m.Body, m.Fingerprint = must(json.Marshal(said)), sha256.Sum256([]byte(m.From))
		c.receive(tourney.Batch{Mails: []tourney.Mail{m}})
	}
	lagging(c.reply("white"), inWords("I am in hospital and cannot play for a while"))
	c.post()
	c.sweep(8*day, nil, "chess probe")
	lagging(c.reply("chess"), noWords)
	c.sweep(0, firstGame, "director alert: their words were passed to you", "white reminder")
	c.expectGame("")
}

func TestASilentPlayerLosesOnlyIfTheMailboxReceivedThroughout(t *testing.T) {
	eachMailCase(t, 2, map[string]func(*mailClub){
		"it did": func(c *mailClub) {
			if probes := count(c.days(9, func(int) bool { return true }), "chess probe"); probes < 6 || probes > 8 {
				c.Errorf("%d probes were sent in a turn, want one every seventh", probes)
			}
			c.expectGame("0-1 time")
		},
		"it was full until just before the deadline": func(c *mailClub) {
			c.days(5, func(day int) bool { return day < 1 })
			if problems := must(c.office.Status(c.now)).Problems; len(problems) != 1 {
				c.Errorf("the problems are %q", problems)
			}
			if sent := c.days(5, func(day int) bool { return day >= 1 }); count(sent, "please send it again") != 1 {
				c.Errorf("sent %q", sent)
			}
			c.expectGame("")
			c.days(5, func(int) bool { return true })
			c.expectGame("0-1 time")
		},
		"it is still full when an old mail is moved into it": func(c *mailClub) {
			old := tourney.Mail{Fingerprint: [32]byte{1}, Robot: "list mail", Arrived: c.now.Add(time.Hour)}
			c.days(4, func(int) bool { return false })
			c.receive(tourney.Batch{Mails: []tourney.Mail{old}})
			if problems := must(c.office.Status(c.now)).Problems; len(problems) != 1 {
				c.Errorf("the problems are %q", problems)
			}
		},
		"other mail overtook a probe that never came": func(c *mailClub) {
			c.sweep(6*day+23*time.Hour+30*time.Minute, nil, "chess probe")
			c.wait(40 * time.Minute)
			c.wait(time.Hour, "director alert: did not arrive in time", "white reminder")
			c.expectGame("")
		},
	})
}

func TestALetterDuringTheTurnLeavesTheLossToTheDirector(t *testing.T) {
	c := newMailClub(t, 2)
	c.send(c.fresh("black"), inWords("Hello"), "black refusal", "director alert")
	c.send(c.fresh("white"), inWords(illness), "white refusal", "director alert")
	c.wait(8*day, "director alert: their words were passed to you", "white reminder")
	c.move("white", "e4")
	c.forfeit() // Black's letter came before this turn
	c.expectGame("e4 1-0 time")
}

func TestAnUnconfirmedAcceptanceOfADrawLeavesTheLossToTheDirector(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.UndoWithin = time.Hour })
	c.send(c.reply("white"), turnOf("e4", tourney.OfferDraw), "white receipt", "black prompt")
	accepts := saying(tourney.OfferDraw)
	accepts.Chat = "Well played"
	c.send(c.reply("black"), accepts, "black confirm")
	yes := c.reply("black")
	c.wait(8*day, "director alert: accepted a draw in time", "black reminder")
	c.expectGame("e4")
	c.arrive(yes, sayYes)
	c.expectGame("e4 1/2-1/2 agreement")
}

func TestAChangeOfSettingsShortensNoTurnThatHasBegun(t *testing.T) {
	t.Run("the reserve", func(t *testing.T) {
		c := newMailClub(t, 2, func(s *tourney.Settings) { s.Reserve = 10 * day })
		expires := c.game(1).Expires
		c.wait(9*day, "white reminder")
		c.amend(func(s *tourney.Settings) { s.Reserve = day })
		c.wait(0)
		if !c.game(1).Expires.Equal(expires) {
			t.Errorf("time runs out on %v, and the player was told %v", c.game(1).Expires, expires)
		}
		c.move("white", "e4")
		if g := c.game(1); g.Expires.Sub(g.Deadline) != day {
			t.Errorf("the next turn has a reserve of %v", g.Expires.Sub(g.Deadline))
		}
	})
	t.Run("the policy", func(t *testing.T) {
		c := newMailClub(t, 2, func(s *tourney.Settings) { s.OnExpiry = tourney.ExpiryByDirector })
		c.amend(func(s *tourney.Settings) { s.OnExpiry = tourney.ExpiryForfeits })
		c.wait(8*day, "director alert: Time has run out", "white reminder")
		c.move("white", "e4")
		c.forfeit()
	})
}

func TestATurnSentDuringAPauseIsKept(t *testing.T) {
	for name, requests := range map[string][2]tourney.Request{
		"game":  {tourney.Ruling{Game: 1, Action: tourney.Pause}, tourney.Ruling{Game: 1, Action: tourney.Resume}},
		"event": {tourney.PauseEvent{Event: "cup"}, tourney.PauseEvent{Event: "cup", Resume: true}},
	} {
		paused := func(t *testing.T) (*mailClub, tourney.Mail) {
			c := newMailClub(t, 2)
			prompt := c.reply("white")
			c.wait(7*day - time.Hour)
			c.do(requests[0])
			c.post()
			return c, prompt
		}
		t.Run(name, func(t *testing.T) {
			c, prompt := paused(t)
			c.send(prompt, turnOf("e5"), "white refusal")
			c.send(prompt, turnOf("d4"), "white held")
			c.send(prompt, turnOf("e4"), "white held")
			c.send(c.reply("white"), sayYes, "white held")
			c.wait(30 * day)
			if !c.last["white"].Due.IsZero() {
				t.Errorf("the turn is said to be played on %v", c.last["white"].Due)
			}
			c.expectGame("")
			c.do(requests[1])
			c.expectReaders(c.post(), tourney.TopicPrompt, "")
			c.wait(0, "black prompt")
			c.expectGame("e4")
		})
		t.Run(name+", with no turn", func(t *testing.T) {
			c, _ := paused(t)
			c.wait(30 * day)
			c.do(requests[1])
			c.expectTimeLeft(day)
		})
	}
}

func TestTheReservePaysForADelayedYes(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.Reserve = 10 * day })
	c.send(c.fresh("white"), turnOf("e4"), "white confirm")
	question := c.reply("white")
	c.wait(11*day, "white reminder")
	c.send(question, sayYes, "white receipt: took 4 days", "black prompt")
}

func TestAMoveToAnotherMailboxStartsEveryTurnAfresh(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.receive(tourney.Batch{Cursors: []tourney.Cursor{{Folder: "INBOX", UIDValidity: 1, Next: 90}}})
	c.wait(6 * day)
	c.send(c.reply("white"), worded("e4", "Hello"), "white held")
	c.options.Address = "new@example.org"
	c.reopen()
	if len(must(c.office.Bookmarks(c.now)).Cursors) > 0 {
		t.Error("the old mailbox's cursors would skip mail in the new one")
	}
	c.sweep(time.Hour, nil, "white note: new@example.org", "black note: new@example.org",
		"white prompt: send it once more", "director alert: forward")
	c.expectGame("")
	c.expectTimeLeft(7 * day)
	c.options.Account = "another provider"
	c.reopen()
	c.sweep(0, nil, "white prompt: same address", "director alert")
	c.reopen()
	c.sweep(0, nil)
}

func TestAMoveInAMailThatIsNotActedOnPreventsAForfeit(t *testing.T) {
	automatic := func(c *mailClub, who string) tourney.Mail {
		m := c.reply(who)
		m.Robot = "list mail"
		return m
	}
	report := func(c *mailClub, who, robot string) tourney.Mail {
		return tourney.Mail{From: "filter@example.net", Robot: robot, Text: "We have kept: " + c.reply(who).Subject}
	}
	goesToDirector := func(c *mailClub, why string) {
		c.wait(8*day, "director alert: "+why, "white reminder")
		c.expectGame("")
	}
	eachMailCase(t, 2, map[string]func(*mailClub){
		"a legal turn that is marked as automatic": func(c *mailClub) {
			c.send(automatic(c, "white"), turnOf("e4"), "director alert: marked as automatic")
			c.send(automatic(c, "white"), turnOf("e4"))
			goesToDirector(c, "marked as automatic")
		},
		"an automatic reply": func(c *mailClub) {
			c.send(automatic(c, "white"), inWords("I am out of the office until Monday"))
			c.send(automatic(c, "white"), turnOf("e5"))
			c.forfeit()
		},
		"a filter's report": func(c *mailClub) {
			c.send(report(c, "white", "auto-reply"), noWords, "director alert: filter@example.net")
			goesToDirector(c, "never reached us")
		},
		"a server's note in place of the mail": func(c *mailClub) {
			c.send(report(c, "white", ""), noWords, "director alert: filter@example.net")
			goesToDirector(c, "never reached us")
		},
		"a report about the opponent": func(c *mailClub) {
			c.move("white", "e4")
			c.send(report(c, "white", ""), noWords)
			c.forfeit()
		},
	})
}

func TestAReminderSaysThatATurnLacksItsYes(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.RemindBefore = []time.Duration{day} })
	c.send(c.fresh("white"), turnOf("e4"), "white confirm")
	c.wait(6*day, "white reminder: has not been played")
}

func TestAPlayerWhoseTurnWasKeptIsNotAskedForItWhenPlayResumes(t *testing.T) {
	c := newMailClub(t, 2)
	prompt := c.reply("white")
	c.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
	c.expect("white board", "black board")
	c.send(prompt, turnOf("e4"), "white held")
	c.do(tourney.Ruling{Game: 1, Action: tourney.Resume})
	c.expect("white note: Your turn will be played", "black board")
	c.wait(0, "black prompt")
}

func TestAHeldTurnCostsNoTimeThoughTheServersClockLags(t *testing.T) {
	c := newMailClub(t, 2, holding)
	due := c.game(1).Deadline
	for _, said := range []tourney.Message{worded("e4", "Hello"), sayUndo} {
		m := c.reply("white")
		c.now = c.now.Add(10 * time.Minute)
		m.Arrived = c.now.Add(-5 * time.Minute)
		c.arrive(m, said)
		c.note(c.post())
	}
	if given := c.game(1).Deadline.Sub(due); given < 11*time.Minute {
		t.Errorf("%v was given back, and the turn was held for 11 minutes", given)
	}
}
