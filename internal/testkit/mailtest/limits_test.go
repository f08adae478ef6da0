package mailtest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/mailclient"
)

func TestTheLimitOfAnswersNeverHoldsBackPlay(t *testing.T) {
	t.Parallel()
	c := ownClub(t, "answers_per_hour: 3")
	tb := c.table(t, settingsFor("chess"), "f3", "e5")
	tb.send(slices.Repeat([]mailclient.Draft{tb.prompt.Reply("games")}, 6)...)
	tb.white.gets("info", "info", "info")

	tb.send(tb.prompt.Reply("Ke3"), tb.prompt.Reply("Ke4"))
	tb.white.gets("refusal").saying("Ke3")
	tb.play("a3")
	prompt := tb.play("a6")
	tb.send(changed(prompt.Reply("g4"), withoutReferences))
	tb.send(tb.white.gets("confirm").Reply("yes"))
	tb.white.gets("receipt")
	tb.send(tb.black.gets("prompt").Reply("Qh4"))
	tb.ended("0-1", "mate")
	tb.white.gets("result", "standings")
}

func TestStrangersGetOnlyALittleHelp(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	stranger := shared.person(t, "stranger")
	for _, text := range []string{"Hello, is anyone there?", "e4", "game " + tb.id.String() + "\ne4", "game " + tb.id.String() + "\nboard", "standings", "games", "director", "yes", "withdraw", "result 1-0"} {
		shared.deliver(t, stranger.writes(text).Bytes())
	}
	shared.settle(t)
	stranger.gets()
	tb.send(slices.Repeat([]mailclient.Draft{stranger.writes("help")}, 8)...)
	stranger.gets("info", "info", "info", "info", "info")
	tb.white.gets()
	tb.stands("")
}

func TestRobotsPlayNothingAndGetNoAnswer(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	for _, header := range []string{"Auto-Submitted: auto-replied", "Precedence: bulk", "List-Id: <club.example.net>", "X-Autoreply: yes", "Return-Path: <>", "X-Chesspost-Kind: prompt"} {
		shared.deliver(t, changed(tb.prompt.Reply("e4\nhelp"), headed(header)).Bytes())
	}
	shared.deliver(t, tb.prompt.Raw)
	tb.send(changed(tb.prompt.Reply("e4"), from(shared.address)))
	tb.white.gets()
	tb.stands("")
}

func TestTwoInstancesFallSilent(t *testing.T) {
	t.Parallel()
	one, other := ownClub(t, ""), ownClub(t, "")
	// Each has the other's address as a player's, so that neither is a stranger.
	for _, pair := range [][2]*club{{one, other}, {other, one}} {
		pair[0].post.AddUser(pair[1].address, "")
		pair[0].seat(t, settingsFor("chess"), (&person{id: "rival", email: pair[1].address}).entrant("The Other Club"), pair[0].person(t, "bob").entrant("Bob Sample"))
		pair[0].send(t, mailclient.Draft{From: pair[1].address, Subject: "help", Text: "help"})
	}
	for _, pair := range [][2]*club{{one, other}, {other, one}} {
		carried, _ := pair[0].mailTo(pair[1].address)
		before, _ := pair[1].mailTo(pair[0].address)
		for _, m := range carried {
			pair[1].deliver(t, m.Raw)
		}
		pair[1].settle(t)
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

func photo(megabytes int) string {
	line := base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{0xd8}, 57)) + "\r\n"
	return "--b\r\nContent-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n" + strings.Repeat(line, megabytes<<20/57)
}

func textPart(text string) string { return "--b\r\nContent-Type: text/plain\r\n\r\n" + text + "\r\n" }

func TestALargePhotoBesideAMoveIsOrdinary(t *testing.T) {
	t.Parallel()
	tb, picture := newTable(t, "chess"), photo(10)
	shared.deliver(t, withBody(tb.prompt.Reply(""), "multipart/mixed; boundary=b", textPart("e4"), picture, "--b--\r\n"))
	shared.settle(t)
	shared.deliver(t, withBody(tb.black.gets("prompt").Reply(""), "multipart/mixed; boundary=b", picture, textPart("e5"), "--b--\r\n"))
	shared.settle(t)
	tb.stands("e4 e5")
}

func TestMailPastALimitIsRefusedAndHoldsUpNothing(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess")
	reply := tb.prompt.Reply("d4")
	var nested strings.Builder
	for depth := range 100 {
		fmt.Fprintf(&nested, "--b%d\r\nContent-Type: multipart/mixed; boundary=b%d\r\n\r\n", depth, depth+1)
	}
	excessive := []struct {
		raw   []byte
		limit string
	}{
		{withBody(reply, "multipart/mixed; boundary=b", photo(31), textPart("d4"), "--b--\r\n"), "40 MB"},
		{withBody(reply, "multipart/mixed; boundary=b", strings.Repeat(textPart("d4"), 1000), "--b--\r\n"), "200"},
		{withBody(reply, "multipart/mixed; boundary=b0", nested.String()), "20"},
		{withBody(reply, "text/plain", strings.Repeat("d4\r\n", 200_000)), "512 KB"},
		{withBody(reply, "text/plain", "d4\r\n\r\n", strings.Repeat("So much to tell you.\r\n", 2000)), "20000"},
		{changed(reply, headed(slices.Repeat([]string{"X-Padding: " + strings.Repeat("x", 500)}, 600)...)).Bytes(), "256 KB"},
	}
	for _, mail := range excessive {
		shared.deliver(t, mail.raw)
	}
	shared.deliver(t, []byte("\x00\xff not a mail at all"))
	tb.send(tb.prompt.Reply("e4"))
	tb.stands("e4")
	answers := tb.white.unread()
	if len(answers) != len(excessive)+1 {
		t.Fatalf("want a refusal for each and a receipt, got:%s", show(answers))
	}
	for i, mail := range excessive {
		if (letter{t, answers[i]}).saying(mail.limit); answers[i].Kind != "refusal" {
			t.Errorf("the mail past %s got a %s", mail.limit, answers[i].Kind)
		}
	}
}
