package mailtest

import (
	"testing"
	"time"

	"chesspost/tourney"
)

// officer follows the mail of the club's director, from now on.
func (c *club) officer(t *testing.T) *person {
	director := &person{t: t, club: c, id: "director", email: c.director}
	director.unread()
	return director
}

func TestAPlayerCanWriteToTheDirector(t *testing.T) {
	t.Parallel()
	c := ownClub(t, "")
	tb := c.table(t, settingsFor("chess"))
	director := c.officer(t)

	tb.send(tb.prompt.Reply("director\nMy opponent is rude."))
	tb.white.gets("info").saying("passed to the director")
	director.gets("director").saying("My opponent is rude.", tb.white.email).without("Nothing proves", "HOW TO ANSWER")

	tb.send(tb.white.writes("director\nPlease change my address."))
	tb.white.gets("info")
	director.gets("director").saying("Nothing proves")

	tb.send(tb.white.writes("game " + tb.id.String() + "\ndirector\nI give this game up."))
	tb.white.gets("info")
	director.gets("director").saying("Nothing proves")

	tb.send(tb.prompt.Reply("e4\ndirector"))
	tb.white.gets("refusal").saying("passed to the director", "nothing was played", "deadline")
	director.gets("director")

	tb.send(tb.prompt.Reply("director\nWould e4 or d4 be allowed?"), tb.white.writes("game 999\ndirector\nWhere is it?"))
	tb.white.gets("info", "info")
	director.gets("director", "director")

	tb.send(tb.white.writes("resign"))
	tb.send(tb.white.gets("confirm").Reply("no\ndirector\nThat was not my mail."))
	tb.white.gets("info", "info")
	director.gets("director").saying("That was not my mail.")
	tb.black.gets()
	tb.stands("")
}

func TestTheDirectorRulesByMailOnceConfirmed(t *testing.T) {
	t.Parallel()
	c := ownClub(t, "")
	tb := c.table(t, settingsFor("chess"), "e4", "e5")
	director, game := c.officer(t), "game "+tb.id.String()+"\n"
	rule := func(ruling string) {
		t.Helper()
		director.unread()
		tb.send(director.writes(game + ruling + "\nreason As agreed"))
		asked := director.gets("confirm").saying("As agreed")
		tb.white.gets()
		tb.send(asked.Reply("yes"))
		director.latest("info").saying("has been made")
	}

	for text, why := range map[string]string{"result 1-0": "Which game", "game 999\npause": "no game 999", game + "resume": "not paused", game + "Hello": "no ruling"} {
		tb.send(director.writes(text))
		director.gets("refusal").saying(why)
	}
	tb.send(tb.prompt.Reply("result 1-0"))
	tb.white.gets("refusal")

	tb.send(director.writes(game + "result 1-0"))
	asked := director.gets("confirm")
	tb.send(changed(asked.Reply("yes"), from(tb.white.email)), director.writes("yes"))
	tb.stands("e4 e5")
	tb.play("Nf3")
	director.unread()
	tb.send(asked.Reply("yes"))
	director.gets("refusal").saying("since you asked")

	rule("takeback")
	tb.stands("e4 e5")
	tb.white.gets("info", "prompt")
	tb.black.gets("info").saying("taken back", "As agreed")

	deadline := tb.deadline()
	rule("extend 3d")
	if got := tb.deadline().Sub(deadline).Round(time.Hour); got != 72*time.Hour {
		t.Errorf("the deadline moved by %v", got)
	}
	tb.skipMail()

	rule("result 0-1")
	tb.ended("0-1", "ruling")
	tb.white.latest("result").saying("As agreed")
	tb.skipMail()
	rule("annul")
	tb.stands("e4 e5")
}

func TestTheDeputyRulesOnTheDirectorsOwnGamesAndNoOthers(t *testing.T) {
	t.Parallel()
	const deputyAddress = "deputy@example.org"
	c := ownClub(t, "deputy: "+deputyAddress)
	c.post.AddUser(deputyAddress, "")
	own := c.seat(t, settingsFor("chess"), c.officer(t).entrant("Dee Sample"), c.person(t, "bob").entrant("Bob Sample"))
	other := c.table(t, settingsFor("chess"), "e4")
	director, deputy := c.officer(t), &person{t: t, club: c, email: deputyAddress}
	deputy.unread()
	about := func(tb *table, text string) string { return "game " + tb.id.String() + "\n" + text }

	c.send(t, director.writes(about(own, "result 1-0")), deputy.writes(about(other, "result 1-0")), deputy.writes(about(other, "board")))
	director.gets("refusal").saying("your deputy")
	deputy.gets("refusal", "refusal").without("e4")

	c.send(t, director.writes(about(other, "board")))
	director.gets("info").saying("1. e4")

	c.send(t, other.prompt.Reply("director\nPlease give me more time."))
	alert := director.gets("director")
	c.send(t, alert.Reply("extend 3x"))
	if refusal := director.gets("refusal").saying("could not be read"); refusal.Game == own.id.String() {
		t.Error("a slip in a ruling was taken for a turn in the director's own game")
	}
	c.send(t, alert.Reply("extend 3d"))
	director.gets("confirm").saying("Game " + other.id.String())

	c.send(t, own.prompt.Reply("director\nA dispute."))
	c.send(t, deputy.gets("director").Reply("result 1/2-1/2"))
	c.send(t, deputy.gets("confirm").Reply("yes"))
	own.ended("1/2-1/2", "ruling")
	other.stands("e4")
}

func TestAPausedGameTakesNoMoveAndSaysSo(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	tb.do(tourney.Ruling{Game: tb.id, Action: tourney.Pause})
	paused := tb.white.gets("info").saying("paused").without("Press Reply", "You have 1 move")
	tb.send(paused.Reply("e4"))
	tb.white.gets("refusal").saying("takes no moves now").without("Press Reply")
	tb.stands("")
}
