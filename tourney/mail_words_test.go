package tourney_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"chesspost/tourney"
)

const illness = "My husband is in hospital and cannot play for a while"

func hinting(words string, hint tourney.Command) tourney.Message {
	return tourney.Message{Chat: words, Words: words, Hint: hint}
}

func TestWordsThatWeCannotActOnReachTheDirectorWhoseReplyReachesTheWriter(t *testing.T) {
	passed := func(c *mailClub, m tourney.Mail, said tourney.Message, answers ...string) {
		c.Helper()
		c.send(m, said, append(answers, "director alert: "+said.Words)...)
		if got := c.last["director"].Thread.ReplyTo; got != m.From {
			c.Errorf("a reply goes to %q, want %q", got, m.From)
		}
	}
	eachMailCase(t, 3, map[string]func(*mailClub){
		"in a game": func(c *mailClub) {
			c.do(tourney.PromptAgain{Game: 1})
			c.note(c.post())
			passed(c, c.reply("white"), inWords(illness), `white refusal: the word "leave"`)
		},
		"in a new mail": func(c *mailClub) {
			passed(c, c.fresh("black"), inWords(illness), "black refusal: passed to the director")
		},
		"from a new address": func(c *mailClub) {
			passed(c, c.replyFrom("new", "white"), inWords("This is my new address"), "white refusal")
		},
		"a bare answer to an announcement": func(c *mailClub) {
			c.do(tourney.Announce{Event: "cup", Subject: "Dinner", Text: "Will you come?"})
			c.note(c.post())
			passed(c, c.reply("white"), tourney.Message{Commands: sayYes.Commands, Words: "Yes"}, "white refusal")
		},
		"beside a command": func(c *mailClub) {
			said := inWords("I cannot see the diagram at all, only a red cross")
			said.Commands = []tourney.Command{tourney.AskHelp}
			passed(c, c.reply("white"), said, "white help: passed to the director")
			said.Chat, said.Words = "Thanks, Ann", "help\nThanks, Ann"
			c.send(c.reply("white"), said, "white help")
		},
		"beside a turn that came too late": func(c *mailClub) {
			c.do(tourney.Ruling{Game: 1, Action: tourney.Void})
			c.note(c.post())
			passed(c, c.reply("white"), worded("e4", illness), "white refusal: was cancelled")
		},
		"below the sender's name, once": func(c *mailClub) {
			said := tourney.Message{Turn: "e5", Worded: true, Unplaced: illness, Words: illness}
			passed(c, c.reply("white"), said, "white refusal: the director has been sent them")
			c.send(c.reply("white"), said, "white refusal")
		},
		"beside an illegal turn": func(c *mailClub) {
			passed(c, c.reply("white"), worded("e5", illness), "white refusal: passed to the director")
		},
		"a request for time off beside a turn": func(c *mailClub) {
			said := worded("e4", "I am in hospital")
			said.Hint, said.Words = tourney.AskLeave, "I am in hospital"
			passed(c, c.reply("white"), said, "white receipt: ask for time off", "black prompt")
		},
		"a wish to withdraw": func(c *mailClub) {
			passed(c, c.reply("white"), hinting("I must withdraw", tourney.AskWithdraw), "white confirm: Sample Cup")
		},
	})
}

func TestALetterAfterASlipSaysHowToAskForATakeBack(t *testing.T) {
	c := newMailClub(t, 2)
	c.move("white", "e4")
	c.send(c.reply("white"), inWords("Oh dear"), `white refusal: "undo"`, "director alert: Oh dear")
}

func TestAGuessIsPutToItsSenderAndGoesToTheDirectorUnlessTheySayYes(t *testing.T) {
	proposal := tourney.Message{Question: "Which?", Proposal: "Nf3", Rival: "f3", Words: "Knight to f3", Chat: "Hello"}
	for name, next := range map[string]func(*mailClub){
		"yes": func(c *mailClub) {
			c.send(c.reply("white"), sayYes, "white receipt: Hello", "black prompt: Hello")
			c.wait(2 * day)
			c.expectGame("Nf3")
		},
		"the same turn": func(c *mailClub) { c.move("white", "Nf3") },
		"no": func(c *mailClub) {
			c.send(c.reply("white"), sayNo, "white board: goes to the director", "director alert: Knight to f3")
		},
		"another turn": func(c *mailClub) {
			c.send(c.reply("white"), turnOf("e4"), "white receipt", "black prompt", "director alert: Knight to f3")
		},
		"silence, and then yes": func(c *mailClub) {
			c.wait(23 * time.Hour)
			c.wait(time.Hour, "director alert: Knight to f3")
			c.wait(day)
			c.expectGame("")
			c.send(c.reply("white"), sayYes, "white receipt", "black prompt")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMailClub(t, 2)
			c.send(c.reply("white"), proposal, "white confirm: Hello Nf3")
			c.expectGame("")
			if !slices.Equal(c.last["white"].Rival, []string{"f3"}) {
				t.Errorf("the other reading is %q", c.last["white"].Rival)
			}
			next(c)
		})
	}
}

func TestACommandInASentenceGetsItsQuestion(t *testing.T) {
	c := newMailClub(t, 2)
	c.send(c.fresh("black"), hinting("I offer a draw", tourney.OfferDraw), "black confirm: wish to offer a draw")
	c.send(c.reply("black"), sayYes, "black note: you offer", "white note: offers a draw")
	c.send(c.reply("white"), hinting("I accept", tourney.OfferDraw), "white confirm: wish to accept")
	c.send(c.reply("white"), hinting("resgin", tourney.Resign), "white confirm: resign", "director alert: I accept")
	c.expectGame("")
}

func TestEachPartOfAMailGoesToItsOwnReader(t *testing.T) {
	c := newMailClub(t, 2)
	said := worded("e4", "Good luck")
	said.ForDirector, said.Withheld = "To the director: he is slow", "Next comes Nf3"
	c.send(c.reply("white"), said,
		"white receipt: kept those from your opponent", "black prompt", "director alert: he is slow")
	if got, own := c.last["black"].Chat, c.last["white"].OwnChat; got != "Good luck" || own != got {
		t.Errorf("the opponent got %q, and the sender was shown %q", got, own)
	}
	if got := c.last["director"].Quote; got != said.ForDirector {
		t.Errorf("the director got %q", got)
	}
	say := tourney.Message{Commands: []tourney.Command{tourney.Say}, Chat: "Happy new year"}
	c.send(c.reply("white"), say, "white note: Happy new year", "black note: Happy new year")
	c.send(c.fresh("white"), say, "white confirm: Happy new year")
	c.send(c.reply("white"), saying(tourney.Say), "white refusal: nothing to pass on")
	c.expectGame("e4")
}

func TestMailThatNobodyHasReadIsListedInTheDigest(t *testing.T) {
	c := newMailClub(t, 2)
	c.options.DigestEvery = day
	c.reopen()
	c.wait(0)
	for i := range c.options.AnswersPerHour / 2 {
		c.send(c.fresh("black"), inWords(fmt.Sprint("Letter ", i)), "black refusal", "director alert")
	}
	c.send(c.fresh("black"), inWords("One too many"), "black refusal: write directly to director@example.org")
	c.send(tourney.Mail{From: "visitor@example.net", Subject: "Your magazine"}, inWords("Is it still printed?"))
	c.send(c.fresh("newcomer"), hinting("May I join?", tourney.Enter), "newcomer refusal: No event is open")
	for _, want := range []int{3, 0} {
		c.wait(day, "director digest")
		if len(c.last["director"].Strays) != want {
			t.Errorf("the digest lists %+v, want %d mails", c.last["director"].Strays, want)
		}
	}
	c.openEntries("open")
	c.send(c.fresh("newcomer"), hinting("May I join?", tourney.Enter), "newcomer help")
}

func TestAPlayerChoosesHowTheBoardIsShown(t *testing.T) {
	c := newMailClub(t, 2)
	c.send(c.reply("white"), saying(tourney.BoardInWords), "white board: in words")
	c.move("white", "e4")
	if !c.last["white"].To.BoardInWords || c.last["black"].To.BoardInWords {
		t.Error("the choice does not hold for its player alone")
	}
	c.send(c.fresh("white"), saying(tourney.BoardAsPicture), "white note: as a diagram")
	if c.last["white"].To.BoardInWords {
		t.Error("the choice cannot be changed back")
	}
}
