package mailtest

import (
	"bytes"
	"math/rand/v2"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"chesspost/internal/mailclient"
	"chesspost/rules"
	"chesspost/tourney"
)

var ourFields = []string{
	"Return-Path", "From", "To", "Subject", "Date", "Message-Id", "In-Reply-To", "References", "Auto-Submitted", "X-Auto-Response-Suppress",
	"Mime-Version", "Content-Type", "X-Chesspost-Kind", "X-Chesspost-Game", "X-Chesspost-Turn",
}

// wantSound checks what holds for every mail: one recipient, only our own fields, and no foreign markup.
func wantSound(t *testing.T, to string, m mailclient.Mail) {
	t.Helper()
	parsed, err := mail.ReadMessage(bytes.NewReader(m.Raw))
	if err != nil {
		t.Fatal(err)
	}
	for field, values := range parsed.Header {
		if !slices.Contains(ourFields, field) || len(values) > 1 {
			t.Errorf("%s has the field %s: %q", m.Subject, field, values)
		}
	}
	if list, err := parsed.Header.AddressList("To"); err != nil || len(list) != 1 || list[0].Address != to {
		t.Errorf("%s is addressed to %v (%v), want %s", m.Subject, list, err, to)
	}
	if !strings.HasPrefix(parsed.Header.Get("Auto-Submitted"), "auto-") || (m.Turn > 0) != (m.Kind == "prompt" || m.Kind == "reminder") {
		t.Errorf("a %s has the header %q", m.Kind, parsed.Header)
	}
	for tokens := html.NewTokenizer(strings.NewReader(m.HTML)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		for _, attribute := range token.Attr {
			if strings.HasPrefix(attribute.Key, "on") || attribute.Key == "href" || attribute.Key == "src" && m.Pictures[strings.TrimPrefix(attribute.Val, "cid:")] == nil {
				t.Errorf("a %s holds %s", m.Kind, token)
			}
		}
		if token.Type == html.StartTagToken && token.Data == "script" {
			t.Errorf("a %s holds a script", m.Kind)
		}
	}
}

// wantOneThread checks that a player's mails about a game share a subject, and that each follows an earlier one.
func (tb *table) wantOneThread(p *person) {
	tb.t.Helper()
	mails, _ := tb.club.mailTo(p.email)
	var first *mailclient.Mail
	for _, m := range mails {
		if wantSound(tb.t, p.email, m); m.Game == "" {
			continue
		}
		if first == nil {
			first = &m
		}
		if m.Game != tb.id.String() || m.Subject != first.Subject || m.References[0] != first.References[0] {
			tb.t.Errorf("a %s about game %s has the subject %q and references %q, after %q and %q", m.Kind, m.Game, m.Subject, m.References, first.Subject, first.References)
		}
	}
}

func TestNamesAndChatStayText(t *testing.T) {
	t.Parallel()
	s := settingsFor("chess")
	s.Name = `<script>alert(1)</script> [Cup] =?utf-8?q?=0ABcc:?=`
	tb := shared.seat(t, s, shared.person(t, "ann").entrant(`Ann" <x@example.com>, "Ö #1-aaaaaaaaaa`), shared.person(t, "bob").entrant(`<img src=x onerror=alert(1)> Bcc: y`))
	const chat = `<a href="https://example.com">Look</a> & <script>`
	prompt := tb.play("e4\n\n" + chat + "\nBcc: someone\rX-Chesspost-Kind: result\u2028Content-Type: text/html").saying(chat)
	if !strings.Contains(prompt.HTML, "&lt;script&gt;") {
		t.Errorf("the chat is not in the HTML:\n%s", prompt.HTML)
	}
	tb.send(changed(prompt.Reply("1... e5"), withoutReferences))
	tb.stands("e4 e5")

	resignation := tb.white.latest("prompt").Reply("resign\n\n" + chat)
	tb.send(changed(resignation, from("=?utf-8?q?=0D=0ABcc:_z@example.com?= <"+tb.white.email+">")))
	tb.send(tb.white.latest("confirm").Reply("yes"))
	tb.ended("0-1", "resignation")
	tb.wantOneThread(tb.white)
	tb.wantOneThread(tb.black)
}

func TestEveryVariantIsPlayedByMail(t *testing.T) {
	t.Parallel()
	const mostTurns = 8
	for seed, variant := range rules.Variants() {
		t.Run(variant.Key(), func(t *testing.T) {
			t.Parallel()
			tb, random := newTable(t, variant.Key()), rand.New(rand.NewPCG(7, uint64(seed)))
			tb.white.latest("info").saying(strings.ToUpper(variant.Name()), variant.Rules()[0])
			position, err := tb.game().Position(0)
			if err != nil {
				t.Fatal(err)
			}
			for played := 0; played < mostTurns && !position.Outcome().Over(); played++ {
				prompt, turn := tb.mover().latest("prompt").saying(position.Due()), position.RandomTurn(random)
				if prompt.Turn != played+1 || len(prompt.Pictures) != 1 {
					t.Errorf("the prompt after %d turns is for turn %d, with %d pictures", played, prompt.Turn, len(prompt.Pictures))
				}
				typed := turn.String()
				if played%4 >= 2 {
					typed = position.Label() + " " + typed + "\n\nSee you after turn " + strconv.Itoa(played) + "."
				}
				tb.send(prompt.Reply(typed))
				if g := tb.game(); len(g.Turns) != played+1 || g.Turns[played].State != turn.After.State() {
					t.Fatalf("%q was not played:%s", typed, show([]mailclient.Mail{tb.mover().latest("refusal").Mail}))
				}
				position = turn.After
			}
			outcome := position.Outcome()
			if !outcome.Over() {
				loser := tb.mover()
				tb.send(loser.latest("prompt").Reply("resign"))
				tb.send(loser.latest("confirm").Reply("yes"))
				outcome.Result, outcome.Reason = rules.WinFor(position.ToMove().Other()), tourney.ByResignation
			}
			tb.ended(string(outcome.Result), outcome.Reason)
			for _, p := range []*person{tb.white, tb.black} {
				p.latest("result")
				tb.wantOneThread(p)
			}
		})
	}
}

// remindedTable has a game whose player to move has been reminded of the deadline.
func remindedTable(t *testing.T, turns ...string) *table {
	s := settingsFor("chess")
	s.RemindBefore = []time.Duration{s.ReplyWithin - time.Second}
	tb := shared.table(t, s, turns...)
	shared.await(t, tb.mover().email, 0, func(m mailclient.Mail) bool { return m.Kind == "reminder" && m.Turn == len(turns)+1 })
	return tb
}

func TestAReminderCanBeAnsweredLikeAPrompt(t *testing.T) {
	t.Parallel()
	tb := remindedTable(t, "e4")
	tb.send(tb.black.latest("reminder").saying("Reminder", "deadline", "1. e4").Reply("e5"))
	tb.stands("e4 e5")
	tb.wantOneThread(tb.black)
}
