package mailtest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

func TestTheLimitOfAnswersNeverHoldsBackPlay(t *testing.T) {
	t.Parallel()
	c := newClub(t, "answers_per_hour: 3")
	tg := c.startGame(t, settingsFor("chess"), "f3", "e5")
	tg.send(slices.Repeat([]mailclient.Draft{tg.prompt.Reply("games")}, 6)...)
	tg.white.gets("info", "info", "info")

	tg.send(tg.prompt.Reply("Ke3"), tg.prompt.Reply("Ke4"))
	tg.white.gets("refusal").saying("Ke3")
	tg.play("a3")
	prompt := tg.play("a6")
	tg.send(changed(prompt.Reply("g4"), withoutReferences))
	tg.send(tg.white.gets("confirm").Reply("yes"))
	tg.white.gets("receipt")
	tg.send(tg.black.gets("prompt").Reply("Qh4"))
	tg.wantResult("0-1", "mate")
	tg.white.gets("result", "standings")
}

func TestStrangersGetOnlyALittleHelp(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	stranger := shared.person(t, "stranger")
	game := "game " + tg.id.String() + "\n"
	for _, text := range []string{
		"Hello, is anyone there?", "e4", game + "e4", game + "board",
		"standings", "games", "director", "yes", "withdraw", "result 1-0",
	} {
		shared.deliver(t, stranger.writes(text).Bytes())
	}
	shared.awaitIdle(t)
	stranger.gets()
	tg.send(slices.Repeat([]mailclient.Draft{stranger.writes("help")}, 8)...)
	stranger.gets("info", "info", "info", "info", "info")
	tg.white.gets()
	tg.wantMoves("")
}

func TestRobotsPlayNothingAndGetNoAnswer(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	for _, header := range []string{
		"Auto-Submitted: auto-replied", "Precedence: bulk", "List-Id: <club.example.net>",
		"X-Autoreply: yes", "Return-Path: <>", "X-Chesspost-Kind: prompt",
	} {
		shared.deliver(t, changed(tg.prompt.Reply("e4\nhelp"), withHeaders(header)).Bytes())
	}
	shared.deliver(t, tg.prompt.Raw)
	tg.send(changed(tg.prompt.Reply("e4"), from(shared.address)))
	tg.white.gets()
	tg.wantMoves("")
}

func TestTwoInstancesFallSilent(t *testing.T) {
	t.Parallel()
	one, other := newClub(t, ""), newClub(t, "")
	// Each has the other's address as a player's, so that neither is a stranger.
	for _, pair := range [][2]*club{{one, other}, {other, one}} {
		pair[0].servers.AddUser(pair[1].address, "")
		rival := tourney.Entrant{ID: "rival", Name: "The Other Club", Email: pair[1].address}
		pair[0].startGameBetween(t, settingsFor("chess"), rival, pair[0].person(t, "bob").entrant("Bob Sample"))
		pair[0].send(t, mailclient.Draft{From: pair[1].address, Subject: "help", Text: "help"})
	}
	for _, pair := range [][2]*club{{one, other}, {other, one}} {
		carried, _ := pair[0].mailTo(pair[1].address)
		before, _ := pair[1].mailTo(pair[0].address)
		for _, m := range carried {
			pair[1].deliver(t, m.Raw)
		}
		pair[1].awaitIdle(t)
		if after, _ := pair[1].mailTo(pair[0].address); len(carried) < 2 || len(after) > len(before) {
			t.Errorf("%d mails were answered with:%s", len(carried), show(after[len(before):]))
		}
	}
}

// withBody replaces a draft's text with a MIME body.
func withBody(d mailclient.Draft, contentType string, body ...string) []byte {
	d.Text = ""
	head := bytes.Replace(d.Bytes(), []byte("text/plain; charset=utf-8"), []byte(contentType), 1)
	return append(head, strings.Join(body, "")...)
}

// mixed is the content type of a body made of the parts that photo and textPart write.
const mixed = "multipart/mixed; boundary=b"

func photo(megabytes int) string {
	line := base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{0xd8}, 57)) + "\r\n"
	const head = "--b\r\nContent-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n"
	return head + strings.Repeat(line, megabytes<<20/57)
}

func textPart(text string) string { return "--b\r\nContent-Type: text/plain\r\n\r\n" + text + "\r\n" }

func TestALargePhotoBesideAMoveIsOrdinary(t *testing.T) {
	t.Parallel()
	tg, picture := newGame(t, "chess"), photo(10)
	shared.deliver(t, withBody(tg.prompt.Reply(""), mixed, textPart("e4"), picture, "--b--\r\n"))
	shared.awaitIdle(t)
	shared.deliver(t, withBody(tg.black.gets("prompt").Reply(""), mixed, picture, textPart("e5"), "--b--\r\n"))
	shared.awaitIdle(t)
	tg.wantMoves("e4 e5")
}

func TestMailPastALimitIsRefusedAndHoldsUpNothing(t *testing.T) {
	t.Parallel()
	// It has a club of its own, since a mail that the server withholds stops every held turn.
	tg := newClub(t, "").startGame(t, settingsFor("chess"))
	reply := tg.prompt.Reply("d4")
	var nested strings.Builder
	for depth := range 100 {
		fmt.Fprintf(&nested, "--b%d\r\nContent-Type: multipart/mixed; boundary=b%d\r\n\r\n", depth, depth+1)
	}
	padding := slices.Repeat([]string{"X-Padding: " + strings.Repeat("x", 500)}, 600)
	excessive := []struct {
		raw   []byte
		limit string
	}{
		{withBody(reply, mixed, photo(31), textPart("d4"), "--b--\r\n"), "40 MB"},
		{withBody(reply, mixed, strings.Repeat(textPart("d4"), 1000), "--b--\r\n"), "200"},
		{withBody(reply, "multipart/mixed; boundary=b0", nested.String()), "20"},
		{withBody(reply, "text/plain", strings.Repeat("d4\r\n", 200_000)), "512 KB"},
		{withBody(reply, "text/plain", "d4\r\n\r\n", strings.Repeat("So much to tell you.\r\n", 2000)), "20000"},
		{changed(reply, withHeaders(padding...)).Bytes(), "256 KB"},
	}
	for _, mail := range excessive {
		tg.club.deliver(t, mail.raw)
	}
	tg.club.deliver(t, []byte("\x00\xff not a mail at all"))
	tg.send(tg.prompt.Reply("e4"))
	tg.wantMoves("e4")
	answers := tg.white.unread()
	if len(answers) != len(excessive)+1 {
		t.Fatalf("want a refusal for each and a receipt, got:%s", show(answers))
	}
	for i, mail := range excessive {
		if (receivedMail{t, answers[i]}).saying(mail.limit); answers[i].Kind != "refusal" {
			t.Errorf("the mail past %s got a %s", mail.limit, answers[i].Kind)
		}
	}
}
