package tourney_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

// bounce returns the report that the latest mail to someone could not be delivered.
func (c *mailClub) bounce(who string) tourney.Mail {
	bounce := tourney.Bounce{References: c.reply(who).References, Reason: "550 no such user"}
	return tourney.Mail{From: "mailer-daemon@example.org", Bounce: &bounce}
}

func (c *mailClub) expectTimeLeft(want time.Duration) {
	c.Helper()
	if g := c.game(1); g.Deadline.Sub(c.now).Round(time.Hour) != want {
		c.Errorf("at %v the deadline is %v (%s), want %v later", c.now, g.Deadline, g.Stopped, want)
	}
}

var (
	noWords   tourney.Message
	firstGame = []tourney.GameID{1}
)

func TestOnlyABouncedPromptStopsAClock(t *testing.T) {
	eachMailCase(t, 2, map[string]func(*mailClub){
		"until the player is heard from": func(c *mailClub) {
			c.wait(2 * day)
			c.send(c.bounce("white"), noWords, "director alert: 550 no such user")
			c.wait(day, "white prompt: could not be delivered")
			c.send(c.bounce("white"), noWords)
			c.send(c.fresh("white"), saying(tourney.AskGames), "white games", "white prompt")
			c.expectTimeLeft(7 * day)
		},
		"until the director takes over": func(c *mailClub) {
			c.send(c.bounce("white"), noWords, "director alert")
			c.wait(7*day, "director alert: cannot be reached")
			c.wait(30 * day)
			c.expectGame("")
		},
		"other mail": func(c *mailClub) {
			oldPrompt := c.bounce("white")
			c.move("white", "e4")
			c.send(c.bounce("white"), noWords, "director alert: It was no prompt")
			c.move("black", "e5")
			c.send(oldPrompt, noWords)
			c.send(c.bounce("director"), noWords)
			c.send(tourney.Mail{Bounce: &tourney.Bounce{References: []string{"theirs@example.net"}}}, noWords)
			c.expectTimeLeft(7 * day)
		},
		"after a forfeit": func(c *mailClub) {
			m := c.bounce("white")
			m.References, m.Bounce.References = m.Bounce.References, nil
			c.forfeit()
			c.send(m, noWords, "director alert: bounced after the forfeit")
			c.expectGame("0-1 time")
		},
	})
}

func TestAForfeitWaitsForRemindersAProbeAndASearch(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.RemindBefore, s.Reserve = []time.Duration{day}, day })
	begun, tag := c.now, c.last["white"].Thread.Tag
	if next := c.sweep(0, nil).Next; !next.Equal(begun.Add(6 * day)) {
		t.Errorf("the next sweep is due at %v", next)
	}
	c.wait(6*day, "white reminder")
	c.wait(day, "white reminder: drawing on your reserve")
	c.wait(time.Hour)
	early := c.polled()
	c.now = c.now.Add(day - time.Hour)
	must(c.office.Sweep(c.now, early, firstGame)) // this poll began before time ran out
	c.expect()
	c.sweep(0, firstGame, "chess probe")
	c.sweep(time.Minute, firstGame)
	c.send(c.reply("chess"), noWords)
	searches := c.sweep(0, nil).Searches
	if len(searches) != 1 || !slices.Equal(searches[0].From, []string{c.address("white")}) ||
		searches[0].Since.After(begun) || !strings.Contains(tag, "#"+searches[0].Tag+"]") {
		t.Errorf("the searches are %+v", searches)
	}
	c.expectGame("")
	c.sweep(0, firstGame, lostOnTime...)
	c.expectGame("0-1 time")
}

func TestALostProbeGivesTheTimeBack(t *testing.T) {
	c := newMailClub(t, 2)
	c.wait(5 * day)
	c.sweep(3*day, firstGame, "chess probe")
	c.send(c.bounce("chess"), noWords, "director alert: could not be delivered")
	c.sweep(2*time.Hour, firstGame, "chess probe", "director alert: chess@example.org")
	c.send(c.reply("chess"), noWords, "white prompt: please send it again")
	c.sweep(0, firstGame)
	c.expectTimeLeft(2 * day)
}

func TestExpiryFollowsTheEventsPolicy(t *testing.T) {
	expired := func(t *testing.T, policy tourney.ExpiryPolicy, want string) *mailClub {
		c := newMailClub(t, 2, func(s *tourney.Settings) { s.OnExpiry = policy })
		c.wait(8*day, "white reminder: time has run out", want)
		return c
	}
	t.Run("the director's", func(t *testing.T) {
		expired(t, tourney.ExpiryByDirector, "director alert: Time has run out").move("white", "e4")
	})
	t.Run("claimed", func(t *testing.T) {
		c := expired(t, tourney.ExpiryByClaim, "black note: You may claim")
		c.send(c.reply("black"), saying(tourney.Claim), "black note: Your claim")
		c.send(c.reply("white"), turnOf("e4"), "white refusal: already claimed")
		c.forfeit()
		c.expectGame("0-1 time")
	})
	t.Run("claimed after a turn that is found later", func(t *testing.T) {
		c := expired(t, tourney.ExpiryByClaim, "black note")
		m := c.reply("white")
		m.Arrived = c.now
		c.send(c.reply("black"), saying(tourney.Claim), "black note")
		c.forfeit()
		c.arrive(m, turnOf("e4"))
		c.expectGame("e4")
	})
	t.Run("unclaimed", func(t *testing.T) {
		c := expired(t, tourney.ExpiryByClaim, "black note")
		c.wait(7*day, "director alert: left unclaimed")
		c.move("white", "e4")
	})
}

func TestSeveralExpiriesInSilenceGoToTheDirector(t *testing.T) {
	for heard, want := range map[bool]tourney.GameStatus{false: tourney.Playing, true: tourney.Finished} {
		c := newMailClub(t, 3)
		c.wait(6 * day)
		if heard {
			c.send(c.fresh("black"), saying(tourney.AskGames), "black games")
			c.pass(day + time.Hour)
		} else {
			c.wait(day+time.Hour, "director alert: Game 3 (")
		}
		for _, g := range c.games() {
			if g.Status != want {
				t.Errorf("a player was heard %v: game %d is %s, want %s", heard, g.ID, g.Status, want)
			}
		}
	}
}

func TestATurnFoundAfterTheEndUndoesOnlyAWrongForfeit(t *testing.T) {
	// filed returns White's reply as a search finds it, having arrived some time from now.
	filed := func(c *mailClub, after time.Duration) tourney.Mail {
		m := c.reply("white")
		m.Arrived = c.now.Add(after)
		return m
	}
	eachMailCase(t, 2, map[string]func(*mailClub){
		"in time": func(c *mailClub) {
			m := filed(c, 7*day)
			c.forfeit()
			c.send(m, turnOf("e4"), "white note: loss on time is undone", "black note: loss on time is undone",
				"director alert: was undone", "white receipt", "black prompt")
			c.expectGame("e4")
			c.expectTimeLeft(7 * day)
		},
		"late": func(c *mailClub) {
			m := filed(c, 7*day+time.Second)
			c.forfeit()
			c.send(m, turnOf("e4"), "white refusal: has ended")
			c.expectGame("0-1 time")
		},
		"in time, but doubtful": func(c *mailClub) {
			m := filed(c, day)
			m.FailedDMARC = true
			c.forfeit()
			c.send(m, turnOf("e4"), "white refusal: has ended")
			c.expectGame("0-1 time")
		},
		"before a ruling": func(c *mailClub) {
			m := filed(c, time.Hour)
			c.wait(day)
			c.decide(c.game(1), rules.BlackWins)
			c.post()
			c.send(m, turnOf("e4"), "white refusal: has ended", "director alert: The result stands")
			c.expectGame("0-1 ruling")
		},
	})
}

func TestTheEndDateNeedsTheMailServersWord(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.Ends = time.Date(2027, 1, 12, 0, 0, 0, 0, time.UTC) })
	c.sweep(3*day, nil, "chess probe")
	c.wait(0, "director alert: adjudicate", "white board: play stops", "black board: play stops")
	c.send(c.reply("white"), turnOf("e4"), "white refusal: takes no moves now")
}

func TestDigestsAndStandingsComeRoundAndOldRequestsLapse(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.ReplyWithin, s.StandingsEvery = 300*day, 100*day })
	c.options.DigestEvery = 30 * day
	c.reopen()
	c.send(c.fresh("black"), saying(tourney.AskWithdraw), "black confirm")
	m := c.reply("black")
	c.wait(0)
	c.wait(29 * day)
	c.wait(day, "director digest")
	c.wait(91*day, "director digest", "white standings", "black standings")
	c.send(m, sayYes, "black refusal: no longer waits")
}

func TestMailBeyondARestoredBackupWaitsForTheMissingTurn(t *testing.T) {
	c := newMailClub(t, 2)
	backup := c.path + ".backup"
	must(0, c.office.Backup(backup))
	c.enter(1, "e4")
	c.expect("white receipt", "black prompt")
	beyond := c.reply("black")
	c.openEntries("open", samples(2)...)
	c.do(tourney.StartEvent{Event: "open"})
	c.note(c.post())
	unknown := c.reply(string(c.game(2).White.ID))
	c.office.Close()
	must(tourney.Restore(backup, c.path))
	c.office = must(tourney.Open(c.path, c.options))

	if searches := c.sweep(time.Hour, nil).Searches; len(searches) != 2 {
		t.Errorf("the searches are %+v, want one for each player", searches)
	}
	c.sweep(0, firstGame, "white prompt: restored from a backup")
	c.send(unknown, turnOf("e4"), "director alert: not in the database")
	c.send(beyond, turnOf("e5"), "director alert: runs ahead", "white note: paused", "black note: paused")
	c.wait(30 * day)
	c.enter(1, "e4")
	c.wait(0, "white receipt", "black receipt", "white prompt")
	c.expectGame("e4 e5")
}

func TestAnAddressThatIsCorrectedAfterABounceGetsTheWelcomeAgain(t *testing.T) {
	c := newMailClub(t, 2)
	c.arrive(c.bounce("white"), tourney.Message{})
	c.post()
	c.do(tourney.EditPlayer{Player: c.id("white"), Email: new("right@example.org")})
	c.expect("right welcome", "right prompt")
}

func TestAPauseThatEndsWhileTheSystemClockIsBehindStillCounts(t *testing.T) {
	c := newMailClub(t, 2)
	c.do(tourney.PauseEvent{Event: "cup"})
	c.pass(5 * day)
	c.now = c.now.Add(-30 * day)
	c.do(tourney.PauseEvent{Event: "cup", Resume: true})
	c.now = c.now.Add(30 * day)
	c.pass(0)
	c.expectTimeLeft(7 * day)
}

func TestATimelySlipThatIsFoundAfterALateMailStillEarnsTime(t *testing.T) {
	c := newMailClub(t, 2)
	filed := c.reply("white")
	filed.Arrived = c.now.Add(day)
	c.now = c.now.Add(7*day + time.Hour)
	c.send(c.reply("white"), turnOf("e5"), "white refusal")
	c.send(filed, turnOf("d5"), "white refusal")
	c.expectTimeLeft(day)
}
