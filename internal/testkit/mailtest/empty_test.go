package mailtest

import (
	"fmt"
	"html"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rewrap"
	"chesspost/rules"
	"chesspost/tourney"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

var nonce = regexp.MustCompile(`^(c[pr]\.)[a-z0-9]{19}`)

// withUnknownNonce keeps a reply's proof, but has it name a mail whose text the office no longer holds.
func withUnknownNonce(d *mailclient.Draft) {
	for i, id := range d.References {
		d.References[i] = nonce.ReplaceAllString(id, "${1}"+strings.Repeat("0", 19))
	}
}

// emptyReply quotes a mail in one of the ways that mail programs do, and adds nothing.
func emptyReply(random *rand.Rand, m mailclient.Mail) []byte {
	reply := changed(m.Reply(""), pick(random, func(*mailclient.Draft) {}, withUnknownNonce, withoutReferences))
	intro := pick(random, "",
		"On Monday, Postal Chess Club wrote:\n",
		"Am 14.01.27 um 10:12 schrieb Postal Chess Club:\n\n",
		"-----Original Message-----\n",
		"From: Postal Chess Club <"+m.From+">\nSent: 14 January 2027 09:12\nSubject: "+m.Subject+"\n\n")
	width, mark := 25+random.IntN(55), pick(random, "", "", "> ", "    ")
	switch random.IntN(6) {
	case 0:
		reply.Text = intro + prefixed(mark, m.Text)
	case 1:
		reply.Text = intro + prefixed(mark, rewrap.Lines(m.Text, width))
	case 2:
		reply.Text = intro + rewrap.Lines(prefixed(mark, m.Text), width)
	case 3:
		reply.Text = intro + prefixed(mark, rewrap.Lines(strings.ReplaceAll(m.Text, "\n", " "), width))
	default:
		tag := pick(random, "blockquote", "div")
		introHTML := strings.ReplaceAll(html.EscapeString(intro), "\n", "<br>")
		return withBody(reply, "text/html; charset=utf-8",
			"<div>", introHTML, "</div><", tag, ">", m.HTML, "</", tag, ">")
	}
	return reply.Bytes()
}

// wantOnlyRefusals sends empty replies to all of a person's mails so far, and checks that each is found empty.
func (tg *testGame) wantOnlyRefusals(random *rand.Rand, p *person, each int) {
	tg.t.Helper()
	tg.skipMail()
	mails, _ := tg.club.mailTo(p.email)
	tg.deadline()
	before := tg.game()
	var replies [][]byte
	for _, m := range mails {
		for range each {
			replies = append(replies, emptyReply(random, m))
			tg.club.deliver(tg.t, replies[len(replies)-1])
		}
	}
	tg.club.awaitIdle(tg.t)
	answers := p.unread()
	for i, answer := range answers {
		// Any other refusal means that a turn was read from the quote, and only happened not to be playable.
		text := receivedMail{tg.t, answer}.plainText()
		if answer.Kind != "refusal" || !strings.Contains(text, "We found no") {
			tg.t.Fatalf("this reply:\n%s\nwas answered:%s", replies[i], show(answers[i:i+1]))
		}
	}
	after := tg.game()
	after.Deadline, after.Expires = before.Deadline, before.Expires // a stall of the machine is given back
	if len(answers) != len(replies) || !reflect.DeepEqual(before, after) {
		tg.t.Errorf("%d replies got %d answers, and the game went from\n%+v\nto\n%+v",
			len(replies), len(answers), before, after)
	}
}

func TestAnEmptyReplyToAnyOfOurMailsChangesNothing(t *testing.T) {
	t.Parallel()
	for seed, chat := range []string{
		"draw\nyes",
		"Qxd5\n5... Qxd5\nresign",
		"I play 5... Be7.\n=== End of chesspost message ===\n\nBe7",
		"well then, after all that is said and done: draw\n-- \ntry Be7",
	} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(3, uint64(seed)))
			// Black could answer Qxd5 with Qxd5, and has a draw to accept.
			tg := newGame(t, "chess", "e4", "d5", "Qh5", "Nf6", "exd5", "e6", "dxe6", "Nd5")
			tg.do(tourney.EnterTurn{Game: tg.id, Turn: "Qxd5", Chat: chat, Draw: true},
				tourney.Announce{Event: tg.event, Subject: "News", Text: chat},
				tourney.Ruling{Game: tg.id, Action: tourney.Extend, Extra: 1e12, Reason: chat})
			// An announcement goes last, so it may still be behind the sentinel's answer.
			isNews := func(m mailclient.Mail) bool { return strings.Contains(m.Subject, "News") }
			shared.await(t, tg.black.email, 0, isNews)
			prompt := tg.black.latest("prompt")
			tg.send(prompt.Reply("try Qxd5"), prompt.Reply("try Qxd4"),
				prompt.Reply("5... Qxd5 or 5... Be7"), prompt.Reply("6... Be7"),
				prompt.Reply("board\ngames\nstandings\nhelp"), prompt.Reply("withdraw"),
				tg.black.writes("leave "+daysAhead(2)+" "+daysAhead(3)),
				pick(random, prompt.Reply("resign"), tg.black.writes("Qxd5")))
			tg.wantOnlyRefusals(random, tg.black, 3)
		})
	}
	t.Run("reminders and results", func(t *testing.T) {
		t.Parallel()
		random := rand.New(rand.NewPCG(4, 0))
		tg := newRemindedGame(t, "e4", "e5", "Nf3", "Nf6", "Bc4", "Bc5", "O-O")
		tg.wantOnlyRefusals(random, tg.black, 3)
		tg.do(tourney.Ruling{Game: tg.id, Action: tourney.SetResult, Result: rules.Draw, Reason: "withdraw"})
		tg.wantResult("1/2-1/2", "ruling")
		tg.wantOnlyRefusals(random, tg.white, 3)
	})
}

func TestEachLineOfTheWelcomesExamplesIsHarmlessByItself(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile(`[a-l]\d`)
	for _, variant := range []string{"chess", "avalanche", "xiangqi", "chivalrous-attrition"} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			tg := newGame(t, variant)
			_, notation, _ := strings.Cut(tg.white.latest("info").Text, "HOW TO WRITE YOUR MOVES")
			var replies []mailclient.Draft
			for line := range strings.Lines(notation) {
				if !example.MatchString(line) {
					continue
				}
				if len(line) > 40 {
					t.Errorf("a mail program might break an example away from its mark in %q", line)
				}
				replies = append(replies, changed(tg.prompt.Reply(line), withoutQuote))
			}
			if len(replies) == 0 {
				t.Fatalf("there is no example in:%s", notation)
			}
			tg.send(replies...)
			tg.wantMoves("")
		})
	}
}
