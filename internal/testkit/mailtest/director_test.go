package mailtest

import (
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// followDirector follows the mail of the club's director, from now on.
func (c *club) followDirector(t *testing.T) *person {
	director := &person{t: t, club: c, id: "director", email: c.director}
	director.unread()
	return director
}

func TestAPlayerCanWriteToTheDirector(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	tg := c.startGame(t, settingsFor("chess"))
	director := c.followDirector(t)

	tg.send(tg.prompt.Reply("director\nMy opponent is rude."))
	tg.white.gets("info").saying("passed to the director")
	director.gets("director").saying("My opponent is rude.", tg.white.email).without("Nothing proves", "HOW TO ANSWER")

	tg.send(tg.white.writes("director\nPlease change my address."))
	tg.white.gets("info")
	director.gets("director").saying("Nothing proves")

	tg.send(tg.white.writes("game " + tg.id.String() + "\ndirector\nI give this game up."))
	tg.white.gets("info")
	director.gets("director").saying("Nothing proves")

	tg.send(tg.prompt.Reply("e4\ndirector"))
	tg.white.gets("refusal").saying("passed to the director", "nothing was played", "deadline")
	director.gets("director")

	tg.send(tg.prompt.Reply("director\nWould e4 or d4 be allowed?"),
		tg.white.writes("game 999\ndirector\nWhere is it?"))
	tg.white.gets("info", "info")
	director.gets("director", "director")

	tg.send(tg.white.writes("resign"))
	tg.send(tg.white.gets("confirm").Reply("no\ndirector\nThat was not my mail."))
	tg.white.gets("info", "info")
	director.gets("director").saying("That was not my mail.")
	tg.black.gets()
	tg.wantMoves("")
}

func TestTheDirectorRulesByMailOnceConfirmed(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	tg := c.startGame(t, settingsFor("chess"), "e4", "e5")
	director, game := c.followDirector(t), "game "+tg.id.String()+"\n"
	rule := func(ruling string) {
		t.Helper()
		director.unread()
		tg.send(director.writes(game + ruling + "\nreason As agreed"))
		asked := director.gets("confirm").saying("As agreed")
		tg.white.gets()
		tg.send(asked.Reply("yes"))
		director.latest("info").saying("has been made")
	}

	for text, why := range map[string]string{
		"result 1-0":      "Which game",
		"game 999\npause": "no game 999",
		game + "resume":   "not paused",
		game + "Hello":    "no ruling",
	} {
		tg.send(director.writes(text))
		director.gets("refusal").saying(why)
	}
	tg.send(tg.prompt.Reply("result 1-0"))
	tg.white.gets("refusal")
	director.gets("director").saying("result 1-0")

	tg.send(director.writes(game + "result 1-0"))
	asked := director.gets("confirm")
	tg.send(changed(asked.Reply("yes"), from(tg.white.email)), director.writes("yes"))
	tg.wantMoves("e4 e5")
	tg.play("Nf3")
	director.unread()
	tg.send(asked.Reply("yes"))
	director.gets("refusal").saying("since you asked")

	rule("takeback")
	tg.wantMoves("e4 e5")
	tg.white.gets("info", "prompt")
	tg.black.gets("info").saying("taken back", "As agreed")

	deadline := tg.deadline()
	rule("extend 3d")
	if got := tg.deadline().Sub(deadline).Round(time.Hour); got != 72*time.Hour {
		t.Errorf("the deadline moved by %v", got)
	}
	tg.skipMail()

	rule("result 0-1")
	tg.wantResult("0-1", "ruling")
	tg.white.latest("result").saying("As agreed")
	tg.skipMail()
	rule("annul")
	tg.wantMoves("e4 e5")
}

func TestTheDeputyRulesOnTheDirectorsOwnGamesAndNoOthers(t *testing.T) {
	t.Parallel()
	const deputyAddress = "deputy@example.org"
	c := newClub(t, "deputy: "+deputyAddress)
	c.servers.AddUser(deputyAddress, "")
	dee, bob := c.followDirector(t).entrant("Dee Sample"), c.person(t, "bob").entrant("Bob Sample")
	own := c.startGameBetween(t, settingsFor("chess"), dee, bob)
	other := c.startGame(t, settingsFor("chess"), "e4")
	director, deputy := c.followDirector(t), &person{t: t, club: c, email: deputyAddress}
	deputy.unread()
	about := func(tg *testGame, text string) string { return "game " + tg.id.String() + "\n" + text }

	c.send(t, director.writes(about(own, "result 1-0")),
		deputy.writes(about(other, "result 1-0")), deputy.writes(about(other, "board")))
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
	own.wantResult("1/2-1/2", "ruling")
	other.wantMoves("e4")
}

func TestAPausedGameKeepsAMoveAndSaysSo(t *testing.T) {
	t.Parallel()
	tg := newClub(t, "").startGame(t, settingsFor("chess"))
	tg.do(tourney.Ruling{Game: tg.id, Action: tourney.Pause})
	paused := tg.white.gets("info").saying("paused").without("Press Reply", "You have 1 move")
	tg.send(paused.Reply("e4"))
	tg.white.gets("held").saying("when play resumes").without("Press Reply")
	tg.wantMoves("")
	tg.do(tourney.Ruling{Game: tg.id, Action: tourney.Resume})
	tg.club.await(t, tg.black.email, 0, func(m mailclient.Mail) bool { return m.Kind == "prompt" })
	tg.wantMoves("e4")
}
