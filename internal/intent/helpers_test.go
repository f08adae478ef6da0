package intent_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"chesspost/internal/intent"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	ourSubject  = "[Winter Cup] Game 12: Ann Sample v Bob Sample [#12-k3j9x2m4qa]"
	sharedMails = "../../testdata/mail/"
)

func game(t testing.TB, key, score string) tourney.Context {
	t.Helper()
	variant, err := rules.Lookup(key)
	if err != nil {
		t.Fatal(err)
	}
	start, err := variant.Position(rules.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	verdict := rules.Check(start, score, "")
	if !verdict.Legal {
		t.Fatalf("%s %q: %v", key, score, verdict.Refusal)
	}
	ctx := tourney.Context{Position: verdict.Final, Arrived: time.Date(2027, 1, 14, 12, 0, 0, 0, time.UTC)}
	for _, turn := range verdict.Turns {
		ctx.Turns = append(ctx.Turns, turn.SAN())
	}
	return ctx
}

func thirdSeries(t testing.TB) tourney.Context { return game(t, "progressive", "1. e4 2. e5, Nc6") }

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mailOf(subject, contentType, text string) []byte {
	return []byte("From: Ann Sample <ann@example.org>\nSubject: " + subject +
		"\nContent-Type: " + contentType + "; charset=utf-8\n\n" + text)
}

func readMail(raw []byte, ctx tourney.Context) tourney.Message {
	in := mailer.Parse(raw, mailer.ParseOptions{})
	return intent.Read(in.Body, in.Subject, ctx)
}

// readTyped reads a reply with ¶ for its line breaks.
func readTyped(text string, ctx tourney.Context) tourney.Message {
	return readMail(mailOf("Re: "+ourSubject, "text/plain", strings.ReplaceAll(text, "¶", "\n")), ctx)
}

// outcome says what a message would do to the game: its moves, "ask", "refuse" or "none".
func outcome(t testing.TB, m tourney.Message, ctx tourney.Context) string {
	t.Helper()
	switch {
	case m.Question != "":
		return "ask"
	case m.Turn == "":
		return "none"
	}
	turn, err := ctx.Position.Play(m.Turn, ctx.Language)
	if refusal := new(rules.Refusal); errors.As(err, &refusal) {
		return "refuse"
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.Join(turn.SAN(), " ")
}
