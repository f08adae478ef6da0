package tourney_test

import (
	"strings"
	"testing"

	"chesspost/tourney"
)

func TestAPlayedTurnIsTakenBackOnlyIfTheOpponentAgrees(t *testing.T) {
	for name, next := range map[string]func(*mailClub){
		"yes": func(c *mailClub) {
			c.send(c.reply("black"), sayYes, "black board: taken back", "white prompt: has allowed")
			c.expectGame("")
			c.move("white", "d4")
			c.send(c.reply("white"), sayUndo, "white refusal: only once")
			c.move("black", "d5")
			c.send(c.reply("black"), sayUndo, "black note: have asked", "white confirm: take back")
		},
		"no": func(c *mailClub) {
			c.send(c.reply("black"), sayNo, "black note: turn stands", "white note: turn stands")
			c.send(c.reply("white"), sayUndo, "white refusal: only once")
			c.expectGame("e4")
		},
		"a move, and then yes": func(c *mailClub) {
			request := c.reply("black")
			c.move("black", "e5")
			c.send(request, sayYes, "black refusal: no longer waits")
			c.send(c.reply("white"), sayUndo, "white refusal: already answered")
			c.expectGame("e4 e5")
		},
		"yes from the player who asked": func(c *mailClub) {
			c.arrive(c.replyFrom("white", "black"), sayYes)
			c.expectGame("e4")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2)
			prompt := c.reply("white")
			c.send(prompt, sayUndo, "white refusal: no turn to take back")
			c.move("white", "e4")
			deadline := c.game(1).Deadline
			c.send(prompt, tourney.Message{Commands: sayUndo.Commands, Turn: "d4", Chat: "A slip"},
				"white note: A slip", "black confirm: A slip")
			c.expectGame("e4")
			if !c.game(1).Deadline.Equal(deadline) {
				t.Error("the request moved the opponent's deadline")
			}
			next(c)
		})
	}
}

func TestARequestToUndoNeedsProofAndAnEventThatAllowsIt(t *testing.T) {
	c := newMailClub(t, 2)
	c.move("white", "e4")
	c.send(c.fresh("white"), sayUndo, "white confirm: take back your last turn")
	c.send(c.reply("white"), sayYes, "white note", "black confirm")

	c = newMailClub(t, 2, func(s *tourney.Settings) { s.NoTakeBacks = true })
	c.move("white", "e4")
	c.send(c.reply("white"), sayUndo, "white refusal: does not allow take-backs")
}

func TestATakeBackWithdrawsNoLetter(t *testing.T) {
	c := newMailClub(t, 2)
	c.move("white", "e4")
	c.arrive(c.reply("white"), inWords("That was not the move that I had meant to send"))
	c.do(tourney.Ruling{Game: 1, Action: tourney.TakeBack})
	c.expect("director alert: had meant to send", "white board", "black board", "white prompt")
}

func TestAYesConfirmsNoTurnOnAnotherBoard(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.send(c.reply("white"), worded("Nf3", "Hello"), "white held")
	early := c.reply("white")
	c.send(early, sayYes, "white receipt", "black prompt")
	c.move("black", "e5")
	c.send(c.reply("white"), worded("e4", "Hello"), "white held")
	// It has the present request's code, as it may after a restore, and the token of the first turn.
	yes, now := early, strings.Split(c.reply("white").References[0], ".")
	yes.References = []string{strings.Join(append(now[:3], strings.Split(early.References[0], ".")[3:]...), ".")}
	c.arrive(yes, sayYes)
	c.expectGame("Nf3 e5")
}

func TestALateUndoOfOneTurnDoesNotDropTheNext(t *testing.T) {
	c := newMailClub(t, 2, holding)
	c.move("white", "e4")
	receipt := c.reply("white")
	c.move("black", "e5")
	c.send(c.reply("white"), worded("Nf3", "Hello"), "white held")
	c.send(receipt, sayUndo, "white refusal: already answered", "white confirm: Nf3")
	c.send(c.reply("white"), sayYes, "white receipt", "black prompt")
	c.expectGame("e4 e5 Nf3")
}
