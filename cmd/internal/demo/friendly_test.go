package demo

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

func TestTypedLinesAreMailedAsReplies(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const typed = "e5\r\n\r\nhelp\r\nlovely weather\r\ne4\r\nresign\r\nyes\r\nnever read\r\n"
	shown := play(t, dir, typed, "--variant", "extinction")
	wantIn(t, shown, "Subject:", "Extinction", "White resigned")
	g := must(openLeft(t, dir).Game(time.Now(), 1))
	if len(g.Turns) != 2 || g.Turns[0].Moves[0] != "e4" ||
		g.Reason != tourney.ByResignation || g.Result != rules.BlackWins {
		t.Errorf("got %v, %s by %s; want e4, an answer and White's resignation", g.Moves(), g.Result, g.Reason)
	}
}

func TestGameIsLeftAtTheEndOfTheInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shown := play(t, dir, "e4")
	g := must(openLeft(t, dir).Game(time.Now(), 1))
	if len(g.Turns) != 2 || g.Status != tourney.Playing {
		t.Fatalf("got %v, %s; want two turns of a game still being played", g.Moves(), g.Status)
	}
	wantIn(t, shown, strings.Join(g.Turns[1].Moves, ", "))
}

func TestReplyFromAMailProgramIsNoticed(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	var progress strings.Builder
	err := withClub(t.TempDir(), "", &progress, func(c *club) error {
		c.servers.AddUser(guestAddress, password)
		ended := make(chan error, 1)
		go func() { ended <- playFriendly(ctx, c, "variant: chess", silent, io.Discard) }()
		inbox := must(mailer.DialInbox(ctx, c.servers.IMAP(guestAddress)))
		sender := must(mailer.DialSender(ctx, c.servers.SMTP(guestAddress)))
		defer inbox.Close()
		defer sender.Close()
		awaitPrompt := func(turn int) mailclient.Mail {
			for {
				must(inbox.Select(ctx, "INBOX"))
				for _, fetched := range must(inbox.Fetch(ctx, must(inbox.List(ctx, 1)), mailer.MaxMailSize)) {
					if m := must(mailclient.Read(fetched.Raw)); m.Turn == turn {
						return m
					}
				}
				_ = inbox.Wait(ctx, 100*time.Millisecond, nil) // Select tells of any failure
			}
		}
		if err := sender.Send(ctx, guestAddress, clubAddress, awaitPrompt(1).Reply("d4").Bytes()); err != nil {
			t.Error(err)
		}
		wantIn(t, awaitPrompt(3).Text, "1. d4")
		interrupt()
		return <-ended
	})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, progress.String(), "IMAP 127.0.0.1, port", "A reply has come from your mail program", indexName)
}

func TestVariantMustBeKnownAndGoWithPlay(t *testing.T) {
	for want, args := range map[string][]string{
		"extinction": {"--play", "--variant", "extintion"},
		"give both":  {"--variant", "alice"},
	} {
		if _, _, err := run(t.Context(), "", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error saying %q", args, err, want)
		}
	}
}
