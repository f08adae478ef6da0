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
	"Return-Path", "From", "To", "Subject", "Date", "Message-Id", "In-Reply-To", "References",
	"Auto-Submitted", "X-Auto-Response-Suppress", "Mime-Version", "Content-Type", "Content-Language",
	"X-Chesspost-Kind", "X-Chesspost-Game", "X-Chesspost-Turn",
}

// wantWellFormed checks what holds for every mail: one recipient, only our own fields, and no foreign markup.
func wantWellFormed(t *testing.T, to string, m mailclient.Mail) {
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
	asksForTurn := m.Kind == "prompt" || m.Kind == "reminder"
	if !strings.HasPrefix(parsed.Header.Get("Auto-Submitted"), "auto-") || (m.Turn > 0) != asksForTurn {
		t.Errorf("a %s has the header %q", m.Kind, parsed.Header)
	}
	for tokens := html.NewTokenizer(strings.NewReader(m.HTML)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		for _, attribute := range token.Attr {
			foreignPicture := attribute.Key == "src" && m.Pictures[strings.TrimPrefix(attribute.Val, "cid:")] == nil
			foreignLink := attribute.Key == "href" && !linkForm.MatchString("| "+attribute.Val)
			if strings.HasPrefix(attribute.Key, "on") || foreignLink || foreignPicture {
				t.Errorf("a %s holds %s", m.Kind, token)
			}
		}
		if token.Type == html.StartTagToken && token.Data == "script" {
			t.Errorf("a %s holds a script", m.Kind)
		}
	}
}

// wantOneThread checks that a player's mails about a game share a subject, and that each follows an earlier one.
func (tg *testGame) wantOneThread(p *person) {
	tg.t.Helper()
	mails, _ := tg.club.mailTo(p.email)
	var first *mailclient.Mail
	for _, m := range mails {
		if wantWellFormed(tg.t, p.email, m); m.Game == "" {
			continue
		}
		if first == nil {
			first = &m
		}
		if m.Game != tg.id.String() || m.Subject != first.Subject || m.References[0] != first.References[0] {
			tg.t.Errorf("a %s about game %s has the subject %q and references %q, after %q and %q",
				m.Kind, m.Game, m.Subject, m.References, first.Subject, first.References)
		}
	}
}

// People filter their mail by these fields, so none may go.
func TestPromptsAndAnswersCarryThePromisedHeaderFields(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	prompt := tg.play("e4")
	for _, tt := range []struct {
		mail receivedMail
		want map[string]string
	}{
		{prompt, map[string]string{
			"X-Chesspost-Kind": "prompt", "X-Chesspost-Game": tg.id.String(), "X-Chesspost-Turn": "2",
			"Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF, AutoReply", "Content-Language": "en",
		}},
		{tg.white.latest("receipt"), map[string]string{
			"X-Chesspost-Kind": "receipt", "X-Chesspost-Game": tg.id.String(),
			"Auto-Submitted": "auto-replied", "X-Auto-Response-Suppress": "OOF, AutoReply",
		}},
	} {
		parsed, err := mail.ReadMessage(bytes.NewReader(tt.mail.Raw))
		if err != nil {
			t.Fatal(err)
		}
		for field, want := range tt.want {
			if got := parsed.Header.Get(field); got != want {
				t.Errorf("a %s has %s: %q, want %q", tt.mail.Kind, field, got, want)
			}
		}
	}
}

func TestNamesAndChatStayText(t *testing.T) {
	t.Parallel()
	s := settingsFor("chess")
	s.Name = `<script>alert(1)</script> [Cup] =?utf-8?q?=0ABcc:?=`
	ann := shared.person(t, "ann").entrant(`Ann" <x@example.com>, "Ö #1-aaaaaaaaaa`)
	bob := shared.person(t, "bob").entrant(`<img src=x onerror=alert(1)> Bcc: y`)
	tg := shared.startGameBetween(t, s, ann, bob)
	const chat = `<a href="https://example.com">Look</a> & <script>`
	const fakeFields = "\nBcc: someone\rX-Chesspost-Kind: result\u2028Content-Type: text/html"
	prompt := tg.play("e4\n\n" + chat + fakeFields).saying(chat)
	if !strings.Contains(prompt.HTML, "&lt;script&gt;") {
		t.Errorf("the chat is not in the HTML:\n%s", prompt.HTML)
	}
	tg.send(changed(prompt.Reply("1... e5"), withoutReferences))
	tg.wantMoves("e4 e5")

	resignation := tg.white.latest("prompt").Reply("resign\n\n" + chat)
	tg.send(changed(resignation, from("=?utf-8?q?=0D=0ABcc:_z@example.com?= <"+tg.white.email+">")))
	tg.send(tg.white.latest("confirm").Reply("yes"))
	tg.wantResult("0-1", "resignation")
	tg.wantOneThread(tg.white)
	tg.wantOneThread(tg.black)
}

func TestEveryVariantIsPlayedByMail(t *testing.T) {
	t.Parallel()
	const mostTurns = 8
	for seed, variant := range rules.Variants() {
		t.Run(variant.Key(), func(t *testing.T) {
			t.Parallel()
			tg, random := newGame(t, variant.Key()), rand.New(rand.NewPCG(7, uint64(seed)))
			tg.white.latest("info").saying(strings.ToUpper(variant.Name()), variant.Rules()[0])
			position, err := tg.game().Position(0)
			if err != nil {
				t.Fatal(err)
			}
			for played := 0; played < mostTurns && !position.Outcome().Over(); played++ {
				prompt, turn := tg.mover().latest("prompt").saying(position.Due()), position.RandomTurn(random)
				if prompt.Turn != played+1 || len(prompt.Pictures) != 1 {
					t.Errorf("the prompt after %d turns is for turn %d, with %d pictures",
						played, prompt.Turn, len(prompt.Pictures))
				}
				typed := turn.String()
				if played%4 >= 2 {
					typed = position.Label() + " " + typed + "\n\nSee you after turn " + strconv.Itoa(played) + "."
				}
				tg.send(prompt.Reply(typed))
				if g := tg.game(); len(g.Turns) != played+1 || g.Turns[played].State != turn.After.State() {
					t.Fatalf("%q was not played:%s", typed, show([]mailclient.Mail{tg.mover().latest("refusal").Mail}))
				}
				position = turn.After
			}
			outcome := position.Outcome()
			if !outcome.Over() {
				loser := tg.mover()
				tg.send(loser.latest("prompt").Reply("resign"))
				tg.send(loser.latest("confirm").Reply("yes"))
				outcome.Result, outcome.Reason = rules.WinFor(position.ToMove().Other()), tourney.ByResignation
			}
			tg.wantResult(string(outcome.Result), outcome.Reason)
			for _, p := range []*person{tg.white, tg.black} {
				p.latest("result")
				tg.wantOneThread(p)
			}
		})
	}
}

// newRemindedGame has a game whose player to move has been reminded of the deadline.
func newRemindedGame(t *testing.T, turns ...string) *testGame {
	s := settingsFor("chess")
	s.RemindBefore = []time.Duration{s.ReplyWithin - time.Second}
	tg := shared.startGame(t, s, turns...)
	shared.await(t, tg.mover().email, 0, func(m mailclient.Mail) bool {
		return m.Kind == "reminder" && m.Turn == len(turns)+1
	})
	return tg
}

func TestAReminderCanBeAnsweredLikeAPrompt(t *testing.T) {
	t.Parallel()
	tg := newRemindedGame(t, "e4")
	tg.send(tg.black.latest("reminder").saying("Reminder", "deadline", "1. e4").Reply("e5"))
	tg.wantMoves("e4 e5")
	tg.wantOneThread(tg.black)
}
