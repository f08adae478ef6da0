package tourney_test

import (
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestAResignationTakesEffectOnlyOnItsOwnersYes(t *testing.T) {
	resigned := func(c *mailClub, m tourney.Mail) {
		c.send(m, sayYes, "white result", "black result")
		c.expectGame("0-1 resignation")
	}
	for name, answer := range map[string]func(*mailClub){
		"yes": func(c *mailClub) { resigned(c, c.reply("white")) },
		"the code in the text alone": func(c *mailClub) {
			resigned(c, tourney.Mail{From: c.address("white"), Text: "yes\n> " + c.last["white"].Code})
		},
		"yes that fails DMARC": func(c *mailClub) {
			m := c.reply("white")
			m.FailedDMARC = true
			resigned(c, m)
		},
		"yes to the first of two alike": func(c *mailClub) {
			first := c.reply("white")
			c.send(first, sayResign, "white confirm")
			resigned(c, first)
		},
		"no, and then yes": func(c *mailClub) {
			m := c.reply("white")
			c.send(m, sayNo, "white note: dropped")
			c.send(m, sayYes, "white refusal: no longer waits")
			c.expectGame("")
		},
		"yes after a move": func(c *mailClub) {
			m := c.reply("white")
			c.move("white", "e4")
			c.send(m, sayYes, "white refusal: no longer waits")
			c.expectGame("e4")
		},
		"unclear answers": func(c *mailClub) {
			m := c.reply("white")
			c.send(m, saying(tourney.Yes, tourney.No), "white refusal")
			c.send(c.reply("white"), sayYes, "white refusal: keep its code")
			resigned(c, m)
		},
		"yes from other addresses": func(c *mailClub) {
			own, stranger, opponent := c.reply("white"), c.replyFrom("stranger", "white"), c.replyFrom("black", "white")
			c.send(stranger, sayYes, "white refusal: Only an answer from", "director alert: stranger@example.org")
			c.send(opponent, sayYes, "white refusal: the address of Sample")
			shared := own
			shared.SeveralSenders = true
			c.send(shared, sayYes, "white refusal: Only an answer from")
			resigned(c, own)
		},
		"yes after a substitution": func(c *mailClub) {
			c.do(tourney.Substitute{Event: "cup", Out: c.id("white"), In: samples(4)[3]})
			c.post()
			c.send(c.reply("white"), sayYes, "white refusal: no longer waits")
			c.expectGame("")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 3)
			c.send(c.fresh("white"), tourney.Message{Game: 1, Commands: sayResign.Commands}, "white confirm: resign")
			c.expectGame("")
			answer(c)
		})
	}
}

func TestATurnThatAwaitsAYesIsJudgedAsOfItsArrival(t *testing.T) {
	eachMailCase(t, 2, map[string]func(*mailClub){
		"replaced": func(c *mailClub) {
			c.send(c.fresh("white"), turnOf("e4"), "white confirm: e4")
			first := c.reply("white")
			c.send(c.fresh("white"), tourney.Message{Turn: "d4", Chat: "Sorry"}, "white confirm: Sorry d4")
			second := c.reply("white")
			c.send(first, sayYes, "white refusal: a later one has replaced it")
			c.send(second, saying(tourney.Yes, tourney.AskDirector),
				"white receipt", "black prompt: Sorry", "white note: passed to the director", "director alert")
			c.expectGame("d4")
		},
		"confirmed after the deadline": func(c *mailClub) {
			c.wait(7*day - time.Hour)
			c.send(c.fresh("white"), turnOf("e4"), "white confirm")
			c.wait(23 * time.Hour)
			c.send(c.reply("white"), sayYes, "white receipt", "black prompt")
			c.expectGame("e4")
		},
		"confirmed after time has run out": func(c *mailClub) {
			c.send(c.fresh("white"), turnOf("e4"), "white confirm")
			m := c.reply("white")
			c.wait(8*day, "director alert: lacks only their", "white reminder: time has run out")
			c.send(m, sayYes, "white receipt", "black prompt")
			c.expectGame("e4")
		},
		"an offer confirmed after the forfeit": func(c *mailClub) {
			c.send(c.fresh("white"), saying(tourney.OfferDraw), "white confirm")
			m := c.reply("white")
			c.forfeit()
			c.send(m, sayYes, "white refusal: lost on time", "director alert: reinstate")
			c.send(m, sayYes, "white refusal: lost on time")
			c.expectGame("0-1 time")
		},
		"an offer confirmed after a move": func(c *mailClub) {
			c.send(c.fresh("black"), saying(tourney.OfferDraw), "black confirm: offer a draw")
			m := c.reply("black")
			c.move("white", "e4")
			c.send(m, sayYes, "black refusal: A turn has been played since")
		},
	})
}

func TestARulingByMailNeedsTheRightOfficersYes(t *testing.T) {
	ruling := func(game tourney.GameID, action tourney.Action) tourney.Message {
		r := tourney.Ruling{Action: action, Result: rules.WhiteWins, Reason: "A sample reason"}
		return tourney.Message{Game: game, Ruling: &r}
	}
	win := ruling(1, tourney.SetResult)
	confirmed := func(c *mailClub, who string, more ...string) {
		c.send(c.reply(who), sayYes, append(more,
			who+" note: ruling has been made", "white result: A sample reason", "black result: A sample reason")...)
		c.expectGame("1-0 ruling")
	}
	eachMailCase(t, 3, map[string]func(*mailClub){
		"the director": func(c *mailClub) {
			c.send(c.fresh("director"), win, "director confirm: the result is 1-0")
			shared := c.reply("director")
			shared.SeveralSenders = true
			c.send(shared, sayYes)
			c.send(c.replyFrom("white", "director"), sayYes)
			c.expectGame("")
			confirmed(c, "director")
		},
		"in answer to an alert": func(c *mailClub) {
			c.send(c.fresh("white"), tourney.Message{Game: 1, Commands: []tourney.Command{tourney.AskDirector}},
				"white note", "director alert")
			c.send(c.reply("director"), ruling(0, tourney.SetResult), "director confirm: Game 1 (")
			confirmed(c, "director")
		},
		"the deputy, in the director's own game": func(c *mailClub) {
			c.do(tourney.EditPlayer{Player: c.id("white"), AddEmails: []string{c.address("director")}})
			c.post()
			c.send(c.fresh("director"), win, "director refusal: your deputy rules")
			c.send(c.fresh("deputy"), win, "deputy confirm")
			confirmed(c, "deputy", "deputy alert: the director's own game")
		},
		"refused": func(c *mailClub) {
			c.send(c.fresh("deputy"), win, "deputy refusal: only on the director's own games")
			c.send(c.fresh("stranger"), win)
			c.send(c.fresh("director"), ruling(0, tourney.Void), "director refusal: Which game")
			c.send(c.fresh("director"), ruling(9, tourney.Void), "director refusal: no game 9")
			c.send(c.fresh("director"), ruling(1, tourney.Annul), "director refusal: no result to undo")
			c.expectGame("")
		},
		"after another turn": func(c *mailClub) {
			c.send(c.fresh("director"), win, "director confirm")
			m := c.reply("director")
			c.enter(1, "e4")
			c.post()
			c.send(m, sayYes, "director refusal: since you asked")
			c.send(m, sayYes, "director refusal: no longer waits")
			c.expectGame("e4")
		},
		"after the same ruling by hand": func(c *mailClub) {
			c.send(c.fresh("director"), ruling(1, tourney.Pause), "director confirm")
			c.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
			c.post()
			c.send(c.reply("director"), sayYes, "director refusal: already paused")
		},
	})
}
