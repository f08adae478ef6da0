package tourney_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"chesspost/tourney"
)

func TestADoubtfulTurnIsPutToTheRegisteredAddress(t *testing.T) {
	type mail = tourney.Mail
	for _, tt := range []struct {
		name, turn string
		change     func(*mailClub, *mail)
		doubt      string // empty if the turn is played at once
	}{
		{"no subject", "e4", func(_ *mailClub, m *mail) { m.Subject = "" }, ""},
		{"capitals", "e4", func(_ *mailClub, m *mail) { m.From = strings.ToUpper(m.From) }, ""},
		{"a rewritten Message-ID", "e4", func(c *mailClub, m *mail) {
			refs := c.last["white"].Thread.References
			m.References = []string{"rewritten@example.net", refs[len(refs)-1]}
		}, ""},
		{"a tag and a number", "1. e4", func(_ *mailClub, m *mail) { m.References = nil }, ""},
		{"a tag alone", "e4", func(_ *mailClub, m *mail) { m.References = nil }, "put the turn's number"},
		{"a tag from before the turn began", "1. e4", func(c *mailClub, m *mail) {
			m.References, m.Arrived = nil, c.now.Add(-time.Second)
		}, "did not show which"},
		{"the token of another's mail", "e4", func(c *mailClub, m *mail) {
			c.send(c.fresh("black"), saying(tourney.AskBoard), "black board")
			m.From, m.References = "new@example.net", c.reply("black").References
		}, "from new@example.net"},
		{"no reply", "1. e4", func(c *mailClub, m *mail) { *m = c.fresh("white") }, "not a reply"},
		{"a spoilt token", "1. e4", func(_ *mailClub, m *mail) {
			m.References[0] = strings.Replace(m.References[0], ".p.1.0.", ".p.1.2.", 1)
		}, "not a reply"},
		{"another address", "e4", func(_ *mailClub, m *mail) { m.From = "new@example.net" }, "from new@example.net"},
		{"no address", "e4", func(_ *mailClub, m *mail) { m.From = "" }, "could not read"},
		{"failed DMARC", "e4", func(_ *mailClub, m *mail) { m.FailedDMARC = true }, "could not verify"},
		{"two senders", "e4", func(_ *mailClub, m *mail) { m.SeveralSenders = true }, "more than one sender"},
		{"a prompt from before a takeback", "e4", func(c *mailClub, _ *mail) {
			c.move("white", "d4")
			c.do(tourney.Ruling{Game: 1, Action: tourney.TakeBack})
			c.post()
		}, "an earlier mail"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := newMailClub(t, 2)
			m, said := c.reply("white"), turnOf(tt.turn)
			tt.change(c, &m)
			if tt.doubt != "" {
				want := []string{"white confirm: " + tt.doubt}
				if !strings.EqualFold(m.From, c.address("white")) {
					want = append(want, "director alert: writes from another address")
				}
				c.send(m, said, want...)
				c.expectGame("")
				m, said = c.reply("white"), sayYes
			}
			c.send(m, said, "white receipt", "black prompt")
			c.expectGame("e4")
		})
	}
}

func TestAnOldOrForwardedPromptPlaysNothingByItself(t *testing.T) {
	c := newMailClub(t, 2)
	prompt := c.reply("white")
	c.send(c.replyFrom("black", "white"), turnOf("e4"), "black refusal: not your turn")
	c.move("white", "e4")
	receipt := c.reply("white")
	c.send(prompt, turnOf("e4"), "white refusal: already played this as your turn 1")
	c.move("black", "e5")
	c.send(receipt, turnOf("e4"), "white refusal: Your opponent has answered it")
	c.send(c.fresh("white"), turnOf("1. e4"), "white refusal: Your opponent has answered it")
	c.send(prompt, turnOf("e5"), "white refusal: the board has changed")
	c.send(prompt, turnOf("d4"), "white confirm: an earlier mail")
	c.expectGame("e4 e5")
}

func TestMailThatNoPersonMeantForUsIsNotAnswered(t *testing.T) {
	c := newMailClub(t, 2)
	robot, old, e4 := c.reply("white"), c.fresh("white"), turnOf("e4")
	robot.Robot, old.Old = "an out-of-office reply", true
	for _, m := range []tourney.Mail{
		old, c.replyFrom("chess", "white"),
		{From: c.address("stranger"), Problem: "it is too large"},
	} {
		c.send(m, e4)
	}
	c.send(robot, inWords("I am away until Monday"))
	c.send(robot, e4, "director alert: marked as automatic")
	c.send(c.fresh("stranger"), e4, "director alert: A turn from an unknown address e4")
	c.send(c.fresh("stranger"), e4)
	c.expectGame("")
	c.expectJournal("being automatic: an out-of-office reply")
}

func TestAMailThatCannotBeReadIsReportedAndHoldsUpNoOther(t *testing.T) {
	c := newMailClub(t, 2)
	c.send(tourney.Mail{From: c.address("black"), Problem: "it is too large"}, sayYes,
		"black refusal: too large", "director alert: could not be read")
	c.send(tourney.Mail{Problem: "it has no headers"}, sayYes, "director alert: has no sender")

	broken, sound := c.reply("white"), c.fresh("black")
	broken.Fingerprint[0], broken.Arrived, broken.Body = 1, c.now, []byte(`"no message"`)
	sound.Fingerprint[0], sound.Arrived, sound.Body = 2, c.now, []byte(`{"Commands": ["games"]}`)
	batch := tourney.Batch{Mails: []tourney.Mail{broken, sound}, Cursors: []tourney.Cursor{{Folder: "INBOX", Next: 3}}}
	c.receive(batch)
	c.expect("black games", "director alert: cannot unmarshal")
	if cursors := must(c.office.Bookmarks(c.now)).Cursors; len(cursors) != 1 || cursors[0].Next != 3 {
		t.Errorf("the cursors are %+v", cursors)
	}
	c.receive(batch) // neither takes effect twice
	c.wait(30 * day)
	c.expectGame("")
}

func TestAnswersAreLimitedButPlayIsNot(t *testing.T) {
	help := saying(tourney.AskHelp)
	exhaust := func(c *mailClub, who string, most int) {
		for range most {
			c.send(c.fresh(who), help, who+" help")
		}
		c.send(c.fresh(who), help)
	}
	eachMailCase(t, 2, map[string]func(*mailClub){
		"a player": func(c *mailClub) {
			prompt := c.reply("white")
			exhaust(c, "white", 8)
			c.send(prompt, saying(tourney.AskDirector), "director alert")
			c.send(prompt, turnOf("e5"), "white refusal: e5") // a turn's first refusal is always sent
			c.send(prompt, turnOf("e6"))
			c.expectJournal("past the limit")
			c.move("white", "e4")
			c.wait(time.Hour)
			c.send(c.fresh("white"), help, "white help")
		},
		"the director": func(c *mailClub) { exhaust(c, "director", 8) },
		"a stranger": func(c *mailClub) {
			c.send(tourney.Mail{From: c.address("stranger"), SeveralSenders: true}, help)
			exhaust(c, "stranger", 5)
			c.wait(23 * time.Hour)
			c.send(c.fresh("stranger"), help)
			c.wait(time.Hour)
			exhaust(c, "stranger", 5)
		},
		"all strangers": func(c *mailClub) {
			var batch tourney.Batch
			for i := range 160 {
				m := c.fresh(fmt.Sprint("stranger", i))
				m.Fingerprint[0], m.Arrived, m.Body = byte(i), c.now, []byte(`{"Commands": ["help"]}`)
				batch.Mails = append(batch.Mails, m)
			}
			c.receive(batch)
			if len(c.post()) != 150 {
				c.Error("160 strangers did not get 150 answers")
			}
			c.send(c.fresh("white"), help, "white help")
		},
	})
}
