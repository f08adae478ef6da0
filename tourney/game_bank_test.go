package tourney_test

import (
	"slices"
	"testing"
	"time"

	"chesspost/tourney"
)

// newBankClub gives ten days for the first two turns and four for each later one, and at most a week for one.
func newBankClub(t *testing.T, changes ...func(*tourney.Settings)) *mailClub {
	t.Helper()
	return newMailClub(t, 2, append([]func(*tourney.Settings){func(s *tourney.Settings) {
		s.TimeBank = tourney.TimeBank{Start: 10 * day, Turns: 2, Then: 4 * day, Every: 1}
	}}, changes...)...)
}

// think lets so much time pass that the next mail arrives after d.
func (c *mailClub) think(d time.Duration) { c.wait(d - 2*time.Minute) }

// runLow leaves White to move with three days in the bank.
func (c *mailClub) runLow() {
	c.think(7 * day)
	c.move("white", "e4")
	c.move("black", "e5")
}

func (c *mailClub) expectBank(white, due time.Duration) {
	c.Helper()
	g := c.game(1)
	left := g.Banks.Left[0].Round(time.Hour)
	if left != white || due > 0 && g.Deadline.Sub(c.now).Round(time.Hour) != due {
		c.Errorf("White has %v, and the turn is due in %v; want %v and %v", left, g.Deadline.Sub(c.now), white, due)
	}
}

func (c *mailClub) amendBank(bank tourney.TimeBank) {
	s := must(c.office.Event(c.game(1).Event)).Settings
	s.TimeBank = bank
	c.ruleQuietly(tourney.AmendEvent{Settings: s})
}

// ruleQuietly makes a request, and sends its mail unread.
func (c *mailClub) ruleQuietly(r tourney.Request) {
	c.do(r)
	c.post()
}

func TestATimeBank(t *testing.T) {
	for name, run := range map[string]func(*mailClub){
		"carries over, and is shown in the prompt": func(c *mailClub) {
			c.think(day)
			c.move("white", "Nf3")
			c.move("black", "Nc6")
			c.expectBank(6*day, 6*day)
			if shown := c.last["white"].Game.Banks; shown.Left != [2]time.Duration{6 * day, 14*day - 2*time.Minute} {
				c.Errorf("the prompt shows %+v", shown)
			}
		},
		"loses the game when it runs out, and gives the same time again on reinstatement": func(c *mailClub) {
			c.wait(3*day - time.Hour)
			c.now = c.now.Add(2 * time.Hour)
			c.arrive(tourney.Mail{From: "list@example.net", Robot: "list mail"}, tourney.Message{})
			must(c.office.Sweep(c.now, c.polled(), []tourney.GameID{1}))
			if e := c.post()[0].Evidence; !e.ByBank || e.Allowance != 3*day {
				c.Errorf("the evidence is %+v", e)
			}
			c.expectJournal("It was the time bank")
			c.ruleQuietly(tourney.Ruling{Game: 1, Action: tourney.Reinstate})
			c.expectBank(3*day, 3*day)
		},
		"is not charged for a pause": func(c *mailClub) {
			c.ruleQuietly(tourney.Ruling{Game: 1, Action: tourney.Pause})
			c.wait(20 * day)
			c.ruleQuietly(tourney.Ruling{Game: 1, Action: tourney.Resume})
			c.move("white", "Nf3")
			c.expectBank(7*day, 7*day)
		},
		"is not charged for leave": func(c *mailClub) {
			c.ruleQuietly(tourney.GrantLeave{Player: c.id("white"), From: tourney.DateOf(c.now), To: "2027-01-30"})
			c.wait(10 * day)
			c.move("white", "Nf3")
			c.expectBank(7*day, 7*day)
		},
		"is not charged until a bounced prompt has arrived": func(c *mailClub) {
			unexplained := c.bounce("white")
			unexplained.Bounce.Unexplained = true
			for range 2 {
				c.think(12 * time.Hour)
				c.arrive(unexplained, tourney.Message{})
				c.post() // the director is told of the first
				c.wait(day, "white prompt")
				unexplained.Bounce.References = c.reply("white").References
			}
			c.move("white", "Nf3")
			c.expectBank(7*day, 7*day)
		},
		"owes nothing for an extension": func(c *mailClub) {
			c.ruleQuietly(tourney.Ruling{Game: 1, Action: tourney.Extend, Extra: 5 * day})
			c.think(7 * day)
			c.move("white", "Nf3")
			c.expectBank(4*day, 7*day)
		},
		"leaves a day after a refusal": func(c *mailClub) {
			c.think(3*day - time.Hour)
			c.send(c.reply("white"), turnOf("Ke5"), "white refusal")
			c.expectBank(time.Hour, day)
		},
		"gives back the cost of turns that are taken back": func(c *mailClub) {
			c.ruleQuietly(tourney.Ruling{Game: 1, Action: tourney.TakeBack, Turns: 2})
			c.expectBank(10*day, 7*day)
			c.ruleQuietly(tourney.EnterTurn{Game: 1, Turn: "d4"})
			c.expectBank(10*day, 7*day)
		},
		"shortens no turn that has begun, and allows a day when it is empty": func(c *mailClub) {
			c.amendBank(tourney.TimeBank{Start: 7 * day})
			c.expectBank(0, 3*day)
			c.move("white", "Nf3")
			c.move("black", "Nc6")
			c.expectBank(0, day)
		},
		"lengthens the turn when it is raised": func(c *mailClub) {
			c.amendBank(tourney.TimeBank{Start: 12 * day})
			c.expectBank(5*day, 5*day)
		},
		"has the mailbox probed every seventh of what it allows": func(c *mailClub) {
			c.sweep(10*time.Hour, nil)
			c.sweep(time.Hour, nil, "chess probe")
		},
		"is not published": func(c *mailClub) {
			if p := must(c.office.Publication(c.now, c.game(1).Event, true)); p.Games[0].Banks != nil {
				c.Errorf("the publication has %+v", p.Games[0].Banks)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newBankClub(t)
			c.expectBank(10*day, 7*day)
			c.runLow()
			c.expectBank(3*day, 3*day)
			run(c)
		})
	}
}

func TestAShortTurnStillHasAReminderAndTheReserve(t *testing.T) {
	c := newBankClub(t, func(s *tourney.Settings) { s.Reserve, s.RemindBefore = 2*day, []time.Duration{3 * day} })
	c.wait(7*day-2*time.Minute, "white reminder")
	c.move("white", "e4")
	c.move("black", "e5")
	c.wait(35 * time.Hour)
	c.wait(2*time.Hour, "white reminder")
	c.wait(59*time.Hour, "white reminder: reserve")
	c.send(c.reply("white"), turnOf("Nf3"), "white receipt: 1 day from your reserve", "black prompt")
	c.expectBank(4*day, 7*day)
}

func TestAHeldTurnCostsNothingAndDoesNotShowInTheBank(t *testing.T) {
	c := newBankClub(t, func(s *tourney.Settings) { s.UndoWithin = 12 * time.Hour })
	c.think(day)
	c.send(c.reply("white"), tourney.Message{Turn: "e4", Worded: true}, "white held")
	c.think(6 * time.Hour)
	c.send(c.fresh("black"), saying(tourney.AskBoard), "black board")
	if left := c.last["black"].Game.Banks.Left[0]; left != 9*day-6*time.Hour {
		t.Errorf("the opponent is shown %v, as if the clock stood still", left)
	}
	c.wait(7*time.Hour, "black prompt")
	c.expectBank(9*day, 7*day)
}

func TestAPlayerOnPaperIsChargedTheDaysOnTheSlip(t *testing.T) {
	c := newBankClub(t)
	c.ruleQuietly(tourney.EditPlayer{Player: c.id("white"), Email: new(""), Postal: new("1 Sample Street")})
	c.now = c.now.Add(12 * day)
	c.expectBank(10*day, 0)
	c.ruleQuietly(tourney.EnterTurn{Game: 1, Turn: "e4", Received: "2027-01-14", Posted: "2027-01-18"})
	c.expectBank(6*day, 7*day)
}

func TestPGNSendsOnesOwnPlayedTurnsAFewTimesADay(t *testing.T) {
	c := newMailClub(t, 3, func(s *tourney.Settings) { s.UndoWithin, s.Cycles = time.Hour, 1 })
	c.move("white", "e4")
	c.send(c.reply("black"), tourney.Message{Turn: "e5", Worded: true}, "black held")
	for range 3 {
		c.send(c.fresh("white"), saying(tourney.AskPGN), "white pgn: Your 2 games")
	}
	games := c.last["white"].Games
	others := func(g tourney.Game) bool { return g.White.ID != c.id("white") && g.Black.ID != c.id("white") }
	if len(games) != 2 || len(games[0].Turns) != 1 || slices.ContainsFunc(games, others) {
		t.Errorf("the games are %+v", games)
	}
	c.send(c.fresh("white"), saying(tourney.AskPGN), "white refusal: at most 3 times")
}
